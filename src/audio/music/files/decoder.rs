//! Runs a decoder on a thread of its own, so that its fault on a strange file ends only that file.
//!
//! A release build cannot unwind, and aborts once the panic hook returns. On a decoder's thread the
//! hook therefore reports the file as damaged, and then sleeps for good.

use super::feed::Feed;
use anyhow::{Context, Result, anyhow};
use std::cell::OnceCell;
use std::sync::Once;
use std::sync::mpsc::{self, SyncSender};
use std::{panic, thread};

/// Packets that a decoder may run ahead, which spares a switch of threads for each.
const BACKLOG: usize = 4;

enum Message {
    Title(String),
    Frames(u32, Vec<[f32; 2]>),
    End(Result<()>),
}

thread_local! {
    static ON_PANIC: OnceCell<SyncSender<Message>> = const { OnceCell::new() };
}

/// Takes what a decoder makes.
pub struct Outlet {
    messages: SyncSender<Message>,
    /// The mixer's.
    pub rate: u32,
}

impl Outlet {
    pub fn entitle(&self, title: &str) {
        // The next push finds out if nobody listens.
        self.messages.send(Message::Title(title.to_owned())).ok();
    }

    /// Returns once there was room for `frames`, which are at `rate`.
    pub fn push(&self, rate: u32, frames: impl Iterator<Item = [f32; 2]>) -> Result<()> {
        let sent = self.messages.send(Message::Frames(rate, frames.collect()));
        sent.ok().context("nobody listens")
    }
}

pub fn run(
    feed: &mut Feed,
    decode: impl FnOnce(&Outlet) -> Result<()> + Send + 'static,
) -> Result<()> {
    contain_panics();
    let (messages, heard) = mpsc::sync_channel(BACKLOG);
    let outlet = Outlet { messages, rate: feed.rate() };
    thread::Builder::new().name("decoder".into()).spawn(move || {
        ON_PANIC.with(|sender| sender.set(outlet.messages.clone()).ok());
        outlet.messages.send(Message::End(decode(&outlet))).ok();
    })?;
    loop {
        match heard.recv()? {
            Message::Title(title) => feed.entitle(&title),
            Message::Frames(rate, frames) => feed.push(rate, frames.into_iter())?,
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
        let ((parcels, _queue), (reporter, _reports)) = (rtrb::RingBuffer::new(8), mpsc::channel());
        let mut feed = Feed::new(8000, parcels, reporter, Default::default());
        for _ in 0..2 {
            let error = run(&mut feed, |_| panic!("a strange file")).unwrap_err();
            assert_eq!(error.to_string(), "it is damaged");
        }
        run(&mut feed, |outlet| outlet.push(8000, [[0.5; 2]].into_iter())).unwrap();
        assert!(feed.has_begun());
    }
}
