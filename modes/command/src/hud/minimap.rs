//! The whole island, with -Z at the top. Own units are squares, and enemies are triangles.

use super::state::{HudState, colour_of};
use glam::{Vec2, Vec3, Vec4, vec4};
use sim::angle;
use ui::palette::{RED, WHITE, seat_colour};
use ui::{Canvas, Mark, Minimap, Rect};

/// The land is dim, so that the marks stand out.
const LAND: Vec4 = vec4(0.72, 0.76, 0.78, 1.0);
/// The cone that shows where the camera looks: in metres, and in radians to each side.
const CONE_LENGTH: f32 = 620.0;
const CONE_HALF_ANGLE: f32 = 0.7;

pub fn draw(canvas: &mut Canvas, state: &HudState, area: Rect) {
    let (war, camera) = (state.war, state.viewpoint.pose());
    let side = 2.0 * war.terrain().half_side();
    let map = Minimap::north_up(area, Vec3::splat(-side / 2.0), area.size().x / side);
    map.terrain(canvas, state.chart, side, LAND);
    let edge = [-CONE_HALF_ANGLE, 0.0, CONE_HALF_ANGLE]
        .map(|turn| camera.position + angle::heading(camera.yaw + turn) * CONE_LENGTH);
    map.cone(canvas, camera.position, edge, [WHITE.with_w(0.75), WHITE.with_w(0.05)]);

    for site in war.sites().iter().filter(|site| site.stands()) {
        let (mark, size) = match site.is_headquarters {
            true => (Mark::Commander, canvas.at_least(4.0, 5.0)),
            false => (Mark::Gear, canvas.at_least(2.4, 3.0)),
        };
        let is_own = site.owner == Some(state.seat);
        if is_own {
            map.mark(canvas, Mark::Gear, site.position, 1.6 * size, WHITE);
        }
        let flashes = is_own && site.is_headquarters && state.alarm && state.blinks();
        map.mark(
            canvas,
            mark,
            site.position,
            size,
            if flashes { RED } else { colour_of(site.owner) },
        );
    }
    let dot = canvas.at_least(0.65, 1.0);
    for unit in war.units() {
        let (at, colour) = (map.clamped(unit.position()), seat_colour(unit.seat()));
        if unit.seat() == state.seat {
            let colour = if state.selection.has(unit.id) { WHITE } else { colour };
            canvas.fill(Rect::square(at, dot), colour);
        } else {
            canvas.mark(Mark::Pointer, at, Vec2::Y * (2.8 * dot), colour);
        }
    }
}
