//! Reads Wavefront's `.obj` files and their `.mtl` libraries.

mod counts;
mod library;
mod lines;
mod polygon;

use super::limits::{Budget, MAX_INSTANCES, MAX_MATERIALS, MAX_POLYGON_CORNERS, shortened};
use super::raw::{Corner, Face, RawMesh, RawPart};
use super::sources::ModelFiles;
use crate::name::{Name, only_match};
use anyhow::{Context, Result, ensure};
use counts::Counts;
use glam::{DVec2, DVec3, Vec2, Vec3};
use lines::{Source, Statement, each_statement, numbers, words};
use std::collections::{BTreeMap, BTreeSet};

const MAX_LIBRARIES: usize = 64;

struct Reader<'a> {
    files: &'a ModelFiles<'a>,
    raw: RawMesh,
    counts: Counts,
    positions: Vec<(DVec3, Option<[u8; 3]>)>,
    /// The first corner, from which all are measured.
    anchor: Option<DVec3>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    /// Each by the name that faces asked for. A library may come before them or after.
    materials: BTreeMap<Name, usize>,
    parts: BTreeMap<Name, usize>,
    libraries: BTreeSet<String>,
    /// Whether `g` starts a part. In a file of several objects, groups only divide those further.
    groups_are_parts: bool,
    /// What the next face will have.
    part: Name,
    material: usize,
    smoothing: u32,
}

pub fn read(bytes: &[u8], files: &ModelFiles) -> Result<RawMesh> {
    let source = Source::new(bytes);
    let counts = Counts::of(&source.text)?;
    let mut reader = Reader {
        files,
        raw: RawMesh { materials: vec![library::plain()], ..RawMesh::default() },
        positions: Vec::with_capacity(counts.positions.spent()),
        counts: Counts::new(),
        anchor: None,
        uvs: Vec::with_capacity(counts.uvs.spent()),
        normals: Vec::with_capacity(counts.normals.spent()),
        materials: BTreeMap::new(),
        parts: BTreeMap::new(),
        libraries: BTreeSet::new(),
        groups_are_parts: counts.objects < 2,
        part: Name::default(),
        material: 0,
        smoothing: 0,
    };
    each_statement(&source, |statement| reader.take(statement))?;
    reader.read_libraries()?;
    reader.raw.recenter(reader.anchor.unwrap_or_default())?;
    Ok(reader.raw)
}

