//! Explosions: whom they hurt and throw, and what they set off in turn.

use super::damage::Harm;
use super::state::LevelState;
use super::tuning::*;
use super::{Event, ExplosionKind, Team};
use glam::Vec3;
use sim::World;
use sim::blast::Blast;

#[derive(Clone, Copy, Debug)]
pub(super) struct Explosion {
    pub kind: ExplosionKind,
    pub team: Team,
    pub position: Vec3,
    pub surface: Option<Vec3>,
    pub blast: Blast,
}

impl Explosion {
    /// The share of its damage that `victim` takes; `None` if it leaves them alone altogether.
    fn damage_scale_for(&self, victim: Team) -> Option<f32> {
        match (self.team == victim, self.kind, victim) {
            (false, ..) => Some(1.0),
            (true, ExplosionKind::Mine, _) => None,
            (true, _, Team::Player) => Some(SELF_DAMAGE_SCALE),
            (true, _, Team::Enemies) => Some(FRIENDLY_FIRE_SCALE),
        }
    }
}

impl LevelState {
    /// Sets off every explosion that is due, and those of the tanks that they destroy.
    pub fn detonate(&mut self) {
        loop {
            while let Some(place) = self.enemies.iter().position(|enemy| enemy.health <= 0.0) {
                let enemy = self.enemies.remove(place);
                self.destroy_enemy(&enemy);
            }
            let Some(explosion) = self.ordnance.explosions.pop() else { return };
            let Explosion { kind, position, surface, blast, .. } = explosion;
            self.events.push(Event::Explosion { kind, position, radius: blast.radius, surface });
            self.blast_player(&explosion);
            self.blast_enemies(&explosion);
            self.blast_wrecks(&explosion);
            for mine in &mut self.ordnance.mines {
                let distance = mine.centre().distance(position);
                if distance <= blast.radius && self.world.sees(position, mine.centre()) {
                    mine.set_off(distance);
                }
            }
        }
    }

    fn blast_player(&mut self, explosion: &Explosion) {
        let Explosion { position, blast, .. } = *explosion;
        let Some(damage_scale) = explosion.damage_scale_for(Team::Player) else { return };
        let Some(share) = blast.share(position, &self.player.hull(), &self.world) else { return };
        if self.player.shield > 0.0 || !self.player.is_alive() || self.is_behind_wreck(position) {
            return;
        }
        let share = if self.player.stagger > 0.0 { share * STAGGER_SCALE } else { share };
        self.player.stagger = STAGGER_SECONDS;
        blast.knock_back(position, &mut self.player.body, share);
        self.hurt_player(blast.damage * share * damage_scale, position);
    }

    fn blast_enemies(&mut self, explosion: &Explosion) {
        let Explosion { kind, team, position, blast, .. } = *explosion;
        let Some(damage_scale) = explosion.damage_scale_for(Team::Enemies) else { return };
        let harm = match kind {
            ExplosionKind::Rocket if team == Team::Player => Harm::Missile,
            ExplosionKind::Rocket | ExplosionKind::Tank => Harm::Blast,
            ExplosionKind::Mine | ExplosionKind::Dynamite | ExplosionKind::Charge => Harm::Charge,
        };
        let mut hit = false;
        for index in 0..self.enemies.len() {
            let enemy = &mut self.enemies[index];
            let Some(share) = blast.share(position, &enemy.hull(), &self.world) else { continue };
            blast.knock_back(position, &mut enemy.body, share / enemy.kind.specs().mass);
            let id = enemy.id;
            hit |=
                self.hurt_enemy(index, harm, blast.damage * share * damage_scale, position, team);
            if kind == ExplosionKind::Mine && self.tanks_have_parts() {
                self.break_part(Some(id), position);
            }
        }
        self.stats.hits +=
            u32::from(hit && (harm == Harm::Missile || kind == ExplosionKind::Charge));
    }
}
