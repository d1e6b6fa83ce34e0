//! Sizes a menu's window, scrolls it, and gives each row its place.

use super::row::{Kind, Row, RowArea};
use super::state::{Framing, Menu};
use crate::canvas::{Canvas, Rect};
use crate::skin::Size;
use glam::{Vec2, vec2};

/// Between the window and the picture's edge, and between its frame and its rows.
const MARGIN: f32 = 2.0;
const PADDING: f32 = 6.0;
/// Between a row's ends and its text.
pub const INDENT: f32 = 5.0;
const TITLE_HEIGHT: f32 = 22.0;
/// The share of the picture's height that the logo takes.
const LOGO: f32 = 0.28;
const LARGE_ROW: [f32; 2] = [13.0, 19.0];
const SMALL_ROW: f32 = 10.0;
const GRAPH_HEIGHT: f32 = 48.0;
/// Beside a slider, as a multiple of a capital's height.
const READING_WIDTH: f32 = 5.5;
/// Of a preview: its least and greatest width, and its height.
const PREVIEW_WIDTH: [f32; 2] = [96.0, 136.0];
const PREVIEW_HEIGHT: f32 = 236.0;

/// In units.
pub struct Layout {
    pub window: Rect,
    pub title: Option<Rect>,
    pub list: Rect,
    pub help: Option<Rect>,
    /// The shares of the rows at which the view starts and ends, if not all of them fit.
    pub scroll: Option<[f32; 2]>,
}

impl Menu {
    /// Rows get their places in units.
    pub(super) fn lay_out(&mut self, canvas: &mut Canvas) -> Layout {
        let (size, letter) = (canvas.size, canvas.text_height(Size::Body));
        let width = match self.framing {
            Framing::Main => 150.0 + 10.0 * letter,
            Framing::Dialog => 80.0 + 20.0 * letter,
            Framing::Page => 140.0 + 25.0 * letter,
            Framing::Popup(_) => 28.0 * letter,
        };
        let spare = size.x - 2.0 * MARGIN - width;
        let preview = self.preview.filter(|it| !it.is_optional || spare >= PREVIEW_WIDTH[0]);
        let beside = preview.map_or(0.0, |_| spare.clamp(PREVIEW_WIDTH[0], PREVIEW_WIDTH[1]));
        let width = width.min(size.x - 2.0 * MARGIN - beside);
        let inside = width - 2.0 * PADDING;
        let top = if self.framing == Framing::Main { size.y * LOGO } else { MARGIN };
        let title = if self.title.is_empty() { 0.0 } else { TITLE_HEIGHT };
        let helps = self
            .rows()
            .iter()
            .map(|row| canvas.paragraph_size(Size::Body, inside - 2.0 * INDENT, &row.help).y);
        let help = Some(helps.fold(0.0, f32::max)).filter(|&lines| lines > 0.0);
        let foot = help.map_or(0.0, |lines| lines + 4.0);
        let room = size.y - MARGIN - top - 2.0 * PADDING - title - foot;

        let small = self.rows().iter().filter(|row| row.kind == Kind::SmallButton).count();
        let large = (room - small as f32 * SMALL_ROW) / (self.used - small).max(1) as f32;
        let large = large.clamp(LARGE_ROW[0], LARGE_ROW[1]);
        for row in &mut self.rows[..self.used] {
            row.height = match row.kind {
                Kind::Button if self.framing == Framing::Main => large,
                Kind::SmallButton => SMALL_ROW,
                Kind::Gap => 3.0,
                Kind::Note => {
                    canvas.paragraph_size(Size::Body, inside - 2.0 * INDENT, &row.label).y + 6.0
                }
                Kind::Line | Kind::Captions => letter + 3.0,
                Kind::Figures => canvas.text_height(Size::Figure) + 7.0,
                Kind::Graph => GRAPH_HEIGHT,
                Kind::Pairs | Kind::Cells | Kind::Columns => letter + 4.0,
                _ => letter + 7.0,
            };
        }
        let whole = height_of(self.rows());
        let (shown, extent) = (whole.min(room), vec2(width, 2.0 * PADDING + title + foot));
        let extent = extent + vec2(0.0, shown);
        let corner = match self.framing {
            Framing::Popup(place) => (place * size).min(size - extent - MARGIN),
            _ => (size + vec2(-beside, top - MARGIN) - extent) / 2.0,
        };
        let window = Rect { min: corner, max: corner + extent };
        let preview_top = (size.y - PREVIEW_HEIGHT) / 2.0;
        self.preview_area =
            preview.map(|_| Rect::new(window.max.x, preview_top, beside, PREVIEW_HEIGHT));
        let band = |y: f32, height| Rect::new(corner.x + PADDING, corner.y + y, inside, height);
        let list = band(PADDING + title, shown);

        self.scroll(shown);
        let end = self.place_rows(list, letter);
        let share = |rows: usize| height_of(&self.rows[..rows]) / whole;
        Layout {
            window,
            title: (title > 0.0).then(|| band(PADDING - 1.0, title - 2.0)),
            list,
            help: help.map(|lines| band(PADDING + title + shown + 4.0, lines)),
            scroll: (!fits(whole, room)).then(|| [share(self.first), share(end)]),
        }
    }

    /// Keeps the view full, and the selected row in it.
    fn scroll(&mut self, room: f32) {
        let first_showing = |end: usize| {
            (0..end).find(|&first| fits(height_of(&self.rows[first..end]), room)).unwrap_or(end)
        };
        if !self.scrolled && self.selected < self.used {
            // Headings come into view with the row under them.
            let above = self.rows[..self.selected].iter().rposition(|row| row.kind.is_selectable());
            let top = above.map_or(0, |row| row + 1);
            self.first = self.first.min(top).max(first_showing(self.selected + 1));
        }
        self.first = self.first.min(first_showing(self.used));
    }

    /// Gives the index after the last row in view.
    fn place_rows(&mut self, list: Rect, letter: f32) -> usize {
        let (mut y, mut end) = (0.0, self.first);
        for (index, row) in self.rows[..self.used].iter_mut().enumerate() {
            row.place = None;
            if index == end && fits(y + row.height, list.size().y) {
                let whole = Rect::new(list.min.x, list.min.y + y, list.size().x, row.height);
                row.place = Some(RowArea { whole, value: value_part(row.kind, whole, letter) });
                (y, end) = (y + row.height, end + 1);
            }
        }
        end
    }

    /// Turns the places of what was drawn into shares of a picture of this size.
    pub(super) fn store_hit_areas(&mut self, window: Rect, size: Vec2) {
        let share = |rect: Rect| Rect { min: rect.min / size, max: rect.max / size };
        self.outline = Some(share(window));
        for place in self.rows[..self.used].iter_mut().filter_map(|row| row.place.as_mut()) {
            *place = RowArea { whole: share(place.whole), value: share(place.value) };
        }
    }
}

fn value_part(kind: Kind, row: Rect, letter: f32) -> Rect {
    let start = match kind {
        Kind::Keys { .. } => 0.32,
        Kind::Cells | Kind::Columns => 0.46,
        _ => 0.52,
    };
    let reading = if matches!(kind, Kind::Slider(_)) { READING_WIDTH * letter } else { 0.0 };
    Rect { min: row.slice(start, 1.0).min, max: row.max - vec2(INDENT + reading, 0.0) }
}

fn height_of(rows: &[Row]) -> f32 {
    rows.iter().map(|row| row.height).sum()
}

/// Sums of the same heights differ a little with their order.
fn fits(height: f32, room: f32) -> bool {
    height <= room + 0.01
}
