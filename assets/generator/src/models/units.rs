//! Command's three units. They are painted pale, since the game tints them for each side.

use super::chassis::{Chassis, barrel, rocket_pod};
use super::prelude::*;

const LIVERY: Material = enamel(0xf0f0e8).with(camouflage).bump(plating);
const GLASS: Material = emissive(0x284860).with(|point, glass| {
    let frame = point.coverage(point.inset - 1.2 * point.texel);
    glass.lerp(rgb(0xb8e0f8), smoothstep(0.3, 1.1, point.normal.y)).lerp(rgb(0x202424), frame)
});
const BLUR: Material = matt(0x404448).opacity(blades);
const AFTERBURNER: Material = emissive(0xffa850);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("command/tank", (256, 256), Detail::ALL, tank),
        recipe("command/helicopter", (256, 256), Detail::ALL, helicopter),
        recipe("command/plane", (256, 256), Detail::ALL, plane),
    ]
}

fn camouflage(point: &SurfacePoint, pale: Vec3) -> Vec3 {
    let blotch = noise3(point.position, 1.1, 2, 31);
    riveted(point, pale) * (1.0 - 0.5 * smoothstep(0.54, 0.57, blotch))
}

/// Four blades, each with the smear that it leaves, and a ring where their tips pass.
fn blades(point: &SurfacePoint) -> f32 {
    let out = 2.0 * point.uv.length() / point.extent.max_element();
    let blade = polar_repeat(point.uv, 4);
    let smear = smoothstep(0.75, 0.0, blade.y / blade.x.max(0.01)) * f32::from(blade.y > 0.0);
    let core = point.coverage(blade.y.abs() - 0.018 * point.extent.x);
    let ring = smoothstep(0.06, 0.0, (out - 0.86).abs());
    (0.1 + 0.14 * ring + 0.38 * smear).max(0.9 * core) * smoothstep(0.94, 0.88, out)
}

/// The two faces of a disc, without its rim.
fn disc(radius: f32, sides: usize) -> Solid {
    let mut solid = cylinder(radius, 0.0, 0.01, sides);
    solid.0.retain(|chart| chart.vertices.iter().all(|vertex| vertex.normal.y.abs() > 0.9));
    solid
}

/// A flat shape to the right of the middle, from its `(x, z)` corners.
fn wing(plan: &[(f32, f32)], thickness: f32) -> Solid {
    let profile: Vec<_> = plan.iter().map(|&(x, z)| (z, x)).collect();
    prism(&profile, thickness, thickness * 0.35).sideways()
}

