//! The soot that explosions leave on walls and floors.

use crate::context::RenderContext;
use crate::decal::Decal;
use content::SpriteId;
use glam::{Vec2, Vec3, Vec4};
use level::{Contents, Level, SolidId};
use sim::Hit;
use std::collections::VecDeque;

/// Past this many, the oldest goes.
const MAX_MARKS: usize = 40;
/// A new mark replaces any nearer than this share of its size, which limits overdraw.
const MIN_SPACING: f32 = 0.55;
const SOOT: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.92);
/// A mark is cropped to its surface, which is felt for at this many places to each side, and
/// from this many metres off it.
const PROBES: u8 = 12;
const PROBE_HEIGHT: f32 = 0.03;

struct Mark {
    hit: Hit,
    decal: Decal,
    /// What it is on. It goes when that moves or breaks.
    solid: Option<SolidId>,
}

pub struct Scorches(VecDeque<Mark>);

impl Default for Scorches {
    fn default() -> Self {
        Self(VecDeque::with_capacity(MAX_MARKS))
    }
}

impl Scorches {
    /// Marks the surface within `reach` metres behind `point`, if there is one. `normal` faces away
    /// from it, and `size` is the mark's width.
    pub fn add(&mut self, level: &Level, point: Vec3, normal: Vec3, reach: f32, size: f32) {
        let contact = level.trace(point, -normal, reach, Contents::SHOTS);
        let Some(contact) = contact.filter(|it| !it.contents.contains(Contents::SKY)) else {
            return;
        };
        let hit = contact.hit;
        let right = Vec3::Y.cross(hit.normal).normalize_or(Vec3::X) * size;
        let down = right.cross(hit.normal);
        let mut solid = contact.solid;
        let mut room = |way: Vec3| {
            let is_borne = |&step: &u8| {
                let above = hit.point
                    + way * (f32::from(step) / f32::from(2 * PROBES))
                    + hit.normal * PROBE_HEIGHT;
                let under = level.trace(above, -hit.normal, 2.0 * PROBE_HEIGHT, Contents::SHOTS);
                solid = solid.or(under.and_then(|it| it.solid));
                under.is_some_and(|it| it.hit.distance > PROBE_HEIGHT / 2.0)
            };
            (1..=PROBES).take_while(is_borne).count() as f32 / f32::from(2 * PROBES)
        };
        let (from, to) =
            (-Vec2::new(room(-right), room(-down)), Vec2::new(room(right), room(down)));
        let corners = [from, from.with_y(to.y), to, to.with_y(from.y)]
            .map(|it| hit.point + right * it.x + down * it.y);
        let decal = Decal {
            id: SpriteId::Scorch,
            corners,
            crop: [from + 0.5, to + 0.5],
            color: SOOT,
            additive: false,
        };
        self.0.retain(|old| {
            old.hit.normal != hit.normal || old.hit.point.distance(hit.point) > size * MIN_SPACING
        });
        if self.0.len() == MAX_MARKS {
            self.0.pop_front();
        }
        self.0.push_back(Mark { hit, decal, solid });
    }

    /// Removes those whose wall has moved or gone.
    pub fn update(&mut self, level: &Level) {
        self.0.retain(|mark| mark.solid.is_none_or(|solid| level.is_in_place(solid)));
    }

    pub fn draw(&self, context: &mut RenderContext) {
        if context.options.scorch {
            self.0.iter().for_each(|mark| context.decal(&mark.decal));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use level::maze::{Cell, Maze, Side, WALL_HEIGHT};

    fn shoot(marks: &mut Scorches, level: &Level, target: Vec3) {
        let from = Cell::new(0, 0).centre().with_y(1.5);
        marks.add(level, from, (from - target).normalize(), 20.0, 3.0);
    }

    #[test]
    fn a_mark_stays_on_its_wall_does_not_pile_up_and_falls_with_it() {
        let mut maze = Maze::open(2, 1);
        maze.build_wall(Cell::new(0, 0), Side::East);
        let (mut level, mut marks) = (maze.level(), Scorches::default());
        for _ in 0..5 {
            shoot(&mut marks, &level, Vec3::new(7.6, 3.5, 1.0));
        }
        assert_eq!(marks.0.len(), 1);
        for corner in marks.0[0].decal.corners {
            assert!((corner.x - 7.6).abs() < 1e-3 && corner.y <= WALL_HEIGHT && corner.z >= 0.6);
        }
        shoot(&mut marks, &level, Vec3::new(5.0, 0.0, 4.0));
        level.remove_solid(maze.inner_wall(Cell::new(0, 0), Side::East).unwrap());
        marks.update(&level);
        assert_eq!(Vec::from_iter(marks.0.iter().map(|mark| mark.hit.normal)), [Vec3::Y]);
    }
}
