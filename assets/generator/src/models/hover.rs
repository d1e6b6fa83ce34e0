//! The arena's hover tanks, and what stands about in it. The game tints each part named `trim`.

use super::chassis::{barrel, rocket_pod};
use crate::lettering::text;
use crate::math::{ramp, repeat, rgb};
use crate::modelling::paint::{
    BLACK, GRILLE, GUNMETAL, HAZARD, LENS, Paint, RUBBER, SIGNAL, STEEL, knurled, riveted, slats,
};
use crate::modelling::{
    Design, Detail, Solid, ball, block, cylinder, lathe, prism, recipe, rod, stack,
};
use crate::noise::solid;
use crate::recipe::Recipe;
use glam::Vec3;
use std::f32::consts::TAU;

const JET: Paint = Paint::light(0x70d8ff);
const HEADLAMP: Paint = Paint::light(0xfff0c8);
const SKIRT: Paint = RUBBER.with(knurled);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("models/hornet", (352, 288), Detail::ALL, hornet),
        recipe("models/lynx", (352, 288), Detail::ALL, lynx),
        recipe("models/bison", (384, 288), Detail::ALL, bison),
        recipe("models/overdrive", (96, 96), Detail::ONE, overdrive),
        recipe("models/pylon", (128, 128), Detail::NEAR_AND_FAR, pylon),
    ]
}

/// A turbine on each side, whose nozzle is at the place given. It leaves `trim` as the open part.
fn engines(d: &mut Design, paint: Paint, [x, y, z]: [f32; 3], radius: f32, length: f32) {
    let sides = if d.is_fine() { 12 } else { d.sides(4, 8) };
    let laid = |solid: Solid| solid.forward().at(x, y, z);
    d.twin_parts(["engine_right", "engine_left"], "hull", [x, y, z - length / 2.0]);
    let cowl = [(0.88, 0.12), (1.0, 0.3), (1.0, 0.8), (0.8, 1.0)];
    let cowl = cowl.map(|(wide, along)| (wide * radius, along * length));
    let plain = [(radius, cowl[0].1), (radius, length)];
    d.pair(paint, laid(lathe(if d.is_fine() { &cowl } else { &plain }, sides)));
    d.pair(JET, laid(lathe(&[(radius * 0.6, -0.02), (0.0, length * 0.5)], sides)));
    if d.is_fine() {
        let nozzle = [(radius * 0.74, 0.0), (radius * 0.86, length * 0.13)];
        d.pair(GUNMETAL.with(knurled), laid(lathe(&nozzle, sides)));
        d.pair(BLACK, laid(cylinder(radius * 0.66, length * 0.9, length + 0.01, sides)));
        let spinner = [(radius * 0.3, length), (0.0, length + radius * 0.7)];
        d.pair(STEEL, laid(lathe(&spinner, 6)));
    }
    d.marker("jet_right", "hull", [x, y, z]);
    d.marker("jet_left", "hull", [-x, y, z]);
    d.part("trim", "hull", [0.0; 3]);
    if !d.is_coarse() {
        d.pair(SIGNAL, laid(cylinder(radius * 1.03, length * 0.34, length * 0.4, sides)));
    }
}

/// A swept fin on each side, leaning outward, with a lit tip. It leaves `trim` as the open part.
fn fins(d: &mut Design, paint: Paint, [x, y, z]: [f32; 3], size: f32, lean: f32) {
    let blade = |outline: [(f32, f32); 4], thickness: f32| {
        let outline = outline.map(|(z, y)| (z * size, y * size));
        prism(&outline, thickness, thickness * 0.6).rolled(-lean).at(x, y, z)
    };
    if d.is_coarse() {
        return;
    }
    d.twin_parts(["fin_right", "fin_left"], "hull", [x, y, z]);
    d.pair(paint, blade([(-0.75, 0.0), (0.15, 0.85), (0.6, 0.85), (0.35, 0.0)], 0.14));
    d.part("trim", "hull", [0.0; 3]);
    d.pair(SIGNAL, blade([(0.15, 0.85), (0.32, 1.02), (0.66, 1.02), (0.6, 0.85)], 0.13));
}

fn name_plate(d: &mut Design, name: &'static str, middle: [f32; 3], colour: u32) {
    d.mark(colour, middle, Vec3::Y, 0.2, move |p| text(p, name, 0.3));
}

