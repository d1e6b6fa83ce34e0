//! What a run of the bench found, as JSON and as tables.

use client::as_hex;
use content::Quality;
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
pub struct Report {
    pub version: &'static str,
    pub cpu: String,
    pub simd: &'static str,
    pub threads: usize,
    pub size: String,
    pub quality: Quality,
    /// Whether frames were timed with two ticks, sound and scaling.
    pub full: bool,
    /// The version of the score's workload.
    pub workload: u32,
    /// There is none when scenes were picked.
    pub score: Option<f64>,
    pub score_spread_percent: Option<f64>,
    pub scenes: Vec<SceneReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sweep: Vec<SweepRow>,
}

#[derive(Serialize)]
pub struct SceneReport {
    pub name: String,
    pub frames: u32,
    pub median_ms: f64,
    pub p99_ms: f64,
    /// Given to the rasterizer in the mean frame.
    pub triangles: usize,
    pub mpixels_per_s: f64,
    pub mtriangles_per_s: f64,
    #[serde(serialize_with = "as_hex")]
    pub frame_hash: u64,
    pub stages_ms: Stages,
}

/// In milliseconds.
#[derive(Clone, Copy, Serialize)]
pub struct Stages {
    pub simulation: f64,
    /// Culling, and building the frame with its HUD.
    pub scene: f64,
    /// The rasterizer's one serial stage.
    pub planning: f64,
    pub geometry: f64,
    pub pixels: f64,
    /// These two take time only in a full frame.
    pub sound: f64,
    pub scaling: f64,
}

#[derive(Serialize)]
pub struct SweepRow {
    pub simd: &'static str,
    pub threads: usize,
    pub scenes: Vec<SceneReport>,
}

impl Report {
    /// What the figures were measured on.
    pub fn conditions(&self) -> String {
        let quality = format!("{:?}", self.quality).to_lowercase();
        conditions(&self.cpu, self.simd, self.threads, &self.size, &quality)
    }

    fn write_sweep(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = |scene: &SceneReport| scene.name.len().max(7) + 2;
        write!(f, "\n\nMedian ms\n{:<9}{:>7}", "back end", "threads")?;
        for scene in &self.scenes {
            write!(f, "{:>1$}", scene.name, width(scene))?;
        }
        for row in &self.sweep {
            write!(f, "\n{:<9}{:>7}", row.simd, row.threads)?;
            for scene in &row.scenes {
                write!(f, "{:>1$.2}", scene.median_ms, width(scene))?;
            }
        }
        Ok(())
    }
}

pub fn conditions(cpu: &str, simd: &str, threads: usize, size: &str, quality: &str) -> String {
    let plural = if threads == 1 { "" } else { "s" };
    format!("{cpu}, {simd}, {threads} thread{plural}, {size}, {quality} quality")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let full = if self.full { ", full frames" } else { "" };
        writeln!(f, "Panzerjäger {}\n{}{full}\n", self.version, self.conditions())?;
        write!(f, "scene           median ms   99% ms     fps  triangles  Mpixel/s  Mtriangle/s")?;
        for scene in &self.scenes {
            let SceneReport { name, median_ms, p99_ms, triangles, .. } = scene;
            let fps = 1000.0 / median_ms;
            write!(f, "\n{name:<16}{median_ms:>9.2}{p99_ms:>9.2}{fps:>8.0}{triangles:>11}")?;
            write!(f, "{:>10.0}{:>13.2}", scene.mpixels_per_s, scene.mtriangles_per_s)?;
        }
        if !self.sweep.is_empty() {
            self.write_sweep(f)?;
        }
        if let (Some(score), Some(spread)) = (self.score, self.score_spread_percent) {
            write!(f, "\n\nScore {score:.0} ± {spread:.1}% (workload {})", self.workload)?;
        }
        Ok(())
    }
}
