//! The mortar carrier, its bomb, and the ammunition lorry.

use super::fittings::*;
use crate::models::chassis::{Chassis, armour, badge, number_and_badge};
use crate::models::prelude::*;

/// A blue, open-topped carrier under a pale tube.
pub fn mortar(m: &mut Model) {
    const BLUE: Material = enamel(0x6484a0).with(|point, blue| {
        let blotch = noise3(point.position, 0.7, 2, 21);
        armour(point, blue.lerp(rgb(0x384860), smoothstep(0.55, 0.57, blotch)))
    });
    let chassis = Chassis {
        length: 4.0,
        width: 2.4,
        deck: 1.02,
        track_width: 0.46,
        track_height: 0.72,
        wheels: 5,
        glacis: 0.9,
        armour: BLUE,
    };
    chassis.build(m);
    m.add(BLUE, prism(&[(-1.1, 1.0), (-0.8, 1.38), (-0.7, 1.38), (-0.8, 1.0)], 1.8, 2.0));
    m.add(WOOD, cuboid(1.7, 0.04, 1.85).at(0.0, 1.04, 0.12));
    m.add(BLUE, slab(&[(1.0, 1.0), (1.08, 1.38), (1.14, 1.38), (1.08, 1.0)], 1.9));
    m.mirrored_parts(["side_right", "side_left"], "hull", [1.0, 1.1, 0.0]);
    let side = slab(&[(-1.15, -0.16), (-0.8, 0.38), (1.15, 0.38), (1.4, -0.16)], 0.07);
    m.mirror(BLUE, side.rolled(-0.2).at(0.96, 1.02, 0.0));
    if m.is_fine() {
        for z in [0.3, 0.58, 0.86] {
            let bomb = lathe(&[(0.1, 1.05), (0.12, 1.3), (0.0, 1.55)], 5);
            m.mirror(enamel(0xe0b030), bomb.at(0.8, 0.0, z));
        }
    }
    beacon(m, "hull", [-0.85, 1.38, 1.1], 0.11);
    m.part("turret", "hull", [0.0, 1.05, 0.15]);
    m.add(GUNMETAL, cylinder(0.62, 1.05, 1.18, m.sides(5, 10)).at(0.0, 0.0, 0.15));
    let cheek = slab(&[(-0.3, 1.15), (0.15, 1.86), (0.45, 1.86), (0.6, 1.15)], 0.1);
    m.mirror(BLUE, cheek.at(0.4, 0.0, 0.0));
    mortar_tube(m, enamel(0xd0ccb8), [1.7, 0.3], 0.28, 2.0);
    number_and_badge(m, &chassis, BONE, "88", [1.03, 1.15, 0.0]);
}

/// A finned bomb, about its middle.
pub fn shell(m: &mut Model) {
    const BODY: Material = enamel(0x50544c).with(|point, grey| {
        grey.lerp(rgb(0xf0c030), point.coverage(band(point.position.z, -0.2, -0.1)))
    });
    m.part("body", "", [0.0; 3]);
    let body = [(0.025, -0.28), (0.04, -0.12), (0.11, 0.06), (0.09, 0.2), (0.0, 0.3)];
    m.add(BODY, lathe(&body, m.sides(4, 8)).forward());
    m.marker("exhaust", "body", [0.0, 0.0, 0.3]);
    if !m.is_coarse() {
        let fins = prism(&[(0.1, 0.0), (0.3, 0.11), (0.3, -0.11)], 0.012, 0.012);
        m.add(enamel(0xd04028), fins.clone().rolled(FRAC_PI_2));
        m.add(enamel(0xd04028), fins);
    }
}

const KHAKI: Material = enamel(0x8c8c58).with(armour);
const GLASS: u32 = 0x14202c;

/// Six wheels and a long bonnet, with the tilt rolled back from a load of brass shells.
pub fn truck(m: &mut Model) {
    m.part("hull", "", [0.0; 3]);
    m.add(GUNMETAL, cuboid(1.1, 0.3, 5.1).at(0.0, 0.75, 0.0));
    cab(m);
    m.add(WOOD, cuboid(2.36, 0.22, 3.0).at(0.0, 1.21, 1.18));
    m.marker("exhaust", "hull", [0.6, 0.6, 2.6]);
    no_turret(m, [0.0, 2.2, -0.9]);
    beacon(m, "hull", [0.0, 2.25, -0.9], 0.12);
    load(m);

    const AXLES: [f32; 3] = [-1.85, 0.8, 1.9];
    let tyre = cylinder(0.52, 0.8, 1.18, m.sides(6, 12)).sideways().at(0.0, 0.52, AXLES[0]);
    m.part("wheels", "", [0.0, 0.52, AXLES[0]]);
    m.mirror(enamel(0x8c8c58).with(wheel_disc), tyre);
    if m.is_fine() {
        m.add(GUNMETAL, rod([-0.8, 0.52, AXLES[0]], [0.8, 0.52, AXLES[0]], 0.08, 4));
    }
    AXLES[1..].iter().for_each(|&z| m.instance([0.0, 0.52, z]));
}

