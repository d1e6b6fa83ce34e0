//! What rouses the garrison: noise, alarms, and its own losses.

use super::tuning::*;
use super::{Base, EnemyKind, Event, Upgrade};
use glam::Vec3;
use level::maze::Cell;
use sim::{World, angle, count_down, flat_distance, min_by_cost};

/// One that is sounding.
#[derive(Clone, Copy, Debug)]
pub struct Alarm {
    /// Where it was raised.
    pub post: Vec3,
    pub seconds_left: f32,
}

impl Base {
    /// Enemies within `reach` metres come to look. A wall between muffles it.
    pub(super) fn make_noise(&mut self, position: Vec3, reach: f32) {
        let floor = self.maze.on_floor(position);
        let source = floor + Vec3::Y * GUN_HEIGHT;
        self.events.push(Event::Noise { position: floor, reach });
        for enemy in &mut self.enemies {
            let distance = enemy.eye().distance(source);
            if distance < reach * THROUGH_WALLS
                || (distance < reach && self.world.sees(source, enemy.eye()))
            {
                enemy.hear(floor, &mut self.events);
            }
        }
    }

    pub(super) fn make_walker_noise(&mut self, reach: f32) {
        let share = if self.walker.upgrades.has(Upgrade::Mufflers) { MUFFLED } else { 1.0 };
        self.make_noise(self.walker.body.position, reach * share);
    }

    /// Those who hear it go to where the walker was last seen, and reserves land.
    pub(super) fn raise_alarm(&mut self, post: Vec3, last_seen: Vec3) {
        self.alarm = Some(Alarm { post, seconds_left: ALARM_SECONDS });
        self.tally.alarms += 1;
        self.events.push(Event::AlarmRaised);
        for enemy in &mut self.enemies {
            if flat_distance(enemy.body.position, post) < ALARM_REACH {
                enemy.hear(last_seen, &mut self.events);
            }
        }
        let wave = self.reserves.min(RESERVES_PER_ALARM);
        self.reserves -= wave;
        self.routes.search_all(&self.world, self.walker.body.position);
        for _ in 0..wave {
            let suits = |centre: &Vec3| self.maze.hall_at(Cell::at(*centre)).is_none();
            let near = self.routes.iter().filter(|room| RESERVE_STEPS.contains(&room.steps));
            let position = self.rng.pick(near.map(|room| room.centre).filter(suits));
            self.land_enemy(EnemyKind::Seeker, position.unwrap_or(self.pad()));
        }
    }

    pub(super) fn tick_alert(&mut self) {
        self.alarm.take_if(|alarm| count_down(&mut alarm.seconds_left));
        if self.enemies.len() <= LAST_STAND && self.stats.kills as usize > LAST_STAND {
            self.enemies.iter_mut().for_each(|enemy| enemy.track(&mut self.events));
        }
        if self.enemies.is_empty() && std::mem::take(&mut self.has_overseer) {
            let (walker, rooms) = (self.walker.body.position, self.maze.yards()[0].cells());
            let corner = min_by_cost(rooms.map(Cell::centre), |&it| -flat_distance(it, walker));
            self.land_enemy(EnemyKind::Overseer, corner.unwrap_or(self.pad()));
        }
    }

    /// One that knows from the start where the walker is.
    pub(super) fn add_hunter(&mut self, kind: EnemyKind, position: Vec3) {
        let yaw = angle::yaw_of(self.walker.body.position - position);
        self.add_enemy(kind, position, yaw).is_witness = true;
        if let Some(enemy) = self.enemies.last_mut() {
            enemy.track(&mut self.events);
        }
    }

    fn land_enemy(&mut self, kind: EnemyKind, position: Vec3) {
        self.add_hunter(kind, position);
        self.events.push(Event::Arrived { kind, position });
    }
}
