//! Cameras. Each mode's camera produces a [`Pose`], and a [`Viewpoint`] adds the projection.

mod follow;
mod shake;
mod viewpoint;

pub use follow::{FollowCamera, Framing, Subject, WhenBlocked};
pub use shake::Shake;
pub use viewpoint::{Pose, Viewpoint};
