//! The materials and colours of one base.

use crate::levels::prelude::*;

pub struct Theme {
    pub folder: &'static str,
    pub cladding: fn(TexelPos) -> Texel,
    /// Frames and skirting.
    pub metal: u32,
    /// Stripes and emblems.
    pub paint: u32,
    /// Screens.
    pub glow: u32,
    /// The floor's stone, from dark to light, and the metal set into it.
    pub marble: &'static [u32],
    pub inlay: u32,
    pub sign: &'static str,
}
