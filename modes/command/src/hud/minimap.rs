//! The whole island, with -Z at the top. Own units are squares, and enemies are triangles.

use super::console::well;
use super::{HudState, Widget, colour_of};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec4};
use raster::Material;
use sim::angle;
use ui::canvas::{Canvas, Rect};
use ui::kit::Mark;
use ui::palette::{BLACK, RED, WHITE};

/// The land is dim, so that the marks stand out.
const LAND: Vec4 = vec4(0.72, 0.76, 0.78, 1.0);
const FRAME: Vec4 = vec4(0.33, 0.36, 0.31, 1.0);
/// Of the wedge that shows where the camera looks: in metres, and in radians to each side.
const WEDGE: [f32; 2] = [620.0, 0.7];

pub fn draw(canvas: &mut Canvas, hud_state: &HudState) {
    let (war, rect) = (hud_state.war, hud_state.layout.rect(Widget::Map));
    canvas.fill(rect.grown(3.0), BLACK);
    canvas.fill(rect.grown(2.3), FRAME);
    well(canvas, rect);
    let corners = [canvas.pixel(rect.min), canvas.pixel(rect.max)];
    canvas.view.rectangle(
        &Material::textured(hud_state.chart),
        corners,
        [Vec2::ZERO, Vec2::ONE],
        LAND,
    );

    let on_map = |place: Vec3| {
        let share = place.xz() / (2.0 * war.terrain().half_side()) + 0.5;
        rect.min + rect.size() * share.clamp(Vec2::ZERO, Vec2::ONE)
    };
    let pose = hud_state.viewpoint.pose;
    let edge = |side: f32| {
        let end = pose.position + angle::heading(pose.yaw + side * WEDGE[1]) * WEDGE[0];
        (on_map(end), WHITE.with_w(0.05))
    };
    canvas.shade([(on_map(pose.position), WHITE.with_w(0.75)), edge(-1.0), edge(0.0), edge(1.0)]);

    // Any smaller than this many pixels, and a shape is lost.
    let size = |units: f32, pixels: f32| units.max(pixels / canvas.sheets.scale.min_element());
    let (depot, star, dot) = (size(2.4, 3.0), size(4.0, 5.0), size(0.65, 1.0));
    for site in war.sites().iter().filter(|site| site.stands()) {
        let (at, colour) = (on_map(site.position), colour_of(site.owner));
        if site.owner == Some(hud_state.seat) {
            canvas.mark(
                Mark::Gear,
                at,
                Vec2::NEG_Y * 1.6 * if site.is_headquarters { star } else { depot },
                WHITE,
            );
        }
        let is_alarmed =
            site.is_headquarters && site.owner == Some(hud_state.seat) && hud_state.alarm;
        let colour = if is_alarmed && hud_state.blinks() { RED } else { colour };
        let (mark, size) =
            if site.is_headquarters { (Mark::Commander, star) } else { (Mark::Gear, depot) };
        canvas.mark(mark, at, Vec2::NEG_Y * size, colour);
    }
    for unit in war.units() {
        let (at, colour) = (on_map(unit.position()), colour_of(Some(unit.seat())));
        if unit.seat() == hud_state.seat {
            let colour = if hud_state.selection.has(unit.id) { WHITE } else { colour };
            canvas.fill(Rect { min: at - dot, max: at + dot }, colour);
        } else {
            canvas.mark(Mark::Pointer, at, Vec2::Y * (2.8 * dot), colour);
        }
    }
}
