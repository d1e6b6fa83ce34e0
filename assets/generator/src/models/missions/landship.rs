//! The Landship: a warship's upperworks between two rhomboid tracks, and the guns that it carries.

use super::fittings::*;
use crate::models::chassis::{armour, badge, barrel};
use crate::models::prelude::*;

const DAZZLE: Material = enamel(0xd4d0bc).with(dazzle);
const GREY: Material = enamel(0x788490).with(armour);
const IRON: Material = enamel(0x484e58).with(armour);
const RED: Material = enamel(0xb83424).with(riveted);
/// The guns that must be shot off are a colour that the hull lacks.
const OCHRE: Material = enamel(0xe8a030).with(riveted);
const WINDOW: Material = emissive(0xffb040);

const DECK: f32 = 3.0;
const FOREDECK: f32 = 2.35;
/// The side view of a track, as `(z, y)`.
const RHOMBOID: [(f32, f32); 10] = [
    (-2.2, 0.0),
    (-4.7, 1.45),
    (-5.0, 2.05),
    (-4.75, 2.65),
    (-4.1, 2.9),
    (2.2, 2.7),
    (4.7, 1.6),
    (5.0, 1.0),
    (4.65, 0.35),
    (3.4, 0.0),
];

/// A warship's camouflage: wedges that lean alternate ways, over red lead below the waterline.
fn dazzle(point: &SurfacePoint, pale: Vec3) -> Vec3 {
    let p = point.position;
    let panel = ((p.z + 0.45 * p.y + 20.0) / 2.7).floor();
    let lean = if panel % 2.0 == 0.0 { 1.1 } else { -0.75 };
    let stripe = repeat(p.z + lean * p.y + 0.7 * p.x.abs() + panel * 0.6, 1.9);
    let colour = pale
        .lerp(rgb(0x64849c), point.coverage(band(stripe, -0.05, 0.45)))
        .lerp(rgb(0x2c3440), point.coverage(band(stripe, -0.7, -0.05)))
        .lerp(rgb(0xa03828), point.coverage(p.y - 0.85));
    armour(point, colour)
}

pub fn landship(m: &mut Model) {
    m.part("hull", "", [0.0; 3]);
    hull(m);
    ledges(m);
    stern(m);
    tracks(m);
    bow(m);
    funnels(m);
    bridge(m);
    main_turret(m);
}

fn hull(m: &mut Model) {
    let body =
        [(-2.6, 0.5), (-4.3, 1.6), (-4.1, FOREDECK), (4.2, FOREDECK), (4.55, 1.7), (4.4, 0.5)];
    m.add(GREY, slab(&body, 3.0));
    let citadel = [(-1.35, FOREDECK), (-1.15, DECK - 0.04), (3.8, DECK - 0.04), (4.2, FOREDECK)];
    m.add(GREY, slab(&citadel, 3.0));
    m.add(
        matt(0xb09464).with(WOOD.pattern),
        cuboid(4.9, 0.04, 2.9).yawed(FRAC_PI_2).at(0.0, DECK - 0.02, 1.32),
    );
    m.decal(0xe0b030, [0.0, DECK, 2.5], Vec3::Y, 0.02, |p| p.length() - 1.15);
    m.decal(0x181818, [0.0, DECK, 2.5], Vec3::Y, 0.02, |p| p.length() - 1.0);
    // The frames belong to the hull, so that the wreck keeps its outline.
    let frame = RHOMBOID.map(inside_belt);
    m.mirror(DAZZLE, slab(&frame, 0.96).at(1.98, 0.0, 0.0));
    on_both_sides(m, SOOT, [2.46, 1.95, -2.55], 0.03, |p| p.length() - 0.58);
    on_both_sides(m, 0xf0c848, [2.46, 1.95, -2.55], 0.03, |p| {
        badge(p, 0.36).min((p.length() - 0.52).abs() - 0.025)
    });
    if m.is_coarse() {
        return;
    }
    for z in [1.55, 2.2, 2.85] {
        let porthole = |radius, depth| cylinder(radius, 2.4, depth, m.sides(4, 8)).sideways();
        let [glass, rim] = [porthole(0.15, 2.53), porthole(0.22, 2.51)];
        m.mirror(WINDOW, glass.at(0.0, 1.8, z));
        if m.is_fine() {
            m.mirror(BRASS, rim.at(0.0, 1.8, z));
        }
    }
    if m.is_fine() {
        m.texel_density = 0.5;
        for z in [1.3, 2.1, 2.9, 3.7] {
            m.mirror(STEEL, rod([1.4, DECK, z], [1.4, DECK + 0.45, z], 0.035, 3));
        }
        m.mirror(BRASS, rod([1.4, DECK + 0.45, 1.25], [1.4, DECK + 0.45, 3.75], 0.04, 3));
        m.texel_density = 1.0;
    }
}

