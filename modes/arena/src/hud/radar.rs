//! The whole arena on a round map, which turns so that the way the player faces is up.

use super::{HudState, MARGIN, colour_of};
use crate::rules::PickupKind;
use crate::rules::tuning::RADIUS;
use crate::view;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2};
use raster::{Blend, Material, Vertex};
use render::FrameParams;
use sim::angle;
use std::f32::consts::TAU;
use ui::canvas::Canvas;
use ui::kit::{DIAL_SIDE, Mark};
use ui::palette::WHITE;

/// In units.
const GLASS_RADIUS: f32 = 30.5;
/// From the map's middle to its rim, in metres.
const RANGE: f32 = RADIUS + 6.0;
const SEGMENTS: u8 = 24;
/// The land is dim, so that the marks stand out.
const LAND: Vec4 = Vec4::new(0.62, 0.68, 0.7, 0.9);

pub fn draw(canvas: &mut Canvas, state: &HudState, params: &FrameParams) {
    let inset = MARGIN + DIAL_SIDE / 2.0;
    let (centre, turn) = (vec2(canvas.size.x - inset, inset), Vec2::from_angle(params.yaw));
    let on_map = |place: Vec3| centre + turn.rotate(place.xz()) * (GLASS_RADIUS / RANGE);
    canvas.sprite(&canvas.sheets.dial, 0, centre, WHITE);

    let (land, scale) =
        (Material::textured(state.chart).with_blend(Blend::Alpha), canvas.sheets.scale);
    let side = 2.0 * state.arena.terrain().half_side();
    let vertex = |place: Vec3| {
        Vertex::new((on_map(place) * scale).extend(0.0), place.xz() / side + 0.5).with_color(LAND)
    };
    let rim =
        |index: u8| angle::heading(f32::from(index % SEGMENTS) * TAU / f32::from(SEGMENTS)) * RANGE;
    for index in (0..SEGMENTS).step_by(2) {
        canvas
            .view
            .quad(&land, [Vec3::ZERO, rim(index), rim(index + 1), rim(index + 2)].map(vertex));
    }

    // Any smaller than this many pixels, and a mark's shape is lost.
    let size = |units: f32| units.max(3.6 / scale.min_element());
    for pickup in state.arena.pickups() {
        let mark = match pickup.kind {
            PickupKind::Repair => Mark::FirstAid,
            PickupKind::Rockets => Mark::Ammunition,
            PickupKind::Overdrive => Mark::Gear,
        };
        let colour = view::colour_of(pickup.kind).min(Vec3::ONE).extend(0.9);
        canvas.mark(mark, on_map(pickup.position), Vec2::NEG_Y * size(2.3), colour);
    }
    for (seat, tank) in state.arena.enemies(state.seat) {
        let up = turn.rotate(angle::heading(tank.aim).xz()) * size(3.2);
        canvas.mark(
            Mark::Tank,
            on_map(tank.craft.position_at(params.fraction)),
            up,
            colour_of(seat),
        );
    }
    if let Some(tank) = state.arena.tank(state.seat) {
        canvas.mark(
            Mark::Player,
            on_map(tank.craft.position_at(params.fraction)),
            Vec2::NEG_Y * 4.4,
            WHITE,
        );
    }
}
