use super::*;
use crate::{Map, Mechanisms, Occupant, Signal};
use level::Level;
use sim::body::{Body, BodyParams};
use sim::{Difficulty, TICK};
use std::sync::Arc;

const DOORWAY: Corners = [248, 96, 0, 264, 160, 128];
/// Across the room, just east of the start.
const NEAR: Corners = [128, 0, 0, 144, 256, 128];

pub struct Run {
    level: Level,
    mechanisms: Mechanisms,
    pub player: Occupant,
}

impl Run {
    pub fn on(map: Arc<Map>) -> Self {
        let (mut level, body) = (map.level.clone(), Body::at(map.start.0));
        let mechanisms = Mechanisms::new(map, Difficulty::Normal, &mut level);
        Self { level, mechanisms, player: Occupant { body, shape: PLAYER, is_player: true } }
    }

    /// The player stands in the west room, in line with the doorway.
    fn with(entities: &[String]) -> Self {
        let mut run = Self::on(compiled(world(&two_rooms()) + START + &entities.concat()).map);
        run.player.body = Body::at(at(32, 128, 0));
        run
    }

    /// At 4 m/s.
    pub fn walk(&mut self, direction: Vec3, seconds: f32) -> Vec<Signal> {
        for _ in 0..sim::testing::ticks_in(seconds) {
            self.player.body.accelerate_toward(direction * 4.0, 60.0);
            let params = BodyParams::driven(PLAYER.radius, PLAYER.height);
            self.player.body.step(&self.level, &params, TICK);
            self.mechanisms.tick(&mut self.level, std::slice::from_mut(&mut self.player));
        }
        std::mem::take(&mut self.mechanisms.signals)
    }

    fn is_through(&self) -> bool {
        self.player.body.position.x > at(280, 0, 0).x
    }
}

fn door(keys: &str) -> String {
    entity("func_door", &format!("angle=-1, speed=200, {keys}"), &brush(DOORWAY, WALL))
}

fn trigger(class: &str, keys: &str) -> String {
    entity(class, keys, &brush(NEAR, "trigger"))
}

#[test]
fn a_door_opens_its_portal_for_whoever_comes_and_closes_it_after_them() {
    let mut run = Run::with(&[door("wait=1")]);
    let is_shut = |run: &Run| {
        let cells = run.level.cells();
        cells.cells.iter().flat_map(|cell| &cell.portals).any(|it| !run.level.is_open(it))
    };
    run.walk(Vec3::ZERO, 1.0);
    assert!(is_shut(&run));
    run.walk(Vec3::X, 1.8);
    assert!(!is_shut(&run));
    run.walk(Vec3::X, 6.0);
    assert!(run.is_through() && is_shut(&run));
}

#[test]
fn a_named_door_says_so_until_something_triggers_it() {
    let locked = door("targetname=gate, wait=-1, message=Locked");
    let beyond = entity("trigger_once", "target=gate", &brush([440, 0, 0, 450, 9, 9], "trigger"));
    let mut run = Run::with(&[locked.clone(), beyond]);
    let signals = run.walk(Vec3::X, 4.0);
    assert!(matches!(signals[..], [Signal::Message(_)]) && !run.is_through(), "{signals:?}");
    let button = entity("func_button", "target=GATE, angle=180", &walls([[0, 96, 0, 8, 160, 64]]));
    for opener in [button, trigger("trigger_once", "target=gate, delay=0.5")] {
        let mut run = Run::with(&[locked.clone(), opener]);
        run.walk(Vec3::NEG_X, 1.0);
        run.walk(Vec3::X, 5.0);
        assert!(run.is_through());
    }
}

#[test]
fn a_lift_carries_the_player_up() {
    let lift = entity("func_plat", "height=48", &walls([[96, 96, 40, 248, 160, 56]]));
    let mut run = Run::with(&[lift]);
    run.walk(Vec3::X, 1.0);
    run.walk(Vec3::ZERO, 1.5);
    assert!((run.player.body.position.y - 56.0 / 32.0).abs() < 0.01, "{:?}", run.player);
}

#[test]
fn a_teleporter_moves_the_player_and_a_secret_counts_once() {
    let spot = entity("info_teleport_destination", "targetname=b, origin=400 32 24, angle=90", "");
    let mut run = Run::with(&[trigger("trigger_teleport", "target=b"), spot]);
    assert!(matches!(run.walk(Vec3::X, 1.0)[..], [Signal::Teleported { .. }]) && run.is_through());
    let mut run = Run::with(&[trigger("trigger_secret", "")]);
    let signals = [Vec3::X, Vec3::NEG_X].map(|way| run.walk(way, 1.5)).concat();
    assert_eq!(signals.iter().filter(|&&it| it == Signal::SecretFound).count(), 1);
    assert_eq!(run.mechanisms.secrets(), [1, 1]);
}

