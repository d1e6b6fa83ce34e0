//! Draws a map's structures, in chunks that are culled and lit as one.

use crate::rules::Field;
use crate::rules::field::Paint;
use anyhow::Result;
use content::{Assets, Bounds, Quality};
use glam::{DVec3, IVec2, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};
use level::polygon::{Plane, Polygon};
use level::terrain::{Terrain, TimeOfDay, WATER_LEVEL};
use raster::{LightSet, Lighting, Material, Mesh, View, Wrap};
use render::RenderContext;
use render::mesh::{MeshBuilder, shaded};
use std::collections::BTreeMap;

/// Faces that have it are not drawn.
const SKIP: &str = "common/skip";
/// In metres.
const CHUNK_SIDE: f32 = 64.0;
/// Structures cast shadows within this many metres of the camera, which the shadow map covers.
const SHADOW_RANGE: f32 = 115.0;
/// In metres. A lower structure is paving, which casts no shadow and has no reflection.
const PAVING_HEIGHT: f32 = 1.1;
/// Of walls at the ground, where less of the sky reaches.
const FOOT_SHADE: f32 = 0.66;
/// Higher up.
const WALL_SHADE: f32 = 0.82;
/// For each time of day. The low sun of dusk would burn pale walls out.
const EXPOSURES: [f32; 3] = [1.0, 0.74, 1.2];
/// What stands on ground lower than this, in metres, may show in the water.
const SHORE_HEIGHT: f32 = 2.5;

struct Chunk {
    bounds: Bounds,
    /// Each with the index of its material.
    meshes: Vec<(usize, Mesh)>,
    is_paving: bool,
    is_by_water: bool,
}

pub struct Structures {
    /// Lit at their corners, and lit across their faces.
    materials: Vec<[Material; 2]>,
    chunks: Vec<Chunk>,
}

impl Structures {
    pub fn load(assets: &Assets, field: &Field) -> Result<Self> {
        let (mut materials, mut textures) = (Vec::new(), BTreeMap::new());
        let mut builders = BTreeMap::<_, (Bounds, MeshBuilder<usize>)>::new();
        for structure in &field.structures {
            let bounds = structure.shape.bounds();
            let altitude = |y: f32| y - field.terrain.surface(bounds.center());
            let is_on_ground = altitude(bounds.min.y) < PAVING_HEIGHT;
            let cell: IVec2 = (bounds.center().xz() / CHUNK_SIDE).round().as_ivec2();
            let key = (cell.to_array(), altitude(bounds.max.y) < PAVING_HEIGHT);
            let (whole, builder) = builders.entry(key).or_insert((bounds, MeshBuilder::default()));
            *whole = whole.union(bounds);
            for (face, paint) in structure.shape.faces.iter().zip(&structure.paints) {
                let Some(face) = above_water(face).filter(|_| paint.texture != SKIP) else {
                    continue;
                };
                if !textures.contains_key(&paint.texture) {
                    let (material, size) = load_material(assets, &paint.texture)?;
                    textures.insert(&paint.texture, (materials.len(), size));
                    materials.push(material);
                }
                add_face(builder, (&face, paint), textures[&paint.texture], (bounds, is_on_ground));
            }
        }
        let chunks = builders.into_iter().map(|((_, is_paving), (bounds, builder))| Chunk {
            bounds,
            meshes: builder.finish(),
            is_paving,
            is_by_water: !is_paving && bounds.min.y < WATER_LEVEL + SHORE_HEIGHT,
        });
        Ok(Self { materials, chunks: chunks.collect() })
    }

    pub fn draw(&self, context: &mut RenderContext<Terrain>, hour: TimeOfDay) {
        let tint = Vec3::splat(EXPOSURES[hour as usize]).extend(1.0);
        let (quality, mirror) = (context.options.quality, Vec3::new(1.0, -1.0, 1.0));
        let has_shadows = context.options.shadows && quality >= Quality::High;
        for Chunk { bounds, meshes, is_paving, is_by_water } in &self.chunks {
            let is_near =
                context.distance_to(bounds.nearest(context.camera_position)) < SHADOW_RANGE;
            let is_seen = context.should_draw(*bounds);
            let mirrored = Bounds::around([bounds.min * mirror, bounds.max * mirror]);
            let is_reflected =
                *is_by_water && quality != Quality::Low && context.should_draw(mirrored);
            let lights = if is_seen { context.lights.reaching(*bounds) } else { LightSet::NONE };
            for (material, mesh) in meshes {
                let [plain, fine] = &self.materials[*material];
                if has_shadows && is_near && !is_paving {
                    context.view.caster(mesh, plain, Mat4::IDENTITY);
                }
                if is_seen {
                    // Its faces are large, so a light that is near would miss their corners.
                    let material = if lights == LightSet::NONE { plain } else { fine };
                    let draw = context.view.mesh(mesh, material, Mat4::IDENTITY);
                    draw.tint(tint).lights(lights).receives_shadows(is_near);
                }
                if is_reflected {
                    let draw = context.view.mesh(mesh, plain, Mat4::from_scale(mirror));
                    draw.tint(tint).lights(LightSet::NONE).receives_shadows(false);
                }
            }
        }
    }

    /// With no culling, in the view's own light.
    pub fn draw_whole(&self, view: &mut View, transform: Mat4) {
        for (material, mesh) in self.chunks.iter().flat_map(|chunk| &chunk.meshes) {
            view.mesh(mesh, &self.materials[*material][0], transform);
        }
    }
}

/// What is under the water would show through it, among the reflections.
fn above_water(face: &Polygon) -> Option<Polygon> {
    face.clone().behind(&Plane::through(DVec3::Y * f64::from(WATER_LEVEL), DVec3::NEG_Y))
}

/// With the size of the picture that the map was drawn for.
fn load_material(assets: &Assets, stem: &str) -> Result<([Material; 2], UVec2)> {
    let name = format!("{stem}.png");
    let picture = assets.bitmap(&name)?;
    let size = match assets.replacement(&name) {
        Some(_) => assets.built_in().bitmap(&name)?.size(),
        None => picture.size(),
    };
    let texture = assets.surface(&assets.quality().resize(picture), [Wrap::Repeat; 2])?;
    let lit = |lighting| Material::textured(&texture).with_lighting(lighting);
    Ok(([Lighting::Vertex, Lighting::Surface].map(lit), size.into()))
}

fn add_face(
    builder: &mut MeshBuilder<usize>,
    (face, paint): (&Polygon, &Paint),
    (material, size): (usize, UVec2),
    (bounds, is_on_ground): (Bounds, bool),
) {
    let uv =
        |at: Vec3| Vec2::from(paint.axes.map(|axis| axis.dot(at.extend(1.0)))) / size.as_vec2();
    let origin = uv(face.centre().as_vec3()).floor();
    let vertex = |corner: DVec3| {
        let at = corner.as_vec3();
        let wall = if at.y < bounds.center().y && is_on_ground { FOOT_SHADE } else { WALL_SHADE };
        shaded(at, uv(at) - origin, if face.plane.normal.y < 0.5 { wall } else { 1.0 })
    };
    for edge in face.corners[1..].windows(2) {
        builder.polygon(material, [face.corners[0], edge[0], edge[1]].map(vertex));
    }
}
