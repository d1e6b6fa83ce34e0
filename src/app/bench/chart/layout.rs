//! What a chart shows, from the top: the runs, their scores, scenes, sweeps and loops.

use super::figure::{Figure, LINE_HEIGHT, Style, WIDTH, shortened};
use crate::app::bench::facts::{NONE, facts};
use crate::app::bench::lineup::{Lineup, once_each};
use crate::app::bench::score::{Scores, points_text};
use crate::app::bench::summary::{picture, processor, scored_work};
use crate::app::bench::sweep::Scaling;
use glam::{Vec2, Vec4, vec2};
use ui::palette::{AMBER, BLUE, GREEN, HOSTILE, MUTED, TEXT, UNLIT, VIOLET, WHITE};
use ui::{Rect, round_above};

/// In pixels.
const MARGIN: f32 = 40.0;
const GAP: f32 = 12.0;
const ACROSS: [f32; 2] = [MARGIN, WIDTH - MARGIN];
const NAME_WIDTH: f32 = 380.0;
/// Right of the longest bar of a score, and of a scene.
const SCORE_ROOM: f32 = 250.0;
const SCENE_ROOM: f32 = 160.0;
const NUMBER_WIDTH: f32 = 36.0;
const SCENES_ACROSS: usize = 3;
const PLOT_HEIGHT: f32 = 260.0;
const AXIS_ROOM: f32 = 70.0;
const COLOURS: [Vec4; 6] = [AMBER, BLUE, GREEN, HOSTILE, VIOLET, TEXT];

/// A line in a plot, for the run with this index.
struct Curve {
    run: usize,
    points: Vec<Vec2>,
    /// Written at its end.
    caption: String,
}

pub fn lay_out(lineup: &Lineup) -> Figure {
    let mut figure = Figure { height: GAP, ..Figure::default() };
    add_legend(&mut figure, lineup);
    lineup.score_groups().iter().for_each(|group| add_scores(&mut figure, lineup, group));
    add_scenes(&mut figure, lineup);
    add_sweeps(&mut figure, lineup);
    add_loops(&mut figure, lineup);
    figure.height += MARGIN;
    figure
}

/// Runs are numbered too, so that none is told by its colour alone.
fn colour(run: usize) -> Vec4 {
    COLOURS[run % COLOURS.len()]
}

fn add_heading(figure: &mut Figure, title: &str, note: &str) {
    figure.height += 1.5 * LINE_HEIGHT;
    figure.text(Style::Heading, vec2(MARGIN, figure.height), WHITE, title);
    figure.fill(Rect::new(MARGIN, figure.height + 19.0, WIDTH - 2.0 * MARGIN, 2.0), UNLIT);
    figure.height += LINE_HEIGHT;
    figure.paragraph(ACROSS, MUTED, note);
}

fn add_legend(figure: &mut Figure, lineup: &Lineup) {
    add_heading(figure, "Panzerjäger benchmark", "");
    let facts = facts(&lineup.runs);
    let beside_number = [MARGIN + NUMBER_WIDTH, ACROSS[1]];
    for (index, (run, name)) in lineup.runs.iter().zip(&lineup.names).enumerate() {
        figure.height += GAP / 2.0;
        let at = vec2(MARGIN, figure.height + LINE_HEIGHT / 2.0);
        figure.text(Style::Left, at, colour(index), &(index + 1).to_string());
        figure.paragraph(beside_number, colour(index), name);
        let mut phrases = vec![processor(run)];
        phrases.extend((!run.scenes.is_empty()).then(|| format!("scenes at {}", picture(run))));
        let differing = facts.iter().filter(|it| it.differs() && !it.is_always_stated());
        phrases.extend(
            differing
                .filter(|it| it.values[index].as_ref().is_some_and(|value| value != NONE))
                .map(|it| it.phrase(index)),
        );
        phrases.extend(run.options.is_none().then(|| "other options not recorded".into()));
        figure.paragraph(beside_number, MUTED, &phrases.join(", "));
    }
}

