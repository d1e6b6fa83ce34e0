//! A mesh covers each pixel exactly once: no crack, and no double blend.

use crate::prelude::*;

pub const ONCE: u32 = 0x10_2030;

/// The square from -1 to 1 in `cells` by `cells` quads, with its inner vertices jostled.
pub fn grid_mesh(rng: &mut Rng, cells: u32, place: impl Fn(Vec2) -> Vec3) -> Mesh {
    let (side, mut vertices, mut indices) = (cells + 1, Vec::new(), Vec::new());
    for index in 0..side * side {
        let (x, y) = (index % side, index / side);
        let inner = x % cells != 0 && y % cells != 0;
        let at = Vec2::new(x as f32, y as f32) + rng.vec2(-0.2, 0.2) * f32::from(inner);
        let position = place(at / cells as f32 * 2.0 - 1.0);
        vertices.push(Vertex::new(position, at).with_color(color_of(ONCE)));
        if x < cells && y < cells {
            let mut quad = [index, index + side, index + side + 1, index + 1];
            quad.rotate_left(rng.uint(0, 3) as usize);
            indices.extend([0, 1, 2, 0, 2, 3].map(|corner| quad[corner]));
        }
    }
    Mesh::new(&vertices, &indices).unwrap()
}

#[test]
fn a_flat_mesh_covers_each_pixel_once() {
    cases(120, |rng| {
        let (cells, radius) = (rng.pick(&[1, 3, 20, 70]), rng.pick(&[90.0, 900.0, 3e4, 1e6]));
        let turn = Vec2::from_angle(rng.float(0.0, 7.0)) * radius;
        let mesh = grid_mesh(rng, cells, |at| (SIZE.as_vec2() / 2.0 + turn.rotate(at)).extend(0.0));
        overlay(SIZE, |view| _ = view.mesh(&mesh, &plain(Blend::Add), Mat4::IDENTITY))
            .assert_is(|_| ONCE);
    });
}

#[test]
fn a_mesh_with_its_vertices_on_pixel_centres_covers_each_pixel_once() {
    cases(20, |rng| {
        let cells = rng.pick(&[5, 17, 30]);
        let mesh = grid_mesh(rng, cells, |at| (((at + 0.9) * 90.0).floor() + 0.5).extend(0.0));
        overlay(SIZE, |view| _ = view.mesh(&mesh, &plain(Blend::Add), Mat4::IDENTITY))
            .assert_is(|_| ONCE);
    });
}

#[test]
fn a_mesh_in_perspective_covers_each_pixel_once() {
    cases(20, |rng| {
        let cells = rng.pick(&[2, 9, 40, 150]);
        let mesh = grid_mesh(rng, cells, |at| Slope::point((at * 0.55 + 0.5) * SIZE.as_vec2()));
        for blend in [Blend::Add, Blend::Opaque, Blend::Mask(0.5)] {
            scene(|view| _ = view.mesh(&mesh, &plain(blend), Mat4::IDENTITY)).assert_is(|_| ONCE);
        }
    });
}

/// Its walls pass behind the eye, through the near plane and far beyond the guard band.
#[test]
fn a_room_seen_from_within_covers_each_pixel_once() {
    cases(250, |rng| {
        let cells = rng.pick(&[1, 2, 8, 32]);
        let mut walls = Vec::new();
        for axis in 0..3 {
            for side in [-1.0, 1.0] {
                walls.push(grid_mesh(rng, cells, |at| {
                    let mut position = [at.x * side, at.y, side];
                    position.rotate_left(axis);
                    position.into()
                }));
            }
        }
        let mut camera = camera();
        camera.near = rng.pick(&[0.1, 0.01, 0.001]);
        let reach = 1.0 - 1.3 * camera.near;
        let eye = rng.vec3(-1.5, 1.5).clamp(Vec3::splat(-reach), Vec3::splat(reach));
        let turn = Quat::from_vec4(rng.vec4(-1.0, 1.0)).normalize();
        camera.world_to_view = Mat4::from_quat(turn) * Mat4::from_translation(-eye);
        let material = plain(rng.pick(&[Blend::Add, Blend::Add, Blend::Opaque]));
        scene_from(camera, |view| {
            walls.iter().for_each(|wall| _ = view.mesh(wall, &material, Mat4::IDENTITY));
        })
        .assert_is(|_| ONCE);
    });
}

#[test]
fn a_vast_floor_fills_the_picture_below_the_horizon_once() {
    for radius in [1e3, 1e4, 1e5] {
        cases(20, |rng| {
            let cells = rng.pick(&[1, 3]);
            let floor = grid_mesh(rng, cells, |at| Vec3::new(at.x * radius, -1.7, at.y * radius));
            let turn = Mat4::from_rotation_y(rng.float(0.0, 7.0));
            scene(|view| _ = view.mesh(&floor, &plain(Blend::Add), turn))
                .assert_is(|at| if at.y >= MIDDLE.y { ONCE } else { 0 });
        });
    }
}

#[test]
fn a_triangle_with_a_corner_that_is_not_finite_is_left_out_alone() {
    let corners = wall(2.0, color_of(ONCE));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for axis in 0..3 {
            let mut vertices = corners.to_vec();
            vertices.push_mut(corners[0]).position[axis] = bad;
            let mesh =
                Mesh::new(&vertices, &[4, 1, 2, 0, 1, 2, 1, 4, 3, 0, 2, 3, 2, 3, 4]).unwrap();
            scene(|view| _ = view.mesh(&mesh, &two_sided(plain(Blend::Add)), Mat4::IDENTITY))
                .assert_is(|_| ONCE);
        }
    }
}

#[test]
fn an_overlay_survives_a_transform_that_is_not_affine() {
    let corners = SQUARE.map(|uv| Vertex::new((uv * 2.0 - 1.0).extend(0.0), uv));
    let mesh = Mesh::new(&corners, &[0, 1, 2, 0, 2, 3]).unwrap();
    for (slant, w) in [(0.0, 0.0), (0.0, 1e-42), (1.0, 0.0), (1e30, 1.0), (-1e30, 1.0)] {
        let mut transform = Mat4::IDENTITY;
        (transform.x_axis.w, transform.w_axis.w) = (slant, w);
        let picture = overlay(SIZE, |view| _ = view.mesh(&mesh, &plain(Blend::Opaque), transform));
        assert_eq!(picture.count(0) + picture.count(WHITE), PIXELS);
    }
}

#[test]
fn bad_indices_are_refused() {
    let vertices = [Vertex::new(Vec3::ZERO, Vec2::ZERO); 3];
    let error = |vertices, indices| Mesh::new(vertices, indices).unwrap_err();
    assert_eq!(error(&vertices, &[0, 1, 3]), Error::Index(3));
    assert_eq!(error(&vertices, &[0, u32::MAX, 1]), Error::Index(u32::MAX));
    assert_eq!(error(&[], &[0, 0, 0]), Error::Index(0));
    assert_eq!(error(&vertices, &[0, 1, 2, 0]), Error::Length { needed: 6, found: 4 });
}

#[test]
fn an_empty_mesh_draws_nothing() {
    let mesh = Mesh::new(&[], &[]).unwrap();
    scene(|view| _ = view.mesh(&mesh, &plain(Blend::Opaque), Mat4::IDENTITY)).assert_is(|_| 0);
}
