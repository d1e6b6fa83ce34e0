//! Shows frames in the window, drawing small and showing large where need be.

use super::canvas::{Canvas, fit, is_doubled, letterbox};
use super::governor::Governor;
use super::pacer::Pacer;
use crate::app::options::Options;
use anyhow::Result;
use client::Settings;
use client::controls::common::{FULLSCREEN, PAUSE, QUIT};
use client::controls::{Controls, Keymap, Preset};
use glam::{UVec2, Vec2, uvec2};
use platform::Window;
use raster::{Frame, MAX_SIDE, Renderer, Stats, Target};
use std::time::{Duration, Instant};

const FIRST_WINDOW_SIZE: UVec2 = UVec2::new(1280, 720);
/// A window with more pixels than this shows a picture of a half or a third its size.
const MOST_PIXELS_UNASKED: u32 = 2560 * 1080;
/// How often a window in which nothing moves looks for input.
const IDLE_PERIOD: Duration = Duration::from_millis(30);
/// The same, once it has shown nothing new for a while.
const DOZING_PERIOD: Duration = Duration::from_millis(80);
const BEFORE_DOZING: Duration = Duration::from_secs(1);

const MENU_FRAMES_PER_SECOND: f32 = 24.0;
/// The world behind the main menu is out of focus, and is drawn with at most about this many pixels.
const MOST_BACKDROP_PIXELS: u32 = 640 * 360;

/// How soon the next frame is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Full,
    Menu,
    /// Only to look for input.
    Idle,
}

pub struct Screen {
    pub window: Window,
    /// As last applied.
    settings: Settings,
    /// As the window last reported it, which is some frames after it was asked.
    was_fullscreen: bool,
    pacer: Pacer,
    /// That the present frame was awaited at.
    pace: Pace,
    last_drawn: Instant,
    governor: Governor,
    /// For a picture that is not the window's size.
    canvas: Canvas,
}

impl Screen {
    /// For the commands that ignore what is saved.
    pub fn open(title: &str, options: &Options) -> Result<Self> {
        Self::with_settings(title, options, options.settings())
    }

    pub fn with_settings(title: &str, options: &Options, mut settings: Settings) -> Result<Self> {
        let size = options.size.or(settings.size.map(window_for)).unwrap_or(FIRST_WINDOW_SIZE);
        let mut screen = Self {
            window: Window::open(title, size)?,
            settings: Settings { fullscreen: false, video_mode: false, ..settings.clone() },
            was_fullscreen: false,
            pacer: Pacer::new(Instant::now()),
            pace: Pace::Idle,
            last_drawn: Instant::now(),
            governor: Governor::default(),
            canvas: Canvas::default(),
        };
        screen.apply(&mut settings)?;
        Ok(screen)
    }

    /// Follows the settings, and tells them when the desktop's own keys have left fullscreen.
    pub fn apply(&mut self, settings: &mut Settings) -> Result<()> {
        let fullscreen = self.window.is_fullscreen();
        if settings.fullscreen != self.settings.fullscreen {
            self.window.toggle_fullscreen()?;
        } else if fullscreen != self.was_fullscreen {
            settings.fullscreen = fullscreen;
        }
        let resized = settings.size.filter(|_| settings.size != self.settings.size);
        if let Some(size) = resized.filter(|size| size.cmpgt(self.window.size()).any()) {
            self.window.resize(size)?;
        }
        if (settings.video_mode, settings.size) != (self.settings.video_mode, self.settings.size) {
            let picture = settings.size.filter(|_| settings.video_mode);
            let holding = |picture: UVec2| {
                self.window.video_modes().into_iter().find(|mode| picture.cmple(*mode).all())
            };
            self.window.set_video_mode(picture.and_then(holding));
        }
        self.was_fullscreen = fullscreen;
        if self.settings != *settings {
            self.settings.clone_from(settings);
        }
        Ok(())
    }

    /// Sleeps until the next frame is due, and only then reads the input, so that it is fresh.
    pub fn await_frame(&mut self, pace: Pace) -> Result<()> {
        self.pace = pace;
        std::thread::sleep(self.pacer.delay(Instant::now(), self.period(pace)));
        self.window.poll()
    }

