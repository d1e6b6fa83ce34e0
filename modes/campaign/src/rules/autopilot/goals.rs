//! Where the autopilot goes: for what it needs, after tanks, or where it has not looked lately.

use crate::rules::tuning::{MAX_HEALTH, MAX_MISSILES, RADAR_RANGE};
use crate::rules::{Campaign, Item, ItemKind, Player, Tank};
use glam::Vec3;
use sim::nav::{AreaId, Passage, Route, Routes};
use sim::{TICKS_PER_SECOND, World, angle, flat_direction, flat_distance, min_by_cost};

/// In doorways: how far it goes for something that it cannot fight without, or for a tank.
const VITAL: f32 = 40.0;
const HUNT: f32 = 12.0;
/// In doorways: how far it goes for each minute that a room has not been looked into.
const CURIOSITY: f32 = 4.0;
/// Below this health, first aid is vital.
const WOUNDED: f32 = 35.0;
/// What it has picked is worth this many doorways more, so that it does not dither.
const RESOLVE: f32 = 1.5;

pub(super) struct Goal {
    pub waypoint: Vec3,
    /// It comes before a fight.
    pub urgent: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GoalPlanner {
    level_seed: u64,
    /// For each room, the tick at which it was last looked into; zero for never.
    looked: Vec<u32>,
    /// Where a tank was last seen.
    trail: Option<AreaId>,
    /// The last one chosen, and its area.
    goal: Vec3,
    goal_area: AreaId,
    routes: Routes,
    /// The room and the maze's revision that `routes` are for.
    origin: Option<(AreaId, u32)>,
}

impl GoalPlanner {
    pub fn next(&mut self, game: &Campaign, in_view: Option<&Tank>) -> Goal {
        let (maze, player) = (game.maze(), game.player());
        let here = maze.area_at(player.body.position);
        self.survey(game, here);
        self.goal_area = maze.area_at(self.goal);
        self.trail = in_view
            .map(|tank| maze.area_at(tank.body.position))
            .or(self.trail.filter(|&area| area != here));

        let (goal, worth) = self.most_pressing(game).unwrap_or_else(|| (self.stalest(game), 0.0));
        self.goal = goal;
        Goal { waypoint: self.waypoint(game, goal), urgent: worth >= VITAL }
    }

    /// The place of the power-up or tank that is most worth the walk, and its worth in doorways.
    fn most_pressing(&self, game: &Campaign) -> Option<(Vec3, f32)> {
        let (maze, player) = (game.maze(), game.player());
        let on_radar =
            |at| player.has_radar && flat_distance(at, player.body.position) <= RADAR_RANGE;
        let within = |at, steps: f32| {
            self.route(game, at).is_some_and(|route| f32::from(route.steps) <= steps)
        };

        let items = game.items().iter().filter_map(|&Item { kind, position, .. }| {
            let known = self.looked[maze.area_at(position)] > 0 || on_radar(position);
            let worth = worth(player, kind);
            // One that is worth the walk comes before a hunt.
            (known && player.wants(kind) && within(position, worth))
                .then_some((position, worth + HUNT))
        });
        let exposed = game.bearings().count() == game.tanks().len();
        let tanks = game.tanks().iter().map(|tank| tank.body.position);
        let tanks = tanks.filter(|&at| exposed || on_radar(at) && within(at, HUNT));
        let trail = self.trail.map(|area| maze.areas()[area].centre);
        let hunts = tanks.chain(trail).filter(|_| player.missiles > 0);
        min_by_cost(items.chain(hunts.map(|at| (at, HUNT))), |&(at, worth)| {
            self.route(game, at).map_or(f32::MAX, |route| self.effort(route) - worth)
        })
    }

    fn survey(&mut self, game: &Campaign, here: AreaId) {
        let maze = game.maze();
        if self.level_seed != game.level_seed() || self.looked.len() != maze.areas().len() {
            (self.level_seed, self.trail, self.origin) = (game.level_seed(), None, None);
            self.looked.clear();
            self.looked.resize(maze.areas().len(), 0);
        }
        if self.origin == Some((here, maze.revision())) {
            return;
        }
        self.origin = Some((here, maze.revision()));
        self.routes.search_all(maze, game.player().body.position);
        let eye = game.player().eye();
        for route in self.routes.iter().take_while(|route| route.steps <= 4) {
            if maze.sees(eye, route.centre.with_y(eye.y)) {
                self.looked[route.area] = game.ticks().saturating_add(1);
            }
        }
    }

    fn route(&self, game: &Campaign, position: Vec3) -> Option<&Route> {
        self.routes.to(game.maze(), position)
    }

    fn effort(&self, route: &Route) -> f32 {
        f32::from(route.steps) - if route.area == self.goal_area { RESOLVE } else { 0.0 }
    }

    /// The room most worth a look.
    fn stalest(&self, game: &Campaign) -> Vec3 {
        let cost = |route: &&Route| {
            let minutes = match self.looked[route.area] {
                0 => VITAL,
                then => game.ticks().saturating_sub(then) as f32 / (60 * TICKS_PER_SECOND) as f32,
            };
            self.effort(route) - minutes * CURIOSITY
        };
        let stalest = min_by_cost(self.routes.iter().skip(1), cost);
        stalest.map_or(game.player().body.position, |route| route.centre)
    }

    /// The point to walk straight at on the way to `goal`.
    fn waypoint(&self, game: &Campaign, goal: Vec3) -> Vec3 {
        let (maze, feet) = (game.maze(), game.player().body.position);
        let Some(exit) = self.route(game, goal).and_then(|route| route.first) else { return goal };
        let flank = angle::right_of(flat_direction(feet, goal));
        if [flank, -flank]
            .iter()
            .all(|&f| maze.sees(feet + Vec3::Y + f * 0.5, goal + Vec3::Y + f * 0.5))
        {
            return goal;
        }
        exit.centre + exit.outward * if exit.passage == Passage::Wide { 2.0 } else { 0.8 }
    }
}

/// How many doorways it would go for an item that it can use.
fn worth(player: &Player, kind: ItemKind) -> f32 {
    match kind {
        ItemKind::FirstAid(_) if player.health < WOUNDED => VITAL,
        ItemKind::FirstAid(size) => size.healing().min(MAX_HEALTH - player.health) / 6.0,
        ItemKind::Missiles if player.missiles == 0 => VITAL,
        ItemKind::Missiles => f32::from(MAX_MISSILES - player.missiles) / 2.5,
        ItemKind::Radar => 8.0,
        ItemKind::Map | ItemKind::Mine => 2.0,
        ItemKind::Dynamite | ItemKind::Periscope | ItemKind::Jetpack => 0.0,
    }
}
