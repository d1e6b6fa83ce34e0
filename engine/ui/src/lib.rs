//! Text, menus, and the parts that a HUD is built from.
//!
//! Everything is laid out in units, of which a picture is at least 320 across and 240 down. The art
//! is resampled once for the picture's size, and from then on copied texel for pixel.

mod canvas;
pub mod card;
mod chat;
mod credits;
mod damage;
pub mod font;
mod format;
mod glyph_cache;
mod level_screen;
pub mod menu;
mod menu_overlay;
mod minimap;
mod notices;
pub mod palette;
pub mod panel;
mod performance;
mod readouts;
mod renderer;
pub mod report;
mod sheet;
mod shutter;
mod sights;
pub mod skin;
mod status;
pub mod testing;
#[cfg(test)]
mod tests;
mod text;
mod titles;
mod viewer_overlay;

pub use canvas::{Canvas, MARGIN, Rect};
pub use chat::{Draft, MessageArea, Stage, Watching};
pub use damage::DamageIndicator;
pub use font::lacking_characters;
pub use format::{Key, clock, count, round_above};
pub use level_screen::LevelScreen;
pub use menu_overlay::{Layers, MenuOverlay, draw_pointer};
pub use minimap::Minimap;
pub use notices::outdates;
pub use panel::panel_height;
pub use readouts::Readouts;
pub use renderer::UiRenderer;
pub use sheet::{ScaledSheet, SheetCache, SpriteSheet};
pub use shutter::Shutter;
pub use sights::{HitMarker, brackets};
pub use skin::{ICON_SIDE, Icon, Mark, Sight, Size};
pub use status::{FrameTimes, Status, Timings};
pub use text::take_line;
pub use titles::{Title, Titles};
pub use viewer_overlay::{ViewerInfo, ViewerOverlay};
