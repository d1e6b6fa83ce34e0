//! Windows: minifb's window, with our own window procedure in front of its own.

#![expect(unsafe_code)]

mod bitmap;
mod keyboard;
mod messages;
mod monitor;
mod mouse;

use super::desktop::shrink_into;
use super::{Desktop, Input, Monitor, minifb_window};
use anyhow::Result;
use bitmap::Bitmap;
use glam::UVec2;
use messages::STATE;
use monitor::{ChangedMode, Display};
use std::ptr::{null, null_mut};
use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::{EqualRect, InflateRect, MapWindowPoints};
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// The style of a window with no frame.
const BARE: WINDOW_STYLE = WS_POPUP | WS_VISIBLE;
const FRAMED: WINDOW_STYLE = WS_OVERLAPPEDWINDOW | WS_VISIBLE;

pub struct Windows {
    /// Valid for as long as `owner` lives.
    window: HWND,
    /// Where the window was, while it is fullscreen.
    windowed: Option<WINDOWPLACEMENT>,
    mode: Option<ChangedMode>,
    captured: bool,
    bitmap: Option<Bitmap>,
    owner: minifb::Window,
}

impl Desktop for Windows {
    fn open(title: &str, size: UVec2) -> Result<Self> {
        monitor::use_real_pixels();
        // SAFETY: these only return numbers.
        let room = [SM_CXFULLSCREEN, SM_CYFULLSCREEN].map(|side| unsafe { GetSystemMetrics(side) });
        let owner =
            minifb_window::open(title, shrink_into(size, glam::IVec2::from(room).as_uvec2()))?;
        let window = owner.get_window_handle();
        messages::subclass(window)?;
        show_icon(window);
        close_own_console();
        let mut desktop =
            Self { window, windowed: None, mode: None, captured: false, bitmap: None, owner };
        desktop.resize(desktop.size())?;
        Ok(desktop)
    }

    fn poll(&mut self, input: &mut Input) -> Result<()> {
        // This runs the window procedure, which posts the input.
        self.owner.update();
        input.set_pointer(
            self.owner.get_unscaled_mouse_pos(minifb::MouseMode::Pass).map(Into::into),
        );
        if STATE.with(|state| state.layout_changed.take()) {
            input.set_key_names(keyboard::names());
        }
        if STATE.with(|state| state.display_changed.take()) {
            self.cover_monitor();
        }
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.owner.is_open()
    }

    /// minifb's size is out of date until the window first changes.
    fn size(&self) -> UVec2 {
        size_of_area(client_area(self.window))
    }

    fn is_active(&self) -> bool {
        STATE.with(|state| state.focused.get())
    }

    fn is_visible(&self) -> bool {
        // SAFETY: it only returns a flag.
        unsafe { IsIconic(self.window) == 0 }
    }

    fn take_exposure(&mut self) -> bool {
        STATE.with(|state| state.exposed.take())
    }

    fn take_move(&mut self) -> bool {
        STATE.with(|state| state.moved.take())
    }

    fn monitor(&self) -> Monitor {
        Display::under(self.window).monitor()
    }

    /// Centres the window too, since Windows lets it hang over the edge of the desktop.
    fn resize(&mut self, size: UVec2) -> Result<()> {
        let mut outer = RECT::default();
        // SAFETY: `outer` outlives the call that fills it.
        unsafe {
            ShowWindow(self.window, SW_RESTORE);
            GetWindowRect(self.window, &mut outer);
        }
        let size =
            size + size_of_area(outer).saturating_sub(size_of_area(client_area(self.window)));
        let room = Display::under(self.window).work_area();
        let margin = size_of_area(room).saturating_sub(size).as_ivec2() / 2;
        let (left, top) = (room.left + margin.x, room.top + margin.y);
        self.place(RECT { left, top, right: left + size.x as i32, bottom: top + size.y as i32 });
        Ok(())
    }

