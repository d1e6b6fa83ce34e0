//! How the player moves: on foot, crouched, on a ladder, in water and with the jetpack.

use super::tuning::*;
use super::{Command, Event, Player};
use glam::{FloatExt, Vec3};
use level::{Contents, Level};
use sim::body::{BodyParams, GRAVITY};
use sim::{Cylinder, TICK, World, angle};

/// In metres: a ladder is held this far ahead of the feet and above them, and this near to that point.
const GRIP: [f32; 2] = [0.3, 0.2];
/// Looking down by more than this many radians, forward is down a ladder.
const DESCENDING_PITCH: f32 = -0.6;
/// The share of their height to which a player swims.
const SWIMMING_DEPTH: f32 = 0.55;
/// In metres: a swimmer this near a bank can climb out.
const BANK_REACH: f32 = 0.7;

impl Player {
    pub fn shape(&self) -> Cylinder {
        Cylinder {
            height: PLAYER_BODY.shape.height.lerp(CROUCHED_HEIGHT, self.crouch[1]),
            ..PLAYER_BODY.shape
        }
    }

    pub(super) fn body_params(&self) -> BodyParams {
        BodyParams { shape: self.shape(), ..PLAYER_BODY }
    }

    pub(super) fn travel(&mut self, command: &Command, world: &Level, events: &mut Vec<Event>) {
        let (feet, was_swimming) = (self.body.position, self.is_swimming);
        let is_wet = |height: f32| {
            !world.contents(feet + Vec3::Y * height, 0.0, Contents::LIQUID).is_empty()
        };
        self.is_swimming = is_wet(SWIMMING_DEPTH * self.shape().height);
        if self.is_swimming && !was_swimming && self.body.velocity.y < -SWIM_SPEED {
            events.push(Event::Splashed { position: feet + Vec3::Y });
        }
        let hand = feet + (angle::heading(self.yaw) * GRIP[0]).with_y(GRIP[1]);
        let is_on_ladder =
            !world.contents(hand, GRIP[1], Contents::LADDER).is_empty() && self.is_alive();
        self.bend(
            command.thrust < 0.0
                && !self.is_swimming
                && (self.body.grounded || self.crouch[1] > 0.0),
            world,
        );

        if command.jump && self.body.grounded && !self.is_swimming {
            self.body.velocity.y = self.body.velocity.y.max(JUMP_SPEED);
            events.push(Event::Jumped);
        }
        if is_on_ladder && !command.jump {
            self.climb(command);
        } else if self.is_swimming {
            let is_at_bank =
                !is_wet(self.shape().height) && world.wall_overlap(feet, BANK_REACH).is_some();
            self.swim(command, is_at_bank);
        } else {
            self.run(command, false);
            self.fly(command.thrust, events);
        }

        let (airborne, fall) = (!self.body.grounded, -self.body.velocity.y);
        // Rising slows toward the top, so there is no bump against an empty sky.
        let headroom = world.bounds().max.y + HEADROOM - feet.y;
        self.body.velocity.y = self.body.velocity.y.min(headroom * 3.0);
        self.body.step(world, &self.body_params(), TICK);
        if airborne && self.body.grounded {
            events.push(Event::Landed { speed: fall });
        }
    }

    /// Crouches, or stands up as far as there is room.
    fn bend(&mut self, crouches: bool, world: &Level) {
        let (before, step) = (self.crouch[1], TICK / CROUCH_SECONDS);
        self.crouch = [before, (before + if crouches { step } else { -step }).clamp(0.0, 1.0)];
        if self.crouch[1] < before && !world.fits(self.shape(), self.body.position) {
            self.crouch[1] = before;
        }
    }

    fn run(&mut self, command: &Command, holds_on: bool) {
        let wish =
            angle::from_local(self.yaw, command.forward, command.strafe).clamp_length_max(1.0);
        let flying = self.jetpack.is_some_and(|pack| pack.thrust != 0.0);
        let grip = match (self.body.grounded || holds_on, wish != Vec3::ZERO || flying) {
            (true, _) => GROUND_ACCELERATION,
            (false, true) => AIR_ACCELERATION,
            (false, false) => return,
        };
        let speed =
            if holds_on { CLIMB_SPEED } else { RUN_SPEED.lerp(CROUCHED_SPEED, self.crouch[1]) };
        self.body
            .accelerate_toward(wish * speed * 1f32.lerp(SCOPED_PACE, self.hands.scope[1]), grip);
    }

    fn climb(&mut self, command: &Command) {
        let rise = command.forward * if self.pitch < DESCENDING_PITCH { -1.0 } else { 1.0 };
        // Backing down must not also back away.
        let forward = if self.body.grounded { command.forward } else { command.forward.max(0.0) };
        self.run(&Command { forward, ..*command }, true);
        if rise > 0.0 || !self.body.grounded {
            self.body.velocity.y = rise * CLIMB_SPEED + GRAVITY * TICK;
        }
    }

    fn swim(&mut self, command: &Command, is_at_bank: bool) {
        let rise = if command.jump { 1.0 } else { command.thrust };
        if is_at_bank && rise > 0.0 {
            self.body.velocity.y = BANK_JUMP_SPEED;
            return;
        }
        let stroke = angle::direction(self.yaw, self.pitch) * command.forward
            + angle::from_local(self.yaw, 0.0, command.strafe);
        let wish =
            (stroke + Vec3::Y * rise).clamp_length_max(1.0) * SWIM_SPEED - Vec3::Y * SINKING_SPEED;
        self.body.velocity = self.body.velocity.move_towards(wish, SWIM_ACCELERATION * TICK);
        if self.body.velocity.y > 0.0 || !self.body.grounded {
            self.body.velocity.y += GRAVITY * TICK;
        }
    }

    fn fly(&mut self, thrust: f32, events: &mut Vec<Event>) {
        let Some(pack) = &mut self.jetpack else { return };
        pack.thrust = if self.body.grounded { thrust.max(0.0) } else { thrust };
        let climb = &mut self.body.velocity.y;
        if pack.thrust != 0.0 {
            pack.fuel -= TICK / JETPACK_SECONDS;
            let push = JETPACK_ACCELERATION
                + if pack.thrust * *climb < 0.0 || pack.thrust < 0.0 { GRAVITY } else { 0.0 };
            *climb = (*climb + pack.thrust * push * TICK)
                .clamp(-JETPACK_TOP_SPEED, JETPACK_TOP_SPEED)
                + GRAVITY * TICK;
        } else {
            // Idling, it still brakes a fall, which leaves time to pick a wall to land on.
            *climb =
                climb.max(GRAVITY * TICK - JETPACK_GLIDE_SPEED).min(*climb + 2.0 * GRAVITY * TICK);
        }
        if pack.fuel <= 0.0 {
            self.jetpack = None;
            events.push(Event::JetpackDropped { position: self.body.position });
        }
    }
}
