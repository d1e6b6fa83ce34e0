//! What tanks have in common: tracks, hull, guns and fittings.

use super::prelude::*;

const TRACK: Material = metal(0x5c564e).with(links);
const HEADLAMP: Material = emissive(0xffe8a8);
const MUFFLER: Material = enamel(0x6a4430);
const BELT_THICKNESS: f32 = 0.07;

pub struct Chassis {
    pub length: f32,
    pub width: f32,
    /// The height of the hull's roof.
    pub deck: f32,
    pub track_width: f32,
    pub track_height: f32,
    pub wheels: usize,
    /// How far the front plate slopes back.
    pub glacis: f32,
    pub armour: Material,
}

/// Riveted armour that is muddy toward the ground.
pub fn armour(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let mud =
        smoothstep(0.95, 0.1, point.position.y + 0.9 * (noise3(point.position, 0.25, 3, 7) - 0.5));
    riveted(point, colour).lerp(rgb(0x54483a), 0.1 + 0.6 * mud)
}

fn links(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let along = if point.normal.x.abs() > 0.9 {
        point.along_edge
    } else {
        point.uv.y + point.uv.x.abs() * 0.25
    };
    let link = repeat(along, 0.17);
    colour
        * (1.0 - 0.7 * point.coverage(link.abs() - 0.025)
            + 0.7 * point.coverage((link - 0.055).abs() - 0.018))
}

fn wheel_face(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    if point.normal.x > 0.9 {
        wheel(point, point.uv, point.extent.x / 2.0, colour)
    } else {
        rgb(0x303030)
    }
}

/// A whole track on one solid, with its wheels painted on.
fn painted_track(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    if point.normal.x.abs() < 0.9 || point.inset < BELT_THICKNESS {
        return links(point, rgb(TRACK.colour));
    }
    let radius = point.extent.y * 0.36;
    let p = vec2(repeat(point.uv.x, radius * 2.1), point.uv.y - point.extent.y * 0.07);
    (wheel(point, p, radius, colour) * point.coverage(p.length() - radius)).max(Vec3::splat(0.08))
}

impl Chassis {
    /// Leaves the hull as the current part.
    pub fn build(&self, m: &mut Model) {
        self.tracks(m);
        let Self { length, width, deck, track_width, track_height, glacis, armour, .. } = *self;
        let (end, shelf) = (length / 2.0, track_height + 0.03);
        m.part("hull", "", [0.0; 3]);
        let tub = width - 2.0 * track_width;
        let belly =
            [(0.55 - end, 0.28), (0.06 - end, shelf), (end - 0.1, shelf), (end - 0.35, 0.28)];
        m.add(armour, prism(&belly, tub, tub));
        let body =
            [(0.06 - end, shelf), (glacis - end, deck), (end - 0.35, deck), (end - 0.1, shelf)];
        m.add(armour, prism(&body, width - 0.12, width - 0.7));
        m.marker("exhaust", "hull", [tub * 0.32, deck + 0.12, end]);
        let slope = (deck - shelf) / (glacis - 0.06);
        let lamp = [width / 2.0 - 0.42, shelf + 0.2 * slope + 0.1, 0.3 - end];
        let headlamp = cylinder(0.085, 0.0, 0.17, m.sides(4, 8));
        m.mirror(HEADLAMP, headlamp.forward().at(lamp[0], lamp[1], lamp[2]));
        if m.is_coarse() {
            return;
        }
        m.mirror(GRILLE, cuboid(tub * 0.42, 0.06, 0.5).at(tub * 0.25, deck + 0.03, end - 0.66));
        let muffler = rod(
            [tub * 0.32, shelf - 0.1, end - 0.12],
            [tub * 0.32, deck + 0.1, end - 0.08],
            0.1,
            m.sides(4, 7),
        );
        m.mirror(MUFFLER, muffler);
        let guard = [
            (-end - 0.04, shelf - 0.2),
            (0.14 - end, shelf + 0.04),
            (0.4 - end, shelf + 0.04),
            (0.1 - end, shelf - 0.08),
        ];
        let mudguard = prism(&guard, track_width + 0.04, track_width + 0.04);
        m.mirror(armour, mudguard.at((width - track_width) / 2.0, 0.0, 0.0));
        if m.is_fine() {
            let lamp_housing = cylinder(0.115, -0.14, 0.15, 8);
            m.mirror(GUNMETAL, lamp_housing.forward().at(lamp[0], lamp[1], lamp[2]));
            m.add(armour, cuboid(0.5, 0.16, 0.4).at(0.0, deck - 0.06, glacis - end - 0.1));
            let vision_slit = cuboid(0.36, 0.04, 0.04);
            m.add(emissive(0xe85830), vision_slit.at(0.0, deck - 0.03, glacis - end - 0.29));
            m.mirror(GUNMETAL, cuboid(0.07, 0.16, 0.22).at(tub * 0.33, shelf - 0.2, 0.2 - end));
            let tail_lamp = cuboid(0.14, 0.07, 0.1);
            m.mirror(emissive(0xe02818), tail_lamp.at(width / 2.0 - 0.32, shelf + 0.1, end - 0.16));
        }
    }

