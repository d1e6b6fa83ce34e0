//! What a unit does by itself: it follows its goal, keeps clear of others, and picks its targets.

use super::motion::{UnitControls, toward};
use super::tuning::*;
use super::{Goal, Kind, Site, Target, Unit, War};
use glam::{Vec2, Vec3, vec2, vec3};
use sim::angle::right_of;
use sim::{flat_distance, min_by_cost};

/// Units think in turns, which spreads the work over the ticks.
/// A round of turns takes a tick longer for every `UNITS_FOR_A_TICK` units.
const THINKING_TICKS: u32 = 6;
const UNITS_FOR_A_TICK: u32 = 64;
/// A plane's targets pass quickly, so it looks for them after fewer turns.
const LOOKING_TURNS: [u32; 3] = [5, 5, 2];
/// A unit that is firing chooses targets this many times less often.
const BUSY_SLOWDOWN: u32 = 3;
/// In m/s.
const STANDING: f32 = 3.0;
/// A line of sight is cut into this many lengths, and tested for a hill between each two.
const SIGHT_SAMPLES: u8 = 8;
/// In metres: a move is over this near its end, and a plane circles its post this far out.
const ARRIVED: f32 = 30.0;
const ORBIT: f32 = 80.0;
/// Planes at one post share it out in this many rings.
const RINGS: usize = 3;
/// A plane that has passed its target flies on this far before it turns, in metres.
const RUN_OUT: f32 = 150.0;
/// In seconds: how far ahead a pilot looks for hills, and anybody for a collision.
const HILLS_AHEAD: [f32; 3] = [0.0, 1.2, 2.5];
const TRAFFIC_AHEAD: f32 = 1.3;
/// In metres, for each kind: how far off it watches for traffic, and how much room it wants.
const AVOID_RANGE: [f32; 3] = [45.0, 90.0, 150.0];
const CLEARANCE: [f32; 3] = [27.0, 36.0, 42.0];
/// In metres above the ground.
const ABOVE_STRUCTURES: f32 = 30.0;
/// Aircraft are flat, so a metre of height between them is worth this many to the side.
const HEIGHT_WEIGHT: f32 = 2.2;
/// In metres, to the side of a plane and above or below it.
const PLANE_CLEARANCE: Vec2 = vec2(130.0, 24.0);

impl War {
    /// From one of a unit's turns to the next.
    pub(super) fn thinking_ticks(&self) -> u32 {
        THINKING_TICKS + self.players.iter().map(|it| it.army.len()).sum::<u32>() / UNITS_FOR_A_TICK
    }

    pub(super) fn tick_ai(&mut self, slot: usize, thinking_ticks: u32, is_steered: bool) {
        let turn = self.now + slot as u32;
        if !turn.is_multiple_of(thinking_ticks) {
            return;
        }
        let mut unit = self.units[slot];
        unit.nearest_site = self.nearest_site(&unit);
        let aim = unit.target.map(|target| self.locate(target));
        let is_busy = aim.flatten().is_some_and(|point| unit.can_hit(point));
        let period = LOOKING_TURNS[unit.kind as usize] * if is_busy { BUSY_SLOWDOWN } else { 1 };
        if aim == Some(None) || turn.is_multiple_of(period * thinking_ticks) {
            self.choose_targets(&mut unit);
        }
        let reach = if unit.kind == Kind::Plane { 2.5 * ORBIT } else { ARRIVED };
        unit.goal = match unit.goal {
            _ if is_steered => Goal::Guard(unit.position()),
            Goal::Move(post) | Goal::AttackMove(post)
                if flat_distance(post, unit.position()) < reach =>
            {
                Goal::Guard(post)
            }
            Goal::Attack(target) if self.locate(target).is_none() => Goal::Guard(unit.position()),
            goal => goal,
        };
        if is_steered {
            self.queues[slot].clear();
        } else {
            if let Goal::Guard(_) = unit.goal {
                unit.goal = self.queues[slot].pop_front().unwrap_or(unit.goal);
            }
            let mut course = self.course(&unit);
            // Those that move keep clear of those that stand.
            let stands = course.length().max(unit.body.velocity.length()) < STANDING;
            let avoidance = if stands { Vec3::ZERO } else { self.avoidance(&unit) };
            if avoidance.y > 0.0 {
                course.y = course.y.max(0.0);
            }
            unit.controls = self.controls_for(&unit, course + avoidance);
        }
        self.units[slot] = unit;
    }

