//! Games from start to end. The long versions run with
//! `cargo test --release --lib whole_games -- --ignored --nocapture`.

use super::*;
use sim::rng::Rng;
use sim::testing::wild_number;

const HOUR: f32 = 3600.0;

fn autoplay(seed: u64, difficulty: Difficulty) -> Campaign {
    let (mut game, mut pilot) = (Campaign::new(seed, difficulty, 1), Autopilot::new(seed));
    while !matches!(game.phase(), Phase::Won | Phase::Lost) {
        assert!(game.ticks() < ticks_in(HOUR), "seed {seed} never ends");
        game.tick(&pilot.command(&game));
        assert_valid(&game);
    }
    assert!(!game.cheated());
    game
}

fn wins(seeds: u64, difficulty: Difficulty) -> usize {
    let games = (0..seeds).map(|seed| autoplay(seed, difficulty));
    let won: Vec<_> = games.filter(|game| game.phase() == Phase::Won).collect();
    assert!(won.iter().all(|game| (game.first_level(), game.level()) == (1, LEVELS)));
    let minutes = won.iter().map(|game| game.total().seconds() / 60.0).sum::<f32>();
    println!(
        "{difficulty:?}: {} of {seeds} won, in {:.1} minutes each",
        won.len(),
        minutes / won.len().max(1) as f32
    );
    won.len()
}

/// A restless player, whose numbers are now and then absurd.
fn random_command(rng: &mut Rng) -> Command {
    let [forward, strafe, yaw, pitch, thrust] =
        [2.0, 1.0, 10.0, 1.0, 2.0].map(|limit| wild_number(rng, limit));
    Command {
        forward,
        strafe,
        yaw,
        pitch,
        thrust,
        fire: rng.chance(0.3),
        jump: rng.chance(0.2),
        lay_mine: rng.chance(0.03),
        lay_dynamite: rng.chance(0.03),
        toggle_periscope: rng.chance(0.05),
        zoom: rng.int(-128, 127) as i8,
        cheat: rng.chance(0.02),
        advance: rng.chance(0.5),
        aim: rng.chance(0.3),
        weapon: rng.pick(Weapon::ALL),
        cycle_weapon: rng.int(-128, 127) as i8,
        restart: rng.chance(0.01).then_some(Restart::Checkpoint),
    }
}

fn play_at_random(seed: u64, seconds: f32) -> u64 {
    let difficulty = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard][(seed % 3) as usize];
    let mut game = Campaign::new(seed, difficulty, 1 + (seed % 4) as u8);
    let (mut rng, mut command) = (Rng::new(seed, 9), idle());
    for _ in 0..ticks_in(seconds) {
        if rng.chance(0.04) {
            command = random_command(&mut rng);
        }
        game.tick(&command);
        assert_valid(&game);
        if game.outcome(0) != Outcome::Running {
            game = Campaign::new(rng.seed(), difficulty, game.first_level());
        }
    }
    game.state_hash()
}

#[test]
fn the_autopilot_wins_on_easy_and_less_often_on_hard() {
    assert_eq!(wins(4, Difficulty::Easy), 4);
    assert!(wins(4, Difficulty::Hard) <= 2);
}

#[test]
#[ignore = "plays 150 whole games"]
fn the_autopilot_wins_45_of_50_on_easy_and_under_half_on_hard() {
    let [easy, normal, hard] =
        [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|level| wins(50, level));
    assert!(easy >= 45 && easy >= normal && normal > hard && hard < 25);
}

#[test]
fn a_player_who_stands_still_loses() {
    for seed in 0..10 {
        let mut game = Campaign::new(seed, Difficulty::Easy, 1);
        let go_on = Command { advance: true, ..idle() };
        hold_until(&mut game, go_on, 900.0, |game| game.phase() == Phase::Lost);
    }
}

#[test]
fn the_state_hash_follows_the_seed_and_the_commands() {
    assert_eq!(
        autoplay(7, Difficulty::Hard).state_hash(),
        autoplay(7, Difficulty::Hard).state_hash()
    );
    assert_eq!(play_at_random(3, 60.0), play_at_random(3, 60.0));
    let after = |seed, command| {
        let mut game = Campaign::new(seed, Difficulty::Normal, 1);
        game.tick(&command);
        game.state_hash()
    };
    assert_ne!(after(1, idle()), after(2, idle()));
    assert_ne!(after(1, idle()), after(1, Command { forward: 0.01, ..idle() }));
}

#[test]
fn minutes_of_random_commands_break_nothing() {
    for seed in 0..12 {
        play_at_random(seed, 180.0);
    }
}

#[test]
#[ignore = "plays for twenty hours of game time"]
fn an_hour_of_random_commands_on_each_of_20_seeds_breaks_nothing() {
    for seed in 0..20 {
        play_at_random(seed, HOUR);
    }
}

#[test]
fn the_staged_fights_keep_tanks_and_explosions_in_view_throughout() {
    for (fight, level, least_explosions, least_mines) in
        [(Fight::Typical, 1, 1, 0), (Fight::Worst, 4, 3, 30)]
    {
        let (mut game, mut pilot) = fight.start();
        let (mut watched, mut explosions, mut mines) = (0, [0; 6], 0);
        for tick in 0..Fight::TICKS {
            game.tick(&pilot.command(&game));
            assert_eq!((game.phase(), game.level()), (Phase::Playing, level));
            let (eye, ahead) = (game.player().eye(), angle::heading(game.player().yaw));
            let in_view =
                |at: Vec3| (at - eye).normalize().dot(ahead) > 0.75 && game.world().sees(eye, at);
            let seen =
                |e: &Event| matches!(e, Event::Explosion { position, .. } if in_view(*position));
            watched += u32::from(game.enemies().iter().any(|tank| in_view(tank.hull().centre())));
            explosions[(tick * 6 / Fight::TICKS) as usize] += count(game.events(), seen);
            mines += count(game.events(), |event| seen(event) && is_mine_explosion(event));
        }
        assert!(watched > Fight::TICKS * 9 / 10, "{fight:?}: {watched}");
        assert!(explosions.iter().all(|&n| n >= least_explosions), "{fight:?}: {explosions:?}");
        assert!(mines >= least_mines, "{fight:?}: {mines}");
    }
}
