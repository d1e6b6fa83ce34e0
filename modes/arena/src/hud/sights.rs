//! What is drawn over the world: the crosshair, the lock, other tanks' names, and the direction of damage.

use super::state::HudState;
use crate::rules::tuning::{IDLE_RANGE, LOCK_RANGE};
use crate::rules::{Arena, Event, Tank};
use glam::{FloatExt, Vec2, Vec3, Vec4, vec2};
use level::terrain::smoothstep;
use render::Eye;
use sim::multiplayer::{MAX_PLAYERS, Seat};
use sim::{Simulation, TICK, World, angle};
use ui::palette::{AMBER, RED, WHITE};
use ui::{Canvas, DamageIndicator, HitMarker, Mark, Rect, Sight, Size, Status, brackets, panel};

const HIT_SECONDS: f32 = 0.25;
const DAMAGE_MERGE_TICKS: u32 = 40;
/// The damage of a light bolt.
const LIGHT_DAMAGE: u8 = 12;
/// How long the brackets take to close on a tank.
const LOCKING_SECONDS: f32 = 0.15;
/// Above a tank's underside, in metres.
const TAG_HEIGHT: f32 = 4.0;
/// A tank that is not locked is named within this many metres.
const NAMING_RANGE: f32 = 60.0;

#[derive(Default)]
pub struct Sights {
    damage: DamageIndicator,
    /// For each attacker, the tick until which its light hits are not shown again.
    merges_until: [u32; MAX_PLAYERS],
    hit: HitMarker,
    lock: Option<Seat>,
    locked_seconds: f32,
    /// The height of the crosshair's mark above the gun, in metres: before the last tick, and after it.
    rise: [f32; 2],
    /// Whether hills leave each tank in sight. One is looked at each tick.
    seen: [bool; MAX_PLAYERS],
}

impl Sights {
    pub fn tick(&mut self, arena: &Arena, seat: Seat) {
        self.damage.tick();
        self.hit.tick();
        let Some(own) = arena.tank(seat) else { return };
        self.locked_seconds = if own.lock == self.lock { self.locked_seconds + TICK } else { 0.0 };
        self.lock = own.lock;
        self.rise = [self.rise[1], self.rise[1].lerp(arena.line_of_fire(own).y * IDLE_RANGE, 0.15)];
        let other = arena.now() as usize % MAX_PLAYERS;
        let above = |tank: &Tank| tank.craft.position + Vec3::Y * TAG_HEIGHT;
        self.seen[other] =
            arena.living(other).is_some_and(|it| arena.field().sees(above(own), above(it)));
        for event in arena.events() {
            match *event {
                Event::Hit { victim, by, damage } if victim == seat => {
                    let from = arena.tank(by).unwrap_or(own).craft.position;
                    // A stream of light bolts shows as one hit.
                    if arena.now() >= self.merges_until[by] || damage > LIGHT_DAMAGE {
                        self.damage.add(
                            from - own.craft.position,
                            f32::from(damage) - f32::from(LIGHT_DAMAGE),
                        );
                        self.merges_until[by] = arena.now() + DAMAGE_MERGE_TICKS;
                    }
                }
                Event::Hit { by, .. } if by == seat => self.hit.show_for(HIT_SECONDS),
                _ => {}
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, eye: &Eye, state: &HudState, status: &Status) {
        let (size, fraction) = (canvas.size, status.params.fraction);
        let project =
            |point: Vec3| state.viewpoint.project_for(eye, point).map(|share| share * size);
        let Some(own) = state.arena.living(state.seat) else { return };
        for (seat, tank) in state.arena.others(state.seat) {
            let position = tank.craft.position_at(fraction);
            let points = [TAG_HEIGHT, 1.0].map(|height| project(position + Vec3::Y * height));
            let [Some(top), Some(middle)] = points else { continue };
            let (locked, distance) =
                (self.lock == Some(seat), position.distance(state.viewpoint.pose().position));
            let is_ally = state.arena.are_allies(state.seat, seat);
            if top.y > panel::top(canvas) || !(locked || is_ally || self.seen[seat]) {
                continue;
            }
            let reach = (middle.y - top.y).clamp(5.0, 30.0);
            if locked {
                let closing = 1.0 - smoothstep(0.0, LOCKING_SECONDS, self.locked_seconds);
                let (reach, colour) =
                    (reach * (1.0 + closing), if self.hit.opacity() > 0.0 { WHITE } else { RED });
                brackets(canvas, middle, vec2(1.25, 0.9) * reach, 0.45 * reach, colour);
            }
            let at = vec2(middle.x, middle.y - reach - 3.0);
            if is_ally {
                // An ally differs by more than its colour: it has a name and no bar, through walls too.
                let (style, name) = (Size::Caption.centred(state.colour(seat)), state.names[seat]);
                canvas.text(style, at, name);
            } else if locked || distance < NAMING_RANGE {
                tag(canvas, at, state.names[seat], tank.condition(), state.colour(seat));
            } else {
                let opacity = smoothstep(1.6 * LOCK_RANGE, LOCK_RANGE, distance);
                canvas.mark(Mark::Pointer, at, Vec2::Y * 3.5, state.colour(seat).with_w(opacity));
            }
        }

        let rise = self.rise[0].lerp(self.rise[1], fraction);
        let mark =
            own.gun_mount() + angle::heading(status.params.yaw) * IDLE_RANGE + Vec3::Y * rise;
        let lag = own.craft.position_at(fraction) - own.craft.position;
        if let Some(at) = project(mark + lag) {
            canvas.sight(Sight::Crosshair, at, WHITE.with_w(0.85));
            self.hit.draw(canvas, at, AMBER.with_w(self.hit.opacity()));
        }
        let middle =
            project(own.middle() + lag).map_or(size / 2.0, |it| it.clamp(0.3 * size, 0.68 * size));
        self.damage.draw(canvas, middle, panel::top(canvas), status);
    }
}

/// A name over a bar of armour.
fn tag(canvas: &mut Canvas, foot: Vec2, name: &str, condition: f32, colour: Vec4) {
    let gauge = Rect::new(foot.x - 9.0, foot.y - 1.2, 18.0, 1.2);
    panel::outlined_bar(canvas, gauge, canvas.hairline(), condition, colour);
    let above = 3.0 + canvas.text_height(Size::Caption) / 2.0;
    canvas.text(Size::Caption.centred(colour.lerp(WHITE, 0.65)), foot - vec2(0.0, above), name);
}
