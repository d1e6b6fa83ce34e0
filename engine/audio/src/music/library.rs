//! The built-in pieces, and the bank of instruments that they share.

use super::piece::{Piece, SCORES};
use anyhow::{Context, Result, ensure};
use content::{Assets, SOUND_ENDINGS, has_ending};
use score::{Sample, Score, VERSION};
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::path::PathBuf;

const BANK: &str = "music/instruments.bank";

pub struct Library {
    bank: Cow<'static, [u8]>,
    /// Each with the offset of its first byte in the bank.
    samples: Vec<(Sample, usize)>,
    scores: Vec<Score>,
}

impl Library {
    pub fn load(assets: &Assets) -> Result<Self> {
        let bank = assets.bytes(BANK)?;
        let samples = samples(&bank).with_context(|| format!("cannot use {BANK}"))?;
        let scores = SCORES.iter().map(|name| {
            let name = format!("music/{name}.score");
            let is_recorded = recording(assets, &name).is_some();
            let assets = if is_recorded { &assets.built_in() } else { assets };
            score(&assets.bytes(&name)?, samples.len())
                .with_context(|| format!("cannot use {name}"))
        });
        Ok(Self { scores: scores.collect::<Result<_>>()?, bank, samples })
    }

    pub fn score(&self, piece: Piece) -> &Score {
        &self.scores[piece.score()]
    }

    pub fn sample(&self, index: u8) -> (&Sample, &[[u8; 2]]) {
        let (sample, start) = &self.samples[usize::from(index)];
        (sample, &self.bank[*start..].as_chunks().0[..=sample.length as usize])
    }
}

/// For each score, the player's file that takes its place.
pub fn recordings(assets: &Assets) -> [Option<PathBuf>; SCORES.len()] {
    SCORES.map(|name| recording(assets, &format!("music/{name}.score")))
}

fn recording(assets: &Assets, name: &str) -> Option<PathBuf> {
    assets.replacement(name).filter(|path| has_ending(path, &SOUND_ENDINGS))
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8])> {
    let body = bytes.strip_prefix(&[VERSION]);
    Ok(postcard::take_from_bytes(body.with_context(|| format!("it is not of version {VERSION}"))?)?)
}

fn samples(bank: &[u8]) -> Result<Vec<(Sample, usize)>> {
    let (list, mut frames): (Vec<Sample>, _) = decode(bank)?;
    let place = |sample: Sample| {
        ensure!(sample.length < 1 << 17 && sample.repeat <= sample.length, "a sample is too long");
        let start = bank.len() - frames.len();
        frames = frames.get(2 * sample.length as usize + 2..).context("it is cut short")?;
        Ok((sample, start))
    };
    list.into_iter().map(place).collect()
}

fn score(bytes: &[u8], samples: usize) -> Result<Score> {
    let (score, _): (Score, _) = decode(bytes)?;
    ensure!(score.repeat_from < score.end, "it has nothing to repeat");
    ensure!((0.1..=10.0).contains(&score.reverb), "its reverb must last 0.1 to 10 seconds");
    let in_bank = score.notes.iter().all(|note| usize::from(note.sample) < samples);
    ensure!(in_bank, "it needs a sample that {BANK} lacks");
    Ok(score)
}
