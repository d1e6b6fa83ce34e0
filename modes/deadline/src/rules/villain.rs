//! The proctor, who roams the halls, and his deputy, who patrols them.

use super::tuning::*;
use super::{Building, Event, Piece, Student};
use glam::Vec3;
use sim::body::Body;
use sim::nav::Routes;
use sim::rng::Rng;
use sim::{TICK, World, angle, count_down, flat_distance};

/// In metres.
const EYE_HEIGHT: f32 = 2.1;
/// How near to a place counts as being there, in metres.
const ARRIVED: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Goes to one room after another, by chance.
    Roams,
    /// Goes round the four corners of the floor.
    Patrols,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AiState {
    Calm,
    /// Makes for where the student was last seen.
    Chasing {
        toward: Vec3,
        seconds_left: f32,
    },
    Scolding {
        seconds_left: f32,
    },
}

#[derive(Clone, Debug)]
pub struct Villain {
    pub body: Body,
    pub yaw: f32,
    pub behaviour: Behaviour,
    pub ai_state: AiState,
    /// The centres of the room that he is bound for, and of the next on the way.
    goal: Vec3,
    next: Vec3,
    goals_chosen: usize,
}

/// What a villain acts on.
pub(super) struct AiContext<'a> {
    pub building: &'a Building,
    pub pieces: &'a [Piece],
    pub params: DifficultyParams,
    pub student: &'a mut Student,
    pub rng: &'a mut Rng,
    pub routes: &'a mut Routes,
    pub events: &'a mut Vec<Event>,
}

impl Villain {
    pub(super) fn new(position: Vec3, behaviour: Behaviour) -> Self {
        let (body, goal, next) = (Body::at(position), position, position);
        Self { body, yaw: 0.0, behaviour, ai_state: AiState::Calm, goal, next, goals_chosen: 0 }
    }

    /// `villain` is his own place in the game's list.
    pub(super) fn tick(&mut self, villain: usize, ctx: &mut AiContext) {
        self.think(villain, ctx);
        let (toward, speed) = match self.ai_state {
            AiState::Calm => (self.waypoint(ctx), ROAM_SPEED),
            AiState::Chasing { toward, .. } => (toward, ctx.params.chase_speed),
            AiState::Scolding { .. } => (ctx.student.body.position, 0.0),
        };
        let offset = (toward - self.body.position).with_y(0.0);
        let bearing = angle::yaw_of(offset);
        self.yaw = angle::turn_toward(self.yaw, bearing, VILLAIN_TURN_RATE * TICK);
        let heading = angle::heading(self.yaw);
        // He slows for a sharp turn, and so never circles his goal.
        let straightness = heading.dot(offset.clamp_length_max(1.0)).max(0.0);
        self.body.velocity = heading * speed * straightness;
        ctx.building.walk(&mut self.body, VILLAIN_RADIUS, ctx.pieces);
    }

    fn think(&mut self, villain: usize, ctx: &mut AiContext) {
        let AiContext { building, student, events, .. } = ctx;
        if let AiState::Scolding { seconds_left } = &mut self.ai_state {
            let before = *seconds_left > SCOLDING_SECONDS / 2.0;
            let over = count_down(seconds_left);
            if before && *seconds_left <= SCOLDING_SECONDS / 2.0 {
                student.resize(SMALLER);
                student.scale_pace(SLOWER);
                events.push(Event::Shrunk);
            }
            if over {
                self.calm_down(&building.world);
            }
            return;
        }
        let distance = flat_distance(self.body.position, student.body.position);
        if student.grace > 0.0 {
            if self.ai_state != AiState::Calm {
                self.calm_down(&building.world);
            }
        } else if distance < VILLAIN_RADIUS + student.radius() + 0.25 {
            self.ai_state = AiState::Scolding { seconds_left: SCOLDING_SECONDS };
            (student.held, student.grace) = (SCOLDING_SECONDS, SCOLDING_SECONDS + GRACE_SECONDS);
            events.push(Event::Caught { villain });
        } else if distance < ctx.params.sight && self.notices(&building.world, student) {
            if self.ai_state == AiState::Calm {
                events.push(Event::Spotted { villain });
            }
            self.ai_state =
                AiState::Chasing { toward: student.body.position, seconds_left: TRAIL_SECONDS };
        } else if let AiState::Chasing { seconds_left, .. } = &mut self.ai_state
            && count_down(seconds_left)
        {
            self.calm_down(&building.world);
        }
    }

    fn notices(&self, world: &dyn World, student: &Student) -> bool {
        let offset = student.body.position - self.body.position;
        let ahead = angle::turn_to(self.yaw, offset).abs() < VILLAIN_VIEW;
        (ahead || offset.length() < VILLAIN_HEARING)
            && world.sees(self.body.position + Vec3::Y * EYE_HEIGHT, student.eye())
    }

    fn calm_down(&mut self, world: &dyn World) {
        self.ai_state = AiState::Calm;
        self.next = world.areas()[world.area_at(self.body.position)].centre;
    }

    fn waypoint(&mut self, ctx: &mut AiContext) -> Vec3 {
        if flat_distance(self.body.position, self.next) < ARRIVED {
            if self.next == self.goal {
                self.goal = match self.behaviour {
                    Behaviour::Roams => ctx.building.random_room(ctx.rng),
                    Behaviour::Patrols => ctx.building.corner_room(self.goals_chosen),
                };
                self.goals_chosen += 1;
            }
            let world = &ctx.building.world;
            ctx.routes.search_all(world, self.next);
            let exit = ctx.routes.to(world, self.goal).and_then(|route| route.first);
            self.next = exit.map_or(self.next, |exit| world.areas()[exit.to].centre);
        }
        self.next
    }
}
