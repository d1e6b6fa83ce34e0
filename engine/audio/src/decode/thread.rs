//! Runs a decoder on a thread of its own, so that its fault on a strange file ends only that file.
//!
//! A release build cannot unwind, and aborts once the panic hook returns. On a decoder's thread the
//! hook therefore reports the file as damaged, and then sleeps for good.

use super::{Decoded, Frame};
use anyhow::{Context, Result, anyhow};
use std::cell::OnceCell;
use std::sync::Once;
use std::sync::mpsc::{self, SyncSender};
use std::{panic, thread};
use symphonia::core::audio::{Channels, Position};

/// Packets that a decoder may run ahead, which spares a switch of threads for each.
const BACKLOG: usize = 4;
/// Floating-point samples can hold any number, or none.
const PEAK: f32 = 2.0;

enum Message {
    Decoded(Decoded),
    End(Result<()>),
}

thread_local! {
    static ON_PANIC: OnceCell<SyncSender<Message>> = const { OnceCell::new() };
}

/// Takes what a decoder makes. Each call waits for room, and fails once nobody listens.
pub struct Output(SyncSender<Message>);

impl Output {
    pub fn send(&self, decoded: Decoded) -> Result<()> {
        self.0.send(Message::Decoded(decoded)).ok().context("nobody listens")
    }

    /// Mixes interleaved `samples` down to stereo.
    pub fn send_samples(&self, rate: u32, channels: &Channels, samples: &[f32]) -> Result<()> {
        let weights = downmix(channels);
        if weights.is_empty() || samples.len() < weights.len() {
            return Ok(());
        }
        let stereo = |frame: &[f32]| {
            let mix = |side: usize| frame.iter().zip(&weights).map(|(x, to)| x * to[side]).sum();
            [mix(0), mix(1)].map(|sum: f32| if sum.is_nan() { 0.0 } else { sum.clamp(-PEAK, PEAK) })
        };
        let frames = samples.chunks_exact(weights.len()).map(stereo).collect();
        self.send(Decoded::Frames { rate, frames })
    }
}

/// How much of each channel goes to the left and to the right.
fn downmix(channels: &Channels) -> Vec<Frame> {
    let left = Position::FRONT_LEFT | Position::REAR_LEFT | Position::SIDE_LEFT;
    let right = Position::FRONT_RIGHT | Position::REAR_RIGHT | Position::SIDE_RIGHT;
    let weights: Vec<Frame> = match channels {
        Channels::Positioned(all) if channels.count() > 1 => {
            let weight = |it| [right, left].map(|other_side| f32::from(!other_side.contains(it)));
            all.iter().map(weight).collect()
        }
        _ => vec![[1.0; 2]; channels.count()],
    };
    let scale = (weights.len() as f32 / 2.0).max(1.0).sqrt().recip();
    weights.into_iter().map(|weight| weight.map(|side| side * scale)).collect()
}

pub fn run(
    decoder: impl FnOnce(&Output) -> Result<()> + Send + 'static,
    mut sink: impl FnMut(Decoded) -> Result<()>,
) -> Result<()> {
    contain_panics();
    let (sender, receiver) = mpsc::sync_channel(BACKLOG);
    let output = Output(sender);
    thread::Builder::new().name("decoder".into()).spawn(move || {
        ON_PANIC.with(|sender| sender.set(output.0.clone()).ok());
        output.0.send(Message::End(decoder(&output))).ok();
    })?;
    loop {
        match receiver.recv()? {
            Message::Decoded(decoded) => sink(decoded)?,
            Message::End(outcome) => return outcome,
        }
    }
}

fn contain_panics() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let Ok(Some(messages)) = ON_PANIC.try_with(|sender| sender.get().cloned()) else {
                return usual(panic);
            };
            messages.send(Message::End(Err(anyhow!("it is damaged")))).ok();
            while cfg!(panic = "abort") {
                thread::park();
            }
        }));
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decoder_that_panics_loses_only_its_own_file() {
        for _ in 0..2 {
            let error = run(|_| panic!("a strange file"), |_| Ok(())).unwrap_err();
            assert_eq!(error.to_string(), "it is damaged");
        }
        let heard = run(|output| output.send(Decoded::Damage), |_| Err(anyhow!("heard")));
        assert_eq!(heard.unwrap_err().to_string(), "heard");
    }
}
