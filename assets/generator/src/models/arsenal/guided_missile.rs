//! A wire-guided missile in its box, with a screen that shows what the missile sees.

use super::finishes::*;
use super::fittings::*;
use super::hands::Grip;
use crate::models::launcher::scuffed;
use crate::models::prelude::*;

const SIDE: f32 = 0.13;
const PAINT: Material = enamel(0x5e7482).with(scuffed);
const PANEL: Material = PAINT.with(|point, paint| riveted(point, scuffed(point, paint)));
const CASE: Material = enamel(0x968c68).with(scuffed);

pub fn build(m: &mut Model) {
    m.part("body", "", [0.0; 3]);
    m.marker("muzzle", "body", [0.0, 0.0, -0.52]);
    m.marker("magazine", "body", [0.0; 3]);
    m.marker("bolt", "body", [0.0; 3]);
    tube(m);
    m.texel_density = 0.5;
    pistol_grip(m, -SIDE / 2.0, 0.08);
    m.add(RUBBER, block(m, 0.08, 0.04, 0.38, 0.18).at(0.0, -0.08, 0.0));
    let side = Grip { wrist: vec3(-0.1, -0.1, 1.0), ..Grip::upright([-0.112, -0.05, -0.3]) };
    side.mark(m, "left_grip", "body");
    handle(m, BAKELITE, side);
    m.add(BLUED, cuboid(0.07, 0.014, 0.04).at(-0.095, 0.022, -0.3));
    if m.is_fine() {
        aerial(m);
    }
    monitor(m);
}

fn tube(m: &mut Model) {
    m.texel_density = 0.4;
    m.add(PANEL, block(m, SIDE, SIDE, 0.42, 0.15));
    m.add(BLUED, housing(m, SIDE, SIDE, &[(0.48, 1.18), (0.44, 1.18), (0.41, 1.0)]));
    m.texel_density = 0.75;
    m.add(PANEL, block(m, SIDE, SIDE, 0.15, -0.42));
    m.add(HAZARD, housing(m, SIDE, SIDE, &[(-0.4, 1.0), (-0.42, 1.16), (-0.48, 1.16)]));
    for (z, facing) in [(-0.48, Vec3::NEG_Z), (0.48, Vec3::Z)] {
        m.decal(0x040404, [0.0, 0.0, z], facing, 0.002, |p| rectangle(p, 0.045, 0.045) - 0.016);
    }
    let nose = [(0.048, -0.48), (0.04, -0.515), (0.02, -0.545), (0.0, -0.555)];
    m.add(RED, turned(&nose, sides(m, 10)));
    if m.is_fine() {
        junction_box(m);
        for z in [0.16, -0.09, -0.285] {
            m.add(BLUED, block(m, SIDE + 0.01, SIDE + 0.01, z, z - 0.028));
            m.add(BRASS, cuboid(0.008, 0.03, 0.018).at(-0.072, -0.012, z - 0.014));
        }
    }
    for side in [-1.0, 1.0] {
        let (x, facing) = (side * SIDE / 2.0, Vec3::X * side);
        m.decal(STENCIL, [x, 0.008, -0.2], facing, 0.003, |p| text(p, "DRAHT 7", 0.03));
        m.decal(WARNING, [x, -0.022, -0.2], facing, 0.003, |p| rectangle(p, 0.07, 0.004));
    }
}

/// On the holder's side, with the firing circuit's meter and switches.
fn junction_box(m: &mut Model) {
    const METER: Material = matt(0xe8e0c4).with(|point, face| {
        let ticks = polar_repeat(point.uv, 12).distance(vec2(0.011, 0.0)) - 0.001;
        let needle = segment(point.uv, Vec2::ZERO, vec2(0.007, -0.008)) - 0.0009;
        face * (1.0 - 0.9 * point.coverage(ticks.min(needle)))
    });
    let outward = |solid: Solid, z: f32| solid.rolled(FRAC_PI_2).at(-0.076, -0.004, z);
    m.add(CASE, block(m, 0.024, 0.056, 0.11, -0.02).at(-0.066, -0.004, 0.0));
    m.add(BRASS, outward(cylinder(0.019, 0.0, 0.008, 12), 0.075));
    m.add(METER, outward(cylinder(0.015, 0.0, 0.009, 12), 0.075));
    for z in [0.005, 0.03] {
        m.add(RED, outward(cylinder(0.007, 0.0, 0.012, 6), z));
    }
}

