//! A client's copy of a war.

use super::*;
use sim::rng::Rng;
use sim::testing::{copy_snapshot, tick_on_garbage};

fn battle() -> [War; 2] {
    let [mut war, replica] = [(); 2].map(|()| War::new(&setup(1, 3, Difficulty::Hard)));
    war.deploy_battles(60);
    war.run(6 * SECOND);
    [war, replica]
}

#[test]
fn a_replica_learns_all_but_the_funds_of_others_and_guesses_half_a_second_well() {
    let [mut war, mut replica] = battle();
    let known = copy_snapshot(&war, 0, &mut replica, war.now());
    assert_eq!((replica.funds(0), replica.funds(1)), (war.funds(0), 0));
    for unit in war.units() {
        let copy = replica.unit(unit.id).unwrap();
        assert_eq!((copy.kind, copy.health, copy.target), (unit.kind, unit.health, unit.target));
        assert!(copy.position().distance(unit.position()) < 0.25);
    }
    war.run(SECOND / 2);
    known.iter().for_each(|key| replica.extrapolate(*key, SECOND / 2));
    let error = |unit: &Unit| Some(replica.unit(unit.id)?.position().distance(unit.position()));
    let errors: Vec<f32> = war.units().filter_map(error).collect();
    assert!(errors.iter().sum::<f32>() < 2.0 * errors.len() as f32, "{errors:?}");

    replica.begin_replica_tick(war.now());
    known.iter().for_each(|key| replica.remove_record(*key));
    assert!(replica.events().iter().any(|event| matches!(event, Event::Destroyed(_))));
    assert_eq!(replica.units().count(), 0);
}

#[test]
fn a_steered_unit_is_predicted() {
    for kind in Kind::ALL {
        let [mut war, mut replica] = [plain(), plain()];
        let unit = war.put(0, kind, FIELD);
        war.run_steering(SECOND, unit, Vec3::Z);
        copy_snapshot(&war, 0, &mut replica, war.now());
        let push = vec3(-0.5, 0.25, 0.5);
        war.run_steering(SECOND / 2, unit, push);
        let input = Steering { unit, controls: UnitControls { push, turn: 0.0 } };
        (0..SECOND / 2).for_each(|_| replica.predict(0, Some(&input), true));
        assert!(replica.position_of(unit).distance(war.position_of(unit)) < 0.1, "{kind:?}");
    }
}

#[test]
fn no_order_input_record_or_event_causes_a_panic_or_a_debt() {
    let ([mut war, mut replica], mut rng) = (battle(), Rng::new(1, 0));
    let mut obeyed = 0;
    for tick in 0..3000 {
        let input = tick_on_garbage(&mut replica, 660, &mut rng);
        let mut bytes: [u8; 24] =
            std::array::from_fn(|_| (rng.seed() as i32 >> rng.int(0, 31)) as u8);
        bytes[0] %= 7;
        if let Ok(order) = postcard::from_bytes(&bytes) {
            war.apply_order(tick % 9, order);
            obeyed += 1;
        }
        war.tick(&[Some(input); _]);
        postcard::from_bytes(&bytes).into_iter().for_each(|event| replica.apply_event(event));
    }
    assert!(obeyed > 100 && (0..MAX_PLAYERS).all(|seat| war.funds(seat) <= MAX_FUNDS));
    assert!(war.units().chain(replica.units()).all(|unit| unit.position().is_finite()));
}
