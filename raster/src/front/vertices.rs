//! Transforms, lights and projects one meshlet's vertices.

use super::screen_transform::{GUARD_BAND, ScreenTransform};
use crate::bits::{pair, unpair};
use crate::color;
use crate::draw::Draw;
use crate::geometry::{
    Geometry, MESHLET_VERTICES, Meshlet, VectorGroup, VertexGroup, VertexGroups,
};
use crate::light::{Illumination, LightProbe, LightSet};
use crate::lighting::{Gloss, light_points};
use crate::material::Lighting;
use crate::simd::{Float4, Floats, Ints, Lanes, MAX_LANES, Quad, Vec3s, prefetch_all, vectorize};
use crate::triangle::{SUBPIXELS, ScreenBounds, ScreenPos, VertexAttributes};
use crate::view::View;
use glam::{Mat3, Mat4, Vec4};
use std::cell::OnceCell;

/// In subpixels, at the fourth corner.
const MAX_QUAD_ERROR: f32 = SUBPIXELS as f32 / 2.0;
/// In subpixels from the middle of the view: well within the guard band.
const SAFE_BAND: i32 = GUARD_BAND as i32 / 2;
/// Twice this times the guard band is still finite.
const MAX_DEPTH: f32 = f32::MAX / GUARD_BAND / 2.0;
/// Replaces the `q` of a vertex that is behind the near plane.
pub const BEHIND: f32 = f32::MIN;
/// Replaces the pixel of a vertex that is too near, outside the guard band or not finite.
const NEEDS_CLIPPING: u32 = pair(i16::MIN as i32, i16::MIN as i32);

/// No pixel within the guard band is this far above the target.
pub const FAR_ABOVE: u32 = pair(0, 1 << 14);

/// The transforms, culling and lighting of one draw.
pub struct DrawSetup<'a> {
    pub screen: &'a ScreenTransform,
    pub depth_bias: f32,
    /// Whether triangles whose corners run clockwise on the screen are drawn, and the others.
    pub draws_clockwise: bool,
    pub draws_counter_clockwise: bool,
    /// A quad is drawn as one if its error, times its `q`, is below this.
    pub max_quad_error: f32,
    pub draw: &'a Draw,
    /// Its index in the view.
    pub index: u32,
    pub geometry: &'a Geometry,
    pub illumination: Option<&'a Illumination>,
    pub probe: LightProbe,
    gloss: Option<Gloss>,
    pub to_view: Mat4,
    pub to_screen: Mat4,
    normal_to_view: OnceCell<Mat3>,
}

impl<'a> DrawSetup<'a> {
    pub fn new(view: &'a View, screen: &'a ScreenTransform, index: u32) -> Self {
        let draw = &view.draws[index as usize];
        let material = &view.materials[draw.material];
        let to_view = product(&view.world_to_view(), &draw.transform.into());
        let to_screen = product(&screen.projection, &to_view);
        let scale = to_screen
            .row(0)
            .truncate()
            .length_squared()
            .max(to_screen.row(1).truncate().length_squared());
        let mirrored = Mat3::from_mat4(to_view).determinant() < 0.0;
        let two_sided = material.two_sided || screen.is_overlay;
        let lit = view.lighting(draw) == Lighting::Vertex;
        Self {
            screen,
            depth_bias: if material.decal { screen.decal_bias() } else { 1.0 },
            draws_clockwise: two_sided || mirrored,
            draws_counter_clockwise: two_sided || !mirrored,
            // Light at the fourth corner does not follow from that at the others.
            max_quad_error: if lit { 0.0 } else { MAX_QUAD_ERROR / scale.sqrt() },
            draw,
            index,
            geometry: view.geometry(draw),
            illumination: lit.then_some(&view.illumination),
            probe: view.probe(draw),
            gloss: Gloss::of(material, view.is_orthographic()),
            to_view,
            to_screen,
            normal_to_view: OnceCell::new(),
        }
    }

    pub fn normal_to_view(&self) -> Mat3 {
        match self.illumination {
            Some(_) => *self
                .normal_to_view
                .get_or_init(|| Mat3::from_mat4(self.to_view).inverse().transpose()),
            None => Mat3::IDENTITY,
        }
    }

