//! Locking on, firing, and what shots do when they arrive.

use super::tuning::*;
use super::{
    AiState, Base, Command, Device, Enemy, EnemyKind, Event, FuelCell, Supply, SupplyKind, Upgrade,
    Walker,
};
use glam::Vec3;
use sim::blast::Blast;
use sim::hull::Hull;
use sim::projectile::{Flight, Projectile, lead};
use sim::{Id, World, angle, count_down, min_by_cost};

/// In metres. With no lock, the two cannons' fire meets this far ahead.
const CONVERGENCE: f32 = 18.0;
/// In radians. A fuel cell or a device is locked on only if no enemy is within this much more of the line of
/// fire.
const ENEMIES_FIRST: f32 = 0.04;
/// In metres above the cannons.
const POD_HEIGHT: f32 = 0.5;

pub type Shot = Projectile<Warhead>;

#[derive(Clone, Copy, Debug)]
pub struct Warhead {
    pub owner: Id,
    /// Where it was fired from.
    pub origin: Vec3,
    /// A bolt's has no radius: it harms only what it strikes.
    pub blast: Blast,
}

/// Something that the guns can lock on.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub id: Id,
    pub centre: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
}

impl Warhead {
    pub fn is_rocket(&self) -> bool {
        self.blast.radius > 0.0
    }

    pub fn is_hostile(&self) -> bool {
        self.owner != Walker::ID
    }
}

const fn bolt(damage: f32) -> Blast {
    Blast { radius: 0.0, damage, knockback: 0.0 }
}

impl Base {
    /// The index of the enemy that firing now would destroy without a sound.
    pub fn takedown_target(&self) -> Option<usize> {
        let lock = self.walker.lock?;
        self.enemies.iter().position(|enemy| {
            enemy.id == lock.id
                && enemy.kind != EnemyKind::Overseer
                && matches!(enemy.ai_state(), AiState::Calm | AiState::Searching)
                && enemy.body.position.distance(self.walker.body.position) < TAKEDOWN_REACH
        })
    }

    pub(super) fn tick_guns(&mut self, command: &Command) {
        self.walker.lock = self.find_lock();
        let is_ready = count_down(&mut self.walker.takedown_wait) && command.fire;
        if let Some(index) = self.takedown_target().filter(|_| is_ready) {
            return self.take_down(index);
        }
        let walker = &mut self.walker;
        let right = angle::right_of(angle::heading(walker.yaw));
        let cannon = count_down(&mut walker.cannon_wait) && is_ready && !walker.overheated;
        let rocket = count_down(&mut walker.rocket_wait) && command.rocket;
        if cannon {
            let side = if walker.bolts.is_multiple_of(2) { GUN_SPACING } else { -GUN_SPACING };
            (walker.bolts, walker.cannon_wait) = (walker.bolts.wrapping_add(1), CANNON_SECONDS);
            let heat = if walker.upgrades.has(Upgrade::Coolant) {
                COOLED_HEAT_PER_BOLT
            } else {
                HEAT_PER_BOLT
            };
            walker.heat = (walker.heat + heat).min(1.0);
            walker.overheated = walker.heat == 1.0;
            self.events.extend(walker.overheated.then_some(Event::Overheated));
            self.fire_from_walker(right * side, BOLT_SPEED, bolt(BOLT_DAMAGE));
            self.make_walker_noise(CANNON_NOISE);
        }
        if rocket {
            self.walker.rocket_wait = ROCKET_SECONDS;
            if self.walker.rockets == 0 {
                return self.events.push(Event::OutOfRockets);
            }
            self.walker.rockets -= 1;
            self.fire_from_walker(Vec3::Y * POD_HEIGHT, ROCKET_SPEED, ROCKET_BLAST);
            self.make_walker_noise(CANNON_NOISE);
        }
    }

    fn take_down(&mut self, index: usize) {
        let enemy = &mut self.enemies[index];
        (enemy.health, enemy.ambushed, enemy.is_taken_down) = (0.0, true, true);
        self.walker.takedown_wait = TAKEDOWN_SECONDS;
        self.stats.shots += 1;
        self.stats.hits += 1;
    }

