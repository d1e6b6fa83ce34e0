//! Portal culling: finds the rooms that an eye below the tops of the walls can see into.
//!
//! Walls are all of one height, so the problem is two-dimensional. The view is narrowed through
//! each opening in turn. Each quadrant is swept by itself: within one, every line of sight crosses
//! rooms in the same two directions, so rooms can be taken in order of distance and each is visited
//! once, however many ways lead to it.
//!
//! An eye under the ground belongs to a reflection. Walls count as reaching down for it, since the
//! main view hides whatever it sees beneath them.

use super::frustum::Frustum;
use content::Bounds;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::maze::{CELL_SIZE, Cell, Maze, PILLAR_WIDTH, Side, WALL_HEIGHT};

/// In metres. Openings count as this much wider, and walls as this much lower, than they are.
const MARGIN: f32 = 0.05;
/// In metres. An eye that is nearer than this to a wall may see into it or over it.
const CLEARANCE: f32 = 0.2;
/// In metres. Keeps bearings defined for an eye that stands exactly in an opening.
const MIN_DISTANCE: f32 = 1e-4;

/// A range of bearings within a quadrant, from 0 (along X) to 1 (along Z).
#[derive(Clone, Copy, Debug)]
struct Wedge {
    from: f32,
    to: f32,
}

/// The part of an opening that the view passed through.
#[derive(Clone, Copy, Debug)]
pub struct Portal {
    /// On the ground.
    pub ends: [Vec3; 2],
    /// How many openings come before it.
    pub depth: u32,
}

#[derive(Debug, Default)]
pub struct Portals {
    eye: Vec3,
    /// Cells along X and Z, or none where walls hide nothing for certain.
    size: Option<(i32, i32)>,
    reached: Vec<bool>,
    /// The rooms of the current quadrant, nearest first.
    queue: Vec<(Cell, Wedge)>,
    used: Vec<Portal>,
}

impl Portals {
    pub fn update(&mut self, frustum: &Frustum, maze: &Maze) {
        let eye = frustum.eye;
        self.eye = eye;
        self.used.clear();
        let is_enclosed = eye.y.abs() < WALL_HEIGHT - CLEARANCE
            && maze.contains(Cell::at(eye))
            && maze.overlap(eye, CLEARANCE).is_none();
        self.size = is_enclosed.then(|| (maze.width(), maze.depth()));
        if is_enclosed {
            self.reached.clear();
            self.reached.resize(maze.cell_count(), false);
            for sideways in [Side::East, Side::West] {
                for lengthways in [Side::North, Side::South] {
                    self.sweep(frustum, maze, [sideways, lengthways]);
                }
            }
        }
    }

    pub fn used(&self) -> &[Portal] {
        &self.used
    }

    /// Whether the walls may leave any of this box in sight.
    pub fn may_see(&self, bounds: Bounds) -> bool {
        let Some((width, depth)) = self.size else { return true };
        // A line of sight to something tall only has to get as far as the place where it rises
        // above the walls, so the box is drawn in toward the eye until its top is level with them.
        let (headroom, rise) = (WALL_HEIGHT - MARGIN - self.eye.y, bounds.max.y - self.eye.y);
        let share = if rise > headroom { headroom / rise } else { 1.0 };
        let [first, last] = [bounds.min, bounds.max].map(|p| Cell::at(self.eye.lerp(p, share)));
        (first.z.max(0)..=last.z.min(depth - 1)).any(|z| {
            (first.x.max(0)..=last.x.min(width - 1)).any(|x| self.reached[(z * width + x) as usize])
        })
    }

    fn sweep(&mut self, frustum: &Frustum, maze: &Maze, onward: [Side; 2]) {
        let start = Cell::at(self.eye);
        self.queue.clear();
        self.queue.push((start, Wedge { from: 0.0, to: 1.0 }));
        let mut next = 0;
        while let Some(&(cell, wedge)) = self.queue.get(next) {
            next += 1;
            self.reached[maze.index(cell)] = true;
            for (side, along) in [(onward[0], onward[1]), (onward[1], onward[0])] {
                let Some((ends, wedge)) = opening(maze, cell, side, along)
                    .and_then(|ends| clip_to_frustum(frustum, ends))
                    .and_then(|ends| self.narrow(wedge, ends, side, along))
                else {
                    continue;
                };
                let depth = cell.x.abs_diff(start.x) + cell.z.abs_diff(start.z);
                self.used.push(Portal { ends, depth });
                let beyond = cell.neighbour(side);
                match self.queue[next..].iter_mut().find(|(queued, _)| *queued == beyond) {
                    Some((_, other)) => {
                        (other.from, other.to) =
                            (other.from.min(wedge.from), other.to.max(wedge.to));
                    }
                    None => self.queue.push((beyond, wedge)),
                }
            }
        }
    }

    /// Clips an opening and a wedge to each other.
    fn narrow(
        &self,
        wedge: Wedge,
        ends: [Vec3; 2],
        side: Side,
        along: Side,
    ) -> Option<([Vec3; 2], Wedge)> {
        let ahead = (ends[0] - self.eye).dot(side.outward()).max(MIN_DISTANCE);
        let [near, far] = ends.map(|end| (end - self.eye).dot(along.outward()));
        // Here bearings run from straight through the opening (0) to along it (1).
        let turned = |w: Wedge| match side {
            Side::East | Side::West => w,
            Side::North | Side::South => Wedge { from: 1.0 - w.to, to: 1.0 - w.from },
        };
        let bearing = |aside: f32| aside.max(0.0) / (ahead + aside.max(0.0));
        let wedge = turned(wedge);
        let (from, to) = (wedge.from.max(bearing(near)), wedge.to.min(bearing(far)));
        let end_at = |bearing: f32| {
            ends[0] + along.outward() * ((ahead * bearing / (1.0 - bearing)).min(far) - near)
        };
        (far >= 0.0 && from <= to).then(|| ([from, to].map(end_at), turned(Wedge { from, to })))
    }
}

/// The ends of the way out through one side of a cell, in the order of `along`. The jagged remains
/// of a breached wall are not trusted to hide anything.
fn opening(maze: &Maze, cell: Cell, side: Side, along: Side) -> Option<[Vec3; 2]> {
    maze.is_passable(cell, side).then(|| {
        let middle = cell.doorway(side);
        [-along.outward(), along.outward()].map(|toward| {
            let corner = Cell::at(middle + toward * (CELL_SIZE / 2.0) + 1.0);
            let pillar = if maze.has_pillar(corner.x, corner.z) { PILLAR_WIDTH / 2.0 } else { 0.0 };
            middle + toward * (CELL_SIZE / 2.0 - pillar + MARGIN)
        })
    })
}

/// The part of an opening that is in view at some height below the tops of the walls.
fn clip_to_frustum(frustum: &Frustum, ends: [Vec3; 2]) -> Option<[Vec3; 2]> {
    let lowest = if frustum.eye.y < 0.0 { -WALL_HEIGHT } else { 0.0 };
    frustum.sides.iter().try_fold(ends, |[a, b], side| {
        let at_best_height = side.w + (side.y * WALL_HEIGHT).max(side.y * lowest);
        let [inside_a, inside_b] =
            [a, b].map(|end| Vec2::new(side.x, side.z).dot(end.xz()) + at_best_height);
        let crossing = || a.lerp(b, inside_a / (inside_a - inside_b));
        match (inside_a >= 0.0, inside_b >= 0.0) {
            (true, true) => Some([a, b]),
            (true, false) => Some([a, crossing()]),
            (false, true) => Some([crossing(), b]),
            (false, false) => None,
        }
    })
}