    /// An aircraft that is above all structures has only the taller buildings to fear.
    fn nearest_site(&self, unit: &Unit) -> usize {
        let here = unit.position();
        let is_high = unit.kind.flies() && self.terrain.altitude(here) > ABOVE_STRUCTURES;
        let sites = self.sites.iter().take_while(|site| !(is_high && site.kind.is_structure()));
        let distance =
            |(_, site): &(usize, &Site)| flat_distance(site.position, here) - site.radius();
        min_by_cost(sites.enumerate().filter(|it| it.1.stands()), distance).map_or(0, |it| it.0)
    }

    fn choose_targets(&self, unit: &mut Unit) {
        // Nothing would suit it better, and so a crowd costs no more than a skirmish.
        if let Some(target @ Target::Unit(id)) = unit.target
            && let Some(enemy) = self.unit(id).filter(|enemy| enemy.kind == unit.kind.prey())
            && !matches!(unit.goal, Goal::Attack(ordered) if ordered != target)
            && unit.can_hit(enemy.position())
            && self.is_in_view(unit, target)
        {
            return;
        }
        let (mut chase_target, mut target) = ((f32::MAX, None), (f32::MAX, None));
        self.enemies_near(unit.seat(), unit.position(), SIGHT, |enemy, position, kind| {
            let mut cost = position.distance(unit.position());
            cost *= match kind {
                Some(kind) if kind == unit.kind.prey() => 0.4,
                Some(kind) if kind == unit.kind => 1.0,
                _ => 1.6,
            };
            cost *= if unit.goal == Goal::Attack(enemy) { 0.3 } else { 1.0 };
            if cost < chase_target.0 {
                chase_target = (cost, Some(enemy));
            }
            if cost < target.0 && unit.can_hit(position) {
                target = (cost, Some(enemy));
            }
        });
        unit.chase_target = chase_target.1;
        unit.target = target.1.filter(|&enemy| self.is_in_view(unit, enemy));
    }

    fn is_in_view(&self, unit: &Unit, enemy: Target) -> bool {
        self.locate(enemy).is_some_and(|enemy| self.is_clear_between(unit.position(), enemy))
    }

    /// A quick test that no hill lies between two points.
    pub fn is_clear_between(&self, from: Vec3, to: Vec3) -> bool {
        let along = |nth: u8| from.lerp(to, f32::from(nth) / f32::from(SIGHT_SAMPLES));
        (1..SIGHT_SAMPLES).map(along).all(|it| it.y + TANK.half_size.y > self.terrain.height(it))
    }

    /// The velocity that its goal calls for.
    fn course(&self, unit: &Unit) -> Vec3 {
        let (specs, here) = (unit.kind.specs(), unit.position());
        let met = unit.target.or(unit.chase_target).and_then(|enemy| self.locate(enemy));
        let (place, is_enemy) = match unit.goal {
            Goal::Move(post) => (post, false),
            Goal::AttackMove(post) => met.map_or((post, false), |enemy| (enemy, true)),
            Goal::Guard(post) => met
                .filter(|&enemy| flat_distance(enemy, post) < LEASH)
                .map_or((post, false), |enemy| (enemy, true)),
            Goal::Attack(target) => (met.or(self.locate(target)).unwrap_or(here), true),
        };
        let (way, distance) = (place - here).with_y(0.0).normalize_and_length();
        let level = match unit.kind {
            Kind::Plane if !is_enemy => {
                let ring = ORBIT + CLEARANCE[2] * (unit.id.slot() / LAYERS % RINGS) as f32;
                (way * (0.3 + (distance - ring) / CLEARANCE[2]) + right_of(way)).normalize()
                    * specs.speed
            }
            Kind::Plane if distance < RUN_OUT && way.dot(unit.heading()) < FORWARD_ARC => {
                unit.heading() * specs.speed
            }
            Kind::Plane => way * specs.speed,
            _ => {
                let short = if unit.target.is_some() && is_enemy {
                    STAND_OFF * specs.range
                } else {
                    ARRIVED / 3.0
                };
                way * (distance - short).clamp(0.0, specs.speed)
            }
        };
        if !unit.kind.flies() {
            return level;
        }
        let site = &self.sites[unit.nearest_site];
        let ground = HILLS_AHEAD.map(|time| {
            let place = here + unit.body.velocity * time;
            let is_over_site = flat_distance(place, site.position) < site.radius() + CLEARANCE[1];
            if is_over_site { site.middle().y } else { self.terrain.surface(place) }
        });
        let layer = (unit.id.slot() % LAYERS) as f32 * LAYER_HEIGHT;
        let wanted = Vec3::from(ground).max_element() + specs.cruising_height + layer;
        let most = specs.speed * specs.climb;
        level.with_y((0.8 * (wanted - here.y)).clamp(-most, most))
    }

