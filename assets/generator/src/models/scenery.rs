//! Each level's lamp, the props on its pillars, and the landmarks beyond its outer wall.

use super::prelude::*;
use super::weapons::OLIVE;

const BRICK: Material = matt(0x9c5038).with(masonry);
const STONE: Material = matt(0x8c9084).with(masonry);
const CONCRETE: Material = matt(0x9a9a96);
const SNOW: Material = matt(0xe4ecf8);
const RUST: Material = enamel(0x8a5434);
const ARMOUR: Material = enamel(0x6c7c8a).with(riveted);
const WINDOW: Material = emissive(0xffb850);
const WARNING: Material = emissive(0xff3020);
const ARC_LIGHT: Material = emissive(0xa8e8ff);

type Builder = fn(&mut Model);

pub fn recipes() -> Vec<Recipe> {
    let levels: [(&str, Builder, [Builder; 2], [Builder; 2]); 4] = [
        ("factory", shaded_lamp, [cowl, hoist], [chimney, water_tower]),
        ("fortress", lantern, [brazier, standard], [round_tower, keep]),
        ("depot", |m| floodlight(m, emissive(0xffe0a0)), [drums, loudspeakers], [watchtower, mast]),
        ("bunker", |m| floodlight(m, emissive(0xffc070)), [flak_gun, coil], [flak_tower, dish]),
    ];
    let mut recipes = Vec::new();
    for (level, lamp, props, landmarks) in levels {
        let mut add = |name: &str, size, build| {
            recipes.push(recipe(&format!("{level}/{name}"), size, Detail::ONE, build))
        };
        add("lamp", (64, 64), lamp);
        for (n, (prop, landmark)) in (1..).zip(props.into_iter().zip(landmarks)) {
            add(&format!("prop{n}"), (128, 96), prop);
            add(&format!("landmark{n}"), (256, 256), landmark);
        }
    }
    recipes
}

/// A square tower, as `(y, half its width)` from the ground up.
fn square(levels: &[(f32, f32)]) -> Solid {
    stack(&[(1.0, -1.0), (1.0, 1.0)], levels)
}

/// Four legs that close in from `foot` to `head`, braced by a zigzag.
fn trestle(m: &mut Model, material: Material, foot: f32, head: f32, height: f32, bays: usize) {
    let corner = |bay: usize, side: f32| {
        let rise = bay as f32 / bays as f32;
        let half = foot + (head - foot) * rise;
        [half * side, height * rise, half]
    };
    m.add_around(4, material, &rod(corner(0, 1.0), corner(bays, 1.0), 0.24, 3));
    for bay in 0..bays {
        let side = if bay % 2 == 0 { 1.0 } else { -1.0 };
        m.add_around(4, material, &rod(corner(bay, side), corner(bay + 1, -side), 0.13, 3));
    }
}

fn shaded_lamp(m: &mut Model) {
    m.body_with_marker("bulb", [0.0, -0.06, -0.55]);
    m.add(GUNMETAL, cuboid(0.14, 0.4, 0.04).at(0.0, 0.1, -0.02));
    m.add(GUNMETAL, rod([0.0, 0.0, 0.0], [0.0, 0.32, -0.32], 0.022, 4));
    m.add(GUNMETAL, rod([0.0, 0.32, -0.3], [0.0, 0.22, -0.55], 0.022, 4));
    let shade = lathe(&[(0.3, 0.0), (0.09, 0.14), (0.06, 0.25)], 8);
    m.add(enamel(0x3c6c54), shade.at(0.0, 0.0, -0.55));
    m.add(emissive(0xffe0a0), sphere(0.12, 6).at(0.0, -0.03, -0.55));
}

fn lantern(m: &mut Model) {
    m.body_with_marker("bulb", [0.0, 0.0, -0.42]);
    m.add(GUNMETAL, cuboid(0.04, 0.04, 0.5).at(0.0, 0.42, -0.25));
    m.add(GUNMETAL, rod([0.0, 0.05, 0.0], [0.0, 0.42, -0.24], 0.02, 3));
    m.add(GUNMETAL, square(&[(0.17, 0.19), (0.4, 0.02)]).at(0.0, 0.0, -0.42));
    m.add(WINDOW, square(&[(-0.17, 0.09), (0.17, 0.14)]).at(0.0, 0.0, -0.42));
    m.add(GUNMETAL, square(&[(-0.28, 0.02), (-0.17, 0.12)]).at(0.0, 0.0, -0.42));
}

