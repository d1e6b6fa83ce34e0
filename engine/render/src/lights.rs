//! Shares the lights out among the rooms, so that walls stop them and each surface pays only for
//! its own.

use super::visibility::{Frustum, sphere_bounds};
use content::Bounds;
use glam::Vec3;
use level::maze::{CELL_SIZE, Cell, Maze, Side, WALL_HEIGHT};
use raster::{Light, LightSet, View};

/// In metres from the eye. Lights fade out between the two, before a view runs out of them.
const FADE: [f32; 2] = [60.0, 84.0];
/// How much a modest light gives way to others. At 1, it is halved where they give full light.
const MODESTY: f32 = 1.1;
const ROOM: Vec3 = Vec3::new(CELL_SIZE, WALL_HEIGHT, CELL_SIZE);

#[derive(Clone, Copy, Debug)]
pub struct LightSource {
    pub position: Vec3,
    pub color: Vec3,
    /// In metres.
    pub range: f32,
    pub beam: Option<Cone>,
}

/// A spotlight's cone.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    /// A unit vector.
    pub direction: Vec3,
    /// In radians from `direction`: full brightness within the first, and none past the second.
    pub angles: [f32; 2],
}

impl LightSource {
    pub fn point(position: Vec3, color: Vec3, range: f32) -> Self {
        Self { position, color, range, beam: None }
    }

    pub fn aimed(self, direction: Vec3, angles: [f32; 2]) -> Self {
        Self { beam: Some(Cone { direction, angles }), ..self }
    }

    pub fn light(&self) -> Light {
        let light = Light::point(self.position, self.color, self.range);
        self.beam.map_or(light, |Cone { direction, angles: [inner, outer] }| {
            light.with_cone(direction, inner, outer)
        })
    }

    /// About how much of it arrives at `point`, if nothing is in the way.
    fn glow(&self, point: Vec3) -> Vec3 {
        let offset = point - self.position;
        let left = 1.0 - offset.length_squared() / (self.range * self.range);
        if left <= 0.0 {
            return Vec3::ZERO;
        }
        let in_beam = self.beam.map_or(1.0, |Cone { direction, angles: [_, outer] }| {
            let astray =
                2.0 - 2.0 * offset.dot(direction) / offset.length_squared().max(1e-6).sqrt();
            (1.0 - astray / (outer * outer)).max(0.0)
        });
        self.color * (left * left * in_beam * in_beam)
    }

