//! Lays out a base: the walker's start, its devices, the garrison, fuel cells and supplies.

use super::tuning::{BASES, base_plan};
use super::{Base, DeviceKind, EnemyKind, Supply, SupplyKind};
use glam::Vec3;
use level::maze::{Cell, Maze, Side};
use sim::nav::Route;
use sim::rng::Rng;
use sim::{Difficulty, World, angle, flat_distance, min_by_cost};
use std::iter::repeat_n;
use std::ops::RangeInclusive;

/// Doorways between the walker's start and any enemy, and between a patroller's posts.
const MIN_START_STEPS: u16 = 4;
const PATROL_STEPS: RangeInclusive<u16> = 3..=6;
const FUEL_CHANCE: f32 = 0.7;
/// From the middle of a room to what stands in its corner, along each axis, in metres.
const CORNER: f32 = 2.75;
const INSTALLATION_CORNER: f32 = 2.3;
/// An installation outside the halls is this many metres from the others and the pad, if it can be.
const INSTALLATION_SPACING: f32 = 28.0;
const CELLS_PER_SUPPLY: usize = 14;
const CELLS_PER_ALARM: usize = 16;

/// Where two walls of a room meet. Only there is a thing out of everybody's way.
#[derive(Clone, Copy)]
struct Corner {
    cell: Cell,
    /// From the middle of the room: one metre along each axis.
    diagonal: Vec3,
}

impl Base {
    pub(super) fn generate(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        let mut base = Self::bare(seed, difficulty, level);
        let plan = base_plan(level);
        base.furnish_corners();
        base.routes.search_all(&base.world, base.pad());
        let suits = |room: &Route| {
            room.steps >= MIN_START_STEPS
                && !base.world.sees(base.walker.gun_centre(), room.centre + Vec3::Y)
        };
        let mut rooms =
            Vec::from_iter(base.routes.iter().filter(|it| suits(it)).map(|it| it.centre));
        base.place_garrison(&mut rooms);
        for number in 0..base.maze.cell_count() / CELLS_PER_SUPPLY {
            let kind = [SupplyKind::Repair, SupplyKind::Rockets][number % 2];
            let position = base.take_room(&mut rooms, None);
            base.supplies.push(Supply { kind, position });
        }
        (base.reserves, base.has_overseer) = (plan.reserves, plan.overseer);
        base
    }

    /// The first base, with a squad drawn up across the yard in which the walker lands.
    pub(super) fn skirmish(seed: u64) -> Self {
        let mut base = Self::generate(seed, Difficulty::Easy, 1);
        let (middle, ahead) = (base.maze.yards()[0].centre(), angle::heading(base.walker.yaw));
        for (kind, along, aside) in [
            (EnemyKind::Seeker, 4.0, -3.0),
            (EnemyKind::Patroller, 2.0, 4.0),
            (EnemyKind::Wanderer, 0.0, -8.0),
            (EnemyKind::Seeker, 9.0, 2.0),
        ] {
            base.add_hunter(kind, middle + ahead * along + angle::right_of(ahead) * aside);
        }
        base
    }

    /// The maze, with the walker in a corner of its first yard.
    fn bare(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        let level = level.clamp(1, BASES);
        let (seed, plan) = (Rng::new(seed, u32::from(level)).seed(), base_plan(level));
        let maze = Maze::with_halls(seed, [plan.side; 2], plan.halls);
        let yard = maze.yards()[0];
        let middle = maze.extent() / 2.0;
        let corners = [yard.first, yard.last].map(Cell::centre);
        let start =
            min_by_cost(corners, |&corner| -flat_distance(corner, middle)).unwrap_or(middle);
        let start = start.lerp(yard.centre(), 0.3);
        let yaw = angle::yaw_of(yard.centre() - start);
        Self::empty(seed, difficulty, level, maze, (start, yaw))
    }

    /// Installations go at the ends of the galleries first, and alarms as far apart as they can.
    fn furnish_corners(&mut self) {
        let mut corners = Vec::new();
        for cell in self.maze.cells() {
            let pairs = (0..4).map(|side| [Side::ALL[side], Side::ALL[(side + 1) % 4]]);
            let closed =
                pairs.filter(|sides| sides.iter().all(|&side| !self.maze.is_passable(cell, side)));
            let diagonal = self.rng.pick(closed).map(|[a, b]| a.outward() + b.outward());
            corners.extend(diagonal.map(|diagonal| Corner { cell, diagonal }));
        }
        let alarms = repeat_n(DeviceKind::Alarm, self.maze.cell_count() / CELLS_PER_ALARM);
        for (number, kind) in DeviceKind::INSTALLATIONS.into_iter().chain(alarms).enumerate() {
            let gallery = self.maze.halls().get(number).map(|hall| hall.gallery_end());
            let cost = |&index: &usize| {
                let (cell, is_alarm) = (corners[index].cell, kind == DeviceKind::Alarm);
                let others = self.devices.iter().filter(|it| it.is_installation() != is_alarm);
                let others = others.map(|it| it.position).chain([self.pad()]);
                let gap =
                    others.map(|it| flat_distance(it, cell.centre())).fold(f32::MAX, f32::min);
                match gallery {
                    Some(end) => f32::from(cell != end),
                    None if is_alarm => -gap,
                    None if self.maze.hall_at(cell).is_some() => f32::MAX,
                    None => (gap - INSTALLATION_SPACING).abs(),
                }
            };
            let Some(index) = min_by_cost(0..corners.len(), cost) else { break };
            let Corner { cell, diagonal } = corners.swap_remove(index);
            let reach = if kind == DeviceKind::Alarm { CORNER } else { INSTALLATION_CORNER };
            let position = self.maze.on_floor(cell.centre() + diagonal * reach);
            self.add_device(kind, position, angle::yaw_of(-diagonal));
        }
        for Corner { cell, diagonal } in corners {
            if self.rng.chance(FUEL_CHANCE) {
                self.add_fuel_cell(self.maze.on_floor(cell.centre() + diagonal * CORNER));
            }
        }
    }

    /// Seekers guard the installations, and a patroller walks down from each gallery.
    fn place_garrison(&mut self, rooms: &mut Vec<Vec3>) {
        let plan = base_plan(self.stats.level);
        for number in 0..plan.seekers {
            let hall = self.maze.halls().get(number).map(|hall| hall.middle().centre());
            let post =
                self.take_room(rooms, hall.or(self.devices.get(number).map(|it| it.position)));
            let yaw = self.rng.spread(std::f32::consts::PI);
            self.add_enemy(EnemyKind::Seeker, post, yaw);
        }
        for number in 0..plan.patrollers {
            let gallery = self.maze.halls().get(number).map(|hall| hall.gallery_end().centre());
            let post = self.take_room(rooms, gallery);
            self.place_enemy(EnemyKind::Patroller, post);
        }
        for _ in 0..plan.wanderers {
            let room = self.take_room(rooms, None);
            self.place_enemy(EnemyKind::Wanderer, room);
        }
    }

    /// The one that is nearest to a place, or any.
    fn take_room(&mut self, rooms: &mut Vec<Vec3>, near: Option<Vec3>) -> Vec3 {
        let index = match near {
            Some(place) => min_by_cost(0..rooms.len(), |&it| flat_distance(rooms[it], place)),
            None => self.rng.pick(0..rooms.len()),
        };
        rooms.swap_remove(index.expect("a base has more rooms than enemies and supplies"))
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
