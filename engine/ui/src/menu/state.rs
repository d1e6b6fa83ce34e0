//! A menu's rows and selection, and what each gesture does to them.

use super::gesture::{Cue, Gesture, Intent};
use super::keyboard::Keyboard;
use super::row::{Kind, Row, SLOTS};
use crate::canvas::Rect;
use glam::Vec2;
use sim::multiplayer::{MAX_OPTIONS, Seat};

const ROWS_PER_PAGE: i32 = 8;
const ROWS_PER_NOTCH: i32 = 2;

/// Where a menu stands, and how it looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Framing {
    /// Large buttons, under the game's logo.
    Main,
    /// A few buttons or a question, in the middle.
    Dialog,
    /// Labels on the left and values on the right.
    #[default]
    Page,
    /// Small and untitled, with its corner at this place.
    Popup(Vec2),
}

/// The choices for a match, which its mode pictures beside the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preview {
    pub mode: &'static str,
    pub options: [u8; MAX_OPTIONS],
    pub pick: u8,
    /// The seat whose colour the player will wear.
    pub colour: Seat,
    /// Whether it is left out, where the page would have to be narrower for it.
    pub is_optional: bool,
}

#[derive(Default)]
pub struct Menu {
    pub(super) framing: Framing,
    pub(super) title: String,
    /// Those past `used` are spare.
    pub(super) rows: Vec<Row>,
    pub(super) used: usize,
    pub(super) selected: usize,
    /// Whether the page has been filled before.
    pub(super) has_opened: bool,
    /// The selected slot in a row of keys.
    pub(super) slot: usize,
    /// The top row in view.
    pub(super) first: usize,
    /// Whether the wheel has left the selected row behind.
    pub(super) scrolled: bool,
    /// Whether the button went down on the selected row's slider.
    dragging: bool,
    /// The window as last drawn, in shares of the picture.
    pub(super) outline: Option<Rect>,
    pub(super) preview: Option<Preview>,
    /// Left free for that when last drawn, in units.
    pub(super) preview_area: Option<Rect>,
    pub(super) cue: Option<Cue>,
    /// While it is open, it takes the place of the rows.
    pub(super) keyboard: Keyboard,
}

impl Menu {
    /// The sound for the gestures since the last call.
    pub fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take()
    }

    /// Whether letters now go into a text entry, and so must do nothing else.
    pub fn is_typing(&self) -> bool {
        self.selected_kind() == Some(Kind::Entry)
    }

    pub fn framing(&self) -> Framing {
        self.framing
    }

    /// What to picture beside it, and where, in units.
    pub fn preview(&self) -> Option<(Preview, Rect)> {
        self.preview.zip(self.preview_area).filter(|_| !self.shows_keyboard())
    }

    pub(super) fn shows_keyboard(&self) -> bool {
        self.keyboard.is_open && self.is_typing()
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows[..self.used]
    }

    fn selected_kind(&self) -> Option<Kind> {
        self.rows().get(self.selected).map(|row| row.kind)
    }

    pub(super) fn interpret(&mut self, gesture: Gesture) -> Option<Intent> {
        if self.shows_keyboard() {
            let is_pointer = matches!(gesture, Gesture::Point(_) | Gesture::Drag(_));
            self.cue = (!is_pointer).then_some(Cue::Move);
            return self.keyboard.interpret(gesture);
        }
        let on_keys = matches!(self.selected_kind(), Some(Kind::Keys { .. }));
        match gesture {
            Gesture::Up => self.step_wrapping(self.used.saturating_sub(1)),
            Gesture::Down => self.step_wrapping(1),
            Gesture::PageUp => self.jump(-ROWS_PER_PAGE),
            Gesture::PageDown => self.jump(ROWS_PER_PAGE),
            Gesture::First => self.jump(-(self.used as i32)),
            Gesture::Last => self.jump(self.used as i32),
            Gesture::Left if on_keys => self.slot = self.slot.saturating_sub(1),
            Gesture::Right if on_keys => self.slot = (self.slot + 1).min(SLOTS - 1),
            Gesture::Left => return Some(Intent::Step(-1)),
            Gesture::Right => return Some(Intent::Step(1)),
            Gesture::Press if self.is_typing() => self.keyboard.open(),
            Gesture::Accept | Gesture::Press => return Some(Intent::Accept),
            Gesture::Back => return Some(Intent::Leave),
            Gesture::Erase => return Some(Intent::Erase),
            Gesture::Type(character) => return Some(Intent::Type(character)),
            Gesture::Point(place) => drop(self.point_at(place)),
            Gesture::Click(place) => return self.click(place),
            Gesture::Drag(place) => {
                let track = self.rows().get(self.selected)?.place?.value;
                return self.dragging.then(|| Intent::Set(along(track, place).clamp(0.0, 1.0)));
            }
            Gesture::Scroll(notches) => {
                self.first = self.first.saturating_add_signed((notches * ROWS_PER_NOTCH) as isize);
                self.scrolled = true;
            }
        }
        None
    }

    /// Selects the next row that can be, going round in strides of this length.
    fn step_wrapping(&mut self, stride: usize) {
        let mut rows = (1..=self.used).map(|step| (self.selected + step * stride) % self.used);
        self.selected =
            rows.find(|&row| self.rows[row].kind.is_selectable()).unwrap_or(self.selected);
        (self.scrolled, self.dragging) = (false, false);
    }

    fn jump(&mut self, rows: i32) {
        self.selected = self.nearest_selectable(self.selected.saturating_add_signed(rows as isize));
        (self.scrolled, self.dragging) = (false, false);
    }

    pub(super) fn nearest_selectable(&self, wanted: usize) -> usize {
        let selectable = (0..self.used).filter(|&row| self.rows[row].kind.is_selectable());
        selectable.min_by_key(|row| row.abs_diff(wanted)).unwrap_or(0)
    }

    /// Selects the row there, and gives how far along its value the place is.
    fn point_at(&mut self, place: Vec2) -> Option<f32> {
        self.dragging = false;
        let (index, value) = self.rows().iter().enumerate().find_map(|(index, row)| {
            let at =
                row.place.filter(|at| row.kind.is_selectable() && contains(at.whole, place))?;
            Some((index, at.value))
        })?;
        let share = along(value, place);
        // The list must not move under the pointer.
        (self.selected, self.scrolled) = (index, true);
        if matches!(self.rows[index].kind, Kind::Keys { .. }) {
            self.slot = ((share * SLOTS as f32) as usize).min(SLOTS - 1);
        }
        Some(share)
    }

    fn click(&mut self, place: Vec2) -> Option<Intent> {
        let Some(share) = self.point_at(place) else {
            let outside = !contains(self.outline?, place);
            let yields = matches!(self.framing, Framing::Dialog | Framing::Popup(_));
            return (outside && yields).then_some(Intent::Leave);
        };
        match self.selected_kind()? {
            Kind::Slider(_) => {
                self.dragging = share > -0.1;
                self.dragging.then_some(Intent::Set(share.clamp(0.0, 1.0)))
            }
            Kind::Choice if (-0.1..0.3).contains(&share) => Some(Intent::Step(-1)),
            Kind::Entry => None,
            _ => Some(Intent::Accept),
        }
    }
}

pub(super) fn contains(rect: Rect, place: Vec2) -> bool {
    place.cmpge(rect.min).all() && place.cmplt(rect.max).all()
}

/// 0 at the left edge and 1 at the right.
fn along(rect: Rect, place: Vec2) -> f32 {
    (place.x - rect.min.x) / rect.size().x.max(f32::EPSILON)
}
