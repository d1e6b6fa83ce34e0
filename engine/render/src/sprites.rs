//! Collects a view's smoke, fire and glows, and draws them in order within a budget of pixels.
//!
//! Blended pixels are the one cost that a fight could raise without limit. So a card that would
//! fill the screen fades out, and once a budget is spent the least important cards do too.

use super::sight::{Sight, ball};
use content::{Quality, Sprite, Sprites};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use raster::{Billboard, Blend, Camera, Material, View};

/// A card begins to fade at this share of the width at which it is gone.
const FADING_WIDTH: f32 = 0.6;
/// The share of each budget that low quality gets.
const LOW_BUDGET: f32 = 0.22;
/// The last share of the budget, in which cards fade.
const FADING_SHARE: f32 = 0.25;
/// A card under this share of the screen is not worth leaving out.
const SPECK: f32 = 0.0004;
/// Fainter than this, a card changes no pixel enough to see.
const FAINTEST: f32 = 0.05;
/// In screen heights. A streak that passes the eye shrinks to this, or a spark would look like a plank.
const LONGEST_STREAK: f32 = 0.12;
/// Room is made at the start for this many cards.
const USUAL_MOST: usize = 2048;

/// What a card is for. Each role has a budget of its own, so that fire never crowds out smoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Fire,
    Smoke,
    /// Trails, exhaust and weather, which must not get in the way of aiming.
    Haze,
}

impl Role {
    const ALL: [Self; 3] = [Self::Fire, Self::Smoke, Self::Haze];

    /// How many times over its cards may cover the screen.
    fn budget(self, quality: Quality) -> f32 {
        [1.2, 1.7, 0.25][self as usize] * if quality == Quality::Low { LOW_BUDGET } else { 1.0 }
    }

    /// The width, in screen heights, at which a card has faded away.
    fn widest(self) -> f32 {
        [1.4, 1.15, 0.36][self as usize]
    }
}

/// A sprite that faces the camera.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    pub sprite: Sprite,
    /// Of the sprite's whole cell. Its texture coordinates are not used.
    pub billboard: Billboard,
    /// Whether it adds light, and does not cover.
    pub shines: bool,
    pub role: Role,
    /// Of the cards in a role, those with the highest are the first to be left out. Not negative.
    pub rank: f32,
}

impl Card {
    pub fn glow(sprite: Sprite, position: Vec3, size: f32, color: Vec3) -> Self {
        let mut billboard = Billboard::new(position, Vec2::splat(size));
        billboard.color = color.extend(1.0);
        Self { sprite, billboard, shines: true, role: Role::Fire, rank: 0.0 }
    }

    /// A glow drawn out along `axis`. `size` is its width and length.
    pub fn streak(sprite: Sprite, middle: Vec3, axis: Vec3, size: Vec2, color: Vec3) -> Self {
        let mut card = Self::glow(sprite, middle, 1.0, color);
        (card.billboard.size, card.billboard.axis) = (size, Some(axis));
        card
    }
}

pub struct SpriteBatch {
    pub atlas: Sprites,
    /// Covering, then shining.
    materials: [Material; 2],
    decal_materials: [Material; 2],
    /// Each with whether it can be seen at all.
    cards: Vec<(Card, bool)>,
    /// A key to sort by, and an index into `cards`.
    order: Vec<(u32, u32)>,
}

