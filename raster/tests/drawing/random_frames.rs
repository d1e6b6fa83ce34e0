//! Frames that use every feature at random, with sensible numbers and with senseless ones.

use crate::dice::{Dice, cases};
use crate::picture::{Picture, draw};
use crate::stage::{Image, SIZE, whole};
use raster::glam::{Mat4, UVec2, Vec2, Vec3};
use raster::{
    Backend, Billboard, Blend, Camera, Channels, DebugView, Filter, Fog, Frame, Light, LightSet,
    Lighting, Material, Mesh, Renderer, Sampler, Vertex, View, Viewport, Wrap,
};

pub fn random_frame(dice: &mut Dice, size: UVec2) -> Frame {
    let mut frame = Frame::new();
    compose(dice, size, &mut frame);
    frame
}

fn compose(dice: &mut Dice, size: UVec2, frame: &mut Frame) {
    frame.background = dice.count(0, u32::MAX);
    let debug = dice.pick(&[DebugView::Wireframe, DebugView::Overdraw]);
    frame.debug = if dice.chance(0.1) { debug } else { DebugView::Off };
    for _ in 0..dice.count(1, 3) {
        let viewport = if dice.chance(0.6) { whole(size) } else { viewport(dice, size) };
        let view = if dice.chance(0.25) {
            frame.overlay(viewport, dice.vec2(2.0, 4.0))
        } else {
            let pose = transform(dice, Vec3::new(0.0, 0.0, -3.0));
            let (min, max) = (dice.vec2(-1.0, -0.3), dice.vec2(0.3, 1.0));
            let (near, far) = (dice.float(0.01, 1.0), dice.float(3.0, 30.0));
            frame.view(viewport, Camera::off_axis(pose, min, max, near, far))
        };
        if dice.chance(0.2) {
            view.channels(dice.pick(&[
                Channels::Red,
                Channels::Cyan,
                Channels::Yellow,
                Channels::Blue,
            ]));
        }
        let lights = illuminate(dice, view);
        for _ in 0..dice.count(1, 10) {
            furnish(dice, view, lights);
        }
    }
}

fn viewport(dice: &mut Dice, size: UVec2) -> Viewport {
    let [x, y, width, height] = [size.x / 2, size.y / 2, size.x, size.y].map(|most| {
        let awkward = dice.pick(&[0, 1, 8192, 1 << 16, 1 << 24, 1 << 31, u32::MAX]);
        if dice.chance(dice.awkwardness.sqrt()) { awkward } else { dice.count(0, most) }
    });
    Viewport::new(x, y, width, height)
}

fn transform(dice: &mut Dice, middle: Vec3) -> Mat4 {
    let mirror = Vec3::new(dice.pick(&[1.0, 1.0, -1.0]), 1.0, 1.0);
    let mut matrix = Mat4::from_translation(middle) * Mat4::from_scale(mirror);
    for column in 0..4 {
        *matrix.col_mut(column) += dice.vec3(-0.4, 0.4).extend(dice.float(0.0, 0.0));
    }
    matrix
}

/// Returns some of the lights.
fn illuminate(dice: &mut Dice, view: &mut View) -> LightSet {
    if dice.chance(0.8) {
        view.ambient(dice.vec3(0.0, 0.5)).sun(dice.vec3(-1.0, 1.0), dice.vec3(0.0, 1.0));
    }
    if dice.chance(0.5) {
        view.fog(Fog::linear(dice.vec3(0.0, 1.0), dice.float(0.0, 4.0), dice.float(3.0, 12.0)));
    }
    let mut some = LightSet::NONE;
    for _ in 0..dice.pick(&[0, 2, 5, 70]) {
        let mut light =
            Light::point(dice.vec3(-3.0, 3.0), dice.vec3(0.0, 1.5), dice.float(0.5, 4.0));
        if dice.chance(0.3) {
            light =
                light.with_cone(dice.vec3(-1.0, 1.0), dice.float(0.0, 0.6), dice.float(0.5, 1.5));
        }
        let set = view.light(light);
        some |= dice.pick(&[set, LightSet::NONE]);
    }
    some
}

