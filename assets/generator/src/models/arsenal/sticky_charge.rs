//! A hollow charge on three magnets, whose faces are 0.15 m ahead of its origin.

use super::finishes::*;
use super::fittings::*;
use super::hands::Grip;
use crate::models::launcher::scuffed;
use crate::models::prelude::*;

/// Bright, so that a charge shows on a tank.
pub const OCHRE: Material =
    enamel(0xc09a3c).with(|point, paint| sheen(point, scuffed(point, paint)));

pub fn build(m: &mut Model) {
    let round = sides(m, 22);
    m.part("body", "", [0.0; 3]);
    m.marker("muzzle", "body", [0.0, 0.0, -0.15]);
    m.marker("magazine", "body", [0.0; 3]);
    m.marker("bolt", "body", [0.0; 3]);
    m.add(OCHRE, turned(&[(0.022, 0.035), (0.032, 0.015), (0.074, -0.07), (0.076, -0.092)], round));
    m.add(BLUED, pipe(0.098, -0.09, -0.102, round));
    m.decal(0xa82818, [0.0, 0.0, -0.06], Vec3::Z, 0.02, |p| (p.length() - 0.068).abs() - 0.004);
    let facing = vec3(-0.7, 0.55, 0.45);
    m.decal(0x181410, [-0.04, 0.031, -0.022], facing, 0.02, |p| text(p, "H3", 0.026));
    m.decal(0xb8683c, [0.0, 0.0, -0.102], Vec3::NEG_Z, 0.002, |p| p.length() - 0.055);
    for n in 0..3 {
        magnet(m, TAU * n as f32 / 3.0);
    }
    if m.is_fine() {
        m.add(
            BRIGHT.with(knurled),
            turned(&[(0.074, -0.076), (0.08, -0.08), (0.08, -0.091)], round),
        );
    }
    spade_grip(m);
    let rim = Grip {
        at: vec3(-0.092, -0.012, -0.088),
        thumb: vec3(-0.1, 1.0, 0.25),
        wrist: vec3(-0.4, -0.25, 1.0),
    };
    rim.mark(m, "left_grip", "body");

    // The igniter, with its blue cap.
    m.add(BRASS, cylinder(0.009, 0.02, 0.062, sides(m, 8)).at(0.0, 0.0, 0.008));
    if m.is_fine() {
        m.add(enamel(0x3868b8), sphere(0.014, 8).at(0.0, 0.068, 0.008));
    }
    lamp(m, [-0.024, 0.03, 0.03]);
}

/// A horseshoe with bare poles, at `angle` round the plate from its top.
fn magnet(m: &mut Model, angle: f32) {
    let placed = |solid: Solid| solid.at(0.0, 0.078, 0.0).rolled(angle);
    m.add(RED, placed(block(m, 0.074, 0.044, -0.1, -0.122)));
    for x in [-0.025, 0.025] {
        m.add(BRIGHT, placed(block(m, 0.022, 0.042, -0.12, -0.15).at(x, 0.0, 0.0)));
    }
    if m.is_fine() {
        m.add(BRASS, placed(pipe(0.007, -0.081, -0.091, 6).at(0.0, 0.009, 0.0)));
    }
}

fn spade_grip(m: &mut Model) {
    let grip = Grip::upright([0.0, 0.0, 0.13]);
    Grip { wrist: vec3(0.1, 0.0, 1.0), ..grip }.mark(m, "right_grip", "body");
    m.add(BLUED.with(knurled), pipe(0.025, 0.052, 0.03, sides(m, 12)));
    let bar = [(0.014, -0.062), (0.019, 0.0), (0.014, 0.062)];
    m.add(WALNUT, lathe(&bar, sides(m, 10)).at(0.0, 0.0, grip.at.z));
    for up in [-1.0, 1.0] {
        let bow = [[0.0, 0.012 * up, 0.045], [0.0, 0.066 * up, 0.078], [0.0, 0.066 * up, 0.13]];
        m.add_cable(BLUED, &bow, 0.0065, sides(m, 6));
        if m.is_fine() {
            m.add(BRASS, cylinder(0.015, -0.007, 0.007, 8).at(0.0, 0.067 * up, grip.at.z));
        }
    }
}
