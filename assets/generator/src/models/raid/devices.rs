//! What can be sabotaged. Each keeps its `base` when it is wrecked, and has a lamp, `eye`.

use crate::models::prelude::*;

const CASING: Material = enamel(0xd8dce0).with(riveted);
const RED: Material = enamel(0xd82818);

/// A red post with two horns and a beacon.
pub fn alarm(m: &mut Model) {
    m.part("base", "", [0.0; 3]);
    m.add(HAZARD, lathe(&[(0.45, 0.0), (0.3, 0.45)], 6));
    m.part("top", "base", [0.0, 0.45, 0.0]);
    m.add(GUNMETAL, cylinder(0.11, 0.45, 2.3, 4));
    m.add(RED, cuboid(0.62, 0.8, 0.42).at(0.0, 1.35, 0.0));
    m.add(CASING, cuboid(0.3, 0.36, 0.5).at(0.0, 1.38, 0.0));
    let horn = lathe(&[(0.07, 0.05), (0.12, 0.35), (0.28, 0.6)], 6);
    m.mirror(CASING, horn.rolled(-FRAC_PI_2).at(0.0, 2.08, 0.0));
    m.part("eye", "top", [0.0, 2.5, 0.0]);
    m.add(SIGNAL, lathe(&[(0.22, 2.3), (0.2, 2.6), (0.08, 2.72)], 6));
}

/// A glowing core between coils.
pub fn generator(m: &mut Model) {
    plinth(m);
    m.add(GRILLE, cylinder(0.8, 0.4, 0.95, 8));
    m.add_around(4, BRASS.with(slats), &cylinder(0.16, 0.95, 2.1, 5).at(0.48, 0.0, 0.48));
    m.add(CASING, lathe(&[(0.9, 2.1), (0.9, 2.35), (0.35, 2.7)], 8));
    m.part("eye", "top", [0.0, 1.5, 0.0]);
    m.add(SIGNAL, cylinder(0.38, 0.95, 2.1, 8));
}

/// A dish on a cabinet.
pub fn transmitter(m: &mut Model) {
    plinth(m);
    m.add(CASING, cuboid(1.2, 1.0, 1.0).at(0.0, 0.9, 0.0));
    m.add(GUNMETAL, lathe(&[(0.3, 1.4), (0.08, 2.3)], 4));
    m.add(
        CASING,
        lathe(&[(0.1, 0.0), (0.6, 0.14), (0.95, 0.42)], 10).pitched(-0.9).at(0.0, 2.3, 0.0),
    );
    m.add(RED, rod([0.0, 2.3, 0.0], [0.0, 3.0, -0.88], 0.05, 3));
    m.part("eye", "top", [0.0, 1.1, -0.52]);
    m.add(SIGNAL, cuboid(0.9, 0.26, 1.06).at(0.0, 1.1, 0.0));
    m.add(SIGNAL, sphere(0.13, 4).at(0.0, 3.0, -0.88));
}

/// A desk with a screen, under a winch.
pub fn gate_control(m: &mut Model) {
    plinth(m);
    m.add(
        CASING,
        prism(&[(-0.65, 0.4), (0.5, 0.4), (0.5, 2.0), (0.0, 2.0), (-0.65, 1.1)], 1.4, 1.4),
    );
    m.add(GUNMETAL.with(knurled), cylinder(0.36, -0.6, 0.6, 8).sideways().at(0.0, 2.3, 0.2));
    m.mirror(HAZARD, cylinder(0.52, 0.6, 0.74, 8).sideways().at(0.0, 2.3, 0.2));
    m.part("eye", "top", [0.0, 1.55, -0.4]);
    m.add(SIGNAL, prism(&[(-0.6, 1.24), (-0.4, 1.24), (0.0, 1.88), (-0.14, 1.88)], 1.1, 1.1));
}

/// It goes on to the part `top`.
fn plinth(m: &mut Model) {
    m.part("base", "", [0.0; 3]);
    m.add(HAZARD, lathe(&[(1.1, 0.0), (1.0, 0.3)], 8));
    m.add(GUNMETAL, cylinder(0.85, 0.3, 0.42, 8));
    m.part("top", "base", [0.0, 0.4, 0.0]);
}
