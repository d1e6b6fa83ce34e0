//! The player's launcher. It is seen from behind, above and to the left, so its detail is there.

use crate::lettering::text;
use crate::math::{band, ramp, repeat, rgb};
use crate::modelling::paint::{
    BLACK, BRASS, HAZARD, Paint, RUBBER, SIGNAL, Spot, knurled, perforated, riveted, slats,
};
use crate::modelling::{Design, Detail, Solid, block, cylinder, lathe, prism, recipe, rod, stack};
use crate::noise::solid;
use crate::recipe::Recipe;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::TAU;

const RADIUS: f32 = 0.062;
const DRAB: Paint = Paint::enamel(0x525a38).with(scuffed);
const BLUED: Paint = Paint::metal(0x383c40).with(scuffed);
const BARE: Paint = Paint::metal(0x62666a);

pub fn recipes() -> Vec<Recipe> {
    vec![recipe("models/launcher", (640, 704), Detail::NEAR_AND_FAR, launcher)]
}

/// Blotches of dirt, and scratches along the tube.
fn scuffed(spot: &Spot, colour: Vec3) -> Vec3 {
    let dirt = ramp(0.45, 0.7, solid(spot.position, 0.05, 4, 21));
    let scratch = ramp(0.8, 0.88, solid(spot.position * vec3(1.0, 1.0, 0.12), 0.0022, 2, 22));
    colour.lerp(rgb(0x2c281e), 0.45 * dirt).lerp(rgb(0x8c8c80), 0.6 * scratch)
}

/// A band round the tube, with bevelled edges, between two distances forward.
fn collar(radius: f32, from: f32, to: f32, sides: usize) -> Solid {
    lathe(&[(RADIUS, from), (radius, from + 0.004), (radius, to)], sides).forward()
}

fn launcher(d: &mut Design) {
    let sides = if d.is_fine() { 20 } else { 8 };
    d.part("tube", "", [0.0; 3]);
    d.marker("muzzle", "tube", [0.0, 0.0, -0.935]);
    d.texel_share = 0.15;
    d.add(DRAB, cylinder(RADIUS, -0.25, 0.12, sides).forward());
    d.add(
        RUBBER,
        prism(&[(-0.46, -0.05), (-0.52, -0.05), (-0.5, -0.2), (-0.45, -0.2)], 0.036, 0.04),
    );
    d.add(RUBBER, block(0.09, 0.04, 0.26).at(0.0, -0.07, 0.0));
    d.add(BLACK, lathe(&[(0.084, 0.935), (0.056, 0.87), (0.0, 0.87)], sides).forward());

    d.texel_share = 0.7;
    d.add(BLUED.with(perforated), cylinder(0.07, 0.6, 0.8, sides).forward());
    d.add(HAZARD, collar(0.075, 0.8, 0.855, sides));
    d.add(BLUED, lathe(&[(0.07, 0.855), (0.084, 0.885), (0.084, 0.935)], sides).forward());
    for n in 0..if d.is_fine() { 8 } else { 0 } {
        let rib =
            prism(&[(-0.85, 0.07), (-0.885, 0.089), (-0.935, 0.089), (-0.935, 0.07)], 0.016, 0.011);
        d.add(BLUED, rib.rolled(TAU * (n as f32 + 0.5) / 8.0));
    }
    front_sight(d);

    d.texel_share = 1.0;
    for (from, to) in [(0.12, 0.36), (0.36, 0.6)] {
        d.add(DRAB, cylinder(RADIUS, from, to, sides).forward());
    }
    d.add(BARE.with(knurled), collar(0.077, 0.575, 0.61, sides));
    d.add(BLUED, collar(0.068, 0.335, 0.362, sides));
    d.add(BRASS, cylinder(0.006, 0.06, 0.073, 6).rolled(0.5).at(0.0, 0.0, -0.35));
    let on_side = |solid: Solid| solid.rolled(1.15);
    d.add(BLUED.with(slats), on_side(block(0.04, 0.02, 0.12).at(0.0, 0.064, -0.49)));
    d.add(Paint::enamel(0xa82c1c), on_side(cylinder(0.009, 0.06, 0.072, 8).at(0.0, 0.0, -0.4)));
    let facing = vec3(-0.6, 0.8, 0.0);
    let skin = |z: f32| [facing.x * RADIUS, facing.y * RADIUS, z];
    d.mark(0xc8c098, skin(-0.272), facing, 0.03, |p| text(p + vec2(0.0, 0.004), "PZ 41", 0.022));
    d.mark(0xb89428, skin(-0.272), facing, 0.03, |p| text(p - vec2(0.0, 0.018), "ZONE A 4", 0.012));
    d.mark(0x982c1c, skin(-0.555), facing, 0.2, |p| p.x.abs() - 0.009);
    range_finder(d);
}

