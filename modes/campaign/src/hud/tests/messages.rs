//! Notices, hints and the screens between levels.

use super::*;
use crate::rules::{ItemKind, Phase, TankKind, Team};
use sim::LevelGame;
use ui::lacking_characters;

fn notice(text: &str) -> Picture {
    let mut rig = Rig::new(stage());
    rig.size = UVec2::new(320, 240);
    rig.hud.readouts.notify(text);
    rig.picture()
}

#[test]
fn a_character_that_the_font_lacks_shows_as_a_box() {
    let boxed = notice("a\u{fffd}b");
    assert_ne!(boxed.changes(&notice("a b")), []);
    assert_ne!(boxed.changes(&notice("aäb")), []);
    for odd in ["a漢b", "a🙂b", "a\nb", "a\0b"] {
        assert_eq!(notice(odd).changes(&boxed), [], "{odd:?}");
    }
}

#[test]
fn every_letter_of_europe_s_alphabets_is_drawn_and_differs_from_the_rest_of_its_alphabet() {
    let assets = Assets::new(None, Quality::High).unwrap();
    let mut rig = Rig::new(stage());
    rig.size = UVec2::new(320, 240);
    for alphabet in [
        "aàáâãäåāăąæcçćčdďđðeèéêëėęěgğiìíîïıįlľłnñńňoòóôõöőøœrřsśşšșßtťțþuùúûüůűyýÿzźżž",
        "абвгґдђеёєжзиіїйјклљмнњопрстћуўфхцчџшщъыьэюя",
        "αάβγδεέζηήθιίϊκλμνξοόπρσςτυύφχψωώ",
    ] {
        let capitals = alphabet.to_uppercase();
        assert_eq!(lacking_characters(&assets, &format!("{alphabet} {capitals}")).unwrap(), []);
        let mut seen = Vec::new();
        for letter in alphabet.chars() {
            rig.hud.readouts.notify(letter);
            let pixels = rig.picture().pixels;
            assert!(!seen.contains(&pixels), "{letter} looks like another letter");
            seen.push(pixels);
            rig.wait(200);
        }
    }
    assert_eq!(lacking_characters(&assets, "“é” 漢 한 – 漢").unwrap(), ['漢', '한']);
}

#[test]
fn an_accent_looks_the_same_as_part_of_its_letter_or_after_it() {
    assert_eq!(notice("Zoë Йí").changes(&notice("Zoe\u{308} И\u{306}i\u{301}")), []);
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
    let mut rig = Rig::new(stage());
    let before = rig.picture();
    rig.hud.readouts.notify("Bump mapping off");
    let once = rig.picture();
    rig.hud.readouts.notify("Bump mapping off");
    assert_eq!(rig.picture().changes(&once), []);
    rig.wait(60);
    assert_ne!(rig.picture().changes(&before), []);
    rig.wait(120);
    assert_eq!(rig.picture().changes(&before), []);
}

#[test]
fn a_first_pick_up_names_its_own_keys() {
    let keys: [(ItemKind, KeyName); 8] = [
        (ItemKind::Missiles, |keys| &mut keys.fire),
        (ItemKind::Mine, |keys| &mut keys.mine),
        (ItemKind::Dynamite, |keys| &mut keys.dynamite),
        (ItemKind::Periscope, |keys| &mut keys.periscope),
        (ItemKind::Map, |keys| &mut keys.zoom_in),
        (ItemKind::Map, |keys| &mut keys.zoom_out),
        (ItemKind::Jetpack, |keys| &mut keys.thrust_up),
        (ItemKind::Jetpack, |keys| &mut keys.thrust_down),
    ];
    for (kind, _) in keys {
        let mut stage = stage();
        stage.item(kind, near(0.0, 0.0));
        let mut rig = Rig::new(stage);
        rig.wait(30);
        for (owner, key) in keys {
            assert_eq!(rig.names(key), owner == kind, "a key of {owner:?} after {kind:?}");
        }
    }
}

#[test]
fn hints_take_turns_and_are_given_once() {
    let mut stage = stage();
    stage.item(ItemKind::Mine, near(0.0, 0.0));
    stage.item(ItemKind::Dynamite, near(0.0, 0.0));
    stage.item(ItemKind::Mine, near(0.0, 4.0));
    let mut rig = Rig::new(stage);
    let shown = |rig: &mut Rig| [rig.names(|k| &mut k.mine), rig.names(|k| &mut k.dynamite)];
    rig.wait(60);
    assert_eq!(shown(&mut rig), [true, false]);
    rig.wait(300);
    assert_eq!(shown(&mut rig), [false, true]);
    rig.wait(300);
    rig.run(60, Command { forward: 1.0, ..Command::default() });
    assert_eq!((rig.game.player().mines, shown(&mut rig)), (2, [false, false]));
}

#[test]
fn a_briefing_gives_way_to_a_fight() {
    for fight in [false, true] {
        let mut stage = stage();
        stage.mine(near(if fight { 1.0 } else { 30.0 }, 0.0), Team::Tanks);
        let mut rig = Rig::new(stage);
        rig.hud.tick(&rig.game);
        rig.wait(60);
        assert_eq!(rig.names(|keys| &mut keys.fire), !fight);
    }
}

#[test]
fn each_screen_offers_its_key_only_once_it_is_heeded() {
    for (level, phase) in [(1, Phase::Dead), (1, Phase::LevelCleared), (4, Phase::Won)] {
        let mut stage = Scenario::empty(Maze::open(15, 15), Difficulty::Normal, level);
        stage.stand(near(0.0, 0.0), 0.0);
        if phase == Phase::Dead {
            stage.player().health = 1.0;
            stage.mine(near(1.0, 0.0), Team::Tanks);
        } else {
            stage.tank(TankKind::Scout, near(0.0, 30.0), 0.0).health = 1.0;
            stage.mine(near(0.0, 30.0), Team::Player);
        }
        let mut rig = Rig::new(stage);
        rig.hud.readouts.notify("A line that would cross the title");
        for (ticks, heeded) in [(80, false), (60, true)] {
            rig.wait(ticks);
            assert_eq!((rig.game.phase(), rig.game.can_advance()), (phase, heeded));
            assert_eq!(rig.names(|keys| &mut keys.advance), heeded, "{phase:?}");
            let top = &rig.picture().pixels[..40 * SIZE.x as usize];
            assert!(top.iter().all(|&pixel| pixel == top[0]), "a notice outlived the play");
        }
    }
}
