//! Where a tank goes. It plans from its memory alone, and steers by sight only toward a player in view.

use super::driver::Course;
use super::{Behaviour, Surroundings, Tank};
use crate::rules::tuning::*;
use glam::Vec3;
use sim::maze::{CELL_SIZE, Cell, Maze, Route, Side};
use sim::{angle, cheapest, count_down, level_distance};

/// A plan that concerns the player is made afresh this often.
const PLAN_SECONDS: f32 = 0.5;
/// A doorway that it got stuck at is left out of its plans for this long.
const SHUN_SECONDS: f32 = 4.0;
/// Any other holds until the next room, or for this long.
const SETTLED_SECONDS: f32 = 15.0;
/// What a metre of driving costs, against a metre left between a room and the player.
const APPROACH_TOLL: f32 = 0.5;
const FLIGHT_TOLL: f32 = 0.15;
/// In metres: what a room that it has yet to enter is worth to a fleeing tank, as it may lead on.
const HOPE: f32 = 12.0;
/// In metres. A fleeing tank passes through no room whose middle is this near the player.
const DREAD: f32 = 6.0;
/// In metres: how far ahead the way must be clear to drive by sight.
const CLEAR_RUN: f32 = 12.0;
/// A circling tank changes direction after this many ticks.
const CIRCLE_TICKS: u32 = 200;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    /// The room that it is in and the side to leave by; `None` to stay.
    pub leg: Option<(Cell, Side)>,
    /// It is fleeing and knows of nowhere better.
    pub trapped: bool,
    /// Seconds until it is out of date.
    life: f32,
    circles_left: bool,
    shunned: Option<(Cell, Side)>,
    shun_seconds: f32,
}

impl Plan {
    pub fn discard(&mut self) {
        (self.life, self.trapped) = (0.0, false);
    }

    /// Gives up on the doorway ahead for a while.
    pub fn shun_leg(&mut self) {
        (self.shunned, self.shun_seconds) = (self.leg, SHUN_SECONDS);
        self.discard();
    }
}

impl Tank {
    /// Where to steer now, if anywhere.
    pub(super) fn course(&mut self, around: &mut Surroundings) -> Option<Course> {
        if !count_down(&mut self.mind.parked) && self.behaviour == Behaviour::Patrol {
            return None;
        }
        let plan = &mut self.mind.plan;
        if count_down(&mut plan.shun_seconds) {
            plan.shunned = None;
        }
        if count_down(&mut plan.life) {
            self.replan(around);
        }
        let speed = spec(self.kind).speed * self.pace();
        let hunting = self.is_hunting();
        let to_quarry = (self.mind.quarry - self.body.position).with_y(0.0);
        let (toward, distance) = to_quarry.normalize_and_length();
        if hunting && self.mind.sees_player {
            let rams = self.behaviour == Behaviour::Suicide || self.mind.rampages;
            if !rams && distance <= spec(self.kind).range {
                return self.manoeuvre(around.maze, toward, distance, speed);
            }
            if self.has_room(around.maze, toward, distance.min(CLEAR_RUN) - 1.0) {
                return Some(Course { direction: toward, speed });
            }
        }
        match self.mind.plan.leg {
            Some((cell, side)) => self.leave_by(cell, side, speed, around),
            None if hunting => Some(Course { direction: toward, speed }),
            None => None,
        }
    }

    fn pace(&self) -> f32 {
        match self.behaviour {
            Behaviour::Patrol if self.mind.searching > 0.0 => SEARCH_PACE,
            Behaviour::Patrol => PATROL_PACE,
            Behaviour::Chase if self.mind.rampages => RAMPAGE_PACE,
            Behaviour::Chase => 1.0,
            Behaviour::Evade => EVADE_PACE,
            Behaviour::Suicide => SUICIDE_PACE,
        }
    }

    /// How it moves with the player in sight and in range.
    fn manoeuvre(
        &mut self,
        maze: &Maze,
        toward: Vec3,
        distance: f32,
        speed: f32,
    ) -> Option<Course> {
        let spec = spec(self.kind);
        match spec.tactic {
            Tactic::Scoot if self.wind_up > 0.0 => None,
            Tactic::Circle | Tactic::Scoot => {
                let inward = toward * (distance / spec.range - 0.75) * 2.0;
                let round = |left: bool| {
                    (inward + angle::right_of(toward) * if left { -1.0 } else { 1.0 }).normalize()
                };
                let wanted =
                    self.mind.plan.circles_left != self.mind.clock.is_multiple_of(CIRCLE_TICKS);
                let clear = |&left: &bool| self.has_room(maze, round(left), spec.size.z * 0.8);
                self.mind.plan.circles_left = [wanted, !wanted].into_iter().find(clear)?;
                // It shuttles in whichever gear needs less turning.
                let direction = round(self.mind.plan.circles_left);
                Some(Course { direction, speed: speed.copysign(direction.dot(self.reach)) })
            }
            Tactic::KeepAway
                if distance < spec.range / 2.0 && self.has_room(maze, -toward, spec.size.z) =>
            {
                Some(Course { direction: -toward, speed: -speed })
            }
            // Turning on the spot keeps its thickest armour to the front.
            Tactic::Stand | Tactic::KeepAway => Some(Course { direction: toward, speed: 0.0 }),
        }
    }

