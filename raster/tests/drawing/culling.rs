//! Clustering a mesh, and leaving out what is hidden or out of view, never changes a pixel.

use crate::prelude::*;
use crate::random_frames::{add_lights, material, transform};

/// Enough tiles for a meshlet to lie in one, in a few or in many.
const LARGE: UVec2 = UVec2::new(400, 210);

/// A triangle or a quad.
type Face = Vec<Vertex>;

fn mesh_of(faces: &[Face]) -> Mesh {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for face in faces {
        let corners = &[0, 1, 2, 0, 2, 3][..3 * (face.len() - 2)];
        indices.extend(corners.iter().map(|corner| vertices.len() as u32 + corner));
        vertices.extend(face);
    }
    Mesh::new(&vertices, &indices).unwrap()
}

/// Faces of about `size`, within `reach` of `middle`.
fn heap(rng: &mut Rng, middle: Vec3, reach: f32, size: f32, count: usize) -> Vec<Face> {
    let face = |_| {
        let (first, color) = (middle + rng.vec3(-reach, reach), rng.vec3(0.3, 1.2).extend(0.9));
        let ([across, down], uv) = ([(); 2].map(|()| rng.vec3(-size, size)), rng.vec2(0.0, 1.0));
        let corner = |at: Vec2| Vertex::new(first + across * at.x + down * at.y, uv + at);
        SQUARE.map(|at| corner(at).with_color(color))[..rng.pick(&[3, 4])].to_vec()
    };
    (0..count).map(face).collect()
}

fn wide_camera() -> Camera {
    Camera::perspective(Mat4::IDENTITY, 1.0, 2.0, NEAR, 9.0)
}

/// A mesh of one face is too small to be clustered or culled.
#[test]
fn a_mesh_draws_what_its_faces_do_one_by_one() {
    let mut detailed = 0;
    cases(40, |rng| {
        let mut model = |_| {
            let (reach, size, count) =
                rng.pick(&[(3.0, 4.0, 12), (1.0, 0.3, 400), (0.3, 0.05, 900), (4.0, 0.1, 900)]);
            let middle = rng.vec3(-2.0, 2.0);
            let faces = heap(rng, middle, reach, size, count);
            (faces, material(rng), transform(rng, Vec3::new(0.0, 0.0, -5.0)))
        };
        let (models, seed): (Vec<_>, _) = ((0..8).map(&mut model).collect(), rng.uint(0, 999));
        let orthographic = Camera::orthographic(Mat4::IDENTITY, Vec2::new(8.0, 4.0), 3.0, 8.0);
        let (camera, antialias) =
            (rng.pick(&[wide_camera(), wide_camera(), orthographic]), rng.chance(0.3));
        let [whole, apart] = [usize::MAX, 1].map(|faces_in_mesh| {
            let mut frame = frame_of(LARGE, camera, |view| {
                add_lights(&mut Rng::new(seed.into()), view);
                for (faces, material, transform) in &models {
                    for faces in faces.chunks(faces_in_mesh) {
                        view.mesh(&mesh_of(faces), material, *transform);
                    }
                }
            });
            frame.antialias = antialias;
            draw(&frame, LARGE)
        });
        whole.assert_is(|at| apart.at(at));
        detailed += usize::from(whole.count(0) < whole.pixels.len() * 9 / 10);
    });
    assert!(detailed > 30);
}

/// A texture whose alpha is nowhere zero has no block skipped.
#[test]
fn skipping_the_transparent_blocks_of_a_leaf_loses_no_pixel() {
    let mut shown = 0;
    cases(150, |rng| {
        let size = UVec2::new(rng.pick(&[16, 37, 128, 600]), rng.pick(&[8, 64, 101, 300]));
        let spots: Vec<_> = (0..3).map(|_| rng.vec2(-0.1, 1.0) * size.as_vec2()).collect();
        let spot = rng.vec2(0.02, 0.2) * size.as_vec2() + 1.0;
        let is_solid =
            |at: Vec2| spots.iter().any(|&it| at.cmpge(it).all() && at.cmplt(it + spot).all());
        let mut sampler = Sampler::default().sharpened(rng.pick(&[1, 1, 8]));
        (sampler.trilinear, sampler.mipmaps) = (rng.chance(0.3), rng.chance(0.8));
        sampler.wrap = [(); 2].map(|()| rng.pick(&[Wrap::Repeat, Wrap::Clamp]));
        let (first, turn) = (rng.vec2(-1.0, 0.0), Vec2::from_angle(rng.float(0.0, TAU)));
        let (scale, antialias) = (rng.vec2(0.5, 4.0), rng.chance(0.3));
        let [skipped, whole] = [(0, 0.02), (1, 0.035)].map(|(least, cutoff)| {
            let alpha = |x, y| if is_solid(UVec2::new(x, y).as_vec2()) { 255 } else { least };
            let image = Image::new(size, |x, y| [255, 255, 255, alpha(x, y)]);
            let mut frame = frame_of(SIZE, camera(), |view| {
                let corners = Slope::quad(|mut corner| {
                    corner.uv = first + turn.rotate(corner.uv * scale);
                    corner
                });
                view.quad(&image.material(sampler).with_blend(Blend::Mask(cutoff)), corners);
            });
            frame.antialias = antialias;
            draw(&frame, SIZE)
        });
        assert!(skipped.coordinates().all(|at| skipped.at(at) >= whole.at(at)));
        shown += usize::from(whole.count(WHITE) > 0);
    });
    assert!(shown > 75, "{shown}");
}

