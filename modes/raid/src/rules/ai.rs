//! What an enemy decides: to keep to its habit, to search for what it has heard or glimpsed, to run
//! for an alarm, or to hunt.

use super::tuning::*;
use super::{Device, DeviceKind, Enemy, EnemyKind, Event, Walker};
use glam::{FloatExt, Vec3};
use sim::nav::{AreaId, Navigator, Portal, Routes};
use sim::rng::Rng;
use sim::{TICK, World, angle, count_down, flat_distance};

/// In metres: near enough to a place to have got there.
const ARRIVED: f32 = 2.0;
/// In metres: near enough to an alarm to raise it.
const AT_ALARM: f32 = 2.6;
/// A hunter looks for an alarm once in this many seconds.
const ALARM_THOUGHT_SECONDS: f32 = 1.0;
/// How far from the middle of a room a wanderer's goals lie, in metres.
const WANDER_SCATTER: f32 = 1.5;
/// A wanderer keeps this many metres from where a new walker landed, so that nobody starts in a
/// fight.
const LANDING_CLEARANCE: f32 = 22.0;
/// How long it sidesteps one way in a fight, in seconds, and at what share of its speed.
const SIDESTEP_SECONDS: [f32; 2] = [0.8, 2.2];
const SIDESTEP_PACE: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AiState {
    /// It patrols, wanders or stands guard.
    #[default]
    Calm,
    /// It goes to where a noise came from, or to where it last saw the walker.
    Searching,
    /// It makes for an alarm, and holds its fire.
    Running,
    Hunting,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ai {
    pub state: AiState,
    /// Seconds for which it still counts as seeing the walker.
    pub sight_timer: f32,
    /// It spots the walker when this reaches 1.
    pub suspicion: f32,
    /// Seconds for which a hit still counts as an ambush.
    pub surprise: f32,
    /// Whether it always knows where the walker is.
    tracks: bool,
    /// The alarm that it runs for or ran for, and the seconds that it has spent at it.
    alarm: Option<(Vec3, f32)>,
    alarm_thought_timer: f32,
    /// A patroller's two posts. It is on its way to the first, where a seeker stands guard.
    pub route: [Vec3; 2],
    /// Where a wanderer is going, or where any enemy expects the walker.
    goal: Vec3,
    /// Seconds until it gives up a search, and for which it still only turns toward a shot.
    search_timer: f32,
    turn_timer: f32,
    /// Seconds until it may fire, and the shots so far in this burst.
    fire_timer: f32,
    fired: u8,
    /// Seconds of sidestepping left: to the right, or to the left if negative.
    sidestep: f32,
    navigator: Navigator,
}

/// All that an enemy's tick touches besides itself.
pub(super) struct AiContext<'a> {
    pub world: &'a dyn World,
    pub walker: &'a Walker,
    /// Where the walker landed, while it is new.
    pub landing: Option<Vec3>,
    pub devices: &'a [Device],
    /// Whether no alarm is sounding, and nobody is on the way to one.
    pub is_alarm_wanted: bool,
    pub params: &'a DifficultyParams,
    pub routes: &'a mut Routes,
    pub rng: &'a mut Rng,
    pub events: &'a mut Vec<Event>,
}

pub(super) enum Action {
    Fire { rocket: bool },
    RaiseAlarm { post: Vec3, last_seen: Vec3 },
}

impl Ai {
    pub fn new(position: Vec3) -> Self {
        Self { route: [position; 2], goal: position, ..Self::default() }
    }
}

impl Enemy {
    /// Looks, decides and moves.
    pub(super) fn think(&mut self, ctx: &mut AiContext) -> Option<Action> {
        let sees = self.perceive(ctx);
        self.choose_alarm(sees, ctx);
        let (course, yaw) = match self.ai.state {
            AiState::Calm => self.keep_to_habit(ctx),
            AiState::Searching => self.search(ctx),
            AiState::Running => self.run(ctx),
            AiState::Hunting => self.hunt(sees, ctx),
        };
        self.walk(ctx.world, course, yaw);
        match self.ai.alarm.filter(|_| self.ai.state == AiState::Running) {
            Some((post, seconds)) => (seconds >= ALARM_RAISING_SECONDS).then(|| {
                self.stop_running(ctx.events);
                Action::RaiseAlarm { post, last_seen: self.ai.goal }
            }),
            None => self.shoot(sees, ctx.walker),
        }
    }

    /// It turns toward a shot that was fired from `origin` and struck it, and comes looking.
    pub(super) fn feel_hit(&mut self, origin: Vec3, events: &mut Vec<Event>) {
        (self.ai.suspicion, self.ai.surprise) = (1.0, 0.0);
        self.turn_to(origin);
        self.hear(origin, events);
    }

    /// It comes to look at a point on the floor, unless it has something better to do.
    pub(super) fn hear(&mut self, origin: Vec3, events: &mut Vec<Event>) {
        if self.ai.state == AiState::Calm {
            self.turn_to(origin);
            self.set_state(AiState::Searching, events);
        }
        if !self.has_spotted() {
            (self.ai.goal, self.ai.search_timer) = (origin, SEARCH_SECONDS[1]);
        }
    }

