//! A new run, as the terminal shows it. Each figure stands under the settings that it heeds.

use super::report::{Machine, Report, SceneReport, StressReport};
use super::score::{Scores, points_text};
use files::text::printable;
use std::fmt;

pub struct Summary<'a>(pub &'a Report);

/// As in "AMD EPYC, avx2, 2 threads".
pub fn processor(run: &Report) -> String {
    printable(&format!("{}, {}, {}", run.cpu, run.simd, threads(run.threads)))
}

pub fn threads(count: usize) -> String {
    ui::count(count as u32, "thread", "threads").to_string()
}

/// As in "640x480, high quality".
pub fn picture(run: &Report) -> String {
    printable(&format!("{}, {} quality", run.size, run.quality))
}

/// As in "640x480, bilinear (standard preset, workload 1)".
pub fn scored_work(run: &Report) -> String {
    let workload = run.workload.map_or("unknown".into(), |version| version.to_string());
    format!("{} ({} preset, workload {workload})", run.preset().picture(), run.preset().name())
}

impl Summary<'_> {
    fn write_machine(machine: &Machine, f: &mut fmt::Formatter) -> fmt::Result {
        let Machine { os, cores, clock_mhz, memory_mb, build, .. } = machine;
        write!(f, "\n{}, {}", printable(os), ui::count(*cores as u32, "processor", "processors"))?;
        clock_mhz.map_or(Ok(()), |clock| write!(f, " at {clock} MHz"))?;
        memory_mb.map_or(Ok(()), |memory| write!(f, ", {memory} MB"))?;
        write!(f, ", {build} build")
    }

    fn write_scenes(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n\nScenes at {}", picture(self.0))?;
        if let Some(options) = &self.0.options {
            let changes = [
                self.0.full.then(|| "full frames".into()),
                (!options.bump).then(|| "bump off".into()),
                (!options.culling).then(|| "culling off".into()),
                (options.stereo != "off").then(|| format!("stereo {}", options.stereo)),
                options.assets.as_ref().map(|folder| format!("assets {}", printable(folder))),
            ];
            changes.iter().flatten().try_for_each(|change: &String| write!(f, ", {change}"))?;
        }
        write!(f, "\nscene           median ms   99% ms     fps  1% low")?;
        write!(f, "  triangles  Mpixel/s  Mtriangle/s")?;
        for scene in &self.0.scenes {
            let SceneReport { name, median_ms, p99_ms, triangles, .. } = scene;
            let slowest = scene.slowest_1_percent_ms.unwrap_or(*p99_ms);
            let [fps, low] = [*median_ms, slowest].map(|ms| 1000.0 / ms);
            write!(f, "\n{name:<16}{median_ms:>9.2}{p99_ms:>9.2}{fps:>8.0}{low:>8.0}")?;
            write!(
                f,
                "{triangles:>11}{:>10.0}{:>13.2}",
                scene.mpixels_per_s, scene.mtriangles_per_s
            )?;
        }
        Ok(())
    }

    fn write_sweep(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = |scene: &SceneReport| scene.name.len().max(7) + 2;
        write!(
            f,
            "\n\nSweep, with each scene's median ms\nback end  threads  speed-up  efficiency"
        )?;
        for scene in &self.0.scenes {
            write!(f, "{:>1$}", scene.name, width(scene))?;
        }
        for row in &self.0.sweep {
            let [speedup, efficiency] = [row.speedup, row.efficiency].map(|it| it.unwrap_or(0.0));
            write!(f, "\n{:<10}{:>7}", row.simd, row.threads)?;
            write!(f, "{speedup:>9.2}x{:>11.0}%", 100.0 * efficiency)?;
            for scene in &row.scenes {
                write!(f, "{:>1$.2}", scene.median_ms, width(scene))?;
            }
        }
        Ok(())
    }

    fn write_stress(stress: &StressReport, f: &mut fmt::Formatter) -> fmt::Result {
        let StressReport { seconds, frames_checked, wrong_frame, .. } = stress;
        write!(f, "\n\n{frames_checked} frames were checked in {seconds:.0} s. ")?;
        match wrong_frame {
            Some(frame) => write!(f, "Frame {frame} was WRONG.")?,
            None => write!(f, "All were right.")?,
        }
        let kept = stress.kept_percent();
        kept.map_or(Ok(()), |kept| write!(f, "\nThe lowest score was {kept:.0}% of the highest."))
    }

    fn write_scores(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n\nScores, always at {}", scored_work(self.0))?;
        for (name, score) in Scores::NAMES.into_iter().zip(self.0.scores.each()) {
            if let Some(score) = score {
                let (points, spread) = (points_text(score.points), score.spread_percent);
                write!(f, "\n{name:<12}{points:>7} ± {spread:.1}%")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let run = self.0;
        write!(f, "Panzerjäger {}", run.version)?;
        run.label.iter().try_for_each(|label| write!(f, ": {}", printable(label)))?;
        write!(f, "\n{}", processor(run))?;
        run.machine.iter().try_for_each(|machine| Self::write_machine(machine, f))?;
        if !run.scenes.is_empty() {
            self.write_scenes(f)?;
        }
        if !run.sweep.is_empty() {
            self.write_sweep(f)?;
        }
        run.stress.iter().try_for_each(|stress| Self::write_stress(stress, f))?;
        if run.scores.all_threads.is_some() {
            self.write_scores(f)?;
        }
        Ok(())
    }
}