    /// Tinted, and lit if it is lit by vertex.
    #[inline(always)]
    pub fn colors<L: Lanes>(
        &self,
        VertexGroup { positions, normals, attrs }: VertexGroup,
        part: usize,
        normal_to_view: &Mat3,
        lights: LightSet,
    ) -> [Ints<L>; 2] {
        let ((mut rgb, alpha), tint) = (color::unpack_lanes(attrs.colors(part)), self.draw.tint);
        if let Some(illumination) = self.illumination {
            let at = Vec3s::load(&positions.0, part).transformed(&self.to_view);
            let normal = Vec3s::load(&normals.0, part).rotated(normal_to_view).normalized();
            rgb = rgb.modulate(light_points(
                illumination,
                (&self.probe, lights),
                [at, normal],
                self.gloss,
            ));
        }
        color::pack_lanes(rgb.modulate(Vec3s::splat(tint.truncate())), alpha * tint.w)
    }
}

/// The `x`, `y` and depth of [`ScreenTransform::projection`].
#[inline(always)]
pub fn project<L: Lanes>(to_screen: &Mat4, positions: &VectorGroup, part: usize) -> [Floats<L>; 3] {
    let at = Vec3s::load(&positions.0, part);
    [at.dot_row(to_screen.row(0)), at.dot_row(to_screen.row(1)), at.dot_row(to_screen.row(2))]
}

/// The words of a [`ScreenPos`].
#[inline(always)]
fn position<L: Lanes>(
    screen: &ScreenTransform,
    [x, y, depth]: [Floats<L>; 3],
    depth_bias: f32,
) -> [Ints<L>; 4] {
    // As integers, the magnitudes of floats keep their order, with NaN above them all.
    let reach = (screen.depth_scale.w(depth) * GUARD_BAND).bits();
    let within = (x.abs().bits() - reach)
        & (y.abs().bits() - reach)
        & (depth.abs().bits() - (2.0 * MAX_DEPTH).to_bits());
    let in_front = (Floats::from(screen.near).min(depth).bits() ^ screen.near.to_bits()).is_zero();
    let [x, y, q, pixel] = screen.snap([x, y, depth], depth_bias);
    [
        x,
        y,
        q.select_negative(in_front, BEHIND.to_bits()),
        pixel.select_negative(within & in_front, NEEDS_CLIPPING),
    ]
}

/// What the vertices in each lane have covered so far.
struct Extent<L: Lanes> {
    /// Pixels, as pairs.
    first: Ints<L>,
    end: Ints<L>,
    nearest: Floats<L>,
    /// The bits of every position, counted from the top left of the [`SAFE_BAND`].
    positions: Ints<L>,
    /// Zero while every depth is in range.
    depths: Ints<L>,
}

impl<L: Lanes> Extent<L> {
    #[inline(always)]
    fn new() -> Self {
        let (first, zero) = (pair(i16::MAX.into(), i16::MAX.into()).into(), Ints::from(0));
        Self { first, end: zero, nearest: 0.0.into(), positions: zero, depths: zero }
    }

    #[inline(always)]
    fn add(&mut self, [x, y, q, pixel]: [Ints<L>; 4], depth: Floats<L>, screen: &ScreenTransform) {
        let from = (SAFE_BAND - screen.middle * SUBPIXELS).as_uvec2();
        (self.first, self.end) = (self.first.signed_min16(pixel), self.end.signed_max16(pixel));
        self.nearest = self.nearest.max(q.as_floats());
        self.positions = self.positions | (x + from.x) | (y + from.y);
        self.depths = self.depths | (depth.clamp(screen.near, MAX_DEPTH).bits() ^ depth.bits());
    }

    /// None if a vertex may need clipping.
    #[inline(always)]
    fn bounds(&self, screen: &ScreenTransform) -> Option<ScreenBounds> {
        let faults = self.positions >> (SAFE_BAND.ilog2() + 1) as i32 | self.depths;
        if faults.is_zero().sign_mask() != L::ALL {
            return None;
        }
        let halves = |words: Ints<L>, pick: fn(i16, i16) -> i16| {
            let pairs = bytemuck::cast::<_, [[i16; 2]; MAX_LANES]>(words.to_array());
            let pairs = pairs.into_iter().take(L::COUNT);
            let both = pairs.reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]);
            unpair(bytemuck::cast(both.unwrap_or_default()))
        };
        let (first, end) = (halves(self.first, i16::min), halves(self.end, i16::max));
        let nearest =
            self.nearest.bits().to_array()[..L::COUNT].iter().fold(0, |max, &q| q.max(max));
        let pixels = [first - screen.margin(), end + screen.margin()];
        Some(ScreenBounds { pixels, nearest: f32::from_bits(nearest) })
    }
}

