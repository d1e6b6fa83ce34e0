//! Deadline's numbers. `docs/deadline.md` quotes them.

use sim::Difficulty;

/// What a difficulty changes. The clock is the assignment's own.
#[derive(Clone, Copy, Debug)]
pub struct DifficultyParams {
    /// Cells along X and Z.
    pub floor: (u16, u16),
    /// Of a villain who has seen the student, in m/s.
    pub chase_speed: f32,
    /// How far a villain sees, in metres.
    pub sight: f32,
    /// How many of each kind of special piece there are.
    pub specials: usize,
}

pub const fn difficulty_params(difficulty: Difficulty) -> DifficultyParams {
    match difficulty {
        Difficulty::Easy => {
            DifficultyParams { floor: (7, 7), chase_speed: 3.6, sight: 12.0, specials: 3 }
        }
        Difficulty::Normal => {
            DifficultyParams { floor: (9, 8), chase_speed: 4.7, sight: 17.0, specials: 3 }
        }
        Difficulty::Hard => {
            DifficultyParams { floor: (11, 9), chase_speed: 5.7, sight: 22.0, specials: 2 }
        }
    }
}

// The student, at a size and pace of 1.
/// In m/s.
pub const RUN_SPEED: f32 = 6.0;
/// The share of that when going backward.
pub const BACKWARD_SHARE: f32 = 0.7;
/// In m/s².
pub const ACCELERATION: f32 = 34.0;
/// In radians a second.
pub const TURN_RATE: f32 = 2.7;
/// The share of the way to the wanted rate of turn that is made up each tick.
pub const TURN_EASING: f32 = 0.16;
/// In metres.
pub const STUDENT_RADIUS: f32 = 0.45;
pub const EYE_HEIGHT: f32 = 1.5;
/// How far away a piece can be taken, in metres. It grows and shrinks with the student.
pub const REACH: f32 = 10.0;

// Factors on the student's size and pace, and the least and most that each can come to.
pub const BIGGER: f32 = 1.25;
pub const FASTER: f32 = 1.2;
pub const SMALLER: f32 = 0.78;
pub const SLOWER: f32 = 0.85;
pub const SIZES: [f32; 2] = [0.5, 1.55];
pub const PACES: [f32; 2] = [0.6, 1.5];
pub const TINY: f32 = 0.3;
/// How fast the size changes, each second.
pub const GROWTH_RATE: f32 = 0.5;

// Pieces, in metres.
pub const CUBE_SIDE: f32 = 1.15;
pub const SPECIAL_SIDE: f32 = 0.8;
pub const CUBE_HEIGHT: f32 = 1.55;
pub const CUBE_BOB: f32 = 0.07;
/// In radians a second.
pub const CUBE_SPIN: f32 = 0.3;

// Villains.
/// In m/s.
pub const ROAM_SPEED: f32 = 2.5;
/// In radians a second.
pub const VILLAIN_TURN_RATE: f32 = 4.5;
/// In metres.
pub const VILLAIN_RADIUS: f32 = 0.6;
/// In radians to each side.
pub const VILLAIN_VIEW: f32 = 1.15;
/// Within this many metres he notices the student on any side.
pub const VILLAIN_HEARING: f32 = 3.0;
/// In seconds: how long he follows a trail, how long his touch takes, and how long after it no
/// villain takes any notice of the student.
pub const TRAIL_SECONDS: f32 = 3.0;
pub const SCOLDING_SECONDS: f32 = 1.8;
pub const GRACE_SECONDS: f32 = 8.0;

// The clock, in seconds.
pub const USUAL_SECONDS: u32 = 180;
/// The alarm takes the last of these, or the last third of a short assignment.
pub const ALARM_SECONDS: u32 = 45;
/// How long the lights take to give way to it.
pub const ALARM_FADE_SECONDS: f32 = 2.5;
pub const EXTRA_SECONDS: u32 = 30;
pub const WARNINGS: [u32; 4] = [120, 60, 30, 10];
/// How long a screen is shown before it can be left.
pub const SCREEN_SECONDS: f32 = 1.0;

// The flashlight.
/// In metres.
pub const BEAM_RANGE: f32 = 18.0;
/// In radians from its middle to its edge.
pub const BEAM_ANGLE: f32 = 0.4;
/// How long a piece goes on showing what it is, in seconds.
pub const AFTERGLOW_SECONDS: f32 = 1.5;

// Points.
pub const STARTING_POINTS: u32 = 200;
pub const RIGHT_POINTS: u32 = 100;
/// For a right piece while the second villain is out.
pub const DARING_POINTS: u32 = 150;
pub const WRONG_COST: u32 = 75;
pub const EXTRA_TIME_COST: u32 = 100;
pub const SWITCH_ON_COST: u32 = 10;
pub const FLASHLIGHT_COST_A_SECOND: u32 = 5;
pub const POINTS_A_SECOND_LEFT: u32 = 2;
