//! Command's buildings. What is painted pale takes its owner's colour.

use super::chassis::rocket_pod;
use super::prelude::*;

const CONCRETE: Material =
    matt(0xb4ac9c).with(masonry).bump(|point| 0.7 * masonry(point, Vec3::ONE).x);
const WINDOWS: Material = emissive(0xffd888).with(|point, light| {
    light * (1.0 - 0.85 * point.coverage(repeat(point.uv.x, 0.42).abs() - 0.07))
});
const LATTICE: Material = matt(0x8c9094).opacity(girders);
const PAINTED: Material = enamel(0xf0f0e8).with(riveted).bump(plating);
const ARMOUR: Material = enamel(0x8c9088).with(riveted).bump(plating);
const WARNING_LAMP: Material = emissive(0xff4030);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("command/headquarters", (256, 256), Detail::NEAR_AND_FAR, headquarters),
        recipe("command/depot", (256, 192), Detail::NEAR_AND_FAR, depot),
        recipe("command/turret", (128, 128), Detail::NEAR_AND_FAR, turret),
        recipe("command/repair_pad", (192, 128), Detail::NEAR_AND_FAR, repair_pad),
    ]
}

/// A frame with crossed braces.
fn girders(point: &SurfacePoint) -> f32 {
    let brace = |along: f32| repeat(along, 0.9).abs() - 0.08;
    let braces = brace(point.uv.x + point.uv.y).min(brace(point.uv.x - point.uv.y));
    smoothstep(0.6 * point.footprint, -0.6 * point.footprint, braces.min(point.inset - 0.1))
}

/// The right half of a square with cut corners.
fn octagon(half: f32) -> [(f32, f32); 4] {
    [(0.62, -1.0), (1.0, -0.62), (1.0, 0.62), (0.62, 1.0)].map(|(x, z)| (x * half, z * half))
}

/// A stepped bunker with a missile turret on its tower, and a radar on a mast.
fn headquarters(m: &mut Model) {
    m.part("walls", "", [0.0; 3]);
    m.add(CONCRETE, stack(&octagon(5.0), &[(0.0, 1.0), (1.7, 0.88)]));
    m.add(ARMOUR, stack(&octagon(3.3), &[(1.7, 1.0), (3.0, 0.87)]));
    m.add(ARMOUR, stack(&octagon(1.7), &[(3.2, 1.0), (4.7, 0.85)]));
    m.add(WINDOWS, stack(&octagon(1.75), &[(4.7, 0.9), (5.25, 1.05)]));
    m.add(ARMOUR, prism(&[(-5.3, 0.0), (-5.0, 2.1), (-3.0, 2.1), (-3.0, 0.0)], 3.4, 2.8));
    let mast = stack(&[(0.55, -0.55), (0.55, 0.55)], &[(1.7, 1.0), (8.4, 0.35)]);
    m.add(LATTICE, mast.at(3.3, 0.0, 2.6));
    if m.is_fine() {
        m.add(HAZARD, cuboid(2.6, 0.3, 0.2).at(0.0, 1.7, -5.05));
        m.add(GRILLE, cuboid(2.2, 1.5, 0.3).pitched(0.14).at(0.0, 0.75, -5.1));
        m.add(WINDOWS, stack(&octagon(3.3), &[(2.35, 0.95), (2.62, 0.925)]));
        for z in [-1.4, 0.0, 1.4] {
            m.add(STEEL, lathe(&[(0.5, 1.7), (0.5, 2.9), (0.2, 3.15)], 6).at(-3.7, 0.0, z));
        }
        m.mirror(GUNMETAL, rod([2.2, 3.2, -1.2], [2.2, 6.2, -1.2], 0.05, 3));
        m.mirror(WARNING_LAMP, cuboid(0.16, 0.16, 0.16).at(2.2, 6.25, -1.2));
    }
    m.part("roofs", "walls", [0.0; 3]);
    m.add(PAINTED, stack(&octagon(3.05), &[(3.0, 1.0), (3.3, 0.93)]));
    m.add(PAINTED, stack(&octagon(2.1), &[(5.25, 1.0), (5.6, 0.86)]));
    m.part("radar", "walls", [3.3, 8.4, 2.6]);
    m.add(PAINTED, prism(&[(-0.1, 0.0), (0.1, 0.8), (0.4, 0.3)], 2.0, 1.5).at(3.3, 8.4, 2.5));
    m.part("turret", "walls", [0.0, 5.6, 0.0]);
    m.add(GUNMETAL, lathe(&[(1.0, 5.6), (0.6, 6.9)], m.sides(4, 8)));
    m.part("launcher", "turret", [0.0, 6.6, 0.0]);
    if m.is_fine() {
        rocket_pod(m, PAINTED, [1.1, 6.6, -0.2], 3, 2.2);
    } else {
        m.mirror(PAINTED, cuboid(0.8, 0.6, 2.2).at(1.1, 6.6, -0.2));
    }
}

