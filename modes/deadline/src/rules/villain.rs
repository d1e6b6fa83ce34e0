//! The proctor, who roams the halls, and his deputy, who patrols them.

use super::tuning::*;
use super::{Building, Event, Piece, Student};
use glam::Vec3;
use sim::body::Body;
use sim::maze::{Cell, Maze, Routes};
use sim::rng::Rng;
use sim::{TICK, angle, count_down, level_distance};

/// In metres.
const EYE_HEIGHT: f32 = 2.1;
/// How near to a place counts as being there, in metres.
const ARRIVED: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Goes to one room after another, by chance.
    Roams,
    /// Goes round the four corners of the floor.
    Patrols,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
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
    pub habit: Habit,
    pub mood: Mood,
    /// Where his habit takes him, and the next cell on the way.
    goal: Cell,
    next: Cell,
    corners_visited: usize,
}

/// What a villain acts on.
pub(super) struct Surroundings<'a> {
    pub building: &'a Building,
    pub pieces: &'a [Piece],
    pub challenge: Challenge,
    pub student: &'a mut Student,
    pub rng: &'a mut Rng,
    pub routes: &'a mut Routes,
    pub events: &'a mut Vec<Event>,
}

impl Villain {
    pub(super) fn new(cell: Cell, habit: Habit) -> Self {
        let body = Body::at(cell.centre());
        Self { body, yaw: 0.0, habit, mood: Mood::Calm, goal: cell, next: cell, corners_visited: 0 }
    }

    /// `villain` is his own place in the game's list.
    pub(super) fn tick(&mut self, villain: usize, around: &mut Surroundings) {
        self.think(villain, around);
        let (toward, speed) = match self.mood {
            Mood::Calm => (self.waypoint(around), ROAM_SPEED),
            Mood::Chasing { toward, .. } => (toward, around.challenge.chase_speed),
            Mood::Scolding { .. } => (around.student.body.position, 0.0),
        };
        let offset = (toward - self.body.position).with_y(0.0);
        let bearing = angle::yaw_of(offset);
        self.yaw = angle::turn_toward(self.yaw, bearing, VILLAIN_TURN_RATE * TICK);
        let heading = angle::heading(self.yaw);
        // He slows for a sharp turn, and so never circles his goal.
        let straightness = heading.dot(offset.clamp_length_max(1.0)).max(0.0);
        self.body.velocity = heading * speed * straightness;
        around.building.walk(&mut self.body, VILLAIN_RADIUS, around.pieces);
    }

    fn think(&mut self, villain: usize, around: &mut Surroundings) {
        let Surroundings { building, student, events, .. } = around;
        if let Mood::Scolding { seconds_left } = &mut self.mood {
            let before = *seconds_left > SCOLDING_SECONDS / 2.0;
            let over = count_down(seconds_left);
            if before && *seconds_left <= SCOLDING_SECONDS / 2.0 {
                student.resize(SMALLER);
                student.hasten(SLOWER);
                events.push(Event::Shrunk);
            }
            if over {
                self.calm_down(&building.maze);
            }
            return;
        }
        let distance = level_distance(self.body.position, student.body.position);
        if student.grace > 0.0 {
            if self.mood != Mood::Calm {
                self.calm_down(&building.maze);
            }
        } else if distance < VILLAIN_RADIUS + student.radius() + 0.25 {
            self.mood = Mood::Scolding { seconds_left: SCOLDING_SECONDS };
            (student.held, student.grace) = (SCOLDING_SECONDS, SCOLDING_SECONDS + GRACE_SECONDS);
            events.push(Event::Caught { villain });
        } else if distance < around.challenge.sight && self.notices(&building.maze, student) {
            if self.mood == Mood::Calm {
                events.push(Event::Spotted { villain });
            }
            self.mood =
                Mood::Chasing { toward: student.body.position, seconds_left: TRAIL_SECONDS };
        } else if let Mood::Chasing { seconds_left, .. } = &mut self.mood
            && count_down(seconds_left)
        {
            self.calm_down(&building.maze);
        }
    }

    fn notices(&self, maze: &Maze, student: &Student) -> bool {
        let offset = student.body.position - self.body.position;
        let ahead = angle::wrap(angle::yaw_of(offset) - self.yaw).abs() < VILLAIN_VIEW;
        (ahead || offset.length() < VILLAIN_HEARING)
            && maze.sees(self.body.position + Vec3::Y * EYE_HEIGHT, student.eye())
    }

    fn calm_down(&mut self, maze: &Maze) {
        (self.mood, self.next) = (Mood::Calm, maze.cell_at(self.body.position));
    }

    fn waypoint(&mut self, around: &mut Surroundings) -> Vec3 {
        let maze = &around.building.maze;
        if level_distance(self.body.position, self.next.centre()) < ARRIVED {
            if self.next == self.goal {
                self.goal = self.choose_goal(maze, around.rng);
            }
            around.routes.search_all(maze, self.next);
            let side = around.routes.to(maze, self.goal).and_then(|route| route.first);
            self.next = side.map_or(self.next, |side| self.next.neighbour(side));
        }
        self.next.centre()
    }

    fn choose_goal(&mut self, maze: &Maze, rng: &mut Rng) -> Cell {
        let (east, south) = (maze.width() - 1, maze.depth() - 1);
        match self.habit {
            Habit::Roams => Cell::new(rng.whole(0, east), rng.whole(0, south)),
            Habit::Patrols => {
                let (x, z) =
                    [(0, 0), (east, 0), (east, south), (0, south)][self.corners_visited % 4];
                self.corners_visited += 1;
                Cell::new(x, z)
            }
        }
    }
}
