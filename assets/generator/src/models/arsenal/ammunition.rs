//! Ammunition to pick up, larger than life and each with an outline of its own.

use super::finishes::{DRAB, RED, STENCIL, WARNING, fluted};
use super::fittings::{sides, turned};
use super::sticky_charge::OCHRE;
use crate::models::prelude::*;
use crate::models::weapons::OLIVE;

/// Paints `words` on the front and the back of a box that is `depth` deep.
fn label(m: &mut Model, colour: u32, words: &'static str, y: f32, depth: f32) {
    for side in [-1.0, 1.0] {
        let middle = [0.0, y, side * depth / 2.0];
        m.decal(colour, middle, Vec3::Z * side, 0.01, move |p| text(p, words, 0.12));
    }
}

/// A tin, with a drum standing in it.
pub fn bullet_box(m: &mut Model) {
    m.part("box", "", [0.0; 3]);
    m.add(OLIVE, cuboid(0.6, 0.28, 0.3).at(0.0, 0.14, 0.0));
    m.add(enamel(WARNING), cuboid(0.63, 0.05, 0.33).at(0.0, 0.29, 0.0));
    label(m, STENCIL, "LK 42", 0.13, 0.3);
    let standing = |solid: Solid| solid.forward().at(0.0, 0.44, 0.0);
    m.add(enamel(0x8c9860).with(fluted), standing(cylinder(0.26, -0.06, 0.06, sides(m, 16))));
    m.add(BRASS, standing(cylinder(0.06, -0.08, 0.08, sides(m, 8))));
    if m.is_fine() {
        m.mirror(STEEL, cuboid(0.04, 0.04, 0.16).at(0.32, 0.19, 0.0));
    }
}

/// A row of cartridges, standing in their clip.
pub fn round_clip(m: &mut Model) {
    let round = sides(m, 7);
    m.part("clip", "", [0.0; 3]);
    m.add(GUNMETAL.with(riveted), cuboid(0.7, 0.13, 0.14).at(0.0, 0.065, 0.0));
    for x in [0.056, 0.168, 0.28] {
        let case = lathe(&[(0.054, 0.12), (0.05, 0.46), (0.032, 0.52)], round);
        m.mirror(metal(0xe8b84c), case.at(x, 0.0, 0.0));
        m.mirror(RED, lathe(&[(0.032, 0.52), (0.028, 0.63), (0.0, 0.74)], round).at(x, 0.0, 0.0));
    }
}

/// Two charges, standing on their magnets on a low crate.
pub fn charge_crate(m: &mut Model) {
    let round = sides(m, 10);
    m.part("crate", "", [0.0; 3]);
    m.add(WOOD, cuboid(0.78, 0.22, 0.42).at(0.0, 0.11, 0.0));
    m.mirror(matt(0x5c4024), cuboid(0.07, 0.24, 0.45).at(0.365, 0.12, 0.0));
    label(m, 0x181410, "H3", 0.11, 0.42);
    let placed = |solid: Solid| solid.at(0.175, 0.22, 0.0);
    m.mirror(RED, placed(cylinder(0.165, 0.0, 0.06, round)));
    m.mirror(OCHRE, placed(lathe(&[(0.145, 0.06), (0.04, 0.3)], round)));
    m.mirror(RUBBER, placed(rod([-0.1, 0.44, 0.0], [0.1, 0.44, 0.0], 0.026, 4)));
    for x in [-0.095, 0.095] {
        m.mirror(STEEL, placed(rod([0.0, 0.28, 0.0], [x, 0.44, 0.0], 0.016, 3)));
    }
}

/// A long case, with a missile propped on it as if about to leave.
pub fn guided_case(m: &mut Model) {
    let round = sides(m, 8);
    m.part("case", "", [0.0; 3]);
    m.add(enamel(0x5e7482).with(riveted), cuboid(0.36, 0.2, 0.96).at(0.0, 0.1, 0.0));
    for z in [-0.42, 0.42] {
        m.add(HAZARD, cuboid(0.39, 0.22, 0.14).at(0.0, 0.11, z));
    }
    m.mirror(emissive(0xffa830), cuboid(0.01, 0.1, 0.2).at(0.182, 0.1, 0.0));
    m.add(GUNMETAL, prism(&[(-0.2, 0.2), (-0.16, 0.46), (0.1, 0.2)], 0.12, 0.05));
    let aimed = |solid: Solid| solid.pitched(0.35).at(0.0, 0.48, 0.0);
    m.add(enamel(0xd8d8cc), aimed(turned(&[(0.06, 0.36), (0.09, 0.22), (0.09, -0.24)], round)));
    m.add(RED, aimed(turned(&[(0.09, -0.24), (0.06, -0.37), (0.0, -0.44)], round)));
    let wing = [(0.32, -0.24), (0.18, -0.24), (-0.08, 0.0), (0.18, 0.24), (0.32, 0.24)];
    for roll in [-FRAC_PI_4, FRAC_PI_4] {
        m.add(DRAB, aimed(prism(&wing, 0.014, 0.014).rolled(roll)));
    }
}
