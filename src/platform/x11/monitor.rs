//! The monitor under the window.

use glam::IVec2;
use std::ops::RangeInclusive;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt as _, Window};
use x11rb::rust_connection::RustConnection;

/// Virtual displays report rates of zero, or nonsense.
const BELIEVABLE_HZ: RangeInclusive<f32> = 20.0..=1000.0;

/// Frames a second of the monitor that shows the middle of `window`.
pub fn refresh_rate(connection: &RustConnection, root: Window, window: Window) -> Option<f32> {
    let geometry = connection.get_geometry(window).ok()?.reply().ok()?;
    let (x, y) = ((geometry.width / 2) as i16, (geometry.height / 2) as i16);
    let middle = connection.translate_coordinates(window, root, x, y).ok()?.reply().ok()?;
    let middle = IVec2::new(middle.dst_x.into(), middle.dst_y.into());

    let screen = connection.randr_get_screen_resources_current(root).ok()?.reply().ok()?;
    let mut monitors = screen.crtcs.iter().filter_map(|&crtc| {
        connection.randr_get_crtc_info(crtc, screen.config_timestamp).ok()?.reply().ok()
    });
    let monitor = monitors.find(|monitor| {
        let within = middle - IVec2::new(monitor.x.into(), monitor.y.into());
        (0..monitor.width.into()).contains(&within.x)
            && (0..monitor.height.into()).contains(&within.y)
    })?;
    let mode = screen.modes.iter().find(|mode| mode.id == monitor.mode)?;
    let rate = mode.dot_clock as f32 / (f32::from(mode.htotal) * f32::from(mode.vtotal));
    BELIEVABLE_HZ.contains(&rate).then_some(rate)
}
