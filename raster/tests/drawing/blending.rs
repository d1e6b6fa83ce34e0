//! Colour, and how surfaces blend with what is behind them.

use crate::prelude::*;

#[test]
fn vertex_colours_follow_perspective() {
    let color = |at: Vec3| Vec3::new(0.3 + at.x / 9.0, 0.3 + at.y / 5.0, -at.z / 10.0);
    let corners = Slope::quad(|vertex| vertex.with_color(color(vertex.position).extend(1.0)));
    scene(|view| view.quad(&plain(Blend::Opaque), corners))
        .assert_near(1.5, |at| Some(color(Slope::point(at)) * 255.0));
}

#[test]
fn colours_and_tints_multiply_a_texture_and_stop_at_white() {
    let material = Image::new((1, 1), |_, _| [200, 100, 40, 0]).material(Sampler::default());
    cases(40, |rng| {
        let (color, tint) = (rng.vec4(0.0, 1.97), rng.vec4(0.0, 1.97));
        let mesh = Mesh::new(&wall(2.0, color), &[0, 1, 2, 0, 2, 3]).unwrap();
        scene(|view| _ = view.mesh(&mesh, &material, Mat4::IDENTITY).tint(tint))
            .assert_near(1.0, |_| Some(Vec3::new(200.0, 100.0, 40.0) * (color * tint).truncate()));
    });
}

/// Draws one image of noise over another, and checks each pixel against `merge(over, under)`.
fn check_blend(blend: Blend, color: Vec4, tolerance: f32, merge: impl Fn(Vec4, Vec3) -> Vec3) {
    let rng = &mut Rng::new(1);
    let (under, over) = (Image::noise(SIZE, rng), Image::noise(SIZE, rng));
    let sampler = Sampler::new(Filter::Nearest, Wrap::Clamp);
    let (lower, upper) = (under.material(sampler), over.material(sampler).with_blend(blend));
    let in_3d = scene(|view| {
        view.quad(&upper, wall(2.0, color));
        view.quad(&lower, wall(4.0, Vec4::ONE));
    });
    let flat = overlay(SIZE, |view| {
        view.rectangle(&lower, [Vec2::ZERO, SIZE.as_vec2()], UNIT, Vec4::ONE);
        view.rectangle(&upper, [Vec2::ZERO, SIZE.as_vec2()], UNIT, color);
    });
    for picture in [in_3d, flat] {
        picture.assert_near(tolerance, |at| {
            let [over, under] =
                [&over, &under].map(|image| image.texel(at.as_ivec2(), sampler.wrap));
            Some(merge(over * color, under.truncate()))
        });
    }
}

#[test]
fn an_opaque_surface_ignores_alpha() {
    check_blend(Blend::Opaque, Vec4::ONE.with_w(0.0), 0.0, |over, _| over.truncate());
}

#[test]
fn a_mask_keeps_the_texels_at_or_above_its_cutoff() {
    for min in [0.0, 1.0, 77.0, 127.5, 128.0, 255.0, 256.0] {
        check_blend(Blend::Mask(min / 255.0), Vec4::ONE, 0.0, |over, under| {
            if over.w >= min { over.truncate() } else { under }
        });
    }
}

#[test]
fn a_filtered_mask_keeps_what_is_exactly_at_its_cutoff() {
    for alpha in [1, 128, 255] {
        let material = Image::new((4, 4), |_, _| [255, 0, 0, alpha]).material(Sampler::default());
        let material = material.with_blend(Blend::Mask(f32::from(alpha) / 255.0));
        scene(|view| view.quad(&material, Slope::quad(|vertex| vertex))).assert_is(|_| RED);
    }
}

#[test]
fn alpha_covers_in_proportion() {
    for color in [Vec4::ONE, Vec4::new(0.9, 0.5, 0.2, 0.6)] {
        check_blend(Blend::Alpha, color, 1.0, |over, under| {
            under.lerp(over.truncate(), over.w / 255.0)
        });
    }
}

#[test]
fn additive_surfaces_add_their_colour_times_alpha() {
    for color in [Vec4::ONE, Vec4::new(0.9, 0.5, 0.2, 0.6)] {
        check_blend(Blend::Add, color, 1.0, |over, under| under + over.truncate() * over.w / 255.0);
    }
}

#[test]
fn transparent_layers_change_nothing() {
    for blend in [Blend::Alpha, Blend::Add] {
        check_blend(blend, Vec4::ONE.with_w(0.0), 0.0, |_, under| under);
    }
}

#[test]
fn full_alpha_replaces_exactly() {
    let rng = &mut Rng::new(2);
    let image = Image::new(SIZE, |_, _| (rng.uint(0, WHITE) << 8 | 0xff).to_be_bytes());
    let sampler = Sampler::new(Filter::Nearest, Wrap::Clamp);
    let (material, all) =
        (image.material(sampler).with_blend(Blend::Alpha), [Vec2::ZERO, SIZE.as_vec2()]);
    for behind in [0, WHITE] {
        overlay(SIZE, |view| {
            view.rectangle(&plain(Blend::Opaque), all, UNIT, color_of(behind));
            view.rectangle(&material, all, UNIT, Vec4::ONE);
        })
        .assert_near(0.0, |at| Some(image.texel(at.as_ivec2(), sampler.wrap).truncate()));
    }
}

