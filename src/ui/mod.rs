//! Text, the control panel, the map and the screens between levels.
//!
//! Everything is laid out in units, of which a picture is at least 320 across and 240 down. The art
//! is resampled once for the picture's size, and from then on copied texel for pixel.

mod campaign;
mod canvas;
mod font;
mod kit;
mod notices;
mod palette;
mod panel;
mod pause;
mod performance;
mod sheet;
mod show;
mod status;
#[cfg(test)]
mod tests;
mod text;

pub use campaign::Hud;
pub use panel::panel_height;
pub use show::{Shutter, Title, Titles};
pub use status::{FrameTimes, Keys, Status};