fn inside_belt((z, y): (f32, f32)) -> (f32, f32) {
    (z * 0.965, 1.45 + (y - 1.45) * 0.88)
}

/// Where the sponsons stand, each before an armoured recess.
fn ledges(m: &mut Model) {
    let sides = m.sides(6, 12);
    m.mirror(HAZARD, cylinder(0.9, 0.84, 1.0, sides).at(3.1, 0.0, 0.0));
    m.mirror(IRON, lathe(&[(0.3, 0.35), (0.82, 0.84)], sides).at(3.1, 0.0, 0.0));
    m.mirror(
        IRON,
        slab(&[(-1.15, 0.4), (-0.95, 2.55), (0.95, 2.55), (1.15, 0.4)], 0.14).at(2.48, 0.0, 0.0),
    );
    m.decal(0x181818, [3.1, 1.0, 0.0], Vec3::Y, 0.02, |p| p.length() - 0.66);
    if !m.is_coarse() {
        m.mirror(
            IRON,
            prism(&[(-0.3, 0.35), (-0.6, 0.84), (0.6, 0.84), (0.3, 0.35)], 0.7, 0.7)
                .at(2.8, 0.0, 0.0),
        );
        m.mirror(FURNACE, cuboid(0.06, 0.7, 0.6).at(2.55, 1.6, 0.0));
    }
}

/// The hatch that the crawlers come out of, under the glow of the boilers.
fn stern(m: &mut Model) {
    m.add(HAZARD, slab(&[(4.3, 0.45), (4.3, 1.6), (4.62, 1.6), (4.52, 0.45)], 1.9));
    m.add(FURNACE, slab(&[(4.3, 0.55), (4.3, 1.42), (4.63, 1.42), (4.56, 0.55)], 1.4));
    if !m.is_coarse() {
        m.add(IRON, slab(&[(4.4, 0.55), (5.05, 0.3), (5.05, 0.22), (4.4, 0.4)], 1.6));
        let drum = cylinder(0.3, 0.15, 1.3, m.sides(4, 8));
        m.mirror(RED, drum.sideways().at(0.0, 2.4, 4.4));
        m.mirror(emissive(0xe02818), cuboid(0.24, 0.14, 0.12).at(1.22, 1.72, 4.55));
    }
}

fn tracks(m: &mut Model) {
    m.mirrored_parts(["track_right", "track_left"], "", [2.0, 1.45, 0.0]);
    m.texel_density = 0.8;
    for (n, &from) in RHOMBOID.iter().enumerate() {
        let to = RHOMBOID[(n + 1) % RHOMBOID.len()];
        let run = slab(&[from, to, inside_belt(to), inside_belt(from)], 1.0);
        m.mirror(BELT, run.at(2.0, 0.0, 0.0));
    }
    if m.is_fine() {
        grousers(m);
    }
    m.texel_density = 1.0;
    if m.is_coarse() {
        return;
    }
    let axles = |m: &mut Model, radius: f32, sides: usize, places: &[(f32, f32)]| {
        let (z, y) = places[0];
        m.part("wheels", "", [0.0, y, z]);
        let disc = cylinder(radius, 2.44, 2.56, sides).sideways().at(0.0, y, z);
        m.mirror(enamel(0xc04430).with(wheel_disc), disc);
        places[1..].iter().for_each(|&(z, y)| m.instance([0.0, y, z]));
    };
    axles(m, 0.58, m.sides(6, 14), &[(-4.12, 2.05), (4.05, 1.0)]);
    if m.is_fine() {
        let rollers =
            [(-3.15, 1.0), (-2.45, 0.62), (-1.65, 0.48), (1.6, 0.48), (2.3, 0.48), (3.0, 0.48)];
        axles(m, 0.3, 8, &rollers);
    }
}

/// Teeth round the horns, which give the outline its bite.
fn grousers(m: &mut Model) {
    for &[from, to] in RHOMBOID[..5].array_windows().chain(RHOMBOID[5..9].array_windows()) {
        let (from, along) = (Vec2::from(from), Vec2::from(to) - Vec2::from(from));
        let (count, way) = ((along.length() / 0.62).round(), along.normalize());
        for n in 0..count as usize {
            let foot = from + along * (n as f32 + 0.5) / count;
            let tooth = [foot - way * 0.1, foot + way.perp() * 0.15, foot + way * 0.1];
            m.mirror(STEEL, slab(&tooth.map(Into::into), 0.96).at(2.0, 0.0, 0.0));
        }
    }
}

