//! Pick-ups, larger than life and each with an outline of its own.

use super::weapons::{OLIVE, missile_solids};
use crate::math::{cross, line, ramp, repeat, rgb};
use crate::modelling::paint::{
    BRASS, GRILLE, GUNMETAL, HAZARD, LENS, Paint, RUBBER, STEEL, Spot, WOOD, knurled, riveted,
};
use crate::modelling::{Design, Detail, Solid, block, cylinder, lathe, prism, recipe, rod, stack};
use crate::noise::random;
use crate::recipe::Recipe;
use glam::{Vec2, Vec3, vec2};

const WHITE: Paint = Paint::matt(0xdcdcd4);
const FIRST_AID_GREEN: u32 = 0x18a048;

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("models/kit_small", (128, 96), Detail::ONE, |d| kit(d, 0.42, 0.32, 0.16)),
        recipe("models/kit_medium", (160, 128), Detail::ONE, |d| kit(d, 0.66, 0.44, 0.24)),
        recipe("models/kit_large", (192, 160), Detail::ONE, |d| kit(d, 0.92, 0.58, 0.46)),
        recipe("models/missile_rack", (160, 160), Detail::NEAR_AND_FAR, missile_rack),
        recipe("models/periscope", (128, 128), Detail::NEAR_AND_FAR, periscope),
        recipe("models/map", (160, 128), Detail::NEAR_AND_FAR, map),
        recipe("models/radar", (160, 128), Detail::NEAR_AND_FAR, radar),
        recipe("models/jetpack", (160, 160), Detail::NEAR_AND_FAR, jetpack),
    ]
}

fn kit(d: &mut Design, width: f32, height: f32, depth: f32) {
    let (x, y, z, bevel) = (width / 2.0, height / 2.0, depth / 2.0, height * 0.12);
    let outline = [(x - bevel, -y), (x, bevel - y), (x, y - bevel), (x - bevel, y)];
    d.part("case", "", [0.0; 3]);
    d.add(
        WHITE,
        stack(&outline, &[(-z, 0.9), (0.03 - z, 1.0), (z - 0.03, 1.0), (z, 0.9)])
            .forward()
            .at(0.0, y, 0.0),
    );
    d.add(
        Paint::enamel(FIRST_AID_GREEN),
        stack(&outline, &[(-0.02, 1.04), (0.02, 1.04)]).forward().at(0.0, y, 0.0),
    );
    d.pair(STEEL, block(0.03, 0.09, 0.04).at(width * 0.18, height + 0.04, 0.0));
    d.add(RUBBER, block(width * 0.36 + 0.05, 0.04, 0.05).at(0.0, height + 0.1, 0.0));
    d.pair(STEEL, block(0.05, 0.04, 0.1).at(width * 0.34, height + 0.005, 0.0));
    for side in [-1.0, 1.0] {
        d.mark(FIRST_AID_GREEN, [0.0, y, z * side], Vec3::Z * side, 0.02, move |p| {
            cross(p, y * 0.7, y * 0.24)
        });
    }
}

fn missile_rack(d: &mut Design) {
    d.part("rack", "", [0.0; 3]);
    d.add(WOOD, block(0.62, 0.12, 0.62).at(0.0, 0.06, 0.0));
    d.add(HAZARD, cylinder(0.25, 0.5, 0.58, 6));
    for (paint, solid) in missile_solids(d) {
        d.add(paint, solid.clone().at(0.0, 0.56, -0.17));
        d.pair(paint, solid.at(0.15, 0.56, 0.09));
    }
}

fn periscope(d: &mut Design) {
    let sides = d.sides(5, 10);
    d.part("body", "", [0.0; 3]);
    d.add(BRASS, cylinder(0.06, 0.3, 0.95, sides));
    d.add(OLIVE, cylinder(0.085, 0.1, 0.55, sides));
    d.add(
        OLIVE,
        prism(&[(0.1, 0.88), (0.1, 0.98), (-0.04, 1.14), (-0.24, 1.14), (-0.24, 0.9)], 0.24, 0.24),
    );
    d.add(LENS, block(0.18, 0.16, 0.02).at(0.0, 1.02, -0.245));
    d.add(
        OLIVE,
        prism(&[(-0.11, 0.24), (-0.11, 0.1), (0.0, 0.0), (0.16, 0.0), (0.16, 0.24)], 0.26, 0.26),
    );
    d.pair(RUBBER, lathe(&[(0.04, -0.28), (0.055, -0.16)], sides).forward().at(0.065, 0.12, 0.0));
    d.add(RUBBER.with(knurled), cylinder(0.032, -0.3, 0.3, sides).sideways().at(0.0, 0.36, 0.0));
}

