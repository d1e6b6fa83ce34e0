//! The one window of the program.

use super::absolute::AbsolutePointer;
use super::desktop::shrink_into;
use super::gamepad::{Gamepads, Rumble};
use super::{Desktop, Input, Monitor, Native, mailbox};
use anyhow::Result;
use glam::{UVec2, Vec2};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// Assumed when the system does not tell.
const DEFAULT_REFRESH_HZ: f32 = 60.0;
/// Virtual displays report rates of zero, or nonsense.
const PLAUSIBLE_HZ: RangeInclusive<f32> = 20.0..=1000.0;
/// After a change of video mode the monitor is dark for a while. A smaller screen also pushes the
/// pointer in, which Wine reports as motion of the mouse.
const MODE_SETTLE_TIME: Duration = Duration::from_millis(500);

/// A resizable window. It does no pacing of its own.
pub struct Window {
    desktop: Native,
    input: Input,
    absolute: AbsolutePointer,
    last_poll: Instant,
    gamepads: Gamepads,
    wants_capture: bool,
    captured: bool,
    /// Its size stays that of the desktop's mode.
    monitor: Monitor,
    wanted_mode: Option<UVec2>,
    /// The last one asked of the system.
    mode: Option<UVec2>,
    /// When that was, until the mouse counts again.
    mode_changed: Option<Instant>,
    /// Zero once the picture is lost.
    presented_size: UVec2,
}

impl Window {
    /// The window is smaller than `size` if the screen is.
    pub fn open(title: &str, size: UVec2) -> Result<Self> {
        let desktop = Native::open(title, size)?;
        Ok(Self {
            monitor: desktop.monitor(),
            desktop,
            input: Input::default(),
            absolute: AbsolutePointer::default(),
            last_poll: Instant::now(),
            gamepads: Gamepads::open(),
            wants_capture: false,
            captured: false,
            wanted_mode: None,
            mode: None,
            mode_changed: None,
            presented_size: UVec2::ZERO,
        })
    }

    /// Gathers what has happened since the last call. It waits only for a change of video mode.
    pub fn poll(&mut self) -> Result<()> {
        self.input.begin_frame();
        self.desktop.poll(&mut self.input)?;
        mailbox::deliver(&mut self.input, &mut self.absolute);

        let capture = self.wants_capture && self.input.is_focused();
        self.desktop.capture_pointer(capture)?;
        // What moved the pointer before it was captured was not aiming.
        if (capture && !self.captured) || self.mode_changed.is_some() {
            self.input.drop_motion();
            self.absolute = AbsolutePointer::default();
        }
        let elapsed = std::mem::replace(&mut self.last_poll, Instant::now()).elapsed();
        if capture {
            self.input.add_motion(self.absolute.edge_motion(elapsed));
        }
        self.captured = capture;
        self.mode_changed.take_if(|changed| changed.elapsed() > MODE_SETTLE_TIME);
        let size = self.size().as_vec2();
        let inside = |place: &Vec2| place.min_element() >= 0.0 && place.cmplt(size).all();
        self.input.set_pointer(self.input.pointer().filter(inside).filter(|_| !capture));

        if self.desktop.take_exposure() {
            self.presented_size = UVec2::ZERO;
        }
        self.gamepads.poll(&mut self.input);
        self.follow_monitor();
        Ok(())
    }

    fn follow_monitor(&mut self) {
        let has_the_monitor = self.is_fullscreen() && self.desktop.is_active() && self.is_visible();
        let mode = self.wanted_mode.filter(|_| has_the_monitor);
        let switch = mode != self.mode;
        if switch {
            // Refused, it leaves the desktop's mode, in which the picture is enlarged as usual.
            let _ = self.change_mode(mode);
        }
        if self.desktop.take_move() || switch {
            let now = self.desktop.monitor();
            self.monitor = Monitor { size: mode.map_or(now.size, |_| self.monitor.size), ..now };
        }
    }

    fn change_mode(&mut self, mode: Option<UVec2>) -> Result<()> {
        let outcome = self.desktop.set_video_mode(mode);
        (self.mode, self.mode_changed) = (mode, Some(Instant::now()));
        outcome
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    pub fn rumble(&self, rumble: Rumble) {
        self.gamepads.rumble(rumble);
    }

    /// False once the user has asked to close it.
    pub fn is_open(&self) -> bool {
        self.desktop.is_open()
    }

    /// False while it is minimised.
    pub fn is_visible(&self) -> bool {
        self.desktop.is_visible()
    }

    /// Whether the window has changed size or lost some of its picture since it was last presented.
    pub fn needs_redraw(&self) -> bool {
        self.size() != self.presented_size
    }

    pub fn size(&self) -> UVec2 {
        self.desktop.size().max(UVec2::ONE)
    }

    /// Asks for a new size, which may come some frames later. A fullscreen window keeps its own.
    pub fn resize(&mut self, size: UVec2) -> Result<()> {
        if self.is_fullscreen() {
            return Ok(());
        }
        self.desktop.resize(shrink_into(size, self.monitor.size))
    }

    /// Of the monitor that the window is on, in the desktop's own video mode.
    pub fn monitor_size(&self) -> UVec2 {
        self.monitor.size
    }

    /// Frames a second of the monitor that the window is on.
    pub fn refresh_rate(&self) -> f32 {
        let plausible = self.monitor.refresh_rate.filter(|rate| PLAUSIBLE_HZ.contains(rate));
        plausible.unwrap_or(DEFAULT_REFRESH_HZ)
    }

    pub fn is_fullscreen(&self) -> bool {
        self.desktop.is_fullscreen()
    }

    pub fn toggle_fullscreen(&mut self) -> Result<()> {
        // The window goes back to its old place only if the desktop has its old size.
        if self.mode.is_some() {
            self.change_mode(None)?;
        }
        self.desktop.set_fullscreen(!self.is_fullscreen())
    }

    /// The monitor's modes below the desktop's, smallest first. This asks the system, so keep them.
    pub fn video_modes(&self) -> Vec<UVec2> {
        let mut modes = self.desktop.video_modes();
        modes.retain(|&mode| mode.cmple(self.monitor.size).all() && mode != self.monitor.size);
        modes.sort_by_key(|mode| (mode.element_product(), mode.x));
        modes.dedup();
        modes
    }

    /// One of [`Self::video_modes`], to hold whenever the window is fullscreen and in use.
    pub fn set_video_mode(&mut self, size: Option<UVec2>) {
        self.wanted_mode = size;
    }

    /// Hides the pointer and keeps it in the window, for as long as the window has the focus.
    pub fn capture_pointer(&mut self, capture: bool) {
        self.wants_capture = capture;
    }

    /// Shows the `0x00RRGGBB` pixels that `draw` writes, which are [`Self::size`] in size.
    pub fn present<T>(&mut self, draw: impl FnOnce(&mut [u32]) -> Result<T>) -> Result<T> {
        let size = self.size();
        self.presented_size = size;
        let drawn = draw(self.desktop.begin_picture(size)?)?;
        self.desktop.show_picture(size)?;
        Ok(drawn)
    }

    /// Whether pictures are converted for the display, so that a small one is best left to
    /// [`Self::present_doubled`].
    pub fn doubles_pictures(&self) -> bool {
        self.desktop.doubles_pictures()
    }

    /// Shows a picture of half its width and height, if it [doubles pictures](Self::doubles_pictures).
    pub fn present_doubled(&mut self, pixels: &[u32]) -> Result<()> {
        self.presented_size = self.size();
        self.desktop.show_doubled(pixels, self.presented_size)
    }
}