    pub fn period(&self, pace: Pace) -> Duration {
        let rate = self.settings.frame_cap.map_or(self.window.refresh_rate(), |cap| cap as f32);
        match pace {
            Pace::Full => Duration::from_secs_f32(rate.recip()),
            Pace::Menu => Duration::from_secs_f32(rate.min(MENU_FRAMES_PER_SECOND).recip()),
            Pace::Idle if self.last_drawn.elapsed() > BEFORE_DOZING => DOZING_PERIOD,
            Pace::Idle => IDLE_PERIOD,
        }
    }

    /// For a window with no game in it: heeds the fullscreen keys, and tells whether to close.
    pub fn is_dismissed(&mut self) -> Result<bool> {
        let keymap = Keymap::new(Preset::Classic, &[]);
        let controls = Controls { input: self.window.input(), keymap };
        let dismissed = !self.window.is_open() || controls.pressed(QUIT) || controls.pressed(PAUSE);
        if controls.pressed(FULLSCREEN) {
            self.window.toggle_fullscreen()?;
        }
        Ok(dismissed)
    }

    pub fn picture_size(&self) -> UVec2 {
        self.settings.size.unwrap_or_else(|| picture_for(self.window.size()))
    }

    /// That a picture which follows the window has in fullscreen.
    pub fn largest_picture_size(&self) -> UVec2 {
        picture_for(self.window.monitor_size())
    }

    /// Where the pointer is, as a share of the picture of the eye that it is over.
    pub fn pointer(&self) -> Option<Vec2> {
        let (whole, picture) = (self.window.size(), self.picture_size());
        let shown = fit(picture, whole);
        let within = self.window.input().pointer()? - ((whole - shown) / 2).as_vec2();
        let pixel = within * picture.as_vec2() / shown.as_vec2();
        let shares = self.settings.picture.stereo.eyes(picture).map(|eye| {
            let corner = uvec2(eye.viewport.x, eye.viewport.y).as_vec2();
            let size = uvec2(eye.viewport.width, eye.viewport.height).max(UVec2::ONE);
            (pixel - corner) / size.as_vec2()
        });
        shares.min_by(|a, b| (*a - 0.5).length().total_cmp(&(*b - 0.5).length()))
    }

    /// Draws and shows `frame`, which was laid out for a picture of `size`.
    pub fn draw(&mut self, renderer: &mut Renderer, frame: &Frame, size: UVec2) -> Result<Stats> {
        self.draw_then(renderer, frame, size, |_| {})
    }

    /// As [`Self::draw`], but at full pace the frame is held until it is due. Tells for how long.
    pub fn draw_paced(
        &mut self,
        renderer: &mut Renderer,
        frame: &Frame,
        size: UVec2,
    ) -> Result<(Stats, Duration)> {
        let (holds, mut held) = (self.pace == Pace::Full, Duration::ZERO);
        let stats = self.draw_then(renderer, frame, size, |pacer| {
            if holds {
                let ready = Instant::now();
                std::thread::sleep(pacer.hold(ready));
                held = ready.elapsed();
            }
        })?;
        Ok((stats, held))
    }

    fn draw_then(
        &mut self,
        renderer: &mut Renderer,
        frame: &Frame,
        size: UVec2,
        before_showing: impl FnOnce(&mut Pacer),
    ) -> Result<Stats> {
        self.last_drawn = Instant::now();
        let (whole, filter) = (self.window.size(), self.settings.picture.quality.filter());
        let share = match self.pace {
            Pace::Menu => backdrop_share(size),
            _ => self.governor.share(),
        };
        let draw = |renderer: &mut Renderer, pixels: &mut [u32]| {
            let target = Target::new(pixels, size.x, size.y)?;
            let stats = renderer.render_reduced(frame, target, share, filter);
            brighten(pixels, self.settings.brightness);
            anyhow::Ok(stats)
        };
        if whole == 2 * size && self.window.doubles_pictures() {
            let pixels = self.canvas.resize(size);
            let stats = draw(renderer, pixels)?;
            before_showing(&mut self.pacer);
            return self.window.present_doubled(pixels).map(|()| stats);
        }
        let is_in_place = is_doubled(size, whole) && self.settings.brightness == 0.0;
        // Drawing elsewhere first leaves the display more time to finish with the last picture.
        let small = (size != whole && !is_in_place)
            .then(|| draw(renderer, self.canvas.resize(size)))
            .transpose()?;
        self.window.present(|pixels| {
            let stats = match small {
                Some(stats) => self.canvas.enlarge(renderer, pixels, whole, filter).map(|()| stats),
                None if is_in_place => {
                    let mut shown = letterbox(pixels, whole, 2 * size)?;
                    let stats = renderer.render_reduced(frame, shown.halved()?, share, filter);
                    renderer.double(shown);
                    Ok(stats)
                }
                None => draw(renderer, pixels),
            };
            before_showing(&mut self.pacer);
            stats
        })
    }