fn floodlight(m: &mut Model, glass: Material) {
    m.body_with_marker("bulb", [0.0, -0.08, -0.42]);
    m.add(GUNMETAL, cuboid(0.12, 0.12, 0.24).at(0.0, 0.12, -0.1));
    m.add(ARMOUR, prism(&[(-0.14, -0.1), (-0.14, 0.2), (-0.46, 0.24), (-0.5, 0.14)], 0.5, 0.5));
    m.add(glass, prism(&[(-0.18, -0.08), (-0.45, 0.11), (-0.36, -0.08)], 0.4, 0.42));
}

fn cowl(m: &mut Model) {
    m.body_with_marker("top", [0.0, 2.5, 0.0]);
    m.add(BRICK, square(&[(0.0, 0.42), (0.9, 0.42)]));
    m.add(CONCRETE, square(&[(0.9, 0.5), (1.05, 0.5)]));
    m.add(RUST.with(riveted), cylinder(0.26, 1.0, 2.2, 8));
    m.add(GRILLE, cylinder(0.2, 2.2, 2.45, 6));
    m.add(RUST, lathe(&[(0.5, 2.4), (0.0, 2.75)], 8));
}

fn hoist(m: &mut Model) {
    const YELLOW: Material = enamel(0xd0a028);
    m.body_with_marker("top", [0.0, 3.5, 0.0]);
    m.add(HAZARD, square(&[(0.0, 0.45), (0.5, 0.3)]));
    m.add(YELLOW, square(&[(0.5, 0.15), (3.5, 0.1)]));
    m.add(YELLOW, cuboid(0.18, 0.26, 3.8).at(0.0, 2.6, -1.0));
    m.add(CONCRETE, cuboid(0.5, 0.6, 0.5).at(0.0, 2.4, 0.8));
    for z in [-2.6, 0.8] {
        m.add(GUNMETAL, rod([0.0, 3.45, 0.0], [0.0, 2.7, z], 0.03, 3));
    }
    m.add(GUNMETAL, rod([0.0, 2.5, -2.6], [0.0, 1.5, -2.6], 0.025, 3));
    m.add(WOOD, cuboid(0.7, 0.6, 0.7).yawed(0.4).at(0.0, 1.2, -2.6));
}

fn brazier(m: &mut Model) {
    m.body_with_marker("top", [0.0, 1.6, 0.0]);
    m.add(STONE, square(&[(0.0, 0.5), (0.3, 0.3), (0.9, 0.24)]));
    m.add(GUNMETAL, lathe(&[(0.15, 0.9), (0.5, 1.1), (0.6, 1.4)], 8));
    m.add(emissive(0xff7818), lathe(&[(0.5, 1.4), (0.25, 1.6), (0.0, 1.66)], 6));
    m.add_around(6, GUNMETAL, &rod([0.0, 1.3, 0.55], [0.0, 1.85, 0.66], 0.035, 3));
}

fn standard(m: &mut Model) {
    const CLOTH: Material = matt(0xa82420).with(|point, red| {
        red.lerp(rgb(0xd8ac48), point.coverage((point.position.y - 3.3).abs() - 0.14))
    });
    m.body_with_marker("top", [0.0, 4.2, 0.0]);
    m.add(STONE, square(&[(0.0, 0.5), (0.6, 0.2)]));
    m.add(WOOD, cylinder(0.05, 0.5, 4.0, 5));
    m.add(BRASS, lathe(&[(0.03, 3.95), (0.11, 4.05), (0.0, 4.4)], 4));
    for n in 0..4 {
        let (half, lean) = (0.6 - 0.12 * n as f32, if n % 2 == 0 { 0.4 } else { -0.4 });
        let fold = [(-0.27, -half), (-0.27, half), (0.27, half - 0.12), (0.27, 0.12 - half)];
        m.add(CLOTH, prism(&fold, 0.02, 0.02).yawed(lean).at(0.1, 3.3, 0.27 + 0.5 * n as f32));
    }
}

fn drums(m: &mut Model) {
    m.body_with_marker("top", [0.0, 2.0, 0.0]);
    m.add(WOOD, cuboid(1.05, 0.9, 1.05).at(0.0, 0.45, 0.0));
    m.add(SNOW, square(&[(0.9, 0.55), (1.0, 0.45)]));

    m.add(enamel(0xb8402c), cylinder(0.33, 0.95, 1.85, 10).at(0.1, 0.0, 0.08));
    m.add(SNOW, lathe(&[(0.35, 1.85), (0.2, 1.96)], 8).at(0.1, 0.0, 0.08));
    m.decal_around(0xe8e0c8, 1.4, 1.0, |p| p.y.abs() - 0.12);
}

