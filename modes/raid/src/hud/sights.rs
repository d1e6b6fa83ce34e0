//! What is drawn over the fight: the reticle, the lock, enemies' alerts, points won and damage taken.

use super::style::{alert_colour, plate};
use crate::rules::{AiState, Base, DeviceKind, Event, Raid, Walker};
use glam::{Vec2, Vec3, vec2};
use render::camera::Viewpoint;
use sim::{Simulation, TICK, World, angle};
use ui::palette::{AMBER, BLACK, GREEN, HOSTILE, RED, TEXT, WHITE};
use ui::panel::bar;
use ui::{Canvas, DamageIndicator, HitMarker, Rect, Size, Status, brackets};

/// In metres. The reticle marks the line of fire this far ahead.
const RETICLE_RANGE: f32 = 20.0;
/// In units, and in radians to each side of level.
const RETICLE_RADIUS: f32 = 11.0;
const RETICLE_ARC: f32 = 0.75;
/// In units: from the reticle up to a prompt, and half the size of its progress bar.
const PROMPT_RISE: f32 = 18.0;
const PROMPT_BAR: Vec2 = vec2(24.0, 1.5);
const HIT_SECONDS: f32 = 0.2;
const AWARD_SECONDS: f32 = 1.5;

/// Points that rise from a wreck.
#[derive(Clone, Copy, Default)]
struct Award {
    position: Vec3,
    points: u32,
    /// What was special about it, if anything.
    label: &'static str,
    seconds_left: f32,
}

#[derive(Default)]
pub struct Sights {
    hit: HitMarker,
    /// The newest comes first.
    awards: [Award; 4],
    damage: DamageIndicator,
}

impl Sights {
    pub fn tick(&mut self, game: &Raid) {
        self.hit.tick();
        self.awards.iter_mut().for_each(|award| award.seconds_left -= TICK);
        self.damage.tick();
        for event in game.events() {
            match *event {
                Event::Landed => *self = Self::default(),
                Event::EnemyHurt { .. } => self.hit.show_for(HIT_SECONDS),
                Event::EnemyDestroyed { position, points, ambush, silent, .. } => {
                    let label = if silent {
                        "Takedown "
                    } else if ambush {
                        "Ambush "
                    } else {
                        ""
                    };
                    self.award(position, points, label);
                }
                Event::Sabotaged { position, points, .. } => {
                    self.award(position, points, "Sabotage ")
                }
                Event::WalkerHurt { damage, from, shielded } => {
                    // What the shield takes shows only faintly.
                    let shown = if shielded { 0.0 } else { 2.0 * damage };
                    self.damage.add(from - game.walker().body.position, shown);
                }
                _ => {}
            }
        }
    }

    fn award(&mut self, position: Vec3, points: u32, label: &'static str) {
        self.awards.rotate_right(1);
        self.awards[0] = Award { position, points, label, seconds_left: AWARD_SECONDS };
    }

    pub fn draw(&self, canvas: &mut Canvas, game: &Raid, viewpoint: &Viewpoint, status: &Status) {
        let (base, walker, params) = (game.base(), game.walker(), status.params);
        let size = canvas.size;
        let project = |point: Vec3| viewpoint.project(point).map(|screen| screen * size);
        self.damage.draw(canvas, canvas.size / 2.0, canvas.size.y, status);

        for enemy in base.enemies.iter().filter(|it| it.contact.is_some_and(|it| it.is_current())) {
            let top =
                enemy.body.position_at(params.fraction) + Vec3::Y * (enemy.specs().height + 0.4);
            let Some(at) = project(top) else { continue };
            // One that runs for an alarm is marked even through a wall.
            if enemy.ai_state() == AiState::Running {
                canvas.text(Size::Figure.centred(HOSTILE), at - vec2(0.0, 6.0), "!");
            } else if enemy.ai_state() == AiState::Searching
                && base.world.sees(viewpoint.pose().position, top)
            {
                canvas.text(Size::Figure.centred(AMBER), at - vec2(0.0, 6.0), "?");
            }
        }
        if let Some(lock) = walker.lock {
            let centre = lock.centre - lock.velocity * (1.0 - params.fraction) * TICK;
            let enemy = base.enemies.iter().find(|enemy| enemy.id == lock.id);
            if let [Some(middle), Some(top)] =
                [centre, centre + Vec3::Y * lock.radius * 1.3].map(project)
            {
                let half = middle.distance(top).clamp(7.0, 30.0);
                let colour = enemy.map_or(AMBER, |enemy| alert_colour(enemy.ai_state()));
                brackets(canvas, middle, Vec2::splat(half), 0.4 * half, colour);
                if let Some(enemy) = enemy {
                    let track = Rect::new(middle.x - half, middle.y - half - 4.0, 2.0 * half, 1.5);
                    bar(canvas, track, enemy.health / enemy.specs().health, HOSTILE);
                }
            }
        }
        let gun =
            walker.gun_centre() + walker.body.position_at(params.fraction) - walker.body.position;
        if let Some(middle) =
            project(gun + angle::direction(params.yaw, params.pitch) * RETICLE_RANGE)
        {
            reticle(canvas, middle, walker);
            self.hit.draw(canvas, middle, WHITE);
            prompt(canvas, middle, base);
        }
        for award in self.awards.iter().filter(|award| award.seconds_left > 0.0) {
            let Some(at) = project(award.position + Vec3::Y * (4.2 - award.seconds_left)) else {
                continue;
            };
            let (label, colour) = (award.label, if award.label.is_empty() { TEXT } else { AMBER });
            canvas.faded(3.0 * award.seconds_left, |canvas| {
                let text = format_args!("{label}+{}", award.points);
                canvas.text(Size::Body.centred(colour), at, text);
            });
        }
    }
}

