//! The arena over the network.
//!
//! | Key | Record |
//! |---|---|
//! | A seat | Its tank: exact for the viewer's own, which is predicted, and coarse for the others |
//! | `MATCH` | The ending, and when each pick-up returns |
//! | From `SIDES` | For each team, its score and its flag |
//! | From `TREES` | A bit for each tree that has burnt |
//!
//! Shots are not records: most would have landed before they arrived. A replica hears that a tank
//! fired, and flies a harmless shot from where it shows that tank. Only the server deals damage.

use super::pickups::PICKUPS;
use super::{
    Arena, Command, Craft, Event, Field, Flag, FlagAction, MatchOptions, RuleSet, Side, Tank,
    TankKind, Weapon, options,
};
use glam::{Quat, Vec3};
use sim::multiplayer::*;
use sim::{TICKS_PER_SECOND, angle, flat_distance};
use std::f32::consts::TAU;

const MATCH: Key = MAX_PLAYERS as Key;
const SIDES: Key = MATCH + 1;
const TREES: Key = SIDES + 2;
/// The most that a tank is carried forward at once.
const LONGEST_EXTRAPOLATION: u32 = 2 * TICKS_PER_SECOND;
/// No true field of a tank's motion comes near this.
const LARGEST_FIELD: i32 = 1 << 20;
const INPUT_YAW_STEP: f32 = TAU / 4096.0;
/// In metres. A tank this far from the viewer is half as important as one beside it.
const FAR: f32 = 120.0;

/// The steps in which a tank's motion is sent.
struct Precision {
    position: f32,
    velocity: f32,
    acceleration: f32,
    angle: f32,
    charge: f32,
}

const FINE: Precision = Precision {
    position: 1.0 / 128.0,
    velocity: 1.0 / 64.0,
    acceleration: 4.0,
    angle: TAU / 4096.0,
    charge: 1.0 / 1024.0,
};
const COARSE: Precision = Precision {
    position: 0.125,
    velocity: 0.25,
    acceleration: 4.0,
    angle: TAU / 256.0,
    charge: 4.0,
};
const SPIN_STEP: f32 = 0.25;

fn encode(tank: &Tank, own: bool) -> Fields {
    let (craft, precision) = (&tank.craft, if own { &FINE } else { &COARSE });
    let steps = |vector: Vec3, step| vector.to_array().map(|value| to_steps(value, step));
    let [x, y, z] = steps(craft.position, precision.position);
    let [speed_x, speed_y, speed_z] = steps(craft.velocity, precision.velocity);
    let [push_x, _, push_z] = steps(craft.acceleration, precision.acceleration);
    let [yaw, aim] = [craft.yaw, tank.aim].map(|angle| to_steps(angle, precision.angle));
    let (spin, charge) =
        (to_steps(craft.spin, SPIN_STEP), to_steps(craft.charge, precision.charge));
    let side = tank.side.map_or(0, |side| side as i32 + 1);
    let flags =
        i32::from(craft.boosting) | i32::from(own) << 1 | (tank.kind as i32) << 2 | side << 4;
    let (bonus, captures) = (tank.score.points - tank.score.kills as i32, tank.captures.into());
    let [health, rockets, life] = [tank.health, tank.rockets, tank.life].map(i32::from);
    let [kills, deaths] = [tank.score.kills, tank.score.deaths].map(u32::cast_signed);
    let [shield, overdrive, respawn] =
        [tank.shielded_until, tank.overdrive_until, tank.respawns_at].map(u32::cast_signed);
    [
        x,
        y,
        z,
        speed_x,
        speed_y,
        speed_z,
        push_x,
        push_z,
        yaw,
        aim,
        spin,
        charge,
        flags,
        health,
        rockets,
        life,
        kills,
        deaths,
        shield,
        overdrive,
        respawn,
        bonus,
        captures,
        tank.held as i32,
    ]
}

/// What the record does not hold is kept from `known`.
fn decode(fields: &Fields, known: Tank) -> Tank {
    let [x, y, z, speed_x, speed_y, speed_z, push_x, push_z, yaw, aim, spin, charge, rest @ ..] =
        *fields;
    let [flags, health, rockets, life, counts @ ..] = rest;
    let [kills, deaths, shield, overdrive, respawn, bonus, captures, held] =
        counts.map(|it| it.max(0) as u32);
    let precision = if flags & 2 != 0 { &FINE } else { &COARSE };
    let number = |steps: i32, step| from_steps(steps.clamp(-LARGEST_FIELD, LARGEST_FIELD), step);
    let vector = |steps: [i32; 3], step| Vec3::from_array(steps.map(|it| number(it, step)));
    let position = vector([x, y, z], precision.position);
    let [yaw, aim] = [yaw, aim].map(|steps| angle::wrap(number(steps, precision.angle)));
    let kind = TankKind::nth((flags >> 2 & 3) as usize);
    Tank {
        kind,
        side: Side::ALL.into_iter().find(|&side| flags >> 4 == side as i32 + 1),
        captures: captures as u8,
        craft: Craft {
            position,
            velocity: vector([speed_x, speed_y, speed_z], precision.velocity),
            acceleration: vector([push_x, 0, push_z], precision.acceleration),
            yaw,
            spin: number(spin, SPIN_STEP),
            charge: number(charge, precision.charge).clamp(0.0, 1.0),
            boosting: flags & 1 != 0,
            previous: position,
            previous_yaw: yaw,
        },
        aim,
        health: (health as u8).min(kind.specs().armour),
        rockets: (rockets as u8).min(kind.specs().rockets),
        life: life as u8,
        score: Score { points: (kills as i32).saturating_add(bonus as i32), kills, deaths },
        held,
        shielded_until: shield,
        overdrive_until: overdrive,
        respawns_at: respawn,
        ..known
    }
}

