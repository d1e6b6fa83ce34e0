//! Orders and weapons.

use super::*;
use sim::flat_distance;

#[test]
fn every_kind_goes_where_it_is_sent_over_real_ground_and_nobody_crashes() {
    for seed in 1..4 {
        let mut war = field(seed);
        let (from, to) = (vec3(-700.0, 0.0, 700.0), vec3(600.0, 0.0, 0.0));
        war.deploy(0, Kind::ALL.into_iter().cycle().take(30), from, to);
        war.apply_order(0, Order::Move(Squad::ALL, to.into()));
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
    war.apply_order(0, Order::Move(Squad::of(sent), Vec3::ZERO.into()));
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
        Order::Move(Squad::ALL, MapPoint(0, 0)),
        Order::Attack(Squad::ALL, Target::Site(0)),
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
        war.apply_order(1, Order::Attack(Squad::ALL, Target::Unit(guard)));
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
    war.apply_order(0, Order::Attack(Squad::ALL, Target::Site(1)));
    war.run(60 * SECOND);
    assert!(war.army(0).is_empty());
    assert!((0.5..1.0).contains(&war.sites[1].condition()), "{}", war.sites[1].condition());
}
