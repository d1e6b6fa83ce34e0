//! The screens of a game of levels and lives: after a level, after a death, and at the end.

use super::canvas::Canvas;
use super::format::count;
use super::palette::{AMBER, GREEN, MUTED, RED, TEXT};
use super::report::{Report, STATS_ROWS, headline};
use sim::{LevelGame, Phase};

pub struct LevelScreen<'a> {
    /// For a cleared level, a death, a won game and a lost game.
    pub titles: [&'a str; 4],
    /// It stands over the figures, before the difficulty.
    pub subtitle: &'a str,
    pub kills_label: &'a str,
    /// The words after each number, in the singular and the plural.
    pub lives_label: [&'a str; 2],
    pub enemies_label: [&'a str; 2],
    pub enemies_left: u32,
    pub cheated: bool,
    /// The names of the keys that go on.
    pub advance: &'a str,
}

impl LevelScreen<'_> {
    /// Covers the picture down to `bottom`, unless the game is being played.
    pub fn draw(&self, canvas: &mut Canvas, game: &impl LevelGame, bottom: f32) {
        let [cleared, dead, won, lost] = self.titles;
        let (title, stats) = match game.phase() {
            Phase::Playing => return,
            Phase::LevelCleared => ((cleared, GREEN), Some(*game.stats())),
            Phase::Dead => ((dead, RED), None),
            Phase::Won => ((won, AMBER), Some(game.total())),
            Phase::Lost => ((lost, RED), Some(game.total())),
        };
        let rows = stats.map_or(2.0, |_| 1.0 + STATS_ROWS + f32::from(self.cheated));
        headline(canvas, title, bottom, game.phase_seconds(), |canvas| {
            let mut report = Report::new(canvas, rows);
            if let Some(stats) = &stats {
                report.line(TEXT, format_args!("{} · {:?}", self.subtitle, game.difficulty()));
                report.stats(self.kills_label, stats, game.total().score());
                if self.cheated {
                    report.cheated();
                }
            } else {
                let ([life, lives], [enemy, enemies]) = (self.lives_label, self.enemies_label);
                report.line(TEXT, count(game.lives().into(), life, lives));
                if self.enemies_left > 0 {
                    report.line(MUTED, count(self.enemies_left, enemy, enemies));
                }
            }
            report.prompt(game.can_advance().then_some(self.advance));
        });
    }
}