/// Twin flak guns and a rocket pod on each cheek.
fn tank(m: &mut Model) {
    if m.is_fine() {
        let (length, width, deck, track_width, track_height) = (4.5, 3.0, 1.3, 0.66, 0.9);
        let chassis = Chassis {
            length,
            width,
            deck,
            track_width,
            track_height,
            wheels: 5,
            glacis: 1.2,
            armour: LIVERY,
        };
        // A tank is never so near that it needs wheels of its own.
        m.detail = Detail::Medium;
        chassis.build(m);
        m.detail = Detail::Fine;
    } else {
        m.part("hull", "", [0.0; 3]);
        let foot = if m.is_coarse() { 0.0 } else { 0.6 };
        m.add(LIVERY, prism(&[(-2.25, foot), (-1.1, 1.3), (1.9, 1.3), (2.25, foot)], 2.9, 2.3));
        if !m.is_coarse() {
            let track = [(-1.6, 0.0), (-2.25, 0.85), (2.25, 0.85), (1.6, 0.0)];
            m.mirror(matt(0x403c38), prism(&track, 0.66, 0.66).at(1.17, 0.0, 0.0));
        }
    }
    m.part("turret", "hull", [0.0, 1.3, 0.1]);
    if m.is_coarse() {
        m.add(LIVERY, prism(&[(-1.0, 1.3), (0.7, 2.3), (1.1, 1.3)], 1.9, 1.5));
    } else {
        let plan = [(0.4, -1.0), (0.85, -0.3), (0.7, 1.1)];
        m.add(LIVERY, stack(&plan, &[(1.3, 1.0), (2.15, 0.78)]));
    }
    if m.is_fine() {
        m.add(GUNMETAL, cylinder(0.26, 2.15, 2.27, 6).at(0.2, 0.0, 0.0));
        m.part("radar", "turret", [0.0, 2.15, 0.65]);
        m.add(GRILLE, cuboid(0.9, 0.34, 0.1).pitched(0.3).at(0.0, 2.42, 0.65));
    }
    m.part("launcher", "turret", [0.0, 1.85, -0.1]);
    match m.detail {
        Detail::Coarse => m.add(GUNMETAL, rod([0.0, 1.85, 0.0], [0.0, 1.85, -2.25], 0.24, 3)),
        Detail::Medium => {
            m.mirror(GUNMETAL, rod([0.26, 1.85, -0.5], [0.26, 1.85, -2.25], 0.12, 3));
            m.mirror(LIVERY, cuboid(0.5, 0.5, 1.3).at(1.05, 1.9, -0.1));
        }
        Detail::Fine => {
            m.detail = Detail::Medium;
            [-0.26, 0.26]
                .into_iter()
                .for_each(|x| barrel(m, GUNMETAL, [x, 1.85, -0.6], 0.085, 1.65));
            rocket_pod(m, LIVERY, [1.05, 1.9, -0.1], 2, 1.3);
            m.detail = Detail::Fine;
        }
    }
    m.marker("muzzle", "launcher", [0.0, 1.85, -2.3]);
}

/// A narrow gunship with stub wings and a gun under its chin.
fn helicopter(m: &mut Model) {
    m.part("hull", "", [0.0; 3]);
    if m.is_coarse() {
        m.add(LIVERY, prism(&[(-3.4, -0.6), (-0.6, 1.0), (1.8, -0.4)], 1.6, 1.2));
        m.add(LIVERY, prism(&[(0.5, -0.3), (0.5, 0.5), (5.4, 0.9)], 0.7, 0.3));
    } else {
        let body = [
            (-3.4, -0.45),
            (-2.9, 0.1),
            (-0.9, 0.85),
            (1.3, 0.75),
            (1.8, -0.1),
            (0.6, -0.85),
            (-2.4, -0.85),
        ];
        m.add(LIVERY, prism(&body, 1.5, 1.0));
        m.add(GLASS, prism(&[(-2.85, 0.05), (-2.2, 0.72), (-0.8, 1.05), (-0.6, 0.3)], 1.15, 0.66));
        m.add(LIVERY, prism(&[(1.2, -0.2), (1.2, 0.65), (5.1, 0.6), (5.1, 0.32)], 0.6, 0.4));
        m.add(LIVERY, prism(&[(4.4, 0.3), (5.1, 1.7), (5.6, 1.7), (5.3, 0.1)], 0.2, 0.1));
        m.mirror(LIVERY, wing(&[(0.5, -0.6), (2.0, -0.3), (2.0, 0.4), (0.5, 0.6)], 0.22));
        m.mirror(GUNMETAL, cylinder(0.28, -0.6, 0.7, m.sides(2, 6)).forward().at(1.6, -0.36, 0.0));
    }
    if m.is_fine() {
        let engine = lathe(&[(0.26, -1.0), (0.4, -0.5), (0.36, 0.7)], 6);
        m.mirror(LIVERY, engine.forward().at(0.68, 0.62, 0.5));
        let tailplane = wing(&[(0.1, 4.0), (1.1, 4.3), (1.1, 4.7), (0.1, 4.7)], 0.1);
        m.mirror(LIVERY, tailplane.at(0.0, 0.45, 0.0));
        m.mirror(STEEL, rod([0.85, -1.25, -2.0], [0.85, -1.25, 0.9], 0.07, 3));
        for z in [-1.3, 0.3] {
            m.mirror(STEEL, rod([0.55, -0.8, z], [0.85, -1.25, z], 0.05, 3));
        }
        m.add(GUNMETAL, lathe(&[(0.3, 0.8), (0.14, 1.2), (0.26, 1.5)], 5));
        m.part("turret", "hull", [0.0, -0.9, -2.5]);
        m.add(GUNMETAL, cylinder(0.26, -1.2, -0.7, 5).at(0.0, 0.0, -2.5));
        m.part("launcher", "turret", [0.0, -1.05, -2.5]);
        m.add(BLACK, rod([0.0, -1.05, -2.5], [0.0, -1.05, -3.8], 0.07, 3));
        m.marker("muzzle", "launcher", [0.0, -1.05, -3.8]);
        m.part("tail_rotor", "hull", [0.2, 1.2, 5.1]);
        m.add(BLUR, disc(0.9, 6).sideways().at(0.2, 1.2, 5.1));
    }
    m.part("rotor", "hull", [0.0, 1.4, 0.0]);
    m.texel_density = 0.5;
    m.add(BLUR, disc(4.3, m.sides(6, 10)).at(0.0, 1.4, 0.0));
}

