//! Where the autopilot goes in a maze: for what it needs, after tanks, or where it has not looked lately.

use super::Course;
use super::supplies::{VITAL_WORTH, worth};
use crate::rules::tuning::{EYE_HEIGHT, RADAR_RANGE};
use crate::rules::{Campaign, Enemy, Item, Weapon};
use glam::Vec3;
use sim::nav::{self, AreaId, Passage, Route, Routes};
use sim::{TICKS_PER_SECOND, World, angle, flat_direction, flat_distance, min_by_cost};

/// In doorways: how far it goes for a tank.
const HUNT_WORTH: f32 = 12.0;
/// In doorways: how far it goes for each minute that a room has not been looked into.
const EXPLORE_WORTH: f32 = 4.0;
/// What it has picked is worth this many doorways more, so that it does not switch back and forth.
const HYSTERESIS: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Hunt {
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

impl Hunt {
    pub fn next(&mut self, game: &Campaign, in_view: Option<&Enemy>) -> Course {
        let (world, player) = (game.world(), game.player());
        let here = world.area_at(player.body.position);
        self.update_routes(game, here);
        self.goal_area = world.area_at(self.goal);
        self.last_sighting = in_view
            .map(|enemy| world.area_at(enemy.body.position))
            .or(self.last_sighting.filter(|&area| area != here));

        let (goal, worth) =
            self.best_target(game).unwrap_or_else(|| (self.least_recently_seen(game), 0.0));
        self.goal = goal;
        Course { is_urgent: worth >= VITAL_WORTH, ..Course::to(self.waypoint(game, goal)) }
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
        let exposed = game.bearings().count() == game.enemies().len();
        let enemies = game.enemies().iter().map(|enemy| enemy.body.position);
        let enemies = enemies.filter(|&at| exposed || on_radar(at) && within(at, HUNT_WORTH));
        let last_sighting = self.last_sighting.map(|area| world.areas()[area].centre);
        let hunts = enemies.chain(last_sighting).filter(|_| player.ammo[Weapon::Launcher] > 0);
        let places = hunts.map(|at| (at, HUNT_WORTH));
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
        exit.centre
            + exit.outward
                * if exit.passage == Passage::Wide { (exit.length / 4.0).min(2.0) } else { 0.8 }
    }
}
