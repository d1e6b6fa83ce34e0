//! Lays out a base: the walker's start, the garrison, fuel cells and supplies.

use super::tuning::{BASES, base_plan};
use super::{Base, EnemyKind, Event, Supply, SupplyKind};
use glam::Vec3;
use level::maze::{Cell, Maze, Side};
use sim::nav::Route;
use sim::rng::Rng;
use sim::{Difficulty, World, angle, flat_distance, min_by_cost};
use std::iter::repeat_n;
use std::ops::RangeInclusive;

/// Doorways between the walker's start and any enemy; and between a patroller's posts, or the
/// walker and a reserve that lands.
const MIN_START_STEPS: u16 = 4;
const PATROL_STEPS: RangeInclusive<u16> = 3..=6;
/// The share of the way to the farthest room that a seeker starts beyond.
const SEEKERS_BEYOND: f32 = 0.6;
const FUEL_CHANCE: f32 = 0.7;
/// From the middle of a room to a fuel cell in its corner, along each axis, in metres.
const FUEL_CORNER: f32 = 2.75;
const CELLS_PER_SUPPLY: usize = 14;

impl Base {
    pub(super) fn generate(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        let mut base = Self::with_fuel_cells(seed, difficulty, level);
        let plan = base_plan(level);
        base.routes.search_all(&base.world, base.walker.body.position);
        let hidden =
            |room: &Route| !base.world.sees(base.walker.gun_centre(), room.centre + Vec3::Y);
        let mut rooms: Vec<Route> = base
            .routes
            .iter()
            .copied()
            .filter(|room| room.steps >= MIN_START_STEPS && hidden(room))
            .collect();
        let far = (f32::from(rooms.last().map_or(0, |room| room.steps)) * SEEKERS_BEYOND) as u16;
        let kinds = repeat_n(EnemyKind::Seeker, plan.seekers)
            .chain(repeat_n(EnemyKind::Patroller, plan.patrollers))
            .chain(repeat_n(EnemyKind::Wanderer, plan.wanderers));
        for kind in kinds {
            let suits = |&index: &usize| !kind.always_hunts() || rooms[index].steps >= far;
            let index = base.rng.pick((0..rooms.len()).filter(suits)).unwrap_or(0);
            base.place_enemy(kind, rooms.swap_remove(index).centre);
        }
        for number in 0..base.maze.cell_count() / CELLS_PER_SUPPLY {
            let kind = [SupplyKind::Repair, SupplyKind::Rockets][number % 2];
            let room = rooms.swap_remove(base.rng.pick(0..rooms.len()).unwrap_or(0));
            base.supplies.push(Supply { kind, position: room.centre });
        }
        base.reserves.extend(plan.overseer.then_some((EnemyKind::Overseer, 0)));
        base.reserves.extend(repeat_n((EnemyKind::Seeker, base.enemies.len() / 2), plan.reserves));
        base
    }

    /// The first base, with a squad drawn up across the yard in which the walker lands.
    pub(super) fn skirmish(seed: u64) -> Self {
        let mut base = Self::generate(seed, Difficulty::Easy, 1);
        let (middle, yaw) = (base.maze.yards()[0].centre(), base.walker.yaw);
        let ahead = angle::heading(yaw);
        for (kind, along, aside) in [
            (EnemyKind::Seeker, 4.0, -3.0),
            (EnemyKind::Patroller, 2.0, 4.0),
            (EnemyKind::Wanderer, 0.0, -8.0),
            (EnemyKind::Seeker, 9.0, 2.0),
        ] {
            let position = middle + ahead * along + angle::right_of(ahead) * aside;
            base.add_enemy(kind, position, angle::yaw_of(base.walker.body.position - position));
        }
        base
    }

    /// Seekers land a few rooms from the walker, and an overseer in the far corner of the largest
    /// yard.
    pub(super) fn spawn_reserves(&mut self) {
        let (left, walker) = (self.enemies.len(), self.walker.body.position);
        while let Some((kind, _)) = self.reserves.pop_if(|(_, when)| left <= *when) {
            self.routes.search_all(&self.world, walker);
            let position = if kind == EnemyKind::Overseer {
                let rooms = self.maze.yards()[0].cells().map(Cell::centre);
                min_by_cost(rooms, |&centre| -flat_distance(centre, walker))
            } else {
                let near = self.routes.iter().filter(|room| PATROL_STEPS.contains(&room.steps));
                self.rng.pick(near).map(|room| room.centre)
            };
            let position = position.unwrap_or(self.maze.cell_at(walker).centre());
            self.add_enemy(kind, position, angle::yaw_of(walker - position));
            self.events.push(Event::Arrived { kind, position });
        }
    }

    /// The maze and its fuel cells, with the walker in a corner of the largest yard.
    fn with_fuel_cells(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        let level = level.clamp(1, BASES);
        let (seed, side) = (Rng::new(seed, u32::from(level)).seed(), base_plan(level).side);
        let maze = Maze::generate(seed, side, side);
        let yard = maze.yards()[0];
        let middle = maze.extent() / 2.0;
        let corners = [yard.first, yard.last].map(Cell::centre);
        let start =
            min_by_cost(corners, |&corner| -flat_distance(corner, middle)).unwrap_or(middle);
        let start = start.lerp(yard.centre(), 0.3);
        let yaw = angle::yaw_of(yard.centre() - start);
        let mut base = Self::empty(seed, difficulty, level, maze, (start, yaw));
        for cell in base.maze.cells() {
            // Only a closed corner is out of everybody's way.
            let corners = (0..4).map(|side| [Side::ALL[side], Side::ALL[(side + 1) % 4]]);
            let closed = corners
                .filter(|sides| sides.iter().all(|&side| !base.maze.is_passable(cell, side)));
            if let Some([first, second]) =
                base.rng.pick(closed).filter(|_| base.rng.chance(FUEL_CHANCE))
            {
                base.add_fuel_cell(
                    cell.centre() + (first.outward() + second.outward()) * FUEL_CORNER,
                );
            }
        }
        base
    }

    /// A patroller gets a second post, a few rooms from its first.
    fn place_enemy(&mut self, kind: EnemyKind, position: Vec3) {
        // If it can, the patrol keeps its distance from where the walker lands.
        self.routes.search_all(&self.world, self.walker.body.position);
        let from_start = self.routes.clone();
        let steps = |point| from_start.to(&self.world, point).map_or(0, |room| room.steps);
        self.routes.search_all(&self.world, position);
        let is_far =
            |it: &&Route| steps(position) + steps(it.centre) >= it.steps + 2 * MIN_START_STEPS;
        let ends = self.routes.iter().filter(|room| PATROL_STEPS.contains(&room.steps));
        let end =
            self.rng.pick(ends.clone().filter(is_far)).or_else(|| self.rng.pick(ends)).copied();
        let way = end.and_then(|room| room.first).map_or(Vec3::X, |exit| exit.outward);
        let enemy = self.add_enemy(kind, position, angle::yaw_of(way));
        enemy.ai.route[0] = end.map_or(position, |room| room.centre);
    }
}
