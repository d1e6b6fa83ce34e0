//! Turns a person's keys and mouse into the arena's commands.

use crate::app::controls::{Axis, Controls, Trigger, actions};
use crate::app::settings::Settings;
use crate::sim::arena::Command;
use crate::sim::{TICK, angle};

actions! {
    ACTIONS in "arena" {
        FORWARD     "Forward"       [Up]                        [W, Up];
        BACK        "Back"          [Down]                      [S, Down];
        LEFT        "Slide left"    [A]                         [A];
        RIGHT       "Slide right"   [D]                         [D];
        TURN_LEFT   "Turn left"     [Left]                      [Left];
        TURN_RIGHT  "Turn right"    [Right]                     [Right];
        CANNON      "Cannon"        [LeftButton, F]             [LeftButton, F];
        ROCKET      "Rocket"        [RightButton, E]            [RightButton, E];
        BOOST       "Boost"         [Space, LeftShift]          [Space, LeftShift];
        SCORES      "Scoreboard"    [Tab]                       [Tab];
    }
}

/// With the keys, in radians a second, and the share of the way to that which it goes each tick.
const KEY_TURNING: f32 = 2.3;
const KEY_EASING: f32 = 0.16;

#[derive(Default)]
pub struct Hands {
    yaw: f32,
    /// By the keys, in the last tick.
    turned: f32,
    forward: Axis,
    strafe: Axis,
    turn: Axis,
    cannon: Trigger,
    rocket: Trigger,
    boost: Trigger,
}

impl Hands {
    pub fn face(&mut self, yaw: f32) {
        (self.yaw, self.turned) = (yaw, 0.0);
    }

    /// A `fraction` of the way through the last tick. The mouse counts at once.
    pub fn yaw_at(&self, fraction: f32) -> f32 {
        self.yaw - self.turned * (1.0 - fraction)
    }

    /// Takes in a frame.
    pub fn read(&mut self, controls: Controls, settings: &Settings) {
        self.yaw = angle::wrap(self.yaw - controls.input.motion().x * settings.radians_per_count());
        self.forward.read(controls, BACK, FORWARD);
        self.strafe.read(controls, LEFT, RIGHT);
        self.turn.read(controls, TURN_RIGHT, TURN_LEFT);
        self.cannon.read(controls, CANNON);
        self.rocket.read(controls, ROCKET);
        self.boost.read(controls, BOOST);
    }

    /// The next tick's command.
    pub fn command(&mut self) -> Command {
        let wanted = self.turn.take() * KEY_TURNING * TICK;
        self.turned +=
            (wanted - self.turned) * if wanted == 0.0 { 3.0 * KEY_EASING } else { KEY_EASING };
        self.yaw = angle::wrap(self.yaw + self.turned);
        Command {
            forward: self.forward.take() as i8,
            strafe: self.strafe.take() as i8,
            yaw: self.yaw,
            cannon: self.cannon.take(),
            rocket: self.rocket.take(),
            boost: self.boost.take(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::controls::Keymap;
    use crate::platform::{Input, Key};

    #[test]
    fn a_driver_can_boost_slide_turn_and_fire_both_weapons_at_once() {
        let (mut hands, settings) = (Hands::default(), Settings::default());
        let keys = [Key::LeftShift, Key::W, Key::A, Key::Left, Key::LeftButton, Key::RightButton];
        let keymap = Keymap::new(settings.preset, ACTIONS);
        hands.read(Controls { input: &Input::holding(&keys), keymap }, &settings);
        let command = hands.command();
        let all =
            Command { forward: 1, strafe: -1, cannon: true, rocket: true, boost: true, ..command };
        assert!(command == all && command.yaw > 0.0, "{command:?}");
    }
}
