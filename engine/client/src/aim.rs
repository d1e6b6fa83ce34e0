//! Turning and looking, by mouse, keys and stick at once.
//!
//! The mouse moves the view in the frame in which it moves. Keys and the stick give a rate, which is
//! applied by ticks, so that the frame rate makes no difference.

use crate::Settings;
use crate::controls::{Action, Axis, Controls};
use glam::{FloatExt, Vec2, Vec3, vec2};
use platform::Device;
use sim::{TICK, angle};

/// How fast keys turn the view, in radians a second: at first, and once they have been held for
/// [`KEY_RAMP_SECONDS`]. A tap is then fine enough to aim with.
const KEY_RATES: [f32; 2] = [0.9, 2.8];
const KEY_RAMP_SECONDS: f32 = 0.3;
/// Keys and the stick look up and down at this share of the rate at which they turn.
const PITCH_SHARE: f32 = 0.6;

/// Aim assist acts on a target within this many radians of the sights, and the more the nearer.
const ASSIST_CONE: f32 = 0.14;
/// The share of its rate that the stick keeps on a target.
const ASSIST_SLOWDOWN: f32 = 0.45;
/// The fastest that the view is drawn to a target, in radians a second.
const ASSIST_PULL: f32 = 0.25;

/// The yaw and pitch that look along `direction`.
pub fn bearing(direction: Vec3) -> Vec2 {
    vec2(angle::yaw_of(direction), angle::pitch_of(direction))
}

#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// Yaw and pitch.
    look: Vec2,
    /// The lowest pitch and the highest.
    pitches: [f32; 2],
    /// Turn left and right, and look down and up. A mode with no pitch lacks the second pair.
    actions: &'static [[Action; 2]],
    keys: [Axis; 2],
    key_seconds: [f32; 2],
    /// What the stick asks for, in radians a second.
    stick_rate: Vec2,
    assists: bool,
    /// What the last tick added to `look`.
    last_step: Vec2,
    /// How much the view is magnified, and so every turn slowed.
    pub zoom: f32,
}

impl Aim {
    pub fn new(actions: &'static [[Action; 2]], pitches: [f32; 2], yaw: f32) -> Self {
        Self {
            look: vec2(yaw, 0.0),
            pitches,
            actions,
            keys: Default::default(),
            key_seconds: [0.0; 2],
            stick_rate: Vec2::ZERO,
            assists: false,
            last_step: Vec2::ZERO,
            zoom: 1.0,
        }
    }

    /// Turns it at once.
    pub fn set_look(&mut self, look: Vec2) {
        (self.look, self.last_step) = (self.limited(look), Vec2::ZERO);
    }

    pub fn look(&self) -> Vec2 {
        self.look
    }

    /// For a picture that is a `fraction` of the way through the last tick.
    pub fn look_at(&self, fraction: f32) -> Vec2 {
        self.limited(self.look - self.last_step * (1.0 - fraction))
    }

    /// Takes in a frame.
    pub fn read(&mut self, controls: Controls, settings: &Settings) {
        let turn = controls.input.motion() * settings.radians_per_count() / self.zoom;
        let nod = if settings.invert_mouse { turn.y } else { -turn.y };
        self.look = self.limited(self.look + vec2(-turn.x, nod));
        self.read_without_mouse(controls, settings);
    }

    pub fn read_without_mouse(&mut self, controls: Controls, settings: &Settings) {
        for (axis, &[less, more]) in self.keys.iter_mut().zip(self.actions) {
            axis.read_keys(controls, less, more);
        }
        let (pad, [left, right]) = (&settings.gamepad, self.actions[0]);
        // An action that opposes itself comes to nothing.
        let [down, up] = *self.actions.get(1).unwrap_or(&[left, left]);
        let stick = controls.stick([left, right, down, up], pad.curve);
        let upward = if pad.invert { -PITCH_SHARE } else { PITCH_SHARE };
        self.stick_rate = stick * vec2(-1.0, upward) * pad.turn_rate;
        self.assists = pad.aim_assist && controls.input.device() == Device::Gamepad;
    }

    /// Lets go of the keys and the stick.
    pub fn rest(&mut self) {
        *self = Self { look: self.look, ..Self::new(self.actions, self.pitches, 0.0) };
    }

    /// Runs a tick, and gives its yaw and pitch. `targets` are the [`bearing`]s of what the player
    /// can see and would aim at. Aim assist never moves the view of a player who neither aims nor
    /// `moves`.
    pub fn tick(&mut self, moves: bool, targets: impl Iterator<Item = Vec2>) -> Vec2 {
        let mut step = self.stick_rate * TICK;
        if self.assists && (moves || step != Vec2::ZERO) {
            step = self.assisted(step, targets);
        }
        let [right, up] = [0, 1].map(|axis| {
            let (way, seconds) = (self.keys[axis].take(), &mut self.key_seconds[axis]);
            *seconds = if way == 0.0 { 0.0 } else { *seconds + TICK };
            way * KEY_RATES[0].lerp(KEY_RATES[1], (*seconds / KEY_RAMP_SECONDS).min(1.0)) * TICK
        });
        let look = self.limited(self.look + (step + vec2(-right, up * PITCH_SHARE)) / self.zoom);
        (self.last_step, self.look) = (self.offset_to(look), look);
        look
    }

