//! A mountain: a pyramid whose faces are split in four, over and over, about displaced midpoints.

use crate::view::theme::Theme;
use content::Bounds;
use glam::{Vec3, Vec3Swizzles};
use raster::{Mesh, Vertex};
use render::mesh::{tinted, triangles};
use sim::angle;
use sim::rng::Rng;
use std::f32::consts::TAU;

const FACES: usize = 5;
/// In metres: its radius, how far its rim is under the ground, and one repeat of the rock.
const RADIUS: f32 = 135.0;
const SUNK: f32 = 12.0;
const ROCK_SPAN: f32 = 36.0;
/// The most that a midpoint moves up or down, and sideways, as shares of its edge's length.
const ROUGHNESS: f32 = 0.15;
const WANDER: f32 = 0.08;
/// The light on a face that the sun misses, and what the sun adds.
const SHADE: f32 = 0.7;
const SUNLIGHT: f32 = 0.75;
/// Haze hides its foot, and thins out up to this many metres.
const HAZE_HEIGHT: f32 = 42.0;
const MIN_HAZE: f32 = 0.22;
/// A face that is turned from the middle of the base by this cosine is seen from nowhere in it.
const FAR_SIDE: f32 = -0.3;

pub struct Mountain {
    pub foot: Vec3,
    pub height: f32,
    /// The middle of the base, which it is seen from.
    pub viewer: Vec3,
    pub seed: u64,
}

impl Mountain {
    /// At a `depth` of 1 it is the pyramid.
    pub fn build(&self, depth: u8, theme: &Theme) -> (Bounds, Mesh) {
        let turn = Rng::new(self.seed, 0).spread(TAU);
        let rim = |corner: usize| {
            let bearing = turn + TAU * (corner % FACES) as f32 / FACES as f32;
            (self.foot + angle::heading(bearing) * RADIUS).with_y(-SUNK)
        };
        let mut corners = Vec::new();
        for face in 0..FACES {
            let face = [self.foot.with_y(self.height), rim(face), rim(face + 1)];
            self.split(face, depth, &mut |face| corners.extend(self.shade(face, theme)));
        }
        (Bounds::around(corners.iter().map(|corner| corner.position)), triangles(&corners))
    }

    fn split(&self, [a, b, c]: [Vec3; 3], depth: u8, keep: &mut impl FnMut([Vec3; 3])) {
        if depth <= 1 {
            // What lay under the ground would show through the polished floor.
            let facing =
                (b - a).cross(c - a).normalize_or(Vec3::Y).dot((self.viewer - a).normalize());
            if a.y.max(b.y).max(c.y) > 0.0 && facing > FAR_SIDE {
                keep([a, b, c].map(|corner| corner.with_y(corner.y.max(0.0))));
            }
            return;
        }
        let [ab, bc, ca] = [(a, b), (b, c), (c, a)].map(|(from, to)| self.midpoint(from, to));
        for quarter in [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]] {
            self.split(quarter, depth - 1, keep);
        }
    }

    /// The displacement depends only on position, so the faces on both sides of an edge agree.
    fn midpoint(&self, from: Vec3, to: Vec3) -> Vec3 {
        let middle = from.midpoint(to);
        let mut rng = Rng::new(self.seed, middle.x.to_bits() ^ middle.z.to_bits().rotate_left(16));
        let shift = Vec3::new(rng.spread(WANDER), rng.spread(ROUGHNESS), rng.spread(WANDER));
        middle + shift * from.xz().distance(to.xz())
    }

    /// Snow lies high up, and lower where it is level.
    fn shade(&self, face: [Vec3; 3], theme: &Theme) -> [Vertex; 3] {
        let normal = (face[1] - face[0]).cross(face[2] - face[0]).normalize_or(Vec3::Y);
        let light = SHADE + SUNLIGHT * normal.dot(theme.atmosphere.toward_sun.normalize()).max(0.0);
        face.map(|at| {
            let snow = (at.y / self.height - theme.snow_line) * 4.0 + (normal.y - 0.7) * 3.0;
            let color = theme.rock.lerp(theme.snow, snow.clamp(0.0, 1.0)) * light;
            let haze = (1.0 - at.y / HAZE_HEIGHT).clamp(MIN_HAZE, 1.0);
            tinted(at, at.xz() / ROCK_SPAN, color.lerp(theme.atmosphere.fog * 1.4, haze))
        })
    }
}
