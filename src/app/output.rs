//! What the program tells the terminal.

use anyhow::{Context, Result};
use serde::{Serialize, Serializer};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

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

/// Hashes are written as text, since many readers of JSON round large numbers.
pub fn as_hex<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}

/// One line on standard error, whatever file names and file contents have got into `message`.
pub fn complain(message: &str) {
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "panzer: {}", printable(message));
}

/// Of a fault that the program carries on in spite of.
pub fn warn(message: &str) {
    complain(&format!("warning: {message}"));
}

/// Text from outside, with its line breaks and terminal codes made harmless.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
