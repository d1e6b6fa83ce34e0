//! Procedural materials, which are baked into a model's texture.

use crate::math::{hazard, polar_repeat, repeat, rgb, smoothstep};
use crate::noise::{noise3, random};
use glam::{Vec2, Vec3, vec2, vec3};

/// A point on a model's surface. Lengths are in metres.
pub struct SurfacePoint {
    pub position: Vec3,
    pub normal: Vec3,
    /// From the middle of its chart, whose size is `extent`.
    pub uv: Vec2,
    pub extent: Vec2,
    /// The distance to the nearest sharp edge, and along that edge from its middle.
    pub inset: f32,
    pub along_edge: f32,
    /// The size of a texel at the finest level of detail, and here.
    pub texel: f32,
    pub footprint: f32,
}

impl SurfacePoint {
    /// `size` is in texels, so that a material suits models of any size.
    pub fn noise(&self, size: f32, octaves: u32, seed: u32) -> f32 {
        noise3(self.position, size * self.texel, octaves, seed)
    }

    /// How much of the texel lies in a shape, given the signed distance.
    pub fn coverage(&self, distance: f32) -> f32 {
        (0.5 - distance / self.footprint).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Copy)]
pub struct Material {
    pub colour: u32,
    pub pattern: fn(&SurfacePoint, Vec3) -> Vec3,
    /// How much it is chipped, and how much it shines, from 0 to 1.
    wear: f32,
    gloss: f32,
    /// Whether it ignores light.
    pub emissive: bool,
    /// Its opacity if it is `translucent`, and otherwise its height for bump mapping, from 0 to 1.
    pub alpha: fn(&SurfacePoint) -> f32,
    pub translucent: bool,
}

pub const STEEL: Material = metal(0x70747a);
pub const GUNMETAL: Material = metal(0x42464a);
pub const BRASS: Material = metal(0xc49a44);
pub const RUBBER: Material = matt(0x343434);
pub const BLACK: Material = matt(0x101010);
pub const HAZARD: Material = enamel(0).with(|point, _| hazard(point.uv, 22.0 * point.texel));
pub const GRILLE: Material = enamel(0x55585a).with(slats);
pub const WOOD: Material = matt(0x8a643a).with(planks);
pub const LENS: Material = emissive(0x58c8f0);
/// For a part that the game tints.
pub const SIGNAL: Material = emissive(0xffffff);

pub const fn matt(colour: u32) -> Material {
    Material {
        colour,
        pattern: |_, colour| colour,
        wear: 0.0,
        gloss: 0.0,
        emissive: false,
        alpha: |_| 1.0,
        translucent: false,
    }
}

pub const fn enamel(colour: u32) -> Material {
    Material { wear: 1.0, gloss: 0.35, ..matt(colour) }
}

pub const fn metal(colour: u32) -> Material {
    Material { wear: 0.5, gloss: 1.0, ..matt(colour) }
}

pub const fn emissive(colour: u32) -> Material {
    Material { emissive: true, ..matt(colour).with(shining) }
}

impl Material {
    pub const fn with(self, pattern: fn(&SurfacePoint, Vec3) -> Vec3) -> Self {
        Self { pattern, ..self }
    }

    pub const fn bump(self, height: fn(&SurfacePoint) -> f32) -> Self {
        Self { alpha: height, ..self }
    }

    pub const fn opacity(self, opacity: fn(&SurfacePoint) -> f32) -> Self {
        Self { alpha: opacity, translucent: true, ..self }
    }

    /// Adds stains, bright and chipped edges, and the sky's reflection.
    pub fn weather(self, point: &SurfacePoint, colour: Vec3) -> Vec3 {
        let streaks = noise3(point.position * vec3(1.0, 0.15, 1.0), 5.0 * point.texel, 2, 2);
        let mut colour = colour * (0.64 + 0.46 * point.noise(36.0, 4, 3) + 0.22 * streaks);
        // A narrow face is all edge, and would turn pale.
        let breadth = smoothstep(2.0, 14.0, point.extent.min_element() / point.footprint);
        let sharpness = point.texel / point.footprint * (0.35 + 0.65 * breadth);
        let edge = |grains: f32| smoothstep(grains * point.footprint, 0.0, point.inset) * sharpness;
        colour *= 1.0 + edge(2.2) * (0.15 + 0.3 * self.wear);
        let chips = smoothstep(0.76, 0.84, point.noise(3.5, 3, 4) + 0.24 * edge(4.0));
        colour = colour.lerp(rgb(0x4a4038).lerp(rgb(0x94948e), edge(2.5)), chips * self.wear * 0.8);
        let glint = smoothstep(0.86, 1.0, point.normal.dot(vec3(-0.45, 0.88, 0.15)));
        colour + (colour * 0.4 + 0.06) * glint * self.gloss
    }
}

