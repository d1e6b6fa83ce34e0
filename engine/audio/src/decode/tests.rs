use super::*;
use rand::{Rng, SeedableRng};
use std::f32::consts::TAU;

pub const MP3: &[u8] = include_bytes!("../../../../tests/sounds/tone.mp3");
pub const OGG: &[u8] = include_bytes!("../../../../tests/sounds/tone.ogg");
pub const OPUS: &[u8] = include_bytes!("../../../../tests/sounds/tone.opus");
pub const M4A: &[u8] = include_bytes!("../../../../tests/sounds/tone.m4a");
pub const FLAC: &[u8] = include_bytes!("../../../../tests/sounds/min-block.flac");
const WEBM: &[u8] = include_bytes!("../../../../tests/sounds/tone.webm");
const AIFF: &[u8] = include_bytes!("../../../../tests/sounds/tone.aiff");
const JOINED_MP3: &[u8] = include_bytes!("../../../../tests/sounds/joined.mp3");

#[derive(Default)]
struct Playback {
    seconds: f32,
    /// When the left channel rose through zero.
    rises: Vec<f32>,
    title: String,
    is_damaged: bool,
}

impl Playback {
    fn of(bytes: &[u8]) -> Self {
        let file = tempfile::NamedTempFile::with_suffix(".flac").unwrap();
        std::fs::write(&file, bytes).unwrap();
        let (mut playback, mut last) = (Self::default(), 0.0);
        let outcome = decode(file.path(), 8000, |decoded| {
            match decoded {
                Decoded::Title(title) => playback.title = title,
                Decoded::Damage => playback.is_damaged = true,
                Decoded::Frames { rate, frames } => {
                    for (index, [left, _]) in frames.iter().enumerate() {
                        if std::mem::replace(&mut last, *left) < 0.0 && *left >= 0.0 {
                            playback.rises.push(playback.seconds + index as f32 / rate as f32);
                        }
                    }
                    playback.seconds += frames.len() as f32 / rate as f32;
                }
            }
            Ok(())
        });
        outcome.map(|()| playback).unwrap()
    }

    /// Over the quarter of a second from `start`.
    fn hertz(&self, start: f32) -> usize {
        4 * self.rises.iter().filter(|time| (start..start + 0.25).contains(time)).count()
    }
}

/// An MP3 has some silence at a join, so the length is that close.
#[track_caller]
fn plays(bytes: &[u8], seconds: f32, last_hertz: usize) {
    let playback = Playback::of(bytes);
    assert!(
        (-0.01..0.1 * seconds).contains(&(playback.seconds - seconds)),
        "{} s",
        playback.seconds
    );
    let hertz = playback.hertz(playback.seconds - 0.45);
    assert!(hertz.abs_diff(last_hertz) <= 8 && !playback.is_damaged, "{hertz} Hz");
}

fn patched(bytes: &[u8], at: usize, patch: &[u8]) -> Vec<u8> {
    [&bytes[..at], patch, &bytes[at + patch.len()..]].concat()
}

/// An ID3v2 tag that is as good as a picture: noise, and so full of what looks like frames.
fn cover() -> Vec<u8> {
    let mut picture = vec![0; 1 << 17];
    rand_pcg::Pcg32::seed_from_u64(1).fill_bytes(&mut picture);
    [b"ID3\x03\0\0\0\x08\0\0", &picture[..]].concat()
}

fn id3v1() -> Vec<u8> {
    [&b"TAG"[..], &[0; 125]].concat()
}

fn tone(rate: u32, bits: u32) -> impl Iterator<Item = i32> {
    let peak = (1u32 << (bits - 1)) as f32 * 0.9;
    (0..rate).map(move |i| (peak * (TAU * (1000 * i % rate) as f32 / rate as f32).sin()) as i32)
}

/// A WAV file of interleaved `samples`.
pub fn wav_of(
    rate: u32,
    channels: u16,
    bits: u16,
    samples: impl IntoIterator<Item = i32>,
) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Int;
    let format =
        hound::WavSpec { channels, sample_rate: rate, bits_per_sample: bits, sample_format };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format).unwrap();
    samples.into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

/// A second of 1000 Hz.
pub fn wav(rate: u32, bits: u16) -> Vec<u8> {
    wav_of(rate, 1, bits, tone(rate, bits.into()))
}

/// The same, in every channel.
fn flac(rate: u32, bits: u32, channels: u8, block: u16) -> Vec<u8> {
    use flac_codec::encode::{FlacSampleWriter, Options};
    let (mut file, options) =
        (std::io::Cursor::new(Vec::new()), Options::default().block_size(block));
    let mut writer =
        FlacSampleWriter::new(&mut file, options.unwrap(), rate, bits, channels, None).unwrap();
    let samples = tone(rate, bits).flat_map(|it| std::iter::repeat_n(it, channels.into()));
    writer.write(&Vec::from_iter(samples)).unwrap();
    writer.finalize().unwrap();
    file.into_inner()
}

