//! Saves `shader.png`: a model whose colours and holes come from a function.

mod props;

use raster::glam::{Mat4, Vec3, Vec4};
use raster::{
    Backend, Blend, Camera, Frame, Lighting, Material, Pixel, Renderer, Shader, Target, Viewport,
};

const SIDE: u32 = 400;

/// A rainbow by height, over the texture, with slices cut out.
fn sliced_rainbow(pixel: &Pixel) -> Vec4 {
    let height = pixel.position.y;
    let hue = Vec3::new(0.0, 2.1, 4.2).map(|phase| 0.6 + 0.4 * (2.0 * height + phase).cos());
    hue.extend(f32::from((height * 5.0).fract() < 0.75)) * pixel.texel
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (knot, floor) = (props::knot()?, props::floor(30.0)?);
    let tiles = Material::textured(&props::checks([[255; 4], [205, 205, 205, 255]])?);
    let mut material = tiles.clone().with_lighting(Lighting::Vertex).with_blend(Blend::Mask(0.5));
    (material.shader, material.two_sided) = (Some(Shader::new(sliced_rainbow)), true);

    let mut frame = Frame::new();
    (frame.background, frame.antialias) = (0x20_2838, true);
    let eye = Vec3::new(-2.0, 2.6, 6.0);
    let camera = Camera::perspective(Mat4::IDENTITY, 0.66, 1.0, 0.1, 99.0).look_at(
        eye,
        Vec3::Y * 1.5,
        Vec3::Y,
    );
    let view = frame.view(Viewport::new(0, 0, SIDE, SIDE), camera);
    view.ambient(Vec3::splat(0.4)).sun(Vec3::ONE, Vec3::splat(0.7));
    view.mesh(&knot, &material, Mat4::IDENTITY);
    view.mesh(&floor, &tiles.with_blend(Blend::Alpha), Mat4::IDENTITY)
        .tint(Vec4::new(0.3, 0.35, 0.45, 1.0));

    let mut pixels = vec![0; (SIDE * SIDE) as usize];
    Renderer::new(Backend::best(), 1)?.render(&frame, Target::new(&mut pixels, SIDE, SIDE)?);
    let rgb: Vec<u8> = pixels.iter().flat_map(|it| [16, 8, 0].map(|by| (it >> by) as u8)).collect();
    image::save_buffer("shader.png", &rgb, SIDE, SIDE, image::ColorType::Rgb8)?;
    println!("Saved shader.png");
    Ok(())
}
