//! What is drawn over things in the world: health, selection, orders and a steered unit's sights.

use super::state::{HudState, colour_of};
use crate::rules::tuning::{CAPTURE_SECONDS, STEERED_RELOAD_TICKS};
use crate::rules::{Site, Target, Unit};
use glam::{Vec2, Vec3, Vec4, vec2};
use render::Eye;
use sim::{TICKS_PER_SECOND, World};
use ui::palette::{AMBER, GREEN, RED, TEXT, WHITE, seat_colour};
use ui::panel::{bar, outlined_bar};
use ui::{Canvas, Mark, Rect, Sight, Size};

/// In units: a unit that looks smaller than the first gets a dot, and than the second no gauge.
const DOT_BELOW: f32 = 2.6;
const GAUGE_ABOVE: f32 = 3.4;
const ORDER_TICKS: u32 = TICKS_PER_SECOND * 2 / 3;
/// An aircraft that would meet the ground within this many seconds is warned.
const WARNING_SECONDS: f32 = 2.0;

struct Markers<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    eye: &'a Eye,
    state: &'a HudState<'a>,
}

pub fn draw(canvas: &mut Canvas, eye: &Eye, state: &HudState) {
    let (mut markers, war) = (Markers { canvas, eye, state }, state.war);
    war.sites().iter().filter(|site| site.stands()).for_each(|site| markers.site(site));
    war.units().filter(|unit| Some(unit.id) != state.steered).for_each(|unit| markers.unit(unit));
    markers.last_order();
    if let Some(unit) = state.steered.and_then(|id| war.unit(id)) {
        markers.cockpit(unit);
    } else if let Some(target) = state.pointed {
        markers.name(target);
    }
    if let Some([from, to]) = state.band {
        let size = canvas.size;
        let rect = Rect { min: from.min(to) * size, max: from.max(to) * size };
        canvas.fill(rect, GREEN.with_w(0.12));
        corners(canvas, rect, 0.5, GREEN);
    }
}

/// Lines that reach from each corner a `share` of the way along each side.
pub fn corners(canvas: &mut Canvas, rect: Rect, share: f32, colour: Vec4) {
    let (thickness, reach) = (canvas.hairline().max(0.6), rect.size() * share);
    for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
        for size in [vec2(reach.x, thickness), vec2(thickness, reach.y)] {
            let min = rect.min + (rect.size() - size) * corner;
            canvas.fill(Rect { min, max: min + size }, colour);
        }
    }
}

fn unit_colour(unit: &Unit) -> Vec4 {
    [RED, AMBER, GREEN, GREEN][(3.0 * unit.condition()) as usize]
}

impl Markers<'_, '_> {
    /// The square round a ball in the world, if its middle is in view.
    fn square(&self, middle: Vec3, radius: f32) -> Option<Rect> {
        let viewpoint = &self.state.viewpoint;
        let (place, metre) = (viewpoint.project_for(self.eye, middle)?, viewpoint.scale_at(middle));
        let (at, half) = (place * self.canvas.size, radius * metre * self.canvas.size.y);
        let is_shown = at.cmpge(Vec2::ZERO).all() && at.cmple(self.state.layout.view().max).all();
        is_shown.then_some(Rect::square(at, half))
    }

    fn bounds_of(&self, target: Target) -> Option<Rect> {
        let war = self.state.war;
        match target {
            Target::Unit(id) => {
                let unit = war.unit(id)?;
                self.square(unit.position_at(self.state.fraction), unit.kind.specs().half_size.z)
            }
            Target::Site(index) => {
                let site = war.sites().get(usize::from(index))?;
                self.square(site.middle(), 1.5 * site.half_size().y)
            }
        }
    }

    fn gauge(&mut self, over: Vec2, width: f32, share: f32, colour: Vec4) {
        let rect = Rect::new(over.x - width / 2.0, over.y - 1.5, width, 1.0);
        outlined_bar(self.canvas, rect, 0.35, share, colour);
    }

    fn unit(&mut self, unit: &Unit) {
        let Some(rect) = self.bounds_of(Target::Unit(unit.id)) else { return };
        let (half, is_own) = (rect.size().x / 2.0, unit.seat() == self.state.seat);
        let (top, colour) = (rect.centre() - Vec2::Y * (0.8 * half), seat_colour(unit.seat()));
        let is_selected = is_own && self.state.selection.has(unit.id);
        if is_selected {
            let half = vec2(half, 0.75 * half).max(Vec2::splat(DOT_BELOW));
            corners(self.canvas, Rect::around(rect.centre(), half), 0.2, WHITE.with_w(0.9));
        }
        if unit.condition() < 1.0 && half > GAUGE_ABOVE {
            let ink = if is_own { unit_colour(unit) } else { colour };
            self.gauge(top, (1.3 * half).clamp(5.0, 14.0), unit.condition(), ink);
        }
        if !is_own {
            let size = (0.5 * half).clamp(1.3, 2.6).max(2.8 / self.canvas.sheets.scale.y);
            let at = top - Vec2::Y * (1.6 + size / 2.0);
            self.canvas.mark(Mark::Pointer, at, Vec2::Y * size, colour);
        } else if half < DOT_BELOW && !is_selected {
            self.canvas.fill(Rect::square(top, 0.6), colour);
        }
    }

