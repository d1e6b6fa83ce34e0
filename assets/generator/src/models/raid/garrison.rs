//! The garrison: one that is tall, one that is round and flies, and one that is low and wide.

use super::legs;
use crate::math::{band, rgb};
use crate::modelling::paint::{
    BRASS, GRILLE, GUNMETAL, HAZARD, Paint, SIGNAL, STEEL, perforated, riveted,
};
use crate::modelling::{Design, ball, block, cylinder, lathe, prism, rod, stack};
use glam::{Vec3, vec2};
use std::f32::consts::TAU;

const CRIMSON: Paint = Paint::enamel(0xc02c24).with(riveted);
const SLATE: Paint = Paint::enamel(0x485468).with(riveted);

/// A soldier's outline, with a visor and a gun for an arm.
pub fn patroller(d: &mut Design) {
    d.part("hips", "", [0.0, 1.35, 0.0]);
    d.add(GUNMETAL, stack(&[(0.28, -0.22), (0.28, 0.22)], &[(1.1, 0.6), (1.35, 1.1), (1.7, 0.9)]));
    legs(d, SLATE, 0.33, [vec2(0.0, 1.32), vec2(-0.24, 0.76), vec2(0.04, 0.18)], 0.29);

    d.part("torso", "hips", [0.0, 1.55, 0.0]);
    d.add(
        CRIMSON,
        stack(&[(0.16, -0.42), (0.5, -0.16), (0.46, 0.3)], &[(1.55, 0.65), (2.1, 1.0), (2.3, 0.7)]),
    );
    d.add(
        SLATE,
        stack(&[(0.08, -0.3), (0.21, -0.1), (0.19, 0.2)], &[(2.28, 0.8), (2.5, 1.1), (2.7, 0.6)]),
    );
    d.pair(
        SLATE,
        prism(&[(-0.3, 1.98), (0.3, 1.98), (0.22, 2.36), (-0.2, 2.36)], 0.36, 0.24)
            .at(0.58, 0.0, 0.0),
    );
    d.add(GUNMETAL, block(0.24, 0.3, 0.8).at(0.6, 1.8, -0.2));
    d.add(
        CRIMSON,
        prism(&[(-0.62, 1.3), (0.05, 1.5), (0.1, 2.0), (-0.62, 2.05)], 0.1, 0.14)
            .at(-0.72, 0.0, 0.0),
    );
    if !d.is_coarse() {
        d.add(
            STEEL.with(perforated),
            cylinder(0.08, 0.55, 1.2, d.sides(4, 7)).forward().at(0.6, 1.8, 0.0),
        );
        d.add(GRILLE, block(0.56, 0.5, 0.22).at(0.0, 2.0, 0.36));
        d.add(CRIMSON, prism(&[(-0.2, 2.66), (0.3, 2.56), (0.34, 2.9)], 0.06, 0.03));
    }
    d.mark(0xf0e8d8, [0.0, 1.98, -0.35], Vec3::NEG_Z, 0.25, |p| {
        band(p.y + p.x.abs() * 0.7, 0.0, 0.1)
    });
    d.part("eye", "torso", [0.0, 2.5, -0.3]);
    d.add(SIGNAL, stack(&[(0.1, -0.35), (0.24, -0.12)], &[(2.44, 1.0), (2.53, 1.0)]));
    d.add(SIGNAL, block(0.3, 0.07, 0.04).at(0.0, 2.16, 0.48));
    d.marker("muzzle", "torso", [0.6, 1.8, -1.25]);
}

