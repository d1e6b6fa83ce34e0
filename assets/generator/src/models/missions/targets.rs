//! What the player is sent to blow up.

use super::fittings::*;
use crate::models::prelude::*;

/// An engine and a dynamo on one skid, with a fan on the radiator.
pub fn generator(m: &mut Model) {
    const TEAL: Material = enamel(0x489088).with(riveted);
    const ARC: Material = emissive(0x70d8ff).with(|point, blue| {
        blue * (1.0 - 0.85 * point.coverage(repeat(point.uv.x, 0.2).abs() - 0.04))
    });
    let sides = m.sides(6, 12);
    let on_shaft = |solid: Solid| solid.forward().at(0.0, 1.05, 0.0);
    m.part("hull", "", [0.0; 3]);
    m.add(HAZARD, stack(&[(1.0, -1.5), (1.0, 1.5)], &[(0.0, 1.0), (0.22, 0.97)]));
    m.add(
        GUNMETAL.with(riveted),
        prism(&[(-1.3, 0.22), (-1.2, 0.7), (1.3, 0.7), (1.38, 0.22)], 1.75, 1.2),
    );
    m.add(TEAL, on_shaft(lathe(&[(0.8, 0.85), (0.8, 1.15), (0.45, 1.4)], sides)));
    m.add(ARC, on_shaft(cylinder(0.72, 0.5, 0.85, sides)));
    m.add(TEAL, on_shaft(cylinder(0.8, 0.1, 0.5, sides)));
    m.add(TEAL, prism(&[(0.15, 0.5), (0.15, 1.65), (1.4, 1.65), (1.4, 0.5)], 1.6, 1.3));
    m.mirror(
        GUNMETAL,
        lathe(&[(0.11, 0.7), (0.11, 2.0), (0.15, 2.2)], m.sides(4, 6)).at(0.8, 0.0, 1.25),
    );
    m.marker("exhaust", "hull", [0.8, 2.2, 1.25]);
    m.decal(0xf0d040, [0.0, 1.05, -1.4], Vec3::NEG_Z, 0.02, |p| {
        polyline(p, &[(0.1, -0.3), (-0.12, 0.04), (0.12, -0.04), (-0.1, 0.3)]) - 0.05
    });
    if !m.is_coarse() {
        m.add(COPPER.with(knurled), on_shaft(cylinder(0.62, -0.15, 0.1, sides)));
        m.mirror(FURNACE, cuboid(0.08, 0.36, 0.7).rolled(0.13).at(0.71, 1.2, 0.68));
        m.add(GRILLE, cuboid(1.0, 0.75, 0.1).at(0.0, 1.15, 1.42));
        m.add(
            GUNMETAL,
            hoop(&[(0.54, 1.65), (0.52, 1.85), (0.46, 1.65)], sides).at(0.0, 0.0, 0.75),
        );
        let insulator = lathe(&[(0.14, 0.7), (0.1, 1.15), (0.03, 1.22)], m.sides(4, 6));
        m.mirror(enamel(BONE).with(slats), insulator.rolled(-0.45).at(0.0, 1.05, -0.3));
    }
    if m.is_fine() {
        let lead = [[0.53, 2.13, -0.3], [0.85, 1.85, -0.15], [0.93, 1.0, -0.05], [0.88, 0.2, 0.0]];
        for &[from, to] in lead.array_windows() {
            m.mirror(COPPER, rod(from, to, 0.04, 4));
        }
        for z in [0.4, 0.68, 0.96] {
            m.mirror(STEEL, rod([0.6, 0.95, z], [0.88, 0.72, z], 0.07, 5));
        }
        m.mirror(STEEL, rod([0.86, 0.72, 0.3], [0.82, 0.72, 1.3], 0.09, 6));
    }
    no_turret(m, [0.0, 1.6, 0.0]);
    beacon(m, "hull", [0.0, 1.8, -1.0], 0.13);
    if !m.is_coarse() {
        rotor(m, [0.0, 1.76, 0.75], 0.44, m.sides(3, 5));
    }
}

