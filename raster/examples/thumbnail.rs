//! Saves `thumbnail.png`: a model with its shadow, on a clear background.

mod props;

use raster::glam::{Mat4, Vec3};
use raster::{
    Backend, Blend, Camera, Frame, Lighting, Material, Renderer, Shadow, Target, Viewport,
};

const SIDE: u32 = 400;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (knot, floor) = (props::knot()?, props::floor(3.4)?);
    let checks = props::checks([[235, 120, 30, 255], [240, 235, 220, 255]])?;
    let mut glazed = Material::textured(&checks).with_lighting(Lighting::Vertex);
    glazed.specular = 0.8;
    let matt = Material::default().with_lighting(Lighting::Surface).with_blend(Blend::Alpha);

    let mut frame = Frame::new();
    (frame.transparent, frame.antialias) = (true, true);
    let (eye, middle, sun) = (Vec3::new(3.0, 4.5, 9.0), Vec3::Y * 0.8, Vec3::new(-0.5, 1.2, 0.6));
    let camera =
        Camera::perspective(Mat4::IDENTITY, 0.66, 1.0, 0.1, 99.0).look_at(eye, middle, Vec3::Y);
    let view = frame.view(Viewport::new(0, 0, SIDE, SIDE), camera);
    view.ambient(Vec3::new(0.3, 0.33, 0.42)).sun(sun, Vec3::new(0.62, 0.58, 0.5));
    view.shadow(Shadow::of_sun(sun, middle, 3.0, 256));
    view.caster(&knot, &glazed, Mat4::IDENTITY);
    view.mesh(&knot, &glazed, Mat4::IDENTITY);
    view.mesh(&floor, &matt, Mat4::IDENTITY);

    let mut pixels = vec![0; (SIDE * SIDE) as usize];
    Renderer::new(Backend::best(), 1)?.render(&frame, Target::new(&mut pixels, SIDE, SIDE)?);
    let rgba: Vec<u8> = pixels.into_iter().flat_map(raster::to_rgba).collect();
    image::save_buffer("thumbnail.png", &rgba, SIDE, SIDE, image::ColorType::Rgba8)?;
    println!("Saved thumbnail.png");
    Ok(())
}
