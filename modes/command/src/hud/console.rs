//! The control panel.

use super::layout::{KNOB_SIDE, PANEL_HEIGHT, PORTRAIT};
use super::{HudState, Widget, colour_of, minimap};
use crate::rules::tuning::MAX_UNITS;
use crate::rules::{Kind, Refusal};
use anyhow::Result;
use content::Assets;
use content::pixels::Bitmap;
use glam::{UVec2, Vec2, Vec4, vec2, vec4};
use image::RgbaImage;
use raster::{Blend, Filter};
use ui::canvas::{Canvas, Rect};
use ui::kit::Size;
use ui::palette::{AMBER, BLACK, GREEN, MUTED, RED, TEXT, UNLIT, WHITE};
use ui::panel::bar;
use ui::sheet::{Artwork, Sheet};

/// The cells of `command/controls.png`.
const PADS: [(Widget, u32); 2] = [(Widget::MovePad, 0), (Widget::TurnPad, 1)];
const BUTTON_UP: u32 = 2;
const BUTTON_DOWN: u32 = 3;
const WELL: Vec4 = vec4(0.04, 0.06, 0.055, 1.0);
const KEYCAP: Vec4 = vec4(0.25, 0.28, 0.24, 1.0);
const DIMMED: Vec4 = vec4(0.42, 0.42, 0.42, 1.0);

pub struct Console {
    /// The plate, the controls and the portraits, and their sheets for one scale.
    art: [Artwork; 3],
    fitted: Option<(Vec2, [Sheet; 3])>,
}

impl Console {
    pub fn load(assets: &Assets, portraits: RgbaImage) -> Result<Self> {
        let art = [
            Artwork::load(assets, "command/console.png", UVec2::ONE, vec2(96.0, PANEL_HEIGHT))?,
            Artwork::load(
                assets,
                "command/controls.png",
                UVec2::new(4, 1),
                Vec2::splat(KNOB_SIDE),
            )?,
            Artwork::new(Bitmap::Full(portraits), UVec2::new(Kind::ALL.len() as u32, 1), PORTRAIT),
        ];
        Ok(Self { art, fitted: None })
    }

    pub fn draw(&mut self, canvas: &mut Canvas, hud_state: &HudState) {
        let scale = canvas.sheets.scale;
        self.fitted.take_if(|(fitted, _)| *fitted != scale);
        let (_, [plate, controls, portraits]) = self.fitted.get_or_insert_with(|| {
            let blends = [Blend::Opaque, Blend::Alpha, Blend::Opaque];
            (scale, [0, 1, 2].map(|it| self.art[it].sheet(scale, blends[it], Filter::Nearest)))
        });
        let (layout, screen) = (&hud_state.layout, canvas.pixel(canvas.size));
        for x in (0..screen.x as usize).step_by(plate.cell.x as usize) {
            canvas.copy(plate, 0, Vec2::ZERO, plate.cell, vec2(x as f32, screen.y - plate.cell.y));
        }
        minimap::draw(canvas, hud_state);
        button(canvas, hud_state, Widget::Navigate, "Navigate", hud_state.steered.is_none());
        button(canvas, hud_state, Widget::Control, "Control units", hud_state.steered.is_some());
        for (pad, cell) in PADS {
            let centre = layout.rect(pad).centre();
            canvas.sprite(controls, cell, centre, WHITE);
            if let Some(place) = hud_state.pointer.filter(|_| hud_state.held == Some(pad)) {
                let thumb =
                    centre + layout.within(pad, place).clamp_length_max(0.7) * KNOB_SIDE / 2.0;
                canvas.line(centre, thumb, 2.0, WHITE);
            }
        }
        Kind::ALL.into_iter().for_each(|kind| build_button(canvas, hud_state, portraits, kind));

        let is_loaded = hud_state.selected().any(|unit| hud_state.war.now() >= unit.loaded_at);
        let is_down = hud_state.held == Some(Widget::Attack);
        let (cell, tint) =
            (if is_down { BUTTON_DOWN } else { BUTTON_UP }, if is_loaded { 1.0 } else { 0.75 });
        canvas.sprite(
            controls,
            cell,
            layout.rect(Widget::Attack).centre(),
            (WHITE * tint).with_w(1.0),
        );
        funds(canvas, hud_state);
        if let Some(rect) = layout.roster() {
            roster(canvas, hud_state, rect);
        }
    }
}

