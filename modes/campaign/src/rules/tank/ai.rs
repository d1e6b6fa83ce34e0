//! What a tank notices, and which of the four behaviours that puts it in.

use super::memory::Memory;
use super::plan::Plan;
use super::{AiContext, Behaviour, Tank, TankKind};
use crate::rules::Event;
use crate::rules::tuning::*;
use glam::Vec3;
use sim::nav::Portal;
use sim::{Id, TICK, World, count_down, flat_distance};

/// Tanks take turns to look about, once in this many ticks.
const SIGHT_CHECK_TICKS: u32 = 4;
/// An evading tank lays mines for this long after it last saw the player.
const PURSUED_SECONDS: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(in crate::rules) struct Ai {
    /// As of its last sight check.
    pub sees_player: bool,
    /// It takes no notice of inner walls.
    pub rampages: bool,
    /// Seconds until it sets out on its patrol.
    pub parked: f32,
    /// Where it last saw or heard the player.
    pub(super) last_known: Vec3,
    pub(super) memory: Memory,
    pub(super) plan: Plan,
    /// Seconds for which it will still make for `last_known`.
    pub(super) searching: f32,
    /// Ticks, from a start of its own.
    pub(super) clock: u32,
    unseen_seconds: f32,
    followed_seconds: f32,
}

impl Ai {
    pub(super) fn new(id: Id, world: &dyn World) -> Self {
        Self {
            memory: Memory::blank(world),
            clock: id.0 * 37,
            unseen_seconds: FORGET_SECONDS,
            ..Self::default()
        }
    }

    /// A noise tells it where to look, but not how to get there.
    pub fn hear(&mut self, position: Vec3) {
        (self.last_known, self.searching) = (position, SEARCH_SECONDS);
        self.plan.discard();
    }

    /// Tells it where the player is, seen or not.
    pub fn track(&mut self, position: Vec3) {
        if self.searching == 0.0 {
            self.plan.discard();
        }
        (self.last_known, self.searching, self.unseen_seconds) = (position, SEARCH_SECONDS, 0.0);
    }

    /// The portal that it is heading for.
    pub fn exit(&self) -> Option<Portal> {
        self.plan.exit
    }

    pub(super) fn is_pursued(&self) -> bool {
        self.unseen_seconds < PURSUED_SECONDS
    }
}

impl Tank {
    pub(super) fn think(&mut self, ctx: &mut AiContext) {
        self.look(ctx);
        let behaviour = self.next_behaviour();
        if behaviour != self.behaviour {
            // One that has got away does not go back to look.
            if (self.behaviour, behaviour) == (Behaviour::Evade, Behaviour::Patrol) {
                self.ai.searching = 0.0;
            }
            self.behaviour = behaviour;
            self.ai.plan.discard();
            self.ai.followed_seconds = 0.0;
            let (id, position) = (self.id, self.body.position);
            ctx.events.push(Event::BehaviourChanged { id, position, behaviour });
        }
    }

    fn look(&mut self, ctx: &AiContext) {
        let (eye, position) = (self.eye(), self.body.position);
        let AiContext { world, player, .. } = *ctx;
        let here = self.area_at(world, position);
        let ai = &mut self.ai;
        ai.clock = ai.clock.wrapping_add(1);
        if ai.clock.is_multiple_of(SIGHT_CHECK_TICKS) {
            ai.sees_player = player.is_alive() && world.sees(eye, player.eye());
        }
        if ai.memory.observe(world, here) {
            ai.plan.discard();
        }
        count_down(&mut ai.searching);
        ai.unseen_seconds += TICK;
        if ai.sees_player {
            ai.track(player.body.position);
            if flat_distance(position, ai.last_known) <= FOLLOWED_DISTANCE {
                ai.followed_seconds += TICK;
            }
        } else if !player.is_alive() {
            (ai.unseen_seconds, ai.searching) = (FORGET_SECONDS, 0.0);
        }
    }

    fn next_behaviour(&self) -> Behaviour {
        let ai = &self.ai;
        let afraid =
            self.kind != TankKind::Commander && self.health <= self.max_health * BADLY_HURT;
        let cornered =
            ai.sees_player && (ai.plan.trapped || ai.followed_seconds >= FOLLOWED_SECONDS);
        match self.behaviour {
            _ if ai.unseen_seconds >= FORGET_SECONDS => Behaviour::Patrol,
            Behaviour::Evade if cornered => Behaviour::Suicide,
            Behaviour::Suicide => Behaviour::Suicide,
            _ if afraid => Behaviour::Evade,
            _ => Behaviour::Chase,
        }
    }
}