    /// What it adds to its velocity to miss whatever it is about to hit.
    fn avoidance(&self, unit: &Unit) -> Vec3 {
        let (kind, here) = (unit.kind as usize, unit.position());
        let stretch = vec3(1.0, if unit.kind.flies() { HEIGHT_WEIGHT } else { 0.0 }, 1.0);
        let mut avoidance = Vec3::ZERO;
        self.grid.beside(here, AVOID_RANGE[kind], 1.5 * PLANE_CLEARANCE.y, |slot| {
            let other = &self.units[slot];
            if other.id == unit.id || other.kind.flies() != unit.kind.flies() {
                return;
            }
            let apart = (here - other.position()) * stretch;
            let drift = (unit.body.velocity - other.body.velocity) * stretch;
            let soonest = -apart.dot(drift) / drift.length_squared().max(1.0);
            let miss = apart + drift * soonest.clamp(0.0, TRAFFIC_AHEAD);
            let danger = 1.0 - miss.length() / CLEARANCE[kind];
            // A plane's turns cannot be foreseen, so others keep off its level, by climbing.
            if unit.kind == Kind::Plane || other.kind == Kind::Plane {
                let nearness =
                    (2.0 - 2.0 * apart.with_y(0.0).length() / PLANE_CLEARANCE.x).clamp(0.0, 1.0);
                let sameness = (1.0 - apart.y.abs() / PLANE_CLEARANCE.y / HEIGHT_WEIGHT).max(0.0);
                avoidance.y += nearness * sameness * if apart.y > 0.0 { 0.5 } else { -0.1 };
            }
            if danger > 0.0 {
                // Head on, the higher climbs and both bear right.
                let parting = Vec3::Y * (apart.y.signum() * stretch.y)
                    + right_of(drift.normalize_or_zero()) * 0.4;
                avoidance += (miss.normalize_or_zero() + parting * 0.5) * danger;
            }
        });
        let site = &self.sites[unit.nearest_site];
        let (away, distance) = (here - site.position).with_y(0.0).normalize_and_length();
        let danger = 1.0 - (distance - site.radius()) / CLEARANCE[kind];
        if danger > 0.0 && !unit.kind.flies() && site.stands() {
            let round = right_of(away) * right_of(away).dot(unit.heading()).signum();
            avoidance += (away + round * 0.8) * (0.6 * danger);
        }
        avoidance * (2.0 * unit.kind.specs().speed)
    }

    fn controls_for(&self, unit: &Unit, wish: Vec3) -> UnitControls {
        let (specs, ahead) = (unit.kind.specs(), unit.heading());
        let force = (2.0 * wish - unit.body.velocity) / specs.speed;
        let level = |way: Vec3| way.with_y(0.0).normalize_or(ahead);
        let is_going = wish.with_y(0.0).length() > 0.1 * specs.speed;
        let turn = if is_going { toward(ahead, level(wish)) } else { 0.0 };
        let lift = || (force.y / specs.climb).clamp(-1.0, 1.0);
        match unit.kind {
            Kind::Tank => UnitControls { push: Vec3::Z * force.dot(ahead).clamp(-0.3, 1.0), turn },
            Kind::Helicopter => {
                let enemy = unit.target.and_then(|target| self.locate(target));
                let push = vec3(force.dot(right_of(ahead)), 0.0, force.dot(ahead));
                UnitControls {
                    push: push.clamp_length_max(1.0).with_y(lift()),
                    turn: enemy.map_or(turn, |at| toward(ahead, level(at - unit.position()))),
                }
            }
            Kind::Plane => UnitControls { push: vec3(turn, lift(), 0.0), turn: 0.0 },
        }
    }
}
