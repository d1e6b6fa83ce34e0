//! The on-screen keyboard, with which a gamepad fills in a text entry.

use super::gesture::{Gesture, Intent};
use super::row::Row;
use crate::canvas::{Canvas, Rect};
use crate::palette::{AMBER, BLACK, MUTED, TEXT, WHITE};
use crate::skin::Size;
use glam::vec2;

const COLUMNS: usize = 10;
/// Between them they have all of ASCII, for addresses and passwords.
const PAGES: [[&str; 4]; 2] = [
    ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm,.:"],
    ["!\"#$%&'()*", "+/;<=>?@[\\", "]^_`{|}~äö", "üßéèàçñåøæ"],
];
/// The last row, whose keys are two columns wide.
const COMMANDS: [(Command, &str); COLUMNS / 2] = [
    (Command::Shift, "Shift"),
    (Command::Page, "Signs"),
    (Command::Space, "Space"),
    (Command::Erase, "Erase"),
    (Command::Done, "Done"),
];
const ROWS: usize = PAGES[0].len() + 1;
/// In units.
const PADDING: f32 = 6.0;

#[derive(Clone, Copy)]
enum Command {
    Shift,
    Page,
    Space,
    Erase,
    Done,
}

#[derive(Default)]
pub struct Keyboard {
    pub is_open: bool,
    row: usize,
    column: usize,
    page: usize,
    shifted: bool,
}

impl Keyboard {
    pub fn open(&mut self) {
        *self = Self { is_open: true, row: 1, ..Self::default() };
    }

    /// What the gesture asks of the entry. A real keyboard still types.
    pub fn interpret(&mut self, gesture: Gesture) -> Option<Intent> {
        let stride = if self.row == ROWS - 1 { 2 } else { 1 };
        match gesture {
            Gesture::Up => self.row = (self.row + ROWS - 1) % ROWS,
            Gesture::Down => self.row = (self.row + 1) % ROWS,
            Gesture::Left => self.column = (self.column + COLUMNS - stride) % COLUMNS,
            Gesture::Right => self.column = (self.column + stride) % COLUMNS,
            Gesture::PageUp => return self.run(Command::Shift),
            Gesture::PageDown => return self.run(Command::Page),
            Gesture::Erase => return self.run(Command::Erase),
            Gesture::Accept => return self.run(Command::Done),
            Gesture::Type(character) => return Some(Intent::Type(character)),
            Gesture::Press => {
                let typed = self.character(self.row, self.column).map(Intent::Type);
                return typed.or_else(|| self.run(COMMANDS[self.column / 2].0));
            }
            Gesture::Back | Gesture::Click(_) => self.is_open = false,
            _ => {}
        }
        None
    }

    fn run(&mut self, command: Command) -> Option<Intent> {
        match command {
            Command::Shift => self.shifted = !self.shifted,
            Command::Page => self.page = (self.page + 1) % PAGES.len(),
            Command::Space => return Some(Intent::Type(' ')),
            Command::Erase => return Some(Intent::Erase),
            Command::Done => {
                self.is_open = false;
                return Some(Intent::Accept);
            }
        }
        None
    }

    fn character(&self, row: usize, column: usize) -> Option<char> {
        let small = PAGES[self.page].get(row)?.chars().nth(column)?;
        let mut capital = small.to_uppercase();
        if self.shifted && capital.len() == 1 { capital.next() } else { Some(small) }
    }

    pub fn draw(&self, canvas: &mut Canvas, entry: &Row) {
        let letter = canvas.text_height(Size::Body);
        let width = (140.0 + 12.0 * letter).min(canvas.size.x - 3.0 * PADDING);
        let cell = vec2(width / COLUMNS as f32, letter + 10.0);
        let size = cell * vec2(COLUMNS as f32, (ROWS + 2) as f32);
        let corner = (canvas.size - size) / 2.0;
        let place = |row: usize, column: usize, columns: usize| {
            let min = corner + cell * vec2(column as f32, row as f32);
            Rect { min, max: min + cell * vec2(columns as f32, 1.0) }.grown(-1.0)
        };
        canvas.window(Rect { min: corner, max: corner + size }.grown(PADDING));
        canvas.text(Size::Body.centred(MUTED), place(0, 0, COLUMNS).centre(), &entry.label);
        let field = place(1, 0, COLUMNS);
        canvas.fill(field, BLACK.with_w(0.55));
        let tail = canvas.tail(&entry.cells[0], width - 2.0 * PADDING);
        let start = field.centre().with_x(field.min.x + 3.0);
        let end = start.x + canvas.text(Size::Body.left(AMBER), start, tail);
        canvas.fill(Rect::new(end + 1.0, field.min.y + 2.0, 1.0, field.size().y - 4.0), WHITE);

        for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |it| (row, it))) {
            let character = self.character(row, column);
            let columns = if character.is_some() { 1 } else { 2 };
            if column % columns != 0 {
                continue;
            }
            let cap = place(row + 2, column, columns);
            let chosen = (self.row, self.column / columns) == (row, column / columns);
            canvas.fill(cap, if chosen { AMBER } else { MUTED.with_w(0.15) });
            let style = Size::Body.centred(if chosen { BLACK } else { TEXT });
            match character {
                Some(character) => canvas.text(style, cap.centre(), character),
                None => canvas.text(style, cap.centre(), COMMANDS[column / 2].1),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn every_character_of_ascii_can_be_typed() {
        let mut typed = HashSet::new();
        for switches in 0..4 {
            for (down, right) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |it| (row, it))) {
                let mut keyboard = Keyboard::default();
                let moves = [
                    (Gesture::PageUp, switches % 2),
                    (Gesture::PageDown, switches / 2),
                    (Gesture::Right, right),
                    (Gesture::Down, down),
                ];
                for gesture in moves.into_iter().flat_map(|(it, n)| std::iter::repeat_n(it, n)) {
                    assert_eq!(keyboard.interpret(gesture), None);
                }
                if let Some(Intent::Type(character)) = keyboard.interpret(Gesture::Press) {
                    typed.insert(character);
                }
            }
        }
        assert_eq!((' '..='~').find(|character| !typed.contains(character)), None);
    }
}