/// A hovering eye inside a ring of vanes.
pub fn wanderer(d: &mut Design) {
    const PEARL: Paint = Paint::enamel(0xe0dce4).with(|spot, white| {
        white.lerp(rgb(0x7030b0), spot.inside(band(spot.position.y, 1.86, 2.0)))
    });
    let sides = d.sides(6, 12);
    d.part("hips", "", [0.0, 1.6, 0.0]);
    d.add(GUNMETAL, lathe(&[(0.2, 0.92), (0.14, 1.05), (0.3, 1.25)], sides));
    d.part("torso", "hips", [0.0, 1.6, 0.0]);
    d.add(
        PEARL,
        lathe(&[(0.28, 1.2), (0.52, 1.45), (0.56, 1.72), (0.42, 2.0), (0.14, 2.14)], sides),
    );
    d.add(GUNMETAL, cylinder(0.25, 0.3, 0.62, sides).forward().at(0.0, 1.74, 0.0));
    if !d.is_coarse() {
        d.pair(STEEL, rod([0.22, 1.28, -0.1], [0.18, 1.28, -0.85], 0.045, 4));
        d.add(BRASS, rod([0.0, 2.1, 0.0], [0.0, 2.6, 0.16], 0.02, 3));
    }
    d.part("rotor", "hips", [0.0, 1.46, 0.0]);
    for turn in [0.0, 1.0, 2.0].map(|third| third * TAU / 3.0) {
        let vane = stack(&[(0.5, -0.14), (0.3, 0.14)], &[(-0.07, 0.8), (0.0, 1.0), (0.07, 0.8)]);
        d.add(CRIMSON, vane.at(0.0, 1.46, 0.92).turned(turn));
        if !d.is_coarse() {
            d.add(GUNMETAL, block(0.1, 0.05, 0.4).at(0.0, 1.46, 0.66).turned(turn));
        }
    }
    d.part("eye", "torso", [0.0, 1.74, -0.6]);
    d.add(SIGNAL, ball(0.19, d.sides(4, 8)).at(0.0, 1.74, -0.58));
    d.marker("muzzle", "torso", [0.0, 1.35, -0.9]);
    d.marker("jet", "hips", [0.0, 0.85, 0.0]);
}

pub fn seeker(d: &mut Design) {
    crab(d, CRIMSON, Paint::enamel(0x484850));
}

/// A seeker in black and gold, with horns and rocket pods. The game enlarges it.
pub fn overseer(d: &mut Design) {
    const GOLD: Paint = Paint::metal(0xe0b040).with(riveted);
    crab(d, Paint::enamel(0x50485c).with(riveted), GOLD);
    d.part("pods", "torso", [0.0, 1.7, 0.2]);
    d.pair(GOLD.with(perforated), block(0.36, 0.34, 0.8).pitched(0.15).at(0.62, 1.74, 0.25));
    if !d.is_coarse() {
        d.pair(
            GOLD,
            lathe(&[(0.09, 0.0), (0.0, 0.75)], 4).pitched(-0.7).rolled(-0.4).at(0.3, 1.3, -0.7),
        );
    }
}

/// Four arched legs, a shell, and twin guns on its back.
fn crab(d: &mut Design, shell: Paint, limbs: Paint) {
    d.part("hips", "", [0.0, 0.8, 0.0]);
    d.add(GUNMETAL, cylinder(0.52, 0.55, 0.9, d.sides(4, 8)));
    for (names, z) in [(["right_fore", "left_fore"], -1.0), (["right_hind", "left_hind"], 1.0)] {
        let (hip, knee) = ([0.35, 0.72, 0.3 * z], [0.98, 1.12, 0.72 * z]);
        d.twin_parts(names, "hips", hip);
        d.pair(GUNMETAL, rod(hip, knee, 0.1, d.sides(3, 5)));
        let claw = lathe(&[(0.03, 0.0), (0.21, 0.85), (0.1, 1.32)], d.sides(3, 5));
        d.pair(limbs, claw.rolled(0.2).pitched(-0.16 * z).at(1.2, 0.0, 0.9 * z));
    }
    d.part("torso", "hips", [0.0, 0.9, 0.0]);
    let plan = [(0.3, -1.0), (0.74, -0.35), (0.68, 0.55), (0.3, 1.0)];
    d.add(shell, stack(&plan, &[(0.82, 0.7), (1.08, 1.0), (1.42, 0.6)]));
    d.add(limbs, prism(&[(-0.4, 1.4), (0.45, 1.4), (0.3, 1.74), (-0.3, 1.7)], 0.56, 0.4));
    d.pair(
        STEEL.with(perforated),
        cylinder(0.07, 0.3, 1.25, d.sides(3, 6)).forward().at(0.14, 1.55, 0.0),
    );
    if !d.is_coarse() {
        d.pair(
            STEEL,
            prism(&[(-0.7, 0.95), (-0.75, 0.75), (-1.3, 0.62)], 0.05, 0.14).at(0.28, 0.0, 0.0),
        );
        d.add(HAZARD, block(0.5, 0.16, 0.14).at(0.0, 1.1, 0.98));
    }
    d.part("eye", "torso", [0.0, 1.15, -0.95]);
    d.add(SIGNAL, block(0.26, 0.14, 0.14).at(0.0, 1.14, -0.93));
    d.pair(SIGNAL, block(0.2, 0.08, 0.12).turned(-0.9).at(0.42, 1.14, -0.74));
    d.marker("muzzle", "torso", [0.0, 1.55, -1.3]);
}
