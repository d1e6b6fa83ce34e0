//! A convex piece of a level, and the tests of rays and bodies against it.

use crate::SolidId;
use crate::polygon::{EPSILON, Plane, Polyhedron};
use glam::{DVec3, Vec3, Vec3Swizzles, Vec4};
use serde::{Deserialize, Serialize};
use sim::{Bounds, Cylinder};
use std::f32::consts::FRAC_1_SQRT_2;

/// In metres. A body may be this far inside a brush, so that rounding never makes it stick.
pub const SKIN: f32 = 0.002;
/// They round the upright edges off, for a cylinder to slide past.
const DIAGONALS: [Vec3; 4] = [
    Vec3::new(FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2),
    Vec3::new(FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2),
    Vec3::new(-FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2),
    Vec3::new(-FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2),
];
const AXES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

bitflags::bitflags! {
    /// What a brush stops, or is filled with.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Contents: u16 {
        const BODIES = 1;
        /// And sight, sound and cameras.
        const SHOTS = 1 << 1;
        const LIGHT = 1 << 2;
        /// Nothing can be seen through it, so it closes the portals that it covers.
        const OPAQUE = 1 << 3;
        /// Its faces bound cells.
        const STRUCTURAL = 1 << 4;
        /// The sun and the sky shine from it.
        const SKY = 1 << 5;
        const WATER = 1 << 6;
        const SLIME = 1 << 7;
        const LAVA = 1 << 8;
        const LADDER = 1 << 9;

        const SOLID = Self::BODIES.bits() | Self::SHOTS.bits() | Self::LIGHT.bits() | Self::OPAQUE.bits();
        const LIQUID = Self::WATER.bits() | Self::SLIME.bits() | Self::LAVA.bits();
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Side {
    /// See [`Plane::packed`].
    plane: Vec4,
    /// The length of the horizontal part of its normal.
    upright: f32,
    texture: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brush {
    pub contents: Contents,
    /// The door or breakable wall that it belongs to.
    pub solid: Option<SolidId>,
    pub bounds: Bounds,
    /// Its faces, and then bevels: planes that only touch it, and keep it from growing spikes when
    /// it is widened by the size of a body.
    sides: Box<[Side]>,
    faces: usize,
}

impl Brush {
    pub fn cuboid(bounds: Bounds, contents: Contents) -> Self {
        let side = |&normal: &Vec3| {
            let offset = (normal * bounds.min).max(normal * bounds.max).element_sum();
            Side::new(normal.extend(-offset), 0)
        };
        let bevels = if contents.contains(Contents::BODIES) { &DIAGONALS[..] } else { &[] };
        let sides = AXES.iter().chain(bevels).map(side).collect();
        Self { contents, solid: None, bounds, sides, faces: AXES.len() }
    }

    /// Each face has a texture's number, which tells the light baker its colour.
    pub fn new(shape: &Polyhedron, textures: &[u16], contents: Contents) -> Self {
        let side = |(plane, &texture): (Plane, _)| Side::new(plane.packed(), texture);
        let mut sides = Vec::from_iter(shape.planes().zip(textures).map(side));
        let reach =
            |normal: DVec3| shape.corners().map(|it| it.dot(normal)).fold(f64::MIN, f64::max);
        let mut bevel = |normal: DVec3, through: Option<DVec3>| {
            if sides.iter().any(|side| side.normal().dot(normal.as_vec3()) > 0.9999) {
                return;
            }
            let plane = Plane { normal, offset: reach(normal) };
            if through.is_none_or(|point| plane.distance(point) > -EPSILON) {
                sides.push(Side::new(plane.packed(), 0));
            }
        };
        AXES.iter().chain(&DIAGONALS).for_each(|normal| bevel(normal.as_dvec3(), None));
        for [from, to] in shape.faces.iter().flat_map(|face| face.edges()) {
            let upright = DVec3::Y.cross(to - from).try_normalize();
            // The edge of a cylinder's top or bottom meets an edge on the plane of least slope.
            let sloping = upright.and_then(|it| it.cross(to - from).try_normalize());
            for normal in upright.into_iter().chain(sloping).flat_map(|it| [it, -it]) {
                bevel(normal, Some(from));
            }
        }
        let (bounds, faces) = (shape.bounds(), shape.faces.len());
        Self { contents, solid: None, bounds, sides: sides.into(), faces }
    }

    pub fn of_solid(self, solid: SolidId) -> Self {
        Self { solid: Some(solid), ..self }
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> {
        self.sides[..self.faces].iter().map(|side| Plane::unpacked(side.plane))
    }

    /// Whether `point` is inside it, or no more than `margin` outside each face.
    pub fn contains(&self, point: Vec3, margin: f32) -> bool {
        self.sides[..self.faces].iter().all(|side| side.distance(point) <= margin)
    }

    /// Where a cube first touches it along a ray, with that face's normal and texture. From inside
    /// the distance is zero.
    #[inline]
    pub(crate) fn trace_box(
        &self,
        (origin, direction): (Vec3, Vec3),
        range: f32,
        half_size: f32,
    ) -> Option<(f32, Vec3, u16)> {
        let sides = if half_size > 0.0 { &self.sides[..] } else { &self.sides[..self.faces] };
        let (mut enters, mut leaves, mut entry) = (f32::MIN, range, &sides[0]);
        for side in sides {
            let gap = side.distance(origin) - half_size * side.normal().abs().element_sum();
            let closing = -side.normal().dot(direction);
            if closing > 0.0 {
                if gap > enters * closing {
                    (enters, entry) = (gap / closing, side);
                }
            } else if gap >= 0.0 {
                return None;
            } else if gap > leaves * closing {
                leaves = gap / closing;
            }
        }
        (enters <= leaves).then(|| (enters.max(0.0), entry.normal(), entry.texture))
    }

    /// See [`World::trace_body`](sim::World::trace_body). It gives the distance and the normal.
    #[inline]
    pub(crate) fn trace_body(
        &self,
        shape: Cylinder,
        (feet, direction): (Vec3, Vec3),
        range: f32,
    ) -> Option<(f32, Vec3)> {
        let (mut entry, mut leaves, mut way_out) = (None, range, (f32::MIN, Vec3::Y));
        for side in &self.sides {
            let (gap, closing) = (side.gap(shape, feet), -side.normal().dot(direction));
            if gap > -SKIN {
                if closing <= 1e-6 || gap - closing * range > -SKIN / 2.0 {
                    return None;
                }
                // It cannot be inside until it is half a skin past every side.
                let inside = (gap + SKIN / 2.0) / closing;
                if entry.is_none_or(|(latest, _, _)| inside > latest) {
                    entry = Some((inside, gap / closing, side.normal()));
                }
            } else {
                if closing < 0.0 {
                    leaves = leaves.min((gap + SKIN) / closing);
                }
                if gap > way_out.0 {
                    way_out = (gap, side.normal());
                }
            }
        }
        match entry {
            Some((inside, touches, normal)) => {
                (inside <= leaves).then(|| (touches.max(0.0), normal))
            }
            None => Some(way_out),
        }
    }

    /// The horizontal direction and the distance that push a cylinder out, unless it would leave
    /// sooner by a floor or a ceiling.
    pub(crate) fn wall_overlap(&self, shape: Cylinder, feet: Vec3) -> Option<(Vec3, f32)> {
        let (mut nearest, mut sloping_floor) = ((Vec3::X, f32::MAX), f32::MAX);
        for side in &self.sides {
            let (depth, normal) = (-side.gap(shape, feet), side.normal());
            if depth <= SKIN {
                return None;
            }
            if !sim::is_floor(normal.abs()) {
                if depth < nearest.1 * side.upright {
                    nearest = (normal.with_y(0.0) / side.upright, depth / side.upright);
                }
            } else if side.upright > 0.0 && normal.y > 0.0 {
                sloping_floor = sloping_floor.min(depth);
            }
        }
        (nearest.1 < sloping_floor).then_some(nearest)
    }

    /// The height and normal of its top on the upright line through `point`, if that meets it.
    pub(crate) fn top_at(&self, point: Vec3) -> Option<(f32, Vec3)> {
        let above = point.with_y(self.bounds.max.y + 1.0);
        // Columns lie on the grid that brushes end on, and must not slip between two.
        let (drop, normal, _) = self.trace_box((above, Vec3::NEG_Y), f32::MAX, SKIN / 4.0)?;
        Some((above.y - drop, normal))
    }
}

impl Side {
    fn new(plane: Vec4, texture: u16) -> Self {
        Self { plane, upright: plane.truncate().xz().length(), texture }
    }

    #[inline]
    fn normal(&self) -> Vec3 {
        self.plane.truncate()
    }

    #[inline]
    fn distance(&self, point: Vec3) -> f32 {
        self.normal().dot(point) + self.plane.w
    }

    /// From the plane to the nearest point of a cylinder.
    #[inline]
    fn gap(&self, Cylinder { radius, height }: Cylinder, feet: Vec3) -> f32 {
        self.distance(feet) - radius * self.upright + (height * self.plane.y).min(0.0)
    }
}
