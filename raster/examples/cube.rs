//! Draws a lit, textured cube and saves it as `cube.png`.

use raster::glam::{Mat4, Vec2, Vec3};
use raster::{Backend, Camera, Frame, Lighting, Material, Renderer, Target};
use raster::{Filter, Sampler, Texture, Vertex, Viewport, Wrap};

const SIDE: u32 = 512;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let checks = image::RgbaImage::from_fn(256, 256, |x, y| {
        [[235, 120, 30, 255], [240, 235, 220, 255]][(x / 64 + y / 64) as usize % 2].into()
    });
    let sampler = Sampler::new(Filter::Bilinear, Wrap::Clamp);
    let texture = Texture::new(checks.width(), checks.height(), &checks, sampler)?;
    let material = Material::textured(&texture).with_lighting(Lighting::Surface);

    let mut frame = Frame::new();
    frame.background = 0x20_2838;
    let turn = Mat4::from_rotation_x(0.5) * Mat4::from_rotation_y(0.6);
    let camera =
        Camera::perspective(Mat4::from_translation(Vec3::Z * -5.0) * turn, 0.8, 1.0, 0.1, 9.0);
    let view = frame.view(Viewport::new(0, 0, SIDE, SIDE), camera);
    view.ambient(Vec3::splat(0.25)).sun(Vec3::new(-0.1, 1.0, 0.4), Vec3::splat(0.75));
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let right = Vec3::new(normal.y, normal.z, normal.x);
        let down = right.cross(normal);
        let corner = |uv: Vec2| {
            Vertex::new(normal + right * (2.0 * uv.x - 1.0) + down * (2.0 * uv.y - 1.0), uv)
        };
        view.quad(&material, [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(corner));
    }

    let mut pixels = vec![0; (SIDE * SIDE) as usize];
    Renderer::new(Backend::best(), 1)?.render(&frame, Target::new(&mut pixels, SIDE, SIDE)?);
    let rgb: Vec<u8> = pixels.iter().flat_map(|p| [16, 8, 0].map(|by| (p >> by) as u8)).collect();
    image::save_buffer("cube.png", &rgb, SIDE, SIDE, image::ColorType::Rgb8)?;
    println!("Saved cube.png");
    Ok(())
}