#[test]
fn blended_surfaces_go_in_the_order_given_and_hide_nothing() {
    let translucent = |depth, color| wall(depth, color_of(color).with_w(0.5));
    scene(|view| {
        view.quad(&plain(Blend::Alpha), translucent(2.0, RED));
        view.quad(&plain(Blend::Alpha), translucent(3.0, GREEN));
        view.quad(&plain(Blend::Add), translucent(5.0, WHITE));
        view.quad(&plain(Blend::Mask(0.5)), wall(4.0, color_of(BLUE)));
    })
    .assert_near(1.0, |_| Some(Vec3::new(0.25, 0.5, 0.25) * 255.0));
}

#[test]
fn thousands_of_layers_in_one_tile_all_count() {
    const LAYERS: u32 = 5000;
    let tile = [Vec2::ZERO, Vec2::new(64.0, 32.0)];
    let in_tile = |at: UVec2| at.x < 64 && at.y < 32;
    // Each is nearer than the last, so none can be passed over.
    for blend in [Blend::Opaque, Blend::Mask(0.5), Blend::Alpha] {
        let layer = |index| rectangle(tile, 100.0 - index as f32 / 100.0, color_of(index));
        scene(|view| (1..=LAYERS).for_each(|index| view.quad(&plain(blend), layer(index))))
            .assert_is(|at| if in_tile(at) { LAYERS } else { 0 });
    }
    let column = |index| [0.0, 1.0].map(|end| Vec2::new((index % 50) as f32 + end, 32.0 * end));
    let layer = |index| rectangle(column(index), 2.0, color_of(1));
    scene(|view| (0..LAYERS).for_each(|index| view.quad(&plain(Blend::Add), layer(index))))
        .assert_is(|at| if in_tile(at) && at.x < 50 { LAYERS / 50 } else { 0 });
}

#[test]
fn fog_thickens_evenly_with_depth() {
    let (color, fog, start, end) = (0xe0_8020, 0x30_50a0, 3.0, 7.0);
    let fogged = |material: &Material| {
        scene(|view| {
            view.fog(Fog::linear(color_of(fog).truncate(), start, end));
            view.quad(material, Slope::quad(|vertex| vertex.with_color(color_of(color))));
        })
    };
    let thickness = |at| ((-Slope::point(at).z - start) / (end - start)).clamp(0.0, 1.0);
    for (blend, far) in
        [(Blend::Opaque, fog), (Blend::Mask(0.9), fog), (Blend::Alpha, fog), (Blend::Add, 0)]
    {
        let mut material = plain(blend);
        fogged(&material).assert_near(1.5, |at| Some(rgb(color).lerp(rgb(far), thickness(at))));
        material.fog = false;
        fogged(&material).assert_is(|_| color);
    }
}

#[test]
fn a_thin_bank_of_fog_hides_all_beyond_it() {
    for (depth, color) in [(1.0, RED), (9.9, RED), (10.2, BLUE), (1e4, BLUE), (1e9, BLUE)] {
        for end in [10.0, 10.1] {
            scene(|view| {
                view.fog(Fog::linear(Vec3::Z, 10.0, end));
                view.quad(&plain(Blend::Opaque), wall(depth, color_of(RED)));
            })
            .assert_is(|_| color);
        }
    }
}

#[test]
fn the_colours_of_small_triangles_stay_between_those_of_their_corners() {
    cases(20, |rng| {
        let picture = scene(|view| {
            for _ in 0..1500 {
                let (middle, reach) = (rng.vec2(0.0, 1.0) * SIZE.as_vec2(), rng.pick(&[1.0, 4.0]));
                let depth = rng.float(5.0, 50.0);
                let corners = [(); 3].map(|()| {
                    let at = point(middle + rng.vec2(-reach, reach), depth * rng.float(1.0, 1.03));
                    Vertex::new(at, Vec2::ZERO).with_color(rng.vec4(0.25, 0.75))
                });
                view.triangle(&two_sided(plain(Blend::Opaque)), corners);
            }
        });
        picture.assert_near(66.0, |at| {
            Some(Vec3::splat(127.5 * f32::from(picture.at(at.as_uvec2()) != 0)))
        });
        assert!(picture.count(0) < PIXELS * 4 / 5);
    });
}

/// Back ends fetch different pixels beyond an edge, which must not decide what is drawn within it.
#[test]
fn the_faintest_texels_are_drawn_alike_whatever_lies_beyond_an_edge() {
    cases(6, |rng| {
        let image = Image::new((16, 16), |_, _| [255, 255, 255, rng.pick(&[0, 1, 1, 2])]);
        let material = image.material(Sampler::default()).with_blend(Blend::Add);
        let [a, b, c, _] = wall(2.0, Vec4::ONE);
        assert!(scene(|view| view.triangle(&material, [a, b, c])).count(0) < PIXELS);
    });
}
