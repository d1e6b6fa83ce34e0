//! Command's buildings. What is painted pale takes its owner's colour.

use super::chassis::rocket_pod;
use crate::math::{ramp, repeat};
use crate::modelling::paint::{
    GRILLE, GUNMETAL, HAZARD, Paint, STEEL, Spot, masonry, plating, riveted,
};
use crate::modelling::{Design, Detail, block, lathe, prism, recipe, rod, stack};
use crate::recipe::Recipe;
use glam::Vec3;

const CONCRETE: Paint =
    Paint::matt(0xb4ac9c).with(masonry).relief(|spot| 0.7 * masonry(spot, Vec3::ONE).x);
const WINDOWS: Paint = Paint::light(0xffd888).with(|spot, light| {
    light * (1.0 - 0.85 * spot.inside(repeat(spot.chart.x, 0.42).abs() - 0.07))
});
const LATTICE: Paint = Paint::matt(0x8c9094).veil(girders);
const PAINTED: Paint = Paint::enamel(0xf0f0e8).with(riveted).relief(plating);
const ARMOUR: Paint = Paint::enamel(0x8c9088).with(riveted).relief(plating);
const WARNING_LAMP: Paint = Paint::light(0xff4030);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("command/headquarters", (256, 256), Detail::NEAR_AND_FAR, headquarters),
        recipe("command/depot", (256, 192), Detail::NEAR_AND_FAR, depot),
    ]
}

/// A frame with crossed braces.
fn girders(spot: &Spot) -> f32 {
    let brace = |along: f32| repeat(along, 0.9).abs() - 0.08;
    let braces = brace(spot.chart.x + spot.chart.y).min(brace(spot.chart.x - spot.chart.y));
    ramp(0.6 * spot.blur, -0.6 * spot.blur, braces.min(spot.inset - 0.1))
}

/// The right half of a square with cut corners.
fn octagon(half: f32) -> [(f32, f32); 4] {
    [(0.62, -1.0), (1.0, -0.62), (1.0, 0.62), (0.62, 1.0)].map(|(x, z)| (x * half, z * half))
}

/// A stepped bunker with a missile turret on its tower, and a radar on a mast.
fn headquarters(d: &mut Design) {
    d.part("walls", "", [0.0; 3]);
    d.add(CONCRETE, stack(&octagon(5.0), &[(0.0, 1.0), (1.7, 0.88)]));
    d.add(ARMOUR, stack(&octagon(3.3), &[(1.7, 1.0), (3.0, 0.87)]));
    d.add(ARMOUR, stack(&octagon(1.7), &[(3.2, 1.0), (4.7, 0.85)]));
    d.add(WINDOWS, stack(&octagon(1.75), &[(4.7, 0.9), (5.25, 1.05)]));
    d.add(ARMOUR, prism(&[(-5.3, 0.0), (-5.0, 2.1), (-3.0, 2.1), (-3.0, 0.0)], 3.4, 2.8));
    d.add(
        LATTICE,
        stack(&[(0.55, -0.55), (0.55, 0.55)], &[(1.7, 1.0), (8.4, 0.35)]).at(3.3, 0.0, 2.6),
    );
    if d.is_fine() {
        d.add(HAZARD, block(2.6, 0.3, 0.2).at(0.0, 1.7, -5.05));
        d.add(GRILLE, block(2.2, 1.5, 0.3).pitched(0.14).at(0.0, 0.75, -5.1));
        d.add(WINDOWS, stack(&octagon(3.3), &[(2.35, 0.95), (2.62, 0.925)]));
        for z in [-1.4, 0.0, 1.4] {
            d.add(STEEL, lathe(&[(0.5, 1.7), (0.5, 2.9), (0.2, 3.15)], 6).at(-3.7, 0.0, z));
        }
        d.pair(GUNMETAL, rod([2.2, 3.2, -1.2], [2.2, 6.2, -1.2], 0.05, 3));
        d.pair(WARNING_LAMP, block(0.16, 0.16, 0.16).at(2.2, 6.25, -1.2));
    }
    d.part("roofs", "walls", [0.0; 3]);
    d.add(PAINTED, stack(&octagon(3.05), &[(3.0, 1.0), (3.3, 0.93)]));
    d.add(PAINTED, stack(&octagon(2.1), &[(5.25, 1.0), (5.6, 0.86)]));
    d.part("radar", "walls", [3.3, 8.4, 2.6]);
    d.add(PAINTED, prism(&[(-0.1, 0.0), (0.1, 0.8), (0.4, 0.3)], 2.0, 1.5).at(3.3, 8.4, 2.5));
    d.part("turret", "walls", [0.0, 5.6, 0.0]);
    d.add(GUNMETAL, lathe(&[(1.0, 5.6), (0.6, 6.9)], d.sides(4, 8)));
    d.part("launcher", "turret", [0.0, 6.6, 0.0]);
    if d.is_fine() {
        rocket_pod(d, PAINTED, [1.1, 6.6, -0.2], 3, 2.2);
    } else {
        d.pair(PAINTED, block(0.8, 0.6, 2.2).at(1.1, 6.6, -0.2));
    }
}

/// An oil well: a derrick, a nodding pump and two tanks.
fn depot(d: &mut Design) {
    d.part("walls", "", [0.0; 3]);
    d.add(CONCRETE, stack(&octagon(3.0), &[(0.0, 1.0), (0.4, 0.95)]));
    d.part("hull", "walls", [0.0; 3]);
    for z in [-1.15, 1.15] {
        d.add(
            PAINTED,
            lathe(&[(1.0, 0.4), (1.0, 2.2), (0.2, 2.55)], d.sides(3, 9)).at(-1.45, 0.0, z),
        );
    }
    d.add(PAINTED, block(0.9, 0.5, 0.9).at(1.3, 7.0, 1.2));
    d.add(LATTICE, stack(&[(1.1, -1.1), (1.1, 1.1)], &[(0.4, 1.0), (6.8, 0.28)]).at(1.3, 0.0, 1.2));
    if d.is_fine() {
        d.add(GUNMETAL, rod([1.3, 0.4, 1.2], [1.3, 6.8, 1.2], 0.1, 4));
        d.add(WARNING_LAMP, block(0.2, 0.2, 0.2).at(1.3, 7.35, 1.2));
        d.add(
            GUNMETAL,
            prism(&[(-1.9, 0.4), (-1.4, 2.0), (-0.9, 0.4)], 0.7, 0.2).at(1.3, 0.0, 0.0),
        );
        d.part("pump", "hull", [1.3, 2.0, -1.4]);
        d.add(HAZARD, block(0.24, 0.26, 2.2).at(1.3, 2.05, -1.4));
        d.add(
            PAINTED,
            prism(&[(-2.75, 1.5), (-2.8, 2.3), (-2.3, 2.45), (-2.35, 1.8)], 0.34, 0.34)
                .at(1.3, 0.0, 0.0),
        );
    }
}