    /// Whether it sees nothing in the way of its whole width for `distance` along `direction`.
    fn has_room(&self, maze: &Maze, direction: Vec3, distance: f32) -> bool {
        let centre = self.hull().centre();
        let flank = angle::right_of(direction) * self.build().radius;
        [centre + flank, centre - flank, centre]
            .iter()
            .all(|&start| maze.ray(start, direction, distance).is_none())
    }

    fn replan(&mut self, around: &mut Surroundings) {
        let here = around.maze.cell_at(self.body.position);
        // Where the trail ends, it casts about.
        if here == around.maze.cell_at(self.mind.quarry) && !self.mind.sees_player {
            self.mind.searching = 0.0;
        }
        let route = if self.behaviour == Behaviour::Evade {
            self.flee(around, here)
        } else if self.mind.searching > 0.0 {
            self.approach(around, here).or_else(|| self.explore(around, here))
        } else {
            self.explore(around, here)
        };
        let plan = &mut self.mind.plan;
        plan.leg = route.and_then(|route| route.first).map(|side| (here, side));
        plan.trapped = self.behaviour == Behaviour::Evade && plan.leg.is_none();
        let carefree = self.behaviour == Behaviour::Patrol || self.mind.searching == 0.0;
        let settled = carefree && self.behaviour != Behaviour::Evade && plan.leg.is_some();
        plan.life = if settled { SETTLED_SECONDS } else { PLAN_SECONDS };
    }

    /// Finds the ways from `here` that it knows of and that `dares` allows.
    fn recall(&self, around: &mut Surroundings, here: Cell, dares: impl Fn(Cell, Side) -> bool) {
        let (maze, mind) = (around.maze, &self.mind);
        around.routes.search(maze, here, |cell, side| {
            (mind.rampages || mind.memory.knows_way(maze, cell, side))
                && mind.plan.shunned != Some((cell, side))
                && dares(cell, side)
        });
    }

    /// To the nearest room that it has not been in or, failing that, the one left longest ago.
    fn explore(&self, around: &mut Surroundings, here: Cell) -> Option<Route> {
        self.recall(around, here, |_, _| true);
        let behind = Some(Side::toward(-angle::heading(self.yaw)));
        cheapest(around.routes.iter().skip(1), |route| {
            match self.mind.memory.age(around.maze, route.cell) {
                None => {
                    let about_turn = f32::from(u8::from(route.first == behind));
                    f32::from(route.steps) + about_turn + around.rng.between(0.0, 0.9)
                }
                Some(age) => f32::from(u16::MAX) - age as f32,
            }
        })
    }

    /// To the player's room if it knows a way, or else to the likeliest room that it has not been in.
    fn approach(&self, around: &mut Surroundings, here: Cell) -> Option<Route> {
        self.recall(around, here, |_, _| true);
        let (maze, quarry) = (around.maze, self.mind.quarry);
        around.routes.to(maze, maze.cell_at(quarry)).or_else(|| {
            let fresh = |route: &Route| self.mind.memory.age(maze, route.cell).is_none();
            cheapest(around.routes.iter().filter(fresh), |route| {
                level_distance(route.cell.centre(), quarry)
                    + f32::from(route.steps) * CELL_SIZE * APPROACH_TOLL
            })
        })
    }

    /// To the room farthest from the player that it can reach without passing them.
    fn flee(&self, around: &mut Surroundings, here: Cell) -> Option<Route> {
        let threat = self.mind.quarry;
        let to_threat = (threat - self.body.position).with_y(0.0).normalize_or_zero();
        self.recall(around, here, |cell, side| {
            let at_player =
                cell == here && self.mind.sees_player && side.outward().dot(to_threat) > 0.7;
            !at_player && level_distance(cell.neighbour(side).centre(), threat) > DREAD
        });
        cheapest(around.routes.iter(), |route| {
            let unknown = self.mind.memory.age(around.maze, route.cell).is_none();
            f32::from(route.steps) * CELL_SIZE * FLIGHT_TOLL
                - level_distance(route.cell.centre(), threat)
                - if unknown { HOPE } else { 0.0 }
        })
    }
}
