//! The files under `assets`, as `build.rs` packed them into the binary.

use super::pixels::Bitmap;
use anyhow::{Context, Result, bail};
use asset_packer::Unpacked;
use raster::MAX_SIDE;
use std::borrow::Cow;
use std::ops::Range;

static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/packed"));
static INDEX: &[(&str, Range<usize>)] = include!(concat!(env!("OUT_DIR"), "/index.rs"));

pub fn names() -> impl Iterator<Item = &'static str> {
    INDEX.iter().map(|(name, _)| *name)
}

pub fn bytes(name: &str) -> Result<Cow<'static, [u8]>> {
    match unpack(name)? {
        Unpacked::File(bytes) => Ok(bytes),
        Unpacked::Picture(_) => bail!("{name} can only be read as an image"),
    }
}

pub fn bitmap(name: &str) -> Result<Bitmap> {
    to_bitmap(unpack(name)?)
}

fn to_bitmap(unpacked: Unpacked) -> Result<Bitmap> {
    match unpacked {
        Unpacked::File(bytes) => Bitmap::decode(&bytes, MAX_SIDE),
        Unpacked::Picture(picture) => Ok(Bitmap::Indexed(picture)),
    }
}

fn unpack(name: &str) -> Result<Unpacked<'static>> {
    let entry = INDEX.iter().find(|entry| entry.0 == name);
    let (_, place) = entry.with_context(|| format!("there is no asset named {name}"))?;
    let unpacked = asset_packer::unpack(&PACKED[place.clone()]);
    #[cfg(target_os = "linux")]
    release_pages();
    Ok(unpacked)
}

/// A file is read once, but its pages and their neighbours would stay resident.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn release_pages() {
    /// A multiple of every size of page.
    const PAGE: usize = 1 << 16;
    let pages = &PACKED[PACKED.as_ptr().align_offset(PAGE)..];
    let length = pages.len() / PAGE * PAGE;
    // SAFETY: these are read-only pages of the program's file, so they come back as they were.
    unsafe { libc::madvise(pages.as_ptr().cast_mut().cast(), length, libc::MADV_DONTNEED) };
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, path::Path};

    fn stored(name: &str) -> Vec<u8> {
        fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets").join(name)).unwrap()
    }

    fn is_sound(name: &str) -> bool {
        name.ends_with(".wav") || name.ends_with(".bank")
    }

    #[test]
    fn all_but_sounds_come_back_exactly() {
        for name in names().filter(|name| !is_sound(name)) {
            if name.ends_with(".png") {
                let original = image::load_from_memory(&stored(name)).unwrap().into_rgba8();
                assert!(bitmap(name).unwrap().into_image() == original, "{name}");
            } else {
                assert!(bytes(name).unwrap() == stored(name), "{name}");
            }
        }
    }

    #[test]
    fn in_every_stretch_of_a_sound_the_noise_is_38_decibels_down_or_next_to_nothing() {
        // From the end, since a header may have an odd length.
        let samples = |file: &[u8]| -> Vec<f64> {
            file.as_rchunks().1.iter().map(|pair| i16::from_le_bytes(*pair).into()).collect()
        };
        for name in names().filter(|name| is_sound(name)) {
            let (original, restored) = (stored(name), bytes(name).unwrap());
            assert_eq!((original.len(), &original[..44]), (restored.len(), &restored[..44]));
            let (original, restored) = (samples(&original), samples(&restored));
            let noise: Vec<f64> = original.iter().zip(restored).map(|(a, b)| a - b).collect();
            let power = |part: &[f64]| part.iter().map(|it| it * it).sum::<f64>() / 1024.0;
            for (sound, noise) in
                original.windows(1280).zip(noise[128..].windows(1024)).step_by(512)
            {
                assert!(power(noise) < power(sound) / 10f64.powf(3.8) + 2.0, "{name}");
            }
        }
    }

    #[test]
    fn a_sound_that_leaps_from_silence_to_full_scale_survives() {
        let original =
            Vec::from_iter((0..999).map(|n| [i16::MAX, i16::MIN, 0, 0][(n % 200).min(3)]));
        let mut file = stored("sounds/tick.wav")[..40].to_vec();
        file.extend((2 * original.len() as u32).to_le_bytes());
        file.extend(original.iter().flat_map(|sample| sample.to_le_bytes()));
        let packed = asset_packer::pack("a.wav", &file);
        let Unpacked::File(restored) = asset_packer::unpack(&packed) else { panic!("a picture") };
        assert_eq!(restored.len(), file.len());
        for (pair, sample) in restored[44..].as_chunks().0.iter().zip(original) {
            assert!(i16::from_le_bytes(*pair).abs_diff(sample) < 300);
        }
    }

    #[test]
    fn pictures_of_any_shape_and_number_of_colours_survive() {
        for (width, height, greys) in
            [(1, 1, 1), (1, 999, 2), (999, 1, 3), (300, 300, 1), (300, 300, 128), (99, 99, 256)]
        {
            let grey = |x: u32, y: u32| image::Luma([((x * x / 7 + y * x / 5 + y) % greys) as u8]);
            let mut file = std::io::Cursor::new(Vec::new());
            let original = image::GrayImage::from_fn(width, height, grey);
            original.write_to(&mut file, image::ImageFormat::Png).unwrap();
            let restored =
                to_bitmap(asset_packer::unpack(&asset_packer::pack("a.png", file.get_ref())));
            assert!(
                restored.unwrap().into_image() == image::DynamicImage::from(original).into_rgba8()
            );
        }
    }
}
