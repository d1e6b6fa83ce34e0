//! Menus for mouse, keyboard and gamepad: pages, dialogs and right-click menus.
//!
//! A page is a function that fills a [`Form`]. It runs once for each [`Gesture`] and once more with
//! none, and each widget answers at once with what was done to it. The [`Menu`] keeps the rows that
//! result, for drawing and for finding what the next gesture means.

mod form;
mod gesture;
mod graph;
mod keyboard;
mod layout;
mod paint;
mod row;
mod state;
#[cfg(test)]
mod tests;

pub use form::{Adjustment, Form, KeyEdit};
pub use gesture::{Cue, Gesture};
pub use row::SLOTS;
pub use state::{Framing, Menu, Preview};