    fn assisted(&self, step: Vec2, targets: impl Iterator<Item = Vec2>) -> Vec2 {
        let offsets = targets.map(|target| self.offset_to(self.limited(target)));
        let Some(offset) = offsets.min_by(|a, b| a.length().total_cmp(&b.length())) else {
            return step;
        };
        let nearness = (1.0 - offset.length() / ASSIST_CONE).max(0.0);
        // It never pulls against the stick.
        let pull = if step.dot(offset) < 0.0 { 0.0 } else { ASSIST_PULL * nearness * TICK };
        step * 1f32.lerp(ASSIST_SLOWDOWN, nearness) + offset.clamp_length_max(pull)
    }

    fn offset_to(&self, look: Vec2) -> Vec2 {
        vec2(angle::wrap(look.x - self.look.x), look.y - self.look.y)
    }

    fn limited(&self, look: Vec2) -> Vec2 {
        vec2(angle::wrap(look.x), look.y.clamp(self.pitches[0], self.pitches[1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::actions;
    use crate::controls::Keymap;
    use crate::settings::GamepadSettings;
    use platform::{Button, Input, Key};

    actions! {
        ACTIONS in "test" {
            LEFT    "Left"  [J] [J] [RsLeft];
            RIGHT   "Right" [L] [L] [RsRight];
            DOWN    "Down"  [K] [K] [RsDown];
            UP      "Up"    [I] [I] [RsUp];
        }
    }

    /// The look after `ticks`, which come `per_frame` at a time.
    fn aimed(input: &Input, gamepad: GamepadSettings, run: Run) -> Vec2 {
        let settings = Settings { gamepad, ..Settings::default() };
        let controls = Controls { input, keymap: Keymap::new(settings.preset, ACTIONS) };
        let mut aim = Aim::new(&[[LEFT, RIGHT], [DOWN, UP]], [-1.0, 1.0], 0.0);
        for tick in 0..run.ticks {
            (0..(run.frames_before)(tick)).for_each(|_| aim.read(controls, &settings));
            aim.tick(run.moves, run.target.into_iter());
        }
        aim.look()
    }

    #[derive(Clone, Copy)]
    struct Run {
        ticks: u32,
        frames_before: fn(u32) -> u32,
        moves: bool,
        target: Option<Vec2>,
    }

    const HALF_A_SECOND: Run = Run { ticks: 30, frames_before: |_| 1, moves: false, target: None };

    #[test]
    fn keys_and_the_stick_turn_as_far_at_any_frame_rate() {
        let stick = Input::pushing(&[(Button::RsLeft, 0.7), (Button::RsUp, 0.4)]);
        for mut input in [Input::holding(&[Key::J, Key::I]), stick] {
            input.begin_frame();
            let at = |frames_before| {
                aimed(&input, Default::default(), Run { frames_before, ..HALF_A_SECOND })
            };
            assert!(at(|_| 1).min_element() > 0.1);
            assert_eq!([at(|tick| u32::from(tick % 6 == 0)), at(|_| 4)], [at(|_| 1); 2]);
        }
    }

    #[test]
    fn the_stick_follows_the_dead_zone_the_curve_the_speed_and_inversion() {
        let usual = GamepadSettings::default();
        let degrees = |button, travel, pad| {
            aimed(&Input::pushing(&[(button, travel)]), pad, HALF_A_SECOND).map(f32::to_degrees)
        };
        // Halfway from the dead zone to the rim.
        let half = 0.565;
        for (look, expected) in [
            (degrees(Button::RsRight, 0.15, usual), vec2(0.0, 0.0)),
            (degrees(Button::RsRight, 1.0, usual), vec2(-90.0, 0.0)),
            (degrees(Button::RsLeft, half, usual), vec2(22.5, 0.0)),
            (degrees(Button::RsLeft, half, GamepadSettings { curve: 1.0, ..usual }), vec2(45., 0.)),
            (degrees(Button::RsUp, 1.0, usual), vec2(0.0, 54.0)),
            (degrees(Button::RsUp, 1.0, GamepadSettings { invert: true, ..usual }), vec2(0., -54.)),
        ] {
            assert!(look.distance(expected) < 0.01, "{look} is not {expected}");
        }
    }

    #[test]
    fn aim_assist_helps_only_a_pad_that_is_in_motion_near_a_target() {
        let (on, target) = (GamepadSettings::default(), vec2(0.05, -0.03));
        let off = GamepadSettings { aim_assist: false, ..on };
        let still = Run { target: Some(target), ..HALF_A_SECOND };
        let moving = Run { moves: true, ..still };
        let (pad, keys) = (Input::pushing(&[(Button::LsUp, 1.0)]), Input::holding(&[Key::W]));
        assert!(aimed(&pad, on, moving).distance(target) < 1e-4);
        let far = Run { target: Some(vec2(0.2, 0.0)), ..moving };
        let unmoved =
            [(&pad, on, still), (&pad, off, moving), (&keys, on, moving), (&pad, on, far)];
        assert_eq!(unmoved.map(|(input, pad, run)| aimed(input, pad, run)), [Vec2::ZERO; 4]);

        // It slows a sweep across the target, and even a gentle one gets away.
        let sweep = Input::pushing(&[(Button::RsLeft, 0.51)]);
        let [helped, free] = [on, off].map(|pad| aimed(&sweep, pad, still).x);
        assert!(target.x + 0.1 < helped && helped < free - 0.01, "{helped}, {free}");
    }
}
