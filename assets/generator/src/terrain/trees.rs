//! Trees seen from the side, painted twig by twig and leaf by leaf.

use crate::math::{gradient, rgb, segment, to_rgba8};
use crate::noise::random;
use glam::{Vec2, Vec3, vec2};
use image::RgbaImage;
use std::f32::consts::TAU;

const WIDTH: u32 = 192;
const HEIGHT: u32 = 256;
const CHARRED: u32 = 0x2a2422;

/// One cell. Its origin is the foot of the tree, with Y up.
struct Canvas {
    texels: Vec<Option<Vec3>>,
    random_count: i32,
    seed: u32,
}

/// Spruce, pine, oak, birch, and then a dead conifer and a dead broadleaf.
pub fn atlas() -> RgbaImage {
    let painters: [fn(&mut Canvas); 6] = [spruce, pine, oak, birch, dead_conifer, dead_broadleaf];
    let mut atlas = RgbaImage::new(WIDTH * painters.len() as u32, HEIGHT);
    for (cell, paint) in (0..).zip(painters) {
        let mut canvas =
            Canvas { texels: vec![None; (WIDTH * HEIGHT) as usize], random_count: 0, seed: cell };
        paint(&mut canvas);
        // Clear texels take the mean colour, so that filtering leaves no dark fringe.
        let painted = || canvas.texels.iter().flatten();
        let mean = painted().sum::<Vec3>() / painted().count() as f32;
        for (index, texel) in (0..).zip(&canvas.texels) {
            let colour = texel.map_or(mean.extend(0.0), |colour| colour.extend(1.0));
            atlas[(cell * WIDTH + index % WIDTH, HEIGHT - 1 - index / WIDTH)] = to_rgba8(colour);
        }
    }
    atlas
}

impl Canvas {
    fn random_range(&mut self, min: f32, max: f32) -> f32 {
        self.random_count += 1;
        min + (max - min) * random(self.random_count, 0, self.seed)
    }

