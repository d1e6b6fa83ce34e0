//! Models in files that the tests write.

mod gltf;
mod gltf_files;
mod gltf_materials;
mod gltf_meshes;
mod maps;
mod obj;
mod replacing;
mod studio;
mod studio_files;

use super::*;
use crate::pixels::Bitmap;
use glam::Vec3;
use image::{ImageFormat, Rgba, RgbaImage};
use raster::{Camera, Frame, Material, Vertex, Viewport, inspect};
use std::cell::RefCell;
use std::fs;
use tempfile::TempDir;

fn texture(image: Bitmap, sampler: Sampler) -> Result<Texture> {
    let image = image.into_image();
    Ok(Texture::new(image.width(), image.height(), &image, sampler)?)
}

const TRIANGLE_OBJ: &[u8] = b"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3";
const PLAIN: LoadOptions =
    LoadOptions { unlit: false, texture: &texture, warn: &|it| panic!("{it}") };

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Opens the first file, and gives its warnings too.
fn try_open(files: &[(&str, &[u8])]) -> Result<(Model, Vec<String>)> {
    let warnings = RefCell::new(Vec::new());
    let warn = |warning: &str| warnings.borrow_mut().push(warning.to_owned());
    let folder = folder_of(files);
    let model =
        Model::open(&folder.path().join(files[0].0), &LoadOptions { warn: &warn, ..PLAIN })?;
    Ok((model, warnings.into_inner()))
}

fn open(files: &[(&str, &[u8])]) -> Model {
    let (model, warnings) = try_open(files).unwrap();
    assert_eq!(warnings, [""; 0]);
    model
}

#[track_caller]
fn assert_refused(files: &[(&str, &[u8])], cause: &str) {
    let error = format!("{:#}", try_open(files).map(|_| cause).unwrap_err());
    assert!(error.contains(files[0].0) && error.contains(cause), "{cause:?} is not in {error:?}");
}

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 5e-3), "{found} is not {expected}");
}

#[track_caller]
fn assert_corners(triangle: [Vertex; 3], expected: [[f32; 3]; 3]) {
    for (corner, expected) in triangle.into_iter().zip(expected) {
        assert_near(corner.position, expected);
    }
}

/// As the rasterizer is given them, in the model's space.
fn triangles(model: &Model) -> Vec<[Vertex; 3]> {
    let mut frame = Frame::new();
    let view = frame
        .view(Viewport::default(), Camera::perspective(glam::Mat4::IDENTITY, 1.0, 1.0, 1.0, 2.0));
    for part in &model.parts {
        for surface in part.surfaces.iter() {
            view.mesh(&surface.mesh, &surface.material, part.rest);
        }
    }
    let mut all = Vec::new();
    for draw in inspect::views(&frame).flat_map(|view| view.draws) {
        let placed = |mut vertex: Vertex| {
            vertex.position = draw.transform.transform_point3(vertex.position);
            vertex
        };
        all.extend(draw.triangles().map(|corners| corners.map(placed)));
    }
    all
}

/// Its length is the triangle's area.
fn facing([a, b, c]: &[Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position) / 2.0
}

fn outline(model: &Model) -> Vec<(&str, Option<usize>, usize)> {
    model.parts.iter().map(|part| (&*part.name, part.parent, part.triangles())).collect()
}

fn first_material(model: &Model) -> &Material {
    &model.parts[0].surfaces[0].material
}

fn texels(material: &Material) -> Vec<[u8; 4]> {
    inspect::mip_levels(material.texture.as_ref().unwrap()).next().unwrap().2
}

/// One row of texels.
fn png(row: &[[u8; 4]]) -> Vec<u8> {
    let image = RgbaImage::from_fn(row.len() as u32, 1, |x, _| Rgba(row[x as usize]));
    encoded(&image.into(), ImageFormat::Png)
}

fn encoded(image: &image::DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn grey(level: u8) -> [u8; 4] {
    [level, level, level, 255]
}
