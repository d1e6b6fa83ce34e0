//! Cuts a polygon into triangles.

use earcut::Earcut;
use glam::Vec3;

/// Indices of `corners`, running the same way round as they do. It may be concave, or not quite flat.
pub fn triangulate(corners: &[Vec3]) -> Vec<[usize; 3]> {
    let area = |[a, b, c]: [usize; 3]| (corners[b] - corners[a]).cross(corners[c] - corners[a]);
    let fan = (2..corners.len()).map(|last| [0, last - 1, last]);
    let normal = fan.clone().map(area).sum::<Vec3>().normalize_or_zero();
    if normal == Vec3::ZERO || fan.clone().all(|triangle| area(triangle).dot(normal) >= 0.0) {
        return fan.collect();
    }
    // Dropping an axis, unlike turning the polygon, keeps corners that are in line exactly so.
    let dropped = normal.abs().max_position();
    let flat =
        corners.iter().map(|corner| [1, 2].map(|axis| f64::from(corner[(dropped + axis) % 3])));
    let mut indices: Vec<usize> = Vec::new();
    Earcut::new().earcut(flat, &[], &mut indices);
    let turned = |&[a, b, c]: &[usize; 3]| {
        if area([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    indices.as_chunks().0.iter().map(turned).collect()
}
