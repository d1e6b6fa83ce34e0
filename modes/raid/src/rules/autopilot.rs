//! Plays Raid loudly, through ordinary commands, knowing only what the screen and the minimap show.

use super::tuning::{MAX_ARMOUR, MAX_ROCKETS};
use super::{AiState, Base, Command, Enemy, Raid, SupplyKind};
use glam::Vec3;
use level::maze::Cell;
use sim::nav::{Portal, Routes};
use sim::rng::Rng;
use sim::{
    LevelGame, Phase, TICK, World, angle, count_down, flat_direction, flat_distance, min_by_cost,
};

/// In radians a second.
pub(super) const TURN_RATE: f32 = 3.2;
/// It opens fire within the second of these, in metres, and backs away within the first.
const RANGE: [f32; 2] = [8.0, 20.0];
/// It closes in to this many metres.
const CLOSE: f32 = 13.0;
/// It backs no nearer to a wall than this many metres.
const WALL_CLEARANCE: f32 = 6.0;
/// It holds its fire from the second heat until the cannons are down to the first.
const HEAT: [f32; 2] = [0.5, 0.88];
/// It spends a rocket on an enemy with this much health.
const WORTH_A_ROCKET: f32 = 120.0;
/// It fetches a repair with less than this share of its armour.
const LOW_ARMOUR: f32 = 0.6;
/// It takes an enemy to be this many metres nearer for each radian less that it must turn, and the
/// second nearer if it is running for an alarm.
const PREFERENCES: [f32; 2] = [5.0, 8.0];
/// It aims this many metres past a doorway.
const OVERSHOOT: f32 = 1.5;
/// It will go one room farther to see a room that it last saw this many ticks earlier.
const TICKS_PER_ROOM: f32 = 600.0;
const SIDESTEP_SECONDS: [f32; 2] = [0.9, 1.9];
/// How long it looks at a screen, in seconds.
const READING_SECONDS: f32 = 2.5;

#[derive(Clone, Debug)]
pub struct Autopilot {
    rng: Rng,
    routes: Routes,
    /// Where it is going while it sees nobody, and the seconds until it chooses again.
    goal: (Vec3, f32),
    /// Where it last knew an enemy to be, until it gets there.
    lead: Option<Vec3>,
    /// To the right (1) or left (-1), and the seconds until it changes.
    sidestep: (f32, f32),
    cooling: bool,
}