fn material(dice: &mut Dice) -> Material {
    let mut material = Material::default();
    if dice.chance(0.75) {
        let mut sampler = Sampler::default();
        [sampler.magnify, sampler.minify] =
            [(); 2].map(|()| dice.pick(&[Filter::Nearest, Filter::Bilinear]));
        sampler.wrap = [(); 2].map(|()| dice.pick(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror]));
        sampler.mipmaps = dice.chance(0.7);
        let size = [(); 2].map(|()| dice.pick(&[1, 2, 7, 8, 9, 32, 45]));
        material = Image::noise(size, dice).material(sampler);
    }
    let mask = Blend::Mask(dice.float(0.0, 1.0));
    material.blend = dice.pick(&[Blend::Opaque, Blend::Opaque, mask, Blend::Alpha, Blend::Add]);
    material.lighting = dice.pick(&[Lighting::Unlit, Lighting::Vertex, Lighting::Surface]);
    material.emboss = if dice.chance(0.6) { dice.float(0.0, 3.0) } else { 0.0 };
    (material.two_sided, material.fog) = (dice.chance(0.5), dice.chance(0.8));
    material.decal = dice.chance(0.2);
    material
}

fn furnish(dice: &mut Dice, view: &mut View, lights: LightSet) {
    let material = material(dice);
    let (reach, count) = dice.pick(&[(0.03, 600), (0.3, 60), (2.0, 6), (20.0, 2)]);
    let (shaded, repeats) = (dice.chance(0.5), dice.pick(&[0.2, 2.0, 50.0]));
    let triangle = |dice: &mut Dice| {
        let (middle, color) = (dice.vec3(-2.0, 2.0), dice.vec4(0.2, 1.5));
        [(); 3].map(|()| {
            Vertex::new(middle + dice.vec3(-reach, reach), dice.vec2(-repeats, repeats))
                .with_normal(dice.vec3(-1.0, 1.0))
                .with_color(if shaded { dice.vec4(0.0, 2.0) } else { color })
        })
    };
    match dice.count(0, 4) {
        0 => (0..count).for_each(|_| view.triangle(&material, triangle(dice))),
        1 => {
            let mut billboard = Billboard::new(dice.vec3(-2.0, 2.0), dice.vec2(0.0, 3.0));
            (billboard.angle, billboard.color) = (dice.float(0.0, 7.0), dice.vec4(0.0, 2.0));
            billboard.axis = dice.chance(0.3).then(|| dice.vec3(-1.0, 1.0));
            view.billboard(&material, billboard);
        }
        2 => {
            let [corners, uv]: [[Vec2; 2]; 2] =
                [(); 2].map(|()| [(); 2].map(|()| dice.vec2(-1.0, 3.0)));
            view.rectangle(&material, corners, uv, dice.vec4(0.0, 1.5));
        }
        _ => {
            let vertices: Vec<_> = (0..count).flat_map(|_| triangle(dice)).collect();
            let mut indices: Vec<_> = (0..3 * count).collect();
            indices.extend([(); 6].map(|()| dice.count(0, 3 * count - 1)));
            let mesh = Mesh::new(&vertices, &indices).unwrap();
            let draw = view.mesh(&mesh, &material, transform(dice, Vec3::ZERO));
            if dice.chance(0.5) {
                draw.tint(dice.vec4(0.0, 2.0)).lights(lights);
            }
        }
    }
}

/// The share of frames that show more than their background.
fn share_with_detail(seeds: u64, awkwardness: f32) -> f32 {
    let mut detailed = 0;
    cases(seeds, |dice| {
        dice.awkwardness = awkwardness;
        let size = UVec2::new(dice.count(1, 200), dice.count(1, 100));
        let picture = draw(&random_frame(dice, size), size);
        detailed += u32::from(picture.count(picture.pixels[0]) < picture.pixels.len());
    });
    detailed as f32 / seeds as f32
}

#[test]
fn sensible_frames_are_the_same_everywhere() {
    assert!(share_with_detail(200, 0.0) > 0.9);
}

#[test]
fn frames_with_a_few_senseless_numbers_are_the_same_everywhere() {
    assert!(share_with_detail(400, 0.01) > 0.8);
}

#[test]
fn frames_with_many_senseless_numbers_are_the_same_everywhere() {
    assert!(share_with_detail(600, 0.08) > 0.3);
}

#[test]
fn a_renderer_and_a_frame_keep_nothing_of_the_pictures_before() {
    for backend in Backend::available() {
        let (mut renderer, mut reused) = (Renderer::new(backend, 1).unwrap(), Frame::new());
        for seed in 0..60 {
            let dice = || {
                let mut dice = Dice::new(seed);
                dice.awkwardness = 0.005;
                dice
            };
            let size = SIZE / (1 + seed as u32 % 3);
            reused.clear();
            compose(&mut dice(), size, &mut reused);
            let again = Picture::guarded(size, |target| _ = renderer.render(&reused, target));
            let (mut fresh, frame) =
                (Renderer::new(backend, 1).unwrap(), random_frame(&mut dice(), size));
            let afresh = Picture::guarded(size, |target| _ = fresh.render(&frame, target));
            assert!(again == afresh, "{backend}, seed {seed}");
        }
    }
}
