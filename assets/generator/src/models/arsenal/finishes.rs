//! The materials that the weapons share.

use crate::models::launcher::scuffed;
use crate::models::prelude::*;

pub const BLUED: Material = metal(0x3e454e).with(oiled);
pub const BRIGHT: Material = metal(0x8e9296).with(oiled);
pub const WALNUT: Material = matt(0x7a4a2a).with(figured);
pub const BAKELITE: Material = matt(0x5c2c1c).with(|point, brown| {
    let groove = point.coverage(repeat(point.position.y, 0.011).abs() - 0.0014);
    sheen(point, brown * (0.8 + 0.5 * noise3(point.position, 0.008, 2, 31)) * (1.0 - 0.5 * groove))
});
pub const DRAB: Material = enamel(0x626c42).with(scuffed);
pub const RED: Material = enamel(0xb43020);
/// The colours of painted markings.
pub const STENCIL: u32 = 0xe0d8b4;
pub const WARNING: u32 = 0xd8a828;

/// The game lights no highlights, so this paints one where the holder would see it.
pub fn sheen(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let highlight = smoothstep(0.86, 1.0, point.normal.dot(vec3(-0.72, 0.68, 0.14)));
    colour + (colour * 0.45 + 0.07) * highlight
}

/// Steel with fine tool marks along it, worn bright at its edges.
pub fn oiled(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let marks = noise3(point.position * vec3(1.0, 1.0, 0.06), 0.002, 2, 32);
    let worn = smoothstep(0.0022, 0.0, point.inset) * noise3(point.position, 0.015, 2, 33);
    sheen(point, (colour * (0.88 + 0.28 * marks)).lerp(rgb(0xa8acb0), 0.6 * worn))
}

/// Varnished wood whose grain runs fore and aft.
fn figured(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let along = point.position * vec3(1.0, 1.0, 0.1);
    let rings = repeat(9.0 * noise3(along, 0.03, 2, 34), 1.0).abs();
    sheen(point, colour * (0.6 + 0.6 * rings + 0.45 * noise3(along, 0.002, 2, 35)))
}

/// Paints a pit, such as a slot or a port, given the signed distance to it. Its lip is bright.
pub fn pierced(point: &SurfacePoint, colour: Vec3, distance: f32) -> Vec3 {
    let lip = point.coverage(distance - 0.0014);
    (colour * (1.0 + 0.7 * lip)).lerp(rgb(0x060606), point.coverage(distance))
}

/// A drum magazine: pressed flutes on its face, and the heads of cartridges round its rim.
pub fn fluted(point: &SurfacePoint, paint: Vec3) -> Vec3 {
    let paint = scuffed(point, paint);
    let radius = point.extent.max_element() / 2.0;
    if point.extent.min_element() < radius {
        let head = vec2(repeat(point.uv.x, point.extent.x / 36.0), point.uv.y).length();
        let size = point.extent.x / 110.0;
        let rim = paint * (1.0 - 0.7 * point.coverage(head - 1.35 * size));
        return rim.lerp(rgb(0xe0b050), point.coverage(head - size));
    }
    let p = polar_repeat(point.uv / radius, 14);
    let flute = (segment(p, vec2(0.42, 0.0), vec2(0.84, 0.0)) - 0.085 * p.x) * radius;
    paint * (1.0 + 0.5 * point.coverage(flute - 0.02 * radius) - point.coverage(flute))
}
