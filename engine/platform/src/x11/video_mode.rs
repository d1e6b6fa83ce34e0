//! Holds a video mode for as long as the game wants it, and no longer than the game lives.
//!
//! X11 never undoes a change of mode. So a second copy of the program, the keeper, makes the change
//! and undoes it when its standard input closes, which happens however the game ends.

use super::monitor::{Layout, size_of};
use anyhow::{Context, Result};
use glam::UVec2;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::Window;
use x11rb::wrapper::ConnectionExt as _;

/// Set only for the keeper: a JSON list of the window, the width and the height.
const ORDER: &str = "PANZER_KEEP_VIDEO_MODE";

pub struct Keeper(Child);

impl Keeper {
    /// Returns once the monitor under `window` has a mode of `size`.
    pub fn start(window: Window, size: UVec2) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.env(ORDER, serde_json::to_string(&[window, size.x, size.y])?);
        // In a group of its own, it misses the signals that a terminal sends to the game.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        let mut keeper = Self(command.spawn()?);
        keeper.0.stdout.take().context("no pipe from the keeper")?.read_exact(&mut [0])?;
        Ok(keeper)
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // Waiting closes its standard input. It reports its own failures.
        let _ = self.0.wait();
    }
}

/// `None` unless this process is a keeper.
pub fn serve_as_keeper() -> Option<Result<()>> {
    let order = std::env::var(ORDER).ok()?;
    Some(keep(&order).context("cannot change the video mode"))
}

fn keep(order: &str) -> Result<()> {
    let [window, width, height] = serde_json::from_str(order)?;
    ignore_requests_to_end();
    let (connection, screen) = x11rb::connect(None)?;
    let layout = Layout::read(&connection, connection.setup().roots[screen].root, window)?;
    let mode = layout.modes().find(|mode| size_of(mode) == UVec2::new(width, height));
    layout.set_mode(&connection, mode.context("the monitor lacks it")?.id)?;
    // A failure here means that the game has gone, which is what we wait for.
    let _ = io::stdout().write_all(b"\n");
    let _ = io::stdin().read(&mut [0]);
    // If the display has gone, so has the mode, and the game says so.
    if connection.sync().is_ok() { layout.restore(&connection) } else { Ok(()) }
}

/// `killall panzer` reaches the keeper too, which must outlive the game.
#[expect(unsafe_code)]
fn ignore_requests_to_end() {
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM] {
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}
