//! Reads Wavefront's `.obj` files and their `.mtl` libraries. Points, lines and curves are left out.

mod library;
mod lines;
mod polygon;

use super::files::Neighbours;
use super::limits::{
    Allowance, MAX_FACES, MAX_INSTANCES, MAX_MATERIALS, MAX_POLYGON_CORNERS, shortened,
};
use super::sketch::{Corner, Face, Piece, Sketch};
use super::text;
use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use lines::{each_statement, numbers, words};
use std::collections::{BTreeMap, BTreeSet};

const MAX_LIBRARIES: usize = 64;

struct Reader<'a> {
    neighbours: &'a Neighbours<'a>,
    sketch: Sketch,
    positions: Vec<(Vec3, Option<[u8; 3]>)>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    /// Each by the name that faces asked for. A library may come before them or after.
    paints: BTreeMap<String, usize>,
    pieces: BTreeMap<String, usize>,
    libraries: BTreeSet<String>,
    /// Whether `g` starts a part. In a file of several objects, groups only divide those further.
    groups_are_parts: bool,
    /// What the next face will have.
    part: String,
    paint: usize,
    smoothing: u32,
    triangles: Allowance,
    vectors: Allowance,
    parts: Allowance,
}

pub fn read(bytes: &[u8], neighbours: &Neighbours) -> Result<Sketch> {
    let text = text::decode(bytes);
    let mut objects = 0;
    each_statement(&text, |keyword, _| {
        objects += usize::from(keyword == "o");
        Ok(())
    })?;
    let mut reader = Reader {
        neighbours,
        sketch: Sketch { paints: vec![library::plain()], ..Sketch::default() },
        positions: Vec::new(),
        uvs: Vec::new(),
        normals: Vec::new(),
        paints: BTreeMap::new(),
        pieces: BTreeMap::new(),
        libraries: BTreeSet::new(),
        groups_are_parts: objects < 2,
        part: String::new(),
        paint: 0,
        smoothing: 0,
        triangles: Allowance::new(MAX_FACES, "triangles"),
        vectors: Allowance::new(9 * MAX_FACES, "positions, normals and texture coordinates"),
        parts: Allowance::new(MAX_INSTANCES, "parts"),
    };
    each_statement(&text, |keyword, rest| reader.take(keyword, rest))?;
    reader.read_libraries()?;
    Ok(reader.sketch)
}

impl Reader<'_> {
    fn take(&mut self, keyword: &str, rest: &str) -> Result<()> {
        if matches!(keyword, "v" | "vt" | "vn") {
            self.vectors.spend(1)?;
        }
        match keyword {
            "v" => {
                let ([x, y, z, colour @ ..], count) = numbers::<6>(rest, 3)?;
                let full = if colour.iter().any(|&level| level > 1.0) { 1.0 } else { 255.0 };
                let colour = colour.map(|level| (level * full + 0.5) as u8);
                self.positions.push((Vec3::new(x, y, z), (count == 6).then_some(colour)));
            }
            "vt" => self.uvs.push(numbers::<2>(rest, 1)?.0.into()),
            "vn" => {
                // Exporters write `nan` and worse for the normal of a face with no area.
                let normal = numbers::<3>(rest, 3).map_or(Vec3::ZERO, |(xyz, _)| xyz.into());
                self.normals.push(normal.normalize_or_zero());
            }
            "f" => self.add_polygon(rest)?,
            "o" => self.part = shortened(rest),
            "g" if self.groups_are_parts && !matches!(rest, "" | "default") => {
                self.part = shortened(rest);
            }
            "s" => {
                let group = words(rest).next().and_then(|word| word.parse::<u32>().ok());
                let group = group.unwrap_or(rest.eq_ignore_ascii_case("on").into());
                self.smoothing = u32::from(group != 0).rotate_left(group);
            }
            "usemtl" => {
                self.paint = *self.paints.entry(rest.to_owned()).or_insert_with(|| {
                    self.sketch.paints.push(library::plain());
                    self.sketch.paints.len() - 1
                });
                Allowance::new(MAX_MATERIALS, "materials").spend(self.paints.len())?;
            }
            "mtllib" => {
                // Either one name with spaces in it, or a list.
                let is_list = words(rest).all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
                let names = if is_list { words(rest).collect() } else { vec![rest] };
                self.libraries.extend(names.into_iter().map(|name| name.trim_matches('"').into()));
                Allowance::new(MAX_LIBRARIES, "material libraries").spend(self.libraries.len())?;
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
        self.triangles.spend(count - 2)?;

        let pieces = &mut self.sketch.pieces;
        if !self.pieces.contains_key(&self.part) {
            self.parts.spend(1)?;
            self.pieces.insert(self.part.clone(), pieces.len());
            pieces.push(Piece { name: self.part.clone(), ..Piece::default() });
        }
        let positions: Vec<Vec3> = corners.iter().map(|corner| corner.position).collect();
        let faces = polygon::triangulate(&positions).into_iter().map(|triangle| Face {
            corners: triangle.map(|index| corners[index]),
            paint: Some(self.paint),
            smoothing: self.smoothing,
        });
        pieces[self.pieces[&self.part]].faces.extend(faces);
        Ok(())
    }

    /// `position`, `position/uv`, `position//normal` or `position/uv/normal`.
    fn corner(&self, word: &str) -> Result<Corner> {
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
        Ok(Corner { position, normal, uv, colour })
    }

    fn read_libraries(&mut self) -> Result<()> {
        let mut materials = Allowance::new(MAX_MATERIALS, "materials");
        let mut complete = !self.libraries.is_empty();
        for name in &self.libraries {
            let Some(bytes) = self.neighbours.optional(name, "material library")? else {
                complete = false;
                continue;
            };
            let described = library::read(&text::decode(&bytes), &mut materials);
            for (name, paint) in described.with_context(|| shortened(name))? {
                if let Some(index) = self.paints.remove(&name) {
                    self.sketch.paints[index] = paint;
                }
            }
        }
        for name in self.paints.keys().filter(|_| complete) {
            self.neighbours.warn(format!("no library has the material {:?}", shortened(name)));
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