    pub(super) fn fire_at_walker(&mut self, index: usize, rocket: bool) {
        let (enemy, params) = (&self.enemies[index], self.params());
        let (speed, blast) = match rocket {
            true => (ENEMY_ROCKET_SPEED, ENEMY_ROCKET_BLAST),
            false => (params.bolt_speed, bolt(enemy.specs().damage)),
        };
        // A rocket goes for the feet, where even a miss hurts.
        let target = if rocket { self.walker.body.position } else { self.walker.gun_centre() };
        let aim =
            lead(enemy.eye(), target, self.walker.body.velocity * params.lead, speed) - enemy.eye();
        let yaw = angle::yaw_of(aim) + self.rng.spread(params.spread);
        let blast = Blast { damage: blast.damage * params.damage, ..blast };
        let direction = angle::direction(yaw, angle::pitch_of(aim));
        self.launch(enemy.id, enemy.eye(), direction, speed, blast);
    }

    pub(super) fn fly_shots(&mut self) {
        for index in (0..self.shots.len()).rev() {
            let warhead = self.shots[index].payload;
            self.gather_hulls(warhead.is_hostile());
            let flight = self.shots[index].fly_among(&self.world, &self.hulls, warhead.owner);
            if flight != Flight::Flying {
                let position = self.shots.swap_remove(index).position;
                self.resolve_impact(warhead, position, flight);
            }
        }
    }

    pub(super) fn burn_fuses(&mut self) {
        for index in (0..self.fuel_cells.len()).rev() {
            let cell = &mut self.fuel_cells[index];
            if cell.health <= 0.0 && count_down(&mut cell.fuse) {
                let position = self.fuel_cells.swap_remove(index).hull().centre();
                let radius = FUEL_BLAST.radius;
                self.events.push(Event::Explosion { position, radius, surface: None, fuel: true });
                self.explode(FUEL_BLAST, position, position, false);
            }
        }
    }

    pub(super) fn remove_destroyed(&mut self) {
        while let Some(index) = self.enemies.iter().position(|enemy| enemy.health <= 0.0) {
            let wreck = self.enemies.remove(index);
            let Enemy { kind, yaw, ambushed: ambush, is_taken_down: silent, .. } = wreck;
            let position = wreck.body.position;
            let points = self.scaled(kind.specs().points) * if ambush { AMBUSH_POINTS } else { 1 };
            self.stats.kills += 1;
            self.stats.kill_points += points;
            if !wreck.is_witness {
                self.tally.eluded += 1;
                self.eluded_points += kind.specs().points;
            }
            self.events.push(Event::EnemyDestroyed { kind, position, yaw, points, ambush, silent });
            if !silent {
                self.make_noise(position, WRECK_NOISE);
            }
            if self.rng.chance(DROP_CHANCE) {
                // The more damaged the walker, the likelier a repair.
                let intact = self.rng.chance(self.walker.armour / MAX_ARMOUR - 0.25);
                let kind = if intact { SupplyKind::Rockets } else { SupplyKind::Repair };
                self.supplies.push(Supply { kind, position: self.maze.on_floor(position) });
            }
        }
    }

    fn find_lock(&self) -> Option<Target> {
        let walker = &self.walker;
        let target = |hull: Hull, velocity| Target {
            id: hull.id,
            centre: hull.centre(),
            velocity,
            radius: hull.radius,
        };
        let enemies = self.enemies.iter().map(|enemy| {
            (Target { centre: enemy.eye(), ..target(enemy.hull(), enemy.body.velocity) }, 0.0)
        });
        let fixed = self
            .fuel_cells
            .iter()
            .map(FuelCell::hull)
            .chain(self.working_devices().map(Device::hull));
        let fixed = fixed.map(|hull| (target(hull, Vec3::ZERO), ENEMIES_FIRST));
        let ahead = angle::heading(walker.yaw);
        let candidates = enemies.chain(fixed).filter_map(|(target, penalty)| {
            let offset = target.centre - walker.gun_centre();
            let (along, aside) = (offset.dot(ahead), offset.dot(angle::right_of(ahead)).abs());
            let locks = (0.0..LOCK_RANGE).contains(&along)
                && aside <= target.radius + along * (LOCK_ANGLES[0] - penalty)
                && (angle::pitch_of(offset) - walker.pitch).abs() <= LOCK_ANGLES[1]
                && self.world.sees(walker.gun_centre(), target.centre);
            locks.then_some((target, along + penalty * LOCK_RANGE / ENEMIES_FIRST))
        });
        min_by_cost(candidates, |&(_, cost)| cost).map(|(target, _)| target)
    }

