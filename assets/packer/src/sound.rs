//! 16-bit samples, at a third of their size.
//!
//! Each sample is predicted from the two before it, and the error is stored in steps. A step is so
//! small that its noise stays far below both the sound and the sound's faintest frequencies.

use crate::{deflate, inflate, rice, take};
use score::Sample;

/// Samples that share a predictor and a step.
const BLOCK: usize = 128;
const WEIGHT_BITS: u32 = 6;
/// The least number of steps in the sound's mean level. It keeps the noise 40 dB below.
const STEPS_IN_SOUND: i128 = 29;
/// The same for the error. It keeps the noise 20 dB below what cannot be predicted, so that a deep
/// sound, which would hide no hiss, gets none.
const STEPS_IN_ERROR: i128 = 3;
/// Leaves a byte room for the noise that the prediction picks up.
const MOST_STEPS: i32 = 120;
/// Its noise is 89 dB below full scale.
const LEAST_STEP: i32 = 4;

/// `None` unless the file ends with 16-bit samples.
pub fn start_of_samples(name: &str, file: &[u8]) -> Option<usize> {
    let samples = if name.ends_with(".bank") {
        postcard::take_from_bytes::<Vec<Sample>>(file.get(1..)?).ok()?.1
    } else {
        let (head, samples) = file.split_at_checked(44)?;
        let is_plain = head[8..16] == *b"WAVEfmt " && head[34..40] == *b"\x10\0data";
        (is_plain && head[40..] == (samples.len() as u32).to_le_bytes()).then_some(samples)?
    };
    samples.len().is_multiple_of(2).then_some(file.len() - samples.len())
}

pub fn pack(file: &[u8], start: usize) -> Vec<u8> {
    let samples = file[start..].as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair).into());
    let samples: Vec<i32> = [0, 0].into_iter().chain(samples).collect();
    let (mut blocks, mut errors, mut past) = (Vec::new(), rice::Writer::default(), [0; 2]);
    for first in (2..samples.len()).step_by(BLOCK) {
        let block = &samples[first..samples.len().min(first + BLOCK)];
        let coder = Coder::fit(&[&[past[1], past[0]], block].concat());
        let steps = Vec::from_iter(block.iter().map(|sample| {
            let error = sample - coder.predict(past);
            let steps = (error + coder.step / 2).div_euclid(coder.step).clamp(-128, 127);
            coder.restore(steps, &mut past);
            steps as i8
        }));
        let low_bits = rice::best_low_bits(&steps);
        blocks.extend(coder.to_bytes().into_iter().chain([low_bits]));
        steps.into_iter().for_each(|steps| errors.push(steps, low_bits));
    }
    let length = (file.len() as u32).to_le_bytes();
    [&length[..], &deflate(&file[..start]), &deflate(&blocks), &errors.bytes].concat()
}

pub fn unpack(mut packed: &[u8]) -> Vec<u8> {
    let length = u32::from_le_bytes(take(&mut packed)) as usize;
    let [head, blocks] = [(); 2].map(|()| inflate(&mut packed));
    let (mut file, mut past, mut bit) = (vec![0; length], [0; 2], 0);
    file[..head.len()].copy_from_slice(&head);
    let samples = file[head.len()..].as_chunks_mut().0.chunks_mut(BLOCK);
    for (samples, &[ref coder @ .., low_bits]) in samples.zip(blocks.as_chunks::<5>().0) {
        let mut steps = [0; BLOCK];
        bit = rice::read(packed, bit, low_bits, &mut steps[..samples.len()]);
        past = Coder::from_bytes(*coder).restore_block(&steps, past, samples);
    }
    file
}

#[derive(Clone, Copy)]
struct Coder {
    /// Of the last sample and the one before it.
    weights: [i32; 2],
    step: i32,
}

impl Coder {
    /// By least squares. The first two samples only lead in.
    fn fit(samples: &[i32]) -> Self {
        let sum =
            |term: &dyn Fn(&[i32]) -> i64| i128::from(samples.windows(3).map(term).sum::<i64>());
        let dot = |a: usize, b: usize| sum(&|three| i64::from(three[a]) * i64::from(three[b]));
        let (last, older, both) = (dot(1, 1) + 1, dot(0, 0) + 1, dot(0, 1));
        let (by_last, by_older) = (dot(2, 1), dot(2, 0));
        let determinant = last * older - both * both;
        let weights =
            [by_last * older - by_older * both, by_older * last - by_last * both].map(|part| {
                (((part << (WEIGHT_BITS + 1)) / determinant + 1) >> 1).clamp(-128, 127) as i32
            });

        let coder = Self { weights, step: 0 };
        let error = |three: &[i32]| three[2] - coder.predict([three[1], three[0]]);
        let level = |energy: i128| (energy / (samples.len() as i128 - 2)).isqrt();
        let error_level = level(sum(&|three| i64::from(error(three)).pow(2)));
        let unheard = (level(dot(2, 2)) / STEPS_IN_SOUND).min(error_level / STEPS_IN_ERROR) as i32;
        let widest = samples.windows(3).map(|three| error(three).abs()).max().unwrap_or(0);
        Self { weights, step: unheard.max(widest / MOST_STEPS + 1).max(LEAST_STEP) }
    }

    fn predict(self, past: [i32; 2]) -> i32 {
        (self.weights[0] * past[0] + self.weights[1] * past[1]) >> WEIGHT_BITS
    }

    fn restore(self, steps: i32, past: &mut [i32; 2]) -> i16 {
        let sample = self.predict(*past) + steps * self.step;
        *past = [sample, past[0]];
        sample.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    /// Inlined, its loop would be short of registers.
    #[inline(never)]
    fn restore_block(
        self,
        steps: &[i32; BLOCK],
        mut past: [i32; 2],
        out: &mut [[u8; 2]],
    ) -> [i32; 2] {
        for (sample, &steps) in out.iter_mut().zip(steps) {
            *sample = self.restore(steps, &mut past).to_le_bytes();
        }
        past
    }

    fn to_bytes(self) -> [u8; 4] {
        let [low, high] = (self.step as u16).to_le_bytes();
        [self.weights[0] as u8, self.weights[1] as u8, low, high]
    }

    fn from_bytes([last, older, low, high]: [u8; 4]) -> Self {
        let weights = [last, older].map(|weight| i32::from(weight as i8));
        Self { weights, step: u16::from_le_bytes([low, high]).into() }
    }
}
