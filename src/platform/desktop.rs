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
    /// Calls `create` with the largest size that the window may have, and attaches to the result.
    fn open(
        title: &str,
        create: impl FnOnce(UVec2) -> Result<minifb::Window>,
    ) -> Result<(Self, minifb::Window)>;

    fn serve_as_helper() -> Option<Result<()>> {
        None
    }

    /// Called after minifb has handled its own events.
    fn poll(&mut self, input: &mut Input) -> Result<()>;

    /// In the display's own pixels.
    fn size(&self, window: &minifb::Window) -> UVec2 {
        let (width, height) = window.get_size();
        UVec2::new(width as u32, height as u32)
    }

    /// In the same pixels, from the top left.
    fn pointer(&self, window: &minifb::Window) -> Option<glam::Vec2> {
        window.get_unscaled_mouse_pos(minifb::MouseMode::Pass).map(Into::into)
    }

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

    /// Memory for the next picture that the display can read in place. Without it, minifb presents.
    fn begin_picture(&mut self, _size: UVec2) -> Result<Option<&mut [u32]>> {
        Ok(None)
    }

    fn show_picture(&mut self, _size: UVec2) -> Result<()> {
        Ok(())
    }
}
