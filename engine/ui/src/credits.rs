//! The credits, which roll up the picture.

use super::canvas::Canvas;
use super::palette::{AMBER, MUTED, TEXT};
use super::skin::Size;
use glam::{FloatExt, vec2};

pub const SECONDS: f32 = 40.0;
/// The last line stands still for the last of them.
const HOLD_SECONDS: f32 = 3.0;
/// Lines fade over this many units at each end of their way.
const FADE: f32 = 18.0;
/// Between the two halves of an entry, in units.
const GUTTER: f32 = 10.0;

#[derive(Clone, Copy)]
enum Line {
    Heading(&'static str),
    Plain(&'static str),
    /// What is done, and by what.
    Entry(&'static str, &'static str),
}
use Line::{Entry, Heading, Plain};

const LINES: &[Line] = &[
    Heading("The game"),
    Plain("Made by the Panzerjäger project"),
    Plain("Every pixel is drawn by your processor"),
    Plain("Every texture, model, sound and tune"),
    Plain("is made by a program that comes with it"),
    Heading("The cast"),
    Entry("In the factory", "The Scout"),
    Entry("In the fortress", "The Raider"),
    Entry("In the depot", "The Sniper"),
    Entry("In the bunker", "The Heavy"),
    Entry("Last of all", "The Commander"),
    Entry("On foot", "You"),
    Heading("Built with"),
    Entry("Language", "Rust"),
    Entry("Mathematics", "glam, libm"),
    Entry("Chance", "rand"),
    Entry("Threads", "rayon"),
    Entry("Window", "minifb, x11rb"),
    Entry("Gamepads", "gilrs"),
    Entry("Sound", "rodio, rtrb, hound"),
    Entry("Your music", "symphonia, flac-codec, ropus, xmrs"),
    Entry("Pictures", "image"),
    Entry("Models", "earcut"),
    Entry("Text", "encoding_rs"),
    Entry("Network", "snow, spake2, socket2"),
    Entry("Command line", "clap, indicatif"),
    Entry("Data", "serde, toml_edit, postcard"),
    Entry("Errors", "anyhow"),
    Plain("and the libraries that these stand on"),
    Heading("Licence"),
    Plain("Free software, yours to share and change"),
    Plain(env!("CARGO_PKG_LICENSE")),
    Heading("Thank you for playing"),
];

pub fn draw(canvas: &mut Canvas, seconds: f32, ceiling: f32) {
    let (size, leading) = (canvas.size, canvas.leading(Size::Body) + 3.0);
    // The room above a line's middle, and below it.
    let room = |line: &Line| match line {
        Heading(_) => [40.0, 12.0],
        Plain(_) | Entry(..) => [leading / 2.0; 2],
    };
    let (top, middle) = (size.y * ceiling, size.x / 2.0);
    let length: f32 = LINES.iter().flat_map(room).sum();
    let progress = (seconds / (SECONDS - HOLD_SECONDS)).min(1.0);
    let mut y = (size.y - 40.0).lerp(top + 2.0 * FADE + 30.0 - length, progress);
    for line in LINES {
        let [above, below] = room(line);
        y += above;
        let nearest_end = (y - top).min(size.y - FADE / 2.0 - y);
        canvas.faded((nearest_end / FADE).min(SECONDS - seconds), |canvas| {
            match *line {
                Heading(words) => canvas.text(Size::Figure.centred(AMBER), vec2(middle, y), words),
                Plain(words) => canvas.text(Size::Body.centred(TEXT), vec2(middle, y), words),
                Entry(job, name) => {
                    canvas.text(Size::Body.right(MUTED), vec2(middle - GUTTER / 2.0, y), job);
                    canvas.text(Size::Body.left(TEXT), vec2(middle + GUTTER / 2.0, y), name)
                }
            };
        });
        y += below;
    }
}
