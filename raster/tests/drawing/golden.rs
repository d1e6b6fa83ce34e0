//! A small picture of each feature, compared exactly with the one in `tests/golden`.
//!
//! Most have two halves: the tile renderer's picture above the span renderer's.

use crate::prelude::*;

const SIZE: UVec2 = UVec2::new(96, 64);

#[track_caller]
fn assert_golden(name: &str, pixels: &[u32]) {
    let path = format!("{}/tests/golden/{name}.png", env!("CARGO_MANIFEST_DIR"));
    golden::assert_picture(path, &golden::picture(pixels, SIZE.x));
}

#[track_caller]
fn check_frame(name: &str, mut frame: Frame) {
    assert_golden(name, &[draw(&frame, SIZE).pixels, draw_draft(&mut frame, SIZE).pixels].concat());
}

#[track_caller]
fn check(name: &str, compose: impl FnOnce(&mut View)) {
    check_frame(name, golden_frame(compose));
}

fn camera(x: f32) -> Camera {
    Camera::perspective(Mat4::from_translation(Vec3::NEG_X * x), 1.0, 1.5, 0.5, 40.0)
}

fn golden_frame(compose: impl FnOnce(&mut View)) -> Frame {
    let mut frame = frame_of(SIZE, camera(0.0), compose);
    frame.background = 0x20_3048;
    frame
}

/// A chequerboard with no symmetry. Its alpha, which is also its height, is a round bump.
fn chequers(sampler: Sampler) -> Material {
    let image = Image::new((16, 16), |x, y| {
        let bump = 255.0 - 30.0 * (UVec2::new(x, y).as_vec2() - 7.5).length();
        let blue = if (x / 4 + y / 4) % 2 == 0 { 240 } else { 40 };
        [60 + 12 * x as u8, 60 + 12 * y as u8, blue, bump as u8]
    });
    image.material(sampler)
}

/// It starts behind the eye.
fn floor() -> [Vertex; 4] {
    SQUARE.map(|corner| {
        let at = Vec2::new(-6.0, -30.0) + corner * Vec2::new(12.0, 32.0);
        Vertex::new(Vec3::new(at.x, -1.0, at.y), at / 2.0)
    })
}

/// A square that faces the camera, with texture coordinates from -1 to 2.
fn panel(center: Vec3, side: f32) -> [Vertex; 4] {
    SQUARE.map(|corner| {
        let offset = (corner - 0.5) * Vec2::new(side, -side);
        Vertex::new(center + offset.extend(0.0), corner * 3.0 - 1.0).with_normal(Vec3::Z)
    })
}

/// A floor, and two panels of which one hides part of the other.
fn room(view: &mut View, material: &Material) {
    view.quad(material, floor());
    view.quad(material, panel(Vec3::new(1.0, 0.5, -6.0), 3.0));
    view.quad(material, panel(Vec3::new(-0.8, 0.0, -3.5), 2.0));
}

fn textured_room(view: &mut View) {
    room(view, &chequers(Sampler::default()));
}

#[test]
fn golden_filters_and_wrap_modes() {
    for filter in [Filter::Nearest, Filter::Bilinear] {
        for wrap in [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror] {
            check(&format!("{filter:?}_{wrap:?}").to_lowercase(), |view| {
                view.quad(&chequers(Sampler::new(filter, wrap)), panel(Vec3::NEG_Z * 2.0, 3.0));
            });
        }
    }
}

#[test]
fn golden_mip_levels() {
    for (name, mipmaps) in [("mipmaps", true), ("no_mipmaps", false)] {
        let mut sampler = Sampler::default();
        sampler.mipmaps = mipmaps;
        check(name, |view| room(view, &chequers(sampler)));
    }
}

#[test]
fn golden_blends() {
    for (name, blend) in [("mask", Blend::Mask(0.3)), ("alpha", Blend::Alpha), ("add", Blend::Add)]
    {
        check(name, |view| {
            textured_room(view);
            let material = chequers(Sampler::default()).with_blend(blend);
            view.quad(&material, panel(Vec3::new(0.4, 0.0, -2.5), 2.4));
        });
    }
}

#[test]
fn golden_lighting() {
    let lamp = Light::point(Vec3::new(1.0, 0.3, -2.5), Vec3::new(1.6, 1.2, 0.7), 6.0);
    let spot = Light::point(Vec3::ZERO, Vec3::splat(2.0), 12.0);
    let spot = spot.with_cone(Vec3::new(0.0, -0.2, -1.0), 0.15, 0.35);
    for (name, lighting, light, emboss) in [
        ("vertex_light", Lighting::Vertex, lamp, 0.0),
        ("surface_light", Lighting::Surface, lamp, 0.0),
        ("spotlight", Lighting::Surface, spot, 0.0),
        ("emboss", Lighting::Surface, lamp, 3.0),
    ] {
        check(name, |view| {
            view.ambient(Vec3::splat(0.15)).sun(Vec3::ONE, Vec3::new(0.1, 0.1, 0.3)).light(light);
            let mut material = chequers(Sampler::default()).with_lighting(lighting);
            material.emboss = emboss;
            room(view, &material);
        });
    }
}

