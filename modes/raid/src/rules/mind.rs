//! What an enemy decides: to keep to its habit, to hunt what it sees, or to search for what hit it.

use super::navigator::Navigator;
use super::tuning::*;
use super::{Enemy, EnemyKind, Event, Walker};
use glam::Vec3;
use sim::maze::{Cell, Maze, Routes, Side};
use sim::rng::Rng;
use sim::{TICK, angle, count_down, level_distance};

/// In metres: near enough to a place to have got there.
const ARRIVED: f32 = 2.0;
/// How far from the middle of a room a wanderer's goals lie, in metres.
const WANDERING: f32 = 1.5;
/// A wanderer keeps this many metres from where a new walker landed, so that nobody starts in a fight.
const SHUNNED: f32 = 22.0;
/// How long it sidesteps one way in a fight, in seconds, and at what share of its speed.
const WEAVE_SECONDS: [f32; 2] = [0.8, 2.2];
const WEAVE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// It keeps to its habit.
    Calm,
    /// It goes to where a shot came from, or to where it last saw the walker.
    Searching,
    Hunting,
}

#[derive(Clone, Debug)]
pub(super) struct Mind {
    pub mood: Mood,
    /// Seconds for which its last glimpse of the walker stays fresh.
    pub memory: f32,
    /// A patroller's two posts. It is on its way to the first.
    pub route: [Vec3; 2],
    /// Where a wanderer is going, or where any enemy expects the walker.
    goal: Vec3,
    /// Seconds until it gives up a search, and for which it still only turns toward a shot.
    patience: f32,
    startled: f32,
    /// Seconds until it may fire, and the shots so far in this burst.
    trigger: f32,
    fired: u8,
    /// Seconds of sidestepping left: to the right, or to the left if negative.
    weave: f32,
    navigator: Navigator,
}

/// All that an enemy's tick touches besides itself.
pub(super) struct Surroundings<'a> {
    pub maze: &'a Maze,
    pub walker: &'a Walker,
    /// Where the walker landed, while it is new.
    pub landing: Option<Vec3>,
    pub rules: &'a Rules,
    pub routes: &'a mut Routes,
    pub rng: &'a mut Rng,
    pub events: &'a mut Vec<Event>,
}

impl Mind {
    pub fn new(kind: EnemyKind, position: Vec3) -> Self {
        Self {
            mood: if kind.always_hunts() { Mood::Hunting } else { Mood::Calm },
            memory: 0.0,
            route: [position; 2],
            goal: position,
            patience: 0.0,
            startled: 0.0,
            trigger: 0.0,
            fired: 0,
            weave: 0.0,
            navigator: Navigator::default(),
        }
    }
}

impl Enemy {
    /// Looks, decides and moves. If it fires, it tells whether that is a rocket.
    pub(super) fn think(&mut self, around: &mut Surroundings) -> Option<bool> {
        let sees = self.sees(around.walker, around.maze);
        self.notice(sees, around);
        let (course, yaw) = match self.mind.mood {
            Mood::Calm => self.keep_to_habit(around),
            Mood::Searching => self.search(around),
            Mood::Hunting => self.hunt(sees, around),
        };
        self.go(around.maze, course, yaw);
        self.shoot(sees, around.walker)
    }

    /// It turns toward a shot that was fired at `origin`, and comes looking.
    pub(super) fn rouse(&mut self, origin: Vec3, events: &mut Vec<Event>) {
        let turn = angle::wrap(angle::yaw_of(origin - self.body.position) - self.yaw);
        self.mind.startled = turn.abs() / self.traits().turn_rate;
        (self.mind.goal, self.mind.patience) = (origin, SEARCH_SECONDS[1]);
        if self.mind.mood == Mood::Calm {
            self.feel(Mood::Searching, events);
        }
    }

    fn feel(&mut self, mood: Mood, events: &mut Vec<Event>) {
        if std::mem::replace(&mut self.mind.mood, mood) != mood {
            events.push(Event::MoodChanged { position: self.eye(), mood });
        }
    }

    fn notice(&mut self, sees: bool, around: &mut Surroundings) {
        let mind = &mut self.mind;
        if sees {
            if mind.memory == 0.0 {
                mind.trigger = mind.trigger.max(around.rules.reaction_seconds);
            }
            (mind.memory, mind.goal) = (LOSING_SECONDS, around.walker.body.position);
            self.feel(Mood::Hunting, around.events);
        } else if count_down(&mut mind.memory)
            && mind.mood == Mood::Hunting
            && !self.kind.always_hunts()
        {
            mind.patience = SEARCH_SECONDS[1];
            self.feel(Mood::Searching, around.events);
        }
    }

