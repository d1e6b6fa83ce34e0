//! Whole matches of the Arena over a bad line.

use super::relay::{BAD, Faults};
use super::rig::{Guest, Rig, ticket};
use panzerjaeger::net::{Config, Request};
use panzerjaeger::sim::arena::{Arena, Bot, tuning::SKILLS};
use panzerjaeger::sim::multiplayer::{Choice, Game};

fn set(config: &mut Config, name: &str, value: &str) {
    let option = Choice::among(Arena::OPTIONS, name).unwrap();
    config.terms.options[option] = Arena::OPTIONS[option].index_of(value).unwrap();
}

fn autopilot(guest: &mut Guest<Arena>) {
    let mut bot = Bot::new(1, guest.session().seat.unwrap(), &SKILLS[2]);
    guest.hands = Box::new(move |game| Some(bot.command(game.game())));
}

/// Gives the worst error of prediction, and the most bytes a second down and up.
fn eight_play(seed: u64, minutes: &str) -> (f32, usize, usize) {
    let mut rig = Rig::<Arena>::playing(8, BAD, |config| {
        config.seed = seed;
        set(config, "Minutes", minutes);
        set(config, "Kills", "50");
    });
    rig.guests.iter_mut().for_each(autopilot);
    rig.until(|rig| rig.guests.iter().all(|guest| guest.session().results.is_some()));
    rig.run(2);
    assert!(rig.failures().is_empty());
    let results = rig.guests[0].session().results.clone().unwrap();
    let scores = results.scores.clone().map(|entry| entry.unwrap().1);
    assert!(scores.iter().map(|score| score.kills).sum::<u32>() >= 8, "{scores:?}");
    let mut worst = (0.0_f32, 0, 0);
    for (guest, route) in rig.guests.iter().zip(&rig.relay.routes) {
        assert_eq!(
            (guest.game().verdict(), guest.session().scores),
            (Some(results.verdict), scores)
        );
        let errors = &guest.session().errors;
        assert!(errors.count() > 300);
        let error = errors.percentile(0.99).unwrap();
        worst = (
            worst.0.max(error),
            worst.1.max(route.received.peak()),
            worst.2.max(route.sent.peak()),
        );
    }
    worst
}

#[test]
fn eight_clients_agree_predict_well_and_fit_a_modem() {
    let (error, down, up) = eight_play(1, "1");
    assert!(error < 0.5 && down <= 4000 && up <= 2000, "{error} m, {down} down, {up} up");
}

#[test]
#[ignore = "takes a minute"]
fn they_do_so_in_long_matches_on_many_seeds() {
    let figures = Vec::from_iter((1..=10).map(|seed| eight_play(seed, "5")));
    println!("{figures:?}");
    assert!(figures.iter().all(|&(error, down, up)| error < 0.5 && down <= 4000 && up <= 2000));
}

#[test]
fn a_late_joiner_takes_a_bots_place_and_sees_the_burnt_trees() {
    let mut rig = Rig::<Arena>::new(Faults::default(), |config| set(config, "Minutes", "1"));
    rig.join(ticket("First")).unwrap();
    rig.run(50);
    rig.join(ticket("Late")).unwrap();
    rig.until(|rig| rig.guests[0].session().results.is_some());
    rig.run(5);
    let [first, late] = [0, 1].map(|guest| rig.guests[guest].game());
    assert!(first.forest().burnt().iter().any(|&trees| trees != 0));
    assert_eq!(late.forest().burnt(), first.forest().burnt());
    assert_eq!(late.tanks().count(), 8);

    rig.until(|rig| rig.guests.iter().all(|guest| guest.game.is_none()));
    rig.guests.iter().for_each(|guest| guest.session().ask(Request::Ready(true)));
    let waited = rig.until(|rig| rig.guests.iter().all(|guest| guest.game.is_some()));
    assert!(waited < 1.0, "a rematch starts once all ask for it");
    assert_eq!(rig.guests[1].session().round.as_ref().unwrap().setup.seed, 2);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes a minute, and must run alone"]
fn memory_is_flat_over_an_hour_of_matches() {
    let mut rig = Rig::<Arena>::playing(8, BAD, |_| {});
    rig.guests.iter_mut().for_each(autopilot);
    let mut ten_minutes = || {
        for _ in 0..600 {
            rig.run(1);
            rig.log.clear();
            rig.relay.routes.iter_mut().for_each(|route| route.recording.clear());
            rig.guests.iter().for_each(|guest| guest.session().ask(Request::Ready(true)));
        }
        rig.until(|rig| rig.guests.iter().all(|guest| guest.game.is_some()));
        assert!(rig.failures().is_empty());
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next();
        peak.unwrap().parse::<u32>().unwrap()
    };
    let kilobytes = [(); 6].map(|()| ten_minutes());
    println!("the server and its eight clients peaked at {kilobytes:?} KB");
    assert!(kilobytes[5] < kilobytes[1] + 1024);
}
