//! Sums up and writes out measured times.

use anyhow::Result;
use raster::{Backend, Renderer};
use std::fmt::{self, Display};
use std::time::Duration;

/// One whose statistics have the time of each stage.
pub fn timed_renderer(backend: Backend, threads: usize) -> Result<Renderer> {
    let mut renderer = Renderer::new(backend, threads)?;
    renderer.set_timed(true);
    Ok(renderer)
}

/// As in "12:05".
pub fn minutes_and_seconds(seconds: u64) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// The least of `values` that `percent` of them do not exceed, or zero if there are none.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let rank = (values.len() * percent).div_ceil(100);
    values.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The mean of the greatest hundredth of `values`, which is at least one of them.
pub fn mean_of_top_percent(values: &[f64]) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(|a, b| b.total_cmp(a));
    mean(&values[..values.len().div_ceil(100)])
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(&Vec::from_iter(values.into_iter().map(f64::ln))).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let countdown = |from: u32| (1..=from).rev().map(f64::from);
        assert_eq!(median(countdown(5)), 3.0);
        assert_eq!(percentile(countdown(200), 99), 198.0);
        assert_eq!(percentile(countdown(10), 99), 10.0);
        assert_eq!(percentile(countdown(1), 0), 1.0);
        assert_eq!(mean_of_top_percent(&Vec::from_iter(countdown(200))), 199.5);
        assert_eq!(mean_of_top_percent(&[2.0, 7.0, 3.0]), 7.0);
    }
}
