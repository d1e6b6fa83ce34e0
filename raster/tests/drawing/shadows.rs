//! Cast shadows, against tracing a ray to the light.

use crate::prelude::*;

const AMBIENT: Vec3 = Vec3::new(0.2, 0.3, 0.4);
const LIGHT: Vec3 = Vec3::new(0.7, 0.6, 0.3);
const WALL_DEPTH: f32 = 8.0;

/// A square of side 2 that faces the camera.
fn card() -> Mesh {
    let corners = SQUARE.map(|uv| Vertex::new(((uv - 0.5) * Vec2::new(2.0, -2.0)).extend(0.0), uv));
    Mesh::new(&corners, &[0, 1, 2, 0, 2, 3]).unwrap()
}

fn lit_wall(view: &mut View, lighting: Lighting) {
    view.ambient(AMBIENT)
        .quad(&Material::default().with_lighting(lighting), wall(WALL_DEPTH, Vec4::ONE));
}

/// Requires the ambient light alone where a ray toward the light meets a [`card`] at `center`, and
/// `unshadowed` where it does not. Near the card's edge anything may be.
#[track_caller]
fn assert_shadow(
    picture: &Picture,
    unshadowed: &Picture,
    center: Vec3,
    toward_light: impl Fn(Vec3) -> Vec3,
) {
    let outside = |pixel| {
        let at = point(pixel, WALL_DEPTH);
        let crossing = at + toward_light(at) * ((center.z - at.z) / toward_light(at).z);
        (crossing - center).abs().max_element() - 1.0
    };
    picture.assert_near(2.0, |pixel| match outside(pixel) {
        ..-0.15 => Some(AMBIENT * 255.0),
        0.15.. => Some(rgb(unshadowed.at(pixel.as_uvec2()))),
        _ => None,
    });
    assert!(picture.coordinates().filter(|at| outside(at.as_vec2()) < -0.15).count() > 200);
}

#[test]
fn the_sun_is_blocked_where_a_ray_meets_a_caster() {
    cases(12, |rng| {
        let (toward, center) = (rng.vec2(-0.6, 0.6).extend(1.0), rng.vec2(-1.0, 1.0).extend(-6.0));
        let lighting = rng.pick(&[Lighting::Vertex, Lighting::Surface]);
        let [unshadowed, picture] = [false, true].map(|casts| {
            scene(|view| {
                view.sun(toward, LIGHT).shadow(Shadow::of_sun(toward, Vec3::NEG_Z * 8.0, 6.0, 512));
                lit_wall(view, lighting);
                if casts {
                    view.caster(&card(), &plain(Blend::Opaque), Mat4::from_translation(center));
                }
            })
        });
        assert_shadow(&picture, &unshadowed, center, |_| toward);
    });
}

#[test]
fn a_spotlight_is_blocked_where_a_ray_meets_a_caster() {
    cases(12, |rng| {
        let (lamp, center) = (rng.vec2(-2.0, 2.0).extend(0.0), rng.vec2(-0.5, 0.5).extend(-6.0));
        let spot = Light::point(lamp, LIGHT, 30.0).with_cone(center - lamp, 0.5, 0.8);
        let [unshadowed, picture] = [false, true].map(|casts| {
            scene(|view| {
                let set = view.light(spot);
                view.shadow(Shadow::of_spotlight(
                    &spot,
                    if casts { set } else { LightSet::NONE },
                    512,
                ));
                view.caster(&card(), &plain(Blend::Opaque), Mat4::from_translation(center));
                lit_wall(view, Lighting::Surface);
            })
        });
        assert_shadow(&picture, &unshadowed, center, |at| lamp - at);
    });
}

