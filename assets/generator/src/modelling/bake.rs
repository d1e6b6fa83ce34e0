//! Gives every patch a rectangle of one texture, and paints it with markings and soft shadows.

use super::design::{Design, Detail, Marking};
use super::occlusion::{Occlusion, barycentric};
use super::paint::{Paint, Spot};
use super::solid::Patch;
use crate::math::{byte, line, ramp, rgb};
use glam::{UVec2, Vec2, Vec2Swizzles, Vec3, uvec2};
use image::{Rgba, RgbaImage};

/// Texels round each patch, so that filtering does not reach its neighbours.
const GUTTER: u32 = 2;

/// A patch's rectangle.
struct Plot {
    /// The patch's least corner and its size, on its chart.
    origin: Vec2,
    extent: Vec2,
    /// Its share of the full density of texels.
    importance: f32,
    corner: UVec2,
}

impl Plot {
    fn new(patch: &Patch, detail: Detail, share: f32) -> Self {
        let charts = patch.corners.iter().map(|corner| corner.chart);
        let origin = charts.clone().fold(Vec2::MAX, Vec2::min);
        let underside = patch.corners.iter().all(|corner| corner.normal.y < -0.8);
        let importance = match detail {
            Detail::Fine => 1.0,
            Detail::Medium => 0.5,
            Detail::Coarse => 0.3,
        } * if underside { 0.3 } else { share };
        Self {
            origin,
            extent: charts.fold(Vec2::MIN, Vec2::max) - origin,
            importance,
            corner: UVec2::ZERO,
        }
    }

    /// Plots lie on their long side, which packs better. Turning twice turns back.
    fn turn(&self, p: Vec2) -> Vec2 {
        if self.extent.y > self.extent.x { p.yx() } else { p }
    }

    fn inner(&self, density: f32) -> Vec2 {
        (self.turn(self.extent) * density * self.importance).ceil().max(Vec2::ONE)
    }

    fn outer(&self, density: f32) -> UVec2 {
        self.inner(density).as_uvec2() + 2 * GUTTER
    }

    fn texel_of(&self, chart: Vec2, density: f32) -> Vec2 {
        self.turn((chart - self.origin) / self.extent) * self.inner(density)
            + (self.corner + GUTTER).as_vec2()
    }

    fn chart_of(&self, texel: Vec2, density: f32) -> Vec2 {
        let across = (texel - (self.corner + GUTTER).as_vec2()) / self.inner(density);
        self.origin + self.turn(across.clamp(Vec2::ZERO, Vec2::ONE)) * self.extent
    }
}

/// Puts each plot, tallest first, on the first shelf with room, and tells whether all fit.
fn pack(plots: &mut [Plot], density: f32, size: UVec2) -> bool {
    let mut plots: Vec<&mut Plot> = plots.iter_mut().collect();
    plots.sort_by_key(|plot| std::cmp::Reverse(plot.outer(density).y));
    let (mut shelves, mut used) = (Vec::<UVec2>::new(), 0);
    for plot in plots {
        let outer = plot.outer(density);
        let shelf =
            shelves.iter().position(|free| free.x + outer.x <= size.x).unwrap_or_else(|| {
                shelves.push(uvec2(0, used));
                used += outer.y;
                shelves.len() - 1
            });
        plot.corner = shelves[shelf];
        shelves[shelf].x += outer.x;
    }
    used <= size.y && shelves.iter().all(|free| free.x <= size.x)
}

/// Also turns every corner's `chart` into its texture coordinate.
pub fn bake(designs: &mut [Design], size: UVec2) -> RgbaImage {
    let mut plots = Vec::new();
    for design in &*designs {
        for piece in &design.pieces {
            let plot = |patch| Plot::new(patch, design.detail, piece.texel_share);
            plots.extend(piece.solid.0.iter().map(plot));
        }
    }
    let density = std::iter::successors(Some(2000.0), |density| Some(density * 0.97))
        .take_while(|&density| density > 1.0)
        .find(|&density| pack(&mut plots, density, size))
        .expect("the texture is too small for so many patches");

    let mut image = RgbaImage::from_pixel(size.x, size.y, Rgba([70, 68, 64, 255]));
    let mut plots = plots.iter();
    for design in designs {
        let mut triangles = Vec::new();
        for (_, _, patch) in design.patches().filter(|(_, paint, _)| !paint.sheer) {
            triangles.extend(patch.faces().map(|face| face.map(|corner| corner.position)));
        }
        let occlusion = Occlusion::new(&triangles);
        for piece in &mut design.pieces {
            for (patch, plot) in piece.solid.0.iter_mut().zip(&mut plots) {
                let outer = plot.outer(density);
                for texel in
                    (0..outer.x * outer.y).map(|n| plot.corner + uvec2(n % outer.x, n / outer.x))
                {
                    let spot =
                        spot(patch, plot, plot.chart_of(texel.as_vec2() + 0.5, density), density);
                    let colour = shade(&spot, piece.paint, &design.markings, &occlusion);
                    let alpha = (piece.paint.alpha)(&spot);
                    image[texel.into()] = Rgba(colour.extend(alpha).to_array().map(byte));
                }
                for corner in &mut patch.corners {
                    corner.chart = plot.texel_of(corner.chart, density) / size.as_vec2();
                }
            }
        }
    }
    image
}

fn spot(patch: &Patch, plot: &Plot, chart: Vec2, density: f32) -> Spot {
    let candidates =
        patch.faces().map(|face| (barycentric(face.map(|corner| corner.chart), chart), face));
    let (shares, [a, b, c]) = candidates
        .max_by(|one, other| one.0.min_element().total_cmp(&other.0.min_element()))
        .expect("a patch has a triangle");
    let shares = shares.max(Vec3::ZERO);
    let shares = shares / shares.element_sum();
    let edges = patch.edges.iter().map(|&[from, to]| (line(chart, from, to), from, to));
    let nearest = edges.min_by(|one, other| one.0.total_cmp(&other.0));
    let (inset, from, to) = nearest.unwrap_or((f32::MAX, Vec2::ZERO, Vec2::X));
    Spot {
        position: a.position * shares.x + b.position * shares.y + c.position * shares.z,
        normal: (a.normal * shares.x + b.normal * shares.y + c.normal * shares.z).normalize(),
        chart: chart - plot.origin - plot.extent / 2.0,
        extent: plot.extent,
        inset,
        along_edge: (chart - from.midpoint(to)).dot((to - from).normalize()),
        grain: 1.0 / density,
        blur: 1.0 / (density * plot.importance),
    }
}

fn shade(spot: &Spot, paint: Paint, markings: &[Marking], occlusion: &Occlusion) -> Vec3 {
    let mut colour = (paint.pattern)(spot, rgb(paint.colour));
    if paint.glows {
        return colour;
    }
    for marking in markings {
        if let Some(distance) = marking.distance(spot.position, spot.normal) {
            let left = 0.6 + 0.35 * ramp(0.25, 0.42, spot.noise(7.0, 3, 1));
            colour = colour.lerp(rgb(marking.colour), spot.inside(distance) * left);
        }
    }
    let openness = occlusion.openness(spot.position, spot.normal);
    paint.age(spot, colour) * (0.2 + 0.72 * openness) * (1.0 + 0.12 * spot.normal.y)
}
