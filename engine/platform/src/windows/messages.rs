//! The window procedure, which hands input on and notes what happens to the window.

use super::keyboard::{self, set_key};
use super::mouse::{read_motion, set_button};
use crate::Key;
use crate::mailbox::{Message, post, post_wheel};
use anyhow::{Context, Result};
use std::cell::Cell;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetFocus, VK_F4, VK_SHIFT};
use windows_sys::Win32::UI::Input::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// Written by the window procedure, and read at the next poll.
#[derive(Default)]
pub struct WindowState {
    pub focused: Cell<bool>,
    pub exposed: Cell<bool>,
    pub moved: Cell<bool>,
    pub display_changed: Cell<bool>,
    pub layout_changed: Cell<bool>,
    minifb_procedure: Cell<WNDPROC>,
    wheel: Cell<f32>,
}

thread_local! {
    pub static STATE: WindowState = WindowState::default();
}

/// Puts our window procedure in front of minifb's.
pub fn subclass(window: HWND) -> Result<()> {
    let mouse = RAWINPUTDEVICE { usUsagePage: 1, usUsage: 2, dwFlags: 0, hwndTarget: window };
    // SAFETY: both procedures have the signature that Windows calls, and `mouse` outlives its call.
    let registered = STATE.with(|state| unsafe {
        let previous = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
        state.minifb_procedure.set(std::mem::transmute::<isize, WNDPROC>(previous as _));
        set_focus(state, GetFocus() == window);
        RegisterRawInputDevices(&mouse, 1, size_of::<RAWINPUTDEVICE>() as u32) != 0
    });
    let outcome = registered.then_some(()).ok_or_else(std::io::Error::last_os_error);
    outcome.context("cannot read the mouse")
}

unsafe extern "system" fn procedure(window: HWND, kind: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    STATE.with(|state| {
        handle_message(state, window, kind, w, l);
        // SAFETY: the message goes on as it came.
        unsafe {
            match kind {
                // minifb would swallow Alt+F4, and take Alt with a letter for text.
                WM_SYSKEYDOWN if w == usize::from(VK_F4) => DefWindowProcW(window, kind, w, l),
                WM_SYSCHAR => 0,
                _ => CallWindowProcW(state.minifb_procedure.get(), window, kind, w, l),
            }
        }
    })
}

fn handle_message(state: &WindowState, window: HWND, kind: u32, w: WPARAM, l: LPARAM) {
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
        WM_XBUTTONDOWN | WM_XBUTTONUP => {
            let is_back = (w >> 16) as u16 == XBUTTON1;
            button(
                if is_back { Key::BackButton } else { Key::ForwardButton },
                kind == WM_XBUTTONDOWN,
            );
        }
        WM_MOUSEWHEEL => post_wheel(&state.wheel, f32::from((w >> 16) as i16) / WHEEL_DELTA as f32),
        WM_INPUT => read_motion(window, l as HRAWINPUT),
        WM_INPUTLANGCHANGE => state.layout_changed.set(true),
        WM_SETFOCUS | WM_KILLFOCUS => set_focus(state, kind == WM_SETFOCUS),
        WM_PAINT => state.exposed.set(true),
        WM_WINDOWPOSCHANGED => state.moved.set(true),
        WM_DISPLAYCHANGE => {
            state.moved.set(true);
            state.display_changed.set(true);
        }
        _ => {}
    }
}

fn set_focus(state: &WindowState, focused: bool) {
    state.focused.set(focused);
    post(Message::Focus(focused));
    keyboard::held_modifiers().map(Message::Held).for_each(post);
    state.layout_changed.set(true);
    // The desktop may have changed size while the window was minimised.
    state.display_changed.set(true);
}
