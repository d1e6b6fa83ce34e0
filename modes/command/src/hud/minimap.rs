//! The whole island, with -Z at the top. Friendly units are squares, and enemies are triangles.

use super::markers::corners;
use super::pointers::Arrivals;
use super::state::{HudState, colour_of};
use crate::rules::SiteKind;
use glam::{Vec2, Vec3, Vec4, vec4};
use sim::{TICKS_PER_SECOND, angle};
use ui::palette::{AMBER, GREEN, RED, WHITE, seat_colour};
use ui::{Canvas, Mark, Minimap, Rect};

/// The land is dim, so that the marks stand out.
const LAND: Vec4 = vec4(0.72, 0.76, 0.78, 1.0);
/// The cone that shows where the camera looks: in metres, and in radians to each side.
const CONE_LENGTH: f32 = 620.0;
const CONE_HALF_ANGLE: f32 = 0.7;

pub fn draw(canvas: &mut Canvas, state: &HudState, arrivals: &Arrivals, area: Rect) {
    let (war, camera) = (state.war, state.viewpoint.pose());
    let side = 2.0 * war.terrain().half_side();
    let map = Minimap::north_up(area, Vec3::splat(-side / 2.0), area.size().x / side);
    map.terrain(canvas, state.chart, side, LAND);
    let edge = [-CONE_HALF_ANGLE, 0.0, CONE_HALF_ANGLE]
        .map(|turn| camera.position + angle::heading(camera.yaw + turn) * CONE_LENGTH);
    map.cone(canvas, camera.position, edge, [WHITE.with_w(0.75), WHITE.with_w(0.05)]);

    for site in war.sites().iter().filter(|site| site.stands()) {
        let (mark, size) = match site.kind {
            SiteKind::Headquarters => (Mark::Commander, canvas.at_least(4.0, 5.0)),
            SiteKind::Depot => (Mark::Gear, canvas.at_least(2.4, 3.0)),
            SiteKind::Turret => (Mark::Ammunition, canvas.at_least(2.2, 3.0)),
            SiteKind::RepairPad => (Mark::FirstAid, canvas.at_least(2.2, 3.0)),
        };
        if site.owner == Some(state.seat) && !site.kind.is_structure() {
            map.mark(canvas, Mark::Gear, site.position, 1.6 * size, WHITE);
        }
        map.mark(canvas, mark, site.position, size, colour_of(site.owner));
    }
    let dot = canvas.at_least(0.65, 1.0);
    for unit in war.units() {
        let (at, colour) = (map.clamped(unit.position()), seat_colour(unit.seat()));
        if state.is_friend(unit.seat()) {
            let is_selected = unit.seat() == state.seat && state.selection.has(unit.id);
            canvas.fill(Rect::square(at, dot), if is_selected { WHITE } else { colour });
        } else {
            canvas.mark(Mark::Pointer, at, Vec2::Y * (2.8 * dot), colour);
        }
    }
    if let Some(place) = state.rally {
        map.mark(canvas, Mark::Player, place, canvas.at_least(2.6, 3.0), AMBER);
    }
    // Frames close in on each new unit, and on the alarm.
    let closing = 1.0 - (war.now() % TICKS_PER_SECOND) as f32 / TICKS_PER_SECOND as f32;
    let news = arrivals.recent(war).map(|unit| (unit.position(), 3.0, GREEN));
    for (place, reach, colour) in news.chain(state.alarm.map(|alarm| (alarm.place, 7.0, RED))) {
        corners(canvas, Rect::square(map.clamped(place), 2.0 + reach * closing), 0.5, colour);
    }
}
