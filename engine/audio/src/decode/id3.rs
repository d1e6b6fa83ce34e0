//! Passes over ID3v2 tags. Joined MP3s have them in the middle, where a picture would be taken for sound.

use super::peek::peek;
use std::fs::File;
use std::io::{self, BufReader, Read};

const HEADER_BYTES: usize = 10;

/// The length of the whole tag that starts `bytes`, if one does.
fn tag_length(bytes: &[u8]) -> Option<i64> {
    let [b'I', b'D', b'3', 2..=4, 0, flags, size @ ..] = bytes.get(..HEADER_BYTES)? else {
        return None;
    };
    let size =
        size.iter().try_fold(0, |sum, &it| (it < 0x80).then_some(sum << 7 | i64::from(it)))?;
    let has_footer = flags & 0x10 != 0;
    Some(size + HEADER_BYTES as i64 * (1 + i64::from(has_footer)))
}

/// Moves past those that start here.
pub fn skip_tags(file: &mut BufReader<File>) -> io::Result<()> {
    while let Some(length) = tag_length(&peek(file, HEADER_BYTES)?) {
        file.seek_relative(length)?;
    }
    Ok(())
}

/// The rest of a file, less every tag.
pub struct WithoutTags(pub BufReader<File>);

impl Read for WithoutTags {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        skip_tags(&mut self.0)?;
        // A tag may start in the last byte that fits.
        let ahead = peek(&mut self.0, buffer.len() + HEADER_BYTES)?;
        let tag = ahead.windows(HEADER_BYTES).position(|bytes| tag_length(bytes).is_some());
        let count = tag.unwrap_or(ahead.len()).min(buffer.len());
        buffer[..count].copy_from_slice(&ahead[..count]);
        self.0.seek_relative(count as i64)?;
        Ok(count)
    }
}
