//! The middle of the picture: the crosshair, the hit marker and the side that harm came from.

use crate::sim::campaign::tuning::RELOAD_SECONDS;
use crate::sim::campaign::{Campaign, Event, Player};
use crate::sim::{TICK, angle};
use crate::ui::canvas::{Canvas, Rect};
use crate::ui::kit::{Mark, Sight};
use crate::ui::palette::{AMBER, BLACK, HOSTILE, TEXT, WHITE};
use crate::ui::{Status, panel};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2};

const HIT_SECONDS: f32 = 0.4;
const WOUND_SECONDS: f32 = 1.4;
const FLASH_SECONDS: f32 = 0.45;
/// Harm from nearer than this, in metres over the ground, came from no side.
const UNDERFOOT: f32 = 0.3;
const ARC_RADIUS: f32 = 36.0;
/// How far the red reaches in from the picture's edge, in units.
const FLASH_DEPTH: f32 = 26.0;
const BLOOD: Vec4 = Vec4::new(0.85, 0.05, 0.02, 1.0);

#[derive(Clone, Copy, Default)]
struct Wound {
    /// From the player toward the harm, or zero.
    toward: Vec3,
    /// From 0 to 1.
    severity: f32,
    seconds_left: f32,
}

#[derive(Default)]
pub struct Sights {
    hit_seconds: f32,
    killed: bool,
    /// The newest comes first.
    wounds: [Wound; 4],
}

impl Sights {
    pub fn tick(&mut self, game: &Campaign) {
        self.hit_seconds = (self.hit_seconds - TICK).max(0.0);
        for wound in &mut self.wounds {
            wound.seconds_left = (wound.seconds_left - TICK).max(0.0);
        }
        let mut hit = None;
        for event in game.events() {
            match *event {
                Event::Spawned { .. } => *self = Self::default(),
                Event::TankHurt { by_player: true, id, .. } => {
                    (self.hit_seconds, self.killed, hit) = (HIT_SECONDS, false, Some(id));
                }
                Event::TankDestroyed { id, .. } if hit == Some(id) => self.killed = true,
                Event::PlayerHurt { damage, from } => {
                    let offset = (from - game.player().body.position).with_y(0.0);
                    self.wounds.rotate_right(1);
                    self.wounds[0] = Wound {
                        toward: if offset.length() < UNDERFOOT {
                            Vec3::ZERO
                        } else {
                            offset.normalize()
                        },
                        severity: (0.4 + damage / 40.0).min(1.0),
                        seconds_left: WOUND_SECONDS,
                    };
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, player: &Player, status: &Status) {
        let middle = canvas.size / 2.0;
        let ahead = angle::heading(status.shot.yaw);
        let on_screen = |wound: &Wound| {
            vec2(wound.toward.dot(angle::right_of(ahead)), -wound.toward.xz().dot(ahead.xz()))
        };
        let newest = &self.wounds[0];
        let fresh = 1.0 - (WOUND_SECONDS - newest.seconds_left) / FLASH_SECONDS;
        if status.options.flashes {
            canvas.faded(fresh * newest.severity, |canvas| flash(canvas, on_screen(newest)));
        }
        for wound in self.wounds.iter().filter(|wound| wound.toward != Vec3::ZERO) {
            let opacity = 2.0 * wound.seconds_left / WOUND_SECONDS;
            canvas.faded(opacity, |canvas| arc(canvas, middle, on_screen(wound), wound.severity));
        }
        canvas.faded(1.0 - 4.0 * player.periscope_lift_at(status.shot.fraction), |canvas| {
            crosshair(canvas, middle, player);
        });
        canvas.faded(2.0 * self.hit_seconds / HIT_SECONDS, |canvas| {
            let colour = if self.killed { AMBER } else { WHITE };
            canvas.sprite(&canvas.sheets.sights, Sight::Hit as u32, middle, colour);
        });
    }
}

fn crosshair(canvas: &mut Canvas, middle: Vec2, player: &Player) {
    let colour = match (player.missiles, player.reload > 0.0) {
        (0, _) => HOSTILE,
        (_, true) => TEXT.with_w(0.85),
        (_, false) => WHITE,
    };
    canvas.sprite(&canvas.sheets.sights, Sight::Crosshair as u32, middle, colour);
    if player.reload > 0.0 && player.missiles > 0 {
        let track = Rect::new(middle.x - 6.0, middle.y + 10.0, 12.0, 1.0);
        canvas.fill(track, BLACK.with_w(0.45));
        canvas.fill(track.slice(0.0, 1.0 - player.reload / RELOAD_SECONDS), AMBER.with_w(0.9));
    }
}

/// A crescent with a pointer, on the side of the crosshair that `toward` names.
fn arc(canvas: &mut Canvas, middle: Vec2, toward: Vec2, severity: f32) {
    const STEPS: i8 = 5;
    const HALF_ANGLE: f32 = 0.5;
    let rib = |step: i8| {
        let along = f32::from(step) / f32::from(STEPS);
        let (outward, taper) =
            (Vec2::from_angle(along * HALF_ANGLE).rotate(toward), 1.0 - along * along);
        let outer = middle + outward * ARC_RADIUS;
        (outer, outer - outward * 9.0 * severity * taper, taper)
    };
    for (a, b) in (-STEPS..STEPS).map(|step| (rib(step), rib(step + 1))) {
        let (glow, clear) = (|taper: f32| BLOOD.with_w(0.85 * taper), BLOOD.with_w(0.0));
        canvas.shade([(a.0, glow(a.2)), (b.0, glow(b.2)), (b.1, clear), (a.1, clear)]);
        canvas.line(a.0, b.0, 1.1, HOSTILE.with_w((a.2 + b.2).min(1.0)));
    }
    canvas.mark(Mark::Pointer, middle + toward * (ARC_RADIUS + 4.0), toward * 6.0, WHITE);
}

/// Reddens the picture's edges, most on the side `toward`.
fn flash(canvas: &mut Canvas, toward: Vec2) {
    let room = vec2(canvas.size.x, panel::top(canvas));
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
        let outward = corner * 2.0 - 1.0;
        let strength = (0.45 + 0.5 * outward.dot(toward)).clamp(0.0, 0.85);
        (corner * room, corner * room - outward * FLASH_DEPTH, strength)
    });
    let sides = (0..4).map(|side| (corners[side], corners[(side + 1) % 4]));
    for (a, b) in sides.filter(|(a, b)| a.2 + b.2 > 0.0) {
        let clear = BLOOD.with_w(0.0);
        let outer = [(a.0, BLOOD.with_w(a.2)), (b.0, BLOOD.with_w(b.2))];
        canvas.shade([outer[0], outer[1], (b.1, clear), (a.1, clear)]);
    }
}
