//! The small enemies, which come several at a time and so are kept cheap.

use super::fittings::*;
use crate::models::chassis::badge;
use crate::models::prelude::*;

/// A yellow bomb between two lozenges of track, with contact horns on its red nose.
pub fn crawler(m: &mut Model) {
    const YELLOW: Material = enamel(0xe8b830).with(riveted);
    const TRACK: Material = enamel(0xd0a430).with(|point, yellow| {
        if point.normal.x.abs() < 0.9 || point.inset < 0.035 {
            return shoes(point, rgb(0x78726a));
        }
        let p = vec2(point.position.z.abs() - 0.18, point.position.y - 0.16);
        yellow.lerp(wheel(point, p, 0.11, yellow), point.coverage(p.length() - 0.11))
    });
    m.part("hull", "", [0.0; 3]);
    let body = [(-0.3, 0.08), (-0.38, 0.24), (-0.2, 0.38), (0.22, 0.38), (0.42, 0.2), (0.36, 0.08)];
    m.add(YELLOW, prism(&body, 0.42, 0.38));
    let charge = [(0.15, 0.0), (0.13, 0.12), (0.0, 0.19)];
    m.add(enamel(0xe03020), lathe(&charge, m.sides(4, 10)).forward().at(0.0, 0.25, -0.28));
    m.decal(SOOT, [0.0, 0.36, 0.0], Vec3::Y, 0.12, |p| repeat(p.y - p.x.abs(), 0.2).abs() - 0.05);
    if !m.is_coarse() {
        let reel = cylinder(0.1, -0.14, 0.14, m.sides(5, 8));
        m.add(COPPER.with(slats), reel.sideways().at(0.0, 0.33, 0.36));
    }
    if m.is_fine() {
        let horn = lathe(&[(0.025, 0.0), (0.0, 0.2)], 3).forward();
        m.mirror(STEEL, horn.clone().yawed(-0.45).at(0.08, 0.24, -0.37));
        m.add(STEEL, horn.pitched(0.7).at(0.0, 0.33, -0.37));
    }
    m.marker("exhaust", "hull", [0.0, 0.2, 0.48]);
    no_turret(m, [0.0, 0.3, 0.0]);
    beacon(m, "hull", [0.0, 0.38, 0.0], 0.07);
    m.mirrored_parts(["track_right", "track_left"], "", [0.28, 0.18, 0.0]);
    let lozenge = [(-0.26, 0.0), (-0.5, 0.24), (-0.42, 0.37), (0.2, 0.34), (0.5, 0.14), (0.4, 0.0)];
    m.mirror(TRACK, slab(&lozenge, 0.14).at(0.28, 0.0, 0.0));
    if m.is_fine() {
        m.part("wheels", "", [0.0, 0.16, -0.18]);
        let disc = cylinder(0.11, 0.34, 0.37, 8).sideways().at(0.0, 0.16, -0.18);
        m.mirror(enamel(0xe8b830).with(wheel_disc), disc);
        m.instance([0.0, 0.16, 0.18]);
    }
}

