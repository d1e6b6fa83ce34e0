//! FLAC, frame by frame. `symphonia` refuses a stream whose header misstates its block sizes, and
//! drops the frame before a tag.

use super::output::{Decoded, Output};
use super::peek::peek;
use anyhow::Result;
use flac_codec::decode::FlacSampleReader;
use flac_codec::stream::FrameHeader;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use symphonia::core::audio::{Channels, Position};

/// Frames in a row that may fail before the file is given up.
const MAX_FAILURES: u32 = 1000;
/// WAV's masks of speakers, for FLAC's layouts of 1 to 8 channels.
const LAYOUTS: [u64; 8] = [0x4, 0x3, 0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f];
/// The most that a frame's header takes.
const FRAME_HEADER_BYTES: usize = 16;

#[derive(Clone, Copy)]
struct Format {
    rate: u32,
    channels: u8,
    bits: u32,
}

/// Whatever is neither a header nor a frame is passed over, so joined files play on.
pub fn decode(mut file: BufReader<File>, output: &mut Output) -> Result<()> {
    let (mut stated, mut failures, mut window) = (None, 0, [0; 4]);
    while file.read_exact(&mut window).is_ok() {
        match window {
            [b'f', b'L', b'a', b'C'] => stated = read_metadata(&mut file).or(stated),
            [0xff, 0xf8 | 0xf9, ..] => {
                file.seek_relative(-4)?;
                let start = file.stream_position()?;
                let format = peek_format(&mut file)?.or(stated);
                if let Some((format, samples)) =
                    format.and_then(|it| Some((it, read_frame(it, &mut file)?)))
                {
                    if std::mem::take(&mut failures) > 0 {
                        output.send(Decoded::Damage)?;
                    }
                    let layout =
                        Position::from_bits_truncate(LAYOUTS[usize::from(format.channels) - 1]);
                    output.send_samples(format.rate, &Channels::Positioned(layout), &samples)?;
                } else {
                    failures += 1;
                    if failures == MAX_FAILURES {
                        return output.give_up();
                    }
                    file.seek(SeekFrom::Start(start + 1))?;
                }
            }
            _ => file.seek_relative(-3)?,
        }
    }
    Ok(())
}

/// Passes the blocks after the signature, of which the first is STREAMINFO. See RFC 9639, section 8.
fn read_metadata(file: &mut BufReader<File>) -> Option<Format> {
    let mut first = [0; 38];
    file.read_exact(&mut first).ok()?;
    let [kind @ (0 | 0x80), 0, 0, 34, ..] = first else { return None };
    let mut block = [kind, 0, 0, 0];
    while block[0] & 0x80 == 0 && file.read_exact(&mut block).is_ok() {
        // A frame's sync code, where no block was marked as the last.
        let is_frame = block[0] == 0xff;
        let length = i32::from_be_bytes([0, block[1], block[2], block[3]]);
        file.seek_relative(if is_frame { -4 } else { length.into() }).ok()?;
    }
    let packed = u32::from_be_bytes(*first[14..].first_chunk()?);
    Some(Format {
        rate: packed >> 12,
        channels: (packed >> 9 & 7) as u8 + 1,
        bits: (packed >> 4 & 31) + 1,
    })
}

/// The format of the frame that starts here, unless it refers to STREAMINFO for that.
fn peek_format(file: &mut BufReader<File>) -> Result<Option<Format>> {
    let header = peek(file, FRAME_HEADER_BYTES)?;
    Ok(FrameHeader::read_subset(&mut &header[..]).ok().map(|header| Format {
        rate: header.sample_rate.into(),
        channels: header.channel_assignment.count(),
        bits: header.bits_per_sample.into(),
    }))
}

/// Decodes it as a stream of its own, which allows any size of block and states no length.
fn read_frame(Format { rate, channels, bits }: Format, file: impl Read) -> Option<Vec<f32>> {
    let packed = rate << 12 | u32::from(channels - 1) << 9 | (bits - 1) << 4;
    let header =
        [&b"fLaC\x80\0\0\x22\0\x10\xff\xff\0\0\0\0\0\0"[..], &packed.to_be_bytes(), &[0; 20]]
            .concat();
    let mut reader = FlacSampleReader::new(header.chain(file)).ok()?;
    let samples = reader.fill_buf().ok().filter(|samples| !samples.is_empty())?;
    let scale = 2.0 / (1u64 << bits) as f32;
    Some(samples.iter().map(|&sample| sample as f32 * scale).collect())
}