    fn tracks(&self, m: &mut Model) {
        let Self { track_width: width, track_height: top, wheels, armour, .. } = *self;
        let (x, end) = ((self.width - width) / 2.0, self.length / 2.0 - 0.04);
        m.instanced_parts(["track_right", "track_left"], "", [x, top / 2.0, 0.0]);
        let front = [
            (end - 0.72 * top, 0.0),
            (end - 0.03, 0.42 * top),
            (end, 0.76 * top),
            (end - 0.24 * top, top),
        ];
        let outline: Vec<(f32, f32)> =
            front.into_iter().chain(front.map(|(z, y)| (-z, y)).into_iter().rev()).collect();
        if !m.is_fine() {
            return m
                .mirror(armour.with(painted_track), prism(&outline, width, width).at(x, 0.0, 0.0));
        }
        let shrink = |(z, y): (f32, f32)| {
            (z - BELT_THICKNESS * z.signum(), y + BELT_THICKNESS * (1.0 - 2.0 * y / top))
        };
        for (n, &from) in outline.iter().enumerate() {
            let to = outline[(n + 1) % outline.len()];
            let belt = prism(&[from, to, shrink(to), shrink(from)], width, width);
            m.mirror(TRACK, belt.at(x, 0.0, 0.0));
        }
        let core: Vec<_> = outline.iter().map(|&point| shrink(point)).collect();
        let frame = prism(&core, width * 0.4, width * 0.4);
        m.mirror(matt(0x2c2a26), frame.at(x - width * 0.2, 0.0, 0.0));
        let reach = end - 0.85 * top;
        let radius = (reach / (wheels - 1) as f32 * 0.96).min(top * 0.4);
        let mut axles = |radius, y, reach: f32, count: usize| {
            m.part("wheels", "", [0.0, y, -reach]);
            m.add(GUNMETAL, rod([-x, y, -reach], [x, y, -reach], 0.04, 3));
            let road_wheel = cylinder(radius, -0.01, width * 0.44, 10);
            m.mirror(armour.with(wheel_face), road_wheel.sideways().at(x, y, -reach));
            for n in 1..count {
                m.instance([0.0, y, reach * (2.0 * n as f32 / (count - 1) as f32 - 1.0)]);
            }
        };
        axles(radius, radius + BELT_THICKNESS * 0.7, reach, wheels);
        axles(top * 0.26, top * 0.65, end - 0.33 * top, 2);
    }

    /// Plates that hang over the tracks, as parts of their own.
    pub fn skirts(&self, m: &mut Model, plates: usize) {
        let (x, top, span) = (self.width / 2.0, self.track_height + 0.1, self.length * 0.8);
        m.instanced_parts(["skirt_right", "skirt_left"], "hull", [x, top, 0.0]);
        let plates = if m.is_fine() { plates } else { 1 };
        for n in 0..plates {
            let [from, to] = [n, n + 1].map(|n| span * (n as f32 / plates as f32 - 0.5));
            let rake = |outermost| if outermost { 0.25 } else { 0.015 };
            let low = top * 0.52;
            let plate = [
                (from + rake(n == 0), low),
                (from + 0.015, top),
                (to - 0.015, top),
                (to - rake(n + 1 == plates), low),
            ];
            m.mirror(self.armour, prism(&plate, 0.06, 0.06).at(x, 0.0, 0.0));
        }
    }
}

