//! The window, its input, presenting and the sound device: the only code that knows an operating system.
//!
//! minifb owns the window wherever it can open one. A `Desktop` adds what it lacks on one system.

#[cfg_attr(target_os = "macos", allow(dead_code, reason = "its pointers all report motion"))]
mod absolute;
mod desktop;
mod gamepad;
mod heap;
mod input;
mod key;
mod key_names;
mod machine;
#[cfg(target_os = "macos")]
mod macos;
mod mailbox;
mod minifb_window;
mod processor;
mod speaker;
mod window;
#[cfg(windows)]
mod windows;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

use desktop::{Desktop, Monitor};
pub use gamepad::{Brand, Button, Gamepad, Rumble};
pub use heap::tune_allocator;
pub use input::{Device, Input, Press};
pub use key::Key;
pub use key_names::KeyNames;
pub use machine::{clock_mhz, memory_bytes, system_name};
pub use processor::processor_name;
pub use speaker::{Speaker, StreamFault};
pub use window::Window;

cfg_select! {
    windows => {
        use windows::Windows as Native;
    }
    target_os = "macos" => {
        use macos::MacOs as Native;
    }
    _ => {
        use x11::X11 as Native;
    }
}

/// If the game started this process to help it, does that job and tells how it went.
pub fn serve_as_helper() -> Option<anyhow::Result<()>> {
    Native::serve_as_helper()
}
