//! The frame rate, and an overlay that shows where each frame's time goes.

use super::canvas::{Canvas, Rect};
use super::palette::{AMBER, BLACK, BLUE, GREEN, MUTED, RED, TEXT, VIOLET};
use super::skin::Size;
use super::status::FrameTimes;
use glam::{Vec2, Vec4, vec2};
use std::time::Duration;

/// How many frames the graph shows, one to a unit.
const HISTORY: usize = 100;
/// Figures are means over this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(500);
/// Shown until frames have been timed, and so always in a headless picture.
const NOMINAL_RATE: u32 = 60;
const GRAPH_HEIGHT: f32 = 26.0;
const MARGIN: f32 = 3.0;
const STAGES: [(&str, Vec4); 5] = [
    ("Simulation", VIOLET),
    ("Scene", BLUE),
    ("Geometry", GREEN),
    ("Pixels", AMBER),
    ("Present", RED),
];

/// Milliseconds for each of [`STAGES`].
type Stages = [f32; STAGES.len()];

pub struct Performance {
    /// Milliseconds of work and from frame to frame. The oldest is at `next`.
    history: [(f32, f32); HISTORY],
    next: usize,
    /// The period now being measured.
    sums: Stages,
    frames: u32,
    elapsed: Duration,
    /// The last whole period.
    means: Stages,
    rate: u32,
    triangles: usize,
    drawn: usize,
}

impl Default for Performance {
    fn default() -> Self {
        Self {
            history: [(0.0, 0.0); HISTORY],
            next: 0,
            sums: Stages::default(),
            frames: 0,
            elapsed: Duration::ZERO,
            means: Stages::default(),
            rate: NOMINAL_RATE,
            triangles: 0,
            drawn: 0,
        }
    }
}

impl Performance {
    pub fn record(&mut self, times: FrameTimes) {
        let FrameTimes { interval, simulation, scene, raster, present } = times;
        let milliseconds = |time: Duration| time.as_secs_f32() * 1000.0;
        let stages = [simulation, scene, raster.planning + raster.geometry, raster.pixels, present]
            .map(milliseconds);
        self.history[self.next] = (stages.iter().sum(), milliseconds(interval));
        self.next = (self.next + 1) % HISTORY;
        self.sums.iter_mut().zip(stages).for_each(|(sum, stage)| *sum += stage);
        self.frames += 1;
        self.elapsed += interval;
        if self.elapsed >= PERIOD {
            let frames = std::mem::take(&mut self.frames) as f32;
            self.rate = (frames / std::mem::take(&mut self.elapsed).as_secs_f32() + 0.5) as u32;
            self.means = std::mem::take(&mut self.sums).map(|sum| sum / frames);
            (self.triangles, self.drawn) = (raster.triangles, raster.drawn);
        }
    }

    /// Gives the height that it takes.
    pub fn draw_rate(&self, canvas: &mut Canvas, corner: Vec2) -> f32 {
        let text = format_args!("{} fps", self.rate);
        let size = vec2(canvas.text_width(Size::Body, text), canvas.text_height(Size::Body));
        let plate = Rect { min: corner, max: corner + size + 2.0 * MARGIN };
        canvas.fill(plate, BLACK.with_w(0.7));
        canvas.text(Size::Body.centred(TEXT), plate.centre(), text);
        plate.size().y
    }

    /// Gives the height that it takes.
    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2) -> f32 {
        let leading = canvas.text_height(Size::Body) + 2.0;
        let height = GRAPH_HEIGHT + leading * (STAGES.len() + 3) as f32 + MARGIN;
        let inside = Rect::new(corner.x + MARGIN, corner.y + MARGIN, HISTORY as f32, height);
        canvas.fill(inside.grown(MARGIN), BLACK.with_w(0.7));
        self.graph(canvas, Rect { max: inside.max.with_y(inside.min.y + GRAPH_HEIGHT), ..inside });

        let row = |index: usize| {
            let y = inside.min.y + GRAPH_HEIGHT + MARGIN + leading * (index as f32 + 0.5);
            (vec2(inside.min.x, y), vec2(inside.max.x, y))
        };
        let work: f32 = self.means.iter().sum();
        for (index, ((_, colour), mean)) in STAGES.into_iter().zip(self.means).enumerate() {
            let left = row(index + 1).0;
            let track = Rect::new(left.x, left.y - leading / 2.0, HISTORY as f32, leading - 0.6);
            canvas.fill(track.slice(0.0, mean / work.max(f32::EPSILON)), colour.with_w(0.28));
        }
        let stages = STAGES.into_iter().zip(self.means);
        for (index, ((name, colour), mean)) in
            [(("Frame", TEXT), work)].into_iter().chain(stages).enumerate()
        {
            canvas.text(Size::Body.left(colour), row(index).0, name);
            canvas.text(Size::Body.right(TEXT), row(index).1, format_args!("{mean:.2} ms"));
        }
        let counts = [("Triangles", self.triangles), ("Drawn", self.drawn)];
        for (index, (name, count)) in (STAGES.len() + 1..).zip(counts) {
            canvas.text(Size::Body.left(MUTED), row(index).0, name);
            canvas.text(Size::Body.right(TEXT), row(index).1, count);
        }
        height + 2.0 * MARGIN
    }

    /// A bright column for each frame's work, under a dim one for its wait.
    fn graph(&self, canvas: &mut Canvas, area: Rect) {
        let longest = self.history.iter().map(|frame| frame.0.max(frame.1)).fold(0.0, f32::max);
        let top = [2, 5, 10, 20, 50, 100].into_iter().find(|&top| longest <= top as f32);
        let top = top.unwrap_or(200);
        let level = |ms: f32| area.max.y - GRAPH_HEIGHT * (ms / top as f32).min(1.0);
        canvas.fill(area, MUTED.with_w(0.1));
        for age in 0..HISTORY {
            let (work, interval) = self.history[(self.next + age) % HISTORY];
            let x = area.min.x + age as f32;
            let column =
                |from, to| Rect { min: vec2(x, level(to)), max: vec2(x + 1.0, level(from)) };
            canvas.fill(column(0.0, work), GREEN);
            canvas.fill(column(work, interval), MUTED.with_w(0.3));
        }
        let label = area.min + vec2(1.0, 1.0 + canvas.text_height(Size::Caption) / 2.0);
        canvas.text(Size::Caption.left(TEXT), label, format_args!("{top} ms"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frame_rate_is_a_mean_of_recent_frames() {
        let mut performance = Performance::default();
        assert_eq!(performance.rate, 60);
        for (frames, rate) in [([4, 6], 200), ([10, 40], 40)] {
            for milliseconds in frames.into_iter().cycle().take(400) {
                let interval = Duration::from_millis(milliseconds);
                performance.record(FrameTimes { interval, ..FrameTimes::default() });
            }
            assert_eq!(performance.rate, rate);
        }
    }
}