    /// Each of these gives a course, as a share of its speed, and a yaw to turn to.
    fn keep_to_habit(&mut self, around: &mut Surroundings) -> (Vec3, f32) {
        let (position, mind) = (self.body.position, &mut self.mind);
        if self.kind == EnemyKind::Patroller {
            if level_distance(position, mind.route[0]) < ARRIVED {
                mind.route.reverse();
            }
            mind.goal = mind.route[0];
        } else if level_distance(position, mind.goal) < ARRIVED {
            let (cell, rng) = (around.maze.cell_at(position), &mut *around.rng);
            let mut exits =
                Side::ALL.into_iter().filter(|&side| around.maze.is_passable(cell, side));
            // It turns back only at a dead end.
            let back = Side::toward(-angle::heading(self.yaw));
            let from_landing =
                |cell: Cell| around.landing.map_or(f32::INFINITY, |at| cell.centre().distance(at));
            let aloof =
                |&side: &Side| from_landing(cell.neighbour(side)) > SHUNNED.min(from_landing(cell));
            let mut wanted = exits.clone().filter(aloof);
            let side = rng
                .pick(wanted.clone().filter(|&side| side != back))
                .or(wanted.next())
                .or(exits.next());
            let stray = Vec3::new(rng.spread(WANDERING), 0.0, rng.spread(WANDERING));
            mind.goal = side.map_or(cell, |side| cell.neighbour(side)).centre() + stray;
        }
        self.head_for(self.mind.goal, STROLL, around)
    }

    fn search(&mut self, around: &mut Surroundings) -> (Vec3, f32) {
        if count_down(&mut self.mind.patience) {
            self.mind.goal = self.body.position;
            self.feel(Mood::Calm, around.events);
        }
        let offset = self.mind.goal - self.body.position;
        if !count_down(&mut self.mind.startled) {
            (Vec3::ZERO, angle::yaw_of(offset))
        } else if offset.with_y(0.0).length() < ARRIVED {
            self.mind.patience = self.mind.patience.min(SEARCH_SECONDS[0]);
            (Vec3::ZERO, self.yaw + 1.0)
        } else {
            self.head_for(self.mind.goal, 1.0, around)
        }
    }

    fn hunt(&mut self, sees: bool, around: &mut Surroundings) -> (Vec3, f32) {
        let startled = !count_down(&mut self.mind.startled);
        if self.kind.always_hunts() && !startled {
            if !around.walker.is_alive() {
                return (Vec3::ZERO, self.yaw);
            }
            self.mind.goal = around.walker.body.position;
        }
        let (toward, distance) =
            (self.mind.goal - self.body.position).with_y(0.0).normalize_and_length();
        if distance == 0.0 || !(sees || startled) {
            return self.head_for(self.mind.goal, 1.0, around);
        }
        let (rng, weave) = (&mut *around.rng, &mut self.mind.weave);
        if weave.abs() <= TICK {
            let seconds = rng.between(WEAVE_SECONDS[0], WEAVE_SECONDS[1]);
            *weave = if rng.chance(0.5) { seconds } else { -seconds };
        }
        *weave -= TICK.copysign(*weave);
        let course = if distance > self.traits().gun_range * STAND_OFF {
            self.head_for(self.mind.goal, 1.0, around).0
        } else {
            angle::right_of(toward) * WEAVE.copysign(self.mind.weave)
        };
        (course, angle::yaw_of(toward))
    }

    fn head_for(&mut self, goal: Vec3, pace: f32, around: &mut Surroundings) -> (Vec3, f32) {
        let (ends, radius) = ([self.body.position, goal], self.traits().radius);
        let course = self.mind.navigator.course(around.maze, around.routes, ends, radius);
        let yaw = if course == Vec3::ZERO { self.yaw } else { angle::yaw_of(course) };
        // It slows down for a sharp turn, so that it looks where it is going.
        (course * pace * course.dot(angle::heading(self.yaw)).max(0.1), yaw)
    }

    fn shoot(&mut self, sees: bool, walker: &Walker) -> Option<bool> {
        let (traits, offset) = (self.traits(), walker.heart() - self.eye());
        let mind = &mut self.mind;
        let fires = count_down(&mut mind.trigger)
            && sees
            && offset.length() <= traits.gun_range
            && angle::wrap(angle::yaw_of(offset) - self.yaw).abs() <= FIRING_ANGLE;
        fires.then(|| {
            mind.fired = (mind.fired + 1) % traits.burst;
            mind.trigger = if mind.fired == 0 { traits.reload_seconds } else { BURST_GAP_SECONDS };
            self.seconds_since_shot = 0.0;
            self.kind == EnemyKind::Overseer && mind.fired <= 1
        })
    }
}
