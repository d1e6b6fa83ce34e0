//! The control panel.

use super::layout::{KNOB_SIDE, PANEL_HEIGHT, PORTRAIT, Widget};
use super::minimap;
use super::pointers::Arrivals;
use super::state::HudState;
use super::tools::{self, Tool};
use crate::rules::tuning::MAX_UNITS;
use crate::rules::{Kind, Refusal};
use anyhow::Result;
use content::Assets;
use content::pixels::Bitmap;
use glam::{UVec2, Vec2, Vec4, vec2, vec4};
use image::RgbaImage;
use raster::Blend;
use ui::palette::{AMBER, BLACK, GREEN, MUTED, RED, TEXT, UNLIT, WHITE, seat_colour};
use ui::panel::bar;
use ui::{Canvas, Rect, ScaledSheet, SheetCache, Size, SpriteSheet};

/// The cells of `command/controls.png`.
const PADS: [(Widget, u32); 2] = [(Widget::MovePad, 0), (Widget::TurnPad, 1)];
const BUTTON_UP: u32 = 2;
const BUTTON_DOWN: u32 = 3;
const WELL: Vec4 = vec4(0.04, 0.06, 0.055, 1.0);
const KEYCAP: Vec4 = vec4(0.25, 0.28, 0.24, 1.0);
const MAP_FRAME: Vec4 = vec4(0.33, 0.36, 0.31, 1.0);
const DIMMED: Vec4 = vec4(0.42, 0.42, 0.42, 1.0);

pub struct Console {
    plate: SheetCache,
    controls: SheetCache,
    pub signs: SheetCache,
    portraits: SheetCache,
}

