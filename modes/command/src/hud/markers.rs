//! What is drawn over things in the world: badges, health, selection and a steered unit's sights.

use super::state::{HudState, colour_of};
use crate::rules::tuning::{CAPTURE_SECONDS, CONSTRUCTION_SECONDS, STEERED_RELOAD_TICKS};
use crate::rules::{Kind, Site, Target, Unit};
use glam::{Vec2, Vec3, Vec4, vec2};
use render::Eye;
use sim::World;
use ui::palette::{AMBER, GREEN, RED, TEXT, WHITE, seat_colour};
use ui::panel::{bar, outlined_bar};
use ui::{Canvas, Mark, Rect, ScaledSheet, Sight, Size};

/// In units.
pub const BADGE_SIDE: f32 = 6.5;
/// A unit whose half looks smaller than this, in units, has only a dot or a triangle.
const BADGE_ABOVE: f32 = 2.6;
/// An aircraft that would meet the ground within this many seconds is warned.
const WARNING_SECONDS: f32 = 2.0;

struct Markers<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    eye: &'a Eye,
    badges: &'a ScaledSheet,
    state: &'a HudState<'a>,
}

pub fn draw(canvas: &mut Canvas, eye: &Eye, state: &HudState, badges: &ScaledSheet) {
    let (mut markers, war) = (Markers { canvas, eye, badges, state }, state.war);
    war.sites().iter().filter(|site| site.stands()).for_each(|site| markers.site(site));
    war.units().filter(|unit| Some(unit.id) != state.steered).for_each(|unit| markers.unit(unit));
    if let Some(rect) = state.subject.and_then(|place| state.square(eye, place, 30.0)) {
        let above = rect.centre().with_y(rect.min.y - if state.blinks() { 12.0 } else { 10.0 });
        markers.canvas.mark(Mark::Pointer, above, Vec2::Y * 8.0, AMBER);
    }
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
    fn bounds_of(&self, target: Target) -> Option<Rect> {
        let war = self.state.war;
        match target {
            Target::Unit(id) => {
                let unit = war.unit(id)?;
                self.state.square(
                    self.eye,
                    unit.position_at(self.state.fraction),
                    unit.kind.specs().half_size.z,
                )
            }
            Target::Site(index) => {
                let site = war.sites().get(usize::from(index))?;
                self.state.square(self.eye, site.middle(), 1.5 * site.half_size().y)
            }
        }
    }

    fn gauge(&mut self, over: Vec2, width: f32, share: f32, colour: Vec4) {
        let rect = Rect::new(over.x - width / 2.0, over.y - 1.5, width, 1.0);
        outlined_bar(self.canvas, rect, 0.35, share, colour);
    }

    fn unit(&mut self, unit: &Unit) {
        let Some(rect) = self.bounds_of(Target::Unit(unit.id)) else { return };
        let (state, half, colour) = (self.state, rect.size().x / 2.0, seat_colour(unit.seat()));
        let (is_own, is_friend) = (unit.seat() == state.seat, state.is_friend(unit.seat()));
        let top = rect.centre() - Vec2::Y * (0.7 * half);
        let is_selected = is_own && state.selection.has(unit.id);
        if is_selected {
            let half = vec2(half, 0.75 * half).max(Vec2::splat(BADGE_ABOVE));
            corners(self.canvas, Rect::around(rect.centre(), half), 0.2, WHITE.with_w(0.9));
        }
        let eye = state.viewpoint.pose().position;
        if half > BADGE_ABOVE && state.war.is_clear_between(eye, unit.position()) {
            let cell = unit.kind as u32 + if is_friend { 0 } else { Kind::ALL.len() as u32 };
            let at = top - Vec2::Y * (BADGE_SIDE / 2.0 + 1.5);
            self.canvas.sprite(self.badges, cell, at, colour);
            if unit.condition() < 1.0 || is_selected {
                self.gauge(top, BADGE_SIDE, unit.condition(), unit_colour(unit));
            }
            if let Some(group) = state.groups.iter().position(|it| is_own && it.has(unit.id)) {
                let beside = at + Vec2::X * (BADGE_SIDE / 2.0 + 0.5);
                self.canvas.text(Size::Caption.left(WHITE), beside, group + 1);
            }
        } else if !is_friend {
            let size = self.canvas.at_least(1.6, 2.8);
            self.canvas.mark(Mark::Pointer, top - Vec2::Y * size, Vec2::Y * size, colour);
        } else if !is_selected {
            self.canvas.fill(Rect::square(top, 0.6), colour);
        }
    }

    fn site(&mut self, site: &Site) {
        let roof = site.position + Vec3::Y * (2.7 * site.half_size().y);
        let Some(rect) = self.state.square(self.eye, roof, site.half_size().y) else { return };
        let (at, colour) = (rect.centre(), colour_of(site.owner));
        let width = (2.0 * rect.size().x).clamp(8.0, 26.0);
        if site.is_headquarters() {
            self.gauge(at, width, site.condition(), colour);
            let beside = at - vec2(width / 2.0 + 3.0, 1.0);
            self.canvas.mark(Mark::Commander, beside, Vec2::NEG_Y * 3.4, colour);
        } else if !site.works() {
            let left = f32::from(site.seconds_to_build) / f32::from(CONSTRUCTION_SECONDS);
            self.gauge(at, width, 1.0 - left, WHITE);
        } else if site.kind.is_structure() {
            if site.condition() < 1.0 {
                self.gauge(at, width, site.condition(), colour);
            }
        } else if let Some((seat, seconds)) = site.claim {
            let share = f32::from(seconds) / f32::from(CAPTURE_SECONDS);
            self.gauge(at, 18.0, share, seat_colour(seat));
        } else {
            self.canvas.mark(Mark::Gear, at, Vec2::NEG_Y * 2.6, colour);
        }
    }

    fn name(&mut self, target: Target) {
        let (war, rect) = (self.state.war, self.bounds_of(target));
        let Some((seat, rect)) = war.side_of(target).zip(rect) else { return };
        let what = match target {
            Target::Unit(id) => war.unit(id).map_or("", |unit| unit.kind.specs().name),
            Target::Site(index) => war.sites()[usize::from(index)].kind.specs().name,
        };
        if !self.state.is_friend(seat) {
            corners(self.canvas, rect.grown(1.5), 0.25, RED);
        }
        let (at, style) = (vec2(rect.centre().x, rect.max.y + 6.0), Size::Body.centred(TEXT));
        if seat == self.state.seat {
            self.canvas.text(style, at, what);
        } else {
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