/// The same bits as `a * b`, four lanes at a time.
#[inline(always)]
fn product(a: &Mat4, b: &Mat4) -> Mat4 {
    let [x, y, z, w] = a.to_cols_array_2d().map(Float4::new);
    let column = |b: Vec4| Vec4::from((x * b.x + y * b.y + z * b.z + w * b.w).lanes());
    Mat4::from_cols(column(b.x_axis), column(b.y_axis), column(b.z_axis), column(b.w_axis))
}

/// The current meshlet's transformed vertices.
#[repr(align(64))]
pub struct VertexCache {
    positions: [[Quad; MAX_LANES]; MESHLET_VERTICES / MAX_LANES],
    pub attrs: [[Quad; MAX_LANES]; MESHLET_VERTICES / MAX_LANES],
}

impl VertexCache {
    pub fn new() -> Self {
        let empty = [[[0; 4]; MAX_LANES]; MESHLET_VERTICES / MAX_LANES];
        Self { positions: empty, attrs: empty }
    }

    /// Returns the vertices' bounds, unless one may need clipping.
    pub fn transform<L: Lanes>(
        &mut self,
        setup: &DrawSetup,
        meshlet: &Meshlet,
    ) -> Option<ScreenBounds> {
        let VertexGroups { positions: sources, attrs, .. } = setup.geometry.vertices(meshlet);
        let vectors = meshlet.vertices.div_ceil(L::COUNT);
        // Few meshlets need clipping, so it is quicker to check them whole, and do those few again.
        let bounds = vectorize!(L, || {
            // Copies, which the stores below cannot change, stay in registers.
            let (to_screen, screen, depth_bias) =
                (setup.to_screen, *setup.screen, setup.depth_bias);
            let mut extent = Extent::<L>::new();
            let groups = sources.iter().zip(attrs).zip(&mut self.positions);
            for (first, ((group, attrs), positions)) in (0..).step_by(L::PARTS).zip(groups) {
                prefetch_all(std::slice::from_ref(attrs));
                for part in 0..L::PARTS.min(vectors - first) {
                    let at @ [.., depth] = project::<L>(&to_screen, group, part);
                    let words = screen.snap(at, depth_bias);
                    extent.add(words, depth, &screen);
                    Ints::store_quads(words, positions, part);
                }
            }
            extent.bounds(&screen)
        });
        if bounds.is_none() {
            vectorize!(L, || for (group, positions) in sources.iter().zip(&mut self.positions) {
                for part in 0..L::PARTS {
                    let at = project::<L>(&setup.to_screen, group, part);
                    Ints::store_quads(
                        position(setup.screen, at, setup.depth_bias),
                        positions,
                        part,
                    );
                }
            });
        }
        bounds
    }

    pub fn shade<L: Lanes>(&mut self, setup: &DrawSetup, meshlet: &Meshlet) {
        let groups = setup.geometry.vertices(meshlet).iter().zip(&mut self.attrs);
        if setup.illumination.is_none() && setup.draw.tint == Vec4::ONE {
            return vectorize!(L, || for (group, attrs) in groups {
                for part in 0..L::PARTS {
                    Ints::<L>::store_quads(
                        group.attrs.words(part, group.attrs.colors(part)),
                        attrs,
                        part,
                    );
                }
            });
        }
        let (normal_to_view, lights) = (setup.normal_to_view(), setup.draw.lights);
        vectorize!(L, || for (group, attrs) in groups {
            for part in 0..L::PARTS {
                let colors = setup.colors::<L>(group, part, &normal_to_view, lights);
                Ints::store_quads(group.attrs.words(part, colors), attrs, part);
            }
        });
    }

    #[inline(always)]
    pub fn position(&self, vertex: u8) -> &ScreenPos {
        bytemuck::cast_ref(&self.positions.as_flattened()[usize::from(vertex)])
    }

    #[inline(always)]
    pub fn attrs(&self, vertex: u8) -> &VertexAttributes {
        bytemuck::cast_ref(&self.attrs.as_flattened()[usize::from(vertex)])
    }
}

/// The lanes in which one of some vertices needs clipping, given the minimum of their pixels.
#[inline(always)]
pub fn needs_clipping<L: Lanes>(first: Ints<L>) -> u32 {
    (first + FAR_ABOVE).sign_mask()
}