    /// A tapering stroke, lit from the left.
    fn stroke(&mut self, from: Vec2, to: Vec2, radii: [f32; 2], colour: Vec3) {
        let (foot, reach) = (vec2(WIDTH as f32 / 2.0, 0.0), radii[0].max(radii[1]) + 1.0);
        let [first, last] = [from.min(to) - reach, from.max(to) + reach].map(|corner| {
            (corner + foot)
                .clamp(vec2(3.0, 0.0), vec2(WIDTH as f32, HEIGHT as f32) - 4.0)
                .as_uvec2()
        });
        for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
            let p = vec2(x as f32, y as f32) + 0.5 - foot;
            let along = ((p - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            let radius = radii[0] + (radii[1] - radii[0]) * along;
            if segment(p, from, to) < radius {
                let side = (from.lerp(to, along).x - p.x) / radius.max(2.0);
                let bark = random(x as i32, y as i32 / 4, 7);
                let shade = 0.88 + 0.3 * side + 0.24 * bark;
                self.texels[(y * WIDTH + x) as usize] = Some(colour * shade);
            }
        }
    }

    /// A mass of leaves, bright on top. `light` is from 0, deep in the crown, to 1.
    fn clump(&mut self, middle: Vec2, radii: Vec2, greens: &[u32], light: f32) {
        for _ in 0..(radii.element_product() * 0.8) as u32 {
            let within =
                Vec2::from_angle(self.random_range(0.0, TAU)) * self.random_range(0.0, 1.0).sqrt();
            let leaf = middle + within * radii;
            let tip = leaf + Vec2::from_angle(self.random_range(0.0, TAU)) * 2.6;
            let lit =
                light * 0.55 + 0.1 + within.dot(vec2(-0.12, 0.3)) + self.random_range(-0.1, 0.1);
            self.stroke(leaf, tip, [1.5, 0.8], gradient(greens, lit));
        }
    }

    /// Clumps that fill an oval, from the back of the crown to its front.
    fn crown(&mut self, middle: Vec2, radii: Vec2, clump: Vec2, count: u32, greens: &[u32]) {
        for index in 0..count {
            let within = Vec2::from_angle(index as f32 * 2.4) * self.random_range(0.05, 1.0).sqrt();
            let front = index as f32 / count as f32;
            let light = 0.25 + 0.45 * front + within.dot(vec2(-0.18, 0.35));
            let size = clump * self.random_range(0.7, 1.15);
            self.clump(middle + within * radii * (1.0 - 0.2 * front), size, greens, light);
        }
    }

    /// A limb, and all that forks from it.
    fn bough(&mut self, from: Vec2, reach: Vec2, radius: f32, forks: u32, colour: Vec3) {
        self.stroke(from, from + reach, [radius, radius * 0.72], colour);
        for side in [-1.0, 1.0].into_iter().filter(|_| forks > 0) {
            let turned = Vec2::from_angle(side * self.random_range(0.2, 0.62)).rotate(reach);
            let next = (turned + Vec2::Y * reach.length() * 0.15) * self.random_range(0.58, 0.72);
            self.bough(from + reach, next, (radius * 0.66).max(1.2), forks - 1, colour);
        }
    }
}

fn spruce(canvas: &mut Canvas) {
    const NEEDLES: [u32; 4] = [0x0e2018, 0x1e4028, 0x386438, 0x6c9450];
    canvas.stroke(Vec2::ZERO, Vec2::Y * 248.0, [5.0, 1.0], rgb(0x4a3626));
    for index in 0..420 {
        let rise = (index % 140) as f32 / 140.0;
        let (front, outward) = ((index / 140) as f32 / 2.0, canvas.random_range(-1.0, 1.0));
        let whorl = (rise * 13.0).floor() / 13.0;
        let root = Vec2::Y * (52.0 + 205.0 * (0.3 * rise + 0.7 * whorl));
        let length = 5.0 + 56.0 * (1.0 - rise);
        let tip = root + vec2(outward * length, -length * canvas.random_range(0.3, 0.5));
        for step in 1..=(length / 2.5) as u32 {
            let along = step as f32 * 2.5 / length;
            let at = root.lerp(tip, along) + Vec2::Y * (along * along * length * 0.12);
            let end = at
                + vec2(
                    outward * 3.0 + canvas.random_range(-3.0, 3.0),
                    -canvas.random_range(2.0, 7.0),
                );
            let light = 0.42 * along * along + 0.2 * front + 0.18 * rise - 0.16 * outward * along;
            let colour = gradient(&NEEDLES, light + canvas.random_range(0.0, 0.16));
            canvas.stroke(at, end, [1.3, 0.6], colour);
        }
    }
}

fn pine(canvas: &mut Canvas) {
    const NEEDLES: [u32; 4] = [0x14281c, 0x2a4c2c, 0x4c7440, 0x88a45c];
    let bark = rgb(0x84553a);
    canvas.stroke(Vec2::ZERO, vec2(4.0, 120.0), [5.0, 3.8], bark * 0.8);
    canvas.stroke(vec2(4.0, 120.0), vec2(-2.0, 232.0), [3.8, 1.5], bark);
    for index in 0..26 {
        let rise = index as f32 / 25.0;
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let root = vec2(2.0, 96.0 + 132.0 * rise);
        let tip =
            root + vec2(side * canvas.random_range(0.1, 1.0) * (52.0 - 44.0 * rise * rise), 10.0);
        canvas.stroke(root, tip, [2.0, 1.0], bark * 0.7);
        let radii = vec2(canvas.random_range(14.0, 21.0), canvas.random_range(7.0, 10.0));
        canvas.clump(tip, radii, &NEEDLES, 0.4 + 0.4 * rise - 0.15 * side);
    }
}

fn oak(canvas: &mut Canvas) {
    const LEAVES: [u32; 4] = [0x16280f, 0x34561c, 0x628830, 0xa8bc58];
    canvas.bough(Vec2::ZERO, vec2(2.0, 66.0), 9.0, 3, rgb(0x54422e));
    canvas.crown(vec2(0.0, 152.0), vec2(70.0, 80.0), vec2(21.0, 16.0), 75, &LEAVES);
}

fn birch(canvas: &mut Canvas) {
    const LEAVES: [u32; 4] = [0x4a3c14, 0x8c7420, 0xc8a430, 0xf0d868];
    canvas.crown(vec2(0.0, 160.0), vec2(48.0, 80.0), vec2(12.0, 13.0), 40, &LEAVES[..3]);
    canvas.bough(Vec2::ZERO, vec2(-3.0, 92.0), 4.6, 2, rgb(0xd4d0c0));
    for _ in 0..14 {
        let scar = vec2(canvas.random_range(-4.0, -1.0), canvas.random_range(4.0, 88.0));
        canvas.stroke(scar, scar + Vec2::X * 3.0, [1.0, 0.6], rgb(0x38342c));
    }
    canvas.crown(vec2(0.0, 164.0), vec2(52.0, 80.0), vec2(11.0, 12.0), 52, &LEAVES);
}

fn dead_conifer(canvas: &mut Canvas) {
    canvas.stroke(Vec2::ZERO, vec2(2.0, 232.0), [6.0, 1.8], rgb(CHARRED));
    for index in 0..26 {
        let (rise, side) = (index as f32 / 26.0, if index % 2 == 0 { 1.0 } else { -1.0 });
        let reach = vec2(side, -0.3) * (canvas.random_range(0.4, 1.0) * (27.0 - 20.0 * rise));
        canvas.bough(vec2(1.0, 56.0 + 165.0 * rise), reach, 2.4, 1, rgb(CHARRED));
    }
}

fn dead_broadleaf(canvas: &mut Canvas) {
    canvas.bough(Vec2::ZERO, vec2(2.0, 72.0), 8.5, 5, rgb(CHARRED));
}