#[test]
fn what_a_wall_hides_is_not_drawn() {
    let hidden = mesh_of(&heap(&mut Rng::new(1), Vec3::new(0.0, 0.0, -7.0), 1.5, 0.05, 8000));
    let texture = Image::noise([8, 8], &mut Rng::new(2)).material(Sampler::default());
    for material in [texture.clone(), texture.with_blend(Blend::Mask(0.5))] {
        let drawn = |has_wall| {
            let frame = frame_of(LARGE, wide_camera(), |view| {
                view.mesh(&hidden, &material, Mat4::IDENTITY);
                if has_wall {
                    view.quad(&plain(Blend::Opaque), wall(4.0, color_of(RED)));
                }
            });
            let (mut renderer, mut drawn) = (Renderer::new(Backend::best(), 1).unwrap(), 0);
            Picture::guarded(LARGE, |target| drawn = renderer.render(&frame, target).drawn);
            drawn
        };
        assert!(drawn(false) > 1000);
        assert_eq!(drawn(true), 2);
    }
}

/// Layers of squares in one place, each a mesh or all in one, in the order of their colours.
fn layers(blend: Blend, in_one_mesh: bool) -> Frame {
    let layer = |color| {
        (0..100).map(move |cell| {
            let first = Vec2::new(15.0, 8.2) * UVec2::new(cell % 10, cell / 10).as_vec2();
            rectangle([first, first + Vec2::new(15.0, 8.2)], 2.0, color_of(color)).to_vec()
        })
    };
    let faces: Vec<_> = [RED, GREEN, WHITE, BLUE].into_iter().flat_map(layer).collect();
    frame_of(SIZE, camera(), |view| {
        for faces in faces.chunks(if in_one_mesh { 400 } else { 100 }) {
            view.mesh(&mesh_of(faces), &plain(blend), Mat4::IDENTITY);
        }
    })
}

#[test]
fn the_order_given_settles_ties_and_blending() {
    for in_one_mesh in [true, false] {
        draw(&layers(Blend::Opaque, in_one_mesh), SIZE).assert_is(|_| RED);
        draw(&layers(Blend::Mask(0.99), in_one_mesh), SIZE).assert_is(|_| RED);
        draw(&layers(Blend::Alpha, in_one_mesh), SIZE).assert_is(|_| BLUE);
        draw_draft(&mut layers(Blend::Alpha, in_one_mesh), SIZE).assert_is(|_| BLUE);
    }
}

/// A step in the texture shows where its coordinates fall.
#[test]
fn drawing_a_quad_as_one_moves_its_texture_by_a_pixel_at_most() {
    let halves = Image::new([2, 2], |x, y| [255 * x as u8, 255 * y as u8, 255, 255]);
    let material = two_sided(halves.material(Sampler::new(Filter::Nearest, Wrap::Clamp)));
    cases(200, |rng| {
        let (bend, side) = (rng.pick(&[0.0, 0.002, 0.02, 0.2]), rng.pick(&[8.0, 20.0, 70.0]));
        let mut corners = rectangle([Vec2::splat(5.3), Vec2::splat(5.3 + side)], 2.0, Vec4::ONE);
        for corner in &mut corners {
            corner.position += rng.vec3(-bend, bend) * side / 64.0;
            corner.uv += rng.vec2(-bend, bend);
        }
        let [a, b, c, d] = corners;
        let apart = scene(|view| {
            [[a, b, c], [a, c, d]].into_iter().for_each(|half| view.triangle(&material, half));
        });
        let whole = scene(|view| view.quad(&material, corners));
        for at in whole.coordinates().filter(|&at| whole.at(at) != apart.at(at)) {
            assert!(whole.at(at) != 0 && apart.at(at) != 0, "the outline differs at {at}");
            let mut near = (0..9).map(|index| at + UVec2::new(index % 3, index / 3) - 1);
            assert!(near.any(|near| apart.at(near) != apart.at(at) && apart.at(near) != 0), "{at}");
        }
    });
}
