//! The ways into a war: its page in the menus, the command line and the bench.

use super::camera_control::CameraControl;
use super::{CommandMode, keys};
use crate::rules::{Tutorial, War, skirmish};
use anyhow::Result;
use client::{
    BenchScene, Mode, Online, Player, PlayerData, Record, Registration, Start, StartForm,
    new_game_form, versus,
};
use content::Assets;
use level::terrain::TimeOfDay;
use net::Match;
use sim::multiplayer::{Choice, MAX_PLAYERS, NetGame};
use sim::{Difficulty, TICKS_PER_SECOND};
use ui::menu::Form;

pub const REGISTRATION: Registration = Registration {
    title: "Command",
    tagline: "A war of tanks, helicopters and planes",
    blurb: "Build an army, take the oil, and destroy every other headquarters.",
    start_form,
    own_options: &["guide"],
    actions: keys::ACTIONS,
    online: Some(Online {
        rules: crate::RULES,
        open: |assets, session, player| Some(open(assets, Match::remote(session)?, player)),
    }),
    bench_scenes: &[
        BenchScene {
            name: "command",
            ticks: BENCH_TICKS,
            start: |assets| bench_scene(assets, 200, MAX_PLAYERS),
        },
        BenchScene {
            name: "command-50",
            ticks: BENCH_TICKS,
            start: |assets| bench_scene(assets, 50, 2),
        },
    ],
    ..Registration::new(War::NAME, start)
};

const BOTS: u8 = 1;
/// The index of funds that buy about as many units as fall.
const BENCH_FUNDS: u8 = 2;
const BENCH_SEED: u64 = 1;
/// A staged battle is joined once missiles fly, and left before it thins out.
const BENCH_LEAD: u32 = 3 * TICKS_PER_SECOND;
pub const BENCH_TICKS: u32 = 4 * TICKS_PER_SECOND;

/// The guided match is on offer until a war has been fought to its end.
fn start_form(data: PlayerData) -> StartForm {
    let mut is_new = data.records.is_empty();
    new_game_form(data, move |form, options| {
        options.guide |= std::mem::take(&mut is_new);
        options.guide ^= form.switch("Guided match first", options.guide);
        form.help("Two minutes that teach the controls. You can skip it");
        versus::rows::<War>(form, options, BOTS, explain);
    })
}

fn explain(form: &mut Form, choice: &Choice, _: usize) {
    match choice.name {
        "Funds" => form.help("What each side starts with. A tank costs 100"),
        "Minutes" => form.help("When time is up, the soundest headquarters wins"),
        "Teams" => form.help("Alliances to share the sides among. They win together"),
        _ => {}
    }
}

fn start(assets: &Assets, start: &Start) -> Result<Box<dyn Mode>> {
    let setup = versus::setup::<War>(start, BOTS)?;
    let mut mode = CommandMode::new(assets, Match::local(&setup), start.player)?;
    if start.options.guide {
        mode.tutorial = mode.game.local_mut().map(|war| (Tutorial::begin(war), setup));
    }
    Ok(Box::new(mode))
}

fn open(assets: &Assets, game: Match<War>, player: Player) -> Result<Box<dyn Mode>> {
    Ok(Box::new(CommandMode::new(assets, game, player)?))
}

fn bench_scene(assets: &Assets, units: usize, sides: usize) -> Result<Box<dyn Mode>> {
    Ok(Box::new(bench_battle(assets, units, sides)?))
}

/// It has at least this many `units` on average.
pub fn bench_battle(assets: &Assets, units: usize, sides: usize) -> Result<CommandMode> {
    let mut setup = skirmish(BENCH_SEED, sides - 1, Difficulty::Hard, TimeOfDay::Dusk);
    setup.options[0] = BENCH_FUNDS;
    let mut game = Match::<War>::local(&setup);
    let field = game.local_mut().map(|war| war.deploy_battles(units)).unwrap_or_default();
    let mut mode = CommandMode::new(assets, game, Player::Autopilot)?;
    mode.camera_control = CameraControl::over(field, 0.5, mode.game.game().terrain());
    (0..BENCH_LEAD).try_for_each(|_| mode.tick())?;
    Ok(mode)
}

/// Of a war against bots alone. Those with the same opponents compete.
pub fn record(war: &War, won: bool) -> Record {
    let (sides, allies) = (war.sides().count(), war.allies(0).count());
    let teams = war.options().teams.filter(|&teams| teams > 2 && war.has_alliances());
    let split = teams.map(|teams| format!(" · {teams} teams")).unwrap_or_default();
    Record {
        board: format!("{allies} against {}{split} · {}", sides - allies, war.options().skill.name),
        score: war.score(0).points as u32,
        seconds: war.now() / TICKS_PER_SECOND,
        won,
    }
}
