//! Mouse buttons, and raw motion or positions.

use super::{client_area, size_of_area};
use crate::Key;
use crate::absolute::{Bounds, Position};
use crate::mailbox::{Message, post};
use glam::Vec2;
use windows_sys::Win32::Foundation::{HWND, LPARAM, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Input::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

pub fn set_button(window: HWND, key: Key, down: bool, w: WPARAM, l: LPARAM) {
    const HELD_BUTTONS: WPARAM = 0x73;
    post(Message::Pointer(Vec2::new((l as i16).into(), ((l >> 16) as i16).into())));
    post(Message::Key(key, down));
    // SAFETY: Windows checks the handle. The capture brings us a release outside the window.
    unsafe {
        if w & HELD_BUTTONS == 0 {
            ReleaseCapture();
        } else {
            SetCapture(window);
        }
    }
}

pub fn read_motion(window: HWND, handle: HRAWINPUT) {
    let mut raw = RAWINPUT::default();
    let (mut size, header) = (size_of::<RAWINPUT>() as u32, size_of::<RAWINPUTHEADER>() as u32);
    // SAFETY: `size` is the room in `raw`, and any bits are a valid `RAWMOUSE`.
    let (read, mouse) = unsafe {
        let read = GetRawInputData(handle, RID_INPUT, (&raw mut raw).cast(), &mut size, header);
        (read, raw.data.mouse)
    };
    let value = Vec2::new(mouse.lLastX as f32, mouse.lLastY as f32);
    // Buttons and the wheel come with zeros, which are neither motion nor the top left corner.
    if read == u32::MAX || raw.header.dwType != RIM_TYPEMOUSE || value == Vec2::ZERO {
        return;
    }
    if mouse.usFlags & MOUSE_MOVE_ABSOLUTE == 0 {
        return post(Message::Motion(value));
    }
    let screen = match mouse.usFlags & MOUSE_VIRTUAL_DESKTOP {
        0 => Bounds::new(Vec2::ZERO, metrics([SM_CXSCREEN, SM_CYSCREEN])),
        _ => Bounds::new(
            metrics([SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN]),
            metrics([SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN]),
        ),
    };
    let area = client_area(window);
    let corner = Vec2::new(area.left as f32, area.top as f32);
    post(Message::Position(Position {
        point: screen.min + (screen.max - screen.min) * value / f32::from(u16::MAX),
        window: Bounds::new(corner, size_of_area(area).as_vec2()),
        screen,
    }));
}

fn metrics(names: [SYSTEM_METRICS_INDEX; 2]) -> Vec2 {
    // SAFETY: it only returns a number.
    Vec2::from(names.map(|name| unsafe { GetSystemMetrics(name) } as f32))
}
