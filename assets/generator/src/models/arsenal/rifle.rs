//! A bolt-action anti-tank rifle, with a scope.

use super::finishes::*;
use super::fittings::*;
use super::hands::Grip;
use super::sweep::sweep;
use crate::models::prelude::*;

const SCOPE_HEIGHT: f32 = 0.066;
const GLASS: Material = emissive(0x14344c).with(|point, deep| {
    let p = point.uv / point.extent;
    let gleam = smoothstep(0.2, 0.05, p.distance(vec2(-0.18, -0.2)));
    let hairs = point.coverage(point.uv.abs().min_element() - 0.0003);
    (deep * (1.6 + 2.4 * p.y)).lerp(rgb(0xc8ecff), 0.8 * gleam) * (1.0 - 0.7 * hairs)
});
const PRESSED: Material = BLUED.with(|point, steel| {
    let rib = (repeat(point.position.z, 0.03).abs() - 0.004).max(0.012 - point.inset);
    oiled(point, steel * (1.2 + 0.4 * point.coverage(rib - 0.0015) - 0.9 * point.coverage(rib)))
});

pub fn build(m: &mut Model) {
    m.part("body", "", [0.0; 3]);
    m.marker("muzzle", "body", [0.0, 0.0, -0.9]);
    m.add(BLUED, turned(&[(0.025, 0.37), (0.025, 0.06), (0.019, 0.03)], sides(m, 14)));
    let left = vec3(-0.9, 0.4, 0.0);
    m.decal(0x060606, [-0.023, 0.01, 0.29], left, 0.006, |p| rectangle(p, 0.06, 0.0) - 0.005);
    m.decal(STENCIL, [-0.023, 0.01, 0.11], left, 0.006, |p| text(p, "PZB 51", 0.014));
    scope(m);
    barrel(m);
    stock(m);

    m.texel_density = 1.0;
    lamp(m, [-0.028, 0.022, 0.215]);
    m.part("bolt", "body", [0.0, 0.0, 0.3]);
    let knob = [-0.068, -0.004, 0.265];
    m.add(BRIGHT, rod([-0.015, 0.012, 0.25], knob, 0.0055, sides(m, 5)));
    m.add(BRIGHT, sphere(0.013, sides(m, 8)).at(knob[0], knob[1], knob[2]));
    m.add(BRIGHT.with(knurled), pipe(0.017, 0.395, 0.3, sides(m, 10)));
    m.part("magazine", "body", [0.0, -0.05, 0.17]);
    m.add(PRESSED, prism(&[(0.24, -0.04), (0.1, -0.04), (0.1, -0.13), (0.24, -0.15)], 0.04, 0.04));
}

fn scope(m: &mut Model) {
    let round = sides(m, 14);
    let raised = |solid: Solid| solid.at(0.0, SCOPE_HEIGHT, 0.0);
    let tube = [(0.023, 0.3), (0.015, 0.24), (0.015, 0.09), (0.027, 0.04), (0.027, -0.01)];
    m.add(BLUED, raised(turned(&tube, round)));
    for (radius, z) in [(0.02, 0.3005), (0.023, -0.0105)] {
        m.add(GLASS, raised(pipe(radius, z + 0.001, z - 0.001, sides(m, 10))));
    }
    for z in [0.215, 0.11] {
        m.add(BLUED, cuboid(0.018, 0.04, 0.02).at(0.0, 0.038, z));
    }
    if m.is_fine() {
        m.add(BRASS.with(knurled), raised(pipe(0.0245, 0.299, 0.284, round)));
        m.add(BRASS, raised(pipe(0.0285, 0.002, -0.009, round)));
        let turret = cylinder(0.011, 0.01, 0.032, 8);
        m.add(BRIGHT.with(knurled), raised(turret.clone().at(0.0, 0.0, 0.165)));
        m.add(BRIGHT.with(knurled), raised(turret.rolled(FRAC_PI_2).at(0.0, 0.0, 0.165)));
    }
}

fn barrel(m: &mut Model) {
    const BRAKE: Material = BLUED.with(|point, steel| {
        let p = vec2(repeat(point.position.z + 0.845, 0.03), point.position.y);
        let port =
            (rectangle(p, 0.005, 0.008) - 0.004).max((point.position.z + 0.845).abs() - 0.045);
        pierced(point, oiled(point, steel * 1.3), port)
    });
    m.texel_density = 0.6;
    m.add(BLUED, turned(&[(0.02, 0.04), (0.015, -0.78)], sides(m, 8)));
    m.add(BRAKE, housing(m, 0.095, 0.056, &[(-0.755, 0.3), (-0.79, 1.0), (-0.9, 1.0)]));
    m.decal(0x040404, [0.0, 0.0, -0.9], Vec3::NEG_Z, 0.003, |p| p.length() - 0.012);
    if m.is_fine() {
        front_sight(m, 0.01, 0.046, -0.7);
        m.add(BRASS, block(m, 0.046, 0.066, -0.25, -0.268).at(0.0, -0.012, 0.0));
        m.add(BLUED, block(m, 0.04, 0.054, -0.36, -0.39).at(0.0, -0.008, 0.0));
        bipod(m, -0.028, -0.375, -0.66);
    }
}

fn stock(m: &mut Model) {
    m.texel_density = 0.8;
    let fore_end = [
        ([0.0, -0.03, 0.39], 0.028, 0.03),
        ([0.0, -0.03, 0.06], 0.035, 0.036),
        ([0.0, -0.024, -0.06], 0.025, 0.027),
        ([0.0, -0.02, -0.3], 0.021, 0.022),
    ];
    m.add(WALNUT, sweep(&fore_end, Vec3::X, sides(m, 12)));
    Grip::cradle([0.0, -0.026, -0.1]).mark(m, "left_grip", "body");
    m.texel_density = 0.45;
    let butt = [
        ([0.0, -0.032, 0.38], 0.024, 0.027),
        ([0.0, -0.03, 0.52], 0.025, 0.048),
        ([0.0, -0.05, 0.7], 0.023, 0.074),
    ];
    m.add(WALNUT, sweep(&butt, Vec3::X, sides(m, 8)));
    m.add(RUBBER, block(m, 0.044, 0.15, 0.73, 0.695).at(0.0, -0.05, 0.0));
    pistol_grip(m, -0.052, 0.36);
}
