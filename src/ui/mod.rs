//! Text, the control panel, the map and the screens between levels.
//!
//! Everything is laid out in units, of which a picture is at least 320 across and 240 down. The art
//! is resampled once for the picture's size, and from then on copied texel for pixel.

pub mod arena;
pub mod campaign;
mod canvas;
mod card;
mod chat;
pub mod command;
pub mod deadline;
mod font;
mod front;
mod kit;
mod legend;
mod lettering;
pub mod menu;
mod notices;
mod palette;
mod panel;
mod performance;
pub mod raid;
mod readouts;
mod report;
mod runs;
mod sheet;
mod show;
mod status;
#[cfg(test)]
mod tests;
mod text;
mod wounds;

pub use chat::{Draft, MessageArea, Watching};
pub use font::lacking_characters;
pub use front::{Front, Layers};
pub use legend::{Exhibit, Legend};
pub use notices::outdates;
pub use panel::panel_height;
pub use readouts::Readouts;
pub use show::{Shutter, Title, Titles};
pub use status::{FrameTimes, Status, Timings};
