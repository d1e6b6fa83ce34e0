//! Plays to a private PulseAudio while the game is starved of processor time.

use crate::desktop::{Desktop, Process, wait_until};
use crate::window::GAME;
use crate::{panzer, printed};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

#[test]
#[ignore = "needs Xvfb, PulseAudio and its ALSA plug-in"]
fn a_starved_stream_gets_a_larger_buffer_and_is_not_taken_for_dead() {
    let folder = tempfile::tempdir().unwrap();
    let (socket, config) = (folder.path().join("socket"), folder.path().join("alsa.conf"));
    let address = format!("unix:{}", socket.display());
    std::fs::write(&config, format!("pcm.!default {{ type pulse server {address:?} }}")).unwrap();
    let private = |mut command: Command| {
        command.env("HOME", folder.path()).env("XDG_RUNTIME_DIR", folder.path());
        command
    };
    let protocol = format!("module-native-protocol-unix auth-anonymous=1 socket={socket:?}");
    let mut server = private(Command::new("pulseaudio"));
    server.args([
        "-n",
        "--exit-idle-time=-1",
        "-L",
        "module-null-sink norewinds=1",
        "-L",
        &protocol,
    ]);
    let _server = Process::start(server.stderr(Stdio::null()));
    wait_until("the server listens", || socket.exists());
    let buffered_microseconds = || {
        let mut pactl = private(Command::new("pactl"));
        pactl.args(["--server", &address, "--format=json", "list", "sink-inputs"]);
        let streams: serde_json::Value =
            serde_json::from_str(&printed(pactl.output().unwrap())).unwrap();
        streams[0]["buffer_latency_usec"].as_f64().unwrap_or(0.0)
    };

    let (desktop, mut command) = (Desktop::bare(24, &[]), private(panzer(GAME)));
    command.env("ALSA_CONFIG_PATH", config).stderr(Stdio::piped());
    let mut window = desktop.show(command);
    let game = window.process.child().id();
    wait_until("over 60 ms are buffered", || {
        for signal in ["-STOP", "-CONT"].repeat(10) {
            desktop.run(&format!("kill {signal} {game}"));
            sleep(Duration::from_millis(if signal == "-STOP" { 80 } else { 20 }));
        }
        buffered_microseconds() > 60_000.0
    });
    window.process.child().kill().unwrap();
    assert_eq!(String::from_utf8(window.process.output().stderr).unwrap(), "");
}
