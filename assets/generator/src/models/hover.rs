//! The arena's hover tanks, and what stands about in it. Tanks are painted in greys, which the game
//! tints with their player's colour.

use super::chassis::{barrel, rocket_pod};
use super::prelude::*;

const JET: Material = emissive(0x70d8ff);
const HEADLAMP: Material = emissive(0xfff0c8);
const SKIRT: Material = RUBBER.with(knurled);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("models/hornet", (352, 288), Detail::ALL, hornet),
        recipe("models/lynx", (352, 288), Detail::ALL, lynx),
        recipe("models/bison", (384, 288), Detail::ALL, bison),
        recipe("models/overdrive", (96, 96), Detail::ONE, overdrive),
        recipe("models/pylon", (128, 128), Detail::NEAR_AND_FAR, pylon),
    ]
}

/// A turbine on each side, whose nozzle is at the place given. It leaves `trim` as the current part.
fn engines(m: &mut Model, material: Material, [x, y, z]: [f32; 3], radius: f32, length: f32) {
    let sides = if m.is_fine() { 12 } else { m.sides(4, 8) };
    let laid = |solid: Solid| solid.forward().at(x, y, z);
    m.mirrored_parts(["engine_right", "engine_left"], "hull", [x, y, z - length / 2.0]);
    let cowl = [(0.88, 0.12), (1.0, 0.3), (1.0, 0.8), (0.8, 1.0)];
    let cowl = cowl.map(|(wide, along)| (wide * radius, along * length));
    let plain = [(radius, cowl[0].1), (radius, length)];
    m.mirror(material, laid(lathe(if m.is_fine() { &cowl } else { &plain }, sides)));
    m.mirror(JET, laid(lathe(&[(radius * 0.6, -0.02), (0.0, length * 0.5)], sides)));
    if m.is_fine() {
        let nozzle = [(radius * 0.74, 0.0), (radius * 0.86, length * 0.13)];
        m.mirror(GUNMETAL.with(knurled), laid(lathe(&nozzle, sides)));
        m.mirror(BLACK, laid(cylinder(radius * 0.66, length * 0.9, length + 0.01, sides)));
        let spinner = [(radius * 0.3, length), (0.0, length + radius * 0.7)];
        m.mirror(STEEL, laid(lathe(&spinner, 6)));
    }
    m.marker("jet_right", "hull", [x, y, z]);
    m.marker("jet_left", "hull", [-x, y, z]);
    m.part("trim", "hull", [0.0; 3]);
    if !m.is_coarse() {
        m.mirror(SIGNAL, laid(cylinder(radius * 1.03, length * 0.34, length * 0.4, sides)));
    }
}

/// A swept fin on each side, leaning outward, with a lit tip. It leaves `trim` as the current part.
fn fins(m: &mut Model, material: Material, [x, y, z]: [f32; 3], size: f32, lean: f32) {
    let blade = |outline: [(f32, f32); 4], thickness: f32| {
        let outline = outline.map(|(z, y)| (z * size, y * size));
        prism(&outline, thickness, thickness * 0.6).rolled(-lean).at(x, y, z)
    };
    if m.is_coarse() {
        return;
    }
    m.mirrored_parts(["fin_right", "fin_left"], "hull", [x, y, z]);
    m.mirror(material, blade([(-0.75, 0.0), (0.15, 0.85), (0.6, 0.85), (0.35, 0.0)], 0.14));
    m.part("trim", "hull", [0.0; 3]);
    m.mirror(SIGNAL, blade([(0.15, 0.85), (0.32, 1.02), (0.66, 1.02), (0.6, 0.85)], 0.13));
}

fn name_plate(m: &mut Model, name: &'static str, middle: [f32; 3], colour: u32) {
    m.decal(colour, middle, Vec3::Y, 0.2, move |p| text(p, name, 0.3));
}

