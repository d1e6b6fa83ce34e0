//! Images of few colours, a third smaller than as PNG and with no loss.
//!
//! Each pixel is coded by the odds of its index, given those to its left and above it.

use crate::odds::{self, Decoder, Share};
use crate::{deflate, inflate, take};
use png::{BitDepth, ColorType};
use std::io::Cursor;

/// With more, the odds take more room than they save.
const MOST_COLOURS: usize = 128;
/// Below this saving, a palette image stays a PNG, which is quicker to read. A grey one is not.
const PIXELS_A_SAVED_BYTE: usize = 32;
/// About what it costs to store the odds of one index in one context.
const BITS_A_SHARE: f64 = 10.0;

pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha.
    pub palette: Vec<[u8; 4]>,
    pub indices: Vec<u8>,
}

/// `None` if the file is better left as it is.
pub fn pack(file: &[u8]) -> Option<Vec<u8>> {
    let (picture, is_grey) = read_png(file)?;
    let mut head = [picture.width, picture.height].map(u32::to_le_bytes).concat();
    head.extend(picture.palette.as_flattened());
    let contexts = picture.contexts();
    let [indices, grades] = picture.write_odds(&contexts);
    let model = Model::read(picture.palette.len(), &indices, &grades)?;
    let shares = contexts.iter().zip(&picture.indices).map(|(&context, &index)| {
        let shares = &model.shares[usize::from(model.places[usize::from(context)])..];
        *shares.iter().find(|share| share.index == index).expect("it was counted")
    });
    let packed =
        [deflate(&head), deflate(&indices), deflate(&grades), odds::encode(shares)].concat();
    let least_saving = if is_grey { 0 } else { contexts.len() / PIXELS_A_SAVED_BYTE };
    (packed.len() + least_saving < file.len()).then_some(packed)
}

pub fn unpack(mut packed: &[u8]) -> Picture {
    let [head, indices, grades] = [(); 3].map(|()| inflate(&mut packed));
    let mut head = &head[..];
    let [width, height] = [(); 2].map(|()| u32::from_le_bytes(take(&mut head)));
    let palette = head.as_chunks().0.to_vec();
    let model = Model::read(palette.len(), &indices, &grades).expect("it was read when packed");
    let mut decoder = Decoder::new(packed);
    let mut row = vec![0; width as usize];
    let mut indices = Vec::with_capacity(row.len() * height as usize);
    for _ in 0..height {
        model.advance(&mut row, &mut decoder);
        indices.extend_from_slice(&row);
    }
    Picture { width, height, palette, indices }
}

fn read_png(file: &[u8]) -> Option<(Picture, bool)> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let mut stored = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut stored).ok()?;
    let info = reader.info();
    let colours: Vec<[u8; 4]> = match (info.color_type, info.bit_depth, &info.trns) {
        (ColorType::Grayscale, BitDepth::Eight, None) => {
            (0..=255).map(|v| [v, v, v, 255]).collect()
        }
        (ColorType::Indexed, BitDepth::Eight, alphas) => {
            let alphas = alphas.iter().flat_map(|it| it.iter().copied()).chain([255; 256]);
            let colours = info.palette.as_ref()?.as_chunks().0.iter().zip(alphas);
            colours.map(|(&[red, green, blue], alpha)| [red, green, blue, alpha]).collect()
        }
        _ => return None,
    };
    let mut is_used = [false; 256];
    stored.iter().for_each(|&index| is_used[usize::from(index)] = true);
    let (mut palette, mut renumbered) = (Vec::new(), [0; 256]);
    for index in (0..256).filter(|&index| is_used[index]) {
        renumbered[index] = palette.len() as u8;
        palette.push(*colours.get(index)?);
    }
    let indices = stored.iter().map(|&index| renumbered[usize::from(index)]).collect();
    let picture = Picture { width: info.width, height: info.height, palette, indices };
    let is_grey = info.color_type == ColorType::Grayscale;
    (picture.palette.len() <= MOST_COLOURS).then_some((picture, is_grey))
}

fn context(left: u8, above: u8) -> u16 {
    u16::from_be_bytes([left, above])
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

struct Model {
    /// For each context, where its shares start.
    places: Box<[u16; 1 << 16]>,
    shares: Box<[Share; 1 << 16]>,
}

impl Model {
    /// `None` if there are too many shares.
    fn read<'a>(colours: usize, mut indices: &'a [u8], mut grades: &'a [u8]) -> Option<Self> {
        let (mut places, mut shares) = (vec![0; 1 << 16], Vec::with_capacity(1 << 16));
        for row in places.chunks_mut(256).take(colours) {
            let mut own = [None; MOST_COLOURS];
            for _ in 0..take::<1>(&mut grades)[0] {
                own[usize::from(take::<1>(&mut indices)[0])] = Some(shares.len() as u16);
                odds::read(&mut indices, &mut grades, &mut shares);
            }
            for (place, own) in row.iter_mut().zip(own) {
                *place = own.unwrap_or(shares.len() as u16);
            }
            odds::read(&mut indices, &mut grades, &mut shares);
        }
        Some(Self { places: places.try_into().ok()?, shares: odds::table(shares)? })
    }

    /// Turns a row into the one below it.
    fn advance(&self, row: &mut [u8], decoder: &mut Decoder) {
        let mut left = 0;
        for pixel in row {
            left = decoder.next(&self.shares, self.places[usize::from(context(left, *pixel))]);
            *pixel = left;
        }
    }
}
