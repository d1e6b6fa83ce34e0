//! A primitive's vertices and triangles.

use super::source::Source;
use super::{Allowance, Bounds};
use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3, Vec4};
use gltf::accessor::DataType::{self, F32, U8, U16, U32};
use gltf::accessor::Dimensions;
use gltf::mesh::Mode;
use gltf::{Accessor, Primitive, Semantic};
use raster::{Lighting, Mesh, Vertex};

pub fn has_triangles(primitive: &Primitive) -> bool {
    matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)
}

pub fn read(
    primitive: &Primitive,
    source: &Source,
    lighting: Lighting,
    elements: &mut Allowance,
) -> Result<(Mesh, Bounds)> {
    let surface = primitive.material().pbr_metallic_roughness();
    let uv_set = surface.base_color_texture().map_or(0, |texture| texture.tex_coord());
    let factor = Vec4::from(surface.base_color_factor());
    check_accessors(primitive, source, uv_set, elements)?;

    let reader = primitive.reader(|buffer| Some(&source.buffers[buffer.index()]));
    let positions = reader.read_positions().context("it has no positions")?;
    let mut vertices: Vec<Vertex> =
        positions.map(|at| Vertex::new(at.into(), Vec2::ZERO).with_color(factor)).collect();
    let uvs = reader.read_tex_coords(uv_set).into_iter().flat_map(|uvs| uvs.into_f32());
    vertices.iter_mut().zip(uvs).for_each(|(vertex, uv)| vertex.uv = uv.into());
    let colors = reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgba_f32());
    vertices.iter_mut().zip(colors).for_each(|(vertex, color)| vertex.color *= Vec4::from(color));

    let corners: Vec<u32> = match reader.read_indices() {
        Some(indices) => indices.into_u32().collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    let count = vertices.len();
    ensure!(corners.iter().all(|&i| (i as usize) < count), "an index is past its {count} vertices");
    let mut triangles = triangulate(primitive.mode(), &corners);

    if let Some(normals) = reader.read_normals() {
        vertices.iter_mut().zip(normals).for_each(|(vertex, normal)| vertex.normal = normal.into());
    } else if lighting != Lighting::Unlit {
        vertices = triangles.iter().flat_map(|triangle| facet(&vertices, *triangle)).collect();
        triangles.as_flattened_mut().iter_mut().zip(0..).for_each(|(index, own)| *index = own);
    }
    let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position));
    Ok((Mesh::new(&vertices, triangles.as_flattened())?, bounds))
}

fn check_accessors(
    primitive: &Primitive,
    source: &Source,
    uv_set: u32,
    elements: &mut Allowance,
) -> Result<()> {
    use Dimensions as D;
    let check = |accessor: Option<Accessor>, what, shapes: &[D], types: &[DataType]| {
        let Some(accessor) = accessor else { return Ok(()) };
        let typed =
            shapes.contains(&accessor.dimensions()) && types.contains(&accessor.data_type());
        ensure!(typed, "accessor {} has the wrong type for {what}", accessor.index());
        source.check(&accessor)
    };
    let get = |semantic| primitive.get(&semantic);
    check(get(Semantic::Positions), "positions", &[D::Vec3], &[F32])?;
    check(get(Semantic::Normals), "normals", &[D::Vec3], &[F32])?;
    check(get(Semantic::TexCoords(uv_set)), "texture coordinates", &[D::Vec2], &[U8, U16, F32])?;
    check(get(Semantic::Colors(0)), "colours", &[D::Vec3, D::Vec4], &[U8, U16, F32])?;
    check(primitive.indices(), "indices", &[D::Scalar], &[U8, U16, U32])?;

    let vertices = get(Semantic::Positions).map_or(0, |positions| positions.count());
    let corners = primitive.indices().map_or(vertices, |indices| indices.count());
    let uses = if primitive.mode() == Mode::Triangles { 1 } else { 3 };
    elements.spend(vertices.saturating_add(corners.saturating_mul(uses)))
}

fn triangulate(mode: Mode, corners: &[u32]) -> Vec<[u32; 3]> {
    let runs = corners.array_windows::<3>().zip(0u32..);
    match mode {
        // Every other triangle of a strip runs the other way round.
        Mode::TriangleStrip => {
            runs.map(|(&[a, b, c], n)| if n % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
        }
        Mode::TriangleFan => runs.map(|(&[_, b, c], _)| [corners[0], b, c]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    }
}

/// A triangle's own copy of its corners, facing as it does: glTF's rule for missing normals.
fn facet(vertices: &[Vertex], triangle: [u32; 3]) -> [Vertex; 3] {
    let corners = triangle.map(|index| vertices[index as usize]);
    let [a, b, c] = corners.map(|corner| corner.position);
    let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
    corners.map(|corner| corner.with_normal(normal))
}
