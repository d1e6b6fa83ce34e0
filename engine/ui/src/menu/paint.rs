//! Draws a menu.

use super::graph;
use super::layout::{INDENT, Layout};
use super::row::{Kind, Row, RowArea, SLOTS};
use super::state::{Framing, Menu};
use crate::canvas::{Canvas, Rect};
use crate::palette::{AMBER, BLACK, GREEN, MUTED, RED, TEXT, UNLIT, WHITE};
use crate::skin::Size;
use crate::text::Style;
use glam::{Vec4, vec2};

impl Menu {
    pub fn draw(&mut self, canvas: &mut Canvas) {
        if self.shows_keyboard() {
            return self.keyboard.draw(canvas, &self.rows[self.selected]);
        }
        let layout = self.lay_out(canvas);
        canvas.window(layout.window);
        self.draw_decorations(canvas, &layout);
        for (index, row) in self.rows().iter().enumerate() {
            if let Some(place) = row.place {
                let selected = index == self.selected && row.kind.is_selectable();
                let slot = selected.then_some(self.slot);
                RowPainter { canvas, row, place, slot }.draw(self.framing, index);
            }
        }
        self.store_hit_areas(layout.window, canvas.size);
    }

    fn draw_decorations(&self, canvas: &mut Canvas, layout: &Layout) {
        if let Some(band) = layout.title {
            let fits = canvas.text_width(Size::Figure, &self.title) <= band.size().x;
            let size = if fits { Size::Figure } else { Size::Body };
            canvas.text_within(size.centred(AMBER), band.centre(), band.size().x, &self.title);
            rule(canvas, band, band.max.y, AMBER.with_w(0.8));
        }
        if let (Some(band), Some(row)) = (layout.help, self.rows().get(self.selected)) {
            rule(canvas, band, band.min.y - 2.0, MUTED.with_w(0.5));
            let (at, width) = (band.centre().with_y(band.min.y), band.size().x - 2.0 * INDENT);
            canvas.paragraph(Size::Body.centred(MUTED), at, width, &row.help);
        }
        if let Some([from, to]) = layout.scroll {
            let (list, height) = (layout.list, layout.list.size().y);
            let part = |from: f32, to: f32| {
                Rect::new(list.max.x + 1.0, list.min.y + from * height, 2.0, (to - from) * height)
            };
            canvas.fill(part(0.0, 1.0), UNLIT);
            canvas.fill(part(from, to), AMBER);
        }
    }
}

struct RowPainter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    row: &'a Row,
    place: RowArea,
    /// Only the selected row has one.
    slot: Option<usize>,
}

