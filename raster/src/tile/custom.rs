//! Runs a caller's [`Shader`] on the texels of a round.

use super::anchor::Selector;
use super::fragments::Fragment;
use super::gradients::QuadTable;
use super::layout;
use super::plane::Planes;
use super::sources::Sources;
use super::texel_batch::{STEP, TexelBatch};
use crate::bits::{set_bits, unpair};
use crate::color;
use crate::mip_chain::UV_ONE;
use crate::shader::{Pixel, Shader};
use crate::simd::Scalar;
use glam::{Vec2, Vec4};

/// A texel of 1.
const WHITE: f32 = (255 * STEP) as f32;

pub fn run(
    Shader(shader): &Shader,
    from: Sources,
    fragments: &[Fragment],
    texels: &mut TexelBatch,
) {
    let Sources { tile, triangles, gradients, depth_scale, .. } = from;
    let (rays, to_world) = (tile.rays, tile.view.world_to_view().inverse());
    for (block, fragment) in fragments.iter().enumerate() {
        let triangle = triangles[fragment.triangle()];
        let normal = to_world.transform_vector3(rays.plane(triangle).1);
        let (words, [min, max]) = (texels.of_mut(block), triangle.q_range());
        for lane in set_bits(fragment.mask().into()) {
            let at = unpair(layout::coordinate_pairs::<Scalar>(fragment.block(), lane).value());
            let here = |table: &QuadTable| {
                let words = Selector::One(fragment.triangle()).words::<Scalar>(table);
                (Planes::from(words).at(at.as_vec2().to_array().map(Into::into)), words[3])
            };
            let q = here(&gradients.q).0.clamp(min, max);
            let w = depth_scale.w(depth_scale.depth(q));
            let uv = gradients.uv.each_ref().map(here);
            let uv = uv.map(|(change, first)| (change * w + first.as_floats()).value());
            let pixel = Pixel {
                coordinates: (tile.origin + at).as_uvec2(),
                position: to_world.transform_point3(rays.point(at.as_vec2(), q.value())),
                normal,
                uv: Vec2::from(uv) / UV_ONE,
                texel: (color::unpack([words[0][lane], words[1][lane]]) / WHITE).min(Vec4::ONE),
            };
            let [red, green, blue, alpha] =
                shader(&pixel).to_array().map(|it| (it.clamp(0.0, 1.0) * WHITE + 0.5) as u32);
            (words[0][lane], words[1][lane]) = (blue | red << 16, green | alpha << 16);
        }
    }
}
