//! Lightmaps, highlights, detail, sharper filters and shaders.

use crate::prelude::*;

fn by_surface() -> Material {
    Material::default().with_lighting(Lighting::Surface)
}

fn lightmap(side: u32, texel: impl Fn(Vec2) -> BakedLight) -> Option<Lightmap> {
    let middle = |at: u32| (UVec2::new(at % side, at / side).as_vec2() + 0.5) / side as f32;
    Lightmap::new(side, side, &Vec::from_iter((0..side * side).map(middle).map(texel))).ok()
}

fn baked(color: Vec3) -> BakedLight {
    BakedLight { color, direction: Vec3::ZERO }
}

#[test]
fn a_lightmap_replaces_the_ambient_light_and_the_sun_in_both_renderers() {
    let ramp = |uv: Vec2| Vec3::new(0.1 + 0.8 * uv.x, 0.9 - 0.7 * uv.y, 0.5);
    let mut material = by_surface();
    material.lightmap = lightmap(64, |uv| baked(ramp(uv)));
    // It reaches behind the eye, so it is clipped, and it is placed by a transform.
    let uv_at = |at: Vec3| Vec2::new(at.x + 20.0, at.z + 30.0) / 40.0;
    let placement = Mat4::from_rotation_y(0.7) * Mat4::from_scale(Vec3::new(2.0, 1.0, 3.0));
    let corners = SQUARE.map(|corner| {
        let at = Vec3::new(corner.x * 40.0 - 20.0, -2.0, corner.y * 40.0 - 30.0);
        Vertex::new(placement.inverse().transform_point3(at), corner).with_lightmap_uv(uv_at(at))
    });
    let floor = Mesh::new(&corners, &[0, 1, 2, 0, 2, 3]).unwrap();
    let mut frame = frame_of(SIZE, camera(), |view| {
        view.ambient(Vec3::ONE).sun(Vec3::Y, Vec3::ONE).mesh(&floor, &material, placement);
    });
    let expected = |pixel: Vec2| {
        let ray = point(pixel, 1.0);
        (pixel.y > 54.0).then(|| ramp(uv_at(ray * (-2.0 / ray.y))) * 255.0)
    };
    draw(&frame, SIZE).assert_near(3.0, expected);
    draw_draft(&mut frame, SIZE).assert_near(20.0, expected);
}

#[test]
fn a_probe_replaces_the_ambient_light_and_the_sun_and_a_tint_scales_a_lightmap() {
    let corners = SQUARE.map(|corner| {
        Vertex::new((corner * 40.0 - 20.0).extend(-5.0), corner).with_normal(Vec3::Z)
    });
    let wall = Mesh::new(&corners, &[0, 1, 2, 0, 2, 3]).unwrap();
    let probe =
        LightProbe { ambient: Vec3::X * 0.5, direct: Vec3::Y * 0.25, toward: Vec3::Z * 3.0 };
    let mut mapped = by_surface();
    mapped.lightmap = lightmap(2, |_| baked(Vec3::ONE));
    for mut material in [by_surface(), by_surface().with_lighting(Lighting::Vertex), mapped] {
        material.two_sided = true;
        let mut frame = frame_of(SIZE, camera(), |view| {
            view.ambient(Vec3::ONE)
                .sun(Vec3::Z, Vec3::ONE)
                .lightmap_tint(Vec3::new(0.5, 0.25, 0.0));
            view.mesh(&wall, &material, Mat4::IDENTITY).probe(Some(probe));
        });
        let expected = |_| Some(Vec3::new(0.5, 0.25, 0.0) * 255.0);
        draw(&frame, SIZE).assert_near(2.0, expected);
        draw_draft(&mut frame, SIZE).assert_near(6.0, expected);
    }
}

#[test]
fn lights_add_to_a_lightmap_and_no_neighbouring_texel_bleeds_in() {
    let mut material = by_surface();
    let is_own = |uv: Vec2| (uv - 0.5).abs().max_element() < 0.3;
    material.lightmap = lightmap(16, |uv| baked(Vec3::splat(if is_own(uv) { 0.25 } else { 3.0 })));
    let corners = rectangle([Vec2::splat(9.0), Vec2::splat(15.0)], 4.0, Vec4::ONE);
    let picture = scene(|view| {
        view.light(Light::point(Vec3::Z * 1e3, Vec3::X * 0.5, 1e6));
        view.quad(&material, corners.map(|it| it.with_lightmap_uv(it.uv * 0.5 + 0.25)));
    });
    picture.assert_near(1.0, |at| {
        Some(Vec3::new(191.0, 64.0, 64.0) * f32::from(within(at.as_uvec2(), (9, 9), (15, 15))))
    });
}

