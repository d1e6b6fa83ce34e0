//! Fits a player's model to the built-in one that it replaces.

use super::super::model::{Bounds, Model, Part};
use super::sketch::{Piece, Sketch};
use glam::{Mat4, Vec3};
use raster::Lighting;
use std::iter::successors;
use std::sync::Arc;

/// 3DS exporters cut names to so many letters.
const SHORT_NAME: usize = 10;

/// 3DS and OBJ have no unit, and OBJ no hierarchy or pivots. The original supplies them.
pub fn fit(sketch: &mut Sketch, original: &Model) {
    let pieces = &mut sketch.pieces;
    let mut twins = Vec::new();
    for part in &original.parts {
        let names = pieces.iter_mut().map(|piece| &mut piece.name).enumerate();
        twins.push(claim(names.filter(|it| !twins.contains(&Some(it.0))), part, original));
    }
    let pairs = || twins.iter().enumerate().filter_map(|(part, twin)| Some((part, (*twin)?)));
    for (index, twin) in pairs() {
        let (part, piece) = (&original.parts[index], &mut pieces[twin]);
        let is_leaf = original.parts.iter().all(|other| other.parent != Some(index));
        if part.surfaces.is_empty() && is_leaf && !piece.faces.is_empty() {
            piece.pivot = Some(extent([&*piece]).center());
            piece.faces.clear();
        }
        piece.is_lamp = part.surfaces.iter().all(|it| it.material.lighting == Lighting::Unlit)
            && !part.surfaces.is_empty();
    }
    resize(pieces, original.bounds);
    for (index, twin) in pairs() {
        let part = &original.parts[index];
        if pieces[twin].pivot.is_none() && !pieces[twin].faces.is_empty() {
            pieces[twin].pivot =
                Some(carry(part.pivot(), extent_of(part), extent([&pieces[twin]])));
        }
        let parent = original.ancestors(index).find_map(|ancestor| twins[ancestor]);
        let is_below = successors(parent, |&it| pieces[it].parent).any(|it| it == twin);
        if pieces[twin].parent.is_none() && !is_below {
            pieces[twin].parent = parent;
        }
    }
}

/// Gives `model` every part of the original that it lacks, with nothing to draw. Returns their names.
pub fn complete(model: &mut Model, original: &Model) -> Vec<String> {
    let mut twins: Vec<usize> = Vec::new();
    let mut lacking = Vec::new();
    for (index, part) in original.parts.iter().enumerate() {
        let names = model.parts.iter_mut().map(|part| &mut part.name).enumerate();
        let claimed = claim(names.filter(|it| !twins.contains(&it.0)), part, original);
        let twin = claimed.or_else(|| model.part(&part.name)).unwrap_or_else(|| {
            let has_surfaces = |&it: &usize| !model.parts[twins[it]].surfaces.is_empty();
            let (from, to) = match original.ancestors(index).find(has_surfaces) {
                Some(it) => (extent_of(&original.parts[it]), extent_of(&model.parts[twins[it]])),
                None => (original.bounds, model.bounds),
            };
            let parent = part.parent.map(|parent| twins[parent]);
            let rest = Mat4::from_translation(carry(part.pivot(), from, to));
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
        twins.push(twin);
    }
    lacking
}

/// Finds the name that means `part`, and spells it as the game does. It may differ in letter case,
/// be cut short, or end in the number that a modelling program gives a copy.
fn claim<'a>(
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
fn resize(pieces: &mut [Piece], room: Bounds) {
    let own = extent(&*pieces);
    let scale = Some(room.radius() / own.radius()).filter(|it| it.is_normal()).unwrap_or(1.0);
    let foot = |bounds: Bounds| bounds.center().with_y(bounds.min.y);
    for piece in pieces {
        let corners = piece.faces.iter_mut().flat_map(|face| &mut face.corners);
        for point in corners.map(|corner| &mut corner.position).chain(&mut piece.pivot) {
            *point = (*point - foot(own)) * scale + foot(room);
        }
    }
}

/// The point that is to the box `to` as `point` is to the box `from`.
fn carry(point: Vec3, from: Bounds, to: Bounds) -> Vec3 {
    let stretch = (to.max - to.min) / (from.max - from.min);
    let stretch = Vec3::select(stretch.is_finite_mask(), stretch, Vec3::ONE);
    to.center() + (point - from.center()) * stretch
}

fn extent<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Bounds {
    let faces = pieces.into_iter().flat_map(|piece| &piece.faces);
    Bounds::around(faces.flat_map(|face| face.corners.map(|corner| corner.position)))
}

fn extent_of(part: &Part) -> Bounds {
    Bounds::around(part.corners())
}
