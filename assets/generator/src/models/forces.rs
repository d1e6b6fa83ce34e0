//! Command's three units. They are painted pale, since the game tints them for each side.

use super::chassis::{Chassis, barrel, rocket_pod};
use crate::math::{ramp, rgb, spokes};
use crate::modelling::paint::{BLACK, GRILLE, GUNMETAL, Paint, STEEL, Spot, plating, riveted};
use crate::modelling::{Design, Detail, Solid, block, cylinder, lathe, prism, recipe, rod, stack};
use crate::noise::solid;
use crate::recipe::Recipe;
use glam::Vec3;

const LIVERY: Paint = Paint::enamel(0xf0f0e8).with(camouflage).relief(plating);
const GLASS: Paint = Paint::light(0x284860).with(|spot, glass| {
    let frame = spot.inside(spot.inset - 1.2 * spot.grain);
    glass.lerp(rgb(0xb8e0f8), ramp(0.3, 1.1, spot.normal.y)).lerp(rgb(0x202424), frame)
});
const BLUR: Paint = Paint::matt(0x404448).veil(blades);
const AFTERBURNER: Paint = Paint::light(0xffa850);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("command/tank", (256, 256), Detail::ALL, tank),
        recipe("command/helicopter", (256, 256), Detail::ALL, helicopter),
        recipe("command/plane", (256, 256), Detail::ALL, plane),
    ]
}

fn camouflage(spot: &Spot, pale: Vec3) -> Vec3 {
    let blotch = solid(spot.position, 1.1, 2, 31);
    riveted(spot, pale) * (1.0 - 0.5 * ramp(0.54, 0.57, blotch))
}

/// Four blades, each with the smear that it leaves, and a ring where their tips pass.
fn blades(spot: &Spot) -> f32 {
    let out = 2.0 * spot.chart.length() / spot.extent.max_element();
    let blade = spokes(spot.chart, 4);
    let smear = ramp(0.75, 0.0, blade.y / blade.x.max(0.01)) * f32::from(blade.y > 0.0);
    let core = spot.inside(blade.y.abs() - 0.018 * spot.extent.x);
    let ring = ramp(0.06, 0.0, (out - 0.86).abs());
    (0.1 + 0.14 * ring + 0.38 * smear).max(0.9 * core) * ramp(0.94, 0.88, out)
}

/// The two faces of a disc, without its rim.
fn disc(radius: f32, sides: usize) -> Solid {
    let mut solid = cylinder(radius, 0.0, 0.01, sides);
    solid.0.retain(|patch| patch.corners.iter().all(|corner| corner.normal.y.abs() > 0.9));
    solid
}

/// A flat shape to the right of the middle, from its `(x, z)` corners.
fn wing(plan: &[(f32, f32)], thickness: f32) -> Solid {
    let profile: Vec<_> = plan.iter().map(|&(x, z)| (z, x)).collect();
    prism(&profile, thickness, thickness * 0.35).sideways()
}

