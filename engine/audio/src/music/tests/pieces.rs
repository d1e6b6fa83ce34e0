//! The built-in music, as it comes out of the playback.

use super::{RATE, decibels, open, record};
use crate::music::library::Library;
use crate::music::{self, Piece};
use content::{Assets, Quality};
use score::TICKS_PER_BEAT;
use std::fs;

fn built_in() -> Assets {
    Assets::new(None, Quality::High).unwrap()
}

fn play(piece: Piece, seconds: f32) -> Vec<[f32; 2]> {
    let (mut music, mut playback) = open(None);
    music.play(piece);
    record(&mut playback, seconds)
}

/// The greatest bend in the waveform. A click is a sharp one.
fn sharpest(frames: &[[f32; 2]]) -> f32 {
    frames.windows(3).map(|w| (w[0][0] - 2.0 * w[1][0] + w[2][0]).abs()).fold(0.0, f32::max)
}

#[test]
fn every_piece_is_long_clean_and_as_loud_as_the_others() {
    let library = Library::load(&built_in()).unwrap();
    for piece in Piece::ALL {
        let score = library.score(piece);
        let beats = (score.end - score.repeat_from) / TICKS_PER_BEAT;
        let seconds = beats as f32 * 60.0 / f32::from(score.tempo);
        assert!(seconds >= 90.0, "{piece:?} repeats after {seconds} s");

        let frames = play(piece, seconds + 6.0);
        let loudness = decibels(&frames);
        assert!((-20.0..-18.0).contains(&loudness), "{piece:?} is at {loudness} dB");
        assert!(frames.as_flattened().iter().all(|value| value.abs() < 1.0), "{piece:?} clips");
        for (second, frames) in frames.chunks_exact(RATE).enumerate() {
            let level = decibels(frames) - loudness;
            assert!((-9.0..5.0).contains(&level), "{piece:?} is off by {level} dB at {second} s");
            let offset = frames.as_flattened().iter().sum::<f32>() / (2 * RATE) as f32;
            assert!(offset.abs() < 0.005, "{piece:?} is offset by {offset} at {second} s");
        }

        // Across the seam, the only change from the first time is that the last notes ring on.
        let seam = (seconds * RATE as f32) as usize;
        let (first, again) = (&frames[..5 * RATE], &frames[seam..][..5 * RATE]);
        assert!((decibels(first) - decibels(again)).abs() < 1.0, "{piece:?} comes back changed");
        let allowed = sharpest(&first[..100]) + sharpest(&frames[seam - 500..seam - 50]);
        assert!(
            sharpest(&frames[seam - 50..seam + 50]) <= allowed,
            "{piece:?} clicks as it repeats"
        );
        let [before, after] = [seam - 300, seam].map(|at| decibels(&frames[at..at + 300]));
        assert!(before.min(after) > loudness - 20.0, "{piece:?} has a gap as it repeats");
    }
}

#[test]
fn every_sample_starts_and_ends_or_repeats_without_a_click() {
    let library = Library::load(&built_in()).unwrap();
    let notes = Piece::ALL.iter().flat_map(|piece| &library.score(*piece).notes);
    for index in 0..=notes.map(|note| note.sample).max().unwrap() {
        let (sample, bytes) = library.sample(index);
        let frames: Vec<_> = bytes
            .iter()
            .map(|bytes| [f32::from(i16::from_le_bytes(*bytes)) / 32768.0; 2])
            .collect();
        let (end, repeat) = (sample.length as usize, sample.repeat as usize);
        assert!(frames[0][0].abs() < 0.01, "sample {index} starts with a step");
        if repeat == 0 {
            assert!(frames[end - 1][0].abs() < 0.01, "sample {index} ends with a step");
        } else {
            let steady = &frames[end - repeat..end];
            let seam = [&steady[repeat - 2..], &steady[..2]].concat();
            assert!(sharpest(&seam) <= 1.05 * sharpest(steady), "sample {index} has a seam");
        }
    }
}

#[test]
fn the_title_is_struck_at_24_seconds_and_the_menu_follows_on() {
    let (mut music, mut playback) = open(None);
    music.play(Piece::Intro);
    let mut frames = record(&mut playback, 30.0);
    let tenth = |at: usize| decibels(&frames[at * RATE / 10..][..RATE / 10]);
    assert!(tenth(240) > tenth(236) + 10.0 && tenth(240) > tenth(239) + 6.0);
    assert!(frames.as_flattened().iter().all(|value| value.abs() < 1.0));

    music.play(Piece::Menu);
    frames.extend(record(&mut playback, 4.0));
    assert!(frames == play(Piece::Intro, 34.0));
}

#[test]
fn one_piece_fades_out_before_the_next_starts() {
    let (mut music, mut playback) = open(None);
    music.play(Piece::Menu);
    record(&mut playback, 1.0);
    music.play(Piece::Depot);
    let (change, unchanged) = (record(&mut playback, 0.25), &play(Piece::Menu, 1.25)[RATE..]);
    assert!((decibels(&change[..200]) - decibels(&unchanged[..200])).abs() < 0.5);
    assert!(decibels(&change[change.len() - 100..]) < -50.0);
    let next = record(&mut playback, 2.0);
    assert!((decibels(&next) - decibels(&play(Piece::Depot, 2.0))).abs() < 0.2);
}

#[test]
fn choices_made_while_the_music_is_off_end_in_the_last() {
    let (mut music, mut playback) = open(None);
    for _ in 0..50 {
        music.play(Piece::Factory);
        music.play(Piece::Fortress);
    }
    music.play(Piece::Bunker);
    record(&mut playback, 0.01);
    music.play(Piece::Bunker);
    record(&mut playback, 0.25);
    let heard = decibels(&record(&mut playback, 3.0));
    assert!((heard - decibels(&play(Piece::Bunker, 3.0))).abs() < 0.1);
}

#[test]
fn a_replacement_that_is_cut_short_or_of_another_version_is_refused_by_name() {
    for name in ["music/instruments.bank", "music/depot.score"] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("music")).unwrap();
        let whole = built_in().bytes(name).unwrap();
        for bytes in [&[], &whole[..100], &whole[..whole.len() - 1], &[&[2], &whole[1..]].concat()]
        {
            fs::write(folder.path().join(name), bytes).unwrap();
            let assets = Assets::new(Some(folder.path()), Quality::High).unwrap();
            let error = music::open(&assets, 22050, None).err().unwrap();
            assert!(error.to_string().contains(name), "{error}");
        }
    }
}
