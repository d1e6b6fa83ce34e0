//! Holds a video mode for as long as the game wants it, and no longer than the game lives.
//!
//! X11 never undoes a change of mode. So a second copy of the program, the helper, makes the change
//! and undoes it when its standard input closes, which happens however the game ends.

use super::monitor::{MonitorConfig, size_of};
use anyhow::{Context, Result};
use glam::UVec2;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::Window;
use x11rb::wrapper::ConnectionExt as _;

/// Set only for the helper: a JSON list of the window, the width and the height.
const REQUEST: &str = "PANZER_KEEP_VIDEO_MODE";

/// Dropping it restores the desktop's mode.
pub struct ModeGuard(Child);

impl ModeGuard {
    /// Returns once the monitor under `window` has a mode of `size`.
    pub fn start(window: Window, size: UVec2) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.env(REQUEST, serde_json::to_string(&[window, size.x, size.y])?);
        // In a group of its own, it misses the signals that a terminal sends to the game.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        let mut guard = Self(command.spawn()?);
        guard.0.stdout.take().context("no pipe from the helper")?.read_exact(&mut [0])?;
        Ok(guard)
    }
}

impl Drop for ModeGuard {
    fn drop(&mut self) {
        // Waiting closes its standard input. It reports its own failures.
        let _ = self.0.wait();
    }
}

/// `None` unless this process is a helper.
pub fn serve_as_helper() -> Option<Result<()>> {
    let request = std::env::var(REQUEST).ok()?;
    Some(hold_mode(&request).context("cannot change the video mode"))
}

fn hold_mode(request: &str) -> Result<()> {
    let [window, width, height] = serde_json::from_str(request)?;
    ignore_termination_signals();
    let (connection, screen) = x11rb::connect(None)?;
    let layout = MonitorConfig::read(&connection, connection.setup().roots[screen].root, window)?;
    let mode = layout.modes().find(|mode| size_of(mode) == UVec2::new(width, height));
    layout.set_mode(&connection, mode.context("the monitor lacks it")?.id)?;
    // A failure here means that the game has gone, which is what we wait for.
    let _ = io::stdout().write_all(b"\n");
    let _ = io::stdin().read(&mut [0]);
    // If the display has gone, so has the mode, and the game says so.
    if connection.sync().is_ok() { layout.restore(&connection) } else { Ok(()) }
}

/// `killall panzer` reaches the helper too, which must outlive the game.
#[expect(unsafe_code)]
fn ignore_termination_signals() {
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM] {
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}
