//! CENTRAL, the command computer, with its guns and coolers.
//!
//! From the floor up: cabinets, the gun ring, the eye behind its shield, a bank of valves, and the
//! crown. Three pylons carry the crown and the coolers, and the shield slides up inside them.

use super::fittings::*;
use crate::models::chassis::badge;
use crate::models::prelude::*;
use std::f32::consts::PI;

const CREAM: Material = enamel(0xd8d0b4).with(riveted);
const IRON: Material = enamel(0x505868).with(riveted);
const CRIMSON: Material = enamel(0xc03028).with(riveted);
const COOLANT: Material = emissive(0x48d8ff);
const LAMPS: Material = emissive(0x14181c).with(lamps);
const CABLE: Material = matt(0x484440).with(slats);

/// The heights of the gun ring's top, the middle of the eye, and the coolers' shelves.
const RING: f32 = 2.6;
const EYE: f32 = 4.25;
const SHELF: f32 = 5.2;

/// Indicator lamps in threes of one colour, about half of them lit.
fn lamps(point: &SurfacePoint, dark: Vec3) -> Vec3 {
    const COLOURS: [u32; 4] = [0xffb020, 0xff4020, 0xffb020, 0x40f060];
    const PITCH: f32 = 0.15;
    let place = (point.uv / PITCH).round();
    let (cell, seed) = (place.as_ivec2(), (point.position.x.abs() > 1.0).into());
    let colour = rgb(COLOURS[(random(cell.x.div_euclid(3), cell.y, 31) * 3.99) as usize]);
    let lit = if random(cell.x, cell.y, seed) < 0.6 { 1.0 } else { 0.22 };
    let fits = ((place.abs() + 0.4) * PITCH).cmplt(point.extent / 2.0).all();
    let lamp = point.coverage(point.uv.distance(place * PITCH) - 0.055);
    dark.lerp(colour * lit, if fits { lamp } else { 0.0 })
}

/// A spool of brown tape, seen through three windows in its flange.
fn reel(point: &SurfacePoint, alloy: Vec3) -> Vec3 {
    let p = point.uv / (point.extent.x / 2.0);
    let spoke = polar_repeat(p, 3);
    let window = band(p.length(), 0.34, 0.82).max(spoke.y.abs() - spoke.x * 0.8);
    alloy.lerp(rgb(0x402414), point.coverage(window.min(p.length() - 0.14) * point.extent.x / 2.0))
}

/// Three eyes, which look out between the pylons. It is grey, for the game to tint.
fn eyes(point: &SurfacePoint, white: Vec3) -> Vec3 {
    let p =
        vec2(polar_repeat(vec2(point.position.z, point.position.x), 3).y, point.position.y - EYE);
    let lids = p.y.abs() - 0.7 * (1.0 - p.x * p.x / 1.7);
    let fibres = 0.12 * libm::cosf(libm::atan2f(p.y, p.x) * 18.0);
    let disc = |radius: f32| point.coverage(p.length() - radius);
    let iris = (0.78 + fibres) * (disc(0.6) - disc(0.28));
    let open = 0.55 - 0.45 * disc(0.7) + iris + 0.9 * disc(0.13);
    let scan = 0.12 + 0.14 * point.coverage(repeat(p.y, 0.12).abs() - 0.03);
    white * (scan + (open - scan) * point.coverage(lids))
}

pub fn central(m: &mut Model) {
    m.part("hull", "", [0.0; 3]);
    cabinets(m);
    column(m);
    pylons(m);
    m.marker("exhaust", "hull", [0.0, 8.0, 0.0]);
    crown(m);
    m.part("beacon", "hull", [0.0, EYE, 0.0]);
    let glass = [(1.35, EYE - 0.75), (1.6, EYE - 0.3), (1.6, EYE + 0.3), (1.35, EYE + 0.75)];
    m.add(SIGNAL.with(eyes), lathe(&glass, m.sides(9, 18)));
    shield(m);
    gun_ring(m);
}

