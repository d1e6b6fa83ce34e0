//! The control panel, and the gauges that a mode draws in its bays.

use super::canvas::{Canvas, Rect};
use super::palette::{BLACK, MUTED, UNLIT};
use super::skin::{self, ICON_SIDE, Icon, PANEL_CELL, Size};
use glam::{UVec2, Vec2, Vec4, vec2};
use std::fmt::Display;

/// How much wider than their least the bays grow before plates fill the rest of a wide screen.
const MAX_STRETCH: f32 = 1.2;
/// From a bay's top left corner to the inside of its display, and that inside's height.
const INSET: Vec2 = vec2(4.0, 3.0);
const INSIDE_HEIGHT: f32 = 17.0;
/// Captions are this far below the panel's top, if they are no taller than the strip they are on.
const CAPTION_Y: f32 = 24.2;
const CAPTION_ROOM: f32 = 3.6;
const BAY: u32 = 0;
const PLATE: u32 = 1;

/// How many rows at the bottom of a picture of this size the opaque panel hides.
pub fn panel_height(size: UVec2) -> u32 {
    (PANEL_CELL.y * skin::zoom(size)) as u32
}

/// The height of the panel's top edge, in units.
pub fn top(canvas: &Canvas) -> f32 {
    canvas.size.y - PANEL_CELL.y
}

/// Draws the panel with bays with these captions and least widths, and gives the inside of each.
pub fn bays<const N: usize>(canvas: &mut Canvas, bays: [(&str, f32); N]) -> [Rect; N] {
    let least: f32 = bays.iter().map(|bay| bay.1).sum();
    let stretch = (canvas.size.x / least).min(MAX_STRETCH);
    let (top, first) = (top(canvas), (canvas.size.x - least * stretch) / 2.0);
    let mut right = first;
    let outsides = bays.map(|(_, width)| {
        right += width * stretch;
        Rect::new(right - width * stretch, top, width * stretch, PANEL_CELL.y)
    });

    let sheet = &canvas.sheets.panel;
    let screen = canvas.pixel(canvas.size);
    let y = screen.y - sheet.cell.y;
    let mut edge = canvas.pixel(vec2(first, 0.0)).x;
    plates(canvas, vec2(edge, y), 0.0);
    for outside in outsides {
        let width = canvas.pixel(outside.max).x - edge;
        let (left, right) = ((width / 2.0).floor(), (width / 2.0).ceil());
        let (left_end, right_end) = (sheet.cell.with_x(left), sheet.cell.with_x(right));
        canvas.copy(sheet, BAY, Vec2::ZERO, left_end, vec2(edge, y));
        canvas.copy(sheet, BAY, vec2(sheet.cell.x - right, 0.0), right_end, vec2(edge + left, y));
        edge += width;
    }
    plates(canvas, vec2(edge, y), screen.x);

    let legible = canvas.sheets.scale.min_element() >= 2.0;
    if legible && canvas.text_height(Size::Caption) <= CAPTION_ROOM {
        for (outside, (caption, _)) in outsides.iter().zip(bays) {
            let at = vec2(outside.centre().x, top + CAPTION_Y);
            canvas.text(Size::Caption.centred(MUTED), at, caption);
        }
    }
    outsides.map(|outside| {
        let corner = outside.min + INSET;
        Rect::new(corner.x, corner.y, outside.size().x - 2.0 * INSET.x, INSIDE_HEIGHT)
    })
}

/// Lays plates from the pixel `from` to the column `end`, mirrored if that is to the left.
fn plates(canvas: &mut Canvas, mut from: Vec2, end: f32) {
    let sheet = &canvas.sheets.panel;
    while from.x != end {
        let step = (end - from.x).clamp(-sheet.cell.x, sheet.cell.x);
        let uv = [Vec2::ZERO, sheet.cell.with_x(step.abs())].map(|place| sheet.uv(PLATE, place));
        let corners = [from, from + sheet.cell.with_x(step)];
        canvas.view.rectangle(&sheet.material, corners, uv, Vec4::ONE);
        from.x += step;
    }
}

/// An icon and a figure in the upper part of a bay.
pub fn counter(
    canvas: &mut Canvas,
    bay: Rect,
    (icon, tint): (Icon, Vec4),
    figure: impl Display,
    colour: Vec4,
) {
    canvas.icon(icon, bay.min + ICON_SIDE / 2.0, tint);
    canvas.text(Size::Figure.right(colour), vec2(bay.max.x - 1.0, bay.min.y + 7.0), figure);
}

/// The place for a bar or lamps, under a bay's counter.
pub fn strip(bay: Rect) -> Rect {
    Rect { min: bay.min.with_y(bay.max.y - 2.0), ..bay }
}

/// A bar on a dark backing, to float over the world.
pub fn outlined_bar(canvas: &mut Canvas, rect: Rect, outline: f32, share: f32, colour: Vec4) {
    canvas.fill(rect.grown(outline), BLACK.with_w(0.6));
    canvas.fill(rect.slice(0.0, share), colour);
}

/// A gauge that is lit from the left, up to a share of its length.
pub fn bar(canvas: &mut Canvas, rect: Rect, share: f32, colour: Vec4) {
    canvas.fill(rect.slice(0.0, share), colour);
    canvas.fill(rect.slice(share, 1.0), UNLIT);
}

/// A row of `count` lamps, the first `lit` of them on. A bar stands in if they would run together.
pub fn lamps(canvas: &mut Canvas, rect: Rect, lit: u32, count: u32, colour: Vec4) {
    // Whole pixels keep them all the same width.
    let pixel = 1.0 / canvas.sheets.scale.x;
    let gap = (0.7 / pixel).ceil() * pixel;
    let pitch = ((rect.size().x + gap) / count.max(1) as f32 / pixel).floor() * pixel;
    if pitch < 1.9 * gap {
        return bar(canvas, rect, lit as f32 / count.max(1) as f32, colour);
    }
    let left = rect.centre().x - (pitch * count as f32 - gap) / 2.0;
    let left = canvas.pixel(vec2(left, 0.0)).x * pixel;
    for index in 0..count {
        let lamp = Rect::new(left + pitch * index as f32, rect.min.y, pitch - gap, rect.size().y);
        canvas.fill(lamp, if index < lit { colour } else { UNLIT });
    }
}
