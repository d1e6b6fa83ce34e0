use super::TankKind::*;
use super::*;
use level::terrain::TreeState;

#[test]
fn a_bolt_strikes_anywhere_along_its_path_and_only_within_the_tanks_radius() {
    let strikes = |aside: f32, distance: f32| {
        let mut arena = on_a_plain(&[(Hornet, 0.0, 0.0), (Hornet, 100.0, 0.0)]);
        arena.play(&[CANNON], 1);
        // Put there after the shot left, so that the gun was not laid on it.
        let target = &mut arena.tanks[1].as_mut().unwrap().craft;
        (target.position.x, target.position.z) = (aside, -distance);
        arena.play(&[], SECOND);
        arena.damage_to(1) > 0
    };
    // The chord is far shorter than a bolt's step.
    for distance in [20.0, 21.0, 22.0] {
        assert!(strikes(2.2, distance) && !strikes(2.4, distance));
    }
}

#[test]
fn a_held_trigger_fires_at_the_guns_own_rate() {
    for kind in TankKind::ALL {
        let mut arena = on_a_plain(&[(kind, 0.0, 0.0)]);
        arena.play(&[CANNON], 10 * kind.specs().cannon.reload_ticks);
        assert_eq!(arena.at(0).shots, 10);
    }
}

#[test]
fn guns_lead_a_tank_in_the_sights_and_ignore_one_outside_them_or_behind_a_hill() {
    let mut arena = on_a_plain(&[(Lynx, 0.0, 0.0), (Lynx, -50.0, -90.0)]);
    let crossing = Command { strafe: 1, ..IDLE };
    arena.play(&[IDLE, crossing], SECOND);
    assert_eq!(arena.at(0).lock, None);
    arena.play(&[IDLE, crossing], 2 * SECOND);
    arena.play(&[CANNON, crossing], 1);
    arena.play(&[IDLE, crossing], SECOND);
    assert_eq!(arena.damage_to(1), LYNX.cannon.damage);

    let hill = |at: Vec2| (14.0 - (at.y + 40.0).abs()).max(5.0);
    let mut arena = staged(hill, &[(Lynx, 0.0, 0.0), (Lynx, 0.0, -80.0)]);
    arena.play(&[CANNON], 2 * SECOND);
    assert_eq!((arena.at(0).lock, arena.damage_to(1)), (None, 0));
}

#[test]
fn a_rocket_follows_its_target_and_its_blast_reaches_a_neighbour_but_not_its_owner() {
    let mut arena = on_a_plain(&[(Lynx, 0.0, 0.0), (Bison, 0.0, -100.0), (Bison, 7.0, -104.0)]);
    let flee = Command { strafe: -1, ..IDLE };
    arena.play(&[LAUNCH], 1);
    arena.play(&[IDLE, flee, flee], 3 * SECOND);
    assert_eq!(arena.damage_to(1), ROCKET.damage);
    assert!((1..ROCKET.damage).contains(&arena.damage_to(2)), "{}", arena.damage_to(2));

    let mut arena = on_a_plain(&[(Lynx, 0.0, 0.0), (Bison, 0.0, -7.0)]);
    arena.play(&[LAUNCH], 20);
    assert_eq!([0, 1].map(|seat| arena.damage_to(seat)), [0, ROCKET.damage]);
}

#[test]
fn rockets_run_out_and_come_back_one_at_a_time() {
    let mut arena = on_a_plain(&[(Lynx, 0.0, 0.0)]);
    arena.play(&[LAUNCH], 6 * SECOND);
    assert_eq!((arena.at(0).shots, arena.at(0).rockets), (LYNX.rockets.into(), 0));
    arena.play(&[], RESTOCK_TICKS);
    assert_eq!(arena.at(0).rockets, 1);
}

#[test]
fn a_rocket_sets_trees_alight() {
    let mut arena = staged(|at| if at.x > 400.0 { 100.0 } else { 5.0 }, &[(Lynx, 0.0, 0.0)]);
    let near = |it: &level::terrain::Tree| (40.0..150.0).contains(&it.position.length());
    let tree = arena.forest.trees().iter().position(near).unwrap();
    let place = arena.forest.trees()[tree].position;
    arena.assign_seat(1, Occupant::Person { pick: 0 });
    arena.tanks[1].as_mut().unwrap().craft = Craft::hovering(place, 0.0, &arena.field);
    arena.play(&[Command { yaw: angle::yaw_of(place), ..LAUNCH }], 1);
    arena.play(&[], 3 * SECOND);
    assert!(matches!(arena.forest.state(tree), TreeState::Burning(_)));
}

#[test]
fn a_kill_scores_and_the_victim_returns_whole_and_shielded_until_it_fires() {
    let mut arena = on_a_plain(&[(Bison, 0.0, 0.0), (Hornet, 0.0, -30.0)]);
    let events = arena.play(&[CANNON], 3 * SECOND);
    assert!(events.contains(&Event::Killed { victim: 1, by: 0, weapon: Weapon::Cannon }));
    assert_eq!((arena.score(0).kills, arena.score(1).deaths, arena.at(1).health), (1, 1, 0));
    arena.play(&[IDLE, Command { cannon: true, ..AHEAD }], SECOND);
    assert_eq!((arena.at(1).shots, arena.at(1).craft.speed()), (0, 0.0));
    arena.play(&[], RESPAWN_TICKS - SECOND);
    assert_eq!((arena.at(1).health, arena.at(1).life), (HORNET.armour, 2));
    assert!(flat_distance(arena.at(1).middle(), Vec3::ZERO) > 60.0);

    let at_it = Command { yaw: angle::yaw_of(arena.at(1).middle()), ..CANNON };
    arena.play(&[at_it], 3 * SECOND / 2);
    assert_eq!(arena.damage_to(1), 0);
    arena.play(&[at_it, Command { yaw: at_it.yaw, ..CANNON }], 50);
    assert!(arena.damage_to(1) > 0);
}

#[test]
fn pick_ups_repair_rearm_and_double_damage_and_wait_for_a_tank_that_needs_them() {
    let mut arena = on_a_plain(&[(Lynx, 0.0, 0.0), (Bison, 0.0, -30.0)]);
    arena.pickups[1..3].iter_mut().for_each(|it| (it.position, it.returns_at) = (Vec3::Y * 5.0, 0));
    arena.play(&[], 1);
    assert_eq!(arena.pickups().count(), 2);
    let tank = arena.tanks[0].as_mut().unwrap();
    (tank.health, tank.rockets, arena.pickups[0].returns_at) = (10, 0, 0);
    arena.play(&[], 1);
    assert_eq!((arena.at(0).health, arena.at(0).rockets), (10 + REPAIR, LYNX.rockets));
    arena.play(&[CANNON], 1);
    arena.play(&[AHEAD], SECOND);
    assert_eq!((arena.damage_to(1), arena.pickups().count()), (2 * LYNX.cannon.damage, 0));
    arena.play(&[], PICKUP_RETURN_TICKS);
    assert_eq!(arena.pickups().count(), 3);
}
