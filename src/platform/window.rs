//! The one window of the program.

use super::{Desktop, Input};
use anyhow::{Context, Result};
use glam::UVec2;

/// Assumed when the system does not tell.
const USUAL_REFRESH_HZ: f32 = 60.0;

/// A resizable window. It does no pacing of its own.
pub struct Window {
    desktop: Desktop,
    window: minifb::Window,
    input: Input,
    /// The picture, where it cannot be shared with the display.
    private_pixels: Vec<u32>,
    presented_size: UVec2,
}

impl Window {
    pub fn open(title: &str, size: UVec2) -> Result<Self> {
        let options = minifb::WindowOptions {
            // Window managers refuse fullscreen to a window of fixed size.
            resize: true,
            scale_mode: minifb::ScaleMode::UpperLeft,
            ..Default::default()
        };
        let (desktop, mut window) = Desktop::open(title, size, |size| {
            minifb::Window::new(title, size.x as usize, size.y as usize, options)
                .context("the display refused a window; `panzer bench` runs without one")
        })?;
        // minifb's limiter sleeps after it has read the input, which would add a frame of lag.
        window.set_target_fps(0);
        let (input, private_pixels, presented_size) = Default::default();
        Ok(Self { desktop, window, input, private_pixels, presented_size })
    }

    /// Gathers what has happened since the last call. Never waits.
    pub fn poll(&mut self) -> Result<()> {
        self.input.begin_frame();
        self.window.update();
        self.desktop.poll(&mut self.window, &mut self.input)
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// False once the user has asked to close it.
    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Whether the window has changed size or lost some of its picture since it was last presented.
    pub fn needs_redraw(&self) -> bool {
        self.desktop.is_exposed() || self.size() != self.presented_size
    }

    pub fn size(&self) -> UVec2 {
        let (width, height) = self.window.get_size();
        UVec2::new(width as u32, height as u32).max(UVec2::ONE)
    }

    /// Frames a second of the monitor that the window is on.
    pub fn refresh_rate(&self) -> f32 {
        self.desktop.refresh_rate().unwrap_or(USUAL_REFRESH_HZ)
    }

    pub fn toggle_fullscreen(&mut self) -> Result<()> {
        self.desktop.toggle_fullscreen()
    }

    /// Hides the pointer and keeps it in the window, for as long as the window has the focus.
    pub fn capture_pointer(&mut self, capture: bool) {
        self.desktop.capture_pointer(capture);
    }

    /// Shows the `0x00RRGGBB` pixels that `draw` writes, which are [`Self::size`] in size.
    pub fn present<T>(&mut self, draw: impl FnOnce(&mut [u32]) -> Result<T>) -> Result<T> {
        let size = self.size();
        self.presented_size = size;
        if let Some(pixels) = self.desktop.begin_picture(size)? {
            let drawn = draw(pixels)?;
            self.desktop.show_picture(size)?;
            return Ok(drawn);
        }
        let (width, height) = (size.x as usize, size.y as usize);
        self.private_pixels.resize(width * height, 0);
        let drawn = draw(&mut self.private_pixels)?;
        self.window.update_with_buffer(&self.private_pixels, width, height)?;
        Ok(drawn)
    }
}
