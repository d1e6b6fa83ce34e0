//! What every model is built with.

pub use crate::lettering::text;
pub use crate::math::*;
pub use crate::modelling::material::*;
pub use crate::modelling::{
    Detail, Model, Solid, cuboid, cylinder, lathe, prism, recipe, rod, sphere, stack,
};
pub use crate::noise::{noise3, random};
pub use crate::recipe::Recipe;
pub use glam::{Vec2, Vec3, vec2, vec3};
pub use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};