    fn is_fullscreen(&self) -> bool {
        self.windowed.is_some()
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        let length = size_of::<WINDOWPLACEMENT>() as u32;
        let mut placement =
            self.windowed.unwrap_or(WINDOWPLACEMENT { length, ..Default::default() });
        let keep = SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER;
        // SAFETY: `placement` states its own length, and outlives the calls.
        unsafe {
            if fullscreen {
                GetWindowPlacement(self.window, &mut placement);
                SetWindowLongW(self.window, GWL_STYLE, BARE as i32);
            } else {
                SetWindowLongW(self.window, GWL_STYLE, FRAMED as i32);
                SetWindowPlacement(self.window, &placement);
                SetWindowPos(self.window, null_mut(), 0, 0, 0, 0, keep | SWP_FRAMECHANGED);
            }
        }
        self.windowed = fullscreen.then_some(placement);
        self.cover_monitor();
        Ok(())
    }

    fn video_modes(&self) -> Vec<UVec2> {
        Display::under(self.window).modes()
    }

    fn set_video_mode(&mut self, size: Option<UVec2>) -> Result<()> {
        self.mode = None;
        let changed = size.map(|size| Display::under(self.window).change_mode(size)).transpose();
        self.cover_monitor();
        self.mode = changed?;
        Ok(())
    }

    fn capture_pointer(&mut self, capture: bool) -> Result<()> {
        let (mut area, mut held) = (client_area(self.window), RECT::default());
        // SAFETY: the rectangles and the point outlive the calls, and null frees the pointer.
        unsafe {
            // Wine takes the whole screen to mean no capture, and then motion stops at its edge.
            InflateRect(&mut area, -1, -1);
            // Windows forgets the area whenever the window moves or the display changes.
            GetClipCursor(&mut held);
            if capture && EqualRect(&area, &held) == 0 {
                let mut place = POINT::default();
                GetCursorPos(&mut place);
                ClipCursor(&area);
                // That makes Wine lose track of the pointer, and report the difference as motion.
                SetCursorPos(place.x, place.y);
            } else if !capture && self.captured {
                ClipCursor(null());
            }
            if capture != self.captured {
                ShowCursor((!capture).into());
            }
        }
        self.captured = capture;
        Ok(())
    }

    fn begin_picture(&mut self, size: UVec2) -> Result<&mut [u32]> {
        let kept = self.bitmap.take().filter(|bitmap| bitmap.size() == size);
        Ok(self.bitmap.insert(kept.map_or_else(|| Bitmap::new(size), Ok)?).pixels())
    }

    fn show_picture(&mut self, _: UVec2) -> Result<()> {
        self.bitmap.iter().for_each(|bitmap| bitmap.show(self.window));
        Ok(())
    }
}

impl Windows {
    fn cover_monitor(&self) {
        if self.is_fullscreen() && self.is_visible() {
            self.place(Display::under(self.window).area());
        }
    }

    fn place(&self, area: RECT) {
        let [width, height] = size_of_area(area).as_ivec2().into();
        let flags = SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED;
        // SAFETY: with `SWP_NOZORDER` the null window is not read.
        unsafe { SetWindowPos(self.window, null_mut(), area.left, area.top, width, height, flags) };
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        let _ = self.capture_pointer(false);
    }
}

/// In the desktop's coordinates.
fn client_area(window: HWND) -> RECT {
    let mut area = RECT::default();
    // SAFETY: `area` outlives the calls, and a rectangle is laid out as two points.
    unsafe {
        GetClientRect(window, &mut area);
        MapWindowPoints(window, null_mut(), (&raw mut area).cast::<POINT>(), 2);
    }
    area
}

fn size_of_area(area: RECT) -> UVec2 {
    UVec2::new(area.right.abs_diff(area.left), area.bottom.abs_diff(area.top))
}

/// The release build has an icon as resource 1. In any other this sets none.
fn show_icon(window: HWND) {
    // SAFETY: a small integer in place of a name is how Windows numbers resources.
    unsafe {
        let icon = LoadIconW(GetModuleHandleW(null()), std::ptr::without_provenance(1));
        SendMessageW(window, WM_SETICON, ICON_BIG as usize, icon as isize);
    }
}

/// A double click on a program that can print opens a console, which a player has no use for.
fn close_own_console() {
    // SAFETY: the list has room for the one process asked for.
    unsafe {
        if GetConsoleProcessList(&mut 0, 1) == 1 {
            FreeConsole();
        }
    }
}
