//! The unit in which sound is mixed.

/// Frames mixed at a time. Gains, pitches and the choice of voices are worked out once for each.
pub const BLOCK: usize = 128;

/// One channel of a block.
pub type Channel = [f32; BLOCK];

/// How far through a block each of its frames ends, for gains that change across it.
pub const fn ramp<const FRAMES: usize>() -> [f32; FRAMES] {
    let mut shares = [0.0; FRAMES];
    let mut frame = 0;
    while frame < FRAMES {
        shares[frame] = (frame + 1) as f32 / FRAMES as f32;
        frame += 1;
    }
    shares
}

pub const RAMP: Channel = ramp();
