//! What is fired, laid and lit.

use crate::math::{ramp, rectangle, rgb};
use crate::modelling::paint::{GUNMETAL, HAZARD, Paint, RUBBER, SIGNAL, STEEL, riveted};
use crate::modelling::{Design, Detail, Solid, ball, cylinder, lathe, prism, recipe, rod};
use crate::recipe::Recipe;
use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

pub const OLIVE: Paint = Paint::enamel(0x66743e);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("models/missile", (128, 96), Detail::ALL, missile),
        recipe("models/mine", (224, 160), Detail::ALL, mine),
        recipe("models/dynamite", (224, 160), Detail::ALL, dynamite),
    ]
}

/// Upright about its middle, 0.9 m long.
pub fn missile_solids(d: &Design) -> Vec<(Paint, Solid)> {
    let sides = d.sides(4, 8);
    let mut solids = vec![
        (Paint::enamel(0xd8d8cc), cylinder(0.055, -0.42, 0.14, sides)),
        (
            Paint::enamel(0xd03820),
            lathe(&[(0.055, 0.1), (0.08, 0.17), (0.064, 0.31), (0.0, 0.46)], sides),
        ),
    ];
    let fins = [(-0.17, -0.44), (-0.16, -0.34), (0.0, -0.12), (0.16, -0.34), (0.17, -0.44)];
    let pairs = if d.is_coarse() { 1 } else { 2 };
    solids.extend(
        (0..pairs)
            .map(|n| (OLIVE, prism(&fins, 0.012, 0.012).turned(FRAC_PI_4 + FRAC_PI_2 * n as f32))),
    );
    solids
}

fn missile(d: &mut Design) {
    d.part("body", "", [0.0; 3]);
    for (paint, solid) in missile_solids(d) {
        d.add(paint, solid.forward());
    }
    d.add(Paint::light(0xffc860), cylinder(0.045, -0.46, -0.4, d.sides(4, 6)).forward());
    d.marker("exhaust", "body", [0.0, 0.0, 0.46]);
}

fn mine(d: &mut Design) {
    const ORB: Paint = SIGNAL.with(|spot, white| {
        let equator = spot.inside(spot.normal.y.abs() * 0.17 - 0.012);
        white * (0.42 + 0.58 * ramp(-0.6, 0.8, spot.normal.y)) * (1.0 - 0.5 * equator)
    });
    let sides = d.sides(8, 16);
    d.part("base", "", [0.0; 3]);
    d.add(HAZARD, cylinder(0.42, 0.0, 0.09, sides));
    d.part("cover", "base", [0.0, 0.14, 0.0]);
    d.add(GUNMETAL.with(riveted), lathe(&[(0.4, 0.09), (0.2, 0.19)], sides));
    if !d.is_coarse() {
        for n in 0..4 {
            let claw = prism(
                &[(0.14, 0.15), (0.16, 0.3), (0.5, 0.04), (0.5, 0.0), (0.3, 0.0)],
                0.08,
                0.04,
            );
            d.add(STEEL, claw.turned(FRAC_PI_2 * n as f32));
        }
    }
    d.part("orb", "base", [0.0, 0.29, 0.0]);
    d.add(ORB, ball(0.17, d.sides(6, 12)).at(0.0, 0.29, 0.0));
}

fn dynamite(d: &mut Design) {
    const STICK: Paint = Paint::matt(0xd03424).with(|spot, red| {
        let label = rectangle(spot.chart, 1.0, 0.06);
        if spot.normal.y.abs() > 0.9 {
            rgb(0xc8a070)
        } else {
            red.lerp(rgb(0xe8d8b0), spot.inside(label))
        }
    });
    const RADIUS: f32 = 0.062;
    d.part("sticks", "", [0.0; 3]);
    let ring = (0..6).map(|n| Vec2::from_angle(TAU * n as f32 / 6.0) * RADIUS * 2.0);
    for (n, at) in ring.chain([Vec2::ZERO]).enumerate() {
        let top = 0.56 + 0.012 * (n * 5 % 7) as f32;
        d.add(STICK, cylinder(RADIUS, 0.0, top, d.sides(4, 10)).at(at.x, 0.0, at.y));
    }
    d.part("binding", "sticks", [0.0; 3]);
    for y in [0.1, 0.43] {
        d.add(RUBBER, cylinder(RADIUS * 3.2, y, y + 0.05, d.sides(6, 12)).turned(TAU / 12.0));
    }
    let fuse = [[0.0, 0.55, 0.0], [0.01, 0.7, 0.0], [0.06, 0.78, 0.02], [0.14, 0.8, 0.03]];
    fuse.array_windows()
        .for_each(|&[from, to]| d.add(Paint::matt(0xd8cca0), rod(from, to, 0.012, 3)));
    d.marker("fuse", "sticks", fuse[3]);
}
