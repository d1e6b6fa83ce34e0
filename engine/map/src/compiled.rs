//! What the compiler makes of a map.

use crate::entity::{Entity, EntityId};
use content::{Theme, Weather};
use glam::{Vec2, Vec3, Vec4};
use level::light::Sources;
use level::{Level, SolidId};
use serde::{Deserialize, Serialize};
use sim::Bounds;

/// In square metres. A corner that cuts off less lies on a straight edge.
const MIN_EAR: f32 = 1e-4;

#[derive(Debug, Serialize, Deserialize)]
pub struct Map {
    pub title: Option<String>,
    pub briefing: Option<String>,
    pub debriefing: Option<String>,
    /// The actors that the player starts with, by their numbers.
    pub arsenal: Vec<usize>,
    pub par_seconds: f32,
    /// A path inside `assets`.
    pub music: Option<String>,
    pub weather: Option<Weather>,
    pub theme: Theme,
    /// Its colour, and where it begins and hides everything, in metres.
    pub fog: Option<(Vec3, [f32; 2])>,
    /// As it was built, before any door has moved.
    pub level: Level,
    pub surfaces: Vec<Surface>,
    pub chunks: Vec<Chunk>,
    pub entities: Vec<Entity>,
    /// For each name, the entities that have it.
    pub named: Vec<Vec<EntityId>>,
    /// The player's feet and yaw.
    pub start: (Vec3, f32),
    pub sources: Sources,
    /// Of its lightmaps' texels, in metres.
    pub(crate) texel: f32,
    /// How many the file has.
    pub brushes: usize,
    pub lights: usize,
    pub warnings: Vec<String>,
    /// A way from the outside to an entity, unless it is sealed.
    pub leak: Vec<Vec3>,
}

impl Map {
    /// `bounds`, with every place that `solid` may move them to.
    pub fn swept(&self, solid: Option<SolidId>, bounds: Bounds) -> Bounds {
        let travel = solid.map_or(Vec3::ZERO, |it| self.level.solids()[it as usize].travel);
        bounds.union(bounds.moved(travel))
    }

    /// All that have a name.
    pub fn with_name(&self, name: Option<usize>) -> impl Iterator<Item = EntityId> + Clone {
        name.into_iter().flat_map(|name| self.named[name].iter().copied())
    }

    /// The corners of an actor's path, and the one that follows the last, if any does.
    pub fn path_of(&self, actor: EntityId) -> (Vec<Vec3>, Option<usize>) {
        let next = |id: EntityId| self.with_name(self.entities[id].path).next();
        let (mut corners, mut indices) = (Vec::new(), std::collections::BTreeMap::new());
        for id in std::iter::successors(next(actor), |&id| next(id)) {
            if let Some(again) = indices.insert(id, corners.len()) {
                return (corners, Some(again));
            }
            corners.push(self.entities[id].position);
        }
        (corners, None)
    }

    pub fn triangles(&self) -> usize {
        self.chunks.iter().flat_map(|chunk| &chunk.faces).map(|face| face.corners.len() - 2).sum()
    }
}

/// A texture, and how it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    /// Its number among the map's [`Textures`](crate::Textures).
    pub texture: u16,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Look {
    Solid,
    /// Unlit.
    Glowing,
    /// It has holes where its texture is clear.
    CutOut,
    /// With its opacity.
    Glass(f32),
    Liquid {
        opacity: f32,
        glows: bool,
    },
    Sky,
}

impl Look {
    pub fn has_lightmap(self) -> bool {
        matches!(self, Self::Solid | Self::CutOut | Self::Glass(_))
    }
}

/// Faces that lie close together. They are culled together, and share a lightmap.
#[derive(Debug, Serialize, Deserialize)]
pub struct Chunk {
    pub bounds: Bounds,
    /// What they move with.
    pub solid: Option<SolidId>,
    pub faces: Vec<Face>,
}

/// Convex and counter-clockwise. It has a corner wherever a neighbour has one on its edge.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Face {
    /// An index into [`Map::surfaces`].
    pub surface: usize,
    pub normal: Vec3,
    pub corners: Vec<Vec3>,
    pub(crate) axes: [Vec4; 2],
}

impl Face {
    /// The texture's coordinates at a point, in texels.
    pub fn texel_at(&self, point: Vec3) -> Vec2 {
        Vec2::from(self.axes.map(|axis| axis.dot(point.extend(1.0))))
    }

    pub fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }

    /// Indices into `corners`. Every corner is used, and the shortest diagonals are cut first.
    pub fn triangles(&self) -> Vec<[usize; 3]> {
        let area = |[a, b, c]: [usize; 3]| {
            let [a, b, c] = [a, b, c].map(|index| self.corners[index]);
            (b - a).cross(c - a).dot(self.normal) / 2.0
        };
        let (mut left, mut triangles) = (Vec::from_iter(0..self.corners.len()), Vec::new());
        let mut whole: f32 = (2..left.len()).map(|last| area([0, last - 1, last])).sum();
        while left.len() >= 3 {
            let ear = |at: usize| [at + left.len() - 1, at, at + 1].map(|it| left[it % left.len()]);
            let cost = |&at: &usize| {
                let corners @ [before, _, after] = ear(at);
                let is_flat = area(corners) < MIN_EAR || whole - area(corners) < MIN_EAR;
                self.corners[before].distance_squared(self.corners[after])
                    + 1e6 * f32::from(is_flat)
            };
            let best = sim::min_by_cost(0..left.len(), cost).unwrap_or(0);
            whole -= area(*triangles.push_mut(ear(best)));
            left.remove(best);
        }
        triangles
    }
}