/// Above the reticle, clear of the walker: what the walker is doing, could do, or is aiming at.
fn prompt(canvas: &mut Canvas, middle: Vec2, base: &Base) {
    let tampered = base.working_devices().find(|it| it.tampering > 0.0);
    let locked =
        base.working_devices().find(|it| base.walker.lock.is_some_and(|lock| lock.id == it.id));
    let (text, colour, progress) = if base.takedown_target().is_some() {
        ("TAKEDOWN", GREEN, 0.0)
    } else if base.is_on_pad() && base.is_pad_open() {
        match base.is_pad_unsafe() {
            true => ("SHAKE THEM OFF FIRST", HOSTILE, 0.0),
            false => ("LEAVING", GREEN, base.lift),
        }
    } else if let Some(device) = tampered.or(locked) {
        let name = match device.kind {
            DeviceKind::Alarm => "ALARM POST",
            DeviceKind::Generator => "GENERATOR",
            DeviceKind::Transmitter => "TRANSMITTER",
            DeviceKind::GateControl => "GATE CONTROL",
        };
        (name, AMBER, device.tampering)
    } else {
        return;
    };
    let at = middle - vec2(0.0, RETICLE_RADIUS + PROMPT_RISE);
    let half = (canvas.text_width(Size::Body, text) / 2.0).max(PROMPT_BAR.x) + 6.0;
    let foot = if progress > 0.0 { 12.0 } else { 6.0 };
    plate(canvas, Rect { min: at - vec2(half, 6.0), max: at + vec2(half, foot) }, colour);
    canvas.text(Size::Body.centred(colour), at, text);
    if progress > 0.0 {
        bar(canvas, Rect::around(at + vec2(0.0, 7.5), PROMPT_BAR), progress, colour);
    }
}

/// A spot between two arcs, which fill from below as the cannons heat up.
fn reticle(canvas: &mut Canvas, middle: Vec2, walker: &Walker) {
    const STEPS: u8 = 6;
    let shade = BLACK.with_w(0.75);
    canvas.fill(Rect::square(middle, 1.7), shade);
    let hot = if walker.overheated { RED } else { AMBER };
    canvas.fill(Rect::square(middle, 0.9), if walker.overheated { RED } else { WHITE });
    for (step, side) in (0..STEPS).flat_map(|step| [(step, -1.0), (step, 1.0)]) {
        let [from, to] = [step, step + 1].map(|step| {
            let angle = RETICLE_ARC * (1.0 - 2.0 * f32::from(step) / f32::from(STEPS));
            middle + Vec2::from_angle(angle) * vec2(side, 1.0) * RETICLE_RADIUS
        });
        let lit = walker.heat * f32::from(STEPS) > f32::from(step) + 0.3;
        let width = if lit { 1.8 } else { 1.0 };
        canvas.line(from, to, width + 1.4, shade);
        canvas.line(from, to, width, if lit { hot } else { WHITE });
    }
    if walker.overheated {
        let above = middle - vec2(0.0, RETICLE_RADIUS + 4.0);
        canvas.text(Size::Caption.centred(RED), above, "OVERHEATED");
    }
}
