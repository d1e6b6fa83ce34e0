//! Measures, wraps and draws text.

use super::canvas::{Canvas, round_to_pixel};
use super::font::{GAP, PlacedGlyph};
use super::format::{HIGHLIGHT, rewrite};
use super::palette::AMBER;
use super::skin::Size;
use glam::{Vec2, Vec4, vec2};
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub(crate) size: Size,
    colour: Vec4,
    /// The share of a line's width that lies left of its place.
    pub(crate) anchor: f32,
}

impl Size {
    pub fn left(self, colour: Vec4) -> Style {
        Style { size: self, colour, anchor: 0.0 }
    }

    pub fn centred(self, colour: Vec4) -> Style {
        Style { size: self, colour, anchor: 0.5 }
    }

    pub fn right(self, colour: Vec4) -> Style {
        Style { size: self, colour, anchor: 1.0 }
    }
}

impl Canvas<'_> {
    /// The height of a capital.
    pub fn text_height(&self, size: Size) -> f32 {
        self.skin.font(size).height * self.sheets.text[size as usize].unit
    }

    /// As much of the end of `text` as fits in `width`, at the body's size.
    pub(crate) fn tail<'t>(&self, text: &'t str, width: f32) -> &'t str {
        let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
        tails.find(|tail| self.measure(Size::Body, tail) <= width).unwrap_or_default()
    }

    /// From one line to the next.
    pub fn leading(&self, size: Size) -> f32 {
        self.text_height(size) + 3.0
    }

    pub fn text_width(&mut self, size: Size, text: impl Display) -> f32 {
        self.formatted(text, |canvas, text| canvas.measure(size, text))
    }

    /// One line, with the middle of its capitals at the height of `at`. Gives its width.
    pub fn text(&mut self, style: Style, at: Vec2, text: impl Display) -> f32 {
        self.formatted(text, |canvas, text| canvas.print(style, at, text, &mut false))
    }

    /// `text`, or if that is wider than `width`, as much as fits with `ellipsis` after it.
    pub fn truncate<'t>(
        &self,
        size: Size,
        width: f32,
        text: &'t str,
        ellipsis: &'static str,
    ) -> impl Display + use<'t> {
        let (mut kept, mut ending) = (text, "");
        if self.measure(size, text) > width {
            let advances = ellipsis.chars().map(|character| self.advance(size, character));
            let mut room =
                width + GAP * self.sheets.text[size as usize].unit - advances.sum::<f32>();
            let overflows = |character| {
                room -= self.advance(size, character);
                room < 0.0
            };
            (kept, ending) = (text.split(overflows).next().unwrap_or_default(), ellipsis);
        }
        fmt::from_fn(move |f| write!(f, "{kept}{ending}"))
    }

    /// As [`text`](Self::text), but cut short with dots if it is wider than `width`.
    pub fn text_within(&mut self, style: Style, at: Vec2, width: f32, text: &str) -> f32 {
        self.text(style, at, self.truncate(style.size, width, text, "..."))
    }

    /// The room that [`paragraph`](Self::paragraph) would take.
    pub fn paragraph_size(&mut self, size: Size, width: f32, text: impl Display) -> Vec2 {
        self.formatted(text, |canvas, mut text| {
            let mut room = Vec2::ZERO;
            while let Some(line) = canvas.take_line(size, width, &mut text) {
                room = vec2(room.x.max(canvas.measure(size, line)), room.y + canvas.leading(size));
            }
            room
        })
    }

    /// Lines of at most `width`, from the height of `at` downward. Gives their height.
    pub fn paragraph(&mut self, style: Style, at: Vec2, width: f32, text: impl Display) -> f32 {
        self.formatted(text, |canvas, mut text| {
            let (leading, mut height, mut highlighted) = (canvas.leading(style.size), 0.0, false);
            while let Some(line) = canvas.take_line(style.size, width, &mut text) {
                canvas.print(style, at + vec2(0.0, height + leading / 2.0), line, &mut highlighted);
                height += leading;
            }
            height
        })
    }

    fn formatted<T>(&mut self, text: impl Display, then: impl FnOnce(&mut Self, &str) -> T) -> T {
        let mut buffer = std::mem::take(self.scratch);
        rewrite(&mut buffer, text);
        let result = then(self, &buffer);
        *self.scratch = buffer;
        result
    }

    fn advance(&self, size: Size, character: char) -> f32 {
        let unit = self.sheets.text[size as usize].unit;
        if character == HIGHLIGHT { 0.0 } else { self.skin.font(size).advance(character) * unit }
    }

    fn measure(&self, size: Size, line: &str) -> f32 {
        let width: f32 = line.chars().map(|character| self.advance(size, character)).sum();
        (width - GAP * self.sheets.text[size as usize].unit).max(0.0)
    }

    fn take_line<'t>(&self, size: Size, width: f32, text: &mut &'t str) -> Option<&'t str> {
        take_line(text, width, |character| self.advance(size, character))
    }

    fn print(&mut self, style: Style, at: Vec2, line: &str, highlighted: &mut bool) -> f32 {
        let Style { size, colour, anchor } = style;
        let (font, glyph_cache) = (self.skin.font(size), &self.sheets.text[size as usize]);
        let width = self.measure(size, line);
        let mut pen = self.pixel(at - vec2(width * anchor, self.text_height(size) / 2.0));
        let pixels = self.sheets.scale * glyph_cache.unit;
        for PlacedGlyph { part, glyph, offset, advance } in font.lay_out(line) {
            if part == HIGHLIGHT {
                *highlighted = !*highlighted;
                continue;
            }
            if let Some(cell) = glyph.cell {
                let (sheet, cell) = glyph_cache.find(font, cell);
                let corner = round_to_pixel(pen + offset * pixels);
                let extent =
                    round_to_pixel(sheet.cell.with_x((glyph.width * pixels.x).min(sheet.cell.x)));
                let uv = [sheet.uv(cell, Vec2::ZERO), sheet.uv(cell, extent)];
                let ink = self.ink(if *highlighted { AMBER } else { colour });
                self.view.rectangle(&sheet.material, [corner, corner + extent], uv, ink);
            }
            pen.x += advance * pixels.x;
        }
        width
    }
}

/// Cuts as many words as fit from the front of `text`, or part of a word that is too long.
pub fn take_line<'t>(
    text: &mut &'t str,
    width: f32,
    advance: impl Fn(char) -> f32,
) -> Option<&'t str> {
    let mut used = 0.0;
    let overflow = text.char_indices().find(|&(index, character)| {
        used += advance(character);
        used > width && index > 0 && character != ' '
    });
    let space_before = |index: usize| text[..index].rfind(' ').filter(|&space| space > 0);
    let end = overflow.map_or(text.len(), |(index, _)| space_before(index).unwrap_or(index));
    let (line, rest) = text.split_at(end);
    *text = rest.trim_start_matches(' ');
    (end > 0).then_some(line)
}
