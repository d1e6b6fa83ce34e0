//! The five tanks, each with an outline and a livery of its own.

use super::chassis::{Chassis, armour, badge, barrel, number_and_badge, rocket_pod, roof};
use super::prelude::*;

const CANVAS: Material = matt(0x7c7454);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("models/scout", (512, 384), Detail::ALL, scout),
        recipe("models/raider", (512, 384), Detail::ALL, raider),
        recipe("models/sniper", (512, 384), Detail::ALL, sniper),
        recipe("models/heavy", (512, 448), Detail::ALL, heavy),
        recipe("models/commander", (512, 512), Detail::ALL, commander),
    ]
}

/// Small and sandy, with a round turret and one stubby tube.
fn scout(m: &mut Model) {
    const SAND: Material = enamel(0xc4a868).with(|point, sand| {
        let blotch = noise3(point.position, 0.6, 2, 11);
        let colour = sand
            .lerp(rgb(0x6c7040), smoothstep(0.57, 0.59, blotch))
            .lerp(rgb(0x8c5c38), smoothstep(0.37, 0.35, blotch));
        armour(point, colour)
    });
    let chassis = Chassis {
        length: 3.2,
        width: 2.2,
        deck: 1.25,
        track_width: 0.44,
        track_height: 0.76,
        wheels: 4,
        glacis: 0.85,
        armour: SAND,
    };
    chassis.build(m);
    if !m.is_coarse() {
        m.part("stowage", "hull", [0.0, 1.1, 0.6]);
        m.add(WOOD, cuboid(0.26, 0.3, 0.7).at(0.92, 1.02, 0.7));
        m.add(CANVAS, cylinder(0.14, -0.5, 0.5, m.sides(4, 7)).forward().at(-0.96, 1.04, 0.4));
    }
    m.part("turret", "hull", [0.0, 1.25, 0.0]);
    let turret = [(0.55, 1.25), (0.72, 1.38), (0.68, 1.66), (0.56, 1.88), (0.42, 1.96)];
    m.add(SAND, lathe(&turret, m.sides(6, 12)));
    if !m.is_coarse() {
        m.add(SAND, cuboid(0.7, 0.34, 0.36).at(0.0, 1.6, 0.72));
        m.add(GUNMETAL, cylinder(0.13, 0.0, 0.3, m.sides(4, 8)).forward().at(0.44, 1.84, -0.22));
        let searchlight = cylinder(0.1, 0.1, 0.32, m.sides(4, 8));
        m.add(emissive(0xfff0c0), searchlight.forward().at(0.44, 1.84, -0.22));
    }
    roof(m, SAND, [-0.19, 1.95, 0.1]);
    m.part("launcher", "turret", [0.0, 1.7, -0.4]);
    m.add(SAND, cylinder(0.23, -0.26, 0.26, m.sides(4, 8)).sideways().at(0.0, 1.68, -0.56));
    barrel(m, SAND, [0.0, 1.7, -0.6], 0.1, 1.0);
    m.marker("muzzle", "launcher", [0.0, 1.7, -1.6]);
    number_and_badge(m, &chassis, 0xf0e8d0, "17", [0.68, 1.6, 0.0]);
}

/// A red wedge, with a rocket pod on each cheek and a toothed ram.
fn raider(m: &mut Model) {
    const RED: Material = enamel(0xb05632).with(|point, red| {
        let stripes =
            noise3(point.position * vec3(0.5, 0.6, 2.2) + Vec3::Z * point.position.y, 0.7, 2, 12);
        armour(point, red.lerp(rgb(0x3c302c), smoothstep(0.58, 0.6, stripes)))
    });
    let chassis = Chassis {
        length: 3.8,
        width: 2.6,
        deck: 1.35,
        track_width: 0.52,
        track_height: 0.8,
        wheels: 5,
        glacis: 1.25,
        armour: RED,
    };
    chassis.build(m);
    if !m.is_coarse() {
        for x in [0.2, 0.58] {
            let tooth = prism(&[(-1.5, 0.35), (-2.1, 0.5), (-1.75, 0.85)], 0.12, 0.12);
            m.mirror(STEEL, tooth.at(x, 0.0, 0.0));
        }
    }
    chassis.skirts(m, 3);
    m.part("turret", "hull", [0.0, 1.35, 0.0]);
    let turret = [(0.2, -1.05), (0.72, -0.3), (0.72, 0.55), (0.45, 0.95)];
    m.add(RED, stack(&turret, &[(1.35, 0.8), (1.52, 1.0), (2.05, 0.68)]));
    roof(m, RED, [0.22, 2.05, 0.22]);
    m.part("launcher", "turret", [0.0, 1.87, 0.0]);
    rocket_pod(m, RED, [0.92, 1.92, -0.25], 2, 1.2);
    m.add(GUNMETAL, cylinder(0.13, -0.8, 0.8, m.sides(4, 6)).sideways().at(0.0, 1.87, 0.0));
    barrel(m, GUNMETAL, [0.0, 1.8, -0.6], 0.07, 1.1);
    m.marker("muzzle", "launcher", [0.0, 1.8, -1.7]);
    number_and_badge(m, &chassis, 0xf0e8d0, "II", [1.16, 1.92, -0.2]);
}

