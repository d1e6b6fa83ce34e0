//! What is drawn over the films: black bars, captions and the credits.

use super::canvas::{Canvas, Rect};
use super::credits;
use super::palette::{BLACK, TEXT};
use super::renderer::UiRenderer;
use super::skin::Size;
use anyhow::Result;
use content::Assets;
use glam::{UVec2, vec2};
use raster::Frame;
use render::Stereo;

/// The height of each black bar, as a share of the picture's.
const BAR: f32 = 0.11;

pub struct Titles {
    ui: UiRenderer,
}

/// What goes over one frame of a film.
#[derive(Clone, Copy, Debug)]
pub enum Title {
    /// Black bars that have come this far in, from 0 to 1, with words on the lower.
    Letterbox { closed: f32, caption: &'static str, opacity: f32 },
    /// The credits, this many seconds after they began. They fade out below `ceiling`, which is a
    /// share of the picture's height.
    Credits { seconds: f32, ceiling: f32 },
}

impl Titles {
    pub const CREDITS_SECONDS: f32 = credits::SECONDS;

    pub fn load(assets: &Assets) -> Result<Self> {
        Ok(Self { ui: UiRenderer::new(assets)? })
    }

    /// Adds an overlay for each eye.
    pub fn draw(&mut self, frame: &mut Frame, size: UVec2, stereo: &Stereo, title: Title) {
        self.ui.draw(frame, size, stereo, |canvas, _| match title {
            Title::Letterbox { closed, caption, opacity } => {
                letterbox(canvas, closed);
                let at = canvas.size * vec2(0.5, 1.0 - BAR / 2.0);
                canvas.faded(opacity, |canvas| {
                    canvas.text(Size::Figure.centred(TEXT), at, caption);
                });
            }
            Title::Credits { seconds, ceiling } => credits::draw(canvas, seconds, ceiling),
        });
    }
}

fn letterbox(canvas: &mut Canvas, closed: f32) {
    let (size, height) = (canvas.size, canvas.size.y * BAR * closed);
    for top in [0.0, size.y - height] {
        canvas.fill(Rect::new(0.0, top, size.x, height), BLACK);
    }
}