/// A chart that hangs between two rollers.
fn map(d: &mut Design) {
    const PAPER: Paint = Paint::matt(0xecdcac);
    d.part("chart", "", [0.0; 3]);
    // It leans back, so that it shows from the side too.
    let lean = |solid: Solid| solid.pitched(0.7).at(0.0, 0.03, -0.26);
    d.add(PAPER.with(maze_plan), lean(block(0.8, 0.6, 0.012).at(0.0, 0.4, 0.0)));
    d.pair(PAPER, lean(cylinder(0.08, 0.08, 0.72, d.sides(5, 8)).at(0.46, 0.0, 0.0)));
    d.pair(
        Paint::enamel(0x8c3020),
        lean(cylinder(0.035, 0.0, 0.8, d.sides(4, 6)).at(0.46, 0.0, 0.0)),
    );
}

fn maze_plan(spot: &Spot, paper: Vec3) -> Vec3 {
    const CELL: f32 = 0.1;
    let cell = (spot.chart / CELL + 0.5).floor();
    let upright = random(cell.x as i32, cell.y as i32, 1) < 0.5;
    let reach = if upright { Vec2::Y } else { Vec2::X } * CELL / 2.0;
    let wall = line(spot.chart, cell * CELL - reach, cell * CELL + reach).max(0.05 - spot.inset);
    let ink = spot.inside(wall.min((spot.inset - 0.05).abs()) - 0.009);
    let goal = cross(vec2(0.707, 0.707).rotate(spot.chart - vec2(0.15, -0.05)), 0.08, 0.016);
    paper.lerp(rgb(0x34486c), ink).lerp(rgb(0xd82818), spot.inside(goal))
}

fn radar(d: &mut Design) {
    const SCOPE: Paint = Paint::light(0x70ff90).with(|spot, green| {
        let rings = spot.inside(repeat(spot.chart.length(), 0.05).abs() - 0.004);
        green * (0.2 + 0.8 * rings.max(ramp(0.0, 3.1, libm::atan2f(spot.chart.y, spot.chart.x))))
    });
    const DISH: Paint = Paint::enamel(0x9ca8b0).with(|spot, grey| {
        let rib =
            repeat(spot.chart.x, spot.extent.x / 8.0).abs().min(repeat(spot.chart.y, 0.14).abs());
        (grey * (1.0 - 0.6 * spot.inside(rib - 0.014)))
            .lerp(rgb(0xc83420), spot.inside(spot.inset - 0.05))
    });
    let sides = d.sides(8, 14);
    let aimed = |solid: Solid| solid.pitched(-1.1).at(0.0, 0.64, 0.0);
    d.part("set", "", [0.0; 3]);
    d.add(OLIVE.with(riveted), block(0.5, 0.3, 0.36).at(0.0, 0.15, 0.0));
    for side in [-1.0, 1.0] {
        d.add(
            SCOPE,
            cylinder(0.11, -0.01, 0.01, d.sides(6, 10)).forward().at(0.0, 0.15, 0.18 * side),
        );
    }
    d.add(GUNMETAL, rod([0.0, 0.3, 0.04], [0.0, 0.62, 0.04], 0.04, 5));
    d.add(
        DISH,
        aimed(lathe(&[(0.0, -0.04), (0.22, 0.01), (0.38, 0.13), (0.21, 0.04), (0.0, 0.0)], sides)),
    );
    d.add(GUNMETAL, aimed(cylinder(0.014, 0.0, 0.3, 3)));
    d.add(Paint::light(0xff4030), aimed(cylinder(0.035, 0.28, 0.35, 5)));
}

fn jetpack(d: &mut Design) {
    const ORANGE: Paint = Paint::enamel(0xec7c20);
    let sides = d.sides(5, 12);
    d.part("pack", "", [0.0; 3]);
    d.pair(
        ORANGE,
        lathe(
            &[(0.09, 0.2), (0.15, 0.3), (0.15, 0.72), (0.125, 0.82), (0.07, 0.89), (0.0, 0.91)],
            sides,
        )
        .at(0.23, 0.0, 0.0),
    );
    d.pair(GUNMETAL, lathe(&[(0.14, 0.04), (0.07, 0.22)], sides).at(0.23, 0.0, 0.0));
    d.pair(LENS, cylinder(0.1, 0.0, 0.05, d.sides(4, 8)).at(0.23, 0.0, 0.0));
    d.add(GRILLE, block(0.26, 0.5, 0.22).at(0.0, 0.52, 0.0));
    d.pair(
        STEEL,
        prism(&[(0.0, 0.62), (0.24, 0.3), (0.24, 0.14), (0.0, 0.32)], 0.02, 0.02)
            .turned(1.57)
            .at(0.36, 0.0, 0.0),
    );
    if d.is_fine() {
        d.pair(HAZARD, cylinder(0.157, 0.56, 0.68, sides).at(0.23, 0.0, 0.0));
        d.add(BRASS, rod([-0.23, 0.93, 0.0], [0.23, 0.93, 0.0], 0.025, 5));
    }
}
