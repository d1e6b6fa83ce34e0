//! The commander: its drop into the last maze, and its three phases.

use super::explosion::Explosion;
use super::state::LevelState;
use super::tuning::*;
use super::{Enemy, EnemyKind, ExplosionKind, Mine, Team};
use glam::Vec3;
use sim::body::{Body, GRAVITY};
use sim::nav::{Area, Passage};
use sim::{Id, World, angle, count_down, flat_distance, min_by_cost};

/// In metres from its nose: a rampage bursts a wall, or strikes the player, this near.
const RAM_REACH: f32 = 1.1;
const CARPET_FLIGHT_SECONDS: f32 = 1.1;
/// In metres. A carpet lands between the commander and the player, no farther off than this.
const CARPET_RANGE: f32 = 18.0;
/// In metres. A drop goes this much out of its way to land in a yard, or in the player's sight.
const DROP_DETOUR: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CommanderPhase {
    /// Fires fans of rockets.
    #[default]
    Siege,
    /// Calls an escort, and throws carpets of mines that go off in chains.
    Minestorm,
    /// Comes straight for the player, through the walls.
    Rampage,
}

#[derive(Clone, Debug, Default)]
pub(super) struct CommanderFight {
    pub phase: CommanderPhase,
    /// Tanks still to be dropped, the next one last. They are built ahead, as building allocates.
    reserves: Vec<Enemy>,
    /// Seconds until the drop, the next carpet or the next blow of a rampage.
    wait: f32,
    falling: bool,
}

impl CommanderFight {
    pub fn awaiting(world: &dyn World, ids: &mut Id) -> Self {
        let kinds = ESCORT.into_iter().chain([EnemyKind::Commander]);
        let reserves = kinds.map(|kind| Enemy::new(ids.issue(), kind, Vec3::ZERO, 0.0, world));
        Self { reserves: reserves.collect(), wait: DROP_DELAY_SECONDS, ..Self::default() }
    }

    pub fn awaits_commander(&self) -> bool {
        self.reserves.last().is_some_and(|enemy| enemy.kind == EnemyKind::Commander)
    }
}

impl LevelState {
    pub fn tick_commander(&mut self) {
        if self.commander_fight.awaits_commander()
            && self.enemies.is_empty()
            && count_down(&mut self.commander_fight.wait)
        {
            self.drop_reserve();
            self.commander_fight.falling = true;
        }
        let Some(place) =
            self.enemies.iter().position(|it| it.kind == EnemyKind::Commander && !it.is_guarding())
        else {
            return;
        };
        if !std::mem::replace(&mut self.enemies[place].has_begun, true) {
            self.begin_phase(CommanderPhase::Siege, place);
        }
        let Enemy { body, health, max_health, .. } = self.enemies[place];
        if self.commander_fight.falling && body.grounded {
            self.commander_fight.falling = false;
            self.shockwave(body.position + Vec3::Y * 0.3, Some(Vec3::Y));
        }
        let ready = count_down(&mut self.commander_fight.wait);
        match self.commander_fight.phase {
            CommanderPhase::Siege if health <= max_health * MINESTORM_HEALTH => {
                self.begin_phase(CommanderPhase::Minestorm, place);
                ESCORT.iter().for_each(|_| self.drop_reserve());
            }
            CommanderPhase::Minestorm if health <= max_health * RAMPAGE_HEALTH => {
                self.begin_phase(CommanderPhase::Rampage, place);
                self.enemies[place].ai.rampages = true;
            }
            CommanderPhase::Minestorm if ready => self.throw_carpet(place),
            CommanderPhase::Rampage => self.ram(place, ready),
            CommanderPhase::Siege | CommanderPhase::Minestorm => {}
        }
        if self.player.is_alive() {
            self.enemies[place].ai.track(self.player.body.position);
        }
    }

