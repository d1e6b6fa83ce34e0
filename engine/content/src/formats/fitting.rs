//! Fits a player's model to the built-in one that it replaces.

use super::raw::{RawMesh, RawPart};
use crate::model::{Model, Part};
use glam::{Mat4, Vec3};
use raster::Lighting;
use sim::Bounds;
use std::iter::successors;
use std::sync::Arc;

/// 3DS exporters cut names to so many letters.
const SHORT_NAME: usize = 10;

/// 3DS and OBJ have no unit, and OBJ no hierarchy or pivots. The original supplies them.
pub fn fit(raw: &mut RawMesh, original: &Model) {
    let parts = &mut raw.parts;
    let mut matches = Vec::new();
    for part in &original.parts {
        let names = parts.iter_mut().map(|raw_part| &mut raw_part.name).enumerate();
        matches.push(match_name(names.filter(|it| !matches.contains(&Some(it.0))), part, original));
    }
    let pairs =
        || matches.iter().enumerate().filter_map(|(part, matched)| Some((part, (*matched)?)));
    for (index, matched) in pairs() {
        let (part, raw_part) = (&original.parts[index], &mut parts[matched]);
        let is_leaf = original.parts.iter().all(|other| other.parent != Some(index));
        if part.surfaces.is_empty() && is_leaf && !raw_part.faces.is_empty() {
            raw_part.pivot = Some(extent([&*raw_part]).center());
            raw_part.faces.clear();
        }
        raw_part.is_lamp = part.surfaces.iter().all(|it| it.material.lighting == Lighting::Unlit)
            && !part.surfaces.is_empty();
    }
    resize(parts, original.bounds);
    for (index, matched) in pairs() {
        let part = &original.parts[index];
        if parts[matched].pivot.is_none() && !parts[matched].faces.is_empty() {
            parts[matched].pivot =
                Some(remap(part.pivot(), extent_of(part), extent([&parts[matched]])));
        }
        let parent = original.ancestors(index).find_map(|ancestor| matches[ancestor]);
        let is_below = successors(parent, |&it| parts[it].parent).any(|it| it == matched);
        if parts[matched].parent.is_none() && !is_below {
            parts[matched].parent = parent;
        }
    }
}

/// Gives `model` every part of the original that it lacks, with nothing to draw. Returns their names.
pub fn complete(model: &mut Model, original: &Model) -> Vec<String> {
    let mut matches: Vec<usize> = Vec::new();
    let mut lacking = Vec::new();
    for (index, part) in original.parts.iter().enumerate() {
        let names = model.parts.iter_mut().map(|part| &mut part.name).enumerate();
        let found = match_name(names.filter(|it| !matches.contains(&it.0)), part, original);
        let matched = found.or_else(|| model.part(&part.name)).unwrap_or_else(|| {
            let has_surfaces = |&it: &usize| !model.parts[matches[it]].surfaces.is_empty();
            let (from, to) = match original.ancestors(index).find(has_surfaces) {
                Some(it) => (extent_of(&original.parts[it]), extent_of(&model.parts[matches[it]])),
                None => (original.bounds, model.bounds),
            };
            let parent = part.parent.map(|parent| matches[parent]);
            let rest = Mat4::from_translation(remap(part.pivot(), from, to));
            let local = parent.map(|parent| model.parts[parent].rest.inverse() * rest);
            lacking.push(part.name.clone());
            model.parts.push(Part {
                name: part.name.clone(),
                parent,
                local: local.filter(Mat4::is_finite).unwrap_or(rest),
                rest,
                surfaces: Arc::default(),
                bounds: Bounds::around([]),
            });
            model.parts.len() - 1
        });
        matches.push(matched);
    }
    lacking
}

/// Finds the name that means `part`, and spells it as the game does. It may differ in letter case,
/// be cut short, or end in the number that a modelling program gives a copy.
fn match_name<'a>(
    mut names: impl Iterator<Item = (usize, &'a mut String)>,
    part: &Part,
    original: &Model,
) -> Option<usize> {
    let short = part.name.get(..SHORT_NAME).unwrap_or(&part.name);
    let means = |name: &str| {
        let stem = name.trim_end_matches(|it: char| it.is_ascii_digit() || "._ ".contains(it));
        let alike = [&part.name, short].iter().any(|it| it.eq_ignore_ascii_case(stem));
        name == part.name || alike && original.part(name).is_none()
    };
    let (index, name) = names.find(|(_, name)| means(name))?;
    part.name.clone_into(name);
    Some(index)
}

/// Makes them as large as `room`, and stands them in the middle of its floor.
fn resize(parts: &mut [RawPart], room: Bounds) {
    let own = extent(&*parts);
    let scale = Some(room.radius() / own.radius()).filter(|it| it.is_normal()).unwrap_or(1.0);
    let foot = |bounds: Bounds| bounds.center().with_y(bounds.min.y);
    for raw_part in parts {
        let corners = raw_part.faces.iter_mut().flat_map(|face| &mut face.corners);
        for point in corners.map(|corner| &mut corner.position).chain(&mut raw_part.pivot) {
            *point = (*point - foot(own)) * scale + foot(room);
        }
    }
}

/// The point that is to the box `to` as `point` is to the box `from`.
fn remap(point: Vec3, from: Bounds, to: Bounds) -> Vec3 {
    let stretch = (to.max - to.min) / (from.max - from.min);
    let stretch = Vec3::select(stretch.is_finite_mask(), stretch, Vec3::ONE);
    to.center() + (point - from.center()) * stretch
}

fn extent<'a>(parts: impl IntoIterator<Item = &'a RawPart>) -> Bounds {
    let faces = parts.into_iter().flat_map(|raw_part| &raw_part.faces);
    Bounds::around(faces.flat_map(|face| face.corners.map(|corner| corner.position)))
}

fn extent_of(part: &Part) -> Bounds {
    Bounds::around(part.corners())
}
