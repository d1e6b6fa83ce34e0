//! Where the autopilot goes: for what it needs, after tanks, or where it has not looked lately.

use crate::rules::tuning::{EYE_HEIGHT, MAX_HEALTH, MAX_MISSILES, RADAR_RANGE};
use crate::rules::{Campaign, Item, ItemKind, Player, Tank};
use glam::Vec3;
use sim::nav::{self, AreaId, Passage, Portal, Route, Routes};
use sim::{TICKS_PER_SECOND, World, angle, flat_direction, flat_distance, min_by_cost};

/// In doorways: how far it goes for something that it cannot fight without, or for a tank.
const VITAL_WORTH: f32 = 40.0;
const HUNT_WORTH: f32 = 12.0;
/// In doorways: how far it goes for each minute that a room has not been looked into.
const EXPLORE_WORTH: f32 = 4.0;
/// Below this health, first aid is vital.
const LOW_HEALTH: f32 = 35.0;
/// What it has picked is worth this many doorways more, so that it does not switch back and forth.
const HYSTERESIS: f32 = 1.5;
/// In metres: half the width of a narrow doorway or ledge.
const NARROW: f32 = 1.0;

pub(super) struct Goal {
    pub waypoint: Vec3,
    /// It comes before a fight.
    pub urgent: bool,
    /// The way to it is too narrow to keep clear of walls.
    pub is_narrow: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GoalPlanner {
    level_seed: u64,
    /// For each room, the tick at which it was last looked into; zero for never.
    seen_at: Vec<u32>,
    /// Where a tank was last seen.
    last_sighting: Option<AreaId>,
    /// The last one chosen, and its area.
    goal: Vec3,
    goal_area: AreaId,
    routes: Routes,
    /// The room and the level's revision that `routes` are for.
    origin: Option<(AreaId, u32)>,
}

impl GoalPlanner {
    pub fn next(&mut self, game: &Campaign, in_view: Option<&Tank>) -> Goal {
        let (world, player) = (game.world(), game.player());
        let here = world.area_at(player.body.position);
        self.update_routes(game, here);
        self.goal_area = world.area_at(self.goal);
        self.last_sighting = in_view
            .map(|tank| world.area_at(tank.body.position))
            .or(self.last_sighting.filter(|&area| area != here));

        let (goal, worth) =
            self.best_target(game).unwrap_or_else(|| (self.least_recently_seen(game), 0.0));
        self.goal = goal;
        let exit = self.route(game, goal).and_then(|route| route.first);
        let is_narrow =
            exit.is_some_and(|exit| exit.half_width < NARROW || is_between_strips(&exit));
        Goal { waypoint: self.waypoint(game, goal), urgent: worth >= VITAL_WORTH, is_narrow }
    }

    /// The place of the power-up or tank that is most worth the walk, and its worth in doorways.
    fn best_target(&self, game: &Campaign) -> Option<(Vec3, f32)> {
        let (world, player) = (game.world(), game.player());
        let on_radar =
            |at| player.has_radar && flat_distance(at, player.body.position) <= RADAR_RANGE;
        let within = |at, steps: f32| {
            self.route(game, at).is_some_and(|route| f32::from(route.steps) <= steps)
        };

        let items = game.items().iter().filter_map(|&Item { kind, position, .. }| {
            let known = self.seen_at[world.area_at(position)] > 0 || on_radar(position);
            let worth = worth(player, kind);
            // One that is worth the walk comes before a hunt.
            (known && player.wants(kind) && within(position, worth))
                .then_some((position, worth + HUNT_WORTH))
        });
        let exposed = game.bearings().count() == game.tanks().len();
        let tanks = game.tanks().iter().map(|tank| tank.body.position);
        let tanks = tanks.filter(|&at| exposed || on_radar(at) && within(at, HUNT_WORTH));
        let last_sighting = self.last_sighting.map(|area| world.areas()[area].centre);
        let hunts = tanks.chain(last_sighting).filter(|_| player.missiles > 0);
        let places = hunts
            .chain(game.waypoints().filter(|&at| self.route(game, at).is_some()))
            .map(|at| (at, HUNT_WORTH));
        min_by_cost(items.chain(places), |&(at, worth)| {
            self.route(game, at).map_or(f32::MAX, |route| self.path_cost(route) - worth)
        })
    }

