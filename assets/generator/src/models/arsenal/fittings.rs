//! Shapes and small parts that the weapons share. `from` and `to` are values of Z, rear first.

use super::finishes::{BAKELITE, BLUED, BRIGHT};
use super::hands::Grip;
use super::sweep::sweep;
use crate::models::prelude::*;

/// How many sides something round has: `most` in the hand, and about half as many otherwise.
pub fn sides(m: &Model, most: usize) -> usize {
    if m.is_fine() { most } else { (most / 2).max(4) }
}

/// Spins `(radius, z)` points, from rear to front, about the bore.
pub fn turned(profile: &[(f32, f32)], sides: usize) -> Solid {
    lathe(&profile.iter().map(|&(radius, z)| (radius, -z)).collect::<Vec<_>>(), sides).forward()
}

pub fn pipe(radius: f32, from: f32, to: f32, sides: usize) -> Solid {
    turned(&[(radius, from), (radius, to)], sides)
}

/// A box round the bore, repeated at each `(z, scale)`. In the hand its long edges are bevelled.
pub fn housing(m: &Model, width: f32, height: f32, levels: &[(f32, f32)]) -> Solid {
    let (x, y, bevel) = (width / 2.0, height / 2.0, 0.17 * width.min(height));
    let bevelled = [(x - bevel, -y), (x, bevel - y), (x, y - bevel), (x - bevel, y)];
    let outline: &[_] = if m.is_fine() { &bevelled } else { &[(x, -y), (x, y)] };
    stack(outline, &levels.iter().map(|&(z, scale)| (-z, scale)).collect::<Vec<_>>()).forward()
}

pub fn block(m: &Model, width: f32, height: f32, from: f32, to: f32) -> Solid {
    housing(m, width, height, &[(from, 1.0), (to, 1.0)])
}

/// A handle that fits the hand at `grip`.
pub fn handle(m: &mut Model, material: Material, grip: Grip) {
    let section = |up: f32, x, z| ((grip.at + grip.thumb * up).to_array(), x, z);
    let sections =
        [section(0.07, 0.015, 0.02), section(-0.045, 0.016, 0.02), section(-0.062, 0.02, 0.025)];
    m.add(material, sweep(&sections, Vec3::X, sides(m, 8)));
}

/// With its trigger and guard, below a receiver whose underside is at `y`.
pub fn pistol_grip(m: &mut Model, y: f32, z: f32) {
    let grip = Grip { thumb: vec3(0.0, 1.0, -0.25), ..Grip::upright([0.0, y - 0.06, z]) };
    grip.mark(m, "right_grip", "body");
    handle(m, BAKELITE, grip);
    if m.is_fine() {
        let guard = [(0.0, 0.085), (-0.035, 0.08), (-0.046, 0.02)];
        m.add_cable(BLUED, &guard.map(|(up, ahead)| [0.0, y + up, z - ahead]), 0.004, 3);
        m.add(BRIGHT, rod([0.0, y, z - 0.05], [0.0, y - 0.028, z - 0.058], 0.004, 3));
    }
}

/// Two legs, folded forward from a hinge at `from`.
pub fn bipod(m: &mut Model, y: f32, from: f32, to: f32) {
    m.mirror(BLUED, rod([0.016, y, from], [0.026, y - 0.012, to], 0.006, sides(m, 5)));
    if m.is_fine() {
        let foot = [(to + 0.03, y - 0.008), (to - 0.02, y), (to - 0.005, y - 0.04)];
        m.mirror(BRIGHT, prism(&foot, 0.006, 0.006).at(0.028, 0.0, 0.0));
    }
}

/// A blade with a bright bead, standing on `y`.
pub fn front_sight(m: &mut Model, y: f32, height: f32, z: f32) {
    let top = y + height;
    let blade = [(z + 0.022, y), (z + 0.004, top), (z - 0.004, top), (z - 0.01, y)];
    m.add(BLUED, prism(&blade, 0.014, 0.004));
    if m.is_fine() {
        m.add(emissive(0xff5020), cuboid(0.006, 0.006, 0.01).at(0.0, top, z));
    }
}

/// The part that the game tints, in a brass cup that faces the holder. It ends the current part.
pub fn lamp(m: &mut Model, [x, y, z]: [f32; 3]) {
    if m.is_fine() {
        m.add(BRASS, turned(&[(0.0105, 0.0), (0.0105, -0.012), (0.0, -0.03)], 8).at(x, y, z));
    }
    m.part("ready", "body", [x, y, z]);
    let bulb = [(0.0, 0.008), (0.0055, 0.005), (0.008, -0.001)];
    m.add(SIGNAL, turned(&bulb, sides(m, 6)).at(x, y, z));
}
