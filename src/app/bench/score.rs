//! The three headline numbers, each the median of many short rounds.

use super::plan::Plan;
use super::progress::Progress;
use super::workload::{Drawn, Workload};
use crate::app::timing::{median, percentile, timed_renderer};
use anyhow::Result;
use raster::Renderer;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// Every round draws the same frames, so a slow machine can stop early and still be compared.
const LEAST_ROUNDS: usize = 3;
/// The spread holds this many of every hundred rounds.
const PERCENT_WITHIN_SPREAD: usize = 90;
/// Runs differ in ways that no one run can see, such as where their memory lies.
const LEAST_SPREAD_PERCENT: f64 = 2.0;
/// A few rounds may agree by luck. This falls with the square root of their number.
const SPREAD_PERCENT_OF_ONE_ROUND: f64 = 10.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The median of the rounds.
    pub points: f64,
    pub spread_percent: f64,
    pub rounds: Vec<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scores {
    pub one_thread: Option<Score>,
    pub all_threads: Option<Score>,
    pub game: Option<Score>,
}

impl Score {
    /// There is none without a round.
    pub fn of_rounds(rounds: &[f64]) -> Option<Self> {
        let points = (!rounds.is_empty()).then(|| median(rounds.iter().copied()))?;
        let errors = rounds.iter().map(|round| (round - points).abs() / points * 100.0);
        let least =
            LEAST_SPREAD_PERCENT.max(SPREAD_PERCENT_OF_ONE_ROUND / (rounds.len() as f64).sqrt());
        let spread_percent = percentile(errors, PERCENT_WITHIN_SPREAD).max(least);
        Some(Self { points, spread_percent, rounds: rounds.into() })
    }

    /// Whether their spreads overlap.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let margin = |score: &Self| score.points * score.spread_percent / 100.0;
        (self.points - other.points).abs() <= margin(self) + margin(other)
    }
}

impl Scores {
    pub const NAMES: [&str; 3] = ["One thread", "All threads", "Game"];

    pub fn of_rounds(rounds: [&[f64]; 3]) -> Self {
        let [one_thread, all_threads, game] = rounds.map(Score::of_rounds);
        Self { one_thread, all_threads, game }
    }

    /// In the order of [`Self::NAMES`].
    pub fn each(&self) -> [Option<&Score>; 3] {
        [&self.one_thread, &self.all_threads, &self.game].map(Option::as_ref)
    }
}

/// As many digits as are worth reading.
pub fn points_text(points: f64) -> String {
    format!("{points:.*}", [10.0, 100.0].into_iter().filter(|&limit| points < limit).count())
}

/// Takes rounds a few at a time, so that they can be spread over a whole run. A slow spell of the
/// machine then falls on all three scores alike, and shows in their spreads.
pub struct Scorer {
    workload: Workload,
    all_threads: Renderer,
    /// None if that is the same.
    one_thread: Option<Renderer>,
    rounds: [Vec<f64>; 3],
    allowed: Duration,
    spent: Duration,
}

impl Scorer {
    pub fn new(plan: &Plan) -> Result<Self> {
        Ok(Self {
            workload: Workload::new(plan.preset)?,
            all_threads: plan.renderer()?,
            one_thread: (plan.threads > 1).then(|| timed_renderer(plan.backend, 1)).transpose()?,
            rounds: Default::default(),
            allowed: plan.score_time,
            spent: Duration::ZERO,
        })
    }

    /// Goes on until this share of all the rounds is done.
    pub fn advance_to(&mut self, share: f64, progress: &mut Progress) -> Result<()> {
        let least = (LEAST_ROUNDS as f64 * share) as usize;
        while self.rounds[0].len() < least || self.spent < self.allowed.mul_f64(share) {
            let start = Instant::now();
            let Self { workload, all_threads, one_thread, .. } = self;
            let poll = &mut |_: Drawn| progress.poll();
            let one =
                one_thread.as_mut().map(|it| workload.time_synthetic(it, poll)).transpose()?;
            let all = workload.time_synthetic(all_threads, poll)?;
            let round = [one.unwrap_or(all), all, workload.time_game(all_threads, poll)?];
            self.rounds.iter_mut().zip(round).for_each(|(rounds, points)| rounds.push(points));
            self.spent += start.elapsed();
            progress.show_scores(
                &self.scores(),
                &mut self.all_threads,
                &mut self.workload.canvas,
            )?;
        }
        Ok(())
    }

    pub fn scores(&self) -> Scores {
        Scores::of_rounds(self.rounds.each_ref().map(Vec::as_slice))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summed_up(rounds: &[&[f64]]) -> (f64, f64) {
        Score::of_rounds(&rounds.concat()).map(|it| (it.points, it.spread_percent)).unwrap()
    }

    #[test]
    fn a_few_disturbed_rounds_move_neither_the_score_nor_its_spread() {
        assert_eq!(summed_up(&[&[200.0; 48], &[20.0, 90.0]]), (200.0, LEAST_SPREAD_PERCENT));
    }

    #[test]
    fn a_slow_spell_widens_the_spread_to_hold_a_run_that_falls_wholly_in_one() {
        assert_eq!(summed_up(&[&[200.0; 16], &[175.0; 4]]), (200.0, 12.5));
    }

    #[test]
    fn a_few_rounds_claim_little_however_well_they_agree() {
        assert_eq!(summed_up(&[&[200.0; 4]]), (200.0, 5.0));
    }
}
