//! A war over the network.
//!
//! | Key | Record |
//! |---|---|
//! | A seat | Its score, its upgrades and the unit that it steers; for the viewer's own, its funds |
//! | `MATCH` | The verdict |
//! | From `SITES` | A building |
//! | From `UNITS` | A unit with its controls, which a client holds until it hears more |
//! | From `TREES` | A bit for each tree that has burnt |
//!
//! Rounds and missiles are not records. A client knows each gun's target, hears of each launch,
//! and flies a harmless missile of its own.

use super::rigid_body::RigidBody;
use super::tuning::{
    CAPTURE_SECONDS, CONSTRUCTION_SECONDS, MAX_FUNDS, RESEARCH_SECONDS, UPGRADE_COSTS,
};
use super::{
    Event, Kind, MAX_SITES, MapPoint, Order, Research, SLOTS, Site, SiteKind, Squad, Steering,
    Target, Unit, UnitControls, UnitId, Upgrade, War, options,
};
use glam::{Quat, Vec3, Vec4};
use sim::multiplayer::*;

const MATCH: Key = MAX_PLAYERS as Key;
const SITES: Key = MATCH + 1;
const UNITS: Key = SITES + MAX_SITES as Key;
const TREES: Key = UNITS + SLOTS as Key;
/// The steps in which position, velocity, rotation, controls and spin are sent: for most units, and
/// for the one that the viewer steers.
const PRECISIONS: [[f32; 5]; 2] = [
    [0.25, 0.5, 1.0 / 64.0, 0.125, f32::MAX],
    [1.0 / 64.0, 1.0 / 32.0, 1.0 / 2048.0, CONTROL_STEP, 1.0 / 128.0],
];
const CONTROL_STEP: f32 = 1.0 / 16.0;
/// No true field of a unit's motion comes near this.
const LARGEST_FIELD: i32 = 1 << 18;
const LONGEST_EXTRAPOLATION: u32 = 120;
/// The share of a turn that is taken to go on for one more tick. Units soon straighten out.
const TURN_KEPT: f32 = 0.94;

fn number(target: Option<Target>) -> i32 {
    match target {
        None => 0,
        Some(Target::Unit(id)) => i32::from(id.0) + 1,
        Some(Target::Site(index)) => -i32::from(index) - 1,
    }
}

fn target(number: i32) -> Option<Target> {
    match number {
        0 => None,
        1.. => Some(Target::Unit(UnitId((number - 1) as u16))),
        ..0 => Some(Target::Site(!number as u8)),
    }
}

fn seat_number(seat: Option<Seat>) -> i32 {
    seat.map_or(0, |seat| seat as i32 + 1)
}

fn seat(number: i32) -> Option<Seat> {
    (number as Seat).checked_sub(1).filter(|&seat| seat < MAX_PLAYERS)
}

fn encode(unit: &Unit, is_steered: bool) -> Fields {
    let (RigidBody { position, velocity, rotation, spin }, controls) = (unit.body, unit.controls);
    let parts: [&[f32]; 5] = [
        &position.to_array(),
        &velocity.to_array(),
        &rotation.to_array(),
        &controls.push.extend(controls.turn).to_array(),
        &spin.to_array(),
    ];
    let motion = parts.into_iter().zip(PRECISIONS[usize::from(is_steered)]);
    let motion = motion.flat_map(|(part, step)| part.iter().map(move |&it| to_steps(it, step)));
    let state = [
        unit.kind as i32 | i32::from(is_steered) << 2,
        unit.id.life().into(),
        unit.health,
        number(unit.target),
        unit.loaded_at as i32,
        unit.tumbling.into(),
    ];
    let mut numbers = state.into_iter().chain(motion);
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}

fn decode(slot: usize, fields: &Fields, known: &Unit) -> Unit {
    let [flags, life, health, aim, loaded_at, tumbling, motion @ ..] = *fields;
    let is_steered = flags & 4 != 0;
    let part = |first: usize, part: usize| {
        let step = PRECISIONS[usize::from(is_steered)][part];
        let value = |steps: i32| from_steps(steps.clamp(-LARGEST_FIELD, LARGEST_FIELD), step);
        Vec4::from_array(std::array::from_fn(|index| value(motion[first + index])))
    };
    let (id, kind) = (UnitId::new(slot, life as u8), Kind::ALL[(flags & 3).min(2) as usize]);
    let body = RigidBody {
        position: part(0, 0).truncate(),
        velocity: part(3, 1).truncate(),
        rotation: Quat::from_vec4(part(6, 2).normalize_or(Vec4::W)),
        spin: if is_steered { part(14, 4).truncate() } else { known.body.spin },
    };
    let controls = part(10, 3).clamp(Vec4::NEG_ONE, Vec4::ONE);
    Unit {
        controls: UnitControls { push: controls.truncate(), turn: controls.w },
        health: health.clamp(1, kind.specs().health),
        target: target(aim),
        loaded_at: loaded_at.max(0) as u32,
        tumbling: tumbling as u8,
        ..Unit::new(id, kind, body)
    }
}

