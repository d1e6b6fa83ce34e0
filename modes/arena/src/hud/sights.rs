//! What is drawn over the world: the crosshair, the lock, other tanks' names, and where harm came from.

use super::{HudState, colour_of};
use crate::rules::tuning::{IDLE_RANGE, LOCK_RANGE};
use crate::rules::{Arena, Event, Tank};
use glam::{FloatExt, Vec2, Vec3, Vec4, vec2};
use level::terrain::smoothstep;
use render::Eye;
use sim::multiplayer::{MAX_PLAYERS, Seat};
use sim::{Simulation, TICK, World, angle};
use ui::canvas::{Canvas, Rect};
use ui::kit::{Mark, Sight, Size};
use ui::palette::{AMBER, BLACK, RED, WHITE};
use ui::wounds::Wounds;
use ui::{Status, panel};

const HIT_SECONDS: f32 = 0.25;
const WOUND_TICKS: u32 = 40;
/// The damage of a light bolt.
const GRAZE: u8 = 12;
/// How long the brackets take to close on a tank.
const LOCKING_SECONDS: f32 = 0.15;
/// Above a tank's underside, in metres.
const TAG_HEIGHT: f32 = 4.0;
/// A tank that is not locked is named within this many metres.
const NAMING_RANGE: f32 = 60.0;

#[derive(Default)]
pub struct Sights {
    wounds: Wounds,
    wounded_until: [u32; MAX_PLAYERS],
    hit_seconds: f32,
    lock: Option<Seat>,
    locked_seconds: f32,
    /// The height of the crosshair's mark above the gun, in metres: before the last tick, and after it.
    rise: [f32; 2],
    /// Whether hills leave each tank in sight. One is looked at each tick.
    seen: [bool; MAX_PLAYERS],
}

impl Sights {
    pub fn tick(&mut self, arena: &Arena, seat: Seat) {
        self.wounds.tick();
        self.hit_seconds = (self.hit_seconds - TICK).max(0.0);
        let Some(own) = arena.tank(seat) else { return };
        self.locked_seconds = if own.lock == self.lock { self.locked_seconds + TICK } else { 0.0 };
        self.lock = own.lock;
        self.rise = [self.rise[1], self.rise[1].lerp(arena.line_of_fire(own).y * IDLE_RANGE, 0.15)];
        let other = arena.now() as usize % MAX_PLAYERS;
        let above = |tank: &Tank| tank.craft.position + Vec3::Y * TAG_HEIGHT;
        self.seen[other] =
            arena.living(other).is_some_and(|it| arena.terrain().sees(above(own), above(it)));
        for event in arena.events() {
            match *event {
                Event::Hit { victim, by, damage } if victim == seat => {
                    let from = arena.tank(by).unwrap_or(own).craft.position;
                    // A stream of bolts is one wound.
                    if arena.now() >= self.wounded_until[by] || damage > GRAZE {
                        self.wounds
                            .add(from - own.craft.position, f32::from(damage) - f32::from(GRAZE));
                        self.wounded_until[by] = arena.now() + WOUND_TICKS;
                    }
                }
                Event::Hit { by, .. } if by == seat => self.hit_seconds = HIT_SECONDS,
                _ => {}
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, eye: &Eye, state: &HudState, status: &Status) {
        let (size, fraction) = (canvas.size, status.params.fraction);
        let project = |point: Vec3| state.viewpoint.project(eye, point).map(|share| share * size);
        let Some(own) = state.arena.living(state.seat) else { return };
        for (seat, tank) in state.arena.enemies(state.seat) {
            let position = tank.craft.position_at(fraction);
            let points = [TAG_HEIGHT, 1.0].map(|height| project(position + Vec3::Y * height));
            let [Some(top), Some(middle)] = points else { continue };
            let (locked, distance) =
                (self.lock == Some(seat), position.distance(state.viewpoint.position));
            if top.y > panel::top(canvas) || !(locked || self.seen[seat]) {
                continue;
            }
            let reach = (middle.y - top.y).clamp(5.0, 30.0);
            if locked {
                let closing = 1.0 - smoothstep(0.0, LOCKING_SECONDS, self.locked_seconds);
                brackets(
                    canvas,
                    middle,
                    reach * (1.0 + closing),
                    if self.hit_seconds > 0.0 { WHITE } else { RED },
                );
            }
            let at = vec2(middle.x, middle.y - reach - 3.0);
            if locked || distance < NAMING_RANGE {
                tag(canvas, at, state.names[seat], tank.condition(), colour_of(seat));
            } else {
                let opacity = smoothstep(1.6 * LOCK_RANGE, LOCK_RANGE, distance);
                canvas.mark(Mark::Pointer, at, Vec2::Y * 3.5, colour_of(seat).with_w(opacity));
            }
        }

        let rise = self.rise[0].lerp(self.rise[1], fraction);
        let mark =
            own.gun_mount() + angle::heading(status.params.yaw) * IDLE_RANGE + Vec3::Y * rise;
        let lag = own.craft.position_at(fraction) - own.craft.position;
        if let Some(at) = project(mark + lag) {
            canvas.sprite(&canvas.sheets.sights, Sight::Crosshair as u32, at, WHITE.with_w(0.85));
            let colour = AMBER.with_w((2.0 * self.hit_seconds / HIT_SECONDS).min(1.0));
            canvas.faded(colour.w, |canvas| {
                canvas.sprite(&canvas.sheets.sights, Sight::Hit as u32, at, colour)
            });
        }
        let middle =
            project(own.middle() + lag).map_or(size / 2.0, |it| it.clamp(0.3 * size, 0.68 * size));
        self.wounds.draw(canvas, middle, panel::top(canvas), status);
    }
}

fn brackets(canvas: &mut Canvas, middle: Vec2, reach: f32, colour: Vec4) {
    for outward in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let corner = middle + outward * vec2(1.25, 0.9) * reach;
        for axis in [Vec2::X, Vec2::Y] {
            canvas.line(corner, corner - outward * axis * (0.45 * reach), 0.8, colour);
        }
    }
}

/// A name over a bar of armour.
fn tag(canvas: &mut Canvas, foot: Vec2, name: &str, condition: f32, colour: Vec4) {
    let gauge = Rect::new(foot.x - 9.0, foot.y - 1.2, 18.0, 1.2);
    canvas.fill(gauge.grown(canvas.hairline()), BLACK.with_w(0.6));
    canvas.fill(gauge.slice(0.0, condition), colour);
    let above = 3.0 + canvas.text_height(Size::Caption) / 2.0;
    canvas.text(Size::Caption.centred(colour.lerp(WHITE, 0.65)), foot - vec2(0.0, above), name);
}
