//! How a point's depth gives its `w` and its `q`.

use crate::camera::Camera;
use crate::simd::{Floats, Lanes, Scalar};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DepthScale {
    /// `w` is the depth, and `q` is one over it.
    Perspective,
    /// `w` is 1, and `q` falls evenly from 2 at the near plane to 1 at the far one.
    Orthographic { near: f32, range: f32 },
}

impl DepthScale {
    pub fn of(&Camera { near, far, is_orthographic, .. }: &Camera) -> Self {
        match is_orthographic {
            true => Self::Orthographic { near, range: (far - near).clamp(1e-20, 1e20) },
            false => Self::Perspective,
        }
    }

    #[inline(always)]
    pub fn w<L: Lanes>(self, depth: Floats<L>) -> Floats<L> {
        match self {
            Self::Perspective => depth,
            Self::Orthographic { .. } => 1.0.into(),
        }
    }

    /// One over `w`, and `q`.
    #[inline(always)]
    pub fn reciprocal_and_q<L: Lanes>(self, depth: Floats<L>) -> [Floats<L>; 2] {
        match self {
            Self::Perspective => [depth.recip(); 2],
            Self::Orthographic { near, range } => {
                [1.0.into(), (Floats::from(2.0) - (depth - near) / range).clamp(-1e9, 1e9)]
            }
        }
    }

    #[inline(always)]
    pub fn depth<L: Lanes>(self, q: Floats<L>) -> Floats<L> {
        match self {
            Self::Perspective => q.recip(),
            Self::Orthographic { near, range } => (Floats::from(2.0) - q) * range + near,
        }
    }

    /// [`Self::w`] for one point.
    #[inline(always)]
    pub fn w_at(self, depth: f32) -> f32 {
        self.w::<Scalar>(depth.into()).value()
    }
}