/// A sunken, dark field.
pub fn well(canvas: &mut Canvas, rect: Rect) {
    canvas.fill(Rect { min: rect.min, max: rect.max + 0.7 }, WHITE.with_w(0.22));
    canvas.fill(Rect { min: rect.min - 0.7, max: rect.max }, WELL);
}

pub fn button(canvas: &mut Canvas, hud_state: &HudState, widget: Widget, label: &str, is_on: bool) {
    let rect = hud_state.layout.rect(widget);
    let face = if is_on { AMBER * 0.9 } else { KEYCAP };
    let face = face * if hud_state.hovered() == Some(widget) { 1.2 } else { 1.0 };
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
    canvas.text(Size::Body.centred(if is_on { WHITE } else { TEXT }), rect.centre(), label);
}

fn build_button(canvas: &mut Canvas, hud_state: &HudState, portraits: &Sheet, kind: Kind) {
    let (widget, cost) = (Widget::Build(kind), kind.specs().cost);
    let (rect, refusal) =
        (hud_state.layout.rect(widget), hud_state.war.refusal(hud_state.seat, kind));
    let is_hovered = hud_state.hovered() == Some(widget) && hud_state.held.is_none();
    canvas.fill(rect.grown(0.7), if is_hovered { AMBER } else { BLACK });
    canvas.fill(rect, WELL);
    let tint = if refusal.is_some() { DIMMED } else { WHITE };
    canvas.sprite(portraits, kind as u32, rect.min + PORTRAIT / 2.0, tint);
    if refusal == Some(Refusal::Funds) {
        let saved = hud_state.war.funds(hud_state.seat) as f32 / cost as f32;
        bar(
            canvas,
            Rect::new(rect.min.x, rect.min.y + PORTRAIT.y - 2.0, PORTRAIT.x, 2.0),
            saved,
            AMBER,
        );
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
    canvas.text(
        Size::Body.left(GREEN),
        at + Vec2::X * (width + 3.0),
        format_args!("+{}/s", war.income(seat)),
    );
    let army = war.army(seat).len();
    let style = Size::Body.right(if army >= MAX_UNITS { RED } else { TEXT });
    canvas.text(style, at.with_x(tab.max.x - 6.0), format_args!("{army}/{MAX_UNITS}"));
}

/// For each kind: how many are selected, of how many, and their health.
fn roster(canvas: &mut Canvas, hud_state: &HudState, rect: Rect) {
    well(canvas, rect);
    for kind in Kind::ALL {
        let at = rect.min + vec2(3.0, rect.size().y * (kind as u8 as f32 + 0.5) / 3.0 - 0.7);
        let all = hud_state.war.members(hud_state.seat, hud_state.war.army(hud_state.seat));
        let chosen = || hud_state.selected().filter(|unit| unit.kind == kind);
        let (count, total) = (chosen().count(), all.filter(|unit| unit.kind == kind).count());
        let (ink, right) = (if count > 0 { TEXT } else { MUTED }, at.with_x(rect.max.x - 3.0));
        let name = kind.specs().name;
        let is_roomy = canvas.text_width(Size::Body, name) < rect.size().x - 32.0;
        canvas.text(Size::Body.left(ink), at, if is_roomy { name } else { &name[..1] });
        canvas.text(Size::Body.right(ink), right, format_args!("{count}/{total}"));
        let health = chosen().map(|unit| unit.condition()).sum::<f32>() / count.max(1) as f32;
        let line = Rect { min: at + vec2(0.0, 4.0), max: right + vec2(0.0, 5.0) };
        bar(canvas, line, health, if count > 0 { colour_of(Some(hud_state.seat)) } else { UNLIT });
    }
}
