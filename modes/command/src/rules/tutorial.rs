//! The guided match: a step at a time, against enemies that do nothing unless a step says so.

use super::{Event, Kind, SiteKind, Squad, Target, Unit, War};
use glam::Vec3;
use sim::min_by_cost;
use sim::multiplayer::Seat;

const PLAYER: Seat = 0;
/// Of the headquarters that the player is to destroy.
const WEAKENED_HEALTH: i32 = 3000;
/// In metres: the raiders wait beyond the sight of the depot's guards, and the reinforcements short
/// of the headquarters' missiles.
const RAIDERS_DISTANCE: f32 = 520.0;
const ASSAULT_DISTANCE: f32 = 430.0;
/// For how many ticks the player must fly the camera, and steer a unit.
const PRACTICE_TICKS: [u32; 2] = [40, 180];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Look,
    Build,
    Select,
    Capture,
    Defend,
    Steer,
    Raze,
    Done,
}

impl Step {
    pub const ALL: [Self; 8] = {
        use Step::*;
        [Look, Build, Select, Capture, Defend, Steer, Raze, Done]
    };
}

/// What the player did in a tick that the war does not show.
#[derive(Clone, Copy, Debug, Default)]
pub struct TutorialInput {
    pub flew: bool,
    /// Whether they sent units anywhere, or against anything.
    pub sent: bool,
    pub selection: Squad,
}

pub struct Tutorial {
    step: Step,
    practised: u32,
    /// Whether the player has given the order that this step asks for.
    has_acted: bool,
    /// Among the sites: the depot to take, and the headquarters to destroy, which is the `enemy`'s.
    depot: usize,
    goal: usize,
    enemy: Seat,
}

impl Tutorial {
    /// Makes a new war of two or more into a tutorial for its first seat.
    pub fn begin(war: &mut War) -> Self {
        war.players.iter_mut().for_each(|player| player.bot = None);
        let nearest = |kind: SiteKind| {
            let fits = |&index: &usize| war.sites[index].kind == kind;
            let distance = |&it: &usize| war.sites[it].position.distance(war.sites[0].position);
            min_by_cost((1..war.sites.len()).filter(fits), distance).unwrap_or(0)
        };
        let (depot, goal) = (nearest(SiteKind::Depot), nearest(SiteKind::Headquarters));
        let enemy = war.sites[goal].owner.unwrap_or(PLAYER);
        Self { step: Step::Look, practised: 0, has_acted: false, depot, goal, enemy }
    }

    pub fn step(&self) -> Step {
        self.step
    }

    /// The middle of what this step is about.
    pub fn subject(&self, war: &War) -> Option<Vec3> {
        match self.step {
            Step::Capture => Some(war.sites[self.depot].middle()),
            Step::Defend => war.members(self.enemy, Squad::ALL).next().map(Unit::position),
            Step::Raze => Some(war.sites[self.goal].middle()),
            _ => None,
        }
    }

    /// Follows a tick, and tells whether a new step has begun.
    pub fn tick(&mut self, war: &mut War, input: TutorialInput) -> bool {
        let steered = war.steering(PLAYER).map(|unit| Target::Unit(unit.id));
        let is_launch =
            |event: &Event| matches!(event, Event::Launched { from, .. } if Some(*from) == steered);
        self.has_acted |=
            war.events.iter().any(is_launch) || input.sent && self.step == Step::Defend;
        if self.step == Step::Defend && !self.has_acted && war.army(self.enemy).is_empty() {
            self.set_up_step(war);
        }
        let mut practises = |now: bool, ticks: u32| {
            self.practised += u32::from(now);
            self.practised >= ticks
        };
        let is_built = |event: &Event| matches!(event, Event::Built(id) if id.seat() == PLAYER);
        let is_passed = match self.step {
            Step::Look => practises(input.flew, PRACTICE_TICKS[0]),
            Step::Build => war.events.iter().any(is_built),
            Step::Select => {
                war.members(PLAYER, input.selection).any(|unit| unit.kind == Kind::Tank)
            }
            Step::Capture => war.holdings(PLAYER).count() > 1,
            Step::Defend => war.army(self.enemy).is_empty(),
            Step::Steer => practises(steered.is_some(), PRACTICE_TICKS[1]) && self.has_acted,
            Step::Raze | Step::Done => false,
        };
        let is_over = war.sites[self.goal].health == 0 || war.verdict.is_some();
        let next = if is_over {
            Step::Done
        } else {
            Step::ALL[self.step as usize + usize::from(is_passed)]
        };
        let is_new = std::mem::replace(&mut self.step, next) != next;
        if is_new {
            (self.practised, self.has_acted) = (0, false);
            self.set_up_step(war);
        }
        is_new
    }

    fn set_up_step(&self, war: &mut War) {
        let [depot, goal] = [self.depot, self.goal].map(|site| war.sites[site].position);
        let toward = |from: Vec3, to: Vec3, metres| from + (to - from).normalize_or_zero() * metres;
        match self.step {
            Step::Defend => {
                // The raiders are the enemy's whole army.
                war.players[self.enemy].army = Squad::default();
                let start = toward(depot, 2.0 * depot - war.sites[0].position, RAIDERS_DISTANCE);
                war.deploy(self.enemy, [Kind::Tank; 2], start, depot);
            }
            Step::Raze => {
                war.sites[self.goal].health = war.sites[self.goal].health.min(WEAKENED_HEALTH);
                let kinds = Kind::ALL.into_iter().cycle().take(12);
                war.deploy(PLAYER, kinds, toward(goal, depot, ASSAULT_DISTANCE), goal);
            }
            _ => {}
        }
    }
}
