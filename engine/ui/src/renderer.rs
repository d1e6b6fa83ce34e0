//! Gives a canvas for each eye.

use super::canvas::Canvas;
use super::skin::Skin;
use anyhow::Result;
use content::Assets;
use glam::UVec2;
use raster::Frame;
use render::{Eye, Stereo};

/// Holds what drawing keeps between frames.
pub struct UiRenderer {
    skin: Skin,
    scratch: String,
}

impl UiRenderer {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self { skin: Skin::load(assets)?, scratch: String::with_capacity(512) })
    }

    /// Adds an overlay to `frame` for each eye that has any pixels, and lets `draw` fill it.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        size: UVec2,
        stereo: &Stereo,
        mut draw: impl FnMut(&mut Canvas, &Eye),
    ) {
        for eye in stereo.eyes(size) {
            let pixels = UVec2::new(eye.viewport.width, eye.viewport.height).as_vec2();
            if pixels.min_element() > 0.0 {
                let (skin, sheets) = self.skin.fit(&eye);
                let view = frame.overlay(eye.viewport, pixels).channels(eye.channels);
                let (scratch, size) = (&mut self.scratch, pixels / sheets.scale);
                draw(&mut Canvas { view, skin, sheets, scratch, size, opacity: 1.0 }, &eye);
            }
        }
    }
}
