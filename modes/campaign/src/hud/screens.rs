//! The screens after a level, after a death and at the end of the game.

use super::{Keys, wording};
use crate::rules::{Campaign, Phase};
use sim::{LevelGame, Stats};
use ui::canvas::Canvas;
use ui::palette::{AMBER, GREEN, MUTED, RED, TEXT};
use ui::panel;
use ui::report::{Form, TALLY_ROWS, count, headline};

pub fn draw(canvas: &mut Canvas, game: &Campaign, keys: &Keys) {
    let title = match game.phase() {
        Phase::Playing => return,
        Phase::LevelCleared => ("Level cleared", GREEN),
        Phase::Dead => ("You were killed", RED),
        Phase::Won => ("Victory", AMBER),
        Phase::Lost => ("Game over", RED),
    };
    headline(canvas, title, panel::top(canvas), game.phase_seconds(), |canvas| {
        let form = match game.phase() {
            Phase::Dead => lives(canvas, game),
            Phase::LevelCleared => report(canvas, game, game.stats()),
            _ => report(canvas, game, &game.total()),
        };
        form.prompt(game.can_advance().then_some(&keys.advance));
    });
}

fn lives<'a, 'b>(canvas: &'a mut Canvas<'b>, game: &Campaign) -> Form<'a, 'b> {
    let mut form = Form::new(canvas, 2.0);
    form.line(TEXT, count(game.lives().into(), "life left", "lives left"));
    form.line(
        MUTED,
        count(game.tanks_left(), "tank is still out there", "tanks are still out there"),
    );
    form
}

fn report<'a, 'b>(canvas: &'a mut Canvas<'b>, game: &Campaign, stats: &Stats) -> Form<'a, 'b> {
    let mut form = Form::new(canvas, 1.0 + TALLY_ROWS + f32::from(u8::from(game.cheated())));
    let (place, difficulty) = (wording::briefing(game.level()).place, game.difficulty());
    match game.phase() {
        Phase::Won => form.line(TEXT, format_args!("The commander has fallen · {difficulty:?}")),
        _ => form.line(TEXT, format_args!("{place} · {difficulty:?}")),
    }
    form.tally("Tanks destroyed", stats, game.score());
    if game.cheated() {
        form.line(RED, "A cheat was used: the record is void");
    }
    form
}
