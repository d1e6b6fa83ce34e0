//! Grainy images of few colours, a third smaller than as PNG and with no loss.
//!
//! Each pixel is coded by the odds of its index, given those to its left and above it.

use crate::odds::{self, Head, Share};
use crate::{Picture, deflate, inflate, take};
use bytemuck::Zeroable;

/// With more, the odds take more room than they save.
const MOST_COLOURS: usize = 128;
/// Below this saving, a colour image stays a PNG, which is quicker to read. A grey one never stays,
/// since its PNG is filtered, and slower.
const PIXELS_A_SAVED_BYTE: usize = 32;
/// About what it costs to store the odds of one index in one context.
const BITS_A_SHARE: f64 = 10.0;

/// `None` if it is better left as a PNG of `png_bytes`.
pub fn pack(picture: &Picture, png_bytes: usize) -> Option<Vec<u8>> {
    if picture.palette.len() > MOST_COLOURS {
        return None;
    }
    let contexts = picture.contexts();
    let [indices, grades] = picture.write_odds(&contexts);
    let model = Model::read(picture.palette.len(), &indices, &grades)?;
    let shares = contexts.iter().zip(&picture.indices).map(|(&at, &index)| model.find(at, index));
    let packed =
        [picture.write_head(), deflate(&indices), deflate(&grades), odds::encode(shares)].concat();
    let saves = packed.len() + contexts.len() / PIXELS_A_SAVED_BYTE < png_bytes;
    (saves || picture.is_grey()).then_some(packed)
}

pub fn unpack(mut packed: &[u8]) -> Picture {
    let mut picture = Picture::read_head(&mut packed);
    let [indices, grades] = [(); 2].map(|()| inflate(&mut packed));
    let model = Model::read(picture.palette.len(), &indices, &grades).expect("it was read before");
    let (mut state, mut row) = (odds::first_state(&mut packed), vec![0; picture.width as usize]);
    for place in picture.indices.chunks_mut(row.len()) {
        state = model.advance(&mut row, state, &mut packed);
        place.copy_from_slice(&row);
    }
    picture
}

fn context(left: u8, above: u8) -> u16 {
    u16::from(left) << 8 | u16::from(above)
}

impl Picture {
    /// One for each pixel. Outside the image, every index is 0.
    fn contexts(&self) -> Vec<u16> {
        let blank = vec![0; self.width as usize];
        let rows = self.indices.chunks(blank.len());
        let pairs = rows.clone().zip([&blank[..]].into_iter().chain(rows));
        let pixels = pairs.flat_map(|(row, above)| [&0].into_iter().chain(row).zip(above));
        pixels.map(|(&left, &above)| context(left, above)).collect()
    }

    /// For each index on the left: the contexts that are worth odds of their own, and then the odds
    /// that the rest share.
    fn write_odds(&self, contexts: &[u16]) -> [Vec<u8>; 2] {
        let colours = self.palette.len();
        let mut counts = vec![vec![vec![0; colours]; colours]; colours];
        for (context, &index) in contexts.iter().zip(&self.indices) {
            let [left, above] = context.to_be_bytes().map(usize::from);
            counts[left][above][usize::from(index)] += 1;
        }
        let total = |rows: &[(u8, &Vec<u32>)]| -> Vec<u32> {
            (0..colours).map(|index| rows.iter().map(|(_, row)| row[index]).sum()).collect()
        };
        let (mut indices, mut grades) = (Vec::new(), Vec::new());
        for rows in &counts {
            let rows: Vec<_> = (0..=u8::MAX).zip(rows).collect();
            let all = total(&rows);
            let (own, rest): (Vec<_>, Vec<_>) = rows.into_iter().partition(|(_, row)| {
                let shares = 1 + row.iter().filter(|&&count| count > 0).count();
                bits(row, row) + BITS_A_SHARE * (shares as f64) < bits(row, &all)
            });
            grades.push(own.len() as u8);
            for (above, row) in own {
                indices.push(above);
                odds::write(row, &mut indices, &mut grades);
            }
            odds::write(&total(&rest), &mut indices, &mut grades);
        }
        [indices, grades]
    }
}

/// What indices that occur `counts` times cost, when coded by `odds`.
fn bits(counts: &[u32], odds: &[u32]) -> f64 {
    let whole = f64::from(odds.iter().sum::<u32>());
    let seen = counts.iter().zip(odds).filter(|(count, _)| **count > 0);
    seen.map(|(&count, &part)| f64::from(count) * (whole / f64::from(part)).log2()).sum()
}

/// Any `u16` is a place in either list, which spares the decoder a check on each.
#[derive(Zeroable)]
struct Model {
    /// By context.
    heads: [Head; 1 << 16],
    shares: [Share; 1 << 16],
}

impl Model {
    /// `None` if there are too many shares.
    fn read<'a>(colours: usize, mut indices: &'a [u8], mut grades: &'a [u8]) -> Option<Box<Self>> {
        let (mut model, mut shares) = (bytemuck::zeroed_box::<Self>(), Vec::new());
        for row in model.heads.chunks_mut(256).take(colours) {
            let mut own = [None; MOST_COLOURS];
            for _ in 0..take::<1>(&mut grades)[0] {
                let [above] = take(&mut indices);
                own[usize::from(above)] = Some(odds::read(&mut indices, &mut grades, &mut shares));
            }
            let shared = odds::read(&mut indices, &mut grades, &mut shares);
            row.iter_mut()
                .zip(&own[..colours])
                .for_each(|(head, own)| *head = own.unwrap_or(shared));
        }
        model.shares.get_mut(..shares.len())?.copy_from_slice(&shares);
        Some(model)
    }

    fn find(&self, context: u16, index: u8) -> Share {
        let first = self.heads[usize::from(context)].second.wrapping_sub(1);
        let mut shares = self.shares[first.into()..].iter();
        *shares.find(|share| share.index == index).expect("it was counted")
    }

    /// Turns a row into the one below it. Inlined, its loop would be short of registers.
    #[inline(never)]
    fn advance(&self, row: &mut [u8], mut state: u32, words: &mut &[u8]) -> u32 {
        let mut left = 0;
        for pixel in row {
            let head = &self.heads[usize::from(context(left, *pixel))];
            left = odds::decode(&mut state, words, &self.shares, head);
            *pixel = left;
        }
        state
    }
}
