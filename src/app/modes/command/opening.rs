//! The ways into a war: its page in the menus, the command line and the bench.

use super::director::Director;
use super::{CommandMode, keys};
use crate::app::menus::{Desk, NewGame, Page};
use crate::app::modes::{Mode, Player, Registration, StagedFight, Start, versus};
use crate::app::store::Record;
use anyhow::Result;
use command::rules::{Lesson, War, skirmish};
use content::Assets;
use net::Match;
use sim::multiplayer::{Choice, Game, MAX_PLAYERS};
use sim::terrain::Hour;
use sim::{Difficulty, TICKS_PER_SECOND};
use ui::menu::Form;

pub const REGISTRATION: Registration = Registration {
    name: War::NAME,
    title: "Command",
    tagline: "A war of tanks, helicopters and planes",
    blurb: "Build an army, take the oil, and destroy every other headquarters.",
    start_page,
    levels: 1,
    level_name: "Level",
    own_options: &["--guide"],
    saves: None,
    has_ending: false,
    actions: keys::ACTIONS,
    start,
    bench_scenes: &[
        StagedFight {
            name: "command",
            ticks: STAGED_TICKS,
            start: |assets| stage(assets, 200, MAX_PLAYERS),
        },
        StagedFight {
            name: "command-50",
            ticks: STAGED_TICKS,
            start: |assets| stage(assets, 50, 2),
        },
    ],
};

const BOTS: u8 = 1;
/// The index of funds that buy about as many units as fall.
const STAGED_FUNDS: u8 = 2;
const STAGED_SEED: u64 = 1;
/// A staged battle is joined once missiles fly, and left before it thins out.
const STAGED_LEAD: u32 = 3 * TICKS_PER_SECOND;
pub const STAGED_TICKS: u32 = 4 * TICKS_PER_SECOND;

/// The guided match is on offer until a war has been fought to its end.
fn start_page(mode: &'static Registration, desk: &mut Desk) -> Box<dyn Page> {
    let mut is_new = !desk.store.load_records().iter().any(|entry| entry.mode == mode.name);
    NewGame::page(mode, desk, move |form, options| {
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
        _ => {}
    }
}

fn start(assets: &Assets, start: &Start) -> Result<Box<dyn Mode>> {
    let setup = versus::setup::<War>(start, BOTS)?;
    let mut mode = CommandMode::new(assets, Match::local(&setup), start.player)?;
    if start.options.guide {
        mode.lesson = mode.game.local_mut().map(|war| (Lesson::begin(war), setup));
    }
    Ok(Box::new(mode))
}

fn stage(assets: &Assets, units: usize, sides: usize) -> Result<Box<dyn Mode>> {
    Ok(Box::new(staged(assets, units, sides)?))
}

/// It has at least this many `units` on average.
pub fn staged(assets: &Assets, units: usize, sides: usize) -> Result<CommandMode> {
    let mut setup = skirmish(STAGED_SEED, sides - 1, Difficulty::Hard, Hour::Dusk);
    setup.options[0] = STAGED_FUNDS;
    let mut game = Match::<War>::local(&setup);
    let field = game.local_mut().map(|war| war.stage_battles(units)).unwrap_or_default();
    let mut mode = CommandMode::new(assets, game, Player::Autopilot)?;
    mode.director = Director::over(field, 0.5, mode.game.game().terrain());
    (0..STAGED_LEAD).try_for_each(|_| mode.tick())?;
    Ok(mode)
}

/// Of a war against bots alone. Those with the same opponents compete.
pub fn record(war: &War, won: bool) -> Record {
    let bots = war.sites().iter().filter(|site| site.is_headquarters).count() - 1;
    Record {
        board: format!("1 against {bots} · {}", war.rules().skill.name),
        score: war.score(0).points as u32,
        seconds: war.now() / TICKS_PER_SECOND,
        won,
    }
}
