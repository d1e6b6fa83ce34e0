//! Two typefaces from one set of strokes: a light one for text, a bold one for figures and titles.

use super::canvas::{self, BLACK, Canvas, WHITE, lit};
use super::glyphs::GLYPH_SETS;
use super::shape::{Shape, line, rect};
use glam::{Vec2, vec2};
use image::RgbaImage;

const COLUMNS: u32 = 16;

#[derive(Clone, Copy)]
pub struct Typeface {
    pub name: &'static str,
    /// In units, as are the rest.
    cell: (u32, u32),
    /// From one column and row of the strokes' grid to the next.
    pitch: Vec2,
    weight: f32,
    capitals_only: bool,
}

pub const TEXT: Typeface =
    Typeface { name: "text", cell: (7, 10), pitch: Vec2::ONE, weight: 1.0, capitals_only: false };
pub const DISPLAY: Typeface = Typeface {
    name: "display",
    cell: (12, 15),
    pitch: vec2(1.5, 10.0 / 6.0),
    weight: 2.0,
    capitals_only: true,
};

impl Typeface {
    /// The characters, in the order of the sheet's cells.
    pub fn list(self) -> String {
        self.glyphs().map(|(character, _)| character).chain(['\n']).collect()
    }

    pub fn atlas(self) -> RgbaImage {
        let cells: Vec<Canvas> = self.glyphs().map(|glyph| self.draw(glyph)).collect();
        canvas::atlas(&cells, COLUMNS)
    }

    fn glyphs(self) -> impl Iterator<Item = (char, &'static str)> {
        let all = GLYPH_SETS.into_iter().flat_map(|mut rest| {
            std::iter::from_fn(move || {
                let character = rest.chars().next()?;
                let after = &rest[character.len_utf8() + 1..];
                let (strokes, later) = after.split_once('|').unwrap_or((after, ""));
                rest = later;
                Some((character, strokes))
            })
        });
        // In a formula, Π is not π.
        let has_capital = |letter: char| letter != 'π' && letter.to_uppercase().ne([letter]);
        all.filter(move |&(character, _)| !(self.capitals_only && has_capital(character)))
    }

    fn draw(self, (character, strokes): (char, &str)) -> Canvas {
        // Three bold stems need more room than two.
        let wide = self.capitals_only && "MW%#ÆŒЖФШЩЫЮЉЊΨ…\u{30a}\u{30b}".contains(character);
        let pitch = if wide { self.pitch.with_x(2.0) } else { self.pitch };
        let place = |point: &str| {
            let [x, y] = [0, 1].map(|axis| f32::from(point.as_bytes()[axis] - b'0'));
            vec2(x, y) * pitch + self.weight / 2.0
        };
        let shape = Shape::union(strokes.split(',').map(|stroke| {
            stroke_shape(&stroke.split(' ').map(place).collect::<Vec<_>>(), self.weight)
        }));
        let sheen = if self.capitals_only { 0.025 } else { 0.0 };
        let mut canvas = Canvas::new(self.cell.0, self.cell.1);
        canvas.fill(&shape.moved(0.5, 0.5).or(shape.moved(1.0, 1.0)), BLACK.with_w(0.7));
        canvas.paint(&shape, |p| lit(WHITE, 1.0 - sheen * (p.y - 3.0)));
        canvas
    }
}

/// A stroke that is square wherever only level and upright lines meet, so that it fills whole units.
fn stroke_shape(points: &[Vec2], weight: f32) -> Shape {
    let squares = points.iter().enumerate().filter_map(|(i, &point)| {
        let neighbours = &points[i.saturating_sub(1)..points.len().min(i + 2)];
        let (min, max) = (point - weight / 2.0, point + weight / 2.0);
        let square = neighbours.iter().all(|other| other.x == point.x || other.y == point.y);
        square.then(|| rect(min.x, min.y, max.x, max.y))
    });
    let path: Vec<(f32, f32)> = points.iter().map(|&point| point.into()).collect();
    Shape::union(squares.chain([line(&path, weight)]))
}