/// A striped dart between two outriggers, with twin guns.
fn hornet(m: &mut Model) {
    const WASP: Material = enamel(0xdcdcdc).with(|point, paint| {
        let p = point.position;
        let stripe = repeat(p.z - p.x.abs() * 0.8, 1.3).abs() - 0.2;
        riveted(point, paint.lerp(rgb(0x2a2a2e), point.coverage(stripe)))
    });
    m.part("hull", "", [0.0; 3]);
    let plan = [(0.12, -2.6), (0.75, -0.9), (0.85, 1.1), (0.5, 1.8)];
    m.add(WASP, stack(&plan, &[(0.1, 0.72), (0.5, 1.0), (1.0, 0.66)]));
    let wing = [(0.6, -0.7), (1.6, 0.1), (1.6, 1.0), (0.6, 1.2)];
    m.add(GUNMETAL.with(riveted), stack(&wing, &[(0.42, 1.0), (0.58, 0.96)]));
    let skid = [(-1.9, 0.25), (-0.7, 0.5), (1.2, 0.45), (0.9, 0.02), (-1.2, 0.02)];
    m.mirror(WASP, prism(&skid, 0.3, 0.55).at(1.55, 0.0, 0.0));
    m.mirror(HEADLAMP, cuboid(0.2, 0.1, 0.3).at(0.3, 0.58, -1.85));
    if !m.is_coarse() {
        m.add(LENS, prism(&[(-1.6, 0.82), (-0.9, 1.14), (-0.5, 1.14), (-0.5, 0.82)], 0.6, 0.34));
        m.add(GRILLE, cuboid(0.6, 0.06, 0.45).at(0.0, 1.02, 0.9));
    }
    engines(m, WASP, [1.5, 0.82, 2.0], 0.44, 2.2);
    m.add(SIGNAL, cuboid(0.7, 0.1, 0.08).at(0.0, 0.55, 1.8));
    fins(m, WASP, [1.55, 1.2, 1.3], 0.85, 0.45);
    m.part("turret", "hull", [0.0, 1.0, 0.0]);
    m.add(WASP, lathe(&[(0.42, 0.95), (0.6, 1.25), (0.5, 1.6), (0.2, 1.74)], m.sides(5, 10)));
    m.part("gun", "turret", [0.0, 1.5, 0.0]);
    barrel(m, STEEL, [0.22, 1.5, -0.3], 0.06, 1.6);
    if !m.is_coarse() {
        m.mirror(GUNMETAL, cylinder(0.15, -0.5, 0.5, m.sides(4, 8)).forward().at(0.68, 1.45, 0.0));
    }
    m.marker("muzzle", "gun", [0.0, 1.5, -1.95]);
}

/// A sleek wedge in splinter camouflage, with a long gun between two rocket pods.
fn lynx(m: &mut Model) {
    const ICE: Material = enamel(0xe0e0e0).with(|point, white| {
        let p = point.position;
        let splinter = repeat(p.z * 0.7 + p.x.abs() + repeat(p.z - p.y, 1.1).abs(), 1.7);
        let colour = white.lerp(rgb(0x8c8c8c), point.coverage(splinter.abs() - 0.36));
        riveted(point, colour.lerp(rgb(0x383838), point.coverage((splinter - 0.42).abs() - 0.07)))
    });
    m.part("hull", "", [0.0; 3]);
    let plan = [(0.6, -2.8), (1.7, -1.2), (1.8, 1.6), (1.3, 2.2)];
    m.add(SKIRT, stack(&plan, &[(0.0, 0.9), (0.34, 0.97)]));
    m.add(ICE, stack(&plan, &[(0.32, 0.98), (0.55, 1.04), (1.08, 0.7)]));
    m.mirror(HEADLAMP, cuboid(0.36, 0.12, 0.3).at(0.62, 0.7, -2.32));
    if !m.is_coarse() {
        m.add(GRILLE, cuboid(1.1, 0.07, 0.4).at(0.0, 1.1, 1.3));
        m.add(LENS, cuboid(0.7, 0.1, 0.3).at(0.0, 1.06, -1.7));
        m.add(GUNMETAL.with(slats), cuboid(1.2, 0.34, 0.5).at(0.0, 0.66, 2.05));
        let prong = prism(&[(-3.0, 0.4), (-1.4, 0.75), (-1.0, 0.3)], 0.3, 0.1);
        m.mirror(STEEL, prong.at(1.3, 0.0, 0.0));
    }
    engines(m, ICE, [1.32, 1.0, 2.65], 0.5, 2.1);
    m.add(SIGNAL, cuboid(1.1, 0.1, 0.1).at(0.0, 0.9, 2.26));
    m.mirror(SIGNAL, cuboid(0.08, 0.1, 2.2).at(1.84, 0.52, 0.1));
    fins(m, ICE, [1.4, 1.42, 1.9], 0.75, 0.3);
    m.part("turret", "hull", [0.0, 1.08, 0.0]);
    let turret = [(0.3, -1.15), (0.82, -0.4), (0.82, 0.55), (0.5, 1.0)];
    m.add(ICE, stack(&turret, &[(1.05, 0.8), (1.32, 1.0), (1.85, 0.68)]));
    if !m.is_coarse() {
        m.add(GUNMETAL, lathe(&[(0.26, 1.85), (0.24, 1.95)], m.sides(5, 9)).at(0.16, 0.0, -0.2));
    }
    if m.is_fine() {
        m.add(GUNMETAL, rod([-0.35, 1.8, 0.5], [-0.4, 2.8, 0.85], 0.016, 3));
    }
    m.part("gun", "turret", [0.0, 1.55, -0.2]);
    barrel(m, ICE, [0.0, 1.55, -0.8], 0.1, 2.2);
    rocket_pod(m, GUNMETAL.with(riveted), [0.98, 1.68, -0.3], 2, 1.1);
    m.marker("muzzle", "gun", [0.0, 1.55, -3.0]);
    name_plate(m, "07", [0.0, 1.85, 0.36], 0x20242c);
}

