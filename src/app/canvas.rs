//! A picture in memory.

use super::output;
use anyhow::{Context, Result};
use glam::UVec2;
use image::{ImageFormat, RgbImage};
use raster::{Filter, Frame, MAX_SIDE, Renderer, Stats, Target};
use rayon::prelude::*;
use std::io::Cursor;
use std::path::Path;

#[derive(Clone, Default)]
pub struct Canvas {
    size: UVec2,
    pixels: Vec<u32>,
}

impl Canvas {
    /// Draws `frame`, which was laid out for a picture of `size`.
    pub fn draw(&mut self, renderer: &mut Renderer, frame: &Frame, size: UVec2) -> Result<Stats> {
        self.resize(size);
        Ok(renderer.render(frame, self.target()?))
    }

    /// Gives the pixels, to be drawn anew.
    pub fn resize(&mut self, size: UVec2) -> &mut [u32] {
        self.size = size;
        self.pixels.resize(size.element_product() as usize, 0);
        &mut self.pixels
    }

    /// Makes it as large as fits in `pixels`, with black bars where its shape is not theirs.
    pub fn enlarge(
        &mut self,
        renderer: &mut Renderer,
        pixels: &mut [u32],
        whole: UVec2,
        filter: Filter,
    ) -> Result<()> {
        let size = fit(self.size, whole);
        // Whole multiples stay crisp, and cost less.
        let filter = if size % self.size == UVec2::ZERO { Filter::Nearest } else { filter };
        let target = letterbox(pixels, whole, size)?;
        renderer.scale(self.target()?, target, filter);
        Ok(())
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Folds the pixels into a running hash.
    pub fn hash(&self, so_far: u64) -> u64 {
        fold_into(so_far, &self.pixels)
    }

    /// A hash of the pixels alone, which every thread works on. Any one wrong pixel changes it.
    pub fn checksum(&self) -> u64 {
        const PIXELS_A_JOB: usize = 8192;
        let parts = self.pixels.par_chunks(PIXELS_A_JOB).enumerate();
        parts.map(|(index, part)| fold_into(index as u64, part)).reduce(|| 0, u64::wrapping_add)
    }

    /// Lays a [transparent](Frame::transparent) picture over `pixels`, which are as many as its own.
    pub fn lay_over(&self, pixels: &mut [u32]) {
        for (below, &above) in pixels.iter_mut().zip(&self.pixels).filter(|pair| *pair.1 != 0) {
            let (clear, [_, above @ ..]) = (255 - (above >> 24), above.to_be_bytes());
            let [_, red, green, blue] = below.to_be_bytes().map(|it| u32::from(it) * clear / 255);
            let sum = |below: u32, channel: usize| above[channel].saturating_add(below as u8);
            *below = u32::from_be_bytes([0, sum(red, 0), sum(green, 1), sum(blue, 2)]);
        }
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
        let saved = output::save(path, &encode_png(&self.image())?);
        saved.with_context(|| format!("cannot save the screenshot as {}", path.display()))
    }
}

/// Blackens `pixels`, which are `whole`, round a picture of `size` in their middle, and gives that.
pub fn letterbox(pixels: &mut [u32], whole: UVec2, size: UVec2) -> Result<Target<'_>> {
    let [stride, left, top, width, height] =
        [whole.x, (whole.x - size.x) / 2, (whole.y - size.y) / 2, size.x, size.y]
            .map(|length| length as usize);
    for (y, row) in pixels.chunks_exact_mut(stride).enumerate() {
        let covered = if (top..top + height).contains(&y) { width } else { 0 };
        row[..left].fill(0);
        row[left + covered..].fill(0);
    }
    Ok(Target::with_stride(&mut pixels[top * stride + left..], size.x, size.y, stride)?)
}

/// Whether a picture is shown in `window` at twice its size. It can then be drawn in the window's own
/// memory, and [doubled](Renderer::double) there.
pub fn is_doubled(picture: UVec2, window: UVec2) -> bool {
    fit(picture, window) == 2 * picture
}

pub fn encode_png(image: &RgbImage) -> Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

fn fold_into(so_far: u64, pixels: &[u32]) -> u64 {
    const ODD_SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;
    pixels.iter().fold(so_far, |hash, &pixel| {
        (hash.rotate_left(23) ^ u64::from(pixel)).wrapping_mul(ODD_SCRAMBLER)
    })
}

/// The largest size with the shape of `picture` that `window` holds.
pub fn fit(picture: UVec2, window: UVec2) -> UVec2 {
    let window = window.min(UVec2::splat(MAX_SIDE));
    let across = window.y * picture.x / picture.y;
    let down = window.x * picture.y / picture.x;
    UVec2::new(across, down).clamp(UVec2::ONE, window)
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::uvec2;

    #[test]
    fn a_picture_keeps_its_shape_in_any_window() {
        assert_eq!(fit(uvec2(640, 480), uvec2(1920, 1080)), uvec2(1440, 1080));
        assert_eq!(fit(uvec2(1280, 720), uvec2(800, 600)), uvec2(800, 450));
        assert_eq!(fit(uvec2(8192, 1), uvec2(100, 9000)), uvec2(100, 1));
    }
}
