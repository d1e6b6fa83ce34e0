//! Alpha, depths, drawing into a texture, and updating textures and meshes.

use crate::meshes::grid_mesh;
use crate::prelude::*;

fn renderers() -> impl Iterator<Item = Renderer> {
    Backend::available().map(|backend| Renderer::new(backend, 1).unwrap())
}

/// Stripes that are solid, half clear twice over, half clear, half covered, and empty.
fn stripes() -> Frame {
    let stripe = |to: f32, depth, color| rectangle([Vec2::ZERO, Vec2::new(to, 99.0)], depth, color);
    let mut frame = frame_of(SIZE, camera(), |view| {
        view.quad(&plain(Blend::Opaque), stripe(10.0, 2.0, color_of(RED).with_w(0.1)));
        view.quad(&plain(Blend::Alpha), stripe(30.5, 4.0, color_of(GREEN).with_w(0.5)));
        view.quad(&plain(Blend::Alpha), stripe(20.0, 3.0, color_of(GREEN).with_w(0.5)));
    });
    (frame.transparent, frame.antialias, frame.background) = (true, true, BLUE);
    frame
}

#[test]
fn a_transparent_frame_has_the_alpha_of_what_covers_each_pixel() {
    for mut renderer in renderers() {
        let mut pixels = vec![1; PIXELS];
        renderer.render(&stripes(), Target::new(&mut pixels, SIZE.x, SIZE.y).unwrap());
        for (x, wanted) in [
            (5, [255, 0, 0, 255]),
            (15, [0, 255, 0, 191]),
            (25, [0, 255, 0, 128]),
            (30, [0, 255, 0, 64]),
            (60, [0; 4]),
            (140, [0; 4]),
        ] {
            let found = to_rgba(pixels[x]);
            assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 4), "{found:?} at {x}");
        }
    }
}

#[test]
fn depths_are_those_of_the_solids_that_show() {
    let mut frame = frame_of(SIZE, camera(), |view| {
        let [a, b, c, _] = Slope::quad(|it| it);
        view.triangle(&plain(Blend::Mask(0.5)), [a, b, c]);
        view.quad(&plain(Blend::Alpha), wall(1.0, Vec4::W * 0.5));
    });
    let later = rectangle([Vec2::ZERO, Vec2::new(9.0, 70.0)], 50.0, Vec4::ONE);
    frame.view(whole(SIZE), camera()).quad(&plain(Blend::Opaque), later);
    frame.draft = true;
    for mut renderer in renderers() {
        let (mut pixels, mut with, mut alone) =
            (vec![0; PIXELS], vec![0.0; PIXELS], vec![0.0; PIXELS]);
        let target =
            Target::new(&mut pixels, SIZE.x, SIZE.y).unwrap().with_depths(&mut with).unwrap();
        renderer.render_reduced(&frame, target, 0.5, Filter::Nearest);
        renderer.render(&frame, Target::depth_only(&mut alone, SIZE.x, SIZE.y).unwrap());
        assert_eq!(with, alone);
        for (index, (depth, pixel)) in (0..).zip(with.into_iter().zip(pixels)) {
            let at = UVec2::new(index % SIZE.x, index / SIZE.x);
            let wanted = if within(at, (0, 0), (9, 70)) {
                50.0
            } else {
                -Slope::point(at.as_vec2() + 0.5).z
            };
            assert!(
                if pixel == 0 { depth == f32::INFINITY } else { (depth - wanted).abs() < 0.002 },
                "{depth} at {at}"
            );
        }
    }
    assert_eq!(
        Target::depth_only(&mut [0.0; 5], 3, 2).unwrap_err(),
        Error::Length { needed: 6, found: 5 }
    );
}

fn shown(material: &Material) -> Picture {
    overlay(SIZE, |view| view.rectangle(material, [Vec2::ZERO, SIZE.as_vec2()], UNIT, Vec4::ONE))
}

#[test]
fn a_frame_drawn_into_a_texture_shows_through_its_materials() {
    let material =
        Image::new(SIZE, |_, _| [9; 4]).material(Sampler::new(Filter::Nearest, Wrap::Clamp));
    let (mut frame, material) = (stripes(), material.with_blend(Blend::Alpha));
    frame.background = 0;
    for transparent in [true, false] {
        frame.transparent = transparent;
        renderers().next().unwrap().render_to_texture(&frame, material.texture.as_ref().unwrap());
        frame.transparent = false;
        let direct = draw(&frame, SIZE);
        shown(&material).assert_near(2.0, |at| Some(rgb(direct.at(at.as_uvec2()))));
    }
}

#[test]
fn an_updated_texture_changes_in_later_frames_alone() {
    let texture = Texture::new(1, 1, &[255, 0, 0, 255], Sampler::default()).unwrap();
    let material = Material::textured(&texture);
    let before = frame_of(SIZE, camera(), |view| view.quad(&material, wall(2.0, Vec4::ONE)));
    texture.update(&[0, 255, 0, 255]).unwrap();
    assert_eq!(texture.update(&[0; 5]), Err(Error::Length { needed: 4, found: 5 }));
    draw(&before, SIZE).assert_is(|_| RED);
    shown(&material).assert_is(|_| GREEN);
}

#[test]
fn an_updated_mesh_draws_what_a_new_one_does() {
    cases(10, |rng| {
        let mut mesh = grid_mesh(rng, 10, |at| at.extend(-3.0));
        let count = rng.pick(&[600, 90]);
        let vertex = |_| {
            Vertex::new(rng.vec2(-1.0, 1.0).extend(rng.float(-9.0, -3.0)), Vec2::ZERO)
                .with_color(rng.vec4(0.0, 1.0))
        };
        let (vertices, indices): (Vec<_>, Vec<_>) =
            ((0..count).map(vertex).collect(), (0..count).collect());
        mesh.update(&vertices, &indices).unwrap();
        assert_eq!(mesh.update(&[], &[0, 0, 0]), Err(Error::Index(0)));
        let material = two_sided(plain(rng.pick(&[Blend::Opaque, Blend::Alpha])));
        let [updated, new] = [mesh, Mesh::new(&vertices, &indices).unwrap()]
            .map(|mesh| scene(|view| _ = view.mesh(&mesh, &material, Mat4::IDENTITY)));
        updated.assert_is(|at| new.at(at));
    });
}

#[test]
fn the_clock_is_read_only_when_asked() {
    let (mut renderer, mut pixels) = (renderers().next().unwrap(), vec![0; PIXELS]);
    for is_timed in [false, true] {
        let stats = renderer.render(&stripes(), Target::new(&mut pixels, SIZE.x, SIZE.y).unwrap());
        assert_eq!((stats.planning + stats.geometry + stats.pixels).is_zero(), !is_timed);
        renderer.set_timed(true);
    }
}
