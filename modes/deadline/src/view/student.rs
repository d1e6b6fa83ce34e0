//! How the student moves, and the flashlight.

use super::light_effects::{light_shaft, shadow};
use crate::art::SchoolArt;
use crate::rules::tuning::{BEAM_ANGLE, BEAM_RANGE, RUN_SPEED, SCOLDING_SECONDS};
use crate::rules::{Deadline, Event, Phase};
use content::SpriteId;
use glam::{FloatExt, Mat4, Vec2, Vec3, vec3};
use render::{LightSource, Lights, RenderContext, Skeleton, upright};
use sim::{Simulation, TICK, angle};
use std::f32::consts::{PI, TAU};

/// In metres for two steps, at the usual size.
const STRIDE: f32 = 3.6;
/// How long an arm stays out after a piece is taken, in seconds.
const REACHING_SECONDS: f32 = 0.45;
/// The share of the way to a new posture that is made up each tick.
const EASING: f32 = 0.2;
const TORCH: Vec3 = vec3(1.5, 1.5, 1.35);

/// Each of its weights runs from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct StudentAnimation {
    /// In radians through the cycle of two steps, and how fast that goes.
    cycle: f32,
    cadence: f32,
    running: f32,
    /// Radians by which the hips turn toward a sidestep.
    hip_yaw: f32,
    pointing: f32,
    cheering: f32,
    drooping: f32,
    reached_at: Option<f32>,
}

impl StudentAnimation {
    pub fn tick(&mut self, game: &Deadline) {
        let student = game.student();
        let moved = (student.body.position - student.body.previous) / TICK;
        let ahead = angle::heading(student.yaw);
        let (forward, right) = (moved.dot(ahead), moved.dot(angle::right_of(ahead)));
        let backward = if forward < -0.5 { -1.0 } else { 1.0 };
        self.cadence = backward * TAU * moved.length() / (STRIDE * student.size.sqrt());
        self.cycle = (self.cycle + self.cadence * TICK) % TAU;
        if game.events().iter().any(|event| matches!(event, Event::Took { .. })) {
            self.reached_at = Some(game.seconds());
        }
        let reaching = self.reached_at.is_some_and(|when| game.seconds() - when < REACHING_SECONDS);
        for (weight, goal) in [
            (&mut self.running, (moved.length() / (0.7 * RUN_SPEED)).min(1.0)),
            (&mut self.hip_yaw, -0.75 * libm::atan2f(right * backward, forward.abs() + 0.5)),
            (&mut self.pointing, f32::from(reaching || game.beam().is_some())),
            (&mut self.cheering, f32::from(game.phase() == Phase::Won || student.held > 0.0)),
            (&mut self.drooping, f32::from(game.phase() == Phase::Lost)),
        ] {
            *weight = weight.lerp(goal, EASING);
        }
    }

    pub fn draw(&self, game: &Deadline, yaw: f32, art: &SchoolArt, context: &mut RenderContext) {
        let (student, time) = (game.student(), context.time);
        let feet = student.body.position_at(time.fraction);
        let Self { running, hip_yaw, pointing, cheering, drooping, .. } = *self;
        let (swing, lift) = libm::sincosf(self.cycle - self.cadence * time.lag());
        let (breath, flail) = (libm::sinf(time.seconds * 2.2), libm::sinf(time.seconds * 9.0));
        // The second half of a villain's touch spins the student round twice, off the ground.
        let spun = if student.held > 0.0 {
            (1.0 - student.held / (SCOLDING_SECONDS * 0.55)).max(0.0)
        } else {
            0.0
        };
        let hop = if student.held > 0.0 {
            0.4 * libm::sinf(spun * PI)
        } else {
            0.22 * cheering * flail.max(0.0)
        };

        let aim = game.pointed().point - student.eye();
        let glance = angle::wrap(angle::yaw_of(aim) - yaw).clamp(-0.9, 0.9);
        let arm = |side: f32| {
            let raised = cheering * (2.6 + 0.25 * flail * side);
            vec3(-0.85 * running * swing * side, 0.0, side * (0.1 + 0.02 * breath + raised))
        };
        let held_out = vec3(1.3 + angle::pitch_of(aim), glance, 0.0);
        let elbow = Vec3::X * (0.2 + 1.2 * running) * (1.0 - cheering);
        let thigh = |side: f32| Vec3::X * running * (0.2 + 0.8 * swing * side);
        let knee = |side: f32| Vec3::NEG_X * running * (0.75 + 0.7 * lift * side);
        let stoop = -0.2 * running - 0.35 * drooping + 0.015 * breath;
        let mut skeleton = Skeleton::new(art.student.in_hand(context.options.quality));
        skeleton.rotate([
            ("hips", vec3(0.0, hip_yaw + 0.14 * running * swing, 0.0)),
            ("chest", vec3(stoop, -0.7 * hip_yaw - 0.3 * running * swing, 0.0)),
            ("head", vec3(0.15 * running - 0.5 * drooping + 0.3 * cheering, 0.6 * glance, 0.0)),
            ("right_arm", arm(1.0).lerp(held_out, pointing * (1.0 - cheering))),
            ("left_arm", arm(-1.0)),
            ("right_forearm", elbow.lerp(Vec3::X * 0.3, pointing)),
            ("left_forearm", elbow),
            ("right_thigh", thigh(1.0)),
            ("left_thigh", thigh(-1.0)),
            ("right_shin", knee(1.0)),
            ("left_shin", knee(-1.0)),
        ]);
        let bounce = running * (0.09 * swing * swing - 0.04) + hop;
        let transform = upright(feet + Vec3::Y * (bounce * student.size), yaw + 2.0 * TAU * spun);
        let instance = skeleton
            .instance(transform * Mat4::from_scale(Vec3::splat(student.size)))
            .with_tint(context.exposure(feet + Vec3::Y, 1.9));
        // Its box would reach above the walls, and it is always in sight.
        instance.draw(context.view, context.light_at(feet + Vec3::Y), context.options.bump);
        context.cast_shadow(&instance);
        if let Some(beam) = game.beam() {
            let torch = instance.position_of("torch");
            context.halo(SpriteId::Flare, torch, 0.5 * student.size, TORCH * 0.5);
            light_shaft(context, torch, beam.direction, Vec2::new(1.3, 5.0), TORCH * 0.16);
        }
    }
}

/// Adds the flashlight, if it is on.
pub fn collect_lights(game: &Deadline, fraction: f32, lights: &mut Lights) {
    let Some(beam) = game.beam() else { return };
    let student = game.student();
    // From just before the student, who would else be the brightest thing in the beam.
    let from = student.body.position_at(fraction).with_y(student.eye().y)
        + beam.direction * student.radius();
    let source = LightSource::point(from, TORCH, BEAM_RANGE * 1.4);
    lights.add(
        source.with_cone(beam.direction, [BEAM_ANGLE * 0.75, BEAM_ANGLE * 1.05]).with_shadows(),
    );
}

pub fn draw_shadow(game: &Deadline, context: &mut RenderContext) {
    let student = game.student();
    shadow(context, student.body.position_at(context.time.fraction), 1.2 * student.size);
}