/// Six tape drives, and between them six desks under banks of lamps.
fn cabinets(m: &mut Model) {
    m.add(HAZARD, lathe(&[(2.55, 0.0), (2.5, 0.22)], 12));
    m.add(IRON, cylinder(2.0, 0.22, 2.15, 12));
    radial(m, 6, CREAM, cuboid(1.2, 1.85, 0.5).at(0.0, 1.14, -2.05));
    let between = |m: &mut Model, material: Material, solid: Solid| {
        for n in [1.0, 3.0, 5.0] {
            m.mirror(material, solid.clone().yawed(-n * PI / 6.0));
        }
    };
    between(m, LAMPS, cuboid(0.85, 0.95, 0.2).at(0.0, 1.56, -1.98));
    radial(m, 6, matt(0x20242c), cuboid(1.08, 0.95, 0.04).at(0.0, 1.5, -2.3));
    if m.is_coarse() {
        return;
    }
    for x in [-0.27, 0.27] {
        let spool = cylinder(0.25, 2.3, 2.37, m.sides(5, 10)).forward().at(x, 1.66, 0.0);
        radial(m, 6, metal(0xf0f0e8).with(reel), spool);
    }
    between(m, CREAM, slab(&[(-1.9, 0.22), (-1.9, 1.05), (-2.35, 0.85), (-2.25, 0.22)], 0.9));
    if m.is_fine() {
        radial(m, 6, GRILLE, cuboid(0.9, 0.45, 0.04).at(0.0, 0.62, -2.3));
        radial(m, 6, LAMPS, cuboid(0.8, 0.17, 0.06).at(0.0, 1.2, -2.32));
        between(
            m,
            emissive(0x50e878).with(slats),
            cuboid(0.6, 0.26, 0.04).pitched(1.15).at(0.0, 0.96, -2.12),
        );
    }
}

fn column(m: &mut Model) {
    let sides = m.sides(6, 12);
    m.add(GUNMETAL, cylinder(1.9, 2.15, RING + 0.05, sides));
    m.add(IRON, lathe(&[(2.3, RING + 0.05), (2.2, 2.95), (1.6, 3.5)], sides));
    m.add(IRON, cylinder(1.6, 5.0, 5.2, sides));
    m.add(COOLANT.with(slats), cylinder(1.05, 5.2, 6.7, sides));
    const VALVE: Material = emissive(0xff8828).with(|point, orange| {
        let y = point.position.y;
        let heat = smoothstep(0.6, 0.0, (y - 5.85).abs());
        let glass = (orange * 0.45).lerp(rgb(0xffe8a0), heat * heat) + orange * 0.3 * heat;
        glass.lerp(rgb(0x282420), point.coverage(y - 5.42))
    });
    m.texel_density = 0.5;
    let valve = lathe(&[(0.2, 5.2), (0.26, 6.15), (0.0, 6.5)], m.sides(3, 6));
    radial(m, if m.is_coarse() { 6 } else { 12 }, VALVE, valve.at(0.0, 0.0, -1.33));
    m.texel_density = 1.0;
    if !m.is_coarse() {
        radial(m, 3, LAMPS, cuboid(1.0, 0.5, 0.2).pitched(0.82).at(0.0, 3.2, -1.82).yawed(PI));
    }
}

/// Each has a shelf for a cooler, and a pair of cables up to the crown.
fn pylons(m: &mut Model) {
    radial(m, 3, CREAM, prism(&[(-2.0, 2.7), (-2.5, 2.7), (-2.38, 7.0), (-2.0, 7.0)], 0.62, 0.5));
    radial(m, 3, IRON, slab(&[(-2.3, 4.2), (-3.6, SHELF - 0.16), (-2.3, SHELF - 0.16)], 0.3));
    radial(m, 3, HAZARD, cylinder(0.78, SHELF - 0.16, SHELF, m.sides(5, 10)).at(0.0, 0.0, -3.1));
    if m.is_coarse() {
        return;
    }
    radial(m, 3, COOLANT, cuboid(0.16, 1.1, 0.1).at(0.0, 3.5, -2.46));
    m.texel_density = 0.5;
    for side in [-1.0, 1.0] {
        let run = [[0.5, 2.9, -2.1], [0.42, 4.7, -2.2], [0.6, 5.7, -2.3], [1.0, 6.8, -1.8]];
        let run = run.map(|[x, y, z]| [x * side, y, z]);
        let step = if m.is_fine() { 1 } else { 3 };
        for n in (0..3).step_by(step) {
            radial(m, 3, COPPER, rod(run[n], run[n + step], 0.09, m.sides(3, 5)));
        }
    }
    m.texel_density = 1.0;
}