/// Low and splinter-painted, with a very long gun and a red eye.
fn sniper(m: &mut Model) {
    const WINTER: Material = enamel(0xd0d4d4).with(|point, white| {
        let p = point.position;
        let zigzag = repeat(
            p.z + p.y * 0.9 + p.x * 0.6 + repeat(p.y - p.x * 0.7 + p.z * 0.3, 0.8).abs(),
            1.3,
        );
        let colour = white
            .lerp(rgb(0x6c8496), point.coverage(zigzag))
            .lerp(rgb(0x303a48), point.coverage((zigzag + 0.1).abs() - 0.16));
        armour(point, colour)
    });
    let chassis = Chassis {
        length: 4.0,
        width: 2.4,
        deck: 1.2,
        track_width: 0.46,
        track_height: 0.74,
        wheels: 6,
        glacis: 1.3,
        armour: WINTER,
    };
    chassis.build(m);
    if !m.is_coarse() {
        m.mirrored_parts(["spade_right", "spade_left"], "hull", [0.6, 0.8, 2.0]);
        let spade = prism(&[(1.85, 0.6), (1.95, 1.3), (2.2, 0.3)], 0.36, 0.14);
        m.mirror(GUNMETAL, spade.at(0.2, 0.0, 0.0));
    }
    m.part("turret", "hull", [0.0, 1.2, 0.0]);
    m.add(GUNMETAL, cylinder(0.55, 1.2, 1.42, m.sides(5, 10)));
    let turret = [(-0.7, 1.4), (-1.0, 1.58), (-0.2, 2.1), (1.15, 2.1), (1.35, 1.62), (0.7, 1.4)];
    m.add(WINTER, prism(&turret, 1.5, 0.95));
    if !m.is_coarse() {
        m.add(GUNMETAL, cylinder(0.15, -0.3, 0.5, m.sides(4, 8)).forward().at(0.53, 2.0, -0.2));
    }
    let eye = cylinder(0.11, 0.3, 0.52, m.sides(4, 8));
    m.add(emissive(0xff2818), eye.forward().at(0.53, 2.0, -0.2));
    roof(m, WINTER, [-0.2, 2.1, 0.7]);
    m.part("launcher", "turret", [0.0, 1.87, -0.3]);
    m.add(WINTER, prism(&[(-0.2, 1.66), (-1.15, 1.74), (-1.15, 2.0), (-0.2, 2.12)], 0.4, 0.32));
    barrel(m, WINTER, [0.0, 1.87, -1.0], 0.068, 2.1);
    m.marker("muzzle", "launcher", [0.0, 1.87, -3.1]);
    number_and_badge(m, &chassis, 0xf05030, "25", [0.62, 1.8, 0.45]);
}

/// A green slab with two fat guns, behind a bulldozer's blade.
fn heavy(m: &mut Model) {
    const OLIVE: Material = enamel(0x74804e).with(|point, olive| {
        let colour =
            olive.lerp(rgb(0x46522e), smoothstep(0.54, 0.56, noise3(point.position, 0.9, 2, 13)));
        armour(point, colour)
    });
    let chassis = Chassis {
        length: 4.4,
        width: 3.0,
        deck: 1.62,
        track_width: 0.68,
        track_height: 0.95,
        wheels: 5,
        glacis: 0.9,
        armour: OLIVE,
    };
    chassis.build(m);
    chassis.skirts(m, 4);
    m.part("blade", "hull", [0.0, 0.6, -2.2]);
    m.add(HAZARD, prism(&[(-2.45, 0.12), (-2.28, 0.88), (-2.14, 0.88), (-2.16, 0.2)], 2.9, 2.7));
    if !m.is_coarse() {
        m.mirrored_parts(["drum_right", "drum_left"], "hull", [1.2, 1.6, 1.4]);
        let drum = cylinder(0.24, -0.42, 0.42, m.sides(4, 8));
        m.mirror(enamel(0xa04428), drum.forward().at(1.28, 1.55, 1.45));
    }
    m.part("turret", "hull", [0.0, 1.62, 0.0]);
    let turret = [(0.7, -1.0), (1.08, -0.5), (1.08, 0.8), (0.8, 1.3)];
    m.add(OLIVE, stack(&turret, &[(1.62, 0.86), (1.78, 1.0), (2.3, 0.94), (2.52, 0.78)]));
    if m.is_fine() {
        for n in [0.0, 1.0, 2.0] {
            let smoke_launcher =
                rod([0.95, 2.15, 0.5 + 0.17 * n], [1.2, 2.45, 0.4 + 0.17 * n], 0.06, 5);
            m.mirror(GUNMETAL, smoke_launcher);
        }
    }
    roof(m, OLIVE, [0.4, 2.52, 0.3]);
    m.part("launcher", "turret", [0.0, 2.21, -0.7]);
    m.add(OLIVE, prism(&[(-0.7, 1.85), (-1.2, 1.95), (-1.2, 2.38), (-0.7, 2.48)], 1.25, 1.15));
    barrel(m, OLIVE, [0.3, 2.19, -1.15], 0.125, 1.3);
    m.marker("muzzle", "launcher", [0.0, 2.19, -2.45]);
    number_and_badge(m, &chassis, 0xf0e8d0, "54", [1.05, 2.04, -0.05]);
}

