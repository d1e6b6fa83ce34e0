//! Decodes a player's sound files, for music, replaced effects and `panzer check` alike.
//!
//! A file plays for as long as it holds sound, even if its header gives no length or a wrong one.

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
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

const MATROSKA: &[u8] = b"\x1a\x45\xdf\xa3";

/// One way to read a recording.
type Reader = fn(BufReader<File>, &mut Output) -> Result<()>;

/// Gives `sink` all that the file holds, unless it fails first. Modules are played at `module_rate`.
pub fn decode(
    path: &Path,
    module_rate: u32,
    mut sink: impl FnMut(Decoded) -> Result<()>,
) -> Result<()> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() > 0, "it is empty");
    let output = &mut Output { sink: &mut sink, has_sound: false };
    guard::catch_panic(|| match has_ending(path, &MODULE_ENDINGS) {
        true => module::decode(path, module_rate, output),
        false => decode_recording(path, output),
    })?;
    ensure!(output.has_sound, "it holds no sound");
    Ok(())
}

/// Goes by the content, since downloads often have the wrong ending.
fn decode_recording(path: &Path, output: &mut Output) -> Result<()> {
    if let Some(title) = packets::title(File::open(path)?) {
        output.send(Decoded::Title(title))?;
    }
    let open = || {
        let mut file = BufReader::new(File::open(path)?);
        id3::skip_tags(&mut file).map(|()| file)
    };
    let start = peek(&mut open()?, 12)?;
    // Seeking finds an index at the end of a file. A stream plays a cut file as far as it goes.
    let readers: &[Reader] = match start.split_at_checked(4).unwrap_or_default() {
        (b"fLaC", _) => &[flac::decode],
        (b"RIFF" | b"RF64", [.., b'W', b'A', b'V', b'E']) => &[wav::decode],
        (b"FORM", _) => &[decode_seeking, decode_aiff_stream],
        (b"OggS" | MATROSKA, _) | (_, [b'f', b't', b'y', b'p', ..]) => {
            &[decode_seeking, packets::decode_stream]
        }
        // A recorded broadcast starts anywhere. FLAC's frames have checksums, so they go first.
        _ if has_ending(path, &["flac"]) => &[flac::decode, decode_bare_frames],
        _ => &[decode_bare_frames],
    };
    let mut first_error = Ok(());
    for reader in readers {
        let outcome = reader(open()?, output);
        if output.has_sound {
            return outcome;
        }
        first_error = first_error.and(outcome);
    }
    first_error
}

fn decode_seeking(mut file: BufReader<File>, output: &mut Output) -> Result<()> {
    file.rewind()?;
    packets::decode(Box::new(file.into_inner()), output)
}

/// MP3, MP2 or AAC.
fn decode_bare_frames(file: BufReader<File>, output: &mut Output) -> Result<()> {
    packets::decode_stream(id3::WithoutTags(file), output)
}

/// Makes the file and its samples as long as can be, whatever a pipe left in their place.
fn decode_aiff_stream(mut file: BufReader<File>, output: &mut Output) -> Result<()> {
    let mut head = Vec::new();
    file.by_ref().take(1 << 16).read_to_end(&mut head)?;
    if let Some(samples) = head.windows(8).position(|it| it.starts_with(b"SSND")) {
        head[4..8].fill(0xff);
        head[samples + 4..][..4].copy_from_slice(&[0xff, 0, 0, 0]);
    }
    packets::decode_stream(io::Cursor::new(head).chain(file), output)
}
