//! Shrinks the files in `assets` for the binary, and restores them.
//!
//! The game's build script packs and the same game unpacks, so the format is never stored, has no
//! version and is trusted. Unpacking uses only integers, and is made for a Pentium III.

mod grain;
mod odds;
mod picture;
mod rice;
mod runs;
mod sound;

pub use picture::Picture;
use std::borrow::Cow;

const AS_IT_WAS: u8 = 0;
const DEFLATED: u8 = 1;
const GRAIN: u8 = 2;
const RUNS: u8 = 3;
const SOUND: u8 = 4;

pub enum Unpacked<'a> {
    /// The file itself, but for a little noise if it is a sound.
    File(Cow<'a, [u8]>),
    /// Exactly the pixels of a PNG file.
    Picture(Picture),
}

pub fn pack(name: &str, file: &[u8]) -> Vec<u8> {
    let (kind, body) = if name.ends_with(".png") {
        pack_picture(file).unwrap_or_else(|| (AS_IT_WAS, file.to_vec()))
    } else if let Some(start) = sound::start_of_samples(name, file) {
        (SOUND, sound::pack(file, start))
    } else {
        (DEFLATED, deflate(file))
    };
    [&[kind][..], &body].concat()
}

pub fn unpack(packed: &[u8]) -> Unpacked<'_> {
    let body = &packed[1..];
    match packed[0] {
        DEFLATED => Unpacked::File(inflate(&mut &*body).into()),
        GRAIN => Unpacked::Picture(grain::unpack(body)),
        RUNS => Unpacked::Picture(runs::unpack(body)),
        SOUND => Unpacked::File(sound::unpack(body).into()),
        _ => Unpacked::File(body.into()),
    }
}

fn pack_picture(png: &[u8]) -> Option<(u8, Vec<u8>)> {
    let picture = Picture::from_png(png)?.trimmed()?;
    let grainy = grain::pack(&picture, png.len()).map(|body| (GRAIN, body));
    let flat = runs::pack(&picture).map(|body| (RUNS, body));
    flat.into_iter().chain(grainy).min_by_key(|(_, body)| body.len())
}

/// Both lengths come first, so that another section can follow.
fn deflate(bytes: &[u8]) -> Vec<u8> {
    let stream = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 7);
    let lengths = [bytes.len(), stream.len()].map(|length| (length as u32).to_le_bytes());
    [lengths.as_flattened(), &stream].concat()
}

fn inflate(sections: &mut &[u8]) -> Vec<u8> {
    let [length, packed] = [(); 2].map(|()| u32::from_le_bytes(take(sections)) as usize);
    let stream = sections.split_off(..packed).expect("it is all there");
    let mut bytes = vec![0; length];
    let mut inflater = fdeflate::Decompressor::new();
    inflater.ignore_adler32();
    inflater.read(stream, &mut bytes, 0, true).expect("we deflated it");
    bytes
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (first, rest) = bytes.split_first_chunk().expect("it is all there");
    *bytes = rest;
    *first
}
