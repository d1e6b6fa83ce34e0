//! The player's own music, found and decoded on a thread of its own.

mod playlist;
mod writer;

pub use playlist::Direction;
pub use writer::Report;

use super::playback::StreamBlock;
use crate::decode::decode;
use anyhow::{Context, Result};
use playlist::Playlist;
use rtrb::Producer;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use writer::{Interrupted, StreamWriter};

/// Broken files in a row that get a message each. The rest are passed over in silence.
const MAX_SKIP_MESSAGES: usize = 3;

enum Request {
    Step(Direction),
    Repeat(PathBuf),
    Stop,
}

/// The game thread's handle on the reading thread, which ends when this is dropped.
pub struct Streamer {
    requests: Sender<Request>,
    reports: Receiver<(u32, Report)>,
    /// The number of the latest request. Work for an earlier one is abandoned.
    latest: Arc<AtomicU32>,
}

impl Streamer {
    pub fn start(folder: Option<&Path>, rate: u32, blocks: Producer<StreamBlock>) -> Result<Self> {
        let (requests, received) = mpsc::channel();
        let (reporter, reports) = mpsc::channel();
        let latest = Arc::new(AtomicU32::new(0));
        let writer = StreamWriter::new(rate, blocks, reporter, latest.clone());
        let playlist = Playlist::new(folder);
        thread::Builder::new()
            .name("music".into())
            .spawn(move || serve(&received, playlist, writer))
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

impl Drop for Streamer {
    fn drop(&mut self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }
}

fn serve(requests: &Receiver<Request>, mut playlist: Playlist, mut writer: StreamWriter) {
    for (number, request) in (1..).zip(requests) {
        writer.request = number;
        match request {
            Request::Step(direction) => {
                if let Err(error) = playlist.refresh() {
                    writer.report(Report::Skipped(format!("{error:#}")));
                }
                if let Ok(direction) = play_folder(direction, &mut playlist, &mut writer) {
                    writer.report(Report::RanOut(direction));
                }
            }
            // After an interruption the report is stale, and so is ignored.
            Request::Repeat(path) => loop {
                if let Err(error) = play(&path, &mut writer).and_then(|()| writer.end()) {
                    break writer.report(Report::CannotRepeat(skipped(&path, &error)));
                }
            },
            Request::Stop => {}
        }
    }
}

/// Once one file has played, goes round all that can. Returns the way in which they ran out.
fn play_folder(
    step: Direction,
    playlist: &mut Playlist,
    writer: &mut StreamWriter,
) -> Result<Direction> {
    let (mut playing, mut broken) = (false, 0);
    while let Some(path) = if playing { playlist.step_wrapping() } else { playlist.step(step) } {
        let outcome = play(&path, writer);
        if writer.has_begun() {
            (playing, broken) = (true, 0);
        }
        match outcome {
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) => {
                playlist.remove_current();
                broken += 1;
                if broken <= MAX_SKIP_MESSAGES {
                    writer.report(Report::Skipped(skipped(&path, &error)));
                }
            }
            Ok(()) => {}
        }
        writer.end()?;
    }
    Ok(if playing { Direction::Back } else { step })
}

fn play(path: &Path, writer: &mut StreamWriter) -> Result<()> {
    writer.begin(&path.file_stem().unwrap_or_default().to_string_lossy())?;
    decode(path, writer.rate(), |decoded| writer.take(decoded))
}

fn skipped(path: &Path, error: &anyhow::Error) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    format!("Skipped {name:.60}: {error}")
}
