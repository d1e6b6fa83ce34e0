//! A picture of what has been chosen for a match, beside the menu in which it is chosen.

use anyhow::Result;
use glam::UVec2;
use raster::Frame;
use render::Stereo;
use ui::Rect;
use ui::menu::Preview;

pub trait Showcase {
    /// Lets this many seconds pass.
    fn advance(&mut self, seconds: f32);

    /// Fills `area`, which is in units, of a picture of `size` pixels.
    fn draw(
        &mut self,
        frame: &mut Frame,
        size: UVec2,
        stereo: &Stereo,
        preview: Preview,
        area: Rect,
    ) -> Result<()>;
}
