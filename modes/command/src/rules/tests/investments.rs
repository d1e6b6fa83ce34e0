//! Turrets, repair pads and upgrades.

use super::*;
use sim::testing::copy_snapshot;

const BUILDING_TICKS: u32 = CONSTRUCTION_SECONDS as u32 * SECOND;

fn rich() -> War {
    let mut war = plain();
    war.players[0].funds = MAX_FUNDS;
    war
}

/// At the edge of the first side's territory. Gives its index.
fn construct(war: &mut War, kind: SiteKind) -> usize {
    let at = war.sites[0].position + Vec3::Z * 290.0;
    war.apply_order(0, Order::Construct(kind, at.into()));
    war.sites.iter().position(|site| site.kind == kind && site.stands()).unwrap()
}

#[test]
fn structures_stand_only_on_free_ground_of_their_side_and_up_to_their_limit() {
    let mut war = rich();
    let (home, sites) = (war.sites[0].position, war.sites.len());
    assert_eq!(war.obstacle(0, SiteKind::Turret, FIELD), Some(Obstacle::Territory));
    assert_eq!(war.obstacle(0, SiteKind::Turret, home), Some(Obstacle::Building));
    let slope = War { terrain: Terrain::shaped(6.0, |at| 1200.0 + at.x), ..field(1) };
    assert_eq!(slope.obstacle(0, SiteKind::Turret, home + Vec3::Z * 200.0), Some(Obstacle::Slope));
    for kind in [SiteKind::Headquarters, SiteKind::Depot, SiteKind::Turret, SiteKind::RepairPad] {
        for step in 0..60 {
            let at = home + sim::angle::heading(step as f32) * 250.0;
            war.apply_order(0, Order::Construct(kind, at.into()));
        }
    }
    assert_eq!(war.sites.len() - sites, TURRET.limit + REPAIR_PAD.limit);
    let spent = TURRET.cost * TURRET.limit as u32 + REPAIR_PAD.cost * REPAIR_PAD.limit as u32;
    assert_eq!(war.funds(0), MAX_FUNDS - spent);
    war.apply_damage(Target::Site(0), HEADQUARTERS.health, 1);
    assert!(war.sites[sites..].iter().all(|site| !site.stands()));
}

#[test]
fn a_finished_turret_beats_its_cost_in_units_and_falls_to_three_times_that() {
    for (kind, (count, stands)) in
        Kind::ALL.into_iter().flat_map(|it| [(it, (2, true)), (it, (7, false))])
    {
        let mut war = rich();
        let turret = construct(&mut war, SiteKind::Turret);
        let place = war.sites[turret].position;
        // Out of reach of the headquarters.
        war.sites[0].position.x = 0.0;
        war.run(BUILDING_TICKS);
        war.deploy(1, vec![kind; count], place + Vec3::Z * 500.0, place);
        war.apply_order(1, Order::Assign(Squad::ALL, Task::Attack(Target::Site(turret as u8))));
        war.run(60 * SECOND);
        assert_eq!(
            (war.sites[turret].stands(), war.army(1).is_empty()),
            (stands, stands),
            "{kind:?}"
        );
    }
}

#[test]
fn a_finished_pad_repairs_friends_within_its_range() {
    let mut war = rich();
    let pad = construct(&mut war, SiteKind::RepairPad);
    let place = war.sites[pad].position;
    let tanks = [100.0, 250.0].map(|metres| war.put(0, Kind::Tank, place + Vec3::Z * metres));
    tanks.into_iter().for_each(|tank| war.apply_damage(Target::Unit(tank), 500, 1));
    war.apply_damage(Target::Site(pad as u8), 500, 1);
    war.run(BUILDING_TICKS + 2 * SECOND);
    let lacking = tanks.map(|tank| TANK.health - war.health_of(tank));
    assert_eq!(lacking, [500 - 2 * PAD_REPAIR, 500]);
    assert_eq!(REPAIR_PAD.health - war.sites[pad].health, lacking[0]);
}

#[test]
fn each_upgrade_does_its_own_good_once_it_is_researched() {
    // The damage dealt and taken in a duel, and the income.
    let after = |upgrades: &[Upgrade]| {
        let mut war = rich();
        upgrades.iter().for_each(|&upgrade| war.apply_order(0, Order::Research(upgrade)));
        war.run(u32::from(RESEARCH_SECONDS) * SECOND);
        let tanks =
            [1, 0].map(|seat| war.put(seat, Kind::Tank, FIELD + Vec3::X * 150.0 * seat as f32));
        war.run(3 * SECOND);
        let [dealt, taken] = tanks.map(|tank| TANK.health - war.health_of(tank));
        [dealt, -taken, war.income(0) as i32]
    };
    let plain = after(&[]);
    for upgrade in Upgrade::ALL {
        // The second is refused, since the first is running.
        let upgraded = after(&[upgrade, Upgrade::Oil]);
        for other in Upgrade::ALL {
            let gain = upgraded[other as usize] - plain[other as usize];
            assert_eq!(gain.signum(), i32::from(other == upgrade), "{upgrade:?}, {other:?}");
        }
    }
}

#[test]
fn a_replica_learns_of_structures_and_upgrades_and_when_they_are_done() {
    let [mut war, mut replica] = [rich(), plain()];
    let pad = construct(&mut war, SiteKind::RepairPad);
    war.apply_order(0, Order::Research(Upgrade::Armour));
    for _ in 0..2 {
        copy_snapshot(&war, 1, &mut replica, war.now());
        let describe = |war: &War| format!("{:?} {:?}", war.sites[pad], war.research(0));
        assert_eq!(describe(&replica), describe(&war));
        war.run(u32::from(RESEARCH_SECONDS) * SECOND);
    }
    assert!(matches!(replica.events(), [Event::Upgraded { seat: 0, .. }, Event::Finished(_)]));
}

#[test]
fn a_computer_builds_turrets_and_a_pad_researches_and_sends_the_damaged_for_repair() {
    let mut war = plain();
    war.players[0].bot = Some(Bot::autopilot(&war, 0));
    war.run(175 * SECOND);
    assert!([SiteKind::Turret, SiteKind::RepairPad].iter().all(|&it| war.structures(0, it) > 0));
    assert_ne!(war.research(0).levels, [0; 3]);
    let far = war.put(0, Kind::Helicopter, FIELD);
    war.apply_damage(Target::Unit(far), HELICOPTER.health * 3 / 4, 1);
    let is_mended = |_| {
        war.run(SECOND);
        war.health_of(far) > HELICOPTER.health * 3 / 4
    };
    assert!((0..60).any(is_mended));
}
