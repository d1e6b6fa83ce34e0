//! The player's own music, in files made here.

use super::{RATE, decibels, open, record};
use crate::decode::tests::wav_of;
use crate::music::{MusicPlayer, Piece, Playback};
use content::{Assets, Quality};
use std::f32::consts::TAU;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};
use tempfile::TempDir;

/// Three seconds of 500 Hz, in the first channel only.
fn wav(rate: u32, channels: u16) -> Vec<u8> {
    let tone =
        (0..3 * rate).map(|i| (20000.0 * (TAU * 500.0 * i as f32 / rate as f32).sin()) as i32);
    let frame = |value| (0..channels).map(move |channel| if channel == 0 { value } else { 0 });
    wav_of(rate, channels, 16, tone.flat_map(frame))
}

/// A tag that holds a short title in UTF-8.
fn id3(title: &str) -> Vec<u8> {
    let size = |extra: usize| ((title.len() + extra) as u32).to_be_bytes();
    [&b"ID3\x04\0\0"[..], &size(11), b"TIT2", &size(1), &[0, 0, 3], title.as_bytes()].concat()
}

/// A ProTracker module of one pattern, which holds a square wave of 259 Hz.
fn module() -> Vec<u8> {
    let mut bytes = vec![0; 1084 + 1024];
    bytes[..6].copy_from_slice(b"Square");
    bytes[42..50].copy_from_slice(&[0, 16, 0, 64, 0, 0, 0, 16]);
    bytes[950] = 1;
    bytes[1080..1088].copy_from_slice(b"M.K.\x01\xac\x10\0");
    [bytes, vec![100; 16], vec![156; 16]].concat()
}

struct Fixture {
    music: MusicPlayer,
    playback: Playback,
    folder: TempDir,
}

impl Fixture {
    /// In the factory, with `files` as the player's music.
    fn with(files: &[(&str, &[u8])]) -> Self {
        Self::start(files, |folder| open(Some(folder)))
    }

    fn with_assets(files: &[(&str, &[u8])]) -> Self {
        Self::start(files, |folder| {
            let assets = Assets::new(Some(folder), Quality::High).unwrap();
            crate::music::open(&assets, RATE as u32, None).unwrap()
        })
    }

    fn start(files: &[(&str, &[u8])], open: impl Fn(&Path) -> (MusicPlayer, Playback)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let (mut music, playback) = open(folder.path());
        music.play(Piece::Factory);
        Self { music, playback, folder }
    }

