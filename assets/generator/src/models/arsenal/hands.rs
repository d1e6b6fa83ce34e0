//! Gloved hands, and the markers that put them on a weapon.
//!
//! A hand is closed round its Y axis with the thumb up. Its wrist is toward +Z, and its arm runs
//! on from there, downward and outward.

use super::finishes::sheen;
use super::sweep::{Section, sweep};
use crate::modelling::Chart;
use crate::models::prelude::*;
use glam::{Mat3, Quat};

const WRIST: Vec3 = vec3(0.034, -0.024, 0.09);
const FOREARM: Vec3 = vec3(0.3, -0.42, 0.86);
const THREAD: u32 = 0xb09c78;
const LEATHER: Material = matt(0x483a30).with(leather);
const FINGER: Material = LEATHER.with(|point, brown| {
    let crease = point.coverage(repeat(point.uv.y, 0.03).abs() - 0.0008);
    leather(point, brown) * (1.0 - 0.35 * crease)
});
const WOOL: Material = matt(0x6a7464).with(wool);
/// Turned back, with the white band of the Armistice Commission round it.
const CUFF: Material = WOOL.with(|point, grey| {
    let stripe = |half: f32| point.coverage(point.uv.y.abs() - half);
    wool(point, grey.lerp(rgb(0xd8d4c4), stripe(0.016)).lerp(rgb(0x3c5c94), stripe(0.005)))
});

/// Where a hand holds a weapon.
#[derive(Clone, Copy)]
pub struct Grip {
    pub at: Vec3,
    /// Along what is held, toward the thumb.
    pub thumb: Vec3,
    /// Roughly toward the wrist.
    pub wrist: Vec3,
}

impl Grip {
    /// Round a handle that stands upright.
    pub fn upright(at: [f32; 3]) -> Self {
        Self { at: at.into(), thumb: Vec3::Y, wrist: Vec3::Z }
    }

    /// The left hand, palm up, under something that lies fore and aft.
    pub fn cradle(at: [f32; 3]) -> Self {
        Self { at: at.into(), thumb: vec3(-0.25, 0.1, -1.0), wrist: vec3(-0.7, -0.7, 0.0) }
    }

    pub fn mark(self, m: &mut Model, name: &'static str, parent: &str) {
        let y = self.thumb.normalize();
        let z = self.wrist.reject_from(y).normalize();
        let turn = Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z));
        m.turned_marker(name, parent, self.at.into(), turn);
    }
}

/// `side` is 1 for the right hand, and -1 for the left.
pub fn build(m: &mut Model, side: f32) {
    let (thin, thick) = if m.is_fine() { (5, 8) } else { (3, 5) };
    let limb = |sections: &[Section], sides| {
        let right = sweep(sections, Vec3::Y, sides);
        if side > 0.0 { right } else { Solid(right.0.iter().map(Chart::mirrored).collect()) }
    };
    let arm = |along: f32, radius: f32| ((WRIST + FOREARM * along).into(), radius, 0.86 * radius);
    m.part("hand", "", [0.0; 3]);
    for (y, reach) in [(0.034, 0.97), (0.0115, 1.04), (-0.011, 1.0), (-0.033, 0.88)] {
        let joint = |x: f32, z: f32, radius: f32| ([x, y, z * reach], 0.0128, radius);
        let finger = [
            joint(0.037, -0.008, 0.0145),
            joint(0.021, -0.04, 0.0125),
            joint(-0.014, -0.038, 0.0115),
            joint(-0.029, -0.011, 0.0095),
        ];
        m.add(FINGER, limb(&finger, thin));
    }
    let thumb = [
        ([0.027, 0.004, 0.06], 0.024, 0.02),
        ([0.006, 0.036, 0.037], 0.019, 0.018),
        ([-0.022, 0.049, 0.014], 0.0135, 0.014),
        ([-0.029, 0.05, -0.02], 0.0115, 0.0105),
    ];
    m.add(FINGER, limb(&thumb, thin + 1));
    let palm = [
        ([0.034, 0.0, -0.008], 0.049, 0.016),
        ([0.035, -0.002, 0.03], 0.05, 0.022),
        arm(-0.008, 0.031),
        arm(0.05, 0.046),
    ];
    m.add(LEATHER, limb(&palm, thick));
    // Three stitched darts down the back of the glove, and a strap at the wrist with its stud.
    let outward = Vec3::X * side;
    m.decal(THREAD, [0.05 * side, -0.002, 0.026], outward, 0.02, |p| {
        let spread = vec2(p.x, p.y.abs());
        rectangle(p, 0.02, 0.001).min(rectangle(spread - vec2(0.0, 0.019), 0.018, 0.001))
    });
    m.decal(0x181008, [0.05 * side, -0.024, 0.086], outward, 0.04, |p| p.x.abs() - 0.008);
    m.decal(0xf0c860, [0.05 * side, -0.016, 0.086], outward, 0.04, |p| p.length() - 0.005);

    m.texel_density = 0.7;
    m.add(CUFF, limb(&[arm(0.045, 0.051), arm(0.125, 0.056)], thick));
    m.texel_density = 0.45;
    let sleeve =
        [arm(0.12, 0.046), arm(0.18, 0.058), arm(0.23, 0.055), arm(0.33, 0.066), arm(0.7, 0.07)];
    m.add(WOOL, limb(&sleeve, thick));
}

/// Rubbed pale in places, with a stitched seam along each side.
fn leather(point: &SurfacePoint, brown: Vec3) -> Vec3 {
    let rubbed = smoothstep(0.4, 0.75, noise3(point.position, 0.022, 3, 41));
    let hide = brown * (0.8 + 0.4 * rubbed + 0.2 * point.noise(1.5, 1, 42));
    let across = repeat(point.uv.x, point.extent.x / 2.0).abs();
    let stitch = (across - 0.001).max(repeat(point.uv.y, 0.007).abs() - 0.002);
    let seamed = hide * (1.0 - 0.5 * point.coverage(across - 0.0025));
    sheen(point, seamed.lerp(rgb(THREAD), 0.7 * point.coverage(stitch)))
}

/// Cloth, with folds that run round the arm.
fn wool(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let slant = point.uv.y + 0.07 * noise3(point.position, 0.07, 1, 43);
    let fold = smoothstep(0.0, 0.022, repeat(slant, 0.055).abs());
    colour * (0.8 + 0.2 * fold + 0.2 * point.noise(1.5, 1, 44))
}
