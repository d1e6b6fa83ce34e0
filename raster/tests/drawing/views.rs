//! Viewports, the order of views, billboards, anaglyph channels and debug views.

use crate::prelude::*;

#[test]
fn a_view_is_stretched_to_its_viewport_and_stays_within_it() {
    cases(80, |rng| {
        let corner = UVec2::new(rng.uint(0, 160), rng.uint(0, 90));
        let half = UVec2::new(rng.uint(0, 70), rng.uint(0, 40));
        let viewport = Viewport::new(corner.x, corner.y, 2 * half.x, 2 * half.y);
        let material = plain(rng.pick(&[Blend::Opaque, Blend::Mask(0.5), Blend::Alpha]));
        let (all, top_left) =
            ([Vec2::splat(-999.0), Vec2::splat(999.0)], [Vec2::splat(-999.0), MIDDLE.as_vec2()]);
        let (mut in_3d, mut flat) = (Frame::new(), Frame::new());
        let (view, layer) =
            (in_3d.view(viewport, camera()), flat.overlay(viewport, SIZE.as_vec2()));
        for (corners, depth, color) in [(all, 3.0, RED), (top_left, 2.0, GREEN)] {
            view.quad(&material, rectangle(corners, depth, color_of(color)));
            layer.rectangle(&material, corners, UNIT, color_of(color));
        }
        for frame in [in_3d, flat] {
            draw(&frame, SIZE).assert_is(|at| {
                match [1, 2].map(|n| within(at, corner, corner + half * n)) {
                    [true, _] => GREEN,
                    [_, true] => RED,
                    _ => 0,
                }
            });
        }
    });
}

#[test]
fn a_later_view_covers_an_earlier_one_whatever_their_depths() {
    let mut frame = Frame::new();
    frame.view(whole(SIZE), camera()).quad(&plain(Blend::Mask(0.5)), wall(1.0, color_of(RED)));
    let far = rectangle([Vec2::ZERO, MIDDLE.as_vec2()], 50.0, color_of(GREEN));
    frame.view(whole(SIZE), camera()).quad(&plain(Blend::Opaque), far);
    draw(&frame, SIZE).assert_is(|at| if within(at, (0, 0), MIDDLE) { GREEN } else { RED });
}

#[test]
fn an_overlay_keeps_its_order_and_ignores_depth_light_and_fog() {
    let picture = overlay(SIZE, |view| {
        view.fog(Fog::linear(Vec3::ONE, -2.0, -1.0));
        view.rectangle(&plain(Blend::Add), [Vec2::ZERO, SIZE.as_vec2()], UNIT, color_of(BLUE));
        for (lighting, z, side, color) in
            [(Lighting::Vertex, 5.0, 60.0, RED), (Lighting::Surface, -5.0, 30.0, GREEN)]
        {
            let corner =
                |uv: Vec2| Vertex::new((uv * side).extend(z), uv).with_color(color_of(color));
            view.quad(&plain(Blend::Opaque).with_lighting(lighting), SQUARE.map(corner));
        }
    });
    picture.assert_is(|at| [GREEN, RED, BLUE][(at.max_element() as usize / 30).min(2)]);
}

#[test]
fn cameras_show_the_window_that_they_are_given() {
    let marker = rectangle([MIDDLE.as_vec2(), MIDDLE.as_vec2() + 16.0], 2.0, color_of(RED));
    let mut shifted = camera();
    let shift = Vec2::new(10.0, 5.0) / FOCAL_LENGTH;
    (shifted.min, shifted.max) = (shifted.min + shift, shifted.max + shift);
    let (fov, aspect) = (2.0 * (camera().max.y / 2.0).atan(), SIZE.x as f32 / SIZE.y as f32);
    let zoomed = Camera::perspective(Mat4::IDENTITY, fov, aspect, NEAR, 9.0);
    for (camera, corner, side) in [(shifted, UVec2::new(65, 46), 16), (zoomed, MIDDLE, 32)] {
        scene_from(camera, |view| view.quad(&plain(Blend::Opaque), marker))
            .assert_is(|at| if within(at, corner, corner + side) { RED } else { 0 });
    }
}

/// The colours of its top left, top right, bottom left and bottom right quarters.
const QUARTERS: [u32; 4] = [RED, GREEN, BLUE, WHITE];