#[test]
fn golden_lightmap_and_highlights() {
    let lit = chequers(Sampler::default()).with_lighting(Lighting::Surface);
    let (mut baked, mut glossy) = (lit.clone(), lit);
    let texel = |at: u32| {
        let from_middle = UVec2::new(at % 16, at / 16).as_vec2() / 7.5 - 1.0;
        let color = Vec3::new(1.6, 1.3, 0.8) * (1.1 - from_middle.length()).max(0.1);
        BakedLight { color, direction: (-from_middle).extend(0.5).normalize() }
    };
    (baked.lightmap, baked.emboss) =
        (Lightmap::new(16, 16, &Vec::from_iter((0..256).map(texel))).ok(), 3.0);
    check("lightmap", |view| {
        view.quad(
            &baked,
            panel(Vec3::NEG_Z * 3.0, 3.0).map(|it| it.with_lightmap_uv((it.uv + 1.0) / 3.0)),
        );
    });
    glossy.specular = 4.0;
    check("specular", |view| {
        room(
            view.sun(Vec3::new(0.6, 0.4, -1.0), Vec3::splat(0.6)).ambient(Vec3::splat(0.3)),
            &glossy,
        )
    });
}

#[test]
fn golden_shadows() {
    let material = two_sided(chequers(Sampler::default()).with_lighting(Lighting::Surface));
    let cut_out = material.clone().with_blend(Blend::Mask(0.3));
    let card = Mesh::new(&panel(Vec3::new(0.0, -0.2, -4.0), 1.6), &[0, 1, 2, 0, 2, 3]).unwrap();
    let (toward, lamp) = (Vec3::new(-0.5, 0.8, -1.0), Vec3::new(0.4, 1.5, -6.0));
    let spot =
        Light::point(lamp, Vec3::splat(2.0), 12.0).with_cone(Vec3::new(0.0, -0.7, 1.0), 0.4, 0.7);
    for name in ["sun_shadow", "spot_shadow"] {
        check(name, |view| {
            let shadow = if name == "sun_shadow" {
                view.sun(toward, Vec3::ONE);
                Shadow::of_sun(toward, Vec3::NEG_Z * 4.0, 3.0, 256)
            } else {
                Shadow::of_spotlight(&spot, view.light(spot), 256)
            };
            view.ambient(Vec3::splat(0.25)).shadow(shadow).quad(&material, floor());
            view.mesh(&card, &cut_out, Mat4::IDENTITY);
            view.caster(&card, &cut_out, Mat4::IDENTITY);
        });
    }
}

#[test]
fn golden_antialiasing_and_sharper_textures() {
    let mut frame = golden_frame(|view| {
        textured_room(view);
        let cut_out = chequers(Sampler::default()).with_blend(Blend::Mask(0.3));
        view.quad(&cut_out, panel(Vec3::new(1.2, 0.6, -2.5), 1.4));
        let ends = [Vec3::new(-3.0, 1.5, -3.0), Vec3::new(0.0, 2.0, -9.0)];
        view.line(&Material::default(), ends.map(|at| Vertex::new(at, Vec2::ZERO)), 1.0);
    });
    frame.antialias = true;
    check_frame("antialias", frame);
    check("anisotropy", |view| room(view, &chequers(Sampler::default().sharpened(8))));
    let mut grainy = chequers(Sampler::default());
    grainy.detail = Image::noise((16, 16), &mut Rng::new(0)).material(Sampler::default()).texture;
    check("detail", |view| view.quad(&grainy, panel(Vec3::NEG_Z, 6.0)));
}

#[test]
fn golden_orthographic_and_shader() {
    let camera = Camera::orthographic(Mat4::IDENTITY, Vec2::new(9.0, 6.0), 0.0, 20.0);
    let camera = camera.look_at(Vec3::new(4.0, 4.0, 2.0), Vec3::NEG_Z * 4.0, Vec3::Y);
    assert_golden("orthographic", &draw(&frame_of(SIZE, camera, textured_room), SIZE).pixels);
    let mut material = chequers(Sampler::default());
    material.shader = Some(Shader::new(|it| it.texel * it.position.fract_gl().extend(1.0)));
    assert_golden("shader", &draw(&golden_frame(|view| room(view, &material)), SIZE).pixels);
}

#[test]
fn golden_fog() {
    check("fog", |view| textured_room(view.fog(Fog::linear(Vec3::new(0.6, 0.7, 0.8), 2.0, 9.0))));
}

