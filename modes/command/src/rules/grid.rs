//! A spatial hash grid, for finding the units near a point.

use glam::Vec3;

/// In metres.
const CELL: f32 = 48.0;
const NONE: u16 = u16::MAX;

struct Entry {
    position: Vec3,
    slot: u16,
    cell: u16,
    /// The entry that was put in the same cell before it.
    next: u16,
}

pub struct Grid {
    half_side: f32,
    columns: usize,
    /// The last entry of each cell.
    heads: Vec<u16>,
    entries: Vec<Entry>,
}

impl Grid {
    pub fn new(half_side: f32) -> Self {
        let columns = (2.0 * half_side / CELL) as usize + 1;
        let entries = Vec::with_capacity(super::SLOTS);
        Self { half_side, columns, heads: vec![NONE; columns * columns], entries }
    }

    pub fn clear(&mut self) {
        self.entries.drain(..).for_each(|entry| self.heads[usize::from(entry.cell)] = NONE);
    }

    pub fn add(&mut self, slot: usize, position: Vec3) {
        let cell = self.column(position.z) * self.columns + self.column(position.x);
        let next = std::mem::replace(&mut self.heads[cell], self.entries.len() as u16);
        self.entries.push(Entry { position, slot: slot as u16, cell: cell as u16, next });
    }

    /// Gives `visit` the slot of each unit within `radius` of `point`.
    pub fn near(&self, point: Vec3, radius: f32, visit: impl FnMut(usize)) {
        self.beside(point, radius, radius, visit);
    }

    /// As [`near`](Self::near), of those no more than `height` above or below it.
    pub fn beside(&self, point: Vec3, radius: f32, height: f32, mut visit: impl FnMut(usize)) {
        let span = |middle: f32| self.column(middle - radius)..self.column(middle + radius) + 1;
        for row in span(point.z) {
            for &head in &self.heads[row * self.columns..][span(point.x)] {
                let mut next = head;
                while let Some(entry) = self.entries.get(usize::from(next)) {
                    let apart = entry.position - point;
                    if (apart.y.abs() <= height) & (apart.length_squared() <= radius * radius) {
                        visit(entry.slot.into());
                    }
                    next = entry.next;
                }
            }
        }
    }

    fn column(&self, along: f32) -> usize {
        (((along + self.half_side) / CELL) as usize).min(self.columns - 1)
    }
}