/// A barrel that points forward from `breech`, with a sleeve and a muzzle brake.
pub fn barrel(m: &mut Model, material: Material, [x, y, z]: [f32; 3], radius: f32, length: f32) {
    let sides = m.sides(4, 8);
    let brake = length - radius * 3.2;
    let mut solids =
        vec![(material, lathe(&[(radius * 1.15, 0.0), (radius, length - 0.01)], sides))];
    if !m.is_coarse() {
        solids.push((GUNMETAL.with(slats), cylinder(radius * 1.45, brake, length, sides)));
        solids.push((BLACK, cylinder(radius * 0.95, brake, length + 0.01, sides)));
    }
    if m.is_fine() {
        let sleeve = [(radius * 1.6, 0.0), (radius * 1.6, length * 0.3), (radius, length * 0.34)];
        solids.push((material, lathe(&sleeve, sides)));
    }
    let add = if x == 0.0 { Model::add } else { Model::mirror };
    solids.into_iter().for_each(|(material, solid)| add(m, material, solid.forward().at(x, y, z)));
}

/// A box of rockets whose noses show, `columns` wide and two high.
pub fn rocket_pod(
    m: &mut Model,
    material: Material,
    [x, y, z]: [f32; 3],
    columns: usize,
    length: f32,
) {
    const PITCH: f32 = 0.21;
    let add = if x == 0.0 { Model::add } else { Model::mirror };
    let (width, front) = (PITCH * columns as f32 + 0.06, z - length / 2.0);
    add(m, material, cuboid(width, PITCH * 2.3, length).at(x, y, z));
    for n in 0..2 * columns {
        let at = [
            x + PITCH * ((n / 2) as f32 - (columns - 1) as f32 / 2.0),
            y + PITCH * ((n % 2) as f32 - 0.5),
            front,
        ];
        m.decal(0x0c0c0c, at, Vec3::NEG_Z, 0.01, |p| p.length() - PITCH * 0.46);
        if m.is_fine() {
            let warhead = lathe(&[(0.07, 0.0), (0.0, 0.17)], 5);
            add(m, enamel(0xe04028), warhead.forward().at(at[0], at[1], front));
        }
    }
}

/// The hatch, the aerial behind it, and the beacon, all on the turret's roof.
pub fn roof(m: &mut Model, material: Material, [x, y, z]: [f32; 3]) {
    m.part("beacon", "turret", [-x, y + 0.14, z]);
    m.add(SIGNAL, lathe(&[(0.12, 0.0), (0.11, 0.2), (0.0, 0.28)], m.sides(4, 8)).at(-x, y, z));
    if m.is_coarse() {
        return;
    }
    m.part("hatch", "turret", [x, y, z]);
    m.add(material, lathe(&[(0.26, 0.0), (0.26, 0.09), (0.14, 0.15)], m.sides(4, 10)).at(x, y, z));
    if m.is_fine() {
        m.add(GUNMETAL, rod([x, y, z + 0.24], [x + 0.04, y + 1.15, z + 0.42], 0.014, 3));
    }
}

/// Two chevrons, the enemy's badge, `size` from middle to edge.
pub fn badge(p: Vec2, size: f32) -> f32 {
    let rise = p.y - p.x.abs() * 0.7 + size * 0.35;
    ((rise.abs() - size * 0.36).abs() * 0.82 - size * 0.17).max(p.x.abs() - size)
}

/// Paints a number on both sides, and the badge on the front plate. On a reflected piece the
/// number must read the same in a mirror.
pub fn number_and_badge(
    m: &mut Model,
    chassis: &Chassis,
    colour: u32,
    number: &'static str,
    [x, y, z]: [f32; 3],
) {
    for side in [-1.0, 1.0] {
        m.decal(0x242424, [x * side, y, z], Vec3::X * side, 0.3, |p| {
            rectangle(p, 0.2, 0.14) - 0.05
        });
        m.decal(colour, [x * side, y, z], Vec3::X * side, 0.3, move |p| text(p, number, 0.27));
    }
    let rise = chassis.deck - chassis.track_height;
    let middle = [0.0, chassis.deck - rise * 0.62, chassis.glacis * 0.38 - chassis.length / 2.0];
    let facing = Vec3::new(0.0, chassis.glacis, -rise);
    m.decal(0x242424, middle, facing, 0.1, |p| badge(p, 0.28) - 0.04);
    m.decal(colour, middle, facing, 0.1, |p| badge(p, 0.28));
}
