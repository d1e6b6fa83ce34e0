//! What tanks have in common: tracks, hull, guns and fittings.

use crate::lettering::text;
use crate::math::{ramp, rectangle, repeat, rgb};
use crate::modelling::paint::{self, BLACK, GRILLE, GUNMETAL, Paint, SIGNAL, Spot};
use crate::modelling::{Design, block, cylinder, lathe, prism, rod};
use crate::noise::solid;
use glam::{Vec2, Vec3, vec2};

const TRACK: Paint = Paint::metal(0x5c564e).with(links);
const HEADLAMP: Paint = Paint::light(0xffe8a8);
const MUFFLER: Paint = Paint::enamel(0x6a4430);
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
    pub armour: Paint,
}

/// Riveted armour that is muddy toward the ground.
pub fn armour(spot: &Spot, colour: Vec3) -> Vec3 {
    let mud = ramp(0.95, 0.1, spot.position.y + 0.9 * (solid(spot.position, 0.25, 3, 7) - 0.5));
    paint::riveted(spot, colour).lerp(rgb(0x54483a), 0.1 + 0.6 * mud)
}

fn links(spot: &Spot, colour: Vec3) -> Vec3 {
    let along = if spot.normal.x.abs() > 0.9 {
        spot.along_edge
    } else {
        spot.chart.y + spot.chart.x.abs() * 0.25
    };
    let link = repeat(along, 0.17);
    colour
        * (1.0 - 0.7 * spot.inside(link.abs() - 0.025)
            + 0.7 * spot.inside((link - 0.055).abs() - 0.018))
}

fn wheel_face(spot: &Spot, colour: Vec3) -> Vec3 {
    if spot.normal.x > 0.9 {
        paint::wheel(spot, spot.chart, spot.extent.x / 2.0, colour)
    } else {
        rgb(0x303030)
    }
}

/// A whole track on one solid, with its wheels painted on.
fn painted_track(spot: &Spot, colour: Vec3) -> Vec3 {
    if spot.normal.x.abs() < 0.9 || spot.inset < BELT_THICKNESS {
        return links(spot, rgb(TRACK.colour));
    }
    let radius = spot.extent.y * 0.36;
    let p = vec2(repeat(spot.chart.x, radius * 2.1), spot.chart.y - spot.extent.y * 0.07);
    (paint::wheel(spot, p, radius, colour) * spot.inside(p.length() - radius))
        .max(Vec3::splat(0.08))
}

impl Chassis {
    /// Leaves the hull as the open part.
    pub fn build(&self, d: &mut Design) {
        self.tracks(d);
        let Self { length, width, deck, track_width, track_height, glacis, armour, .. } = *self;
        let (end, shelf) = (length / 2.0, track_height + 0.03);
        d.part("hull", "", [0.0; 3]);
        let tub = width - 2.0 * track_width;
        let belly =
            [(0.55 - end, 0.28), (0.06 - end, shelf), (end - 0.1, shelf), (end - 0.35, 0.28)];
        d.add(armour, prism(&belly, tub, tub));
        let body =
            [(0.06 - end, shelf), (glacis - end, deck), (end - 0.35, deck), (end - 0.1, shelf)];
        d.add(armour, prism(&body, width - 0.12, width - 0.7));
        d.marker("exhaust", "hull", [tub * 0.32, deck + 0.12, end]);
        let slope = (deck - shelf) / (glacis - 0.06);
        let lamp = [width / 2.0 - 0.42, shelf + 0.2 * slope + 0.1, 0.3 - end];
        d.pair(
            HEADLAMP,
            cylinder(0.085, 0.0, 0.17, d.sides(4, 8)).forward().at(lamp[0], lamp[1], lamp[2]),
        );
        if d.is_coarse() {
            return;
        }
        d.pair(GRILLE, block(tub * 0.42, 0.06, 0.5).at(tub * 0.25, deck + 0.03, end - 0.66));
        d.pair(
            MUFFLER,
            rod(
                [tub * 0.32, shelf - 0.1, end - 0.12],
                [tub * 0.32, deck + 0.1, end - 0.08],
                0.1,
                d.sides(4, 7),
            ),
        );
        let guard = [
            (-end - 0.04, shelf - 0.2),
            (0.14 - end, shelf + 0.04),
            (0.4 - end, shelf + 0.04),
            (0.1 - end, shelf - 0.08),
        ];
        d.pair(
            armour,
            prism(&guard, track_width + 0.04, track_width + 0.04).at(
                (width - track_width) / 2.0,
                0.0,
                0.0,
            ),
        );
        if d.is_fine() {
            d.pair(
                GUNMETAL,
                cylinder(0.115, -0.14, 0.15, 8).forward().at(lamp[0], lamp[1], lamp[2]),
            );
            d.add(armour, block(0.5, 0.16, 0.4).at(0.0, deck - 0.06, glacis - end - 0.1));
            d.add(
                Paint::light(0xe85830),
                block(0.36, 0.04, 0.04).at(0.0, deck - 0.03, glacis - end - 0.29),
            );
            d.pair(GUNMETAL, block(0.07, 0.16, 0.22).at(tub * 0.33, shelf - 0.2, 0.2 - end));
            d.pair(
                Paint::light(0xe02818),
                block(0.14, 0.07, 0.1).at(width / 2.0 - 0.32, shelf + 0.1, end - 0.16),
            );
        }
    }