/// A lattice in red and white over a wireless cabinet. Its `turret` is the dish.
pub fn mast(m: &mut Model) {
    const TOP: f32 = 6.8;
    const BANDED: Material = enamel(0xf0ece0).with(|point, white| {
        white.lerp(rgb(0xe03c28), point.coverage(repeat(point.position.y - 1.0, 2.6).abs() - 0.65))
    });
    let half_width = |y: f32| 0.78 - 0.5 * y / TOP;
    m.part("hull", "", [0.0; 3]);
    m.add(matt(0x989488), stack(&[(0.9, -0.9), (0.9, 0.9)], &[(0.0, 1.0), (0.3, 0.95)]));
    m.add(enamel(0x58785c).with(riveted), cuboid(1.0, 1.3, 1.0).at(0.0, 0.95, 0.0));
    m.decal_around(0xf0c838, 1.25, 0.6, |p| rectangle(p, 0.3, 0.2));
    m.decal_around(SOOT, 1.25, 0.6, |p| {
        let waves = (repeat(p.length(), 0.09).abs() - 0.02).max(p.y.abs() - p.x.abs() * 0.7);
        waves.max(p.length() - 0.22).min(p.length() - 0.04)
    });
    if !m.is_coarse() {
        radial(m, 4, emissive(0x70f090).with(slats), cuboid(0.6, 0.26, 0.04).at(0.0, 0.72, -0.5));
    }
    m.marker("exhaust", "hull", [0.0, 1.6, 0.0]);

    // The lattice is a part of its own, so that it falls away from the cabinet.
    m.part("lattice", "hull", [0.0, TOP / 2.0, 0.0]);
    m.add(GUNMETAL, cylinder(0.55, TOP, TOP + 0.14, m.sides(4, 8)));
    m.texel_density = 0.5;
    let corner = |x: f32, y: f32, z: f32| [x * half_width(y), y, z * half_width(y)];
    // Bars thicken with distance, or they would slip between the pixels.
    let (bays, bar) = match m.detail {
        Detail::Fine => (6, 0.045),
        Detail::Medium => (4, 0.06),
        Detail::Coarse => (2, 0.08),
    };
    for z in [-1.0, 1.0] {
        m.mirror(BANDED, rod(corner(1.0, 0.3, z), corner(1.0, TOP, z), bar + 0.04, m.sides(3, 4)));
    }
    for bay in 0..bays {
        let [low, high] = [bay, bay + 1].map(|n| 1.6 + (TOP - 1.6) * n as f32 / bays as f32);
        let lean = if bay % 2 == 0 { 1.0 } else { -1.0 };
        m.mirror(BANDED, rod(corner(1.0, low, lean), corner(1.0, high, -lean), bar, 3));
        for z in [-1.0, 1.0] {
            m.add(BANDED, rod(corner(lean, low, z), corner(-lean, high, z), bar, 3));
        }
        if m.is_fine() {
            radial(m, 4, BANDED, rod(corner(-1.0, low, -1.0), corner(1.0, low, -1.0), bar, 3));
        }
    }
    m.texel_density = 1.0;
    dish(m, TOP + 0.14);
}

fn dish(m: &mut Model, y: f32) {
    const RIBBED: Material = enamel(0xe8e8e0).with(|point, white| {
        white
            * (1.0 - 0.4 * point.coverage(repeat(point.uv.x, point.extent.x / 12.0).abs() - 0.025))
    });
    m.part("turret", "hull", [0.0, y, 0.0]);
    m.add(GUNMETAL, lathe(&[(0.26, y), (0.12, y + 0.9), (0.04, y + 1.75)], m.sides(3, 6)));
    let aimed = |solid: Solid| solid.forward().pitched(0.15).at(0.0, y + 0.85, -0.08);
    let bowl = [(0.0, 0.0), (0.5, 0.1), (0.88, 0.38), (0.48, 0.16), (0.0, 0.08)];
    m.add(RIBBED, aimed(lathe(&bowl, m.sides(6, 12))));
    if !m.is_coarse() {
        m.add(enamel(0xe03c28), aimed(lathe(&[(0.03, 0.08), (0.03, 0.65), (0.11, 0.82)], 4)));
        m.add(
            enamel(0xe03c28),
            prism(&[(0.05, y + 0.7), (0.8, y + 1.2), (0.8, y + 0.5)], 0.05, 0.05),
        );
    }
    no_gun(m, [0.0, y + 0.95, -0.85]);
    beacon(m, "turret", [0.0, y + 1.75, 0.0], 0.15);
}

/// A red tank on a stand, with a flame on a white band.
pub fn fuel(m: &mut Model) {
    const RED: Material = enamel(0xe03422).with(|point, red| {
        let off_band = (point.position.y - 0.92).abs();
        let seams = point.coverage((off_band - 0.36).abs() - 0.012);
        red.lerp(rgb(BONE), point.coverage(off_band - 0.24)) * (1.0 - 0.5 * seams)
    });
    m.part("hull", "", [0.0; 3]);
    m.add(GUNMETAL.with(slats), lathe(&[(0.64, 0.0), (0.5, 0.26)], m.sides(4, 8)));
    m.marker("exhaust", "hull", [0.0, 1.7, 0.0]);
    no_turret(m, [0.0, 1.0, 0.0]);
    m.part("tank", "hull", [0.0, 0.9, 0.0]);
    let tank = [(0.45, 0.22), (0.68, 0.42), (0.68, 1.36), (0.52, 1.56), (0.16, 1.66)];
    m.add(RED, lathe(&tank, m.sides(6, 12)));
    m.decal_around(0xc82010, 0.98, 0.75, |p| {
        let sway = 0.025 * libm::sinf(p.y * 22.0);
        let flame = |p: Vec2, radius: f32| {
            let tip = ((p.x + sway).abs() - radius - p.y * 0.48).max(p.y);
            (p.length() - radius).min(tip)
        };
        flame(p, 0.125).max(-flame(p - vec2(0.0, 0.07), 0.05))
    });
    if m.is_fine() {
        let outlet = [[0.2, 1.6, 0.2], [0.25, 1.72, 0.25], [0.53, 1.62, 0.53], [0.53, 0.0, 0.53]];
        m.add_cable(STEEL, &outlet, 0.045, 4);
        let valve = cylinder(0.12, 0.8, 0.83, 6).forward().yawed(-3.0 * FRAC_PI_4);
        m.add(BRASS.with(wheel_disc), valve.at(0.0, 0.6, 0.0));
    }
    beacon(m, "tank", [0.0, 1.66, 0.0], 0.07);
}
