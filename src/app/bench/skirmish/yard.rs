//! What stands still: a factory's yard with baked light, a fenced stack of crates, and the sky.

use super::{SUN, SUNLIGHT, art};
use anyhow::Result;
use content::Model;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};
use raster::{BakedLight, Blend, Lighting, Lightmap, Material, Mesh, Sampler, Vertex, View};

/// Lengths are in metres.
const PANEL: f32 = 6.0;
const PANELS_A_SIDE: u32 = 8;
const HALF_SIDE: f32 = PANEL * PANELS_A_SIDE as f32 / 2.0;
const WALL_HEIGHT: f32 = 2.0 * PANEL;
const FENCE_HALF_SIDE: f32 = 4.0;
const FENCE_HEIGHT: f32 = 2.0;
const CRATE: f32 = 1.5;
const CLOUD_HEIGHT: f32 = 60.0;
const CLOUD_HALF_SIDE: f32 = 2000.0;
const CHIMNEYS: [Vec3; 4] = [
    vec3(-30.0, 0.0, -38.0),
    vec3(40.0, 0.0, -12.0),
    vec3(14.0, 0.0, 42.0),
    vec3(-44.0, 0.0, 20.0),
];
/// The way to the right along each side, as seen from within.
const SIDES: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];

const LIGHTMAP_SIDE: u32 = 96;
const SKYLIGHT: Vec3 = vec3(0.46, 0.44, 0.58);
const FENCE_TINT: Vec4 = Vec4::new(0.42, 0.42, 0.46, 1.0);
const EMBOSS_TEXELS: f32 = 2.0;

pub struct Yard {
    surfaces: Vec<(Mesh, Material)>,
    fence: (Mesh, Material),
    crates: (Mesh, Material),
    chimney: Model,
}

/// Its top left corner, and its edges to the right and down.
type Quad = [Vec3; 3];

impl Yard {
    pub fn new(sampler: Sampler) -> Result<Self> {
        let embossed = |stem: &str, lightmap: Option<&Lightmap>| {
            let (colour, height) = (format!("{stem}.png"), format!("{stem}_height.png"));
            let mut material = art::material(&colour, Some(&height), sampler)?;
            (material.emboss, material.lightmap) = (EMBOSS_TEXELS, lightmap.cloned());
            anyhow::Ok(material.with_lighting(Lighting::Surface))
        };
        let (on_ground, on_walls) = (bake(light_on_ground)?, bake(light_on_walls)?);
        let mut ground = embossed("ground", Some(&on_ground))?;
        ground.specular = 0.7;
        let mut fence = art::material("fence.png", None, sampler)?;
        (fence.blend, fence.lighting, fence.two_sided) = (Blend::Mask(0.5), Lighting::Vertex, true);
        let mut sky = art::material("sky.png", None, sampler)?;
        sky.fog = false;

        let unbaked = |_, _| Vec2::ZERO;
        let surfaces = vec![
            (mesh(paving(), 2.0, |at, _| at.xz() / (2.0 * HALF_SIDE) + 0.5)?, ground),
            (mesh(walls(false), 1.0, place_on_walls)?, embossed("wall1", Some(&on_walls))?),
            (mesh(walls(true), 1.0, place_on_walls)?, embossed("wall4", Some(&on_walls))?),
            (mesh([clouds()], 20.0, unbaked)?, sky),
        ];
        Ok(Self {
            surfaces,
            fence: (mesh(fencing(), 1.0, unbaked)?, fence),
            crates: (mesh(crates(), 1.0, unbaked)?, embossed("crate", None)?),
            chimney: art::model("chimney.glb", sampler)?.remove(0),
        })
    }

    pub fn draw(&self, view: &mut View) {
        for (mesh, material) in self.surfaces.iter().chain([&self.crates]) {
            view.mesh(mesh, material, Mat4::IDENTITY);
        }
        view.mesh(&self.fence.0, &self.fence.1, Mat4::IDENTITY).tint(FENCE_TINT);
        view.caster(&self.crates.0, &self.crates.1, Mat4::IDENTITY);
        for place in CHIMNEYS {
            for part in &self.chimney.parts {
                for surface in part.surfaces.iter() {
                    let transform = Mat4::from_translation(place) * part.rest;
                    view.mesh(&surface.mesh, &surface.material, transform);
                }
            }
        }
    }
}

/// The texture shows `repeats` times each way on each quad. `lightmap_uv` is given a corner and its normal.
fn mesh(
    quads: impl IntoIterator<Item = Quad>,
    repeats: f32,
    lightmap_uv: impl Fn(Vec3, Vec3) -> Vec2,
) -> Result<Mesh> {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for [corner, right, down] in quads {
        indices.extend([0, 1, 2, 0, 2, 3].map(|index| vertices.len() as u32 + index));
        let normal = down.cross(right).normalize();
        vertices.extend([Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|share| {
            let at = corner + right * share.x + down * share.y;
            let vertex = Vertex::new(at, share * repeats).with_normal(normal);
            vertex.with_lightmap_uv(lightmap_uv(at, normal))
        }));
    }
    Ok(Mesh::new(&vertices, &indices)?)
}

