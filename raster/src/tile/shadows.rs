//! Darkens the texels of a round where shadows fall.
//!
//! Surfaces are lit as if there were none. A shadowed pixel then loses the share of its light that
//! was blocked, so only blocks near a caster cost anything.

use super::anchor::Selector;
use super::fragments::{Fragment, Fragments};
use super::layout;
use super::plane::Planes;
use super::sources::Sources;
use super::texel_batch::TexelBatch;
use super::words::{ROUND_BLOCKS, in_round, slices};
use crate::bits::set_bits;
use crate::light::{LightProbe, LightSet};
use crate::lighting::{add_local_lights, diffuse, light_points};
use crate::shadow::Shadow;
use crate::shadow_map::ShadowMap;
use crate::simd::{Floats, Ints, Lanes, Quad, Vec3s, part_bits, vectorize};
use crate::surface_light::Baked;
use glam::{Vec2, Vec3};

/// From the middle of a block to its corner pixels, along each axis.
const HALF_BLOCK: f32 = 1.5;
/// Stands for the `q` of a plane beyond its horizon.
const MIN_Q: f32 = 1e-9;
const MAX_LIGHT: f32 = 1e9;
/// A tinted shadow fades out as the cosine to its light falls from one over this to zero, since the
/// surface is dark there already.
const TERMINATOR: f32 = 5.0;

/// A mask of the blocks that a shadow may fall on.
pub fn find<L: Lanes>(
    Sources { tile, gradients, depth_scale, .. }: Sources,
    fragments: Fragments,
) -> u64 {
    let (rays, only_triangle) = (tile.rays, fragments.only_triangle());
    let aside = rays.step.abs() * HALF_BLOCK;
    vectorize!(L, || {
        let mut found = 0;
        for slice @ (group, part) in slices::<L>(fragments.len) {
            let blocks = &fragments.groups()[group];
            let selector = Selector::new::<L>(only_triangle, blocks, part);
            let q = Planes::<L>::from(selector.words(&gradients.q));
            let [x, y] = layout::first_pixels(Fragment::lanes::<L>(blocks, part)[0]);
            let middle = [x.to_floats() + HALF_BLOCK, y.to_floats() + HALF_BLOCK];
            let (here, change) = (q.at(middle), (q.dx.abs() + q.dy.abs()) * HALF_BLOCK);
            let [near, far] = [
                depth_scale.depth((here + change).max(MIN_Q)),
                depth_scale.depth((here - change).max(MIN_Q)),
            ];
            let center = rays.points(middle, (near + far) * 0.5);
            let volume = [center, rays.points(middle, far) - center];
            for map in tile.shadow_maps {
                found |= in_round::<L>(map.may_reach(volume, depth_scale.w(far), aside), slice);
            }
        }
        found & fragments.all()
    })
}

pub fn darken<L: Lanes>(
    from: Sources,
    fragments: &[Fragment],
    blocks: u64,
    texels: &mut TexelBatch,
) {
    vectorize!(L, || {
        let mut current: Option<Receiver> = None;
        for block in set_bits(blocks).map(|block| block % ROUND_BLOCKS) {
            let fragment = fragments[block];
            current.take_if(|it| it.index != fragment.triangle());
            let receiver = current.get_or_insert_with(
                #[inline(always)]
                || Receiver::new(from, fragment.triangle()),
            );
            if receiver.facing == [0.0; Shadow::CAPACITY] {
                continue;
            }
            for part in (0..L::PARTS).filter(|&part| part_bits::<L>(fragment.mask(), part) != 0) {
                let Some(Vec3s(red, green, blue)) =
                    receiver.kept::<L>(from, fragment.block(), part)
                else {
                    continue;
                };
                for (word, loss) in
                    texels.of_mut(block).iter_mut().zip([loss(blue) | loss(red) << 16, loss(green)])
                {
                    let texel = Ints::<L>::load(word, part);
                    (texel - texel.mul_high16(loss)).store(word, part);
                }
            }
        }
    });
}

/// A triangle of the batch that shadows may fall on.
struct Receiver<'a> {
    index: usize,
    q: Quad,
    q_range: [f32; 2],
    normal: Vec3,
    /// For each shadow, how far it faces the light, from 0 to 1.
    facing: [f32; Shadow::CAPACITY],
    /// Left out if every shadow has a tint.
    baked: Option<Baked<'a>>,
}

