//! Plays the campaign through a person's commands, with a person's limits.
//!
//! It knows the level's layout, but must find enemies and power-ups by sight, radar or compass. It
//! takes a moment to react, turns at a finite speed, and does not aim perfectly.

mod guidance;
mod gunnery;
mod hunt;
mod objectives;
mod recovery;
mod steering;
mod supplies;

use super::{Behaviour, Campaign, Command, Enemy, EnemyKind, Event, Phase, Weapon};
use glam::Vec3;
use guidance::FlightPlan;
use gunnery::{aim_point, best_weapon, handling, is_in_view};
use hunt::Hunt;
use objectives::Objectives;
use recovery::Recovery;
use sim::rng::Rng;
use sim::{
    Id, LevelGame, Simulation, TICK, World, angle, count_down, flat_direction, flat_distance,
    min_by_cost,
};

/// It looks about and picks its next steps once in this many ticks: in a maze, and on a map, whose
/// ways are narrower.
const THINK_TICKS: [u32; 2] = [6, 3];
const REACTION_SECONDS: f32 = 0.5;
/// In radians a second, and the share of the remaining turn that it makes in a tick.
const TURN_RATE: f32 = 5.0;
const TURN_EASE: f32 = 0.14;
/// In radians: how near to its aim it must be to fire, as a share of how far that aim wanders.
const TRIGGER_SHARE: f32 = 1.0 / 3.0;
/// In metres. It drops a mine for a tank that charges from this near.
const MINE_RANGE: f32 = 16.0;
const MINE_SECONDS: f32 = 3.0;
/// It ignores for as long again an enemy that it has shot at for this long to no effect.
const PATIENCE_SECONDS: f32 = 9.0;

/// Where to go, and what to do there.
#[derive(Clone, Copy, Debug, Default)]
struct Course {
    waypoint: Vec3,
    /// It comes before a fight.
    is_urgent: bool,
    /// Standing still here is no sign of being stuck.
    is_waiting: bool,
    /// The waypoint is a wall to blow open.
    breaches: bool,
    shoots_at: Option<Vec3>,
    /// An enemy that must be destroyed, even if it is unarmed.
    quarry: Option<Id>,
}

