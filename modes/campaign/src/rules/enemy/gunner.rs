//! The turret: sweeping, aiming, winding up and firing.

use super::{AiContext, Behaviour, Enemy};
use crate::rules::tuning::*;
use crate::rules::{EnemyKind, Event, Rocket, Shot, Warhead};
use glam::Vec3;

use sim::hull::Hull;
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
const MORTAR_PITCH: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gunner {
    /// Seconds until the next shot of a salvo, or until the next wind-up.
    wait: f32,
    /// Seconds left of a wind-up; zero if there is none.
    winding: f32,
    shots_left: u8,
}

impl Enemy {
    pub(super) fn tick_turret(&mut self, gun: &Gun, ctx: &mut AiContext) {
        let loaded = count_down(&mut self.gunner.wait);
        let wind_up_seconds = gun.wind_up_seconds * self.reload_scale();

        let (yaw, pitch) = self.wanted_aim(gun, ctx);
        if self.gunner.winding == 0.0 || self.gunner.winding > COMMITTED_SECONDS {
            let limit = self.kind.specs().turret_rate * TICK;
            self.turret_yaw = angle::turn_toward(self.turret_yaw, yaw, limit);
            self.pitch = angle::turn_toward(self.pitch, pitch, limit);
        }

        if let Some(traverse) = self.broken.turret {
            self.turret_yaw = angle::wrap(self.yaw + traverse);
        }
        let is_falling = self.kind.is_tank() && self.body.velocity.y <= -FALLING_SPEED;
        if !(self.is_hunting() && self.ai.sees_player && !is_falling) {
            (self.gunner.winding, self.gunner.shots_left) = (0.0, 0);
        } else if self.gunner.winding > 0.0 {
            if count_down(&mut self.gunner.winding) {
                self.gunner.shots_left = gun.salvo;
            }
        } else if loaded && self.gunner.shots_left > 0 {
            self.shoot(gun, ctx);
        } else if loaded
            && angle::wrap(yaw - self.turret_yaw).abs() < ON_TARGET
            && (gun.shot == Shot::Shell || self.has_clear_shot(ctx))
        {
            self.gunner.winding = wind_up_seconds;
            let (id, position, seconds) = (self.id, self.body.position, self.gunner.winding);
            ctx.events.push(Event::WindingUp { id, position, seconds });
        }
        self.wind_up = match self.gunner.winding {
            0.0 => 0.0,
            left => (1.0 - left / wind_up_seconds).max(0.0),
        };
    }

    fn reload_scale(&self) -> f32 {
        if self.behaviour == Behaviour::Suicide { SUICIDE_RELOAD } else { 1.0 }
    }

    /// The yaw and pitch to turn the launcher to.
    fn wanted_aim(&self, gun: &Gun, ctx: &AiContext) -> (f32, f32) {
        match self.behaviour {
            Behaviour::Patrol if !self.is_movable() && self.ai.searching > 0.0 => {
                (angle::yaw_of(self.ai.last_known - self.eye()), 0.0)
            }
            Behaviour::Patrol => {
                let rate =
                    if self.kind == EnemyKind::Sentry { SWEEP_RATE / 2.0 } else { SWEEP_RATE };
                (self.yaw + SWEEP * libm::sinf(self.ai.clock as f32 * rate), 0.0)
            }
            _ if gun.shot == Shot::Shell => {
                (angle::yaw_of(self.ai.last_known - self.eye()), MORTAR_PITCH)
            }
            Behaviour::Evade => (self.yaw, 0.0),
            Behaviour::Chase | Behaviour::Suicide => {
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
        let is_in_way =
            |hull: &Hull| hull.id != self.id && hull.is_between(self.eye(), ctx.player.eye(), 0.3);
        !ctx.hulls.iter().any(is_in_way)
    }

    fn shoot(&mut self, gun: &Gun, ctx: &mut AiContext) {
        self.gunner.shots_left -= 1;
        self.gunner.wait = if self.gunner.shots_left > 0 {
            SALVO_GAP_SECONDS
        } else {
            gun.reload_seconds
                * self.reload_scale()
                * ctx.params.reload
                * ctx.rng.between(0.85, 1.15)
        };
        if gun.shot == Shot::Shell {
            return self.lob(gun, ctx);
        }
        let (position, yaw) = (self.muzzle(), self.turret_yaw + ctx.rng.spread(gun.scatter));
        for tube in 0..gun.fan {
            let splay = (f32::from(tube) - f32::from(gun.fan - 1) / 2.0) * FAN_ANGLE;
            let direction = angle::direction(yaw + splay, self.pitch);
            let speed = gun.rocket_speed * ctx.params.rocket_speed;
            let warhead = Warhead::new(self.id, gun.shot, gun.blast);
            let rocket = Rocket::new(ctx.ids.issue(), position, direction, speed, warhead);
            ctx.ordnance.launch(rocket, ctx.events);
        }
    }

    fn lob(&self, gun: &Gun, ctx: &mut AiContext) {
        let (muzzle, player) = (self.muzzle(), ctx.player);
        let error = Vec3::new(ctx.rng.spread(1.0), 0.0, ctx.rng.spread(1.0))
            * gun.scatter
            * muzzle.distance(player.eye());
        let (direction, distance) =
            (player.body.velocity.with_y(0.0) * SHELL_SECONDS * gun.lead * ctx.params.lead + error)
                .normalize_and_length();
        // It lands where the player could run to, and not beyond a wall.
        let wall = ctx.world.trace_box(player.eye(), direction, distance, 0.3);
        let above = wall.map_or(player.eye() + direction * distance, |hit| hit.point);
        let ground = ctx
            .world
            .trace_ray(above, Vec3::NEG_Y, 2.0 * EYE_HEIGHT)
            .map_or(player.body.position, |hit| hit.point);
        let warhead = Warhead::new(self.id, gun.shot, gun.blast);
        ctx.ordnance.launch(warhead.lobbed(ctx.ids.issue(), muzzle, ground), ctx.events);
    }
}
