//! Shows the direction that damage came from: an arc round the crosshair, and red at the picture's edge.

use super::canvas::Canvas;
use super::palette::{HOSTILE, WHITE};
use super::skin::Mark;
use super::status::Status;
use content::Quality;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2};
use sim::{TICK, angle};

const ARC_SECONDS: f32 = 1.4;
const FLASH_SECONDS: f32 = 0.45;
/// Damage from nearer than this, in metres over the ground, has no direction.
const MIN_DISTANCE: f32 = 0.3;
const ARC_RADIUS: f32 = 36.0;
/// How far the red reaches in from the picture's edge, in units.
const FLASH_DEPTH: f32 = 26.0;
const DEEP_RED: Vec4 = Vec4::new(0.85, 0.05, 0.02, 1.0);

#[derive(Clone, Copy, Default)]
struct Hit {
    /// From the player toward the source of the damage, or zero.
    toward: Vec3,
    /// From 0 to 1.
    severity: f32,
    seconds_left: f32,
}

/// The newest comes first.
#[derive(Default)]
pub struct DamageIndicator([Hit; 4]);

impl DamageIndicator {
    pub fn tick(&mut self) {
        for hit in &mut self.0 {
            hit.seconds_left = (hit.seconds_left - TICK).max(0.0);
        }
    }

    /// `offset` leads from the player to the source of the damage.
    pub fn add(&mut self, offset: Vec3, damage: f32) {
        let offset = offset.with_y(0.0);
        self.0.rotate_right(1);
        self.0[0] = Hit {
            toward: if offset.length() < MIN_DISTANCE { Vec3::ZERO } else { offset.normalize() },
            severity: (0.4 + damage / 40.0).min(1.0),
            seconds_left: ARC_SECONDS,
        };
    }

    /// The picture of the world ends at the height `bottom`.
    pub fn draw(&self, canvas: &mut Canvas, middle: Vec2, bottom: f32, status: &Status) {
        let ahead = angle::heading(status.params.yaw);
        let on_screen = |hit: &Hit| {
            vec2(hit.toward.dot(angle::right_of(ahead)), -hit.toward.xz().dot(ahead.xz()))
        };
        let newest = &self.0[0];
        let fresh = 1.0 - (ARC_SECONDS - newest.seconds_left) / FLASH_SECONDS;
        if status.options.flashes {
            let depth =
                FLASH_DEPTH * if status.options.quality == Quality::Low { 0.5 } else { 1.0 };
            let flash = |canvas: &mut Canvas| flash(canvas, on_screen(newest), bottom, depth);
            canvas.faded(fresh * newest.severity, flash);
        }
        for hit in self.0.iter().filter(|hit| hit.toward != Vec3::ZERO) {
            let opacity = 2.0 * hit.seconds_left / ARC_SECONDS;
            canvas.faded(opacity, |canvas| arc(canvas, middle, on_screen(hit), hit.severity));
        }
    }
}

/// A crescent with a pointer, on the side of the crosshair that `toward` names.
fn arc(canvas: &mut Canvas, middle: Vec2, toward: Vec2, severity: f32) {
    const STEPS: i8 = 3;
    const HALF_ANGLE: f32 = 0.5;
    let rib = |step: i8| {
        let along = f32::from(step) / f32::from(STEPS);
        let (outward, taper) =
            (Vec2::from_angle(along * HALF_ANGLE).rotate(toward), 1.0 - along * along);
        let outer = middle + outward * ARC_RADIUS;
        (outer, outer - outward * 9.0 * severity * taper, taper)
    };
    for (a, b) in (-STEPS..STEPS).map(|step| (rib(step), rib(step + 1))) {
        let (glow, clear) = (|taper: f32| DEEP_RED.with_w(0.85 * taper), DEEP_RED.with_w(0.0));
        canvas.shade([(a.0, glow(a.2)), (b.0, glow(b.2)), (b.1, clear), (a.1, clear)]);
        canvas.line(a.0, b.0, 1.1, HOSTILE.with_w((a.2 + b.2).min(1.0)));
    }
    canvas.mark(Mark::Pointer, middle + toward * (ARC_RADIUS + 4.0), toward * 6.0, WHITE);
}

/// Reddens the picture's edges, most on the side `toward`.
fn flash(canvas: &mut Canvas, toward: Vec2, bottom: f32, depth: f32) {
    let room = vec2(canvas.size.x, bottom);
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
        let outward = corner * 2.0 - 1.0;
        let strength = (0.45 + 0.5 * outward.dot(toward)).clamp(0.0, 0.85);
        (corner * room, corner * room - outward * depth, strength)
    });
    let sides = (0..4).map(|side| (corners[side], corners[(side + 1) % 4]));
    for (a, b) in sides.filter(|(a, b)| a.2 + b.2 > 0.0) {
        let clear = DEEP_RED.with_w(0.0);
        let outer = [(a.0, DEEP_RED.with_w(a.2)), (b.0, DEEP_RED.with_w(b.2))];
        canvas.shade([outer[0], outer[1], (b.1, clear), (a.1, clear)]);
    }
}
