//! The player's launcher. It is seen from behind, above and to the left, so its detail is there.

use super::arsenal::Grip;
use super::prelude::*;

const RADIUS: f32 = 0.062;
const DRAB: Material = enamel(0x525a38).with(scuffed);
const BLUED: Material = metal(0x383c40).with(scuffed);
const BARE: Material = metal(0x62666a);

pub fn recipes() -> Vec<Recipe> {
    vec![recipe("models/launcher", (640, 704), Detail::NEAR_AND_FAR, launcher)]
}

/// Blotches of dirt, and scratches along the tube.
pub fn scuffed(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let dirt = smoothstep(0.45, 0.7, noise3(point.position, 0.05, 4, 21));
    let scratch =
        smoothstep(0.8, 0.88, noise3(point.position * vec3(1.0, 1.0, 0.12), 0.0022, 2, 22));
    colour.lerp(rgb(0x2c281e), 0.45 * dirt).lerp(rgb(0x8c8c80), 0.6 * scratch)
}

/// A band round the tube, with bevelled edges, between two distances forward.
fn collar(radius: f32, from: f32, to: f32, sides: usize) -> Solid {
    lathe(&[(RADIUS, from), (radius, from + 0.004), (radius, to)], sides).forward()
}

fn launcher(m: &mut Model) {
    let sides = if m.is_fine() { 20 } else { 8 };
    m.part("tube", "", [0.0; 3]);
    m.marker("muzzle", "tube", [0.0, 0.0, -0.935]);
    Grip::upright([0.0, -0.125, -0.483]).mark(m, "right_grip", "tube");
    Grip::cradle([-0.05, -0.042, -0.68]).mark(m, "left_grip", "tube");
    m.texel_density = 0.15;
    m.add(DRAB, cylinder(RADIUS, -0.25, 0.12, sides).forward());
    let grip = prism(&[(-0.46, -0.05), (-0.52, -0.05), (-0.5, -0.2), (-0.45, -0.2)], 0.036, 0.04);
    m.add(RUBBER, grip);
    m.add(RUBBER, cuboid(0.09, 0.04, 0.26).at(0.0, -0.07, 0.0));
    m.add(BLACK, lathe(&[(0.084, 0.935), (0.056, 0.87), (0.0, 0.87)], sides).forward());

    m.texel_density = 0.7;
    m.add(BLUED.with(perforated), cylinder(0.07, 0.6, 0.8, sides).forward());
    m.add(HAZARD, collar(0.075, 0.8, 0.855, sides));
    m.add(BLUED, lathe(&[(0.07, 0.855), (0.084, 0.885), (0.084, 0.935)], sides).forward());
    for n in 0..if m.is_fine() { 8 } else { 0 } {
        let rib =
            prism(&[(-0.85, 0.07), (-0.885, 0.089), (-0.935, 0.089), (-0.935, 0.07)], 0.016, 0.011);
        m.add(BLUED, rib.rolled(TAU * (n as f32 + 0.5) / 8.0));
    }
    front_sight(m);

    m.texel_density = 1.0;
    for (from, to) in [(0.12, 0.36), (0.36, 0.6)] {
        m.add(DRAB, cylinder(RADIUS, from, to, sides).forward());
    }
    m.add(BARE.with(knurled), collar(0.077, 0.575, 0.61, sides));
    m.add(BLUED, collar(0.068, 0.335, 0.362, sides));
    m.add(BRASS, cylinder(0.006, 0.06, 0.073, 6).rolled(0.5).at(0.0, 0.0, -0.35));
    let on_side = |solid: Solid| solid.rolled(1.15);
    m.add(BLUED.with(slats), on_side(cuboid(0.04, 0.02, 0.12).at(0.0, 0.064, -0.49)));
    m.add(enamel(0xa82c1c), on_side(cylinder(0.009, 0.06, 0.072, 8).at(0.0, 0.0, -0.4)));
    let facing = vec3(-0.6, 0.8, 0.0);
    let skin = |z: f32| [facing.x * RADIUS, facing.y * RADIUS, z];
    m.decal(0xc8c098, skin(-0.272), facing, 0.03, |p| text(p + vec2(0.0, 0.004), "PZ 41", 0.022));
    m.decal(0xb89428, skin(-0.272), facing, 0.03, |p| {
        text(p - vec2(0.0, 0.018), "ZONE A 4", 0.012)
    });
    m.decal(0x982c1c, skin(-0.555), facing, 0.2, |p| p.x.abs() - 0.009);
    range_finder(m);
}

