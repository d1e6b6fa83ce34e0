//! Where the autopilot goes on a map: for what it needs, and to what the objectives ask for.

use super::Course;
use super::gunnery::is_in_view;
use super::supplies::{VITAL_WORTH, worth};
use crate::rules::tuning::{DYNAMITE_BLAST, EYE_HEIGHT, PICK_UP_REACH, PLAYER_BODY};
use crate::rules::{Campaign, Enemy, Goal, Item, ItemKind, Task};
use glam::{Vec3, vec3};
use level::SolidId;
use level::maze::CELL_SIZE;
use sim::nav::{AreaId, Passage, Route, Routes};
use sim::{Bounds, Id, TICKS_PER_SECOND, World, flat_distance, min_by_cost};

/// In metres: the longest walk for a power-up that is not vital, for one that is, and for any
/// while a clock runs.
const DETOUR: f32 = 30.0;
const VITAL_DETOUR: f32 = 90.0;
const HURRIED_DETOUR: f32 = 8.0;
/// It notices power-ups in sight within this many metres, and gives one up after this many ticks.
const NOTICING_RANGE: f32 = 35.0;
const FETCHING_TICKS: u32 = 18 * TICKS_PER_SECOND;
/// In metres: it shoots at a goal from between these distances, or failing that from up to the last.
const VANTAGE: [f32; 3] = [8.0, 28.0, 80.0];
const VANTAGE_TICKS: u32 = 2 * TICKS_PER_SECOND;
const STANDING_ROOM: [Vec3; 5] = [
    Vec3::ZERO,
    vec3(0.4, 0.0, 0.0),
    vec3(-0.4, 0.0, 0.0),
    vec3(0.0, 0.0, 0.4),
    vec3(0.0, 0.0, -0.4),
];
/// In metres: it lights dynamite this near a wall.
const BREACHING_RANGE: f32 = 2.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Objectives {
    routes: Routes,
    /// The area and the level's revision that `routes` are for.
    origin: Option<(AreaId, u32)>,
    /// The same search, through breakable walls too.
    through_walls: Routes,
    noticed: Vec<Id>,
    given_up: Vec<Id>,
    /// The power-up that it is going for, and the tick at which it set out.
    fetching: Option<(Id, u32)>,
    /// The goal that it has chosen, which it keeps to while that lasts.
    chosen: Option<Task>,
    /// A place from which an enemy can be shot, and the tick at which it was found.
    vantage: Option<(Id, Option<Vec3>, u32)>,
}

impl Objectives {
    /// None if it finds no way to anything.
    pub fn next(&mut self, game: &Campaign) -> Option<Course> {
        let (world, feet) = (game.world(), game.player().body.position);
        let origin = Some((world.area_at(feet), world.revision()));
        if std::mem::replace(&mut self.origin, origin) != origin {
            self.routes.search_all(world, feet);
        }
        if let Some(course) = self.take_cover(game).or_else(|| self.fetch(game)) {
            return Some(course);
        }

        let cost = |goal: &Goal| {
            if self.is_chosen(goal.task) { 0.0 } else { goal.position.distance(feet) }
        };
        let nearest = min_by_cost(game.goals(), cost);
        let course =
            nearest.into_iter().chain(game.goals()).find_map(|goal| self.pursue(game, goal));
        let course = course.or_else(|| self.open_wall(game)).or_else(|| self.try_anything(game))?;
        Some(Course { is_urgent: course.is_urgent || is_timed(game), ..course })
    }

    fn is_chosen(&self, task: Task) -> bool {
        self.chosen == Some(task)
    }

    fn course_to(&self, game: &Campaign, place: Vec3) -> Option<Course> {
        self.routes.waypoint(game.world(), game.player().body.position, place).map(Course::to)
    }

    /// Away from its own dynamite.
    fn take_cover(&self, game: &Campaign) -> Option<Course> {
        let charge = game.dynamite().first()?.body.position;
        let safe = self
            .routes
            .iter()
            .find(|it| it.centre.distance(charge) > DYNAMITE_BLAST.radius + 1.5)?;
        Some(Course { is_urgent: true, ..self.course_to(game, safe.centre)? })
    }

