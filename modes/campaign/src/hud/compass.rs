//! The top of the picture: a compass that leads to the last tanks, objectives and dropped supplies, and
//! a boss's health.

use super::wording;
use crate::rules::{Campaign, Enemy, Event, Goal, ItemKind, Task};
use glam::{Vec2, Vec3, vec2};
use sim::nav::Routes;
use sim::{LevelGame, Simulation, angle, min_by_cost};
use std::f32::consts::{FRAC_PI_2, TAU};
use ui::palette::{AMBER, BLACK, GREEN, MUTED, RED, TEXT, WHITE};
use ui::{Canvas, Icon, MARGIN, Mark, Rect, Size, panel};

const HALF_WIDTH: f32 = 62.0;
const TAPE_HEIGHT: f32 = 11.0;
/// The compass shows this far to each side. What lies beyond waits at its end.
const HALF_ANGLE: f32 = FRAC_PI_2;
const GRADUATIONS: u8 = 24;
/// It shows this many of the nearest goals.
const MAX_GOALS: usize = 3;
/// The way is looked for once in this many ticks.
const WAY_TICKS: u32 = 30;

#[derive(Default)]
pub struct Compass {
    /// What was dropped for a player who has yet to pick any up, and where.
    supplies: Option<(ItemKind, Vec3)>,
    /// The bearing on which to walk to the nearest goal that has an open way, unless it is close by.
    way: Option<f32>,
    /// The level's tick at which that was looked for. Its clock stands still behind a briefing.
    searched_at: Option<u32>,
    routes: Routes,
}

impl Compass {
    pub fn tick(&mut self, game: &Campaign) {
        for event in game.events() {
            match *event {
                Event::Resupplied { kind, position } => self.supplies = Some((kind, position)),
                Event::PickedUp { kind, .. } => drop(self.supplies.take_if(|it| it.0 == kind)),
                Event::Spawned { .. } => {
                    (self.supplies, self.way, self.searched_at) = (None, None, None)
                }
                _ => {}
            }
        }
        let tick = game.stats().ticks;
        if tick.is_multiple_of(WAY_TICKS) && self.searched_at.replace(tick) != Some(tick) {
            self.way = self.find_way(game);
        }
    }

    fn find_way(&mut self, game: &Campaign) -> Option<f32> {
        let (world, feet) = (game.world(), game.player().body.position);
        game.goals().next().filter(|_| game.boss().is_none())?;
        self.routes.search_all(world, feet);
        let lengths = game
            .goals()
            .filter_map(|it| Some((it.position, self.routes.to(world, it.position)?.length)));
        let (goal, _) = min_by_cost(lengths, |it| it.1)?;
        let waypoint = self.routes.waypoint(world, feet, goal).filter(|&it| it != goal)?;
        Some(angle::yaw_of(waypoint - feet))
    }