fn crown(m: &mut Model) {
    m.part("crown", "hull", [0.0, 7.2, 0.0]);
    let sides = m.sides(6, 12);
    m.add(IRON, lathe(&[(1.5, 6.55), (2.35, 6.85)], sides));
    m.add(LAMPS, cylinder(2.2, 6.85, 7.32, sides));
    m.add(CREAM, lathe(&[(2.45, 7.32), (2.4, 7.5), (1.3, 7.8)], sides));
    m.add(COOLANT.with(slats), lathe(&[(1.0, 7.8), (0.85, 8.0)], sides));
    if m.is_coarse() {
        return;
    }
    let crest = prism(&[(2.2, 6.65), (2.5, 6.7), (2.56, 7.75), (2.1, 7.6)], 0.6, 1.1);
    radial(m, 3, CRIMSON, crest);
    for turn in [0.0, TAU / 3.0] {
        let facing = vec3(libm::sinf(turn), 0.0, libm::cosf(turn));
        m.decal(0xf0d060, (facing * 2.53).with_y(7.25).into(), facing, 0.06, |p| badge(p, 0.3));
    }
    if m.is_fine() {
        m.texel_density = 0.5;
        let insulator = lathe(&[(0.16, 7.55), (0.1, 8.05), (0.0, 8.3)], 5);
        radial(m, 6, BRASS.with(slats), insulator.at(0.0, 0.0, -1.85));
        radial(m, 6, CABLE, rod([0.0, 8.05, -1.85], [0.0, 7.85, -0.9], 0.05, 3));
        m.texel_density = 1.0;
    }
}

/// Two bands of armour, with a slit between them through which the eye glares.
fn shield(m: &mut Model) {
    let sides = m.sides(6, 12);
    m.part("shield", "hull", [0.0, EYE, 0.0]);
    let inner = if m.is_coarse() { 1.7 } else { 1.66 };
    m.add(CRIMSON, hoop(&[(inner, EYE - 0.78), (1.98, EYE - 0.12), (inner, EYE - 0.12)], sides));
    m.add(CRIMSON, hoop(&[(inner, EYE + 0.12), (1.98, EYE + 0.12), (inner, EYE + 0.78)], sides));
    if !m.is_coarse() {
        let rib = slab(
            &[(-1.62, EYE - 0.78), (-1.98, EYE - 0.2), (-1.98, EYE + 0.2), (-1.62, EYE + 0.78)],
            0.14,
        );
        for n in [1.0, 3.0, 5.0] {
            m.mirror(STEEL, rib.clone().yawed(-n * PI / 6.0));
        }
    }
}

fn gun_ring(m: &mut Model) {
    m.part("turret", "hull", [0.0, RING, 0.0]);
    let section = [(1.95, 2.2), (2.6, 2.2), (2.6, RING), (1.95, RING)];
    m.add(STEEL.with(knurled), hoop(&section, m.sides(9, 18)));
    let arm = slab(&[(-2.4, 2.12), (-3.0, 2.12), (-3.9, RING - 0.16), (-2.4, RING - 0.02)], 0.7);
    radial(m, 3, CRIMSON, arm);
    radial(m, 3, HAZARD, cylinder(0.82, RING - 0.18, RING, m.sides(5, 10)).at(0.0, 0.0, -3.4));
    no_gun(m, [0.0, EYE, -2.0]);
}

