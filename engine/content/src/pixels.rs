//! Whole images, decoded and reshaped in loops that are tight enough for a Pentium III.

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use png::{BitDepth, ColorType};
use std::io::{BufRead, Cursor, Seek};
use std::ops::Range;

/// The formats that are read, as error messages list them.
pub const IMAGE_FORMATS: &str = "PNG, JPEG, WebP, TGA, BMP or GIF";
const EVEN_BYTES: u32 = 0x00ff_00ff;

/// A decoded image. An indexed one stays so, since halving it that way is much quicker.
pub enum Bitmap {
    Indexed(IndexedImage),
    Full(RgbaImage),
}

/// An image as a palette and an index for each pixel.
pub struct IndexedImage {
    pub size: (u32, u32),
    pub palette: Box<[[u8; 4]; 256]>,
    pub indices: Vec<u8>,
}

impl IndexedImage {
    /// `None` unless it is a PNG file with a byte for each pixel, which is a grey or an index.
    fn from_png(file: &[u8]) -> Result<Option<Self>> {
        let Ok(mut reader) = png::Decoder::new(Cursor::new(file)).read_info() else {
            return Ok(None);
        };
        let info = reader.info();
        let (colours, rest) = info.palette.as_deref().unwrap_or_default().as_chunks();
        // The `png` crate would panic on such a palette.
        ensure!(rest.is_empty() && colours.len() <= 256, "its palette is damaged");
        let alphas = info.trns.as_deref().unwrap_or_default();
        let palette = match (info.color_type, info.bit_depth) {
            (ColorType::Grayscale, BitDepth::Eight) if alphas.is_empty() => {
                std::array::from_fn(|grey| [grey as u8, grey as u8, grey as u8, 255])
            }
            (ColorType::Indexed, BitDepth::Eight) if !colours.is_empty() => {
                std::array::from_fn(|index| match colours.get(index) {
                    Some(&[r, g, b]) => [r, g, b, alphas.get(index).copied().unwrap_or(255)],
                    None => [0, 0, 0, 255],
                })
            }
            _ => return Ok(None),
        };
        let size = info.size();
        let mut indices = vec![0; reader.output_buffer_size().with_context(unreadable)?];
        reader.next_frame(&mut indices).with_context(unreadable)?;
        Ok(Some(Self { size, palette: Box::new(palette), indices }))
    }

    /// Row by row.
    pub fn texels(&self) -> impl Iterator<Item = [u8; 4]> {
        self.indices.iter().map(|&index| self.palette[usize::from(index)])
    }

    fn is_grey(&self) -> bool {
        self.palette.iter().all(|&colour| colour == [colour[0], colour[0], colour[0], 255])
    }
}

/// What an image's file says before its pixels.
#[derive(Clone, Copy)]
pub struct ImageHeader {
    pub size: (u32, u32),
    pub has_alpha: bool,
}

impl ImageHeader {
    pub fn read(file: impl BufRead + Seek, max_side: u32) -> Result<Self> {
        let decoder = open(file, max_side)?;
        Ok(Self { size: decoder.dimensions(), has_alpha: decoder.color_type().has_alpha() })
    }
}

impl Bitmap {
    /// Reads a file in one of the [`IMAGE_FORMATS`]. Of an animation, it reads the first frame.
    pub fn decode(file: &[u8], max_side: u32) -> Result<Self> {
        let decoder = open(Cursor::new(file), max_side)?;
        let size = decoder.dimensions();
        if let Some(image) = IndexedImage::from_png(file)? {
            return Ok(Self::Indexed(image));
        }
        // The `image` crate's own conversions take up to 300 instructions a pixel.
        Ok(Self::Full(match DynamicImage::from_decoder(decoder).with_context(unreadable)? {
            DynamicImage::ImageRgb8(rgb) => {
                collect(size, rgb.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]))
            }
            other => other.into_rgba8(),
        }))
    }

    pub fn size(&self) -> (u32, u32) {
        match self {
            Self::Indexed(image) => image.size,
            Self::Full(image) => image.dimensions(),
        }
    }

    /// Calls `visit` with each texel in some columns of row `y`, and its column.
    pub fn scan_row(&self, y: u32, columns: Range<usize>, mut visit: impl FnMut(usize, [u8; 4])) {
        let first = y as usize * self.size().0 as usize;
        let span = first + columns.start..first + columns.end;
        match self {
            Self::Indexed(IndexedImage { palette, indices, .. }) => {
                columns.zip(&indices[span]).for_each(|(x, &at)| visit(x, palette[usize::from(at)]));
            }
            Self::Full(image) => {
                columns.zip(&texels(image)[span]).for_each(|(x, &it)| visit(x, it))
            }
        }
    }

    pub fn into_image(self) -> RgbaImage {
        match self {
            Self::Indexed(image) => collect(image.size, image.texels()),
            Self::Full(image) => image,
        }
    }

    /// Each texel is the rounded mean of four.
    pub fn halved(&self) -> RgbaImage {
        match self {
            Self::Indexed(image) if image.is_grey() => {
                let greys = image.palette.map(|[grey, ..]| u32::from(grey));
                halve(self.size(), &image.indices, |four| {
                    let sum: u32 = four.iter().map(|&index| greys[usize::from(index)]).sum();
                    ((sum + 2) / 4 * 0x0001_0101) | 0xff00_0000
                })
            }
            Self::Indexed(image) => {
                let palette = image.palette.map(spread);
                let colour = |index: u8| palette[usize::from(index)];
                halve(self.size(), &image.indices, |four| mean(four.map(colour)))
            }
            Self::Full(image) => halve(self.size(), texels(image), |four| mean(four.map(spread))),
        }
    }
}

