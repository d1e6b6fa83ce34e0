//! Shows a scene in a window, from a camera that circles it. Up and Down move in and out, and Esc quits.

mod props;

use minifb::{Key, Window, WindowOptions};
use raster::glam::{Mat4, Vec3};
use raster::{
    Backend, Camera, Fog, Frame, Light, Lighting, Material, Renderer, Shadow, Target, Viewport,
};
use std::time::Instant;

const WIDTH: u32 = 800;
const HEIGHT: u32 = 500;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (knot, floor) = (props::knot()?, props::floor(40.0)?);
    let mut glazed =
        Material::textured(&props::checks([[235, 120, 30, 255], [240, 235, 220, 255]])?);
    let mut tiles =
        Material::textured(&props::checks([[150, 160, 175, 255], [95, 105, 125, 255]])?);
    (glazed.lighting, glazed.specular) = (Lighting::Vertex, 0.8);
    (tiles.lighting, tiles.specular) = (Lighting::Surface, 1.0);

    // A renderer with several threads is quickest when it is called from rayon's own pool.
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global()?;
    let mut renderer = Renderer::new(Backend::best(), rayon::current_num_threads())?;
    let mut window =
        Window::new("raster", WIDTH as usize, HEIGHT as usize, WindowOptions::default())?;
    window.set_target_fps(60);
    let (mut frame, mut pixels) = (Frame::new(), vec![0; (WIDTH * HEIGHT) as usize]);
    (frame.background, frame.antialias) = (0x1a_2133, true);
    let lens =
        Camera::perspective(Mat4::IDENTITY, 0.9, WIDTH as f32 / HEIGHT as f32, 0.1, f32::INFINITY);
    let (start, mut distance) = (Instant::now(), 9.0f32);

    while window.is_open() && !window.is_key_down(Key::Escape) {
        let (seconds, held) =
            (start.elapsed().as_secs_f32(), |key| f32::from(window.is_key_down(key)));
        distance = (distance + 0.1 * (held(Key::Down) - held(Key::Up))).clamp(3.0, 25.0);
        let eye = Vec3::new((0.3 * seconds).sin(), 0.45, (0.3 * seconds).cos()) * distance;

        frame.clear();
        let view =
            frame.view(Viewport::new(0, 0, WIDTH, HEIGHT), lens.look_at(eye, Vec3::Y, Vec3::Y));
        view.ambient(Vec3::new(0.25, 0.28, 0.4)).fog(Fog::linear(
            Vec3::new(0.1, 0.13, 0.2),
            8.0,
            36.0,
        ));
        let lamp = Vec3::new(4.0, 8.0, 3.0);
        let spot = Light::point(lamp, Vec3::new(1.7, 1.5, 1.1), 24.0).with_cone(-lamp, 0.45, 0.7);
        let set = view.light(spot);
        view.shadow(Shadow::of_spotlight(&spot, set, 1024));
        view.mesh(&floor, &tiles, Mat4::IDENTITY);
        for x in [-3.6, 0.0, 3.6] {
            let pose = Mat4::from_translation(Vec3::X * x) * Mat4::from_rotation_y(seconds + x);
            view.mesh(&knot, &glazed, pose);
            view.caster(&knot, &glazed, pose);
        }
        renderer.render(&frame, Target::new(&mut pixels, WIDTH, HEIGHT)?);
        window.update_with_buffer(&pixels, WIDTH as usize, HEIGHT as usize)?;
    }
    Ok(())
}
