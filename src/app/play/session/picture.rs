//! Lays out a frame, and saves one as a screenshot.

use super::{Session, State};
use crate::app::canvas::Canvas;
use crate::app::menus::online::registration_of;
use anyhow::{Context, Result};
use audio::Effect;
use client::FrameInfo;
use content::Assets;
use files::text::printable;
use platform::{Button, Device};
use raster::{Renderer, Stats};
use std::path::PathBuf;
use std::time::Duration;
use ui::menu::Framing;
use ui::{Layers, MenuOverlay};

pub const MENU_FADE_SECONDS: f32 = 0.4;
/// How much a paused game is darkened.
const VEIL: f32 = 0.3;
/// A menu of up to this many pixels is in no hurry, and waking more threads for it wastes power.
const MOST_PIXELS_FOR_ONE_THREAD: u32 = 1920 * 1080;

impl Session<'_> {
    pub(super) fn compose(&mut self) -> Result<()> {
        self.size = self.screen.picture_size();
        let (size, settings, frame) = (self.size, &self.profile.settings, &mut self.frame);
        let menu = self.menus.top();
        let (mut veil, mut opacity) = (0.0, 1.0);
        settings.begin(frame);
        match &mut self.state {
            State::Empty => {}
            State::Intro(cutscene) | State::Film(cutscene) => {
                cutscene.draw(frame, size, &settings.picture)
            }
            State::Menu(backdrop, shown) => {
                backdrop
                    .show_logo(menu.as_ref().is_none_or(|menu| menu.framing() != Framing::Page));
                backdrop.draw(frame, size, &settings.picture);
                opacity = *shown / MENU_FADE_SECONDS;
            }
            State::Game(run, clock) => {
                // A game that ends the program is shown at its last tick, as the same tick always is.
                let fraction = if self.exiting { 1.0 } else { clock.fraction() };
                let paused = menu.is_some() && !self.exiting;
                run.mode.compose(frame, FrameInfo { size, fraction, paused }, settings);
                if let Some(chat) = self.chat.as_mut().filter(|_| !paused) {
                    chat.draw(frame, size, &settings.picture.stereo);
                }
                // A page of settings must show what they do.
                veil = menu
                    .as_ref()
                    .filter(|menu| !matches!(menu.framing(), Framing::Page | Framing::Popup(_)))
                    .map_or(0.0, |_| VEIL);
                if self.exiting {
                    return Ok(());
                }
            }
        }
        if menu.is_some() || self.notices.lines().next().is_some() {
            let menu_overlay = loaded(&mut self.menu_overlay, &self.assets)?;
            let input = self.screen.window.input();
            let has_pad = menu.is_some() && input.device() == Device::Gamepad;
            let pointer = self.screen.pointer().filter(|_| menu.is_some() && !has_pad);
            let buttons =
                has_pad.then(|| [Button::A, Button::B].map(|it| it.name(input.gamepad().brand)));
            let layers =
                Layers { veil, menu, opacity, notices: self.notices.lines(), pointer, buttons };
            menu_overlay.draw(frame, size, &settings.picture.stereo, layers);
        }
        self.compose_preview()
    }

    /// Pictures what a menu's page has chosen, in the room that it left.
    fn compose_preview(&mut self) -> Result<()> {
        let Some((preview, area)) = self.menus.top().and_then(|menu| menu.preview()) else {
            return Ok(());
        };
        let Some(open) = registration_of(preview.mode).and_then(|mode| mode.showcase) else {
            return Ok(());
        };
        let (_, showcase) = match &mut self.showcase {
            Some(loaded) if loaded.0 == preview.mode => loaded,
            other => other.insert((preview.mode, open(&self.assets)?)),
        };
        let stereo = &self.profile.settings.picture.stereo;
        showcase.draw(&mut self.frame, self.size, stereo, preview, area)
    }

    /// Shown before a load, which takes an old machine a second or two.
    pub(super) fn show_loading(&mut self) -> Result<()> {
        let (size, settings) = (self.screen.picture_size(), &self.profile.settings);
        settings.begin(&mut self.frame);
        let menu_overlay = loaded(&mut self.menu_overlay, &self.assets)?;
        menu_overlay.draw_loading(&mut self.frame, size, &settings.picture.stereo);
        self.screen.draw(self.renderer, &self.frame, size).map(drop)
    }

    /// Draws what was composed, and tells how long it was then held back.
    pub(super) fn show(&mut self) -> Result<(Stats, Duration)> {
        let single_threaded = matches!(self.state, State::Menu(..))
            && self.size.element_product() <= MOST_PIXELS_FOR_ONE_THREAD
            && rayon::current_num_threads() > 1;
        let renderer = match &mut self.menu_renderer {
            _ if !single_threaded => &mut *self.renderer,
            Some(renderer) => renderer,
            absent => absent.insert(Renderer::new(self.options.backend()?, 1)?),
        };
        self.screen.draw_paced(renderer, &self.frame, self.size)
    }

    /// Saves the picture now shown, and gives the notice that says where, or why not.
    pub(super) fn save_screenshot(&mut self) -> String {
        self.sound.cue(Effect::Shutter);
        let mut save = || {
            let folder = self.store.make_subfolder("screenshots").context("it has no folder")?;
            let mut names = (1..=u32::MAX).map(|n| folder.join(format!("panzer-{n:04}.png")));
            let path: PathBuf = names.find(|path| !path.exists()).context("every name is taken")?;
            let mut canvas = Canvas::default();
            canvas.draw(self.renderer, &self.frame, self.size)?;
            canvas.save_png(&path)?;
            anyhow::Ok(path)
        };
        printable(&match save() {
            Ok(path) => format!("Saved {}", path.display()),
            Err(error) => format!("No screenshot: {error:#}"),
        })
    }
}

fn loaded<'a>(
    menu_overlay: &'a mut Option<MenuOverlay>,
    assets: &Assets,
) -> Result<&'a mut MenuOverlay> {
    Ok(match menu_overlay {
        Some(menu_overlay) => menu_overlay,
        absent => absent.insert(MenuOverlay::new(assets)?),
    })
}
