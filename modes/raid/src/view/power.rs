//! How a base's light answers a blackout and an alarm.

use super::theme::Theme;
use crate::rules::{Base, DeviceKind};
use glam::{FloatExt, Vec3, vec3};
use render::{FrameTime, GlobalLight, Options};
use sim::TICK;

/// Each multiplies all fixed light.
const BLACKOUT: Vec3 = vec3(0.36, 0.38, 0.46);
const ALARM: Vec3 = vec3(1.35, 0.6, 0.55);
/// Of the strips in the walls.
const EMERGENCY_NEON: Vec3 = vec3(0.22, 0.03, 0.02);
const ALARM_NEON: Vec3 = vec3(1.2, 0.05, 0.02);
const FADE_SECONDS: f32 = 0.8;
const ALARM_HERTZ: f32 = 0.8;
/// The least that an alarm's red pulses down to.
const ALARM_TROUGH: f32 = 0.4;

/// Each goes from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Power {
    pub blackout: f32,
    alarm: f32,
}

impl Power {
    pub fn tick(&mut self, base: &Base) {
        let wanted = [base.is_sabotaged(DeviceKind::Generator), base.alarm.is_some()];
        for (share, is_on) in [&mut self.blackout, &mut self.alarm].into_iter().zip(wanted) {
            *share = (*share + if is_on { TICK } else { -TICK } / FADE_SECONDS).clamp(0.0, 1.0);
        }
    }

    /// As it is in one frame. An alarm pulses, unless flashes are off.
    pub fn at(self, time: FrameTime, options: &Options) -> Self {
        let wave = if options.flashes { time.wave(ALARM_HERTZ, 0.0) } else { 0.0 };
        Self { alarm: self.alarm * ALARM_TROUGH.lerp(1.0, 0.5 + 0.5 * wave), ..self }
    }

    pub fn light(self, theme: &Theme) -> GlobalLight {
        let tint = Vec3::ONE.lerp(BLACKOUT, self.blackout) * Vec3::ONE.lerp(ALARM, self.alarm);
        let light = theme.atmosphere.light();
        let [ambient, sun, average] = [light.ambient, light.sun, light.average].map(|it| it * tint);
        GlobalLight { ambient, sun, average, baked_tint: tint, ..light }
    }

    pub fn neon(self, theme: &Theme) -> Vec3 {
        theme
            .neon
            .lerp(EMERGENCY_NEON, self.blackout)
            .lerp(ALARM_NEON, (self.alarm / ALARM_TROUGH).min(1.0))
    }
}
