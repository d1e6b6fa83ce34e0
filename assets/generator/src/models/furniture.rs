//! The furniture and lamps of Deadline's school.

use crate::math::rgb;
use crate::modelling::paint::{BRASS, GUNMETAL, Paint, SIGNAL, STEEL, WOOD};
use crate::modelling::{Design, Detail, Solid, block, cylinder, lathe, prism, recipe, rod};
use crate::recipe::Recipe;
use std::f32::consts::TAU;

const BEECH: Paint = Paint::matt(0xc88c48).with(WOOD.pattern);
const PAPER: Paint = Paint::matt(0xf4f0e0);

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
    solid.0.retain(|patch| patch.corners[0].normal.y.abs() < 0.95);
    solid
}

fn book(d: &mut Design, colour: u32, turn: f32, [x, y, z]: [f32; 3]) {
    let cover = Paint::matt(colour).with(|spot, cloth| {
        if spot.normal.y.abs() < 0.5 && spot.inset > 0.008 { rgb(0xf0e8d0) } else { cloth }
    });
    d.add(cover, block(0.24, 0.06, 0.32).turned(turn).at(x, y + 0.03, z));
}

fn desk(d: &mut Design) {
    d.part("desk", "", [0.0; 3]);
    d.add(BEECH, prism(&[(-0.6, 0.66), (-0.6, 0.84), (0.02, 0.77), (0.02, 0.66)], 1.1, 1.1));
    d.add(BEECH, block(0.9, 0.22, 0.04).pitched(0.15).at(0.0, 0.74, 0.64));
    if !d.is_coarse() {
        d.add(BEECH, block(0.9, 0.04, 0.36).at(0.0, 0.44, 0.42));
        d.pair(GUNMETAL, tube(rod([0.42, 0.0, 0.3], [0.42, 0.43, 0.3], 0.025, 3)));
    }
    for (z, top) in [(-0.5, 0.66), (0.6, 0.72)] {
        d.pair(GUNMETAL, tube(rod([0.42, 0.0, z], [0.42, top, z], 0.03, 3)));
    }
    if d.is_fine() {
        d.pair(GUNMETAL, block(0.05, 0.04, 1.2).at(0.42, 0.02, 0.05));
        d.pair(GUNMETAL, tube(rod([0.42, 0.0, -0.08], [0.42, 0.66, -0.08], 0.025, 3)));
        d.add(PAPER, block(0.26, 0.01, 0.34).turned(0.25).pitched(0.11).at(0.15, 0.81, -0.27));
    }
}

fn reading_table(d: &mut Design) {
    let (round, thin) = (d.sides(7, 16), d.sides(4, 8));
    let baize = Paint::matt(0x7c4c28).with(|spot, oak| {
        let middle = spot.inside(spot.position.with_y(0.0).length() - 0.7);
        (WOOD.pattern)(spot, oak).lerp(rgb(0x2c6844), middle)
    });
    d.part("table", "", [0.0; 3]);
    d.add(baize, cylinder(0.9, 0.68, 0.75, round));
    d.add(WOOD, tube(lathe(&[(0.42, 0.0), (0.12, 0.35), (0.2, 0.68)], thin)));
    d.add(BRASS, tube(lathe(&[(0.06, 0.75), (0.015, 0.95)], 4)));
    d.add(Paint::light(0x38c070), lathe(&[(0.19, 0.86), (0.14, 0.95), (0.0, 0.98)], thin));
    if !d.is_coarse() {
        book(d, 0xa02c24, 0.3, [0.48, 0.75, 0.1]);
    }
    if d.is_fine() {
        book(d, 0x2c4888, 0.8, [0.47, 0.81, 0.1]);
        d.add(PAPER, block(0.44, 0.02, 0.3).turned(1.1).at(-0.45, 0.76, -0.15));
    }
}

fn planter(d: &mut Design) {
    d.part("pot", "", [0.0; 3]);
    d.add(Paint::matt(0xb86038), lathe(&[(0.22, 0.0), (0.33, 0.42)], d.sides(4, 10)));
    let leaves = d.sides(3, 11);
    for leaf in 0..leaves {
        let blade = prism(&[(0.0, 0.0), (0.03, 0.4), (-0.1, 0.66), (-0.02, 0.35)], 0.2, 0.02);
        let (lean, turn) = (0.2 + 0.27 * (leaf % 3) as f32, TAU * leaf as f32 / leaves as f32);
        d.add(Paint::matt(0x48a048), blade.pitched(-lean).at(0.0, 0.34, -0.08).turned(turn));
    }
}

fn bucket(d: &mut Design) {
    let sides = d.sides(4, 10);
    let pail = Paint::enamel(0xe8c030).with(|spot, yellow| {
        if spot.normal.y > 0.9 && spot.inset > 0.025 { rgb(0x486068) } else { yellow }
    });
    d.part("bucket", "", [0.0; 3]);
    d.add(pail, lathe(&[(0.22, 0.0), (0.3, 0.42)], sides));
    d.add(BEECH, rod([0.0, 0.4, 0.0], [0.14, 1.45, 0.08], 0.018, 4));
    d.add(PAPER, lathe(&[(0.16, 0.41), (0.03, 0.56)], 5));
    if d.is_fine() {
        d.add(STEEL, tube(lathe(&[(0.3, 0.36), (0.31, 0.4)], sides)));
    }
}

/// It hangs from its origin.
fn lamp(d: &mut Design) {
    let sides = d.sides(4, 10);
    d.part("stem", "", [0.0; 3]);
    d.add(BRASS, tube(cylinder(0.02, -0.34, 0.0, 3)));
    d.add(Paint::metal(0x2c6848), lathe(&[(0.42, -0.52), (0.1, -0.34)], sides));
    d.part("bulb", "stem", [0.0, -0.56, 0.0]);
    d.add(SIGNAL, lathe(&[(0.0, -0.7), (0.16, -0.64), (0.22, -0.52)], sides));
}

/// It hangs from its origin, and turns there.
fn beacon(d: &mut Design) {
    d.part("base", "", [0.0; 3]);
    d.add(PAPER, lathe(&[(0.27, -0.08), (0.33, 0.0)], 10));
    d.twin_parts(["red", "blue"], "base", [0.14, -0.2, 0.0]);
    d.pair(
        SIGNAL,
        lathe(&[(0.0, -0.3), (0.08, -0.27), (0.115, -0.2), (0.115, -0.08)], 8).at(0.13, 0.0, 0.0),
    );
}