/// A slab of mottled armour on four fans, with a siege gun and a ram.
fn bison(m: &mut Model) {
    const MOTTLED: Material = enamel(0xc4c4c4).with(|point, paint| {
        let blotch = noise3(point.position, 1.1, 2, 21);
        let colour = paint.lerp(rgb(0x5c5c5c), smoothstep(0.56, 0.58, blotch));
        riveted(point, colour.lerp(rgb(0xf0f0f0), smoothstep(0.35, 0.33, blotch)))
    });
    m.part("hull", "", [0.0; 3]);
    let plan = [(1.3, -2.9), (1.9, -2.0), (1.9, 2.2), (1.5, 2.6)];
    m.add(MOTTLED, stack(&plan, &[(0.15, 0.9), (0.65, 1.0), (1.2, 0.8)]));
    m.add(HAZARD, prism(&[(-3.35, 0.1), (-2.8, 0.85), (-2.5, 0.1)], 3.0, 2.5));
    m.mirror(HEADLAMP, cuboid(0.4, 0.16, 0.3).at(0.9, 1.02, -2.4));
    for z in [-1.6, 1.4] {
        let sides = m.sides(4, 10);
        m.mirror(SKIRT, lathe(&[(0.92, 0.0), (0.8, 0.66)], sides).at(1.85, 0.0, z));
        if m.is_fine() {
            m.mirror(GRILLE, cylinder(0.66, 0.6, 0.76, sides).at(1.85, 0.0, z));
        }
    }
    if !m.is_coarse() {
        m.add(HAZARD, cuboid(1.1, 0.4, 0.3).at(0.0, 0.6, 2.55));
        m.add(GRILLE, cuboid(1.0, 0.07, 0.5).at(0.0, 1.22, 1.75));
    }
    engines(m, MOTTLED, [1.2, 1.1, 3.1], 0.62, 1.8);
    m.add(SIGNAL, cuboid(1.0, 0.12, 0.1).at(0.0, 0.9, 2.6));
    m.mirror(SIGNAL, cuboid(0.1, 0.14, 1.3).at(1.9, 0.72, -0.1));
    m.part("turret", "hull", [0.0, 1.2, 0.0]);
    let turret = [(0.7, -1.35), (1.2, -0.7), (1.2, 0.7), (0.9, 1.2)];
    m.add(MOTTLED, stack(&turret, &[(1.18, 0.84), (1.45, 1.0), (2.1, 0.8)]));
    rocket_pod(m, GUNMETAL.with(riveted), [0.72, 2.3, 0.2], 2, 1.2);
    if m.is_fine() {
        m.add(STEEL, lathe(&[(0.3, 2.1), (0.27, 2.22)], 9).at(0.0, 0.0, -0.4));
    }
    m.part("trim", "turret", [0.0, 1.2, 0.0]);
    m.add(SIGNAL, cuboid(1.3, 0.12, 0.1).at(0.0, 1.7, 1.13));
    m.part("gun", "turret", [0.0, 1.65, -0.8]);
    m.add(GUNMETAL, cuboid(0.8, 0.6, 0.7).at(0.0, 1.65, -1.3));
    barrel(m, MOTTLED, [0.0, 1.65, -1.4], 0.19, 2.3);
    m.marker("muzzle", "gun", [0.0, 1.65, -3.7]);
    name_plate(m, "3", [0.0, 2.1, 0.5], 0x20242c);
}

/// A glowing core in a cage.
fn overdrive(m: &mut Model) {
    m.part("core", "", [0.0; 3]);
    m.add(emissive(0xff58e8), sphere(0.24, 8).at(0.0, 0.45, 0.0));
    m.add(STEEL, lathe(&[(0.0, 0.0), (0.2, 0.14)], 6));
    m.add(STEEL, lathe(&[(0.2, 0.76), (0.0, 0.9)], 6));
    for rib in 0..3 {
        for end in [0.12, 0.78] {
            let bar = rod([0.15, end, 0.0], [0.4, 0.45, 0.0], 0.035, 4);
            m.add(GUNMETAL, bar.yawed(rib as f32 * TAU / 3.0));
        }
    }
}

/// A post of the fence. Its foot reaches into the ground, for slopes.
fn pylon(m: &mut Model) {
    m.part("post", "", [0.0; 3]);
    m.add(STEEL.with(riveted), lathe(&[(1.0, -1.5), (0.35, 8.0)], 4));
    if m.is_fine() {
        m.add(HAZARD, lathe(&[(1.5, -1.5), (1.1, 1.2)], 4));
        m.add(GUNMETAL, cylinder(0.7, 7.5, 7.9, 6));
    }
    m.part("lamp", "post", [0.0, 8.5, 0.0]);
    m.add(emissive(0xff5030), lathe(&[(0.45, 7.9), (0.45, 8.7), (0.0, 9.2)], m.sides(3, 6)));
}
