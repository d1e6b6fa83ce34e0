//! Places the objects of a 3DS file as its nodes say.

use super::node::Node;
use super::{Object, UPRIGHT};
use crate::formats::limits::{Budget, MAX_FACES, shortened};
use crate::formats::raw::{RawPart, depth_first};
use crate::name::Name;
use anyhow::{Context, Result};
use glam::{DAffine3, DVec3};
use std::collections::BTreeMap;

/// A part for each node of an object or a dummy, and for each object that no node shows.
/// They are measured from the point that comes with them.
pub fn parts(objects: &[Object], mut nodes: Vec<Node>) -> Result<(Vec<RawPart>, DVec3)> {
    let mut parents = parents(&nodes)?;
    let shown = pair_up(objects, &mut nodes);
    parents.resize(nodes.len(), None);
    let mut triangles = Budget::new(MAX_FACES, "triangles");
    shown.iter().flatten().try_for_each(|object| triangles.spend(object.mesh.triangles()))?;

    let (mut parts, mut pivots, mut anchor) = (Vec::new(), Vec::new(), None);
    // Each node's place in the scene, if it is known, and the part that its children hang from.
    let mut placed: Vec<(Option<DAffine3>, Option<usize>)> = vec![(None, None); nodes.len()];
    for index in depth_first(&parents)? {
        let (node, object) = (&nodes[index], shown[index]);
        let (above, parent) =
            parents[index].map_or((Some(DAffine3::IDENTITY), None), |it| placed[it]);
        if !node.is_object {
            placed[index] = (None, parent);
            continue;
        }
        let posed = above.zip(node.pose).map(|(above, pose)| above * pose);
        let stored = object.map(|it| it.mesh.axes * DAffine3::from_translation(node.pivot));
        let place = posed.or(stored);
        placed[index] = (place, Some(parts.len()));

        let motion = posed.zip(object).map(|(posed, it)| motion(it.mesh.axes, node.pivot, posed));
        let transform = UPRIGHT * motion.unwrap_or_default();
        let first = object.and_then(|it| it.mesh.first_position());
        anchor = anchor.or(first.map(|first| transform.transform_point3(first)));
        let transform = DAffine3::from_translation(-anchor.unwrap_or_default()) * transform;
        let pivot = place.map(|place| UPRIGHT.transform_point3(place.translation));
        // An exporter that keeps no pivots leaves every one at the origin.
        pivots.push(pivot.filter(|&pivot| pivot != DVec3::ZERO || parent.is_some()));
        parts.push(RawPart {
            name: shortened(if node.instance.is_empty() {
                &node.object.text
            } else {
                &node.instance
            }),
            parent,
            faces: object.map(|it| it.mesh.faces(transform, &it.materials)).unwrap_or_default(),
            ..RawPart::default()
        });
    }
    let anchor = anchor.unwrap_or_default();
    for (part, pivot) in parts.iter_mut().zip(pivots) {
        part.pivot = pivot.map(|pivot| (pivot - anchor).as_vec3());
    }
    Ok((parts, anchor))
}

fn parents(nodes: &[Node]) -> Result<Vec<Option<usize>>> {
    let id = |(index, node): (usize, &Node)| (node.id.map_or(index, usize::from), index);
    let by_id: BTreeMap<usize, usize> = nodes.iter().enumerate().rev().map(id).collect();
    let parent = |node: &Node| {
        let Some(id) = node.parent else { return Ok(None) };
        let index = by_id.get(&id.into()).with_context(|| {
            format!(
                "the parent of {:?} is out of range: there is no node {id}",
                shortened(&node.object.text)
            )
        })?;
        Ok(Some(*index))
    };
    nodes.iter().map(parent).collect()
}

/// The object that each node shows, after adding a node for each object that has none.
///
/// Exporters cut names to ten letters, so objects may share one. Those are taken in turn.
fn pair_up<'a>(objects: &'a [Object], nodes: &mut Vec<Node>) -> Vec<Option<&'a Object>> {
    let mut namesakes: BTreeMap<&Name, Vec<usize>> = BTreeMap::new();
    for (index, object) in objects.iter().enumerate().rev() {
        namesakes.entry(&object.name).or_default().push(index);
    }
    let mut has_node = vec![false; objects.len()];
    let mut shown = Vec::new();
    for node in &*nodes {
        let waiting = namesakes.get_mut(&node.object).filter(|_| node.is_object);
        let index = waiting.and_then(|it| if it.len() > 1 { it.pop() } else { it.last().copied() });
        shown.push(index.inspect(|&index| has_node[index] = true).map(|index| &objects[index]));
    }
    for (object, _) in objects.iter().zip(has_node).filter(|(_, has_node)| !has_node) {
        nodes.push(Node { is_object: true, object: object.name.clone(), ..Node::default() });
        shown.push(Some(object));
    }
    shown
}

/// From where an object's vertices are stored to where a node puts them.
fn motion(axes: DAffine3, pivot: DVec3, posed: DAffine3) -> DAffine3 {
    if !axes.matrix3.determinant().is_normal() {
        return DAffine3::IDENTITY;
    }
    // A mirrored object has its X axis reversed, and its keys usually leave that out.
    let mirrored = axes.matrix3.determinant() < 0.0 && posed.matrix3.determinant() > 0.0;
    let mirror = DAffine3::from_scale(DVec3::ONE.with_x(if mirrored { -1.0 } else { 1.0 }));
    posed * DAffine3::from_translation(-pivot) * mirror * axes.inverse()
}
