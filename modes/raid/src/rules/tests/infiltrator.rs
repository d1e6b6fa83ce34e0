//! Finds a silent way through a base, as a player would who could try again from any moment.
//!
//! It gives ordinary commands, turns no faster than the autopilot, and goes by what the screen and
//! the minimap show. When it is spotted it goes back a little, and does something else first.

use super::*;
use crate::rules::autopilot::{TURN_RATE, course_to, search_known};
use sim::nav::{Routes, leads_straight};
use sim::rng::Rng;
use sim::{TICK, World, count_down, flat_direction, min_by_cost};

/// In metres: it rushes an enemy that is this near, or the second if that has its back turned.
const RUSH: [f32; 2] = [9.5, 15.0];
/// In metres: how far ahead it looks for danger, and how far it goes to hide.
const LOOK_AHEAD: f32 = 3.0;
const HIDING_RANGES: [f32; 3] = [2.0, 4.0, 6.5];
/// It waits this many seconds for its way to clear.
const PATIENCE: f32 = 10.0;
/// Ticks between the moments that it can go back to.
const CHECKPOINT_TICKS: usize = 30;
/// It starts afresh after playing this many ticks in all, and does so this often.
const MAX_TICKS: u32 = 60_000;
const ATTEMPTS: u32 = 12;

/// The commands that take `start` off its pad with nobody having spotted or heard the walker.
pub fn silent_way(start: &Raid) -> Option<Vec<Command>> {
    (0..ATTEMPTS).find_map(|number| attempt(start, Rng::new(start.seed(), 11 + number)))
}

fn attempt(start: &Raid, mut rng: Rng) -> Option<Vec<Command>> {
    let mut commands = Vec::new();
    let (mut game, mut player) = (start.clone(), Infiltrator::default());
    let mut checkpoints = Vec::new();
    // The tick of the latest failure so far, and the failures since one came later.
    let (mut farthest, mut failures) = (0, 0);
    for _ in 0..MAX_TICKS {
        if commands.len() == checkpoints.len() * CHECKPOINT_TICKS {
            checkpoints.push((game.clone(), player.clone()));
        }
        commands.push(player.command(game.base()));
        game.tick(&commands[commands.len() - 1]);
        if game.events().iter().any(gives_away) {
            failures =
                if commands.len() > farthest + 2 * CHECKPOINT_TICKS { 0 } else { failures + 1 };
            farthest = if failures == 0 { commands.len() } else { farthest };
            let back = rng.int(1, 4 + failures / 2) as usize;
            checkpoints.truncate(checkpoints.len().saturating_sub(back).max(1));
            commands.truncate((checkpoints.len() - 1) * CHECKPOINT_TICKS);
            (game, player) = checkpoints[checkpoints.len() - 1].clone();
            let way = angle::heading(rng.spread(PI)) * f32::from(rng.chance(0.7));
            player.detour = (way, rng.between(0.3, 3.0));
        } else if game.phase().is_cleared() {
            return Some(commands);
        }
    }
    None
}

pub fn gives_away(event: &Event) -> bool {
    matches!(
        event,
        Event::Noise { .. }
            | Event::AiStateChanged { ai_state: AiState::Hunting | AiState::Running, .. }
    )
}

#[derive(Clone, Default)]
struct Infiltrator {
    routes: Routes,
    /// A course that it keeps to before anything else, and for how many seconds more.
    detour: (Vec3, f32),
    /// Seconds for which its way has been watched.
    waited: f32,
}

impl Infiltrator {
    fn command(&mut self, base: &Base) -> Command {
        let walker = &base.walker;
        let (position, eye) = (walker.body.position, walker.gun_centre());
        search_known(base, &mut self.routes);
        let distance = |enemy: &&Enemy| enemy.body.position.distance(position);
        let is_prey = |enemy: &&Enemy| {
            let (toward, range) = (enemy.body.position - position).normalize_and_length();
            range < RUSH[usize::from(!watches(base, enemy, position))]
                && base.world.sees(eye, enemy.eye())
                && leads_straight(&base.world, 0.0, position, toward, range)
        };
        let prey = min_by_cost(known(base).filter(is_prey), distance);
        let (course, facing) = match prey {
            Some(prey) => (flat_direction(position, prey.body.position), prey.eye() - eye),
            None => {
                let course = self.sneak(base);
                let near = min_by_cost(known(base), distance).filter(|it| distance(it) < RUSH[1]);
                (course, near.map_or(course, |it| it.eye() - eye))
            }
        };
        let course = if count_down(&mut self.detour.1) { course } else { self.detour.0 };
        let wanted = if facing == Vec3::ZERO { walker.yaw } else { angle::yaw_of(facing) };
        let yaw = angle::turn_toward(walker.yaw, wanted, TURN_RATE * TICK);
        let ahead = angle::heading(yaw);
        Command {
            forward: course.dot(ahead),
            strafe: course.dot(angle::right_of(ahead)),
            yaw,
            fire: base.takedown_target().is_some(),
            ..STILL
        }
    }

    /// To the nearest installation, and last to the pad. It waits while its way is watched.
    fn sneak(&mut self, base: &Base) -> Vec3 {
        let position = base.walker.body.position;
        let steps = |place: &Vec3| {
            self.routes.to(&base.world, *place).map_or(f32::MAX, |route| route.steps.into())
        };
        let targets = base.working_devices().filter(|it| it.is_installation());
        let goal = min_by_cost(targets.map(|it| it.position), steps).unwrap_or(base.pad());
        let is_busy = base.lift > 0.0
            || base.working_devices().any(|it| it.is_installation() && it.tampering > 0.0);
        let course = if is_busy { Vec3::ZERO } else { course_to(base, &self.routes, goal) };
        let is_watched = |point| known(base).any(|enemy| watches(base, enemy, point));
        if !is_watched(position) && !is_watched(position + course * LOOK_AHEAD) {
            self.waited = 0.0;
            return course;
        }
        self.waited += TICK;
        if self.waited > PATIENCE {
            return course;
        }
        if !is_watched(position) {
            return Vec3::ZERO;
        }
        let ways = (0..12).map(|twelfth| angle::heading(twelfth as f32 * PI / 6.0));
        let hides = |&(way, range): &(Vec3, f32)| {
            let shape = Walker::BODY.shape;
            base.world.trace_body(shape, position + Vec3::Y * 0.1, way, range).is_none()
                && !is_watched(position + way * range)
        };
        let mut spots =
            HIDING_RANGES.into_iter().flat_map(|range| ways.clone().map(move |way| (way, range)));
        spots.find(hides).map_or(course, |(way, _)| way)
    }
}

/// Those that the minimap shows where they are now.
fn known(base: &Base) -> impl Iterator<Item = &Enemy> {
    base.enemies.iter().filter(|enemy| enemy.contact.is_some_and(|it| it.is_current()))
}

/// Whether its cone on the minimap covers a point, or nearly.
fn watches(base: &Base, enemy: &Enemy, point: Vec3) -> bool {
    let target = base.maze.on_floor(point) + Vec3::Y * GUN_HEIGHT;
    let offset = target - enemy.eye();
    offset.length() < enemy.sight_range + 1.0
        && angle::turn_to(enemy.yaw, offset).abs() < enemy.specs().field_of_view / 2.0 + 0.15
        && base.world.sees(enemy.eye(), target)
}
