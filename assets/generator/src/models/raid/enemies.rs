//! Raid's enemies: one that is tall, one that is round and flies, and one that is low and wide.
//! They are white and black, and each base paints them in a colour that it has nowhere else.

use super::legs::legs;
use crate::models::prelude::*;

const ARMOUR: Material = enamel(0xf0f0f0).with(riveted);
const SLATE: Material = enamel(0x3a3a3a).with(riveted);

/// A soldier's outline, with a visor and a gun for an arm.
pub fn patroller(m: &mut Model) {
    m.part("hips", "", [0.0, 1.35, 0.0]);
    m.add(GUNMETAL, stack(&[(0.28, -0.22), (0.28, 0.22)], &[(1.1, 0.6), (1.35, 1.1), (1.7, 0.9)]));
    legs(m, SLATE, 0.33, [vec2(0.0, 1.32), vec2(-0.24, 0.76), vec2(0.04, 0.18)], 0.29);

    m.part("torso", "hips", [0.0, 1.55, 0.0]);
    let chest = [(0.16, -0.42), (0.5, -0.16), (0.46, 0.3)];
    m.add(ARMOUR, stack(&chest, &[(1.55, 0.65), (2.1, 1.0), (2.3, 0.7)]));
    let helmet = [(0.08, -0.3), (0.21, -0.1), (0.19, 0.2)];
    m.add(SLATE, stack(&helmet, &[(2.28, 0.8), (2.5, 1.1), (2.7, 0.6)]));
    let shoulder = prism(&[(-0.3, 1.98), (0.3, 1.98), (0.22, 2.36), (-0.2, 2.36)], 0.36, 0.24);
    m.mirror(SLATE, shoulder.at(0.58, 0.0, 0.0));
    m.add(GUNMETAL, cuboid(0.24, 0.3, 0.8).at(0.6, 1.8, -0.2));
    let shield = prism(&[(-0.62, 1.3), (0.05, 1.5), (0.1, 2.0), (-0.62, 2.05)], 0.1, 0.14);
    m.add(ARMOUR, shield.at(-0.72, 0.0, 0.0));
    if !m.is_coarse() {
        let gun = cylinder(0.08, 0.55, 1.2, m.sides(4, 7));
        m.add(STEEL.with(perforated), gun.forward().at(0.6, 1.8, 0.0));
        m.add(GRILLE, cuboid(0.56, 0.5, 0.22).at(0.0, 2.0, 0.36));
        m.add(ARMOUR, prism(&[(-0.2, 2.66), (0.3, 2.56), (0.34, 2.9)], 0.06, 0.03));
    }
    m.decal(0x181818, [0.0, 1.98, -0.35], Vec3::NEG_Z, 0.25, |p| {
        band(p.y + p.x.abs() * 0.7, 0.0, 0.1)
    });
    m.part("eye", "torso", [0.0, 2.5, -0.3]);
    m.add(SIGNAL, stack(&[(0.1, -0.35), (0.24, -0.12)], &[(2.44, 1.0), (2.53, 1.0)]));
    m.add(SIGNAL, cuboid(0.3, 0.07, 0.04).at(0.0, 2.16, 0.48));
    m.marker("muzzle", "torso", [0.6, 1.8, -1.25]);
}

/// A hovering eye inside a ring of vanes.
pub fn wanderer(m: &mut Model) {
    const PEARL: Material = enamel(0xf0f0f0).with(|point, white| {
        white.lerp(rgb(0x202020), point.coverage(band(point.position.y, 1.86, 2.0)))
    });
    let sides = m.sides(6, 12);
    m.part("hips", "", [0.0, 1.6, 0.0]);
    m.add(GUNMETAL, lathe(&[(0.2, 0.92), (0.14, 1.05), (0.3, 1.25)], sides));
    m.part("torso", "hips", [0.0, 1.6, 0.0]);
    let shell = lathe(&[(0.28, 1.2), (0.52, 1.45), (0.56, 1.72), (0.42, 2.0), (0.14, 2.14)], sides);
    m.add(PEARL, shell);
    m.add(GUNMETAL, cylinder(0.25, 0.3, 0.62, sides).forward().at(0.0, 1.74, 0.0));
    if !m.is_coarse() {
        m.mirror(STEEL, rod([0.22, 1.28, -0.1], [0.18, 1.28, -0.85], 0.045, 4));
        m.add(BRASS, rod([0.0, 2.1, 0.0], [0.0, 2.6, 0.16], 0.02, 3));
    }
    m.part("rotor", "hips", [0.0, 1.46, 0.0]);
    for turn in [0.0, 1.0, 2.0].map(|third| third * TAU / 3.0) {
        let vane = stack(&[(0.5, -0.14), (0.3, 0.14)], &[(-0.07, 0.8), (0.0, 1.0), (0.07, 0.8)]);
        m.add(ARMOUR, vane.at(0.0, 1.46, 0.92).yawed(turn));
        if !m.is_coarse() {
            m.add(GUNMETAL, cuboid(0.1, 0.05, 0.4).at(0.0, 1.46, 0.66).yawed(turn));
        }
    }
    m.part("eye", "torso", [0.0, 1.74, -0.6]);
    m.add(SIGNAL, sphere(0.19, m.sides(4, 8)).at(0.0, 1.74, -0.58));
    m.marker("muzzle", "torso", [0.0, 1.35, -0.9]);
    m.marker("jet", "hips", [0.0, 0.85, 0.0]);
}

