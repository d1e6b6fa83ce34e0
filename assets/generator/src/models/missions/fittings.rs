//! Shapes, materials and nodes that the missions' machines share.

use crate::models::prelude::*;

pub const BONE: u32 = 0xece4cc;
pub const SOOT: u32 = 0x202020;
pub const COPPER: Material = metal(0xc0703c);
pub const HEADLAMP: Material = emissive(0xffe8a8);
pub const FURNACE: Material = emissive(0xff8020).with(slats);
pub const BELT: Material = metal(0x686054).with(shoes);

/// Track shoes, sized in texels so that they suit a belt of any size.
pub fn shoes(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let along = if point.normal.x.abs() > 0.9 { point.along_edge } else { point.uv.y };
    let shoe = repeat(along / point.texel, 14.0);
    let line = |at: f32, half: f32| point.coverage(((shoe - at).abs() - half) * point.texel);
    colour * (1.0 - 0.75 * line(0.0, 1.6) + 0.7 * line(4.0, 1.4))
}

/// For a disc: a wheel on each flat face, and a dark rim.
pub fn wheel_disc(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    if (point.extent.x / point.extent.y - 1.0).abs() < 0.2 {
        wheel(point, point.uv, point.extent.x / 2.0, colour)
    } else {
        rgb(0x303030)
    }
}

/// Spins an anticlockwise loop of `(radius, y)` points about Y, which leaves a hole in the middle.
pub fn hoop(section: &[(f32, f32)], sides: usize) -> Solid {
    let mut solid = lathe(&[section, &section[..1]].concat(), sides);
    // The last two charts are the lathe's end caps.
    solid.0.truncate(solid.0.len() - 2);
    solid
}

/// A prism that is as wide at its top as at its bottom.
pub fn slab(profile: &[(f32, f32)], width: f32) -> Solid {
    prism(profile, width, width)
}

/// As [`Model::add_around`], for a solid whose sides are alike. Copies that mirror each other
/// share their texels.
pub fn radial(m: &mut Model, count: usize, material: Material, solid: Solid) {
    for n in 0..=count / 2 {
        let add = if n == 0 || 2 * n == count { Model::add } else { Model::mirror };
        add(m, material, solid.clone().yawed(TAU * n as f32 / count as f32));
    }
}

/// A domed lamp that stands at `[x, y, z]`.
pub fn beacon(m: &mut Model, parent: &str, [x, y, z]: [f32; 3], radius: f32) {
    m.part("beacon", parent, [x, y + radius, z]);
    let dome = [(radius, 0.0), (radius * 0.9, radius * 1.4), (0.0, radius * 2.0)];
    m.add(SIGNAL, lathe(&dome, m.sides(4, 7)).at(x, y, z));
}

/// The empty `launcher` and `muzzle` of a machine that has a `turret` but no gun.
pub fn no_gun(m: &mut Model, at: [f32; 3]) {
    m.marker("launcher", "turret", at);
    m.marker("muzzle", "launcher", at);
}

pub fn no_turret(m: &mut Model, at: [f32; 3]) {
    m.marker("turret", "hull", at);
    no_gun(m, at);
}

/// A `rotor` part with `blades` pitched blades.
pub fn rotor(m: &mut Model, [x, y, z]: [f32; 3], radius: f32, blades: usize) {
    m.part("rotor", "hull", [x, y, z]);
    let blade =
        prism(&[(0.0, 0.0), (-radius, -radius * 0.17), (-radius, radius * 0.17)], 0.015, 0.015);
    for n in 0..blades {
        let turn = TAU * n as f32 / blades as f32;
        m.add(metal(0xc8c8c0), blade.clone().rolled(1.2).yawed(turn).at(x, y, z));
    }
}

/// A level `launcher` with a wide bore, which reaches `length` forward of its trunnions.
pub fn mortar_tube(m: &mut Model, paint: Material, [y, z]: [f32; 2], radius: f32, length: f32) {
    let sides = m.sides(5, 12);
    m.part("launcher", "turret", [0.0, y, z]);
    let tube = [(radius * 0.6, -radius * 1.5), (radius, -radius), (radius * 0.92, length - 0.3)];
    m.add(paint, lathe(&tube, sides).forward().at(0.0, y, z));
    let lip = cylinder(radius * 1.14, length - 0.3, length, sides);
    m.add(HAZARD, lip.forward().at(0.0, y, z));
    let bore = cylinder(radius * 0.88, length - 0.1, length + 0.01, sides);
    m.add(BLACK, bore.forward().at(0.0, y, z));
    if !m.is_coarse() {
        m.add(
            GUNMETAL,
            cylinder(radius * 1.16, -radius * 0.7, radius, sides).forward().at(0.0, y, z),
        );
        let trunnion = radius * 2.0;
        m.add(STEEL, rod([-trunnion, y, z], [trunnion, y, z], radius * 0.4, m.sides(4, 6)));
    }
    if m.is_fine() {
        let (x, y) = (radius * 0.8, y + radius * 0.95);
        m.mirror(STEEL, rod([x, y, z + 0.15], [x, y, z - length * 0.55], radius * 0.26, 6));
    }
    m.marker("muzzle", "launcher", [0.0, y, z - length]);
}

/// Paints a shape on the right side and on the left.
pub fn on_both_sides(
    m: &mut Model,
    colour: u32,
    [x, y, z]: [f32; 3],
    depth: f32,
    shape: fn(Vec2) -> f32,
) {
    for side in [-1.0, 1.0] {
        m.decal(colour, [x * side, y, z], Vec3::X * side, depth, shape);
    }
}
