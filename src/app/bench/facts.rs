//! What runs were measured on, and in what they differ.

use super::report::{Machine, Report, RunOptions};
use files::text::printable;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A processor's clock varies from one reading to the next.
const TOLERANCES: [(&str, f64); 1] = [("clock_mhz", 0.03)];
pub const NONE: &str = "none";
pub const UNRECORDED: &str = "not recorded";

pub struct Fact {
    /// That of its option, if it has one.
    pub name: String,
    /// For each run. An older one may have none.
    pub values: Vec<Option<String>>,
    /// The share by which two readings of a measured number may differ.
    tolerance: Option<f64>,
}

impl Fact {
    pub fn is_recorded(&self) -> bool {
        self.values.iter().all(Option::is_some)
    }

    /// Whether two runs that both recorded it differ.
    pub fn differs(&self) -> bool {
        let mut known = self.values.iter().flatten();
        known.next().is_some_and(|first| known.any(|value| !self.is_same(first, value)))
    }

    fn is_same(&self, first: &str, second: &str) -> bool {
        match (self.tolerance, first.parse::<f64>(), second.parse::<f64>()) {
            (Some(share), Ok(a), Ok(b)) => (a - b).abs() <= share * a,
            _ => first == second,
        }
    }

    /// Whether the line that describes a run has it, even where runs agree.
    pub fn is_always_stated(&self) -> bool {
        ["cpu", "simd", "threads", "size", "quality"].contains(&self.name.as_str())
    }

    /// As in "bump off".
    pub fn phrase(&self, run: usize) -> String {
        format!("{} {}", self.name, self.values[run].as_deref().unwrap_or(UNRECORDED))
    }
}

/// All that any of `runs` recorded, but for labels and dates.
///
/// Options and the machine's details are taken from their JSON, so that none can be forgotten.
pub fn facts(runs: &[&Report]) -> Vec<Fact> {
    let fact = |name: &str, value: &dyn Fn(&Report) -> Option<Value>| Fact {
        name: name.replace('_', "-"),
        values: runs.iter().map(|run| value(run).map(text)).collect(),
        tolerance: TOLERANCES.iter().find(|it| it.0 == name).map(|it| it.1),
    };
    let mut facts = vec![
        fact("cpu", &|run| Some(json!(run.cpu))),
        fact("simd", &|run| Some(json!(run.simd))),
        fact("threads", &|run| Some(json!(run.threads))),
        fact("size", &|run| Some(json!(run.size))),
        fact("quality", &|run| Some(json!(run.quality))),
        fact("full", &|run| Some(json!(run.full))),
        fact("frames", &|run| Some(json!(frames(run, runs)))),
        fact("preset", &|run| Some(json!(run.preset()))),
        fact("workload", &|run| run.workload.map(Value::from)),
        fact("version", &|run| Some(json!(run.version))),
    ];
    for key in keyed(&RunOptions::default()).keys() {
        if facts.iter().all(|known| known.name != *key) {
            facts.push(fact(key, &|run| keyed(run.options.as_ref()?).remove(key)));
        }
    }
    for key in keyed(&Machine::default()).keys() {
        facts.push(fact(key, &|run| keyed(run.machine.as_ref()?).remove(key)));
    }
    facts.retain(|fact| fact.values.iter().any(Option::is_some));
    facts
}

/// The first format has no `--frames`, so this goes by the lengths of the scenes that runs share.
fn frames(run: &Report, runs: &[&Report]) -> String {
    let is_shared = |name: &str| runs.iter().filter(|run| run.scene(name).is_some()).count() > 1;
    let any_shared = run.scenes.iter().any(|scene| is_shared(&scene.name));
    let counted = run.scenes.iter().filter(|scene| !any_shared || is_shared(&scene.name));
    let mut lengths = Vec::from_iter(counted.map(|scene| scene.frames));
    lengths.sort_unstable();
    match lengths[..] {
        [least, .., most] if least < most => format!("{least} to {most}"),
        [all, ..] => all.to_string(),
        [] => NONE.into(),
    }
}

fn keyed(record: &impl Serialize) -> BTreeMap<String, Value> {
    serde_json::from_value(json!(record)).expect("a struct is an object")
}

fn text(value: Value) -> String {
    match value {
        Value::Null => NONE.into(),
        Value::Bool(on) => if on { "on" } else { "off" }.into(),
        Value::String(text) => printable(&text),
        other => other.to_string().trim_end_matches(".0").into(),
    }
}