fn loudspeakers(m: &mut Model) {
    m.body_with_marker("top", [0.0, 3.5, 0.0]);
    m.add(SNOW, square(&[(0.0, 0.55), (0.2, 0.25)]));
    m.add(STEEL, cylinder(0.07, 0.0, 3.3, 5));
    m.add(OLIVE, cuboid(0.4, 0.5, 0.3).at(0.0, 1.0, 0.1));
    let horn = lathe(&[(0.08, 0.0), (0.12, 0.4), (0.32, 0.7), (0.0, 0.45)], 7);
    m.add_around(3, CONCRETE, &horn.pitched(-1.7).at(0.0, 2.7, 0.0));
    m.add(WARNING, cylinder(0.1, 3.3, 3.55, 5));
}

fn flak_gun(m: &mut Model) {
    m.body_with_marker("top", [0.0, 1.4, 0.3]);
    m.add(HAZARD, cylinder(0.5, 0.0, 0.35, 8));
    m.add(ARMOUR, prism(&[(-0.6, 0.35), (-0.3, 1.25), (0.5, 1.25), (0.65, 0.35)], 1.1, 0.85));
    m.mirror(GUNMETAL, rod([0.2, 0.8, -0.2], [0.2, 2.5, -1.7], 0.055, 5));
    m.mirror(GUNMETAL, rod([0.2, 0.8, -0.2], [0.2, 1.48, -0.8], 0.11, 5));
    m.add(WARNING, cylinder(0.08, 1.25, 1.42, 5).at(0.0, 0.0, 0.3));
}

fn coil(m: &mut Model) {
    m.body_with_marker("top", [0.0, 2.9, 0.0]);
    m.add(ARMOUR, square(&[(0.0, 0.5), (0.7, 0.35)]));
    m.add(metal(0xb06c38), cylinder(0.14, 0.7, 2.7, 6));
    for (radius, y) in [(0.5, 1.1), (0.42, 1.6), (0.34, 2.1)] {
        m.add(STEEL, lathe(&[(radius, y), (0.12, y + 0.18)], 8));
    }
    m.add(ARC_LIGHT, sphere(0.28, 8).at(0.0, 2.85, 0.0));
}

fn chimney(m: &mut Model) {
    m.body_with_marker("top", [0.0, 34.0, 0.0]);
    m.add(BRICK, square(&[(0.0, 3.6), (8.0, 3.4), (9.5, 2.4)]));
    m.add(BRICK, lathe(&[(2.5, 9.0), (1.6, 31.0), (2.1, 32.0), (2.1, 33.0), (1.6, 34.0)], 10));
    for (radius, y) in [(2.4, 15.0), (2.1, 22.0)] {
        m.add(GUNMETAL, cylinder(radius, y, y + 0.45, 10));
    }
    m.decal_around(0xd8ccb0, 27.5, 3.0, |p| (p.y.abs() - 1.3).abs() - 0.6);
    m.decal_around(0x241c1a, 33.5, 3.0, |p| p.y.abs() - 1.6);
}

fn water_tower(m: &mut Model) {
    m.body_with_marker("top", [0.0, 27.0, 0.0]);
    trestle(m, RUST, 4.4, 2.8, 16.0, 3);
    m.add(GUNMETAL, cylinder(0.5, 0.0, 15.0, 5));
    m.add(enamel(0x6c8478).with(riveted), lathe(&[(0.5, 14.2), (4.6, 16.5), (4.6, 23.0)], 12));
    m.add(RUST, cylinder(5.3, 16.4, 16.8, 12));
    m.add(RUST, lathe(&[(5.1, 23.0), (0.3, 26.0), (0.0, 27.0)], 12));
    m.decal_around(0xe8dcc0, 20.0, 5.0, |p| text(p, "W7", 3.4));
}

fn round_tower(m: &mut Model) {
    const SLATE: Material = matt(0x4c5c6c).with(masonry);
    m.body_with_marker("top", [0.0, 34.0, 0.0]);
    m.add(STONE, lathe(&[(4.8, 0.0), (4.0, 18.0), (5.2, 19.6), (5.2, 23.0)], 10));
    m.add(SLATE, lathe(&[(6.0, 23.0), (2.6, 27.5), (0.0, 34.0)], 10));
    m.add_around(5, WINDOW, &cuboid(0.8, 1.5, 0.3).at(0.0, 21.3, 4.9));
    m.add_around(2, WINDOW, &cuboid(0.5, 1.8, 0.4).at(0.0, 13.0, 3.95));
}