impl Console {
    pub fn load(assets: &Assets, portraits: RgbaImage) -> Result<Self> {
        let load = |name, count, cell| SpriteSheet::load(assets, name, UVec2::new(count, 1), cell);
        let plate = load("command/console.png", 1, vec2(96.0, PANEL_HEIGHT))?;
        let controls = load("command/controls.png", 4, Vec2::splat(KNOB_SIDE))?;
        let signs = load("command/tools.png", Tool::ALL.len() as u32, Vec2::splat(12.0))?;
        let grid = UVec2::new(Kind::ALL.len() as u32, 1);
        let portraits = SpriteSheet::new(Bitmap::Full(portraits), grid, PORTRAIT);
        Ok(Self {
            plate: SheetCache::new(plate, Blend::Opaque),
            controls: SheetCache::new(controls, Blend::Alpha),
            signs: SheetCache::new(signs, Blend::Alpha),
            portraits: SheetCache::new(portraits, Blend::Opaque),
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, state: &HudState, arrivals: &Arrivals) {
        let sheets = [&self.plate, &self.controls, &self.portraits];
        let [plate, controls, portraits] = &sheets.map(|sheet| sheet.at(canvas.sheets.scale));
        let (layout, screen) = (&state.layout, canvas.pixel(canvas.size));
        for x in (0..screen.x as usize).step_by(plate.cell.x as usize) {
            canvas.copy(plate, 0, Vec2::ZERO, plate.cell, vec2(x as f32, screen.y - plate.cell.y));
        }
        let map = layout.rect(Widget::Map);
        canvas.fill(map.grown(3.0), BLACK);
        canvas.fill(map.grown(2.3), MAP_FRAME);
        well(canvas, map);
        minimap::draw(canvas, state, arrivals, map);
        button(canvas, state, Widget::Navigate, "Navigate", state.steered.is_none());
        button(canvas, state, Widget::Control, "Control units", state.steered.is_some());
        for (pad, cell) in PADS {
            let centre = layout.rect(pad).centre();
            canvas.sprite(controls, cell, centre, WHITE);
            if let Some(place) = state.pointer.filter(|_| state.held == Some(pad)) {
                let thumb =
                    centre + layout.within(pad, place).clamp_length_max(0.7) * KNOB_SIDE / 2.0;
                canvas.line(centre, thumb, 2.0, WHITE);
            }
        }
        Kind::ALL.into_iter().for_each(|kind| build_button(canvas, state, portraits, kind));

        let is_loaded = state.selected().any(|unit| state.war.now() >= unit.loaded_at);
        let is_down = state.held == Some(Widget::Attack);
        let cell = if is_down { BUTTON_DOWN } else { BUTTON_UP };
        let tint = (WHITE * if is_loaded { 1.0 } else { 0.75 }).with_w(1.0);
        canvas.sprite(controls, cell, layout.rect(Widget::Attack).centre(), tint);
        funds(canvas, state);
        if layout.has_tools {
            tools::draw(canvas, state, &self.signs.at(canvas.sheets.scale));
        }
        if let Some(rect) = layout.roster() {
            roster(canvas, state, rect);
        }
    }
}

/// A sunken, dark field.
fn well(canvas: &mut Canvas, rect: Rect) {
    canvas.fill(Rect { min: rect.min, max: rect.max + 0.7 }, WHITE.with_w(0.22));
    canvas.fill(Rect { min: rect.min - 0.7, max: rect.max }, WELL);
}

pub fn button(canvas: &mut Canvas, state: &HudState, widget: Widget, label: &str, is_on: bool) {
    keycap(canvas, state, widget, is_on);
    canvas.text(
        Size::Body.centred(if is_on { WHITE } else { TEXT }),
        state.layout.rect(widget).centre(),
        label,
    );
}

/// A button's blank face.
pub fn keycap(canvas: &mut Canvas, state: &HudState, widget: Widget, is_on: bool) {
    let rect = state.layout.rect(widget);
    let face = if is_on { AMBER * 0.9 } else { KEYCAP };
    let face = face * if state.hovered() == Some(widget) { 1.2 } else { 1.0 };
    let lit = |light: f32| (face * light).min(WHITE).with_w(1.0);
    canvas.fill(rect.grown(0.7), BLACK);
    canvas.fill(rect, lit(1.5));
    let Rect { min, max } = Rect { min: rect.min + canvas.hairline().max(0.7), ..rect };
    let (top, bottom) = (lit(1.05), lit(0.7));
    canvas.shade([
        (min, top),
        (min.with_y(max.y), bottom),
        (max, bottom),
        (max.with_y(min.y), top),
    ]);
}

fn build_button(canvas: &mut Canvas, state: &HudState, portraits: &ScaledSheet, kind: Kind) {
    let (widget, cost) = (Widget::Build(kind), kind.specs().cost);
    let (rect, refusal) = (state.layout.rect(widget), state.war.refusal(state.seat, kind));
    let is_hovered = state.hovered() == Some(widget) && state.held.is_none();
    canvas.fill(rect.grown(0.7), if is_hovered { AMBER } else { BLACK });
    canvas.fill(rect, WELL);
    let tint = if refusal.is_some() { DIMMED } else { WHITE };
    canvas.sprite(portraits, kind as u32, rect.min + PORTRAIT / 2.0, tint);
    if refusal == Some(Refusal::Funds) {
        let saved = state.war.funds(state.seat) as f32 / cost as f32;
        let track = Rect::new(rect.min.x, rect.min.y + PORTRAIT.y - 2.0, PORTRAIT.x, 2.0);
        bar(canvas, track, saved, AMBER);
    }
    let at = vec2(rect.centre().x, (rect.min.y + PORTRAIT.y + rect.max.y) / 2.0);
    canvas.text(Size::Body.centred(if refusal.is_some() { MUTED } else { AMBER }), at, cost);
}

/// A tab over the build buttons.
fn funds(canvas: &mut Canvas, &HudState { war, seat, layout, .. }: &HudState) {
    let [first, last] = [Widget::Build(Kind::Tank), Widget::Attack].map(|it| layout.rect(it));
    let tab =
        Rect { min: first.min - vec2(2.0, 23.0), max: vec2(last.max.x + 2.0, first.min.y - 3.0) };
    canvas.window(tab);
    let at = vec2(tab.min.x + 6.0, tab.centre().y);
    let width = canvas.text(Size::Figure.left(AMBER), at, war.funds(seat));
    let income = format_args!("+{}/s", war.income(seat));
    canvas.text(Size::Body.left(GREEN), at + Vec2::X * (width + 3.0), income);
    let army = war.army(seat).len();
    let style = Size::Body.right(if army >= MAX_UNITS { RED } else { TEXT });
    canvas.text(style, at.with_x(tab.max.x - 6.0), format_args!("{army}/{MAX_UNITS}"));
}

/// For each kind: how many are selected, of how many, and their health.
fn roster(canvas: &mut Canvas, state: &HudState, rect: Rect) {
    well(canvas, rect);
    for kind in Kind::ALL {
        let at = rect.min + vec2(3.0, rect.size().y * (kind as u8 as f32 + 0.5) / 3.0 - 0.7);
        let all = state.war.members(state.seat, state.war.army(state.seat));
        let chosen = || state.selected().filter(|unit| unit.kind == kind);
        let (count, total) = (chosen().count(), all.filter(|unit| unit.kind == kind).count());
        let (ink, right) = (if count > 0 { TEXT } else { MUTED }, at.with_x(rect.max.x - 3.0));
        let name = kind.specs().name;
        let is_roomy = canvas.text_width(Size::Body, name) < rect.size().x - 32.0;
        canvas.text(Size::Body.left(ink), at, if is_roomy { name } else { &name[..1] });
        canvas.text(Size::Body.right(ink), right, format_args!("{count}/{total}"));
        let health = chosen().map(|unit| unit.condition()).sum::<f32>() / count.max(1) as f32;
        let line = Rect { min: at + vec2(0.0, 4.0), max: right + vec2(0.0, 5.0) };
        bar(canvas, line, health, if count > 0 { seat_colour(state.seat) } else { UNLIT });
    }
}
