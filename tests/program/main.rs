//! Runs the `panzer` program as a user or a script would.

#![cfg(feature = "client")]

mod arena;
mod bench;
mod bench_reports;
mod check;
mod command_line;
#[cfg(target_os = "linux")]
mod command_window;
mod deadline;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod displays;
#[cfg(target_os = "linux")]
mod gamepad;
mod golden;
#[cfg(target_os = "linux")]
mod keyboards;
mod maps;
#[cfg(target_os = "linux")]
mod menu_window;
#[cfg(target_os = "linux")]
mod mock_pad;
mod model_files;
mod models;
#[cfg(target_os = "linux")]
mod namespace;
mod network;
#[cfg(target_os = "linux")]
mod network_window;
mod picture;
mod play;
mod raid;
#[cfg(target_os = "linux")]
mod starved_sound;
mod stored;
mod view;
#[cfg(target_os = "linux")]
mod vnc;
#[cfg(target_os = "linux")]
mod window;

use image::RgbImage;
use serde_json::Value;
use std::process::{Command, Output};

const MODES: [&str; 5] = ["campaign", "raid", "deadline", "arena", "command"];

/// `panzer` with these space-separated arguments, and no display.
fn panzer(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_panzer"));
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("PANZER_PASSWORD");
    // No test may reach the settings of whoever runs it.
    command.env("XDG_CONFIG_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/config"));
    command.env("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    // Nor may it make a noise.
    command.env("ALSA_CONFIG_PATH", "/dev/null");
    command
}

/// What a run that must succeed printed.
fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn last_line_of(output: Output) -> Value {
    serde_json::from_str(printed(output).lines().last().unwrap()).unwrap()
}

fn report(command: &mut Command) -> Value {
    last_line_of(command.arg("--json").output().unwrap())
}

fn screenshot(command: &mut Command) -> RgbImage {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last frame.png");
    printed(command.arg("--screenshot").arg(&path).output().unwrap());
    image::open(path).unwrap().into_rgb8()
}

/// Checks that `command` ends with `status` and one line, which holds `words`.
fn refuses(command: &mut Command, status: i32, words: &str) {
    let output = command.output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{command:?}: {complaint}");
    assert!(
        complaint.lines().count() == 1 && complaint.contains(words),
        "{command:?}: {complaint}"
    );
    assert!(output.stdout.is_empty(), "{command:?}");
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}