    /// Goes back to drawing every pixel.
    pub fn sharpen(&mut self) {
        self.governor = Governor::default();
    }

    /// Fits the dynamic resolution to a frame of play that was `busy` for this long.
    pub fn govern(&mut self, busy: Duration, drawing: Stats) {
        if let Some(budget) = self.settings.dynamic_resolution.budget() {
            self.governor.note(busy, drawing.pixels, budget.max(self.period(Pace::Full)));
        }
    }

    /// Shows a picture that is already drawn, under a transparent one of the window's size.
    pub fn show(
        &mut self,
        renderer: &mut Renderer,
        canvas: &mut Canvas,
        overlay: &Canvas,
    ) -> Result<()> {
        let (whole, filter) = (self.window.size(), self.settings.picture.quality.filter());
        self.window.present(|pixels| {
            canvas.enlarge(renderer, pixels, whole, filter).map(|()| overlay.lay_over(pixels))
        })
    }
}

/// Bends the middle tones up or down, and leaves black and white. Unlike a table, it vectorises.
fn brighten(pixels: &mut [u32], brightness: f32) {
    // Darkening any more would lose the shadows altogether.
    let gain = (brightness * if brightness > 0.0 { 256.0 } else { 128.0 }) as i16;
    if gain != 0 {
        for level in bytemuck::cast_slice_mut::<u32, u8>(pixels) {
            let hump = (u16::from(*level) * u16::from(255 - *level)) >> 8;
            *level = (i16::from(*level) + ((hump as i16 * gain) >> 8)) as u8;
        }
    }
}

/// Of the picture's width and height. Whole multiples are the quickest to enlarge.
fn backdrop_share(picture: UVec2) -> f32 {
    let excess = picture.element_product() as f32 / MOST_BACKDROP_PIXELS as f32;
    excess.sqrt().round().max(1.0).recip()
}

/// A small picture opens in a window that is a whole multiple of it.
fn window_for(picture: UVec2) -> UVec2 {
    picture * (FIRST_WINDOW_SIZE / picture).min_element().max(1)
}

fn picture_for(window: UVec2) -> UVec2 {
    let affordable = |size: &UVec2| {
        size.element_product() <= MOST_PIXELS_UNASKED && size.max_element() <= MAX_SIDE
    };
    (1..).map(|shrink| (window / shrink).max(UVec2::ONE)).find(affordable).unwrap_or(UVec2::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::uvec2;

    #[test]
    fn brightness_moves_the_middle_tones_and_keeps_black_and_white() {
        for (brightness, grey) in [(-1.0, 0x60_6060), (0.0, 0x80_8080), (1.0, 0xbf_bfbf)] {
            let mut pixels = [0, 0x80_8080, 0xff_ffff];
            brighten(&mut pixels, brightness);
            assert_eq!(pixels, [0, grey, 0xff_ffff]);
        }
    }

    #[test]
    fn the_world_behind_the_menu_costs_about_the_same_at_any_size() {
        for (size, shrink) in [((640, 480), 1.0), ((1280, 720), 2.0), ((1920, 1080), 3.0)] {
            assert_eq!(backdrop_share(size.into()), 1.0 / shrink);
        }
    }

    #[test]
    fn only_very_large_windows_get_a_smaller_picture() {
        assert_eq!(picture_for(uvec2(1920, 1200)), uvec2(1920, 1200));
        assert_eq!(picture_for(uvec2(3840, 2160)), uvec2(1920, 1080));
    }
}
