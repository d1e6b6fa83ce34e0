//! What the model viewer writes round a model: its parts, its warnings and the keys.

use super::canvas::{Canvas, MARGIN, Rect};
use super::format::{self, Key};
use super::palette::{AMBER, HOSTILE, MUTED, TEXT};
use super::renderer::UiRenderer;
use super::skin::Size;
use anyhow::Result;
use content::{Assets, Model};
use glam::{UVec2, Vec4, vec2};
use raster::Frame;
use render::Stereo;
use std::fmt::Write;

/// The width of the list of parts and of one indent in it, in units.
const LIST_WIDTH: f32 = 92.0;
const INDENT: f32 = 4.0;
const MAX_INDENTS: usize = 6;
const SHOWN_WARNINGS: usize = 3;
const BACKING: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.7);

pub struct ViewerInfo<'a> {
    pub file: &'a str,
    pub model: &'a Model,
    pub chosen_part: Option<usize>,
    pub warnings: &'a [String],
    /// Each key, and what it does or has set.
    pub keys: &'a [(&'a str, &'a str)],
}

pub struct ViewerOverlay {
    ui: UiRenderer,
    hints: String,
}

impl ViewerOverlay {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self { ui: UiRenderer::new(assets)?, hints: String::new() })
    }

    pub fn draw(&mut self, frame: &mut Frame, size: UVec2, stereo: &Stereo, info: &ViewerInfo) {
        self.ui.draw(frame, size, stereo, |canvas, _| {
            let bottom = footnotes(canvas, &mut self.hints, info.keys, info.warnings);
            list_parts(canvas, bottom, info);
        });
    }

    /// Only the keys and the warnings.
    pub fn draw_notes(
        &mut self,
        frame: &mut Frame,
        size: UVec2,
        stereo: &Stereo,
        keys: &[(&str, &str)],
        warnings: &[String],
    ) {
        self.ui.draw(frame, size, stereo, |canvas, _| {
            _ = footnotes(canvas, &mut self.hints, keys, warnings)
        });
    }
}

/// Gives the height at which they end. `line` is scratch space.
fn footnotes(
    canvas: &mut Canvas,
    line: &mut String,
    keys: &[(&str, &str)],
    warnings: &[String],
) -> f32 {
    let mut bottom = canvas.size.y;
    let width = canvas.text_width(Size::Caption, hints(line, keys));
    let lines = (width / (canvas.size.x - 2.0 * MARGIN)) as usize + 1;
    for keys in keys.chunks(keys.len().div_ceil(lines)).rev() {
        bottom -= footnote(canvas, bottom, hints(line, keys), TEXT);
    }
    for warning in warnings.iter().take(SHOWN_WARNINGS).rev() {
        bottom -= footnote(canvas, bottom, warning, HOSTILE);
    }
    bottom
}

fn hints<'a>(line: &'a mut String, keys: &[(&str, &str)]) -> &'a str {
    line.clear();
    for (key, meaning) in keys {
        write!(line, "{} {meaning}    ", Key(key)).expect("a string has room");
    }
    line.trim_end()
}

/// A band across the picture that ends at `bottom`. Gives its height.
fn footnote(canvas: &mut Canvas, bottom: f32, text: &str, colour: Vec4) -> f32 {
    let width = canvas.size.x - 2.0 * MARGIN;
    let height = canvas.paragraph_size(Size::Caption, width, text).y + MARGIN;
    canvas.fill(Rect::new(0.0, bottom - height, canvas.size.x, height), BACKING);
    let top = vec2(canvas.size.x / 2.0, bottom - height + MARGIN / 2.0);
    canvas.paragraph(Size::Caption.centred(colour), top, width, text);
    height
}

fn list_parts(canvas: &mut Canvas, bottom: f32, info: &ViewerInfo) {
    let ViewerInfo { model, chosen_part, .. } = *info;
    let (large, small) = (canvas.leading(Size::Body), canvas.leading(Size::Caption));
    let (left, right) = (2.0 * MARGIN, 2.0 * MARGIN + LIST_WIDTH);
    let heading = 2.0 * large + small + MARGIN;
    let room = ((bottom - heading - 4.0 * MARGIN) / small) as usize;
    let count = model.parts.len();
    let rows = room.min(count);
    let panel = Rect::new(left, left, LIST_WIDTH, heading + rows as f32 * small);
    canvas.fill(panel.grown(MARGIN), BACKING);

    let mut y = left + large / 2.0;
    let is_long = canvas.text_width(Size::Body, info.file) > LIST_WIDTH;
    let title = if is_long { Size::Caption } else { Size::Body };
    canvas.text_within(title.left(AMBER), vec2(left, y), LIST_WIDTH, info.file);
    y += large;
    let total = format::count(model.triangles() as u32, "triangle", "triangles");
    canvas.text(Size::Body.left(TEXT), vec2(left, y), total);
    y += (large + small) / 2.0;
    let muted = Size::Caption.left(MUTED);
    match chosen_part {
        Some(part) => {
            canvas.text(muted, vec2(left, y), format_args!("Part {} of {count}", part + 1))
        }
        None => canvas.text(muted, vec2(left, y), format::count(count as u32, "part", "parts")),
    };
    y += MARGIN;

    let first = chosen_part.unwrap_or(0).saturating_sub(rows / 2).min(count - rows);
    for (index, part) in model.parts.iter().enumerate().skip(first).take(rows) {
        y += small;
        let plain = if part.surfaces.is_empty() { MUTED } else { TEXT };
        let colour = if chosen_part == Some(index) { AMBER } else { plain };
        let taken = match part.triangles() {
            0 => 0.0,
            triangles => canvas.text(Size::Caption.right(colour), vec2(right, y), triangles),
        };
        let x = left + INDENT * model.ancestors(index).take(MAX_INDENTS).count() as f32;
        let width = right - taken - MARGIN - x;
        canvas.text_within(Size::Caption.left(colour), vec2(x, y), width, part.label());
    }
}