impl Autopilot {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::new(seed, 9),
            routes: Routes::default(),
            goal: (Vec3::ZERO, 0.0),
            lead: None,
            sidestep: (1.0, 0.0),
            cooling: false,
        }
    }

    pub fn command(&mut self, game: &Raid) -> Command {
        let (base, walker) = (game.base(), game.walker());
        if game.phase() != Phase::Playing {
            (self.goal.1, self.lead) = (0.0, None);
            return Command {
                advance: game.phase_seconds() > READING_SECONDS,
                ..Command::default()
            };
        }
        let position = walker.body.position;
        let distance = |enemy: &&Enemy| flat_distance(enemy.body.position, position);
        let in_sight = |enemy: &&Enemy| {
            enemy.contact.is_some_and(|it| it.is_current())
                && distance(enemy) < RANGE[1]
                && base.world.sees(walker.gun_centre(), enemy.eye())
        };
        // Turning costs time, so it stays with the enemy that it faces.
        let angle_off = |enemy: &&Enemy| angle::turn_to(walker.yaw, enemy.eye() - position).abs();
        let target = min_by_cost(base.enemies.iter().filter(in_sight), |it| {
            distance(it) + PREFERENCES[0] * angle_off(it)
                - PREFERENCES[1] * f32::from(it.ai_state() == AiState::Running)
        });
        self.lead.take_if(|_| target.is_some());
        let course = match target {
            Some(target) => self.combat_course(base, target),
            None => self.travel(base),
        };
        let facing = target.map_or(course, |target| target.eye() - position);
        let yaw = angle::turn_toward(walker.yaw, angle::yaw_of(facing), TURN_RATE * TICK);

        self.cooling = walker.heat > HEAT[usize::from(!self.cooling)];
        let locked = target.filter(|target| walker.lock.is_some_and(|lock| lock.id == target.id));
        let ahead = angle::heading(yaw);
        Command {
            forward: course.dot(ahead),
            strafe: course.dot(angle::right_of(ahead)),
            yaw,
            fire: locked.is_some() && !self.cooling,
            rocket: walker.rockets > 0
                && locked.is_some_and(|target| {
                    target.health > WORTH_A_ROCKET && distance(&target) > RANGE[0]
                }),
            dash: target.is_some() && walker.shield == 0.0,
            ..Command::default()
        }
    }

    fn combat_course(&mut self, base: &Base, target: &Enemy) -> Vec3 {
        let gun_centre = base.walker.gun_centre();
        let (toward, distance) = (target.eye() - gun_centre).with_y(0.0).normalize_and_length();
        let aside = angle::right_of(toward) * self.sidestep.0;
        if count_down(&mut self.sidestep.1)
            || base.world.trace_ray(gun_centre, aside, 2.0).is_some()
        {
            self.sidestep =
                (-self.sidestep.0, self.rng.between(SIDESTEP_SECONDS[0], SIDESTEP_SECONDS[1]));
        }
        let cornered = base.world.trace_ray(gun_centre, -toward, WALL_CLEARANCE).is_some();
        let advance = f32::from(distance > CLOSE) - f32::from(distance < RANGE[0] && !cornered);
        let dodging = if target.ai_state() == AiState::Hunting { 0.8 } else { 0.0 };
        toward * advance * 0.8 + aside * dodging
    }

    /// To supplies that it needs, to an enemy that it knows of, or to a room that it has not seen
    /// for long.
    fn travel(&mut self, base: &Base) -> Vec3 {
        let (world, walker) = (&base.world, &base.walker);
        search_known(base, &mut self.routes);
        if count_down(&mut self.goal.1) {
            let steps = |place: &Vec3| {
                self.routes.to(world, *place).map_or(f32::MAX, |route| route.steps.into())
            };
            let known = base.supplies.iter().filter(|it| base.has_seen(Cell::at(it.position)));
            let needed = known.filter(|supply| match supply.kind {
                SupplyKind::Repair => walker.armour < MAX_ARMOUR * LOW_ARMOUR,
                SupplyKind::Rockets => {
                    walker.rockets < MAX_ROCKETS / 2 && steps(&supply.position) < 3.0
                }
            });
            let contacts = base.enemies.iter().filter_map(|it| Some(it.contact?.position));
            self.lead = min_by_cost(contacts, steps).or(self.lead.filter(|it| steps(it) > 1.0));
            let freshness = |room: &Vec3| {
                base.last_seen(Cell::at(*room))
                    .map_or(0.0, |tick| 2.0 + tick as f32 / TICKS_PER_ROOM)
            };
            let rooms = self.routes.iter().skip(1).map(|route| route.centre);
            let goal = min_by_cost(needed.map(|supply| supply.position), steps)
                .or(self.lead)
                .or_else(|| min_by_cost(rooms, |room| steps(room) + freshness(room)));
            self.goal = (goal.unwrap_or(walker.body.position), 0.5);
        }
        course_to(base, &self.routes, self.goal.0)
    }
}

/// Searches from the walker, as if there were no wall but those that it has seen.
pub(super) fn search_known(base: &Base, routes: &mut Routes) {
    let has_seen = |area: usize| base.has_seen(Cell::at(base.world.areas()[area].centre));
    let may_be_open = |it: &Portal| it.is_open() || !(has_seen(it.from) || has_seen(it.to));
    routes.search(&base.world, (base.walker.body.position, 0.0), may_be_open);
}

/// The horizontal unit vector along which the walker starts on its route to `goal`.
pub(super) fn course_to(base: &Base, routes: &Routes, goal: Vec3) -> Vec3 {
    let exit = routes.to(&base.world, goal).and_then(|route| route.first);
    let next = exit.map_or(goal, |exit| exit.centre + exit.outward * OVERSHOOT);
    flat_direction(base.walker.body.position, next)
}
