//! A light machine gun, with its drum lying on top.

use super::finishes::*;
use super::fittings::*;
use super::hands::Grip;
use super::sweep::sweep;
use crate::models::prelude::*;

/// Staggered rows of slots.
const JACKET: Material = BLUED.with(|point, steel| {
    let pitch = point.extent.x / 8.0;
    let row = (point.uv.x / pitch + 0.5).floor();
    let p = vec2(repeat(point.uv.x, pitch), repeat(point.uv.y + row * 0.024, 0.048));
    let slot = rectangle(p, 0.0, 0.009) - 0.0068;
    pierced(point, oiled(point, steel * 1.3), slot.max(0.012 - point.inset))
});

pub fn build(m: &mut Model) {
    m.part("body", "", [0.0; 3]);
    m.marker("muzzle", "body", [0.0, 0.0, -0.61]);
    barrel(m);
    receiver(m);

    m.texel_density = 0.5;
    pistol_grip(m, -0.045, 0.23);
    let fore = Grip { wrist: vec3(-0.3, 0.0, 1.0), ..Grip::upright([0.0, -0.118, -0.2]) };
    fore.mark(m, "left_grip", "body");
    handle(m, WALNUT, fore);
    let stock = [
        ([0.0, -0.008, 0.26], 0.023, 0.034),
        ([0.0, -0.02, 0.35], 0.019, 0.028),
        ([0.0, -0.036, 0.44], 0.023, 0.055),
        ([0.0, -0.048, 0.55], 0.022, 0.074),
    ];
    m.add(WALNUT, sweep(&stock, Vec3::X, sides(m, 8)));
    m.add(BLUED, cuboid(0.036, 0.146, 0.014).at(0.0, -0.048, 0.556));

    m.texel_density = 1.0;
    lamp(m, [-0.03, 0.024, 0.185]);
    m.part("bolt", "body", [-0.028, -0.012, 0.03]);
    let knob = lathe(&[(0.005, 0.026), (0.006, 0.046), (0.011, 0.05), (0.009, 0.066)], sides(m, 7));
    m.add(BRIGHT, knob.rolled(FRAC_PI_2).at(0.0, -0.012, 0.03));
    drum(m);
}

fn barrel(m: &mut Model) {
    let round = sides(m, 16);
    m.add(JACKET, pipe(0.03, -0.11, -0.49, round));
    m.texel_density = 0.6;
    let cone = [(0.024, -0.49), (0.014, -0.53), (0.027, -0.61)];
    m.add(BLUED, turned(&cone, sides(m, 10)));
    m.decal(0x040404, [0.0, 0.0, -0.61], Vec3::NEG_Z, 0.003, |p| p.length() - 0.022);
    m.add(BLUED, pipe(0.011, -0.09, -0.4, sides(m, 6)).at(0.0, -0.04, 0.0));
    front_sight(m, 0.028, 0.04, -0.485);
    if m.is_fine() {
        m.add(BRASS.with(knurled), pipe(0.034, -0.095, -0.12, round));
        m.add(BRIGHT, pipe(0.033, -0.475, -0.5, round));
        m.add(BLUED, block(m, 0.04, 0.034, -0.17, -0.23).at(0.0, -0.04, 0.0));
        m.add(BLUED, pipe(0.033, -0.29, -0.305, round));
        let carrier = [[0.02, 0.02, -0.298], [0.05, 0.055, -0.285], [0.05, 0.055, -0.26]];
        m.add_cable(BRIGHT, &carrier, 0.005, 4);
        let bar = [(0.009, -0.15), (0.013, -0.2), (0.009, -0.26)];
        m.add(WALNUT, turned(&bar, 8).at(0.05, 0.055, 0.0));
        bipod(m, -0.04, -0.28, -0.52);
    }
}

fn receiver(m: &mut Model) {
    m.texel_density = 1.0;
    let levels = [(0.28, 0.8), (0.26, 1.0), (-0.07, 1.0), (-0.1, 0.85)];
    m.add(BLUED, housing(m, 0.058, 0.08, &levels).at(0.0, -0.008, 0.0));
    let left = |y: f32, z: f32| [-0.029, y, z];
    m.decal(0x060606, left(-0.012, 0.07), Vec3::NEG_X, 0.003, |p| rectangle(p, 0.06, 0.0) - 0.005);
    m.decal(STENCIL, left(0.005, -0.025), Vec3::NEG_X, 0.003, |p| text(p, "LK 42", 0.016));
    m.decal(0xa0a4a8, left(-0.028, 0.09), Vec3::NEG_X, 0.003, |p| {
        vec2(repeat(p.x, 0.045), p.y).length() - 0.003
    });
    m.decal(0x060606, [0.029, -0.004, 0.06], Vec3::X, 0.003, |p| rectangle(p, 0.04, 0.01));
    if m.is_fine() {
        m.add(BLUED, block(m, 0.008, 0.03, 0.245, 0.15).at(-0.03, -0.018, 0.0));
        m.add(BRIGHT, cylinder(0.008, -0.038, 0.033, 8).sideways().at(0.0, -0.018, 0.225));
        m.add(RED, rod([-0.037, -0.018, 0.225], [-0.037, -0.008, 0.195], 0.004, 4));
        // The rear sight stands high, to see over the drum.
        let ramp = [(0.25, 0.03), (0.25, 0.04), (0.19, 0.05), (0.17, 0.05), (0.17, 0.03)];
        m.add(BLUED, prism(&ramp, 0.03, 0.022));
        m.mirror(BLUED, cuboid(0.005, 0.036, 0.005).at(0.008, 0.064, 0.185));
        m.add(BRASS, cuboid(0.026, 0.007, 0.009).at(0.0, 0.068, 0.185));
        m.add(BRIGHT.with(knurled), cylinder(0.008, -0.02, 0.02, 8).sideways().at(0.0, 0.043, 0.2));
    }
}

fn drum(m: &mut Model) {
    let (y, z, round) = (0.034, 0.07, sides(m, 24));
    m.part("magazine", "body", [0.0, y, z]);
    // It leans toward the holder, who would otherwise see only its rim.
    let seated = |solid: Solid| solid.pitched(0.1).at(0.0, y + 0.008, z);
    m.add(DRAB.with(fluted), seated(cylinder(0.086, 0.0, 0.028, round)));
    if m.is_fine() {
        m.add(BLUED, seated(lathe(&[(0.032, 0.028), (0.026, 0.036)], 12)));
        m.add(BRASS, seated(cylinder(0.011, 0.036, 0.043, 8)));
        m.add(BLUED, cylinder(0.028, 0.0, 0.012, 6).at(0.0, y - 0.002, z));
    }
}
