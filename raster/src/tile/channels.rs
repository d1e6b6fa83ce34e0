//! Lets a view write only some colour channels: it draws in full colour, and is merged afterward.

use super::layout::{Pixels, TRANSPARENT};
use crate::bits::pair;
use crate::channels::Channels;
use crate::simd::{Ints, Lanes, vectorize};

/// Saves the tile in `backdrop`. For a view of one channel, turns that channel into grey.
pub fn begin<L: Lanes>(channels: Channels, color: &mut Pixels, backdrop: &mut Pixels) {
    if channels != Channels::All {
        *backdrop = *color;
    }
    if channels.is_grey() {
        let kept = channels.kept_bits();
        combine::<L>(
            color,
            backdrop,
            #[inline(always)]
            |_, before| {
                let own = before & !kept;
                let level = (own >> 16 | own) & 0xff;
                level.mul_low16(0x0101) | level << 16 | before & TRANSPARENT
            },
        );
    }
}

pub fn end<L: Lanes>(channels: Channels, color: &mut Pixels, backdrop: &Pixels) {
    let kept = channels.kept_bits();
    if channels.is_grey() {
        combine::<L>(
            color,
            backdrop,
            #[inline(always)]
            |drawn, before| {
                // The weights add up to 256, so grey stays as it is.
                let luma = (drawn & 0xff_00ff).dot16(pair(29, 77)) + drawn.shr16(8).dot16(150);
                (luma >> 8 << 16 | luma >> 8 | drawn & TRANSPARENT) & !kept | before & kept
            },
        );
    } else if channels != Channels::All {
        combine::<L>(
            color,
            backdrop,
            #[inline(always)]
            |drawn, before| drawn & !kept | before & kept,
        );
    }
}

fn combine<L: Lanes>(
    color: &mut Pixels,
    backdrop: &Pixels,
    merge: impl Fn(Ints<L>, Ints<L>) -> Ints<L>,
) {
    vectorize!(L, || {
        for (drawn, before) in color.iter_mut().zip(backdrop) {
            for part in 0..L::PARTS {
                merge(Ints::load(drawn, part), Ints::load(before, part)).store(drawn, part);
            }
        }
    });
}
