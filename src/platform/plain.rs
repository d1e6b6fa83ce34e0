//! What minifb alone can do: no fullscreen, and a pointer that is hidden but can leave the window.

use super::{Input, Key};
use anyhow::Result;
use glam::{UVec2, Vec2};
use minifb::{MouseButton, MouseMode};
use std::sync::mpsc::{Receiver, Sender, channel};

pub struct Desktop {
    keys: Receiver<(minifb::Key, bool)>,
    pointer: Option<Vec2>,
    wants_capture: bool,
    cursor_hidden: bool,
}

struct KeySender(Sender<(minifb::Key, bool)>);

impl minifb::InputCallback for KeySender {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        // The receiver is gone only while the window is closing.
        let _ = self.0.send((key, down));
    }
}

impl Desktop {
    pub fn open(
        _title: &str,
        size: UVec2,
        create: impl FnOnce(UVec2) -> Result<minifb::Window>,
    ) -> Result<(Self, minifb::Window)> {
        let mut window = create(size)?;
        let (sender, keys) = channel();
        window.set_input_callback(Box::new(KeySender(sender)));
        Ok((Self { keys, pointer: None, wants_capture: false, cursor_hidden: false }, window))
    }

    pub fn poll(&mut self, window: &mut minifb::Window, input: &mut Input) -> Result<()> {
        input.set_focus(window.is_active());
        for (key, down) in self.keys.try_iter() {
            if let Some(key) = Key::from_minifb(key) {
                input.set_key(key, down);
            }
        }
        input.set_key(Key::LeftButton, window.get_mouse_down(MouseButton::Left));
        input.set_key(Key::RightButton, window.get_mouse_down(MouseButton::Right));
        let wheel = window.get_scroll_wheel().map_or(0.0, |(_, up)| up);
        for (key, turned) in [(Key::WheelUp, wheel > 0.0), (Key::WheelDown, wheel < 0.0)] {
            input.set_key(key, turned);
            input.set_key(key, false);
        }

        let pointer = window.get_unscaled_mouse_pos(MouseMode::Pass).map(Vec2::from);
        if let (Some(from), Some(to)) = (self.pointer, pointer) {
            input.add_motion(to - from);
        }
        self.pointer = pointer;

        let hide = self.wants_capture && input.is_focused();
        if hide != self.cursor_hidden {
            self.cursor_hidden = hide;
            window.set_cursor_visibility(!hide);
        }
        Ok(())
    }

    pub fn is_exposed(&self) -> bool {
        false
    }

    pub fn refresh_rate(&self) -> Option<f32> {
        None
    }

    pub fn toggle_fullscreen(&mut self) -> Result<()> {
        eprintln!("panzer: fullscreen is not available on this system; maximise the window");
        Ok(())
    }

    pub fn capture_pointer(&mut self, capture: bool) {
        self.wants_capture = capture;
    }

    pub fn begin_picture(&mut self, _: UVec2) -> Result<Option<&mut [u32]>> {
        Ok(None)
    }

    pub fn show_picture(&mut self, _: UVec2) -> Result<()> {
        Ok(())
    }
}
