//! Fills a level's maze with tanks and power-ups, and finds the player a place in it.

use super::commander::CommanderFight;
use super::state::{LevelState, Place};
use super::tuning::*;
use super::{Enemy, EnemyKind, Event, ItemKind, Player};
use glam::Vec3;
use level::maze::{CELL_SIZE, Maze, Side};
use sim::nav::Route;
use sim::rng::Rng;
use sim::{Difficulty, World, angle, flat_distance, min_by_cost};

/// In metres from the middle of its cell. Near enough to the way through to be seen from it.
const ITEM_SCATTER: f32 = 1.8;

impl LevelState {
    /// One level of the game with this seed, for a `player` who brings what they carry.
    pub fn generate(game_seed: u64, difficulty: Difficulty, level: u8, player: Player) -> Self {
        let plan = level_plan(level);
        let seed = Rng::new(game_seed, level.into()).seed();
        let maze = Maze::generate(seed, plan.size, plan.size);
        let (yard, middle) = (maze.yards()[0], maze.extent() / 2.0);
        let mut state = LevelState::new(seed, difficulty, level, maze.level(), Place::Maze(maze));
        state.player = player;
        state.player.has_map = false;

        // From a corner of the largest yard, the first view is across all of it.
        let corner =
            min_by_cost([yard.first, yard.last], |cell| -flat_distance(cell.centre(), middle));
        let start = corner.unwrap_or(yard.first).centre();
        state.player.spawn(start, angle::yaw_of(yard.centre() - start));
        state.routes.search_all(&state.world, start);
        state.place_tanks(plan);
        state.place_items(yard.centre());
        if plan.has_commander {
            state.commander_fight = CommanderFight::awaiting(&state.world, &mut state.ids);
        }
        state
    }

    pub fn add_enemy(&mut self, kind: EnemyKind, position: Vec3, yaw: f32) -> &mut Enemy {
        let place = self.enemies.len();
        self.enemies.push(Enemy::new(self.ids.issue(), kind, position, yaw, &self.world));
        &mut self.enemies[place]
    }

    /// Brings a dead player back, as near to where they fell as is safe.
    pub fn respawn(&mut self) {
        let (position, yaw) = self.safe_place(self.player.body.position);
        self.player.spawn(position, yaw);
        self.player.shield = SHIELD_SECONDS;
        self.ordnance.rockets.clear();
        self.events.push(Event::Spawned { position, yaw });
    }

    /// Of those that can be walked to from `near`.
    fn safe_place(&mut self, near: Vec3) -> (Vec3, f32) {
        self.routes.search_all(&self.world, near);
        let danger = |&&Route { area, centre, .. }: &&Route| {
            let eye = centre + Vec3::Y * EYE_HEIGHT;
            let enemies = self.enemies.iter().map(|enemy| {
                let watched = self.world.sees(enemy.eye(), eye);
                (SAFE_DISTANCE - flat_distance(enemy.body.position, centre)).max(0.0)
                    + if watched { SAFE_DISTANCE } else { 0.0 }
            });
            let mines = self.ordnance.mines.iter();
            enemies.sum::<f32>()
                + mines.filter(|mine| self.world.area_at(mine.body.position) == area).count() as f32
        };
        let roomy = self.routes.iter().filter(|it| self.world.fits(PLAYER_BODY.shape, it.centre));
        let position = min_by_cost(roomy, danger).map_or(near, |route| route.centre);
        (position, self.longest_view(position))
    }

    /// The yaw that looks farthest from `position`.
    fn longest_view(&self, position: Vec3) -> f32 {
        let depth = |side: &Side| {
            let hit = self.world.trace_ray(position + Vec3::Y, side.outward(), f32::MAX);
            hit.map_or(0.0, |hit| -hit.distance)
        };
        min_by_cost(Side::ALL, depth).map_or(0.0, |side| angle::yaw_of(side.outward()))
    }

    /// Needs `routes` to lead from the player's cell.
    fn place_tanks(&mut self, plan: &LevelPlan) {
        let eye = self.player.eye();
        let is_seen = |route: &Route| self.world.sees(eye, route.centre.with_y(EYE_HEIGHT));
        let places = Vec::from_iter(self.routes.iter().map(|route| (*route, is_seen(route))));
        for kind in plan.tanks.iter().flat_map(|&(kind, count)| (0..count).map(move |_| kind)) {
            let first = self.enemies.is_empty();
            let cost = |&&(route, is_seen): &&(Route, bool)| {
                let centre = route.centre;
                let distances = self.enemies.iter().map(|t| flat_distance(t.body.position, centre));
                let spacing = distances.fold(SAFE_DISTANCE, f32::min) / SAFE_DISTANCE;
                let misplaced = if first {
                    // With no detour on its way, it does not get lost.
                    let way = (centre - eye).abs() / CELL_SIZE;
                    let detour = route.steps.saturating_sub((way.x + way.z + 0.5) as u16);
                    route.steps.abs_diff(FIRST_TANK_STEPS) + detour
                } else {
                    TANK_STEPS.saturating_sub(route.steps).min(1)
                };
                let avoided = is_seen || spacing == 0.0;
                f32::from(misplaced + 100 * u16::from(avoided)) - spacing
                    + self.rng.between(0.0, 0.5)
            };
            let Some(&(Route { centre, .. }, _)) = min_by_cost(&places, cost) else { return };
            let yaw = self.longest_view(centre);
            let enemy = self.add_enemy(kind, centre, yaw);
            enemy.ai.parked = GRACE_SECONDS;
            if first {
                enemy.ai.parked /= 2.0;
                enemy.ai.hear(eye);
            }
        }
    }

    /// Needs `routes` to lead from the player's cell. One pack lies in `plain_view`, to show the
    /// way.
    fn place_items(&mut self, plain_view: Vec3) {
        self.add_item(ItemKind::MISSILES, plain_view);
        for kind in [ItemKind::Map, ItemKind::Radar, ItemKind::Periscope] {
            if self.player.wants(kind) {
                self.scatter(kind, INSTRUMENT_STEPS);
            }
        }
        for (kind, cells_each) in SUPPLIES {
            for _ in 0..self.world.areas().len() / cells_each {
                self.scatter(kind, u16::MAX);
            }
        }
    }

    /// Puts an item in a cell of its own, at most `steps` doorways from the player.
    fn scatter(&mut self, kind: ItemKind, steps: u16) {
        let taken = Vec::from_iter(self.items.iter().map(|item| self.world.area_at(item.position)));
        let near = self.routes.iter().filter(|route| (1..=steps).contains(&route.steps));
        if let Some(route) = self.rng.pick(near.filter(|route| !taken.contains(&route.area))) {
            let offset =
                Vec3::new(self.rng.spread(ITEM_SCATTER), 0.0, self.rng.spread(ITEM_SCATTER));
            self.add_item(kind, route.centre + offset);
        }
    }
}
