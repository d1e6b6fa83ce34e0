//! The turret: sweeping, aiming, winding up and firing.

use super::{AiContext, Behaviour, Tank};
use crate::rules::tuning::*;
use crate::rules::{Event, Rocket, Warhead};
use glam::Vec3;

use sim::{TICK, angle, count_down};

/// A patrol's turret swings this many radians to each side, at this many radians of phase a tick.
const SWEEP: f32 = 0.9;
const SWEEP_RATE: f32 = 0.022;
/// In radians. Aimed this well, it starts to wind up.
const ON_TARGET: f32 = 0.2;
/// The aim is held for the last of a wind-up, which is the moment to change course.
const COMMITTED_SECONDS: f32 = 0.15;
/// It never aims further ahead of the player than this.
const LONGEST_LEAD_SECONDS: f32 = 1.2;
/// In m/s. It holds its fire while it drops faster.
const FALLING_SPEED: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gunner {
    /// Seconds until the next shot of a salvo, or until the next wind-up.
    wait: f32,
    /// Seconds left of a wind-up; zero if there is none.
    winding: f32,
    shots_left: u8,
}

impl Tank {
    pub(super) fn tick_turret(&mut self, ctx: &mut AiContext) {
        let gun = &self.kind.specs().gun;
        let loaded = count_down(&mut self.gunner.wait);

        let (yaw, pitch) = self.wanted_aim(ctx);
        if self.gunner.winding == 0.0 || self.gunner.winding > COMMITTED_SECONDS {
            let limit = self.kind.specs().turret_rate * TICK;
            self.turret_yaw = angle::turn_toward(self.turret_yaw, yaw, limit);
            self.pitch = angle::turn_toward(self.pitch, pitch, limit);
        }

        if !(self.is_hunting() && self.ai.sees_player && self.body.velocity.y > -FALLING_SPEED) {
            (self.gunner.winding, self.gunner.shots_left) = (0.0, 0);
        } else if self.gunner.winding > 0.0 {
            if count_down(&mut self.gunner.winding) {
                self.gunner.shots_left = gun.salvo;
            }
        } else if loaded && self.gunner.shots_left > 0 {
            self.shoot(ctx);
        } else if loaded
            && angle::wrap(yaw - self.turret_yaw).abs() < ON_TARGET
            && self.has_clear_shot(ctx)
        {
            self.gunner.winding = self.wind_up_seconds();
            let (id, position, seconds) = (self.id, self.body.position, self.gunner.winding);
            ctx.events.push(Event::WindingUp { id, position, seconds });
        }
        self.wind_up = match self.gunner.winding {
            0.0 => 0.0,
            left => (1.0 - left / self.wind_up_seconds()).max(0.0),
        };
    }

    fn reload_scale(&self) -> f32 {
        if self.behaviour == Behaviour::Suicide { SUICIDE_RELOAD } else { 1.0 }
    }

    fn wind_up_seconds(&self) -> f32 {
        self.kind.specs().gun.wind_up_seconds * self.reload_scale()
    }

    /// The yaw and pitch to turn the launcher to.
    fn wanted_aim(&self, ctx: &AiContext) -> (f32, f32) {
        match self.behaviour {
            Behaviour::Patrol => {
                (self.yaw + SWEEP * libm::sinf(self.ai.clock as f32 * SWEEP_RATE), 0.0)
            }
            Behaviour::Evade => (self.yaw, 0.0),
            Behaviour::Chase | Behaviour::Suicide => {
                let gun = &self.kind.specs().gun;
                let mut line = self.ai.last_known + Vec3::Y * gun.aim_height - self.eye();
                if self.ai.sees_player {
                    let flight = line.length() / (gun.rocket_speed * ctx.params.rocket_speed);
                    let seconds = (flight + COMMITTED_SECONDS).min(LONGEST_LEAD_SECONDS);
                    let drift = ctx.player.body.velocity.with_y(0.0);
                    line += drift * (seconds * gun.lead * ctx.params.lead);
                    // Someone on a wall or a ledge shows only their upper half.
                    if self.ai.last_known.y > self.eye().y {
                        line.y += EYE_HEIGHT * 0.8 - gun.aim_height;
                    }
                }
                (angle::yaw_of(line), angle::pitch_of(line))
            }
        }
    }

    /// Whether no other tank stands between it and the player.
    fn has_clear_shot(&self, ctx: &AiContext) -> bool {
        let eye = self.eye();
        let (line, distance) = (ctx.player.eye() - eye).normalize_and_length();
        ctx.hulls.iter().filter(|hull| hull.id != self.id).all(|hull| {
            let along = (hull.centre() - eye).dot(line);
            !(0.0..distance).contains(&along) || hull.distance_to(eye + line * along) > 0.3
        })
    }

    fn shoot(&mut self, ctx: &mut AiContext) {
        let gun = &self.kind.specs().gun;
        self.gunner.shots_left -= 1;
        self.gunner.wait = if self.gunner.shots_left > 0 {
            SALVO_GAP_SECONDS
        } else {
            gun.reload_seconds
                * self.reload_scale()
                * ctx.params.reload
                * ctx.rng.between(0.85, 1.15)
        };
        let (position, yaw) = (self.muzzle(), self.turret_yaw + ctx.rng.spread(gun.scatter));
        for tube in 0..gun.fan {
            let splay = (f32::from(tube) - f32::from(gun.fan - 1) / 2.0) * FAN_ANGLE;
            let direction = angle::direction(yaw + splay, self.pitch);
            let speed = gun.rocket_speed * ctx.params.rocket_speed;
            let warhead = Warhead { owner: self.id, blast: gun.blast };
            let rocket = Rocket::new(ctx.ids.issue(), position, direction, speed, warhead);
            ctx.ordnance.launch(rocket, ctx.events);
        }
    }
}