impl RowPainter<'_, '_> {
    fn draw(mut self, framing: Framing, index: usize) {
        let (Row { kind, label, cells, .. }, RowArea { whole, value }) = (self.row, self.place);
        let inner = whole.padded(-INDENT, 0.0);
        let before_value = Rect { max: whole.max.with_x(value.min.x - 2.0), ..inner };
        let centred = matches!(framing, Framing::Main | Framing::Dialog);
        let ink = if self.slot.is_some() { WHITE } else { TEXT };
        if self.slot.is_some() {
            self.highlight(centred);
        } else if matches!(kind, Kind::Pairs | Kind::Cells) && index.is_multiple_of(2) {
            self.canvas.fill(whole, MUTED.with_w(0.08));
        }
        match kind {
            Kind::Gap => {}
            Kind::Heading => {
                let taken = self.write(inner, Size::left, GREEN, label);
                let from = vec2(inner.min.x + taken + 4.0, inner.centre().y);
                let to = vec2(inner.max.x, from.y + self.canvas.hairline());
                self.canvas.fill(Rect { min: from, max: to }, GREEN.with_w(0.3));
            }
            Kind::Note => {
                let at = inner.centre().with_y(inner.min.y + 3.0);
                self.canvas.paragraph(Size::Body.centred(TEXT), at, inner.size().x, label);
            }
            Kind::Line => drop(self.write(inner, Size::left, MUTED, label)),
            Kind::Button if framing == Framing::Main => {
                let ink = if self.slot.is_some() { AMBER } else { TEXT.with_w(0.85) };
                self.canvas.text(Size::Figure.centred(ink), whole.centre(), label);
            }
            Kind::SmallButton => drop(self.write(inner, Size::centred, ink, label)),
            Kind::Button if centred => drop(self.write(inner, Size::centred, ink, label)),
            Kind::Button => {
                let taken = self.write(inner, Size::left, ink, label);
                let rest = Rect { min: inner.min + vec2(taken + INDENT, 0.0), ..inner };
                self.write(rest, Size::right, MUTED, &cells[0]);
            }
            Kind::Figures => {
                for (slot, cell) in cells.iter().enumerate() {
                    self.canvas.text(
                        Size::Figure.centred(WHITE),
                        column(whole, slot).centre(),
                        cell,
                    );
                }
            }
            Kind::Captions => {
                for (slot, cell) in cells.iter().enumerate() {
                    self.write(column(whole, slot), Size::centred, MUTED, cell);
                }
            }
            Kind::Graph => graph::draw(self.canvas, inner, label, &self.row.samples),
            Kind::Pairs => {
                self.pair(inner.slice(0.0, 0.48), label, &cells[0]);
                self.pair(inner.slice(0.52, 1.0), &cells[1], &cells[2]);
            }
            Kind::Columns | Kind::Cells => {
                let (first, rest) =
                    if *kind == Kind::Cells { (ink, AMBER) } else { (MUTED, MUTED) };
                if let Some(colour) = self.row.swatch {
                    let patch = Rect { max: whole.max.with_x(inner.min.x - 1.5), ..whole };
                    self.canvas.fill(patch.padded(0.0, -1.0), colour);
                }
                self.write(before_value, Size::left, self.row.swatch.unwrap_or(first), label);
                for (slot, cell) in cells.iter().enumerate() {
                    self.write(column(value, slot), Size::right, rest, cell);
                }
            }
            Kind::Switch(_) | Kind::Choice | Kind::Slider(_) | Kind::Entry | Kind::Keys { .. } => {
                let unbound = *kind == Kind::Keys { needed: true } && cells[0].is_empty();
                self.write(before_value, Size::left, if unbound { RED } else { ink }, label);
                self.value(inner.max.x);
            }
        }
    }