/// A yellow dart between two outriggers, with twin guns.
fn hornet(d: &mut Design) {
    const WASP: Paint = Paint::enamel(0xf0b820).with(|spot, yellow| {
        let p = spot.position;
        let stripe = repeat(p.z - p.x.abs() * 0.8, 1.3).abs() - 0.2;
        riveted(spot, yellow.lerp(rgb(0x2a2a2e), spot.inside(stripe)))
    });
    d.part("hull", "", [0.0; 3]);
    let plan = [(0.12, -2.6), (0.75, -0.9), (0.85, 1.1), (0.5, 1.8)];
    d.add(WASP, stack(&plan, &[(0.1, 0.72), (0.5, 1.0), (1.0, 0.66)]));
    let wing = [(0.6, -0.7), (1.6, 0.1), (1.6, 1.0), (0.6, 1.2)];
    d.add(GUNMETAL.with(riveted), stack(&wing, &[(0.42, 1.0), (0.58, 0.96)]));
    let skid = [(-1.9, 0.25), (-0.7, 0.5), (1.2, 0.45), (0.9, 0.02), (-1.2, 0.02)];
    d.pair(WASP, prism(&skid, 0.3, 0.55).at(1.55, 0.0, 0.0));
    d.pair(HEADLAMP, block(0.2, 0.1, 0.3).at(0.3, 0.58, -1.85));
    if !d.is_coarse() {
        d.add(LENS, prism(&[(-1.6, 0.82), (-0.9, 1.14), (-0.5, 1.14), (-0.5, 0.82)], 0.6, 0.34));
        d.add(GRILLE, block(0.6, 0.06, 0.45).at(0.0, 1.02, 0.9));
    }
    engines(d, WASP, [1.5, 0.82, 2.0], 0.44, 2.2);
    d.add(SIGNAL, block(0.7, 0.1, 0.08).at(0.0, 0.55, 1.8));
    fins(d, WASP, [1.55, 1.2, 1.3], 0.85, 0.45);
    d.part("turret", "hull", [0.0, 1.0, 0.0]);
    d.add(WASP, lathe(&[(0.42, 0.95), (0.6, 1.25), (0.5, 1.6), (0.2, 1.74)], d.sides(5, 10)));
    d.part("gun", "turret", [0.0, 1.5, 0.0]);
    barrel(d, STEEL, [0.22, 1.5, -0.3], 0.06, 1.6);
    if !d.is_coarse() {
        d.pair(GUNMETAL, cylinder(0.15, -0.5, 0.5, d.sides(4, 8)).forward().at(0.68, 1.45, 0.0));
    }
    d.marker("muzzle", "gun", [0.0, 1.5, -1.95]);
}

/// A sleek wedge in blue and white, with a long gun between two rocket pods.
fn lynx(d: &mut Design) {
    const ICE: Paint = Paint::enamel(0xd4dade).with(|spot, white| {
        let p = spot.position;
        let splinter = repeat(p.z * 0.7 + p.x.abs() + repeat(p.z - p.y, 1.1).abs(), 1.7);
        let colour = white.lerp(rgb(0x3f6c9c), spot.inside(splinter.abs() - 0.36));
        riveted(spot, colour.lerp(rgb(0x28344a), spot.inside((splinter - 0.42).abs() - 0.07)))
    });
    d.part("hull", "", [0.0; 3]);
    let plan = [(0.6, -2.8), (1.7, -1.2), (1.8, 1.6), (1.3, 2.2)];
    d.add(SKIRT, stack(&plan, &[(0.0, 0.9), (0.34, 0.97)]));
    d.add(ICE, stack(&plan, &[(0.32, 0.98), (0.55, 1.04), (1.08, 0.7)]));
    d.pair(HEADLAMP, block(0.36, 0.12, 0.3).at(0.62, 0.7, -2.32));
    if !d.is_coarse() {
        d.add(GRILLE, block(1.1, 0.07, 0.4).at(0.0, 1.1, 1.3));
        d.add(LENS, block(0.7, 0.1, 0.3).at(0.0, 1.06, -1.7));
        d.add(GUNMETAL.with(slats), block(1.2, 0.34, 0.5).at(0.0, 0.66, 2.05));
        d.pair(STEEL, prism(&[(-3.0, 0.4), (-1.4, 0.75), (-1.0, 0.3)], 0.3, 0.1).at(1.3, 0.0, 0.0));
    }
    engines(d, ICE, [1.32, 1.0, 2.65], 0.5, 2.1);
    d.add(SIGNAL, block(1.1, 0.1, 0.1).at(0.0, 0.9, 2.26));
    d.pair(SIGNAL, block(0.08, 0.1, 2.2).at(1.84, 0.52, 0.1));
    fins(d, ICE, [1.4, 1.42, 1.9], 0.75, 0.3);
    d.part("turret", "hull", [0.0, 1.08, 0.0]);
    let turret = [(0.3, -1.15), (0.82, -0.4), (0.82, 0.55), (0.5, 1.0)];
    d.add(ICE, stack(&turret, &[(1.05, 0.8), (1.32, 1.0), (1.85, 0.68)]));
    if !d.is_coarse() {
        d.add(GUNMETAL, lathe(&[(0.26, 1.85), (0.24, 1.95)], d.sides(5, 9)).at(0.16, 0.0, -0.2));
    }
    if d.is_fine() {
        d.add(GUNMETAL, rod([-0.35, 1.8, 0.5], [-0.4, 2.8, 0.85], 0.016, 3));
    }
    d.part("gun", "turret", [0.0, 1.55, -0.2]);
    barrel(d, ICE, [0.0, 1.55, -0.8], 0.1, 2.2);
    rocket_pod(d, GUNMETAL.with(riveted), [0.98, 1.68, -0.3], 2, 1.1);
    d.marker("muzzle", "gun", [0.0, 1.55, -3.0]);
    name_plate(d, "07", [0.0, 1.85, 0.36], 0x20242c);
}

