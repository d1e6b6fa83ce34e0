//! What is fired, laid and lit.

use super::prelude::*;

pub const OLIVE: Material = enamel(0x66743e);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("models/missile", (128, 96), Detail::ALL, missile),
        recipe("models/mine", (224, 160), Detail::ALL, mine),
        recipe("models/dynamite", (224, 160), Detail::ALL, dynamite),
    ]
}

/// Upright about its middle, 0.9 m long.
pub fn missile_solids(m: &Model) -> Vec<(Material, Solid)> {
    let sides = m.sides(4, 8);
    let mut solids = vec![
        (enamel(0xd8d8cc), cylinder(0.055, -0.42, 0.14, sides)),
        (enamel(0xd03820), lathe(&[(0.055, 0.1), (0.08, 0.17), (0.064, 0.31), (0.0, 0.46)], sides)),
    ];
    let fins = [(-0.17, -0.44), (-0.16, -0.34), (0.0, -0.12), (0.16, -0.34), (0.17, -0.44)];
    let pairs = if m.is_coarse() { 1 } else { 2 };
    solids.extend(
        (0..pairs)
            .map(|n| (OLIVE, prism(&fins, 0.012, 0.012).yawed(FRAC_PI_4 + FRAC_PI_2 * n as f32))),
    );
    solids
}

fn missile(m: &mut Model) {
    m.part("body", "", [0.0; 3]);
    for (material, solid) in missile_solids(m) {
        m.add(material, solid.forward());
    }
    m.add(emissive(0xffc860), cylinder(0.045, -0.46, -0.4, m.sides(4, 6)).forward());
    m.marker("exhaust", "body", [0.0, 0.0, 0.46]);
}

fn mine(m: &mut Model) {
    const ORB: Material = SIGNAL.with(|point, white| {
        let equator = point.coverage(point.normal.y.abs() * 0.17 - 0.012);
        white * (0.42 + 0.58 * smoothstep(-0.6, 0.8, point.normal.y)) * (1.0 - 0.5 * equator)
    });
    let sides = m.sides(8, 16);
    m.part("base", "", [0.0; 3]);
    m.add(HAZARD, cylinder(0.42, 0.0, 0.09, sides));
    m.part("cover", "base", [0.0, 0.14, 0.0]);
    m.add(GUNMETAL.with(riveted), lathe(&[(0.4, 0.09), (0.2, 0.19)], sides));
    if !m.is_coarse() {
        let claw = [(0.14, 0.15), (0.16, 0.3), (0.5, 0.04), (0.5, 0.0), (0.3, 0.0)];
        m.add_around(4, STEEL, &prism(&claw, 0.08, 0.04));
    }
    m.part("orb", "base", [0.0, 0.29, 0.0]);
    m.add(ORB, sphere(0.17, m.sides(6, 12)).at(0.0, 0.29, 0.0));
}

fn dynamite(m: &mut Model) {
    const STICK: Material = matt(0xd03424).with(|point, red| {
        let label = rectangle(point.uv, 1.0, 0.06);
        if point.normal.y.abs() > 0.9 {
            rgb(0xc8a070)
        } else {
            red.lerp(rgb(0xe8d8b0), point.coverage(label))
        }
    });
    const RADIUS: f32 = 0.062;
    m.part("sticks", "", [0.0; 3]);
    let ring = (0..6).map(|n| Vec2::from_angle(TAU * n as f32 / 6.0) * RADIUS * 2.0);
    for (n, at) in ring.chain([Vec2::ZERO]).enumerate() {
        let top = 0.56 + 0.012 * (n * 5 % 7) as f32;
        m.add(STICK, cylinder(RADIUS, 0.0, top, m.sides(4, 10)).at(at.x, 0.0, at.y));
    }
    m.part("binding", "sticks", [0.0; 3]);
    for y in [0.1, 0.43] {
        m.add(RUBBER, cylinder(RADIUS * 3.2, y, y + 0.05, m.sides(6, 12)).yawed(TAU / 12.0));
    }
    let fuse = [[0.0, 0.55, 0.0], [0.01, 0.7, 0.0], [0.06, 0.78, 0.02], [0.14, 0.8, 0.03]];
    m.add_cable(matt(0xd8cca0), &fuse, 0.012, 3);
    m.marker("fuse", "sticks", fuse[3]);
}