/// A ring on a post, with a bright bead.
fn front_sight(d: &mut Design) {
    let (y, z) = (0.118, -0.83);
    let on_ring = |n: usize| {
        let around = Vec2::from_angle(TAU * n as f32 / 8.0) * 0.022;
        [around.x, y + around.y, z]
    };
    if d.is_fine() {
        (0..8).for_each(|n| d.add(BLUED, rod(on_ring(n), on_ring(n + 1), 0.0035, 3)));
    }
    d.add(
        BLUED,
        prism(
            &[(z + 0.025, 0.07), (z + 0.004, y), (z - 0.004, y), (z - 0.012, 0.07)],
            0.014,
            0.003,
        ),
    );
    d.add(Paint::light(0xff5020), block(0.007, 0.007, 0.012).at(0.0, y, z));
}

/// On top of the tube, with its screen toward the player.
fn range_finder(d: &mut Design) {
    const SCREEN: Paint = Paint::light(0x0c3420).with(reticle);
    const CASE: Paint = DRAB.with(|spot, colour| riveted(spot, scuffed(spot, colour)));
    let (x, y, z) = (-0.012, 0.108, -0.46);
    let outline = [(0.026, -0.032), (0.036, -0.022), (0.036, 0.022), (0.026, 0.032)];
    let shell = |levels: &[(f32, f32)]| stack(&outline, levels).forward().at(x, y, z);
    d.add(BLUED, block(0.04, 0.03, 0.08).at(x, 0.068, z));
    d.add(CASE, shell(&[(-0.05, 1.0), (0.04, 1.0), (0.062, 0.75)]));
    d.add(BLUED, shell(&[(-0.064, 1.0), (-0.06, 1.08), (-0.048, 1.08)]));
    d.add(SCREEN, block(0.054, 0.04, 0.002).at(x, y + 0.006, z + 0.064));
    if d.is_fine() {
        d.add(BLUED, lathe(&[(0.017, 0.06), (0.021, 0.1)], 10).forward().at(x, y, z));
        d.add(BLUED.with(knurled), cylinder(0.012, 0.03, 0.042, 10).at(x, y, z + 0.005));
        d.add(BRASS.with(knurled), cylinder(0.01, -0.046, -0.03, 10).sideways().at(x, y, z));
        let cable = [
            [x - 0.03, y - 0.02, z - 0.03],
            [-0.06, 0.078, -0.52],
            [-0.072, 0.05, -0.56],
            [-0.064, 0.028, -0.545],
        ];
        cable
            .array_windows()
            .for_each(|&[from, to]| d.add(Paint::matt(0x742418), rod(from, to, 0.0045, 5)));
    }
    d.part("ready", "tube", [x, y - 0.023, z + 0.064]);
    d.add(SIGNAL, block(0.036, 0.007, 0.004).at(x, y - 0.022, z + 0.064));
}

fn reticle(spot: &Spot, dark: Vec3) -> Vec3 {
    let p = spot.chart;
    let ring = (p.length() - 0.011).abs();
    let hairs = p.x.abs().min(p.y.abs()).max(0.005 - p.length());
    let scale = repeat(p.y, 0.005).abs().max(band(p.x.abs(), 0.02, 0.024));
    let trace = spot.inside(ring.min(hairs).min(scale) - 0.0005);
    (dark * (1.5 - p.length() * 28.0)).lerp(rgb(0x88ffa0), trace)
}
