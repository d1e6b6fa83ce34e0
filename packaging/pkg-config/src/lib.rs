//! Answers the build scripts of `alsa-sys`, `libudev-sys` and `x11-dl` without running `pkg-config`.
//!
//! The first two bring their own bindings, and need only libraries that every desktop has, but their
//! build scripts fail unless the development packages are installed. A `links` override would cure
//! that, but `cargo install --git` does not read `.cargo/config.toml`. It does heed a `[patch]`.

use std::fmt;

#[derive(Default)]
pub struct Config;

impl Config {
    pub fn new() -> Self {
        Self
    }

    pub fn statik(self, _: bool) -> Self {
        self
    }

    pub fn probe(self, package: &str) -> Result<(), Error> {
        find_library(package)
    }
}

/// Links a library by its run-time name: the plain `.so` is in the development package.
pub fn find_library(package: &str) -> Result<(), Error> {
    let file = match package {
        "alsa" => "libasound.so.2",
        "libudev" => "libudev.so.1",
        _ => return Err(Error::Unknown(package.into())),
    };
    println!("cargo:rustc-link-lib=dylib:+verbatim={file}");
    Ok(())
}

/// `x11-dl` asks where its libraries are. With no answer, it leaves that to the loader.
pub fn get_variable(package: &str, _variable: &str) -> Result<String, Error> {
    Err(Error::Unknown(package.into()))
}

#[derive(Debug)]
pub enum Error {
    Unknown(String),
    /// Never returned, but `alsa-sys` matches on it.
    Failure { command: String, output: String },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the stand-in in packaging/pkg-config knows only alsa and libudev: {self:?}")
    }
}