    /// Polls until there is an answer. The limit is only there to fail rather than hang.
    fn until<T>(&mut self, mut poll: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(answer) = poll(self) {
                return answer;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "nothing came");
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn notice(&mut self) -> String {
        self.until(|fixture| fixture.music.notice())
    }

    fn notice_while_playing(&mut self) -> String {
        self.until(|fixture| {
            record(&mut fixture.playback, 0.1);
            fixture.music.notice()
        })
    }

    fn next(&mut self) -> String {
        self.music.next();
        self.notice()
    }

    fn previous(&mut self) -> String {
        self.music.previous();
        self.notice()
    }

    /// Half a second of a file, after the fade, without the silences in which its decoder lagged.
    fn hear(&mut self) -> Vec<[f32; 2]> {
        record(&mut self.playback, 0.3);
        let mut frames = Vec::new();
        self.until(|fixture| {
            frames.extend(record(&mut fixture.playback, 0.05).iter().filter(|it| **it != [0.0; 2]));
            (frames.len() >= RATE / 2).then(|| frames[..RATE / 2].to_vec())
        })
    }
}

/// The pitch of the left channel. The median period ignores the seams where the decoder lagged.
fn hertz(frames: &[[f32; 2]]) -> usize {
    let rises = (1..frames.len()).filter(|&at| frames[at - 1][0] < 0.0 && frames[at][0] >= 0.0);
    let rises: Vec<_> = rises.collect();
    let mut periods: Vec<_> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    periods.sort_unstable();
    RATE / periods[periods.len() / 2]
}

#[test]
fn any_rate_and_channel_count_keeps_its_pitch_and_side() {
    for (rate, channels) in [(8000, 1), (22050, 2), (44100, 2), (48000, 6), (192_000, 1)] {
        let mut fixture = Fixture::with(&[("tone.wav", &wav(rate, channels))]);
        assert_eq!(fixture.next(), "Music: tone");
        let frames = fixture.hear();
        assert!(hertz(&frames).abs_diff(500) <= 15, "{} Hz from {rate}", hertz(&frames));
        assert!((-24.0..-12.0).contains(&decibels(&frames)));
        let right = |[left, right]: &[f32; 2]| *right == if channels == 1 { *left } else { 0.0 };
        assert!(frames.iter().all(right), "{channels} channels");
    }
}

#[test]
fn a_module_plays_under_its_own_title() {
    let mut fixture = Fixture::with(&[("a.Mod", &module())]);
    assert_eq!(fixture.next(), "Music: Square");
    assert!(hertz(&fixture.hear()).abs_diff(259) <= 6);
}

#[test]
fn the_keys_go_round_the_files_and_the_pieces_both_ways() {
    let (plain, titled) = (wav(8000, 1), [id3("Танк\n戦車\u{1b}!"), wav(8000, 1)].concat());
    let mut fixture = Fixture::with(&[
        ("Zulu.WAV", &plain),
        ("album/x.wav", &titled),
        ("bell\tÜ.Wav", &plain),
        ("._Zulu.WAV", b"not music"),
        ("cover.jpg", b"not music"),
    ]);
    let ring = [
        "Танк 戦車 !",
        "bell Ü",
        "Zulu",
        "Moss and Mortar",
        "Cold Storage",
        "Iron Weather",
        "After Hours",
        "The Night Freight",
        "Market Day",
        "Dreadnought",
        "Last Orders",
        "Polar Watch",
        "Banked Fires",
        "Black Glass",
        "Panzerjäger",
        "Sundown Shift",
    ];
    for title in ring {
        assert_eq!(fixture.next(), format!("Music: {title}"));
    }
    for title in ring.iter().rev().cycle().skip(1).take(ring.len()) {
        assert_eq!(fixture.previous(), format!("Music: {title}"));
    }
}

#[test]
fn the_players_files_repeat_and_outlast_a_level() {
    let tone = wav(8000, 1);
    let mut fixture = Fixture::with(&[("a.wav", &tone), ("b.wav", &tone)]);
    assert_eq!(fixture.next(), "Music: a");
    fixture.music.play(Piece::Fortress);
    assert!(hertz(&fixture.hear()).abs_diff(500) <= 15);
    assert_eq!(fixture.notice_while_playing(), "Music: b");
    assert_eq!(fixture.notice_while_playing(), "Music: a");
}

#[test]
fn files_may_come_and_go_during_play() {
    let mut fixture = Fixture::with(&[]);
    assert_eq!(fixture.next(), "Music: Moss and Mortar");
    let path = fixture.folder.path().join("new.wav");
    fs::write(&path, wav(8000, 1)).unwrap();
    assert_eq!(fixture.previous(), "Music: new");
    fs::remove_file(path).unwrap();
    assert!(fixture.notice_while_playing().starts_with("Skipped new.wav: "));
    assert_eq!(fixture.notice(), "Music: Sundown Shift");
}

#[test]
fn broken_files_are_skipped_with_a_message() {
    let (tone, module) = (wav(8000, 1), module());
    let text = b"<html>404</html>".repeat(200);
    let broken: [(&str, &[u8]); 8] = [
        ("a.mp3", &[]),
        ("a.xm", &[]),
        ("a.ogg", &text),
        ("a.it", &text),
        ("a.flac", b"fLaC\0\0"),
        ("a.wav", &tone[..30]),
        ("a.wav", &wav(1, 1)),
        ("a.mod", &module[..1100]),
    ];
    for (name, bytes) in broken {
        let mut fixture = Fixture::with(&[(name, bytes), ("b.wav", &tone)]);
        let notice = fixture.next();
        assert!(notice.starts_with(&format!("Skipped {name}: it")), "{name}: {notice}");
        assert_eq!(fixture.notice(), "Music: b");
    }
}

#[test]
fn a_file_that_is_cut_short_plays_as_far_as_it_goes() {
    let tone = wav(8000, 1);
    let mut fixture = Fixture::with(&[("a.wav", &tone[..tone.len() / 2]), ("b.wav", &tone)]);
    assert_eq!(fixture.next(), "Music: a");
    assert_eq!(fixture.notice_while_playing(), "Music: b");
    assert_eq!(fixture.notice_while_playing(), "Music: a");
}

#[test]
fn a_recording_among_the_assets_replaces_its_piece_and_repeats() {
    let mut fixture = Fixture::with_assets(&[("Music/Factory.WAV", &wav(8000, 1))]);
    // Four seconds of a file that has three.
    for _ in 0..8 {
        assert!(hertz(&fixture.hear()).abs_diff(500) <= 15);
    }
    assert_eq!(fixture.music.notice(), None);
    assert_eq!(fixture.next(), "Music: Moss and Mortar");
    assert!(fixture.hear().iter().any(|[left, right]| left != right), "the piece is in stereo");
    assert_eq!(fixture.previous(), "Music: Factory");
    assert!(hertz(&fixture.hear()).abs_diff(500) <= 15);
}

#[test]
fn a_piece_whose_replacement_is_broken_plays_as_it_was() {
    let mut fixture = Fixture::with_assets(&[("music/factory.ogg", b"<html>")]);
    assert!(fixture.notice().starts_with("Skipped factory.ogg: it is not"));
    assert!(decibels(&fixture.hear()) > -40.0);
}

#[test]
fn a_folder_of_nothing_but_broken_files_gets_three_messages_and_the_next_piece() {
    let names: Vec<String> = (0..200).map(|number| format!("{number:03}.mp3")).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &[][..])).collect();
    let mut fixture = Fixture::with(&files);
    fixture.music.next();
    for name in &names[..3] {
        assert_eq!(fixture.notice(), format!("Skipped {name}: it is empty"));
    }
    assert_eq!(fixture.notice(), "Music: Moss and Mortar");
}
