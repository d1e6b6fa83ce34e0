//! Pick-ups, larger than life and each with an outline of its own.

use super::prelude::*;
use super::weapons::{OLIVE, missile_solids};

const WHITE: Material = matt(0xdcdcd4);
const FIRST_AID_GREEN: u32 = 0x18a048;

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("models/kit_small", (128, 96), Detail::ONE, |m| kit(m, 0.42, 0.32, 0.16)),
        recipe("models/kit_medium", (160, 128), Detail::ONE, |m| kit(m, 0.66, 0.44, 0.24)),
        recipe("models/kit_large", (192, 160), Detail::ONE, |m| kit(m, 0.92, 0.58, 0.46)),
        recipe("models/missile_rack", (160, 160), Detail::NEAR_AND_FAR, missile_rack),
        recipe("models/periscope", (128, 128), Detail::NEAR_AND_FAR, periscope),
        recipe("models/map", (160, 128), Detail::NEAR_AND_FAR, map),
        recipe("models/radar", (160, 128), Detail::NEAR_AND_FAR, radar),
        recipe("models/jetpack", (160, 160), Detail::NEAR_AND_FAR, jetpack),
    ]
}

fn kit(m: &mut Model, width: f32, height: f32, depth: f32) {
    let (x, y, z, bevel) = (width / 2.0, height / 2.0, depth / 2.0, height * 0.12);
    let outline = [(x - bevel, -y), (x, bevel - y), (x, y - bevel), (x - bevel, y)];
    m.part("case", "", [0.0; 3]);
    let case = stack(&outline, &[(-z, 0.9), (0.03 - z, 1.0), (z - 0.03, 1.0), (z, 0.9)]);
    m.add(WHITE, case.forward().at(0.0, y, 0.0));
    let seam = stack(&outline, &[(-0.02, 1.04), (0.02, 1.04)]);
    m.add(enamel(FIRST_AID_GREEN), seam.forward().at(0.0, y, 0.0));
    m.mirror(STEEL, cuboid(0.03, 0.09, 0.04).at(width * 0.18, height + 0.04, 0.0));
    m.add(RUBBER, cuboid(width * 0.36 + 0.05, 0.04, 0.05).at(0.0, height + 0.1, 0.0));
    m.mirror(STEEL, cuboid(0.05, 0.04, 0.1).at(width * 0.34, height + 0.005, 0.0));
    for side in [-1.0, 1.0] {
        m.decal(FIRST_AID_GREEN, [0.0, y, z * side], Vec3::Z * side, 0.02, move |p| {
            cross(p, y * 0.7, y * 0.24)
        });
    }
}

fn missile_rack(m: &mut Model) {
    m.part("rack", "", [0.0; 3]);
    m.add(WOOD, cuboid(0.62, 0.12, 0.62).at(0.0, 0.06, 0.0));
    m.add(HAZARD, cylinder(0.25, 0.5, 0.58, 6));
    for (material, solid) in missile_solids(m) {
        m.add(material, solid.clone().at(0.0, 0.56, -0.17));
        m.mirror(material, solid.at(0.15, 0.56, 0.09));
    }
}

fn periscope(m: &mut Model) {
    let sides = m.sides(5, 10);
    m.part("body", "", [0.0; 3]);
    m.add(BRASS, cylinder(0.06, 0.3, 0.95, sides));
    m.add(OLIVE, cylinder(0.085, 0.1, 0.55, sides));
    let head = [(0.1, 0.88), (0.1, 0.98), (-0.04, 1.14), (-0.24, 1.14), (-0.24, 0.9)];
    m.add(OLIVE, prism(&head, 0.24, 0.24));
    m.add(LENS, cuboid(0.18, 0.16, 0.02).at(0.0, 1.02, -0.245));
    let eyepiece = [(-0.11, 0.24), (-0.11, 0.1), (0.0, 0.0), (0.16, 0.0), (0.16, 0.24)];
    m.add(OLIVE, prism(&eyepiece, 0.26, 0.26));
    m.mirror(RUBBER, lathe(&[(0.04, -0.28), (0.055, -0.16)], sides).forward().at(0.065, 0.12, 0.0));
    m.add(RUBBER.with(knurled), cylinder(0.032, -0.3, 0.3, sides).sideways().at(0.0, 0.36, 0.0));
}