fn paving() -> impl Iterator<Item = Quad> {
    (0..PANELS_A_SIDE * PANELS_A_SIDE).map(|index| {
        let cell = vec2((index % PANELS_A_SIDE) as f32, (index / PANELS_A_SIDE) as f32);
        let corner = cell * PANEL - HALF_SIDE;
        [vec3(corner.x, 0.0, corner.y), Vec3::X * PANEL, Vec3::Z * PANEL]
    })
}

/// The panels that have a window, or the others. The middle of each side has two storeys.
fn walls(windows: bool) -> impl Iterator<Item = Quad> {
    let panels = (0..PANELS_A_SIDE).map(|column| (column, 1)).chain((2..6).map(|it| (it, 2)));
    let panels =
        panels.filter(move |(column, storey)| (*storey == 2 || column % 3 == 1) == windows);
    panels.flat_map(|(column, storey)| {
        SIDES.map(|right| {
            let along = right * (column as f32 * PANEL - HALF_SIDE);
            let corner = Vec3::Y.cross(right) * HALF_SIDE + along + Vec3::Y * storey as f32 * PANEL;
            [corner, right * PANEL, Vec3::NEG_Y * PANEL]
        })
    })
}

fn fencing() -> impl Iterator<Item = Quad> {
    (0..(2.0 * FENCE_HALF_SIDE / FENCE_HEIGHT) as u32).flat_map(|column| {
        SIDES.map(|right| {
            let along = right * (column as f32 * FENCE_HEIGHT - FENCE_HALF_SIDE);
            let corner = Vec3::Y.cross(right) * FENCE_HALF_SIDE + along + Vec3::Y * FENCE_HEIGHT;
            [corner, right * FENCE_HEIGHT, Vec3::NEG_Y * FENCE_HEIGHT]
        })
    })
}

fn crates() -> impl Iterator<Item = Quad> {
    let ground = [(-1.1, -1.0), (0.0, -1.1), (1.1, -0.9), (-1.0, 0.1), (0.1, 0.0), (0.9, 1.1)];
    let places = ground.map(|(x, z)| vec3(x, 0.5, z)).into_iter();
    let faces = SIDES.map(|right| (right, Vec3::NEG_Y)).into_iter().chain([(Vec3::X, Vec3::Z)]);
    places.chain([vec3(-0.5, 1.5, -0.5), vec3(0.6, 1.5, -0.8)]).flat_map(move |middle| {
        faces.clone().map(move |(right, down)| {
            [middle + (down.cross(right) - right - down) / 2.0, right, down].map(|it| it * CRATE)
        })
    })
}

fn clouds() -> Quad {
    let corner = vec3(-CLOUD_HALF_SIDE, CLOUD_HEIGHT, CLOUD_HALF_SIDE);
    [corner, Vec3::X * 2.0 * CLOUD_HALF_SIDE, Vec3::NEG_Z * 2.0 * CLOUD_HALF_SIDE]
}

/// The four sides lie one above another in their lightmap.
fn place_on_walls(at: Vec3, normal: Vec3) -> Vec2 {
    let right = Vec3::Y.cross(normal);
    let side = SIDES.iter().take_while(|side| side.dot(right) < 0.5).count() as f32;
    let height = 0.05 + 0.9 * at.y / WALL_HEIGHT;
    vec2(at.dot(right) / (2.0 * HALF_SIDE) + 0.5, (side + height) / SIDES.len() as f32)
}

fn bake(light_at: fn(Vec2) -> BakedLight) -> Result<Lightmap> {
    let texels = (0..LIGHTMAP_SIDE * LIGHTMAP_SIDE).map(|index| {
        let texel = vec2((index % LIGHTMAP_SIDE) as f32, (index / LIGHTMAP_SIDE) as f32);
        light_at((texel + 0.5) / LIGHTMAP_SIDE as f32)
    });
    Ok(Lightmap::new(LIGHTMAP_SIDE, LIGHTMAP_SIDE, &Vec::from_iter(texels))?)
}

fn light_on_ground(uv: Vec2) -> BakedLight {
    let at = (uv - 0.5) * 2.0 * HALF_SIDE;
    let past_walls = at + SUN.xz() / SUN.y * PANEL;
    let sunlit = (HALF_SIDE - past_walls.abs().max_element()).clamp(0.0, 1.0);
    light(HALF_SIDE - at.abs().max_element(), sunlit * SUN.y)
}

fn light_on_walls(uv: Vec2) -> BakedLight {
    let rows = uv.y * SIDES.len() as f32;
    let normal = SIDES[rows as usize].cross(Vec3::Y);
    light(rows.fract() * WALL_HEIGHT, normal.dot(SUN).max(0.0))
}

/// The sky's light is dimmer near a corner.
fn light(metres_from_corner: f32, sunlit: f32) -> BakedLight {
    let open = (0.6 + 0.15 * metres_from_corner).min(1.0);
    BakedLight { color: SKYLIGHT * open + SUNLIGHT * sunlit, direction: SUN * (0.3 + 0.7 * sunlit) }
}