impl War {
    /// The slot of a living unit's record.
    fn slot_of(&self, key: Key) -> Option<usize> {
        let slot = usize::from(key.checked_sub(UNITS)?);
        let id = self.units.get(slot)?.id;
        self.unit(id).filter(|_| id.slot() == slot).map(|_| slot)
    }

    fn apply_unit(&mut self, key: Key, fields: &Fields) {
        let slot = usize::from(key - UNITS);
        let unit = decode(slot, fields, &self.units[slot]);
        if self.unit(unit.id).is_none() {
            self.remove_record(key);
            self.players[unit.seat()].army.0 |= Squad::of(unit.id).0;
            self.events.push(Event::Built(unit.id));
        }
        self.units[slot] = unit;
    }

    fn apply_player(&mut self, seat: Seat, fields: &Fields) {
        let [points, kills, deaths, steering, funds, guns, armour, oil, upgrade, seconds, ..] =
            fields.map(|it| it.max(0));
        let research = Research {
            levels: [guns, armour, oil].map(|level| level.min(UPGRADE_COSTS.len() as i32) as u8),
            running: Upgrade::ALL
                .get(upgrade as usize)
                .filter(|_| seconds > 0)
                .map(|&upgrade| (upgrade, seconds.min(RESEARCH_SECONDS.into()) as u8)),
        };
        let player = &mut self.players[seat];
        let done = player.research.running.map(|running| running.0);
        let done = done.filter(|&it| research.level(it) > player.research.level(it));
        self.events.extend(done.map(|upgrade| Event::Upgraded { seat, upgrade }));
        player.score = Score { points, kills: kills as u32, deaths: deaths as u32 };
        player.steering = (steering > 0).then(|| UnitId((steering - 1) as u16));
        (player.funds, player.research) = ((funds as u32).min(MAX_FUNDS), research);
    }

    fn apply_site(&mut self, index: usize, fields: &Fields) {
        let [owner, health, claimant, seconds, aim, to_build, kind, x, z, ..] = *fields;
        // Records come in any order, so ruins stand in for structures not yet heard of.
        let ruin = Site { health: 0, ..Site::new(SiteKind::Turret, Vec3::ZERO, None) };
        self.sites.resize(self.sites.len().max(index + 1), ruin);
        let (known, mut site) = (self.sites[index], self.sites[index]);
        if known.kind == SiteKind::Depot {
            site.owner = seat(owner);
            site.claim = seat(claimant).map(|seat| (seat, (seconds as u8).min(CAPTURE_SECONDS)));
            let is_taken = site.owner.is_some() && site.owner != known.owner;
            self.events
                .extend(is_taken.then_some(Event::Captured { site: index, from: known.owner }));
        } else if known.kind.is_structure() {
            let is_pad = kind == SiteKind::RepairPad as i32;
            let kind = if is_pad { SiteKind::RepairPad } else { SiteKind::Turret };
            let at = Vec3::from(MapPoint(x as i16, z as i16));
            site = Site::new(kind, at.with_y(self.ground_under(kind, at)[0]), seat(owner));
            site.seconds_to_build = (to_build as u8).min(CONSTRUCTION_SECONDS);
        }
        (site.health, site.target) = (health.clamp(0, site.kind.specs().health), target(aim));
        if known.stands() && !site.stands() {
            self.events.push(Event::Razed(index));
        } else if known.stands() && !known.works() && site.works() {
            self.events.push(Event::Finished(index));
        }
        self.sites[index] = site;
    }
}

impl NetGame for War {
    const NAME: &'static str = "command";
    const BYTES_PER_SECOND: usize = 16_000;
    const DROP_IN: bool = false;
    const OPTIONS: &'static [Choice] = &options::OPTIONS;
    const PICK: Option<Choice> = None;

    type Input = Steering;
    type Order = Order;

    fn new(setup: &Setup) -> Self {
        Self::without_units(setup)
    }

    fn pack(&Steering { unit, controls }: &Steering) -> PackedInput {
        let [x, y, z, turn] =
            controls.push.extend(controls.turn).to_array().map(|it| to_steps(it, CONTROL_STEP));
        [unit.0.into(), x, y, z, turn, 0, 0, 0]
    }

    fn unpack(&[unit, x, y, z, turn, ..]: &PackedInput) -> Steering {
        let [x, y, z, turn] =
            [x, y, z, turn].map(|it| from_steps(it, CONTROL_STEP).clamp(-1.0, 1.0));
        Steering {
            unit: UnitId(unit as u16),
            controls: UnitControls { push: Vec3::new(x, y, z), turn },
        }
    }

    fn alliance_name(&self, seat: Seat) -> Option<String> {
        self.has_alliances().then(|| format!("Alliance {}", self.alliance_letter(seat)))
    }

    fn headline(event: &Event, names: &[&str; MAX_PLAYERS]) -> Option<String> {
        let &Event::Defeated { seat, by } = event else { return None };
        Some(format!("{} destroyed the headquarters of {}", names.get(by)?, names.get(seat)?))
    }

    fn score(&self, seat: Seat) -> Score {
        self.players.get(seat).map(|player| player.score).unwrap_or_default()
    }

    fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    fn controlled_record(&self, seat: Seat) -> Option<Key> {
        self.steering(seat).map(|unit| UNITS + unit.id.slot() as Key)
    }

    fn set_occupant(&mut self, seat: Seat, occupant: Occupant) {
        self.assign_seat(seat, occupant);
    }

    fn set_absent(&mut self, seat: Seat, absent: bool) {
        self.assign_seat(seat, if absent { Occupant::Bot } else { Occupant::Person { pick: 0 } });
    }

    fn apply_order(&mut self, seat: Seat, order: Order) {
        self.execute(seat, order);
    }

    fn is_relevant(&self, event: &Event, _: Viewer) -> bool {
        matches!(event, Event::Launched { .. } | Event::Defeated { .. })
    }

    fn write_snapshot(&self, viewer: Seat, put: &mut impl FnMut(Key, f32, &[i32])) {
        for (seat, player) in self.players.iter().enumerate() {
            let Score { points, kills, deaths } = player.score;
            let steering = number(player.steering.map(Target::Unit));
            let funds = if seat == viewer { player.funds as i32 } else { 0 };
            let [guns, armour, oil] = player.research.levels.map(i32::from);
            let (upgrade, seconds) =
                player.research.running.map_or((0, 0), |it| (it.0 as i32, it.1.into()));
            let [kills, deaths] = [kills, deaths].map(|count| count as i32);
            put(
                seat as Key,
                8.0,
                &[points, kills, deaths, steering, funds, guns, armour, oil, upgrade, seconds],
            );
        }
        put(MATCH, 8.0, &[encode_verdict(self.verdict)]);
        for (key, site) in (SITES..).zip(&self.sites) {
            let [owner, claimant] = [site.owner, site.claim.map(|it| it.0)].map(seat_number);
            let seconds = site.claim.map_or(0, |claim| claim.1.into());
            let (aim, to_build) = (number(site.target), site.seconds_to_build.into());
            let (kind, x, z) = (site.kind as i32, site.position.x as i32, site.position.z as i32);
            put(key, 4.0, &[owner, site.health, claimant, seconds, aim, to_build, kind, x, z]);
        }
        let steered = self.steering(viewer).map(|unit| unit.id);
        for unit in self.units() {
            // Planes stray soonest from a guess, and a player watches their own most.
            let importance = 1.0 + 0.5 * unit.kind as u8 as f32 + f32::from(unit.seat() == viewer);
            put(UNITS + unit.id.slot() as Key, importance, &encode(unit, steered == Some(unit.id)));
        }
        self.forest.write_snapshot(TREES, 0.5, put);
    }

    fn begin_replica_tick(&mut self, tick: u32) {
        self.events.clear();
        self.now = tick.min(u32::MAX / 2);
        self.rebuild_grid();
        self.fly_missiles(false);
        self.forest.tick_replica();
    }

    fn apply_event(&mut self, event: Event) {
        match event {
            Event::Launched { from, at } if self.missiles.len() < SLOTS => {
                self.spawn_missile(from, at)
            }
            Event::Defeated { seat, by } if seat.max(by) < MAX_PLAYERS => self.events.push(event),
            _ => {}
        }
    }

    fn apply_snapshot(&mut self, key: Key, fields: &Fields, _: u32) {
        match key {
            ..MATCH => self.apply_player(key.into(), fields),
            MATCH => self.verdict = decode_verdict(fields[0]),
            SITES..UNITS => self.apply_site(usize::from(key - SITES), fields),
            UNITS..TREES => self.apply_unit(key, fields),
            TREES.. => self.forest.apply_snapshot(key - TREES, fields),
        }
    }

    fn remove_record(&mut self, key: Key) {
        if let Some(slot) = self.slot_of(key) {
            self.remove_unit(slot);
        }
    }

    fn extrapolate(&mut self, key: Key, ticks: u32) {
        let Some(slot) = self.slot_of(key) else { return };
        let unit = &mut self.units[slot];
        for _ in 0..ticks.min(LONGEST_EXTRAPOLATION) {
            unit.controls.turn *= TURN_KEPT;
            unit.step(&self.terrain);
        }
    }

    fn predict(&mut self, seat: Seat, input: Option<&Steering>, _: bool) {
        let Some(id) = self.steering(seat).map(|unit| unit.id) else { return };
        let unit = &mut self.units[id.slot()];
        if let Some(input) = input.filter(|input| input.unit == id) {
            unit.controls = input.controls_for(unit.kind);
        }
        unit.step(&self.terrain);
    }

    fn pose(&self, key: Key) -> Option<Pose> {
        let Unit { body, id, .. } = &self.units[self.slot_of(key)?];
        Some(Pose { position: body.position, rotation: body.rotation, life: id.life() })
    }

    fn set_pose(&mut self, key: Key, before: Pose, now: Pose) {
        let Some(slot) = self.slot_of(key) else { return };
        let unit = &mut self.units[slot];
        unit.before = (before.position, before.rotation);
        (unit.body.position, unit.body.rotation) = (now.position, now.rotation);
    }
}
