//! A list that is searched a group of items at a time. Unlike a [`Bvh`](crate::Bvh), it keeps their order.

use serde::{Deserialize, Serialize};
use sim::Bounds;

const GROUP: usize = 16;

/// It pays where items that follow each other lie close together.
#[derive(Debug, Serialize, Deserialize)]
pub struct Grouped<T> {
    items: Vec<T>,
    /// Of each group.
    bounds: Vec<Bounds>,
}

impl<T> Grouped<T> {
    pub fn new(items: Vec<T>, bounds_of: impl Fn(&T) -> Bounds) -> Self {
        let of_group = |group: &[T]| Bounds::union_of(group.iter().map(&bounds_of));
        Self { bounds: items.chunks(GROUP).map(of_group).collect(), items }
    }

    /// The items of each group whose bounds are wanted.
    pub fn search(&self, is_wanted: impl Fn(Bounds) -> bool) -> impl Iterator<Item = &T> {
        let groups = self.items.chunks(GROUP).zip(&self.bounds);
        groups.filter(move |(_, bounds)| is_wanted(**bounds)).flat_map(|(items, _)| items)
    }
}
