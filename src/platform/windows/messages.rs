//! The window procedure: keys by position, buttons, raw motion and the focus.

use crate::platform::Key;
use crate::platform::axis::Axis;
use crate::platform::mailbox::{Message, post, post_wheel};
use anyhow::{Context, Result};
use glam::Vec2;
use std::cell::Cell;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetFocus, ReleaseCapture, SetCapture, VK_F4, VK_SHIFT,
};
use windows_sys::Win32::UI::Input::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// What the procedure has learnt of the window, and what it remembers between calls.
#[derive(Default)]
pub struct News {
    pub focused: Cell<bool>,
    pub exposed: Cell<bool>,
    pub moved: Cell<bool>,
    pub display_changed: Cell<bool>,
    minifb_procedure: Cell<WNDPROC>,
    wheel: Cell<f32>,
    tablet: Cell<Option<[Axis; 2]>>,
}

thread_local! {
    pub static NEWS: News = News::default();
}

pub fn listen(window: HWND) -> Result<()> {
    let mouse = RAWINPUTDEVICE { usUsagePage: 1, usUsage: 2, dwFlags: 0, hwndTarget: window };
    // SAFETY: both procedures have the signature that Windows calls, and `mouse` outlives its call.
    let registered = NEWS.with(|news| unsafe {
        let previous = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
        news.minifb_procedure.set(std::mem::transmute::<isize, WNDPROC>(previous as _));
        set_focus(news, GetFocus() == window);
        RegisterRawInputDevices(&mouse, 1, size_of::<RAWINPUTDEVICE>() as u32) != 0
    });
    let outcome = registered.then_some(()).ok_or_else(std::io::Error::last_os_error);
    outcome.context("cannot read the mouse")
}

unsafe extern "system" fn procedure(window: HWND, kind: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    NEWS.with(|news| {
        hear(news, window, kind, w, l);
        // SAFETY: the message goes on as it came.
        unsafe {
            match kind {
                // minifb would swallow Alt+F4, and take Alt with a letter for text.
                WM_SYSKEYDOWN if w == usize::from(VK_F4) => DefWindowProcW(window, kind, w, l),
                WM_SYSCHAR => 0,
                _ => CallWindowProcW(news.minifb_procedure.get(), window, kind, w, l),
            }
        }
    })
}

fn hear(news: &News, window: HWND, kind: u32, w: WPARAM, l: LPARAM) {
    let button = |key, down| set_button(window, key, down, w, l);
    match kind {
        WM_KEYDOWN | WM_SYSKEYDOWN => set_key(l, true),
        // With both held, only the last to rise is reported.
        WM_KEYUP | WM_SYSKEYUP if w == usize::from(VK_SHIFT) => {
            post(Message::Key(Key::LeftShift, false));
            post(Message::Key(Key::RightShift, false));
        }
        WM_KEYUP | WM_SYSKEYUP => set_key(l, false),
        WM_LBUTTONDOWN | WM_LBUTTONUP => button(Key::LeftButton, kind == WM_LBUTTONDOWN),
        WM_RBUTTONDOWN | WM_RBUTTONUP => button(Key::RightButton, kind == WM_RBUTTONDOWN),
        WM_MBUTTONDOWN | WM_MBUTTONUP => button(Key::MiddleButton, kind == WM_MBUTTONDOWN),
        WM_MOUSEWHEEL => post_wheel(&news.wheel, f32::from((w >> 16) as i16) / WHEEL_DELTA as f32),
        WM_INPUT => read_motion(news, l as HRAWINPUT),
        WM_SETFOCUS | WM_KILLFOCUS => set_focus(news, kind == WM_SETFOCUS),
        WM_PAINT => news.exposed.set(true),
        WM_WINDOWPOSCHANGED => news.moved.set(true),
        WM_DISPLAYCHANGE => {
            news.moved.set(true);
            news.display_changed.set(true);
        }
        _ => {}
    }
}

fn set_focus(news: &News, focused: bool) {
    news.focused.set(focused);
    post(Message::Focus(focused));
    // The desktop may have changed size while the window was minimised.
    news.display_changed.set(true);
}

fn set_key(l: LPARAM, down: bool) {
    // Some systems mark the right Shift as extended.
    let scancode = match (l >> 16) as u32 & 0x1ff {
        0x136 => 0x36,
        other => other,
    };
    if let Some(key) = Key::from_scancode(scancode) {
        post(Message::Key(key, down));
    }
}

fn set_button(window: HWND, key: Key, down: bool, w: WPARAM, l: LPARAM) {
    const HELD_BUTTONS: WPARAM = 0x13;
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

fn read_motion(news: &News, handle: HRAWINPUT) {
    let mut raw = RAWINPUT::default();
    let (mut size, header) = (size_of::<RAWINPUT>() as u32, size_of::<RAWINPUTHEADER>() as u32);
    // SAFETY: `size` is the room in `raw`, and any bits are a valid `RAWMOUSE`.
    let (read, mouse) = unsafe {
        let read = GetRawInputData(handle, RID_INPUT, (&raw mut raw).cast(), &mut size, header);
        (read, raw.data.mouse)
    };
    if read == u32::MAX || raw.header.dwType != RIM_TYPEMOUSE {
        return;
    }
    let mut axes = match mouse.usFlags & MOUSE_MOVE_ABSOLUTE {
        0 => [Axis::Relative; 2],
        _ => news.tablet.get().unwrap_or_else(tablet_axes),
    };
    let counts =
        Vec2::new(axes[0].motion(mouse.lLastX as f32), axes[1].motion(mouse.lLastY as f32));
    news.tablet.set(matches!(axes[0], Axis::Absolute { .. }).then_some(axes));
    post(Message::Motion(counts));
}

/// Places run from 0 to 65,535 across the screen.
fn tablet_axes() -> [Axis; 2] {
    [SM_CXSCREEN, SM_CYSCREEN].map(|side| {
        // SAFETY: it only returns a number.
        let pixels = unsafe { GetSystemMetrics(side) };
        Axis::Absolute { pixels_per_unit: pixels as f32 / f32::from(u16::MAX), last: None }
    })
}
