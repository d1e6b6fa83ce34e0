//! The maze as boxes: what rays hit and what bodies bump into.

use super::{
    BREACH_WIDTH, CELL_SIZE, Cell, Edge, Maze, PILLAR_WIDTH, Side, WALL_HEIGHT, WALL_THICKNESS,
    edge_owner,
};
use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use sim::nav::{Area, AreaId};
use sim::{Hit, World};

/// In metres. Less than half a wall, so a body is always pushed out on the side that it came from.
const LONGEST_MOVE: f32 = 0.4;
/// In metres above or beyond the maze, where a stray projectile is given up.
const BOUNDS_MARGIN: f32 = 60.0;

/// A rectangle of ground, in X and Z, that is solid up to the height of the walls.
#[derive(Clone, Copy)]
struct Block {
    min: Vec2,
    max: Vec2,
}

impl World for Maze {
    fn trace_box(&self, origin: Vec3, direction: Vec3, range: f32, half_size: f32) -> Option<Hit> {
        let drop = (origin.y - half_size).max(0.0);
        let ground = (direction.y < 0.0).then(|| (drop / -direction.y, Vec3::Y));
        let mut nearest = ground.filter(|&(distance, _)| distance <= range);
        let mut range = nearest.map_or(range, |(distance, _)| distance);

        let inverse = direction.map(|d| if d.abs() > 1e-12 { d.recip() } else { 1e12 });
        let sideways = if inverse.x > 0.0 { Side::East } else { Side::West };
        let lengthways = if inverse.z > 0.0 { Side::South } else { Side::North };
        let mut cell = Cell::at(origin);
        // Enough steps to cross the maze from just outside it, so that an endless ray ends.
        for _ in 0..self.width + self.depth + 4 {
            self.blocks_of(cell, |block| {
                if let Some(hit) = block
                    .entry(origin, inverse, half_size)
                    .filter(|&(distance, _)| distance <= range)
                {
                    (nearest, range) = (Some(hit), hit.0);
                }
            });
            let leaves_x = (cell.doorway(sideways).x - origin.x) * inverse.x;
            let leaves_z = (cell.doorway(lengthways).z - origin.z) * inverse.z;
            if leaves_x.min(leaves_z) >= range {
                break;
            }
            cell = cell.neighbour(if leaves_x < leaves_z { sideways } else { lengthways });
        }
        nearest.map(|(distance, normal)| Hit {
            distance,
            point: origin + direction * distance,
            normal,
        })
    }

    fn penetration(&self, feet: Vec3, radius: f32) -> Option<(Vec3, f32)> {
        if feet.y < WALL_HEIGHT { self.overlap(feet, radius) } else { None }
    }

    fn floor_below(&self, feet: Vec3, radius: f32) -> f32 {
        let over_wall = feet.y >= WALL_HEIGHT && self.overlap(feet, radius).is_some();
        if over_wall { WALL_HEIGHT } else { 0.0 }
    }

    fn longest_move(&self) -> f32 {
        LONGEST_MOVE
    }

    fn confine(&self, point: Vec3) -> Vec3 {
        point.clamp(Vec3::ZERO, self.extent().with_y(f32::MAX))
    }

    fn is_out_of_bounds(&self, point: Vec3) -> bool {
        point.clamp(Vec3::ZERO, self.extent()).distance_squared(point)
            > BOUNDS_MARGIN * BOUNDS_MARGIN
    }

    fn areas(&self) -> &[Area] {
        &self.areas
    }

    fn area_at(&self, point: Vec3) -> AreaId {
        self.index(self.cell_at(point))
    }
}

