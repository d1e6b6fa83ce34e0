//! Answers the build scripts of `alsa-sys` and `x11-dl` without running `pkg-config`.
//!
//! `alsa-sys` brings its own bindings, and needs only the library that every desktop has, but its
//! build script fails unless the development package is installed. A `links` override would cure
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

    /// Links ALSA by its run-time name: plain `libasound.so` is in the development package.
    pub fn probe(self, package: &str) -> Result<(), Error> {
        if package != "alsa" {
            return Err(Error::Unknown(package.into()));
        }
        println!("cargo:rustc-link-lib=dylib:+verbatim=libasound.so.2");
        Ok(())
    }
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
        write!(f, "the stand-in in packaging/pkg-config knows only alsa: {self:?}")
    }
}
