//! The layout of lightmaps.
//!
//! Texels lie on a lattice that is fixed in the world, so faces in one plane share those along their
//! common edge, and show no seam.

use super::planar::{self, Packed};
use glam::{IVec2, UVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A stored direction of length 1.
const UNIT: f32 = 24.0;

/// A flat, convex piece of surface that gets a rectangle of texels.
#[derive(Clone, Debug)]
pub struct Chart {
    pub(super) normal: Vec3,
    /// Counter-clockwise.
    corners: Vec<Vec3>,
    lattice: Lattice,
    /// Its first texel on the lattice, and its last.
    pub(super) extent: [IVec2; 2],
}

/// Points `spacing` apart, as seen along one axis.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Lattice {
    axis: usize,
    spacing: f32,
}

impl Lattice {
    fn coordinates(self, point: Vec3) -> Vec2 {
        Vec2::new(point[(self.axis + 1) % 3], point[(self.axis + 2) % 3]) / self.spacing
    }
}

impl Chart {
    /// `spacing` is that of its texels, in metres.
    pub fn new(corners: Vec<Vec3>, normal: Vec3, spacing: f32) -> Self {
        let lattice = Lattice { axis: normal.abs().max_position(), spacing };
        let places = corners.iter().map(|&corner| lattice.coordinates(corner));
        let (min, max) =
            places.fold((Vec2::MAX, Vec2::MIN), |(min, max), it| (min.min(it), max.max(it)));
        let extent = [(min + 0.01).floor(), (max - 0.01).ceil()].map(|it| it.as_ivec2());
        Self { normal, corners, lattice, extent: [extent[0], extent[1].max(extent[0])] }
    }

    /// One that covers some points in a plane, and all between them.
    pub fn around(points: &[Vec3], normal: Vec3, spacing: f32) -> Self {
        let mut chart = Self::new(points.to_vec(), normal, spacing);
        let places = points.iter().map(|&point| chart.lattice.coordinates(point));
        let (min, max) =
            places.fold((Vec2::MAX, Vec2::MIN), |(min, max), it| (min.min(it), max.max(it)));
        let mut corners =
            [min, min.with_x(max.x), max, min.with_y(max.y)].map(|it| chart.point(it));
        if normal[chart.lattice.axis] < 0.0 {
            corners.reverse();
        }
        chart.corners = corners.into();
        chart
    }

    /// The point of its plane at these coordinates of the lattice.
    pub(super) fn point(&self, place: Vec2) -> Vec3 {
        let (Lattice { axis, spacing }, mut point) = (self.lattice, Vec3::ZERO);
        (point[(axis + 1) % 3], point[(axis + 2) % 3]) = (place.x * spacing, place.y * spacing);
        point[axis] = self.normal.dot(self.corners[0] - point) / self.normal[axis];
        point
    }

    /// Whether a point of its plane is clear inside its edges.
    pub(super) fn contains(&self, point: Vec3) -> bool {
        let mut edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        edges.all(|(&from, &to)| {
            let (edge, offset) = (to - from, point - from);
            edge.cross(offset).dot(self.normal) >= 0.01 * edge.abs().element_sum()
        })
    }

    pub(super) fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }

    /// Its centre, and then points that are nearer and nearer to each corner.
    pub(super) fn inner_points(&self) -> impl Iterator<Item = Vec3> {
        let centre = self.centre();
        let ring = move |share| self.corners.iter().map(move |&corner| centre.lerp(corner, share));
        std::iter::once(centre).chain([0.5, 0.9].into_iter().flat_map(ring))
    }
}

/// The light on one point of a face.
#[derive(Clone, Copy, Debug, Default)]
pub struct Texel {
    color: [u8; 3],
    direction: [i8; 3],
}

impl Texel {
    pub(super) fn new(color: Vec3, direction: Vec3) -> Self {
        Self {
            color: color.to_array().map(planar::encode),
            direction: (direction * UNIT).round().to_array().map(|it| it as i8),
        }
    }

    pub fn color(self) -> Vec3 {
        Vec3::from(self.color.map(planar::decode))
    }

    /// Toward the light. It is shorter than 1 as far as the light comes from all round.
    pub fn direction(self) -> Vec3 {
        (Vec3::from(self.direction.map(f32::from)) / UNIT).clamp_length_max(1.0)
    }
}

