//! How the proctor and his deputy move, and their lanterns.

use super::light_effects::{floor_highlight, shadow};
use crate::art::SchoolArt;
use crate::rules::tuning::{SCOLDING_SECONDS, VILLAIN_RADIUS};
use crate::rules::{AiState, Behaviour, Villain};
use content::SpriteId;
use glam::{FloatExt, Vec3, vec3};
use render::{Interpolated, LightSource, Lights, RenderContext, Skeleton, sphere_bounds, upright};
use sim::{TICK, angle};
use std::f32::consts::TAU;

/// In metres for two steps.
const STRIDE: f32 = 2.6;
const LANTERN_RANGE: f32 = 7.0;
/// The share of the way to a new posture that is made up each tick.
const EASING: f32 = 0.12;
/// How far up the cane is, in radians, at evenly spaced moments of his touch. It falls halfway.
const CANE: [f32; 11] = [0.9, 2.0, 2.6, 2.8, 2.9, 0.7, 0.6, 0.9, 0.7, 0.9, 0.3];

#[derive(Clone, Copy, Default)]
pub struct VillainAnimation {
    /// In radians through the cycle of two steps.
    cycle: f32,
    /// From 0 to 1.
    walking: f32,
    angry: f32,
    yaw: Interpolated<f32>,
}

pub fn lantern_color(villain: &Villain) -> Vec3 {
    match villain.behaviour {
        Behaviour::Roams => vec3(0.4, 1.3, 0.35),
        Behaviour::Patrols => vec3(1.25, 0.35, 1.2),
    }
}

impl VillainAnimation {
    pub fn tick(&mut self, villain: &Villain) {
        let moved = villain.body.position.distance(villain.body.previous);
        self.cycle = (self.cycle + TAU * moved / STRIDE) % TAU;
        self.walking = self.walking.lerp((moved / TICK / 2.0).min(1.0), EASING);
        self.angry = self.angry.lerp(f32::from(villain.ai_state != AiState::Calm), EASING);
        self.yaw.push(villain.yaw);
    }

    pub fn collect_lights(&self, villain: &Villain, fraction: f32, lights: &mut Lights) {
        let ahead = angle::heading(villain.yaw);
        let held = ahead * 0.9 - angle::right_of(ahead) * 0.4 + Vec3::Y * 1.2;
        let color = lantern_color(villain) * (0.7 + 0.35 * self.angry);
        let position = villain.body.position_at(fraction) + held;
        lights.add_adaptive(LightSource::point(position, color, LANTERN_RANGE));
    }

    pub fn draw(&self, villain: &Villain, art: &SchoolArt, context: &mut RenderContext) {
        let time = context.time;
        let feet = villain.body.position_at(time.fraction);
        let contains_camera =
            (feet - context.camera_position).with_y(0.0).length() < VILLAIN_RADIUS;
        if contains_camera || !context.visibility.may_see(sphere_bounds(feet + Vec3::Y * 1.6, 2.0))
        {
            return;
        }
        let Self { walking, angry, .. } = *self;
        let (swing, sway) = libm::sincosf(self.cycle);
        let (swing, sway) = (swing * walking, sway * walking);
        let cane = match villain.ai_state {
            AiState::Scolding { seconds_left } => {
                let at = (1.0 - seconds_left / SCOLDING_SECONDS) * (CANE.len() - 1) as f32;
                let key = (at as usize).min(CANE.len() - 2);
                CANE[key].lerp(CANE[key + 1], at - key as f32)
            }
            _ => (0.1 + 0.35 * swing).lerp(2.0 + 0.35 * swing, angry),
        };
        let (lantern, stoop) = (1.0 + 0.35 * angry, 0.14 + 0.12 * angry);
        let peer = 0.55 * libm::sinf(time.seconds * 1.4) * (1.0 - angry);
        let mut skeleton = Skeleton::new(context.detail(&art.proctor, feet));
        skeleton.rotate([
            ("gown", vec3(-0.05 * walking, 0.16 * swing, 0.05 * sway)),
            ("chest", vec3(-stoop, -0.22 * swing, -0.07 * sway)),
            ("head", vec3(0.1, peer, 0.0)),
            ("right_arm", vec3(cane, 0.0, 0.15)),
            ("left_arm", vec3(lantern, 0.0, -0.1)),
            ("lantern", vec3(stoop - lantern + 0.3 * sway, 0.0, 0.15 * swing)),
            ("right_foot", Vec3::X * (0.1 - 0.42 * swing)),
            ("left_foot", Vec3::X * (0.1 + 0.42 * swing)),
        ]);
        let (yaw, color) = (self.yaw.angle(time.fraction, |&yaw| yaw), lantern_color(villain));
        let instance = skeleton
            .instance(upright(feet + Vec3::Y * (0.05 * sway.abs()), yaw))
            .with_tint(context.exposure(feet + Vec3::Y, 1.5))
            .with_lamp("flame", color + 0.3);
        instance.draw(context.view, context.light_at(feet + Vec3::Y), context.options.bump);
        context.cast_shadow(&instance);
        shadow(context, feet, 2.0);
        let flame = instance.position_of("flame");
        context.halo(SpriteId::Flare, flame, 1.2 + 0.5 * angry, color * 0.6);
        floor_highlight(context, flame, 0.4, color * 0.35);
    }
}
