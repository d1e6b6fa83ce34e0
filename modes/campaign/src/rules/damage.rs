//! Harm to the player and to enemies, and an enemy's end.

use super::explosion::Explosion;
use super::state::{LevelState, Place};
use super::tuning::*;
use super::{Enemy, EnemyKind, Event, ExplosionKind, Team};
use glam::Vec3;
use sim::Id;

/// What armour tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Harm {
    /// The player's missile, which a tank's front and rear take differently.
    Missile,
    Blast,
    Bullet,
    Piercing,
    Charge,
}

impl Enemy {
    /// The share of some harm from `point` that gets through to it.
    pub(super) fn exposure_to(&self, harm: Harm, point: Vec3) -> f32 {
        let armour = self.kind.specs().armour;
        match harm {
            _ if self.is_shielded => 0.0,
            Harm::Missile => armour.blast * self.damage_scale_from(point),
            Harm::Piercing => armour.piercing * self.damage_scale_from(point),
            Harm::Blast => armour.blast,
            Harm::Bullet => armour.bullet,
            Harm::Charge => armour.charge,
        }
    }
}

impl LevelState {
    /// `from` is where the harm comes from.
    pub fn hurt_player(&mut self, damage: f32, from: Vec3) {
        if self.player.shield > 0.0 || !self.player.is_alive() {
            return;
        }
        let scale = self.params().damage_scale[usize::from(self.maze().is_none())];
        // Whole points, so that the panel never shows a living player with none.
        let damage = libm::ceilf(damage * scale);
        self.player.health = (self.player.health - damage).max(0.0);
        self.events.push(Event::PlayerHurt { damage, from });
    }

    /// Tells whether any of it got through to the enemy with this index.
    pub fn hurt_enemy(
        &mut self,
        index: usize,
        harm: Harm,
        damage: f32,
        from: Vec3,
        team: Team,
    ) -> bool {
        let (enemy, by_player) = (&mut self.enemies[index], team == Team::Player);
        let is_spared = !by_player && (enemy.boss.is_some() || !enemy.kind.phases().is_empty());
        let damage = if is_spared { 0.0 } else { damage * enemy.exposure_to(harm, from) };
        enemy.health -= damage;
        if by_player && (harm != Harm::Charge || enemy.is_guarding()) {
            enemy.ai.hear(self.player.body.position);
        }
        let Enemy { id, body, .. } = *enemy;
        self.events.extend((damage > 0.0).then_some(Event::EnemyHurt {
            id,
            position: body.position,
            damage,
            by_player,
        }));
        damage > 0.0
    }

    /// The mazes' tanks have none.
    pub fn tanks_have_parts(&self) -> bool {
        matches!(self.place, Place::Map(_))
    }

    pub fn break_part(&mut self, struck: Option<Id>, position: Vec3) {
        let enemy = self.enemies.iter_mut().find(|it| Some(it.id) == struck);
        if let Some((id, part)) = enemy.and_then(|it| Some((it.id, it.break_part_at(position)?))) {
            self.events.push(Event::PartBroken { id, part, position });
        }
    }

    pub fn destroy_enemy(&mut self, enemy: &Enemy) {
        let (specs, is_fuel) = (enemy.kind.specs(), enemy.kind == EnemyKind::Fuel);
        let points =
            if enemy.is_summoned { 0 } else { specs.points * self.params().points_percent / 100 };
        self.stats.kills += u32::from(!is_fuel);
        self.stats.kill_points += points;
        self.events.push(enemy.destroyed(points));
        let has_rammed = enemy.has_rammed && enemy.kind.is_tank();
        let (kind, team) = match enemy.kind {
            EnemyKind::Fuel => (ExplosionKind::Dynamite, Team::Player),
            _ if specs.death_blast.radius < WRECK_BLAST.radius => {
                (ExplosionKind::Rocket, Team::Enemies)
            }
            _ => (ExplosionKind::Tank, Team::Enemies),
        };
        let blast = if has_rammed { SUICIDE_BLAST } else { specs.death_blast };
        self.ordnance.explosions.push(Explosion {
            kind,
            team,
            position: enemy.centre(),
            surface: None,
            blast,
        });
        if specs.leaves_wreck && !has_rammed {
            self.leave_wreck(enemy);
        }
        if enemy.kind.is_boss() {
            self.destroy_army(enemy);
        } else if enemy.kind.is_tank() {
            self.drop_loot(enemy);
        }
    }
}
