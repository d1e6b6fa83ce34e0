//! An indoor level in play.

use crate::cells::{CellPortal, Cells};
use crate::{Collision, Contact, Contents, Grouped, Navigation, SolidId, SolidState, Wall};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use sim::hash::StateHasher;
use sim::nav::{Area, AreaId, Passage, Portal};
use sim::{Bounds, Cylinder, Hit, World};
use std::sync::Arc;

/// In metres beyond the level, where a stray projectile or a falling body is given up.
const BOUNDS_MARGIN: f32 = 60.0;

/// In metres.
const REMOTE_DISTANCE: f32 = 12.0;

/// A part of a level that moves or breaks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Solid {
    pub kind: SolidKind,
    /// Where it was built. For a wall that is breached, the gap.
    pub bounds: Bounds,
    /// The farthest that it moves.
    pub travel: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SolidKind {
    /// Dynamite opens it.
    Breakable,
    /// It opens to whoever comes near, so paths lead through it.
    Automatic,
    /// Paths lead through it only while it is wide open.
    #[default]
    Triggered,
}

/// Clones share all but the states of the solids and of the paths through them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    collision: Arc<Collision>,
    cells: Arc<Cells>,
    solids: Arc<[Solid]>,
    outline: Arc<Grouped<Wall>>,
    navigation: Navigation,
    states: Vec<SolidState>,
    revision: u32,
}

impl Level {
    pub fn new(
        collision: Collision,
        solids: Vec<Solid>,
        cells: Cells,
        navigation: Navigation,
        outline: Vec<Wall>,
    ) -> Self {
        let states = vec![SolidState::default(); solids.len()];
        let (collision, cells, solids) = (collision.into(), cells.into(), solids.into());
        let outline = Grouped::new(outline, Wall::bounds).into();
        Self { collision, cells, solids, outline, navigation, states, revision: 0 }
    }

    /// Of all that can be played in.
    pub fn bounds(&self) -> Bounds {
        self.cells.bounds
    }

    pub fn cells(&self) -> &Arc<Cells> {
        &self.cells
    }

    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    pub fn state(&self, solid: SolidId) -> SolidState {
        self.states[solid as usize]
    }

    /// Whether a solid is where it was built, and has been since the tick before.
    pub fn is_in_place(&self, solid: SolidId) -> bool {
        self.state(solid) == SolidState::default()
    }

    pub fn is_open(&self, portal: &CellPortal) -> bool {
        portal.covered_by.is_empty() || !portal.covered_by.iter().all(|&it| self.is_in_place(it))
    }

    /// Changes whenever a path opens or closes.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The walls that stand within `bounds`, and some that are near.
    pub fn outline(&self, bounds: Bounds) -> impl Iterator<Item = &Wall> {
        let near = self.outline.search(move |group| group.overlaps(&bounds));
        near.filter(|wall| wall.solid.is_none_or(|solid| self.is_in_place(solid)))
    }

    /// Puts a solid `offset` from where it was built. `previous` is where it was a tick ago.
    pub fn move_solid(&mut self, solid: SolidId, [previous, offset]: [Vec3; 2]) {
        let Solid { kind, travel, .. } = self.solids[solid as usize];
        let state = &mut self.states[solid as usize];
        let was_open = state.offset == travel;
        (state.previous, state.offset) = (previous, offset);
        if kind == SolidKind::Triggered && was_open != (offset == travel) && !state.is_gone {
            self.set_passage(solid, if was_open { Passage::Shut } else { Passage::Wide });
        }
    }

    /// Tells whether it still stood.
    pub fn remove_solid(&mut self, solid: SolidId) -> bool {
        let stood = !std::mem::replace(&mut self.states[solid as usize].is_gone, true);
        if stood {
            self.set_passage(solid, Passage::Narrow);
        }
        stood
    }