fn add_scores(figure: &mut Figure, lineup: &Lineup, group: &[usize]) {
    let work = scored_work(lineup.runs[group[0]]);
    add_heading(figure, "Scores", &format!("Frames a second at {work}. Longer is better."));
    let (left, room) = (MARGIN + NAME_WIDTH + GAP, ACROSS[1] - SCORE_ROOM);
    for (headline, title) in Scores::NAMES.into_iter().enumerate() {
        let score = |&run: &usize| Some((run, lineup.runs[run].scores.each()[headline]?));
        let scores = Vec::from_iter(group.iter().filter_map(score));
        let Some(&(first_run, first)) = scores.first() else { continue };
        let margin = |spread_percent: f64| (spread_percent / 100.0).min(1.0);
        let ends = scores.iter().map(|(_, it)| it.points * (1.0 + margin(it.spread_percent)));
        let longest = ends.fold(0.0, f64::max);
        let x = |points: f64| left + (room - left) * (points / longest) as f32;
        figure.height += GAP;
        figure.paragraph([left, ACROSS[1]], WHITE, title);
        for (run, score) in scores {
            let y = figure.height + 15.0;
            let name = shortened(&lineup.names[run], NAME_WIDTH);
            figure.text(Style::Right, vec2(left - GAP, y), TEXT, &name);
            figure.fill(Rect::new(left, y - 12.0, x(score.points) - left, 24.0), colour(run));
            let [low, high] = [-1.0, 1.0]
                .map(|side| x(score.points * (1.0 + side * margin(score.spread_percent))));
            figure.fill(Rect::new(low, y - 1.0, high - low, 2.0), WHITE);
            for end in [low, high] {
                figure.fill(Rect::new(end - 1.0, y - 6.0, 2.0, 12.0), WHITE);
            }
            let mut reading =
                format!("{} ± {:.1}%", points_text(score.points), score.spread_percent);
            if run != first_run {
                reading += &format!("  {:.2}x", score.points / first.points);
            }
            figure.text(Style::Left, vec2(high + GAP, y), TEXT, &reading);
            figure.height += 30.0;
        }
    }
}

fn add_scenes(figure: &mut Figure, lineup: &Lineup) {
    let names = lineup.scenes();
    if names.is_empty() {
        return;
    }
    add_heading(
        figure,
        "Scenes",
        "Frames a second: the median frame (whole bar) / the 99th percentile (bright part).",
    );
    let width = (ACROSS[1] - ACROSS[0]) / SCENES_ACROSS as f32;
    for row in names.chunks(SCENES_ACROSS) {
        let top = figure.height + GAP + LINE_HEIGHT / 2.0;
        for (column, name) in row.iter().enumerate() {
            let edge = MARGIN + column as f32 * width;
            let (left, room) = (edge + NUMBER_WIDTH, width - NUMBER_WIDTH - SCENE_ROOM - GAP);
            figure.text(
                Style::Left,
                vec2(left, top),
                WHITE,
                &shortened(name, width - NUMBER_WIDTH),
            );
            let runs = lineup.runs.iter().enumerate();
            let scenes = runs.filter_map(|(index, run)| Some((index, run.scene(name)?)));
            let quickest = scenes.clone().map(|it| it.1.median_ms).fold(f64::MAX, f64::min);
            for (line, (run, scene)) in (1..).zip(scenes) {
                let y = top + line as f32 * LINE_HEIGHT;
                let times = [scene.median_ms, scene.p99_ms.max(scene.median_ms)];
                let bars =
                    times.map(|ms| Rect::new(left, y - 10.0, room * (quickest / ms) as f32, 20.0));
                figure.text(Style::Left, vec2(edge, y), colour(run), &(run + 1).to_string());
                figure.fill(bars[0], colour(run).with_w(0.5));
                figure.fill(bars[1], colour(run));
                let reading = times.map(|ms| points_text(1000.0 / ms)).join(" / ");
                figure.text(Style::Left, vec2(bars[0].max.x + GAP, y), TEXT, &reading);
                figure.height = figure.height.max(y + LINE_HEIGHT / 2.0);
            }
        }
    }
}

