//! Deadline's student and proctor, with a part for each joint that the game turns.

use crate::math::{line, ramp, rectangle, repeat, rgb};
use crate::modelling::paint::{BLACK, BRASS, Paint, SIGNAL, STEEL, Spot};
use crate::modelling::{Design, Detail, ball, block, cylinder, lathe, prism, recipe, rod, stack};
use crate::noise::solid;
use crate::recipe::Recipe;
use glam::{Vec3, vec2, vec3};

const SKIN: Paint = Paint::matt(0xf0b890);
const HAIR: Paint = Paint::matt(0x8c4c24).with(strands);
const JACKET: Paint = Paint::matt(0xe8402c).with(folds);
const SLEEVE: Paint = Paint::matt(0xf4ecd8).with(folds);
const JEANS: Paint = Paint::matt(0x4870b0).with(folds);
const CANVAS: Paint = Paint::matt(0xf8c030).with(stitched);
const GOWN: Paint = Paint::matt(0x58407c).with(pleats);
const PALLOR: Paint = Paint::matt(0xd8e0c4);
const CAP: Paint = Paint::matt(0x34284c);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("school/student", (256, 256), Detail::NEAR_AND_FAR, student),
        recipe("school/proctor", (256, 256), Detail::NEAR_AND_FAR, proctor),
    ]
}

fn strands(spot: &Spot, colour: Vec3) -> Vec3 {
    colour * (0.65 + 0.7 * solid(spot.position * vec3(1.0, 0.12, 1.0), 0.02, 2, 7))
}

fn folds(spot: &Spot, colour: Vec3) -> Vec3 {
    colour * (0.8 + 0.4 * solid(spot.position * vec3(0.35, 1.0, 0.35), 0.045, 2, 8))
}

fn stitched(spot: &Spot, colour: Vec3) -> Vec3 {
    colour * (1.0 - 0.35 * spot.inside((spot.inset - 0.014).abs() - 0.004))
}

fn pleats(spot: &Spot, colour: Vec3) -> Vec3 {
    let wander = 0.08 * solid(spot.position, 0.5, 1, 9);
    let pleat = colour * (0.62 + 5.5 * repeat(spot.chart.x + wander, 0.24).abs());
    pleat.lerp(rgb(0xd8a838), ramp(0.05, 0.04, (spot.position.y - 0.24).abs()))
}

