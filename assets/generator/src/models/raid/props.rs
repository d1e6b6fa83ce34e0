//! What stands in a base, on it and round it.

use crate::models::prelude::*;

const HULL: Material = enamel(0xd0d8e4).with(riveted);
const WARNING: Material = emissive(0xff3828);
/// A band of lit windows.
const WINDOWS: Material = emissive(0xffe0a0).with(|point, lit| {
    lit.lerp(rgb(0x101820), point.coverage(repeat(point.uv.x, 1.1).abs() - 0.22))
});

pub fn fuel_cell(m: &mut Model) {
    let sides = m.sides(5, 8);
    m.part("body", "", [0.0; 3]);
    m.add(HAZARD, lathe(&[(0.55, 0.0), (0.5, 0.4)], sides));
    m.add(emissive(0x80f030), cylinder(0.36, 0.4, 1.2, sides));
    m.add(STEEL, lathe(&[(0.5, 1.2), (0.5, 1.38), (0.22, 1.6)], sides));
    if m.is_fine() {
        m.add_around(4, GUNMETAL, &cuboid(0.1, 0.8, 0.08).at(0.0, 0.8, 0.43));
    }
}

/// Nearly flush with its wall, so that the camera can pass.
pub fn lamp(m: &mut Model) {
    m.body_with_marker("bulb", [0.0, -0.06, -0.2]);
    m.add(GUNMETAL, prism(&[(0.0, -0.06), (0.0, 0.2), (-0.2, 0.14), (-0.2, 0.04)], 1.1, 1.2));
    m.add(emissive(0xffffff), prism(&[(0.0, -0.14), (-0.17, 0.04), (0.0, 0.04)], 0.8, 0.95));
}

pub fn aerial(m: &mut Model) {
    m.body_with_marker("top", [0.0, 3.4, 0.0]);
    m.add(HULL, lathe(&[(0.4, 0.0), (0.12, 0.7), (0.03, 3.3)], 4));
    m.add(HULL, lathe(&[(0.05, 0.0), (0.6, 0.28)], 7).pitched(-1.0).at(0.0, 1.5, -0.1));
    m.add(WARNING, sphere(0.1, 4).at(0.0, 3.35, 0.0));
}

pub fn searchlight(m: &mut Model) {
    m.body_with_marker("top", [0.0, 1.3, -0.4]);
    m.add(GUNMETAL, lathe(&[(0.4, 0.0), (0.12, 0.7)], 4));
    m.add(HULL, lathe(&[(0.2, -0.4), (0.42, 0.4)], 7).pitched(-0.9).at(0.0, 1.0, 0.0));
    m.add(emissive(0xe0f4ff), cylinder(0.36, 0.3, 0.42, 7).pitched(-0.9).at(0.0, 1.0, 0.0));
}

/// A control tower on three fins.
pub fn spire(m: &mut Model) {
    m.body_with_marker("top", [0.0, 31.0, 0.0]);
    m.add(HULL, lathe(&[(2.4, 0.0), (1.2, 15.0), (4.6, 18.0)], 8));
    m.add_around(3, HULL, &prism(&[(1.0, 0.0), (5.5, 0.0), (1.0, 15.0)], 0.7, 0.3));
    m.add(WINDOWS, lathe(&[(4.3, 18.0), (4.7, 19.3)], 8));
    m.add(HULL, lathe(&[(5.2, 19.3), (1.4, 21.2), (0.3, 23.0)], 8));
    m.add(STEEL, rod([0.0, 22.0, 0.0], [0.0, 31.0, 0.0], 0.15, 3));
    m.add(WARNING, sphere(0.4, 4).at(0.0, 31.0, 0.0));
}

/// A dome between four prongs.
pub fn reactor(m: &mut Model) {
    m.body_with_marker("top", [0.0, 17.5, 0.0]);
    m.add(HULL, lathe(&[(7.5, 0.0), (6.4, 8.0)], 10));
    m.add(WINDOWS, cylinder(6.2, 8.0, 9.0, 10));
    m.add(HULL, lathe(&[(6.6, 9.0), (5.6, 11.6), (3.4, 13.4), (1.0, 14.0)], 10));
    m.add_around(4, GUNMETAL, &prism(&[(5.0, 9.0), (7.0, 9.0), (2.6, 20.0)], 0.9, 0.3));
    m.add(emissive(0xb0f0ff), sphere(1.3, 6).at(0.0, 17.5, 0.0));
}
