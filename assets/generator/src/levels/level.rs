//! The set of surfaces that a campaign level has.

use super::canvas::Texel;
use super::sky::Sky;
use super::surface::{Finish, PILLAR, SQUARE, Shader, TRIM};
use crate::encode;
use crate::noise::TexelPos;
use crate::recipe::Recipe;
use glam::uvec2;

/// Adds something to a plain wall.
pub type Feature = fn(&mut Texel, TexelPos);

pub struct Level {
    pub folder: &'static str,
    /// The colour of what runs down its walls.
    pub stain: u32,
    /// How lumpy its walls and floors are.
    pub roughness: f32,
    /// Paints a wall with one of `features`.
    pub wall: fn(TexelPos, Feature) -> Texel,
    pub features: [Feature; 4],
    pub pillar: Shader,
    pub cap: Shader,
    pub rubble: Shader,
    pub ground: Shader,
    pub yard: Shader,
    pub sky: Sky,
}

impl Level {
    pub fn recipes(&'static self) -> Vec<Recipe> {
        let floor = Finish { roughness: Some(self.roughness), ..Finish::FLOOR };
        let upright = Finish { stain: Some(self.stain), ..floor };
        let path = |name: &str| format!("{}/{name}", self.folder);
        let mut recipes = vec![
            upright.recipe(&path("pillar"), PILLAR, self.pillar),
            floor.recipe(&path("cap"), TRIM, self.cap),
            floor.recipe(&path("rubble"), uvec2(176, 176), self.rubble),
            floor.recipe(&path("ground"), SQUARE, self.ground),
            floor.recipe(&path("yard"), SQUARE, self.yard),
            Recipe::new(path("sky.png"), || encode::indexed_lossy(&self.sky.clouds(), 56, 3.0)),
            Recipe::new(path("skyline.png"), || encode::indexed(&self.sky.skyline(), 48)),
        ];
        for (n, feature) in (1..).zip(self.features) {
            let wall = move |at: TexelPos| (self.wall)(at.in_variant(n - 1), feature);
            recipes.push(upright.recipe(&path(&format!("wall{n}")), SQUARE, wall));
        }
        recipes
    }
}
