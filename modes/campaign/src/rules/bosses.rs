//! The bosses that carry parts: keeping those in place, going from phase to phase, and summoning.

use super::state::LevelState;
use super::tuning::*;
use super::{Campaign, Enemy, EnemyKind, Event, ItemKind, KitSize};
use glam::{Quat, Vec3};
use sim::{Id, TICK, TICKS_PER_SECOND, World, angle, flat_direction};

/// In metres: how far outside a boss what it summons appears.
const SUMMONING_GAP: f32 = 2.0;

impl LevelState {
    /// Gives the newest enemy its parts, if it has any. Their ids follow its own, in the table's order.
    pub fn mount_boss_parts(&mut self) {
        let Some(&Enemy { id, kind, body, yaw, .. }) = self.enemies.last() else { return };
        for &(kind, place) in kind.phases().iter().flat_map(|phase| phase.parts) {
            let part =
                self.add_enemy(kind, body.position + Quat::from_rotation_y(yaw) * place, yaw);
            (part.boss, part.is_shielded, part.ai.is_guarding) = (Some(id), true, true);
        }
    }

    pub fn tick_bosses(&mut self) {
        for index in 0..self.enemies.len() {
            if !self.enemies[index].kind.phases().is_empty() {
                self.tick_boss(index);
            }
        }
    }

    /// When a boss is destroyed, so is every enemy that is after the player, and every armed mine.
    pub fn destroy_army(&mut self, boss: &Enemy) {
        let is_doomed =
            |it: &&mut Enemy| it.boss == Some(boss.id) || it.kind.is_armed() && !it.is_guarding();
        self.enemies.iter_mut().filter(is_doomed).for_each(|enemy| enemy.health = 0.0);
        for mine in &mut self.ordnance.mines {
            mine.set_off(mine.centre().distance(self.player.body.position));
        }
    }

    /// Each phase drops supplies for the player.
    pub fn announce_phase(&mut self, kind: EnemyKind, phase: u8, position: Vec3) {
        self.events.push(Event::BossPhase { kind, phase, position });
        let zone = self.drop_zone();
        self.add_item(ItemKind::MISSILES, zone);
        let (side, reach) = (Vec3::NEG_X, 1.5);
        let is_free = sim::nav::leads_straight(&self.world, 0.0, zone, side, reach);
        self.add_item(
            ItemKind::FirstAid(KitSize::Large),
            if is_free { zone + side * reach } else { zone },
        );
    }

    fn tick_boss(&mut self, index: usize) {
        let (id, phases) = (self.enemies[index].id, self.enemies[index].kind.phases());
        let parts = || self.enemies.iter().filter(move |it| it.boss == Some(id));
        let phase =
            parts().map(|part| mounting(id, phases, part).0).min().unwrap_or(phases.len() - 1);
        let is_awake = !self.enemies[index].is_guarding() || parts().any(|it| !it.is_guarding());
        let (player, boss) = (&self.player, &mut self.enemies[index]);
        let is_new = is_awake
            && (!std::mem::replace(&mut boss.has_begun, true) || usize::from(boss.phase) != phase);
        (boss.phase, boss.is_shielded) = (phase as u8, phase + 1 < phases.len());
        if is_awake && player.is_alive() {
            boss.ai.track(player.body.position);
        }
        if boss.is_shielded {
            let turn = if boss.kind.specs().speed > 0.0 {
                boss.yaw - boss.previous_yaw
            } else {
                RING_RATE * phases[phase].pace * TICK
            };
            boss.turret_yaw = angle::wrap(boss.turret_yaw + turn);
        }
        let Enemy { kind, body, yaw, turret_yaw, .. } = *boss;
        for part in self.enemies.iter_mut().filter(|it| it.boss == Some(id)) {
            let (own_phase, place) = mounting(id, phases, part);
            let yaw = if phases[own_phase].revolves { turret_yaw } else { yaw };
            part.face(angle::wrap(yaw + angle::yaw_of(place)));
            (part.body.position, part.body.velocity) =
                (body.position + Quat::from_rotation_y(yaw) * place, body.velocity);
            part.is_shielded = own_phase > phase;
            part.ai.is_guarding &= !is_awake;
        }
        if is_new {
            self.announce_phase(kind, phase as u8, body.position);
        }
        if let Some((kind, seconds)) = phases[phase].summons
            && self
                .stats
                .ticks
                .is_multiple_of((seconds * self.params().reload) as u32 * TICKS_PER_SECOND)
        {
            self.summon(index, kind);
        }
    }

    /// From a vehicle's rear, or from the side of a fixed boss that is away from the player.
    fn summon(&mut self, boss: usize, kind: EnemyKind) {
        let (boss, player) = (&self.enemies[boss], self.player.body.position);
        let way = if boss.kind.specs().speed > 0.0 {
            -angle::heading(boss.yaw)
        } else {
            flat_direction(player, boss.body.position)
        };
        let place =
            boss.body.position + way * (boss.kind.size().z / 2.0 + SUMMONING_GAP) + Vec3::Y * 0.6;
        let near = self
            .enemies
            .iter()
            .filter(|it| it.kind == kind && it.body.position.distance(place) < SUMMONED_RANGE);
        if near.count() < MAX_SUMMONED
            && self.player.is_alive()
            && self.world.fits(kind.shape(), place)
        {
            let summoned = self.add_enemy(kind, place, angle::yaw_of(way));
            summoned.is_summoned = true;
            summoned.ai.hear(player);
        }
    }
}

/// The phase that a part belongs to, and its place on its boss.
fn mounting(boss: Id, phases: &[BossPhase], part: &Enemy) -> (usize, Vec3) {
    let mut all = phases
        .iter()
        .enumerate()
        .flat_map(|(index, phase)| phase.parts.iter().map(move |it| (index, it.1)));
    all.nth((part.id.0 - boss.0 - 1) as usize).expect("parts' ids follow their boss's")
}

impl Campaign {
    /// The boss that is being fought, and the share that is left of its health and its parts'.
    pub fn boss(&self) -> Option<(&Enemy, f32)> {
        let boss = self.enemies().iter().find(|it| it.kind.is_boss() && !it.is_guarding())?;
        let parts = boss.kind.phases().iter().flat_map(|phase| phase.parts);
        let whole = boss.max_health + parts.map(|it| it.0.specs().health).sum::<f32>();
        let left = self.enemies().iter().filter(|it| it.id == boss.id || it.boss == Some(boss.id));
        Some((boss, left.map(|it| it.health).sum::<f32>() / whole))
    }
}