/// A slab of red armour on four fans, with a siege gun and a ram.
fn bison(d: &mut Design) {
    const RUST: Paint = Paint::enamel(0xb8503a).with(|spot, red| {
        let blotch = solid(spot.position, 1.1, 2, 21);
        let colour = red.lerp(rgb(0x4a3c3a), ramp(0.56, 0.58, blotch));
        riveted(spot, colour.lerp(rgb(0xc8a880), ramp(0.35, 0.33, blotch)))
    });
    d.part("hull", "", [0.0; 3]);
    let plan = [(1.3, -2.9), (1.9, -2.0), (1.9, 2.2), (1.5, 2.6)];
    d.add(RUST, stack(&plan, &[(0.15, 0.9), (0.65, 1.0), (1.2, 0.8)]));
    d.add(HAZARD, prism(&[(-3.35, 0.1), (-2.8, 0.85), (-2.5, 0.1)], 3.0, 2.5));
    d.pair(HEADLAMP, block(0.4, 0.16, 0.3).at(0.9, 1.02, -2.4));
    for z in [-1.6, 1.4] {
        let sides = d.sides(4, 10);
        d.pair(SKIRT, lathe(&[(0.92, 0.0), (0.8, 0.66)], sides).at(1.85, 0.0, z));
        if d.is_fine() {
            d.pair(GRILLE, cylinder(0.66, 0.6, 0.76, sides).at(1.85, 0.0, z));
        }
    }
    if !d.is_coarse() {
        d.add(HAZARD, block(1.1, 0.4, 0.3).at(0.0, 0.6, 2.55));
        d.add(GRILLE, block(1.0, 0.07, 0.5).at(0.0, 1.22, 1.75));
    }
    engines(d, RUST, [1.2, 1.1, 3.1], 0.62, 1.8);
    d.add(SIGNAL, block(1.0, 0.12, 0.1).at(0.0, 0.9, 2.6));
    d.pair(SIGNAL, block(0.1, 0.14, 1.3).at(1.9, 0.72, -0.1));
    d.part("turret", "hull", [0.0, 1.2, 0.0]);
    let turret = [(0.7, -1.35), (1.2, -0.7), (1.2, 0.7), (0.9, 1.2)];
    d.add(RUST, stack(&turret, &[(1.18, 0.84), (1.45, 1.0), (2.1, 0.8)]));
    rocket_pod(d, GUNMETAL.with(riveted), [0.72, 2.3, 0.2], 2, 1.2);
    if d.is_fine() {
        d.add(STEEL, lathe(&[(0.3, 2.1), (0.27, 2.22)], 9).at(0.0, 0.0, -0.4));
    }
    d.part("trim", "turret", [0.0, 1.2, 0.0]);
    d.add(SIGNAL, block(1.3, 0.12, 0.1).at(0.0, 1.7, 1.13));
    d.part("gun", "turret", [0.0, 1.65, -0.8]);
    d.add(GUNMETAL, block(0.8, 0.6, 0.7).at(0.0, 1.65, -1.3));
    barrel(d, RUST, [0.0, 1.65, -1.4], 0.19, 2.3);
    d.marker("muzzle", "gun", [0.0, 1.65, -3.7]);
    name_plate(d, "3", [0.0, 2.1, 0.5], 0xf0e8d0);
}

/// A glowing core in a cage.
fn overdrive(d: &mut Design) {
    d.part("core", "", [0.0; 3]);
    d.add(Paint::light(0xff58e8), ball(0.24, 8).at(0.0, 0.45, 0.0));
    d.add(STEEL, lathe(&[(0.0, 0.0), (0.2, 0.14)], 6));
    d.add(STEEL, lathe(&[(0.2, 0.76), (0.0, 0.9)], 6));
    for rib in 0..3 {
        for end in [0.12, 0.78] {
            let bar = rod([0.15, end, 0.0], [0.4, 0.45, 0.0], 0.035, 4);
            d.add(GUNMETAL, bar.turned(rib as f32 * TAU / 3.0));
        }
    }
}

/// A post of the fence. Its foot reaches into the ground, for slopes.
fn pylon(d: &mut Design) {
    d.part("post", "", [0.0; 3]);
    d.add(STEEL.with(riveted), lathe(&[(1.0, -1.5), (0.35, 8.0)], 4));
    if d.is_fine() {
        d.add(HAZARD, lathe(&[(1.5, -1.5), (1.1, 1.2)], 4));
        d.add(GUNMETAL, cylinder(0.7, 7.5, 7.9, 6));
    }
    d.part("lamp", "post", [0.0, 8.5, 0.0]);
    d.add(Paint::light(0xff5030), lathe(&[(0.45, 7.9), (0.45, 8.7), (0.0, 9.2)], d.sides(3, 6)));
}
