//! The figures of `--report`, with a column for each run.

use super::facts::{Fact, UNRECORDED, facts};
use super::lineup::{Lineup, once_each};
use super::report::{Report, SceneReport, StressReport};
use super::score::Scores;
use super::summary::{scored_work, threads};
use super::sweep::{self, Scaling};
use files::text::printable;

pub struct Table {
    pub names: Vec<String>,
    pub sections: Vec<Section>,
    /// What the runs have in common. The cells of a row are alike, or empty.
    pub shared: Vec<Section>,
}

pub struct Section {
    pub title: String,
    pub rows: Vec<(String, Vec<Cell>)>,
}

#[derive(Clone)]
pub enum Cell {
    Empty,
    Text(String),
    Number(Number),
}

#[derive(Clone, Copy)]
pub struct Number {
    pub value: f64,
    pub decimals: usize,
    /// Over that of the first run in the row.
    pub speed: Option<f64>,
}

/// How a row's values turn into speeds, if they do.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Rate,
    Time,
    Other,
}

impl Table {
    pub fn new(lineup: &Lineup) -> Self {
        let (differing, alike): (Vec<_>, _) =
            facts(&lineup.runs).into_iter().partition(Fact::differs);
        let (in_all, in_some) = alike.into_iter().partition(Fact::is_recorded);
        let mut shared = vec![
            fact_section("In all", in_all, None),
            fact_section("In the runs that record them", in_some, None),
        ];
        shared.retain(|section| !section.rows.is_empty());
        let mut setup = fact_section("Where they differ", differing, Some(UNRECORDED));
        setup.add("date", lineup.runs.iter().map(|run| text(run.date.as_deref())));
        let mut sections = vec![setup];
        sections.extend(lineup.score_groups().iter().map(|group| score_section(lineup, group)));
        sections.extend(scene_sections(lineup));
        sections.extend(sweep_sections(lineup));
        sections.push(stress_section(&lineup.runs));
        sections.retain(|section| !section.rows.is_empty());
        Self { names: lineup.names.clone(), sections, shared }
    }
}

impl Section {
    fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), rows: Vec::new() }
    }

    /// A row with nothing in it is left out.
    fn add(&mut self, name: &str, cells: impl Iterator<Item = Cell>) {
        let cells = Vec::from_iter(cells);
        if cells.iter().any(|cell| !matches!(cell, Cell::Empty)) {
            self.rows.push((printable(name), cells));
        }
    }

    fn add_numbers(
        &mut self,
        name: &str,
        measure: Measure,
        decimals: usize,
        values: impl Iterator<Item = Option<f64>>,
    ) {
        let mut first = None;
        let mut number = |value: f64| {
            let ratio = first.filter(|_| measure != Measure::Other).map(|first: f64| value / first);
            first.get_or_insert(value);
            let speed = ratio.map(|it| if measure == Measure::Time { it.recip() } else { it });
            Cell::Number(Number { value, decimals, speed })
        };
        self.add(name, values.map(|value| value.map_or(Cell::Empty, &mut number)));
    }
}

fn text(text: Option<&str>) -> Cell {
    text.map_or(Cell::Empty, |text| Cell::Text(printable(text)))
}

fn fact_section(title: &str, facts: Vec<Fact>, unrecorded: Option<&str>) -> Section {
    let mut section = Section::new(title);
    for Fact { name, values, .. } in facts {
        section.add(&name, values.iter().map(|value| text(value.as_deref().or(unrecorded))));
    }
    section
}

fn score_section(lineup: &Lineup, group: &[usize]) -> Section {
    let mut section = Section::new(format!("Scores at {}", scored_work(lineup.runs[group[0]])));
    for (headline, name) in Scores::NAMES.into_iter().enumerate() {
        let scores = lineup
            .runs
            .iter()
            .enumerate()
            .map(|(index, run)| run.scores.each()[headline].filter(|_| group.contains(&index)));
        section.add_numbers(name, Measure::Rate, 1, scores.clone().map(|it| Some(it?.points)));
        let spreads = scores.map(|it| Some(it?.spread_percent));
        section.add_numbers(&format!("{name}, spread %"), Measure::Other, 1, spreads);
    }
    section
}

fn scene_sections(lineup: &Lineup) -> [Section; 4] {
    let times = |title: &str, time: fn(&SceneReport) -> Option<f64>| {
        let mut section = Section::new(title);
        for name in lineup.scenes() {
            let times = lineup.runs.iter().map(|run| time(run.scene(name)?));
            section.add_numbers(name, Measure::Time, 3, times);
        }
        section
    };
    let mut pictures = Section::new("Scenes whose pictures differ, by their hashes");
    for name in lineup.scenes() {
        let hashes = lineup.runs.iter().map(|run| Some(run.scene(name)?.frame_hash.as_str()));
        if once_each(hashes.clone().flatten()).len() > 1 {
            pictures.add(name, hashes.map(text));
        }
    }
    [
        times("Median frame, ms", |scene| Some(scene.median_ms)),
        times("99th percentile, ms", |scene| Some(scene.p99_ms)),
        times("Mean of the slowest 1%, ms", |scene| scene.slowest_1_percent_ms),
        pictures,
    ]
}

fn sweep_sections(lineup: &Lineup) -> [Section; 3] {
    let sweeps = lineup.sweeps();
    let rows = once_each(sweeps.iter().flatten().map(|row| (row.simd, row.threads)));
    let section = |title: &str, measure, decimals, value: fn(&Scaling) -> Option<f64>| {
        let mut section = Section::new(title);
        for &(simd, count) in &rows {
            let values = sweeps.iter().map(|sweep| {
                value(sweep.iter().find(|row| (row.simd, row.threads) == (simd, count))?)
            });
            section.add_numbers(&format!("{simd}, {}", threads(count)), measure, decimals, values);
        }
        section
    };
    let (title, rate) = match sweep::shared_scenes(&lineup.runs).is_empty() {
        true => ("Sweep: frames a second, of different scenes", Measure::Other),
        false => ("Sweep: frames a second", Measure::Rate),
    };
    [
        section(title, rate, 1, |row| Some(row.rate)),
        section("Sweep: speed-up", Measure::Other, 2, |row| row.speedup),
        section("Sweep: efficiency, %", Measure::Other, 0, |row| Some(100.0 * row.efficiency()?)),
    ]
}

fn stress_section(runs: &[&Report]) -> Section {
    let (mut section, loops) = (Section::new("Loop"), runs.iter().map(|run| run.stress.as_ref()));
    let mut add = |name, value: fn(&StressReport) -> Option<f64>| {
        section.add_numbers(name, Measure::Other, 0, loops.clone().map(|it| value(it?)));
    };
    add("seconds", |it| Some(it.seconds));
    add("lowest score, % of highest", StressReport::kept_percent);
    add("frames checked", |it| Some(it.frames_checked as f64));
    let wrong = loops.map(|it| it.map(|it| it.wrong_frame.as_deref().unwrap_or("none")));
    section.add("wrong frame", wrong.map(text));
    section
}
