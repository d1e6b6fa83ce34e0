//! Notices, hints and the screens between levels.

use super::*;
use crate::rules::{EnemyKind, ItemKind, Phase, Team};
use sim::LevelGame;

fn notice(text: &str) -> Picture {
    let mut fixture = Fixture::new(scenario());
    fixture.size = UVec2::new(320, 240);
    fixture.hud.readouts.notify(text);
    fixture.picture()
}

#[test]
fn a_long_notice_wraps_clear_of_the_map_and_the_crosshair() {
    for text in ["word ".repeat(500), "ü".repeat(2000), "W".repeat(2000)] {
        let [min, max] = bounds(&notice(&text).changes(&notice("")));
        assert!(max.y - min.y > 15.0 && max.x < 244.0 && max.y < 100.0, "{min} to {max}");
    }
}

#[test]
fn a_repeated_notice_shows_once_and_then_goes() {
    let mut fixture = Fixture::new(scenario());
    let before = fixture.picture();
    fixture.hud.readouts.notify("Bump mapping off");
    let once = fixture.picture();
    fixture.hud.readouts.notify("Bump mapping off");
    assert_eq!(fixture.picture().changes(&once), []);
    fixture.wait(60);
    assert_ne!(fixture.picture().changes(&before), []);
    fixture.wait(120);
    assert_eq!(fixture.picture().changes(&before), []);
}

#[test]
fn a_first_pick_up_names_its_own_keys() {
    let keys: [(ItemKind, KeyName); 8] = [
        (ItemKind::MISSILES, |keys| &mut keys.fire),
        (ItemKind::Mine, |keys| &mut keys.mine),
        (ItemKind::Dynamite, |keys| &mut keys.dynamite),
        (ItemKind::Periscope, |keys| &mut keys.periscope),
        (ItemKind::Map, |keys| &mut keys.zoom_in),
        (ItemKind::Map, |keys| &mut keys.zoom_out),
        (ItemKind::Jetpack, |keys| &mut keys.thrust_up),
        (ItemKind::Jetpack, |keys| &mut keys.thrust_down),
    ];
    for (kind, _) in keys {
        let mut scenario = scenario();
        scenario.item(kind, near(0.0, 0.0));
        let mut fixture = Fixture::new(scenario);
        fixture.wait(30);
        for (owner, key) in keys {
            assert_eq!(fixture.names(key), owner == kind, "a key of {owner:?} after {kind:?}");
        }
    }
}

#[test]
fn hints_take_turns_and_are_given_once() {
    let mut scenario = scenario();
    scenario.item(ItemKind::Mine, near(0.0, 0.0));
    scenario.item(ItemKind::Dynamite, near(0.0, 0.0));
    scenario.item(ItemKind::Mine, near(0.0, 4.0));
    let mut fixture = Fixture::new(scenario);
    let shown = |fixture: &mut Fixture| {
        [fixture.names(|k| &mut k.mine), fixture.names(|k| &mut k.dynamite)]
    };
    fixture.wait(60);
    assert_eq!(shown(&mut fixture), [true, false]);
    fixture.wait(300);
    assert_eq!(shown(&mut fixture), [false, true]);
    fixture.wait(300);
    fixture.run(60, Command { forward: 1.0, ..Command::default() });
    assert_eq!((fixture.game.player().mines, shown(&mut fixture)), (2, [false, false]));
}

#[test]
fn a_briefing_gives_way_to_a_fight() {
    for fight in [false, true] {
        let mut scenario = scenario();
        scenario.mine(near(if fight { 1.0 } else { 30.0 }, 0.0), Team::Enemies);
        let mut fixture = Fixture::new(scenario);
        fixture.hud.tick(&fixture.game);
        fixture.wait(60);
        assert_eq!(fixture.names(|keys| &mut keys.fire), !fight);
    }
}

#[test]
fn each_screen_offers_its_key_only_once_it_is_heeded() {
    for (level, phase) in [(1, Phase::Dead), (1, Phase::LevelCleared), (4, Phase::Won)] {
        let mut scenario = Scenario::empty(Maze::open(15, 15), Difficulty::Normal, level);
        scenario.stand(near(0.0, 0.0), 0.0);
        if phase == Phase::Dead {
            scenario.player().health = 1.0;
            scenario.mine(near(1.0, 0.0), Team::Enemies);
        } else {
            scenario.enemy(EnemyKind::Scout, near(0.0, 30.0), 0.0).health = 1.0;
            scenario.mine(near(0.0, 30.0), Team::Player);
        }
        let mut fixture = Fixture::new(scenario);
        fixture.hud.readouts.notify("A line that would cross the title");
        for (ticks, heeded) in [(80, false), (60, true)] {
            fixture.wait(ticks);
            assert_eq!((fixture.game.phase(), fixture.game.can_advance()), (phase, heeded));
            assert_eq!(fixture.names(|keys| &mut keys.advance), heeded, "{phase:?}");
            let top = &fixture.picture().pixels[..40 * SIZE.x as usize];
            assert!(top.iter().all(|&pixel| pixel == top[0]), "a notice outlived the play");
        }
    }
}
