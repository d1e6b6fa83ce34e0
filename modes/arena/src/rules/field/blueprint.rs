//! Reads one of the arena's own `.map` files. The map compiler needs textures, which a server has
//! none of, and makes cells and lightmaps, which a landscape has no use for.

use crate::rules::PickupKind;
use glam::{DVec3, Vec3, Vec4};
use level::polygon::{Plane, Polygon, Polyhedron};
use level::terrain::smoothstep;
use quake_map::{Entity, Surface};
use sim::Bounds;

const UNITS_PER_METRE: f64 = 32.0;

/// A convex piece of a building.
pub struct Structure {
    pub shape: Polyhedron,
    /// For each of its faces.
    pub paints: Vec<Paint>,
    /// Otherwise it is only seen.
    pub is_solid: bool,
}

pub struct Paint {
    pub texture: String,
    /// From metres to texels.
    pub axes: [Vec4; 2],
}

/// Levels the ground within its upright sides, at the height of its top.
pub struct Earthwork {
    sides: Vec<Plane>,
    /// Of the ground that it changes.
    reach: Bounds,
    /// The width of the bank round it, in metres.
    bank: f32,
    level: f32,
}

#[derive(Default)]
pub struct Blueprint {
    /// Those of `worldspawn`.
    keys: Vec<(String, String)>,
    pub structures: Vec<Structure>,
    /// In the order in which they are dug.
    pub earthworks: Vec<Earthwork>,
    /// For each side.
    pub bases: [Vec3; 2],
    pub pickups: Vec<(PickupKind, Vec3)>,
}

impl Blueprint {
    /// It panics at a mistake, since every map is built in and is read by the tests.
    pub fn read(text: &str) -> Self {
        let mut blueprint = Self::default();
        for entity in quake_map::parse(&mut text.as_bytes()).expect("it is a map").entities {
            blueprint.add(&entity);
        }
        blueprint
    }

    pub fn number(&self, key: &str) -> f32 {
        value(&self.keys, key).parse().expect("it is a number")
    }

    fn add(&mut self, entity: &Entity) {
        let text = |text: &std::ffi::CString| text.to_string_lossy().into_owned();
        let keys = Vec::from_iter(entity.edict.iter().map(|(key, value)| (text(key), text(value))));
        let structures =
            |is_solid| entity.brushes.iter().map(move |it| Structure::new(it, is_solid));
        let origin = || {
            let mut numbers = value(&keys, "origin").split(' ').flat_map(str::parse::<f64>);
            point([(); 3].map(|()| numbers.next().expect("it has three numbers"))).as_vec3()
        };
        match value(&keys, "classname") {
            "worldspawn" => {
                self.structures.extend(structures(true));
                self.keys = keys;
            }
            "func_illusionary" => self.structures.extend(structures(false)),
            "func_ground" => {
                let bank = value(&keys, "bank").parse().expect("it is a number");
                self.earthworks.extend(structures(false).map(|it| Earthwork::new(&it.shape, bank)));
            }
            "item_flag_team1" => self.bases[0] = origin(),
            "item_flag_team2" => self.bases[1] = origin(),
            "item_health" => self.pickups.push((PickupKind::Repair, origin())),
            "item_rockets" => self.pickups.push((PickupKind::Rockets, origin())),
            "item_overdrive" => self.pickups.push((PickupKind::Overdrive, origin())),
            class => panic!("the arena has no {class}"),
        }
    }
}

impl Structure {
    fn new(faces: &[Surface], is_solid: bool) -> Self {
        let plane = |face: &Surface| {
            let [a, b, c] = face.half_space.map(point);
            Plane::through(b, (a - b).cross(c - b).normalize())
        };
        let planes = Vec::from_iter(faces.iter().map(plane));
        let (faces, paints) = (planes.iter().zip(faces))
            .filter_map(|(&plane, face)| {
                Some((Polygon::within(plane, planes.iter().copied())?, Paint::new(face)))
            })
            .unzip();
        Self { shape: Polyhedron { faces }, paints, is_solid }
    }
}

impl Paint {
    fn new(Surface { texture, alignment, .. }: &Surface) -> Self {
        let axes = alignment.axes.expect("the map is in Valve's format");
        let axes = [0, 1].map(|n| {
            let axis = direction(axes[n]) * UNITS_PER_METRE / alignment.scale[n];
            axis.extend(alignment.offset[n]).as_vec4()
        });
        Self { texture: texture.to_string_lossy().into_owned(), axes }
    }
}

impl Earthwork {
    fn new(shape: &Polyhedron, bank: f32) -> Self {
        let sides = shape.planes().filter(|plane| plane.normal.y.abs() < 0.01).collect();
        let bounds = shape.bounds();
        Self { sides, reach: bounds.grown(Vec3::splat(2.0 * bank)), bank, level: bounds.max.y }
    }

    /// Where a point of the ground is afterward.
    pub fn apply(&self, ground: Vec3) -> Vec3 {
        if sim::flat_distance(self.reach.nearest(ground), ground) > 0.0 {
            return ground;
        }
        let gaps = self.sides.iter().map(|side| side.distance(ground.as_dvec3()) as f32);
        let wild = smoothstep(0.0, self.bank, gaps.fold(0.0, f32::max));
        ground.with_y(self.level + (ground.y - self.level) * wild)
    }
}

fn value<'a>(keys: &'a [(String, String)], key: &str) -> &'a str {
    let found = keys.iter().find(|(name, _)| name == key);
    found.map_or_else(|| panic!("an entity lacks {key}"), |(_, value)| value)
}

/// A map has Z up.
fn direction([x, y, z]: [f64; 3]) -> DVec3 {
    DVec3::new(x, z, -y)
}

fn point(units: [f64; 3]) -> DVec3 {
    direction(units) / UNITS_PER_METRE
}
