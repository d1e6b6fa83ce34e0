//! Plays the campaign through a person's commands, with a person's limits.
//!
//! It knows the level's layout, but must find tanks and power-ups by sight, radar or bearing. It
//! takes a moment to react, turns at a finite speed, and does not aim perfectly.

mod goals;
mod steering;

use super::tuning::MISSILE_SPEED;
use super::{Behaviour, Campaign, Command, Event, Phase, Tank};
use glam::Vec3;
use goals::GoalPlanner;
use sim::rng::Rng;
use sim::{
    Id, LevelGame, Simulation, TICK, World, angle, count_down, flat_direction, flat_distance,
    min_by_cost, projectile,
};

/// It looks about and picks its next steps once in this many ticks.
const THINK_TICKS: u32 = 6;
const REACTION_SECONDS: f32 = 0.5;
/// In radians a second, and the share of the remaining turn that it makes in a tick.
const TURN_RATE: f32 = 5.0;
const TURN_EASE: f32 = 0.14;
/// In radians: how far its aim wanders, and how near to that aim it must be to fire.
const AIM_ERROR: f32 = 0.15;
const TRIGGER_ANGLE: f32 = 0.05;
/// In metres. It shoots at nothing farther away, and tries to fight from the second distance.
const FIRING_RANGE: f32 = 42.0;
const FIGHTING_RANGE: f32 = 15.0;
/// In metres. It drops a mine for a tank that charges from this near.
const MINE_RANGE: f32 = 16.0;
const MINE_SECONDS: f32 = 3.0;

#[derive(Clone, Debug)]
pub struct Autopilot {
    rng: Rng,
    planner: GoalPlanner,
    target: Option<Id>,
    /// Seconds until it has taken in a new target.
    reaction: f32,
    aim_error: f32,
    /// The way that it is walking, or zero, and the way that its goal lies.
    direction: Vec3,
    goal_direction: Vec3,
    /// 1 to sidestep to the right and -1 to the left, and the seconds until it changes.
    sidestep: f32,
    sidestep_seconds: f32,
    mine_wait: f32,
}

impl Autopilot {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::new(seed, u32::MAX),
            planner: GoalPlanner::default(),
            target: None,
            reaction: 0.0,
            aim_error: 0.0,
            direction: Vec3::ZERO,
            goal_direction: Vec3::ZERO,
            sidestep: 1.0,
            sidestep_seconds: 0.0,
            mine_wait: 0.0,
        }
    }

    /// Call it before every tick. It goes on after a level or a death, but starts no new game.
    pub fn command(&mut self, game: &Campaign) -> Command {
        let player = game.player();
        let still = Command { yaw: player.yaw, pitch: player.pitch, ..Command::default() };
        match game.phase() {
            Phase::Playing => {}
            Phase::LevelCleared | Phase::Dead => return Command { advance: true, ..still },
            Phase::Won | Phase::Lost => return still,
        }
        let spawned = game.events().iter().any(|event| matches!(event, Event::Spawned { .. }));
        if spawned || game.ticks().is_multiple_of(THINK_TICKS) {
            self.think(game);
        }
        let ready = count_down(&mut self.reaction);
        let target = self.target(game).filter(|_| ready);
        let line = target.map_or(self.goal_direction, |tank| lead(game, tank) - player.eye());
        let (yaw, pitch) = match line {
            Vec3::ZERO => (player.yaw, 0.0),
            _ => (angle::yaw_of(line) + self.aim_error, angle::pitch_of(line)),
        };
        let error = angle::wrap(yaw - player.yaw);
        let ease = if target.is_some() { 2.0 * TURN_EASE } else { TURN_EASE / 2.0 };
        let yaw = player.yaw + (error * ease).clamp(-TURN_RATE * TICK, TURN_RATE * TICK);
        let pitch = player.pitch + (pitch - player.pitch) * ease;

        let fire = target.is_some()
            && error.abs() < TRIGGER_ANGLE + 1.0 / line.length()
            && player.missiles > 0
            && player.reload <= TICK
            && game
                .world()
                .trace_ray(player.eye(), angle::direction(yaw, pitch), line.length() - 2.0)
                .is_none();
        if fire {
            self.aim_error = self.rng.spread(AIM_ERROR);
        }
        let ahead = angle::heading(yaw);
        Command {
            forward: self.direction.dot(ahead),
            strafe: self.direction.dot(angle::right_of(ahead)),
            yaw,
            pitch,
            fire,
            jump: steering::should_jump(game, self.direction),
            lay_mine: self.should_lay_mine(game, target),
            ..still
        }
    }

    fn target<'a>(&self, game: &'a Campaign) -> Option<&'a Tank> {
        game.tanks().iter().find(|tank| Some(tank.id) == self.target)
    }

    fn think(&mut self, game: &Campaign) {
        let (player, feet) = (game.player(), game.player().body.position);
        let in_view = game.tanks().iter().filter(|tank| {
            flat_distance(tank.body.position, feet) <= FIRING_RANGE
                && game.world().sees(player.eye(), tank.hull().centre())
        });
        let target = min_by_cost(in_view, |tank| {
            let bias = if Some(tank.id) == self.target { 0.5 } else { 1.0 };
            flat_distance(tank.body.position, feet) * bias
        });
        if self.target.is_none() {
            self.reaction = REACTION_SECONDS;
        }
        self.target = target.filter(|_| player.missiles > 0).map(|tank| tank.id);

        let goal = self.planner.next(game, target);
        self.goal_direction = flat_direction(feet, goal.waypoint);
        let wish = match self.target(game) {
            Some(tank) if !goal.urgent => self.duel(feet, tank),
            _ => self.goal_direction,
        };
        let goes_straight = goal.is_narrow && self.target.is_none();
        self.direction =
            if goes_straight { wish } else { steering::best_direction(game, wish, self.direction) };
    }

    /// The way to move to hold its distance from `tank` and spoil its aim.
    fn duel(&mut self, feet: Vec3, tank: &Tank) -> Vec3 {
        self.sidestep_seconds -= THINK_TICKS as f32 * TICK;
        if self.sidestep_seconds <= 0.0 {
            (self.sidestep, self.sidestep_seconds) = (-self.sidestep, self.rng.between(0.5, 1.3));
        }
        let (toward, distance) = (tank.body.position - feet).with_y(0.0).normalize_and_length();
        let closing = ((distance - FIGHTING_RANGE) / 5.0).clamp(-1.5, 1.0);
        (toward * closing + angle::right_of(toward) * self.sidestep).normalize_or_zero()
    }

    fn should_lay_mine(&mut self, game: &Campaign, target: Option<&Tank>) -> bool {
        let feet = game.player().body.position;
        let pressed = target.is_some_and(|tank| {
            tank.behaviour != Behaviour::Evade
                && flat_distance(tank.body.position, feet) < MINE_RANGE
                && tank.body.velocity.dot(feet - tank.body.position) > MINE_RANGE
        });
        let lays = count_down(&mut self.mine_wait) && pressed && game.player().mines > 0;
        if lays {
            self.mine_wait = MINE_SECONDS;
        }
        lays
    }
}

/// Where to aim so that a missile meets `tank`.
fn lead(game: &Campaign, tank: &Tank) -> Vec3 {
    projectile::lead(game.player().eye(), tank.hull().centre(), tank.body.velocity, MISSILE_SPEED)
}
