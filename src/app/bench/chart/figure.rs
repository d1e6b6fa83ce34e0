//! The shapes that a chart is made of. Places are in pixels, from the top left.

use glam::{Vec2, Vec4, vec2};
use ui::Rect;
use unicode_width::UnicodeWidthChar;

pub const WIDTH: f32 = 1280.0;
pub const BACKGROUND: u32 = 0x16_1a18;
pub const LINE_HEIGHT: f32 = 26.0;
/// A little more than the mean of small text, in either format.
const CHARACTER_WIDTH: f32 = 11.5;

#[derive(Default)]
pub struct Figure {
    pub shapes: Vec<(Shape, Vec4)>,
    /// So far. The next part starts here.
    pub height: f32,
}

pub enum Shape {
    Fill(Rect),
    /// With its width.
    Line([Vec2; 2], f32),
    /// The middle of its capitals is at the height of its place.
    Text(Style, Vec2, String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Heading,
    Left,
    Centred,
    Right,
}

impl Figure {
    pub fn fill(&mut self, rect: Rect, colour: Vec4) {
        self.shapes.push((Shape::Fill(rect), colour));
    }

    pub fn line(&mut self, ends: [Vec2; 2], width: f32, colour: Vec4) {
        self.shapes.push((Shape::Line(ends, width), colour));
    }

    pub fn text(&mut self, style: Style, at: Vec2, colour: Vec4, text: &str) {
        // XML forbids noncharacters, and the game's text takes one for a command.
        let is_character =
            |it: &char| !matches!(*it, '\u{fdd0}'..='\u{fdef}' | '\u{fffe}' | '\u{ffff}');
        let text = files::text::printable(text).chars().filter(is_character).collect();
        self.shapes.push((Shape::Text(style, at, text), colour));
    }

    /// Lines between two distances from the left, below all the rest.
    pub fn paragraph(&mut self, [left, right]: [f32; 2], colour: Vec4, mut text: &str) {
        while let Some(line) = ui::take_line(&mut text, right - left, advance) {
            self.text(Style::Left, vec2(left, self.height + LINE_HEIGHT / 2.0), colour, line);
            self.height += LINE_HEIGHT;
        }
    }
}

/// `text`, or its start and its end if it is wider than `width`. Names of runs often differ only at the end.
pub fn shortened(text: &str, width: f32) -> String {
    if text.chars().map(advance).sum::<f32>() <= width {
        return text.into();
    }
    let half = || {
        let mut room = (width - 3.0 * CHARACTER_WIDTH) / 2.0;
        move |character: char| {
            room -= advance(character);
            room >= 0.0
        }
    };
    let start = &text[..text.len() - text.trim_start_matches(half()).len()];
    format!("{start}...{}", &text[text.trim_end_matches(half()).len()..])
}

fn advance(character: char) -> f32 {
    character.width().unwrap_or(0) as f32 * CHARACTER_WIDTH
}
