//! Flat art, as runs of one index. They take a third of a PNG's time to read.

use crate::{Picture, deflate, inflate};

/// With shorter runs on average, a picture is not flat.
const LEAST_MEAN_RUN: usize = 8;

/// `None` if it is not flat.
pub fn pack(picture: &Picture) -> Option<Vec<u8>> {
    let runs = picture.indices.chunk_by(u8::eq).flat_map(|run| run.chunks(u8::MAX.into()));
    let runs = Vec::from_iter(runs.map(|run| [run[0], run.len() as u8]));
    let is_flat = runs.len() * LEAST_MEAN_RUN <= picture.indices.len();
    is_flat.then(|| [picture.write_head(), deflate(runs.as_flattened())].concat())
}

pub fn unpack(mut packed: &[u8]) -> Picture {
    let mut picture = Picture::read_head(&mut packed);
    let mut rest = &mut picture.indices[..];
    for &[index, length] in inflate(&mut packed).as_chunks().0 {
        rest.split_off_mut(..length.into()).expect("it is all there").fill(index);
    }
    picture
}
