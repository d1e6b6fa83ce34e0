//! The player's own music, found and decoded on a thread of its own.

mod decoder;
mod feed;
mod module;
mod playlist;
mod recording;

use super::playback::Parcel;
use anyhow::{Context, Result, ensure};
use feed::{Feed, Interrupted};
use playlist::{Kind, Playlist};
use rtrb::Producer;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// Broken files in a row that get a message each. The rest are passed over in silence.
const MAX_COMPLAINTS: usize = 3;

#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Back,
}

pub enum Report {
    Playing {
        request: u32,
        title: String,
    },
    Skipped(String),
    /// There is no more to play that way.
    RanOut(Direction),
}

/// The game thread's handle on the reading thread, which ends when this is dropped.
pub struct Reader {
    steps: Sender<Direction>,
    reports: Receiver<(u32, Report)>,
    /// The number of the latest step. Work for an earlier one is abandoned.
    latest: Arc<AtomicU32>,
}

impl Reader {
    pub fn start(folder: Option<&Path>, rate: u32, parcels: Producer<Parcel>) -> Result<Self> {
        let (steps, steps_heard) = mpsc::channel();
        let (reporter, reports) = mpsc::channel();
        let latest = Arc::new(AtomicU32::new(0));
        let feed = Feed::new(rate, parcels, reporter, latest.clone());
        let playlist = Playlist::new(folder);
        thread::Builder::new()
            .name("music".into())
            .spawn(move || serve(&steps_heard, playlist, feed))
            .context("cannot start the thread that reads music")?;
        Ok(Self { steps, reports, latest })
    }

    /// Plays from the neighbour of the current file, or from the first or last if there is none.
    pub fn step(&self, direction: Direction) {
        self.latest.fetch_add(1, Ordering::Relaxed);
        // The thread outlives this handle.
        self.steps.send(direction).ok();
    }

    pub fn report(&self) -> Option<Report> {
        let latest = self.latest.load(Ordering::Relaxed);
        self.reports.try_iter().find(|(request, _)| *request == latest).map(|(_, report)| report)
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }
}

fn serve(steps: &Receiver<Direction>, mut playlist: Playlist, mut feed: Feed) {
    for (request, direction) in (1..).zip(steps) {
        feed.request = request;
        if let Err(error) = playlist.refresh() {
            feed.report(Report::Skipped(format!("{error:#}")));
        }
        if let Ok(direction) = play_on(direction, &mut playlist, &mut feed) {
            feed.report(Report::RanOut(direction));
        }
    }
}

/// Once one file has played, goes round all that can. Returns the way in which they ran out.
fn play_on(step: Direction, playlist: &mut Playlist, feed: &mut Feed) -> Result<Direction> {
    let (mut playing, mut broken) = (false, 0);
    while let Some((path, kind)) = if playing { playlist.go_round() } else { playlist.step(step) } {
        feed.begin(&path.file_stem().unwrap_or_default().to_string_lossy())?;
        let outcome = decode(&path, kind, feed);
        if feed.has_begun() {
            (playing, broken) = (true, 0);
        }
        match outcome {
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) => {
                playlist.strike_out();
                broken += 1;
                if broken <= MAX_COMPLAINTS {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    let name: String = name.chars().take(60).collect();
                    feed.report(Report::Skipped(format!("Skipped {name}: {error}")));
                }
            }
            Ok(()) => {}
        }
        feed.end()?;
    }
    Ok(if playing { Direction::Back } else { step })
}

fn decode(path: &Path, kind: Kind, feed: &mut Feed) -> Result<()> {
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() > 0, "it is empty");
    decoder::run(feed, move |outlet| match kind {
        Kind::Recording => recording::decode(file, outlet),
        Kind::Module => module::decode(file, outlet),
    })?;
    ensure!(feed.has_begun(), "it holds no sound");
    Ok(())
}
