//! The HUD's art, and its sheets for the size of picture now being drawn.

use super::font::Font;
use super::glyph_cache::GlyphCache;
use super::sheet::{ScaledSheet, SpriteSheet};
use anyhow::Result;
use content::Assets;
use glam::{UVec2, Vec2, vec2};
use raster::{Blend, Filter, Material, Sampler, Texture, Wrap};
use render::Eye;
use std::sync::{Arc, OnceLock};

/// The smallest picture that a layout must fit, in units.
pub const MIN_SIZE: Vec2 = vec2(320.0, 240.0);
/// Sizes of cells, in units.
pub const PANEL_CELL: Vec2 = vec2(96.0, 27.0);
pub const ICON_SIDE: f32 = 14.0;
pub const DIAL_SIDE: f32 = 72.0;
pub const WINDOW_SIDE: f32 = 24.0;

/// The cells of `hud/icons.png`, and after `Life` those of `hud/mission_icons.png`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    FirstAid,
    Missile,
    Mine,
    Dynamite,
    Periscope,
    Map,
    Radar,
    Jetpack,
    Tank,
    Commander,
    Life,
    MachineGun,
    Rifle,
    GuidedMissile,
    StickyCharge,
    Objective,
    Exit,
    Radio,
    Clock,
}

impl Icon {
    /// Its sheet and its cell.
    pub(crate) fn place(self) -> (usize, u32) {
        (self as u32)
            .checked_sub(Self::MachineGun as u32)
            .map_or((0, self as u32), |cell| (1, cell))
    }
}

/// The cells of `hud/marks.png`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Player,
    Tank,
    Commander,
    FirstAid,
    Ammunition,
    Gear,
    Pointer,
}

/// The cells of `hud/sights.png`.
#[derive(Clone, Copy, Debug)]
pub enum Sight {
    Crosshair,
    Hit,
}

/// Sizes of text. The first two are light, and the others bold capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Caption,
    Body,
    Figure,
    Title,
}

impl Size {
    const ALL: [Size; 4] = [Size::Caption, Size::Body, Size::Figure, Size::Title];

    /// Pixels for each of the font's units. Thin strokes keep to whole pixels where they can, and
    /// take less of a large picture than of a small one.
    fn zoom(self, zoom: f32) -> f32 {
        match self {
            _ if zoom < 1.0 && matches!(self, Size::Caption | Size::Body) => zoom,
            Size::Caption => (zoom.floor() / 2.0).max(1.0),
            Size::Body => (zoom * 2.0 / 3.0).round().max(zoom.floor().min(2.0)),
            Size::Figure => zoom,
            Size::Title => zoom * 1.5,
        }
    }
}

/// Pixels for each unit in a picture of this size: a multiple of a half, unless it is tiny.
pub fn zoom(size: UVec2) -> f32 {
    let most = (size.as_vec2() / MIN_SIZE).min_element();
    if most < 1.0 { most } else { (most * 2.0).floor() / 2.0 }
}

pub const LIGHT_FONT: &str = "hud/text";

pub fn light_font(assets: &Assets) -> Result<Font> {
    Font::load(assets, LIGHT_FONT, vec2(7.0, 10.0), 7.0)
}

struct Art {
    light: Font,
    bold: Font,
    panel: SpriteSheet,
    icons: [SpriteSheet; 2],
    marks: SpriteSheet,
    sights: SpriteSheet,
    dial: SpriteSheet,
    window: SpriteSheet,
}

impl Art {
    /// The menus, the HUD and the chat each have a skin, and all share the built-in art.
    fn shared(assets: &Assets) -> Result<Arc<Self>> {
        static BUILT_IN: OnceLock<Arc<Art>> = OnceLock::new();
        let load = || Self::load(assets).map(Arc::new);
        if !assets.are_all_built_in() {
            return load();
        }
        Ok(BUILT_IN.get_or_init(|| load().expect("built-in files are tested")).clone())
    }

