//! The five tanks, each with an outline and a livery of its own.

use super::chassis::{Chassis, armour, badge, barrel, markings, rocket_pod, roof};
use crate::math::{ramp, repeat, rgb};
use crate::modelling::paint::{BRASS, GRILLE, GUNMETAL, HAZARD, Paint, STEEL, WOOD, slats};
use crate::modelling::{Design, Detail, block, cylinder, lathe, prism, recipe, rod, stack};
use crate::noise::solid;
use crate::recipe::Recipe;
use glam::{Vec3, vec3};

const CANVAS: Paint = Paint::matt(0x7c7454);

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
fn scout(d: &mut Design) {
    const SAND: Paint = Paint::enamel(0xc4a868).with(|spot, sand| {
        let blotch = solid(spot.position, 0.6, 2, 11);
        armour(
            spot,
            sand.lerp(rgb(0x6c7040), ramp(0.57, 0.59, blotch))
                .lerp(rgb(0x8c5c38), ramp(0.37, 0.35, blotch)),
        )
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
    chassis.build(d);
    if !d.is_coarse() {
        d.part("stowage", "hull", [0.0, 1.1, 0.6]);
        d.add(WOOD, block(0.26, 0.3, 0.7).at(0.92, 1.02, 0.7));
        d.add(CANVAS, cylinder(0.14, -0.5, 0.5, d.sides(4, 7)).forward().at(-0.96, 1.04, 0.4));
    }
    d.part("turret", "hull", [0.0, 1.25, 0.0]);
    d.add(
        SAND,
        lathe(
            &[(0.55, 1.25), (0.72, 1.38), (0.68, 1.66), (0.56, 1.88), (0.42, 1.96)],
            d.sides(6, 12),
        ),
    );
    if !d.is_coarse() {
        d.add(SAND, block(0.7, 0.34, 0.36).at(0.0, 1.6, 0.72));
        d.add(GUNMETAL, cylinder(0.13, 0.0, 0.3, d.sides(4, 8)).forward().at(0.44, 1.84, -0.22));
        d.add(
            Paint::light(0xfff0c0),
            cylinder(0.1, 0.1, 0.32, d.sides(4, 8)).forward().at(0.44, 1.84, -0.22),
        );
    }
    roof(d, SAND, [-0.19, 1.95, 0.1]);
    d.part("launcher", "turret", [0.0, 1.7, -0.4]);
    d.add(SAND, cylinder(0.23, -0.26, 0.26, d.sides(4, 8)).sideways().at(0.0, 1.68, -0.56));
    barrel(d, SAND, [0.0, 1.7, -0.6], 0.1, 1.0);
    d.marker("muzzle", "launcher", [0.0, 1.7, -1.6]);
    markings(d, &chassis, 0xf0e8d0, "17", [0.68, 1.6, 0.0]);
}

/// A red wedge, with a rocket pod on each cheek and a toothed ram.
fn raider(d: &mut Design) {
    const RED: Paint = Paint::enamel(0xb05632).with(|spot, red| {
        let stripes =
            solid(spot.position * vec3(0.5, 0.6, 2.2) + Vec3::Z * spot.position.y, 0.7, 2, 12);
        armour(spot, red.lerp(rgb(0x3c302c), ramp(0.58, 0.6, stripes)))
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
    chassis.build(d);
    if !d.is_coarse() {
        for x in [0.2, 0.58] {
            d.pair(
                STEEL,
                prism(&[(-1.5, 0.35), (-2.1, 0.5), (-1.75, 0.85)], 0.12, 0.12).at(x, 0.0, 0.0),
            );
        }
    }
    chassis.skirts(d, 3);
    d.part("turret", "hull", [0.0, 1.35, 0.0]);
    d.add(
        RED,
        stack(
            &[(0.2, -1.05), (0.72, -0.3), (0.72, 0.55), (0.45, 0.95)],
            &[(1.35, 0.8), (1.52, 1.0), (2.05, 0.68)],
        ),
    );
    roof(d, RED, [0.22, 2.05, 0.22]);
    d.part("launcher", "turret", [0.0, 1.87, 0.0]);
    rocket_pod(d, RED, [0.92, 1.92, -0.25], 2, 1.2);
    d.add(GUNMETAL, cylinder(0.13, -0.8, 0.8, d.sides(4, 6)).sideways().at(0.0, 1.87, 0.0));
    barrel(d, GUNMETAL, [0.0, 1.8, -0.6], 0.07, 1.1);
    d.marker("muzzle", "launcher", [0.0, 1.8, -1.7]);
    markings(d, &chassis, 0xf0e8d0, "II", [1.16, 1.92, -0.2]);
}

/// Low and splinter-painted, with a very long gun and a red eye.
fn sniper(d: &mut Design) {
    const WINTER: Paint = Paint::enamel(0xd0d4d4).with(|spot, white| {
        let p = spot.position;
        let zigzag = repeat(
            p.z + p.y * 0.9 + p.x * 0.6 + repeat(p.y - p.x * 0.7 + p.z * 0.3, 0.8).abs(),
            1.3,
        );
        armour(
            spot,
            white
                .lerp(rgb(0x6c8496), spot.inside(zigzag))
                .lerp(rgb(0x303a48), spot.inside((zigzag + 0.1).abs() - 0.16)),
        )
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
    chassis.build(d);
    if !d.is_coarse() {
        d.twin_parts(["spade_right", "spade_left"], "hull", [0.6, 0.8, 2.0]);
        d.pair(
            GUNMETAL,
            prism(&[(1.85, 0.6), (1.95, 1.3), (2.2, 0.3)], 0.36, 0.14).at(0.2, 0.0, 0.0),
        );
    }
    d.part("turret", "hull", [0.0, 1.2, 0.0]);
    d.add(GUNMETAL, cylinder(0.55, 1.2, 1.42, d.sides(5, 10)));
    d.add(
        WINTER,
        prism(
            &[(-0.7, 1.4), (-1.0, 1.58), (-0.2, 2.1), (1.15, 2.1), (1.35, 1.62), (0.7, 1.4)],
            1.5,
            0.95,
        ),
    );
    if !d.is_coarse() {
        d.add(GUNMETAL, cylinder(0.15, -0.3, 0.5, d.sides(4, 8)).forward().at(0.53, 2.0, -0.2));
    }
    d.add(
        Paint::light(0xff2818),
        cylinder(0.11, 0.3, 0.52, d.sides(4, 8)).forward().at(0.53, 2.0, -0.2),
    );
    roof(d, WINTER, [-0.2, 2.1, 0.7]);
    d.part("launcher", "turret", [0.0, 1.87, -0.3]);
    d.add(WINTER, prism(&[(-0.2, 1.66), (-1.15, 1.74), (-1.15, 2.0), (-0.2, 2.12)], 0.4, 0.32));
    barrel(d, WINTER, [0.0, 1.87, -1.0], 0.068, 2.1);
    d.marker("muzzle", "launcher", [0.0, 1.87, -3.1]);
    markings(d, &chassis, 0xf05030, "25", [0.62, 1.8, 0.45]);
}

/// A green slab with two fat guns, behind a bulldozer's blade.
fn heavy(d: &mut Design) {
    const OLIVE: Paint = Paint::enamel(0x74804e).with(|spot, olive| {
        armour(spot, olive.lerp(rgb(0x46522e), ramp(0.54, 0.56, solid(spot.position, 0.9, 2, 13))))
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
    chassis.build(d);
    chassis.skirts(d, 4);
    d.part("blade", "hull", [0.0, 0.6, -2.2]);
    d.add(HAZARD, prism(&[(-2.45, 0.12), (-2.28, 0.88), (-2.14, 0.88), (-2.16, 0.2)], 2.9, 2.7));
    if !d.is_coarse() {
        d.twin_parts(["drum_right", "drum_left"], "hull", [1.2, 1.6, 1.4]);
        d.pair(
            Paint::enamel(0xa04428),
            cylinder(0.24, -0.42, 0.42, d.sides(4, 8)).forward().at(1.28, 1.55, 1.45),
        );
    }
    d.part("turret", "hull", [0.0, 1.62, 0.0]);
    d.add(
        OLIVE,
        stack(
            &[(0.7, -1.0), (1.08, -0.5), (1.08, 0.8), (0.8, 1.3)],
            &[(1.62, 0.86), (1.78, 1.0), (2.3, 0.94), (2.52, 0.78)],
        ),
    );
    if d.is_fine() {
        for n in [0.0, 1.0, 2.0] {
            d.pair(
                GUNMETAL,
                rod([0.95, 2.15, 0.5 + 0.17 * n], [1.2, 2.45, 0.4 + 0.17 * n], 0.06, 5),
            );
        }
    }
    roof(d, OLIVE, [0.4, 2.52, 0.3]);
    d.part("launcher", "turret", [0.0, 2.21, -0.7]);
    d.add(OLIVE, prism(&[(-0.7, 1.85), (-1.2, 1.95), (-1.2, 2.38), (-0.7, 2.48)], 1.25, 1.15));
    barrel(d, OLIVE, [0.3, 2.19, -1.15], 0.125, 1.3);
    d.marker("muzzle", "launcher", [0.0, 2.19, -2.45]);
    markings(d, &chassis, 0xf0e8d0, "54", [1.05, 2.04, -0.05]);
}

/// A land battleship in black, crimson and gold: three guns, rocket batteries, horns and furnaces.
fn commander(d: &mut Design) {
    const IRON: Paint = Paint::enamel(0x585a64).with(armour);
    const CRIMSON: Paint = Paint::enamel(0xb02424).with(armour);
    const FURNACE: Paint = Paint::light(0xff8020).with(slats);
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
    chassis.build(d);
    d.pair(FURNACE, block(0.1, 0.3, 1.5).rolled(0.36).at(1.58, 1.58, 0.6));
    Chassis { armour: CRIMSON, ..chassis }.skirts(d, 4);
    d.mark(0xe0b448, [1.8, 0.95, 0.0], Vec3::X, 0.1, |p| (p.y.abs() - 0.17).abs() - 0.025);
    d.part("ram", "hull", [0.0, 0.7, -2.7]);
    d.add(
        CRIMSON,
        stack(&[(0.0, -0.65), (1.0, 0.0), (1.0, 0.3)], &[(0.2, 1.0), (1.15, 0.8)])
            .at(0.0, 0.0, -2.55),
    );
    if !d.is_coarse() {
        for (x, z) in [(0.25, -2.9), (0.7, -2.62)] {
            d.pair(
                BRASS,
                lathe(&[(0.14, 0.0), (0.0, 0.55)], d.sides(4, 6)).forward().at(x, 0.65, z),
            );
        }
    }
    d.twin_parts(["stack_right", "stack_left"], "hull", [1.2, 2.3, 2.1]);
    d.pair(
        GUNMETAL,
        lathe(&[(0.2, 1.6), (0.2, 2.7), (0.28, 2.95)], d.sides(4, 8)).at(1.2, 0.0, 2.15),
    );
    d.pair(Paint::light(0xff7018), cylinder(0.19, 2.9, 2.97, d.sides(4, 8)).at(1.2, 0.0, 2.15));

    d.part("turret", "hull", [0.0, 1.95, 0.0]);
    let plan = [(0.6, -1.3), (1.2, -0.6), (1.2, 0.8), (0.7, 1.45)];
    d.add(IRON, stack(&plan, &[(1.95, 0.84), (2.15, 1.0), (2.95, 0.82)]));
    d.add(CRIMSON, stack(&plan, &[(2.95, 0.62), (3.35, 0.5)]).at(0.0, 0.0, 0.15));
    d.pair(Paint::light(0xffb020), block(0.26, 0.08, 0.1).rolled(0.3).at(0.19, 3.19, -0.56));
    if !d.is_coarse() {
        d.pair(
            BRASS,
            lathe(&[(0.13, 0.0), (0.0, 0.85)], d.sides(4, 6))
                .rolled(-0.6)
                .pitched(-0.3)
                .at(0.55, 3.15, -0.1),
        );
        d.add(GRILLE, block(1.0, 0.45, 0.3).at(0.0, 2.5, 1.35));
    }
    for side in [-1.0, 1.0] {
        d.mark(0xe0b448, [1.1 * side, 2.42, -0.25], Vec3::X * side, 0.2, |p| badge(p, 0.22));
    }
    roof(d, IRON, [0.27, 3.35, 0.3]);
    d.twin_parts(["battery_right", "battery_left"], "turret", [1.4, 2.9, 0.4]);
    rocket_pod(d, CRIMSON, [1.4, 2.92, 0.45], 3, 1.3);
    d.part("launcher", "turret", [0.0, 2.72, -0.9]);
    d.add(CRIMSON, prism(&[(-0.9, 2.25), (-1.5, 2.38), (-1.5, 2.85), (-0.9, 2.94)], 1.4, 1.25));
    barrel(d, IRON, [0.0, 2.66, -1.45], 0.15, 1.75);
    barrel(d, IRON, [0.45, 2.58, -1.45], 0.095, 1.25);
    d.marker("muzzle", "launcher", [0.0, 2.66, -3.2]);
    markings(d, &chassis, 0xe0b448, "I", [1.74, 2.92, 0.45]);
}
