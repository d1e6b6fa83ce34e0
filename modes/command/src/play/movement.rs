//! Keys, pads and the pointer, read as a flight of the camera or as the helm of a unit.

use super::keys::*;
use crate::hud::{Layout, Widget};
use crate::rules::{Unit, UnitControls};
use crate::view::CameraInput;
use client::controls::{Axis, Controls};
use glam::{Vec2, Vec3, vec2, vec3};

/// As a share of the picture: the pointer scrolls the view this near an edge.
const EDGE: f32 = 0.008;
/// In radians, for a drag across the picture and down it.
const ORBIT_TRAVEL: Vec2 = vec2(4.0, 1.6);
/// As shares of the way from the middle: the pointer or a pad does nothing within the first, and
/// all that it can beyond the second.
const TRAVEL: [f32; 2] = [0.08, 0.8];
/// The share of its thrust with which the pointer can push an aircraft down.
const STEEPEST_DIVE: f32 = 0.5;

#[derive(Default)]
pub struct Movement {
    /// Right, up, forward, turning and tilting.
    axes: [Axis; 5],
    /// What the pads and the edges of the picture ask of the same.
    pads: [f32; 5],
    scroll: Vec2,
    zoom: f32,
    orbit: Vec2,
    pointer: Option<Vec2>,
    /// Of the pointer from the middle of the view, to the right and up.
    offset: Vec2,
    /// The pointer comes up from the panel, and must not dive an aircraft on its way.
    may_dive: bool,
    thrusts: bool,
    brakes: bool,
}

impl Movement {
    /// Takes in a frame. `held` is the control that the button is down on.
    pub fn read(
        &mut self,
        controls: Controls,
        layout: &Layout,
        pointer: Option<Vec2>,
        held: Option<Widget>,
    ) {
        let pairs = [
            (LEFT, RIGHT),
            (SINK, RISE),
            (BACK, FORWARD),
            (TURN_LEFT, TURN_RIGHT),
            (TILT_DOWN, TILT_UP),
        ];
        for (axis, (less, more)) in self.axes.iter_mut().zip(pairs) {
            axis.read(controls, less, more);
        }
        let pad = |pad: Widget| {
            let place = pointer.filter(|_| held == Some(pad));
            place.map_or(Vec2::ZERO, |place| response(layout.within(pad, place)))
        };
        let (moving, turning) = (pad(Widget::MovePad), pad(Widget::TurnPad));
        self.pads = [moving.x, turning.y, moving.y, turning.x, 0.0];
        self.zoom += controls.steps(ZOOM_OUT, ZOOM_IN) as f32;

        let before = std::mem::replace(&mut self.pointer, pointer);
        if let Some((before, now)) = before.zip(pointer).filter(|_| controls.held(ORBIT)) {
            self.orbit += (now - before) * ORBIT_TRAVEL * vec2(1.0, -1.0);
        }
        let free = pointer.filter(|_| held.is_none() && controls.input.is_focused());
        let past = |share: f32| f32::from(share > 1.0 - EDGE) - f32::from(share < EDGE);
        self.scroll = free.map_or(Vec2::ZERO, |place| vec2(past(place.x), -past(place.y)));
        let in_view = free.and_then(|place| layout.in_view(place));
        self.offset = in_view.map_or(Vec2::ZERO, response);
        self.may_dive = in_view.is_some() && (self.may_dive || self.offset.y >= 0.0);
        (self.thrusts, self.brakes) =
            (in_view.is_some() && controls.held(ORDER), controls.held(HALT));
    }

    fn take(&mut self) -> (Vec3, Vec2) {
        let [x, y, z, turn, tilt] = std::array::from_fn(|it| self.axes[it].take() + self.pads[it]);
        (vec3(x, y, z), vec2(turn, tilt))
    }

    /// The next tick's, in Navigate.
    pub fn flight(&mut self) -> CameraInput {
        let (push, turn) = self.take();
        let push = (push + vec3(self.scroll.x, 0.0, self.scroll.y)).clamp(Vec3::NEG_ONE, Vec3::ONE);
        CameraInput {
            push,
            turn,
            zoom: std::mem::take(&mut self.zoom),
            orbit: std::mem::take(&mut self.orbit),
        }
    }

    /// The next tick's, in Control units. `aim` is a gamepad's second stick, which turns and climbs.
    pub fn controls(&mut self, unit: &Unit, aim: Vec2) -> UnitControls {
        let ((push, turn), Vec2 { x, y }) = (self.take(), self.offset);
        let (push, turn) = (push + Vec3::Y * aim.y, turn + aim);
        (self.zoom, self.orbit) = Default::default();
        let dive = if self.may_dive { STEEPEST_DIVE } else { 0.0 };
        let pointed = match unit.kind.flies() {
            true => vec3(x, y * y.abs() * if y < 0.0 { dive } else { 1.0 }, 0.0),
            false => vec3(x, 0.0, y),
        };
        let push = push + pointed + Vec3::Z * f32::from(self.thrusts);
        if self.brakes { unit.braking() } else { UnitControls { push, turn: turn.x } }
    }
}

/// From an offset to the right and down, to a control to the right and up.
fn response(offset: Vec2) -> Vec2 {
    let share =
        |it: f32| it.signum() * ((it.abs() - TRAVEL[0]) / (TRAVEL[1] - TRAVEL[0])).clamp(0.0, 1.0);
    vec2(share(offset.x), -share(offset.y))
}