/// A ring on a post, with a bright bead.
fn front_sight(m: &mut Model) {
    let (y, z) = (0.118, -0.83);
    let on_ring = |n: usize| {
        let around = Vec2::from_angle(TAU * n as f32 / 8.0) * 0.022;
        [around.x, y + around.y, z]
    };
    if m.is_fine() {
        (0..8).for_each(|n| m.add(BLUED, rod(on_ring(n), on_ring(n + 1), 0.0035, 3)));
    }
    let post = [(z + 0.025, 0.07), (z + 0.004, y), (z - 0.004, y), (z - 0.012, 0.07)];
    m.add(BLUED, prism(&post, 0.014, 0.003));
    m.add(emissive(0xff5020), cuboid(0.007, 0.007, 0.012).at(0.0, y, z));
}

/// On top of the tube, with its screen toward the player.
fn range_finder(m: &mut Model) {
    const SCREEN: Material = emissive(0x0c3420).with(reticle);
    const CASE: Material = DRAB.with(|point, colour| riveted(point, scuffed(point, colour)));
    let (x, y, z) = (-0.012, 0.108, -0.46);
    let outline = [(0.026, -0.032), (0.036, -0.022), (0.036, 0.022), (0.026, 0.032)];
    let shell = |levels: &[(f32, f32)]| stack(&outline, levels).forward().at(x, y, z);
    m.add(BLUED, cuboid(0.04, 0.03, 0.08).at(x, 0.068, z));
    m.add(CASE, shell(&[(-0.05, 1.0), (0.04, 1.0), (0.062, 0.75)]));
    m.add(BLUED, shell(&[(-0.064, 1.0), (-0.06, 1.08), (-0.048, 1.08)]));
    m.add(SCREEN, cuboid(0.054, 0.04, 0.002).at(x, y + 0.006, z + 0.064));
    if m.is_fine() {
        m.add(BLUED, lathe(&[(0.017, 0.06), (0.021, 0.1)], 10).forward().at(x, y, z));
        m.add(BLUED.with(knurled), cylinder(0.012, 0.03, 0.042, 10).at(x, y, z + 0.005));
        m.add(BRASS.with(knurled), cylinder(0.01, -0.046, -0.03, 10).sideways().at(x, y, z));
        let cable = [
            [x - 0.03, y - 0.02, z - 0.03],
            [-0.06, 0.078, -0.52],
            [-0.072, 0.05, -0.56],
            [-0.064, 0.028, -0.545],
        ];
        m.add_cable(matt(0x742418), &cable, 0.0045, 5);
    }
    m.part("ready", "tube", [x, y - 0.023, z + 0.064]);
    m.add(SIGNAL, cuboid(0.036, 0.007, 0.004).at(x, y - 0.022, z + 0.064));
}

fn reticle(point: &SurfacePoint, dark: Vec3) -> Vec3 {
    let p = point.uv;
    let ring = (p.length() - 0.011).abs();
    let hairs = p.x.abs().min(p.y.abs()).max(0.005 - p.length());
    let scale = repeat(p.y, 0.005).abs().max(band(p.x.abs(), 0.02, 0.024));
    let trace = point.coverage(ring.min(hairs).min(scale) - 0.0005);
    (dark * (1.5 - p.length() * 28.0)).lerp(rgb(0x88ffa0), trace)
}
