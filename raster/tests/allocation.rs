//! A steady frame allocates nothing. The count takes in every thread, so this test runs alone.

use raster::glam::{Mat4, Vec2, Vec3, Vec4};
use raster::{
    Backend, Billboard, Blend, Camera, Filter, Fog, Frame, Light, Lighting, Material, Mesh,
    Renderer, Sampler, Shadow, Target, Texture, Vertex, Viewport,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;
use std::sync::Barrier;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const WIDTH: u32 = 200;
const HEIGHT: u32 = 120;
/// The scene moves, and comes round again after this many frames.
const PERIOD: u32 = 6;

fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    let change = region.change();
    change.allocations + change.reallocations
}

/// Keeps the pool's other thread from `work`, so that it meets its share only afterwards.
fn alone(work: impl FnOnce()) {
    static MEETING: Barrier = Barrier::new(2);
    rayon::spawn(|| (0..2).for_each(|_| _ = MEETING.wait()));
    MEETING.wait();
    work();
    MEETING.wait();
}

fn compose(frame: &mut Frame, [floor, heap]: &[Mesh; 2], material: &Material, step: u32) {
    let viewport = Viewport::new(0, 0, WIDTH, HEIGHT);
    let pose = Mat4::from_rotation_y(step as f32);
    frame.clear();
    let view = frame.view(viewport, Camera::perspective(pose, 1.0, 1.6, 0.1, 100.0));
    view.ambient(Vec3::splat(0.3)).fog(Fog::linear(Vec3::ONE, 2.0, 30.0));
    for index in 0..20 {
        view.light(Light::point(Vec3::X * index as f32, Vec3::ONE, 6.0));
    }
    view.mesh(floor, material, Mat4::IDENTITY);
    view.shadow(Shadow::of_sun(Vec3::ONE, Vec3::ZERO, 4.0, 256)).caster(heap, material, pose);
    for blend in [Blend::Opaque, Blend::Mask(0.5), Blend::Alpha, Blend::Add] {
        let material = material.clone().with_blend(blend).with_lighting(Lighting::Vertex);
        for index in 0..400 {
            let at = Vec2::from_angle(index as f32) * 5.0;
            view.billboard(&material, Billboard::new(Vec3::new(at.x, 0.0, at.y), Vec2::splat(0.2)));
        }
    }
    // More masked triangles in one tile than a thread starts with room for.
    let masked = material.clone().with_blend(Blend::Mask(0.5));
    let ahead = pose.inverse().transform_point3(Vec3::new(0.0, -0.3, -2.0));
    (0..600).for_each(|_| view.billboard(&masked, Billboard::new(ahead, Vec2::splat(0.05))));
    // Meshlets that are small enough to be put off until their tiles are drawn.
    for material in [material, &masked] {
        view.mesh(heap, material, Mat4::from_translation(ahead - Vec3::Y * step as f32 * 0.1));
    }
    let unit = [Vec2::ZERO, Vec2::ONE];
    frame.overlay(viewport, Vec2::splat(4.0)).rectangle(material, unit, unit, Vec4::ONE);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    rayon::ThreadPoolBuilder::new().num_threads(2).use_current_thread().build_global().unwrap();
    rayon::broadcast(|_| ());
    let texture = Texture::new(4, 4, &[200; 64], Sampler::default()).unwrap();
    let mut material = Material::textured(&texture).with_lighting(Lighting::Surface);
    material.emboss = 1.0;
    let corners = [(-50.0, 50.0), (50.0, 50.0), (0.0, -50.0)]
        .map(|(x, z)| Vertex::new(Vec3::new(x, -1.0, z), Vec2::new(x, z)));
    let floor = Mesh::new(&corners, &[0, 1, 2]).unwrap();
    let scattered = |index| {
        let at = Vec2::from_angle(index as f32 * 2.0) * 0.05 + Vec2::from_angle((index / 3) as f32);
        Vertex::new(at.extend(0.0) * 0.3, at).with_color(Vec4::splat(0.6))
    };
    let (vertices, indices): (Vec<_>, Vec<_>) = (0..3000).map(|it| (scattered(it), it)).unzip();
    let meshes = [floor, Mesh::new(&vertices, &indices).unwrap()];
    let mut small = vec![0; (WIDTH * HEIGHT) as usize];
    let mut large = vec![0; 4 * small.len()];

    for backend in Backend::available() {
        for (threads, draft) in [(1, false), (2, false), (1, true)] {
            let (mut frame, mut renderer) =
                (Frame::new(), Renderer::new(backend, threads).unwrap());
            frame.draft = draft;
            let mut round = || {
                for step in 0..PERIOD {
                    frame.antialias = step % 2 == 0;
                    compose(&mut frame, &meshes, &material, step);
                    let target = Target::new(&mut small, WIDTH, HEIGHT).unwrap();
                    assert!(renderer.render(&frame, target).drawn > 1200);
                    let from = Target::new(&mut small, WIDTH, HEIGHT).unwrap();
                    let to = Target::new(&mut large, 2 * WIDTH, 2 * HEIGHT).unwrap();
                    renderer.scale(from, to, Filter::Bilinear);
                    let from = Target::new(&mut large, 2 * WIDTH, 2 * HEIGHT).unwrap();
                    renderer.scale(
                        from,
                        Target::new(&mut small, WIDTH, HEIGHT).unwrap(),
                        Filter::Bilinear,
                    );
                }
            };
            assert!(
                allocations(|| alone(&mut round)) > 0,
                "the first frames must show in the count"
            );
            assert_eq!(
                allocations(|| (0..3).for_each(|_| round())),
                0,
                "{backend} on {threads} threads"
            );
        }
    }
}
