//! Draws the menu system over a picture: a menu, its notices, and a pointer for stereo.

use super::canvas::{Canvas, Rect};
use super::format::Key;
use super::menu::Menu;
use super::palette::{BLACK, TEXT, WHITE};
use super::renderer::UiRenderer;
use super::skin::Size;
use anyhow::Result;
use content::Assets;
use glam::{UVec2, Vec2, vec2};
use raster::Frame;
use render::{Stereo, StereoMode};

/// In units.
const NOTICE_MARGIN: f32 = 5.0;

/// What lies over one picture.
pub struct Layers<'a, Lines> {
    /// How much the picture is darkened first, from 0 to 1.
    pub veil: f32,
    pub menu: Option<&'a mut Menu>,
    pub opacity: f32,
    pub notices: Lines,
    /// As a share of one eye's picture.
    pub pointer: Option<Vec2>,
    /// The names of a gamepad's buttons that choose and go back, while one is in use.
    pub buttons: Option<[&'a str; 2]>,
}

pub struct MenuOverlay {
    ui: UiRenderer,
}

impl MenuOverlay {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self { ui: UiRenderer::new(assets)? })
    }

    pub fn draw<'a>(
        &mut self,
        frame: &mut Frame,
        size: UVec2,
        stereo: &Stereo,
        mut layers: Layers<impl Iterator<Item = &'a str> + Clone>,
    ) {
        self.ui.draw(frame, size, stereo, |canvas, _| {
            let whole = Rect { min: Vec2::ZERO, max: canvas.size };
            canvas.faded(layers.veil, |canvas| canvas.fill(whole, BLACK));
            if let Some(menu) = &mut layers.menu {
                canvas.faded(layers.opacity, |canvas| menu.draw(canvas));
            }
            let mut corner = Vec2::splat(NOTICE_MARGIN);
            for notice in layers.notices.clone() {
                corner.y += draw_notice(canvas, corner, notice);
            }
            if let Some(buttons) = layers.buttons {
                canvas.faded(layers.opacity, |canvas| draw_buttons(canvas, buttons));
            }
            // The system's own pointer is in one half only, where just one eye sees it.
            if let (Some(place), StereoMode::AboveBelow | StereoMode::SideBySide) =
                (layers.pointer, stereo.mode)
            {
                draw_pointer(canvas, place * whole.max);
            }
        });
    }

    pub fn draw_loading(&mut self, frame: &mut Frame, size: UVec2, stereo: &Stereo) {
        self.ui.draw(frame, size, stereo, |canvas, _| {
            canvas.text(Size::Body.centred(TEXT.with_w(0.6)), canvas.size / 2.0, "Loading");
        });
    }
}

/// Gives the height that it takes.
fn draw_notice(canvas: &mut Canvas, corner: Vec2, notice: &str) -> f32 {
    let width = canvas.size.x - 2.0 * NOTICE_MARGIN;
    let room = canvas.paragraph_size(Size::Body, width, notice);
    canvas.fill(Rect { min: corner, max: corner + room }.grown(2.0), BLACK.with_w(0.8));
    canvas.paragraph(Size::Body.left(TEXT), corner, width, notice) + NOTICE_MARGIN
}

fn draw_buttons(canvas: &mut Canvas, [accept, back]: [&str; 2]) {
    let line = format_args!("{} Choose   {} Back", Key(accept), Key(back));
    let room = vec2(canvas.text_width(Size::Caption, line), canvas.text_height(Size::Caption));
    let rect = Rect { min: canvas.size - room - 2.0, max: canvas.size - 2.0 };
    canvas.fill(rect.grown(2.0), BLACK.with_w(0.8));
    canvas.text(Size::Caption.centred(TEXT), rect.centre(), line);
}

pub fn draw_pointer(canvas: &mut Canvas, tip: Vec2) {
    let arrow = [Vec2::ZERO, vec2(0.0, 10.0), vec2(3.0, 8.0), vec2(7.0, 7.0)];
    for (offset, scale, colour) in [(vec2(-0.8, -1.8), 1.35, BLACK), (Vec2::ZERO, 1.0, WHITE)] {
        canvas.shade(arrow.map(|corner| (tip + offset + corner * scale, colour)));
    }
}