/// A swept-wing jet with two fins, and a missile under each wing.
fn plane(m: &mut Model) {
    m.part("hull", "", [0.0; 3]);
    if m.is_coarse() {
        m.add(LIVERY, prism(&[(-5.0, -0.2), (3.0, 0.8), (5.0, -0.3)], 1.3, 0.9));
        m.add(LIVERY, stack(&[(0.0, -2.0), (5.2, 3.0)], &[(0.0, 1.0), (0.1, 1.0)]));
        return m.add(LIVERY, prism(&[(2.6, 0.4), (5.0, 2.0), (4.6, 0.0)], 0.3, 0.2));
    }
    let sides = m.sides(2, 8);
    let nose = [(0.6, -4.2), (0.75, 0.5), (0.52, 3.0), (0.02, 5.0)];
    m.add(LIVERY, lathe(&nose, sides).forward());
    m.add(GLASS, prism(&[(-3.4, 0.35), (-2.4, 0.95), (-1.5, 0.98), (-0.2, 0.55)], 0.8, 0.42));
    m.mirror(LIVERY, wing(&[(0.5, -1.6), (5.2, 1.7), (5.2, 2.6), (0.5, 2.3)], 0.34));
    m.mirror(LIVERY, wing(&[(0.6, 2.9), (2.7, 4.4), (2.7, 5.0), (0.6, 4.5)], 0.16));
    let fin = prism(&[(2.4, 0.0), (4.0, 1.8), (4.7, 1.8), (4.3, 0.0)], 0.18, 0.08);
    m.mirror(LIVERY, fin.rolled(-0.28).at(0.8, 0.25, 0.0));
    m.marker("muzzle", "hull", [0.0, -0.3, -4.6]);
    m.marker("exhaust", "hull", [0.0, -0.1, 4.7]);
    if m.is_fine() {
        let intake = prism(&[(-1.3, -0.55), (-1.8, 0.3), (3.9, 0.3), (3.9, -0.5)], 0.8, 0.8);
        m.mirror(LIVERY, intake.at(0.8, 0.0, 0.0));
        m.mirror(GUNMETAL, cylinder(0.42, -4.5, -3.8, 6).forward().at(0.72, -0.1, 0.0));
        m.mirror(AFTERBURNER, cylinder(0.3, -4.56, -4.4, 6).forward().at(0.72, -0.1, 0.0));
        let missile = lathe(&[(0.16, -1.1), (0.16, 0.8), (0.02, 1.3)], 4);
        m.mirror(STEEL, missile.forward().at(3.0, -0.3, 0.8));
        for x in [-3.6, 3.6] {
            m.decal(0x202428, [x, 0.1, 1.5], Vec3::Y, 0.4, |p| (p.length() - 0.42).abs() - 0.13);
        }
    }
}
