//! What the pieces of models are made of.

use crate::math::{hazard, ramp, repeat, rgb, spokes};
use crate::noise::{random, solid};
use glam::{Vec2, Vec3, vec2, vec3};

/// A place on a model. Lengths are in metres.
pub struct Spot {
    pub position: Vec3,
    pub normal: Vec3,
    /// From the middle of the flattened patch, whose size is `extent`.
    pub chart: Vec2,
    pub extent: Vec2,
    /// The distance to the nearest sharp edge, and along that edge from its middle.
    pub inset: f32,
    pub along_edge: f32,
    /// The size of a texel at the finest level of detail, and here.
    pub grain: f32,
    pub blur: f32,
}

impl Spot {
    /// `size` is in grains, so that a paint suits models of any size.
    pub fn noise(&self, size: f32, octaves: u32, seed: u32) -> f32 {
        solid(self.position, size * self.grain, octaves, seed)
    }

    /// How much of the texel lies in a shape, given the signed distance.
    pub fn inside(&self, distance: f32) -> f32 {
        (0.5 - distance / self.blur).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub colour: u32,
    pub pattern: fn(&Spot, Vec3) -> Vec3,
    /// How much it is chipped, and how much it shines, from 0 to 1.
    wear: f32,
    gloss: f32,
    /// Whether it ignores light.
    pub glows: bool,
    /// Its opacity if it is `sheer`, and otherwise its height for bump mapping, from 0 to 1.
    pub alpha: fn(&Spot) -> f32,
    pub sheer: bool,
}

pub const STEEL: Paint = Paint::metal(0x70747a);
pub const GUNMETAL: Paint = Paint::metal(0x42464a);
pub const BRASS: Paint = Paint::metal(0xc49a44);
pub const RUBBER: Paint = Paint::matt(0x343434);
pub const BLACK: Paint = Paint::matt(0x101010);
pub const HAZARD: Paint = Paint::enamel(0).with(|spot, _| hazard(spot.chart, 22.0 * spot.grain));
pub const GRILLE: Paint = Paint::enamel(0x55585a).with(slats);
pub const WOOD: Paint = Paint::matt(0x8a643a).with(planks);
pub const LENS: Paint = Paint::light(0x58c8f0);
/// For a part that the game tints.
pub const SIGNAL: Paint = Paint::light(0xffffff);

impl Paint {
    pub const fn matt(colour: u32) -> Self {
        Self {
            colour,
            pattern: |_, colour| colour,
            wear: 0.0,
            gloss: 0.0,
            glows: false,
            alpha: |_| 1.0,
            sheer: false,
        }
    }

    pub const fn enamel(colour: u32) -> Self {
        Self { wear: 1.0, gloss: 0.35, ..Self::matt(colour) }
    }

    pub const fn metal(colour: u32) -> Self {
        Self { wear: 0.5, gloss: 1.0, ..Self::matt(colour) }
    }

    pub const fn light(colour: u32) -> Self {
        Self { glows: true, ..Self::matt(colour).with(shining) }
    }

    pub const fn with(self, pattern: fn(&Spot, Vec3) -> Vec3) -> Self {
        Self { pattern, ..self }
    }

    pub const fn relief(self, height: fn(&Spot) -> f32) -> Self {
        Self { alpha: height, ..self }
    }

    pub const fn veil(self, opacity: fn(&Spot) -> f32) -> Self {
        Self { alpha: opacity, sheer: true, ..self }
    }

