//! Lights, by vertex and by surface, against their documented formula.

use crate::prelude::*;

const LIT: [Lighting; 2] = [Lighting::Vertex, Lighting::Surface];
const ALBEDO: Vec3 = Vec3::new(0.9, 0.7, 0.8);

#[derive(Clone, Copy)]
struct Lamp {
    position: Vec3,
    color: Vec3,
    range: f32,
}

fn diffuse(cosine: f32) -> f32 {
    cosine.max(0.0) * (2.0 - cosine)
}

impl Lamp {
    fn over_slope(rng: &mut Rng, brightness: f32) -> Self {
        let foot = Slope::point(rng.vec2(0.0, 1.0) * SIZE.as_vec2());
        let position = foot + Slope::normal() * rng.float(2.5, 4.0);
        Self { position, color: rng.vec3(0.0, brightness), range: rng.float(5.0, 9.0) }
    }

    fn light(self) -> Light {
        Light::point(self.position, self.color, self.range)
    }

    fn on_slope(self, at: Vec3) -> Vec3 {
        let to_light = self.position - at;
        let fade = (1.0 - to_light.length_squared() / (self.range * self.range)).max(0.0);
        self.color * fade * fade * diffuse(to_light.normalize().dot(Slope::normal()))
    }
}

/// The slope as a mesh that `placement` puts in its place. To be lit by vertex, it has a vertex on
/// the centre of every pixel.
fn slope(lighting: Lighting, placement: Mat4) -> Mesh {
    let (cells, step) =
        if lighting == Lighting::Vertex { (SIZE.x + 1, 1) } else { (1, SIZE.x + 1) };
    let normal = placement.transpose().transform_vector3(Slope::normal());
    let inverse = placement.inverse();
    let vertex = |index: u32| {
        let pixel = (UVec2::new(index % (cells + 1), index / (cells + 1)) * step).as_vec2() - 0.5;
        let at = inverse.transform_point3(Slope::point(pixel));
        Vertex::new(at, Vec2::ZERO).with_normal(normal).with_color(ALBEDO.extend(1.0))
    };
    let vertices: Vec<_> = (0..(cells + 1) * (cells + 1)).map(vertex).collect();
    let quad =
        |cell| [0, cells + 1, cells + 2, 0, cells + 2, 1].map(|step| cell + cell / cells + step);
    Mesh::new(&vertices, &(0..cells * cells).flat_map(quad).collect::<Vec<_>>()).unwrap()
}

fn lit(lighting: Lighting, add_lights: impl FnOnce(&mut View) -> LightSet) -> Picture {
    let material = Material::default().with_lighting(lighting);
    scene(|view| {
        let lights = add_lights(view);
        view.mesh(&slope(lighting, Mat4::IDENTITY), &material, Mat4::IDENTITY).lights(lights);
    })
}

/// A surface is lit at the corners of square cells, each of which takes the best plane.
fn best_plane(at: impl Fn(Vec2) -> Vec3, pixel: Vec2, side: f32) -> Vec3 {
    let (corner, share) = ((pixel / side).floor() * side, (pixel / side).fract());
    let [a, b, c, d] = SQUARE.map(|offset| at(corner + offset * side));
    let slopes = (c + d - a - b) * (share.x - 0.5) + (b + c - a - d) * (share.y - 0.5);
    ((a + b + c + d) / 4.0 + slopes / 2.0).max(Vec3::ZERO)
}

#[track_caller]
fn assert_lit(picture: &Picture, lighting: Lighting, light: impl Fn(Vec3) -> Vec3) {
    let at = |pixel| light(Slope::point(pixel)) * ALBEDO * 255.0;
    picture.assert_near(1.0, |pixel| {
        Some(if lighting == Lighting::Surface { best_plane(at, pixel, 4.0) } else { at(pixel) })
    });
}

#[test]
fn the_ambient_light_and_the_sun_add_up() {
    cases(20, |rng| {
        let (ambient, toward, sun) = (rng.vec3(0.0, 0.5), rng.vec3(-3.0, 3.0), rng.vec3(0.0, 1.0));
        let expected = ambient + sun * diffuse(toward.normalize().dot(Slope::normal()));
        for lighting in LIT {
            let picture = lit(lighting, |view| {
                view.ambient(ambient).sun(toward, sun);
                LightSet::NONE
            });
            assert_lit(&picture, lighting, |_| expected);
        }
    });
}

#[test]
fn without_light_only_unlit_surfaces_show() {
    LIT.into_iter().for_each(|lighting| lit(lighting, |_| LightSet::ALL).assert_is(|_| 0));
    let lamp = Lamp::over_slope(&mut Rng::new(0), 1.0);
    assert_lit(&lit(Lighting::Unlit, |view| view.light(lamp.light())), Lighting::Unlit, |_| {
        Vec3::ONE
    });
}

#[test]
fn coloured_point_lights_add_up() {
    cases(12, |rng| {
        let count = rng.pick(&[1, 3, 16, LightSet::CAPACITY]);
        let lamps: Vec<_> = (0..count).map(|_| Lamp::over_slope(rng, 3.0 / count as f32)).collect();
        for lighting in LIT {
            let picture = lit(lighting, |view| {
                lamps.iter().fold(LightSet::NONE, |set, lamp| set | view.light(lamp.light()))
            });
            assert_lit(&picture, lighting, |at| lamps.iter().map(|lamp| lamp.on_slope(at)).sum());
            assert!(picture.count(0) < PIXELS * 3 / 4);
        }
    });
}