    fn fetch(&mut self, game: &Campaign) -> Option<Course> {
        let (world, player) = (game.world(), game.player());
        for item in game.items() {
            let is_seen = || {
                item.position.distance(player.eye()) < NOTICING_RANGE
                    && world.sees(player.eye(), item.position + Vec3::Y * 0.7)
            };
            if !self.noticed.contains(&item.id)
                && (item.position.distance(player.eye()) < CELL_SIZE * 1.5 || is_seen())
            {
                self.noticed.push(item.id);
            }
        }
        let late = self.fetching.take_if(|it| game.ticks() - it.1 > FETCHING_TICKS);
        self.given_up.extend(late.map(|it| it.0));

        let is_hurried = is_timed(game) || game.goals().any(|it| matches!(it.task, Task::Hold(field, _) if field.nearest(player.body.position).distance(player.body.position) < CELL_SIZE));
        let worth = |kind| match kind {
            ItemKind::Dynamite if player.dynamite == 0 => DETOUR / CELL_SIZE,
            ItemKind::Dynamite | ItemKind::Periscope => 1.0,
            _ => worth(player, kind),
        };
        let cost = |item: &Item| {
            let route = self.routes.to(world, item.position)?;
            let floor = world.areas()[route.area].bounds.nearest(item.position);
            let is_in_reach = floor.distance(item.position) < PICK_UP_REACH / 2.0
                && world.sees(floor + Vec3::Y * EYE_HEIGHT, item.position + Vec3::Y * 0.1);
            let limit = match (worth(item.kind) >= VITAL_WORTH, is_hurried) {
                (true, _) if !is_timed(game) => VITAL_DETOUR,
                (_, true) => HURRIED_DETOUR,
                _ => DETOUR,
            };
            let is_kept = self.fetching.is_some_and(|it| it.0 == item.id);
            let is_worth_it = is_kept || route.length <= (worth(item.kind) * CELL_SIZE).min(limit);
            (is_in_reach && is_worth_it).then_some(if is_kept { 0.0 } else { route.length + 1.0 })
        };
        let wanted = game.items().iter().filter(|it| {
            player.wants(it.kind)
                && self.noticed.contains(&it.id)
                && !self.given_up.contains(&it.id)
        });
        let best = min_by_cost(wanted.filter_map(|item| Some((item, cost(item)?))), |it| it.1)
            .map(|it| it.0);
        let is_urgent = best.is_some_and(|it| worth(it.kind) >= VITAL_WORTH);
        self.fetching = best.map(|item| {
            self.fetching.filter(|it| it.0 == item.id).unwrap_or((item.id, game.ticks()))
        });
        Some(Course { is_urgent, ..self.course_to(game, best?.position)? })
    }

    fn pursue(&mut self, game: &Campaign, Goal { task, .. }: Goal) -> Option<Course> {
        let (world, player) = (game.world(), game.player());
        let course = match task {
            Task::Touch(field) | Task::Exit(field) => self.touch(game, field)?,
            Task::Breach(wall) => self.breach(game, wall)?,
            Task::Hold(field, _) => {
                let floor = field.center().with_y(field.min.y);
                let inside = self
                    .routes
                    .iter()
                    .filter(|it| PLAYER_BODY.shape.bounds(it.centre).overlaps(&field));
                let middle = min_by_cost(inside, |it| it.centre.distance(floor))?.centre;
                let is_inside = player
                    .shape()
                    .bounds(player.body.position)
                    .overlaps(&field.grown(Vec3::new(-1.0, 0.0, -1.0)));
                let is_near = middle.distance(player.body.position) < 2.0 * CELL_SIZE;
                Course {
                    is_urgent: is_near && !is_inside,
                    is_waiting: is_inside,
                    ..self.course_to(game, middle)?
                }
            }
            Task::Shoot(point) => {
                let sees = |feet: Vec3| {
                    let (way, distance) =
                        (point - feet - Vec3::Y * EYE_HEIGHT).normalize_and_length();
                    world.trace_ray(feet + Vec3::Y * EYE_HEIGHT, way, distance - 1.0).is_none()
                };
                let place = self.vantage_on(point, sees)?;
                Course {
                    shoots_at: sees(player.body.position).then_some(point),
                    ..self.course_to(game, place)?
                }
            }
            Task::Destroy(id) => {
                let parts = game
                    .enemies()
                    .iter()
                    .filter(|it| (it.id == id || it.boss == Some(id)) && !it.is_shielded);
                let enemy = min_by_cost(parts, |it| it.body.position.distance(player.eye()))?;
                // A part that goes round is waited for, and not run after.
                let revolves = |boss: &&Enemy| {
                    enemy.boss == Some(boss.id)
                        && boss.kind.phases()[usize::from(boss.phase)].revolves
                };
                let enemy = game.enemies().iter().find(revolves).unwrap_or(enemy);
                let place = self.vantage_on_enemy(game, enemy).unwrap_or(enemy.body.position);
                Course { quarry: Some(id), ..self.course_to(game, place)? }
            }
        };
        self.chosen = Some(task);
        Some(course)
    }

