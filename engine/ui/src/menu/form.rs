//! The widgets. Each adds a row, and tells what the present gesture did to it.

use super::gesture::{Cue, Gesture, Intent};
use super::row::{Kind, Row, SLOTS};
use super::state::{Framing, Menu, Preview};
use crate::format::rewrite;
use glam::Vec4;
use std::fmt::Display;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Steps(i32),
    /// From 0 to 1.
    Share(f32),
}

/// What the player wants done with one of an action's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyEdit {
    Replace(usize),
    Clear(usize),
}

/// One pass over a page.
pub struct Form<'a> {
    menu: &'a mut Menu,
    intent: Option<Intent>,
}

impl Menu {
    /// Starts a pass over the page.
    pub fn form(&mut self, gesture: Option<Gesture>) -> Form<'_> {
        let before = (self.selected, self.slot);
        let intent = gesture.and_then(|gesture| self.interpret(gesture));
        if before != (self.selected, self.slot) {
            self.cue = Some(Cue::Move);
        }
        self.used = 0;
        Form { menu: self, intent }
    }
}

impl Form<'_> {
    pub fn title(&mut self, framing: Framing, title: impl Display) {
        self.menu.framing = framing;
        rewrite(&mut self.menu.title, title);
    }

    /// Whether the player wants to leave: by Esc, the right button, or a click beside a dialog.
    pub fn is_left(&mut self) -> bool {
        self.answer(Cue::Back, (self.intent == Some(Intent::Leave)).then_some(())).is_some()
    }

    /// A page's last row.
    pub fn back(&mut self) -> bool {
        self.gap();
        let pressed = self.add(Kind::Button, "Back", &[]) == Some(Intent::Accept);
        self.answer(Cue::Back, pressed.then_some(())).is_some()
    }

    /// Leaves room beside the page for a picture of these choices.
    pub fn preview(&mut self, preview: Preview) {
        self.menu.preview = Some(preview);
    }

    pub fn gap(&mut self) {
        self.add(Kind::Gap, "", &[]);
    }

    pub fn heading(&mut self, text: impl Display) {
        self.add(Kind::Heading, text, &[]);
    }

    /// Text that wraps.
    pub fn note(&mut self, text: impl Display) {
        self.add(Kind::Note, text, &[]);
    }

    /// A line of a log.
    pub fn line(&mut self, text: impl Display) {
        self.add(Kind::Line, text, &[]);
    }

    /// Explains the row before, while that is selected.
    pub fn help(&mut self, text: impl Display) {
        if let Some(last) = self.menu.used.checked_sub(1) {
            rewrite(&mut self.menu.rows[last].help, text);
        }
    }

    /// Marks the row before, a line of a table, with a player's colour.
    pub fn swatch(&mut self, colour: Vec4) {
        if let Some(last) = self.menu.used.checked_sub(1) {
            self.menu.rows[last].swatch = Some(colour);
        }
    }

    /// Makes the row before the one that is selected when the page opens.
    pub fn preselect(&mut self) {
        if !self.menu.has_opened {
            self.menu.selected = self.menu.used.saturating_sub(1);
        }
    }

    pub fn button(&mut self, label: impl Display) -> bool {
        self.item(label, "")
    }

    /// For the main menu's lesser choices.
    pub fn small_button(&mut self, label: impl Display) -> bool {
        let pressed = self.add(Kind::SmallButton, label, &[]) == Some(Intent::Accept);
        self.answer(Cue::Accept, pressed.then_some(())).is_some()
    }

    /// A button with a detail on its right. A list is a run of these, and scrolls if it is long.
    pub fn item(&mut self, label: impl Display, detail: impl Display) -> bool {
        let pressed = self.add(Kind::Button, label, &[&detail]) == Some(Intent::Accept);
        self.answer(Cue::Accept, pressed.then_some(())).is_some()
    }

    /// Tells whether to flip it.
    pub fn switch(&mut self, label: impl Display, on: bool) -> bool {
        let intent = self.add(Kind::Switch(on), label, &[]);
        let flipped = matches!(intent, Some(Intent::Accept | Intent::Step(_)));
        self.answer(Cue::Adjust, flipped.then_some(())).is_some()
    }

    /// One value out of several. Gives the step asked for: -1 or 1.
    pub fn stepper(&mut self, label: impl Display, value: impl Display) -> Option<i32> {
        let step = match self.add(Kind::Choice, label, &[&value]) {
            Some(Intent::Accept) => Some(1),
            Some(Intent::Step(step)) => Some(step),
            _ => None,
        };
        self.answer(Cue::Adjust, step)
    }

    /// Goes round `names`, of which `chosen` is an index. Tells whether it moved.
    pub fn choice(
        &mut self,
        label: impl Display,
        mut names: impl ExactSizeIterator<Item: Display>,
        chosen: &mut usize,
    ) -> bool {
        let count = names.len() as i32;
        let Some(name) = names.nth(*chosen) else { return false };
        let Some(step) = self.stepper(label, name) else { return false };
        *chosen = (*chosen as i32 + step).rem_euclid(count) as usize;
        true
    }

    pub fn slider(
        &mut self,
        label: impl Display,
        share: f32,
        value: impl Display,
    ) -> Option<Adjustment> {
        match self.add(Kind::Slider(share), label, &[&value])? {
            Intent::Step(steps) => self.answer(Cue::Adjust, Some(Adjustment::Steps(steps))),
            Intent::Set(share) => Some(Adjustment::Share(share)),
            _ => None,
        }
    }

    /// Takes typing, up to `most` characters, while it is selected. Tells whether Enter ended it.
    pub fn entry(&mut self, label: impl Display, text: &mut String, most: usize) -> bool {
        match self.add(Kind::Entry, label, &[&*text]) {
            Some(Intent::Type(typed)) if !typed.is_control() && text.chars().count() < most => {
                text.push(typed);
            }
            Some(Intent::Erase) => drop(text.pop()),
            Some(Intent::Accept) => return self.answer(Cue::Accept, Some(())).is_some(),
            _ => {}
        }
        false
    }

    /// An action and its keys. One that is `needed` is shown in red if it has none.
    pub fn keys(
        &mut self,
        label: impl Display,
        keys: impl IntoIterator<Item: Display>,
        needed: bool,
    ) -> Option<KeyEdit> {
        let mut keys = keys.into_iter();
        let keys: [_; SLOTS] = std::array::from_fn(|_| keys.next());
        let cells = keys.each_ref().map(|key| key.as_ref().map_or(&"" as &dyn Display, |key| key));
        let slot = self.menu.slot;
        match self.add(Kind::Keys { needed }, label, &cells)? {
            Intent::Accept => self.answer(Cue::Accept, Some(KeyEdit::Replace(slot))),
            Intent::Erase => self.answer(Cue::Adjust, Some(KeyEdit::Clear(slot))),
            _ => None,
        }
    }

    /// Asks a question. The harmless answer comes first, and so is the one selected.
    pub fn confirm(&mut self, question: impl Display, no: &str, yes: &str) -> Option<bool> {
        self.note(question);
        let (no, yes) = (self.button(no) || self.is_left(), self.button(yes));
        (no || yes).then_some(yes)
    }

    /// The head of a table.
    pub fn columns(&mut self, first: &str, others: [&dyn Display; SLOTS]) {
        self.add(Kind::Columns, first, &others);
    }

    pub fn cells(&mut self, first: impl Display, others: [&dyn Display; SLOTS]) {
        self.add(Kind::Cells, first, &others);
    }

    /// A line of a list in two columns: a term and its meaning, twice.
    pub fn pairs(&mut self, [term, others @ ..]: [&dyn Display; 4]) {
        self.add(Kind::Pairs, term, &others);
    }

    /// Large numbers, each over its caption.
    pub fn figures(&mut self, numbers: [&dyn Display; SLOTS], captions: [&dyn Display; SLOTS]) {
        self.add(Kind::Figures, "", &numbers);
        self.add(Kind::Captions, "", &captions);
    }

    /// Values in `unit`, from left to right.
    pub fn graph(&mut self, unit: &str, samples: impl IntoIterator<Item = f32>) {
        self.add(Kind::Graph, unit, &[]);
        let kept = &mut self.menu.rows[self.menu.used - 1].samples;
        kept.clear();
        kept.extend(samples);
    }

    /// Gives the intent, if this is the selected row.
    fn add(&mut self, kind: Kind, label: impl Display, cells: &[&dyn Display]) -> Option<Intent> {
        let menu = &mut *self.menu;
        if menu.used == menu.rows.len() {
            menu.rows.push(Row::default());
        }
        let row = &mut menu.rows[menu.used];
        (row.kind, row.swatch) = (kind, None);
        row.help.clear();
        rewrite(&mut row.label, label);
        for (slot, cell) in row.cells.iter_mut().enumerate() {
            rewrite(cell, cells.get(slot).copied().unwrap_or(&""));
        }
        menu.used += 1;
        self.intent.filter(|_| menu.selected + 1 == menu.used)
    }

    fn answer<T>(&mut self, cue: Cue, answer: Option<T>) -> Option<T> {
        answer.inspect(|_| self.menu.cue = Some(cue))
    }
}

impl Drop for Form<'_> {
    /// The page may have changed its rows, and a new one starts with none selected.
    fn drop(&mut self) {
        self.menu.selected = self.menu.nearest_selectable(self.menu.selected);
        self.menu.has_opened = true;
    }
}
