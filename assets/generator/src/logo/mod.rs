//! The title: bevelled letters of riveted steel and brass. The texture's alpha is its height.

mod letters;

use crate::encode;
use crate::hud::shape::{self, Shape};
use crate::math::{gradient, hazard, repeat, rgb, smoothstep, to_rgba8};
use crate::modelling::{Chart, Detail, Model, Solid, Vertex, glb, material};
use crate::noise::noise3;
use crate::recipe::Recipe;
use earcut::Earcut;
use glam::{UVec2, Vec2, Vec3, Vec4, uvec2, vec2, vec3};
use image::RgbaImage;
use letters::{Finish, Plate, plates};

/// Metres for each unit of the letters.
const SCALE: f32 = 0.02;
const TEXTURE: UVec2 = uvec2(1024, 224);
/// The top left of what the texture covers, and the way from there to its bottom right.
const TEXTURE_AREA: [Vec2; 2] = [vec2(-84.0, 27.0), vec2(168.0, -38.0)];
/// From the face backward: how far out from the outline each ring of a plate lies, and its Z.
const PROFILE: [(f32, f32); 3] = [(-0.85, 0.0), (0.0, -0.9), (0.95, -6.0)];
/// From a letter's foot to its top, as if it mirrored a burning horizon.
const STEEL: [u32; 9] =
    [0xe8b080, 0xa07c68, 0x5c5660, 0x383c48, 0xe8eef4, 0xc4d0dc, 0x9cacc0, 0x8494ac, 0xa8b4c4];
const BRASS: [u32; 9] =
    [0xffb030, 0xe06814, 0xa83410, 0x70200c, 0xfff0b0, 0xffd868, 0xf8b838, 0xe89820, 0xf8c050];

pub fn recipes() -> Vec<Recipe> {
    vec![Recipe::new("models/logo.glb", || {
        let png = encode::indexed_lossy(&texture(), 96, 7.0);
        glb::write(&[Model::new(Detail::Fine, build)], &png)
    })]
}

fn build(model: &mut Model) {
    for plate in plates() {
        let outline = &plate.rings[0];
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
        model.part("plate", "", (middle * SCALE).extend(0.0).into());
        model.add(material::STEEL, Solid(vec![extrude(&plate)]));
    }
}

/// The game lights each triangle by its own plane, so faces may share their corners.
fn extrude(plate: &Plate) -> Chart {
    let vertices = PROFILE.iter().flat_map(|&(outward, z)| {
        plate.rings.iter().flat_map(move |ring| grown(ring, outward)).map(move |at| Vertex {
            position: at.extend(z) * SCALE,
            normal: Vec3::Z,
            uv: (at - TEXTURE_AREA[0]) / TEXTURE_AREA[1],
        })
    });
    let vertices: Vec<Vertex> = vertices.collect();
    let count = vertices.len() / PROFILE.len();
    let (mut triangles, mut starts, mut start) = (Vec::new(), Vec::new(), 0);
    for ring in &plate.rings {
        for (layer, n) in (1..PROFILE.len()).flat_map(|it| (0..ring.len()).map(move |n| (it, n))) {
            let [a, b] = [n, (n + 1) % ring.len()].map(|n| layer * count + start + n);
            triangles.extend([[a, b, b - count], [a, b - count, a - count]]);
        }
        starts.push(start);
        start += ring.len();
    }
    let mut face = Vec::new();
    let points = vertices[..count].iter().map(|vertex| vertex.position.truncate().to_array());
    Earcut::new().earcut(points, &starts[1..], &mut face);
    triangles.extend(face.as_chunks::<3>().0);
    Chart { vertices, triangles, edges: Vec::new() }
}

/// A ring whose every side has moved outward, with mitred corners.
fn grown(ring: &[Vec2], by: f32) -> impl Iterator<Item = Vec2> {
    let outward = |n: usize| (ring[n] - ring[(n + 1) % ring.len()]).normalize().perp();
    (0..ring.len()).map(move |n| {
        let (before, after) = (outward((n + ring.len() - 1) % ring.len()), outward(n));
        let sharpest = if by > 0.0 { 0.45 } else { 0.0 };
        ring[n] + (before + after) * (by / (1.0 + before.dot(after)).max(sharpest))
    })
}

fn texture() -> RgbaImage {
    let polygon =
        |ring: &Vec<Vec2>| shape::polygon(&ring.iter().map(|&at| at.into()).collect::<Vec<_>>());
    let shape = |plate: &Plate| {
        plate.rings[1..]
            .iter()
            .fold(polygon(&plate.rings[0]), |it, hole| it.subtract(polygon(hole)))
    };
    let shapes: Vec<(Shape, Finish)> = plates().iter().map(|it| (shape(it), it.finish)).collect();
    RgbaImage::from_fn(TEXTURE.x, TEXTURE.y, |x, y| {
        let p =
            TEXTURE_AREA[0] + TEXTURE_AREA[1] * (uvec2(x, y).as_vec2() + 0.5) / TEXTURE.as_vec2();
        let distances = shapes.iter().map(|(shape, finish)| (shape.distance(p), *finish));
        let (distance, finish) =
            distances.min_by(|a, b| a.0.total_cmp(&b.0)).expect("it has plates");
        to_rgba8(texel(p, -distance, finish))
    })
}

/// Colour and height, `inset` from the edge of a plate.
fn texel(p: Vec2, inset: f32, finish: Finish) -> Vec4 {
    let noise = |stretch: Vec2, seed| noise3((p / stretch).extend(0.0), 1.0, 3, seed);
    let edge = if finish == Finish::Brass { rgb(0xffd070) } else { rgb(0xc8d0d8) };
    let rim = rgb(0x2c2828).lerp(edge, smoothstep(-0.25, 0.0, inset)).extend(0.5);
    let face = smoothstep(0.8, 0.95, inset);
    if face == 0.0 {
        return rim;
    }
    let horizon = (p.y + 2.4 * (noise(vec2(14.0, 30.0), 1) - 0.5)) / 20.0;
    let colour = match finish {
        Finish::Steel => gradient(&STEEL, horizon.abs()),
        Finish::Brass => gradient(&BRASS, horizon.abs()),
        Finish::Hazard => hazard(p, 6.0) * 1.15,
    };
    let brushed = 0.86 + 0.28 * noise(vec2(7.0, 0.3), 2);
    let pit = smoothstep(0.66, 0.76, noise(Vec2::splat(1.6), 3));
    let slant = vec2(p.x + 0.7 * p.y, p.y - 0.7 * p.x);
    let scratch =
        smoothstep(0.74, 0.8, noise3(vec3(slant.x / 9.0, slant.y / 0.35, 0.0), 1.0, 1, 4));
    // Rivets run along the head and the foot of each letter, wherever there is room for one.
    let offset = vec2(repeat(p.x, 3.5), repeat(p.y - 2.1, 15.8));
    let rivet = smoothstep(0.62, 0.25, offset.length()) * smoothstep(1.3, 1.45, inset);
    let lit = 1.0 - 0.3 * pit + 0.2 * scratch + rivet * (1.3 * offset.y - 0.1);
    let height = 0.5 - 0.25 * pit - 0.2 * scratch + 0.45 * rivet;
    rim.lerp((colour * brushed * lit).extend(height), face)
}
