//! Sets a run beside an earlier one.

use super::report::{self, Report};
use anyhow::{Context, Result, ensure};
use files::text;
use files::text::printable;
use serde::Deserialize;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The parts of a saved [`Report`] that are compared.
#[derive(Deserialize)]
pub struct SavedRun {
    cpu: String,
    simd: String,
    threads: usize,
    size: String,
    quality: String,
    workload: Option<u32>,
    score: Option<f64>,
    score_spread_percent: Option<f64>,
    scenes: Vec<SavedScene>,
}

#[derive(Deserialize)]
struct SavedScene {
    name: String,
    median_ms: f64,
    frame_hash: String,
}

impl SavedRun {
    pub fn load(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "it is over 1 MB");
            let text = text::decode(&bytes);
            // The JSON may follow a table, or have been spread over many lines.
            let start = text.find('{').context("it holds no JSON")?;
            anyhow::Ok(serde_json::from_str(&text[start..])?)
        };
        let path = path.display();
        read().with_context(|| format!("cannot compare with {path}; save one with `bench --json`"))
    }
}

pub struct Comparison<'a> {
    pub then: &'a SavedRun,
    pub now: &'a Report,
}

impl Comparison<'_> {
    fn write_scores(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { then, now } = self;
        let (Some(old), Some(new)) = (then.score, now.score) else { return Ok(()) };
        if then.workload != Some(now.workload) {
            return write!(f, "\n\nThe scores come from different workloads, and do not compare.");
        }
        let spreads = [then.score_spread_percent, now.score_spread_percent];
        let change = (new / old - 1.0) * 100.0;
        let within = change.abs() <= spreads.into_iter().flatten().sum();
        let remark = if within { ", which is within the spread" } else { "" };
        write!(f, "\n\nScore {old:.0} then, {new:.0} now: {change:+.1}%{remark}")
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let SavedRun { cpu, simd, threads, size, quality, scenes, .. } = self.then;
        writeln!(
            f,
            "\nThen: {}",
            printable(&report::conditions(cpu, simd, *threads, size, quality))
        )?;
        writeln!(f, "Now:  {}\n", self.now.conditions())?;
        write!(f, "scene             then ms   now ms   speed  pictures")?;
        for new in &self.now.scenes {
            write!(f, "\n{:<16}", new.name)?;
            let Some(old) = scenes.iter().find(|old| old.name == new.name) else {
                write!(f, "{:>9}{:>9.2}", "-", new.median_ms)?;
                continue;
            };
            let same = u64::from_str_radix(&old.frame_hash, 16) == Ok(new.frame_hash);
            let (old, new, pictures) =
                (old.median_ms, new.median_ms, if same { "same" } else { "differ" });
            write!(f, "{old:>9.2}{new:>9.2}{:>7.2}x  {pictures}", old / new)?;
        }
        self.write_scores(f)
    }
}