pub fn seeker(m: &mut Model) {
    crab(m, ARMOUR, enamel(0x3a3a3a));
}

/// A seeker in black and gold, with horns and rocket pods. The game enlarges it.
pub fn overseer(m: &mut Model) {
    const GOLD: Material = metal(0xe0b040).with(riveted);
    crab(m, enamel(0x50485c).with(riveted), GOLD);
    m.part("pods", "torso", [0.0, 1.7, 0.2]);
    m.mirror(GOLD.with(perforated), cuboid(0.36, 0.34, 0.8).pitched(0.15).at(0.62, 1.74, 0.25));
    if !m.is_coarse() {
        let horn = lathe(&[(0.09, 0.0), (0.0, 0.75)], 4);
        m.mirror(GOLD, horn.pitched(-0.7).rolled(-0.4).at(0.3, 1.3, -0.7));
    }
}

/// Four arched legs, a shell, and twin guns on its back.
fn crab(m: &mut Model, shell: Material, limbs: Material) {
    m.part("hips", "", [0.0, 0.8, 0.0]);
    m.add(GUNMETAL, cylinder(0.52, 0.55, 0.9, m.sides(4, 8)));
    for (names, z) in [(["right_fore", "left_fore"], -1.0), (["right_hind", "left_hind"], 1.0)] {
        let (hip, knee) = ([0.35, 0.72, 0.3 * z], [0.98, 1.12, 0.72 * z]);
        m.mirrored_parts(names, "hips", hip);
        m.mirror(GUNMETAL, rod(hip, knee, 0.1, m.sides(3, 5)));
        let claw = lathe(&[(0.03, 0.0), (0.21, 0.85), (0.1, 1.32)], m.sides(3, 5));
        m.mirror(limbs, claw.rolled(0.2).pitched(-0.16 * z).at(1.2, 0.0, 0.9 * z));
    }
    m.part("torso", "hips", [0.0, 0.9, 0.0]);
    let plan = [(0.3, -1.0), (0.74, -0.35), (0.68, 0.55), (0.3, 1.0)];
    m.add(shell, stack(&plan, &[(0.82, 0.7), (1.08, 1.0), (1.42, 0.6)]));
    m.add(limbs, prism(&[(-0.4, 1.4), (0.45, 1.4), (0.3, 1.74), (-0.3, 1.7)], 0.56, 0.4));
    let gun = cylinder(0.07, 0.3, 1.25, m.sides(3, 6));
    m.mirror(STEEL.with(perforated), gun.forward().at(0.14, 1.55, 0.0));
    if !m.is_coarse() {
        let mandible = prism(&[(-0.7, 0.95), (-0.75, 0.75), (-1.3, 0.62)], 0.05, 0.14);
        m.mirror(STEEL, mandible.at(0.28, 0.0, 0.0));
        m.add(HAZARD, cuboid(0.5, 0.16, 0.14).at(0.0, 1.1, 0.98));
    }
    m.part("eye", "torso", [0.0, 1.15, -0.95]);
    m.add(SIGNAL, cuboid(0.26, 0.14, 0.14).at(0.0, 1.14, -0.93));
    m.mirror(SIGNAL, cuboid(0.2, 0.08, 0.12).yawed(-0.9).at(0.42, 1.14, -0.74));
    m.marker("muzzle", "torso", [0.0, 1.55, -1.3]);
}
