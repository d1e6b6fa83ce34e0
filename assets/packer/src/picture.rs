//! An image as a palette and an index for each pixel.

use crate::{deflate, inflate, take};
use png::{BitDepth, ColorType};
use std::io::Cursor;

pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha.
    pub palette: Vec<[u8; 4]>,
    pub indices: Vec<u8>,
}

impl Picture {
    /// `None` unless it is a PNG file with a byte for each pixel, which is a grey or an index.
    pub fn from_png(file: &[u8]) -> Option<Self> {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
        let info = reader.info();
        let palette = match (info.color_type, info.bit_depth, &info.trns) {
            (ColorType::Grayscale, BitDepth::Eight, None) => {
                (0..=255).map(|v| [v, v, v, 255]).collect()
            }
            (ColorType::Indexed, BitDepth::Eight, alphas) => {
                let alphas = alphas.iter().flat_map(|it| it.iter().copied()).chain([255; 256]);
                let colours = info.palette.as_ref()?.as_chunks().0.iter().zip(alphas);
                colours.map(|(&[red, green, blue], alpha)| [red, green, blue, alpha]).collect()
            }
            _ => return None,
        };
        let (width, height) = info.size();
        let mut indices = vec![0; reader.output_buffer_size()?];
        reader.next_frame(&mut indices).ok()?;
        Some(Self { width, height, palette, indices })
    }

    /// Whether it is a PNG file whose palette would make the `png` crate panic.
    pub fn has_broken_palette(file: &[u8]) -> bool {
        let is_broken =
            |palette: &[u8]| !palette.len().is_multiple_of(3) || palette.len() > 3 * 256;
        let reader = png::Decoder::new(Cursor::new(file)).read_info();
        reader.is_ok_and(|reader| reader.info().palette.as_deref().is_some_and(is_broken))
    }

    /// With black for any index past the end.
    pub fn full_palette(&self) -> [[u8; 4]; 256] {
        std::array::from_fn(|index| self.palette.get(index).copied().unwrap_or([0, 0, 0, 255]))
    }

    /// Without the colours that no pixel has.
    pub(crate) fn trimmed(mut self) -> Option<Self> {
        let mut is_used = [false; 256];
        self.indices.iter().for_each(|&index| is_used[usize::from(index)] = true);
        let (mut palette, mut renumbered) = (Vec::new(), [0; 256]);
        for index in (0..256).filter(|&index| is_used[index]) {
            renumbered[index] = palette.len() as u8;
            palette.push(*self.palette.get(index)?);
        }
        self.indices.iter_mut().for_each(|index| *index = renumbered[usize::from(*index)]);
        Some(Self { palette, ..self })
    }

    pub fn is_grey(&self) -> bool {
        self.palette.iter().all(|&colour| colour == [colour[0], colour[0], colour[0], 255])
    }

    /// All but its indices.
    pub(crate) fn write_head(&self) -> Vec<u8> {
        let size = [self.width, self.height].map(u32::to_le_bytes);
        deflate([&size[..], &self.palette].concat().as_flattened())
    }

    /// Its indices are all 0.
    pub(crate) fn read_head(packed: &mut &[u8]) -> Self {
        let mut head = &inflate(packed)[..];
        let [width, height] = [(); 2].map(|()| u32::from_le_bytes(take(&mut head)));
        let indices = vec![0; width as usize * height as usize];
        Self { width, height, palette: head.as_chunks().0.to_vec(), indices }
    }
}
