//! The jointed legs of Raid's two-legged machines.

use crate::models::prelude::*;

/// A limb between two `(z, y)` points of a side view, as thick at each as `depths` says.
fn limb(from: Vec2, to: Vec2, depths: [f32; 2], width: f32) -> Solid {
    let across = (to - from).normalize().perp() / 2.0;
    let [first, last] = depths.map(|depth| across * depth);
    prism(&[from + first, to + last, to - last, from - first].map(Into::into), width * 0.8, width)
}

/// A pair of legs, `x` to each side. The game bends each so that its foot goes where it should.
pub fn legs(m: &mut Model, armour: Material, x: f32, [hip, knee, ankle]: [Vec2; 3], girth: f32) {
    let pivot = |joint: Vec2| [x, joint.y, joint.x];
    let axle = |m: &mut Model, joint: Vec2, radius: f32| {
        if !m.is_coarse() {
            let axle = cylinder(radius * girth, -0.6 * girth, 0.6 * girth, m.sides(4, 9));
            m.mirror(STEEL, axle.sideways().at(x, joint.y, joint.x));
        }
    };
    m.mirrored_parts(["right_thigh", "left_thigh"], "hips", pivot(hip));
    m.mirror(armour, limb(hip, knee, [1.5 * girth, 0.9 * girth], girth).at(x, 0.0, 0.0));
    axle(m, hip, 0.8);
    m.mirrored_parts(["right_shin", "left_shin"], "hips", pivot(knee));
    m.mirror(GUNMETAL, limb(knee, ankle, [0.7 * girth, 0.45 * girth], 0.6 * girth).at(x, 0.0, 0.0));
    axle(m, knee, 0.58);
    if !m.is_coarse() {
        let guard = limb(
            knee.lerp(ankle, 0.25),
            knee.lerp(ankle, 0.75),
            [1.05 * girth, 0.75 * girth],
            0.9 * girth,
        );
        m.mirror(armour, guard.at(x, 0.0, 0.0));
    }
    m.mirrored_parts(["right_foot", "left_foot"], "hips", pivot(ankle));
    let (toe, heel) = (ankle.x - 1.7 * girth, ankle.x + 0.9 * girth);
    let side =
        [(toe, 0.0), (heel, 0.0), (ankle.x + 0.4 * girth, ankle.y + 0.04), (toe + girth, ankle.y)];
    m.mirror(armour, prism(&side, 1.5 * girth, 0.9 * girth).at(x, 0.0, 0.0));
    if m.is_fine() {
        let sole = cuboid(0.5 * girth, 0.09, 3.5 * girth);
        m.mirror(GUNMETAL, sole.at(x, 0.045, ankle.x - 0.3 * girth));
    }
}