    /// What stands in a portal of the navigation graph, or once did.
    pub fn barrier(&self, portal: &Portal) -> Option<SolidId> {
        self.navigation.barrier(portal)
    }

    /// The nearest standing breakable solid that is in sight and within `reach` of `point`.
    pub fn breakable_near(&self, point: Vec3, reach: f32) -> Option<SolidId> {
        let standing = (0..)
            .zip(&*self.solids)
            .filter(|&(id, solid)| solid.kind == SolidKind::Breakable && !self.state(id).is_gone);
        let near = standing.filter_map(|(id, solid)| {
            let distance = solid.bounds.nearest(point).distance(point);
            // Its very edge may lie in the wall round it.
            let spot = solid.bounds.nearest(point).move_towards(solid.bounds.center(), 0.2);
            let (direction, range) = (spot - point).normalize_and_length();
            let is_seen = || {
                self.trace(point, direction, range, Contents::SHOTS)
                    .is_none_or(|it| it.solid == Some(id))
            };
            (distance <= reach && is_seen()).then_some((id, distance))
        });
        sim::min_by_cost(near, |&(_, distance)| distance).map(|(id, _)| id)
    }

    /// The first brush along a ray that has any of `contents`.
    pub fn trace(
        &self,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        contents: Contents,
    ) -> Option<Contact> {
        self.collision.trace_box(&self.states, (origin, direction), (range, 0.0), contents)
    }

    /// Whether no floor that is walked on comes near. Such a place is lit more coarsely.
    pub fn is_remote(&self, bounds: Bounds) -> bool {
        !self.navigation.has_floor_in(bounds.grown(Vec3::splat(REMOTE_DISTANCE)))
    }

    /// Whether nothing but the sky is above a point.
    pub fn is_under_sky(&self, point: Vec3) -> bool {
        let above = self.trace(point, Vec3::Y, self.bounds().size().y, Contents::SHOTS);
        above.is_none_or(|it| !self.contents(it.hit.point, 0.05, Contents::SKY).is_empty())
    }

    /// Which of `contents` are within `margin` of `point`.
    pub fn contents(&self, point: Vec3, margin: f32, contents: Contents) -> Contents {
        self.collision.contents(&self.states, point, margin, contents)
    }

    /// Whether a body is inside one solid, or no more than `gap` above it.
    pub fn touches(&self, solid: SolidId, shape: Cylinder, feet: Vec3, gap: f32) -> bool {
        let probe = (feet, Vec3::NEG_Y, gap);
        self.collision
            .trace_body(&self.states, shape, probe, |it| it.solid == Some(solid))
            .is_some()
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        for state in &self.states {
            hasher.point(state.offset).u32s([state.is_gone.into()]);
        }
    }

    fn set_passage(&mut self, solid: SolidId, passage: Passage) {
        self.navigation.set_passage(solid, passage);
        self.revision += 1;
    }
}

impl World for Level {
    fn trace_box(&self, origin: Vec3, direction: Vec3, range: f32, half_size: f32) -> Option<Hit> {
        let ray = (origin, direction);
        self.collision
            .trace_box(&self.states, ray, (range, half_size), Contents::SHOTS)
            .map(|it| it.hit)
    }

    fn trace_body(&self, shape: Cylinder, feet: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        self.collision.trace_body(&self.states, shape, (feet, direction, range), |_| true)
    }

    fn wall_overlap(&self, feet: Vec3, radius: f32) -> Option<(Vec3, f32)> {
        self.collision.wall_overlap(&self.states, feet, radius)
    }

    fn is_out_of_bounds(&self, point: Vec3) -> bool {
        self.bounds().nearest(point).distance_squared(point) > BOUNDS_MARGIN * BOUNDS_MARGIN
    }

    fn areas(&self) -> &[Area] {
        self.navigation.areas()
    }

    fn area_for(&self, point: Vec3, radius: f32) -> AreaId {
        self.navigation.area_for(point, radius)
    }
}