fn add_sweeps(figure: &mut Figure, lineup: &Lineup) {
    let sweeps = lineup.sweeps();
    let back_ends = once_each(sweeps.iter().flatten().map(|row| row.simd));
    let counts = once_each(sweeps.iter().flatten().map(|row| row.threads as f32));
    let Some(most) = counts.iter().copied().reduce(f32::max) else { return };
    add_heading(
        figure,
        "Sweep",
        "Speed-up against threads, with the efficiency on all of them. The thin line is ideal.",
    );
    let width = (ACROSS[1] - ACROSS[0]) / SCENES_ACROSS as f32;
    for row in back_ends.chunks(SCENES_ACROSS) {
        let top = figure.height + GAP + LINE_HEIGHT;
        for (column, &simd) in row.iter().enumerate() {
            let curve = |(run, sweep): (usize, &Vec<_>)| {
                let rows = sweep.iter().filter(|row: &&Scaling| row.simd == simd);
                let points =
                    rows.clone().filter_map(|it| Some(vec2(it.threads as f32, it.speedup? as f32)));
                let efficiency = 100.0 * rows.clone().next_back()?.efficiency()?;
                Some(Curve {
                    run,
                    points: points.collect(),
                    caption: format!("{}: {efficiency:.0}%", run + 1),
                })
            };
            let curves = Vec::from_iter(sweeps.iter().enumerate().filter_map(curve));
            let area = Rect::new(MARGIN + column as f32 * width, top, width, PLOT_HEIGHT);
            figure.text(Style::Left, area.min + vec2(AXIS_ROOM, -LINE_HEIGHT / 2.0), WHITE, simd);
            let place = add_plot(figure, area, &curves, vec2(most, most), &counts);
            figure.line([Vec2::ZERO, Vec2::splat(most)].map(place), 1.0, MUTED.with_w(0.6));
        }
    }
}

fn add_loops(figure: &mut Figure, lineup: &Lineup) {
    let curve = |run: usize| {
        let stress = lineup.runs[run].stress.as_ref()?;
        let points = stress.samples.iter().map(|it| vec2(it.seconds as f32, it.all_threads as f32));
        let caption = match stress.wrong_frame {
            Some(_) => format!("{}: wrong", run + 1),
            None => format!("{}: {:.0}%", run + 1, stress.kept_percent()?),
        };
        Some(Curve { run, points: points.collect(), caption })
    };
    let curves = Vec::from_iter((0..lineup.runs.len()).filter_map(curve));
    let Some(last) = curves.iter().flat_map(|it| &it.points).map(|it| it.x).reduce(f32::max) else {
        return;
    };
    add_heading(
        figure,
        "Loop",
        "The score on all threads against seconds, with its lowest as a share of its highest.",
    );
    let area = Rect::new(MARGIN, figure.height + LINE_HEIGHT, ACROSS[1] - ACROSS[0], PLOT_HEIGHT);
    let end = round_above(last);
    let ticks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| share * end);
    _ = add_plot(figure, area, &curves, vec2(end, 0.0), &ticks);
}

/// Both axes start at zero, and reach at least to `least`. Gives the place of a point.
fn add_plot(
    figure: &mut Figure,
    area: Rect,
    curves: &[Curve],
    least: Vec2,
    ticks: &[f32],
) -> impl Fn(Vec2) -> Vec2 + use<> {
    let most = curves.iter().flat_map(|it| &it.points).fold(least, |most, &it| most.max(it));
    let most = most.with_y(round_above(most.y));
    let plot =
        Rect { min: area.min + vec2(AXIS_ROOM, GAP), max: area.max - vec2(100.0, LINE_HEIGHT) };
    let place = move |point: Vec2| {
        let share = (point / most).clamp(Vec2::ZERO, Vec2::ONE);
        plot.min + plot.size() * share.with_y(1.0 - share.y)
    };
    for value in [0.0, most.y / 2.0, most.y] {
        let start = place(vec2(0.0, value));
        figure.fill(Rect::new(start.x, start.y, plot.size().x, 1.0), UNLIT);
        figure.text(Style::Right, start - vec2(GAP, 0.0), MUTED, &value.to_string());
    }
    let (mut ticks, mut free) = (ticks.to_vec(), f32::MAX);
    ticks.sort_by(|a, b| b.total_cmp(a));
    for (tick, at) in ticks.into_iter().map(|tick| (tick, place(vec2(tick, 0.0)))) {
        if at.x <= free {
            figure.text(Style::Centred, at + vec2(0.0, 18.0), MUTED, &tick.to_string());
            free = at.x - NUMBER_WIDTH;
        }
    }

    let mut captions = Vec::new();
    for Curve { run, points, caption } in curves {
        let places = Vec::from_iter(points.iter().copied().map(place));
        places.windows(2).for_each(|ends| figure.line([ends[0], ends[1]], 2.5, colour(*run)));
        places.iter().for_each(|&at| figure.fill(Rect::square(at, 3.0), colour(*run)));
        captions.extend(places.last().map(|end| (end.y, *run, caption)));
    }
    captions.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut y = f32::MIN;
    for (wanted, run, caption) in captions {
        y = wanted.max(y + 0.8 * LINE_HEIGHT);
        figure.text(Style::Left, vec2(plot.max.x + GAP, y), colour(run), caption);
    }
    figure.height = figure.height.max(area.max.y).max(y + LINE_HEIGHT);
    place
}