fn student(d: &mut Design) {
    let (round, thin) = (d.sides(4, 12), d.sides(3, 8));
    d.part("hips", "", [0.0, 0.84, 0.0]);
    let waist = [(0.11, -0.11), (0.18, -0.05), (0.18, 0.06), (0.11, 0.12)];
    d.add(JEANS, stack(&waist, &[(0.74, 0.92), (0.9, 1.0)]));

    d.part("chest", "hips", [0.0, 0.88, 0.0]);
    d.add(JACKET, stack(&waist, &[(0.9, 1.1), (1.22, 1.22), (1.31, 1.05), (1.35, 0.5)]));
    d.add(Paint::matt(0x30304c), stack(&waist, &[(0.85, 1.06), (0.9, 1.1)]));
    d.add(SLEEVE, lathe(&[(0.13, 1.31), (0.1, 1.39)], thin));
    let pack = [(0.16, -0.07), (0.16, 0.04), (0.11, 0.08)];
    d.add(
        CANVAS,
        stack(&pack, &[(0.93, 0.92), (0.98, 1.0), (1.23, 1.0), (1.31, 0.7)]).at(0.0, 0.0, 0.2),
    );
    d.add(Paint::matt(0x2c8c94).with(stitched), block(0.21, 0.14, 0.06).at(0.0, 1.04, 0.3));
    d.mark(0x40342c, [0.0, 1.19, 0.28], Vec3::Z, 0.05, |p| {
        line(p, vec2(-0.1, 0.0), vec2(0.1, 0.0)) - 0.006
    });
    d.mark(0xe0a828, [0.0, 1.15, -0.13], Vec3::NEG_Z, 0.1, |p| {
        (p.x.abs() - 0.12).abs().max(p.y - 0.15) - 0.022
    });
    d.mark(0xf4ecd8, [0.0, 1.1, -0.13], Vec3::NEG_Z, 0.1, |p| rectangle(p, 0.008, 0.2));

    d.part("head", "chest", [0.0, 1.37, 0.0]);
    d.add(SKIN, ball(0.175, round).at(0.0, 1.52, 0.0));
    let mop = [(0.15, -0.07), (0.195, 0.0), (0.19, 0.08), (0.13, 0.16), (0.0, 0.195)];
    d.add(HAIR, lathe(&mop, round).pitched(0.75).at(0.0, 1.55, 0.03));
    if d.is_fine() {
        d.pair(SKIN, ball(0.04, 4).at(0.18, 1.5, -0.01));
        d.add(SKIN, ball(0.03, 4).at(0.0, 1.49, -0.175));
        for (turn, lean) in [(0.3, 0.5), (2.4, 0.7), (4.2, 0.6)] {
            let tuft = lathe(&[(0.09, 0.13), (0.0, 0.24)], 4);
            d.add(HAIR, tuft.pitched(lean * 0.6).turned(turn).at(0.0, 1.55, 0.03));
        }
    }
    for (colour, radius) in [(0xffffff, 0.03), (0x282018, 0.017)] {
        d.mark(colour, [0.0, 1.535, -0.16], Vec3::NEG_Z, 0.06, move |p| {
            vec2(p.x.abs() - 0.065, p.y).length() - radius
        });
    }
    d.mark(0x8c3c30, [0.0, 1.44, -0.15], Vec3::NEG_Z, 0.06, |p| rectangle(p, 0.035, 0.006));

    let right = ["right_arm", "right_forearm", "right_thigh", "right_shin"];
    let left = ["left_arm", "left_forearm", "left_thigh", "left_shin"];
    for (side, [arm, forearm, thigh, shin]) in [(1.0, right), (-1.0, left)] {
        let (x, hip) = (0.245 * side, 0.095 * side);
        d.part(arm, "chest", [x, 1.26, 0.0]);
        d.add(SLEEVE, lathe(&[(0.06, 1.0), (0.082, 1.24), (0.05, 1.31)], thin).at(x, 0.0, 0.0));
        d.part(forearm, arm, [x, 1.03, 0.0]);
        d.add(SLEEVE, lathe(&[(0.05, 0.84), (0.06, 1.06)], thin).at(x, 0.0, 0.0));
        d.add(SKIN, ball(0.056, thin.min(6)).at(x, 0.8, 0.0));
        if side > 0.0 {
            d.add(
                STEEL,
                lathe(&[(0.05, 0.6), (0.028, 0.68), (0.028, 0.8)], thin).at(x, 0.0, -0.02),
            );
            d.marker("torch", forearm, [x, 0.58, -0.02]);
        }
        d.part(thigh, "hips", [hip, 0.8, 0.0]);
        d.add(JEANS, lathe(&[(0.075, 0.42), (0.098, 0.82)], thin).at(hip, 0.0, 0.0));
        d.part(shin, thigh, [hip, 0.45, 0.0]);
        d.add(JEANS, lathe(&[(0.066, 0.1), (0.076, 0.48)], thin).at(hip, 0.0, 0.0));
        let shoe = [(0.08, 0.0), (0.08, 0.12), (-0.05, 0.12), (-0.19, 0.055), (-0.19, 0.0)];
        let trainer = Paint::matt(0xffffff).with(|spot, white| {
            white.lerp(rgb(0xe03828), spot.inside((spot.position.y - 0.07).abs() - 0.025))
        });
        d.add(trainer, prism(&shoe, 0.14, 0.12).at(hip, 0.0, 0.0));
    }
}

