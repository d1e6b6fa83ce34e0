use super::*;
use sim::rng::Rng;

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Saved::new(bytes).loader.open().unwrap_err().root_cause().to_string()
}

#[track_caller]
fn only_warning(text: String) -> String {
    let warnings = compiled(text).warnings;
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    warnings[0].clone()
}

#[test]
fn a_broken_file_is_refused_with_a_line_and_advice() {
    let good = world(&room());
    let cases = [
        (good.replacen("\"worldspawn\"", "\"worldspawn", 1), "line 2: a quotation mark is missing"),
        (good.replacen("}\n", "", 1), "line 10: a brush begins inside another"),
        (good[..good.len() - 2].into(), "line 1: this { has no }"),
        (good.clone() + "}", "line 52: this } closes nothing"),
        (good.replacen("( -16", "( west", 1), "line 4: "),
        (world("{\npatchDef2\n{\n}\n}\n"), "line 4: curved patches (patchDef2)"),
        (world(""), "it has no solid brush"),
        (String::new(), "it has no solid brush"),
    ];
    for (text, start) in cases {
        let message = refusal(text);
        assert!(message.starts_with(start) && message.contains("; "), "{message}");
    }
}

#[test]
fn too_many_brushes_or_entities_are_refused() {
    assert!(refusal(world(&"{\n}\n".repeat(65_537))).ends_with("up to 65536 brushes"));
    assert!(refusal("{\n}\n".repeat(32_769)).ends_with("up to 32768 entities"));
}

#[test]
fn unknown_things_get_one_warning_of_each_kind() {
    let rooms = world(&room()) + START;
    let unknown = ["monster_a", "monster_b", "monster_a"].map(|it| entity(it, "origin=9 9 24", ""));
    let warning = only_warning(rooms.clone() + &unknown.concat());
    assert!(warning.contains("monster_a (line 56), monster_b (line 60);"), "{warning}");
    let warning = only_warning(rooms.replacen(WALL, "brick", 18).replace(WALL, "wood"));
    assert!(warning.contains("textures have stand-ins: brick, wood;"), "{warning}");
}

#[test]
fn a_value_that_makes_no_sense_is_named() {
    let with = |class, keys| only_warning(world(&room()) + START + &entity(class, keys, ""));
    assert!(with("light", "origin=64 64 64, light=NaN").starts_with("line 56: light is \"NaN\""));
    assert!(with("light", "origin=64 64 -8").contains("inside a brush"));
    assert!(with("trigger_relay", "target=nobody").contains("\"nobody\" does nothing"));
}

#[test]
fn a_degenerate_brush_is_skipped_and_named() {
    let warning = only_warning(world(&(room() + &brush([64, 64, 32, 96, 96, 32], WALL))) + START);
    assert!(warning.starts_with("brushes that enclose nothing are skipped: line 51;"), "{warning}");
}

#[test]
fn with_no_start_the_player_begins_at_another_spawn_point_or_on_a_floor() {
    let other = entity("info_player_deathmatch", "origin=400 200 24", "");
    let loaded = compiled(world(&room()) + &other);
    assert!(loaded.map.start.0.distance(at(400, 200, 0)) < 0.01);
    assert!(loaded.warnings[0].contains("no info_player_start"));
    let map = compiled(world(&room())).map;
    assert!(map.start.0.y.abs() < 0.01 && map.level.fits(PLAYER, map.start.0));
}

#[test]
fn a_map_that_leaks_has_a_trail_through_the_hole() {
    let sides = walls(shell([0, 0, 0, 512, 256, 128]).into_iter().take(5));
    let saved = Saved::new(world(&(sides + &brush([0, 0, 128, 480, 256, 144], WALL))) + START);
    let Loaded { map, warnings, .. } = saved.loader.open().unwrap();
    assert!(warnings[0].starts_with("line 52: the map is not sealed"), "{warnings:?}");
    assert!(map.leak.array_windows().all(|&[from, to]| map.level.sees(from, to)));
    assert!(map.leak.iter().any(|point| point.y > 4.0));
    let trail = std::fs::read_to_string(saved.cached("pts")).unwrap();
    assert!(trail.starts_with("64 64 27") && trail.lines().count() == map.leak.len(), "{trail}");
}

#[test]
fn a_map_with_wild_words_is_refused_or_can_be_played() {
    const WILD: &str = "0 -1 1e30 nan 0.001 32000 -77.7 \"\" { ) sky *lava clip \"-1e6\"";
    let block = brush([300, 32, 0, 364, 96, 40], WALL);
    let mover = |class| entity(class, "targetname=a, target=a, speed=9, wait=1, angle=0", &block);
    let movers = ["func_door", "func_plat", "func_button", "trigger_teleport"].map(mover).concat();
    let lamp = entity("light", "origin=99 99 99, wait=1", "");
    let (text, saved, mut played) =
        (world(&two_rooms()) + START + &movers + &lamp, Saved::new(""), 0);
    for seed in 0..300 {
        let mut rng = Rng::new(seed, 0);
        let mut words = Vec::from_iter(text.split_inclusive([' ', '\n']).map(String::from));
        for _ in 0..rng.int(1, 3) {
            let index = rng.int(0, words.len() as i32 - 1) as usize;
            let end = words[index].len() - 1;
            words[index].replace_range(..end, rng.pick(WILD.split(' ')).unwrap());
        }
        saved.save(words.concat());
        let loaded = if seed % 10 == 0 { saved.loader.load() } else { saved.loader.open() };
        if let Ok(loaded) = loaded {
            let mut run = super::mechanisms::Run::on(loaded.map);
            run.walk(Vec3::X, 2.0);
            assert!(run.player.body.position.is_finite(), "seed {seed}");
            played += 1;
        }
    }
    assert!(played > 30, "{played}");
}
