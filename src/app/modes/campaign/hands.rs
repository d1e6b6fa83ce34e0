//! Turns a person's keys and mouse into the campaign's commands.

use crate::app::controls::{Axis, Controls, Trigger, actions, common};
use crate::app::settings::Settings;
use crate::sim::angle;
use crate::sim::campaign::Command;
use crate::sim::campaign::tuning::MAX_PITCH;

actions! {
    ACTIONS in "campaign" {
        FORWARD     "Forward"       [Up]            [W, Up];
        BACK        "Back"          [Down]          [S, Down];
        LEFT        "Step left"     [Left]          [A, Left];
        RIGHT       "Step right"    [Right]         [D, Right];
        FIRE        "Fire"          [LeftButton]    [LeftButton];
        JUMP        "Jump"          [RightButton]   [Space, RightButton];
        MINE        "Lay mine"      [M]             [M, F];
        DYNAMITE    "Dynamite"      [D]             [G];
        PERISCOPE   "Periscope"     [P]             [P, R];
        ZOOM_IN     "Zoom in"       [Z]             [Z, WheelUp];
        ZOOM_OUT    "Zoom out"      [Shift+Z]       [Shift+Z, WheelDown];
        THRUST_UP   "Jetpack up"    [PageUp]        [E, PageUp];
        THRUST_DOWN "Jetpack down"  [PageDown]      [C, PageDown];
        CHEAT       "Cheat"         [Digit0]        [Digit0];
    }
}

/// Frames and ticks do not line up, so taps are kept until a tick has seen them.
#[derive(Default)]
pub struct Hands {
    pub yaw: f32,
    pub pitch: f32,
    forward: Axis,
    strafe: Axis,
    thrust: Axis,
    fire: Trigger,
    jump: Trigger,
    /// What was pressed since the last tick.
    tapped: Command,
}

impl Hands {
    pub fn facing(yaw: f32) -> Self {
        Self { yaw, ..Self::default() }
    }

    /// Reads a frame of play.
    pub fn play(&mut self, controls: Controls, settings: &Settings) {
        let turn = controls.input.motion() * settings.radians_per_count();
        let nod = if settings.invert_mouse { turn.y } else { -turn.y };
        self.yaw = angle::wrap(self.yaw - turn.x);
        self.pitch = (self.pitch + nod).clamp(-MAX_PITCH, MAX_PITCH);

        self.forward.read(controls, BACK, FORWARD);
        self.strafe.read(controls, LEFT, RIGHT);
        self.thrust.read(controls, THRUST_DOWN, THRUST_UP);
        self.fire.read(controls, FIRE);
        self.jump.read(controls, JUMP);

        let tapped = &mut self.tapped;
        tapped.lay_mine |= controls.pressed(MINE);
        tapped.lay_dynamite |= controls.pressed(DYNAMITE);
        tapped.toggle_periscope |= controls.pressed(PERISCOPE);
        tapped.cheat |= controls.pressed(CHEAT) && settings.allow_cheats();
        tapped.zoom = tapped.zoom.saturating_add(controls.steps(ZOOM_OUT, ZOOM_IN) as i8);
    }

    /// Reads a frame of the screen after a level or a death.
    pub fn wait(&mut self, controls: Controls) {
        *self = Self { yaw: self.yaw, pitch: self.pitch, tapped: self.tapped, ..Self::default() };
        self.tapped.advance |= controls.pressed(common::GO_ON);
    }

    /// The next tick's command.
    pub fn command(&mut self) -> Command {
        Command {
            yaw: self.yaw,
            pitch: self.pitch,
            forward: self.forward.take(),
            strafe: self.strafe.take(),
            thrust: self.thrust.take(),
            fire: self.fire.take(),
            jump: self.jump.take(),
            ..std::mem::take(&mut self.tapped)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::controls::{Keymap, Preset};
    use crate::platform::{Input, Key};

    fn controls(input: &Input, preset: Preset) -> Controls<'_> {
        Controls { input, keymap: Keymap::new(preset, ACTIONS) }
    }

    fn command(keys: &[Key], settings: Settings) -> Command {
        let mut hands = Hands::default();
        hands.play(controls(&Input::holding(keys), settings.preset), &settings);
        hands.command()
    }

    #[test]
    fn several_keys_act_at_once_as_the_preset_says() {
        let keys = [Key::Up, Key::D, Key::PageDown, Key::LeftShift, Key::Z, Key::RightButton];
        let both =
            Command { forward: 1.0, thrust: -1.0, zoom: -1, jump: true, ..Command::default() };
        assert_eq!(command(&keys, Settings::default()), Command { strafe: 1.0, ..both });
        let classic = Settings { preset: Preset::Classic, ..Settings::default() };
        assert_eq!(command(&keys, classic), Command { lay_dynamite: true, ..both });
    }

    #[test]
    fn a_tap_between_two_ticks_reaches_exactly_one() {
        let (mut hands, settings) = (Hands::default(), Settings::default());
        for keys in [&[Key::W, Key::M, Key::LeftButton][..], &[]] {
            hands.play(controls(&Input::holding(keys), settings.preset), &settings);
        }
        let tapped = Command { forward: 1.0, lay_mine: true, fire: true, ..Command::default() };
        assert_eq!([hands.command(), hands.command()], [tapped, Command::default()]);
    }

    #[test]
    fn the_click_that_goes_on_fires_no_missile() {
        let (mut hands, settings) = (Hands::default(), Settings::default());
        let mut input = Input::holding(&[Key::LeftButton]);
        hands.wait(controls(&input, settings.preset));
        assert_eq!(hands.command(), Command { advance: true, ..Command::default() });
        input.begin_frame();
        hands.play(controls(&input, settings.preset), &settings);
        assert_eq!(hands.command(), Command::default());
    }

    #[test]
    fn modern_keys_cheat_only_once_cheats_are_on() {
        let cheats = |preset, cheats| {
            command(&[Key::Digit0], Settings { preset, cheats, ..Settings::default() }).cheat
        };
        assert!(!cheats(Preset::Modern, false));
        assert!(cheats(Preset::Modern, true) && cheats(Preset::Classic, false));
    }

    #[test]
    fn the_mouse_looks_down_when_pulled_back_unless_inverted() {
        for (invert_mouse, degrees) in [(false, -20.0), (true, 20.0)] {
            let settings = Settings { invert_mouse, sensitivity: 2.0, ..Settings::default() };
            let (mut hands, mut input) = (Hands::default(), Input::holding(&[]));
            input.add_motion(glam::Vec2::new(0.0, 100.0));
            hands.play(controls(&input, settings.preset), &settings);
            assert!((hands.pitch.to_degrees() - degrees).abs() < 1e-3);
        }
    }
}