#[test]
fn golden_billboards() {
    check("billboards", |view| {
        let mut billboards =
            [-1.5, 0.0, 1.5].map(|x| Billboard::new(Vec3::new(x, 0.0, -3.0), Vec2::new(1.0, 1.6)));
        (billboards[1].angle, billboards[1].color) = (0.5, color_of(0xff_8040));
        billboards[2].axis = Some(Vec3::new(0.0, 0.6, -0.8));
        let material = chequers(Sampler::default());
        billboards.into_iter().for_each(|billboard| view.billboard(&material, billboard));
    });
}

/// Its triangles are a few pixels large, which both renderers treat apart.
#[test]
fn golden_mesh() {
    let vertex = |index: u32| {
        let uv = Vec2::new((index % 25) as f32 / 24.0, (index / 25) as f32 / 16.0);
        let [round, down] = [TAU * uv.x, PI * uv.y].map(Vec2::from_angle);
        let normal = Vec3::new(round.y * down.y, down.x, round.x * down.y);
        Vertex::new(normal, uv).with_normal(normal)
    };
    let quad = |cell: u32| [0, 25, 26, 0, 26, 1].map(|step| cell + cell / 24 + step);
    let indices: Vec<_> = (0..24 * 16).flat_map(quad).collect();
    let sphere = Mesh::new(&Vec::from_iter((0..25 * 17).map(vertex)), &indices).unwrap();
    check("mesh", |view| {
        view.ambient(Vec3::splat(0.2)).light(Light::point(Vec3::Y * 3.0, Vec3::ONE, 30.0));
        let material = chequers(Sampler::default()).with_lighting(Lighting::Vertex);
        for (x, z, tint) in [(-0.7, -2.5, WHITE), (3.0, -7.0, 0xff_c060)] {
            let transform = Mat4::from_translation(Vec3::new(x, 0.0, z));
            view.mesh(&sphere, &material, transform).tint(color_of(tint));
        }
    });
}

/// One corner is behind the eye, one beyond the guard band and one past the far plane.
#[test]
fn golden_clipping() {
    let corners = [
        (Vec3::new(-2.0, -1.0, 1.0), 0xff_0000),
        (Vec3::new(400.0, -1.0, -1.0), 0x00_ff00),
        (Vec3::new(-9.0, 9.0, -70.0), 0x00_00ff),
    ];
    let corners =
        corners.map(|(at, color)| Vertex::new(at, Vec2::ZERO).with_color(color_of(color)));
    check("clipping", |view| view.triangle(&plain(Blend::Opaque), corners));
}

fn room_with_overlay() -> Frame {
    let mut frame = golden_frame(textured_room);
    let overlay = frame.overlay(Viewport::new(40, 24, 48, 32), Vec2::new(3.0, 2.0));
    let material = chequers(Sampler::new(Filter::Nearest, Wrap::Clamp));
    overlay.rectangle(&material, UNIT, UNIT, Vec4::ONE);
    let past_the_viewport = [Vec2::splat(0.5), Vec2::splat(4.0)];
    overlay.rectangle(
        &plain(Blend::Alpha),
        past_the_viewport,
        UNIT,
        color_of(0xff_2000).with_w(0.5),
    );
    frame
}

#[test]
fn golden_overlay() {
    check_frame("overlay", room_with_overlay());
}

#[test]
fn golden_channels() {
    for (name, eyes) in [
        ("red_cyan", [Channels::Red, Channels::Cyan]),
        ("yellow_blue", [Channels::Yellow, Channels::Blue]),
    ] {
        let mut frame = Frame::new();
        for (channels, x) in eyes.into_iter().zip([-0.1, 0.1]) {
            textured_room(frame.view(whole(SIZE), camera(x)).channels(channels));
        }
        check_frame(name, frame);
    }
}

#[test]
fn golden_debug_views() {
    for (name, debug) in [("wireframe", DebugView::Wireframe), ("overdraw", DebugView::Overdraw)] {
        let mut frame = room_with_overlay();
        frame.debug = debug;
        assert_golden(name, &draw(&frame, SIZE).pixels);
    }
}

/// `scale` above `render_reduced`.
#[test]
fn golden_scaling() {
    let (frame, small) = (room_with_overlay(), UVec2::new(37, 23));
    let source = draw(&frame, SIZE).pixels;
    for (name, filter) in [("scale_nearest", Filter::Nearest), ("scale_bilinear", Filter::Bilinear)]
    {
        let scaled = Picture::on_every_backend(SIZE, |renderer, target| {
            let mut source = source.clone();
            let part = &mut source[(20 * SIZE.x + 20) as usize..];
            let part = Target::with_stride(part, small.x, small.y, SIZE.x as usize).unwrap();
            renderer.scale(part, target, filter);
        });
        let reduced = draw_reduced(&frame, SIZE, 0.5, filter);
        assert_golden(name, &[scaled.pixels, reduced.pixels].concat());
    }
}
