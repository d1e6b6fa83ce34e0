//! A draft is rougher than the exact picture, and as safe and as watertight.

use crate::meshes::{ONCE, grid_mesh};
use crate::prelude::*;
use crate::random_frames::{fraction_with_detail, random_frame};

/// How far a draft may be from the exact picture.
const MAX_DISTANCE: f32 = 5.0;

/// The mean difference in a channel.
fn distance(a: &Picture, b: &Picture) -> f32 {
    let each = a.pixels.iter().zip(&b.pixels).map(|(&a, &b)| (rgb(a) - rgb(b)).abs());
    each.sum::<Vec3>().element_sum() / (3 * a.pixels.len()) as f32
}

/// Broad waves of colour, and of height or opacity.
fn waves() -> Material {
    let wave = |at: u32| (128.0 + 120.0 * (at as f32 * TAU / 32.0).sin()) as u8;
    let mut sampler = Sampler::default();
    (sampler.magnify, sampler.minify) = (Filter::Nearest, Filter::Nearest);
    Image::new([64, 64], |x, y| [wave(x), wave(y), 160, wave(x + y)]).material(sampler)
}

/// A lit and foggy slope of `material`, in front of a grey wall.
fn lit_slope(material: &Material) -> Frame {
    lit_slope_in(SIZE, material)
}

fn lit_slope_in(size: UVec2, material: &Material) -> Frame {
    let mut frame = Frame::new();
    let view = frame.view(whole(size), camera());
    view.ambient(Vec3::splat(0.3)).fog(Fog::linear(Vec3::new(0.1, 0.2, 0.4), 2.0, 25.0));
    let lamp = Slope::point(MIDDLE.as_vec2()) + Slope::normal() * 2.0 + Vec3::X * 2.0;
    view.light(Light::point(lamp, Vec3::new(1.2, 1.0, 0.7), 12.0));
    view.quad(&plain(Blend::Opaque), wall(12.0, Vec4::new(0.3, 0.3, 0.3, 1.0)));
    view.quad(material, Slope::quad(|vertex| vertex.with_normal(Slope::normal())));
    frame
}

#[test]
fn a_draft_is_close_to_the_exact_picture_with_every_blend_and_lighting() {
    for blend in [Blend::Opaque, Blend::Mask(0.5), Blend::Alpha, Blend::Add] {
        for lighting in [Lighting::Unlit, Lighting::Vertex, Lighting::Surface] {
            let mut frame = lit_slope(&waves().with_blend(blend).with_lighting(lighting));
            let distance = distance(&draw_draft(&mut frame, SIZE), &draw(&frame, SIZE));
            assert!(distance < MAX_DISTANCE, "{blend:?}, {lighting:?}: {distance}");
        }
    }
}

#[test]
fn a_draft_is_embossed() {
    let flat = waves().with_lighting(Lighting::Surface);
    let mut embossed = flat.clone();
    embossed.emboss = 3.0;
    let exact = draw(&lit_slope(&embossed), SIZE);
    let [flat, embossed] = [flat, embossed]
        .map(|material| distance(&draw_draft(&mut lit_slope(&material), SIZE), &exact));
    assert!(embossed < MAX_DISTANCE && flat > 1.5 * MAX_DISTANCE, "{embossed} against {flat}");
}

#[test]
fn a_drafted_mesh_covers_each_pixel_once() {
    cases(40, |rng| {
        let cells = rng.pick(&[1, 2, 9, 40, 150]);
        let mesh = grid_mesh(rng, cells, |at| Slope::point((at * 0.55 + 0.5) * SIZE.as_vec2()));
        for blend in [Blend::Add, Blend::Opaque, Blend::Mask(0.5)] {
            let mut frame = Frame::new();
            frame.view(whole(SIZE), camera()).mesh(&mesh, &plain(blend), Mat4::IDENTITY);
            draw_draft(&mut frame, SIZE).assert_near(2.0, |_| Some(rgb(ONCE)));
        }
    });
}

#[test]
fn a_wide_draft_has_no_seam_between_the_pieces_of_its_bands() {
    let wide = UVec2::new(1000, 40);
    cases(6, |rng| {
        let cells = rng.pick(&[3, 60, 150]);
        let mesh = grid_mesh(rng, cells, |at| Slope::point((at * 0.55 + 0.5) * SIZE.as_vec2()));
        let mut frame = Frame::new();
        frame.view(whole(wide), camera()).mesh(&mesh, &plain(Blend::Opaque), Mat4::IDENTITY);
        draw_draft(&mut frame, wide).assert_near(2.0, |_| Some(rgb(ONCE)));
    });
    let material = waves().with_lighting(Lighting::Surface);
    let mut frame = lit_slope_in(wide, &material);
    let distance = distance(&draw_draft(&mut frame, wide), &draw(&frame, wide));
    assert!(distance < MAX_DISTANCE, "{distance}");
}

#[test]
fn small_faces_of_a_draft_take_their_baked_and_moving_light() {
    let shade =
        |at: u32| BakedLight { color: Vec3::X * (at % 8) as f32 / 8.0, direction: Vec3::ZERO };
    let mut material = Material::default().with_lighting(Lighting::Surface);
    material.lightmap = Lightmap::new(8, 8, &Vec::from_iter((0..64).map(shade))).ok();
    for side in [3, 10] {
        let mut frame = Frame::new();
        let view = frame.view(whole(SIZE), camera());
        view.light(Light::point(Vec3::new(1.0, 0.0, -2.0), Vec3::Y * 0.5, 9.0));
        let grid = SIZE / side + 1;
        for cell in (0..grid.element_product()).map(|it| UVec2::new(it % grid.x, it / grid.x)) {
            let corners =
                rectangle([cell, cell + 1].map(|it| (it * side).as_vec2()), 5.0, Vec4::ONE);
            view.quad(
                &material,
                corners.map(|it| it.with_lightmap_uv(it.position.truncate() / 20.0 + 0.5)),
            );
        }
        let distance = distance(&draw_draft(&mut frame, SIZE), &draw(&frame, SIZE));
        assert!(distance < 8.0, "faces of {side}: {distance}");
    }
}

#[test]
fn the_nearer_quad_shows_in_a_draft_whichever_comes_first() {
    let near = rectangle([Vec2::splat(10.0), Vec2::splat(61.0)], 2.0, color_of(RED));
    for rectangles in [[near, wall(2.1, color_of(BLUE))], [wall(2.1, color_of(BLUE)), near]] {
        let mut frame = Frame::new();
        let view = frame.view(whole(SIZE), camera());
        rectangles.into_iter().for_each(|rectangle| view.quad(&plain(Blend::Opaque), rectangle));
        draw_draft(&mut frame, SIZE).assert_near(1.0, |at| {
            let within = at.min_element() > 10.0 && at.max_element() < 61.0;
            Some(rgb(if within { RED } else { BLUE }))
        });
    }
}

#[test]
fn drafts_of_frames_with_extreme_numbers_stay_within_their_target() {
    assert!(fraction_with_detail(900, &[0.0, 0.01, 0.08], draw_draft) > 0.667);
}

#[test]
fn vector_back_ends_draw_no_drafts() {
    let mut frame = random_frame(&mut Rng::new(1), SIZE);
    let exact = draw(&frame, SIZE);
    frame.draft = true;
    for backend in Backend::available().filter(|&backend| backend != Backend::Scalar) {
        let mut renderer = Renderer::new(backend, 1).unwrap();
        assert!(Picture::rendered(SIZE, &mut renderer, &frame) == exact);
    }
}
