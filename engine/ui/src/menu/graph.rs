//! Draws a menu's row of samples as columns.

use crate::canvas::{Canvas, Rect};
use crate::format::round_above;
use crate::palette::{AMBER, BLACK, GREEN, MUTED};
use crate::skin::Size;
use glam::vec2;

/// Between the scale and the columns, in units.
const GAP: f32 = 3.0;

/// Where samples share a column, it is green up to their mean and amber up to the greatest, so
/// that no spike is lost.
pub fn draw(canvas: &mut Canvas, room: Rect, unit: &str, samples: &[f32]) {
    let greatest = |samples: &[f32]| samples.iter().copied().fold(0.0, f32::max);
    let top = round_above(greatest(samples));
    let room = room.padded(0.0, -canvas.text_height(Size::Caption) / 2.0 - 1.0);
    let scale = canvas.text_width(Size::Caption, format_args!("{top}.0 {unit}"));
    let plot = Rect { min: room.min + vec2(scale + GAP, 0.0), ..room };
    let level = |value: f32| plot.max.y - plot.size().y * value / top;
    canvas.fill(plot, BLACK.with_w(0.45));
    for value in [0.0, top / 2.0, top] {
        let line = Rect::new(plot.min.x, level(value), plot.size().x, canvas.hairline());
        canvas.fill(line, MUTED.with_w(0.3));
        let at = line.min - vec2(GAP, 0.0);
        canvas.text(Size::Caption.right(MUTED), at, format_args!("{value} {unit}"));
    }

    let columns = samples.len().min((plot.size().x / canvas.hairline()) as usize);
    for column in 0..columns {
        let [from, to] = [column, column + 1].map(|edge| edge as f32 / columns as f32);
        let [first, end] = [column, column + 1].map(|edge| edge as u64 * samples.len() as u64);
        let shared = &samples[(first / columns as u64) as usize..(end / columns as u64) as usize];
        let mean = shared.iter().sum::<f32>() / shared.len() as f32;
        let Rect { min, max } = plot.slice(from, to);
        let part = |low, high| Rect { min: min.with_y(level(high)), max: max.with_y(level(low)) };
        canvas.fill(part(0.0, mean), GREEN.with_w(0.8));
        canvas.fill(part(mean, greatest(shared)), AMBER);
    }
}