    /// From now on it hunts the walker wherever that is.
    pub(super) fn track(&mut self, events: &mut Vec<Event>) {
        self.ai.tracks = true;
        self.set_state(AiState::Hunting, events);
    }

    fn turn_to(&mut self, point: Vec3) {
        let turn = angle::turn_to(self.yaw, point - self.body.position);
        self.ai.turn_timer = turn.abs() / self.specs().turn_rate;
    }

    fn set_state(&mut self, state: AiState, events: &mut Vec<Event>) {
        if std::mem::replace(&mut self.ai.state, state) != state {
            events.push(Event::AiStateChanged { position: self.eye(), ai_state: state });
        }
    }

    /// Tells whether it sees the walker, and has had time to make out what that is.
    fn perceive(&mut self, ctx: &mut AiContext) -> bool {
        let (is_in_sight, position) = (self.sees(ctx.walker, ctx.world), ctx.walker.body.position);
        let share = (position.distance(self.body.position) / self.sight_range).min(1.0);
        let seconds = NOTICE_SECONDS[0].lerp(NOTICE_SECONDS[1], share) * ctx.params.notice;
        let ai = &mut self.ai;
        let change = match (ai.state, is_in_sight) {
            (AiState::Hunting | AiState::Running, _) => 1.0,
            (_, false) => -TICK / FORGETTING_SECONDS,
            (AiState::Calm, true) => TICK / seconds,
            (AiState::Searching, true) => TICK / seconds * SEARCHING_KEENNESS,
        };
        ai.suspicion = (ai.suspicion + change).clamp(0.0, 1.0);
        match ai.state {
            AiState::Calm => ai.surprise = SURPRISE_SECONDS,
            AiState::Searching => _ = count_down(&mut ai.surprise),
            AiState::Hunting | AiState::Running => ai.surprise = 0.0,
        }
        let sees = is_in_sight && ai.suspicion == 1.0;
        if sees {
            if ai.sight_timer == 0.0 {
                ai.fire_timer = ai.fire_timer.max(ctx.params.reaction_seconds);
            }
            (ai.sight_timer, ai.goal, self.is_witness) = (SIGHT_MEMORY_SECONDS, position, true);
            if ai.state != AiState::Running {
                self.set_state(AiState::Hunting, ctx.events);
            }
        } else if count_down(&mut ai.sight_timer) && ai.state == AiState::Hunting && !ai.tracks {
            ai.search_timer = SEARCH_SECONDS[1];
            self.set_state(AiState::Searching, ctx.events);
        } else if is_in_sight && ai.suspicion > GLIMPSE {
            self.hear(position, ctx.events);
        }
        sees
    }

    /// Each enemy runs once at most, but goes on to another alarm if its own is destroyed.
    fn choose_alarm(&mut self, sees: bool, ctx: &mut AiContext) {
        let alarms = ctx.devices.iter().filter(|it| it.kind == DeviceKind::Alarm && it.is_working);
        let (posts, ai) = (alarms.map(|alarm| alarm.position), &mut self.ai);
        let is_running = ai.state == AiState::Running;
        let looks = match ai.alarm {
            Some((post, _)) => is_running && posts.clone().all(|it| it != post),
            None => {
                let is_free = count_down(&mut ai.alarm_thought_timer) && !ai.tracks;
                is_free && sees && ctx.is_alarm_wanted && self.kind.raises_alarms()
            }
        };
        if !looks {
            return;
        }
        ai.alarm_thought_timer = ALARM_THOUGHT_SECONDS;
        ctx.routes.search_all(ctx.world, self.body.position);
        let steps = |post: &Vec3| ctx.routes.to(ctx.world, *post).map_or(u16::MAX, |it| it.steps);
        match posts.min_by_key(steps).filter(|post| steps(post) <= ALARM_STEPS) {
            Some(post) => {
                ai.alarm = Some((post, 0.0));
                self.set_state(AiState::Running, ctx.events);
            }
            None if is_running => self.stop_running(ctx.events),
            None => {}
        }
    }

    fn stop_running(&mut self, events: &mut Vec<Event>) {
        self.ai.search_timer = SEARCH_SECONDS[1];
        self.set_state(AiState::Searching, events);
    }

    /// Each of these gives a course, as a share of its speed, and a yaw to turn to.
    fn run(&mut self, ctx: &mut AiContext) -> (Vec3, f32) {
        let Some((post, seconds)) = &mut self.ai.alarm else { return (Vec3::ZERO, self.yaw) };
        let post = *post;
        if post.distance(self.body.position) < AT_ALARM
            && ctx.world.area_at(post) == ctx.world.area_at(self.body.position)
        {
            *seconds += TICK;
            return (Vec3::ZERO, angle::yaw_of(post - self.body.position));
        }
        self.head_for(post, 1.0, ctx)
    }