    fn load(assets: &Assets) -> Result<Self> {
        let row = |name, count, cell| SpriteSheet::load(assets, name, UVec2::new(count, 1), cell);
        let icons = |name, last: Icon| row(name, last.place().1 + 1, Vec2::splat(ICON_SIDE));
        Ok(Self {
            light: light_font(assets)?,
            bold: Font::load(assets, "hud/display", vec2(12.0, 15.0), 12.0)?,
            panel: row("hud/panel.png", 2, PANEL_CELL)?,
            icons: [
                icons("hud/icons.png", Icon::Life)?,
                icons("hud/mission_icons.png", Icon::Clock)?,
            ],
            marks: row("hud/marks.png", Mark::Pointer as u32 + 1, Vec2::splat(10.0))?,
            sights: row("hud/sights.png", Sight::Hit as u32 + 1, Vec2::splat(21.0))?,
            dial: row("hud/dial.png", 1, Vec2::splat(DIAL_SIDE))?,
            window: row("hud/window.png", 1, Vec2::splat(WINDOW_SIDE))?,
        })
    }
}

/// The art and materials that all drawing uses.
pub struct Skin {
    art: Arc<Art>,
    /// Untextured.
    pub solid: Material,
    pub blended: Material,
    /// Clear at both edges, for smooth lines.
    pub stroke: Material,
    sheets: Option<ScaledSkin>,
}

/// The skin's sheets, resampled for one size of picture.
pub struct ScaledSkin {
    zoom: f32,
    /// Real pixels for each unit. It differs across and down when stereo squeezes the picture.
    pub scale: Vec2,
    pub panel: ScaledSheet,
    pub icons: [ScaledSheet; 2],
    pub marks: ScaledSheet,
    pub sights: ScaledSheet,
    pub dial: ScaledSheet,
    pub window: ScaledSheet,
    /// For each [`Size`].
    pub text: [GlyphCache; 4],
}

impl Skin {
    pub fn load(assets: &Assets) -> Result<Self> {
        let mut sampler = Sampler::new(Filter::Bilinear, Wrap::Repeat);
        sampler.mipmaps = false;
        let profile = [0, 255, 255, 0].map(|alpha| [255, 255, 255, alpha]);
        let stroke = Texture::new(4, 1, profile.as_flattened(), sampler)?;
        Ok(Self {
            art: Art::shared(assets)?,
            solid: Material::default(),
            blended: Material::default().with_blend(Blend::Alpha),
            stroke: Material::textured(&stroke).with_blend(Blend::Alpha),
            sheets: None,
        })
    }

    pub fn font(&self, size: Size) -> &Font {
        match size {
            Size::Caption | Size::Body => &self.art.light,
            Size::Figure | Size::Title => &self.art.bold,
        }
    }

    /// Gives the sheets that suit `eye`, making them if the last eye had another size.
    pub fn fit(&mut self, eye: &Eye) -> (&Self, &ScaledSkin) {
        let zoom = zoom(eye.logical_size.as_uvec2());
        let pixels = UVec2::new(eye.viewport.width, eye.viewport.height).as_vec2();
        let scale = pixels / eye.logical_size * zoom;
        let kept = self.sheets.take().filter(|old| (old.zoom, old.scale) == (zoom, scale));
        self.sheets = Some(kept.unwrap_or_else(|| self.resample(zoom, scale)));
        (self, self.sheets.as_ref().expect("they were just set"))
    }

    fn resample(&self, zoom: f32, scale: Vec2) -> ScaledSkin {
        let upright = |art: &SpriteSheet, scale| art.scaled(scale, Blend::Alpha, Filter::Nearest);
        // Like small text, these are finer on a large picture.
        let fine = scale * (Size::Body.zoom(zoom) / zoom).max(0.75);
        ScaledSkin {
            zoom,
            scale,
            panel: self.art.panel.scaled(scale, Blend::Opaque, Filter::Nearest),
            icons: self.art.icons.each_ref().map(|it| upright(it, scale)),
            marks: self.art.marks.scaled(Vec2::splat(zoom + 0.5), Blend::Alpha, Filter::Bilinear),
            sights: upright(&self.art.sights, fine),
            dial: upright(&self.art.dial, scale),
            window: upright(&self.art.window, scale),
            text: Size::ALL.map(|size| {
                let unit = size.zoom(zoom) / zoom;
                let squeeze = scale / zoom;
                GlyphCache::new(unit, squeeze * size.zoom(zoom))
            }),
        }
    }
}
