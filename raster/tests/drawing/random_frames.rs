//! Frames that use every feature at random, with ordinary numbers and with extreme ones.

use crate::prelude::*;

pub fn random_frame(rng: &mut Rng, size: UVec2) -> Frame {
    let mut frame = Frame::new();
    compose(rng, size, &mut frame);
    frame
}

fn compose(rng: &mut Rng, size: UVec2, frame: &mut Frame) {
    frame.background = rng.uint(0, u32::MAX);
    let debug = rng.pick(&[DebugView::Wireframe, DebugView::Overdraw]);
    frame.debug = if rng.chance(0.1) { debug } else { DebugView::Off };
    frame.antialias = rng.chance(0.3);
    for _ in 0..rng.uint(1, 3) {
        let viewport = if rng.chance(0.6) { whole(size) } else { viewport(rng, size) };
        let view = if rng.chance(0.25) {
            frame.overlay(viewport, rng.vec2(2.0, 4.0))
        } else {
            let pose = transform(rng, Vec3::new(0.0, 0.0, -3.0));
            let (min, max) = (rng.vec2(-1.0, -0.3), rng.vec2(0.3, 1.0));
            let (near, far) = (rng.float(0.01, 1.0), rng.float(3.0, 30.0));
            let mut camera = Camera::off_axis(pose, min, max, near, far);
            camera.is_orthographic = rng.chance(0.15);
            frame.view(viewport, camera)
        };
        if rng.chance(0.2) {
            view.channels(rng.pick(&[
                Channels::Red,
                Channels::Cyan,
                Channels::Yellow,
                Channels::Blue,
            ]));
        }
        let lights = add_lights(rng, view);
        for _ in 0..rng.uint(1, 10) {
            add_geometry(rng, view, lights);
        }
    }
}

fn viewport(rng: &mut Rng, size: UVec2) -> Viewport {
    let [x, y, width, height] = [size.x / 2, size.y / 2, size.x, size.y].map(|max| {
        let extreme = rng.pick(&[0, 1, 8192, 1 << 16, 1 << 24, 1 << 31, u32::MAX]);
        if rng.chance(rng.extreme_rate.sqrt()) { extreme } else { rng.uint(0, max) }
    });
    Viewport::new(x, y, width, height)
}

pub fn transform(rng: &mut Rng, middle: Vec3) -> Mat4 {
    let mirror = Vec3::new(rng.pick(&[1.0, 1.0, -1.0]), 1.0, 1.0);
    let mut matrix = Mat4::from_translation(middle) * Mat4::from_scale(mirror);
    for column in 0..4 {
        *matrix.col_mut(column) += rng.vec3(-0.4, 0.4).extend(rng.float(0.0, 0.0));
    }
    matrix
}

/// Returns some of the lights.
pub fn add_lights(rng: &mut Rng, view: &mut View) -> LightSet {
    if rng.chance(0.8) {
        view.ambient(rng.vec3(0.0, 0.5)).sun(rng.vec3(-1.0, 1.0), rng.vec3(0.0, 1.0));
    }
    if rng.chance(0.5) {
        view.fog(Fog::linear(rng.vec3(0.0, 1.0), rng.float(0.0, 4.0), rng.float(3.0, 12.0)));
    }
    let mut some = LightSet::NONE;
    for _ in 0..rng.pick(&[0, 2, 5, 70]) {
        let mut light = Light::point(rng.vec3(-3.0, 3.0), rng.vec3(0.0, 1.5), rng.float(0.5, 4.0));
        if rng.chance(0.3) {
            light = light.with_cone(rng.vec3(-1.0, 1.0), rng.float(0.0, 0.6), rng.float(0.5, 1.5));
        }
        let set = view.light(light);
        some |= rng.pick(&[set, LightSet::NONE]);
        if rng.chance(0.1) {
            view.shadow(Shadow::of_spotlight(&light, set, rng.pick(&[0, 100])));
        }
    }
    if rng.chance(0.3) {
        let (toward, center) = (rng.vec3(-1.0, 1.0), rng.vec3(-1.0, 1.0));
        let mut shadow = Shadow::of_sun(toward, center, rng.float(1.0, 5.0), rng.pick(&[32, 256]));
        shadow.tint = rng.chance(0.5).then(|| rng.vec3(0.0, 1.0));
        view.shadow(shadow).ambient_direction(toward);
    }
    some
}

pub fn material(rng: &mut Rng) -> Material {
    let mut material = Material::default();
    if rng.chance(0.75) {
        let mut sampler = Sampler::default();
        [sampler.magnify, sampler.minify] =
            [(); 2].map(|()| rng.pick(&[Filter::Nearest, Filter::Bilinear]));
        sampler.wrap = [(); 2].map(|()| rng.pick(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror]));
        sampler.mipmaps = rng.chance(0.7);
        if rng.chance(0.3) {
            (sampler.trilinear, sampler.anisotropy) = (rng.chance(0.7), rng.pick(&[0, 2, 3, 8]));
        }
        let size = [(); 2].map(|()| rng.pick(&[1, 2, 7, 8, 9, 32, 45]));
        material = Image::noise(size, rng).material(sampler);
        material.detail = rng.chance(0.2).then(|| material.texture.clone()).flatten();
        material.detail_repeats = rng.pick(&[0, 1, 5, 255]);
    }
    if rng.chance(0.2) {
        let texels = [(); 6]
            .map(|()| BakedLight { color: rng.vec3(0.0, 2.0), direction: rng.vec3(-1.0, 1.0) });
        material.lightmap = Lightmap::new(3, 2, &texels).ok();
    }
    if rng.chance(0.3) {
        (material.specular, material.shininess) = (rng.float(0.0, 2.0), rng.float(1.0, 100.0));
    }
    if rng.chance(0.05) {
        material.shader =
            Some(Shader::new(|it| it.texel * (it.position + it.normal).extend(it.uv.x)));
    }
    let mask = Blend::Mask(rng.float(0.0, 1.0));
    material.blend = rng.pick(&[Blend::Opaque, Blend::Opaque, mask, Blend::Alpha, Blend::Add]);
    material.lighting = rng.pick(&[Lighting::Unlit, Lighting::Vertex, Lighting::Surface]);
    material.emboss = if rng.chance(0.6) { rng.float(0.0, 3.0) } else { 0.0 };
    (material.two_sided, material.fog) = (rng.chance(0.5), rng.chance(0.8));
    material.decal = rng.chance(0.2);
    material
}

