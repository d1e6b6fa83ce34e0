//! The player's settings, name and keys.

use client::Settings;
use client::controls::{Action, Bindings, Keymap};

/// In characters.
pub const LONGEST_NAME: usize = 32;
const NAMELESS: &str = "Hunter";

/// All that `settings.toml` holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub settings: Settings,
    /// As typed. [`Self::shown_name`] is what others see.
    pub name: String,
    pub bindings: Bindings,
}

impl Profile {
    pub fn shown_name(&self) -> &str {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(NAMELESS)
    }

    /// For a mode whose own actions are `actions`.
    pub fn keymap(&self, actions: &'static [Action]) -> Keymap<'_> {
        Keymap::new(self.settings.preset, actions)
            .rebound(&self.bindings, self.settings.gamepad.dead_zone)
    }
}