    fn begin_phase(&mut self, phase: CommanderPhase, commander: usize) {
        (self.commander_fight.phase, self.commander_fight.wait, self.enemies[commander].phase) =
            (phase, 0.0, phase as u8);
        self.announce_phase(
            EnemyKind::Commander,
            phase as u8,
            self.enemies[commander].body.position,
        );
    }

    fn drop_reserve(&mut self) {
        let Some(mut enemy) = self.commander_fight.reserves.pop() else { return };
        let eye = self.player.eye();
        let cost = |&&Area { centre, .. }: &&Area| {
            let distance = flat_distance(centre, eye);
            let crowded = distance < DROP_DISTANCE
                || self
                    .enemies
                    .iter()
                    .any(|other| flat_distance(other.body.position, centre) < DROP_DISTANCE / 2.0);
            let cramped = self.maze().and_then(|maze| maze.yard_at(centre)).is_none();
            let hidden = !self.world.sees(eye, centre.with_y(EYE_HEIGHT));
            let faults = 100 * u8::from(crowded) + u8::from(cramped) + u8::from(hidden);
            distance + DROP_DETOUR * f32::from(faults)
        };
        let spot = min_by_cost(self.world.areas(), cost).map_or(eye, |area| area.centre);
        enemy.place(spot.with_y(DROP_HEIGHT), angle::yaw_of(eye - spot));
        enemy.body.grounded = false;
        enemy.ai.hear(eye);
        self.enemies.push(enemy);
    }

    fn throw_carpet(&mut self, commander: usize) {
        let enemy = &self.enemies[commander];
        if !enemy.ai.sees_player || self.ordnance.mines.len() >= CARPET_LIMIT {
            return;
        }
        self.commander_fight.wait = CARPET_SECONDS * self.params().reload;
        let hatch = enemy.eye();
        let middle = ((self.player.body.position - hatch) * 0.75).clamp_length_max(CARPET_RANGE);
        for _ in 0..CARPET_MINES {
            let scatter = Vec3::new(self.rng.spread(1.0), 0.0, self.rng.spread(1.0));
            let way =
                (middle + scatter * CARPET_SPREAD).with_y(self.player.body.position.y - hatch.y);
            let lob =
                way / CARPET_FLIGHT_SECONDS + Vec3::Y * (GRAVITY * CARPET_FLIGHT_SECONDS / 2.0);
            let mine = Mine::new(self.ids.issue(), Team::Enemies, Body::thrown(hatch, lob));
            self.ordnance.lay(mine, &mut self.events);
        }
    }

    fn ram(&mut self, commander: usize, may_strike: bool) {
        let enemy = &self.enemies[commander];
        let hull = enemy.hull();
        let nose = hull.centre() + angle::heading(enemy.yaw) * hull.radius + hull.half_axis;
        // The plan's copy of the portal may be from before it was opened.
        let wall = enemy.ai.exit().filter(|exit| {
            let mut portals = self.world.areas()[exit.from].portals.iter();
            portals.any(|portal| portal.id == exit.id && portal.passage == Passage::Breakable)
                && (exit.centre - nose).dot(exit.outward) <= RAM_REACH
        });
        if let Some((exit, wall)) = wall.and_then(|exit| Some((exit, self.world.barrier(&exit)?))) {
            self.breach(wall, hull.centre());
            self.shockwave(exit.centre + Vec3::Y, None);
        } else if may_strike && self.player.hull().distance_to(nose) <= RAM_REACH {
            self.commander_fight.wait = RAM_SECONDS;
            self.shockwave(nose - angle::heading(enemy.yaw), None);
        }
    }

    fn shockwave(&mut self, position: Vec3, surface: Option<Vec3>) {
        // As with a mine, the tanks take no harm from it.
        let (kind, team) = (ExplosionKind::Mine, Team::Enemies);
        let blast = SHOCK_BLAST;
        self.ordnance.explosions.push(Explosion { kind, team, position, surface, blast });
    }
}