/// Its state, and then the carrier, or the time and the place.
fn encode_flag(flag: Flag) -> [i32; 5] {
    match flag {
        Flag::Home => [0; _],
        Flag::Carried(seat) => [1, seat as i32, 0, 0, 0],
        Flag::Dropped { position, returns_at } => {
            let [x, y, z] = position.to_array().map(|value| to_steps(value, COARSE.position));
            [2, returns_at as i32, x, y, z]
        }
    }
}

fn decode_flag([state, number, place @ ..]: [i32; 5]) -> Flag {
    let position =
        place.map(|it| from_steps(it.clamp(-LARGEST_FIELD, LARGEST_FIELD), COARSE.position));
    match state {
        1 => Flag::Carried(number as Seat % MAX_PLAYERS),
        2 => Flag::Dropped { position: position.into(), returns_at: number as u32 },
        _ => Flag::Home,
    }
}

impl NetGame for Arena {
    const NAME: &'static str = "arena";
    const BYTES_PER_SECOND: usize = 4000;
    const DROP_IN: bool = true;
    const OPTIONS: &'static [Choice] = &options::OPTIONS;
    const PICK: Option<Choice> = Some(options::TANK);
    const PICK_NOTES: &'static [&'static str] = &[
        "Fast and frail, with a rapid gun",
        "Good at everything, with the most rockets",
        "Slow and tough, with shells that explode",
    ];

    type Input = Command;
    type Order = ();

    fn new(setup: &Setup) -> Self {
        let field = Field::new(MatchOptions::new(setup.options).map, setup.seed);
        let mut arena = Self::on_field(field, setup);
        (0..MAX_PLAYERS).for_each(|seat| arena.assign_seat(seat, setup.seats[seat]));
        arena
    }

    fn pack(&Command { forward, strafe, yaw, cannon, rocket, boost }: &Command) -> PackedInput {
        let buttons = i32::from(cannon) | i32::from(rocket) << 1 | i32::from(boost) << 2;
        [to_steps(yaw, INPUT_YAW_STEP), forward.into(), strafe.into(), buttons, 0, 0, 0, 0]
    }

    fn unpack(&[yaw, forward, strafe, buttons, ..]: &PackedInput) -> Command {
        let [forward, strafe] = [forward, strafe].map(|key| key.signum() as i8);
        let [cannon, rocket, boost] = [1, 2, 4].map(|bit| buttons & bit != 0);
        let yaw = angle::wrap(from_steps(yaw, INPUT_YAW_STEP));
        Command { forward, strafe, yaw, cannon, rocket, boost }
    }

    fn headline(event: &Event, names: &[&str; MAX_PLAYERS]) -> Option<String> {
        Some(match *event {
            Event::Killed { victim, by, weapon } => {
                let verb = if weapon == Weapon::Rocket { "blew up" } else { "shot down" };
                format!("{} {verb} {}", names.get(by)?, names.get(victim)?)
            }
            Event::Flag { side, by: None, .. } => format!("{}'s flag went home", side.name()),
            Event::Flag { side, by: Some(by), action } => {
                let verb = match action {
                    FlagAction::Taken => "took",
                    FlagAction::Dropped => "dropped",
                    FlagAction::Returned => "returned",
                    FlagAction::Captured => "captured",
                };
                format!("{} {verb} {}'s flag", names.get(by)?, side.name())
            }
            _ => return None,
        })
    }

    fn score(&self, seat: Seat) -> Score {
        self.tank(seat).map(|tank| tank.score).unwrap_or_default()
    }

    fn verdict(&self) -> Option<Verdict> {
        self.ending.map(|(verdict, _)| verdict)
    }

    fn controlled_record(&self, seat: Seat) -> Option<Key> {
        self.tank(seat).map(|_| seat as Key)
    }

    fn option_applies(option: usize, options: &[u8; MAX_OPTIONS]) -> bool {
        MatchOptions::new(*options).uses(&Self::OPTIONS[option])
    }

    fn team_of(options: &[u8; MAX_OPTIONS], seat: Seat, occupant: Occupant) -> Option<Team> {
        MatchOptions::new(*options).side_of(seat, occupant).map(Side::team)
    }

    fn standing(&self, seat: Seat) -> Option<Standing> {
        self.standing_of(seat)
    }

    fn set_occupant(&mut self, seat: Seat, occupant: Occupant) {
        self.assign_seat(seat, occupant);
    }

    fn set_absent(&mut self, seat: Seat, absent: bool) {
        self.absent[seat] = absent;
        self.drop_flag(seat);
    }

    fn apply_order(&mut self, _: Seat, (): ()) {}

    fn is_relevant(&self, event: &Event, viewer: Viewer) -> bool {
        match *event {
            Event::Fired { seat, .. } => seat != viewer.seat || !viewer.plays,
            Event::Hit { victim, by, .. } => victim == viewer.seat || by == viewer.seat,
            Event::Killed { .. } | Event::Collected { .. } | Event::Flag { .. } => true,
            Event::Impact(_) => false,
        }
    }

    fn write_snapshot(&self, viewer: Seat, put: &mut impl FnMut(Key, f32, &[i32])) {
        let eye = self.tank(viewer).map_or(Vec3::ZERO, Tank::middle);
        for (seat, tank) in self.tanks() {
            let importance = 4.0 / (1.0 + flat_distance(eye, tank.middle()) / FAR);
            put(seat as Key, importance, &encode(tank, seat == viewer));
        }
        let mut fields = [0; 2 + PICKUPS];
        if let Some((verdict, tick)) = self.ending {
            fields[0] = encode_verdict(Some(verdict));
            fields[1] = tick as i32;
        }
        fields[2..].copy_from_slice(&self.pickups.map(|pickup| pickup.returns_at as i32));
        put(MATCH, 4.0, &fields);
        for (key, side) in
            (SIDES..).zip(Side::ALL).filter(|_| self.options.rules != RuleSet::Deathmatch)
        {
            let [state, number, x, y, z] = encode_flag(self.flag(side));
            put(key, 4.0, &[self.side_score(side) as i32, state, number, x, y, z]);
        }
        self.forest.write_snapshot(TREES, 1.0, put);
    }

    fn begin_replica_tick(&mut self, tick: u32) {
        self.events.clear();
        // Far enough from overflow for any timer to be added to it.
        self.now = tick.min(u32::MAX / 2);
        self.fly_shots();
        self.forest.tick_replica();
    }

    fn apply_event(&mut self, event: Event) {
        match event {
            Event::Fired { seat, weapon } => {
                self.update_lock(seat);
                self.fire(seat, weapon);
            }
            Event::Hit { victim, by, .. } | Event::Killed { victim, by, .. }
                if victim.max(by) >= MAX_PLAYERS => {}
            Event::Collected { seat, .. } | Event::Flag { by: Some(seat), .. }
                if seat >= MAX_PLAYERS => {}
            _ => self.events.push(event),
        }
    }

    fn apply_snapshot(&mut self, key: Key, fields: &Fields, _: u32) {
        match key {
            ..MATCH => {
                let tank = &mut self.tanks[usize::from(key)];
                *tank = Some(decode(fields, tank.unwrap_or_default()));
            }
            MATCH => {
                self.ending = decode_verdict(fields[0]).map(|verdict| (verdict, fields[1] as u32));
                for (pickup, &tick) in self.pickups.iter_mut().zip(&fields[2..]) {
                    pickup.returns_at = tick as u32;
                }
            }
            SIDES..TREES => {
                let (side, [score, state, number, x, y, z, ..]) =
                    (usize::from(key - SIDES), *fields);
                self.side_scores[side] = score.max(0) as u32;
                self.flags[side] = decode_flag([state, number, x, y, z]);
            }
            TREES.. => self.forest.apply_snapshot(key - TREES, fields),
        }
    }

    fn remove_record(&mut self, key: Key) {
        if let Some(tank) = self.tanks.get_mut(usize::from(key)) {
            *tank = None;
        }
    }

    fn extrapolate(&mut self, key: Key, ticks: u32) {
        let Some(Some(tank)) = self.tanks.get_mut(usize::from(key)) else { return };
        for _ in 0..ticks.min(LONGEST_EXTRAPOLATION) {
            match tank.is_alive() {
                true if tank.held > 0 => tank.held -= 1,
                true => tank.craft.extrapolate(&self.field),
                false => {
                    tank.craft.step(&Command::default(), &super::WRECK, Vec3::ZERO, &self.field)
                }
            }
        }
    }

    fn predict(&mut self, seat: Seat, input: Option<&Command>, fresh: bool) {
        let command = self.drive(seat, input.copied());
        if fresh {
            self.fire_weapons(seat, &command);
        }
    }

    fn pose(&self, key: Key) -> Option<Pose> {
        let Tank { craft, life, .. } = *self.living(key.into())?;
        Some(Pose { position: craft.position, rotation: Quat::from_rotation_y(craft.yaw), life })
    }

    fn set_pose(&mut self, key: Key, before: Pose, now: Pose) {
        let Some(Some(Tank { craft, .. })) = self.tanks.get_mut(usize::from(key)) else { return };
        let yaw = |pose: Pose| angle::yaw_of(pose.rotation * Vec3::NEG_Z);
        (craft.previous, craft.previous_yaw) = (before.position, yaw(before));
        (craft.position, craft.yaw) = (now.position, yaw(now));
    }
}