    fn keep_to_habit(&mut self, ctx: &mut AiContext) -> (Vec3, f32) {
        let (position, ai) = (self.body.position, &mut self.ai);
        if self.kind == EnemyKind::Patroller {
            if flat_distance(position, ai.route[0]) < ARRIVED {
                ai.route.reverse();
            }
            ai.goal = ai.route[0];
        } else if self.kind != EnemyKind::Wanderer {
            ai.goal = ai.route[0];
            if flat_distance(position, ai.goal) < ARRIVED {
                return (Vec3::ZERO, self.yaw + GUARD_TURN_RATE * TICK);
            }
        } else if flat_distance(position, ai.goal) < ARRIVED {
            let (areas, here, rng) =
                (ctx.world.areas(), ctx.world.area_at(position), &mut *ctx.rng);
            let mut exits = areas[here].portals.iter().filter(|portal| portal.is_open());
            let from_landing = |area: AreaId| {
                ctx.landing.map_or(f32::INFINITY, |at| areas[area].centre.distance(at))
            };
            let keeps_away =
                |exit: &&Portal| from_landing(exit.to) > LANDING_CLEARANCE.min(from_landing(here));
            let mut wanted = exits.clone().filter(keeps_away);
            // It turns back only at a dead end.
            let onward = wanted.clone().filter(|exit| !exit.faces(-angle::heading(self.yaw)));
            let exit = rng.pick(onward).or(wanted.next()).or(exits.next());
            let stray = Vec3::new(rng.spread(WANDER_SCATTER), 0.0, rng.spread(WANDER_SCATTER));
            ai.goal = areas[exit.map_or(here, |exit| exit.to)].centre + stray;
        }
        self.head_for(self.ai.goal, CALM_PACE, ctx)
    }

    fn search(&mut self, ctx: &mut AiContext) -> (Vec3, f32) {
        if count_down(&mut self.ai.search_timer) {
            self.ai.goal = self.body.position;
            self.set_state(AiState::Calm, ctx.events);
        }
        let offset = self.ai.goal - self.body.position;
        if !count_down(&mut self.ai.turn_timer) {
            (Vec3::ZERO, angle::yaw_of(offset))
        } else if offset.with_y(0.0).length() < ARRIVED {
            self.ai.search_timer = self.ai.search_timer.min(SEARCH_SECONDS[0]);
            (Vec3::ZERO, self.yaw + 1.0)
        } else {
            self.head_for(self.ai.goal, 1.0, ctx)
        }
    }

    fn hunt(&mut self, sees: bool, ctx: &mut AiContext) -> (Vec3, f32) {
        let is_turning = !count_down(&mut self.ai.turn_timer);
        if self.ai.tracks {
            if !ctx.walker.is_present() {
                return (Vec3::ZERO, self.yaw);
            }
            self.ai.goal = ctx.walker.body.position;
        }
        let (toward, distance) =
            (self.ai.goal - self.body.position).with_y(0.0).normalize_and_length();
        if distance == 0.0 || !(sees || is_turning) {
            return self.head_for(self.ai.goal, 1.0, ctx);
        }
        let (rng, sidestep) = (&mut *ctx.rng, &mut self.ai.sidestep);
        if sidestep.abs() <= TICK {
            let seconds = rng.between(SIDESTEP_SECONDS[0], SIDESTEP_SECONDS[1]);
            *sidestep = if rng.chance(0.5) { seconds } else { -seconds };
        }
        *sidestep -= TICK.copysign(*sidestep);
        let course = if distance > self.specs().gun_range * STAND_OFF {
            self.head_for(self.ai.goal, 1.0, ctx).0
        } else {
            angle::right_of(toward) * SIDESTEP_PACE.copysign(self.ai.sidestep)
        };
        (course, angle::yaw_of(toward))
    }

    fn head_for(&mut self, goal: Vec3, pace: f32, ctx: &mut AiContext) -> (Vec3, f32) {
        let (ends, radius) = ([self.body.position, goal], self.specs().radius);
        let course = self.ai.navigator.course(ctx.world, ctx.routes, ends, radius);
        let yaw = if course == Vec3::ZERO { self.yaw } else { angle::yaw_of(course) };
        // It slows down for a sharp turn, so that it looks where it is going.
        (course * pace * course.dot(angle::heading(self.yaw)).max(0.1), yaw)
    }

    fn shoot(&mut self, sees: bool, walker: &Walker) -> Option<Action> {
        let (specs, offset) = (self.specs(), walker.gun_centre() - self.eye());
        let ai = &mut self.ai;
        let fires = count_down(&mut ai.fire_timer)
            && sees
            && offset.length() <= specs.gun_range
            && angle::turn_to(self.yaw, offset).abs() <= FIRING_ANGLE;
        fires.then(|| {
            ai.fired = (ai.fired + 1) % specs.burst;
            ai.fire_timer = if ai.fired == 0 { specs.reload_seconds } else { BURST_GAP_SECONDS };
            self.seconds_since_shot = 0.0;
            Action::Fire { rocket: self.kind == EnemyKind::Overseer && ai.fired <= 1 }
        })
    }
}