impl Course {
    fn to(waypoint: Vec3) -> Self {
        Self { waypoint, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Autopilot {
    rng: Rng,
    hunt: Hunt,
    objectives: Objectives,
    recovery: Recovery,
    course: Course,
    target: Option<(Id, Weapon)>,
    flight: Option<FlightPlan>,
    /// Seconds until it has taken in a new target.
    reaction: f32,
    /// Since it last hurt an enemy while it had a target.
    fruitless_seconds: f32,
    ignored: Option<(Id, f32)>,
    /// From -1 to 1.
    aim_error: f32,
    /// The way that it is walking, or zero.
    direction: Vec3,
    /// 1 to sidestep to the right and -1 to the left, and the seconds until it changes.
    sidestep: f32,
    sidestep_seconds: f32,
    mine_wait: f32,
}

impl Autopilot {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::new(seed, u32::MAX),
            hunt: Hunt::default(),
            objectives: Objectives::default(),
            recovery: Recovery::default(),
            course: Course::default(),
            target: None,
            flight: None,
            reaction: 0.0,
            fruitless_seconds: 0.0,
            ignored: None,
            aim_error: 0.0,
            direction: Vec3::ZERO,
            sidestep: 1.0,
            sidestep_seconds: 0.0,
            mine_wait: 0.0,
        }
    }

    /// Call it before every tick. It goes on after a level or a death, but starts no new game.
    pub fn command(&mut self, game: &Campaign) -> Command {
        let player = game.player();
        let still = Command { yaw: player.yaw, pitch: player.pitch, ..Command::default() };
        let spawned = game.events().iter().any(|event| matches!(event, Event::Spawned { .. }));
        if spawned {
            (self.objectives, self.recovery, self.target, self.flight) = Default::default();
        }
        match game.phase() {
            Phase::Playing if game.briefing().is_none() => {}
            Phase::Won | Phase::Lost => return still,
            _ => return Command { advance: true, ..still },
        }
        if let Some((missile, plan)) = game.guided_missile().zip(self.flight.as_mut()) {
            let look = [angle::yaw_of(missile.direction), angle::pitch_of(missile.direction)];
            let [yaw, pitch] = turned(look, plan.steer(game, missile), 0.0, 3.0 * TURN_EASE).0;
            return Command { yaw, pitch, ..still };
        }
        self.lose_patience(game);
        let think_ticks = THINK_TICKS[usize::from(game.maze().is_none())];
        if spawned || game.ticks().is_multiple_of(think_ticks) {
            self.think(game, think_ticks as f32 * TICK);
        }
        let command = self.shoot(game);
        let ahead = angle::heading(command.yaw);
        Command {
            forward: self.direction.dot(ahead),
            strafe: self.direction.dot(angle::right_of(ahead)),
            jump: steering::should_jump(game, self.direction) || self.recovery.jumps(),
            lay_mine: self.should_lay_mine(game),
            restart: self.recovery.restart(game),
            ..command
        }
    }

    fn target<'a>(&self, game: &'a Campaign) -> Option<&'a Enemy> {
        game.enemies().iter().find(|enemy| self.target.is_some_and(|it| it.0 == enemy.id))
    }

    /// Turns, and works the weapons.
    fn shoot(&mut self, game: &Campaign) -> Command {
        let (player, is_ready) = (game.player(), count_down(&mut self.reaction));
        let aimed = self
            .target(game)
            .zip(self.target)
            .filter(|_| is_ready)
            .map(|(enemy, (_, weapon))| (aim_point(player.eye(), weapon, enemy), weapon));
        let planned = self.flight.map(|plan| (plan.first_point(), Weapon::GuidedMissile));
        let obstacle = self
            .course
            .shoots_at
            .or(self.recovery.obstacle(game))
            .map(|point| (point, Weapon::Launcher));
        let shot = planned.or(aimed).or(obstacle);
        let Some((point, weapon)) = shot else {
            let way = flat_direction(player.body.position, self.course.waypoint);
            let ([yaw, pitch], error) =
                turned([player.yaw, player.pitch], way, 0.0, TURN_EASE / 2.0);
            return Command {
                yaw,
                pitch,
                lay_dynamite: self.course.breaches && error < 0.3 && game.dynamite().is_empty(),
                ..Command::default()
            };
        };
        let (line, wander, hands) = (point - player.eye(), handling(weapon).error, player.hands);
        let ([yaw, pitch], error) =
            turned([player.yaw, player.pitch], line, self.aim_error * wander, 2.0 * TURN_EASE);
        let is_loaded = hands.held == weapon
            && hands.wait <= TICK
            && player.ammo[weapon] > 0
            && hands.zoom() == weapon.specs().zoom;
        let fire = is_loaded
            && error < wander * TRIGGER_SHARE + 1.0 / line.length()
            && game
                .world()
                .trace_ray(player.eye(), angle::direction(yaw, pitch), line.length() - 2.0)
                .is_none();
        if fire {
            self.aim_error = self.rng.spread(1.0);
        }
        // A wandering aim that is stopped by a corner must move on.
        else if is_loaded && game.maze().is_none() {
            self.aim_error *= 0.97;
        }
        Command { yaw, pitch, fire, weapon: Some(weapon), aim: true, ..Command::default() }
    }

    fn lose_patience(&mut self, game: &Campaign) {
        self.ignored.take_if(|it| count_down(&mut it.1));
        let has_hurt =
            game.events().iter().any(|it| matches!(it, Event::EnemyHurt { by_player: true, .. }));
        self.fruitless_seconds = if has_hurt {
            0.0
        } else {
            self.fruitless_seconds + if self.target.is_some() { TICK } else { 0.0 }
        };
        if self.fruitless_seconds > PATIENCE_SECONDS && game.maze().is_none() {
            (self.ignored, self.fruitless_seconds) =
                (self.target.map(|it| (it.0, PATIENCE_SECONDS / 2.0)), 0.0);
        }
    }

    fn think(&mut self, game: &Campaign, seconds: f32) {
        let (player, feet) = (game.player(), game.player().body.position);
        let is_wanted = |it: &&Enemy| {
            let is_quarry = self.course.quarry.is_some_and(|id| it.id == id || it.boss == Some(id));
            let is_fair = it.kind.is_armed() || it.kind == EnemyKind::Truck || is_quarry;
            is_fair
                && !it.is_shielded
                && self.ignored.is_none_or(|(id, _)| id != it.id)
                && it.centre().distance(feet) < handling(Weapon::Rifle).range[1]
        };
        let in_view =
            game.enemies().iter().filter(is_wanted).filter(|it| is_in_view(game, player.eye(), it));
        let armed = in_view.filter_map(|it| Some((it, best_weapon(game, it)?)));
        let chosen = min_by_cost(armed, |(enemy, _)| {
            let bias = if self.target.is_some_and(|it| it.0 == enemy.id) { 0.5 } else { 1.0 };
            flat_distance(enemy.body.position, feet)
                * bias
                * if enemy.kind.is_armed() { 1.0 } else { 3.0 }
        });
        if self.target.is_none() {
            self.reaction = REACTION_SECONDS;
        }
        self.target = chosen.map(|(enemy, weapon)| (enemy.id, weapon));
        self.flight = match chosen {
            Some((enemy, weapon)) => {
                (weapon == Weapon::GuidedMissile).then(|| FlightPlan::direct(enemy))
            }
            None => FlightPlan::find(game),
        };

        let course = match game.maze() {
            Some(_) => Some(self.hunt.next(game, chosen.map(|it| it.0))),
            None => self.objectives.next(game),
        };
        self.course = course.unwrap_or(Course::to(feet));
        let onward = if self.course.is_waiting || self.course.breaches {
            Vec3::ZERO
        } else {
            flat_direction(feet, self.course.waypoint)
        };
        // It walks on toward a guard, since the straight way to it may be no way at all.
        let duel = chosen.filter(|&(it, weapon)| {
            !self.course.is_urgent
                && (!it.is_guarding()
                    || weapon == Weapon::Rifle
                    || it.centre().distance(feet) < handling(weapon).best_range)
        });
        let wish = match duel {
            Some((enemy, weapon)) => self.duel(game, enemy, weapon, seconds),
            None if self.flight.is_some() => Vec3::ZERO,
            None => onward,
        };
        let escape = self.recovery.tick(
            game,
            (duel.is_none() && wish != Vec3::ZERO, course.is_some()),
            seconds,
            &mut self.rng,
        );
        self.direction = escape.unwrap_or_else(|| {
            steering::best_direction(game, wish, self.direction, duel.is_some())
        });
    }

    /// The way to move to hold its distance from `enemy` and spoil its aim.
    fn duel(&mut self, game: &Campaign, enemy: &Enemy, weapon: Weapon, seconds: f32) -> Vec3 {
        self.sidestep_seconds -= seconds;
        if self.sidestep_seconds <= 0.0 {
            (self.sidestep, self.sidestep_seconds) = (-self.sidestep, self.rng.between(0.5, 1.3));
        }
        let (player, charge) = (game.player(), Weapon::StickyCharge);
        let (toward, distance) =
            (enemy.body.position - player.body.position).with_y(0.0).normalize_and_length();
        // It walks up to what cannot shoot back, if it has a charge for it.
        let closes = !enemy.kind.is_armed()
            && enemy.kind.specs().speed == 0.0
            && player.owns[charge]
            && player.ammo[charge] > 0;
        let range = handling(if closes { charge } else { weapon }).best_range;
        let most = if weapon == Weapon::Rifle || self.course.is_waiting { 0.0 } else { 1.0 };
        let closing = ((distance - range) / 5.0)
            .clamp(if weapon == Weapon::Rifle { 0.0 } else { -1.5 }, most);
        let sidestep =
            if enemy.is_guarding() && weapon == Weapon::Rifle { 0.0 } else { self.sidestep };
        (toward * closing + angle::right_of(toward) * sidestep).normalize_or_zero()
    }

    fn should_lay_mine(&mut self, game: &Campaign) -> bool {
        let feet = game.player().body.position;
        let pressed = self.target(game).filter(|_| self.reaction == 0.0).is_some_and(|enemy| {
            enemy.behaviour != Behaviour::Evade
                && enemy.kind.specs().leaves_wreck
                && flat_distance(enemy.body.position, feet) < MINE_RANGE
                && enemy.body.velocity.dot(feet - enemy.body.position) > MINE_RANGE
        });
        let lays = count_down(&mut self.mine_wait) && pressed && game.player().mines > 0;
        if lays {
            self.mine_wait = MINE_SECONDS;
        }
        lays
    }
}

/// A yaw and a pitch after a tick of turning toward `line`, and the radians that were still to turn.
fn turned([yaw, pitch]: [f32; 2], line: Vec3, yaw_offset: f32, ease: f32) -> ([f32; 2], f32) {
    let [across, up] = match line {
        Vec3::ZERO => [0.0, -pitch],
        _ => [angle::wrap(angle::yaw_of(line) + yaw_offset - yaw), angle::pitch_of(line) - pitch],
    };
    let step = |error: f32| (error * ease).clamp(-TURN_RATE * TICK, TURN_RATE * TICK);
    ([yaw + step(across), pitch + step(up)], across.abs().max(up.abs()))
}
