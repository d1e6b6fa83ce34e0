//! Decodes a player's sound files, for music, replaced effects and `panzer check` alike.
//!
//! No length in a header is trusted: a file plays for as long as it holds sound.

mod flac;
mod guard;
mod id3;
mod module;
mod opus;
mod output;
mod packets;
mod peek;
mod resampler;
#[cfg(test)]
pub(super) mod tests;
mod wav;

pub use output::{Decoded, Frame};
pub(super) use resampler::Resampler;

use anyhow::{Result, ensure};
use content::{MODULE_ENDINGS, has_ending};
use output::Output;
use peek::peek;
use std::fs::File;
use std::io::BufReader;
use std::ops::RangeInclusive;
use std::path::Path;

const MATROSKA: &[u8] = b"\x1a\x45\xdf\xa3";
const RATES: RangeInclusive<u32> = 1_000..=768_000;

/// Gives `sink` all that the file holds, unless it fails first. Modules are played at `module_rate`.
pub fn decode(
    path: &Path,
    module_rate: u32,
    mut sink: impl FnMut(Decoded) -> Result<()>,
) -> Result<()> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() > 0, "it is empty");
    let mut has_sound = false;
    let output = &mut Output(&mut |decoded| {
        if let Decoded::Frames { rate, .. } = &decoded {
            ensure!(RATES.contains(rate), "its sample rate is not from 1 to 768 kHz");
            has_sound = true;
        }
        sink(decoded)
    });
    guard::catch_panic(|| match has_ending(path, &MODULE_ENDINGS) {
        true => module::decode(path, module_rate, output),
        false => decode_recording(path, output),
    })?;
    ensure!(has_sound, "it holds no sound");
    Ok(())
}

/// Goes by the content, since downloads often have the wrong ending.
fn decode_recording(path: &Path, output: &mut Output) -> Result<()> {
    if let Some(title) = packets::title(File::open(path)?) {
        output.send(Decoded::Title(title))?;
    }
    let mut file = BufReader::new(File::open(path)?);
    id3::skip_tags(&mut file)?;
    let start = peek(&mut file, 12)?;
    match start.split_at_checked(4).unwrap_or_default() {
        (b"fLaC", _) => flac::decode(file, output),
        // A recorded broadcast starts at a frame, whose sync code is AAC's too.
        ([0xff, 0xf8 | 0xf9, ..], _) if has_ending(path, &["flac"]) => flac::decode(file, output),
        (b"RIFF" | b"RF64", [.., b'W', b'A', b'V', b'E']) => wav::decode(file, output),
        // Reading AIFF as a stream, which ends where it is cut, needs its format to come first.
        (b"FORM", _) if !packets::can_open(File::open(path)?) => {
            packets::decode_stream(file, output)
        }
        (b"OggS" | b"FORM" | MATROSKA, _) | (_, [b'f', b't', b'y', b'p', ..]) => {
            packets::decode(Box::new(File::open(path)?), output)
        }
        _ => packets::decode_stream(id3::WithoutTags(file), output),
    }
}
