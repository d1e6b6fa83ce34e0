//! What a tank notices, and which of the four behaviours that puts it in.

use super::memory::Memory;
use super::plan::Plan;
use super::{Behaviour, Surroundings, Tank, TankKind};
use crate::rules::Event;
use crate::rules::tuning::*;
use glam::Vec3;
use sim::maze::{Cell, Maze, Side};
use sim::{Id, TICK, count_down, level_distance};

/// Tanks take turns to look about, once in this many ticks.
const GLANCE_TICKS: u32 = 4;
/// An evading tank lays mines for this long after it last saw the player.
const PURSUED_SECONDS: f32 = 4.0;

#[derive(Clone, Debug)]
pub(in crate::rules) struct Mind {
    /// As of its last glance.
    pub sees_player: bool,
    /// It takes no notice of inner walls.
    pub rampages: bool,
    /// Seconds until it sets out on its patrol.
    pub parked: f32,
    /// Where it last saw or heard the player.
    pub(super) quarry: Vec3,
    pub(super) memory: Memory,
    pub(super) plan: Plan,
    /// Seconds for which it will still make for `quarry`.
    pub(super) searching: f32,
    /// Ticks, from a start of its own.
    pub(super) clock: u32,
    unseen_seconds: f32,
    hounded_seconds: f32,
}

impl Mind {
    pub(super) fn new(id: Id, maze: &Maze) -> Self {
        Self {
            sees_player: false,
            rampages: false,
            parked: 0.0,
            quarry: Vec3::ZERO,
            memory: Memory::blank(maze),
            plan: Plan::default(),
            searching: 0.0,
            clock: id.0 * 37,
            unseen_seconds: FORGET_SECONDS,
            hounded_seconds: 0.0,
        }
    }

    /// A noise tells it where to look, but not how to get there.
    pub fn hear(&mut self, position: Vec3) {
        (self.quarry, self.searching) = (position, SEARCH_SECONDS);
        self.plan.discard();
    }

    /// Keeps it on the trail of a player whom it cannot see.
    pub fn track(&mut self, position: Vec3) {
        if self.searching == 0.0 {
            self.plan.discard();
        }
        (self.quarry, self.searching, self.unseen_seconds) = (position, SEARCH_SECONDS, 0.0);
    }

    /// The doorway that it is making for.
    pub fn leg(&self) -> Option<(Cell, Side)> {
        self.plan.leg
    }

    pub(super) fn feels_pursued(&self) -> bool {
        self.unseen_seconds < PURSUED_SECONDS
    }
}

impl Tank {
    pub(super) fn think(&mut self, around: &mut Surroundings) {
        self.look(around);
        let behaviour = self.next_behaviour();
        if behaviour != self.behaviour {
            // One that has got away does not go back to look.
            if (self.behaviour, behaviour) == (Behaviour::Evade, Behaviour::Patrol) {
                self.mind.searching = 0.0;
            }
            self.behaviour = behaviour;
            self.mind.plan.discard();
            self.mind.hounded_seconds = 0.0;
            let (id, position) = (self.id, self.body.position);
            around.events.push(Event::BehaviourChanged { id, position, behaviour });
        }
    }

    fn look(&mut self, around: &Surroundings) {
        let (eye, position) = (self.eye(), self.body.position);
        let Surroundings { maze, player, .. } = around;
        let mind = &mut self.mind;
        mind.clock = mind.clock.wrapping_add(1);
        if mind.clock.is_multiple_of(GLANCE_TICKS) {
            mind.sees_player = player.is_alive() && maze.sees(eye, player.eye());
        }
        if mind.memory.observe(maze, maze.cell_at(position)) {
            mind.plan.discard();
        }
        count_down(&mut mind.searching);
        mind.unseen_seconds += TICK;
        if mind.sees_player {
            mind.track(player.body.position);
            if level_distance(position, mind.quarry) <= HOUNDED_DISTANCE {
                mind.hounded_seconds += TICK;
            }
        } else if !player.is_alive() {
            (mind.unseen_seconds, mind.searching) = (FORGET_SECONDS, 0.0);
        }
    }

    fn next_behaviour(&self) -> Behaviour {
        let mind = &self.mind;
        let afraid =
            self.kind != TankKind::Commander && self.health <= self.max_health * BADLY_HURT;
        let cornered =
            mind.sees_player && (mind.plan.trapped || mind.hounded_seconds >= HOUNDED_SECONDS);
        match self.behaviour {
            _ if mind.unseen_seconds >= FORGET_SECONDS => Behaviour::Patrol,
            Behaviour::Evade if cornered => Behaviour::Suicide,
            Behaviour::Suicide => Behaviour::Suicide,
            _ if afraid => Behaviour::Evade,
            _ => Behaviour::Chase,
        }
    }
}
