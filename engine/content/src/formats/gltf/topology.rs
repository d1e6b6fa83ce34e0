//! Which vertices make each triangle of a primitive.

use super::schema::{Document, Int, Primitive};
use anyhow::{Result, bail};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Points,
    Lines,
    Triangles,
    Strip,
    Fan,
}

/// Known from the JSON alone.
#[derive(Clone, Copy)]
pub struct Topology {
    mode: Mode,
    /// Its indices, or else its vertices. None if it has no positions.
    corners: Option<usize>,
}

impl Topology {
    pub fn of(primitive: &Primitive, document: &Document) -> Result<Self> {
        let mode = match primitive.mode {
            Some(Int(0)) => Mode::Points,
            Some(Int(1..=3)) => Mode::Lines,
            Some(Int(4)) | None => Mode::Triangles,
            Some(Int(5)) => Mode::Strip,
            Some(Int(6)) => Mode::Fan,
            Some(Int(mode)) => bail!("{mode} is not a mode of primitive"),
        };
        let counted =
            primitive.attributes.get("POSITION").map(|it| primitive.indices.unwrap_or(it));
        let counted = counted.map(|it| it.of(&document.accessors, "accessor")).transpose()?;
        Ok(Self { mode, corners: counted.map(|accessor| accessor.count.0) })
    }

    pub fn triangles(&self) -> usize {
        let corners = self.corners.unwrap_or(0);
        match self.mode {
            Mode::Points | Mode::Lines => 0,
            Mode::Triangles => corners / 3,
            Mode::Strip | Mode::Fan => corners.saturating_sub(2),
        }
    }

    /// What of it is not drawn.
    pub fn left_out(&self) -> Option<&'static str> {
        match (self.mode, self.corners) {
            (_, None) => Some("primitives that have no positions"),
            (Mode::Points, _) => Some("points"),
            (Mode::Lines, _) => Some("lines"),
            (Mode::Triangles, Some(corners)) if corners % 3 != 0 => Some("incomplete triangles"),
            _ => None,
        }
    }

    /// As places in its list of indices.
    pub fn corners_of(&self, triangle: usize) -> [usize; 3] {
        match self.mode {
            // Every other triangle of a strip runs the other way round.
            Mode::Strip => [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2],
            Mode::Fan => [0, triangle + 1, triangle + 2],
            _ => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
        }
    }
}
