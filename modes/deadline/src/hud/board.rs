//! The blackboards and icons that Deadline's HUD is made of.

use crate::art::Badge;
use anyhow::Result;
use content::Assets;
use glam::{UVec2, Vec2, Vec4, vec2};
use raster::{Blend, Material, Wrap};
use ui::palette::{BLACK, WHITE};
use ui::{Canvas, ICON_SIDE, Rect, SheetCache, SpriteSheet};

/// The width of a board's frame, and the lengths after which oak and slate repeat, in units.
pub const FRAME: f32 = 3.0;
const OAK_SPAN: Vec2 = vec2(90.0, 24.0);
const SLATE_SPAN: Vec2 = vec2(128.0, 128.0);

pub struct BoardSkin {
    oak: Material,
    slate: Material,
    badges: SheetCache,
}

impl BoardSkin {
    pub fn load(assets: &Assets) -> Result<Self> {
        let material = |name| assets.texture(name, Wrap::Repeat).map(|it| Material::textured(&it));
        let (grid, cell) = (UVec2::new(Badge::COUNT, 1), Vec2::splat(ICON_SIDE));
        Ok(Self {
            oak: material("school/oak.png")?,
            slate: material("school/slate.png")?,
            badges: SheetCache::new(
                SpriteSheet::load(assets, Badge::FILE, grid, cell)?,
                Blend::Alpha,
            ),
        })
    }

    pub fn badge(&self, canvas: &mut Canvas, badge: Badge, centre: Vec2, tint: Vec4) {
        canvas.sprite(&self.badges.at(canvas.sheets.scale), badge as u32, centre, tint);
    }

    /// A slate in an oak frame.
    pub fn board(&self, canvas: &mut Canvas, rect: Rect) {
        let (inner, Rect { min, max }) = (rect.grown(-FRAME), rect);
        for rail in [
            Rect { min, max: max.with_y(inner.min.y) },
            Rect { min: min.with_y(inner.max.y), max },
            Rect { min: min.with_y(inner.min.y), max: inner.max.with_x(inner.min.x) },
            Rect { min: inner.min.with_x(inner.max.x), max: max.with_y(inner.max.y) },
        ] {
            self.rail(canvas, rail);
        }
        cover(canvas, &self.slate, inner, SLATE_SPAN);
        let shadow = Rect { min: inner.min, max: inner.max.with_y(inner.min.y + 1.0) };
        canvas.fill(shadow, BLACK.with_w(0.5));
    }

    /// A strip of oak, whose top catches the light.
    pub fn rail(&self, canvas: &mut Canvas, rect: Rect) {
        cover(canvas, &self.oak, rect, OAK_SPAN);
        if rect.size().x > FRAME + 0.5 {
            let edge = Rect { min: rect.min, max: rect.max.with_y(rect.min.y + canvas.hairline()) };
            canvas.fill(edge, WHITE.with_w(0.25));
        }
    }
}

fn cover(canvas: &mut Canvas, material: &Material, rect: Rect, span: Vec2) {
    let corners = [canvas.pixel(rect.min), canvas.pixel(rect.max)];
    let (uv, ink) = ([rect.min / span, rect.max / span], canvas.ink(WHITE));
    if canvas.opacity < 1.0 {
        canvas.view.rectangle(&material.clone().with_blend(Blend::Alpha), corners, uv, ink);
    } else {
        canvas.view.rectangle(material, corners, uv, ink);
    }
}
