//! Beside the menus: the chosen tank with its figures, and the chosen map, both turning.

mod diorama;

use crate::rules::tuning::Specs;
use crate::rules::{MatchOptions, RuleSet, TankKind};
use crate::view::{load_tanks, paint};
use anyhow::Result;
use client::Showcase;
use content::{Assets, LodModel, Quality};
use diorama::Diorama;
use glam::{Mat4, UVec2, Vec2, Vec3, vec2, vec3};
use raster::{Camera, Frame, LightSet, View, Viewport};
use render::{Eye, ModelInstance, SEAT_COLOURS, Stereo};
use sim::TICKS_PER_SECOND;
use ui::menu::Preview;
use ui::palette::{AMBER, MUTED, TEXT};
use ui::{Canvas, Rect, Size, UiRenderer, panel};

/// In units, from the top of the window: its titles, its two views, and its first figure.
const TITLES_Y: [f32; 2] = [14.0, 154.0];
const VIEWS_Y: [[f32; 2]; 2] = [[21.0, 85.0], [161.0, 230.0]];
const FIGURES_Y: f32 = 91.0;
const FIGURE_HEIGHT: f32 = 14.0;
const PADDING: f32 = 8.0;
/// In radians a second, for the tank and the map.
const TURNING: [f32; 2] = [0.7, 0.2];
/// How far to each side a view reaches at its subject, and where it is seen from, in those reaches.
const REACHES: [f32; 2] = [4.1, 1.02];
const EYES: [Vec3; 2] = [vec3(0.0, 1.5, 3.6), vec3(0.0, 2.7, 3.3)];

type Figure = (&'static str, fn(&Specs) -> f32);

const FIGURES: [Figure; 4] = [
    ("Armour", |it| it.armour.into()),
    ("km/h", |it| 3.6 * it.handling.thrust / it.handling.drag),
    ("Damage", |it| f32::from(it.cannon.damage)),
    ("Shots/min", |it| (60 * TICKS_PER_SECOND / it.cannon.reload_ticks) as f32),
];

struct ArenaShowcase {
    /// At low quality, since a map's textures are seen from far off.
    assets: Assets,
    ui: UiRenderer,
    tanks: [LodModel; 3],
    diorama: Option<Diorama>,
    seconds: f32,
}

pub fn open(assets: &Assets) -> Result<Box<dyn Showcase>> {
    Ok(Box::new(ArenaShowcase {
        assets: assets.at(Quality::Low),
        ui: UiRenderer::new(assets)?,
        tanks: load_tanks(assets)?,
        diorama: None,
        seconds: 0.0,
    }))
}

impl Showcase for ArenaShowcase {
    fn advance(&mut self, seconds: f32) {
        self.seconds += seconds;
    }

    fn draw(
        &mut self,
        frame: &mut Frame,
        size: UVec2,
        stereo: &Stereo,
        Preview { options, pick, colour, .. }: Preview,
        area: Rect,
    ) -> Result<()> {
        let (options, kind) = (MatchOptions::new(options), TankKind::nth(pick.into()));
        let diorama = match &mut self.diorama {
            Some(diorama) if diorama.map.name == options.map.name => diorama,
            other => other.insert(Diorama::new(&self.assets, options.map)?),
        };
        let mut units = Vec2::ONE;
        self.ui.draw(frame, size, stereo, |canvas, _| {
            units = canvas.size;
            draw_captions(canvas, area, kind, options.map.name);
        });
        let [tank_yaw, map_yaw] = TURNING.map(|rate| rate * self.seconds);
        for eye in stereo.eyes(size) {
            let transform =
                Mat4::from_translation(Vec3::NEG_Y) * Mat4::from_rotation_y(2.4 + tank_yaw);
            let tank = ModelInstance::new(self.tanks[kind as usize].finest(), transform);
            let tank = tank.with_tint(paint(colour)).with_lamp("trim", SEAT_COLOURS[colour] * 1.25);
            tank.draw(add_view(frame, &eye, (area, units), 0), LightSet::NONE, false);
            let view = add_view(frame, &eye, (area, units), 1);
            diorama.draw(view, map_yaw, options.rules != RuleSet::Deathmatch);
        }
        Ok(())
    }
}

fn draw_captions(canvas: &mut Canvas, area: Rect, kind: TankKind, map: &str) {
    canvas.window(area);
    for (y, title) in TITLES_Y.into_iter().zip([kind.specs().name, map]) {
        canvas.text(Size::Body.centred(AMBER), vec2(area.centre().x, area.min.y + y), title);
    }
    let inside = area.padded(-PADDING, 0.0);
    for (row, (name, figure)) in FIGURES.into_iter().enumerate() {
        let y = area.min.y + FIGURES_Y + row as f32 * FIGURE_HEIGHT;
        let value = figure(kind.specs());
        let best = TankKind::ALL.into_iter().map(|it| figure(it.specs())).fold(0.0, f32::max);
        canvas.text(Size::Body.left(MUTED), inside.min.with_y(y), name);
        canvas.text(Size::Body.right(TEXT), inside.max.with_y(y), format_args!("{value:.0}"));
        panel::bar(
            canvas,
            Rect::new(inside.min.x, y + 5.5, inside.size().x, 2.0),
            value / best,
            AMBER,
        );
    }
}

/// The `nth` of [`VIEWS_Y`], in the `area` of a picture that is `units` in size.
fn add_view<'a>(
    frame: &'a mut Frame,
    eye: &Eye,
    (area, units): (Rect, Vec2),
    nth: usize,
) -> &'a mut View {
    let ([top, bottom], inside) = (VIEWS_Y[nth], area.padded(-PADDING / 2.0, 0.0));
    let part = Rect::new(inside.min.x, area.min.y + top, inside.size().x, bottom - top);
    let Viewport { x, y, width, height, .. } = eye.viewport;
    let pixels = |place: Vec2| (place / units * UVec2::new(width, height).as_vec2()).as_uvec2();
    let (corner, size) = (pixels(part.min), pixels(part.size()));
    let from = EYES[nth] * REACHES[nth];
    let half =
        part.size() / part.size().x.min(1.35 * part.size().y) * (REACHES[nth] / from.length());
    let camera =
        Camera::off_axis(Mat4::IDENTITY, -half, half, 0.3 * from.length(), 3.0 * from.length());
    let camera =
        eye.converging_at(from.length()).camera(&camera.look_at(from, Vec3::ZERO, Vec3::Y));
    let view = frame.view(Viewport::new(x + corner.x, y + corner.y, size.x, size.y), camera);
    view.channels(eye.channels)
        .ambient(Vec3::splat(0.55))
        .sun(vec3(-0.5, 0.7, 0.5), Vec3::splat(0.85))
}
