//! Hiding the pointer and keeping it in the window.

use anyhow::Result;
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt as _, CreateGCAux, Cursor, EventMask, GcontextWrapper, GrabMode, GrabStatus,
    PixmapWrapper, Rectangle, Window,
};
use x11rb::rust_connection::RustConnection;

pub struct PointerGrab {
    captured: bool,
    window: Window,
    blank_cursor: Cursor,
}

impl PointerGrab {
    pub fn new(connection: &RustConnection, window: Window) -> Result<Self> {
        Ok(Self { captured: false, window, blank_cursor: blank_cursor(connection, window)? })
    }

    pub fn is_held(&self) -> bool {
        self.captured
    }

    /// A grab fails while a button or the window manager holds the pointer, so call this often.
    pub fn update(&mut self, connection: &RustConnection, wanted: bool) -> Result<()> {
        if !wanted {
            return self.release(connection);
        }
        if !self.captured {
            let grab = connection.grab_pointer(
                false,
                self.window,
                EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION,
                GrabMode::ASYNC,
                GrabMode::ASYNC,
                self.window,
                self.blank_cursor,
                CURRENT_TIME,
            )?;
            self.captured = grab.reply()?.status == GrabStatus::SUCCESS;
        }
        Ok(())
    }

    pub fn release(&mut self, connection: &RustConnection) -> Result<()> {
        if std::mem::take(&mut self.captured) {
            connection.ungrab_pointer(CURRENT_TIME)?;
            connection.flush()?;
        }
        Ok(())
    }
}

fn blank_cursor(connection: &RustConnection, window: Window) -> Result<Cursor> {
    let pixmap = PixmapWrapper::create_pixmap(connection, 1, window, 1, 1)?;
    let mask = pixmap.pixmap();
    let clear = GcontextWrapper::create_gc(connection, mask, &CreateGCAux::new().foreground(0))?;
    let all = Rectangle { x: 0, y: 0, width: 1, height: 1 };
    connection.poly_fill_rectangle(mask, clear.gcontext(), &[all])?;
    let cursor = connection.generate_id()?;
    connection.create_cursor(cursor, mask, mask, 0, 0, 0, 0, 0, 0, 0, 0)?;
    Ok(cursor)
}