/// A loop aerial, and the spool that pays out the wire.
fn aerial(m: &mut Model) {
    let (x, y, z) = (-0.03, 0.125, -0.38);
    let on_loop = |n: usize| {
        let around = Vec2::from_angle(TAU * n as f32 / 8.0) * 0.034;
        [x + around.x, y + around.y, z]
    };
    m.add_cable(BRIGHT, &std::array::from_fn::<_, 9, _>(on_loop), 0.003, 3);
    m.add(BLUED, lathe(&[(0.014, 0.06), (0.004, y - 0.03)], 6).at(x, 0.0, z));
    let spool = |radius, from, to| cylinder(radius, from, to, 12).sideways().at(0.0, 0.0, 0.02);
    m.add(metal(0xb8683c).with(slats), spool(0.04, 0.06, 0.095));
    m.add(DRAB.with(fluted), spool(0.052, 0.095, 0.102));
}

fn monitor(m: &mut Model) {
    const SCREEN: Material = emissive(0x482408).with(picture);
    let (x, y, z) = (0.0, 0.122, 0.03);
    let placed = |solid: Solid| solid.at(x, y, z);
    m.texel_density = 1.0;
    m.add(BLUED, cuboid(0.05, 0.03, 0.1).at(x, 0.068, z - 0.06));
    m.add(CASE, placed(housing(m, 0.116, 0.104, &[(0.0, 1.0), (-0.08, 1.0), (-0.15, 0.6)])));
    m.add(BLUED, placed(block(m, 0.122, 0.11, 0.008, -0.006)));
    m.add(SCREEN, placed(block(m, 0.094, 0.068, 0.011, 0.007).at(0.0, 0.011, 0.0)));
    m.decal(0x141410, [x - 0.058, y, z - 0.045], Vec3::NEG_X, 0.003, |p| {
        rectangle(p, 0.024, 0.024).max(repeat(p.y, 0.01).abs() - 0.002)
    });
    if m.is_fine() {
        let visor = [(0.0, 0.052), (0.036, 0.05), (0.036, 0.053), (0.0, 0.058)];
        m.add(BLUED, placed(prism(&visor, 0.094, 0.094)));
        m.add(LENS, placed(pipe(0.02, -0.149, -0.154, 8)));
        for across in [0.004, 0.03] {
            m.add(
                BRIGHT.with(knurled),
                placed(pipe(0.008, 0.02, 0.007, 8).at(across, -0.038, 0.0)),
            );
        }
        let lead = [
            [-0.05, 0.095, -0.03],
            [-0.078, 0.08, -0.03],
            [-0.086, 0.04, 0.0],
            [-0.07, 0.015, 0.02],
        ];
        m.add_cable(matt(0x8c2c1c), &lead, 0.0045, 4);
    }
    lamp(m, [x - 0.03, y - 0.038, z + 0.014]);
}

/// Ground that runs away to a horizon, a box for the target, and scan lines.
fn picture(point: &SurfacePoint, dark: Vec3) -> Vec3 {
    let p = point.uv;
    let rays = (repeat(p.x / (p.y + 0.004), 1.1).abs() * (p.y + 0.004) * 0.7).max(0.009 - p.y);
    let horizon = (p.y - 0.004).abs().max(0.012 - p.x.abs());
    let corners = rectangle(p, 0.012, 0.012).abs().max(0.005 - p.abs().min_element());
    let trace = point.coverage(horizon.min(corners).min(p.length() - 0.001) - 0.0007);
    let glow = dark * (2.2 - 26.0 * p.length()) * (0.85 + 0.6 * repeat(p.y / 0.004, 1.0).abs());
    glow.lerp(rgb(0xffd070), trace.max(0.45 * point.coverage(rays - 0.0005)))
}
