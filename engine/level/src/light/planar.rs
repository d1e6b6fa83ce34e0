//! Stores a list of light values a channel at a time, and each byte as its difference from the one
//! before. Light changes slowly, so that compresses to a fraction.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub trait Packed<const N: usize>: Copy {
    fn to_bytes(self) -> [u8; N];
    fn from_bytes(bytes: [u8; N]) -> Self;
}

impl<const N: usize> Packed<N> for [u8; N] {
    fn to_bytes(self) -> Self {
        self
    }

    fn from_bytes(bytes: Self) -> Self {
        bytes
    }
}

pub fn serialize<T: Packed<N>, const N: usize, S: Serializer>(
    values: &[T],
    to: S,
) -> Result<S::Ok, S::Error> {
    let (mut planes, mut before) = (vec![0; values.len() * N], [0; N]);
    for (index, bytes) in values.iter().map(|it| it.to_bytes()).enumerate() {
        (0..N).for_each(|channel| {
            planes[channel * values.len() + index] = bytes[channel].wrapping_sub(before[channel])
        });
        before = bytes;
    }
    planes.serialize(to)
}

pub fn deserialize<'de, T: Packed<N>, const N: usize, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    let planes = Vec::<u8>::deserialize(from)?;
    let (count, mut bytes) = (planes.len() / N, [0u8; N]);
    let value = |index| {
        bytes = std::array::from_fn(|channel| {
            bytes[channel].wrapping_add(planes[channel * count + index])
        });
        T::from_bytes(bytes)
    };
    Ok((0..count).map(value).collect())
}

/// A brightness of up to 8, with finer steps in the dark. 1 is 90.
pub fn encode(brightness: f32) -> u8 {
    ((brightness.max(0.0) * SCALE).sqrt() + 0.5) as u8
}

#[inline]
pub fn decode(byte: u8) -> f32 {
    static TABLE: [f32; 256] = {
        let (mut table, mut byte) = ([0.0; 256], 0);
        while byte < 256 {
            table[byte] = (byte * byte) as f32 / SCALE;
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

const SCALE: f32 = 90.0 * 90.0;
