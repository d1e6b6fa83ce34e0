//! How units drive and fly. The AI, players and a client's prediction all move them through here.

use super::tuning::{CEILING, Specs, WADING};
use super::{Kind, Unit};
use glam::{Quat, Vec3};
use level::terrain::Terrain;
use sim::TICK;
use sim::angle::right_of;

/// In m/s².
const GRAVITY: f32 = 25.0;
/// Each second: how fast tracks stop a slide, a unit comes upright, and its spin follows its
/// controls.
const TRACK_GRIP: f32 = 2.5;
const RIGHTING: f32 = 5.0;
const SPIN_RESPONSE: f32 = 9.0;
/// The tangent of the angle to which full thrust tips a helicopter, and banks a plane.
const TIP: f32 = 0.32;
const BANK: f32 = 1.1;
/// The share by which a plane can fly faster or slower than it cruises.
const THROTTLE: f32 = 0.35;
/// In metres from the terrain's edge.
const EDGE_MARGIN: f32 = 40.0;

/// The controls of a unit, each from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UnitControls {
    /// Its acceleration: to its right, upward and forward.
    pub push: Vec3,
    /// To the right. A plane turns by pushing sideways.
    pub turn: f32,
}

/// What a unit's engine and controls do to it.
struct Forces {
    /// As a share of its thrust.
    force: Vec3,
    up: Vec3,
    /// To the left, in radians a second.
    yaw_rate: f32,
}

impl Unit {
    /// Moves it by one tick.
    pub(super) fn step(&mut self, terrain: &Terrain) {
        let &Specs { thrust, speed, half_size, .. } = self.kind.specs();
        let Forces { force, up, yaw_rate } = self.forces(terrain);
        let body = &mut self.body;
        self.before = (body.position, body.rotation);
        if self.tumbling > 0 {
            self.tumbling -= 1;
            body.velocity.y -= GRAVITY * TICK;
        } else {
            body.velocity += (force - body.velocity / speed) * (thrust * TICK);
            let wanted = Vec3::Y * yaw_rate + (body.rotation * Vec3::Y).cross(up) * RIGHTING;
            body.spin += (wanted - body.spin) * (SPIN_RESPONSE * TICK);
        }
        let turn = body.spin * (TICK / 2.0);
        body.rotation = (Quat::from_vec4(turn.extend(1.0)) * body.rotation).normalize();

        let edge = terrain.half_side() - EDGE_MARGIN;
        let free = body.position + body.velocity * TICK;
        body.position = free.clamp(Vec3::splat(-edge), Vec3::new(edge, CEILING, edge));
        body.velocity = Vec3::select(free.cmpeq(body.position), body.velocity, Vec3::ZERO);
        if !self.kind.flies() {
            body.position.y = terrain.surface(body.position) + half_size.y;
            body.velocity.y = 0.0;
        }
    }

    /// The controls that stop it. A plane can only slow down and level off.
    pub fn braking(&self) -> UnitControls {
        let (ahead, drift) = (self.heading(), self.body.velocity / self.kind.specs().speed);
        let sideways = if self.kind == Kind::Plane { 0.0 } else { drift.dot(right_of(ahead)) };
        UnitControls { push: -2.0 * Vec3::new(sideways, drift.y, drift.dot(ahead)), turn: 0.0 }
    }

    fn forces(&self, terrain: &Terrain) -> Forces {
        let (specs, UnitControls { push, turn }) = (self.kind.specs(), self.controls);
        let (ahead, velocity) = (self.heading(), self.body.velocity);
        let right = right_of(ahead);
        let (level, lift) = (right * push.x + ahead * push.z, Vec3::Y * (push.y * specs.climb));
        let yaw_rate = -turn * specs.turn_rate;
        match self.kind {
            Kind::Tank => {
                let up = terrain.normal(self.position());
                let footing = if terrain.is_water(self.position()) { WADING } else { 1.0 };
                let slope = (1.0 + up.dot(level)).clamp(0.45, 1.1);
                let slide = right * (velocity.dot(right) * TRACK_GRIP / specs.thrust);
                Forces { force: level * (footing * slope) - slide, up, yaw_rate }
            }
            Kind::Helicopter => {
                Forces { force: level + lift, up: (Vec3::Y + level * TIP).normalize(), yaw_rate }
            }
            Kind::Plane => {
                let course = velocity.with_y(0.0).normalize_or(ahead);
                let sideways = right_of(course) * push.x;
                let up = Vec3::Y + sideways * BANK - course * (velocity.y / specs.speed);
                Forces {
                    force: course * (1.0 + THROTTLE * push.z) + sideways + lift,
                    up: up.normalize(),
                    yaw_rate: -push.x * specs.thrust / specs.speed
                        - toward(ahead, course) * RIGHTING / 2.0,
                }
            }
        }
    }
}

/// The turn, from -1 to 1, that brings one horizontal unit vector round to another.
pub(super) fn toward(heading: Vec3, wanted: Vec3) -> f32 {
    let side = right_of(heading).dot(wanted);
    if heading.dot(wanted) >= 0.0 { (2.0 * side).clamp(-1.0, 1.0) } else { side.signum() }
}
