//! A compiled map's meshes, with its sky, its liquids and its props.

mod clouds;
mod materials;
mod moving;
mod props;

use crate::atmosphere::Atmosphere;
use crate::chunk::{Chunk, lightmap};
use crate::context::RenderContext;
use crate::grain::Grain;
use crate::lights::GlobalLight;
use crate::sky::Sky;
use anyhow::Result;
use clouds::Dome;
use content::{Assets, Bounds, LevelArt, Quality};
use glam::{Vec2, Vec3, vec3};
use level::light::{Atlas, Probes};
use level::{Contents, Grouped, Level, SolidId};
use map::{EntityId, Lighting, Loaded, Look, OuterSky};
use moving::MovingFaces;
use props::Props;
use raster::{Fog, Material, Mesh, Vertex};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// For each liquid, the colour of the fog inside it, and the metres at which that hides everything.
const MURK: [(Contents, Vec3, f32); 3] = [
    (Contents::LAVA, vec3(0.9, 0.3, 0.05), 1.5),
    (Contents::SLIME, vec3(0.1, 0.25, 0.05), 8.0),
    (Contents::WATER, vec3(0.08, 0.18, 0.26), 24.0),
];
/// In metres, for a map that sets no fog: where the theme's begins, and where it hides everything.
const HAZE: [f32; 2] = [40.0, 600.0];

struct Part {
    solid: Option<SolidId>,
    chunk: Chunk<usize>,
    moving: Vec<MovingFaces>,
}

pub struct MapGeometry {
    loaded: Loaded,
    /// For each of the map's surfaces.
    materials: Vec<[Material; 2]>,
    parts: Grouped<Part>,
    props: Props,
    dome: Option<Dome>,
    /// It shows only outside a map that is not sealed.
    sky: Sky,
}

impl MapGeometry {
    /// `art` is that of the map's theme.
    pub fn new(loaded: &Loaded, assets: &Assets, art: &LevelArt) -> Result<Self> {
        let (map, grain) = (&*loaded.map, Grain::new());
        let material = |it: &map::Surface| {
            materials::of(
                &loaded.textures.0[usize::from(it.texture)],
                it.look,
                (assets, art, &grain),
            )
        };
        let outer_sky = Dome::sky_of(map);
        let part = |(index, chunk)| {
            let atlas = loaded.lighting.as_ref().map(|it| it.atlas(index));
            let atlas =
                atlas.map(|it| if assets.quality() == Quality::Low { it.halved() } else { it });
            Part::new(chunk, atlas.as_ref(), loaded, outer_sky.as_ref())
        };
        let materials: Vec<_> = map.surfaces.par_iter().map(material).collect::<Result<_>>()?;
        let parts = map.chunks.par_iter().enumerate().filter_map(part).collect();
        Ok(Self {
            dome: outer_sky.map(|sky| Dome::new(map, &sky, &materials[sky.surface][0])),
            materials,
            parts: Grouped::new(parts, |it| map.swept(it.solid, it.chunk.bounds)),
            props: Props::load(map, assets)?,
            sky: Sky::new(art, &Atmosphere::of(map.theme)),
            loaded: loaded.clone(),
        })
    }

    pub fn probes(&self) -> Option<&Probes> {
        self.loaded.lighting.as_ref().map(|lighting| &lighting.probes)
    }

    /// For an eye at this place. Baked light replaces all of it but the fog and the way that shadows fall.
    pub fn light(&self, level: &Level, eye: Vec3) -> GlobalLight {
        let (map, even) = (&self.loaded.map, Lighting::stand_in());
        let liquids = level.contents(eye, 0.0, Contents::LIQUID);
        let murk = MURK
            .iter()
            .find(|it| liquids.contains(it.0))
            .map(|&(_, color, end)| (color, [-end / 3.0, end]));
        let (color, [start, end]) =
            murk.or(map.fog).unwrap_or((Atmosphere::of(map.theme).fog, HAZE));
        let has_sun = map.sources.sun != Vec3::ZERO && map.sources.toward_sun.y > 0.0;
        GlobalLight {
            ambient: even.ambient,
            toward_sun: if has_sun { map.sources.toward_sun } else { even.toward_sun },
            sun: even.sun,
            fog: Fog::linear(color, start, end),
            average: even.ambient + even.sun / 2.0,
            local_scale: 1.0,
            baked_tint: Vec3::ONE,
        }
    }

