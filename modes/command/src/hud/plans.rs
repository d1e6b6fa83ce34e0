//! Shows what the player has planned: waypoints, the rally point, and where a structure would stand.

use super::markers::corners;
use super::state::HudState;
use super::tools::Tool;
use crate::rules::tuning::{MISSILE_RANGE, PAD_RANGE};
use crate::rules::{Obstacle, Site, SiteKind, Target};
use glam::{Vec2, Vec3, Vec4, vec2};
use render::Eye;
use sim::{TICKS_PER_SECOND, angle};
use std::f32::consts::TAU;
use ui::palette::{AMBER, GREEN, HOSTILE, RED, TEXT, WHITE};
use ui::{Canvas, Rect, ScaledSheet, Size};

const ORDER_TICKS: u32 = TICKS_PER_SECOND * 2 / 3;
/// A line over the ground is made of this many dashes.
const DASHES: u8 = 24;

pub fn explain(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Territory => "Outside your territory",
        Obstacle::Building => "Too near a building",
        Obstacle::Water => "In the water",
        Obstacle::Slope => "Too steep",
    }
}

/// `signs` are those of the tools.
pub fn draw(canvas: &mut Canvas, eye: &Eye, state: &HudState, signs: &ScaledSheet) {
    let (war, square) = (state.war, |place| state.square(eye, place, 8.0));
    let colour = |is_hostile| if is_hostile { RED } else { GREEN };
    // Brackets close in on where the units were sent.
    if let Some(ping) = state.ping {
        let left = 1.0 - war.now().saturating_sub(ping.tick) as f32 / ORDER_TICKS as f32;
        if let Some(rect) = square(ping.place).filter(|_| left > 0.0) {
            corners(canvas, rect.grown(1.0 + 9.0 * left * left), 0.3, colour(ping.is_hostile));
        }
    }
    let mut from = state.selected().next().map(|unit| unit.position());
    for (number, waypoint) in (1..).zip(state.route) {
        let (to, ink) = (waypoint.place, colour(waypoint.is_hostile));
        let start = from.replace(to).unwrap_or(to);
        dashes(canvas, eye, state, ink, |share| start.lerp(to, share));
        if let Some(at) = square(to).map(Rect::centre) {
            canvas.fill(Rect::square(at, 1.2), ink);
            canvas.text(Size::Caption.centred(WHITE), at - Vec2::Y * 6.0, number);
        }
    }
    if let Some(rect) = state.rally.and_then(square) {
        canvas.sprite(signs, Tool::Rally.index() as u32, rect.centre() + vec2(3.0, -5.0), AMBER);
    }
    if let Some(Target::Site(index)) = state.pointed {
        let site = &war.sites()[usize::from(index)];
        reach(canvas, eye, state, site.kind, site.position);
    }
    let Some((tool, ground)) = state.armed.zip(state.ground) else { return };
    let (ink, words) = match tool {
        Tool::Construct(kind) => {
            let obstacle = war.obstacle(state.seat, kind, ground);
            let radius = Site::new(kind, ground, None).radius();
            ring(canvas, eye, state, colour(obstacle.is_some()), ground, radius);
            reach(canvas, eye, state, kind, ground);
            obstacle.map_or((GREEN, kind.specs().name), |obstacle| (HOSTILE, explain(obstacle)))
        }
        Tool::AttackMove => (HOSTILE, "Attack-move"),
        _ => (AMBER, "Rally point"),
    };
    if let Some(at) = square(ground).map(Rect::centre) {
        canvas.sprite(signs, tool.index() as u32, at - Vec2::Y * 7.0, ink);
        canvas.text(Size::Caption.centred(TEXT), at - Vec2::Y * 18.0, words);
    }
}

/// How far a building shoots or repairs.
fn reach(canvas: &mut Canvas, eye: &Eye, state: &HudState, kind: SiteKind, middle: Vec3) {
    let radius = if kind == SiteKind::RepairPad { PAD_RANGE } else { MISSILE_RANGE };
    ring(canvas, eye, state, WHITE.with_w(0.6), middle, radius);
}

fn ring(canvas: &mut Canvas, eye: &Eye, state: &HudState, ink: Vec4, middle: Vec3, radius: f32) {
    dashes(canvas, eye, state, ink, |share| middle + angle::heading(share * TAU) * radius);
}

/// Along the ground under a `path`, which runs from 0 to 1.
fn dashes(canvas: &mut Canvas, eye: &Eye, state: &HudState, ink: Vec4, path: impl Fn(f32) -> Vec3) {
    for dash in 0..DASHES {
        let ends = [0.0, 0.65].map(|along| {
            let point = path((f32::from(dash) + along) / f32::from(DASHES));
            state.square(eye, point.with_y(state.war.terrain().surface(point)), 0.0)
        });
        if let [Some(from), Some(to)] = ends {
            canvas.line(from.min, to.min, 0.7, ink);
        }
    }
}
