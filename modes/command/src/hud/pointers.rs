//! Points out a place, whether it is in view or not, and so announces each new unit.

use super::markers::corners;
use super::state::HudState;
use crate::rules::{Unit, UnitId, War};
use glam::{Vec2, Vec3, Vec4, vec2};
use render::Eye;
use sim::TICKS_PER_SECOND;
use ui::palette::GREEN;
use ui::{Canvas, Mark, Size};

const ARRIVAL_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// In units: arrows keep this far from the view's sides, and clear of the buttons at its foot.
const INSET: Vec2 = vec2(12.0, 28.0);

/// The newest unit of each kind, and when it was built.
#[derive(Default)]
pub struct Arrivals([Option<(UnitId, u32)>; 3]);

impl Arrivals {
    pub fn add(&mut self, unit: &Unit, tick: u32) {
        self.0[unit.kind as usize] = Some((unit.id, tick));
    }

    pub fn recent<'a>(&self, war: &'a War) -> impl Iterator<Item = &'a Unit> {
        let is_recent =
            |&(_, tick): &(UnitId, u32)| (tick..tick + ARRIVAL_TICKS).contains(&war.now());
        self.0.into_iter().flatten().filter(is_recent).filter_map(|(id, _)| war.unit(id))
    }

    pub fn draw(&self, canvas: &mut Canvas, eye: &Eye, state: &HudState) {
        // Units that are built together stand together, so each name has a line of its own.
        for (line, unit) in (0..).zip(self.recent(state.war)) {
            let (place, name) = (unit.position_at(state.fraction), unit.kind.specs().name);
            point_at(canvas, eye, state, place, GREEN, (name, line));
        }
    }
}

/// Brackets round a place that is in view, or else an arrow toward it at the view's edge.
pub fn point_at(
    canvas: &mut Canvas,
    eye: &Eye,
    state: &HudState,
    place: Vec3,
    colour: Vec4,
    (label, line): (&str, u8),
) {
    let mut onward = Vec2::Y;
    let foot = if let Some(rect) = state.square(eye, place, 12.0) {
        corners(canvas, rect.grown(3.0), 0.3, colour);
        rect.centre().with_y(rect.max.y + 8.0)
    } else {
        let (pose, view) = (state.viewpoint.pose(), state.layout.view());
        let seen = pose.rotation().conjugate() * (place - pose.position);
        let way = vec2(seen.x, -seen.y).normalize_or(Vec2::Y);
        let at = view.centre() + way / (way / (view.size() / 2.0 - INSET)).abs().max_element();
        canvas.mark(Mark::Player, at, way * 8.0, colour);
        onward *= -way.y.signum();
        at - way * vec2(8.0 + canvas.text_width(Size::Caption, label) / 2.0, 11.0)
    };
    let foot = foot + onward * f32::from(line) * canvas.leading(Size::Caption);
    canvas.text(Size::Caption.centred(colour), foot, label);
}
