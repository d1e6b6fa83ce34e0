//! Presenting from a DIB section: Windows copies the picture straight from where it was drawn.

use anyhow::{Result, ensure};
use glam::UVec2;
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::*;

pub struct Bitmap {
    context: HDC,
    handle: HBITMAP,
    start: *mut u32,
    size: UVec2,
}

impl Bitmap {
    pub fn new(size: UVec2) -> Result<Self> {
        let header = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: size.x as i32,
            // Negative puts the top row first.
            biHeight: -(size.y as i32),
            biPlanes: 1,
            biBitCount: 32,
            biCompression: BI_RGB,
            ..Default::default()
        };
        let format = BITMAPINFO { bmiHeader: header, ..Default::default() };
        let mut start = null_mut();
        // SAFETY: `format` and `start` outlive the call, and a null handle only makes a call fail.
        let (context, handle, selected) = unsafe {
            let context = CreateCompatibleDC(null_mut());
            let handle =
                CreateDIBSection(context, &format, DIB_RGB_COLORS, &mut start, null_mut(), 0);
            (context, handle, !SelectObject(context, handle).is_null())
        };
        let bitmap = Self { context, handle, start: start.cast(), size };
        ensure!(selected, "there is no memory for a window of {}x{}", size.x, size.y);
        Ok(bitmap)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn pixels(&mut self) -> &mut [u32] {
        // SAFETY: the section is aligned, zeroed, this long and ours until we are dropped. `show`
        // waits until Windows has read it.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.size.element_product() as usize) }
    }

    pub fn show(&self, window: HWND) {
        let [width, height] = self.size.as_ivec2().into();
        // SAFETY: Windows checks the handles, and reads no more than the section holds.
        unsafe {
            let screen = GetDC(window);
            BitBlt(screen, 0, 0, width, height, self.context, 0, 0, SRCCOPY);
            GdiFlush();
            ReleaseDC(window, screen);
        }
    }
}

impl Drop for Bitmap {
    fn drop(&mut self) {
        // SAFETY: both are ours, and no slice of the pixels outlives `self`.
        unsafe {
            DeleteDC(self.context);
            DeleteObject(self.handle);
        }
    }
}