/// The middle pixel of a wall, behind a card of this material.
fn behind(material: &Material, tint: Option<Vec3>, add_wall: impl Fn(&mut View)) -> Vec3 {
    let picture = scene(|view| {
        let mut shadow = Shadow::of_sun(Vec3::Z, Vec3::NEG_Z * 8.0, 6.0, 256);
        shadow.tint = tint;
        view.sun(Vec3::Z, LIGHT).shadow(shadow);
        view.caster(&card(), material, Mat4::from_translation(Vec3::NEG_Z * 6.0));
        add_wall(view);
    });
    rgb(picture.at(MIDDLE)) / 255.0
}

#[test]
fn only_what_is_solid_casts_and_only_what_is_lit_receives() {
    let (lit, solid) = (|view: &mut View| lit_wall(view, Lighting::Surface), &plain(Blend::Opaque));
    let masked = |alpha| {
        Image::new((2, 2), |_, _| [alpha; 4])
            .material(Sampler::default())
            .with_blend(Blend::Mask(0.5))
    };
    let opted_out = |view: &mut View| {
        let (material, place) =
            (Material::default().with_lighting(Lighting::Surface), Vec3::NEG_Z * 8.0);
        view.ambient(AMBIENT)
            .mesh(&card(), &material, Mat4::from_translation(place))
            .receives_shadows(false);
    };
    for (found, wanted) in [
        (behind(&masked(129), None, lit), AMBIENT),
        (behind(&masked(100), None, lit), AMBIENT + LIGHT),
        (behind(&plain(Blend::Alpha), None, lit), AMBIENT + LIGHT),
        (behind(solid, Some(Vec3::X * 0.5), lit), (AMBIENT + LIGHT) * Vec3::X * 0.5),
        (behind(solid, Some(Vec3::ZERO), |view| lit_wall(view, Lighting::Unlit)), Vec3::ONE),
        (behind(solid, Some(Vec3::ZERO), opted_out), AMBIENT + LIGHT),
    ] {
        assert!(found.abs_diff_eq(wanted, 0.01), "{found}, not {wanted}");
    }
}

#[test]
fn a_surface_does_not_shadow_itself_at_any_slant() {
    let slope = Mesh::new(&Slope::quad(|it| it), &[0, 1, 2, 0, 2, 3]).unwrap();
    let material = two_sided(Material::default().with_lighting(Lighting::Surface));
    cases(30, |rng| {
        let toward = rng.vec3(-1.0, 1.0);
        let [without, with] = [0, 1].map(|shadows| {
            scene(|view| {
                view.sun(toward, Vec3::ONE).mesh(&slope, &material, Mat4::IDENTITY);
                view.caster(&slope, &material, Mat4::IDENTITY);
                (0..shadows).for_each(|_| {
                    _ = view.shadow(Shadow::of_sun(toward, Vec3::NEG_Z * 6.0, 8.0, 128))
                });
            })
        });
        with.assert_near(2.0, |at| Some(rgb(without.at(at.as_uvec2()))));
    });
}

#[test]
fn a_spotlight_of_any_range_takes_only_its_own_light_from_a_lightmap() {
    let mut material = Material::default().with_lighting(Lighting::Surface);
    let baked = BakedLight { color: AMBIENT, direction: Vec3::ZERO };
    material.lightmap = Lightmap::new(1, 1, &[baked]).ok();
    for range in [30.0, 1e4, f32::INFINITY] {
        let spot = Light::point(Vec3::ZERO, LIGHT, range).with_cone(Vec3::NEG_Z, 0.5, 0.8);
        let picture = scene(|view| {
            let set = view.ambient(Vec3::ONE).light(spot);
            view.shadow(Shadow::of_spotlight(&spot, set, 512));
            view.caster(&card(), &plain(Blend::Opaque), Mat4::from_translation(Vec3::NEG_Z * 6.0));
            view.quad(&material, wall(WALL_DEPTH, Vec4::ONE));
        });
        let found = rgb(picture.at(MIDDLE)) / 255.0;
        assert!(found.abs_diff_eq(AMBIENT, 0.015), "{found} with a range of {range}");
    }
}