fn proctor(d: &mut Design) {
    let (round, thin) = (d.sides(4, 12), d.sides(3, 7));
    d.part("gown", "", [0.0, 1.3, 0.0]);
    d.add(GOWN, lathe(&[(0.58, 0.14), (0.43, 0.7), (0.31, 1.35)], round));
    for (side, name) in [(1.0, "right_foot"), (-1.0, "left_foot")] {
        d.part(name, "", [0.16 * side, 0.9, 0.0]);
        let shoe = [(0.1, 0.0), (0.1, 0.2), (-0.08, 0.2), (-0.42, 0.04), (-0.42, 0.0)];
        d.add(Paint::metal(0x282428), prism(&shoe, 0.15, 0.1).at(0.16 * side, 0.0, 0.0));
    }

    d.part("chest", "gown", [0.0, 1.3, 0.0]);
    d.add(GOWN, lathe(&[(0.31, 1.25), (0.35, 1.72)], round));
    let hood = Paint::matt(0xb82030).with(folds);
    d.add(hood, lathe(&[(0.45, 1.62), (0.41, 1.8), (0.26, 1.92), (0.1, 1.97)], round));
    d.pair(Paint::matt(0xffffff), block(0.07, 0.26, 0.02).pitched(0.5).at(0.045, 1.82, -0.36));
    d.pair(
        hood,
        prism(&[(0.2, 1.9), (0.27, 2.2), (0.0, 2.08), (-0.1, 1.9)], 0.04, 0.02)
            .rolled(-0.3)
            .at(-0.4, 0.14, 0.0),
    );

    d.part("head", "chest", [0.0, 1.95, -0.05]);
    let skull = [(0.03, 1.86), (0.11, 1.95), (0.175, 2.1), (0.18, 2.22), (0.15, 2.3)];
    d.add(PALLOR, lathe(&skull, round).at(0.0, 0.0, -0.07));
    d.add(PALLOR, prism(&[(-0.22, 2.17), (-0.38, 2.05), (-0.36, 2.0), (-0.2, 2.04)], 0.06, 0.025));
    d.pair(
        Paint::light(0xd8ff70),
        cylinder(0.048, 0.0, 0.02, thin + 1).forward().at(0.08, 2.15, -0.228),
    );
    d.pair(BLACK, block(0.13, 0.035, 0.04).rolled(0.45).at(0.08, 2.205, -0.245));
    d.pair(
        Paint::matt(0xf0f0f0).with(strands),
        lathe(&[(0.09, 0.0), (0.0, 0.2)], 4).rolled(-1.9).at(0.14, 2.18, -0.02),
    );
    d.mark(0x301820, [0.0, 1.97, -0.18], Vec3::NEG_Z, 0.08, |p| {
        (p.y - 5.0 * p.x * p.x).abs().max(p.x.abs() - 0.055) - 0.009
    });
    d.add(CAP, cylinder(0.185, 2.25, 2.37, round).at(0.0, 0.0, -0.07));
    d.add(CAP, block(0.56, 0.03, 0.56).turned(0.785).pitched(-0.08).at(0.0, 2.38, -0.07));
    d.add(BRASS, lathe(&[(0.035, 2.14), (0.008, 2.38)], 4).at(0.37, 0.0, -0.07));

    for (side, name) in [(1.0, "right_arm"), (-1.0, "left_arm")] {
        let x = 0.44 * side;
        d.part(name, "chest", [x * 0.85, 1.72, 0.0]);
        d.add(GOWN, lathe(&[(0.18, 1.04), (0.1, 1.74)], thin).at(x, 0.0, 0.0));
        d.add(PALLOR, lathe(&[(0.03, 0.86), (0.07, 0.95), (0.04, 1.05)], thin).at(x, 0.0, 0.0));
        if side > 0.0 {
            d.add(Paint::matt(0xd8a860), rod([x, 0.98, 0.1], [x, 0.35, -0.75], 0.018, 4));
            d.marker("cane", name, [x, 0.35, -0.75]);
        }
    }
    d.part("lantern", "left_arm", [-0.44, 0.9, 0.0]);
    d.add(BRASS, lathe(&[(0.13, 0.72), (0.03, 0.82), (0.01, 0.9)], thin).at(-0.44, 0.0, 0.0));
    d.add(BRASS, cylinder(0.11, 0.44, 0.49, thin).at(-0.44, 0.0, 0.0));
    d.part("flame", "lantern", [-0.44, 0.6, 0.0]);
    d.add(SIGNAL, lathe(&[(0.08, 0.49), (0.11, 0.72)], thin).at(-0.44, 0.0, 0.0));
}
