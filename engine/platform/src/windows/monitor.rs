//! The monitor under the window, and its modes.

use super::size_of_area;
use crate::Monitor;
use anyhow::{Result, ensure};
use glam::UVec2;
use std::ptr::{null, null_mut};
use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleW, GetProcAddress};
use windows_sys::Win32::UI::WindowsAndMessaging::SetProcessDPIAware;
use windows_sys::{s, w};

/// Stops Windows from enlarging and blurring the window on a dense monitor.
pub fn use_real_pixels() {
    const PER_MONITOR_V2: isize = -4;
    type SetAwareness = unsafe extern "system" fn(isize) -> i32;
    // SAFETY: `SetAwareness` is that function's signature. It is looked up because systems before
    // Windows 10 lack it, and have only the second call, which does nothing after the first.
    unsafe {
        let user32 = GetModuleHandleW(w!("user32.dll"));
        if let Some(function) = GetProcAddress(user32, s!("SetProcessDpiAwarenessContext")) {
            std::mem::transmute::<unsafe extern "system" fn() -> isize, SetAwareness>(function)(
                PER_MONITOR_V2,
            );
        }
        SetProcessDPIAware();
    }
}

pub struct Display(MONITORINFOEXW);

/// Dropping it brings back the desktop's mode. So does Windows, however the process ends.
pub struct ChangedMode(Display);

impl Display {
    pub fn under(window: HWND) -> Self {
        let mut info = MONITORINFOEXW::default();
        info.monitorInfo.cbSize = size_of::<MONITORINFOEXW>() as u32;
        // SAFETY: `info` states its own size, and outlives the call.
        unsafe {
            let monitor = MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST);
            GetMonitorInfoW(monitor, (&raw mut info).cast());
        }
        Self(info)
    }

    pub fn area(&self) -> RECT {
        self.0.monitorInfo.rcMonitor
    }

    /// What the taskbar leaves.
    pub fn work_area(&self) -> RECT {
        self.0.monitorInfo.rcWork
    }

    pub fn monitor(&self) -> Monitor {
        let refresh_rate = self.mode(ENUM_CURRENT_SETTINGS).map(|it| it.dmDisplayFrequency as f32);
        Monitor { size: size_of_area(self.area()), refresh_rate }
    }

    pub fn modes(&self) -> Vec<UVec2> {
        let all = (0..).map_while(|index| self.mode(index));
        all.map(|mode| UVec2::new(mode.dmPelsWidth, mode.dmPelsHeight)).collect()
    }

    pub fn change_mode(self, size: UVec2) -> Result<ChangedMode> {
        let fields = DM_PELSWIDTH | DM_PELSHEIGHT;
        let mode = DEVMODEW {
            dmFields: fields,
            dmPelsWidth: size.x,
            dmPelsHeight: size.y,
            ..blank_mode()
        };
        // SAFETY: the name ends in a zero, and `mode` states its own size.
        let outcome = unsafe {
            ChangeDisplaySettingsExW(
                self.0.szDevice.as_ptr(),
                &mode,
                null_mut(),
                CDS_FULLSCREEN,
                null(),
            )
        };
        ensure!(outcome == DISP_CHANGE_SUCCESSFUL, "the display refused the video mode");
        Ok(ChangedMode(self))
    }

    fn mode(&self, index: u32) -> Option<DEVMODEW> {
        let mut mode = blank_mode();
        // SAFETY: the name ends in a zero, and `mode` states its own size.
        let found = unsafe { EnumDisplaySettingsW(self.0.szDevice.as_ptr(), index, &mut mode) };
        (found != 0).then_some(mode)
    }
}

impl Drop for ChangedMode {
    fn drop(&mut self) {
        // SAFETY: the name ends in a zero, and a null mode is the desktop's.
        unsafe {
            ChangeDisplaySettingsExW(self.0.0.szDevice.as_ptr(), null(), null_mut(), 0, null())
        };
    }
}

fn blank_mode() -> DEVMODEW {
    DEVMODEW { dmSize: size_of::<DEVMODEW>() as u16, ..Default::default() }
}
