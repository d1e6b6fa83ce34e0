//! One line of a menu, as the last pass over its page left it.

use crate::canvas::Rect;
use glam::Vec4;

/// How many keys an action can have, and how many cells follow a row's label.
pub const SLOTS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    Gap,
    Heading,
    /// Text that wraps.
    #[default]
    Note,
    /// Text that is cut to one line.
    Line,
    /// The names of a table's columns.
    Columns,
    Button,
    /// One that stays small among the main menu's large ones.
    SmallButton,
    Switch(bool),
    Choice,
    /// Filled to this share.
    Slider(f32),
    Entry,
    /// A row that is `needed` stands out while it has no key.
    Keys {
        needed: bool,
    },
    /// A line of a table.
    Cells,
    /// Two terms and their meanings, side by side.
    Pairs,
    /// Large numbers, side by side.
    Figures,
    /// What those numbers are.
    Captions,
    /// The row's samples, as columns.
    Graph,
}

impl Kind {
    /// Whether it can be selected. Tables can, so that the keyboard scrolls them.
    pub fn is_selectable(self) -> bool {
        use Kind::*;
        !matches!(self, Gap | Heading | Note | Line | Columns | Figures | Captions | Graph)
    }
}

#[derive(Default)]
pub struct Row {
    pub kind: Kind,
    pub label: String,
    pub swatch: Option<Vec4>,
    pub cells: [String; SLOTS],
    pub samples: Vec<f32>,
    /// Shown at the foot while the row is selected.
    pub help: String,
    /// In units.
    pub height: f32,
    /// Where it was last drawn, in shares of the picture, unless it was scrolled out of view.
    pub place: Option<RowArea>,
}

#[derive(Clone, Copy)]
pub struct RowArea {
    pub whole: Rect,
    /// The part that shows its value.
    pub value: Rect,
}
