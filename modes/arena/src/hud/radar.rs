//! The whole arena on a round map, which turns so that the way the player faces is up.

use super::flags::pennant;
use super::state::{HudState, side_colour};
use crate::rules::PickupKind;
use crate::view;
use glam::{Vec3, Vec4};
use render::FrameParams;
use ui::palette::WHITE;
use ui::{Canvas, Mark, Minimap};

/// In units.
const GLASS_RADIUS: f32 = 30.5;
/// From the fence to the map's rim, in metres.
const MARGIN: f32 = 6.0;
/// The land is dim, so that the marks stand out.
const LAND: Vec4 = Vec4::new(0.62, 0.68, 0.7, 0.9);

pub fn draw(canvas: &mut Canvas, state: &HudState, params: &FrameParams) {
    let field = state.arena.field();
    let map = Minimap::dial(canvas, Vec3::ZERO, params.yaw, GLASS_RADIUS, field.radius + MARGIN);
    map.terrain(canvas, state.chart, 2.0 * field.terrain.half_side(), LAND);
    state.plan.into_iter().for_each(|plan| map.terrain(canvas, plan, 2.0 * field.radius, LAND));
    // Any smaller than this many pixels, and a mark's shape is lost.
    let [pickup_size, tank_size] = [2.3, 3.2].map(|units| canvas.at_least(units, 3.6));
    for pickup in state.arena.pickups() {
        let mark = match pickup.kind {
            PickupKind::Repair => Mark::FirstAid,
            PickupKind::Rockets => Mark::Ammunition,
            PickupKind::Overdrive => Mark::Gear,
        };
        let colour = view::pickup_color(pickup.kind).min(Vec3::ONE).extend(0.9);
        map.mark(canvas, mark, pickup.position, pickup_size, colour);
    }
    for (seat, tank) in state.arena.others(state.seat) {
        let pose = (tank.craft.position_at(params.fraction), tank.aim);
        map.arrow(canvas, Mark::Tank, pose, tank_size, state.colour(seat));
    }
    for (side, _) in state.arena.flags() {
        pennant(canvas, map.clamped(state.arena.flag_position(side)), tank_size, side_colour(side));
    }
    if let Some(tank) = state.arena.tank(state.seat) {
        map.mark(canvas, Mark::Player, tank.craft.position_at(params.fraction), 4.4, WHITE);
    }
}