/// Twin guns through a winged shield. Its `beacon` is the searchlight's lens.
pub fn sentry(m: &mut Model) {
    const SHIELD: Material = enamel(0xc8c4ac).with(riveted);
    const GREEN: Material = enamel(0x586450).with(riveted);
    let sides = m.sides(4, 8);
    m.part("hull", "", [0.0; 3]);
    m.add(HAZARD, lathe(&[(0.7, 0.0), (0.64, 0.16)], sides));
    m.add(GREEN, lathe(&[(0.52, 0.16), (0.26, 0.34), (0.2, 0.72)], sides));
    if m.is_fine() {
        let gusset = slab(&[(-0.15, 0.16), (-0.58, 0.16), (-0.15, 0.62)], 0.05);
        radial(m, 4, GUNMETAL, gusset);
    }
    m.marker("exhaust", "hull", [0.0, 0.8, 0.3]);

    m.part("turret", "hull", [0.0, 0.72, 0.0]);
    m.add(GREEN, prism(&[(-0.3, 0.72), (-0.24, 1.0), (0.3, 1.0), (0.2, 0.72)], 0.44, 0.56));
    let plate = [(-0.05, 0.62), (0.09, 1.34), (0.14, 1.34), (0.0, 0.62)];
    m.add(SHIELD, prism(&plate, 0.8, 0.72).at(0.0, 0.0, -0.38));
    let wing = [(-0.04, 0.68), (0.06, 1.26), (0.11, 1.26), (0.01, 0.68)];
    m.mirror(SHIELD, prism(&wing, 0.46, 0.36).yawed(-0.7).at(0.53, 0.0, -0.23));
    m.decal(0xc03020, [0.0, 0.8, -0.3], Vec3::NEG_Z, 0.4, |p| {
        band(p.y + p.x.abs() * 0.45, -0.02, 0.12)
    });
    m.decal(0x101010, [0.0, 1.1, -0.33], Vec3::NEG_Z, 0.1, |p| {
        rectangle(p.abs() - vec2(0.16, 0.0), 0.04, 0.1) - 0.05
    });
    let housing = [(0.08, -0.22), (0.2, -0.08), (0.21, 0.16)];
    m.add(GUNMETAL, lathe(&housing, m.sides(5, 10)).forward().at(0.0, 1.5, -0.18));
    if !m.is_coarse() {
        m.mirror(GUNMETAL, rod([0.26, 0.98, 0.05], [0.2, 1.5, -0.16], 0.035, 3));
    }
    m.part("beacon", "turret", [0.0, 1.5, -0.36]);
    let lens = lathe(&[(0.18, 0.16), (0.0, 0.22)], m.sides(5, 10));
    m.add(SIGNAL, lens.forward().at(0.0, 1.5, -0.18));

    m.part("launcher", "turret", [0.0, 1.1, -0.2]);
    m.add(GUNMETAL, cuboid(0.46, 0.18, 0.62).at(0.0, 1.1, 0.1));
    m.mirror(
        GUNMETAL.with(perforated),
        cylinder(0.06, 0.2, 0.8, m.sides(3, 6)).forward().at(0.16, 1.1, 0.0),
    );
    if !m.is_coarse() {
        let magazine = cylinder(0.19, 0.23, 0.4, sides);
        m.mirror(BRASS.with(wheel_disc), magazine.sideways().at(0.0, 1.08, 0.22));
    }
    if m.is_fine() {
        let flash_hider = lathe(&[(0.025, 0.8), (0.06, 0.98)], 6);
        m.mirror(STEEL, flash_hider.forward().at(0.16, 1.1, 0.0));
    }
    m.marker("muzzle", "launcher", [0.0, 1.1, -0.98]);
}

/// An aircraft's stubby fuselage between four red ducts. Its `beacon` is the glazed nose.
pub fn drone(m: &mut Model) {
    const ALLOY: Material = metal(0xb0b8bc).with(riveted);
    const RED: Material = enamel(0xd04828);
    const DUCTS: [f32; 2] = [-0.46, 0.48];
    const SPAN: f32 = 0.5;
    let sides = m.sides(5, 10);
    m.part("hull", "", [0.0; 3]);
    let fuselage = [(0.0, -0.8), (0.15, -0.3), (0.23, 0.1), (0.2, 0.36), (0.16, 0.48)];
    m.add(ALLOY, lathe(&fuselage, m.sides(4, 8)).forward().at(0.0, 0.43, 0.0));
    m.add(RED, slab(&[(0.35, 0.5), (0.62, 0.72), (0.78, 0.72), (0.76, 0.44)], 0.03));
    on_both_sides(m, SOOT, [0.2, 0.44, 0.0], 0.08, |p| badge(p, 0.11));
    for z in DUCTS {
        let duct = hoop(&[(0.28, 0.38), (0.32, 0.52), (0.25, 0.57)], sides);
        m.mirror(RED, duct.at(SPAN, 0.0, z));
        if !m.is_coarse() {
            m.mirror(GUNMETAL, rod([0.1, 0.38, z * 0.3], [SPAN, 0.38, z], 0.045, 3));
        }
        if m.is_fine() {
            let leg = lathe(&[(0.0, 0.0), (0.03, 0.26), (0.075, 0.32), (0.06, 0.46)], 4);
            m.mirror(GUNMETAL, leg.at(SPAN, 0.0, z));
        }
    }
    m.marker("exhaust", "hull", [0.0, 0.43, 0.8]);
    m.part("beacon", "hull", [0.0, 0.43, -0.55]);
    let nose = lathe(&[(0.15, 0.48), (0.11, 0.58), (0.0, 0.64)], m.sides(4, 8));
    m.add(SIGNAL, nose.forward().at(0.0, 0.43, 0.0));
    if !m.is_coarse() {
        rotor(m, [SPAN, 0.48, DUCTS[0]], 0.25, m.sides(2, 3));
        m.instance([-SPAN, 0.48, DUCTS[0]]);
        m.instance([SPAN, 0.48, DUCTS[1]]);
        m.instance([-SPAN, 0.48, DUCTS[1]]);
    }
    m.part("turret", "hull", [0.0, 0.2, 0.0]);
    m.add(GUNMETAL, sphere(0.15, m.sides(4, 6)).at(0.0, 0.17, 0.0));
    m.part("launcher", "turret", [0.0, 0.13, 0.0]);
    let gun = cylinder(0.045, 0.0, 0.65, m.sides(3, 5));
    m.add(GUNMETAL.with(perforated), gun.forward().at(0.0, 0.13, 0.0));
    m.marker("muzzle", "launcher", [0.0, 0.13, -0.65]);
}
