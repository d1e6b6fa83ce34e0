//! Orthographic cameras, `look_at`, and lines, whose width depends on the camera.

use crate::prelude::*;

/// A unit is a pixel.
fn orthographic(near: f32, far: f32) -> Camera {
    Camera::orthographic(Mat4::IDENTITY, SIZE.as_vec2(), near, far)
}

fn behind(pixel: Vec2, depth: f32) -> Vec3 {
    ((pixel - SIZE.as_vec2() / 2.0) * Vec2::new(1.0, -1.0)).extend(-depth)
}

/// From -20 at the left to 130 at the right.
fn ramp() -> [Vertex; 4] {
    SQUARE.map(|uv| Vertex::new(behind(uv * SIZE.as_vec2(), uv.x * 150.0 - 20.0), uv))
}

#[test]
fn an_orthographic_camera_maps_textures_evenly_between_its_planes() {
    let image = Image::noise((6, 5), &mut Rng::new(0));
    let picture = scene_from(orthographic(-10.0, 100.0), |view| {
        view.quad(&image.material(Sampler::default()), ramp())
    });
    picture.assert_near(5.0, |at| {
        let texel = image.bilinear(at / SIZE.as_vec2(), [Wrap::Repeat; 2]).truncate();
        Some(texel * f32::from((10.0..120.0).contains(&at.x)))
    });
}

#[test]
fn an_orthographic_camera_sorts_fogs_and_lights_by_true_position() {
    let lamp = behind(Vec2::new(60.0, 30.0), -30.0);
    let picture = scene_from(orthographic(-50.0, 200.0), |view| {
        view.fog(Fog::linear(Vec3::X, 0.0, 100.0)).light(Light::point(lamp, Vec3::Y, 150.0));
        view.quad(&Material::default().with_lighting(Lighting::Surface), ramp());
        let across = SQUARE.map(|uv| Vertex::new(behind(uv * SIZE.as_vec2(), 100.0), uv));
        view.quad(&plain(Blend::Opaque), across);
    });
    picture.assert_near(2.0, |pixel| {
        let depth = pixel.x - 20.0;
        let to_light = lamp - behind(pixel, depth);
        let cosine = to_light.normalize().dot(Vec3::new(1.0, 0.0, 1.0).normalize()).max(0.0);
        let light =
            (1.0 - to_light.length_squared() / 22500.0).max(0.0).powi(2) * cosine * (2.0 - cosine);
        Some((Vec3::Y * light).lerp(Vec3::X, (depth / 100.0).clamp(0.0, 1.0)) * 255.0)
    });
}

#[test]
fn look_at_centres_its_target_upright_even_along_its_up() {
    cases(50, |rng| {
        let (eye, way) = (rng.vec3(-9.0, 9.0), rng.vec3(-5.0, 5.0));
        let way = rng.pick(&[way, way, Vec3::Y, Vec3::NEG_Y * 2.0]);
        let to_view = camera().look_at(eye, eye + way, Vec3::Y).world_to_view;
        assert!(to_view.transform_point3(eye + way).abs_diff_eq(Vec3::NEG_Z * way.length(), 1e-4));
        let up = to_view.transform_vector3(Vec3::Y);
        assert!(up.x.abs() < 1e-5 && up.y >= 0.0 && (to_view.determinant() - 1.0).abs() < 1e-5);
    });
}

#[test]
fn a_line_has_its_width_at_any_depth_and_in_any_view() {
    let end = |at| Vertex::new(at, Vec2::ZERO);
    let (pixels, material) =
        ([Vec2::new(10.0, 20.5), Vec2::new(140.0, 20.5)], &Material::default());
    let mut mirrored = camera();
    mirrored.world_to_view = Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    let receding = [end(point(pixels[0], 1.0)), end(point(pixels[1], 30.0))];
    for picture in [
        scene(|view| view.line(material, receding, 3.0)),
        scene_from(mirrored, |view| view.line(material, receding, 3.0)),
        scene_from(orthographic(0.0, 9.0), |view| {
            view.line(material, pixels.map(|at| end(behind(at, 4.0))), 3.0)
        }),
        overlay(SIZE, |view| view.line(material, pixels.map(|at| end(at.extend(0.0))), 3.0)),
    ] {
        picture.assert_is(|at| if within(at, (10, 19), (140, 22)) { WHITE } else { 0 });
    }
    let from_behind =
        [end(Vec3::new(0.0, -1.0, 5.0)), end(point(Vec2::new(75.0, 50.0), 128.0 / 9.0))];
    scene(|view| view.line(material, from_behind, 2.0))
        .assert_is(|at| if within(at, (74, 50), (76, 99)) { WHITE } else { 0 });
}

#[test]
fn an_orthographic_decal_wins_on_its_surface_and_no_farther_at_any_range() {
    let mut decal = plain(Blend::Opaque);
    decal.decal = true;
    for far in [150.0, 1e3, 3e4] {
        for (back, wanted) in [(0.0, RED), (2.0, WHITE)] {
            let moved = |it: Vertex| Vertex::new(it.position - Vec3::Z * back, it.uv);
            scene_from(orthographic(-30.0, far), |view| {
                view.quad(&plain(Blend::Opaque), ramp());
                view.quad(&decal, ramp().map(|it| moved(it).with_color(color_of(RED))));
            })
            .assert_is(|_| wanted);
        }
    }
}

#[test]
fn a_mirrored_camera_sees_a_billboard_on_an_axis_face_on() {
    let mut mirrored = camera();
    mirrored.world_to_view = Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    let mut tree = Billboard::new(Vec3::new(3.0, 0.0, -8.0), Vec2::ONE * 2.0);
    tree.axis = Some(Vec3::Y);
    let [plain, mirrored] = [camera(), mirrored]
        .map(|camera| scene_from(camera, |view| view.billboard(&Material::default(), tree)));
    assert!(plain.count(WHITE).abs_diff(mirrored.count(WHITE)) < 8);
}