    fn tracks(&self, d: &mut Design) {
        let Self { track_width: width, track_height: top, wheels, armour, .. } = *self;
        let (x, end) = ((self.width - width) / 2.0, self.length / 2.0 - 0.04);
        d.reversible_parts(["track_right", "track_left"], "", [x, top / 2.0, 0.0]);
        let front = [
            (end - 0.72 * top, 0.0),
            (end - 0.03, 0.42 * top),
            (end, 0.76 * top),
            (end - 0.24 * top, top),
        ];
        let outline: Vec<(f32, f32)> =
            front.into_iter().chain(front.map(|(z, y)| (-z, y)).into_iter().rev()).collect();
        if !d.is_fine() {
            return d
                .pair(armour.with(painted_track), prism(&outline, width, width).at(x, 0.0, 0.0));
        }
        let shrink = |(z, y): (f32, f32)| {
            (z - BELT_THICKNESS * z.signum(), y + BELT_THICKNESS * (1.0 - 2.0 * y / top))
        };
        for (n, &from) in outline.iter().enumerate() {
            let to = outline[(n + 1) % outline.len()];
            d.pair(
                TRACK,
                prism(&[from, to, shrink(to), shrink(from)], width, width).at(x, 0.0, 0.0),
            );
        }
        let core: Vec<_> = outline.iter().map(|&point| shrink(point)).collect();
        d.pair(
            Paint::matt(0x2c2a26),
            prism(&core, width * 0.4, width * 0.4).at(x - width * 0.2, 0.0, 0.0),
        );
        let reach = end - 0.85 * top;
        let radius = (reach / (wheels - 1) as f32 * 0.96).min(top * 0.4);
        let mut axles = |radius, y, reach: f32, count: usize| {
            d.part("wheels", "", [0.0, y, -reach]);
            d.add(GUNMETAL, rod([-x, y, -reach], [x, y, -reach], 0.04, 3));
            d.pair(
                armour.with(wheel_face),
                cylinder(radius, -0.01, width * 0.44, 10).sideways().at(x, y, -reach),
            );
            for n in 1..count {
                d.turned_copy([0.0, y, reach * (2.0 * n as f32 / (count - 1) as f32 - 1.0)]);
            }
        };
        axles(radius, radius + BELT_THICKNESS * 0.7, reach, wheels);
        axles(top * 0.26, top * 0.65, end - 0.33 * top, 2);
    }

    /// Plates that hang over the tracks, as parts of their own.
    pub fn skirts(&self, d: &mut Design, plates: usize) {
        let (x, top, span) = (self.width / 2.0, self.track_height + 0.1, self.length * 0.8);
        d.reversible_parts(["skirt_right", "skirt_left"], "hull", [x, top, 0.0]);
        let plates = if d.is_fine() { plates } else { 1 };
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
            d.pair(self.armour, prism(&plate, 0.06, 0.06).at(x, 0.0, 0.0));
        }
    }
}

