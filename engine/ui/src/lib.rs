//! Text, the control panel, the map and the screens between levels.
//!
//! Everything is laid out in units, of which a picture is at least 320 across and 240 down. The art
//! is resampled once for the picture's size, and from then on copied texel for pixel.

pub mod canvas;
pub mod card;
mod chat;
pub mod font;
pub mod kit;
mod lettering;
pub mod menu;
pub mod menu_overlay;
pub mod notices;
pub mod palette;
pub mod panel;
pub mod performance;
pub mod readouts;
pub mod report;
pub mod sheet;
mod show;
mod status;
pub mod text;
mod viewer_overlay;
pub mod wounds;

pub use chat::{Draft, MessageArea, Watching};
pub use font::lacking_characters;
pub use menu_overlay::{Layers, MenuOverlay};
pub use notices::outdates;
pub use panel::panel_height;
pub use readouts::Readouts;
pub use show::{Shutter, Title, Titles};
pub use status::{FrameTimes, Status, Timings};
pub use viewer_overlay::{ViewerInfo, ViewerOverlay};