fn keep(m: &mut Model) {
    m.body_with_marker("top", [0.0, 23.0, 0.0]);
    m.add(STONE, square(&[(0.0, 5.6), (18.0, 5.0), (19.0, 5.6), (21.0, 5.6)]));
    for x in [-1.8, 1.8] {
        m.add_around(4, STONE, &cuboid(1.7, 1.4, 0.8).at(x, 21.7, 5.2));
    }
    m.add_around(4, STONE, &lathe(&[(0.2, 15.0), (1.5, 17.5), (1.5, 24.0)], 6).at(5.0, 0.0, 5.0));
    m.add_around(4, matt(0x7c3428), &lathe(&[(1.9, 24.0), (0.0, 28.0)], 6).at(5.0, 0.0, 5.0));
    m.add_around(4, WINDOW, &cuboid(1.0, 2.2, 0.3).at(0.0, 15.0, 5.05));
    m.decal_around(0x181a18, 10.0, 6.0, |p| arch(vec2(p.x.abs() - 2.2, p.y), 0.5, 1.8));
}

fn watchtower(m: &mut Model) {
    m.body_with_marker("top", [0.0, 22.5, 0.0]);
    trestle(m, GUNMETAL, 3.8, 2.2, 15.0, 3);
    m.add(WOOD, square(&[(15.0, 3.0), (17.2, 3.4)]));
    m.add(WINDOW, square(&[(17.2, 2.9), (18.8, 3.0)]));
    for x in [-1.0, 1.0, 3.0] {
        m.add_around(4, GUNMETAL, &rod([x, 17.2, 3.0], [x, 18.8, 3.1], 0.22, 3));
    }
    m.add(WOOD, square(&[(18.8, 4.2), (19.2, 4.2)]));
    m.add(SNOW, square(&[(19.2, 4.3), (19.6, 4.2), (22.0, 0.2)]));
}

fn mast(m: &mut Model) {
    const BANDED: Material = matt(0xc83828).with(|point, red| {
        red.lerp(rgb(0xe8e8e8), point.coverage(band(repeat(point.position.y, 10.0), 0.0, 5.0)))
    });
    m.body_with_marker("top", [0.0, 35.0, 0.0]);
    trestle(m, BANDED, 3.4, 0.4, 28.0, 5);
    m.add(BANDED, cylinder(0.2, 28.0, 34.5, 4));
    for (y, turn) in [(18.0, 0.0), (23.0, FRAC_PI_2 * 1.5)] {
        let dish = lathe(&[(0.3, 1.0), (1.6, 1.8), (1.6, 2.3)], 8);
        m.add(SNOW, dish.forward().yawed(turn).at(0.0, y, 0.0));
    }
    m.add(WARNING, sphere(0.55, 5).at(0.0, 34.6, 0.0));
}

fn flak_tower(m: &mut Model) {
    m.body_with_marker("top", [0.0, 24.0, 0.0]);
    m.add(ARMOUR, square(&[(0.0, 6.0), (15.0, 4.2), (17.0, 5.6), (19.5, 5.6)]));
    m.add(ARMOUR, lathe(&[(3.8, 19.5), (3.4, 21.6), (2.0, 23.2), (0.0, 23.8)], 8));
    m.mirror(GUNMETAL, rod([1.0, 21.0, -1.0], [1.0, 28.0, -7.5], 0.36, 5));
    m.add_around(4, WARNING, &cuboid(7.0, 0.5, 0.2).at(0.0, 18.3, 5.6));
    m.add_around(4, ARC_LIGHT, &cuboid(0.4, 6.0, 0.3).pitched(-0.12).at(0.0, 10.0, 4.8));
}

fn dish(m: &mut Model) {
    const PANELS: Material = enamel(0xb0b8c0).with(|point, colour| {
        let seam =
            repeat(point.uv.x, point.extent.x / 12.0).abs().min(repeat(point.uv.y, 2.4).abs());
        colour * (1.0 - 0.4 * smoothstep(0.35, 0.1, seam))
    });
    let aimed = |solid: Solid| solid.pitched(-0.95).at(0.0, 19.0, -0.5);
    m.body_with_marker("top", [0.0, 22.8, -5.8]);
    m.add(ARMOUR, lathe(&[(4.5, 0.0), (2.0, 13.0), (2.8, 14.0), (2.8, 15.0), (1.2, 19.0)], 8));
    m.add(PANELS, aimed(lathe(&[(0.0, -0.4), (4.2, 0.5), (7.5, 2.8), (4.0, 0.9), (0.0, 0.2)], 12)));
    for n in [0.0, 1.0, 2.0] {
        m.add(GUNMETAL, aimed(rod([0.0, 2.0, 6.0], [0.0, 6.5, 0.0], 0.14, 3).yawed(n * TAU / 3.0)));
    }
    m.add(WARNING, aimed(sphere(0.55, 5).at(0.0, 6.5, 0.0)));
}
