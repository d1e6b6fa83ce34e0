//! Sets up a match against bots, for any mode that can also be played online.

use crate::{GameOptions, Start};
use anyhow::{Error, Result};
use sim::Difficulty;
use sim::multiplayer::{Choice, MAX_OPTIONS, MAX_PLAYERS, NetGame, Occupant, Setup};
use ui::menu::{Form, Preview};

/// The player has the first seat.
pub fn setup<G: NetGame>(&Start { options, seed, .. }: &Start, usual_bots: u8) -> Result<Setup> {
    let mut setup = Setup { seed, ..Setup::default() };
    for (value, choice) in setup.options.iter_mut().zip(G::OPTIONS) {
        *value = chosen(options, choice)?;
    }
    let pick = G::PICK.map_or(Ok(0), |choice| chosen(options, &choice))?;
    setup.seats[0] = Occupant::Person { pick };
    setup.seats[1..=usize::from(options.bots.unwrap_or(usual_bots))].fill(Occupant::Bot);
    Ok(setup)
}

/// A start page's rows for all but the difficulty. `explain` may add a line of help to each.
pub fn rows<G: NetGame>(
    form: &mut Form,
    options: &mut GameOptions,
    usual_bots: u8,
    explain: impl Fn(&mut Form, &Choice, usize),
) {
    let (pick, indices) = (G::PICK, indices(options, G::OPTIONS));
    let applying = G::OPTIONS.iter().enumerate().filter(|(n, choice)| {
        choice.values != Choice::SKILL.values && G::option_applies(*n, &indices)
    });
    for choice in pick.iter().chain(applying.map(|(_, choice)| choice)) {
        let mut index = index(options, choice).into();
        if form.choice(choice.name, choice.values.iter(), &mut index) {
            choose(options, choice, index as u8);
        }
        explain(form, choice, index);
    }
    let mut fewer = usize::from(options.bots.unwrap_or(usual_bots).saturating_sub(1));
    if form.choice("Bots", 1..MAX_PLAYERS, &mut fewer) {
        options.bots = Some(fewer as u8 + 1);
    }
    form.heading("Start");
}

/// What a start page has chosen, for the mode's [`Showcase`](crate::Showcase).
pub fn preview<G: NetGame>(options: &GameOptions) -> Preview {
    let pick = G::PICK.map_or(0, |choice| index(options, &choice));
    let options = indices(options, G::OPTIONS);
    let colour = G::team_of(&options, 0, Occupant::Person { pick }).map_or(0, |team| team.colour);
    Preview { mode: G::NAME, options, pick, colour, is_optional: false }
}

/// Sets `choice` to its value at `index`.
pub fn choose(options: &mut GameOptions, choice: &Choice, index: u8) {
    if choice.values == Choice::SKILL.values {
        let skills = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
        options.difficulty = Some(skills[choice.valid(index)]);
    } else {
        options.set.retain(|(name, _)| !name.eq_ignore_ascii_case(choice.name));
        options.set.push((choice.name.into(), choice.values[choice.valid(index)].into()));
    }
}

/// Of the value that `options` give `choice`, or else of its default.
pub fn index(options: &GameOptions, choice: &Choice) -> u8 {
    chosen(options, choice).unwrap_or(choice.default)
}

/// For [`Setup::options`].
pub fn indices(options: &GameOptions, choices: &[Choice]) -> [u8; MAX_OPTIONS] {
    std::array::from_fn(|n| choices.get(n).map_or(0, |choice| index(options, choice)))
}

fn chosen(options: &GameOptions, choice: &Choice) -> Result<u8> {
    let given = options.set.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(choice.name));
    let Some((_, wanted)) = given else {
        let difficulty = options.difficulty.filter(|_| choice.values == Choice::SKILL.values);
        return Ok(difficulty.map_or(choice.default, |difficulty| difficulty as u8));
    };
    choice.index_of(wanted).map_err(Error::msg)
}
