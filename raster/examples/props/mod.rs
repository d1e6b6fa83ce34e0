//! The meshes and the texture that the examples share.

use raster::glam::{Vec2, Vec3, Vec4};
use raster::{Error, Mesh, Sampler, Texture, Vertex};
use std::f32::consts::TAU;

/// A grid of quads. `vertex` is given shares of the way across and down.
fn grid(columns: u32, rows: u32, vertex: impl Fn(Vec2) -> Vertex) -> Result<Mesh, Error> {
    let pitch = columns + 1;
    let share = |at: u32| {
        Vec2::new((at % pitch) as f32 / columns as f32, (at / pitch) as f32 / rows as f32)
    };
    let vertices: Vec<_> = (0..pitch * (rows + 1)).map(share).map(vertex).collect();
    let quad =
        |at: u32| [0, pitch, pitch + 1, 0, pitch + 1, 1].map(|step| at + at / columns + step);
    Mesh::new(&vertices, &Vec::from_iter((0..columns * rows).flat_map(quad)))
}

/// A trefoil knot about three units across, round the point 1.6 above the origin.
pub fn knot() -> Result<Mesh, Error> {
    let path = |angle: f32| {
        let round = Vec2::from_angle(2.0 * angle) * (1.0 + 0.4 * (3.0 * angle).cos());
        round.extend(0.45 * (3.0 * angle).sin())
    };
    grid(240, 24, |share| {
        let (angle, turn) = (share.x * TAU, Vec2::from_angle(share.y * TAU));
        let along = (path(angle + 0.01) - path(angle - 0.01)).normalize();
        let aside = along.cross(Vec3::Z).normalize();
        let normal = aside * turn.x + along.cross(aside) * turn.y;
        let position = path(angle) + normal * 0.26 + Vec3::Y * 1.6;
        Vertex::new(position, share * Vec2::new(12.0, 1.0)).with_normal(normal)
    })
}

/// A level disc whose alpha fades toward its rim.
pub fn floor(radius: f32) -> Result<Mesh, Error> {
    grid(48, 6, |share| {
        let at = Vec2::from_angle(-share.x * TAU) * share.y * radius;
        let alpha = (3.0 - 3.0 * share.y).min(1.0);
        Vertex::new(Vec3::new(at.x, 0.0, at.y), at / 2.0).with_color(Vec4::ONE.with_w(alpha))
    })
}

/// A chequerboard of two colours.
pub fn checks(colors: [[u8; 4]; 2]) -> Result<Texture, Error> {
    let texels: Vec<_> = (0..256 * 256).map(|at| colors[(at / 64 + at / 256 / 64) % 2]).collect();
    Texture::new(256, 256, texels.as_flattened(), Sampler::default().sharpened(8))
}
