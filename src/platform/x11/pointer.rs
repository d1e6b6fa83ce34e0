//! Capturing the pointer, and reading its raw motion.

use crate::platform::axis::Axis;
use anyhow::Result;
use glam::{UVec2, Vec2};
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::xinput::{ConnectionExt as _, DeviceId, Fp3232, RawMotionEvent, ValuatorMode};
use x11rb::protocol::xproto::{
    ConnectionExt as _, CreateGCAux, Cursor, EventMask, GcontextWrapper, GrabMode, GrabStatus,
    PixmapWrapper, Rectangle, Window,
};
use x11rb::rust_connection::RustConnection;

pub struct Pointer {
    captured: bool,
    window: Window,
    blank_cursor: Cursor,
    screen_size: Vec2,
    /// The device that moved last, and how to read its two axes.
    device: Option<(DeviceId, [Axis; 2])>,
}

impl Pointer {
    pub fn new(connection: &RustConnection, window: Window, screen_size: UVec2) -> Result<Self> {
        Ok(Self {
            captured: false,
            window,
            blank_cursor: blank_cursor(connection, window)?,
            screen_size: screen_size.as_vec2(),
            device: None,
        })
    }

    /// A grab fails while a button or the window manager holds the pointer, so call this often.
    pub fn update_capture(&mut self, connection: &RustConnection, wanted: bool) -> Result<()> {
        if !wanted {
            return self.release(connection);
        }
        if !self.captured {
            let grab = connection.grab_pointer(
                false,
                self.window,
                EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE,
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

    /// How far `event` moved the pointer, rightward and downward.
    pub fn counts(&mut self, connection: &RustConnection, event: &RawMotionEvent) -> Vec2 {
        self.device.take_if(|(id, _)| *id != event.sourceid);
        let (_, axes) = self.device.get_or_insert_with(|| {
            (event.sourceid, axes_of(connection, event.sourceid, self.screen_size))
        });
        // Only the axes that moved have a value.
        let moved = event.valuator_mask.first().copied().unwrap_or(0);
        let mut counts = Vec2::ZERO;
        for (axis, &value) in
            (0..2).filter(|axis| moved >> axis & 1 == 1).zip(&event.axisvalues_raw)
        {
            counts[axis] = axes[axis].motion(to_float(value));
        }
        counts
    }
}

fn axes_of(connection: &RustConnection, device: DeviceId, screen_size: Vec2) -> [Axis; 2] {
    let reply = connection.xinput_xi_query_device(device).ok().and_then(|c| c.reply().ok());
    let classes = reply.iter().flat_map(|reply| &reply.infos).flat_map(|info| &info.classes);
    let mut axes = [Axis::Relative; 2];
    for valuator in classes.filter_map(|class| class.data.as_valuator()) {
        let axis = usize::from(valuator.number);
        let range = to_float(valuator.max) - to_float(valuator.min);
        if axis < 2 && valuator.mode == ValuatorMode::ABSOLUTE {
            let pixels_per_unit = if range > 0.0 { screen_size[axis] / range } else { 1.0 };
            axes[axis] = Axis::Absolute { pixels_per_unit, last: None };
        }
    }
    axes
}

fn to_float(fixed: Fp3232) -> f32 {
    fixed.integral as f32 + fixed.frac as f32 / (1u64 << 32) as f32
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
