//! Orders and weapons.

use super::*;
use sim::flat_distance;

#[test]
fn every_kind_goes_where_it_is_sent_over_real_ground_and_nobody_crashes() {
    for seed in 1..4 {
        let mut war = field(seed);
        let (from, to) = (vec3(-700.0, 0.0, 700.0), vec3(600.0, 0.0, 0.0));
        war.deploy(0, Kind::ALL.into_iter().cycle().take(30), from, to);
        war.apply_order(0, Order::Assign(Squad::ALL, Task::Move(to.into())));
        war.run(120 * SECOND);
        let arrived = |unit: &&Unit| flat_distance(unit.position(), to) < 260.0;
        let unhurt = || war.units().filter(arrived).filter(|unit| unit.condition() == 1.0);
        let counts = Kind::ALL.map(|kind| unhurt().filter(|unit| unit.kind == kind).count());
        assert_eq!(counts, [10; 3], "seed {seed}");
    }
}

#[test]
fn an_order_reaches_only_its_squad_and_a_halt_reaches_all() {
    let mut war = plain();
    let [sent, left] = [0.0, 100.0].map(|x| war.put(0, Kind::Tank, FIELD + Vec3::X * x));
    let stood = war.position_of(left);
    war.apply_order(0, Order::Assign(Squad::of(sent), Task::Move(Vec3::ZERO.into())));
    war.run(5 * SECOND);
    assert!(war.position_of(sent).z < FIELD.z - 80.0 && war.position_of(left) == stood);
    let halted = war.position_of(sent);
    war.apply_order(0, Order::Halt);
    war.run(10 * SECOND);
    assert!(war.position_of(sent).distance(halted) < 20.0);
    assert!(war.unit(sent).unwrap().body.velocity.length() < 0.5);
}

#[test]
fn nobody_can_order_or_steer_the_units_of_another() {
    let mut war = plain();
    let theirs = war.put(1, Kind::Helicopter, FIELD);
    let orders = [
        Order::Assign(Squad::ALL, Task::Move(MapPoint(0, 0))),
        Order::Assign(Squad::ALL, Task::Attack(Target::Site(0))),
        Order::Launch(Squad::ALL),
    ];
    orders.into_iter().for_each(|order| war.apply_order(0, order));
    assert!(war.missiles().is_empty());
    war.run_steering(2 * SECOND, theirs, Vec3::ONE);
    assert!(flat_distance(war.position_of(theirs), FIELD) < 0.1);
}

#[test]
fn attack_launches_one_missile_worth_200_points_and_must_then_reload() {
    for kind in Kind::ALL {
        let mut war = plain();
        let tank = war.put(0, Kind::Tank, FIELD);
        // Beyond the sight of either unit.
        let enemy = war.put(1, kind, FIELD - Vec3::Z * 345.0);
        war.units[enemy.slot()].body.position.y = 60.0;
        war.rebuild_grid();
        (0..2).for_each(|_| war.apply_order(0, Order::Launch(Squad::of(tank))));
        assert_eq!(war.missiles().len(), 1);
        let mut health = 0;
        while !war.missiles().is_empty() {
            war.units[tank.slot()].target = None;
            health = war.health_of(enemy);
            war.run(1);
        }
        assert_eq!(health - war.health_of(enemy), 200, "{kind:?}");
    }
}

#[test]
fn units_left_alone_defend_themselves_and_go_back_to_their_posts() {
    for kind in Kind::ALL {
        let mut war = plain();
        let guard = war.put(0, kind, FIELD);
        let raider = war.put(1, kind.prey(), FIELD + Vec3::X * 500.0);
        war.apply_order(1, Order::Assign(Squad::ALL, Task::Attack(Target::Unit(guard))));
        war.run(60 * SECOND);
        assert_eq!(war.health_of(raider), 0, "{kind:?}");
        assert!(flat_distance(war.position_of(guard), FIELD) < 150.0);
        assert_eq!((war.score(0).kills, war.score(1).deaths), (1, 1));
    }
}