    fn reaches(&self, Bounds { min: corner, max: far_corner }: Bounds) -> bool {
        let nearest = self.position.clamp(corner, far_corner);
        let ahead = self.beam.is_none_or(|Cone { direction, .. }| {
            let foremost = Vec3::select(direction.cmpgt(Vec3::ZERO), far_corner, corner);
            (foremost - self.position).dot(direction) > 0.0
        });
        ahead && nearest.distance_squared(self.position) < self.range * self.range
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Room {
    set: LightSet,
    /// One bit for each of the same lights in [`Lights::in_view`].
    members: u64,
}

#[derive(Debug, Default)]
pub struct Lights {
    sources: Vec<LightSource>,
    /// Nearest first.
    in_view: Vec<LightSource>,
    /// In the open, the set that holds each of `in_view`.
    sets: Vec<LightSet>,
    rooms: Vec<Room>,
}

impl Lights {
    pub fn clear(&mut self) {
        self.sources.clear();
    }

    pub fn add(&mut self, source: LightSource) {
        self.sources.push(source);
    }

    /// Leaves each light so far a share of its brightness.
    pub fn dim(&mut self, share: f32) {
        self.sources.iter_mut().for_each(|source| source.color *= share);
    }

    /// Adds a light that is dimmed by the light already round it, so that a fight in a lit room
    /// does not burn out to white.
    pub fn add_adaptive(&mut self, source: LightSource) {
        let middle = source.beam.map_or(source.position, |beam| {
            source.position + beam.direction * (source.range / 3.0)
        });
        let around: f32 = self.sources.iter().map(|other| other.glow(middle).max_element()).sum();
        self.add(LightSource { color: source.color / (1.0 + MODESTY * around), ..source });
    }

    /// Gives `view` the nearest lights that shine into the frustum, and finds the rooms of each.
    pub fn install(&mut self, view: &mut View, frustum: &Frustum, maze: &Maze) {
        self.choose(frustum, FADE, LightSet::CAPACITY);
        self.rooms.clear();
        self.rooms.resize(maze.cell_count(), Room::default());
        for (index, source) in self.in_view.iter().enumerate() {
            let light = Room { set: view.light(source.light()), members: 1 << index };
            flood(&mut self.rooms, maze, source, light, maze.cell_at(source.position));
        }
    }

    /// Gives `view` the nearest lights, no more than `most`, of those within `reach` metres.
    pub fn install_in_the_open(
        &mut self,
        view: &mut View,
        frustum: &Frustum,
        reach: f32,
        most: usize,
    ) {
        self.choose(frustum, [reach * FADE[0] / FADE[1], reach], most);
        self.sets.clear();
        self.sets.extend(self.in_view.iter().map(|source| view.light(source.light())));
    }

    /// Of the lights in the open, those that may shine into a box.
    pub fn reaching(&self, bounds: Bounds) -> LightSet {
        let lights = self.in_view.iter().zip(&self.sets);
        let near = lights.filter(|(source, _)| source.reaches(bounds));
        near.fold(LightSet::NONE, |all, (_, &set)| all | set)
    }

    pub fn glow_in_the_open(&self, point: Vec3) -> Vec3 {
        self.in_view.iter().map(|source| source.glow(point)).sum()
    }

    fn choose(&mut self, frustum: &Frustum, fade: [f32; 2], most: usize) {
        let distance = |source: &LightSource| source.position.distance(frustum.eye);
        self.in_view.clear();
        self.in_view.extend(self.sources.iter().filter_map(|source| {
            let strength = ((fade[1] - distance(source)) / (fade[1] - fade[0])).min(1.0);
            (strength > 0.0 && frustum.intersects(sphere_bounds(source.position, source.range)))
                .then(|| LightSource { color: source.color * strength, ..*source })
        }));
        self.in_view.sort_unstable_by_key(|source| distance(source).to_bits());
        self.in_view.truncate(most);
    }

    /// The lights of the room that `point` is in or above.
    pub fn at(&self, maze: &Maze, point: Vec3) -> LightSet {
        self.room(maze, point).set
    }

    /// The same lights, as they were described.
    pub fn sources_at(&self, maze: &Maze, point: Vec3) -> impl Iterator<Item = &LightSource> {
        let mut members = self.room(maze, point).members;
        std::iter::from_fn(move || {
            let source = self.in_view.get(members.trailing_zeros() as usize)?;
            members &= members - 1;
            Some(source)
        })
    }

    /// The light that something small catches from all sides.
    pub fn irradiance_at(&self, maze: &Maze, point: Vec3) -> Vec3 {
        self.sources_at(maze, point).map(|source| source.glow(point)).sum()
    }

    fn room(&self, maze: &Maze, point: Vec3) -> Room {
        let cell = Cell::at(point);
        if maze.contains(cell) { self.rooms[maze.index(cell)] } else { Room::default() }
    }
}

/// Spreads a light through openings, always away from where it is, as a straight ray would go.
fn flood(rooms: &mut [Room], maze: &Maze, source: &LightSource, light: Room, cell: Cell) {
    let room = &mut rooms[maze.index(cell)];
    if room.members & light.members != 0 {
        return;
    }
    room.set |= light.set;
    room.members |= light.members;
    let from_home = cell.centre() - maze.cell_at(source.position).centre();
    for side in Side::ALL {
        let beyond = cell.neighbour(side);
        if from_home.dot(side.outward()) >= 0.0
            && maze.contains(beyond)
            && (maze.is_passable(cell, side) || source.position.y > WALL_HEIGHT)
            && source.reaches(Bounds { min: beyond.corner(), max: beyond.corner() + ROOM })
        {
            flood(rooms, maze, source, light, beyond);
        }
    }
}
