//! The parameters of a kind of particle.

use crate::sprites::Category;
use content::SpriteId;
use glam::{Vec3, Vec4};

#[derive(Clone, Copy, Debug)]
pub enum Frames {
    Single(SpriteId),
    /// One of this many, picked at birth.
    Random(fn(u8) -> SpriteId, u8),
    /// This many in turn, over its life.
    Sequence(fn(u8) -> SpriteId, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    /// Alpha-blended and lit: smoke.
    Lit,
    /// Alpha-blended and unlit: a fireball.
    Unlit,
    /// Sparks and glows.
    Additive,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub frames: Frames,
    pub shading: Shading,
    /// The minimum and the maximum, in seconds.
    pub life: [f32; 2],
    /// At birth and at death, in metres. Most of the change comes early.
    pub size: [f32; 2],
    /// At birth, a fifth of the way through its life, and at death.
    pub colors: [Vec4; 3],
    /// The maximum offset from the emit point along each axis, in metres.
    pub scatter: Vec3,
    /// Its speed along the emit direction, in m/s.
    pub thrust: f32,
    /// The maximum speed added in a random direction, in m/s.
    pub spray: f32,
    /// In m/s². Negative for what rises.
    pub gravity: f32,
    /// The share of its speed that the air takes each second.
    pub drag: f32,
    /// The maximum, in radians a second.
    pub spin: f32,
    /// If above zero, it is stretched along its path of this many seconds.
    pub streak: f32,
    pub category: Category,
}

impl Style {
    /// A white spot that stays where it is for a second. Other styles say how they differ.
    pub const DEFAULT: Self = Self {
        frames: Frames::Single(SpriteId::Glow),
        shading: Shading::Additive,
        life: [1.0, 1.0],
        size: [1.0, 1.0],
        colors: [Vec4::ONE; 3],
        scatter: Vec3::ZERO,
        thrust: 0.0,
        spray: 0.0,
        gravity: 0.0,
        drag: 0.0,
        spin: 0.0,
        streak: 0.0,
        category: Category::Fire,
    };

    /// `progress` runs from 0 at birth to 1 at death.
    pub(super) fn color_at(&self, progress: f32) -> Vec4 {
        const MIDDLE: f32 = 0.2;
        let [birth, middle, death] = self.colors;
        if progress < MIDDLE {
            birth.lerp(middle, progress / MIDDLE)
        } else {
            middle.lerp(death, (progress - MIDDLE) / (1.0 - MIDDLE))
        }
    }

    pub(super) fn size_at(&self, progress: f32) -> f32 {
        let left = 1.0 - progress;
        self.size[1] + (self.size[0] - self.size[1]) * left * left * left
    }

    /// `random` is from 0 to 1, and fixed for a particle.
    pub(super) fn sprite_at(&self, progress: f32, random: f32) -> SpriteId {
        match self.frames {
            Frames::Single(sprite) => sprite,
            Frames::Random(sprite, count) => sprite((random * f32::from(count)) as u8),
            Frames::Sequence(sprite, count) => sprite((progress * f32::from(count)) as u8),
        }
    }
}
