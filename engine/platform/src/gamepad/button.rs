//! The controls of a gamepad.

use glam::Vec2;

macro_rules! buttons {
    ($($button:ident $xbox:literal $playstation:literal,)*) => {
        /// A button, a trigger or one direction of a stick, named after an Xbox pad's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Button {
            $($button,)*
        }

        impl Button {
            pub const ALL: &[Button] = &[$(Button::$button,)*];

            /// What a pad of this brand has at its position. The settings file uses the Xbox names.
            pub fn name(self, brand: Brand) -> &'static str {
                match (self, brand) {
                    $((Button::$button, Brand::Xbox) => $xbox,)*
                    $((Button::$button, Brand::PlayStation) => $playstation,)*
                }
            }
        }
    };
}

buttons! {
    A "A" "Cross", B "B" "Circle", X "X" "Square", Y "Y" "Triangle",
    LB "LB" "L1", RB "RB" "R1", LT "LT" "L2", RT "RT" "R2", L3 "L3" "L3", R3 "R3" "R3",
    Back "Back" "Share", Start "Start" "Options",
    DpadUp "D-pad up" "D-pad up", DpadDown "D-pad down" "D-pad down",
    DpadLeft "D-pad left" "D-pad left", DpadRight "D-pad right" "D-pad right",
    LsUp "LS up" "LS up", LsDown "LS down" "LS down",
    LsLeft "LS left" "LS left", LsRight "LS right" "LS right",
    RsUp "RS up" "RS up", RsDown "RS down" "RS down",
    RsLeft "RS left" "RS left", RsRight "RS right" "RS right",
}

/// Whose names a pad's buttons carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brand {
    #[default]
    Xbox,
    PlayStation,
}

/// A control with four directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stick {
    pub name: &'static str,
    /// Right, up, left and down.
    pub directions: [Button; 4],
}

impl Stick {
    pub const LEFT: Self = Self {
        name: "Left stick",
        directions: [Button::LsRight, Button::LsUp, Button::LsLeft, Button::LsDown],
    };
    pub const RIGHT: Self = Self {
        name: "Right stick",
        directions: [Button::RsRight, Button::RsUp, Button::RsLeft, Button::RsDown],
    };
}

impl Button {
    /// The stick that it is a direction of, and that direction: x is to the right and y is up.
    pub fn stick(self) -> Option<(Stick, Vec2)> {
        [Stick::LEFT, Stick::RIGHT].into_iter().find_map(|stick| {
            let index = stick.directions.iter().position(|&button| button == self)?;
            Some((stick, [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][index]))
        })
    }
}
