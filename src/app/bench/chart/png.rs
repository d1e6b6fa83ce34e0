//! A chart as PNG, drawn by the rasterizer in the game's typeface.

use super::figure::{BACKGROUND, Figure, Shape, Style, WIDTH};
use crate::app::canvas::{Canvas, encode_png};
use crate::app::output;
use anyhow::Result;
use content::{Assets, Quality};
use glam::{UVec2, Vec2, Vec4, vec2};
use image::{RgbImage, imageops};
use raster::{Backend, Frame, Renderer};
use render::Stereo;
use ui::{Rect, Size, UiRenderer};

/// A chart may be taller than any picture that can be drawn, so it is drawn in strips of this size.
const STRIP: UVec2 = UVec2::new(WIDTH as u32, 1024);
/// The top rows of each are thrown away, since text that crosses that edge is rounded another way.
const OVERLAP: u32 = 64;

pub fn encode(figure: &Figure) -> Result<Vec<u8>> {
    let assets = Assets::new(None, Quality::High)?;
    warn_of_lacking_characters(figure, &assets)?;
    let (mut ui, mut renderer) = (UiRenderer::new(&assets)?, Renderer::new(Backend::best(), 1)?);
    let (mut frame, mut strip) = (Frame::new(), Canvas::default());
    let mut image = RgbImage::new(STRIP.x, figure.height.ceil() as u32);
    frame.background = BACKGROUND;
    for top in (0..image.height()).step_by((STRIP.y - OVERLAP) as usize) {
        let origin = vec2(0.0, top as f32 - OVERLAP as f32);
        frame.clear();
        ui.draw(&mut frame, STRIP, &Stereo::default(), |canvas, _| {
            figure.shapes.iter().for_each(|(shape, colour)| draw(canvas, origin, shape, *colour));
        });
        strip.draw(&mut renderer, &frame, STRIP)?;
        let kept = imageops::crop_imm(&strip.image(), 0, OVERLAP, STRIP.x, STRIP.y).to_image();
        imageops::replace(&mut image, &kept, 0, top.into());
    }
    encode_png(&image)
}

fn draw(canvas: &mut ui::Canvas, origin: Vec2, shape: &Shape, colour: Vec4) {
    let scale = canvas.sheets.scale;
    let units = |pixels: Vec2| (pixels - origin) / scale;
    match shape {
        Shape::Fill(rect) => {
            canvas.fill(Rect { min: units(rect.min), max: units(rect.max) }, colour)
        }
        Shape::Line([from, to], width) => {
            canvas.line(units(*from), units(*to), width / scale.x, colour)
        }
        Shape::Text(style, at, text) => {
            let at = units(*at);
            let (style, room) = match style {
                Style::Heading => (Size::Body.left(colour), canvas.size.x),
                Style::Left => (Size::Caption.left(colour), canvas.size.x - at.x),
                Style::Centred => (Size::Caption.centred(colour), canvas.size.x),
                Style::Right => (Size::Caption.right(colour), at.x),
            };
            canvas.text_within(style, at, room, text);
        }
    }
}

fn warn_of_lacking_characters(figure: &Figure, assets: &Assets) -> Result<()> {
    let texts = figure.shapes.iter().filter_map(|(shape, _)| match shape {
        Shape::Text(_, _, text) => Some(text.as_str()),
        _ => None,
    });
    let lacking = String::from_iter(ui::lacking_characters(assets, &String::from_iter(texts))?);
    if !lacking.is_empty() {
        output::warn(&format!("the PNG's typeface lacks {lacking}; an SVG chart has every script"));
    }
    Ok(())
}
