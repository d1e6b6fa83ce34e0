//! What the program tells the terminal, and the files that it is asked for.

use anyhow::{Context, Result};
use files::disk;
use files::text::printable;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// A line on standard output. A reader that has gone away, as `head` does, is no failure.
pub fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn print_json(report: &impl Serialize) -> Result<()> {
    print(serde_json::to_string(report)?)
}

/// A pipe or a device cannot be replaced. A file is, so that a full disk leaves no cut one.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    match path.metadata() {
        Ok(target) if !target.is_file() => Ok(std::fs::write(path, bytes)?),
        _ => disk::replace(path, bytes),
    }
}

/// One line on standard error, whatever file names and file contents have got into `message`.
pub fn print_error(message: &str) {
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "panzer: {}", printable(message));
}

/// Of a fault that the program carries on in spite of.
pub fn warn(message: &str) {
    print_error(&format!("warning: {message}"));
}