impl SpriteBatch {
    pub fn new(atlas: Sprites) -> Self {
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
            cards: Vec::with_capacity(USUAL_MOST),
            order: Vec::with_capacity(USUAL_MOST),
        }
    }

    pub fn material(&self, shines: bool) -> &Material {
        &self.materials[usize::from(shines)]
    }

    pub fn decal_material(&self, shines: bool) -> &Material {
        &self.decal_materials[usize::from(shines)]
    }

    /// A card's billboard, cut down to the part of its sprite that shows.
    pub fn trimmed(&self, card: &Card) -> Billboard {
        let (mut billboard, extent) = (card.billboard, self.atlas.extent(card.sprite));
        let [first, last] = card.sprite.uv();
        let (middle, half) = (first.midpoint(last), (last - first) * extent / 2.0);
        billboard.uv = [middle - half, middle + half];
        billboard.size *= extent;
        billboard
    }

    pub fn add(&mut self, card: Card, sight: &Sight) {
        let card = Card { billboard: self.trimmed(&card), ..card };
        let bounds = ball(card.billboard.center, card.billboard.size.length_squared().sqrt() / 2.0);
        let visible = sight.may_see(bounds);
        if visible || sight.keeps(bounds) {
            self.cards.push((card, visible));
        }
    }

    pub fn keep_only(&mut self, role: Role) {
        self.cards.retain(|(card, _)| card.role == role);
    }

    /// Draws what was added, and forgets it: what covers from far to near, then what shines.
    /// Fire and smoke get only a `share` of their budgets.
    pub fn flush(&mut self, view: &mut View, camera: &Camera, quality: Quality, share: f32) {
        self.ration(camera, quality, share);
        self.sort_by(|card| {
            let depth = -camera.world_to_view.transform_point3(card.billboard.center).z;
            if card.shines { u32::MAX } else { u32::MAX - 1 - depth.max(0.0).to_bits() }
        });
        for &(_, index) in &self.order {
            let (card, _) = &self.cards[index as usize];
            if card.billboard.color.w > FAINTEST {
                view.billboard(self.material(card.shines), card.billboard);
            }
        }
        self.cards.clear();
    }

    fn ration(&mut self, camera: &Camera, quality: Quality, share: f32) {
        self.sort_by(|card| card.rank.to_bits());
        let share = |role| if role == Role::Haze { 1.0 } else { share };
        let budgets = Role::ALL.map(|role| role.budget(quality) * share(role));
        let mut left = budgets;
        for &(_, index) in &self.order {
            let (Card { billboard, role, .. }, visible) = &mut self.cards[index as usize];
            let left = &mut left[*role as usize];
            if billboard.axis.is_some() {
                shorten(billboard, camera);
            }
            let (width, share) = footprint(billboard, camera);
            let mut strength = (1.0 - width / role.widest()) / (1.0 - FADING_WIDTH);
            if share > SPECK {
                strength = strength.min((*left - share) / (budgets[*role as usize] * FADING_SHARE));
            }
            billboard.color *= Vec4::ONE.with_w(strength.clamp(0.0, 1.0));
            if *visible && billboard.color.w > FAINTEST {
                *left -= share;
            }
        }
    }

    fn sort_by(&mut self, key: impl Fn(&Card) -> u32) {
        self.order.clear();
        self.order.extend(self.cards.iter().zip(0..).map(|((card, _), index)| (key(card), index)));
        self.order.sort_unstable();
    }
}

fn shorten(streak: &mut Billboard, camera: &Camera) {
    let depth = (-camera.world_to_view.transform_point3(streak.center).z).max(camera.near);
    let longest = LONGEST_STREAK * (camera.max.y - camera.min.y) * depth;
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
    use crate::Culling;
    use content::Assets;
    use glam::Mat4;
    use sim::maze::Maze;

    fn looking_north() -> (SpriteBatch, Sight, Camera) {
        let sprites = Sprites::load(&Assets::new(None, Quality::High).unwrap()).unwrap();
        let mut sight = Sight::default();
        let camera = Camera::perspective(Mat4::IDENTITY, 1.0, 1.5, 0.1, 100.0);
        sight.look(&camera, &Maze::open(1, 1), Culling::Portals);
        (SpriteBatch::new(sprites), sight, camera)
    }

    #[test]
    fn a_streak_stays_small_as_it_passes_the_eye_and_keeps_its_length_from_afar() {
        let (mut batch, sight, camera) = looking_north();
        for metres in [0.3, 1.0, 3.0, 20.0] {
            let mut card = Card::glow(Sprite::Snow, Vec3::NEG_Z * metres, 0.1, Vec3::ONE);
            (card.billboard.axis, card.billboard.size.y) = (Some(Vec3::Y), 1.0);
            batch.add(card, &sight);
        }
        let whole = batch.cards[3].0.billboard.size;
        batch.ration(&camera, Quality::High, 1.0);
        for (Card { billboard, .. }, _) in &batch.cards {
            assert!(billboard.size.y / -billboard.center.z < 0.15, "{billboard:?}");
        }
        assert_eq!(batch.cards[3].0.billboard.size, whole);
    }

    #[test]
    fn a_crowd_of_cards_keeps_to_the_budget_and_the_important_ones_stay() {
        let (mut batch, sight, camera) = looking_north();
        for index in 0..200 {
            let card = Card::glow(Sprite::Glow, Vec3::NEG_Z * 5.0, 4.0, Vec3::ONE);
            let role = [Role::Fire, Role::Smoke][index / 100];
            batch.add(Card { role, rank: (200 - index) as f32, ..card }, &sight);
        }
        batch.ration(&camera, Quality::High, 1.0);
        for (cards, role) in batch.cards.chunks(100).zip(Role::ALL) {
            let drawn = cards.iter().filter(|(card, _)| card.billboard.color.w > FAINTEST);
            let covered: f32 = drawn.map(|(card, _)| footprint(&card.billboard, &camera).1).sum();
            assert!((0.7..=1.0).contains(&(covered / role.budget(Quality::High))), "{covered}");
            assert_eq!(cards[99].0.billboard.color.w, 1.0);
        }
    }
}
