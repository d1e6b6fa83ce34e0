//! The log, on standard output.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

/// Lines of the log that can wait for its reader. Any more are dropped.
const MAX_QUEUED_LINES: usize = 1024;
/// How long a server that has stopped waits for its log to be read.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

/// It is written on a thread of its own, so that the game goes on if nobody reads it.
pub struct Log {
    lines: SyncSender<String>,
    /// Disconnects once all is written.
    written: Receiver<()>,
}

impl Log {
    pub fn start(mut out: impl Write + Send + 'static) -> io::Result<Self> {
        let (lines, waiting) = mpsc::sync_channel::<String>(MAX_QUEUED_LINES);
        let (writing, written) = mpsc::channel::<()>();
        thread::Builder::new().name("log".into()).spawn(move || {
            for line in waiting {
                let _ = out.write_all(line.as_bytes());
            }
            drop(writing);
        })?;
        Ok(Self { lines, written })
    }

    /// With the time of day in UTC.
    pub fn write(&self, line: &str) {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let (hours, minutes, seconds) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        let _ = self.lines.try_send(format!("{hours:02}:{minutes:02}:{seconds:02} {line}\n"));
    }

    pub fn close(self) {
        drop(self.lines);
        let _ = self.written.recv_timeout(FLUSH_TIMEOUT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_that_nobody_reads_drops_lines_and_holds_nothing_up() {
        // Far more than the queue and a pipe hold together.
        const LINES: usize = 50_000;
        let (reader, writer) = io::pipe().unwrap();
        let log = Log::start(writer).unwrap();
        (0..LINES).for_each(|number| log.write(&format!("{number:>99}")));
        log.close();
        let text = io::read_to_string(reader).unwrap();
        assert!((MAX_QUEUED_LINES..LINES).contains(&text.lines().count()));
        assert!(text.lines().next().unwrap().ends_with(" 0"));
    }
}
