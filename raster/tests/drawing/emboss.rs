//! Emboss bump mapping in one pass, against the classic three.

use crate::prelude::*;

const TEXELS: u32 = 32;
const LONGEST_SHIFT: f32 = 2.0;
const DEPTH: f32 = 4.0;
const WRAP: [Wrap; 2] = [Wrap::Repeat; 2];

fn stones(height: impl Fn(Vec2) -> f32) -> Image {
    Image::new((TEXELS, TEXELS), |x, y| {
        let height = height(Vec2::new(x as f32, y as f32) * TAU / TEXELS as f32);
        [150 + (x % 8) as u8, 120 + (y % 8) as u8, 90, (height * 255.0) as u8]
    })
}

fn bumps(at: Vec2) -> f32 {
    0.5 + 0.25 * (3.0 * at.x).sin() + 0.25 * (2.0 * at.y + at.x).sin()
}

/// A wall that faces the camera, and the directions on it in which `u` and `v` grow.
#[derive(Clone, Copy)]
struct Wall([Vec3; 2]);

const WALLS: [Wall; 4] = [
    Wall([Vec3::X, Vec3::NEG_Y]),
    Wall([Vec3::NEG_X, Vec3::NEG_Y]),
    Wall([Vec3::Y, Vec3::X]),
    Wall([Vec3::new(0.6, 0.8, 0.0), Vec3::new(-0.8, 0.6, 0.0)]),
];

impl Wall {
    fn along(self, vector: Vec3) -> Vec2 {
        self.0.map(|axis| axis.dot(vector)).into()
    }

    fn uv(self, at: Vec3) -> Vec2 {
        self.along(at) / 2.0
    }

    fn draw(self, image: &Image, emboss: f32, add_lights: &dyn Fn(&mut View)) -> Picture {
        let mut material = image.material(Sampler::default()).with_lighting(Lighting::Surface);
        material.emboss = emboss;
        let corners =
            wall(DEPTH, Vec4::ONE).map(|at| Vertex::new(at.position, self.uv(at.position)));
        scene(|view| {
            add_lights(view);
            view.quad(&material, corners);
        })
    }

    /// How far one pass is from three. `toward_light` gives a unit vector for each point.
    fn error(self, add_lights: &dyn Fn(&mut View), toward_light: impl Fn(Vec3) -> Vec3) -> f32 {
        let image = stones(bumps);
        let lit_texture = self.draw(&image, 0.0, add_lights);
        let height = |uv| image.bilinear(uv, WRAP).w / 255.0;
        let three_passes = |pixel: Vec2| {
            let at = point(pixel, DEPTH);
            let shift = self.along(toward_light(at)) * LONGEST_SHIFT / TEXELS as f32;
            let first = height(self.uv(at)) / 2.0;
            let second = first + (1.0 - height(self.uv(at) + shift)) / 2.0;
            Some(rgb(lit_texture.at(pixel.as_uvec2())) * 2.0 * second)
        };
        self.draw(&image, LONGEST_SHIFT, add_lights).error(three_passes).0
    }
}

/// One pass matches three, and would not if the shift went any other way.
#[track_caller]
fn check(add_lights: &dyn Fn(&mut View), toward_light: impl Fn(Vec3) -> Vec3) {
    for wall in WALLS {
        let error = wall.error(add_lights, &toward_light);
        assert!(error < 3.0, "off by {error}");
        for wrong in
            [Vec3::new(-1.0, 1.0, 1.0), Vec3::new(1.0, -1.0, 1.0), Vec3::NEG_ONE, Vec3::ZERO]
        {
            let error = wall.error(add_lights, |at| toward_light(at) * wrong);
            assert!(error > 10.0, "times {wrong}, off by only {error}");
        }
    }
}

#[test]
fn one_pass_matches_three_under_the_sun() {
    let sun = Vec3::new(-0.6, 0.5, 0.5).normalize();
    check(&|view| _ = view.sun(sun, Vec3::ONE), |_| sun);
}

#[test]
fn one_pass_matches_three_under_a_point_light() {
    let lamp = Vec3::new(0.5, 0.2, 1.5 - DEPTH);
    check(&|view| _ = view.light(Light::point(lamp, Vec3::ONE, 12.0)), |at| {
        (lamp - at).normalize()
    });
}

#[test]
fn ambient_light_shortens_the_shift_in_proportion() {
    let sun = Vec3::new(-0.6, 0.6, 0.5).normalize();
    let direct = 0.8 * sun.z * (2.0 - sun.z);
    let add_lights =
        |view: &mut View| _ = view.ambient(Vec3::splat(0.4)).sun(sun, Vec3::splat(0.8));
    check(&add_lights, |_| sun * direct / (direct + 0.4));
}

#[test]
fn a_flat_wall_is_unchanged() {
    let add_lights = |view: &mut View| _ = view.sun(Vec3::new(1.0, 0.5, 0.4), Vec3::ONE);
    for height in [0.0, 0.5, 1.0] {
        let image = stones(|_| height);
        let smooth = WALLS[0].draw(&image, 0.0, &add_lights);
        WALLS[0]
            .draw(&image, LONGEST_SHIFT, &add_lights)
            .assert_near(0.0, |at| Some(rgb(smooth.at(at.as_uvec2()))));
    }
}

#[test]
fn the_side_of_a_ridge_that_faces_the_light_is_the_brighter() {
    let ridges = stones(|at| 0.5 - 0.5 * at.x.cos());
    let picture = WALLS[0]
        .draw(&ridges, LONGEST_SHIFT, &|view| _ = view.sun(Vec3::new(1.0, 0.0, 1.0), Vec3::ONE));
    // A crest lies 32 pixels to the right of the middle.
    let [left, right] = [16, 48].map(|x| rgb(picture.at((MIDDLE.x + x, MIDDLE.y))).z);
    assert!(right > 1.2 * left, "{left} on the left and {right} on the right");
}