#[test]
fn the_exit_works_once_every_sender_has_triggered_the_objective() {
    let mut run = Run::with(&[
        trigger("trigger_changelevel", ""),
        entity("info_objective", "targetname=goal, origin=64 64 64, message=Go", ""),
        entity("trigger_once", "target=goal", &brush([160, 0, 0, 170, 256, 64], "trigger")),
        entity("trigger_once", "target=goal", &brush([440, 0, 0, 450, 256, 64], "trigger")),
    ]);
    assert!(run.walk(Vec3::X, 2.0).contains(&Signal::ExitLocked));
    assert!(!run.mechanisms.is_exit_open());
    run.walk(Vec3::X, 2.0);
    assert!(run.mechanisms.is_exit_open() && !run.mechanisms.is_complete());
    run.walk(Vec3::NEG_X, 4.0);
    assert!(run.mechanisms.is_complete());
}

#[test]
fn relays_that_trigger_each_other_do_not_hang() {
    let relay = entity("trigger_relay", "targetname=a, target=a, message=Again", "");
    let mut run = Run::with(&[trigger("trigger_once", "target=a"), relay.clone(), relay]);
    assert!((2..8).contains(&run.walk(Vec3::X, 6.0).len()));
}

#[test]
fn a_door_that_nothing_can_trigger_is_not_locked() {
    let far = brush([440, 0, 0, 450, 9, 9], "trigger");
    for other in [
        entity("monster_a", "target=gate", ""),
        entity("trigger_relay", "target=gate", ""),
        entity("trigger_once", "killtarget=gate", &far),
        entity("trigger_once", "target=gate, spawnflags=512", &far),
    ] {
        let mut run = Run::with(&[door("targetname=gate, target=gate"), other.clone()]);
        run.walk(Vec3::X, 4.0);
        assert!(run.is_through(), "{other}");
    }
}

#[test]
fn an_objective_does_not_wait_for_what_is_absent_or_removed() {
    let far = brush([440, 0, 0, 450, 9, 9], "trigger");
    for keys in ["spawnflags=512", "targetname=victim"] {
        let mut run = Run::with(&[
            entity("info_objective", "targetname=goal, origin=64 64 64", ""),
            entity("trigger_once", &format!("target=goal, {keys}"), &far),
            trigger("trigger_once", "killtarget=victim"),
        ]);
        run.walk(Vec3::X, 2.0);
        assert!(run.mechanisms.is_exit_open(), "{keys}");
    }
}

#[test]
fn a_killtarget_removes_a_wall() {
    for (keys, is_removed) in [("killtarget=w", true), ("target=w", false)] {
        let wall = entity("func_wall", "targetname=w", &walls([DOORWAY]));
        let mut run = Run::with(&[wall, trigger("trigger_once", keys)]);
        run.walk(Vec3::X, 4.0);
        assert_eq!(run.is_through(), is_removed);
    }
}

fn objective(keys: &str) -> String {
    entity("info_objective", &format!("origin=64 64 64, {keys}"), "")
}

fn zone(class: &str, keys: &str, corners: Corners) -> String {
    entity(class, keys, &brush(corners, "trigger"))
}

/// Just east of [`NEAR`].
const FAR: Corners = [192, 0, 0, 208, 256, 128];

#[test]
fn what_is_done_early_counts_once_its_objective_is_active() {
    let mut run = Run::with(&[
        zone("trigger_once", "target=second", NEAR),
        zone("trigger_once", "target=first", FAR),
        objective("targetname=first"),
        objective("targetname=second, after=first, target=gate"),
        door("targetname=gate, wait=-1"),
    ]);
    run.walk(Vec3::X, 1.0);
    assert_eq!((run.mechanisms.objectives().count(), run.mechanisms.objectives_met()), (1, 0));
    run.walk(Vec3::X, 2.0);
    assert!(run.mechanisms.objectives_met() == 2 && run.is_through());
}

#[test]
fn a_place_is_held_only_while_the_player_is_in_it() {
    let mut run = Run::with(&[
        zone("trigger_hold", "target=hold, seconds=3", [0, 0, 0, 64, 256, 128]),
        objective("targetname=hold"),
    ]);
    run.walk(Vec3::ZERO, 2.0);
    run.walk(Vec3::X, 1.0);
    run.walk(Vec3::ZERO, 5.0);
    assert!(!run.mechanisms.is_complete());
    run.walk(Vec3::NEG_X, 2.0);
    assert!(run.mechanisms.is_complete());
}

