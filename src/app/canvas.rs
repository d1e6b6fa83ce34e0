//! A picture in memory.

use anyhow::{Context, Result};
use files::disk;
use glam::UVec2;
use image::{ImageFormat, RgbImage};
use raster::{Filter, Frame, MAX_SIDE, Renderer, Stats, Target};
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
        let [stride, left, top, width, height] =
            [whole.x, (whole.x - size.x) / 2, (whole.y - size.y) / 2, size.x, size.y]
                .map(|length| length as usize);
        for (y, row) in pixels.chunks_exact_mut(stride).enumerate() {
            let covered = if (top..top + height).contains(&y) { width } else { 0 };
            row[..left].fill(0);
            row[left + covered..].fill(0);
        }
        let target =
            Target::with_stride(&mut pixels[top * stride + left..], size.x, size.y, stride)?;
        renderer.scale(self.target()?, target, filter);
        Ok(())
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
        // A pipe or a device cannot be replaced. A file is, so that a full disk leaves no cut one.
        let saved = match path.metadata() {
            Ok(target) if !target.is_file() => {
                std::fs::write(path, png.get_ref()).map_err(Into::into)
            }
            _ => disk::replace(path, png.get_ref()),
        };
        saved.with_context(|| format!("cannot save the screenshot as {}", path.display()))
    }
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
