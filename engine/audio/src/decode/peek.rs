//! Looks ahead in a file.

use std::fs::File;
use std::io::{self, BufReader, Read};

/// The next `count` bytes, or as many as there are, which stay to be read.
pub fn peek(file: &mut BufReader<File>, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    file.take(count as u64).read_to_end(&mut bytes)?;
    file.seek_relative(-(bytes.len() as i64))?;
    Ok(bytes)
}
