//! Packs a model's charts into one atlas, and bakes materials, decals and ambient occlusion into
//! it.

use super::material::{Material, SurfacePoint};
use super::model::{Decal, Detail, Model};
use super::occlusion::{Occlusion, barycentric};
use super::solid::Chart;
use crate::math::{rgb, segment, smoothstep, to_rgba8};
use glam::{UVec2, Vec2, Vec2Swizzles, Vec3, uvec2};
use image::{Rgba, RgbaImage};

/// Texels round each chart, so that filtering does not reach its neighbours.
const GUTTER: u32 = 2;

/// A chart's rectangle in the atlas.
struct AtlasRect {
    /// The chart's minimum corner and its size, in metres.
    origin: Vec2,
    extent: Vec2,
    /// Scales the texel density.
    importance: f32,
    corner: UVec2,
}

impl AtlasRect {
    fn new(chart: &Chart, detail: Detail, density_scale: f32) -> Self {
        let uvs = chart.vertices.iter().map(|vertex| vertex.uv);
        let origin = uvs.clone().fold(Vec2::MAX, Vec2::min);
        let underside = chart.vertices.iter().all(|vertex| vertex.normal.y < -0.8);
        let importance = match detail {
            Detail::Fine => 1.0,
            Detail::Medium => 0.5,
            Detail::Coarse => 0.3,
        } * if underside { 0.3 } else { density_scale };
        Self {
            origin,
            extent: uvs.fold(Vec2::MIN, Vec2::max) - origin,
            importance,
            corner: UVec2::ZERO,
        }
    }

    /// Rectangles lie on their long side, which packs better. This is its own inverse.
    fn transposed(&self, p: Vec2) -> Vec2 {
        if self.extent.y > self.extent.x { p.yx() } else { p }
    }

    fn inner(&self, density: f32) -> Vec2 {
        (self.transposed(self.extent) * density * self.importance).ceil().max(Vec2::ONE)
    }

    fn outer(&self, density: f32) -> UVec2 {
        self.inner(density).as_uvec2() + 2 * GUTTER
    }

    fn texel_of(&self, uv: Vec2, density: f32) -> Vec2 {
        self.transposed((uv - self.origin) / self.extent) * self.inner(density)
            + (self.corner + GUTTER).as_vec2()
    }

    fn uv_of(&self, texel: Vec2, density: f32) -> Vec2 {
        let across = (texel - (self.corner + GUTTER).as_vec2()) / self.inner(density);
        self.origin + self.transposed(across.clamp(Vec2::ZERO, Vec2::ONE)) * self.extent
    }
}

/// Shelf packing, tallest first. Returns whether all fit.
fn pack(rects: &mut [AtlasRect], density: f32, size: UVec2) -> bool {
    let mut rects: Vec<&mut AtlasRect> = rects.iter_mut().collect();
    rects.sort_by_key(|rect| std::cmp::Reverse(rect.outer(density).y));
    let (mut shelves, mut used) = (Vec::<UVec2>::new(), 0);
    for rect in rects {
        let outer = rect.outer(density);
        let shelf =
            shelves.iter().position(|free| free.x + outer.x <= size.x).unwrap_or_else(|| {
                shelves.push(uvec2(0, used));
                used += outer.y;
                shelves.len() - 1
            });
        rect.corner = shelves[shelf];
        shelves[shelf].x += outer.x;
    }
    used <= size.y && shelves.iter().all(|free| free.x <= size.x)
}

/// Also turns every vertex's `uv` from metres into a texture coordinate.
pub fn bake(models: &mut [Model], size: UVec2) -> RgbaImage {
    let mut rects = Vec::new();
    for model in &*models {
        for piece in &model.pieces {
            let rect = |chart| AtlasRect::new(chart, model.detail, piece.texel_density);
            rects.extend(piece.solid.0.iter().map(rect));
        }
    }
    let density = std::iter::successors(Some(2000.0), |density| Some(density * 0.97))
        .take_while(|&density| density > 1.0)
        .find(|&density| pack(&mut rects, density, size))
        .expect("the texture is too small for so many charts");

    let mut image = RgbaImage::from_pixel(size.x, size.y, Rgba([70, 68, 64, 255]));
    let mut rects = rects.iter();
    for model in models {
        let mut triangles = Vec::new();
        for (_, _, chart) in model.charts().filter(|(_, material, _)| !material.translucent) {
            triangles.extend(chart.faces().map(|face| face.map(|vertex| vertex.position)));
        }
        let occlusion = Occlusion::new(&triangles);
        for piece in &mut model.pieces {
            for (chart, rect) in piece.solid.0.iter_mut().zip(&mut rects) {
                let outer = rect.outer(density);
                for texel in
                    (0..outer.x * outer.y).map(|n| rect.corner + uvec2(n % outer.x, n / outer.x))
                {
                    let uv = rect.uv_of(texel.as_vec2() + 0.5, density);
                    let point = surface_point(chart, rect, uv, density);
                    let colour = shade(&point, piece.material, &model.decals, &occlusion);
                    let alpha = (piece.material.alpha)(&point);
                    image[texel.into()] = to_rgba8(colour.extend(alpha));
                }
                for vertex in &mut chart.vertices {
                    vertex.uv = rect.texel_of(vertex.uv, density) / size.as_vec2();
                }
            }
        }
    }
    image
}

fn surface_point(chart: &Chart, rect: &AtlasRect, uv: Vec2, density: f32) -> SurfacePoint {
    let candidates =
        chart.faces().map(|face| (barycentric(face.map(|vertex| vertex.uv), uv), face));
    let (weights, [a, b, c]) = candidates
        .max_by(|one, other| one.0.min_element().total_cmp(&other.0.min_element()))
        .expect("a chart has a triangle");
    let weights = weights.max(Vec3::ZERO);
    let weights = weights / weights.element_sum();
    let edges = chart.edges.iter().map(|&[from, to]| (segment(uv, from, to), from, to));
    let nearest = edges.min_by(|one, other| one.0.total_cmp(&other.0));
    let (inset, from, to) = nearest.unwrap_or((f32::MAX, Vec2::ZERO, Vec2::X));
    SurfacePoint {
        position: a.position * weights.x + b.position * weights.y + c.position * weights.z,
        normal: (a.normal * weights.x + b.normal * weights.y + c.normal * weights.z).normalize(),
        uv: uv - rect.origin - rect.extent / 2.0,
        extent: rect.extent,
        inset,
        along_edge: (uv - from.midpoint(to)).dot((to - from).normalize()),
        texel: 1.0 / density,
        footprint: 1.0 / (density * rect.importance),
    }
}

fn shade(
    point: &SurfacePoint,
    material: Material,
    decals: &[Decal],
    occlusion: &Occlusion,
) -> Vec3 {
    let mut colour = (material.pattern)(point, rgb(material.colour));
    if material.emissive {
        return colour;
    }
    for decal in decals {
        if let Some(distance) = decal.distance(point.position, point.normal) {
            let left = 0.6 + 0.35 * smoothstep(0.25, 0.42, point.noise(7.0, 3, 1));
            colour = colour.lerp(rgb(decal.colour), point.coverage(distance) * left);
        }
    }
    let visibility = occlusion.visibility(point.position, point.normal);
    material.weather(point, colour) * (0.2 + 0.72 * visibility) * (1.0 + 0.12 * point.normal.y)
}