/// A wedge with one eye over a cluster of barrels.
pub fn ring_gun(m: &mut Model) {
    let sides = m.sides(4, 8);
    m.part("hull", "", [0.0; 3]);
    m.add(GUNMETAL.with(knurled), lathe(&[(0.68, 0.0), (0.5, 0.24)], m.sides(5, 10)));
    m.marker("exhaust", "hull", [0.0, 1.0, 0.5]);
    m.part("turret", "hull", [0.0, 0.24, 0.0]);
    let plan = [(0.32, -0.66), (0.58, -0.25), (0.58, 0.4), (0.35, 0.7)];
    m.add(enamel(0xe8a030).with(riveted), stack(&plan, &[(0.24, 0.8), (0.55, 1.0), (1.15, 0.72)]));
    m.decal(0x141414, [0.0, 0.62, -0.6], Vec3::NEG_Z, 0.12, |p| rectangle(p, 0.2, 0.24) - 0.05);
    if !m.is_coarse() {
        let magazine = cylinder(0.3, 0.45, 0.75, sides).sideways();
        m.mirror(STEEL.with(wheel_disc), magazine.at(0.0, 0.68, 0.1));
        m.add(GUNMETAL, cylinder(0.19, -0.2, 0.5, sides).forward().at(0.0, 1.12, 0.0));
    }
    m.part("beacon", "turret", [0.0, 1.12, -0.52]);
    m.add(SIGNAL, lathe(&[(0.16, 0.5), (0.0, 0.6)], sides).forward().at(0.0, 1.12, 0.0));
    m.part("launcher", "turret", [0.0, 0.6, -0.3]);
    let on_axis = |solid: Solid| solid.forward().at(0.0, 0.6, 0.0);
    let reach = if m.is_fine() { 0.85 } else { 1.4 };
    m.add(GUNMETAL.with(perforated), on_axis(cylinder(0.19, 0.3, reach, sides)));
    if m.is_fine() {
        for turn in [0.0, 1.0, 2.0].map(|third| third * TAU / 3.0) {
            m.add(STEEL, on_axis(cylinder(0.055, 0.85, 1.4, 5).at(0.0, 0.0, 0.1).yawed(turn)));
        }
        m.add(BRASS, on_axis(cylinder(0.19, 1.2, 1.28, sides)));
    }
    m.marker("muzzle", "launcher", [0.0, 0.6, -1.4]);
}

/// A stack of fins round a glowing core, under a fan.
pub fn cooler(m: &mut Model) {
    const OCHRE: Material = enamel(0xe8a030).with(riveted);
    let sides = m.sides(5, 10);
    m.part("hull", "", [0.0; 3]);
    m.add(OCHRE, lathe(&[(0.68, 0.0), (0.62, 0.28)], sides));
    m.add(COOLANT, cylinder(0.5, 0.28, 1.55, sides));
    m.marker("exhaust", "hull", [0.0, 1.9, 0.0]);
    no_turret(m, [0.0, 1.0, 0.0]);
    m.part("fins", "hull", [0.0, 0.9, 0.0]);
    m.texel_density = 0.5;
    let fins = m.sides(2, 5);
    for n in 1..=fins {
        let y = 0.28 + 1.27 * n as f32 / (fins + 1) as f32;
        m.add(metal(0xa0b4c0), lathe(&[(0.48, y - 0.05), (0.7, y), (0.48, y + 0.05)], sides));
    }
    if m.is_fine() {
        radial(m, 4, COPPER, rod([0.0, 0.25, -0.62], [0.0, 1.6, -0.62], 0.055, 4));
    }
    m.texel_density = 1.0;
    m.part("cowl", "hull", [0.0, 1.7, 0.0]);
    m.add(OCHRE, lathe(&[(0.68, 1.55), (0.6, 1.85), (0.52, 1.7)], sides));
    beacon(m, "cowl", [0.0, 1.78, 0.0], 0.11);
    if !m.is_coarse() {
        rotor(m, [0.0, 1.8, 0.0], 0.5, m.sides(3, 5));
    }
}