#[test]
fn baked_light_embosses_as_the_sun_does_from_its_direction() {
    let ridges = Image::new((32, 32), |x, y| {
        [150, 150, 150, (128.0 + 100.0 * (x as f32 * PI / 8.0 + y as f32 * PI / 4.0).sin()) as u8]
    });
    let mut material = ridges.material(Sampler::default()).with_lighting(Lighting::Surface);
    material.emboss = 2.0;
    let (toward, turn) = (Vec3::new(-0.6, 0.48, 0.64), Mat4::from_rotation_z(1.0));
    let corners = wall(4.0, Vec4::ONE).map(|mut it| {
        it.position = turn.inverse().transform_point3(it.position);
        it.with_lightmap_uv(it.uv)
    });
    let mesh = Mesh::new(&corners, &[0, 1, 2, 0, 2, 3]).unwrap();
    let sunlit = scene(|view| _ = view.sun(toward, Vec3::ONE).mesh(&mesh, &material, turn));
    let color = Vec3::splat(toward.z * (2.0 - toward.z));
    material.lightmap =
        lightmap(2, |_| BakedLight { color, direction: turn.inverse().transform_vector3(toward) });
    scene(|view| _ = view.mesh(&mesh, &material, turn))
        .assert_near(3.0, |at| Some(rgb(sunlit.at(at.as_uvec2()))));
}

#[test]
fn a_highlight_follows_the_half_vector() {
    let (mut material, toward) = (by_surface(), Vec3::new(0.2, 0.1, 1.0).normalize());
    (material.specular, material.shininess) = (1.5, 120.0);
    let picture =
        scene(|view| view.sun(toward, Vec3::splat(0.3)).quad(&material, wall(4.0, Vec4::ONE)));
    picture.assert_near(9.0, |pixel| {
        let half = (toward - point(pixel, 1.0).normalize()).normalize();
        Some(Vec3::splat(255.0 * 0.3 * (toward.z * (2.0 - toward.z) + 1.5 * half.z.powf(120.0))))
    });
}

#[test]
fn detail_multiplies_a_near_texture_and_leaves_a_far_one_alone() {
    let grain = Image::noise((8, 8), &mut Rng::new(0));
    let mut material = Image::new((4, 4), |_, _| [100; 4]).material(Sampler::default());
    (material.detail, material.detail_repeats) = (grain.material(Sampler::default()).texture, 3);
    scene(|view| view.quad(&material, wall(4.0, Vec4::ONE))).assert_near(4.0, |at| {
        Some(
            grain.bilinear(at / SIZE.as_vec2() * 3.0, [Wrap::Repeat; 2]).truncate() * 100.0 / 128.0,
        )
    });
    let far = wall(4.0, Vec4::ONE).map(|it| Vertex::new(it.position, it.uv * 30.0));
    scene(|view| view.quad(&material, far)).assert_is(|_| 0x64_6464);
}

#[test]
fn anisotropy_keeps_stripes_that_run_into_the_distance() {
    let stripes = Image::new((64, 64), |x, _| [255 * (x / 2 % 2) as u8; 4]);
    let squeezed = wall(4.0, Vec4::ONE)
        .map(|it| Vertex::new(it.position, it.uv * SIZE.as_vec2() * Vec2::new(1.0, 4.0) / 64.0));
    let with = |sampler| scene(|view| view.quad(&stripes.material(sampler), squeezed));
    with(Sampler::default()).assert_near(1.0, |_| Some(Vec3::splat(128.0)));
    for anisotropy in [4, 8, 255] {
        with(Sampler::default().sharpened(anisotropy)).assert_near(6.0, |at| {
            Some(Vec3::splat(255.0 * (at.x as u32 / 2 % 2) as f32)).filter(|_| at.x < 148.0)
        });
    }
}

