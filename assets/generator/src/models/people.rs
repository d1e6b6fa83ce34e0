//! Deadline's student and proctor, with a part for each joint that the game turns.

use super::prelude::*;

const SKIN: Material = matt(0xf0b890);
const HAIR: Material = matt(0x8c4c24).with(strands);
const JACKET: Material = matt(0xe8402c).with(folds);
const SLEEVE: Material = matt(0xf4ecd8).with(folds);
const JEANS: Material = matt(0x4870b0).with(folds);
const CANVAS: Material = matt(0xf8c030).with(stitched);
const GOWN: Material = matt(0x58407c).with(pleats);
const PALLOR: Material = matt(0xd8e0c4);
const CAP: Material = matt(0x34284c);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("school/student", (256, 256), Detail::NEAR_AND_FAR, student),
        recipe("school/proctor", (256, 256), Detail::NEAR_AND_FAR, proctor),
    ]
}

fn strands(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    colour * (0.65 + 0.7 * noise3(point.position * vec3(1.0, 0.12, 1.0), 0.02, 2, 7))
}

fn folds(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    colour * (0.8 + 0.4 * noise3(point.position * vec3(0.35, 1.0, 0.35), 0.045, 2, 8))
}

fn stitched(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    colour * (1.0 - 0.35 * point.coverage((point.inset - 0.014).abs() - 0.004))
}

fn pleats(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let wander = 0.08 * noise3(point.position, 0.5, 1, 9);
    let pleat = colour * (0.62 + 5.5 * repeat(point.uv.x + wander, 0.24).abs());
    pleat.lerp(rgb(0xd8a838), smoothstep(0.05, 0.04, (point.position.y - 0.24).abs()))
}

