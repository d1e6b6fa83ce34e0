//! The whole arena on a round map, which turns so that the way the player faces is up.

use super::state::HudState;
use crate::rules::PickupKind;
use crate::rules::tuning::RADIUS;
use crate::view;
use glam::{Vec3, Vec4};
use render::FrameParams;
use ui::palette::{WHITE, seat_colour};
use ui::{Canvas, Mark, Minimap};

/// In units.
const GLASS_RADIUS: f32 = 30.5;
/// From the map's middle to its rim, in metres.
const RANGE: f32 = RADIUS + 6.0;
/// The land is dim, so that the marks stand out.
const LAND: Vec4 = Vec4::new(0.62, 0.68, 0.7, 0.9);

pub fn draw(canvas: &mut Canvas, state: &HudState, params: &FrameParams) {
    let map = Minimap::dial(canvas, Vec3::ZERO, params.yaw, GLASS_RADIUS, RANGE);
    map.terrain(canvas, state.chart, 2.0 * state.arena.terrain().half_side(), LAND);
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
    for (seat, tank) in state.arena.enemies(state.seat) {
        let pose = (tank.craft.position_at(params.fraction), tank.aim);
        map.arrow(canvas, Mark::Tank, pose, tank_size, seat_colour(seat));
    }
    if let Some(tank) = state.arena.tank(state.seat) {
        map.mark(canvas, Mark::Player, tank.craft.position_at(params.fraction), 4.4, WHITE);
    }
}