impl Maze {
    /// The horizontal direction and the distance that push a circle, of a radius up to 3 m, out of
    /// the walls as seen from above. The height of `centre` is ignored.
    ///
    /// Here walls are as thick as their pillars, which leaves no ledge for a sliding body to catch
    /// on.
    pub fn overlap(&self, centre: Vec3, radius: f32) -> Option<(Vec3, f32)> {
        let corner = Cell::at(centre + Vec3::splat(CELL_SIZE / 2.0));
        let offset = corner.corner() - centre;
        // Walls stand only on grid lines, and most bodies are well clear of those.
        let is_clear = offset.xz().abs().min_element() > radius + PILLAR_WIDTH;
        if is_clear || !self.has_pillar(corner.x, corner.z) {
            return None;
        }
        let mut deepest = Block::pillar(corner).overlap(centre.xz(), radius);
        let mut consider = |block: Block| {
            let overlap = block.overlap(centre.xz(), radius);
            if overlap.map(|(_, depth)| depth) > deepest.map(|(_, depth)| depth) {
                deepest = overlap;
            }
        };
        // Only the two walls of this cell that meet at the nearest corner can be nearer than its
        // pillar.
        let cell = Cell::at(centre);
        let sideways = if offset.x > 0.0 { Side::East } else { Side::West };
        let lengthways = if offset.z > 0.0 { Side::South } else { Side::North };
        for side in [sideways, lengthways] {
            self.wall_blocks(cell, side, PILLAR_WIDTH, &mut consider);
        }
        deepest.map(|(normal, depth)| (Vec3::new(normal.x, 0.0, normal.y), depth))
    }

    fn blocks_of(&self, cell: Cell, mut visit: impl FnMut(Block)) {
        for side in Side::ALL {
            self.wall_blocks(cell, side, WALL_THICKNESS, &mut visit);
        }
        for (x, z) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            if self.has_pillar(cell.x + x, cell.z + z) {
                visit(Block::pillar(Cell::new(cell.x + x, cell.z + z)));
            }
        }
    }

    fn wall_blocks(&self, cell: Cell, side: Side, thickness: f32, visit: &mut impl FnMut(Block)) {
        const STUB: f32 = (CELL_SIZE - BREACH_WIDTH) / 2.0;
        let spans: &[(f32, f32)] = match self.edge(cell, side) {
            Edge::Open => return,
            Edge::Wall => &[(0.0, CELL_SIZE)],
            Edge::Breached { .. } => &[(0.0, STUB), (CELL_SIZE - STUB, CELL_SIZE)],
        };
        let (owner, north) = edge_owner(cell, side);
        let along = if north { Vec2::X } else { Vec2::Y };
        let (start, across) = (owner.corner().xz(), along.yx() * (thickness / 2.0));
        for &(from, to) in spans {
            visit(Block { min: start + along * from - across, max: start + along * to + across });
        }
    }
}

impl Block {
    fn pillar(corner: Cell) -> Self {
        let centre = corner.corner().xz();
        Self { min: centre - PILLAR_WIDTH / 2.0, max: centre + PILLAR_WIDTH / 2.0 }
    }

    /// How far along a ray the block begins (zero from inside it), and that face's normal.
    fn entry(self, origin: Vec3, inverse_direction: Vec3, half_size: f32) -> Option<(f32, Vec3)> {
        let low = Vec3::new(self.min.x, -1.0, self.min.y) - half_size;
        let high = Vec3::new(self.max.x, WALL_HEIGHT, self.max.y) + half_size;
        let [low, high] = [low, high].map(|corner| (corner - origin) * inverse_direction);
        let enters = low.min(high);
        let (enter, leave) = (enters.max_element(), low.max(high).min_element());
        (enter <= leave && leave > 0.0).then(|| {
            let axis = enters.max_position();
            (enter.max(0.0), Vec3::AXES[axis] * -inverse_direction[axis].signum())
        })
    }

    fn overlap(self, centre: Vec2, radius: f32) -> Option<(Vec2, f32)> {
        let away = centre - centre.clamp(self.min, self.max);
        if away.length_squared() >= radius * radius {
            return None;
        }
        let distance = away.length();
        if distance > 0.0 {
            return Some((away / distance, radius - distance));
        }
        let (below, above) = (centre - self.min, self.max - centre);
        [(Vec2::NEG_X, below.x), (Vec2::NEG_Y, below.y), (Vec2::X, above.x), (Vec2::Y, above.y)]
            .into_iter()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(normal, inside)| (normal, inside + radius))
    }
}
