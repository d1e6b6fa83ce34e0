//! Whole images, decoded and reshaped in loops that are tight enough for a Pentium III.

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use std::io::Cursor;

const UNREADABLE: &str = "it is not a readable PNG or JPEG";

/// Reads a PNG or JPEG file.
pub fn decode(file: &[u8], max_side: u32) -> Result<RgbaImage> {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    let decoder = reader.into_decoder().context(UNREADABLE)?;
    let size @ (width, height) = decoder.dimensions();
    ensure!(width.max(height) <= max_side, "at {width}x{height}, it is over {max_side} a side");
    // The `image` crate's own conversions take up to 300 instructions a pixel.
    Ok(match DynamicImage::from_decoder(decoder).context(UNREADABLE)? {
        DynamicImage::ImageLuma8(grey) => collect(size, grey.iter().map(|&v| [v, v, v, 255])),
        DynamicImage::ImageRgb8(rgb) => {
            collect(size, rgb.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]))
        }
        other => other.into_rgba8(),
    })
}

pub fn paint(size: (u32, u32), indices: &[u8], palette: &[[u8; 4]]) -> RgbaImage {
    let mut full = [[0; 4]; 256];
    full[..palette.len()].copy_from_slice(palette);
    collect(size, indices.iter().map(|&index| full[usize::from(index)]))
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
    for (x, y, texel) in colour.enumerate_pixels_mut() {
        texel[3] = grey[(x * grey.width() / width, y * grey.height() / height)][0];
    }
}

/// Each texel is the rounded mean of four.
pub fn halve(image: &RgbaImage) -> RgbaImage {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    let mean = |block: [[u8; 4]; 4]| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| u32::from_le_bytes(block[corner]));
        let lanes = |shift: u32| {
            let pick = |texel: u32| texel >> shift & EVEN_BYTES;
            ((pick(a) + pick(b) + pick(c) + pick(d) + 0x0002_0002) >> 2 & EVEN_BYTES) << shift
        };
        (lanes(0) | lanes(8)).to_le_bytes()
    };
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut halved = Vec::with_capacity(width / 2 * (height / 2));
    for rows in texels(image).chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        halved.extend(pairs.map(|(&[a, b], &[c, d])| mean([a, b, c, d])));
    }
    collect((image.width() / 2, image.height() / 2), halved)
}

pub fn texels(image: &RgbaImage) -> &[[u8; 4]] {
    image.as_chunks().0
}

fn collect((width, height): (u32, u32), texels: impl IntoIterator<Item = [u8; 4]>) -> RgbaImage {
    let bytes = Vec::from_iter(texels).into_flattened();
    RgbaImage::from_raw(width, height, bytes).expect("there is a texel for each place")
}
