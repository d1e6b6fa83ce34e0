//! Portal culling: finds the cells that the eye can see into, and through what part of the picture.
//!
//! The view is narrowed through each portal in turn. Lines of sight cross cells in the order of the
//! BSP tree from front to back, so in that order each cell is visited once, however many ways lead
//! to it.

use super::frustum::is_within;
use arrayvec::ArrayVec;
use content::Bounds;
use glam::{Affine3, Vec2, Vec3, Vec4};
use level::cells::{CellId, CellPortal, Cells, Child, WORLD_REACH};
use level::{Contents, Level};
use raster::Camera;
use std::sync::Arc;

/// Windows are this much wider than the portals that they come from, as a tangent.
const WINDOW_MARGIN: f32 = 0.002;
/// In metres. Boxes count as this much larger, so that a flat one lies in the cell that it faces.
const BOX_MARGIN: f32 = 0.0005;
/// In metres. A portal whose plane is nearer to the eye is too large in the picture to narrow the view.
const MIN_DISTANCE: f32 = 0.1;
/// Nor does one that has more corners.
const MAX_CORNERS: usize = 12;
const UNREACHED: u32 = u32::MAX;

/// A rectangle of the picture, on the plane one unit ahead of the eye.
#[derive(Clone, Copy, Debug)]
struct Window {
    min: Vec2,
    max: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct Reached {
    cell: CellId,
    window: Window,
    /// The planes through the eye and the window's sides.
    sides: [Vec4; 4],
    /// How many portals came before it.
    depth: usize,
}

#[derive(Debug, Default)]
pub struct Portals {
    /// None where walls hide nothing for certain.
    cells: Option<Arc<Cells>>,
    eye: Vec3,
    to_view: Affine3,
    reached: Vec<Reached>,
    /// For each cell, its place in `reached`.
    slots: Vec<u32>,
    /// For each node, whether a cell below it has been reached.
    marks: Vec<bool>,
}

impl Portals {
    pub fn update(&mut self, camera: &Camera, level: &Level) {
        self.look_from(camera);
        let cells = level.cells();
        self.reached.clear();
        self.reached.reserve(cells.cells.len());
        self.slots.clear();
        self.slots.resize(cells.cells.len(), UNREACHED);
        self.marks.clear();
        self.marks.resize(cells.nodes.len(), false);
        // A wall that the near plane cuts hides nothing.
        let clearance = camera.near * camera.min.abs().max(camera.max.abs()).extend(1.0).length();
        let is_clear = self.eye.abs().max_element() < WORLD_REACH / 2.0
            && level.contents(self.eye, clearance, Contents::OPAQUE).is_empty();
        let start = cells.cell_at(self.eye).filter(|_| is_clear);
        self.cells = start.map(|_| cells.clone());
        if let Some(start) = start {
            self.enter(cells, start, Window { min: camera.min, max: camera.max }, 0);
            self.sweep(level, Child::Node(0));
        }
    }

    /// Goes on from every part of the floor at height zero that was seen, for a `camera` that is
    /// mirrored in it.
    pub fn reflect(&mut self, camera: &Camera, level: &Level) {
        let Some(cells) = self.cells.clone() else { return };
        let mut floors = 0;
        for index in 0..self.reached.len() {
            let Reached { cell, window, .. } = self.reached[index];
            let Bounds { min, max } = cells.cells[cell as usize].bounds;
            let floor = [min, min.with_x(max.x), max, min.with_z(max.z)].map(|it| it.with_y(0.0));
            if let Some(window) = self.narrowed(window, &floor).filter(|_| min.y <= 0.0) {
                (self.reached[floors].cell, self.reached[floors].window) = (cell, window);
                floors += 1;
            }
        }
        self.reached.truncate(floors);
        self.slots.fill(UNREACHED);
        for (slot, reached) in (0..).zip(&self.reached) {
            self.slots[reached.cell as usize] = slot;
        }
        self.look_from(camera);
        self.sweep(level, Child::Node(0));
    }

    /// The portals that the view passed through, each with how many came before it.
    pub fn used(&self) -> impl Iterator<Item = (&CellPortal, usize)> {
        self.cells.iter().flat_map(move |cells| {
            self.reached.iter().flat_map(move |reached| {
                let is_used = |it: &&CellPortal| {
                    let is_seen =
                        cells.leads_from(it, self.eye) && is_within(&reached.sides, it.bounds);
                    is_seen && self.slots[it.to as usize] != UNREACHED
                };
                cells.cells[reached.cell as usize]
                    .portals
                    .iter()
                    .filter(is_used)
                    .map(|it| (it, reached.depth))
            })
        })
    }