#[test]
fn anisotropy_averages_along_the_footprint() {
    let stripes = Image::new((64, 64), |_, y| [255 * (y / 2 % 2) as u8; 4]);
    let squeezed = wall(4.0, Vec4::ONE).map(|it| {
        Vertex::new(it.position, it.uv * SIZE.as_vec2() * Vec2::new(1.0, 4.0) / 64.0 + 0.01)
    });
    scene(|view| view.quad(&stripes.material(Sampler::default().sharpened(4)), squeezed))
        .assert_near(2.0, |_| Some(Vec3::splat(127.5)));
}

#[test]
fn trilinear_filtering_leaves_no_step_between_mip_levels() {
    let stripes = Image::new((64, 64), |x, _| [255 * (x / 2 % 2) as u8; 4]);
    let largest_step = |sampler| {
        let contrasts: Vec<_> = (0..40)
            .map(|step| {
                let scale = SIZE.as_vec2() * (2.5 + step as f32 * 0.04) / 64.0;
                let corners =
                    wall(4.0, Vec4::ONE).map(|it| Vertex::new(it.position, it.uv * scale));
                let picture = scene(|view| view.quad(&stripes.material(sampler), corners));
                (0..148).map(|x| (rgb(picture.at((x, 9))).x - 127.5).abs()).sum::<f32>() / 148.0
            })
            .collect();
        contrasts.array_windows().map(|[a, b]| (a - b).abs()).fold(0.0, f32::max)
    };
    assert!(largest_step(Sampler::default()) > 50.0);
    assert!(largest_step(Sampler::default().sharpened(1)) < 20.0);
}

#[test]
fn a_shader_is_told_of_its_pixel_in_both_renderers() {
    let image = Image::noise((5, 4), &mut Rng::new(1));
    let mut moved = camera();
    moved.world_to_view = Mat4::from_rotation_y(1.0) * Mat4::from_translation(Vec3::ONE);
    let to_world = moved.world_to_view.inverse();
    let uv_at = |at: Vec3| at.truncate() * 0.1;
    let corners =
        Slope::quad(|it| Vertex::new(to_world.transform_point3(it.position), uv_at(it.position)));
    let mut material = image.material(Sampler::default());
    let textured = scene_from(moved, |view| view.quad(&material, corners));
    material.shader = Some(Shader::new(move |pixel| {
        let seen = Slope::point(pixel.coordinates.as_vec2() + 0.5);
        let is_right = pixel.position.abs_diff_eq(to_world.transform_point3(seen), 0.01)
            && pixel.uv.abs_diff_eq(uv_at(seen), 0.001)
            && pixel.normal.abs_diff_eq(to_world.transform_vector3(Slope::normal()), 0.001);
        (Vec4::ONE - pixel.texel) * f32::from(is_right)
    }));
    let mut frame = frame_of(SIZE, moved, |view| view.quad(&material, corners));
    for picture in [draw(&frame, SIZE), draw_draft(&mut frame, SIZE)] {
        picture.assert_near(1.0, |at| Some(255.0 - rgb(textured.at(at.as_uvec2()))));
    }
}

#[test]
fn a_shader_may_cut_holes_in_a_solid_texture_and_fill_a_clear_one() {
    for alpha in [0, 255] {
        let mut material = Image::new((2, 2), |_, _| [alpha; 4])
            .material(Sampler::default())
            .with_blend(Blend::Mask(0.5));
        material.shader = Some(Shader::new(|pixel| Vec4::ONE * (pixel.coordinates.x % 2) as f32));
        let mesh = Mesh::new(&wall(2.0, Vec4::ONE), &[0, 1, 2, 0, 2, 3]).unwrap();
        let picture = scene(|view| {
            view.mesh(&mesh, &material, Mat4::IDENTITY);
            view.quad(&plain(Blend::Opaque), wall(3.0, color_of(RED)));
        });
        picture.assert_is(|at| [RED, WHITE][at.x as usize % 2]);
    }
}

#[test]
fn a_solid_texture_passes_the_strictest_alpha_test_with_any_filter() {
    let image = Image::new((256, 256), |_, _| [255; 4]);
    for anisotropy in [1, 2, 4, 8] {
        let material = image.material(Sampler::default().sharpened(anisotropy));
        let corners = Slope::quad(|it| Vertex::new(it.position, it.uv * Vec2::new(1.0, 9.0)));
        scene(|view| view.quad(&material.with_blend(Blend::Mask(1.0)), corners))
            .assert_is(|_| WHITE);
    }
}
