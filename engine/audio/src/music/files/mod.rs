//! The player's own music, found and decoded on a thread of its own.

mod feed;
mod playlist;

use super::playback::Parcel;
use crate::decode::decode;
use anyhow::{Context, Result};
use feed::{Feed, Interrupted};
use playlist::Playlist;
use rtrb::Producer;
use std::path::{Path, PathBuf};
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

enum Request {
    Step(Direction),
    Repeat(PathBuf),
    Stop,
}

pub enum Report {
    Playing {
        request: u32,
        title: String,
    },
    Skipped(String),
    /// There is no more to play that way.
    RanOut(Direction),
    /// The file that was to repeat cannot be played, for this reason.
    CannotRepeat(String),
}

/// The game thread's handle on the reading thread, which ends when this is dropped.
pub struct Reader {
    requests: Sender<Request>,
    reports: Receiver<(u32, Report)>,
    /// The number of the latest request. Work for an earlier one is abandoned.
    latest: Arc<AtomicU32>,
}

impl Reader {
    pub fn start(folder: Option<&Path>, rate: u32, parcels: Producer<Parcel>) -> Result<Self> {
        let (requests, received) = mpsc::channel();
        let (reporter, reports) = mpsc::channel();
        let latest = Arc::new(AtomicU32::new(0));
        let feed = Feed::new(rate, parcels, reporter, latest.clone());
        let playlist = Playlist::new(folder);
        thread::Builder::new()
            .name("music".into())
            .spawn(move || serve(&received, playlist, feed))
            .context("cannot start the thread that reads music")?;
        Ok(Self { requests, reports, latest })
    }

    /// Plays from the neighbour of the current file, or from the first or last if there is none.
    pub fn step(&self, direction: Direction) {
        self.request(Request::Step(direction));
    }

    /// Plays one file over and over, and gives the number of this request.
    pub fn repeat(&self, path: &Path) -> u32 {
        self.request(Request::Repeat(path.to_owned()))
    }

    pub fn stop(&self) {
        self.request(Request::Stop);
    }

    fn request(&self, request: Request) -> u32 {
        let number = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
        // The thread outlives this handle.
        self.requests.send(request).ok();
        number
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

fn serve(requests: &Receiver<Request>, mut playlist: Playlist, mut feed: Feed) {
    for (number, request) in (1..).zip(requests) {
        feed.request = number;
        match request {
            Request::Step(direction) => {
                if let Err(error) = playlist.refresh() {
                    feed.report(Report::Skipped(format!("{error:#}")));
                }
                if let Ok(direction) = play_on(direction, &mut playlist, &mut feed) {
                    feed.report(Report::RanOut(direction));
                }
            }
            // After an interruption the report is stale, and so is ignored.
            Request::Repeat(path) => loop {
                if let Err(error) = play(&path, &mut feed).and_then(|()| feed.end()) {
                    break feed.report(Report::CannotRepeat(skipped(&path, &error)));
                }
            },
            Request::Stop => {}
        }
    }
}

/// Once one file has played, goes round all that can. Returns the way in which they ran out.
fn play_on(step: Direction, playlist: &mut Playlist, feed: &mut Feed) -> Result<Direction> {
    let (mut playing, mut broken) = (false, 0);
    while let Some(path) = if playing { playlist.go_round() } else { playlist.step(step) } {
        let outcome = play(&path, feed);
        if feed.has_begun() {
            (playing, broken) = (true, 0);
        }
        match outcome {
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) => {
                playlist.strike_out();
                broken += 1;
                if broken <= MAX_COMPLAINTS {
                    feed.report(Report::Skipped(skipped(&path, &error)));
                }
            }
            Ok(()) => {}
        }
        feed.end()?;
    }
    Ok(if playing { Direction::Back } else { step })
}

fn play(path: &Path, feed: &mut Feed) -> Result<()> {
    feed.begin(&path.file_stem().unwrap_or_default().to_string_lossy())?;
    decode(path, feed.rate(), |decoded| feed.take(decoded))
}

fn skipped(path: &Path, error: &anyhow::Error) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    format!("Skipped {name:.60}: {error}")
}
