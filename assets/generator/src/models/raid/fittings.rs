//! What stands in a base, on it and round it.

use crate::math::{repeat, rgb};
use crate::modelling::paint::{GUNMETAL, HAZARD, Paint, STEEL, riveted};
use crate::modelling::{Design, ball, block, cylinder, lathe, prism, rod};
use crate::models::scenery::{around, begin};

const HULL: Paint = Paint::enamel(0xd0d8e4).with(riveted);
const WARNING: Paint = Paint::light(0xff3828);
/// A band of lit windows.
const WINDOWS: Paint = Paint::light(0xffe0a0)
    .with(|spot, lit| lit.lerp(rgb(0x101820), spot.inside(repeat(spot.chart.x, 1.1).abs() - 0.22)));

pub fn fuel_cell(d: &mut Design) {
    let sides = d.sides(5, 8);
    d.part("body", "", [0.0; 3]);
    d.add(HAZARD, lathe(&[(0.55, 0.0), (0.5, 0.4)], sides));
    d.add(Paint::light(0x80f030), cylinder(0.36, 0.4, 1.2, sides));
    d.add(STEEL, lathe(&[(0.5, 1.2), (0.5, 1.38), (0.22, 1.6)], sides));
    if d.is_fine() {
        around(d, 4, GUNMETAL, &block(0.1, 0.8, 0.08).at(0.0, 0.8, 0.43));
    }
}

/// Nearly flush with its wall, so that the camera can pass.
pub fn lamp(d: &mut Design) {
    begin(d, "bulb", [0.0, -0.06, -0.2]);
    d.add(GUNMETAL, prism(&[(0.0, -0.06), (0.0, 0.2), (-0.2, 0.14), (-0.2, 0.04)], 1.1, 1.2));
    d.add(Paint::light(0xffffff), prism(&[(0.0, -0.14), (-0.17, 0.04), (0.0, 0.04)], 0.8, 0.95));
}

pub fn aerial(d: &mut Design) {
    begin(d, "top", [0.0, 3.4, 0.0]);
    d.add(HULL, lathe(&[(0.4, 0.0), (0.12, 0.7), (0.03, 3.3)], 4));
    d.add(HULL, lathe(&[(0.05, 0.0), (0.6, 0.28)], 7).pitched(-1.0).at(0.0, 1.5, -0.1));
    d.add(WARNING, ball(0.1, 4).at(0.0, 3.35, 0.0));
}

pub fn searchlight(d: &mut Design) {
    begin(d, "top", [0.0, 1.3, -0.4]);
    d.add(GUNMETAL, lathe(&[(0.4, 0.0), (0.12, 0.7)], 4));
    d.add(HULL, lathe(&[(0.2, -0.4), (0.42, 0.4)], 7).pitched(-0.9).at(0.0, 1.0, 0.0));
    d.add(Paint::light(0xe0f4ff), cylinder(0.36, 0.3, 0.42, 7).pitched(-0.9).at(0.0, 1.0, 0.0));
}

/// A control tower on three fins.
pub fn spire(d: &mut Design) {
    begin(d, "top", [0.0, 31.0, 0.0]);
    d.add(HULL, lathe(&[(2.4, 0.0), (1.2, 15.0), (4.6, 18.0)], 8));
    around(d, 3, HULL, &prism(&[(1.0, 0.0), (5.5, 0.0), (1.0, 15.0)], 0.7, 0.3));
    d.add(WINDOWS, lathe(&[(4.3, 18.0), (4.7, 19.3)], 8));
    d.add(HULL, lathe(&[(5.2, 19.3), (1.4, 21.2), (0.3, 23.0)], 8));
    d.add(STEEL, rod([0.0, 22.0, 0.0], [0.0, 31.0, 0.0], 0.15, 3));
    d.add(WARNING, ball(0.4, 4).at(0.0, 31.0, 0.0));
}

/// A dome between four prongs.
pub fn reactor(d: &mut Design) {
    begin(d, "top", [0.0, 17.5, 0.0]);
    d.add(HULL, lathe(&[(7.5, 0.0), (6.4, 8.0)], 10));
    d.add(WINDOWS, cylinder(6.2, 8.0, 9.0, 10));
    d.add(HULL, lathe(&[(6.6, 9.0), (5.6, 11.6), (3.4, 13.4), (1.0, 14.0)], 10));
    around(d, 4, GUNMETAL, &prism(&[(5.0, 9.0), (7.0, 9.0), (2.6, 20.0)], 0.9, 0.3));
    d.add(Paint::light(0xb0f0ff), ball(1.3, 6).at(0.0, 17.5, 0.0));
}