    fn touch(&self, game: &Campaign, field: Bounds) -> Option<Course> {
        let reach = Vec3::new(0.7, 0.0, 0.7);
        let bounds = |route: &Route| game.world().areas()[route.area].bounds;
        let is_beside = |it: &&Route| {
            let Bounds { min, max } = bounds(it);
            Bounds { min: min - reach, max: max + reach.with_y(EYE_HEIGHT) }.overlaps(&field)
        };
        let beside = min_by_cost(self.routes.iter().filter(is_beside), |it| {
            flat_distance(bounds(it).nearest(field.center()), field.center())
        })?;
        if beside.steps == 0 {
            Some(Course::to(field.center()))
        } else {
            self.course_to(game, beside.centre)
        }
    }

    fn breach(&self, game: &Campaign, wall: SolidId) -> Option<Course> {
        let (bounds, player) = (game.world().solids()[wall as usize].bounds, game.player());
        let is_near = game.world().breakable_near(player.body.position + Vec3::Y, BREACHING_RANGE)
            == Some(wall);
        if is_near {
            let face = bounds.nearest(player.eye()).midpoint(bounds.center());
            return Some(Course {
                breaches: true,
                is_waiting: player.dynamite == 0,
                ..Course::to(face)
            });
        }
        self.touch(game, bounds.grown(Vec3::splat(0.5)))
    }

    /// To the first breakable wall on the way to a goal.
    fn open_wall(&mut self, game: &Campaign) -> Option<Course> {
        let (world, feet) = (game.world(), game.player().body.position);
        self.through_walls.search(world, (feet, 0.0), |portal| portal.passage != Passage::Shut);
        let route = game.goals().find_map(|goal| self.through_walls.to(world, goal.position))?;
        let walls = self
            .through_walls
            .portals_back(world, route)
            .filter(|it| it.passage == Passage::Breakable);
        self.breach(game, world.barrier(walls.last()?)?)
    }

    /// With the way shut, it tries whatever triggers something.
    fn try_anything(&mut self, game: &Campaign) -> Option<Course> {
        let mechanisms = game.mechanisms()?;
        let is_untried = |&id: &usize| {
            mechanisms.is_present(id)
                && !mechanisms.has_fired(id)
                && mechanisms.map().entities[id].target.is_some()
        };
        let is_within_reach = |&id: &usize| {
            !matches!(
                mechanisms.map().entities[id].role,
                map::Role::Relay
                    | map::Role::Counter(_)
                    | map::Role::Objective { .. }
                    | map::Role::Mover(map::Mover { kind: map::MoverKind::Door, .. })
            )
        };
        let untried =
            (0..mechanisms.map().entities.len()).filter(is_untried).filter(is_within_reach);
        untried
            .filter_map(|id| game.goal_of(id))
            .filter(|it| !matches!(it.task, Task::Hold(..)))
            .find_map(|goal| self.pursue(game, goal))
    }

    fn vantage_on_enemy(&mut self, game: &Campaign, enemy: &Enemy) -> Option<Vec3> {
        let known = self
            .vantage
            .filter(|&(id, _, tick)| id == enemy.id && game.ticks() - tick < VANTAGE_TICKS);
        let sees = |feet: Vec3| is_in_view(game, feet + Vec3::Y * EYE_HEIGHT, enemy);
        // It never stands quite still, so a narrow gap will do only if there is nothing else.
        let sees_well = |feet: Vec3| STANDING_ROOM.iter().all(|&it| sees(feet + it));
        let found = || {
            let place = self.vantage_on(enemy.centre(), sees_well);
            (enemy.id, place.or_else(|| self.vantage_on(enemy.centre(), sees)), game.ticks())
        };
        self.vantage.insert(known.unwrap_or_else(found)).1
    }

    /// The nearest place from which it `sees` what is at `point`.
    fn vantage_on(&self, point: Vec3, sees: impl Fn(Vec3) -> bool) -> Option<Vec3> {
        let [near, far, farthest] = VANTAGE;
        [near..far, far..farthest, 0.0..near].into_iter().find_map(|range| {
            self.routes
                .iter()
                .map(|it| it.centre)
                .find(|&it| range.contains(&it.distance(point)) && sees(it))
        })
    }
}

fn is_timed(game: &Campaign) -> bool {
    game.mechanisms().is_some_and(|it| it.objectives().any(|it| it.seconds_left.is_some()))
}
