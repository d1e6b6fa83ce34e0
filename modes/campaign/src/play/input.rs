//! Turns a person's input into the campaign's commands.

use crate::rules::tuning::MAX_PITCH;
use crate::rules::{Command, Weapon};
use client::controls::{Action, Axis, Controls, Trigger, common};
use client::{Aim, Settings, actions};
use glam::Vec2;

actions! {
    ACTIONS in "campaign" {
        FORWARD     "Forward"        [Up]                   [W, Up]                [LsUp];
        BACK        "Back"           [Down]                 [S, Down]              [LsDown];
        LEFT        "Step left"      [Left]                 [A, Left]              [LsLeft];
        RIGHT       "Step right"     [Right]                [D, Right]             [LsRight];
        TURN_LEFT   "Turn left"      [J, Pad4]              [J, Pad4]              [RsLeft];
        TURN_RIGHT  "Turn right"     [L, Pad6]              [L, Pad6]              [RsRight];
        LOOK_UP     "Look up"        [I, Pad8]              [I, Pad8]              [RsUp];
        LOOK_DOWN   "Look down"      [K, Pad2]              [K, Pad2]              [RsDown];
        FIRE        "Fire"           [LeftButton, LeftCtrl] [LeftButton, LeftCtrl] [RT];
        JUMP        "Jump"           [RightButton]          [Space]                [A];
        MINE        "Lay mine"       [M]                    [M, F]                 [X];
        DYNAMITE    "Dynamite"       [D]                    [G]                    [Y];
        PERISCOPE   "Periscope"      [P]                    [P, R]                 [B];
        ZOOM_IN     "Zoom in"        [Z]                    [Z, WheelUp]           [DpadUp];
        ZOOM_OUT    "Zoom out"       [Shift+Z]              [Shift+Z, WheelDown]   [DpadDown];
        THRUST_UP   "Jetpack up"     [PageUp]               [E, PageUp]            [RB];
        THRUST_DOWN "Crouch, dive"   [PageDown]             [C, PageDown]          [LB];
        AIM         "Scope"          [V]                    [RightButton, V]       [LT];
        NEXT_WEAPON "Next weapon"    [X]                    [Q, X]                 [DpadRight];
        LAST_WEAPON "Prior weapon"   [Shift+X]              [Shift+X]              [DpadLeft];
        LAUNCHER    "Launcher"       [Digit1]               [Digit1]               [];
        MACHINE_GUN "Machine gun"    [Digit2]               [Digit2]               [];
        RIFLE       "Rifle"          [Digit3]               [Digit3]               [];
        CHARGE      "Sticky charge"  [Digit4]               [Digit4]               [];
        GUIDED      "Guided missile" [Shift+Digit4]         [Digit5, Shift+Digit4] [];
        CHEAT       "Cheat"          [Digit0]               [Digit0]               [];
    }
}

/// In the order of [`Weapon::ALL`].
pub const WEAPONS: [Action; Weapon::ALL.len()] = [LAUNCHER, MACHINE_GUN, RIFLE, CHARGE, GUIDED];

/// Frames and ticks do not line up, so taps are kept until a tick has seen them.
pub struct InputMapper {
    pub aim: Aim,
    /// Forward, sideways and up.
    moves: [Axis; 3],
    /// Fire, jump and aim.
    triggers: [Trigger; 3],
    /// What was pressed since the last tick.
    tapped: Command,
}

impl InputMapper {
    pub fn facing(yaw: f32) -> Self {
        let aim = Aim::new(
            &[[TURN_LEFT, TURN_RIGHT], [LOOK_DOWN, LOOK_UP]],
            [-MAX_PITCH, MAX_PITCH],
            yaw,
        );
        Self {
            aim,
            moves: Default::default(),
            triggers: Default::default(),
            tapped: Command::default(),
        }
    }

