//! What each operating system supplies.

use super::Input;
use anyhow::Result;
use glam::UVec2;

#[derive(Clone, Copy)]
pub struct Monitor {
    pub size: UVec2,
    pub refresh_rate: Option<f32>,
}

pub trait Desktop: Sized {
    /// The window is smaller than `size` if the screen is.
    fn open(title: &str, size: UVec2) -> Result<Self>;

    fn serve_as_helper() -> Option<Result<()>> {
        None
    }

    /// Handles the system's events. Input goes to `input`, or to the mailbox.
    fn poll(&mut self, input: &mut Input) -> Result<()>;

    /// False once the user has asked to close it.
    fn is_open(&self) -> bool;

    /// In the display's own pixels.
    fn size(&self) -> UVec2;

    /// Whether this is the window that the user is working in.
    fn is_active(&self) -> bool;

    fn is_visible(&self) -> bool;

    /// Whether some of the picture was lost since the last call.
    fn take_exposure(&mut self) -> bool;

    /// Whether [`Self::monitor`] may have changed since the last call.
    fn take_move(&mut self) -> bool;

    /// The one that the window is on, in its present mode.
    fn monitor(&self) -> Monitor;

    fn resize(&mut self, size: UVec2) -> Result<()>;

    fn is_fullscreen(&self) -> bool;

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()>;

    /// In any order, and with repeats.
    fn video_modes(&self) -> Vec<UVec2>;

    /// `None` is the desktop's mode, which must also come back however the process ends.
    fn set_video_mode(&mut self, size: Option<UVec2>) -> Result<()>;

    /// Called every frame.
    fn capture_pointer(&mut self, capture: bool) -> Result<()>;

    /// Memory for the next picture, which the display reads in place where it can.
    fn begin_picture(&mut self, size: UVec2) -> Result<&mut [u32]>;

    fn show_picture(&mut self, size: UVec2) -> Result<()>;

    fn doubles_pictures(&self) -> bool {
        false
    }

    /// Fills a window of `size` with a picture of half its width and height.
    fn show_doubled(&mut self, _pixels: &[u32], _size: UVec2) -> Result<()> {
        anyhow::bail!("this display takes only whole pictures")
    }
}

/// `size`, or the largest size of its shape that `room` holds.
pub fn shrink_into(size: UVec2, room: UVec2) -> UVec2 {
    let shrink = (room.as_vec2() / size.as_vec2()).min_element().min(1.0);
    (size.as_vec2() * shrink).as_uvec2().max(UVec2::ONE)
}
