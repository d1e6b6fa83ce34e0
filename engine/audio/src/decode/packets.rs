//! The formats that `symphonia` reads, a packet at a time.

use super::opus;
use super::output::{Decoded, Output};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{ErrorKind, Read};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_AAC, CODEC_ID_MP3, CODEC_ID_OPUS};
use symphonia::core::common::Limit;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, Track, TrackType, probe::Hint};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::meta::{MetadataOptions, StandardTag};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

/// Packets in a row that may fail before the file is given up.
const MAX_FAILURES: u32 = 10_000;
/// MPEG-4's audio object types.
const AAC_LC_TYPE: u8 = 2;
const HE_AAC_TYPES: [u8; 2] = [5, 29];

pub fn decode_stream(stream: impl Read + Send + Sync + 'static, output: &mut Output) -> Result<()> {
    decode(Box::new(ReadOnlySource::new(stream)), output)
}

pub fn decode(source: Box<dyn MediaSource>, output: &mut Output) -> Result<()> {
    let mut format = open(source)?;
    let (mut track, mut decoder) = first_track(&*format)?;
    let (mut samples, mut failures) = (Vec::new(), 0);
    loop {
        let decoded = match format.next_packet() {
            Ok(Some(mut packet)) if packet.track_id == track.id => {
                play_past_stated_end(&mut packet, &track);
                decoder.decode(&packet, &mut samples).or_else(|| {
                    // MP3s of different rates may be joined, but a decoder keeps to its first.
                    let mut fresh = Decoder::new(&track)?;
                    fresh.decode(&packet, &mut samples).inspect(|_| decoder = fresh)
                })
            }
            Ok(Some(_)) => continue,
            Ok(None) => return Ok(()),
            // Ogg files may be joined end to end.
            Err(Error::ResetRequired) => {
                (track, decoder) = first_track(&*format)?;
                continue;
            }
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            Err(Error::IoError(error)) => return Err(error.into()),
            Err(_) => None,
        };
        failures = if decoded.is_some() { 0 } else { failures + 1 };
        match decoded {
            Some((rate, channels)) => output.send_samples(rate, &channels, &samples)?,
            None if failures == MAX_FAILURES => return output.give_up(),
            None => output.send(Decoded::Damage)?,
        }
    }
}

/// From the last set of tags that has one.
pub fn title(file: File) -> Option<String> {
    let mut format = open(Box::new(file)).ok()?;
    let (mut log, mut title) = (format.metadata(), None);
    while let Some(revision) = log.current() {
        let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
        for tag in revision.media.tags.iter().chain(of_tracks) {
            if let Some(StandardTag::TrackTitle(text)) = &tag.std {
                title = Some(text.to_string());
            }
        }
        if log.pop().is_none() {
            break;
        }
    }
    title
}

fn open(source: Box<dyn MediaSource>) -> Result<Box<dyn FormatReader>> {
    let source = MediaSourceStream::new(source, Default::default());
    let no_pictures = MetadataOptions::default().limit_visual_bytes(Limit::Maximum(0));
    let probe = symphonia::default::get_probe();
    let format = probe.probe(&Hint::new(), source, Default::default(), no_pictures);
    format.ok().context("it is not MP3, Vorbis, Opus, FLAC, AAC or plain WAV, or is damaged")
}

fn first_track(format: &dyn FormatReader) -> Result<(Track, Decoder)> {
    let track = format.default_track(TrackType::Audio).context("it holds no sound")?;
    let decoder = Decoder::new(track).context("its codec is not supported; save it as MP3")?;
    Ok((track.clone(), decoder))
}

/// The reader trims away all that follows the length in an MP3's header, and not just its padding.
fn play_past_stated_end(packet: &mut Packet, track: &Track) {
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let end = track.num_frames.unwrap_or(0) + u64::from(track.padding.unwrap_or(0));
    if codec.is_some_and(|it| it.codec == CODEC_ID_MP3) && packet.pts.get() >= end as i64 {
        packet.trim_end = Duration::ZERO;
    }
}

enum Decoder {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Box<opus::Decoder>),
}

impl Decoder {
    fn new(track: &Track) -> Option<Self> {
        let codec = track.codec_params.as_ref()?.audio()?;
        if codec.codec == CODEC_ID_OPUS {
            return opus::Decoder::new(codec).map(Box::new).map(Self::Opus);
        }
        let mut codec = codec.clone();
        if let (CODEC_ID_AAC, Some(&[first, second, ..])) =
            (codec.codec, codec.extra_data.as_deref())
            && HE_AAC_TYPES.contains(&(first >> 3))
        {
            // HE-AAC is AAC-LC with the top octave added, and plays without that.
            codec.extra_data = Some([AAC_LC_TYPE << 3 | first & 7, second & 0xf8].into());
        }
        let codecs = symphonia::default::get_codecs();
        codecs.make_audio_decoder(&codec, &Default::default()).ok().map(Self::Symphonia)
    }

    /// Replaces `samples` with the packet's, interleaved, and gives their rate and channels.
    fn decode(&mut self, packet: &Packet, samples: &mut Vec<f32>) -> Option<(u32, Channels)> {
        match self {
            Self::Symphonia(decoder) => {
                let sound = decoder.decode(packet).ok()?;
                sound.copy_to_vec_interleaved(samples);
                Some((sound.spec().rate(), sound.spec().channels().clone()))
            }
            Self::Opus(decoder) => decoder.decode(packet, samples),
        }
    }
}
