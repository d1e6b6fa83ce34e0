//! MP3, Ogg Vorbis, FLAC and WAV, a packet at a time.

use super::decoder::Outlet;
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::common::Limit;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::{MetadataOptions, StandardTag};

/// Packets in a row that may give no sound before the file is given up.
const MAX_DUDS: u32 = 1000;
/// Records are mastered some 6 dB louder than the built-in pieces, and would drown the effects.
const GAIN: f32 = 0.5;

pub fn decode(file: File, outlet: &Outlet) -> Result<()> {
    let source = MediaSourceStream::new(Box::new(file), Default::default());
    let no_pictures = MetadataOptions::default().limit_visual_bytes(Limit::Maximum(0));
    let mut format = symphonia::default::get_probe()
        .probe(&Hint::new(), source, Default::default(), no_pictures)
        .context("it is not MP3, Ogg Vorbis, FLAC or WAV, or is damaged")?;
    read_title(&mut *format, outlet);

    let (mut track, mut decoder) = first_track(&*format)?;
    let (mut samples, mut duds) = (Vec::<f32>::new(), 0);
    loop {
        duds += 1;
        ensure!(duds < MAX_DUDS, "it is damaged");
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            Ok(None) => return Ok(()),
            // Ogg files may be joined end to end.
            Err(Error::ResetRequired) => {
                (track, decoder) = first_track(&*format)?;
                continue;
            }
            Err(Error::IoError(_)) => bail!("it is cut short"),
            Err(_) => bail!("it is damaged"),
        };
        let Ok(sound) = decoder.decode(&packet) else { continue };
        let weights = downmix(sound.spec().channels());
        if sound.frames() > 0 && !weights.is_empty() {
            duds = 0;
            sound.copy_to_vec_interleaved(&mut samples);
            let stereo = |frame: &[f32]| {
                [0, 1].map(|side| frame.iter().zip(&weights).map(|(x, to)| x * to[side]).sum())
            };
            outlet.push(sound.spec().rate(), samples.chunks_exact(weights.len()).map(stereo))?;
        }
    }
}

fn first_track(format: &dyn FormatReader) -> Result<(u32, Box<dyn AudioDecoder>)> {
    let track = format.default_track(TrackType::Audio).context("it holds no sound")?;
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let codecs = symphonia::default::get_codecs();
    let decoder =
        codec.and_then(|codec| codecs.make_audio_decoder(codec, &Default::default()).ok());
    Ok((track.id, decoder.context("its codec is not MP3, Vorbis, FLAC, PCM or ADPCM")?))
}

/// Takes the title from the last set of tags that has one.
fn read_title(format: &mut dyn FormatReader, outlet: &Outlet) {
    let mut log = format.metadata();
    while let Some(revision) = log.current() {
        let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
        for tag in revision.media.tags.iter().chain(of_tracks) {
            if let Some(StandardTag::TrackTitle(title)) = &tag.std {
                outlet.entitle(title);
            }
        }
        if log.pop().is_none() {
            break;
        }
    }
}

/// How much of each channel goes to the left and to the right.
fn downmix(channels: &Channels) -> Vec<[f32; 2]> {
    let left = Position::FRONT_LEFT | Position::REAR_LEFT | Position::SIDE_LEFT;
    let right = Position::FRONT_RIGHT | Position::REAR_RIGHT | Position::SIDE_RIGHT;
    let weights: Vec<[f32; 2]> = match channels {
        Channels::Positioned(all) if channels.count() > 1 => {
            let weight = |it| [right, left].map(|other_side| f32::from(!other_side.contains(it)));
            all.iter().map(weight).collect()
        }
        _ => vec![[1.0; 2]; channels.count()],
    };
    let scale = GAIN / (weights.len() as f32 / 2.0).max(1.0).sqrt();
    weights.into_iter().map(|weight| weight.map(|side| side * scale)).collect()
}
