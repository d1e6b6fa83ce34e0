//! Gamepads, through gilrs. Of several, the one that was last pressed is in use.

mod button;
mod rumble;
mod state;

pub use button::{Brand, Button, Stick};
pub use rumble::Rumble;
pub use state::Gamepad;

use super::Input;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, EventType, GamepadId, Gilrs, GilrsBuilder};
use rumble::Motors;

const SONY_VENDOR_ID: u16 = 0x054c;
/// Until something on it has moved this far, a pad is taken to be idle.
const MAX_DRIFT: f32 = 0.25;

pub struct Gamepads {
    /// Absent where the system cannot list its devices.
    gilrs: Option<Gilrs>,
    in_use: Option<GamepadId>,
    motors: Option<Motors>,
}

impl Gamepads {
    pub fn open() -> Self {
        // The default filters have a dead zone of their own, which the player could not change.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self { gilrs: builder.build().ok(), in_use: None, motors: None }
    }

    pub fn poll(&mut self, input: &mut Input) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let (id, pad) = (event.id, gilrs.gamepad(event.id));
            // The mice of virtual machines, and accelerometers, are listed as joysticks too.
            if pad.button_code(gilrs::Button::South).is_none() {
                continue;
            }
            let brand = match pad.vendor_id() {
                Some(SONY_VENDOR_ID) => Brand::PlayStation,
                _ => Brand::Xbox,
            };
            let is_first = self.in_use.is_none() && input.is_untouched();
            if event.event == EventType::Disconnected && (self.in_use == Some(id) || is_first) {
                (self.in_use, self.motors) = (None, None);
                input.lose_gamepad();
            }
            for (button, value) in changes(event.event).into_iter().flatten() {
                let threshold = if self.in_use.is_some() { state::PRESSED } else { MAX_DRIFT };
                if self.in_use != Some(id) && value >= threshold {
                    (self.in_use, self.motors) = (Some(id), Motors::open(gilrs, id));
                    input.change_gamepad(brand);
                }
                if self.in_use == Some(id) {
                    input.set_button(button, value);
                }
            }
        }
    }

    pub fn rumble(&self, rumble: Rumble) {
        self.motors.iter().for_each(|motors| motors.play(rumble));
    }
}

/// The new values. An axis has a button for each of its halves.
fn changes(event: EventType) -> [Option<(Button, f32)>; 2] {
    match event {
        EventType::ButtonChanged(button, value, _) => [named(button).zip(Some(value)), None],
        EventType::AxisChanged(axis, value, _) => {
            let (stick, index) = match axis {
                Axis::LeftStickX => (Stick::LEFT, 0),
                Axis::LeftStickY => (Stick::LEFT, 1),
                Axis::RightStickX => (Stick::RIGHT, 0),
                Axis::RightStickY => (Stick::RIGHT, 1),
                _ => return [None; 2],
            };
            [(index, value), (index + 2, -value)]
                .map(|(half, value)| Some((stick.directions[half], value.max(0.0))))
        }
        _ => [None; 2],
    }
}

fn named(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button::*;
    Some(match button {
        South => Button::A,
        East => Button::B,
        West => Button::X,
        North => Button::Y,
        LeftTrigger => Button::LB,
        RightTrigger => Button::RB,
        LeftTrigger2 => Button::LT,
        RightTrigger2 => Button::RT,
        LeftThumb => Button::L3,
        RightThumb => Button::R3,
        Select => Button::Back,
        Start => Button::Start,
        DPadUp => Button::DpadUp,
        DPadDown => Button::DpadDown,
        DPadLeft => Button::DpadLeft,
        DPadRight => Button::DpadRight,
        C | Z | Mode | Unknown => return None,
    })
}