    /// Reads a frame of play.
    pub fn play(&mut self, controls: Controls, settings: &Settings) {
        self.aim.read(controls, settings);
        let ([forward, strafe, thrust], [fire, jump, aim]) = (&mut self.moves, &mut self.triggers);
        forward.read(controls, BACK, FORWARD);
        strafe.read(controls, LEFT, RIGHT);
        thrust.read(controls, THRUST_DOWN, THRUST_UP);
        fire.read(controls, FIRE);
        jump.read(controls, JUMP);
        aim.read(controls, AIM);

        let tapped = &mut self.tapped;
        tapped.lay_mine |= controls.pressed(MINE);
        tapped.lay_dynamite |= controls.pressed(DYNAMITE);
        tapped.toggle_periscope |= controls.pressed(PERISCOPE);
        tapped.weapon = Weapon::ALL
            .into_iter()
            .find(|&it| controls.pressed(WEAPONS[it as usize]))
            .or(tapped.weapon);
        tapped.cycle_weapon =
            tapped.cycle_weapon.saturating_add(controls.steps(LAST_WEAPON, NEXT_WEAPON) as i8);
        tapped.cheat |= controls.pressed(CHEAT) && settings.allow_cheats();
        tapped.zoom = tapped.zoom.saturating_add(controls.steps(ZOOM_OUT, ZOOM_IN) as i8);
    }

    /// Reads a frame of the screen after a level or a death.
    pub fn wait(&mut self, controls: Controls) {
        self.aim.rest();
        (self.moves, self.triggers) = Default::default();
        self.tapped.advance |= controls.pressed(common::GO_ON);
    }

    /// The next tick's command. `targets` are for [`Aim::tick`].
    pub fn command(&mut self, targets: impl Iterator<Item = Vec2>) -> Command {
        let [forward, strafe, thrust] = self.moves.each_mut().map(Axis::take);
        let [fire, jump, aim] = self.triggers.each_mut().map(Trigger::take);
        let [yaw, pitch] = self.aim.tick(forward != 0.0 || strafe != 0.0, targets).to_array();
        Command {
            yaw,
            pitch,
            forward,
            strafe,
            thrust,
            fire,
            jump,
            aim,
            ..std::mem::take(&mut self.tapped)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use client::controls::Keymap;
    use client::controls::Preset;
    use platform::{Input, Key};
    use std::iter::empty;

    fn controls(input: &Input, preset: Preset) -> Controls<'_> {
        Controls { input, keymap: Keymap::new(preset, ACTIONS) }
    }

    fn command(keys: &[Key], settings: Settings) -> Command {
        let mut mapper = InputMapper::facing(0.0);
        mapper.play(controls(&Input::holding(keys), settings.preset), &settings);
        mapper.command(empty())
    }

    #[test]
    fn several_keys_act_at_once_as_the_preset_says() {
        let keys = [Key::Up, Key::D, Key::PageDown, Key::LeftShift, Key::Z, Key::V];
        let both =
            Command { forward: 1.0, thrust: -1.0, zoom: -1, aim: true, ..Command::default() };
        assert_eq!(command(&keys, Settings::default()), Command { strafe: 1.0, ..both });
        let classic = Settings { preset: Preset::Classic, ..Settings::default() };
        assert_eq!(command(&keys, classic), Command { lay_dynamite: true, ..both });
    }

    #[test]
    fn a_tap_between_two_ticks_reaches_exactly_one() {
        let (mut mapper, settings) = (InputMapper::facing(0.0), Settings::default());
        for keys in [&[Key::W, Key::M, Key::LeftButton][..], &[]] {
            mapper.play(controls(&Input::holding(keys), settings.preset), &settings);
        }
        let tapped = Command { forward: 1.0, lay_mine: true, fire: true, ..Command::default() };
        assert_eq!(
            [mapper.command(empty()), mapper.command(empty())],
            [tapped, Command::default()]
        );
    }

    #[test]
    fn the_click_that_goes_on_fires_no_missile() {
        let (mut mapper, settings) = (InputMapper::facing(0.0), Settings::default());
        let mut input = Input::holding(&[Key::LeftButton]);
        mapper.wait(controls(&input, settings.preset));
        assert_eq!(mapper.command(empty()), Command { advance: true, ..Command::default() });
        input.begin_frame();
        mapper.play(controls(&input, settings.preset), &settings);
        assert_eq!(mapper.command(empty()), Command::default());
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
            let (mut mapper, mut input) = (InputMapper::facing(0.0), Input::holding(&[]));
            input.add_motion(Vec2::new(0.0, 100.0));
            mapper.play(controls(&input, settings.preset), &settings);
            assert!((mapper.aim.look().y.to_degrees() - degrees).abs() < 1e-3);
        }
    }
}
