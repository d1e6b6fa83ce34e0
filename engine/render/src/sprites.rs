//! Batches a view's blended sprites, sorts them, and keeps them within a fill budget.
//!
//! Overdraw is the one cost that a fight could raise without limit. So a sprite that would fill the
//! screen fades out, and once a budget is spent the least important sprites do too.

use crate::visibility::{Visibility, sphere_bounds};
use content::{Quality, SpriteAtlas, SpriteId};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use raster::{Billboard, Blend, Camera, Material, View};

/// A sprite begins to fade at this share of its maximum width.
const FADING_WIDTH: f32 = 0.6;
/// The share of each budget that low quality gets.
const LOW_BUDGET: f32 = 0.26;
/// Sprites fade out over this last share of the budget.
const FADING_SHARE: f32 = 0.25;
/// A sprite that covers less than this share of the screen is never dropped.
const NEGLIGIBLE_AREA: f32 = 0.0004;
/// A sprite with less alpha is not drawn.
const MIN_ALPHA: f32 = 0.07;
/// In screen heights. A streak near the eye shrinks to this, or a spark would fill the screen.
const MAX_STREAK_LENGTH: f32 = 0.12;
/// In screen heights. From this width on, cutting the corners off saves more than its faces cost.
const MIN_CHAMFERED_WIDTH: f32 = 0.14;
/// In sprites.
const INITIAL_CAPACITY: usize = 2048;

/// Each category has a budget of its own, so that fire never crowds out smoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Fire,
    Smoke,
    /// Trails, exhaust and weather, which must not get in the way of aiming.
    Haze,
}

impl Category {
    const ALL: [Self; 3] = [Self::Fire, Self::Smoke, Self::Haze];

    /// How many times over its sprites may cover the screen.
    fn budget(self, quality: Quality) -> f32 {
        [1.0, 1.2, 0.2][self as usize] * if quality == Quality::Low { LOW_BUDGET } else { 1.0 }
    }

    /// The width, in screen heights, at which a sprite has faded away.
    fn max_width(self) -> f32 {
        [1.4, 1.15, 0.36][self as usize]
    }
}

/// An image from the atlas, facing the camera.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub id: SpriteId,
    /// Sized for the whole cell of the atlas. Its texture coordinates are not used.
    pub billboard: Billboard,
    /// Additive, or else alpha-blended.
    pub additive: bool,
    pub category: Category,
    /// Over budget, the highest in a category are dropped first. Not negative.
    pub drop_order: f32,
}

impl Sprite {
    pub fn glow(id: SpriteId, position: Vec3, size: f32, color: Vec3) -> Self {
        let mut billboard = Billboard::new(position, Vec2::splat(size));
        billboard.color = color.extend(1.0);
        Self { id, billboard, additive: true, category: Category::Fire, drop_order: 0.0 }
    }
}

pub struct SpriteBatch {
    pub atlas: SpriteAtlas,
    /// Alpha-blended, then additive.
    materials: [Material; 2],
    decal_materials: [Material; 2],
    /// Each with whether it may be visible. Only those count against a budget.
    sprites: Vec<(Sprite, bool)>,
    /// A key to sort by, and an index into `sprites`.
    order: Vec<(u32, u32)>,
}

impl SpriteBatch {
    pub fn new(atlas: SpriteAtlas) -> Self {
        let materials = [Blend::Alpha, Blend::Add].map(|blend| {
            let mut material = Material::textured(&atlas.texture).with_blend(blend);
            material.two_sided = true;
            material
        });
        let decal_materials = materials.clone().map(|mut material| {
            (material.decal, material.two_sided) = (true, false);
            material
        });
        Self {
            atlas,
            materials,
            decal_materials,
            sprites: Vec::with_capacity(INITIAL_CAPACITY),
            order: Vec::with_capacity(INITIAL_CAPACITY),
        }
    }

    pub fn material(&self, additive: bool) -> &Material {
        &self.materials[usize::from(additive)]
    }

    pub fn decal_material(&self, additive: bool) -> &Material {
        &self.decal_materials[usize::from(additive)]
    }

    /// A sprite's billboard, trimmed of its transparent border.
    pub fn trimmed(&self, sprite: &Sprite) -> Billboard {
        let (mut billboard, extent) = (sprite.billboard, self.atlas.extent(sprite.id));
        let [first, last] = sprite.id.uv();
        let (middle, half) = (first.midpoint(last), (last - first) * extent / 2.0);
        billboard.uv = [middle - half, middle + half];
        billboard.size *= extent;
        billboard
    }

    pub fn add(&mut self, sprite: Sprite, visibility: &Visibility) {
        let sprite = Sprite { billboard: self.trimmed(&sprite), ..sprite };
        let radius = sprite.billboard.size.length_squared().sqrt() / 2.0;
        let bounds = sphere_bounds(sprite.billboard.center, radius);
        let visible = visibility.may_see(bounds);
        if visible || visibility.should_draw(bounds) {
            self.sprites.push((sprite, visible));
        }
    }

    pub fn keep_only(&mut self, category: Category) {
        self.sprites.retain(|(sprite, _)| sprite.category == category);
    }

