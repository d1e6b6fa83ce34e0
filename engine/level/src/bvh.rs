//! A bounding volume hierarchy, built by the surface area heuristic.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use sim::Bounds;

/// Below this depth boxes are split evenly, which bounds the stack of a search.
const MAX_UNEVEN_DEPTH: usize = 32;
const MAX_DEPTH: usize = 64;
/// The `axis` of a node that holds an item.
const LEAF: u8 = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Node {
    bounds: Bounds,
    /// An item, or the child that is farther along `axis`. The other child is the next node.
    index: u32,
    axis: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bvh {
    nodes: Vec<Node>,
}

impl Bvh {
    /// Each item has a box, and the index by which searches name it.
    pub fn new(items: impl IntoIterator<Item = (usize, Bounds)>) -> Self {
        let mut items = Vec::from_iter(items);
        let mut tree = Self { nodes: Vec::with_capacity(2 * items.len()) };
        if !items.is_empty() {
            tree.add(&mut items, 0);
        }
        tree
    }

    /// Visits each item whose box overlaps `bounds`.
    #[inline]
    pub fn overlapping(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        let (mut stack, mut waiting) = ([0; MAX_DEPTH], usize::from(!self.nodes.is_empty()));
        while waiting > 0 {
            waiting -= 1;
            let mut at = stack[waiting] as usize;
            while self.nodes[at].bounds.overlaps(&bounds) {
                let Node { index, axis, .. } = self.nodes[at];
                if axis == LEAF {
                    visit(index as usize);
                    break;
                }
                (stack[waiting], waiting, at) = (index, waiting + 1, at + 1);
            }
        }
    }

    /// Visits the items that a box of `half_size` may touch along a ray, roughly nearest first.
    /// `visit` is given the range, and returns it or a shorter one.
    #[inline]
    pub fn along(
        &self,
        (origin, direction): (Vec3, Vec3),
        (mut range, half_size): (f32, Vec3),
        mut visit: impl FnMut(usize, f32) -> f32,
    ) {
        let inverse = direction.map(|it| if it.abs() > 1e-12 { it.recip() } else { 1e12 });
        let (low, high) = (origin + half_size, origin - half_size);
        // `f32::min` must mind NaN, which takes several instructions.
        let (min, max) = (
            |a: f32, b: f32| if a < b { a } else { b },
            |a: f32, b: f32| if a > b { a } else { b },
        );
        let (mut stack, mut waiting) = ([0; MAX_DEPTH], usize::from(!self.nodes.is_empty()));
        while waiting > 0 {
            waiting -= 1;
            let mut at = stack[waiting];
            loop {
                let Node { bounds, index, axis } = self.nodes[at as usize];
                let (a, b) = ((bounds.min - low) * inverse, (bounds.max - high) * inverse);
                let enters = max(max(min(a.x, b.x), min(a.y, b.y)), max(min(a.z, b.z), 0.0));
                let leaves = min(min(max(a.x, b.x), max(a.y, b.y)), min(max(a.z, b.z), range));
                if enters > leaves {
                    break;
                }
                if axis == LEAF {
                    range = visit(index as usize, range);
                    break;
                }
                let is_forward = direction[usize::from(axis)] >= 0.0;
                (at, stack[waiting]) = if is_forward { (at + 1, index) } else { (index, at + 1) };
                waiting += 1;
            }
        }
    }

    fn add(&mut self, items: &mut [(usize, Bounds)], depth: usize) {
        let (at, bounds) = (self.nodes.len(), Bounds::union_of(items.iter().map(|it| it.1)));
        self.nodes.push(Node { bounds, index: items[0].0 as u32, axis: LEAF });
        if items.len() == 1 {
            return;
        }
        let axis = Bounds::around(items.iter().map(|it| it.1.center())).size().max_position();
        let place = |(_, bounds): &(usize, Bounds)| bounds.min[axis] + bounds.max[axis];
        items.sort_by(|a, b| place(a).total_cmp(&place(b)));
        let middle = if depth < MAX_UNEVEN_DEPTH { best_split(items) } else { items.len() / 2 };
        let (near, far) = items.split_at_mut(middle);
        self.add(near, depth + 1);
        self.nodes[at] = Node { bounds, index: self.nodes.len() as u32, axis: axis as u8 };
        self.add(far, depth + 1);
    }
}

fn best_split(items: &[(usize, Bounds)]) -> usize {
    let cost = |(all, count): &mut (Option<Bounds>, f32), &(_, bounds): &(usize, Bounds)| {
        let size = all.insert(all.map_or(bounds, |all| all.union(bounds))).size();
        *count += 1.0;
        Some((size.x * size.y + size.y * size.z + size.z * size.x + size.element_sum()) * *count)
    };
    let afters = Vec::from_iter(items[1..].iter().rev().scan((None, 0.0), cost));
    let totals = items.iter().scan((None, 0.0), cost).zip(afters.iter().rev());
    let best = sim::min_by_cost((1..).zip(totals), |(_, (before, after))| before + *after);
    best.map_or(1, |(split, _)| split)
}
