//! Sets up a match against bots, for any mode that can also be played online.

use crate::{GameOptions, Start};
use anyhow::{Error, Result};
use sim::multiplayer::{Choice, MAX_PLAYERS, NetGame, Occupant, Setup};
use ui::menu::Form;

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
    for choice in
        G::PICK.iter().chain(G::OPTIONS).filter(|choice| choice.values != Choice::SKILL.values)
    {
        let mut index = chosen(options, choice).unwrap_or(choice.default).into();
        if form.choice(choice.name, choice.values.iter(), &mut index) {
            options.set.retain(|(name, _)| name != choice.name);
            options.set.push((choice.name.into(), choice.values[index].into()));
        }
        explain(form, choice, index);
    }
    let mut fewer = usize::from(options.bots.unwrap_or(usual_bots).saturating_sub(1));
    if form.choice("Bots", 1..MAX_PLAYERS, &mut fewer) {
        options.bots = Some(fewer as u8 + 1);
    }
    form.heading("Start");
}

fn chosen(options: &GameOptions, choice: &Choice) -> Result<u8> {
    let given = options.set.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(choice.name));
    let Some((_, wanted)) = given else {
        let difficulty = options.difficulty.filter(|_| choice.values == Choice::SKILL.values);
        return Ok(difficulty.map_or(choice.default, |difficulty| difficulty as u8));
    };
    choice.index_of(wanted).map_err(Error::msg)
}
