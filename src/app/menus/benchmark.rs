//! The page that starts the benchmark, and the page of its results.

use super::{Page, PageContext, Request, Transition};
use crate::app::bench::{Preset, Report, Scores, points_text};
use crate::app::timing::{mean, mean_of_top_percent};
use chrono::{DateTime, Local};
use files::text::printable;
use std::fmt::Display;
use ui::menu::{Form, Framing, SLOTS};

const BLURB: &str = "Plays a fight from every game, and scores this machine on one thread, on all of \
    them, and in a tank battle. It takes about two minutes. Close other programs first.";

#[derive(Default)]
pub struct Benchmark {
    /// In [`Preset::ALL`].
    preset: usize,
}

impl Page for Benchmark {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        let mut next = None;
        form.title(Framing::Page, "Benchmark");
        form.note(BLURB);
        if form.button("Run") {
            next = Some(Transition::Request(Request::Benchmark(Preset::ALL[self.preset])));
        }
        form.help("Esc stops it, or Start on a gamepad");
        form.choice("Preset", ["Standard", "1080p"].into_iter(), &mut self.preset);
        form.help(match Preset::ALL[self.preset] {
            Preset::Standard => "Scored at 640x480, for any machine",
            Preset::FullHd => "1920x1080 and heavier, for many cores",
        });
        if form.button("Results") {
            next = Transition::open(BenchmarkResults::new(context.store.load_benchmarks()));
        }
        form.help("The earlier runs on this machine");
        form.back().then_some(Transition::Close).or(next)
    }
}

pub struct BenchmarkResults {
    /// The newest first.
    runs: Vec<Report>,
    run: usize,
    /// The one that is graphed, counted from 1, or 0 for all of them.
    scene: usize,
}

impl BenchmarkResults {
    pub fn new(runs: Vec<Report>) -> Self {
        Self { runs, run: 0, scene: 0 }
    }

    fn list_scores(&mut self, form: &mut Form) {
        if form.choice("Run", self.runs.iter().map(name), &mut self.run) {
            self.scene = 0;
        }
        let run = &self.runs[self.run];
        form.help(printable(&format!("The {} preset · {}", run.preset().name(), run.cpu)));
        let caption = |headline: usize| match run.scores.each()[headline] {
            Some(score) => format!("{} ±{:.0}%", Scores::NAMES[headline], score.spread_percent),
            None => Scores::NAMES[headline].into(),
        };
        form.figures(cells(&points(run)), cells(&std::array::from_fn(caption)));
    }

    fn list_frame_times(&mut self, form: &mut Form) {
        let run = &self.runs[self.run];
        let names = (0..run.scenes.len() + 1).map(|index| match index.checked_sub(1) {
            Some(scene) => printable(&run.scenes[scene].name),
            None => "All scenes".into(),
        });
        form.choice("Frame times", names, &mut self.scene);
        let shown = self.scene.checked_sub(1).map_or(&run.scenes[..], |it| &run.scenes[it..=it]);
        let times = Vec::from_iter(shown.iter().flat_map(|scene| &scene.frame_ms).copied());
        form.help(printable(&format!("{}, {} quality", run.size, run.quality)));
        form.graph("ms", times.iter().map(|&ms| ms as f32));
        if !times.is_empty() {
            let rates = [mean(&times), mean_of_top_percent(&times)];
            let [mean, low] = rates.map(|ms| points_text(1000.0 / ms));
            form.note(format_args!("Mean {mean} fps · slowest 1% {low} fps"));
        }
    }

    /// Those whose scores compare with the one shown.
    fn list_other_runs(&self, form: &mut Form) {
        let shown = &self.runs[self.run];
        let others = self.runs.iter().enumerate().filter(|(index, _)| *index != self.run);
        let mut others = others.filter(|(_, run)| run.scores_compare_with(shown)).peekable();
        if others.peek().is_some() {
            let title = if self.run == 0 { "Earlier runs" } else { "Other runs" };
            form.columns(title, [&"One", &"All", &"Game"]);
        }
        for (_, run) in others {
            form.cells(name(run), cells(&points(run)));
            form.help(printable(&format!("{} · {} x{}", run.cpu, run.simd, run.threads)));
        }
    }
}

impl Page for BenchmarkResults {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, "Results");
        if self.runs.is_empty() {
            form.note("None yet. Run the benchmark, and its scores will stand here.");
        } else {
            self.list_scores(form);
            form.gap();
            self.list_frame_times(form);
            self.list_other_runs(form);
        }
        form.back().then_some(Transition::Close)
    }
}

/// Its label, or its local date and time.
fn name(run: &Report) -> String {
    let date = || {
        let date = DateTime::parse_from_rfc3339(run.date.as_ref()?).ok()?;
        Some(date.with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string())
    };
    printable(&run.label.clone().or_else(date).unwrap_or_else(|| "Undated".into()))
}

fn points(run: &Report) -> [String; SLOTS] {
    run.scores.each().map(|score| score.map_or("-".into(), |score| points_text(score.points)))
}

fn cells(texts: &[String; SLOTS]) -> [&dyn Display; SLOTS] {
    texts.each_ref().map(|text| text as &dyn Display)
}
