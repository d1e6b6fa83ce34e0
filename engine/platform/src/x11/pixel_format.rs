//! How a display lays out its pixels, and converting ours to that.

use anyhow::{Context, Result};
use x11rb::protocol::xproto::{ImageOrder, Screen, Setup, VisualClass};

/// A Bayer matrix: the order in which the pixels of a 4x4 block round up.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelFormat {
    /// Of red, green and blue.
    masks: [u32; 3],
    pub bytes_per_pixel: usize,
    /// Each row is padded to a multiple of this many bytes.
    row_alignment: usize,
    big_endian: bool,
}

impl PixelFormat {
    /// The rasterizer's own.
    pub const NATIVE: Self = Self::new([0xff_0000, 0xff00, 0xff], 4);
    const RGB565: Self = Self::new([0xf800, 0x7e0, 0x1f], 2);

    const fn new(masks: [u32; 3], bytes_per_pixel: usize) -> Self {
        Self { masks, bytes_per_pixel, row_alignment: 4, big_endian: cfg!(target_endian = "big") }
    }

    pub fn of(setup: &Setup, screen: &Screen) -> Result<Self> {
        let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
        let visual = visuals.find(|visual| visual.visual_id == screen.root_visual);
        let layout = setup.pixmap_formats.iter().find(|layout| layout.depth == screen.root_depth);
        let has_masks = [VisualClass::TRUE_COLOR, VisualClass::DIRECT_COLOR];
        let (visual, layout) = (visual.zip(layout))
            .filter(|(visual, layout)| has_masks.contains(&visual.class) && layout.depth >= 8)
            .context(
                "the display uses a palette; set it to 16 or 24 bits of colour, \
                 or run `panzer bench` without it",
            )?;
        Ok(Self {
            masks: [visual.red_mask, visual.green_mask, visual.blue_mask],
            bytes_per_pixel: usize::from(layout.bits_per_pixel / 8),
            row_alignment: usize::from(layout.scanline_pad / 8),
            big_endian: setup.image_byte_order == ImageOrder::MSB_FIRST,
        })
    }

    pub fn bytes_per_row(self, width: usize) -> usize {
        (width * self.bytes_per_pixel).next_multiple_of(self.row_alignment)
    }

    /// Converts rows of `width` native pixels, with dither where a channel loses bits. Each becomes
    /// `ZOOM` pixels wide and high.
    pub fn convert<const ZOOM: usize>(self, pixels: &[u32], width: usize, image: &mut [u8]) {
        // The usual 16-bit format gets a copy of the loop with its numbers folded in.
        if self == Self::RGB565 {
            Self::RGB565.convert_rows::<ZOOM>(pixels, width, image);
        } else {
            self.convert_rows::<ZOOM>(pixels, width, image);
        }
    }

    #[inline(always)]
    fn convert_rows<const ZOOM: usize>(self, pixels: &[u32], width: usize, image: &mut [u8]) {
        let shifts = self.masks.map(u32::trailing_zeros);
        // From a level of 255 to one of the channel's own, with 16 bits of fraction.
        let scales = [0, 1, 2].map(|channel| (self.masks[channel] >> shifts[channel] << 16) / 255);
        let stride = self.bytes_per_row(ZOOM * width);
        let rows = pixels.chunks_exact(width).zip(image.chunks_exact_mut(ZOOM * stride));
        for (y, (row, image_rows)) in rows.enumerate() {
            let thresholds = DITHER[y % 4].map(|rank| u32::from(2 * rank + 1) << 11);
            let cells = image_rows.chunks_exact_mut(ZOOM * self.bytes_per_pixel);
            for (x, (pixel, cells)) in row.iter().zip(cells).enumerate() {
                let channel = |index: usize| {
                    let level = pixel >> (16 - 8 * index) & 0xff;
                    (level * scales[index] + thresholds[x % 4]) >> 16 << shifts[index]
                };
                let packed = channel(0) | channel(1) | channel(2);
                for cell in cells.chunks_exact_mut(self.bytes_per_pixel) {
                    cell.copy_from_slice(&packed.to_le_bytes()[..self.bytes_per_pixel]);
                    if self.big_endian {
                        cell.reverse();
                    }
                }
            }
            (1..ZOOM).for_each(|copy| image_rows.copy_within(..stride, copy * stride));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted(format: PixelFormat, pixels: &[u32], width: usize) -> Vec<u8> {
        let mut image = vec![0; format.bytes_per_row(width) * (pixels.len() / width)];
        format.convert::<1>(pixels, width, &mut image);
        image
    }

    #[test]
    fn dither_keeps_every_level_on_average_and_leaves_black_and_white_clean() {
        let rgb555 = PixelFormat::new([0x7c00, 0x3e0, 0x1f], 2);
        let rgb30 = PixelFormat::new([0x3ff0_0000, 0xf_fc00, 0x3ff], 4);
        let rgb332 = PixelFormat::new([0xe0, 0x1c, 0x3], 1);
        for format in [PixelFormat::RGB565, rgb555, rgb30, rgb332] {
            for (level, mask) in (0..=255).flat_map(|level| format.masks.map(|mask| (level, mask)))
            {
                let image = converted(format, &[level * 0x01_0101; 16], 4);
                let cells = image.chunks(format.bytes_per_pixel);
                let values =
                    cells.map(|cell| cell.iter().rfold(0, |all, &it| all << 8 | u32::from(it)));
                let mean = values.map(|value| f64::from(value & mask)).sum::<f64>() / 16.0;
                let wanted = f64::from(level) / 255.0 * f64::from(mask);
                let step = f64::from(1 << mask.trailing_zeros());
                let allowed = if level % 255 == 0 { 0.0 } else { step / 25.0 };
                assert!((mean - wanted).abs() <= allowed, "{level} in {format:?}");
            }
        }
    }

    #[test]
    fn a_doubled_picture_has_each_converted_pixel_four_times() {
        let pixels = Vec::from_iter((1..=12).map(|it| it * 0x13_0d07));
        let (plain, mut doubled) = (converted(PixelFormat::RGB565, &pixels, 4), [0; 96]);
        PixelFormat::RGB565.convert::<2>(&pixels, 4, &mut doubled);
        for (index, cell) in doubled.chunks(2).enumerate() {
            assert_eq!(cell, &plain[2 * (index / 16 * 4 + index % 8 / 2)..][..2]);
        }
    }

    #[test]
    fn channels_bytes_and_padding_go_where_the_display_has_them() {
        let pixels = [0x11_2233, 0x44_5566];
        let packed_bgr = PixelFormat::new([0xff, 0xff00, 0xff_0000], 3);
        assert_eq!(converted(packed_bgr, &pixels, 1), [0x11, 0x22, 0x33, 0, 0x44, 0x55, 0x66, 0]);
        let big_endian = PixelFormat { big_endian: true, ..PixelFormat::NATIVE };
        assert_eq!(converted(big_endian, &pixels, 2), [0, 0x11, 0x22, 0x33, 0, 0x44, 0x55, 0x66]);
    }
}