/// A land battleship in black, crimson and gold: three guns, rocket batteries, horns and furnaces.
fn commander(m: &mut Model) {
    const IRON: Material = enamel(0x585a64).with(armour);
    const CRIMSON: Material = enamel(0xb02424).with(armour);
    const FURNACE: Material = emissive(0xff8020).with(slats);
    let chassis = Chassis {
        length: 5.4,
        width: 3.6,
        deck: 1.95,
        track_width: 0.82,
        track_height: 1.15,
        wheels: 6,
        glacis: 1.3,
        armour: IRON,
    };
    chassis.build(m);
    m.mirror(FURNACE, cuboid(0.1, 0.3, 1.5).rolled(0.36).at(1.58, 1.58, 0.6));
    Chassis { armour: CRIMSON, ..chassis }.skirts(m, 4);
    m.decal(0xe0b448, [1.8, 0.95, 0.0], Vec3::X, 0.1, |p| (p.y.abs() - 0.17).abs() - 0.025);
    m.part("ram", "hull", [0.0, 0.7, -2.7]);
    let ram = stack(&[(0.0, -0.65), (1.0, 0.0), (1.0, 0.3)], &[(0.2, 1.0), (1.15, 0.8)]);
    m.add(CRIMSON, ram.at(0.0, 0.0, -2.55));
    if !m.is_coarse() {
        for (x, z) in [(0.25, -2.9), (0.7, -2.62)] {
            let spike = lathe(&[(0.14, 0.0), (0.0, 0.55)], m.sides(4, 6));
            m.mirror(BRASS, spike.forward().at(x, 0.65, z));
        }
    }
    m.mirrored_parts(["stack_right", "stack_left"], "hull", [1.2, 2.3, 2.1]);
    let funnel = lathe(&[(0.2, 1.6), (0.2, 2.7), (0.28, 2.95)], m.sides(4, 8));
    m.mirror(GUNMETAL, funnel.at(1.2, 0.0, 2.15));
    m.mirror(emissive(0xff7018), cylinder(0.19, 2.9, 2.97, m.sides(4, 8)).at(1.2, 0.0, 2.15));

    m.part("turret", "hull", [0.0, 1.95, 0.0]);
    let plan = [(0.6, -1.3), (1.2, -0.6), (1.2, 0.8), (0.7, 1.45)];
    m.add(IRON, stack(&plan, &[(1.95, 0.84), (2.15, 1.0), (2.95, 0.82)]));
    m.add(CRIMSON, stack(&plan, &[(2.95, 0.62), (3.35, 0.5)]).at(0.0, 0.0, 0.15));
    m.mirror(emissive(0xffb020), cuboid(0.26, 0.08, 0.1).rolled(0.3).at(0.19, 3.19, -0.56));
    if !m.is_coarse() {
        let horn = lathe(&[(0.13, 0.0), (0.0, 0.85)], m.sides(4, 6));
        m.mirror(BRASS, horn.rolled(-0.6).pitched(-0.3).at(0.55, 3.15, -0.1));
        m.add(GRILLE, cuboid(1.0, 0.45, 0.3).at(0.0, 2.5, 1.35));
    }
    for side in [-1.0, 1.0] {
        m.decal(0xe0b448, [1.1 * side, 2.42, -0.25], Vec3::X * side, 0.2, |p| badge(p, 0.22));
    }
    roof(m, IRON, [0.27, 3.35, 0.3]);
    m.mirrored_parts(["battery_right", "battery_left"], "turret", [1.4, 2.9, 0.4]);
    rocket_pod(m, CRIMSON, [1.4, 2.92, 0.45], 3, 1.3);
    m.part("launcher", "turret", [0.0, 2.72, -0.9]);
    m.add(CRIMSON, prism(&[(-0.9, 2.25), (-1.5, 2.38), (-1.5, 2.85), (-0.9, 2.94)], 1.4, 1.25));
    barrel(m, IRON, [0.0, 2.66, -1.45], 0.15, 1.75);
    barrel(m, IRON, [0.45, 2.58, -1.45], 0.095, 1.25);
    m.marker("muzzle", "launcher", [0.0, 2.66, -3.2]);
    number_and_badge(m, &chassis, 0xe0b448, "I", [1.74, 2.92, 0.45]);
}
