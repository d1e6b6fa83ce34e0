//! Rigid boxes that turn on every axis: whether two touch, and how they rebound.

use super::tuning::BOUNCE;
use glam::{Mat3, Quat, Vec3};

/// Two edges whose cross product is shorter than the root of this are parallel, and give no axis.
const PARALLEL: f32 = 1e-4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RigidBody {
    pub position: Vec3,
    pub velocity: Vec3,
    pub rotation: Quat,
    /// Along its axis in the world, in radians a second.
    pub spin: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct RigidBox {
    pub body: RigidBody,
    pub half_size: Vec3,
    /// Zero for what cannot be moved.
    pub inverse_mass: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub point: Vec3,
    /// From the first box to the second.
    pub normal: Vec3,
    pub depth: f32,
}

impl RigidBox {
    /// The point in or on it that is nearest to `point`.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        let RigidBody { position, rotation, .. } = self.body;
        let local = rotation.conjugate() * (point - position);
        position + rotation * local.clamp(-self.half_size, self.half_size)
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        (0..8).map(|corner| {
            let sign = |bit: u8| if corner & bit == 0 { -1.0 } else { 1.0 };
            let offset = Vec3::new(sign(1), sign(2), sign(4)) * self.half_size;
            self.body.position + self.body.rotation * offset
        })
    }

    /// The separating axis test: two boxes are apart if they are along one of fifteen axes. If not,
    /// the axis along which they overlap least is the way out.
    pub fn contact(&self, other: &Self) -> Option<Contact> {
        let between = other.body.position - self.body.position;
        let reach = self.half_size.length() + other.half_size.length();
        if between.length_squared() > reach * reach {
            return None;
        }
        let frames = [self, other].map(|collider| Mat3::from_quat(collider.body.rotation));
        let [mine, theirs] = frames.map(|frame| [frame.x_axis, frame.y_axis, frame.z_axis]);
        let edges = mine.into_iter().flat_map(|a| theirs.map(|b| a.cross(b)));
        let (mut normal, mut depth) = (Vec3::Y, f32::MAX);
        for axis in mine.into_iter().chain(theirs).chain(edges) {
            if axis.length_squared() < PARALLEL {
                continue;
            }
            let axis = axis.normalize();
            let extent = |frame: Mat3, half: Vec3| (frame.transpose() * axis).abs().dot(half);
            let apart = between.dot(axis);
            let overlap = extent(frames[0], self.half_size) + extent(frames[1], other.half_size)
                - apart.abs();
            if overlap <= 0.0 {
                return None;
            } else if overlap < depth {
                (normal, depth) = (axis * apart.signum(), overlap);
            }
        }
        // Going back and forth between two convex shapes ends in both.
        let middle = self.body.position.midpoint(other.body.position);
        let point = (0..3).fold(middle, |point, _| other.nearest(self.nearest(point)));
        Some(Contact { point, normal, depth })
    }

    /// Separates the two and exchanges momentum between them. Gives the speed at which they met.
    pub fn rebound(&mut self, other: &mut Self, Contact { point, normal, depth }: Contact) -> f32 {
        let inverse_mass = self.inverse_mass + other.inverse_mass;
        let closing = (self.velocity_at(point) - other.velocity_at(point)).dot(normal).max(0.0);
        let give = |collider: &Self| {
            let arm = point - collider.body.position;
            collider.spin_from(arm.cross(normal)).cross(arm).dot(normal)
        };
        let impulse =
            normal * ((1.0 + BOUNCE) * closing / (inverse_mass + give(self) + give(other)));
        for (collider, sign) in [(self, -1.0), (other, 1.0)] {
            collider.body.spin +=
                collider.spin_from((point - collider.body.position).cross(impulse * sign));
            collider.body.velocity += impulse * (sign * collider.inverse_mass);
            collider.body.position +=
                normal * (sign * depth * collider.inverse_mass / inverse_mass);
        }
        closing
    }

    fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.body.velocity + self.body.spin.cross(point - self.body.position)
    }

    /// The spin that an angular impulse gives it.
    fn spin_from(&self, twist: Vec3) -> Vec3 {
        let squares = self.half_size * self.half_size;
        let inertia = (squares.element_sum() - squares) / 3.0;
        self.body.rotation * (self.body.rotation.conjugate() * twist / inertia) * self.inverse_mass
    }
}
