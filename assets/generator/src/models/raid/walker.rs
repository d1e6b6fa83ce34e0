//! The player's walker. It is seen from behind, so its back has the most to look at.

use super::legs::legs;
use crate::models::prelude::*;

const ORANGE: Material = enamel(0xf09020).with(riveted);
const IVORY: Material = enamel(0xd8d8d0).with(riveted);

pub fn walker(m: &mut Model) {
    m.part("hips", "", [0.0, 1.15, 0.0]);
    let pelvis = [(0.2, -0.34), (0.3, 0.0), (0.2, 0.34)];
    m.add(GUNMETAL, stack(&pelvis, &[(0.92, 0.6), (1.1, 1.0), (1.3, 0.9)]));
    legs(m, ORANGE, 0.46, [vec2(0.0, 1.12), vec2(0.48, 0.74), vec2(-0.02, 0.2)], 0.27);
    torso(m);
    engine(m);
    cannons(m);
    m.part("eye", "torso", [0.0, 1.6, 0.7]);
    // Louvres, since two round nozzles would look like eyes.
    for y in [1.45, 1.55, 1.65] {
        m.add(SIGNAL, cuboid(0.68, 0.05, 0.03).at(0.0, y, 0.84));
    }
    m.marker("right_jet", "torso", [0.17, 1.42, 0.95]);
    m.marker("left_jet", "torso", [-0.17, 1.42, 0.95]);
}

fn torso(m: &mut Model) {
    m.part("torso", "hips", [0.0, 1.3, 0.0]);
    let plan = [(0.16, -0.82), (0.5, -0.35), (0.54, 0.3), (0.42, 0.52)];
    m.add(ORANGE, stack(&plan, &[(1.3, 0.6), (1.52, 1.0), (1.82, 1.0), (2.04, 0.7)]));
    m.add(LENS, prism(&[(-0.8, 1.8), (-0.3, 1.8), (-0.3, 2.08), (-0.56, 2.05)], 0.4, 0.3));
    m.add(IVORY, prism(&[(-0.3, 2.0), (0.4, 2.0), (0.4, 2.2), (-0.36, 2.24)], 0.5, 0.44));
    m.decal(0x20242c, [0.0, 2.11, 0.4], Vec3::Z, 0.05, |p| text(p, "07", 0.13));
    m.decal(0xc83020, [0.0, 2.22, 0.0], Vec3::Y, 0.1, |p| {
        band(p.x.abs(), 0.04, 0.12).max(p.y.abs() - 0.4)
    });
    if m.is_fine() {
        m.mirror(BLACK, cylinder(0.07, 0.0, 0.04, 6).forward().at(0.11, 2.15, -0.33));
        m.add(GUNMETAL, rod([-0.4, 1.9, 0.35], [-0.46, 2.65, 0.5], 0.012, 3));
    }
}

fn engine(m: &mut Model) {
    m.add(GUNMETAL, prism(&[(0.4, 1.36), (0.66, 1.4), (0.7, 1.92), (0.4, 1.98)], 0.86, 0.72));
    m.add(BLACK, prism(&[(0.6, 1.34), (0.84, 1.38), (0.84, 1.72), (0.6, 1.76)], 0.84, 0.8));
    m.add(ORANGE, prism(&[(0.6, 1.76), (0.9, 1.71), (0.9, 1.76), (0.6, 1.84)], 0.94, 0.9));
    if m.is_fine() {
        m.add(GRILLE, cuboid(0.56, 0.08, 0.05).at(0.0, 1.88, 0.69));
        m.add(HAZARD, cuboid(0.9, 0.08, 0.3).at(0.0, 1.33, 0.72));
    }
}

fn cannons(m: &mut Model) {
    m.mirrored_parts(["right_gun", "left_gun"], "torso", [0.72, 1.65, 0.0]);
    let housing =
        [(-0.5, 1.5), (0.38, 1.46), (0.48, 1.7), (0.3, 1.95), (-0.32, 1.92), (-0.5, 1.76)];
    m.mirror(IVORY, prism(&housing, 0.36, 0.28).at(0.74, 0.0, 0.0));
    let sides = m.sides(4, 8);
    let jacket = cylinder(0.105, 0.45, 0.95, sides);
    m.mirror(GUNMETAL.with(perforated), jacket.forward().at(0.72, 1.65, 0.0));
    m.mirror(STEEL, cylinder(0.06, 0.9, 1.3, sides).forward().at(0.72, 1.65, 0.0));
    if m.is_fine() {
        m.mirror(GUNMETAL, cylinder(0.16, 0.5, 0.98, 8).sideways().at(0.0, 1.68, 0.0));
        m.mirror(GRILLE, cuboid(0.22, 0.2, 0.08).at(0.74, 1.6, 0.44));
        m.mirror(emissive(0xff4020), cuboid(0.16, 0.04, 0.06).at(0.74, 1.82, 0.39));
    }
    m.decal(0xf09020, [0.0, 1.95, 0.0], Vec3::Y, 0.06, |p| band(p.x.abs(), 0.68, 0.8));
    m.marker("right_muzzle", "right_gun", [0.72, 1.65, -1.35]);
    m.marker("left_muzzle", "left_gun", [-0.72, 1.65, -1.35]);
}
