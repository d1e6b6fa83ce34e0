//! Two against two.

use super::*;

/// Seats 0 and 1 against 2 and 3, with nobody playing them.
fn two_against_two() -> War {
    let mut setup = setup(1, 3, Difficulty::Easy);
    setup.options[4] = 1;
    let mut war = War { terrain: Terrain::shaped(6.0, |_| GROUND), ..War::new(&setup) };
    war.sites.iter_mut().for_each(|site| site.position.y = GROUND);
    war.players.iter_mut().for_each(|player| player.bot = None);
    war.now = 1;
    war
}

#[test]
fn sides_are_shared_evenly_among_neighbours() {
    let shared = |sides: &[Seat], count| {
        let alliances = crate::rules::alliances::share_out(sides, count);
        Vec::from_iter(sides.iter().map(|&seat| alliances[seat]))
    };
    assert_eq!(shared(&[0, 1, 2, 3], Some(2)), [0, 0, 1, 1]);
    assert_eq!(shared(&[0, 2, 3, 6, 7], Some(3)), [0, 0, 1, 1, 2]);
    assert_eq!(shared(&[1, 5], Some(4)), [0, 1]);
    assert_eq!(shared(&[0, 1, 2], None), [0, 1, 2]);
}

#[test]
fn allies_do_not_fight_even_when_told_to() {
    for (other, is_hurt) in [(1, false), (2, true)] {
        let mut war = two_against_two();
        let near = war.sites[other].position * 0.8;
        war.deploy(0, Kind::ALL, near, Vec3::ZERO);
        let theirs = war.put(other, Kind::Tank, near * 0.9);
        war.apply_order(0, Order::Assign(Squad::ALL, Task::Attack(Target::Unit(theirs))));
        war.apply_order(0, Order::Launch(Squad::ALL));
        war.run(8 * SECOND);
        let unhurt = war.units().filter(|unit| unit.condition() == 1.0).count();
        assert_eq!(unhurt < 4, is_hurt);
    }
}

#[test]
fn allies_take_a_depot_together_and_never_from_each_other() {
    let mut war = two_against_two();
    let middle = war.sites.len() - 1;
    let first = war.put(0, Kind::Tank, Vec3::X * 70.0);
    war.put(1, Kind::Tank, Vec3::X * -70.0);
    war.run(6 * SECOND);
    assert_eq!(war.sites[middle].owner, Some(0));
    war.apply_damage(Target::Unit(first), TANK.health, 2);
    war.run(6 * SECOND);
    assert_eq!(war.sites[middle].owner, Some(0));
}

#[test]
fn an_alliance_wins_and_loses_together() {
    let mut war = two_against_two();
    let mut raze = |site, by| {
        war.apply_damage(Target::Site(site), HEADQUARTERS.health, by);
        war.run(1);
        [0, 1, 2, 3].map(|seat| war.outcome(seat))
    };
    assert_eq!(raze(0, 2), [Outcome::Running; 4]);
    assert_eq!(raze(2, 1), [Outcome::Running; 4]);
    assert_eq!(raze(3, 1), [Outcome::Won, Outcome::Won, Outcome::Lost, Outcome::Lost]);
}

#[test]
fn when_time_is_up_the_headquarters_of_an_alliance_count_together() {
    let mut war = two_against_two();
    for (site, damage) in [(0, 300), (2, 100), (3, 100)] {
        war.apply_damage(Target::Site(site), damage, 0);
    }
    war.now = war.options.ticks;
    war.run(1);
    assert_eq!([1, 3].map(|seat| war.outcome(seat)), [Outcome::Lost, Outcome::Won]);
}
