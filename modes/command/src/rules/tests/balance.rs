//! How long wars between computers last, and that no one trick wins them.

use super::*;

const SEEDS: std::ops::RangeInclusive<u64> = 1..=12;
const HARD: Skill = SKILLS[2];

/// Gives the war at its end, and the seat of the first. They take turns at having the first seat.
fn duel(seed: u64, skills: [&'static Skill; 2]) -> (War, Seat) {
    let (mut war, first) = (War::new(&setup(seed, 1, Difficulty::Hard)), seed as Seat % 2);
    for (seat, skill) in [first, 1 - first].into_iter().zip(skills) {
        war.players[seat].bot = Some(Bot::new(seed, seat, skill));
    }
    while war.verdict().is_none() {
        war.run(SECOND);
    }
    (war, first)
}

#[test]
#[ignore = "takes minutes"]
fn the_median_war_between_equals_lasts_six_to_fifteen_minutes() {
    let medians = SKILLS.iter().map(|skill| {
        let mut seconds = Vec::from_iter(SEEDS.map(|seed| duel(seed, [skill; 2]).0.now() / SECOND));
        seconds.sort();
        println!("{}: {seconds:?}", skill.name);
        seconds[seconds.len() / 2]
    });
    let medians = Vec::from_iter(medians);
    assert!(medians.iter().all(|median| (360..=900).contains(median)), "{medians:?}");
}

#[test]
#[ignore = "takes minutes"]
fn no_single_kind_and_no_rush_wins_most_wars() {
    const RUSH: Skill = Skill { invest_seconds: u32::MAX, patience_seconds: 0, ..HARD };
    static TRICKS: [Skill; 6] = [
        Skill { name: "Tanks", kinds: &[Kind::Tank], ..HARD },
        Skill { name: "Helicopters", kinds: &[Kind::Helicopter], ..HARD },
        Skill { name: "Planes", kinds: &[Kind::Plane], ..HARD },
        Skill { name: "A rush of 7", wave: 7, ..RUSH },
        Skill { name: "A rush of 16", wave: 16, ..RUSH },
        Skill { name: "A rush of 28", wave: 28, ..RUSH },
    ];
    let wins = TRICKS.iter().map(|trick| {
        let duels = SEEDS.map(|seed| duel(seed, [trick, &HARD]));
        let won = duels.filter(|(war, seat)| war.outcome(*seat) == Outcome::Won);
        let seconds = Vec::from_iter(won.map(|(war, _)| war.now() / SECOND));
        println!("{}: won {} of {}, after {seconds:?} s", trick.name, seconds.len(), SEEDS.count());
        seconds.len()
    });
    let wins = Vec::from_iter(wins);
    assert!(wins.iter().all(|&wins| 2 * wins < SEEDS.count()), "{wins:?}");
}

#[test]
fn a_headquarters_holds_out_for_half_a_minute_against_a_full_army() {
    let mut war = plain();
    let home = war.sites[1].position;
    let army = Kind::ALL.into_iter().cycle().take(MAX_UNITS as usize);
    war.deploy(0, army, home + Vec3::Z * 550.0, home);
    war.apply_order(0, Order::Assign(Squad::ALL, Task::Attack(Target::Site(1))));
    let mut under_fire = 0;
    while war.verdict().is_none() {
        war.run(SECOND);
        under_fire += u32::from(war.sites[1].condition() < 1.0);
    }
    println!("it fell in {under_fire} s");
    assert!((30..90).contains(&under_fire), "{under_fire} s");
}

#[test]
#[ignore = "takes minutes"]
fn normal_wins_most_wars_against_easy() {
    let duels = SEEDS.map(|seed| duel(seed, [&SKILLS[1], &SKILLS[0]]));
    let wins = duels.filter(|(war, seat)| war.outcome(*seat) == Outcome::Won).count();
    println!("Normal won {wins}");
    assert!(4 * wins >= 3 * SEEDS.count());
}
