//! Reads the operator's commands, on a thread of its own.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

const MAX_LINE_BYTES: usize = 1024;
const RETRY_PERIOD: Duration = Duration::from_secs(1);

/// Gives each line that is not blank. When the input ends, there are just no more.
pub fn start() -> io::Result<Receiver<Result<String, String>>> {
    let (lines, received) = mpsc::sync_channel(0);
    thread::Builder::new().name("console".into()).spawn(move || {
        // Reading its terminal would stop a server that was started with `&`. This makes the read
        // fail, until the server is in the foreground.
        #[cfg(unix)]
        let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTIN).thread_block();
        let mut input = io::stdin().lock();
        loop {
            let line = match read_line(&mut input) {
                Ok(Some(line)) => line,
                Ok(None) => return,
                Err(_) => {
                    thread::sleep(RETRY_PERIOD);
                    continue;
                }
            };
            if !line.as_ref().is_ok_and(|line| line.trim().is_empty()) && lines.send(line).is_err()
            {
                return;
            }
        }
    })?;
    Ok(received)
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut line = Vec::new();
    input.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)?;
    if line.len() == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("that line is over {MAX_LINE_BYTES} bytes"))));
    }
    let text = |line| String::from_utf8(line).map_err(|_| "that line is not UTF-8 text".into());
    Ok((!line.is_empty()).then(|| text(line)))
}