fn add_geometry(rng: &mut Rng, view: &mut View, lights: LightSet) {
    let material = material(rng);
    let (reach, count) = rng.pick(&[(0.03, 600), (0.3, 60), (2.0, 6), (20.0, 2)]);
    let (shaded, repeats) = (rng.chance(0.5), rng.pick(&[0.2, 2.0, 50.0]));
    let triangle = |rng: &mut Rng| {
        let (middle, color) = (rng.vec3(-2.0, 2.0), rng.vec4(0.2, 1.5));
        [(); 3].map(|()| {
            Vertex::new(middle + rng.vec3(-reach, reach), rng.vec2(-repeats, repeats))
                .with_normal(rng.vec3(-1.0, 1.0))
                .with_lightmap_uv(rng.vec2(0.0, 1.0))
                .with_color(if shaded { rng.vec4(0.0, 2.0) } else { color })
        })
    };
    match rng.uint(0, 6) {
        0 => (0..count).for_each(|_| view.triangle(&material, triangle(rng))),
        1 => {
            let mut billboard = Billboard::new(rng.vec3(-2.0, 2.0), rng.vec2(0.0, 3.0));
            (billboard.angle, billboard.color) = (rng.float(0.0, 7.0), rng.vec4(0.0, 2.0));
            billboard.axis = rng.chance(0.3).then(|| rng.vec3(-1.0, 1.0));
            view.billboard(&material, billboard);
        }
        2 => {
            let [corners, uv]: [[Vec2; 2]; 2] =
                [(); 2].map(|()| [(); 2].map(|()| rng.vec2(-1.0, 3.0)));
            view.rectangle(&material, corners, uv, rng.vec4(0.0, 1.5));
        }
        3 => {
            let [from, to, _] = triangle(rng);
            view.line(&material, [from, to], rng.float(0.5, 9.0));
        }
        _ => {
            let vertices: Vec<_> = (0..count).flat_map(|_| triangle(rng)).collect();
            let mut indices: Vec<_> = (0..3 * count).collect();
            indices.extend([(); 6].map(|()| rng.uint(0, 3 * count - 1)));
            let mesh = Mesh::new(&vertices, &indices).unwrap();
            let placement = transform(rng, Vec3::ZERO);
            view.caster(&mesh, &material, placement);
            let draw = view.mesh(&mesh, &material, placement);
            if rng.chance(0.5) {
                draw.tint(rng.vec4(0.0, 2.0)).lights(lights);
            }
        }
    }
}

/// The fraction of frames that show more than their background.
pub fn fraction_with_detail(
    seeds: u64,
    extreme_rate: &[f32],
    draw: fn(&mut Frame, UVec2) -> Picture,
) -> f32 {
    let mut detailed = 0;
    cases(seeds, |rng| {
        rng.extreme_rate = rng.pick(extreme_rate);
        let size = UVec2::new(rng.uint(1, 200), rng.uint(1, 100));
        let picture = draw(&mut random_frame(rng, size), size);
        detailed += u32::from(picture.count(picture.pixels[0]) < picture.pixels.len());
    });
    detailed as f32 / seeds as f32
}

#[test]
fn ordinary_frames_are_the_same_on_every_back_end() {
    assert!(fraction_with_detail(200, &[0.0], |frame, size| draw(frame, size)) > 0.9);
}

#[test]
fn frames_with_a_few_extreme_numbers_are_the_same_on_every_back_end() {
    assert!(fraction_with_detail(400, &[0.01], |frame, size| draw(frame, size)) > 0.8);
}

#[test]
fn frames_with_many_extreme_numbers_are_the_same_on_every_back_end() {
    assert!(fraction_with_detail(600, &[0.08], |frame, size| draw(frame, size)) > 0.3);
}

#[test]
fn a_reused_renderer_and_frame_draw_what_new_ones_do() {
    for backend in Backend::available() {
        let (mut renderer, mut reused) = (Renderer::new(backend, 1).unwrap(), Frame::new());
        for seed in 0..60 {
            let rng = || Rng { extreme_rate: 0.005, ..Rng::new(seed) };
            let size = SIZE / (1 + seed as u32 % 3);
            reused.clear();
            compose(&mut rng(), size, &mut reused);
            let again = Picture::rendered(size, &mut renderer, &reused);
            let (mut fresh, frame) =
                (Renderer::new(backend, 1).unwrap(), random_frame(&mut rng(), size));
            let afresh = Picture::rendered(size, &mut fresh, &frame);
            assert!(again == afresh, "{backend}, seed {seed}");
        }
    }
}