    fn update_routes(&mut self, game: &Campaign, here: AreaId) {
        let world = game.world();
        if self.level_seed != game.level_seed() || self.seen_at.len() != world.areas().len() {
            (self.level_seed, self.last_sighting, self.origin) = (game.level_seed(), None, None);
            self.seen_at.clear();
            self.seen_at.resize(world.areas().len(), 0);
        }
        if self.origin == Some((here, world.revision())) {
            return;
        }
        self.origin = Some((here, world.revision()));
        self.routes.search_all(world, game.player().body.position);
        let eye = game.player().eye();
        for route in self.routes.iter().take_while(|route| route.steps <= 4) {
            if world.sees(eye, route.centre + Vec3::Y * EYE_HEIGHT) {
                self.seen_at[route.area] = game.ticks().saturating_add(1);
            }
        }
    }

    fn route(&self, game: &Campaign, position: Vec3) -> Option<&Route> {
        self.routes.to(game.world(), position)
    }

    fn path_cost(&self, route: &Route) -> f32 {
        f32::from(route.steps) - if route.area == self.goal_area { HYSTERESIS } else { 0.0 }
    }

    /// The room most worth a look.
    fn least_recently_seen(&self, game: &Campaign) -> Vec3 {
        let cost = |route: &&Route| {
            let minutes = match self.seen_at[route.area] {
                0 => VITAL_WORTH,
                then => game.ticks().saturating_sub(then) as f32 / (60 * TICKS_PER_SECOND) as f32,
            };
            self.path_cost(route) - minutes * EXPLORE_WORTH
        };
        let least_recently_seen = min_by_cost(self.routes.iter().skip(1), cost);
        least_recently_seen.map_or(game.player().body.position, |route| route.centre)
    }

    /// The point to walk straight at on the way to `goal`.
    fn waypoint(&self, game: &Campaign, goal: Vec3) -> Vec3 {
        let (world, feet) = (game.world(), game.player().body.position);
        let Some(exit) = self.route(game, goal).and_then(|route| route.first) else { return goal };
        let (direction, distance) = (flat_direction(feet, goal), flat_distance(feet, goal));
        let flank = angle::right_of(direction);
        if nav::leads_straight(world, 0.0, feet, direction, distance)
            && [flank, -flank]
                .iter()
                .all(|&f| world.sees(feet + Vec3::Y + f * 0.5, goal + Vec3::Y + f * 0.5))
        {
            return goal;
        }
        if is_between_strips(&exit) {
            let (along, reach) = (angle::right_of(exit.outward), exit.half_width);
            return exit.centre
                + along * along.dot(feet - exit.centre).clamp(-reach, reach)
                + exit.outward;
        }
        exit.centre
            + exit.outward
                * if exit.passage == Passage::Wide { (exit.length / 4.0).min(2.0) } else { 0.8 }
    }
}

/// Whether it joins two areas as thin as stairs, where going to its middle would be a detour.
fn is_between_strips(portal: &Portal) -> bool {
    portal.length < portal.half_width
}

/// How many doorways it would go for an item that it can use.
fn worth(player: &Player, kind: ItemKind) -> f32 {
    match kind {
        ItemKind::FirstAid(_) if player.health < LOW_HEALTH => VITAL_WORTH,
        ItemKind::FirstAid(size) => size.healing().min(MAX_HEALTH - player.health) / 6.0,
        ItemKind::Missiles if player.missiles == 0 => VITAL_WORTH,
        ItemKind::Missiles => f32::from(MAX_MISSILES - player.missiles) / 2.5,
        ItemKind::Radar => 8.0,
        ItemKind::Map | ItemKind::Mine => 2.0,
        ItemKind::Dynamite | ItemKind::Periscope | ItemKind::Jetpack => 0.0,
    }
}
