//! The HUD's colours.

use glam::Vec4;
use render::SEAT_COLOURS;

pub const WHITE: Vec4 = Vec4::ONE;
pub const BLACK: Vec4 = Vec4::W;
pub const TEXT: Vec4 = rgb(0xe6e4d6);
/// For captions, and for what matters less.
pub const MUTED: Vec4 = rgb(0xa4ac9e);
/// A lamp or a figure that is off.
pub const UNLIT: Vec4 = rgb(0x38403a);
/// For figures, headings and the names of keys.
pub const AMBER: Vec4 = rgb(0xffc044);
pub const GREEN: Vec4 = rgb(0x74e484);
pub const RED: Vec4 = rgb(0xff4c38);
/// A red that is pale enough to show on brick, and through a cyan lens.
pub const HOSTILE: Vec4 = rgb(0xff7c64);
pub const BLUE: Vec4 = rgb(0x6cc8ff);
pub const VIOLET: Vec4 = rgb(0xc890ff);

pub fn seat_colour(seat: usize) -> Vec4 {
    SEAT_COLOURS[seat].extend(1.0)
}

/// Green, amber or red, for a share of full health.
pub fn health_colour(share: f32) -> Vec4 {
    match share {
        ..0.25 => RED,
        ..0.5 => AMBER,
        _ => GREEN,
    }
}

const fn rgb(hex: u32) -> Vec4 {
    let [_, r, g, b] = hex.to_be_bytes();
    Vec4::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0)
}
