//! Raid's machines, and the fittings of its bases.

mod fittings;
mod garrison;
mod walker;

use crate::modelling::paint::{GUNMETAL, Paint, STEEL};
use crate::modelling::{Design, Detail, Solid, block, cylinder, prism, recipe};
use crate::recipe::Recipe;
use glam::Vec2;

const NEAR_AND_FAR: &[Detail] = &[Detail::Fine, Detail::Coarse];

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("raid/walker", (384, 256), NEAR_AND_FAR, walker::walker),
        recipe("raid/patroller", (192, 192), NEAR_AND_FAR, garrison::patroller),
        recipe("raid/wanderer", (128, 128), NEAR_AND_FAR, garrison::wanderer),
        recipe("raid/seeker", (192, 192), NEAR_AND_FAR, garrison::seeker),
        recipe("raid/overseer", (256, 192), Detail::ONE, garrison::overseer),
        recipe("raid/fuel_cell", (96, 64), NEAR_AND_FAR, fittings::fuel_cell),
        recipe("raid/lamp", (32, 32), Detail::ONE, fittings::lamp),
        recipe("raid/prop1", (48, 48), Detail::ONE, fittings::aerial),
        recipe("raid/prop2", (48, 48), Detail::ONE, fittings::searchlight),
        recipe("raid/landmark1", (192, 128), Detail::ONE, fittings::spire),
        recipe("raid/landmark2", (192, 128), Detail::ONE, fittings::reactor),
    ]
}

/// A limb between two `(z, y)` points of a side view, as thick at each as `depths` says.
fn limb(from: Vec2, to: Vec2, depths: [f32; 2], width: f32) -> Solid {
    let across = (to - from).normalize().perp() / 2.0;
    let [first, last] = depths.map(|depth| across * depth);
    prism(&[from + first, to + last, to - last, from - first].map(Into::into), width * 0.8, width)
}

/// A pair of legs, `x` to each side. The game bends each so that its foot goes where it should.
fn legs(d: &mut Design, armour: Paint, x: f32, [hip, knee, ankle]: [Vec2; 3], girth: f32) {
    let pivot = |joint: Vec2| [x, joint.y, joint.x];
    let axle = |d: &mut Design, joint: Vec2, radius: f32| {
        if !d.is_coarse() {
            let axle = cylinder(radius * girth, -0.6 * girth, 0.6 * girth, d.sides(4, 9));
            d.pair(STEEL, axle.sideways().at(x, joint.y, joint.x));
        }
    };
    d.twin_parts(["right_thigh", "left_thigh"], "hips", pivot(hip));
    d.pair(armour, limb(hip, knee, [1.5 * girth, 0.9 * girth], girth).at(x, 0.0, 0.0));
    axle(d, hip, 0.8);
    d.twin_parts(["right_shin", "left_shin"], "hips", pivot(knee));
    d.pair(GUNMETAL, limb(knee, ankle, [0.7 * girth, 0.45 * girth], 0.6 * girth).at(x, 0.0, 0.0));
    axle(d, knee, 0.58);
    if !d.is_coarse() {
        let guard = limb(
            knee.lerp(ankle, 0.25),
            knee.lerp(ankle, 0.75),
            [1.05 * girth, 0.75 * girth],
            0.9 * girth,
        );
        d.pair(armour, guard.at(x, 0.0, 0.0));
    }
    d.twin_parts(["right_foot", "left_foot"], "hips", pivot(ankle));
    let (toe, heel) = (ankle.x - 1.7 * girth, ankle.x + 0.9 * girth);
    let side =
        [(toe, 0.0), (heel, 0.0), (ankle.x + 0.4 * girth, ankle.y + 0.04), (toe + girth, ankle.y)];
    d.pair(armour, prism(&side, 1.5 * girth, 0.9 * girth).at(x, 0.0, 0.0));
    if d.is_fine() {
        d.pair(GUNMETAL, block(0.5 * girth, 0.09, 3.5 * girth).at(x, 0.045, ankle.x - 0.3 * girth));
    }
}
