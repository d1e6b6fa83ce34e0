//! Funds, building, territory and depots.

use super::*;
use sim::flat_distance;

fn build(war: &mut War, kind: Kind, at: Vec3) -> Option<Unit> {
    let before = war.army(0);
    war.apply_order(0, Order::Build { kind, at: at.into(), rally: at.into() });
    war.members(0, Squad(!before.0)).next().copied()
}

#[test]
fn a_unit_appears_at_the_place_asked_for_and_at_the_height_of_its_kind() {
    let mut war = plain();
    let at = war.sites[0].position + Vec3::Z * 200.0;
    let heights = Kind::ALL.map(|kind| {
        let unit = build(&mut war, kind, at).unwrap();
        assert!(flat_distance(unit.position(), at) < 1.0);
        unit.position().y
    });
    assert_eq!(heights, [GROUND + TANK.half_size.y, 500.0, 400.0]);
    assert_eq!(war.funds(0), 500 - TANK.cost - HELICOPTER.cost - PLANE.cost);
}

#[test]
fn units_appear_within_the_territory_and_clear_of_each_other_up_to_the_limit() {
    for (kind, at) in Kind::ALL.into_iter().zip([FIELD, vec3(-1000.0, 0.0, -1000.0), Vec3::MAX]) {
        let mut war = plain();
        war.players[0].funds = MAX_FUNDS;
        while let Some(unit) = build(&mut war, kind, at) {
            let distance = flat_distance(unit.position(), war.sites[0].position);
            assert!(distance <= HEADQUARTERS.territory + 1.0);
        }
        assert_eq!(war.refusal(0, kind), Some(Refusal::Limit));
        war.run(1);
        assert!(war.units().all(|unit| unit.condition() == 1.0));
        assert_eq!(war.army(0).len(), MAX_UNITS);
    }
}

#[test]
fn nothing_is_built_that_cannot_be_paid_for_until_the_funds_come_in() {
    let mut war = plain();
    war.players[0].funds = TANK.cost - 1;
    assert!(build(&mut war, Kind::Tank, FIELD).is_none());
    assert_eq!(war.funds(0), TANK.cost - 1);
    war.run(SECOND);
    assert!(build(&mut war, Kind::Tank, FIELD).is_some());
    assert_eq!(war.funds(0), HEADQUARTERS.income - 1);
}

#[test]
fn tanks_that_are_alone_at_a_depot_take_it_with_its_income_and_territory() {
    let owner_with = |units: &[(Seat, Kind)]| {
        let mut war = plain();
        let depot = war.sites[4].position;
        for (&(seat, kind), side) in units.iter().zip([70.0, -70.0]) {
            war.put(seat, kind, depot + Vec3::X * side);
        }
        war.run((u32::from(CAPTURE_SECONDS) + 1) * SECOND);
        let may_build = war.within_territory(0, depot) == Some(depot);
        (war.sites[4].owner, war.income(0) - HEADQUARTERS.income, may_build)
    };
    assert_eq!(owner_with(&[(0, Kind::Tank)]), (Some(0), DEPOT.income, true));
    assert_eq!(owner_with(&[(0, Kind::Helicopter)]), (None, 0, false));
    assert_eq!(owner_with(&[(0, Kind::Tank), (1, Kind::Tank)]), (None, 0, false));
}

#[test]
fn units_are_repaired_at_home_only() {
    let mut war = plain();
    let places = [war.sites[0].position + Vec3::Z * 150.0, FIELD];
    let tanks = places.map(|place| war.put(0, Kind::Tank, place));
    tanks.into_iter().for_each(|tank| war.apply_damage(Target::Unit(tank), 500, 0));
    war.run(2 * SECOND);
    assert_eq!(
        tanks.map(|tank| war.health_of(tank)),
        [TANK.health - 500 + 2 * REPAIR, TANK.health - 500]
    );
}
