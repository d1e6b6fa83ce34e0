//! Planes, convex polygons and polyhedra, in double precision: what levels are compiled with.

use glam::{DVec3, Vec4};
use sim::Bounds;

/// In metres. A point this near a plane lies on it.
pub const EPSILON: f64 = 4e-4;
/// In metres from the origin: well beyond any level.
const HUGE: f64 = 16384.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: DVec3,
    /// From the origin, along the normal.
    pub offset: f64,
}

impl Plane {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// Those of a box, facing out.
    pub fn of_box(Bounds { min, max }: Bounds) -> [Self; 6] {
        std::array::from_fn(|side| match side % 2 {
            0 => Self::through(max.as_dvec3(), DVec3::AXES[side / 2]),
            _ => Self::through(min.as_dvec3(), -DVec3::AXES[side / 2]),
        })
    }

    /// Positive in front.
    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub fn is_axial(&self) -> bool {
        self.normal.abs().max_element() == 1.0
    }

    /// In single precision. It gives a point's distance as `packed.dot(point.extend(1.0))`.
    pub fn packed(self) -> Vec4 {
        self.normal.extend(-self.offset).as_vec4()
    }

    pub fn unpacked(packed: Vec4) -> Self {
        Self { normal: packed.truncate().as_dvec3(), offset: -f64::from(packed.w) }
    }
}

/// Where a polygon lies in relation to a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Front,
    Back,
    On,
    Both,
}

/// Convex, and counter-clockwise from the front.
#[derive(Clone, Debug)]
pub struct Polygon {
    pub plane: Plane,
    pub corners: Vec<DVec3>,
}

impl Polygon {
    /// The part of `plane` that is behind all of `limits`.
    pub fn within(plane: Plane, limits: impl IntoIterator<Item = Plane>) -> Option<Self> {
        let across = plane.normal.cross(DVec3::AXES[plane.normal.abs().min_position()]).normalize();
        let (middle, up) = (plane.normal * plane.offset, plane.normal.cross(across));
        let corners = [across + up, up - across, -across - up, across - up];
        let whole = Self { plane, corners: corners.map(|it| middle + it * HUGE).into() };
        limits.into_iter().try_fold(whole, |polygon, limit| polygon.behind(&limit))
    }

    pub fn facing(&self, plane: &Plane) -> Facing {
        let distances = self.corners.iter().map(|&corner| plane.distance(corner));
        let (least, most) =
            distances.fold((f64::MAX, f64::MIN), |(a, b), it| (a.min(it), b.max(it)));
        match (most > EPSILON, least < -EPSILON) {
            (true, true) => Facing::Both,
            (true, false) => Facing::Front,
            (false, true) => Facing::Back,
            (false, false) => Facing::On,
        }
    }

    /// Its parts in front of `plane` and behind it. One that lies on it goes the way that it faces.
    pub fn split(self, plane: &Plane) -> [Option<Self>; 2] {
        match self.facing(plane) {
            Facing::Front => return [Some(self), None],
            Facing::On if self.plane.normal.dot(plane.normal) > 0.0 => return [Some(self), None],
            Facing::Back | Facing::On => return [None, Some(self)],
            Facing::Both => {}
        }
        let (mut front, mut back) = (Vec::new(), Vec::new());
        for [from, to] in self.edges() {
            let (here, next) = (plane.distance(from), plane.distance(to));
            front.extend((here >= -EPSILON).then_some(from));
            back.extend((here <= EPSILON).then_some(from));
            if here.min(next) < -EPSILON && here.max(next) > EPSILON {
                let crossing = from + (to - from) * (here / (here - next));
                front.push(crossing);
                back.push(crossing);
            }
        }
        [front, back].map(|corners| Some(Self { plane: self.plane, corners }))
    }

    /// Its part that is behind `plane` or on it.
    pub fn behind(self, plane: &Plane) -> Option<Self> {
        match self.facing(plane) {
            Facing::Back | Facing::On => Some(self),
            Facing::Front => None,
            Facing::Both => self.split(plane)[1].take(),
        }
    }

    /// Adds to `outside` its parts that are outside the convex volume behind `planes`. If it lies
    /// on one of those, it counts as inside.
    pub fn subtract(self, planes: &[Plane], outside: &mut Vec<Self>) {
        // Most volumes miss it, and must not cut it into pieces.
        let misses = planes.iter().any(|plane| self.facing(plane) == Facing::Front);
        if misses || planes.iter().try_fold(self.clone(), Self::behind).is_none() {
            return outside.push(self);
        }
        let mut rest = self;
        for plane in planes {
            if rest.facing(plane) == Facing::Both {
                let [Some(front), Some(back)] = rest.split(plane) else { return };
                outside.push(front);
                rest = back;
            }
        }
    }

    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> {
        let nexts = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(nexts).map(|(&from, &to)| [from, to])
    }

    pub fn area(&self) -> f64 {
        let first = self.corners[0];
        let doubled: DVec3 = self.edges().map(|[a, b]| (a - first).cross(b - first)).sum();
        doubled.length() / 2.0
    }

    /// The mean of its corners.
    pub fn centre(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners.iter().map(|corner| corner.as_vec3()))
    }

    pub fn flipped(mut self) -> Self {
        self.corners.reverse();
        Self { plane: self.plane.flipped(), ..self }
    }
}

/// Convex. Its faces face out.
#[derive(Clone, Debug, Default)]
pub struct Polyhedron {
    pub faces: Vec<Polygon>,
}

impl Polyhedron {
    pub fn of_box(bounds: Bounds) -> Self {
        let planes = Plane::of_box(bounds);
        Self { faces: planes.iter().filter_map(|&it| Polygon::within(it, planes)).collect() }
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.faces.iter().flat_map(|face| face.corners.iter().copied())
    }

    /// A point inside it.
    pub fn centre(&self) -> DVec3 {
        self.faces.iter().map(Polygon::centre).sum::<DVec3>() / self.faces.len() as f64
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners().map(|corner| corner.as_vec3()))
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> {
        self.faces.iter().map(|face| face.plane)
    }

    /// The cut that `plane` makes, unless it misses.
    pub fn section(&self, plane: Plane) -> Option<Polygon> {
        let reaches = |sign: f64| self.corners().any(|it| plane.distance(it) * sign > EPSILON);
        Polygon::within(plane, self.planes()).filter(|_| reaches(1.0) && reaches(-1.0))
    }

    /// Its parts in front of one of its [sections](Self::section) and behind it.
    pub fn split(self, section: &Polygon) -> [Self; 2] {
        let (mut front, mut back) = (vec![section.clone().flipped()], vec![section.clone()]);
        for face in self.faces {
            let [ahead, behind] = face.split(&section.plane);
            front.extend(ahead);
            back.extend(behind);
        }
        [Self { faces: front }, Self { faces: back }]
    }
}