#[test]
fn each_format_has_its_length_and_pitch() {
    for bytes in [MP3, OGG, OPUS, M4A, WEBM, AIFF, &wav(8000, 8), &wav(96_000, 24), &wav(8000, 32)]
    {
        plays(bytes, 1.0, 1000);
    }
    assert!(Playback::of(MP3).seconds < 1.001, "the encoder's padding would be a gap in a loop");
}

#[test]
fn joined_files_play_to_the_end_of_the_last() {
    plays(JOINED_MP3, 3.0, 900);
    assert!(Playback::of(JOINED_MP3).hertz(0.5).abs_diff(800) <= 8);
    plays(&[MP3, JOINED_MP3, MP3].concat(), 5.0, 1000);
    plays(&[&cover(), MP3, &id3v1(), &cover(), JOINED_MP3, &id3v1()].concat(), 4.0, 900);
    plays(&[OGG, OPUS, OGG].concat(), 3.0, 1000);
    plays(&[&cover(), FLAC, &id3v1(), &flac(22_050, 24, 2, 4096), &id3v1()].concat(), 3.0, 1000);
}

#[test]
fn a_wrong_length_in_a_header_is_not_believed() {
    let count = MP3.windows(4).position(|it| it == b"Info").unwrap() + 8;
    for frames in [0u32, 1, 5, 1_000_000, u32::MAX] {
        let playback = Playback::of(&patched(MP3, count, &frames.to_be_bytes()));
        assert!((0.95..1.1).contains(&playback.seconds), "{frames}: {} s", playback.seconds);
    }
    for length in [0u32, 0x7fff_ffff, u32::MAX].map(u32::to_le_bytes) {
        plays(&patched(&patched(&wav(8000, 16), 4, &length), 40, &length), 1.0, 1000);
    }
    let samples = AIFF.windows(4).position(|it| it == b"SSND").unwrap() + 4;
    for length in [[0; 4], [0x7f, 0, 0, 8]] {
        plays(&patched(&patched(AIFF, 4, &length), samples, &length), 1.0, 1000);
    }
    for samples in [0u32, 100, u32::MAX] {
        plays(&patched(FLAC, 22, &samples.to_be_bytes()), 2.0, 1000);
    }
}

#[test]
fn what_follows_the_samples_of_a_wav_is_not_played_and_its_title_is_read() {
    let (plain, tags) = (wav(8000, 16), b"LIST\x12\0\0\0INFOINAM\x05\0\0\0Tone\0\0");
    let playback = Playback::of(&[&plain[..36], tags, &plain[36..], &cover()].concat());
    assert!((playback.seconds - 1.0).abs() < 1e-3 && playback.title == "Tone");
}

#[test]
fn odd_but_legal_flac_plays() {
    plays(FLAC, 2.0, 1000);
    for (rate, bits, channels, block) in [
        (8000, 4, 1, 16),
        (35_467, 15, 3, 1001),
        (8000, 32, 2, 192),
        (100_001, 20, 1, 65_535),
        (8000, 12, 8, 4096),
        (768_000, 8, 1, 4096),
    ] {
        plays(&flac(rate, bits, channels, block), 1.0, 1000);
    }
}

#[test]
fn flac_frames_may_change_their_format_or_come_with_no_header() {
    let frames =
        |file: Vec<u8>| file[file.windows(2).position(|it| it == [0xff, 0xf8]).unwrap()..].to_vec();
    let later = frames(flac(22_050, 24, 2, 1024));
    plays(&[FLAC, &later].concat(), 3.0, 1000);
    plays(&later, 1.0, 1000);
    assert!((0.9..1.0).contains(&Playback::of(&later[7..]).seconds));
}

#[test]
fn a_wav_may_hold_mp3() {
    let header = patched(&patched(&wav(8000, 16)[..44], 20, &[0x55]), 40, &[0xff; 4]);
    plays(&[&header, MP3].concat(), 1.0, 1000);
}

#[test]
fn damage_costs_only_its_own_stretch() {
    let sound = flac(8000, 16, 1, 256);
    let playback = Playback::of(&patched(&sound, sound.len() - 1000, &[0x55; 8]));
    assert!(
        playback.is_damaged && (0.9..1.0).contains(&playback.seconds),
        "{} s",
        playback.seconds
    );
    for bytes in [MP3, AIFF, WEBM, &wav(8000, 16), &sound] {
        assert!((0.5..1.0).contains(&Playback::of(&bytes[..bytes.len() - 400]).seconds));
    }
}

#[test]
fn whatever_follows_the_last_sound_is_no_failure() {
    for bytes in [OGG, OPUS, M4A, WEBM, AIFF, &flac(8000, 16, 1, 256)] {
        for tail in [cover(), [0xff, 0xf8].repeat(2000)] {
            assert!((0.95..1.2).contains(&Playback::of(&[bytes, &tail].concat()).seconds));
        }
    }
}

#[test]
fn he_aac_plays_its_core() {
    let config = M4A.windows(3).position(|it| it == [0x56, 0xe5, 0]).unwrap() - 2;
    let [first, second] = [M4A[config], M4A[config + 1]];
    plays(&patched(M4A, config, &[5 << 3 | first & 7, second, 0x88, 0, 0]), 1.0, 1000);
}
