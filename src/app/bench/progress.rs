//! Shows how far a run has got: in the terminal, in a window, or both.

use super::overlay::{Overlay, Readout, Status};
use super::score::Scores;
use crate::app::canvas::Canvas;
use crate::app::output;
use crate::app::screen::{Pace, Screen};
use crate::app::timing::mean;
use anyhow::{Result, ensure};
use content::Assets;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use raster::Renderer;
use std::fmt;
use std::time::{Duration, Instant};

const BAR_STEPS: f32 = 1000.0;
/// The figures in the window change this often, so that they can be read.
const READOUT_PERIOD: Duration = Duration::from_millis(250);
/// While nothing is shown, the window's keys are read this often.
const POLL_PERIOD: Duration = Duration::from_millis(100);

/// The error of a run whose window was dismissed.
#[derive(Debug)]
pub struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the bench was stopped early, so there are no figures")
    }
}

/// The default shows nothing.
#[derive(Default)]
pub struct Progress<'a> {
    bar: Option<ProgressBar>,
    window: Option<Watched<'a>>,
    hides_frames: bool,
    status: Status,
}

struct Watched<'a> {
    screen: &'a mut Screen,
    overlay: Overlay,
    rate: RateMeter,
    polled: Instant,
}

/// The frames a second that the last frames' own times amount to, however they were paced.
#[derive(Default)]
struct RateMeter {
    frame_ms: Vec<f64>,
    read: Option<Instant>,
}

impl RateMeter {
    /// Gives a reading for the first frame, and then once in each [`READOUT_PERIOD`].
    fn note(&mut self, frame_ms: f64, now: Instant) -> Option<f64> {
        self.frame_ms.push(frame_ms);
        self.read.is_none_or(|read| now - read >= READOUT_PERIOD).then(|| {
            let rate = 1000.0 / mean(&self.frame_ms);
            self.frame_ms.clear();
            self.read = Some(now);
            rate
        })
    }
}

impl<'a> Progress<'a> {
    pub fn in_terminal() -> Result<Self> {
        let style = ProgressStyle::with_template("{msg:<32} {wide_bar} {percent:>3}%")?;
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
        Ok(Self { bar: Some(bar.with_finish(ProgressFinish::AndClear)), ..Self::default() })
    }

    pub fn with_window(self, screen: &'a mut Screen, assets: &Assets) -> Result<Self> {
        let (overlay, rate) = (Overlay::new(assets)?, RateMeter::default());
        Ok(Self { window: Some(Watched { screen, overlay, rate, polled: Instant::now() }), ..self })
    }

    /// From now on the window only answers its keys, so that frames follow with no pause.
    pub fn hide_frames(&mut self) {
        self.hides_frames = true;
    }

    /// Starts the step with this index, of `steps`.
    pub fn begin(&mut self, name: String, step: usize, steps: usize) {
        self.bar.iter().for_each(|bar| bar.set_message(name.clone()));
        self.window.iter_mut().for_each(|window| window.rate = RateMeter::default());
        self.status = Status { name, step, steps, done: 0.0 };
    }

    /// `done` is a share of the present step.
    pub fn set_done(&mut self, done: f32) {
        self.status.done = done;
        self.bar.iter().for_each(|bar| bar.set_position((self.status.share() * BAR_STEPS) as u64));
    }

    /// A line on standard output, clear of the bar.
    pub fn print(&self, line: &str) -> Result<()> {
        self.bar.as_ref().map_or(Ok(()), |bar| bar.suspend(|| output::print(line)))
    }

    /// Shows a frame that has been timed and hashed, at the monitor's pace.
    pub fn show_frame(
        &mut self,
        done: f32,
        frame_ms: f64,
        renderer: &mut Renderer,
        canvas: &mut Canvas,
    ) -> Result<()> {
        self.set_done(done);
        let Some(window) = self.window.as_mut().filter(|_| !self.hides_frames) else {
            return self.poll();
        };
        window.screen.await_frame(Pace::Full)?;
        window.heed_keys()?;
        let readout = window.rate.note(frame_ms, Instant::now()).map(Readout::Rate);
        window.show(&self.status, readout, renderer, canvas)
    }

    /// Shows the scores so far over `canvas`, with no pause.
    pub fn show_scores(
        &mut self,
        scores: &Scores,
        renderer: &mut Renderer,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        let points = scores.each().map(|score| score.map(|score| score.points));
        window.show(&self.status, Some(Readout::Scores(points)), renderer, canvas)
    }

    /// Keeps the window answering between frames that are not shown.
    pub fn poll(&mut self) -> Result<()> {
        let due = self.window.as_mut().filter(|window| window.polled.elapsed() >= POLL_PERIOD);
        let Some(window) = due else { return Ok(()) };
        window.screen.window.poll()?;
        window.heed_keys()
    }
}

impl Watched<'_> {
    fn heed_keys(&mut self) -> Result<()> {
        self.polled = Instant::now();
        ensure!(!self.screen.is_dismissed()?, Stopped);
        Ok(())
    }

    /// With no new readout, the last one stays.
    fn show(
        &mut self,
        status: &Status,
        readout: Option<Readout>,
        renderer: &mut Renderer,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let overlay = self.overlay.update(status, readout, renderer, self.screen.window.size())?;
        self.screen.show(renderer, canvas, overlay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_shows_the_rate_that_is_measured_and_not_the_monitors() {
        let (mut meter, start) = (RateMeter::default(), Instant::now());
        let at_60_hertz = (0..60).map(|frame| start + Duration::from_secs(frame) / 60);
        let readings = Vec::from_iter(at_60_hertz.filter_map(|now| meter.note(8.0, now)));
        assert_eq!(readings, [125.0; 4]);
    }
}