fn student(m: &mut Model) {
    let (round, thin) = (m.sides(4, 12), m.sides(3, 8));
    m.part("hips", "", [0.0, 0.84, 0.0]);
    let waist = [(0.11, -0.11), (0.18, -0.05), (0.18, 0.06), (0.11, 0.12)];
    m.add(JEANS, stack(&waist, &[(0.74, 0.92), (0.9, 1.0)]));

    m.part("chest", "hips", [0.0, 0.88, 0.0]);
    m.add(JACKET, stack(&waist, &[(0.9, 1.1), (1.22, 1.22), (1.31, 1.05), (1.35, 0.5)]));
    m.add(matt(0x30304c), stack(&waist, &[(0.85, 1.06), (0.9, 1.1)]));
    m.add(SLEEVE, lathe(&[(0.13, 1.31), (0.1, 1.39)], thin));
    let pack = [(0.16, -0.07), (0.16, 0.04), (0.11, 0.08)];
    let backpack = stack(&pack, &[(0.93, 0.92), (0.98, 1.0), (1.23, 1.0), (1.31, 0.7)]);
    m.add(CANVAS, backpack.at(0.0, 0.0, 0.2));
    m.add(matt(0x2c8c94).with(stitched), cuboid(0.21, 0.14, 0.06).at(0.0, 1.04, 0.3));
    m.decal(0x40342c, [0.0, 1.19, 0.28], Vec3::Z, 0.05, |p| {
        segment(p, vec2(-0.1, 0.0), vec2(0.1, 0.0)) - 0.006
    });
    m.decal(0xe0a828, [0.0, 1.15, -0.13], Vec3::NEG_Z, 0.1, |p| {
        (p.x.abs() - 0.12).abs().max(p.y - 0.15) - 0.022
    });
    m.decal(0xf4ecd8, [0.0, 1.1, -0.13], Vec3::NEG_Z, 0.1, |p| rectangle(p, 0.008, 0.2));

    m.part("head", "chest", [0.0, 1.37, 0.0]);
    m.add(SKIN, sphere(0.175, round).at(0.0, 1.52, 0.0));
    let mop = [(0.15, -0.07), (0.195, 0.0), (0.19, 0.08), (0.13, 0.16), (0.0, 0.195)];
    m.add(HAIR, lathe(&mop, round).pitched(0.75).at(0.0, 1.55, 0.03));
    if m.is_fine() {
        m.mirror(SKIN, sphere(0.04, 4).at(0.18, 1.5, -0.01));
        m.add(SKIN, sphere(0.03, 4).at(0.0, 1.49, -0.175));
        for (turn, lean) in [(0.3, 0.5), (2.4, 0.7), (4.2, 0.6)] {
            let tuft = lathe(&[(0.09, 0.13), (0.0, 0.24)], 4);
            m.add(HAIR, tuft.pitched(lean * 0.6).yawed(turn).at(0.0, 1.55, 0.03));
        }
    }
    for (colour, radius) in [(0xffffff, 0.03), (0x282018, 0.017)] {
        m.decal(colour, [0.0, 1.535, -0.16], Vec3::NEG_Z, 0.06, move |p| {
            vec2(p.x.abs() - 0.065, p.y).length() - radius
        });
    }
    m.decal(0x8c3c30, [0.0, 1.44, -0.15], Vec3::NEG_Z, 0.06, |p| rectangle(p, 0.035, 0.006));

    let right = ["right_arm", "right_forearm", "right_thigh", "right_shin"];
    let left = ["left_arm", "left_forearm", "left_thigh", "left_shin"];
    for (side, [arm, forearm, thigh, shin]) in [(1.0, right), (-1.0, left)] {
        let (x, hip) = (0.245 * side, 0.095 * side);
        m.part(arm, "chest", [x, 1.26, 0.0]);
        m.add(SLEEVE, lathe(&[(0.06, 1.0), (0.082, 1.24), (0.05, 1.31)], thin).at(x, 0.0, 0.0));
        m.part(forearm, arm, [x, 1.03, 0.0]);
        m.add(SLEEVE, lathe(&[(0.05, 0.84), (0.06, 1.06)], thin).at(x, 0.0, 0.0));
        m.add(SKIN, sphere(0.056, thin.min(6)).at(x, 0.8, 0.0));
        if side > 0.0 {
            let torch = lathe(&[(0.05, 0.6), (0.028, 0.68), (0.028, 0.8)], thin);
            m.add(STEEL, torch.at(x, 0.0, -0.02));
            m.marker("torch", forearm, [x, 0.58, -0.02]);
        }
        m.part(thigh, "hips", [hip, 0.8, 0.0]);
        m.add(JEANS, lathe(&[(0.075, 0.42), (0.098, 0.82)], thin).at(hip, 0.0, 0.0));
        m.part(shin, thigh, [hip, 0.45, 0.0]);
        m.add(JEANS, lathe(&[(0.066, 0.1), (0.076, 0.48)], thin).at(hip, 0.0, 0.0));
        let shoe = [(0.08, 0.0), (0.08, 0.12), (-0.05, 0.12), (-0.19, 0.055), (-0.19, 0.0)];
        let trainer = matt(0xffffff).with(|point, white| {
            white.lerp(rgb(0xe03828), point.coverage((point.position.y - 0.07).abs() - 0.025))
        });
        m.add(trainer, prism(&shoe, 0.14, 0.12).at(hip, 0.0, 0.0));
    }
}

