//! A level's walls as a map shows them.

use crate::SolidId;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use sim::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    /// In X and Z.
    pub ends: [Vec2; 2],
    /// Of its foot and its top.
    pub heights: [f32; 2],
    /// It is not shown once this has moved or gone.
    pub solid: Option<SolidId>,
}

impl Wall {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(
            [0, 1].map(|it| Vec3::new(self.ends[it].x, self.heights[it], self.ends[it].y)),
        )
    }

    /// Whether `next` goes straight on from its end.
    pub fn runs_into(&self, next: &Self) -> bool {
        let [along, onward] = [self, next].map(|wall| wall.ends[1] - wall.ends[0]);
        self.ends[1] == next.ends[0]
            && self.heights == next.heights
            && along.perp_dot(onward) == 0.0
    }
}