#[test]
fn a_hill_stops_guns() {
    let ridge = |place: glam::Vec2| GROUND + (80.0 - 2.0 * place.x.abs()).max(0.0);
    let mut war = War { terrain: Terrain::shaped(6.0, ridge), ..field(1) };
    war.put(0, Kind::Tank, FIELD - Vec3::X * 100.0);
    war.put(1, Kind::Tank, FIELD + Vec3::X * 100.0);
    war.run(SECOND);
    assert!(war.units().all(|unit| unit.chase_target.is_some() && unit.condition() == 1.0));
}

#[test]
fn a_headquarters_beats_a_small_raid() {
    let mut war = plain();
    war.deploy(0, Kind::ALL, war.sites[1].position + Vec3::Z * 500.0, FIELD);
    war.apply_order(0, Order::Assign(Squad::ALL, Task::Attack(Target::Site(1))));
    war.run(60 * SECOND);
    assert!(war.army(0).is_empty());
    assert!((0.5..1.0).contains(&war.sites[1].condition()), "{}", war.sites[1].condition());
}

#[test]
fn queued_tasks_are_done_in_turn_until_a_new_order_drops_them() {
    let corners = [vec3(400.0, 0.0, 600.0), vec3(400.0, 0.0, 100.0), vec3(-100.0, 0.0, 100.0)];
    for (kind, is_halted) in Kind::ALL.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut war = plain();
        let unit = war.put(0, kind, FIELD);
        for corner in corners {
            war.apply_order(0, Order::Queue(Squad::ALL, Task::Move(corner.into())));
        }
        let mut visited = 0;
        for _ in 0..70 {
            war.run(SECOND);
            let next = corners
                .get(visited)
                .filter(|&&it| flat_distance(it, war.position_of(unit)) < 240.0);
            visited += usize::from(next.is_some());
            if is_halted && visited == 1 {
                war.apply_order(0, Order::Halt);
                war.run(60 * SECOND);
                break;
            }
        }
        let has_ended = flat_distance(corners[2], war.position_of(unit)) < 200.0;
        assert_eq!((visited == 3, has_ended), (!is_halted, !is_halted), "{kind:?}");
    }
}

#[test]
fn an_attack_move_stops_to_fight_and_goes_on_where_a_move_passes_by() {
    let end = FIELD - Vec3::Z * 1000.0;
    for (task, kills) in [(Task::Move(end.into()), 0), (Task::AttackMove(end.into()), 1)] {
        let mut war = plain();
        let unit = war.put(0, Kind::Helicopter, FIELD);
        let enemy = war.put(1, Kind::Tank, FIELD + vec3(300.0, 0.0, -400.0));
        war.apply_order(0, Order::Assign(Squad::ALL, task));
        let mut inputs = [None; _];
        inputs[1] = Some(Steering { unit: enemy, ..Steering::default() });
        (0..60 * SECOND).for_each(|_| war.tick(&inputs));
        assert_eq!(war.score(0).kills, kills);
        assert!(flat_distance(war.position_of(unit), end) < 40.0);
    }
}

#[test]
fn no_orders_cost_aircraft_health_while_no_enemy_is_near() {
    for seed in 1..7 {
        let mut war = War::new(&setup(seed, 0, Difficulty::Normal));
        let (home, mut rng) = (war.sites[0].position.into(), sim::rng::Rng::new(seed, 0));
        war.players[0].funds = 4000;
        for kind in [Kind::Plane; 14].into_iter().chain([Kind::Helicopter; 8]) {
            war.apply_order(0, Order::Build { kind, at: home, rally: home });
            war.run(10);
        }
        let size = war.army(0).len();
        for _ in 0..4 {
            let to = vec3(rng.spread(900.0), 0.0, rng.spread(900.0));
            for order in [Order::Assign(Squad::ALL, Task::Move(to.into())), Order::Halt] {
                war.apply_order(0, order);
                for _ in 0..rng.int(3, 20) {
                    war.run(SECOND);
                    let unhurt = war.units().filter(|unit| unit.condition() == 1.0).count();
                    assert_eq!(unhurt as u32, size, "seed {seed}, after {order:?}");
                }
            }
        }
    }
}