/// A billboard four units ahead of a camera with this `turn` fills `size` pixels with `quarters`.
#[track_caller]
fn check_billboard(turn: Mat4, billboard: Billboard, size: UVec2, quarters: [u32; 4]) {
    let image = Image::new((2, 2), |x, y| (QUARTERS[(2 * y + x) as usize] << 8).to_be_bytes());
    let material = image.material(Sampler::new(Filter::Nearest, Wrap::Clamp));
    let mut camera = camera();
    camera.world_to_view = Mat4::from_translation(Vec3::NEG_Z * 4.0) * turn;
    scene_from(camera, |view| view.billboard(&material, billboard)).assert_is(|at| {
        let quarter = usize::from(at.x >= MIDDLE.x) + 2 * usize::from(at.y >= MIDDLE.y);
        if within(at, MIDDLE - size / 2, MIDDLE + size / 2) { quarters[quarter] } else { 0 }
    });
}

#[test]
fn a_chamfered_billboard_loses_its_corners_and_blends_the_rest_once() {
    let mut billboard = Billboard::new(Vec3::NEG_Z * 4.0, Vec2::splat(2.0));
    (billboard.color, billboard.chamfer) = (color_of(0x40_0000), 0.26);
    scene(|view| view.billboard(&plain(Blend::Add), billboard)).assert_is(|at| {
        let from_middle = (at.as_vec2() + 0.5 - MIDDLE.as_vec2()).abs() / 64.0;
        let is_inside = from_middle.max_element() < 0.5 && from_middle.element_sum() < 0.74;
        if is_inside { 0x40_0000 } else { 0 }
    });
}

#[test]
fn a_billboard_faces_the_camera_and_turns_counter_clockwise() {
    cases(10, |rng| {
        let turn = Mat4::from_axis_angle(rng.vec3(-1.0, 1.0).normalize(), rng.float(0.0, 7.0));
        let mut billboard = Billboard::new(Vec3::ZERO, Vec2::new(2.0, 1.0));
        check_billboard(turn, billboard, UVec2::new(64, 32), QUARTERS);
        billboard.angle = FRAC_PI_2;
        check_billboard(turn, billboard, UVec2::new(32, 64), [GREEN, WHITE, RED, BLUE]);
    });
}

#[test]
fn a_billboard_faces_a_mirrored_camera_too() {
    let mirror = Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
    let mut camera = camera();
    camera.world_to_view = Mat4::from_translation(Vec3::NEG_Z * 4.0) * mirror;
    for axis in [None, Some(Vec3::Y)] {
        let mut billboard = Billboard::new(Vec3::ZERO, Vec2::new(2.0, 1.0));
        billboard.axis = axis;
        let picture = scene_from(camera, |view| view.billboard(&plain(Blend::Opaque), billboard));
        assert_eq!(picture.count(WHITE), 64 * 32, "{axis:?}");
    }
}

#[test]
fn a_billboard_with_an_axis_turns_only_round_it() {
    let mut billboard = Billboard::new(Vec3::ZERO, Vec2::new(2.0, 1.0));
    billboard.axis = Some(Vec3::NEG_X);
    for angle in [0.0, 1.0, 4.0] {
        check_billboard(
            Mat4::from_rotation_x(angle),
            billboard,
            UVec2::new(32, 64),
            [GREEN, WHITE, RED, BLUE],
        );
    }
}

#[test]
fn each_eye_of_an_anaglyph_writes_its_own_channels() {
    let (left, right) = (0x20_c060, 0x11_2233);
    let brightness = |color| rgb(color).dot(Vec3::new(0.299, 0.587, 0.114));
    let red_cyan =
        ([(Channels::Red, left), (Channels::Cyan, right)], rgb(right).with_x(brightness(left)));
    let yellow_blue =
        ([(Channels::Yellow, left), (Channels::Blue, right)], rgb(left).with_z(brightness(right)));
    let either_order =
        |([first, second], both): ([_; 2], _)| [([first, second], both), ([second, first], both)];
    for (eyes, both) in [red_cyan, yellow_blue].into_iter().flat_map(either_order) {
        let mut frame = Frame::new();
        frame.background = 0x80_4020;
        for (channels, color) in eyes {
            let half =
                rectangle([Vec2::ZERO, MIDDLE.with_y(SIZE.y).as_vec2()], 2.0, color_of(color));
            frame.view(whole(SIZE), camera()).channels(channels).quad(&plain(Blend::Opaque), half);
        }
        draw(&frame, SIZE).assert_near(1.0, |at| {
            Some(if at.x < MIDDLE.x as f32 { both } else { rgb(0x80_4020) })
        });
    }
}