/// Twin flak guns and a rocket pod on each cheek.
fn tank(d: &mut Design) {
    if d.is_fine() {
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
        d.detail = Detail::Medium;
        chassis.build(d);
        d.detail = Detail::Fine;
    } else {
        d.part("hull", "", [0.0; 3]);
        let foot = if d.is_coarse() { 0.0 } else { 0.6 };
        d.add(LIVERY, prism(&[(-2.25, foot), (-1.1, 1.3), (1.9, 1.3), (2.25, foot)], 2.9, 2.3));
        if !d.is_coarse() {
            let track = [(-1.6, 0.0), (-2.25, 0.85), (2.25, 0.85), (1.6, 0.0)];
            d.pair(Paint::matt(0x403c38), prism(&track, 0.66, 0.66).at(1.17, 0.0, 0.0));
        }
    }
    d.part("turret", "hull", [0.0, 1.3, 0.1]);
    if d.is_coarse() {
        d.add(LIVERY, prism(&[(-1.0, 1.3), (0.7, 2.3), (1.1, 1.3)], 1.9, 1.5));
    } else {
        let plan = [(0.4, -1.0), (0.85, -0.3), (0.7, 1.1)];
        d.add(LIVERY, stack(&plan, &[(1.3, 1.0), (2.15, 0.78)]));
    }
    if d.is_fine() {
        d.add(GUNMETAL, cylinder(0.26, 2.15, 2.27, 6).at(0.2, 0.0, 0.0));
        d.part("radar", "turret", [0.0, 2.15, 0.65]);
        d.add(GRILLE, block(0.9, 0.34, 0.1).pitched(0.3).at(0.0, 2.42, 0.65));
    }
    d.part("launcher", "turret", [0.0, 1.85, -0.1]);
    match d.detail {
        Detail::Coarse => d.add(GUNMETAL, rod([0.0, 1.85, 0.0], [0.0, 1.85, -2.25], 0.24, 3)),
        Detail::Medium => {
            d.pair(GUNMETAL, rod([0.26, 1.85, -0.5], [0.26, 1.85, -2.25], 0.12, 3));
            d.pair(LIVERY, block(0.5, 0.5, 1.3).at(1.05, 1.9, -0.1));
        }
        Detail::Fine => {
            d.detail = Detail::Medium;
            [-0.26, 0.26]
                .into_iter()
                .for_each(|x| barrel(d, GUNMETAL, [x, 1.85, -0.6], 0.085, 1.65));
            rocket_pod(d, LIVERY, [1.05, 1.9, -0.1], 2, 1.3);
            d.detail = Detail::Fine;
        }
    }
    d.marker("muzzle", "launcher", [0.0, 1.85, -2.3]);
}

/// A narrow gunship with stub wings and a gun under its chin.
fn helicopter(d: &mut Design) {
    d.part("hull", "", [0.0; 3]);
    if d.is_coarse() {
        d.add(LIVERY, prism(&[(-3.4, -0.6), (-0.6, 1.0), (1.8, -0.4)], 1.6, 1.2));
        d.add(LIVERY, prism(&[(0.5, -0.3), (0.5, 0.5), (5.4, 0.9)], 0.7, 0.3));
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
        d.add(LIVERY, prism(&body, 1.5, 1.0));
        d.add(GLASS, prism(&[(-2.85, 0.05), (-2.2, 0.72), (-0.8, 1.05), (-0.6, 0.3)], 1.15, 0.66));
        d.add(LIVERY, prism(&[(1.2, -0.2), (1.2, 0.65), (5.1, 0.6), (5.1, 0.32)], 0.6, 0.4));
        d.add(LIVERY, prism(&[(4.4, 0.3), (5.1, 1.7), (5.6, 1.7), (5.3, 0.1)], 0.2, 0.1));
        d.pair(LIVERY, wing(&[(0.5, -0.6), (2.0, -0.3), (2.0, 0.4), (0.5, 0.6)], 0.22));
        d.pair(GUNMETAL, cylinder(0.28, -0.6, 0.7, d.sides(2, 6)).forward().at(1.6, -0.36, 0.0));
    }
    if d.is_fine() {
        d.pair(
            LIVERY,
            lathe(&[(0.26, -1.0), (0.4, -0.5), (0.36, 0.7)], 6).forward().at(0.68, 0.62, 0.5),
        );
        d.pair(
            LIVERY,
            wing(&[(0.1, 4.0), (1.1, 4.3), (1.1, 4.7), (0.1, 4.7)], 0.1).at(0.0, 0.45, 0.0),
        );
        d.pair(STEEL, rod([0.85, -1.25, -2.0], [0.85, -1.25, 0.9], 0.07, 3));
        for z in [-1.3, 0.3] {
            d.pair(STEEL, rod([0.55, -0.8, z], [0.85, -1.25, z], 0.05, 3));
        }
        d.add(GUNMETAL, lathe(&[(0.3, 0.8), (0.14, 1.2), (0.26, 1.5)], 5));
        d.part("turret", "hull", [0.0, -0.9, -2.5]);
        d.add(GUNMETAL, cylinder(0.26, -1.2, -0.7, 5).at(0.0, 0.0, -2.5));
        d.part("launcher", "turret", [0.0, -1.05, -2.5]);
        d.add(BLACK, rod([0.0, -1.05, -2.5], [0.0, -1.05, -3.8], 0.07, 3));
        d.marker("muzzle", "launcher", [0.0, -1.05, -3.8]);
        d.part("tail_rotor", "hull", [0.2, 1.2, 5.1]);
        d.add(BLUR, disc(0.9, 6).sideways().at(0.2, 1.2, 5.1));
    }
    d.part("rotor", "hull", [0.0, 1.4, 0.0]);
    d.texel_share = 0.5;
    d.add(BLUR, disc(4.3, d.sides(6, 10)).at(0.0, 1.4, 0.0));
}