/// A barrel that points forward from `breech`, with a sleeve and a muzzle brake.
pub fn barrel(d: &mut Design, paint: Paint, [x, y, z]: [f32; 3], radius: f32, length: f32) {
    let sides = d.sides(4, 8);
    let brake = length - radius * 3.2;
    let mut solids = vec![(paint, lathe(&[(radius * 1.15, 0.0), (radius, length - 0.01)], sides))];
    if !d.is_coarse() {
        solids.push((GUNMETAL.with(paint::slats), cylinder(radius * 1.45, brake, length, sides)));
        solids.push((BLACK, cylinder(radius * 0.95, brake, length + 0.01, sides)));
    }
    if d.is_fine() {
        solids.push((
            paint,
            lathe(
                &[(radius * 1.6, 0.0), (radius * 1.6, length * 0.3), (radius, length * 0.34)],
                sides,
            ),
        ));
    }
    let add = if x == 0.0 { Design::add } else { Design::pair };
    solids.into_iter().for_each(|(paint, solid)| add(d, paint, solid.forward().at(x, y, z)));
}

/// A box of rockets whose noses show, `columns` wide and two high.
pub fn rocket_pod(d: &mut Design, paint: Paint, [x, y, z]: [f32; 3], columns: usize, length: f32) {
    const PITCH: f32 = 0.21;
    let add = if x == 0.0 { Design::add } else { Design::pair };
    let (width, front) = (PITCH * columns as f32 + 0.06, z - length / 2.0);
    add(d, paint, block(width, PITCH * 2.3, length).at(x, y, z));
    for n in 0..2 * columns {
        let at = [
            x + PITCH * ((n / 2) as f32 - (columns - 1) as f32 / 2.0),
            y + PITCH * ((n % 2) as f32 - 0.5),
            front,
        ];
        d.mark(0x0c0c0c, at, Vec3::NEG_Z, 0.01, |p| p.length() - PITCH * 0.46);
        if d.is_fine() {
            add(
                d,
                Paint::enamel(0xe04028),
                lathe(&[(0.07, 0.0), (0.0, 0.17)], 5).forward().at(at[0], at[1], front),
            );
        }
    }
}

/// The hatch, the aerial behind it, and the beacon, all on the turret's roof.
pub fn roof(d: &mut Design, paint: Paint, [x, y, z]: [f32; 3]) {
    d.part("beacon", "turret", [-x, y + 0.14, z]);
    d.add(SIGNAL, lathe(&[(0.12, 0.0), (0.11, 0.2), (0.0, 0.28)], d.sides(4, 8)).at(-x, y, z));
    if d.is_coarse() {
        return;
    }
    d.part("hatch", "turret", [x, y, z]);
    d.add(paint, lathe(&[(0.26, 0.0), (0.26, 0.09), (0.14, 0.15)], d.sides(4, 10)).at(x, y, z));
    if d.is_fine() {
        d.add(GUNMETAL, rod([x, y, z + 0.24], [x + 0.04, y + 1.15, z + 0.42], 0.014, 3));
    }
}

/// Two chevrons, the enemy's badge, `size` from middle to edge.
pub fn badge(p: Vec2, size: f32) -> f32 {
    let rise = p.y - p.x.abs() * 0.7 + size * 0.35;
    ((rise.abs() - size * 0.36).abs() * 0.82 - size * 0.17).max(p.x.abs() - size)
}

/// Paints a number on both sides, and the badge on the front plate. On a reflected piece the
/// number must read the same in a mirror.
pub fn markings(
    d: &mut Design,
    chassis: &Chassis,
    colour: u32,
    number: &'static str,
    [x, y, z]: [f32; 3],
) {
    for side in [-1.0, 1.0] {
        d.mark(0x242424, [x * side, y, z], Vec3::X * side, 0.3, |p| rectangle(p, 0.2, 0.14) - 0.05);
        d.mark(colour, [x * side, y, z], Vec3::X * side, 0.3, move |p| text(p, number, 0.27));
    }
    let rise = chassis.deck - chassis.track_height;
    let middle = [0.0, chassis.deck - rise * 0.62, chassis.glacis * 0.38 - chassis.length / 2.0];
    let facing = Vec3::new(0.0, chassis.glacis, -rise);
    d.mark(0x242424, middle, facing, 0.1, |p| badge(p, 0.28) - 0.04);
    d.mark(colour, middle, facing, 0.1, |p| badge(p, 0.28));
}
