//! What a tank notices, and which of the four behaviours that puts it in.

use super::memory::Memory;
use super::plan::Plan;
use super::{AiContext, Behaviour, Enemy, EnemyKind};
use crate::rules::tuning::*;
use crate::rules::{Event, Shot};
use glam::Vec3;
use sim::nav::Portal;
use sim::{Id, TICK, World, angle, count_down, flat_direction, flat_distance};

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
    /// It waits, or keeps to its path, until it sees or hears the player.
    pub is_guarding: bool,
    /// It was sent for, and needs no memory to find its way.
    pub knows_level: bool,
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
    /// Only one that is given a `world` has a memory.
    pub(super) fn new(id: Id, world: Option<&dyn World>) -> Self {
        Self {
            memory: world.map(Memory::blank).unwrap_or_default(),
            clock: id.0 * 37,
            unseen_seconds: FORGET_SECONDS,
            ..Self::default()
        }
    }

    /// A noise tells it where to look, but not how to get there.
    pub fn hear(&mut self, position: Vec3) {
        (self.last_known, self.searching, self.is_guarding) = (position, SEARCH_SECONDS, false);
        self.plan.discard();
    }

    /// Tells it where the player is, seen or not.
    pub fn track(&mut self, position: Vec3) {
        if self.searching == 0.0 {
            self.plan.discard();
        }
        (self.last_known, self.searching, self.unseen_seconds) = (position, SEARCH_SECONDS, 0.0);
        self.is_guarding = false;
    }

    /// The portal that it is heading for.
    pub fn exit(&self) -> Option<Portal> {
        self.plan.exit
    }

    pub(super) fn is_pursued(&self) -> bool {
        self.unseen_seconds < PURSUED_SECONDS
    }
}

impl Enemy {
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
        let (position, AiContext { world, player, .. }) = (self.body.position, ctx);
        self.ai.clock = self.ai.clock.wrapping_add(1);
        if self.ai.clock.is_multiple_of(SIGHT_CHECK_TICKS) {
            self.ai.sees_player = player.is_alive() && self.can_see(ctx);
        }
        if self.kind.is_tank() && !self.ai.is_guarding {
            let here = self.area_at(*world, position);
            if self.ai.memory.observe(*world, here) {
                self.ai.plan.discard();
            }
        }
        let ai = &mut self.ai;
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

    fn can_see(&self, ctx: &AiContext) -> bool {
        let (eye, target) = (self.eye(), ctx.player.eye());
        let (distance, sight) = (eye.distance(target), self.kind.sight());
        let is_outside_beam =
            || flat_direction(eye, target).dot(angle::heading(self.turret_yaw)) < SENTRY_BEAM;
        match self.kind {
            kind if kind.shot() == Some(Shot::Shell) => {
                ctx.is_under_sky && (MIN_SHELL_RANGE..sight).contains(&distance)
            }
            kind if distance > sight && (self.ai.is_guarding || kind == EnemyKind::Sentry) => false,
            EnemyKind::Sentry if !self.is_hunting() && is_outside_beam() => false,
            _ => ctx.world.sees(eye, target),
        }
    }

    fn next_behaviour(&self) -> Behaviour {
        let ai = &self.ai;
        let afraid = self.kind.is_tank()
            && !self.kind.is_boss()
            && self.health <= self.max_health * BADLY_HURT;
        let cornered =
            ai.sees_player && (ai.plan.trapped || ai.followed_seconds >= FOLLOWED_SECONDS);
        match self.behaviour {
            _ if self.kind == EnemyKind::Crawler && ai.searching > 0.0 => Behaviour::Suicide,
            _ if ai.unseen_seconds >= FORGET_SECONDS => Behaviour::Patrol,
            Behaviour::Evade if cornered => Behaviour::Suicide,
            Behaviour::Suicide => Behaviour::Suicide,
            _ if afraid => Behaviour::Evade,
            _ => Behaviour::Chase,
        }
    }
}
