//! Traces rays and bodies through a level's brushes.

use crate::brush::{Brush, Contents, SKIN};
use crate::bvh::Bvh;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use sim::{Bounds, Cylinder, Hit};

/// In metres: the most that one trace moves a body out of a brush, so that it never pops through one.
const MAX_PUSH: f32 = 0.1;
/// In metres above the feet: the part of a body that only walls reach.
const WAIST: [f32; 2] = [0.7, 1.2];
const FOR_RAYS: Contents = Contents::SHOTS.union(Contents::LIGHT).union(Contents::OPAQUE);
const FOR_BODIES: Contents = Contents::BODIES.union(Contents::LIQUID).union(Contents::LADDER);

/// Numbers the parts of a level that move or break.
pub type SolidId = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SolidState {
    /// From where it was built.
    pub offset: Vec3,
    /// The same a tick ago.
    pub previous: Vec3,
    pub is_gone: bool,
}

impl SolidState {
    /// `fraction` of the way from the tick before to this one.
    pub fn offset_at(self, fraction: f32) -> Vec3 {
        self.previous.lerp(self.offset, fraction)
    }
}

/// A [`Hit`], with what was hit.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub hit: Hit,
    pub contents: Contents,
    pub solid: Option<SolidId>,
    pub texture: u16,
}

/// Each query takes the states of the solids. Those that have none are left out.
#[derive(Debug, Serialize, Deserialize)]
pub struct Collision {
    brushes: Vec<Brush>,
    for_rays: Bvh,
    for_bodies: Bvh,
}

impl Collision {
    /// `travel` is the farthest that a solid moves.
    pub fn new(brushes: Vec<Brush>, travel: impl Fn(SolidId) -> Vec3) -> Self {
        let [for_rays, for_bodies] = [FOR_RAYS, FOR_BODIES].map(|wanted| {
            let chosen = brushes.iter().enumerate().filter(|it| it.1.contents.intersects(wanted));
            Bvh::new(chosen.map(|(index, Brush { bounds, solid, .. })| {
                let swept = bounds.union(bounds.moved(solid.map_or(Vec3::ZERO, &travel)));
                (index, swept.grown(Vec3::splat(SKIN)))
            }))
        });
        Self { brushes, for_rays, for_bodies }
    }

    /// Visits the brushes with any of `contents` that may overlap `bounds`, wherever they have moved.
    #[inline]
    pub fn brushes_in<'a>(
        &'a self,
        bounds: Bounds,
        contents: Contents,
        mut visit: impl FnMut(&'a Brush),
    ) {
        let tree = if contents.intersects(FOR_BODIES) { &self.for_bodies } else { &self.for_rays };
        tree.overlapping(bounds, |index| {
            if self.brushes[index].contents.intersects(contents) {
                visit(&self.brushes[index]);
            }
        });
    }

    /// Which of `contents` are within `margin` of `point`. They must all be for rays, or all for bodies.
    pub fn contents(
        &self,
        states: &[SolidState],
        point: Vec3,
        margin: f32,
        contents: Contents,
    ) -> Contents {
        let mut found = Contents::empty();
        self.brushes_in(Bounds::point(point).grown(Vec3::splat(margin)), contents, |brush| {
            if offset_of(brush, states).is_some_and(|it| brush.contains(point - it, margin)) {
                found |= brush.contents & contents;
            }
        });
        found
    }

    /// The first brush with any of `contents` that a cube touches along a ray.
    pub fn trace_box(
        &self,
        states: &[SolidState],
        (origin, direction): (Vec3, Vec3),
        (range, half_size): (f32, f32),
        contents: Contents,
    ) -> Option<Contact> {
        let mut nearest = None;
        self.for_rays.along(
            (origin, direction),
            (range, Vec3::splat(half_size)),
            |index, range| {
                let brush = &self.brushes[index];
                let offset =
                    offset_of(brush, states).filter(|_| brush.contents.intersects(contents));
                let found = offset
                    .and_then(|it| brush.trace_box((origin - it, direction), range, half_size));
                nearest = found.map(|found| (brush, found)).or(nearest);
                found.map_or(range, |(distance, ..)| distance)
            },
        );
        nearest.map(|(&Brush { contents, solid, .. }, (distance, normal, texture))| {
            let hit = Hit { distance, point: origin + direction * distance, normal };
            Contact { hit, contents, solid, texture }
        })
    }

    /// See [`World::trace_body`](sim::World::trace_body). Only the brushes that `counts` accepts stop it.
    pub fn trace_body(
        &self,
        states: &[SolidState],
        shape: Cylinder,
        (feet, direction, range): (Vec3, Vec3, f32),
        counts: impl Fn(&Brush) -> bool,
    ) -> Option<Hit> {
        let (start, mut nearest) = (shape.bounds(feet), None::<(f32, Vec3)>);
        self.brushes_in(start.union(start.moved(direction * range)), Contents::BODIES, |brush| {
            let offset = offset_of(brush, states).filter(|_| counts(brush));
            let found =
                offset.and_then(|it| brush.trace_body(shape, (feet - it, direction), range));
            // Of two that it touches at once, the flatter may be stood on.
            let order = |(distance, normal): (f32, Vec3)| (distance, -normal.y);
            if found.is_some_and(|found| nearest.is_none_or(|it| order(found) < order(it))) {
                nearest = found;
            }
        });
        nearest.map(|(distance, normal)| {
            let way = if distance < 0.0 {
                normal * MAX_PUSH.min(-distance)
            } else {
                direction * distance
            };
            Hit { distance, point: feet + way, normal }
        })
    }

    /// See [`World::wall_overlap`](sim::World::wall_overlap).
    pub fn wall_overlap(
        &self,
        states: &[SolidState],
        feet: Vec3,
        radius: f32,
    ) -> Option<(Vec3, f32)> {
        let (shape, waist) =
            (Cylinder { radius, height: WAIST[1] - WAIST[0] }, feet + Vec3::Y * WAIST[0]);
        let mut deepest = None::<(Vec3, f32)>;
        self.brushes_in(shape.bounds(waist), Contents::BODIES, |brush| {
            let found =
                offset_of(brush, states).and_then(|it| brush.wall_overlap(shape, waist - it));
            if found.map(|(_, depth)| depth) > deepest.map(|(_, depth)| depth) {
                deepest = found;
            }
        });
        deepest
    }
}

/// How far a brush has moved, unless it is gone.
#[inline]
fn offset_of(brush: &Brush, states: &[SolidState]) -> Option<Vec3> {
    let Some(solid) = brush.solid else { return Some(Vec3::ZERO) };
    states.get(solid as usize).filter(|state| !state.is_gone).map(|state| state.offset)
}
