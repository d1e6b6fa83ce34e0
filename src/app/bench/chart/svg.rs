//! A chart as SVG, whose text is text.

use super::figure::{BACKGROUND, Figure, Shape, Style, WIDTH};
use glam::{Vec2, Vec4};
use std::fmt::{self, Display};

/// From the middle of its capitals down to a line's base, in ems.
const TO_BASELINE: f32 = 0.36;

pub struct Svg<'a>(pub &'a Figure);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let height = self.0.height.ceil();
        writeln!(f, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}""#)?;
        write!(f, r#" viewBox="0 0 {WIDTH} {height}" xml:space="preserve""#)?;
        writeln!(f, r#" font-family="Helvetica, Arial, sans-serif">"#)?;
        writeln!(f, r##"<rect width="{WIDTH}" height="{height}" fill="#{BACKGROUND:06x}"/>"##)?;
        self.0.shapes.iter().try_for_each(|(shape, colour)| write_shape(shape, *colour, f))?;
        writeln!(f, "</svg>")
    }
}

fn write_shape(shape: &Shape, colour: Vec4, f: &mut fmt::Formatter) -> fmt::Result {
    let [red, green, blue, _] = colour.to_array().map(|level| (level * 255.0).round() as u8);
    let paint = format!(r##""#{red:02x}{green:02x}{blue:02x}" opacity="{}""##, colour.w);
    match shape {
        Shape::Fill(rect) => {
            let (Vec2 { x, y }, size) = (rect.min, rect.size());
            write!(f, r#"<rect x="{x:.1}" y="{y:.1}" width="{:.1}""#, size.x)?;
            writeln!(f, r#" height="{:.1}" fill={paint}/>"#, size.y)
        }
        Shape::Line([from, to], width) => {
            write!(f, r#"<path d="M{:.1} {:.1}L{:.1} {:.1}""#, from.x, from.y, to.x, to.y)?;
            writeln!(f, r#" stroke-width="{width}" stroke={paint}/>"#)
        }
        Shape::Text(style, at, text) => {
            let (size, manner) = match style {
                Style::Heading => (28.0, r#" font-weight="bold""#),
                Style::Left => (18.0, ""),
                Style::Centred => (18.0, r#" text-anchor="middle""#),
                Style::Right => (18.0, r#" text-anchor="end""#),
            };
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            write!(f, r#"<text x="{:.1}" y="{:.1}""#, at.x, at.y + TO_BASELINE * size)?;
            writeln!(f, r#" font-size="{size}"{manner} fill={paint}>{text}</text>"#)
        }
    }
}
