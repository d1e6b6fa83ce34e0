//! Sorts a mesh's faces into clusters that lie close together.
//!
//! The clusters are the leaves of a k-d tree over the faces' centres and sizes. Size is an axis
//! because one large face would otherwise stretch the bounds of many small ones.

use crate::pairing::Face;
use crate::vertex::Vertex;
use glam::Vec4;

/// More than this parts faces that share vertices.
const SIZE_WEIGHT: f32 = 0.25;
/// Up to this many clusters are cut by counting triangles, which fills them. More are cut by faces.
const EXACT_CLUSTERS: usize = 16;

/// Calls `emit` with each cluster of up to `max_triangles`. Its faces that look the same way lie together,
/// so that whole vectors of them are culled, and otherwise keep the order given.
pub fn for_each(
    vertices: &[Vertex],
    faces: Vec<Face>,
    max_triangles: usize,
    mut emit: impl FnMut(&mut dyn Iterator<Item = Face>),
) {
    let key = |face: &Face| {
        let [a, b, c, d] = face.corners.map(|index| vertices[index as usize].position);
        let (min, max) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        min.midpoint(max).extend((max - min).max_element() * SIZE_WEIGHT)
    };
    let side = |face: &Face| {
        let [a, b, c, _] = face.corners.map(|index| vertices[index as usize].position);
        let normal = (b - a).cross(c - a);
        let axis = normal.abs().max_position();
        axis as u8 + 3 * u8::from(normal[axis] < 0.0)
    };
    let item = |(face, index)| Item {
        key: key(face).to_array(),
        index,
        triangles: face.triangles() as u8,
        side: side(face),
    };
    let mut items: Vec<_> = faces.iter().zip(0..).map(item).collect();
    split(&mut items, max_triangles, &mut |cluster| {
        emit(&mut cluster.iter().map(|item| faces[item.index as usize]))
    });
}

struct Item {
    key: [f32; 4],
    index: u32,
    triangles: u8,
    /// Which side of a cube it is most like.
    side: u8,
}

fn split(items: &mut [Item], max_triangles: usize, emit: &mut dyn FnMut(&[Item])) {
    let (mut min, mut max, mut triangles) = (Vec4::INFINITY, Vec4::NEG_INFINITY, 0);
    for item in &*items {
        (min, max) = (min.min(item.key.into()), max.max(item.key.into()));
        triangles += item.triangles as usize;
    }
    let clusters = triangles.div_ceil(max_triangles);
    if clusters == 0 {
        return;
    } else if clusters == 1 {
        items.sort_unstable_by_key(|item| (item.side, item.index));
        return emit(items);
    }
    let axis = (max - min).max_position();
    let order =
        |a: &Item, b: &Item| a.key[axis].total_cmp(&b.key[axis]).then(a.index.cmp(&b.index));
    let mut middle = (items.len() as u64 * (clusters / 2) as u64 / clusters as u64) as usize;
    if clusters > EXACT_CLUSTERS {
        items.select_nth_unstable_by(middle, order);
    } else {
        items.sort_unstable_by(order);
        let sums = items.iter().scan(0, |sum, item| {
            *sum += item.triangles as usize;
            Some(*sum)
        });
        middle = sums.take_while(|&sum| sum <= clusters / 2 * max_triangles).count();
    }
    let (low, high) = items.split_at_mut(middle);
    split(low, max_triangles, emit);
    split(high, max_triangles, emit);
}
