//! The furniture and lamps of Deadline's school.

use super::prelude::*;

const BEECH: Material = matt(0xc88c48).with(WOOD.pattern);
const PAPER: Material = matt(0xf4f0e0);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("school/desk", (128, 128), Detail::ALL, desk),
        recipe("school/table", (128, 128), Detail::ALL, reading_table),
        recipe("school/planter", (96, 96), Detail::NEAR_AND_FAR, planter),
        recipe("school/bucket", (96, 64), Detail::NEAR_AND_FAR, bucket),
        recipe("school/lamp", (64, 64), Detail::NEAR_AND_FAR, lamp),
        recipe("school/beacon", (64, 64), Detail::ONE, beacon),
    ]
}

/// Leaves out the ends of an upright shape, which never show.
fn tube(mut solid: Solid) -> Solid {
    solid.0.retain(|chart| chart.vertices[0].normal.y.abs() < 0.95);
    solid
}

fn book(m: &mut Model, colour: u32, turn: f32, [x, y, z]: [f32; 3]) {
    let cover = matt(colour).with(|point, cloth| {
        if point.normal.y.abs() < 0.5 && point.inset > 0.008 { rgb(0xf0e8d0) } else { cloth }
    });
    m.add(cover, cuboid(0.24, 0.06, 0.32).yawed(turn).at(x, y + 0.03, z));
}

fn desk(m: &mut Model) {
    m.part("desk", "", [0.0; 3]);
    m.add(BEECH, prism(&[(-0.6, 0.66), (-0.6, 0.84), (0.02, 0.77), (0.02, 0.66)], 1.1, 1.1));
    m.add(BEECH, cuboid(0.9, 0.22, 0.04).pitched(0.15).at(0.0, 0.74, 0.64));
    if !m.is_coarse() {
        m.add(BEECH, cuboid(0.9, 0.04, 0.36).at(0.0, 0.44, 0.42));
        m.mirror(GUNMETAL, tube(rod([0.42, 0.0, 0.3], [0.42, 0.43, 0.3], 0.025, 3)));
    }
    for (z, top) in [(-0.5, 0.66), (0.6, 0.72)] {
        m.mirror(GUNMETAL, tube(rod([0.42, 0.0, z], [0.42, top, z], 0.03, 3)));
    }
    if m.is_fine() {
        m.mirror(GUNMETAL, cuboid(0.05, 0.04, 1.2).at(0.42, 0.02, 0.05));
        m.mirror(GUNMETAL, tube(rod([0.42, 0.0, -0.08], [0.42, 0.66, -0.08], 0.025, 3)));
        m.add(PAPER, cuboid(0.26, 0.01, 0.34).yawed(0.25).pitched(0.11).at(0.15, 0.81, -0.27));
    }
}

fn reading_table(m: &mut Model) {
    let (round, thin) = (m.sides(7, 16), m.sides(4, 8));
    let baize = matt(0x7c4c28).with(|point, oak| {
        let middle = point.coverage(point.position.with_y(0.0).length() - 0.7);
        (WOOD.pattern)(point, oak).lerp(rgb(0x2c6844), middle)
    });
    m.part("table", "", [0.0; 3]);
    m.add(baize, cylinder(0.9, 0.68, 0.75, round));
    m.add(WOOD, tube(lathe(&[(0.42, 0.0), (0.12, 0.35), (0.2, 0.68)], thin)));
    m.add(BRASS, tube(lathe(&[(0.06, 0.75), (0.015, 0.95)], 4)));
    m.add(emissive(0x38c070), lathe(&[(0.19, 0.86), (0.14, 0.95), (0.0, 0.98)], thin));
    if !m.is_coarse() {
        book(m, 0xa02c24, 0.3, [0.48, 0.75, 0.1]);
    }
    if m.is_fine() {
        book(m, 0x2c4888, 0.8, [0.47, 0.81, 0.1]);
        m.add(PAPER, cuboid(0.44, 0.02, 0.3).yawed(1.1).at(-0.45, 0.76, -0.15));
    }
}

fn planter(m: &mut Model) {
    m.part("pot", "", [0.0; 3]);
    m.add(matt(0xb86038), lathe(&[(0.22, 0.0), (0.33, 0.42)], m.sides(4, 10)));
    let leaves = m.sides(3, 11);
    for leaf in 0..leaves {
        let blade = prism(&[(0.0, 0.0), (0.03, 0.4), (-0.1, 0.66), (-0.02, 0.35)], 0.2, 0.02);
        let (lean, turn) = (0.2 + 0.27 * (leaf % 3) as f32, TAU * leaf as f32 / leaves as f32);
        m.add(matt(0x48a048), blade.pitched(-lean).at(0.0, 0.34, -0.08).yawed(turn));
    }
}

fn bucket(m: &mut Model) {
    let sides = m.sides(4, 10);
    let pail = enamel(0xe8c030).with(|point, yellow| {
        if point.normal.y > 0.9 && point.inset > 0.025 { rgb(0x486068) } else { yellow }
    });
    m.part("bucket", "", [0.0; 3]);
    m.add(pail, lathe(&[(0.22, 0.0), (0.3, 0.42)], sides));
    m.add(BEECH, rod([0.0, 0.4, 0.0], [0.14, 1.45, 0.08], 0.018, 4));
    m.add(PAPER, lathe(&[(0.16, 0.41), (0.03, 0.56)], 5));
    if m.is_fine() {
        m.add(STEEL, tube(lathe(&[(0.3, 0.36), (0.31, 0.4)], sides)));
    }
}

/// It hangs from its origin.
fn lamp(m: &mut Model) {
    let sides = m.sides(4, 10);
    m.part("stem", "", [0.0; 3]);
    m.add(BRASS, tube(cylinder(0.02, -0.34, 0.0, 3)));
    m.add(metal(0x2c6848), lathe(&[(0.42, -0.52), (0.1, -0.34)], sides));
    m.part("bulb", "stem", [0.0, -0.56, 0.0]);
    m.add(SIGNAL, lathe(&[(0.0, -0.7), (0.16, -0.64), (0.22, -0.52)], sides));
}

/// It hangs from its origin, and turns there.
fn beacon(m: &mut Model) {
    m.part("base", "", [0.0; 3]);
    m.add(PAPER, lathe(&[(0.27, -0.08), (0.33, 0.0)], 10));
    m.mirrored_parts(["red", "blue"], "base", [0.14, -0.2, 0.0]);
    let dome = lathe(&[(0.0, -0.3), (0.08, -0.27), (0.115, -0.2), (0.115, -0.08)], 8);
    m.mirror(SIGNAL, dome.at(0.13, 0.0, 0.0));
}
