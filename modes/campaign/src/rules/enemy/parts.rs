//! A tank's parts: which one a hit breaks, and what the tank can then still do.

use super::driver::Course;
use super::{END_ON, Enemy};
use crate::rules::tuning::PART_HEIGHTS;
use glam::Vec3;
use sim::{angle, flat_direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Track,
    Turret,
    Engine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Broken {
    /// The side of a thrown track: -1 for the left, and 1 for the right. The tank stays where it is.
    pub track: Option<f32>,
    /// The angle from its hull at which its turret has jammed. It must aim with its tracks.
    pub turret: Option<f32>,
    /// It burns until it blows up.
    pub engine: bool,
}

impl Enemy {
    /// Breaks the part at `point`, and gives it unless there is none or it was broken.
    pub(in crate::rules) fn break_part_at(&mut self, point: Vec3) -> Option<Part> {
        let (bearing, heading) =
            (flat_direction(self.body.position, point), angle::heading(self.yaw));
        let (height, before) = ((point.y - self.body.position.y) / self.kind.size().y, self.broken);
        let part = if !self.kind.is_tank() || self.kind.is_boss() {
            return None;
        } else if height > PART_HEIGHTS[1] {
            self.broken.turret.get_or_insert(angle::wrap(self.turret_yaw - self.yaw));
            Part::Turret
        } else if height < PART_HEIGHTS[0] {
            self.broken.track.get_or_insert(bearing.dot(angle::right_of(heading)).signum());
            Part::Track
        } else {
            self.broken.engine |= bearing.dot(heading) < -END_ON;
            Part::Engine
        };
        (self.broken != before).then_some(part)
    }

    /// As much of a course as its broken parts allow.
    pub(super) fn limited(&self, course: Option<Course>) -> Option<Course> {
        match self.broken {
            Broken { turret: Some(traverse), .. } if self.is_hunting() && self.ai.sees_player => {
                let yaw = angle::yaw_of(self.ai.last_known - self.body.position) - traverse;
                Some(Course { direction: angle::heading(yaw), speed: 0.0 })
            }
            Broken { track: Some(_), .. } => None,
            _ => course,
        }
    }
}
