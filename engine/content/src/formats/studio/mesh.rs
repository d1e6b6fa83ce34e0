//! A 3DS object's triangles.

use super::chunk::Chunk;
use super::tag;
use crate::formats::raw::{Corner, Face};
use crate::name::Name;
use anyhow::{Context, Result, bail};
use glam::{DAffine3, DVec3, Vec2, Vec3};

#[derive(Default)]
pub struct Mesh {
    /// Already placed in the scene, and not in the object's own space.
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    triangles: Vec<Triangle>,
    /// The names of the materials that its triangles use.
    pub materials: Vec<Name>,
    /// From the object's own space to the scene's.
    pub axes: DAffine3,
}

struct Triangle {
    vertices: [u16; 3],
    material: Option<usize>,
    smoothing: u32,
}

impl Mesh {
    pub fn read(mut described: Chunk) -> Result<Self> {
        let mut mesh = Self::default();
        while let Some(mut chunk) = described.child()? {
            match chunk.tag {
                tag::VERTICES => mesh.positions = chunk.list(Chunk::vec3)?,
                tag::TEXTURE_COORDINATES => mesh.uvs = chunk.list(uv)?,
                tag::FACES => mesh.read_faces(chunk)?,
                tag::AXES => {
                    let [x, y, z, origin] = [(); 4].map(|()| chunk.vec3().map(DVec3::from));
                    mesh.axes = DAffine3::from_cols(x?, y?, z?, origin?);
                }
                _ => {}
            }
        }
        let count = mesh.positions.len();
        let mut used = mesh.triangles.iter().flat_map(|triangle| triangle.vertices);
        if let Some(index) = used.find(|&index| usize::from(index) >= count) {
            bail!("index {index} is out of range for its {count} vertices");
        }
        Ok(mesh)
    }

    pub fn triangles(&self) -> usize {
        self.triangles.len()
    }

    pub fn first_position(&self) -> Option<DVec3> {
        self.triangles.first().map(|first| self.positions[usize::from(first.vertices[0])].into())
    }

    /// Its triangles, moved by `transform`. `materials` has an entry for each of its materials.
    pub fn faces(&self, transform: DAffine3, materials: &[Option<usize>]) -> Vec<Face> {
        let mirrored = transform.matrix3.determinant() < 0.0;
        let corner = |index: u16| Corner {
            position: transform
                .transform_point3(self.positions[usize::from(index)].into())
                .as_vec3(),
            normal: Vec3::ZERO,
            uv: self.uvs.get(usize::from(index)).copied().unwrap_or_default(),
            colour: None,
        };
        let face = |&Triangle { vertices: [a, b, c], material, smoothing }: &Triangle| Face {
            corners: if mirrored { [a, c, b] } else { [a, b, c] }.map(corner),
            material: material.and_then(|material| materials[material]),
            smoothing,
        };
        self.triangles.iter().map(face).collect()
    }

    fn read_faces(&mut self, mut faces: Chunk) -> Result<()> {
        self.triangles = faces.list(|chunk| {
            let vertices = [chunk.u16()?, chunk.u16()?, chunk.u16()?];
            let _visible_edges = chunk.u16()?;
            Ok(Triangle { vertices, material: None, smoothing: 0 })
        })?;
        let count = self.triangles.len();
        while let Some(mut chunk) = faces.child()? {
            match chunk.tag {
                tag::FACES_OF_MATERIAL => {
                    let material = Some(self.materials.len());
                    self.materials.push(chunk.name()?);
                    for index in chunk.list(Chunk::u16)? {
                        let triangle = self.triangles.get_mut(usize::from(index));
                        let beyond =
                            || format!("index {index} is out of range for its {count} faces");
                        triangle.with_context(beyond)?.material = material;
                    }
                }
                tag::SMOOTHING_GROUPS => {
                    for triangle in &mut self.triangles {
                        triangle.smoothing = chunk.u32()?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn uv(chunk: &mut Chunk) -> Result<Vec2> {
    let uv = Vec2::new(chunk.any_f32()?, chunk.any_f32()?);
    Ok(if uv.is_finite() { uv } else { Vec2::ZERO })
}