/// Whether it starts with the signature of one of the [`IMAGE_FORMATS`]. TGA has none.
pub fn is_image(file: &[u8]) -> bool {
    image::guess_format(file).is_ok_and(|format| format.reading_enabled())
}

fn open<'a>(mut file: impl BufRead + Seek + 'a, max_side: u32) -> Result<impl ImageDecoder + 'a> {
    let signed = image::guess_format(file.fill_buf()?).ok().filter(ImageFormat::reading_enabled);
    let decoder = ImageReader::with_format(file, signed.unwrap_or(ImageFormat::Tga)).into_decoder();
    // Why it is no TGA would only mislead.
    let decoder = if signed.is_some() {
        decoder.with_context(unreadable)?
    } else {
        decoder.ok().with_context(unreadable)?
    };
    let (width, height) = decoder.dimensions();
    ensure!(width.min(height) > 0, unreadable());
    ensure!(width.max(height) <= max_side, "at {width}x{height}, it is over {max_side} a side");
    Ok(decoder)
}

fn unreadable() -> String {
    format!("it is not a readable {IMAGE_FORMATS}")
}

/// Makes the brightness of `grey`, which may have another size, the alpha of `colour`.
pub fn set_alpha(colour: &mut RgbaImage, grey: &RgbaImage) {
    let (width, height) = colour.dimensions();
    if grey.dimensions() == (width, height) {
        for (texel, grey) in colour.as_chunks_mut::<4>().0.iter_mut().zip(texels(grey)) {
            texel[3] = grey[0];
        }
        return;
    }
    // Steps between texels would show as relief, so it is read bilinearly.
    let neighbours = |at: u32, to: u32, from: u32| {
        let middle =
            (u64::from(2 * at + 1) * u64::from(from) * 8 / u64::from(to)).saturating_sub(8) as u32;
        [(middle / 16, 16 - middle % 16), ((middle / 16 + 1).min(from - 1), middle % 16)]
    };
    let columns: Vec<_> = (0..width).map(|x| neighbours(x, width, grey.width())).collect();
    for (y, row) in (0..).zip(colour.rows_mut()) {
        let rows = neighbours(y, height, grey.height());
        for (texel, columns) in row.zip(&columns) {
            let in_row = |y| {
                columns.iter().map(|&(x, weight)| u32::from(grey[(x, y)][0]) * weight).sum::<u32>()
            };
            texel[3] =
                (rows.iter().map(|&(y, weight)| in_row(y) * weight).sum::<u32>() / 256) as u8;
        }
    }
}

pub fn texels(image: &RgbaImage) -> &[[u8; 4]] {
    image.as_chunks().0
}

/// Two channels to a word, with room for their sums.
fn spread(texel: [u8; 4]) -> [u32; 2] {
    let word = u32::from_le_bytes(texel);
    [word & EVEN_BYTES, word >> 8 & EVEN_BYTES]
}

fn mean([a, b, c, d]: [[u32; 2]; 4]) -> u32 {
    let half = |at: usize| (a[at] + b[at] + c[at] + d[at] + 0x0002_0002) >> 2 & EVEN_BYTES;
    half(0) | half(1) << 8
}

fn halve<T: Copy>(size: (u32, u32), source: &[T], mean: impl Fn([T; 4]) -> u32) -> RgbaImage {
    let mean = |(&[a, b], &[c, d]): (&[T; 2], &[T; 2])| mean([a, b, c, d]).to_le_bytes();
    let mut halved = Vec::with_capacity(source.len() / 4);
    for rows in source.chunks_exact(2 * size.0 as usize) {
        let (upper, lower) = rows.split_at(size.0 as usize);
        halved.extend(upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(mean));
    }
    collect((size.0 / 2, size.1 / 2), halved)
}

fn collect((width, height): (u32, u32), texels: impl IntoIterator<Item = [u8; 4]>) -> RgbaImage {
    let bytes = Vec::from_iter(texels).into_flattened();
    RgbaImage::from_raw(width, height, bytes).expect("there is a texel for each place")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_gives_the_rounded_means_however_the_image_is_stored() {
        for (palette, mean) in [
            ([[0, 255, 10, 255], [255, 255, 11, 0], [9; 4]], [191, 255, 11, 64]),
            ([0, 255, 9].map(|grey| [grey, grey, grey, 255]), [191, 191, 191, 255]),
        ] {
            let palette = Box::new(std::array::from_fn(|index| palette[index % 3]));
            let indices = vec![0, 1, 2, 1, 1, 2, 2, 2, 2];
            let indexed = Bitmap::Indexed(IndexedImage { size: (3, 3), palette, indices });
            assert_eq!(texels(&indexed.halved()), [mean]);
            assert_eq!(indexed.halved(), Bitmap::Full(indexed.into_image()).halved());
        }
    }
}