/// Red and blue are stored as their differences from green, which change less.
impl Packed<6> for Texel {
    fn to_bytes(self) -> [u8; 6] {
        let ([red, green, blue], [x, y, z]) = (self.color, self.direction.map(i8::cast_unsigned));
        [red.wrapping_sub(green), green, blue.wrapping_sub(green), x, y, z]
    }

    fn from_bytes([red, green, blue, x, y, z]: [u8; 6]) -> Self {
        Self {
            color: [red.wrapping_add(green), green, blue.wrapping_add(green)],
            direction: [x, y, z].map(u8::cast_signed),
        }
    }
}

/// Where a chart is in its atlas.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Placement {
    lattice: Lattice,
    /// Its first texel on the lattice, and its last.
    extent: [IVec2; 2],
    /// Its first texel in the atlas.
    corner: UVec2,
}

impl Placement {
    fn size(&self) -> UVec2 {
        (self.extent[1] - self.extent[0] + 1).as_uvec2()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Atlas {
    pub size: UVec2,
    /// Row by row.
    #[serde(with = "planar")]
    pub texels: Vec<Texel>,
    /// For each chart.
    pub placements: Vec<Placement>,
}

impl Atlas {
    /// `bake` gives the texels of a chart, row by row.
    pub(super) fn new(charts: &[Chart], bake: impl Fn(&Chart) -> Vec<Texel>) -> Self {
        let unplaced =
            |&Chart { lattice, extent, .. }| Placement { lattice, extent, corner: UVec2::ZERO };
        Self::pack(charts.iter().map(unplaced).collect(), |index, _| bake(&charts[index]))
    }

    /// With every second texel of each row and column. A face may lack the one past its edge, so a faint
    /// seam can show.
    pub fn halved(&self) -> Self {
        let halve = |&Placement { lattice, extent: [first, last], corner }| Placement {
            lattice: Lattice { spacing: 2.0 * lattice.spacing, ..lattice },
            extent: [first >> 1, (last + 1) >> 1],
            corner,
        };
        Self::pack(self.placements.iter().map(halve).collect(), |index, [first, last]| {
            let Placement { extent: [min, max], corner, .. } = self.placements[index];
            lattice(first, last)
                .map(|it| self.texel(((2 * it).clamp(min, max) - min).as_uvec2() + corner))
                .collect()
        })
    }

    /// The coordinates, from 0 to 1, of a point on the chart with this index.
    pub fn uv(&self, chart: usize, point: Vec3) -> Vec2 {
        let Placement { lattice, extent, corner } = self.placements[chart];
        let shift = corner.as_ivec2() - extent[0];
        (lattice.coordinates(point) + shift.as_vec2() + 0.5) / self.size.as_vec2()
    }

    pub fn texel(&self, place: UVec2) -> Texel {
        self.texels[(place.y * self.size.x + place.x) as usize]
    }

    /// Places charts on shelves, tallest first. `texels_of` is given the index and extent of each.
    fn pack(
        mut placements: Vec<Placement>,
        texels_of: impl Fn(usize, [IVec2; 2]) -> Vec<Texel>,
    ) -> Self {
        let area: u32 = placements.iter().map(|it| it.size().element_product()).sum();
        let width = placements.iter().map(|it| it.size().x).fold(area.isqrt() + 1, u32::max);
        let mut by_height = Vec::from_iter(&mut placements);
        by_height.sort_by_key(|it| !it.size().y);
        let (mut next, mut height) = (UVec2::ZERO, 1);
        for placement in by_height {
            let size = placement.size();
            if next.x + size.x > width {
                next = UVec2::new(0, height);
            }
            (placement.corner, height) = (next, height.max(next.y + size.y));
            next.x += size.x;
        }
        let mut texels = vec![Texel::default(); (width * height) as usize];
        for (index, placement @ Placement { extent, corner, .. }) in placements.iter().enumerate() {
            let rows = texels_of(index, *extent);
            for (row, y) in rows.chunks(placement.size().x as usize).zip(corner.y..) {
                texels[(y * width + corner.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Self { size: UVec2::new(width, height), texels, placements }
    }
}

/// Row by row, with both corners.
pub(super) fn lattice(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}