impl Reader<'_> {
    fn take(&mut self, statement: Statement) -> Result<()> {
        let Statement { keyword, rest, .. } = statement;
        match keyword {
            "v" => {
                self.counts.positions.spend(1)?;
                let ([x, y, z, colour @ ..], count) = numbers::<6>(rest, 3)?;
                let full = if colour.iter().any(|&level| level > 1.0) { 1.0 } else { 255.0 };
                let colour = colour.map(|level| (level * full + 0.5) as u8);
                self.positions.push((DVec3::new(x, y, z), (count == 6).then_some(colour)));
            }
            "vt" => {
                self.counts.uvs.spend(1)?;
                self.uvs.push(DVec2::from(numbers::<2>(rest, 1)?.0).as_vec2());
            }
            "vn" => {
                self.counts.normals.spend(1)?;
                // Exporters write `nan` and worse for the normal of a face with no area.
                let normal = numbers::<3>(rest, 3).map_or(DVec3::ZERO, |(xyz, _)| xyz.into());
                self.normals.push(normal.normalize_or_zero().as_vec3());
            }
            "f" => self.add_polygon(rest)?,
            "p" => _ = self.raw.left_out.insert("points"),
            "l" => _ = self.raw.left_out.insert("lines"),
            "curv" | "surf" => _ = self.raw.left_out.insert("curves"),
            "o" => self.part = statement.name(),
            "g" if self.groups_are_parts && !matches!(rest, "" | "default") => {
                self.part = statement.name();
            }
            "s" => {
                let group = words(rest).next().and_then(|word| word.parse::<u32>().ok());
                let group = group.unwrap_or(rest.eq_ignore_ascii_case("on").into());
                self.smoothing = u32::from(group != 0).rotate_left(group);
            }
            "usemtl" => {
                self.material = *self.materials.entry(statement.name()).or_insert_with(|| {
                    self.raw.materials.push(library::plain());
                    self.raw.materials.len() - 1
                });
                Budget::new(MAX_MATERIALS, "materials").spend(self.materials.len())?;
            }
            "mtllib" => {
                // Either one name with spaces in it, or a list.
                let is_list = words(rest).all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
                let names = if is_list { words(rest).collect() } else { vec![rest] };
                self.libraries.extend(names.into_iter().map(|name| name.trim_matches('"').into()));
                Budget::new(MAX_LIBRARIES, "material libraries").spend(self.libraries.len())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn add_polygon(&mut self, text: &str) -> Result<()> {
        let corners = words(text).take(MAX_POLYGON_CORNERS + 1).map(|word| self.corner(word));
        let corners = corners.collect::<Result<Vec<_>>>()?;
        let count = corners.len();
        ensure!(count >= 3, "a face is cut short, with {count} of its 3 corners");
        ensure!(count <= MAX_POLYGON_CORNERS, "a face has more than {MAX_POLYGON_CORNERS} corners");
        self.counts.triangles.spend(count - 2)?;

        let parts = &mut self.raw.parts;
        if !self.parts.contains_key(&self.part) {
            Budget::new(MAX_INSTANCES, "parts").spend(parts.len() + 1)?;
            self.parts.insert(self.part.clone(), parts.len());
            parts.push(RawPart { name: shortened(&self.part.text), ..RawPart::default() });
        }
        let positions: Vec<Vec3> = corners.iter().map(|corner| corner.position).collect();
        let faces = polygon::triangulate(&positions).into_iter().map(|triangle| Face {
            corners: triangle.map(|index| corners[index]),
            material: Some(self.material),
            smoothing: self.smoothing,
        });
        parts[self.parts[&self.part]].faces.extend(faces);
        Ok(())
    }

    /// `position`, `position/uv`, `position//normal` or `position/uv/normal`.
    fn corner(&mut self, word: &str) -> Result<Corner> {
        let mut indices = word.split('/');
        let mut next = || indices.next().unwrap_or_default();
        let (position, colour) = pick(&self.positions, next(), "vertices")?;
        let uv = match next() {
            "" | "0" => Vec2::ZERO,
            index => pick(&self.uvs, index, "texture coordinates")?,
        };
        let normal = match next() {
            "" | "0" => Vec3::ZERO,
            index => pick(&self.normals, index, "normals")?,
        };
        let position = (position - *self.anchor.get_or_insert(position)).as_vec3();
        Ok(Corner { position, normal, uv, colour })
    }

    fn read_libraries(&mut self) -> Result<()> {
        let mut budget = Budget::new(MAX_MATERIALS, "materials");
        let (mut described, mut complete) = (Vec::new(), true);
        for name in &self.libraries {
            let Some(file) = self.files.optional(name, "material library")? else {
                complete = false;
                continue;
            };
            let read =
                library::read(&file.read_for_decoding()?, &mut budget, &mut self.raw.left_out);
            described.extend(read.with_context(|| shortened(name))?);
        }
        for (name, &index) in &self.materials {
            let exact = described.iter().find(|it| it.0 == *name).map(|it| &it.1);
            // An editor may have saved one of the files in another encoding.
            let all = described.iter().map(|(name, material)| (name.text.as_str(), material));
            match exact.or_else(|| only_match(&name.text, all)) {
                Some(material) => self.raw.materials[index] = material.clone(),
                // Exporters use these names for no material.
                None if matches!(
                    &*name.text.to_lowercase(),
                    "" | "none" | "(null)" | "default"
                ) => {}
                None if complete => {
                    self.files
                        .warn(format!("no library has the material {:?}", shortened(&name.text)));
                }
                None => {}
            }
        }
        Ok(())
    }
}

/// Indices count from 1, or back from the latest if they are negative.
fn pick<T: Copy>(list: &[T], index: &str, what: &str) -> Result<T> {
    let number: isize =
        index.parse().ok().with_context(|| format!("{:?} is not an index", shortened(index)))?;
    let count = list.len();
    let place = if number < 0 {
        count.checked_add_signed(number)
    } else {
        number.unsigned_abs().checked_sub(1)
    };
    let item = place.and_then(|place| list.get(place)).copied();
    item.with_context(|| format!("index {number} is out of range for the {count} {what} so far"))
}
