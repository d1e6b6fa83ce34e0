//! `--loop`: repeats the scores' frames on all threads, and checks every pixel of each.

use super::plan::Plan;
use super::progress::Progress;
use super::report::{Report, StressReport, StressSample};
use super::score::{Scores, points_text};
use super::workload::{Drawn, Preset, Workload};
use crate::app::canvas::Canvas;
use crate::app::timing::median;
use anyhow::Result;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// Lines of preset, scene, frame and checksum. A golden test keeps it true.
const KNOWN_FRAMES: &str = include_str!("known_frames.txt");
/// The x87 rounds in its own way, so there each frame is held to its first showing.
const DRAWS_KNOWN_FRAMES: bool = !cfg!(all(target_arch = "x86", not(target_feature = "sse")));

/// A run is cut into about this many samples, within these lengths.
const SAMPLES: u32 = 60;
const SAMPLE_TIME: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];

struct Checker {
    /// By scene and frame.
    known: BTreeMap<(&'static str, u32), u64>,
    checked: u64,
    /// The first, with its picture.
    wrong: Option<(String, Canvas)>,
}

impl Checker {
    fn new(preset: Preset) -> Self {
        let entry = |line: &'static str| {
            let mut words = line.strip_prefix(preset.name())?.split_whitespace();
            let frame = (words.next()?, words.next()?.parse().ok()?);
            Some((frame, u64::from_str_radix(words.next()?, 16).ok()?))
        };
        let known = KNOWN_FRAMES.lines().filter(|_| DRAWS_KNOWN_FRAMES).filter_map(entry).collect();
        Self { known, checked: 0, wrong: None }
    }

    fn check(&mut self, Drawn { scene, index, canvas, .. }: Drawn) {
        let checksum = canvas.checksum();
        if !DRAWS_KNOWN_FRAMES {
            self.known.entry((scene, index)).or_insert(checksum);
        }
        self.checked += 1;
        if self.wrong.is_none() && self.known.get(&(scene, index)) != Some(&checksum) {
            self.wrong = Some((format!("{scene} {index}"), canvas.clone()));
        }
    }
}

/// It ends with the round in which time runs out or a frame is wrong. The picture is the wrong
/// frame, or else the last.
pub fn measure(plan: &Plan, time: Duration, progress: &mut Progress) -> Result<(Report, Canvas)> {
    repeat(plan, time, Checker::new(plan.preset), progress)
}

fn repeat(
    plan: &Plan,
    time: Duration,
    mut checker: Checker,
    progress: &mut Progress,
) -> Result<(Report, Canvas)> {
    let (mut workload, mut renderer) = (Workload::new(plan.preset)?, plan.renderer()?);
    let sample_time = (time / SAMPLES).clamp(SAMPLE_TIME[0], SAMPLE_TIME[1]);
    let (mut synthetic, mut game, mut samples) = (Vec::new(), Vec::new(), Vec::new());
    let start = Instant::now();
    progress.begin("loop".into(), 0, 1);
    progress.print("    time  all threads     game     MHz  frames checked")?;
    loop {
        let (first, due) = (game.len(), (start.elapsed() + sample_time).min(time));
        while game.len() == first || start.elapsed() < due && checker.wrong.is_none() {
            let check = &mut |drawn: Drawn| {
                checker.check(drawn);
                progress.poll()
            };
            synthetic.push(workload.time_synthetic(&mut renderer, check)?);
            game.push(workload.time_game(&mut renderer, check)?);
        }
        let latest = [&[], &synthetic[first..], &game[first..]];
        let sample = StressSample {
            seconds: start.elapsed().as_secs_f64(),
            all_threads: median(latest[1].iter().copied()),
            game: median(latest[2].iter().copied()),
            clock_mhz: platform::clock_mhz(),
        };
        samples.push(sample);
        progress.print(&line(sample, checker.checked))?;
        progress.set_done(start.elapsed().div_duration_f32(time).min(1.0));
        progress.show_scores(&Scores::of_rounds(latest), &mut renderer, &mut workload.canvas)?;
        if start.elapsed() >= time || checker.wrong.is_some() {
            break;
        }
    }

    let mut report = plan.report(Scores::of_rounds([&[], &synthetic, &game]));
    let (wrong_frame, picture) = checker.wrong.unzip();
    let (seconds, frames_checked) = (start.elapsed().as_secs_f64(), checker.checked);
    report.stress = Some(StressReport { seconds, frames_checked, wrong_frame, samples });
    Ok((report, picture.unwrap_or(workload.canvas)))
}

fn line(sample: StressSample, checked: u64) -> String {
    let seconds = sample.seconds as u64;
    let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let [all, game] = [sample.all_threads, sample.game].map(points_text);
    let clock = sample.clock_mhz.map_or("-".into(), |clock| clock.to_string());
    format!("{time:>8}{all:>13}{game:>9}{clock:>8}{checked:>16}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::bench::workload::tests::outlines;
    use crate::app::cli::{Cli, Command};
    use clap::Parser;

    #[test]
    fn golden_checksums() {
        let lines = outlines().iter().map(|it| {
            format!("{} {} {} {:016x}\n", it.preset.name(), it.scene, it.index, it.checksum)
        });
        golden::assert_text("src/app/bench/known_frames.txt", &String::from_iter(lines));
    }

    #[test]
    fn one_wrong_bit_in_any_place_is_caught() {
        let (size, mut canvas) = (Preset::Standard.size(), Canvas::default());
        canvas.resize(size).fill(0x40_8020);
        let (known, last) = (canvas.checksum(), size.element_product() as usize - 1);
        for (pixel, flip) in [(0, 0), (0, 1), (8191, 1 << 23), (8192, 1 << 8), (last, 1)] {
            let (mut canvas, known) = (canvas.clone(), [(("fill", 0), known)].into());
            let mut checker = Checker { known, checked: 0, wrong: None };
            canvas.resize(size)[pixel] ^= flip;
            checker.check(Drawn { scene: "fill", index: 0, triangles: 0, canvas: &mut canvas });
            assert_eq!(checker.wrong.is_some(), flip != 0, "pixel {pixel}");
        }
    }

    #[test]
    fn a_wrong_frame_ends_the_loop_and_is_named_and_kept() {
        let cli = Cli::parse_from(["panzer", "bench"]);
        let Some(Command::Bench(bench)) = &cli.command else { unreachable!() };
        let standard = outlines().iter().filter(|it| it.preset == Preset::Standard);
        let mut known = BTreeMap::from_iter(standard.map(|it| ((it.scene, it.index), it.checksum)));
        let (drawn, round) = (known.insert(("blend", 7), 0), known.len() as u64);

        let (plan, hour) = (Plan::new(bench, &cli.options).unwrap(), Duration::from_secs(3600));
        let checker = Checker { known, checked: 0, wrong: None };
        let (report, picture) = repeat(&plan, hour, checker, &mut Progress::default()).unwrap();
        let StressReport { wrong_frame, frames_checked, .. } = report.stress.unwrap();
        assert_eq!((wrong_frame.as_deref(), frames_checked), (Some("blend 7"), round));
        assert_eq!(Some(picture.checksum()), drawn);
    }
}
