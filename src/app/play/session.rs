//! The main loop of a game in a window.

use super::clock::Clock;
use super::{Run, switches};
use crate::app::controls::common::{FULLSCREEN, GO_ON, MORE_KEYS, PAUSE, PRESET, QUIT};
use crate::app::controls::{Action, Controls};
use crate::app::modes::{Mode, Moment, Player};
use crate::app::screen::Screen;
use crate::app::settings::Settings;
use crate::ui::FrameTimes;
use anyhow::Result;
use glam::UVec2;
use raster::{Frame, Renderer};
use std::time::Instant;

pub struct Session {
    screen: Screen,
    settings: Settings,
    actions: &'static [Action],
    player: Player,
    paused: bool,
    focused: bool,
    /// Of the pause screen's list of keys.
    second_page: bool,
    quitting: bool,
}

impl Session {
    pub fn new(
        screen: Screen,
        settings: Settings,
        actions: &'static [Action],
        player: Player,
    ) -> Self {
        let (paused, focused, second_page, quitting) = Default::default();
        Self { screen, settings, actions, player, paused, focused, second_page, quitting }
    }

    /// Plays until the run ends or the player quits. The last picture is left in `frame`, and its
    /// size is returned.
    pub fn play(
        mut self,
        run: &mut Run,
        renderer: &mut Renderer,
        frame: &mut Frame,
    ) -> Result<UVec2> {
        let mut clock = Clock::default();
        let mut last_start = Instant::now();
        loop {
            let was_paused = self.paused;
            self.screen.window.capture_pointer(!was_paused && self.player == Player::Person);
            self.screen.await_frame(was_paused)?;
            let start = Instant::now();
            let interval = start - std::mem::replace(&mut last_start, start);
            self.read_input(&mut *run.mode)?;

            let playing = !was_paused && !self.paused;
            if playing {
                run.advance(clock.advance(interval).into())?;
            }
            let window = &self.screen.window;
            let ended = self.quitting || !window.is_open() || run.is_over();
            let changed = !window.input().presses().is_empty() || window.needs_redraw();
            if was_paused && !changed && !ended {
                continue;
            }

            let simulated = Instant::now();
            let size = (self.screen.picture_size() / self.settings.shrink).max(UVec2::ONE);
            let fraction = if ended { 1.0 } else { clock.fraction() };
            run.mode.compose(frame, Moment { size, fraction, paused: self.paused }, &self.settings);
            if ended {
                return Ok(size);
            }
            let composed = Instant::now();
            let raster = self.screen.draw(renderer, frame, size)?;
            if playing {
                let drawing = raster.planning + raster.geometry + raster.pixels;
                run.mode.record(FrameTimes {
                    interval,
                    simulation: simulated - start,
                    scene: composed - simulated,
                    raster,
                    present: composed.elapsed().saturating_sub(drawing),
                });
            }
        }
    }

    fn read_input(&mut self, mode: &mut dyn Mode) -> Result<()> {
        let keymap = self.settings.keymap(self.actions);
        let controls = Controls { input: self.screen.window.input(), keymap };
        let was_focused = std::mem::replace(&mut self.focused, controls.input.is_focused());
        // The autopilot needs no keyboard, and plays on behind other windows.
        let left = was_focused && !self.focused && self.player == Player::Person;

        switches::obey(controls, &mut self.settings, &mut |notice| mode.notify(notice));
        if self.paused {
            self.quitting = controls.pressed(QUIT);
            self.paused = !controls.pressed(PAUSE) && !controls.pressed(GO_ON);
            self.second_page ^= controls.pressed(MORE_KEYS);
        } else {
            mode.steer(controls, &self.settings);
            self.second_page = false;
            self.paused = left || controls.pressed(PAUSE) || controls.pressed(QUIT);
            // The key lies beside those that move, so one slip must not end the game.
            self.quitting = controls.presses(QUIT) > 1;
            if controls.pressed(QUIT) {
                mode.notify(format_args!("Press {} again to quit", keymap.label(QUIT)));
            }
        }
        if left || [PRESET, MORE_KEYS, PAUSE, QUIT].into_iter().any(|key| controls.pressed(key)) {
            let keymap = self.settings.keymap(self.actions);
            mode.name_keys(keymap, keymap.page(self.second_page));
        }
        if controls.pressed(FULLSCREEN) {
            self.screen.window.toggle_fullscreen()?;
        }
        Ok(())
    }
}