/// A ram with a shark's mouth, under two lamps for eyes.
fn bow(m: &mut Model) {
    const JAWS: Material = enamel(0x788490).with(|point, grey| {
        let (x, y) = (point.position.x.abs(), point.position.y);
        let from_lips = (y - 1.0 - 0.22 * x * x).abs() - 0.46 * (1.0 - x * x / 1.9);
        let teeth = from_lips + 0.06 + 1.8 * repeat(x, 0.3).abs();
        armour(point, grey)
            .lerp(rgb(0x181818), point.coverage(from_lips - 0.06))
            .lerp(rgb(0xfff8e8), point.coverage(from_lips))
            .lerp(rgb(0xb01818), point.coverage(teeth))
    });
    m.part("ram", "hull", [0.0, 1.2, -4.2]);
    let plan = [(0.0, -1.9), (1.48, -0.9), (1.48, 0.6)];
    m.add(
        JAWS,
        stack(&plan, &[(0.35, 0.8), (1.75, 1.0), (FOREDECK + 0.05, 0.72)]).at(0.0, 0.0, -3.3),
    );
    let eye = slab(&[(-0.3, -0.1), (0.3, -0.04), (0.34, 0.16)], 0.3);
    m.mirror(HEADLAMP, eye.yawed(0.98).at(0.66, 2.0, -4.42));
    if m.is_fine() {
        m.add(
            BRASS,
            lathe(&[(0.16, 0.0), (0.0, 0.7)], 5).forward().pitched(0.3).at(0.0, 1.8, -5.0),
        );
    }
}

fn funnels(m: &mut Model) {
    const BANDED: Material = enamel(0xc03424).with(|point, red| {
        let y = point.position.y;
        let colour = red.lerp(rgb(BONE), point.coverage(band(y, 4.4, 4.65)));
        riveted(point, colour.lerp(rgb(0x282828), point.coverage(4.85 - y)))
    });
    let sides = m.sides(5, 10);
    let raked = |solid: Solid| solid.pitched(0.1).at(0.92, DECK - 0.05, 0.55);
    m.mirrored_parts(["funnel_right", "funnel_left"], "hull", [0.92, 4.0, 0.65]);
    m.mirror(BANDED, raked(lathe(&[(0.52, 0.0), (0.38, 0.4), (0.38, 2.2), (0.47, 2.4)], sides)));
    m.mirror(emissive(0xff7018), raked(cylinder(0.36, 2.3, 2.43, sides)));
    if m.is_fine() {
        m.mirror(COPPER, raked(rod([0.0, 0.0, 0.47], [0.0, 2.1, 0.45], 0.06, 4)));
    }
    m.marker("exhaust", "hull", [0.92, 5.4, 0.8]);
}

/// A conning tower with lit windows, and a tripod mast that carries the beacon.
fn bridge(m: &mut Model) {
    const PANES: Material = WINDOW.with(|point, amber| {
        amber
            * (1.0
                - 0.9
                    * point
                        .coverage(point.inset - 0.04)
                        .max(point.coverage(point.uv.x.abs() - 0.03)))
    });
    let plan = [(0.4, -0.65), (0.85, -0.25), (0.85, 0.25), (0.5, 0.55)];
    let storey = |levels: &[(f32, f32)]| stack(&plan, levels).at(0.0, 0.0, -0.5);
    m.part("bridge", "hull", [0.0, 3.8, -0.5]);
    m.add(DAZZLE, storey(&[(DECK, 0.95), (3.8, 0.8), (4.1, 1.1)]));
    m.add(PANES, storey(&[(4.1, 0.98), (4.42, 1.04)]));
    m.add(IRON, storey(&[(4.42, 1.2), (4.6, 0.9)]));
    m.add(IRON, rod([0.0, 4.6, -0.5], [0.0, 5.6, -0.5], 0.09, m.sides(3, 5)));
    if !m.is_coarse() {
        m.add(
            RED,
            lathe(&[(0.2, 5.25), (0.36, 5.4), (0.36, 5.62)], m.sides(4, 8)).at(0.0, 0.0, -0.5),
        );
        m.add(STEEL, rod([-0.95, 4.74, -0.7], [0.95, 4.74, -0.7], 0.09, m.sides(3, 6)));
    }
    if m.is_fine() {
        m.mirror(IRON, rod([0.45, 4.55, -0.2], [0.05, 5.35, -0.48], 0.045, 3));
        m.mirror(LENS, cuboid(0.14, 0.12, 0.1).at(0.85, 4.74, -0.78));
        m.add(STEEL, rod([0.0, 5.5, -0.2], [0.0, 6.6, 0.0], 0.025, 3));
        m.add(RED, slab(&[(-0.02, 6.55), (-0.08, 6.2), (0.9, 6.3)], 0.02));
    }
    beacon(m, "bridge", [0.0, 5.62, -0.5], 0.22);
}

