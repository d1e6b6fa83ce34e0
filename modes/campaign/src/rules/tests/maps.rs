//! The rules in a level with storeys: the example map.

use super::*;
use map::{Map, Signal};
use std::sync::{Arc, LazyLock};

const NORTH: f32 = 0.0;
const SOUTH: f32 = std::f32::consts::PI;

static EXAMPLE: LazyLock<Arc<Map>> = LazyLock::new(|| {
    let loaded = open(Origin::BuiltIn("maps/example.map"));
    assert_eq!(loaded.warnings, [""; 0]);
    loaded.map
});

/// A point in the editor's units.
fn at(x: i32, y: i32, z: i32) -> Vec3 {
    map::units::point_to_game([x, y, z].map(f64::from)).as_vec3()
}

/// With no tanks.
fn standing(feet: Vec3) -> Scenario {
    let mut scenario = Scenario::of(&Campaign::on_map(EXAMPLE.clone(), 1, Difficulty::Normal));
    scenario.retain_enemies(|_| false);
    scenario.stand(feet, NORTH);
    shielded(scenario)
}

fn forward(yaw: f32) -> Command {
    Command { forward: 1.0, yaw, ..Command::default() }
}

#[track_caller]
fn climbs(from: Vec3, command: Command, units: i32) {
    let height = at(0, 0, units).y;
    hold_until(&mut standing(from).begin(), command, 6.0, |game| {
        game.player().body.grounded && (game.player().body.position.y - height).abs() < 0.01
    });
}

#[test]
fn the_player_climbs_stairs_a_ramp_and_a_ladder_but_no_wall() {
    climbs(at(64, 930, 0), forward(NORTH), 128);
    climbs(at(900, 1400, 0), forward(WEST), 128);
    climbs(at(1416, 320, 0), forward(SOUTH), 192);
    let mut game = standing(at(256, 1000, 0)).begin();
    hold(&mut game, Command { jump: true, ..forward(NORTH) }, 3.0);
    assert!(game.player().body.position.y < 2.0);
}

#[test]
fn the_player_stays_on_the_ground_going_down_a_ramp() {
    let mut game = standing(at(280, 1400, 128)).begin();
    hold(&mut game, idle(), 0.1);
    let events =
        hold_until(&mut game, forward(EAST), 6.0, |game| game.player().body.position.y < 0.01);
    assert_eq!(count(&events, |event| matches!(event, Event::Landed { .. })), 0);
}

#[test]
fn a_duct_admits_only_a_crouching_player_who_cannot_stand_up_in_it() {
    let mut game = standing(at(900, -288, 0)).begin();
    hold(&mut game, forward(EAST), 1.0);
    assert!(game.player().body.position.x < at(960, 0, 0).x);
    let crouched = Command { thrust: -1.0, ..forward(EAST) };
    hold_until(&mut game, crouched, 3.0, |game| game.player().body.position.x > at(1024, 0, 0).x);
    hold(&mut game, idle(), 1.0);
    assert!(game.player().eye().y < at(0, 0, 40).y);
    let events = hold(&mut game, forward(EAST), 3.0);
    assert!(events.contains(&Event::Map(Signal::SecretFound)) && game.player().eye().y > 1.5);
}

#[test]
fn the_player_swims_and_gets_out_by_the_bank() {
    let mut game = standing(at(1200, 680, 0)).begin();
    hold_until(&mut game, forward(NORTH), 3.0, |game| game.player().is_swimming);
    let out = Command { jump: true, ..forward(NORTH) };
    hold_until(&mut game, out, 8.0, |game| game.player().body.position.z < at(0, 920, 0).z);
}

#[test]
fn dynamite_opens_a_breakable_wall() {
    let mut game = standing(at(40, 320, 0));
    game.player().dynamite = 1;
    let mut game = game.begin();
    game.tick(&Command { lay_dynamite: true, yaw: WEST, ..idle() });
    assert!(
        hold(&mut game, forward(WEST), FUSE_SECONDS + 1.5)
            .contains(&Event::Map(Signal::SecretFound))
    );
}

#[test]
fn a_tank_finds_its_way_down_the_ramp_and_over_the_bridge() {
    for kind in [EnemyKind::Scout, EnemyKind::Heavy] {
        // The player is hidden in the room behind the duct.
        let mut scenario = standing(at(1200, -330, 0));
        scenario.enemy(kind, at(160, 1344, 128), EAST);
        let mut game = scenario.begin();
        let has_crossed = |game: &Campaign| {
            let place = game.enemies()[0].body.position;
            assert!(place.y > -0.1, "{kind:?} fell in at {place}");
            place.z > at(0, 600, 0).z
        };
        hold_until(&mut game, idle(), 240.0, has_crossed);
    }
}

#[test]
fn a_wild_player_never_leaves_the_level_or_enters_a_wall() {
    let mut rng = sim::rng::Rng::new(1, 0);
    for _ in 0..40 {
        let start = rng
            .pick(
                EXAMPLE
                    .level
                    .areas()
                    .iter()
                    .filter(|it| EXAMPLE.level.fits(PLAYER_BODY.shape, it.centre)),
            )
            .unwrap()
            .centre;
        let mut game = standing(start).begin();
        for _ in 0..30 {
            let (jump, thrust) = (rng.chance(0.3), -f32::from(rng.chance(0.2)));
            hold(&mut game, Command { jump, thrust, ..forward(rng.spread(3.2)) }, 0.5);
            let (world, player) = (game.world(), game.player());
            let core = sim::Cylinder { radius: 0.2, height: 0.5 };
            assert!(world.cells().cell_at(player.eye()).is_some(), "{:?}", player.body);
            assert!(world.fits(core, player.body.position + Vec3::Y * 0.2), "{:?}", player.body);
        }
    }
}

#[test]
fn a_changed_map_keeps_the_players_place() {
    let mut game = standing(at(1200, 400, 0)).begin();
    game.change_map(EXAMPLE.clone());
    assert!(game.player().body.position == at(1200, 400, 0) && !game.enemies().is_empty());
}

#[test]
fn a_map_with_no_objective_and_no_exit_never_ends() {
    let mut game = field(|map| _ = map.point("tank_scout", ahead(15.0))).begin();
    let mut pilot = Autopilot::new(1);
    for _ in 0..ticks_in(60.0) {
        game.tick(&pilot.command(&game));
    }
    assert_eq!((game.stats().kills, game.phase()), (1, Phase::Playing));
}

#[test]
fn a_tank_stays_out_of_a_door_that_is_too_narrow_for_it() {
    let mut scenario = standing(at(768, -384, 0));
    scenario.enemy(EnemyKind::Scout, at(768, 256, 0), SOUTH).ai.hear(at(768, -384, 0));
    let mut game = scenario.begin();
    for _ in 0..60 {
        hold(&mut game, idle(), 1.0);
        assert!(game.enemies()[0].body.position.z < 0.0);
    }
}