/// Brightest in the middle of a flat face and on top of a round one.
fn shining(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let core = smoothstep(0.0, point.extent.min_element() * 0.5, point.inset);
    colour.lerp(Vec3::ONE, 0.35 * core) * (0.86 + 0.14 * core + 0.12 * point.normal.y.max(0.0))
}

/// Seams across a large face and rivets round it.
pub fn riveted(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let texel = point.texel;
    if point.extent.min_element() < 14.0 * texel {
        return colour;
    }
    let rivet = vec2(repeat(point.along_edge, 9.0 * texel), point.inset - 4.5 * texel).length();
    let seam = repeat(point.uv.x - 32.0 * texel, 64.0 * texel).abs();
    let dark = point.coverage(rivet - 1.7 * texel).max(point.coverage(seam - 0.5 * texel));
    colour * (1.0 - 0.35 * dark + 0.75 * point.coverage(rivet - 0.8 * texel))
}

/// The height of what [`riveted`] paints, on a plate with rounded edges.
pub fn plating(point: &SurfacePoint) -> f32 {
    (0.75
        * riveted(point, Vec3::ONE).x
        * (0.5 + 0.5 * smoothstep(0.0, 2.0 * point.footprint, point.inset)))
    .min(1.0)
}

pub fn slats(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let gap = repeat(point.uv.y, 5.0 * point.texel).abs() - 1.3 * point.texel;
    colour * (1.0 - 0.8 * point.coverage(gap.max(2.5 * point.texel - point.inset)))
}

/// Grooves round a grip or a knob.
pub fn knurled(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    colour
        * (1.15
            - 0.5 * point.coverage(repeat(point.uv.x, 6.0 * point.texel).abs() - 1.2 * point.texel))
}

pub fn perforated(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let pitch = 15.0 * point.texel;
    let row = (point.uv.y / pitch + 0.5).floor();
    let hole = vec2(repeat(point.uv.x + row * pitch / 2.0, pitch), repeat(point.uv.y, pitch));
    let distance = (hole.length() - pitch * 0.27).max(pitch * 0.4 - point.inset);
    colour * (1.0 + 0.35 * point.coverage(distance - point.texel) - 1.15 * point.coverage(distance))
}

fn planks(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let board = point.uv.y / (9.0 * point.texel);
    let figure = noise3((point.uv * vec2(0.1, 1.0)).extend(board.round()), 2.0 * point.texel, 2, 5);
    colour * (0.75 + 0.5 * figure) * (1.0 - 0.45 * smoothstep(0.38, 0.5, repeat(board, 1.0).abs()))
}

pub fn masonry(point: &SurfacePoint, colour: Vec3) -> Vec3 {
    let course = 0.14_f32.clamp(2.2 * point.texel, 5.0 * point.texel);
    let row = point.position.y / course;
    let column = point.uv.x / (2.2 * course) + row.floor() * 0.5;
    let block = random(column.floor() as i32, row.floor() as i32, 6);
    let joint = repeat(row, 1.0).abs().min(2.0 * repeat(column, 1.0).abs());
    colour * (0.88 + 0.3 * block) * (1.0 - 0.22 * smoothstep(0.25, 0.05, joint))
}

/// The face of a wheel of `radius`, at `p` from its axle.
pub fn wheel(point: &SurfacePoint, p: Vec2, radius: f32, colour: Vec3) -> Vec3 {
    let ring = |share: f32| point.coverage(p.length() - radius * share);
    let hole = point.coverage(polar_repeat(p, 6).distance(vec2(0.46 * radius, 0.0)) - 0.1 * radius);
    let light = 1.2 - 0.5 * ring(0.68) + 0.25 * ring(0.58) + 0.4 * ring(0.24) - 0.65 * hole;
    rgb(0x303030).lerp(colour * light, ring(0.82))
}