fn main_turret(m: &mut Model) {
    const Z: f32 = -2.7;
    const GUNS: f32 = 3.3;
    m.part("turret", "hull", [0.0, FOREDECK, Z]);
    m.add(IRON, cylinder(1.1, FOREDECK, 2.92, m.sides(6, 12)).at(0.0, 0.0, Z));
    let plan = [(0.75, -1.15), (1.25, -0.45), (1.25, 0.5), (0.7, 1.15)];
    m.add(GREY, stack(&plan, &[(2.9, 0.92), (3.08, 1.0), (3.72, 0.78)]).at(0.0, 0.0, Z));
    on_both_sides(m, BONE, [1.12, 3.38, Z], 0.2, |p| text(p, "L 1", 0.42));
    m.decal(0xb83424, [0.0, 3.72, Z], Vec3::Y, 0.02, |p| p.x.abs() - 0.3);
    if !m.is_coarse() {
        let cupola = lathe(&[(0.3, 3.72), (0.3, 3.86), (0.15, 3.94)], m.sides(4, 8));
        m.mirror(IRON, cupola.at(0.52, 0.0, Z + 0.25));
    }
    m.part("launcher", "turret", [0.0, GUNS, Z - 0.8]);
    let mantlet = cylinder(0.36, -0.72, 0.72, m.sides(4, 8));
    m.add(RED, mantlet.sideways().at(0.0, GUNS, Z - 0.95));
    barrel(m, GREY, [0.38, GUNS, Z - 1.15], 0.16, 2.2);
    m.marker("muzzle", "launcher", [0.0, GUNS, Z - 3.35]);
}

/// A domed casemate with one quick-firing gun.
pub fn sponson(m: &mut Model) {
    let sides = m.sides(6, 12);
    m.part("hull", "", [0.0; 3]);
    m.add(GUNMETAL.with(knurled), cylinder(0.66, 0.0, 0.18, sides));
    m.marker("exhaust", "hull", [0.0, 1.2, 0.0]);
    m.part("turret", "hull", [0.0, 0.18, 0.0]);
    m.add(OCHRE, lathe(&[(0.76, 0.18), (0.74, 0.95)], sides));
    m.add(OCHRE, lathe(&[(0.79, 0.95), (0.6, 1.2), (0.2, 1.32)], sides));
    m.decal(0x141414, [0.0, 0.64, -0.7], Vec3::NEG_Z, 0.2, |p| rectangle(p, 0.26, 0.24) - 0.06);
    on_both_sides(m, SOOT, [0.7, 0.58, 0.0], 0.15, |p| badge(p, 0.24));
    if !m.is_coarse() {
        m.mirror(WINDOW, cuboid(0.2, 0.06, 0.06).at(0.0, 0.84, -0.72).yawed(-0.68));
    }
    beacon(m, "turret", [0.0, 1.31, 0.0], 0.1);
    m.part("launcher", "turret", [0.0, 0.64, -0.5]);
    m.add(GUNMETAL, sphere(0.3, m.sides(4, 8)).at(0.0, 0.64, -0.58));
    barrel(m, STEEL, [0.0, 0.64, -0.75], 0.09, 1.0);
    m.marker("muzzle", "launcher", [0.0, 0.64, -1.75]);
}

/// Two armoured cheeks with a short, wide tube between them.
pub fn howitzer(m: &mut Model) {
    let sides = m.sides(6, 12);
    m.part("hull", "", [0.0; 3]);
    m.add(GUNMETAL.with(knurled), cylinder(0.95, 0.0, 0.16, sides));
    m.marker("exhaust", "hull", [0.0, 1.0, 0.6]);
    m.part("turret", "hull", [0.0, 0.16, 0.0]);
    m.add(OCHRE, lathe(&[(1.0, 0.16), (0.92, 0.42)], sides));
    let cheek = prism(&[(-0.65, 0.42), (-0.25, 1.2), (0.45, 1.2), (0.68, 0.42)], 0.4, 0.2);
    m.mirror(OCHRE, cheek.at(0.6, 0.0, 0.0));
    on_both_sides(m, SOOT, [0.75, 0.72, 0.05], 0.1, |p| badge(p, 0.2));
    if m.is_fine() {
        m.mirror(BRASS, lathe(&[(0.1, 0.42), (0.1, 0.7), (0.0, 0.9)], 5).at(0.28, 0.0, 0.78));
    }
    beacon(m, "turret", [0.6, 1.2, 0.25], 0.1);
    mortar_tube(m, enamel(0x788490), [0.92, 0.1], 0.36, 1.3);
}