/// An oil well: a derrick, a nodding pump and two tanks.
fn depot(m: &mut Model) {
    m.part("walls", "", [0.0; 3]);
    m.add(CONCRETE, stack(&octagon(3.0), &[(0.0, 1.0), (0.4, 0.95)]));
    m.part("hull", "walls", [0.0; 3]);
    for z in [-1.15, 1.15] {
        let tank = lathe(&[(1.0, 0.4), (1.0, 2.2), (0.2, 2.55)], m.sides(3, 9));
        m.add(PAINTED, tank.at(-1.45, 0.0, z));
    }
    m.add(PAINTED, cuboid(0.9, 0.5, 0.9).at(1.3, 7.0, 1.2));
    m.add(LATTICE, stack(&[(1.1, -1.1), (1.1, 1.1)], &[(0.4, 1.0), (6.8, 0.28)]).at(1.3, 0.0, 1.2));
    if m.is_fine() {
        m.add(GUNMETAL, rod([1.3, 0.4, 1.2], [1.3, 6.8, 1.2], 0.1, 4));
        m.add(WARNING_LAMP, cuboid(0.2, 0.2, 0.2).at(1.3, 7.35, 1.2));
        let trestle = prism(&[(-1.9, 0.4), (-1.4, 2.0), (-0.9, 0.4)], 0.7, 0.2);
        m.add(GUNMETAL, trestle.at(1.3, 0.0, 0.0));
        m.part("pump", "hull", [1.3, 2.0, -1.4]);
        m.add(HAZARD, cuboid(0.24, 0.26, 2.2).at(1.3, 2.05, -1.4));
        let horsehead = prism(&[(-2.75, 1.5), (-2.8, 2.3), (-2.3, 2.45), (-2.35, 1.8)], 0.34, 0.34);
        m.add(PAINTED, horsehead.at(1.3, 0.0, 0.0));
    }
}

/// A pillbox with two racks of missiles. Its footing is deep, for sloping ground.
fn turret(m: &mut Model) {
    m.part("walls", "", [0.0; 3]);
    m.add(CONCRETE, stack(&octagon(2.0), &[(0.0, 1.0), (1.3, 0.85)]));
    m.add(ARMOUR, stack(&octagon(1.3), &[(1.3, 1.0), (2.2, 0.8)]));
    if m.is_fine() {
        m.add(WINDOWS, stack(&octagon(1.3), &[(1.7, 0.94), (1.9, 0.9)]));
    }
    m.part("turret", "walls", [0.0, 2.2, 0.0]);
    m.add(PAINTED, stack(&octagon(1.2), &[(2.2, 1.0), (2.55, 0.85)]));
    m.add(GUNMETAL, lathe(&[(0.6, 2.55), (0.4, 3.5)], m.sides(4, 8)));
    m.part("launcher", "turret", [0.0, 3.2, 0.0]);
    if m.is_fine() {
        rocket_pod(m, PAINTED, [0.95, 3.2, -0.2], 3, 2.2);
    } else {
        m.mirror(PAINTED, cuboid(0.9, 0.7, 2.2).at(0.95, 3.2, -0.2));
    }
}

/// A deck with a cross on it, a workshop, and a crane that swings.
fn repair_pad(m: &mut Model) {
    m.part("walls", "", [0.0; 3]);
    m.add(CONCRETE, stack(&octagon(3.0), &[(0.0, 1.0), (1.1, 0.92)]));
    let mast = stack(&[(0.3, -0.3), (0.3, 0.3)], &[(1.1, 1.0), (3.2, 0.7)]);
    m.add(ARMOUR, mast.at(1.7, 0.0, 1.7));
    if m.is_fine() {
        for z in [-0.9, -0.2] {
            m.add(STEEL, cylinder(0.26, 1.1, 1.8, 6).at(-2.3, 0.0, z));
        }
        m.add(WINDOWS, cuboid(1.9, 0.25, 1.15).at(-0.9, 1.6, 1.95));
    }
    m.part("deck", "walls", [0.0; 3]);
    m.add(PAINTED, cuboid(3.2, 0.12, 1.0).at(0.0, 1.16, -0.6));
    m.add(PAINTED, cuboid(1.0, 0.16, 3.2).at(0.0, 1.18, -0.6));
    m.add(
        PAINTED,
        prism(&[(1.4, 1.1), (1.4, 2.0), (2.5, 2.3), (2.5, 1.1)], 1.8, 1.8).at(-0.9, 0.0, 0.0),
    );
    m.part("radar", "walls", [1.7, 3.2, 1.7]);
    m.add(HAZARD, cuboid(0.3, 0.3, 3.0).at(1.7, 3.35, 0.9));
    m.add(GUNMETAL, rod([1.7, 2.4, -0.4], [1.7, 3.2, -0.4], 0.08, 3));
}
