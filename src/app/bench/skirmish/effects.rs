//! Shots, explosions, smoke and a fire, with their lights.

use super::{art, tanks};
use anyhow::Result;
use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use raster::{Billboard, Blend, Filter, Light, Material, Sampler, View, Wrap};
use std::f32::consts::TAU;

/// In seconds.
const BETWEEN_SHOTS: f32 = 0.35;
const MUZZLE_FLASH: f32 = 0.12;
const FLIGHT: f32 = 0.3;
const FIREBALL: f32 = 0.9;
const SMOKE: f32 = 2.5;
const SHOTS_IN_SIGHT: u32 = ((FLIGHT + SMOKE) / BETWEEN_SHOTS) as u32 + 1;

const GUN_METRES: f32 = 3.6;
const PUFFS_A_HIT: u32 = 3;
const SPARKS_A_HIT: u32 = 16;
const FIRE: Vec3 = vec3(0.0, 3.4, -0.9);
const PUFFS_OVER_FIRE: u32 = 10;
const FIRELIGHT: Vec3 = vec3(1.6, 0.85, 0.3);

/// The atlas's cells, counted along its rows.
const ATLAS: [u32; 2] = [8, 4];
const FIREBALL_CELLS: f32 = 16.0;
const FIRST_SMOKE_CELL: u32 = 16;
const FIRST_FLAME_CELL: u32 = 20;
const GLOW_CELL: u32 = 23;
const FLASH_CELL: u32 = 25;

pub struct Effects {
    blended: Material,
    added: Material,
}

struct Shot {
    number: u32,
    /// In seconds.
    age: f32,
    muzzle: Vec3,
    hit: Vec3,
}

impl Effects {
    pub fn new(filter: Filter) -> Result<Self> {
        let sampler = Sampler::new(filter, Wrap::Clamp);
        let sprites = art::material("sprites.png", Some("sprites_opacity.png"), sampler)?;
        let [blended, added] = [Blend::Alpha, Blend::Add].map(|it| sprites.clone().with_blend(it));
        Ok(Self { blended, added })
    }

    pub fn draw(&self, view: &mut View, seconds: f32) {
        self.draw_fire(view, seconds);
        // The fight is under way in the first frame.
        let oldest = (seconds / BETWEEN_SHOTS) as u32 + 1;
        for number in oldest..oldest + SHOTS_IN_SIGHT {
            let fired = (number as f32 - SHOTS_IN_SIGHT as f32) * BETWEEN_SHOTS;
            let tank = number * 7 % tanks::COUNT;
            let from = tanks::turret(tank, fired);
            let to = tanks::turret(tanks::target(tank), fired + FLIGHT);
            let muzzle = from + (to - from).normalize() * GUN_METRES;
            let shot = Shot { number, age: seconds - fired, muzzle, hit: to + scatter(number) };
            if shot.age < FLIGHT {
                self.draw_shell(view, &shot)
            } else {
                self.draw_hit(view, &shot)
            }
        }
    }

    fn draw_fire(&self, view: &mut View, seconds: f32) {
        view.light(Light::point(FIRE, FIRELIGHT * (0.8 + 0.1 * libm::sinf(seconds * 17.0)), 12.0));
        for puff in 0..PUFFS_OVER_FIRE {
            let life = (seconds / 5.0 + puff as f32 / PUFFS_OVER_FIRE as f32).fract();
            self.draw_puff(view, puff, FIRE + vec3(4.0 * life, 9.0, 0.0) * life, life);
        }
        for flame in 0..4 {
            let size = 2.6 + 0.4 * libm::sinf(seconds * 11.0 + flame as f32 * 2.0);
            let at = FIRE + scatter(flame).with_y(0.2) * 0.8;
            view.billboard(&self.added, sprite(FIRST_FLAME_CELL + flame % 2, at, size, Vec4::ONE));
        }
    }

    fn draw_shell(&self, view: &mut View, &Shot { age, muzzle, hit, .. }: &Shot) {
        let at = muzzle.lerp(hit, age / FLIGHT);
        view.light(Light::point(at, FIRELIGHT, 6.0));
        view.billboard(&self.added, sprite(GLOW_CELL, at, 1.4, FIRELIGHT.extend(1.0)));
        if age < MUZZLE_FLASH {
            view.billboard(&self.added, sprite(FLASH_CELL, muzzle, 2.4, Vec4::ONE));
        }
    }

    fn draw_hit(&self, view: &mut View, &Shot { number, age, hit, .. }: &Shot) {
        let [burnt, life] = [FIREBALL, SMOKE].map(|lasting| (age - FLIGHT) / lasting);
        for puff in (0..PUFFS_A_HIT).map(|it| number * PUFFS_A_HIT + it).filter(|_| life < 1.0) {
            self.draw_puff(view, puff, hit + (scatter(puff) + Vec3::Y * 3.0) * life, life);
        }
        if burnt >= 1.0 {
            return;
        }
        view.light(Light::point(hit, FIRELIGHT * 1.6 * (1.0 - burnt), 11.0));
        let cell = (burnt * FIREBALL_CELLS) as u32;
        view.billboard(&self.blended, sprite(cell, hit + Vec3::Y * burnt, 4.5, Vec4::ONE));
        for spark in (0..SPARKS_A_HIT).map(|it| number * SPARKS_A_HIT + it) {
            let at = hit + (scatter(spark) * 5.0 + Vec3::Y * (4.0 - 5.0 * burnt)) * burnt;
            view.billboard(&self.added, sprite(GLOW_CELL, at, 0.4, FIRELIGHT.extend(1.0 - burnt)));
        }
    }

    /// `life` runs from 0 to 1.
    fn draw_puff(&self, view: &mut View, number: u32, at: Vec3, life: f32) {
        let colour = vec3(0.3, 0.27, 0.28).extend((6.0 * life).min(1.0 - life));
        let mut puff = sprite(FIRST_SMOKE_CELL + number % 4, at, 2.0 + 3.0 * life, colour);
        puff.angle = number as f32 + life;
        view.billboard(&self.blended, puff);
    }
}

fn sprite(cell: u32, at: Vec3, metres: f32, color: Vec4) -> Billboard {
    let corner = vec2((cell % ATLAS[0]) as f32, (cell / ATLAS[0]) as f32);
    let mut sprite = Billboard::new(at, Vec2::splat(metres));
    sprite.uv = [corner, corner + 1.0].map(|it| it / vec2(ATLAS[0] as f32, ATLAS[1] as f32));
    sprite.color = color;
    sprite
}

/// An offset of about a metre, which differs from one number to the next.
fn scatter(number: u32) -> Vec3 {
    let (sin, cos) = libm::sincosf((number % 1024) as f32 * 0.382 * TAU);
    vec3(sin, (number % 7) as f32 / 7.0, cos)
}
