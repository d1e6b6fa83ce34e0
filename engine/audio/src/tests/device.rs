//! Plays through rodio and ALSA into a pipe, which stands for a speaker that can be unplugged.

use super::*;
use crate::{Device, DeviceChange};
use glam::Vec3;
use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

/// ALSA's configuration is named by the environment, so the test runs again in its own process.
const FOLDER: &str = "PANZER_TEST_SPEAKER";

#[test]
fn rodio_plays_the_mix_and_again_when_the_device_has_come_back() {
    if let Some(folder) = env::var_os(FOLDER) {
        return play_unplug_and_play(&Path::new(&folder).join("speaker"));
    }
    let folder = tempfile::tempdir().unwrap();
    let (config, pipe) = (folder.path().join("alsa.conf"), folder.path().join("speaker/pipe"));
    let device = format!("type file slave.pcm {{ type null }} file {pipe:?} format raw");
    fs::write(&config, format!("pcm.!default {{ {device} }}")).unwrap();

    let mut again = Command::new("timeout");
    again.arg("60").arg(env::current_exe().unwrap());
    again.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
    let output = again.env(FOLDER, folder.path()).env("ALSA_CONFIG_PATH", config).output().unwrap();
    let [printed, complaints] = [output.stdout, output.stderr].map(String::from_utf8);
    assert_eq!(complaints.unwrap(), "");
    assert!(printed.unwrap().contains("1 passed"), "{}", output.status);
}

fn play_unplug_and_play(speaker: &Path) {
    let Recorder { mixer, mut scape, .. } = Recorder::with_tones(Quality::High);
    let rate = mixer.rate();
    let source = Source::at(Vec3::X * 5.0);
    let expected = Recorder::with_tones(Quality::High).tone_from(source).sides();

    plug_in(speaker);
    let device = Device::open(mixer).unwrap();
    let mut listen = || {
        let mut pipe = fs::File::open(speaker.join("pipe")).unwrap();
        let mut frames = vec![[0.0_f32; 2]; 2 * rate as usize];
        for tick in frames.chunks_mut((rate / TICKS_PER_SECOND) as usize) {
            scape.tick(|scape| scape.hold(1, Effect::Engine, source));
            pipe.read_exact(bytemuck::cast_slice_mut(tick)).unwrap();
            thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
        }
        let recording =
            Recording { frames: frames.split_off(frames.len() * 3 / 4), rate: rate as f32 };
        assert_within(0.002, recording.hertz(), TONE);
        (0..2).for_each(|side| assert_within(0.01, recording.sides()[side], expected[side]));
        fs::remove_dir_all(speaker).unwrap();
    };
    listen();
    assert_eq!(next_change(&device), DeviceChange::Missing);
    plug_in(speaker);
    listen();
    assert_eq!(next_change(&device), DeviceChange::Back);
}

/// The folder appears with the pipe already in it, or ALSA might make a plain file there.
fn plug_in(speaker: &Path) {
    let ready = speaker.with_extension("ready");
    fs::create_dir(&ready).unwrap();
    assert!(Command::new("mkfifo").arg(ready.join("pipe")).status().unwrap().success());
    fs::rename(ready, speaker).unwrap();
}

fn next_change(device: &Device) -> DeviceChange {
    loop {
        match device.change() {
            Some(change) => return change,
            None => thread::sleep(Duration::from_millis(20)),
        }
    }
}
