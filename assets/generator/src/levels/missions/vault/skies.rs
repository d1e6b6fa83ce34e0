//! The sky at the start of the mission, and at its end.

use crate::levels::prelude::*;
use crate::levels::sky::{self, Sky};

pub const NIGHT: Sky = Sky {
    seed: 610,
    clear: 0x1c2a58,
    cloud: &[0x1a2040, 0x283058, 0x40426e, 0x6c5884, 0xb07c90],
    cover: 0.35,
    haze: [0x283058, 0x161922],
    horizon: [sky::peaks, sky::firs],
};

pub const DAWN: Sky = Sky {
    seed: 620,
    clear: 0x94a8d4,
    cloud: &[0x9484ac, 0xcc94a4, 0xf4ac90, 0xffd09c, 0xfff0c8],
    cover: 0.6,
    ..NIGHT
};

/// Named as a sky, so that fog does not dim it.
pub fn sun(_: TexelPos) -> Texel {
    Texel::new(rgb(0xfff6d0), 0.5)
}
