use super::TankKind::*;
use super::*;

#[test]
fn a_tank_gathers_speed_and_glides_on_when_the_key_is_let_go() {
    let mut arena = on_a_plain(&[(Lynx, 0.0, 150.0)]);
    arena.play(&[AHEAD], 6);
    assert!(arena.at(0).craft.speed() < 4.0);
    arena.play(&[AHEAD], 4 * SECOND);
    let let_go = arena.at(0).craft;
    assert!((24.0..27.0).contains(&let_go.speed()), "{}", let_go.speed());
    arena.play(&[IDLE], 6 * SECOND);
    let rest = arena.at(0).craft;
    assert!(rest.speed() < 0.1 && let_go.position.z - rest.position.z > 20.0);
    assert!((rest.position.y - 5.0 - HOVER_HEIGHT).abs() < 0.01);
}

#[test]
fn lighter_tanks_are_faster_and_turn_sooner() {
    let [hornet, lynx, bison] = TankKind::ALL.map(|kind| {
        let mut arena = on_a_plain(&[(kind, 0.0, 150.0)]);
        arena.play(&[AHEAD], 5 * SECOND);
        let speed = arena.at(0).craft.speed();
        arena.play(&[Command { yaw: 3.0, ..IDLE }], SECOND / 3);
        assert_eq!(arena.at(0).aim, 3.0);
        Vec2::new(speed, arena.at(0).craft.yaw)
    });
    assert!(hornet.cmpgt(lynx * 1.15).all() && lynx.cmpgt(bison * 1.15).all());
}

#[test]
fn boost_is_fast_until_the_charge_is_spent_and_fills_again() {
    let mut arena = on_a_plain(&[(Lynx, 0.0, 180.0)]);
    let boost = Command { boost: true, ..AHEAD };
    arena.play(&[boost], 2 * SECOND);
    assert!(arena.at(0).craft.speed() > 40.0);
    arena.play(&[boost], 4 * SECOND);
    assert!(arena.at(0).craft.speed() < 27.0 && !arena.at(0).craft.boosting);
    arena.play(&[IDLE], 5 * SECOND);
    assert_eq!(arena.at(0).craft.charge, 1.0);
}

#[test]
fn a_tank_hovers_over_water_and_leaps_from_a_ramp() {
    let mut arena = staged(
        |at| if at.y > 0.0 { (8.0 - at.y * 0.3).max(-4.0) } else { -4.0 },
        &[(Hornet, 0.0, 120.0)],
    );
    arena.play(&[AHEAD], 2 * SECOND);
    assert!((arena.at(0).craft.position.y - HOVER_HEIGHT).abs() < 0.05);
    let heights = (0..5 * SECOND).map(|_| {
        arena.play(&[AHEAD], 1);
        arena.at(0).craft.position.y
    });
    assert!(heights.fold(0.0, f32::max) > 10.0);
}

#[test]
fn tanks_that_meet_head_on_do_not_pass_through_each_other() {
    let mut arena = on_a_plain(&[(Hornet, 0.0, 60.0), (Hornet, 0.0, -60.0)]);
    for _ in 0..5 * SECOND {
        arena.play(&[AHEAD, Command { forward: -1, ..IDLE }], 1);
        assert!(arena.at(0).craft.position.z > arena.at(1).craft.position.z);
    }
}

#[test]
fn no_command_takes_a_tank_under_the_ground_past_the_fence_or_beyond_its_speed() {
    let mut arena = Arena::new(&setup(3, [Occupant::Person { pick: 0 }; _]));
    let mut rng = Rng::new(1, 0);
    for _ in 0..60 {
        let commands = [(); MAX_PLAYERS].map(|()| Command {
            forward: rng.int(-40, 127) as i8,
            strafe: rng.int(-128, 127) as i8,
            yaw: [f32::NAN, 1e30, 0.0, rng.spread(9.0)][rng.int(0, 3) as usize],
            cannon: rng.chance(0.5),
            rocket: rng.chance(0.5),
            boost: rng.chance(0.5),
        });
        for _ in 0..2 * SECOND {
            arena.play(&commands, 1);
            for (_, Tank { craft, .. }) in arena.tanks() {
                assert!(craft.position.y > arena.field.surface(craft.position));
                assert!(craft.position.with_y(0.0).length() < RADIUS + 8.0 && craft.speed() < 66.0);
            }
        }
    }
}
