//! WAV and RF64. A program that writes to a pipe, or is stopped, leaves their lengths wrong.

use super::output::{Decoded, Output};
use super::packets;
use anyhow::{Context, Result, ensure};
use files::text;
use std::fs::File;
use std::io::{BufReader, Cursor, Read};

const UNKNOWN_LENGTH: u32 = u32::MAX;
/// The most that is read of any chunk but the samples.
const MAX_CHUNK_BYTES: u32 = 1 << 16;
const MAX_CHUNKS: usize = 1000;
/// The tags of MP2 and MP3, whose frames need no other header.
const MPEG_FORMATS: [[u8; 2]; 2] = [[0x50, 0], [0x55, 0]];

/// Hands the samples on under a header that holds their format alone.
pub fn decode(mut file: BufReader<File>, output: &mut Output) -> Result<()> {
    file.seek_relative(12)?;
    let (mut format, mut long_length) = (Vec::new(), None);
    for _ in 0..MAX_CHUNKS {
        let (name, length) = chunk_header(&mut file).context("it holds no sound")?;
        if name == *b"data" {
            ensure!(!format.is_empty(), "it is damaged");
            let stated = if length == UNKNOWN_LENGTH { long_length } else { Some(length.into()) };
            let samples = file.take(stated.filter(|&bytes| bytes > 0).unwrap_or(u64::MAX));
            if MPEG_FORMATS.iter().any(|tag| format.starts_with(tag)) {
                return packets::decode_stream(samples, output);
            }
            let (unknown, size) =
                (UNKNOWN_LENGTH.to_le_bytes(), (format.len() as u32).to_le_bytes());
            let header = [b"RIFF", &unknown[..], b"WAVEfmt ", &size, &format, b"data", &unknown];
            return packets::decode_stream(Cursor::new(header.concat()).chain(samples), output);
        }
        let body = chunk_body(&mut file, length)?;
        match (&name, body.strip_prefix(b"INFO").and_then(title)) {
            (b"fmt ", _) => format = body,
            (b"ds64", _) => {
                long_length = body.as_chunks().0.get(1).copied().map(u64::from_le_bytes)
            }
            (b"LIST", Some(title)) => output.send(Decoded::Title(title))?,
            _ => {}
        }
    }
    Ok(())
}

fn chunk_header(reader: &mut impl Read) -> Option<([u8; 4], u32)> {
    let mut words = [[0; 4]; 2];
    reader.read_exact(words.as_flattened_mut()).ok()?;
    Some((words[0], u32::from_le_bytes(words[1])))
}

fn chunk_body(file: &mut BufReader<File>, length: u32) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    file.take(length.min(MAX_CHUNK_BYTES).into()).read_to_end(&mut body)?;
    file.seek_relative(i64::from(length) + i64::from(length % 2) - body.len() as i64)?;
    Ok(body)
}

fn title(mut tags: &[u8]) -> Option<String> {
    loop {
        let (name, length) = chunk_header(&mut tags)?;
        let (value, rest) = tags.split_at_checked(length as usize)?;
        if name == *b"INAM" {
            return Some(text::decode(value).trim_end_matches('\0').to_owned());
        }
        tags = rest.get(value.len() % 2..)?;
    }
}