#[test]
fn an_objective_that_is_late_is_not_met() {
    for (wait, is_met) in [(0.5, true), (2.5, false)] {
        let mut run = Run::with(&[
            zone("trigger_once", "target=out", NEAR),
            objective("targetname=out, time=2"),
        ]);
        let signals = [run.walk(Vec3::ZERO, wait), run.walk(Vec3::X, 2.0)].concat();
        assert_eq!(
            (run.mechanisms.is_complete(), signals.contains(&Signal::OutOfTime)),
            (is_met, !is_met)
        );
    }
}

#[test]
fn an_alarm_opens_what_waits_for_it() {
    let mut run = Run::with(&[
        zone("trigger_once", "target=by", [400, 0, 0, 416, 256, 128]),
        objective("targetname=by, alarm=gate"),
        door("targetname=gate, wait=-1"),
    ]);
    run.walk(Vec3::X, 3.0);
    assert!(!run.is_through());
    run.mechanisms.raise_alarms(&mut run.level);
    let achieved = Vec::from_iter(run.mechanisms.achieved());
    let mut restored = Run::on(run.mechanisms.map().clone());
    restored.mechanisms.restore(
        |label| achieved.iter().any(|it| it == label),
        "",
        &mut restored.level,
    );
    run.walk(Vec3::X, 2.0);
    assert!(run.is_through() && !restored.level.is_in_place(0));
}

#[test]
fn an_objective_that_is_left_out_keeps_the_others_in_order() {
    let run = Run::with(&[
        zone("trigger_once", "target=a", FAR),
        zone("trigger_once", "target=b, spawnflags=512", NEAR),
        zone("trigger_once", "target=c", FAR),
        objective("targetname=a"),
        objective("targetname=b, after=a, spawnflags=512"),
        objective("targetname=c, after=b"),
    ]);
    assert_eq!(run.mechanisms.objectives().count(), 1);
}

#[test]
fn objectives_that_wait_for_each_other_or_for_nothing_are_warned_of_and_can_be_met() {
    for afters in [["b", "a"], ["a", "a"], ["typo", "a"]] {
        let goal = |(name, after)| {
            zone("trigger_once", &format!("target={name}"), NEAR)
                + &objective(&format!("targetname={name}, after={after}"))
        };
        let mut run = Run::with(&[goal(("a", afters[0])), goal(("b", afters[1]))]);
        assert!(
            run.mechanisms.map().warnings.iter().any(|it| it.contains("`after`")),
            "{afters:?}"
        );
        run.walk(Vec3::X, 2.0);
        assert!(run.mechanisms.is_complete(), "{afters:?}");
    }
}

#[test]
fn a_checkpoint_holds_after_entities_are_added_moved_and_reordered() {
    let rest = [
        objective("targetname=first, target=gate"),
        objective("targetname=second, after=first"),
        door("targetname=gate, wait=-1, speed=20"),
        zone("trigger_once", "target=second", [272, 0, 0, 288, 256, 128]),
        zone("trigger_once", "target=third", [480, 0, 0, 496, 256, 128]),
        objective("targetname=third, after=second"),
    ];
    let mut before =
        Run::with(&[&[zone("trigger_once", "target=first", NEAR)], &rest[..]].concat());
    while before.mechanisms.objectives_met() < 2 {
        before.walk(Vec3::X, 0.1);
    }
    let achieved = Vec::from_iter(before.mechanisms.achieved());

    let mut changed = Vec::from_iter(rest.into_iter().rev());
    changed.extend(
        [FAR, [100, 0, 0, 116, 256, 128]].map(|it| zone("trigger_once", "target=first", it)),
    );
    changed.push(zone("trigger_once", "target=added", NEAR) + &objective("targetname=added"));
    changed.iter_mut().for_each(|it| {
        *it =
            it.replace("\"targetname\" \"first\"", "\"after\" \"added\"\n\"targetname\" \"first\"")
    });
    let mut after = Run::with(&changed);
    after.mechanisms.restore(
        |label| achieved.iter().any(|it| it == label),
        "info_objective second",
        &mut after.level,
    );
    assert!(!after.level.is_in_place(0), "the door has opened already");
    after.walk(Vec3::ZERO, 0.1);
    assert_eq!((after.mechanisms.objectives_met(), after.mechanisms.objectives().count()), (3, 1));
}
