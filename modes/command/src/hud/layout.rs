//! Where each control is, for drawing it and for finding what a click is on.

use super::tools::Tool;
use crate::rules::Kind;
use glam::{UVec2, Vec2, vec2};
use ui::Rect;
use ui::skin::{self, MIN_SIZE};

/// All in units.
pub const PANEL_HEIGHT: f32 = 40.0;
pub const KNOB_SIDE: f32 = 32.0;
pub const PORTRAIT: Vec2 = vec2(28.0, 24.0);
const TOOL_SIDE: f32 = 17.0;
const MAP_SIDE: f32 = 52.0;
/// A picture with this much width to spare shows the selection, in a bay no wider than the second.
const ROSTER_WIDTH: [f32; 2] = [50.0, 100.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Widget {
    Map,
    Navigate,
    Control,
    MovePad,
    TurnPad,
    Build(Kind),
    Attack,
    Tool(Tool),
    /// Skips the guided match.
    Skip,
}

impl Widget {
    const FIXED: [Self; 10] = [
        Self::Map,
        Self::Navigate,
        Self::Control,
        Self::MovePad,
        Self::TurnPad,
        Self::Build(Kind::Tank),
        Self::Build(Kind::Helicopter),
        Self::Build(Kind::Plane),
        Self::Attack,
        Self::Skip,
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::FIXED.into_iter().chain(Tool::ALL.map(Self::Tool))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The size of the whole picture, in units.
    pub size: Vec2,
    zoom: f32,
    /// The left edge of the first control.
    left: f32,
    roster_width: f32,
    has_skip: bool,
    pub has_tools: bool,
}

impl Layout {
    pub fn new(pixels: UVec2, has_skip: bool) -> Self {
        let zoom = skin::zoom(pixels);
        let size = pixels.as_vec2() / zoom;
        let spare = (size.x - MIN_SIZE.x).floor();
        let roster_width = if spare < ROSTER_WIDTH[0] { 0.0 } else { spare.min(ROSTER_WIDTH[1]) };
        Self {
            size,
            zoom,
            left: ((spare - roster_width) / 2.0).floor(),
            roster_width,
            has_skip,
            has_tools: true,
        }
    }

    /// How many rows of the picture the panel hides.
    pub fn panel_height(&self) -> u32 {
        (PANEL_HEIGHT * self.zoom) as u32
    }

    /// The part of the picture above the panel.
    pub fn view(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y - PANEL_HEIGHT)
    }

    pub fn rect(&self, widget: Widget) -> Rect {
        let (left, right, top) = (self.left, self.left + self.roster_width, self.view().max.y);
        let knob = |x: f32| Rect::new(x, top + 5.0, KNOB_SIDE, KNOB_SIDE);
        match widget {
            Widget::Map => Rect::new(left + 3.0, self.size.y - MAP_SIDE - 3.0, MAP_SIDE, MAP_SIDE),
            Widget::Navigate => Rect::new(left + 59.0, top + 5.0, 66.0, 15.0),
            Widget::Control => Rect::new(left + 59.0, top + 22.0, 66.0, 15.0),
            Widget::MovePad => knob(left + 127.0),
            Widget::TurnPad => knob(left + 160.0),
            Widget::Build(kind) => {
                Rect::new(right + 194.0 + 30.0 * kind as u8 as f32, top + 4.0, PORTRAIT.x, 34.0)
            }
            Widget::Attack => knob(right + 285.0),
            Widget::Tool(tool) => Rect::new(
                left + 59.5 + (TOOL_SIDE + 2.0) * tool.index() as f32,
                top - TOOL_SIDE - 1.0,
                TOOL_SIDE,
                TOOL_SIDE,
            ),
            Widget::Skip => Rect::new(self.size.x - 40.0, 4.0, 36.0, 15.0),
        }
    }

    /// Where the selection is shown, if there is room.
    pub(super) fn roster(&self) -> Option<Rect> {
        let rect =
            Rect::new(self.left + 195.0, self.view().max.y + 5.0, self.roster_width - 5.0, 32.0);
        (self.roster_width > 0.0).then_some(rect)
    }

    /// The control at a place, which runs from (0, 0) to (1, 1) over the picture.
    pub fn widget_at(&self, place: Vec2) -> Option<Widget> {
        let mut shown = Widget::all().filter(|widget| match widget {
            Widget::Skip => self.has_skip,
            Widget::Tool(_) => self.has_tools,
            _ => true,
        });
        shown.find(|&widget| self.within(widget, place).abs().max_element() <= 1.0)
    }

    /// Where a place is in a control, from -1 to 1 each way.
    pub fn within(&self, widget: Widget, place: Vec2) -> Vec2 {
        let rect = self.rect(widget);
        2.0 * (place * self.size - rect.centre()) / rect.size()
    }

    /// Where a place is in the view, from -1 to 1 each way, unless a control is in the way.
    pub fn in_view(&self, place: Vec2) -> Option<Vec2> {
        let offset = 2.0 * place * self.size / self.view().size() - 1.0;
        (offset.y <= 1.0 && self.widget_at(place).is_none()).then_some(offset)
    }
}
