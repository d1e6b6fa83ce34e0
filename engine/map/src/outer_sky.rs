//! The sky faces that enclose a sealed map. They have nothing behind them to hide.

use crate::compiled::{Face, Look, Map};
use glam::Vec3;
use sim::Bounds;

/// In metres: more than chunks' bounds have to spare.
const TOLERANCE: f32 = 0.05;

pub struct OuterSky {
    /// The map's first sky. Faces of any other do not count.
    pub surface: usize,
    /// Those of all faces, wherever they may move.
    pub bounds: Bounds,
}

impl OuterSky {
    pub fn of(map: &Map) -> Option<Self> {
        let surface = map.surfaces.iter().position(|it| it.look == Look::Sky)?;
        let bounds = Bounds::union_of(map.chunks.iter().map(|it| map.swept(it.solid, it.bounds)));
        map.leak.is_empty().then_some(Self { surface, bounds })
    }

    pub fn has(&self, face: &Face) -> bool {
        let is_in_front = |corner: &Vec3| (corner - face.corners[0]).dot(face.normal) > -TOLERANCE;
        face.surface == self.surface && self.bounds.corners().iter().all(is_in_front)
    }
}