/// A chart that hangs between two rollers.
fn map(m: &mut Model) {
    const PAPER: Material = matt(0xecdcac);
    m.part("chart", "", [0.0; 3]);
    // It leans back, so that it shows from the side too.
    let lean = |solid: Solid| solid.pitched(0.7).at(0.0, 0.03, -0.26);
    m.add(PAPER.with(maze_plan), lean(cuboid(0.8, 0.6, 0.012).at(0.0, 0.4, 0.0)));
    m.mirror(PAPER, lean(cylinder(0.08, 0.08, 0.72, m.sides(5, 8)).at(0.46, 0.0, 0.0)));
    m.mirror(enamel(0x8c3020), lean(cylinder(0.035, 0.0, 0.8, m.sides(4, 6)).at(0.46, 0.0, 0.0)));
}

fn maze_plan(point: &SurfacePoint, paper: Vec3) -> Vec3 {
    const CELL: f32 = 0.1;
    let cell = (point.uv / CELL + 0.5).floor();
    let upright = random(cell.x as i32, cell.y as i32, 1) < 0.5;
    let reach = if upright { Vec2::Y } else { Vec2::X } * CELL / 2.0;
    let wall = segment(point.uv, cell * CELL - reach, cell * CELL + reach).max(0.05 - point.inset);
    let ink = point.coverage(wall.min((point.inset - 0.05).abs()) - 0.009);
    let goal = cross(vec2(0.707, 0.707).rotate(point.uv - vec2(0.15, -0.05)), 0.08, 0.016);
    paper.lerp(rgb(0x34486c), ink).lerp(rgb(0xd82818), point.coverage(goal))
}

fn radar(m: &mut Model) {
    const SCOPE: Material = emissive(0x70ff90).with(|point, green| {
        let rings = point.coverage(repeat(point.uv.length(), 0.05).abs() - 0.004);
        green * (0.2 + 0.8 * rings.max(smoothstep(0.0, 3.1, libm::atan2f(point.uv.y, point.uv.x))))
    });
    const DISH: Material = enamel(0x9ca8b0).with(|point, grey| {
        let rib =
            repeat(point.uv.x, point.extent.x / 8.0).abs().min(repeat(point.uv.y, 0.14).abs());
        (grey * (1.0 - 0.6 * point.coverage(rib - 0.014)))
            .lerp(rgb(0xc83420), point.coverage(point.inset - 0.05))
    });
    let sides = m.sides(8, 14);
    let aimed = |solid: Solid| solid.pitched(-1.1).at(0.0, 0.64, 0.0);
    m.part("set", "", [0.0; 3]);
    m.add(OLIVE.with(riveted), cuboid(0.5, 0.3, 0.36).at(0.0, 0.15, 0.0));
    for side in [-1.0, 1.0] {
        let scope = cylinder(0.11, -0.01, 0.01, m.sides(6, 10));
        m.add(SCOPE, scope.forward().at(0.0, 0.15, 0.18 * side));
    }
    m.add(GUNMETAL, rod([0.0, 0.3, 0.04], [0.0, 0.62, 0.04], 0.04, 5));
    let dish = [(0.0, -0.04), (0.22, 0.01), (0.38, 0.13), (0.21, 0.04), (0.0, 0.0)];
    m.add(DISH, aimed(lathe(&dish, sides)));
    m.add(GUNMETAL, aimed(cylinder(0.014, 0.0, 0.3, 3)));
    m.add(emissive(0xff4030), aimed(cylinder(0.035, 0.28, 0.35, 5)));
}

fn jetpack(m: &mut Model) {
    const ORANGE: Material = enamel(0xec7c20);
    let sides = m.sides(5, 12);
    m.part("pack", "", [0.0; 3]);
    let tank = [(0.09, 0.2), (0.15, 0.3), (0.15, 0.72), (0.125, 0.82), (0.07, 0.89), (0.0, 0.91)];
    m.mirror(ORANGE, lathe(&tank, sides).at(0.23, 0.0, 0.0));
    m.mirror(GUNMETAL, lathe(&[(0.14, 0.04), (0.07, 0.22)], sides).at(0.23, 0.0, 0.0));
    m.mirror(LENS, cylinder(0.1, 0.0, 0.05, m.sides(4, 8)).at(0.23, 0.0, 0.0));
    m.add(GRILLE, cuboid(0.26, 0.5, 0.22).at(0.0, 0.52, 0.0));
    let fin = prism(&[(0.0, 0.62), (0.24, 0.3), (0.24, 0.14), (0.0, 0.32)], 0.02, 0.02);
    m.mirror(STEEL, fin.yawed(1.57).at(0.36, 0.0, 0.0));
    if m.is_fine() {
        m.mirror(HAZARD, cylinder(0.157, 0.56, 0.68, sides).at(0.23, 0.0, 0.0));
        m.add(BRASS, rod([-0.23, 0.93, 0.0], [0.23, 0.93, 0.0], 0.025, 5));
    }
}
