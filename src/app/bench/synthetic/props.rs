//! The synthetic scenes' textures and meshes. They are frozen with the score's workload.

use anyhow::Result;
use glam::{Vec2, Vec3};
use raster::{Mesh, Sampler, Texture, Vertex};
use std::f32::consts::TAU;

const TEXELS: u32 = 256;
/// The side of a room's panels, each of which shows its texture once, in metres.
const PANEL: f32 = 4.0;

/// A number from 0 to 255 that looks random.
fn noise(x: u32, y: u32) -> u32 {
    let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b).wrapping_add(0x632b_e5ab);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 24
}

/// Noise that changes gradually over `cell` texels, and tiles.
fn smooth_noise(x: u32, y: u32, cell: u32) -> u32 {
    let corner = |i, j| noise((x / cell + i) % (TEXELS / cell), (y / cell + j) % (TEXELS / cell));
    let mix = |from: u32, to: u32, at: u32| (from * (cell - at % cell) + to * (at % cell)) / cell;
    mix(mix(corner(0, 0), corner(1, 0), x), mix(corner(0, 1), corner(1, 1), x), y)
}

fn texture(sampler: Sampler, texel: impl Fn(u32, u32) -> [u32; 4]) -> Result<Texture> {
    let texels = (0..TEXELS * TEXELS).flat_map(|index| texel(index % TEXELS, index / TEXELS));
    let bytes: Vec<u8> = texels.map(|channel| channel.min(255) as u8).collect();
    Ok(Texture::new(TEXELS, TEXELS, &bytes, sampler)?)
}

/// Bevelled blocks, with their height in alpha.
pub fn masonry(sampler: Sampler) -> Result<Texture> {
    texture(sampler, |x, y| {
        let shifted = (x + y / 32 % 2 * 32) % TEXELS;
        let from_joint = (shifted % 64).min(63 - shifted % 64).min(y % 32).min(31 - y % 32);
        let height = from_joint.min(4) * 45 + smooth_noise(x, y, 8) / 4;
        let shade = 60 + height / 2 + noise(shifted / 64, y / 32) / 5 + noise(x, y) / 12;
        [shade, shade * 7 / 8, shade * 3 / 4, height]
    })
}

/// Nowhere clear and nowhere solid, so that every texel has to be blended.
pub fn cloud(sampler: Sampler) -> Result<Texture> {
    texture(sampler, |x, y| {
        let density =
            smooth_noise(x, y, 64) / 2 + smooth_noise(x, y, 16) / 3 + smooth_noise(x, y, 4) / 6;
        [density + 60, density + 60, density + 60, 8 + density * density / 400]
    })
}

/// A sheet of `columns` by `rows` quads. `vertex` is given shares of the way across and down.
fn sheet(columns: u32, rows: u32, vertex: impl Fn(Vec2) -> Vertex) -> Result<Mesh> {
    let share = |index: u32| {
        let (column, row) = (index % (columns + 1), index / (columns + 1));
        Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32)
    };
    let vertices: Vec<Vertex> = (0..(columns + 1) * (rows + 1)).map(share).map(vertex).collect();
    let quad = |index: u32| {
        let (top, bottom) = (index + index / columns, index + index / columns + columns + 1);
        [top, bottom, bottom + 1, top, bottom + 1, top + 1]
    };
    let indices: Vec<u32> = (0..columns * rows).flat_map(quad).collect();
    Ok(Mesh::new(&vertices, &indices)?)
}

/// The six inside faces of a room round the origin, `panels` wide and long and one high.
pub fn room(panels: u32) -> Result<Vec<Mesh>> {
    let half = Vec3::new(panels as f32, 1.0, panels as f32) * PANEL / 2.0;
    let walls = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|right| (right, Vec3::NEG_Y, 1));
    let levels = [Vec3::Z, Vec3::NEG_Z].map(|down| (Vec3::X, down, panels));
    let face = |(right, down, rows): (Vec3, Vec3, u32)| {
        sheet(panels, rows, |share| {
            let on_cube =
                right.cross(down) + right * (2.0 * share.x - 1.0) + down * (2.0 * share.y - 1.0);
            Vertex::new(on_cube * half, share * Vec2::new(panels as f32, rows as f32))
        })
    };
    walls.into_iter().chain(levels).map(face).collect()
}

/// A ring of 1,024 triangles, a little under a metre across.
pub fn ring() -> Result<Mesh> {
    sheet(32, 16, |share| {
        let [(sin, cos), (rise, reach)] = (share * TAU).to_array().map(libm::sincosf);
        let outward = Vec3::new(cos, sin, 0.0);
        let normal = outward * reach - Vec3::Z * rise;
        Vertex::new(outward * 0.33 + normal * 0.15, share).with_normal(normal)
    })
}