#[test]
fn the_overdraw_view_counts_hidden_layers_too() {
    let mut frame = Frame::new();
    frame.debug = DebugView::Overdraw;
    let view = frame.view(whole(SIZE), camera());
    for layer in 1..10 {
        let blend = [Blend::Opaque, Blend::Mask(0.5), Blend::Add][layer % 3];
        let corners = [Vec2::X * 15.0 * layer as f32, SIZE.as_vec2()];
        view.quad(&plain(blend), rectangle(corners, layer as f32, Vec4::ONE));
    }
    let picture = draw(&frame, SIZE);
    let mut heat: Vec<_> = (0..8).map(|layers| picture.at((15 * layers, 0))).collect();
    picture.assert_is(|at| heat[(at.x as usize / 15).min(7)]);
    assert_eq!((heat[0], heat[7]), (0, WHITE));
    heat.sort_unstable();
    heat.dedup();
    assert_eq!(heat.len(), 8);
}

#[test]
fn the_wireframe_outlines_hidden_triangles_over_a_dimmed_picture_and_spares_overlays() {
    let mut frame = Frame::new();
    frame.debug = DebugView::Wireframe;
    let view = frame.view(whole(SIZE), camera());
    let corners = rectangle([Vec2::splat(10.5), Vec2::new(100.5, 60.5)], 9.0, Vec4::ONE);
    view.triangle(&plain(Blend::Opaque), [corners[0], corners[1], corners[2]]);
    let cover = [(-9.0, -9.0), (-9.0, 999.0), (999.0, -9.0)].map(|at| point(at.into(), 2.0));
    let cover = cover.map(|at| Vertex::new(at, Vec2::ZERO).with_color(color_of(0x80_0000)));
    view.triangle(&plain(Blend::Opaque), cover);
    frame.overlay(Viewport::new(140, 0, 10, 10), Vec2::ONE).rectangle(
        &plain(Blend::Opaque),
        UNIT,
        UNIT,
        color_of(BLUE),
    );
    let picture = draw(&frame, SIZE);
    let line = picture.at((10, 30));
    assert!(
        (10..60).all(|y| picture.at((10, y)) == line)
            && (10..100).all(|x| picture.at((x, 60)) == line)
    );
    assert!((225..=232).contains(&picture.count(line)), "{} pixels of line", picture.count(line));
    assert_eq!(picture.count(BLUE), 100);
    assert_eq!(picture.count(0x40_0000), PIXELS - 100 - picture.count(line));
}

#[test]
fn a_reduced_picture_has_a_coarse_world_under_a_sharp_overlay() {
    let (size, glass) = (UVec2::new(134, 70), [Vec2::new(3.0, 41.0), Vec2::new(133.0, 69.0)]);
    let world = |size| {
        let (mut frame, corners) = (Frame::new(), [Vec2::splat(13.0), MIDDLE.as_vec2() * 1.7]);
        frame.background = 0x20_2020;
        let view = frame.view(whole(size), camera());
        view.quad(&plain(Blend::Opaque), rectangle(corners, 2.0, color_of(RED)));
        frame
    };
    let mut frame = world(size);
    let overlay = frame.overlay(whole(size), size.as_vec2());
    overlay.rectangle(&plain(Blend::Add), glass, UNIT, color_of(GREEN));
    let reduced = |scale| draw_reduced(&frame, size, scale, Filter::Nearest);
    let coarse = draw(&world(size / 2), size / 2);
    let under_glass = |at| within(at, glass[0].as_uvec2(), glass[1].as_uvec2());
    reduced(0.5).assert_is(|at| coarse.at(at / 2) | if under_glass(at) { GREEN } else { 0 });
    for share in [1.0, 7.0, f32::NAN] {
        assert!(reduced(share) == draw(&frame, size));
    }
    assert_eq!(reduced(-1.0).at((0, 0)), reduced(0.0).at((133, 0)));

    let mut frame = world(size);
    let corners = [Vec2::splat(5.0), Vec2::splat(20.0)];
    let view = frame.view(whole(size), camera()).keep_sharp();
    view.quad(&plain(Blend::Opaque), rectangle(corners, 2.0, color_of(BLUE)));
    let full = draw(&frame, size);
    draw_reduced(&frame, size, 0.5, Filter::Nearest)
        .assert_is(|at| if full.at(at) == BLUE { BLUE } else { coarse.at(at / 2) });
}
