//! The collision shape of a person or a vehicle: upright, with two round ends.

use super::Id;
use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Hull {
    pub id: Id,
    /// The middle of its underside.
    pub position: Vec3,
    /// From there to the centre of one round end; zero for a cylinder.
    pub half_axis: Vec3,
    pub radius: f32,
    pub height: f32,
}

impl Hull {
    pub fn centre(&self) -> Vec3 {
        self.position + Vec3::Y * (self.height / 2.0)
    }

    /// Metres from its surface to `point`; zero from inside.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let away = point - self.nearest_on_axis(point);
        let beside = (away.with_y(0.0).length() - self.radius).max(0.0);
        let above = (away.y - self.height).max(-away.y).max(0.0);
        Vec3::new(beside, above, 0.0).length()
    }

    pub fn is_within(&self, point: Vec3, distance: f32) -> bool {
        self.is_near(point, distance) && self.distance_to(point) <= distance
    }

    /// Whether it stands between two points.
    pub fn is_between(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let (line, distance) = (to - from).normalize_and_length();
        let along = (self.centre() - from).dot(line);
        (0.0..distance).contains(&along) && self.distance_to(from + line * along) <= margin
    }

    /// A quick test that is true of every point within `margin` of it, and of some others.
    pub fn is_near(&self, point: Vec3, margin: f32) -> bool {
        let bound = self.half_axis.abs() + (self.radius + margin);
        (point.x - self.position.x).abs() <= bound.x && (point.z - self.position.z).abs() <= bound.z
    }

    /// If the two are within `margin` of touching: the horizontal direction away from `other`, and
    /// how far they overlap, which is negative for a gap.
    pub fn overlap(&self, other: &Hull, margin: f32) -> Option<(Vec3, f32)> {
        let rise = other.position.y - self.position.y;
        if rise >= self.height
            || -rise >= other.height
            || !self.is_near(other.position, other.half_axis.length() + other.radius + margin)
        {
            return None;
        }
        // Two lines that do not cross are nearest at an end of one of them.
        let away = [1.0, -1.0]
            .into_iter()
            .flat_map(|end| {
                let (mine, theirs) =
                    (self.position + self.half_axis * end, other.position + other.half_axis * end);
                [mine - other.nearest_on_axis(mine), self.nearest_on_axis(theirs) - theirs]
            })
            .map(|away| away.with_y(0.0))
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let depth = self.radius + other.radius - away.length();
        (depth > -margin).then(|| (away.normalize_or(Vec3::X), depth))
    }

    /// The point between the centres of its ends that is nearest to `point`.
    fn nearest_on_axis(&self, point: Vec3) -> Vec3 {
        let along =
            (point - self.position).dot(self.half_axis) / self.half_axis.length_squared().max(1e-6);
        self.position + self.half_axis * along.clamp(-1.0, 1.0)
    }
}