#[test]
fn a_tall_view_is_lit_in_cells_of_eight_pixels() {
    let stretch = UVec2::new(1, 8);
    cases(4, |rng| {
        let lamp = Lamp::over_slope(rng, 1.0);
        let frame = frame_of(SIZE * stretch, camera(), |view| {
            view.light(lamp.light());
            let material = Material::default().with_lighting(Lighting::Surface);
            view.mesh(&slope(Lighting::Surface, Mat4::IDENTITY), &material, Mat4::IDENTITY);
        });
        let at = |pixel| lamp.on_slope(Slope::point(pixel / stretch.as_vec2())) * ALBEDO * 255.0;
        draw(&frame, SIZE * stretch).assert_near(1.25, |pixel| Some(best_plane(at, pixel, 8.0)));
    });
}

#[test]
fn a_light_behind_a_surface_does_not_reach_it() {
    let behind = Slope::point(MIDDLE.as_vec2()) - Slope::normal();
    for lighting in LIT {
        lit(lighting, |view| view.light(Light::point(behind, Vec3::ONE, 50.0))).assert_is(|_| 0);
    }
}

#[test]
fn a_spotlight_is_full_within_its_inner_cone_and_dark_past_its_outer() {
    let lamp = Lamp { position: Vec3::ZERO, color: Vec3::ONE, range: 30.0 };
    let (aim, inner, outer) = (Vec3::new(0.3, 0.0, -3.0), 0.15, 0.4);
    for lighting in LIT {
        let picture = lit(lighting, |view| view.light(lamp.light().with_cone(aim, inner, outer)));
        assert_lit(&picture, lighting, |at| {
            let cosine = at.normalize().dot(aim.normalize());
            let share = ((cosine - outer.cos()) / (inner.cos() - outer.cos())).clamp(0.0, 1.0);
            lamp.on_slope(at) * share * share
        });
    }
}

#[test]
fn a_draw_takes_only_the_lights_of_its_set() {
    let rng = &mut Rng::new(3);
    let lamps = [(); 3].map(|()| Lamp::over_slope(rng, 1.0));
    for lighting in LIT {
        let picture = lit(lighting, |view| {
            let [first, _, third] = lamps.map(|lamp| view.light(lamp.light()));
            first | third
        });
        assert_lit(&picture, lighting, |at| lamps[0].on_slope(at) + lamps[2].on_slope(at));
    }
}

#[test]
fn lights_that_are_not_finite_or_too_many_are_left_out() {
    let lamp = Lamp::over_slope(&mut Rng::new(0), 1.0);
    let picture = lit(Lighting::Surface, |view| {
        assert_eq!(view.light(Light::point(Vec3::NAN, Vec3::ONE, 9.0)), LightSet::NONE);
        assert_eq!(view.light(Light::point(Vec3::ZERO, Vec3::INFINITY, 9.0)), LightSet::NONE);
        for _ in 0..LightSet::CAPACITY {
            assert_ne!(view.light(Lamp { color: Vec3::ZERO, ..lamp }.light()), LightSet::NONE);
        }
        assert_eq!(view.light(lamp.light()), LightSet::NONE);
        LightSet::ALL
    });
    picture.assert_is(|_| 0);
}

#[test]
fn light_does_not_depend_on_where_the_world_or_the_model_has_its_axes() {
    cases(10, |rng| {
        let mut placement = |scale: Vec3| {
            let turn = Quat::from_vec4(rng.vec4(-1.0, 1.0)).normalize();
            Mat4::from_scale_rotation_translation(scale, turn, rng.vec3(-9.0, 9.0))
        };
        let (to_world, model) = (placement(Vec3::ONE), placement(Vec3::new(0.5, 1.0, 3.0)));
        let (lamp, sun) = (Lamp::over_slope(rng, 1.0), Vec3::new(0.0, 0.6, 0.8));
        let mut camera = camera();
        camera.world_to_view = to_world.inverse();
        for lighting in LIT {
            let picture = scene_from(camera, |view| {
                view.sun(to_world.transform_vector3(sun), Vec3::splat(0.4));
                view.light(
                    Lamp { position: to_world.transform_point3(lamp.position), ..lamp }.light(),
                );
                let material = Material::default().with_lighting(lighting);
                view.mesh(&slope(lighting, model), &material, to_world * model);
            });
            assert_lit(&picture, lighting, |at| {
                lamp.on_slope(at) + 0.4 * diffuse(sun.dot(Slope::normal()))
            });
        }
    });
}

#[test]
fn light_brightens_a_texture_nearly_fourfold_and_no_more() {
    let grey = Image::new((1, 1), |_, _| [50; 4]).material(Default::default());
    for (lighting, ambient) in
        LIT.into_iter().flat_map(|lighting| [(lighting, 3.9), (lighting, 1e9)])
    {
        scene(|view| {
            view.ambient(Vec3::splat(ambient));
            view.quad(&grey.clone().with_lighting(lighting), wall(2.0, Vec4::ONE));
        })
        .assert_near(1.0, |_| Some(rgb(0x32_3232) * 3.9));
    }
}
