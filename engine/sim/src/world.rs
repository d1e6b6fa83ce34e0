//! The one interface through which rules ask about a level: traces, sight, collision and paths.

use crate::Bounds;
use crate::nav::{Area, AreaId};
use glam::Vec3;

/// Where a trace was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance: f32,
    pub point: Vec3,
    /// The unit vector out of the surface.
    pub normal: Vec3,
}

impl Hit {
    pub fn is_floor(&self) -> bool {
        is_floor(self.normal)
    }
}

/// Whether a surface is flat enough to stand on: up to about 45°.
pub fn is_floor(normal: Vec3) -> bool {
    normal.y >= 0.7
}

/// The shape of a body, as a level sees it. It is upright, and placed by its feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cylinder {
    pub radius: f32,
    pub height: f32,
}

impl Cylinder {
    pub fn bounds(self, feet: Vec3) -> Bounds {
        let half = Vec3::new(self.radius, 0.0, self.radius);
        Bounds { min: feet - half, max: feet + half.with_y(self.height) }
    }
}

/// A level's geometry. Directions are unit vectors, and lengths are in metres.
///
/// Every query takes points with their height, so an implementation may have storeys.
pub trait World {
    /// Where an axis-aligned cube, centred on `origin`, first touches something within `range`.
    fn trace_box(&self, origin: Vec3, direction: Vec3, range: f32, half_size: f32) -> Option<Hit>;

    fn trace_ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        self.trace_box(origin, direction, range, 0.0)
    }

    /// Whether nothing solid lies between two points.
    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.trace_ray(from, direction, distance).is_none()
    }

    /// Where a moving body first touches something within `range`. The point is that of its feet.
    ///
    /// If it starts inside something, the distance is negative, and the point is on its way out.
    fn trace_body(&self, shape: Cylinder, feet: Vec3, direction: Vec3, range: f32) -> Option<Hit>;

    fn fits(&self, shape: Cylinder, feet: Vec3) -> bool {
        self.trace_body(shape, feet, Vec3::Y, 0.0).is_none()
    }

    /// The horizontal direction and the distance that push a circle out of the walls at waist
    /// height. Steps and ramps are no walls.
    fn wall_overlap(&self, feet: Vec3, radius: f32) -> Option<(Vec3, f32)>;

    /// Whether something here has left the level for good.
    fn is_out_of_bounds(&self, point: Vec3) -> bool;

    /// The navigation graph, which [`Routes`](crate::nav::Routes) searches. It is never empty, and
    /// may have a separate part for each size of body.
    fn areas(&self) -> &[Area];

    /// The area for a body of this `radius` that `point` is in, or else the nearest.
    fn area_for(&self, point: Vec3, radius: f32) -> AreaId;

    /// The same for a person.
    fn area_at(&self, point: Vec3) -> AreaId {
        self.area_for(point, 0.0)
    }
}