    /// Gives the height that it takes.
    pub fn draw(&self, canvas: &mut Canvas, game: &Campaign, yaw: f32) -> f32 {
        let feet = game.player().body.position;
        let supplies = self
            .supplies
            .map(|(kind, at)| (angle::yaw_of(at - feet), wording::item(kind).0, GREEN));
        let enemies = game.bearings().map(|bearing| (bearing, Icon::Tank, RED));
        let distance = |goal: &Goal| goal.position.distance(feet);
        let nearest = game.goals().filter(|goal| {
            game.goals().filter(|it| distance(it) < distance(goal)).count() < MAX_GOALS
        });
        let goals = nearest.map(|it| {
            (
                angle::yaw_of(it.position - feet),
                if let Task::Exit(_) = it.task { Icon::Exit } else { Icon::Objective },
                AMBER,
            )
        });
        let mut targets = goals.chain(enemies).chain(supplies).peekable();
        if targets.peek().is_none() {
            return 0.0;
        }
        let tape =
            Rect::new(canvas.size.x / 2.0 - HALF_WIDTH, MARGIN, 2.0 * HALF_WIDTH, TAPE_HEIGHT);
        draw_tape(canvas, tape, yaw);
        for (bearing, icon, colour) in targets {
            let side = side_of(bearing, yaw);
            let at = tape.centre() + vec2(side.clamp(-1.0, 1.0) * HALF_WIDTH, 0.0);
            canvas.icon(icon, at, WHITE);
            let (up, reach) = if side.abs() > 1.0 {
                (Vec2::X * side.signum(), 10.0)
            } else {
                (Vec2::NEG_Y, -8.0)
            };
            canvas.mark(Mark::Pointer, at + up * reach, up * 5.0, colour);
        }
        if let Some(metres) = game.goals().map(|it| distance(&it)).reduce(f32::min) {
            let (label, end) = (format_args!("{metres:.0} m"), tape.min.x - 16.0);
            let width = canvas.text_width(Size::Body, label);
            canvas.fill(
                Rect::new(end - width, tape.min.y, width, TAPE_HEIGHT).padded(2.0, 0.0),
                BLACK.with_w(0.5),
            );
            canvas.text(Size::Body.right(AMBER), vec2(end, tape.centre().y), label);
        }
        if let Some(bearing) = self.way {
            let up = Vec2::from_angle(angle::wrap(yaw - bearing)).rotate(Vec2::NEG_Y);
            let at = vec2(tape.max.x + 19.0, tape.centre().y);
            canvas.mark(Mark::Player, at, up * 11.0, BLACK.with_w(0.8));
            canvas.mark(Mark::Player, at, up * 8.0, AMBER);
        }
        let below = vec2(tape.min.x, tape.max.y + 6.0);
        below.y - MARGIN
            + game.boss().map_or(0.0, |(enemy, health)| boss(canvas, below, enemy, health))
    }
}

/// Gives the height that it takes.
fn boss(canvas: &mut Canvas, corner: Vec2, enemy: &Enemy, health: f32) -> f32 {
    let track = Rect::new(corner.x + 14.0, corner.y + 2.0, 2.0 * HALF_WIDTH - 14.0, 4.0);
    canvas.fill(track.grown(1.0), BLACK.with_w(0.8));
    panel::bar(canvas, track, health, RED);
    canvas.fill(Rect { max: track.max.with_y(track.min.y + 1.0), ..track }, WHITE.with_w(0.25));
    canvas.icon(Icon::Commander, corner + vec2(5.0, 7.0), WHITE);
    let leading = canvas.leading(Size::Body);
    let y = track.max.y + 1.0 + leading / 2.0;
    canvas.text(Size::Body.left(TEXT), vec2(track.min.x, y), enemy.kind.name());
    canvas.text(
        Size::Body.right(AMBER),
        vec2(track.max.x, y),
        wording::phase(enemy.kind, enemy.phase).0,
    );
    y + leading / 2.0 - corner.y
}

/// Where a bearing falls on the compass, whose ends are -1 and 1.
fn side_of(bearing: f32, yaw: f32) -> f32 {
    angle::wrap(yaw - bearing) / HALF_ANGLE
}

fn draw_tape(canvas: &mut Canvas, tape: Rect, yaw: f32) {
    canvas.fill(tape, BLACK.with_w(0.5));
    let thin = canvas.hairline();
    canvas.fill(Rect { min: tape.min.with_y(tape.max.y - thin), ..tape }, MUTED.with_w(0.7));
    for step in 0..GRADUATIONS {
        let side = side_of(f32::from(step) / f32::from(GRADUATIONS) * TAU, yaw);
        let at = tape.centre() + vec2(side * HALF_WIDTH, 0.0);
        canvas.faded((0.97 - side.abs()) * 6.0, |canvas| {
            if step.is_multiple_of(GRADUATIONS / 4) {
                let letter = ['N', 'W', 'S', 'E'][usize::from(step / (GRADUATIONS / 4))];
                canvas.text(Size::Body.centred(TEXT), at, letter);
            } else {
                canvas.fill(Rect::new(at.x, at.y - 1.5, thin, 3.0), MUTED);
            }
        });
    }
    canvas.mark(Mark::Pointer, tape.centre().with_y(tape.min.y - 0.5), Vec2::Y * 3.5, AMBER);
}