    /// It must come before anything else that blends.
    pub fn draw(&self, context: &mut RenderContext, is_present: impl Fn(EntityId) -> bool) {
        let (map, variant) = (&*self.loaded.map, usize::from(context.options.bump));
        if !map.leak.is_empty() {
            self.sky.draw(context, 0.0);
        }
        self.dome.iter().for_each(|dome| dome.draw(context));
        let visibility = context.visibility;
        for Part { solid, chunk, moving } in self.parts.search(|it| visibility.should_draw(it)) {
            let state = solid.map(|solid| context.world.state(solid)).unwrap_or_default();
            if state.is_gone {
                continue;
            }
            let offset = state.offset_at(context.time.fraction);
            chunk.draw(context, offset, |surface| Some(&self.materials[surface][variant]));
            for faces in moving {
                faces.draw(
                    context,
                    (map.surfaces[faces.surface].look, &self.materials[faces.surface][0]),
                    offset,
                );
            }
        }
        self.props.draw(map, is_present, context);
    }
}

fn bounds_of(vertices: &[Vertex]) -> Bounds {
    Bounds::around(vertices.iter().map(|it| it.position)).grown(Vec3::splat(0.01))
}

impl Part {
    /// None if the dome stands for all its faces.
    fn new(
        source: &map::Chunk,
        atlas: Option<&Atlas>,
        Loaded { map, textures, .. }: &Loaded,
        outer_sky: Option<&OuterSky>,
    ) -> Option<Self> {
        let (mut groups, mut charts) = (BTreeMap::<usize, (Vec<Vertex>, Vec<u32>)>::new(), 0);
        for face in source.faces.iter().filter(|it| !outer_sky.is_some_and(|sky| sky.has(it))) {
            let map::Surface { texture, look } = map.surfaces[face.surface];
            let uv = |point| face.texel_at(point) / textures.0[usize::from(texture)].size.as_vec2();
            let (origin, (vertices, indices)) =
                (uv(face.corners[0]).floor(), groups.entry(face.surface).or_default());
            indices.extend(
                face.triangles()
                    .as_flattened()
                    .iter()
                    .map(|corner| (vertices.len() + corner) as u32),
            );
            // Only liquids need theirs, and a mesh with none takes a quarter less memory.
            let normal = if matches!(look, Look::Liquid { .. }) { face.normal } else { Vec3::ZERO };
            vertices.extend(face.corners.iter().map(|&corner| {
                let baked = atlas
                    .filter(|_| look.has_lightmap())
                    .map_or(Vec2::ZERO, |it| it.uv(charts, corner));
                let color =
                    Vec3::ONE.extend(if let Look::Glass(opacity) = look { opacity } else { 1.0 });
                Vertex::new(corner, uv(corner) - origin)
                    .with_normal(normal)
                    .with_color(color)
                    .with_lightmap_uv(baked)
            }));
            charts += usize::from(look.has_lightmap());
        }
        let bounds =
            groups.values().map(|(vertices, _)| bounds_of(vertices)).reduce(Bounds::union)?;
        let (mut meshes, mut moving) = (Vec::new(), Vec::new());
        for (surface, (vertices, indices)) in groups {
            if matches!(map.surfaces[surface].look, Look::Sky | Look::Liquid { .. }) {
                let triangles = indices
                    .as_chunks()
                    .0
                    .iter()
                    .map(|it: &[u32; 3]| it.map(|index| vertices[index as usize]));
                let bounds = bounds_of(&vertices);
                moving.push(MovingFaces { surface, bounds, triangles: triangles.collect() });
            } else {
                meshes.push((
                    surface,
                    Mesh::new(&vertices, &indices).expect("indices name vertices, in threes"),
                ));
            }
        }
        Some(Self {
            solid: source.solid,
            chunk: Chunk { bounds, meshes, lightmap: atlas.map(lightmap) },
            moving,
        })
    }
}
