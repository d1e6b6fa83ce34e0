//! Wrecks: cover that stops shots and people, that vehicles shove aside, and that blasts wear away.

use super::explosion::Explosion;
use super::state::LevelState;
use super::tuning::*;
use super::{Enemy, EnemyKind, Event, ExplosionKind};
use glam::Vec3;
use sim::body::{Body, BodyParams};
use sim::hull::Hull;
use sim::{Id, TICK, World};

#[derive(Clone, Copy, Debug)]
pub struct Wreck {
    /// The enemy's that it was.
    pub id: Id,
    pub kind: EnemyKind,
    pub body: Body,
    pub yaw: f32,
    /// Since it was destroyed.
    pub seconds: f32,
    health: f32,
}

impl Wreck {
    pub(super) fn hull(&self) -> Hull {
        let shape = self.body_params().shape;
        self.body.hull(self.id, shape.radius, shape.height)
    }

    fn body_params(&self) -> BodyParams {
        let shape = self.kind.shape();
        BodyParams {
            friction: TRACK_GRIP,
            ..BodyParams::driven(shape.radius, shape.height * WRECK_HEIGHT)
        }
    }
}

impl LevelState {
    pub fn leave_wreck(&mut self, enemy: &Enemy) {
        let Enemy { id, kind, body, yaw, .. } = *enemy;
        self.wrecks.push(Wreck { id, kind, body, yaw, seconds: 0.0, health: WRECK_HEALTH });
        if self.wrecks.len() > MAX_WRECKS {
            self.wrecks[0].health = 0.0;
        }
    }

    pub fn tick_wrecks(&mut self) {
        for wreck in &mut self.wrecks {
            wreck.seconds += TICK;
            if !wreck.body.is_at_rest() {
                wreck.body.step(&self.world, &wreck.body_params(), TICK);
            }
            let (hull, params) = (wreck.hull(), wreck.body_params());
            for enemy in self
                .enemies
                .iter_mut()
                .filter(|it| it.kind.specs().speed > 0.0 && it.could_touch(&hull))
            {
                let Some((away, depth)) = hull.overlap(&enemy.hull(), 0.0) else { continue };
                let masses = [
                    enemy.kind.specs().mass,
                    wreck.kind.specs().mass.min(EnemyKind::Commander.specs().mass) * WRECK_MASS,
                ];
                let before = wreck.body.position;
                if enemy.kind.specs().leaves_wreck {
                    wreck.body.nudge(
                        &self.world,
                        &params,
                        away * depth * masses[0] / (masses[0] + masses[1]),
                    );
                    wreck.health -= CRUSH_DAMAGE * TICK;
                }
                enemy.push_along(
                    &self.world,
                    -away,
                    depth - (wreck.body.position - before).dot(away),
                );
            }
        }
        let is_gone =
            |it: &mut Wreck| it.health <= 0.0 || self.world.is_out_of_bounds(it.body.position);
        let crumbled = |it: Wreck| Event::WreckCrumbled {
            kind: it.kind,
            position: it.body.position,
            yaw: it.yaw,
        };
        self.events.extend(self.wrecks.extract_if(.., is_gone).map(crumbled));
    }

    pub fn blast_wrecks(&mut self, &Explosion { kind, position, blast, .. }: &Explosion) {
        for wreck in self.wrecks.iter_mut().filter(|_| kind != ExplosionKind::Tank) {
            wreck.health -=
                blast.damage * blast.share(position, &wreck.hull(), &self.world).unwrap_or(0.0);
        }
    }

    /// Whether one shields the player from a blast at `origin`. None does from its own.
    pub fn is_behind_wreck(&self, origin: Vec3) -> bool {
        let centre = self.player.hull().centre();
        self.wrecks.iter().any(|it| it.seconds > 0.0 && it.hull().is_between(origin, centre, 0.0))
    }
}