    /// Whether the walls may leave any of this box in sight.
    pub fn may_see(&self, bounds: Bounds) -> bool {
        let Some(cells) = &self.cells else { return true };
        let margin = Vec3::splat(BOX_MARGIN);
        let bounds = bounds.grown(margin);
        cells.any_in(
            bounds,
            |node| self.marks[node as usize],
            |cell| {
                self.reached.get(self.slots[cell as usize] as usize).is_some_and(|reached| {
                    let inside =
                        bounds.intersection(cells.cells[cell as usize].bounds.grown(margin));
                    inside.min.cmple(inside.max).all() && is_within(&reached.sides, inside)
                })
            },
        )
    }

    fn look_from(&mut self, camera: &Camera) {
        self.to_view = Affine3::from_mat4(camera.world_to_view);
        self.eye = self.to_view.inverse().translation;
    }

    fn enter(&mut self, cells: &Cells, cell: CellId, window: Window, depth: usize) {
        if let Some(Reached { window: known, .. }) =
            self.reached.get_mut(self.slots[cell as usize] as usize)
        {
            (known.min, known.max) = (known.min.min(window.min), known.max.max(window.max));
            return;
        }
        self.slots[cell as usize] = self.reached.len() as u32;
        self.reached.push(Reached { cell, window, sides: [Vec4::ZERO; 4], depth });
        let mut node = cells.cells[cell as usize].parent as usize;
        while !std::mem::replace(&mut self.marks[node], true) {
            node = cells.nodes[node].parent as usize;
        }
    }

    fn sweep(&mut self, level: &Level, child: Child) {
        match child {
            Child::Node(node) if self.marks[node as usize] => {
                let node = &level.cells().nodes[node as usize];
                let near = node.side_of(self.eye);
                self.sweep(level, node.children[near]);
                self.sweep(level, node.children[1 - near]);
            }
            Child::Cell(cell) if self.slots[cell as usize] != UNREACHED => self.leave(level, cell),
            _ => {}
        }
    }

    fn leave(&mut self, level: &Level, cell: CellId) {
        let (cells, reached) =
            (level.cells(), &mut self.reached[self.slots[cell as usize] as usize]);
        let to_world = self.to_view.matrix3.transpose();
        reached.sides = reached
            .window
            .sides()
            .map(|side| (to_world * side).extend(side.dot(self.to_view.translation)));
        let Reached { window, sides, depth, .. } = *reached;
        for portal in &cells.cells[cell as usize].portals {
            if !(cells.leads_from(portal, self.eye)
                && level.is_open(portal)
                && is_within(&sides, portal.bounds))
            {
                continue;
            }
            let is_near = cells.nodes[portal.node as usize].plane.dot(self.eye.extend(1.0)).abs()
                < MIN_DISTANCE;
            if let Some(window) =
                if is_near { Some(window) } else { self.narrowed(window, &portal.corners) }
            {
                self.enter(cells, portal.to, window, depth + 1);
            }
        }
    }

    /// The window round the part of a polygon that shows through another.
    fn narrowed(&self, window: Window, corners: &[Vec3]) -> Option<Window> {
        type Corners = ArrayVec<Vec3, { 2 * MAX_CORNERS }>;
        if corners.len() > MAX_CORNERS {
            return Some(window);
        }
        let mut polygon =
            Corners::from_iter(corners.iter().map(|&it| self.to_view.transform_point3(it)));
        // Clipping makes a window only a little tighter, so it is left to polygons that reach behind the eye.
        let is_ahead = polygon.iter().all(|corner| corner.z < -MIN_DISTANCE);
        for side in window.sides().into_iter().filter(|_| !is_ahead) {
            if polygon.iter().all(|corner| corner.dot(side) >= 0.0) {
                continue;
            }
            let (mut from, mut clipped) = (*polygon.last()?, Corners::new());
            for &to in &polygon {
                let (before, after) = (from.dot(side), to.dot(side));
                let crossing = ((before < 0.0) != (after < 0.0))
                    .then(|| from.lerp(to, before / (before - after)));
                clipped.extend(
                    crossing
                        .into_iter()
                        .chain((after >= 0.0).then_some(to))
                        .take(clipped.remaining_capacity()),
                );
                from = to;
            }
            polygon = clipped;
        }
        let points = polygon.iter().map(|corner| corner.truncate() * (-corner.z).max(1e-6).recip());
        let (min, max) = points.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let overlaps =
            (min - WINDOW_MARGIN).cmple(window.max) & (max + WINDOW_MARGIN).cmpge(window.min);
        let clamped = |point: Vec2| point.max(window.min).min(window.max);
        (overlaps.all() || !is_ahead).then(|| Window { min: clamped(min), max: clamped(max) })
    }
}

impl Window {
    /// In view space, facing in. They are a little wide.
    fn sides(self) -> [Vec3; 4] {
        let (min, max) = (self.min - WINDOW_MARGIN, self.max + WINDOW_MARGIN);
        [
            Vec3::new(1.0, 0.0, min.x),
            Vec3::new(-1.0, 0.0, -max.x),
            Vec3::new(0.0, 1.0, min.y),
            Vec3::new(0.0, -1.0, -max.y),
        ]
    }
}