    /// `end` is where the row's text must stop.
    fn value(&mut self, end: f32) {
        let (cells, value) = (&self.row.cells, self.place.value);
        let letter = self.canvas.text_height(Size::Body);
        let well = value.padded(0.0, -1.5);
        match self.row.kind {
            Kind::Switch(on) => {
                let half = vec2(letter, letter / 2.0);
                let middle = value.centre() - vec2(1.5 * letter, 0.0);
                let track = Rect::around(middle, half);
                self.canvas.fill(track.grown(self.canvas.hairline()), BLACK.with_w(0.7));
                self.canvas.fill(track, if on { GREEN.with_w(0.35) } else { UNLIT });
                let (from, ink, word) = if on { (0.5, GREEN, "On") } else { (0.0, MUTED, "Off") };
                self.canvas.fill(track.slice(from, from + 0.5), ink);
                self.canvas.text(Size::Body.left(ink), value.centre() + vec2(2.0, 0.0), word);
            }
            Kind::Choice => {
                let ink = if self.slot.is_some() { AMBER } else { MUTED.with_w(0.7) };
                for (x, way) in [(value.min.x, 1.0), (value.max.x, -1.0)] {
                    let tip = value.centre().with_x(x);
                    let back = |side: f32| tip + vec2(way * 0.6, side * 0.55) * letter;
                    self.canvas.shade([tip, back(-1.0), back(1.0), tip].map(|at| (at, ink)));
                }
                self.write(value.grown(-letter), Size::centred, AMBER, &cells[0]);
            }
            Kind::Slider(share) => {
                let track = Rect::new(value.min.x, value.centre().y - 1.0, value.size().x, 2.0);
                self.canvas.fill(track.grown(self.canvas.hairline()), BLACK.with_w(0.7));
                self.canvas.fill(track, UNLIT);
                self.canvas.fill(track.slice(0.0, share), AMBER);
                let (knob, half) = (track.slice(share, share).centre(), vec2(1.5, letter * 0.6));
                let ink = if self.slot.is_some() { WHITE } else { MUTED };
                self.canvas.fill(Rect::around(knob, half), ink);
                self.canvas.text(Size::Body.right(AMBER), value.centre().with_x(end), &cells[0]);
            }
            Kind::Entry => {
                self.canvas.fill(well, BLACK.with_w(0.55));
                let room = well.grown(-2.0);
                let tail = self.canvas.tail(&cells[0], room.size().x - 2.0);
                let taken = self.write(room, Size::left, AMBER, tail);
                if self.slot.is_some() {
                    let top = well.min.y + 1.0;
                    let caret = Rect::new(room.min.x + taken + 1.0, top, 1.0, well.size().y - 2.0);
                    self.canvas.fill(caret, WHITE);
                }
            }
            _ => {
                for (slot, key) in cells.iter().enumerate() {
                    let cap = column(well, slot).slice(0.02, 0.98);
                    let chosen = self.slot == Some(slot);
                    if chosen {
                        self.canvas.fill(cap.grown(self.canvas.hairline()), AMBER);
                    }
                    let shade = if key.is_empty() { 0.25 } else { 0.55 };
                    self.canvas.fill(cap, BLACK.with_w(if chosen { 0.85 } else { shade }));
                    self.write(cap, Size::centred, if chosen { WHITE } else { AMBER }, key);
                }
            }
        }
    }

    fn highlight(&mut self, centred: bool) {
        let (whole, glow) = (self.place.whole, AMBER.with_w(0.3));
        if centred {
            self.canvas.gradient(whole.slice(0.0, 0.5), glow.with_w(0.0), glow);
            self.canvas.gradient(whole.slice(0.5, 1.0), glow, glow.with_w(0.0));
            rule(self.canvas, whole, whole.min.y, AMBER.with_w(0.7));
            rule(self.canvas, whole, whole.max.y - self.canvas.hairline(), AMBER.with_w(0.7));
        } else {
            self.canvas.gradient(whole, glow, glow.with_w(0.04));
            self.canvas.fill(Rect { max: whole.max.with_x(whole.min.x + 1.5), ..whole }, AMBER);
        }
    }

    fn pair(&mut self, room: Rect, term: &str, meaning: &str) {
        let taken = self.write(room, Size::left, TEXT, term);
        let rest = Rect { min: room.min + vec2(taken + 3.0, 0.0), ..room };
        let mut meaning = meaning;
        while self.canvas.text_width(Size::Body, meaning) > rest.size().x
            && let Some((fewer, _)) = meaning.rsplit_once(" / ")
        {
            meaning = fewer;
        }
        self.write(rest, Size::right, AMBER, meaning);
    }

    /// One line of body text within `room`. Gives its width.
    fn write(&mut self, room: Rect, align: fn(Size, Vec4) -> Style, ink: Vec4, text: &str) -> f32 {
        let style = align(Size::Body, ink);
        let at = room.centre().with_x(room.min.x + room.size().x * style.anchor);
        self.canvas.text_within(style, at, room.size().x, text)
    }
}

fn column(cells: Rect, slot: usize) -> Rect {
    cells.slice(slot as f32 / SLOTS as f32, (slot + 1) as f32 / SLOTS as f32)
}

/// A fine line across `span` that fades toward both ends.
fn rule(canvas: &mut Canvas, span: Rect, y: f32, colour: Vec4) {
    let line = Rect::new(span.min.x, y, span.size().x, canvas.hairline());
    canvas.gradient(line.slice(0.0, 0.5), colour.with_w(0.0), colour);
    canvas.gradient(line.slice(0.5, 1.0), colour, colour.with_w(0.0));
}