    /// Adds stains, bright and chipped edges, and the sky's reflection.
    pub fn age(self, spot: &Spot, colour: Vec3) -> Vec3 {
        let streaks = solid(spot.position * vec3(1.0, 0.15, 1.0), 5.0 * spot.grain, 2, 2);
        let mut colour = colour * (0.64 + 0.46 * spot.noise(36.0, 4, 3) + 0.22 * streaks);
        // A narrow face is all edge, and would turn pale.
        let breadth = ramp(2.0, 14.0, spot.extent.min_element() / spot.blur);
        let sharpness = spot.grain / spot.blur * (0.35 + 0.65 * breadth);
        let edge = |grains: f32| ramp(grains * spot.blur, 0.0, spot.inset) * sharpness;
        colour *= 1.0 + edge(2.2) * (0.15 + 0.3 * self.wear);
        let chips = ramp(0.76, 0.84, spot.noise(3.5, 3, 4) + 0.24 * edge(4.0));
        colour = colour.lerp(rgb(0x4a4038).lerp(rgb(0x94948e), edge(2.5)), chips * self.wear * 0.8);
        let glint = ramp(0.86, 1.0, spot.normal.dot(vec3(-0.45, 0.88, 0.15)));
        colour + (colour * 0.4 + 0.06) * glint * self.gloss
    }
}

/// Brightest in the middle of a flat face and on top of a round one.
fn shining(spot: &Spot, colour: Vec3) -> Vec3 {
    let core = ramp(0.0, spot.extent.min_element() * 0.5, spot.inset);
    colour.lerp(Vec3::ONE, 0.35 * core) * (0.86 + 0.14 * core + 0.12 * spot.normal.y.max(0.0))
}

/// Seams across a large face and rivets round it.
pub fn riveted(spot: &Spot, colour: Vec3) -> Vec3 {
    let grain = spot.grain;
    if spot.extent.min_element() < 14.0 * grain {
        return colour;
    }
    let rivet = vec2(repeat(spot.along_edge, 9.0 * grain), spot.inset - 4.5 * grain).length();
    let seam = repeat(spot.chart.x - 32.0 * grain, 64.0 * grain).abs();
    let dark = spot.inside(rivet - 1.7 * grain).max(spot.inside(seam - 0.5 * grain));
    colour * (1.0 - 0.35 * dark + 0.75 * spot.inside(rivet - 0.8 * grain))
}

/// The height of what [`riveted`] paints, on a plate with rounded edges.
pub fn plating(spot: &Spot) -> f32 {
    (0.75 * riveted(spot, Vec3::ONE).x * (0.5 + 0.5 * ramp(0.0, 2.0 * spot.blur, spot.inset)))
        .min(1.0)
}

pub fn slats(spot: &Spot, colour: Vec3) -> Vec3 {
    let gap = repeat(spot.chart.y, 5.0 * spot.grain).abs() - 1.3 * spot.grain;
    colour * (1.0 - 0.8 * spot.inside(gap.max(2.5 * spot.grain - spot.inset)))
}

/// Grooves round a grip or a knob.
pub fn knurled(spot: &Spot, colour: Vec3) -> Vec3 {
    colour
        * (1.15
            - 0.5 * spot.inside(repeat(spot.chart.x, 6.0 * spot.grain).abs() - 1.2 * spot.grain))
}

pub fn perforated(spot: &Spot, colour: Vec3) -> Vec3 {
    let pitch = 15.0 * spot.grain;
    let row = (spot.chart.y / pitch + 0.5).floor();
    let hole = vec2(repeat(spot.chart.x + row * pitch / 2.0, pitch), repeat(spot.chart.y, pitch));
    let distance = (hole.length() - pitch * 0.27).max(pitch * 0.4 - spot.inset);
    colour * (1.0 + 0.35 * spot.inside(distance - spot.grain) - 1.15 * spot.inside(distance))
}

fn planks(spot: &Spot, colour: Vec3) -> Vec3 {
    let board = spot.chart.y / (9.0 * spot.grain);
    let figure = solid((spot.chart * vec2(0.1, 1.0)).extend(board.round()), 2.0 * spot.grain, 2, 5);
    colour * (0.75 + 0.5 * figure) * (1.0 - 0.45 * ramp(0.38, 0.5, repeat(board, 1.0).abs()))
}

pub fn masonry(spot: &Spot, colour: Vec3) -> Vec3 {
    let course = 0.14_f32.clamp(2.2 * spot.grain, 5.0 * spot.grain);
    let row = spot.position.y / course;
    let column = spot.chart.x / (2.2 * course) + row.floor() * 0.5;
    let block = random(column.floor() as i32, row.floor() as i32, 6);
    let joint = repeat(row, 1.0).abs().min(2.0 * repeat(column, 1.0).abs());
    colour * (0.88 + 0.3 * block) * (1.0 - 0.22 * ramp(0.25, 0.05, joint))
}

/// The face of a wheel of `radius`, at `p` from its axle.
pub fn wheel(spot: &Spot, p: Vec2, radius: f32, colour: Vec3) -> Vec3 {
    let ring = |share: f32| spot.inside(p.length() - radius * share);
    let hole = spot.inside(spokes(p, 6).distance(vec2(0.46 * radius, 0.0)) - 0.1 * radius);
    let light = 1.2 - 0.5 * ring(0.68) + 0.25 * ring(0.58) + 0.4 * ring(0.24) - 0.65 * hole;
    rgb(0x303030).lerp(colour * light, ring(0.82))
}
