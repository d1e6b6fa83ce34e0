//! What the student is asked to do in one tick, and what comes of it.

use super::{Phase, Ray};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Command {
    /// Each from -1 to 1. `turn` is to the left, and is eased.
    pub forward: f32,
    pub strafe: f32,
    pub turn: f32,
    /// Radians to the left, at once, as a mouse asks for them.
    pub swivel: f32,
    /// The line of sight through the pointer. Without one, the student looks straight ahead.
    pub pointer: Option<Ray>,
    /// Takes what is under the pointer.
    pub take: bool,
    pub toggle_flashlight: bool,
    pub more_time: bool,
    pub send_patroller: bool,
    pub cheat: Option<Cheat>,
    /// Goes on from the briefing, or from a round's result to the next round.
    pub advance: bool,
}

impl Command {
    pub const IDLE: Self = Self {
        forward: 0.0,
        strafe: 0.0,
        turn: 0.0,
        swivel: 0.0,
        pointer: None,
        take: false,
        toggle_flashlight: false,
        more_time: false,
        send_patroller: false,
        cheat: None,
        advance: false,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheat {
    /// Makes the student tiny, or else the usual size again.
    Tiny,
    /// Sets off the alarm, or else stops doing so.
    Alarm,
    /// Fills the inventory, which ends the level.
    Fill,
}

/// Pieces and villains are given by their place in the game's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// With what it did to the score.
    Took {
        piece: usize,
        points: i32,
    },
    Spotted {
        villain: usize,
    },
    Caught {
        villain: usize,
    },
    /// Halfway through a villain's touch.
    Shrunk,
    Flashlight {
        on: bool,
    },
    TimeBought,
    PatrollerSent,
    Refused(Refusal),
    /// The clock has come down to one of the warnings.
    Warning {
        seconds: u32,
    },
    AlarmBegan,
    Cheated(Cheat),
    PhaseChanged(Phase),
    /// Of each round but the first. Its briefing is on, and the pieces are new.
    RoundBegan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    OutOfReach,
    LightForbidden,
    NoPointsForLight,
    NoPointsForTime,
    PatrollerIsOut,
}
