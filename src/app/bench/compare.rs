//! `--compare`: sets a new run beside an earlier one.

use super::facts::{Fact, facts};
use super::report::Report;
use super::score::{Scores, points_text};
use super::{summary, sweep};
use files::text::printable;
use std::fmt;

pub struct Comparison<'a> {
    pub then: &'a Report,
    pub now: &'a Report,
}

impl Comparison<'_> {
    fn write_conditions(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let facts = facts(&[self.then, self.now]);
        for (index, (heading, run)) in
            [("Then:", self.then), ("Now: ", self.now)].iter().enumerate()
        {
            write!(f, "\n{heading} ")?;
            run.label.iter().try_for_each(|label| write!(f, "{}: ", printable(label)))?;
            write!(f, "{}, {}", summary::processor(run), summary::picture(run))?;
            for fact in facts.iter().filter(|it| it.differs() && !it.is_always_stated()) {
                write!(f, ", {}", fact.phrase(index))?;
            }
        }
        let mut list = |heading: &str, holds: fn(&&Fact) -> bool| {
            let names = Vec::from_iter(facts.iter().filter(holds).map(|fact| fact.name.as_str()));
            if names.is_empty() { Ok(()) } else { write!(f, "\n{heading}: {}", names.join(", ")) }
        };
        list("They differ in", |fact| fact.differs())?;
        list("Not recorded then", |fact| !fact.is_recorded())
    }

    fn write_scenes(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n\nscene             then ms   now ms   speed  pictures")?;
        for new in &self.now.scenes {
            write!(f, "\n{:<16}", new.name)?;
            let Some(old) = self.then.scene(&new.name) else {
                write!(f, "{:>9}{:>9.2}", "-", new.median_ms)?;
                continue;
            };
            let pictures = if old.frame_hash == new.frame_hash { "same" } else { "differ" };
            let (old, new) = (old.median_ms, new.median_ms);
            write!(f, "{old:>9.2}{new:>9.2}{:>7.2}x  {pictures}", old / new)?;
        }
        Ok(())
    }

    fn write_sweeps(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = sweep::shared_scenes(&[self.then, self.now]);
        if names.is_empty() || self.then.sweep.is_empty() || self.now.sweep.is_empty() {
            return Ok(());
        }
        let [then, now] = [self.then, self.now].map(|run| sweep::scaling(&run.sweep, &names));
        write!(f, "\n\nback end  threads   speed  speed-up then     now")?;
        for new in &now {
            let old = then.iter().find(|old| (old.simd, old.threads) == (new.simd, new.threads));
            let [speed, old_gain, new_gain] =
                [old.map(|old| new.rate / old.rate), old.and_then(|old| old.speedup), new.speedup]
                    .map(|ratio| ratio.map_or("-".into(), |ratio| format!("{ratio:.2}x")));
            write!(f, "\n{:<10}{:>7}{speed:>8}{old_gain:>15}{new_gain:>8}", new.simd, new.threads)?;
        }
        Ok(())
    }

    fn write_scores(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { then, now } = self;
        if then.scores.all_threads.is_none() || now.scores.all_threads.is_none() {
            return Ok(());
        } else if !then.scores_compare_with(now) {
            return write!(f, "\n\nThe scores come from different work, and do not compare.");
        }
        write!(f, "\n\nScores, always at {}", summary::scored_work(now))?;
        let pairs = then.scores.each().into_iter().zip(now.scores.each());
        for (name, pair) in Scores::NAMES.into_iter().zip(pairs) {
            let (Some(old), Some(new)) = pair else { continue };
            let change = (new.points / old.points - 1.0) * 100.0;
            let remark = if old.agrees_with(new) { ", which is within the spread" } else { "" };
            let [old, new] = [old.points, new.points].map(points_text);
            write!(f, "\n{name:<12}{old:>7} then, {new} now: {change:+.1}%{remark}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_conditions(f)?;
        if !self.now.scenes.is_empty() {
            self.write_scenes(f)?;
        }
        self.write_sweeps(f)?;
        self.write_scores(f)
    }
}