    fn site(&mut self, site: &Site) {
        let roof = site.position + Vec3::Y * (2.7 * site.half_size().y);
        let Some(rect) = self.square(roof, site.half_size().y) else { return };
        let (at, colour) = (rect.centre(), colour_of(site.owner));
        if site.is_headquarters {
            let width = (2.0 * rect.size().x).clamp(8.0, 26.0);
            self.gauge(at, width, site.condition(), colour);
            let beside = at - vec2(width / 2.0 + 3.0, 1.0);
            self.canvas.mark(Mark::Commander, beside, Vec2::NEG_Y * 3.4, colour);
        } else if let Some((seat, seconds)) = site.claim {
            let share = f32::from(seconds) / f32::from(CAPTURE_SECONDS);
            self.gauge(at, 18.0, share, seat_colour(seat));
        } else {
            self.canvas.mark(Mark::Gear, at, Vec2::NEG_Y * 2.6, colour);
        }
        if self.state.subject.is_some_and(|subject| subject.position == site.position) {
            let bob = if self.state.blinks() { 10.0 } else { 8.0 };
            self.canvas.mark(Mark::Pointer, at - Vec2::Y * bob, Vec2::Y * 8.0, AMBER);
        }
    }

    /// Brackets close in on where the units were sent.
    fn last_order(&mut self) {
        let Some(ping) = self.state.ping else { return };
        let left = 1.0 - self.state.war.now().saturating_sub(ping.tick) as f32 / ORDER_TICKS as f32;
        if let Some(rect) = self.square(ping.place, 8.0).filter(|_| left > 0.0) {
            let colour = if ping.is_hostile { RED } else { GREEN };
            corners(self.canvas, rect.grown(1.0 + 9.0 * left * left), 0.3, colour);
        }
    }

    fn name(&mut self, target: Target) {
        let (war, rect) = (self.state.war, self.bounds_of(target));
        let Some((seat, rect)) = war.side_of(target).zip(rect) else { return };
        let what = match target {
            Target::Unit(id) => war.unit(id).map_or("", |unit| unit.kind.specs().name),
            Target::Site(_) => "Headquarters",
        };
        let (at, style) = (vec2(rect.centre().x, rect.max.y + 6.0), Size::Body.centred(TEXT));
        if seat == self.state.seat {
            self.canvas.text(style, at, what);
        } else {
            corners(self.canvas, rect.grown(1.5), 0.25, RED);
            self.canvas.text(style, at, format_args!("{what} · {}", self.state.names[seat]));
        }
    }

    fn cockpit(&mut self, unit: &Unit) {
        let (war, layout) = (self.state.war, &self.state.layout);
        if let Some(rect) = war.lock(unit).and_then(|target| self.bounds_of(target)) {
            corners(self.canvas, rect.grown(3.0), 0.3, RED);
        }
        let (canvas, middle) = (&mut *self.canvas, layout.view().centre());
        canvas.sight(Sight::Crosshair, middle, WHITE.with_w(0.8));
        if let Some(place) = self.state.pointer.filter(|&place| layout.in_view(place).is_some()) {
            canvas.line(middle, place * canvas.size, 0.6, AMBER.with_w(0.7));
        }
        let foot = middle + vec2(-38.0, -3.0);
        let wait = unit.loaded_at.saturating_sub(war.now()) as f32 / STEERED_RELOAD_TICKS as f32;
        let gauges = [(unit.condition(), unit_colour(unit)), (1.0 - wait, AMBER)];
        for ((share, colour), y) in gauges.into_iter().zip([0.0, 4.0]) {
            bar(canvas, Rect::new(foot.x, foot.y + y, 24.0, 1.5), share, colour);
        }
        let here = unit.position();
        if unit.kind.flies() {
            let height = (here.y - war.terrain().surface(here)) as i32;
            let at = middle + vec2(14.0, 0.0);
            canvas.text(Size::Body.left(TEXT), at, format_args!("{height} m"));
            let ahead = here + unit.body.velocity * WARNING_SECONDS - Vec3::Y * 8.0;
            if !war.terrain().sees(here, ahead) {
                canvas.text(Size::Figure.centred(RED), middle - Vec2::Y * 24.0, "Pull up");
            }
        }
    }
}