impl<'a> Receiver<'a> {
    #[inline(always)]
    fn new(Sources { tile, state, triangles, gradients, .. }: Sources<'a>, index: usize) -> Self {
        let (triangle, q) = (triangles[index], gradients.q.of(index));
        let [at_origin, dx, dy, _] = q.map(f32::from_bits);
        let normal = tile.rays.normal(at_origin, Vec2::new(dx, dy));
        let corner = tile.rays.point(triangle.corner(0, tile.origin), triangle.positions[0].q);
        let mut facing = [0.0; _];
        for (facing, map) in facing.iter_mut().zip(tile.shadow_maps) {
            let cosine = map.cosine(corner, normal);
            // A spotlight's cosine changes across a triangle, and only its sign does not.
            let fades = map.tint.is_some() && map.lights.is_none();
            *facing = if fades && cosine > 0.0 {
                (cosine * TERMINATOR).min(1.0)
            } else {
                f32::from(cosine > 0.0)
            };
        }
        let is_needed = state.has_lightmap && tile.shadow_maps.iter().any(|it| it.tint.is_none());
        let baked = if is_needed { Baked::new(triangle, tile.view, [Vec3::ZERO; 2]) } else { None };
        Self { index, q, q_range: triangle.q_range(), normal, facing, baked }
    }

    /// The share of each channel that one part of a block keeps. None if it keeps all.
    #[inline(always)]
    fn kept<L: Lanes>(&self, from: Sources, block: usize, part: usize) -> Option<Vec3s<L>> {
        let (Sources { tile, depth_scale, .. }, [min, max], [a, b, c, d]) =
            (from, self.q_range, self.q);
        let pixels = layout::coordinate_pairs::<L>(block, part);
        let pixels = [(pixels & 0xffff).to_floats(), (pixels >> 16).to_floats()];
        let q = Planes::<L>::from([a.into(), b.into(), c.into(), d.into()]).at(pixels);
        let at = tile.rays.points(pixels, depth_scale.depth(q.clamp(min, max)));
        let (white, mut kept, mut lost) = (Vec3s::splat(Vec3::ONE), None, None);
        for (map, &facing) in tile.shadow_maps.iter().zip(&self.facing).filter(|it| *it.1 > 0.0) {
            let blocked = map.blocked(at, self.normal) * facing;
            if blocked.greater(0.0) == 0 {
                continue;
            }
            if let Some(tint) = map.tint {
                kept = Some(
                    kept.unwrap_or(white)
                        .modulate(white - Vec3s::splat(Vec3::ONE - tint) * blocked),
                );
            } else {
                let own = self.light_of(from, map, at) * blocked;
                lost = Some(lost.unwrap_or(Vec3s::splat(Vec3::ZERO)) + own);
            }
        }
        let Some(Vec3s(red, green, blue)) = lost else { return kept };
        let (illumination, lights) = (&tile.view.illumination, self.lights(from));
        let points = [at, Vec3s::splat(self.normal)];
        let all = match &self.baked {
            Some(baked) => {
                add_local_lights(baked.sample(at)[0], illumination, lights, points, None)
            }
            None => light_points(illumination, (&self.probe(from), lights), points, None),
        };
        let shares = Vec3s(
            (red / all.0).clamp(0.0, 1.0),
            (green / all.1).clamp(0.0, 1.0),
            (blue / all.2).clamp(0.0, 1.0),
        );
        Some(kept.unwrap_or(white).modulate(white - shares))
    }

    /// What the light of a shadow map gives some points.
    #[inline(always)]
    fn light_of<L: Lanes>(&self, from: Sources, map: &ShadowMap, at: Vec3s<L>) -> Vec3s<L> {
        let (illumination, normal, none) =
            (&from.tile.view.illumination, Vec3s::splat(self.normal), Vec3s::splat(Vec3::ZERO));
        let light = match map.lights {
            Some(own) => {
                add_local_lights(none, illumination, own.and(self.lights(from)), [at, normal], None)
            }
            None if from.state.has_lightmap => none,
            None => {
                let LightProbe { direct, toward, .. } = self.probe(from);
                Vec3s::splat(direct) * diffuse(normal.dot_splat(toward))
            }
        };
        // It must be finite to add nothing where nothing is blocked.
        Vec3s(
            light.0.clamp(0.0, MAX_LIGHT),
            light.1.clamp(0.0, MAX_LIGHT),
            light.2.clamp(0.0, MAX_LIGHT),
        )
    }

    #[inline(always)]
    fn probe(&self, Sources { tile, triangles, .. }: Sources) -> LightProbe {
        tile.view.probe(&tile.view.draws[triangles[self.index].draw()])
    }

    #[inline(always)]
    fn lights(&self, Sources { tile, triangles, .. }: Sources) -> LightSet {
        tile.view.draws[triangles[self.index].draw()].lights
    }
}

/// Out of 65535. It is exactly zero where all is kept.
#[inline(always)]
fn loss<L: Lanes>(kept: Floats<L>) -> Ints<L> {
    ((Floats::from(1.0) - kept).clamp(0.0, 1.0) * 65535.0).truncate()
}