    fn fire_from_walker(&mut self, offset: Vec3, speed: f32, blast: Blast) {
        let walker = &self.walker;
        let muzzle = walker.gun_centre() + offset;
        let ahead = angle::direction(walker.yaw, walker.pitch);
        let aim = walker.lock.map_or(walker.gun_centre() + ahead * CONVERGENCE, |target| {
            lead(muzzle, target.centre, target.velocity, speed)
        });
        self.stats.shots += 1;
        self.launch(Walker::ID, muzzle, (aim - muzzle).normalize_or(ahead), speed, blast);
    }

    fn launch(&mut self, owner: Id, position: Vec3, direction: Vec3, speed: f32, blast: Blast) {
        let warhead = Warhead { owner, origin: position, blast };
        self.events.push(Event::Fired {
            by: owner,
            position,
            direction,
            rocket: warhead.is_rocket(),
        });
        self.shots.push(Shot::new(self.last_id.issue(), position, direction, speed, warhead));
    }

    /// The garrison's shots pass through the garrison and its devices.
    fn gather_hulls(&mut self, hostile: bool) {
        self.hulls.clear();
        self.hulls.extend(self.fuel_cells.iter().map(FuelCell::hull));
        if hostile {
            self.hulls.extend(self.walker.is_present().then(|| self.walker.hull()));
        } else {
            self.hulls.extend(self.enemies.iter().map(Enemy::hull));
            self.hulls.extend(self.devices.iter().filter(|it| it.is_working).map(Device::hull));
        }
    }

    fn resolve_impact(&mut self, warhead: Warhead, position: Vec3, flight: Flight<Id>) {
        let Warhead { origin, blast, .. } = warhead;
        let (surface, hostile, radius) = (flight.surface(), warhead.is_hostile(), blast.radius);
        let hit = if flight == Flight::OutOfBounds {
            false
        } else if warhead.is_rocket() {
            self.events.push(Event::Explosion { position, radius, surface, fuel: false });
            self.explode(blast, position, origin, hostile)
        } else {
            self.events.push(Event::Impact { position, surface, hostile });
            matches!(flight, Flight::HitTarget(id) if self.apply_damage(id, blast.damage, origin))
        };
        self.stats.hits += u32::from(hit && !hostile);
    }

    /// Tells whether it reached anything but the walker. Enemies take it to have come from
    /// `origin`.
    fn explode(&mut self, blast: Blast, position: Vec3, origin: Vec3, hostile: bool) -> bool {
        if let Some(share) = blast.share(position, &self.walker.hull(), &self.world) {
            let damage = blast.damage * share * if hostile { 1.0 } else { SELF_DAMAGE_SCALE };
            blast.knock_back(position, &mut self.walker.body, share / 2.0);
            self.walker.hurt(damage, position, &mut self.events);
        }
        self.gather_hulls(hostile);
        let mut hit = false;
        for index in 0..self.hulls.len() {
            let hull = self.hulls[index];
            if let Some(share) =
                blast.share(position, &hull, &self.world).filter(|_| hull.id != Walker::ID)
            {
                hit |= self.apply_damage(hull.id, blast.damage * share, origin);
                if let Some(enemy) = self.enemies.iter_mut().find(|enemy| enemy.id == hull.id) {
                    let mass = (hull.radius * hull.radius).max(1.0);
                    blast.knock_back(position, &mut enemy.body, share / mass);
                }
            }
        }
        self.make_noise(position, BLAST_NOISE);
        hit
    }

    /// Tells whether `id` was anything but the walker.
    fn apply_damage(&mut self, id: Id, damage: f32, origin: Vec3) -> bool {
        if let Some(enemy) = self.enemies.iter_mut().find(|enemy| enemy.id == id) {
            let ambush = enemy.ai.surprise > 0.0;
            enemy.health -= damage * if ambush { AMBUSH_DAMAGE } else { 1.0 };
            enemy.ambushed |= ambush;
            enemy.seconds_since_hit = 0.0;
            self.events.push(Event::EnemyHurt { position: enemy.eye(), ambush });
            enemy.feel_hit(self.maze.on_floor(origin), &mut self.events);
        } else if let Some(cell) = self.fuel_cells.iter_mut().find(|cell| cell.id == id) {
            cell.health -= damage;
        } else if let Some(device) = self.devices.iter_mut().find(|device| device.id == id) {
            device.health -= damage;
        } else {
            self.walker.hurt(damage, origin, &mut self.events);
        }
        id != Walker::ID
    }
}
