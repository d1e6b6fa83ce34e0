//! Opens minifb's window.

use super::mailbox;
use anyhow::{Context, Result};
use glam::UVec2;

pub fn open(title: &str, size: UVec2) -> Result<minifb::Window> {
    let options = minifb::WindowOptions {
        // Window managers refuse fullscreen to a window of fixed size.
        resize: true,
        // On macOS minifb measures in points, of which a picture may have twice as many.
        scale_mode: cfg_select! {
            target_os = "macos" => minifb::ScaleMode::Stretch,
            _ => minifb::ScaleMode::UpperLeft,
        },
        ..Default::default()
    };
    let mut window = minifb::Window::new(title, size.x as usize, size.y as usize, options)
        .context("the display refused a window; `panzer bench` runs without one")?;
    // minifb's limiter sleeps after it has read the input, which would add a frame of lag.
    window.set_target_fps(0);
    window.set_input_callback(Box::new(mailbox::KeyboardListener));
    Ok(window)
}
