//! What hides what, and which side of a triangle shows.

use crate::prelude::*;

const SOLIDS: [Blend; 2] = [Blend::Opaque, Blend::Mask(0.5)];

#[test]
fn the_nearest_of_many_crossing_triangles_shows() {
    cases(30, |rng| {
        let triangles: Vec<_> = (1..=rng.pick(&[8, 40, 200]))
            .map(|color: u32| {
                let (middle, reach) =
                    (rng.vec2(0.0, 1.0) * SIZE.as_vec2(), rng.pick(&[9.0, 60.0, 400.0]));
                let pixels = [(); 3].map(|()| (middle + rng.vec2(-reach, reach)).round() + 0.25);
                (pixels, rng.vec3(2.0, 20.0), color, rng.pick(&SOLIDS))
            })
            .collect();
        let picture = scene(|view| {
            for &(pixels, depths, color, blend) in &triangles {
                let corner = |n: usize| Vertex::new(point(pixels[n], depths[n]), Vec2::ZERO);
                let corners = [0, 1, 2].map(|n| corner(n).with_color(color_of(color)));
                view.triangle(&two_sided(plain(blend)), corners);
            }
        });
        picture.assert_near(0.0, |at| {
            let mut hits = vec![(0.0, 0)];
            for &(pixels, depths, color, _) in &triangles {
                let [a, b, c] = pixels.map(|pixel| pixel - at);
                let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                let weights = areas / areas.element_sum();
                if weights.min_element() == 0.0 {
                    return None;
                } else if weights.is_finite() && weights.min_element() > 0.0 {
                    hits.push((weights.dot(depths.recip()), color));
                }
            }
            hits.sort_by(|a, b| b.0.total_cmp(&a.0));
            let close_call = hits.get(1).is_some_and(|second| second.0 > hits[0].0 * 0.9999);
            (!close_call).then(|| rgb(hits[0].1))
        });
    });
}

#[test]
fn a_far_mask_shows_through_a_gap_of_one_pixel_in_many_near_ones() {
    cases(20, |rng| {
        let gap = UVec2::new(rng.uint(0, SIZE.x - 1), rng.uint(0, SIZE.y - 1));
        let (from, to, end) = (gap.as_vec2(), (gap + 1).as_vec2(), SIZE.as_vec2());
        let round_gap = [
            [Vec2::ZERO, end.with_x(from.x)],
            [Vec2::ZERO, end.with_y(from.y)],
            [to.with_y(0.0), end],
            [to.with_x(0.0), end],
        ];
        let picture = scene(|view| {
            view.quad(&plain(Blend::Mask(0.5)), wall(30.0, color_of(BLUE)));
            for corners in round_gap.repeat(3) {
                let depth = rng.float(2.0, 20.0);
                view.quad(&plain(rng.pick(&SOLIDS)), rectangle(corners, depth, color_of(RED)));
            }
        });
        picture.assert_is(|at| if at == gap { BLUE } else { RED });
    });
}

#[test]
fn the_first_of_two_coplanar_surfaces_wins() {
    for first in SOLIDS {
        for second in [first, Blend::Mask(0.5), Blend::Alpha, Blend::Add] {
            scene(|view| {
                view.quad(&plain(first), Slope::quad(|vertex| vertex.with_color(color_of(RED))));
                view.quad(&plain(second), Slope::quad(|vertex| vertex.with_color(color_of(GREEN))));
            })
            .assert_is(|_| RED);
        }
    }
}

#[test]
fn depth_stays_precise_far_away() {
    for depth in [1.0, 1e3, 1e9] {
        scene(|view| {
            for (farther, color) in [(1.00002, RED), (1.0, GREEN), (1.00001, BLUE)] {
                view.quad(&plain(Blend::Opaque), wall(depth * farther, color_of(color)));
            }
        })
        .assert_is(|_| GREEN);
    }
}

#[test]
fn a_decal_shows_on_its_surface_but_not_through_a_nearer_one() {
    for blend in [Blend::Opaque, Blend::Mask(0.5), Blend::Alpha] {
        let mut decal = plain(blend);
        decal.decal = true;
        let place = |corner: Vec2| Slope::point(corner * Vec2::new(90.0, 50.0) + 13.0);
        let corners = SQUARE.map(|uv| Vertex::new(place(uv), uv).with_color(color_of(GREEN)));
        for (lift, color) in [(1.0, GREEN), (0.995, WHITE)] {
            let picture = scene(|view| {
                let surface = Slope::quad(|vertex| Vertex::new(vertex.position * lift, vertex.uv));
                view.quad(&plain(Blend::Opaque), surface);
                view.quad(&decal, corners);
            });
            picture.assert_is(|at| if within(at, (13, 13), (103, 63)) { color } else { WHITE });
        }
    }
}

#[test]
fn the_near_and_far_planes_cut_a_surface() {
    let mut camera = camera();
    (camera.near, camera.far) = (3.1, 6.3);
    for blend in [Blend::Opaque, Blend::Mask(0.5), Blend::Add] {
        let picture =
            scene_from(camera, |view| view.quad(&plain(blend), Slope::quad(|vertex| vertex)));
        picture.assert_near(0.0, |at| {
            let depth = -Slope::point(at).z;
            let clear = (depth - camera.near).abs().min((depth - camera.far).abs()) > 0.002;
            clear.then(|| rgb(if (camera.near..camera.far).contains(&depth) { WHITE } else { 0 }))
        });
    }
}

#[test]
fn what_is_behind_the_eye_or_too_near_is_not_drawn() {
    for (depth, shown) in [(-2.0, 0), (0.0, 0), (NEAR * 0.99, 0), (NEAR * 1.01, PIXELS)] {
        let picture =
            scene(|view| view.quad(&two_sided(plain(Blend::Opaque)), wall(depth, color_of(RED))));
        assert_eq!(picture.count(RED), shown, "at {depth}");
    }
}

#[test]
fn only_front_faces_show_however_they_are_mirrored() {
    let (same, mirror) = (Mat4::IDENTITY, Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
    let (front, back) = ([0, 1, 2, 0, 2, 3], [0, 2, 1, 0, 3, 2]);
    for (transform, pose) in [(same, same), (mirror, same), (same, mirror), (mirror, mirror)] {
        for (indices, both_sides, shown) in
            [(front, false, PIXELS), (back, false, 0), (back, true, PIXELS)]
        {
            // The larger wall has to be clipped.
            for width in [1.0, 500.0] {
                let mesh = Mesh::new(&wall(2.0, color_of(RED)), &indices).unwrap();
                let (mut camera, mut material) = (camera(), plain(Blend::Opaque));
                (camera.world_to_view, material.two_sided) = (pose, both_sides);
                let transform = transform * Mat4::from_scale(Vec3::new(width, width, 1.0));
                let picture = scene_from(camera, |view| _ = view.mesh(&mesh, &material, transform));
                assert_eq!(picture.count(RED), shown);
            }
        }
    }
}

#[test]
fn a_triangle_from_behind_the_eye_to_past_the_far_plane_shows_between_them() {
    let corners = [(0.0, 5.0), (900.0, -99.0), (-900.0, -99.0)];
    let corners = corners.map(|(x, z)| Vertex::new(Vec3::new(x, -1.0, z), Vec2::ZERO));
    let mut camera = camera();
    camera.far = 16.0;
    let mut frame = frame_of(SIZE, camera, |view| view.triangle(&plain(Blend::Opaque), corners));
    for picture in [draw(&frame, SIZE), draw_draft(&mut frame, SIZE)] {
        picture.assert_is(|at| if at.y >= MIDDLE.y + 8 { WHITE } else { 0 });
    }
}