    /// Draws and clears the batch: alpha-blended sprites from far to near, then additive ones. Fire
    /// and smoke get only a `share` of their budgets.
    pub fn flush(&mut self, view: &mut View, camera: &Camera, quality: Quality, share: f32) {
        self.apply_budgets(camera, quality, share);
        self.sort_by(|sprite| {
            let depth = -camera.world_to_view.transform_point3(sprite.billboard.center).z;
            if sprite.additive { u32::MAX } else { u32::MAX - 1 - depth.max(0.0).to_bits() }
        });
        for &(_, index) in &self.order {
            let (sprite, _) = &self.sprites[index as usize];
            if sprite.billboard.color.w > MIN_ALPHA {
                view.billboard(self.material(sprite.additive), sprite.billboard);
            }
        }
        self.sprites.clear();
    }

    fn apply_budgets(&mut self, camera: &Camera, quality: Quality, share: f32) {
        self.sort_by(|sprite| sprite.drop_order.to_bits());
        let share = |category| if category == Category::Haze { 1.0 } else { share };
        let budgets = Category::ALL.map(|category| category.budget(quality) * share(category));
        let mut left = budgets;
        for &(_, index) in &self.order {
            let (Sprite { id, billboard, category, .. }, visible) =
                &mut self.sprites[index as usize];
            let left = &mut left[*category as usize];
            if billboard.axis.is_some() {
                shorten(billboard, camera);
            }
            let (width, share) = footprint(billboard, camera);
            if width > MIN_CHAMFERED_WIDTH {
                billboard.chamfer = self.atlas.chamfer(*id);
            }
            let mut strength = (1.0 - width / category.max_width()) / (1.0 - FADING_WIDTH);
            if share > NEGLIGIBLE_AREA {
                strength =
                    strength.min((*left - share) / (budgets[*category as usize] * FADING_SHARE));
            }
            billboard.color *= Vec4::ONE.with_w(strength.clamp(0.0, 1.0));
            if *visible && billboard.color.w > MIN_ALPHA {
                *left -= share;
            }
        }
    }

    fn sort_by(&mut self, key: impl Fn(&Sprite) -> u32) {
        self.order.clear();
        self.order
            .extend(self.sprites.iter().zip(0..).map(|((sprite, _), index)| (key(sprite), index)));
        self.order.sort_unstable();
    }
}

fn shorten(streak: &mut Billboard, camera: &Camera) {
    let depth = (-camera.world_to_view.transform_point3(streak.center).z).max(camera.near);
    let longest = MAX_STREAK_LENGTH * (camera.max.y - camera.min.y) * depth;
    streak.size *= (longest / streak.size.y).min(1.0);
}

/// A billboard's width in screen heights, and about what share of the screen it covers.
fn footprint(billboard: &Billboard, camera: &Camera) -> (f32, f32) {
    let seen_at = camera.world_to_view.transform_point3(billboard.center);
    let depth = (-seen_at.z).max(camera.near);
    let (middle, half) = (seen_at.xy() / depth, billboard.size / (2.0 * depth));
    let screen = camera.max - camera.min;
    let on_screen = (middle + half).min(camera.max) - (middle - half).max(camera.min);
    let share = on_screen.max(Vec2::ZERO).element_product() / screen.element_product();
    (2.0 * half.x / screen.y, share)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Culling;
    use content::Assets;
    use glam::Mat4;

    fn looking_north() -> (SpriteBatch, Visibility, Camera) {
        let sprites = SpriteAtlas::load(&Assets::new(None, Quality::High).unwrap()).unwrap();

        let camera = Camera::perspective(Mat4::IDENTITY, 1.0, 1.5, 0.1, 100.0);
        let visibility = Visibility::frustum_only(&camera, Culling::Portals);
        (SpriteBatch::new(sprites), visibility, camera)
    }

    #[test]
    fn a_streak_stays_small_as_it_passes_the_eye_and_keeps_its_length_from_afar() {
        let (mut batch, visibility, camera) = looking_north();
        for metres in [0.3, 1.0, 3.0, 20.0] {
            let mut sprite = Sprite::glow(SpriteId::Snow, Vec3::NEG_Z * metres, 0.1, Vec3::ONE);
            (sprite.billboard.axis, sprite.billboard.size.y) = (Some(Vec3::Y), 1.0);
            batch.add(sprite, &visibility);
        }
        let whole = batch.sprites[3].0.billboard.size;
        batch.apply_budgets(&camera, Quality::High, 1.0);
        for (Sprite { billboard, .. }, _) in &batch.sprites {
            assert!(billboard.size.y / -billboard.center.z < 0.15, "{billboard:?}");
        }
        assert_eq!(batch.sprites[3].0.billboard.size, whole);
    }

    #[test]
    fn many_sprites_keep_to_the_budget_and_the_important_ones_stay() {
        let (mut batch, visibility, camera) = looking_north();
        for index in 0..200 {
            let sprite = Sprite::glow(SpriteId::Glow, Vec3::NEG_Z * 5.0, 4.0, Vec3::ONE);
            let category = [Category::Fire, Category::Smoke][index / 100];
            batch.add(Sprite { category, drop_order: (200 - index) as f32, ..sprite }, &visibility);
        }
        batch.apply_budgets(&camera, Quality::High, 1.0);
        for (sprites, category) in batch.sprites.chunks(100).zip(Category::ALL) {
            let drawn = sprites.iter().filter(|(sprite, _)| sprite.billboard.color.w > MIN_ALPHA);
            let covered: f32 =
                drawn.map(|(sprite, _)| footprint(&sprite.billboard, &camera).1).sum();
            assert!((0.7..=1.0).contains(&(covered / category.budget(Quality::High))), "{covered}");
            assert_eq!(sprites[99].0.billboard.color.w, 1.0);
        }
    }
}
