//! Draws frames into memory, for thumbnails and tests.

use anyhow::Result;
use glam::UVec2;
use raster::{Backend, Frame, Renderer, Target};

pub struct Offscreen {
    pub frame: Frame,
    size: UVec2,
    renderer: Renderer,
}

impl Offscreen {
    pub fn new(size: UVec2) -> Result<Self> {
        Ok(Self { frame: Frame::new(), size, renderer: Renderer::new(Backend::best(), 1)? })
    }

    /// Clears the frame, and returns it to be filled.
    pub fn begin(&mut self) -> &mut Frame {
        self.frame.clear();
        &mut self.frame
    }

    /// The frame's pixels, as `0x00RRGGBB` in rows from the top.
    pub fn render(&mut self) -> Result<Vec<u32>> {
        let mut pixels = vec![0; self.size.element_product() as usize];
        self.renderer.render(&self.frame, Target::new(&mut pixels, self.size.x, self.size.y)?);
        Ok(pixels)
    }
}
