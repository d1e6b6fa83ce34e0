//! Explosions: whom they hurt and throw, and what they set off in turn.

use super::state::LevelState;
use super::tuning::*;
use super::{Event, ExplosionKind, Tank, TankKind, Team};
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
            (true, _, Team::Tanks) => Some(FRIENDLY_FIRE_SCALE),
        }
    }
}

impl LevelState {
    /// Sets off every explosion that is due, and those of the tanks that they destroy.
    pub fn detonate(&mut self) {
        loop {
            while let Some(place) = self.tanks.iter().position(|tank| tank.health <= 0.0) {
                let tank = self.tanks.remove(place);
                self.destroy_tank(&tank);
            }
            let Some(explosion) = self.ordnance.explosions.pop() else { return };
            let Explosion { kind, position, surface, blast, .. } = explosion;
            self.events.push(Event::Explosion { kind, position, radius: blast.radius, surface });
            self.blast_player(&explosion);
            self.blast_tanks(&explosion);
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
        if self.player.shield > 0.0 || !self.player.is_alive() {
            return;
        }
        let share = if self.player.stagger > 0.0 { share * STAGGER_SCALE } else { share };
        self.player.stagger = STAGGER_SECONDS;
        blast.knock_back(position, &mut self.player.body, share);
        self.hurt_player(blast.damage * share * damage_scale, position);
    }

    /// `from` is where the harm comes from.
    pub fn hurt_player(&mut self, damage: f32, from: Vec3) {
        if self.player.shield > 0.0 || !self.player.is_alive() {
            return;
        }
        // Whole points, so that the panel never shows a living player with none.
        let damage = libm::ceilf(damage * self.params().damage_scale);
        self.player.health = (self.player.health - damage).max(0.0);
        self.events.push(Event::PlayerHurt { damage, from });
    }

    fn blast_tanks(&mut self, explosion: &Explosion) {
        let Explosion { position, blast, .. } = *explosion;
        let Some(damage_scale) = explosion.damage_scale_for(Team::Tanks) else { return };
        let by_player = explosion.team == Team::Player;
        let missile = by_player && explosion.kind == ExplosionKind::Rocket;
        let mut hit = false;
        for tank in &mut self.tanks {
            let Some(share) = blast.share(position, &tank.hull(), &self.world) else { continue };
            hit = true;
            blast.knock_back(position, &mut tank.body, share / tank.kind.specs().mass);
            let armour = if missile { tank.damage_scale_from(position) } else { 1.0 };
            let damage = blast.damage * share * damage_scale * armour;
            tank.health -= damage;
            if missile {
                tank.ai.hear(self.player.body.position);
            }
            let Tank { id, body, .. } = *tank;
            self.events.push(Event::TankHurt { id, position: body.position, damage, by_player });
        }
        self.stats.hits += u32::from(hit && missile);
    }

    fn destroy_tank(&mut self, tank: &Tank) {
        let points = tank.kind.specs().points * self.params().points_percent / 100;
        self.stats.kills += 1;
        self.stats.kill_points += points;
        self.events.push(tank.destroyed(points));
        self.ordnance.explosions.push(Explosion {
            kind: ExplosionKind::Tank,
            team: Team::Tanks,
            position: tank.hull().centre(),
            surface: None,
            blast: match tank.kind {
                TankKind::Commander => COMMANDER_WRECK_BLAST,
                _ if tank.has_rammed => SUICIDE_BLAST,
                _ => WRECK_BLAST,
            },
        });
        if tank.kind == TankKind::Commander {
            self.destroy_army();
        } else {
            self.drop_loot(tank.body.position);
        }
    }
}