/// A swept-wing jet with two fins, and a missile under each wing.
fn plane(d: &mut Design) {
    d.part("hull", "", [0.0; 3]);
    if d.is_coarse() {
        d.add(LIVERY, prism(&[(-5.0, -0.2), (3.0, 0.8), (5.0, -0.3)], 1.3, 0.9));
        d.add(LIVERY, stack(&[(0.0, -2.0), (5.2, 3.0)], &[(0.0, 1.0), (0.1, 1.0)]));
        return d.add(LIVERY, prism(&[(2.6, 0.4), (5.0, 2.0), (4.6, 0.0)], 0.3, 0.2));
    }
    let sides = d.sides(2, 8);
    let nose = [(0.6, -4.2), (0.75, 0.5), (0.52, 3.0), (0.02, 5.0)];
    d.add(LIVERY, lathe(&nose, sides).forward());
    d.add(GLASS, prism(&[(-3.4, 0.35), (-2.4, 0.95), (-1.5, 0.98), (-0.2, 0.55)], 0.8, 0.42));
    d.pair(LIVERY, wing(&[(0.5, -1.6), (5.2, 1.7), (5.2, 2.6), (0.5, 2.3)], 0.34));
    d.pair(LIVERY, wing(&[(0.6, 2.9), (2.7, 4.4), (2.7, 5.0), (0.6, 4.5)], 0.16));
    let fin = prism(&[(2.4, 0.0), (4.0, 1.8), (4.7, 1.8), (4.3, 0.0)], 0.18, 0.08);
    d.pair(LIVERY, fin.rolled(-0.28).at(0.8, 0.25, 0.0));
    d.marker("muzzle", "hull", [0.0, -0.3, -4.6]);
    d.marker("exhaust", "hull", [0.0, -0.1, 4.7]);
    if d.is_fine() {
        d.pair(
            LIVERY,
            prism(&[(-1.3, -0.55), (-1.8, 0.3), (3.9, 0.3), (3.9, -0.5)], 0.8, 0.8)
                .at(0.8, 0.0, 0.0),
        );
        d.pair(GUNMETAL, cylinder(0.42, -4.5, -3.8, 6).forward().at(0.72, -0.1, 0.0));
        d.pair(AFTERBURNER, cylinder(0.3, -4.56, -4.4, 6).forward().at(0.72, -0.1, 0.0));
        d.pair(
            STEEL,
            lathe(&[(0.16, -1.1), (0.16, 0.8), (0.02, 1.3)], 4).forward().at(3.0, -0.3, 0.8),
        );
        for x in [-3.6, 3.6] {
            d.mark(0x202428, [x, 0.1, 1.5], Vec3::Y, 0.4, |p| (p.length() - 0.42).abs() - 0.13);
        }
    }
}
