//! Times footsteps by the distance walked.

use super::effect::Effect;

#[derive(Clone, Copy, Default)]
pub struct Footsteps {
    /// Metres since the last step.
    walked: f32,
    is_left_foot: bool,
}

impl Footsteps {
    /// Walks `metres` on, and gives the sound of the foot that comes down, if one does.
    pub fn walk(&mut self, metres: f32, stride: f32) -> Option<Effect> {
        let walked = self.walked + metres;
        self.walked = walked % stride;
        (walked >= stride).then(|| {
            self.is_left_foot = !self.is_left_foot;
            if self.is_left_foot { Effect::LeftStep } else { Effect::RightStep }
        })
    }
}