fn cab(m: &mut Model) {
    let bonnet = [(-2.5, 0.85), (-2.5, 1.5), (-2.35, 1.6), (-1.45, 1.66), (-1.45, 0.85)];
    m.add(KHAKI, prism(&bonnet, 1.3, 1.0));
    let cab = [(-1.5, 0.8), (-1.5, 1.62), (-1.32, 2.25), (-0.5, 2.25), (-0.38, 2.1), (-0.38, 0.8)];
    m.add(KHAKI, prism(&cab, 2.0, 1.8));
    m.decal(GLASS, [0.0, 1.93, -1.4], Vec3::NEG_Z, 0.15, |p| {
        rectangle(p.abs() - vec2(0.42, 0.0), 0.32, 0.15) - 0.05
    });
    on_both_sides(m, GLASS, [0.92, 1.9, -0.92], 0.1, |p| rectangle(p, 0.28, 0.16) - 0.05);
    on_both_sides(m, BONE, [0.96, 1.28, -0.92], 0.1, |p| badge(p, 0.24));
    on_both_sides(m, SOOT, [0.56, 1.35, -1.95], 0.1, |p| {
        rectangle(vec2(repeat(p.x, 0.11), p.y), 0.022, 0.12).max(p.x.abs() - 0.38)
    });
    m.add(GRILLE, prism(&[(-2.56, 0.85), (-2.56, 1.48), (-2.48, 1.52), (-2.48, 0.85)], 1.0, 0.8));
    m.mirror(HEADLAMP, cylinder(0.12, 0.0, 0.16, m.sides(4, 8)).forward().at(0.82, 1.3, -2.28));
    if m.is_coarse() {
        return;
    }
    let wing = [(-2.55, 0.88), (-2.25, 1.18), (-1.5, 1.18), (-1.15, 0.8)];
    m.mirror(enamel(0x50543c).with(armour), slab(&wing, 0.6).at(0.9, 0.0, 0.0));
    m.add(HAZARD, cuboid(2.2, 0.2, 0.14).at(0.0, 0.72, -2.63));
    if m.is_fine() {
        m.mirror(GUNMETAL, cylinder(0.15, -0.1, 0.14, 8).forward().at(0.82, 1.3, -2.28));
        m.mirror(GUNMETAL, cuboid(0.4, 0.05, 0.8).at(1.0, 0.68, -0.8));
        m.mirror(enamel(0xa04428), cylinder(0.2, -0.25, 0.25, 7).forward().at(0.85, 0.86, -0.05));
        m.mirror(emissive(0xe02818), cuboid(0.2, 0.1, 0.08).at(0.9, 1.04, 2.64));
    }
}

fn load(m: &mut Model) {
    const TILT: Material = matt(0xc0b488).with(|point, canvas| {
        let sag = repeat(point.position.z + 0.3, 0.45).abs();
        canvas * (1.1 - 1.1 * sag - 0.35 * point.coverage(sag - 0.02))
    });
    const ROUND: Material = metal(0xe8b848)
        .with(|point, brass| brass.lerp(rgb(0xd03424), point.coverage(2.08 - point.position.y)));
    m.part("tilt", "hull", [0.0, 1.9, 0.35]);
    let arch =
        [(-1.15, 1.32), (-1.15, 2.25), (-0.8, 2.58), (0.8, 2.58), (1.15, 2.25), (1.15, 1.32)];
    m.add(TILT, slab(&arch, 1.3).yawed(FRAC_PI_2).at(0.0, 0.0, 0.35));
    m.mirrored_parts(["side_right", "side_left"], "hull", [1.17, 1.5, 1.18]);
    m.mirror(WOOD, cuboid(0.07, 0.42, 3.0).at(1.17, 1.53, 1.18));
    m.mirror(HAZARD, cuboid(1.14, 0.3, 0.07).at(0.57, 1.47, 2.66));
    m.mirrored_parts(["shells_right", "shells_left"], "hull", [0.55, 1.8, 1.8]);
    let (columns, rows) = if m.is_coarse() { (1, 2) } else { (2, m.sides(2, 3)) };
    let radius = if m.is_coarse() { 0.4 } else { 0.21 };
    m.texel_density = 0.6;
    for n in 0..columns * rows {
        let x = 1.1 * ((n % columns) as f32 + 0.5) / columns as f32;
        let z = 1.05 + 1.55 * ((n / columns) as f32 + 0.5) / rows as f32;
        let round = lathe(&[(radius, 1.32), (radius, 2.05), (0.0, 2.5)], m.sides(4, 7));
        m.mirror(ROUND, round.at(x, 0.0, z));
    }
    m.texel_density = 1.0;
}
