//! Turns a person's input into the arena's commands.

use crate::rules::Command;
use client::controls::{Axis, Controls, Trigger};
use client::{Aim, Settings, actions};
use glam::Vec2;

actions! {
    ACTIONS in "arena" {
        FORWARD    "Forward"     [Up]               [W, Up]            [LsUp];
        BACK       "Back"        [Down]             [S, Down]          [LsDown];
        LEFT       "Slide left"  [A]                [A]                [LsLeft];
        RIGHT      "Slide right" [D]                [D]                [LsRight];
        TURN_LEFT  "Turn left"   [Left, Pad4]       [Left, Pad4]       [RsLeft];
        TURN_RIGHT "Turn right"  [Right, Pad6]      [Right, Pad6]      [RsRight];
        CANNON     "Cannon"      [LeftButton, F]    [LeftButton, F]    [RT];
        ROCKET     "Rocket"      [RightButton, E]   [RightButton, E]   [LT];
        BOOST      "Boost"       [Space, LeftShift] [Space, LeftShift] [LB, A];
        SCORES     "Scoreboard"  [Tab]              [Tab]              [Y];
        REMATCH    "Rematch"     [R]                [R]                [X];
    }
}

/// A tank's thrusters are on or off. A stick turns one on from this far out, which divides it into
/// eight directions of about the same width.
const THRUST_THRESHOLD: f32 = 0.35;

pub struct InputMapper {
    pub aim: Aim,
    /// Forward and sideways.
    moves: [Axis; 2],
    /// Cannon, rocket and boost.
    triggers: [Trigger; 3],
}

impl InputMapper {
    pub fn new() -> Self {
        Self { aim: level_aim(0.0), moves: Default::default(), triggers: Default::default() }
    }

    pub fn face(&mut self, yaw: f32) {
        self.aim = level_aim(yaw);
    }

    /// Takes in a frame.
    pub fn read(&mut self, controls: Controls, settings: &Settings) {
        self.aim.read(controls, settings);
        self.moves[0].read(controls, BACK, FORWARD);
        self.moves[1].read(controls, LEFT, RIGHT);
        for (trigger, action) in self.triggers.iter_mut().zip([CANNON, ROCKET, BOOST]) {
            trigger.read(controls, action);
        }
    }

    /// The next tick's command. `targets` are for [`Aim::tick`].
    pub fn command(&mut self, targets: impl Iterator<Item = Vec2>) -> Command {
        let thrust = |it: f32| i8::from(it > THRUST_THRESHOLD) - i8::from(it < -THRUST_THRESHOLD);
        let [forward, strafe] = self.moves.each_mut().map(Axis::take).map(thrust);
        let [cannon, rocket, boost] = self.triggers.each_mut().map(Trigger::take);
        let yaw = self.aim.tick(forward != 0 || strafe != 0, targets).x;
        Command { forward, strafe, yaw, cannon, rocket, boost }
    }
}

/// The guns find their own elevation.
fn level_aim(yaw: f32) -> Aim {
    Aim::new(&[[TURN_LEFT, TURN_RIGHT]], [0.0; 2], yaw)
}

#[cfg(test)]
mod tests {
    use super::*;
    use client::controls::Keymap;
    use platform::{Input, Key};

    #[test]
    fn a_driver_can_boost_slide_turn_and_fire_both_weapons_at_once() {
        let (mut mapper, settings) = (InputMapper::new(), Settings::default());
        let keys = [Key::LeftShift, Key::W, Key::A, Key::Left, Key::LeftButton, Key::RightButton];
        let keymap = Keymap::new(settings.preset, ACTIONS);
        mapper.read(Controls { input: &Input::holding(&keys), keymap }, &settings);
        let command = mapper.command(std::iter::empty());
        let all =
            Command { forward: 1, strafe: -1, cannon: true, rocket: true, boost: true, ..command };
        assert!(command == all && command.yaw > 0.0, "{command:?}");
    }
}
