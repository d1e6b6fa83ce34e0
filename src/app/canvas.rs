//! A picture in memory.

use anyhow::{Context, Result};
use glam::UVec2;
use image::{ImageFormat, RgbImage};
use raster::{Frame, Renderer, Stats, Target};
use std::io::Cursor;
use std::path::Path;

#[derive(Default)]
pub struct Canvas {
    size: UVec2,
    pixels: Vec<u32>,
}

impl Canvas {
    /// Draws `frame`, which was laid out for a picture of `size`.
    pub fn draw(&mut self, renderer: &mut Renderer, frame: &Frame, size: UVec2) -> Result<Stats> {
        self.size = size;
        self.pixels.resize(size.element_product() as usize, 0);
        Ok(renderer.render(frame, self.target()?))
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Folds the pixels into a running hash.
    pub fn hash(&self, so_far: u64) -> u64 {
        const ODD_SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;
        self.pixels.iter().fold(so_far, |hash, &pixel| {
            (hash.rotate_left(23) ^ u64::from(pixel)).wrapping_mul(ODD_SCRAMBLER)
        })
    }

    pub fn pixels(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    pub fn target(&mut self) -> Result<Target<'_>> {
        Ok(Target::new(&mut self.pixels, self.size.x, self.size.y)?)
    }

    pub fn image(&self) -> RgbImage {
        RgbImage::from_fn(self.size.x, self.size.y, |x, y| {
            let [_, red, green, blue] = self.pixels[(y * self.size.x + x) as usize].to_be_bytes();
            [red, green, blue].into()
        })
    }

    pub fn save_png(&self, path: &Path) -> Result<()> {
        let mut png = Cursor::new(Vec::new());
        self.image().write_to(&mut png, ImageFormat::Png)?;
        std::fs::write(path, png.into_inner())
            .with_context(|| format!("cannot save the screenshot as {}", path.display()))
    }
}