fn proctor(m: &mut Model) {
    let (round, thin) = (m.sides(4, 12), m.sides(3, 7));
    m.part("gown", "", [0.0, 1.3, 0.0]);
    m.add(GOWN, lathe(&[(0.58, 0.14), (0.43, 0.7), (0.31, 1.35)], round));
    for (side, name) in [(1.0, "right_foot"), (-1.0, "left_foot")] {
        m.part(name, "", [0.16 * side, 0.9, 0.0]);
        let shoe = [(0.1, 0.0), (0.1, 0.2), (-0.08, 0.2), (-0.42, 0.04), (-0.42, 0.0)];
        m.add(metal(0x282428), prism(&shoe, 0.15, 0.1).at(0.16 * side, 0.0, 0.0));
    }

    m.part("chest", "gown", [0.0, 1.3, 0.0]);
    m.add(GOWN, lathe(&[(0.31, 1.25), (0.35, 1.72)], round));
    let hood = matt(0xb82030).with(folds);
    m.add(hood, lathe(&[(0.45, 1.62), (0.41, 1.8), (0.26, 1.92), (0.1, 1.97)], round));
    m.mirror(matt(0xffffff), cuboid(0.07, 0.26, 0.02).pitched(0.5).at(0.045, 1.82, -0.36));
    let collar = prism(&[(0.2, 1.9), (0.27, 2.2), (0.0, 2.08), (-0.1, 1.9)], 0.04, 0.02);
    m.mirror(hood, collar.rolled(-0.3).at(-0.4, 0.14, 0.0));

    m.part("head", "chest", [0.0, 1.95, -0.05]);
    let skull = [(0.03, 1.86), (0.11, 1.95), (0.175, 2.1), (0.18, 2.22), (0.15, 2.3)];
    m.add(PALLOR, lathe(&skull, round).at(0.0, 0.0, -0.07));
    m.add(PALLOR, prism(&[(-0.22, 2.17), (-0.38, 2.05), (-0.36, 2.0), (-0.2, 2.04)], 0.06, 0.025));
    let eye = cylinder(0.048, 0.0, 0.02, thin + 1);
    m.mirror(emissive(0xd8ff70), eye.forward().at(0.08, 2.15, -0.228));
    m.mirror(BLACK, cuboid(0.13, 0.035, 0.04).rolled(0.45).at(0.08, 2.205, -0.245));
    let tuft = lathe(&[(0.09, 0.0), (0.0, 0.2)], 4);
    m.mirror(matt(0xf0f0f0).with(strands), tuft.rolled(-1.9).at(0.14, 2.18, -0.02));
    m.decal(0x301820, [0.0, 1.97, -0.18], Vec3::NEG_Z, 0.08, |p| {
        (p.y - 5.0 * p.x * p.x).abs().max(p.x.abs() - 0.055) - 0.009
    });
    m.add(CAP, cylinder(0.185, 2.25, 2.37, round).at(0.0, 0.0, -0.07));
    m.add(CAP, cuboid(0.56, 0.03, 0.56).yawed(0.785).pitched(-0.08).at(0.0, 2.38, -0.07));
    m.add(BRASS, lathe(&[(0.035, 2.14), (0.008, 2.38)], 4).at(0.37, 0.0, -0.07));

    for (side, name) in [(1.0, "right_arm"), (-1.0, "left_arm")] {
        let x = 0.44 * side;
        m.part(name, "chest", [x * 0.85, 1.72, 0.0]);
        m.add(GOWN, lathe(&[(0.18, 1.04), (0.1, 1.74)], thin).at(x, 0.0, 0.0));
        m.add(PALLOR, lathe(&[(0.03, 0.86), (0.07, 0.95), (0.04, 1.05)], thin).at(x, 0.0, 0.0));
        if side > 0.0 {
            m.add(matt(0xd8a860), rod([x, 0.98, 0.1], [x, 0.35, -0.75], 0.018, 4));
            m.marker("cane", name, [x, 0.35, -0.75]);
        }
    }
    m.part("lantern", "left_arm", [-0.44, 0.9, 0.0]);
    m.add(BRASS, lathe(&[(0.13, 0.72), (0.03, 0.82), (0.01, 0.9)], thin).at(-0.44, 0.0, 0.0));
    m.add(BRASS, cylinder(0.11, 0.44, 0.49, thin).at(-0.44, 0.0, 0.0));
    m.part("flame", "lantern", [-0.44, 0.6, 0.0]);
    m.add(SIGNAL, lathe(&[(0.08, 0.49), (0.11, 0.72)], thin).at(-0.44, 0.0, 0.0));
}
