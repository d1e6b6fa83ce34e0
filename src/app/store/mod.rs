//! What outlasts a run: settings, saved games and records. `docs/settings.md` gives the formats.
//!
//! Nothing here fails. A fault becomes a message for the player, and the game goes on.

mod benchmarks;
mod choices;
mod identity;
mod merge;
mod profile;
mod progress;
mod records;
mod repair;
mod results;
#[cfg(test)]
mod tests;

pub use profile::{SETTINGS_FILE, check_settings};
pub use records::Entry;
pub use results::{Results, check_results, is_named_csv};

use super::output;
use anyhow::{Result, bail};
use files::text::printable;
use files::{disk, text};
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml_edit::{Document, DocumentMut, Item, value};

/// One kind of file.
trait Format {
    type Content;
    /// Raised when older programs would misread the file.
    const VERSION: i64;
    /// Whether people edit it, so that a slip should cost no more than its own value.
    const IS_TYPED: bool = false;
    /// Whether only its owner may read it.
    const IS_SECRET: bool = false;

    fn file_name(&self) -> String;
    fn read(&self, document: &Document<&str>) -> Result<Self::Content, Fault>;
}

/// What is wrong in a file, and at which bytes.
struct Fault {
    at: Option<Range<usize>>,
    cause: String,
}

impl From<toml_edit::de::Error> for Fault {
    fn from(error: toml_edit::de::Error) -> Self {
        Self { at: error.span(), cause: error.message().into() }
    }
}

/// What stands where a file should.
enum Found<T> {
    Nothing,
    Valid {
        content: T,
        document: Box<DocumentMut>,
        /// Whether the document stands for every byte of the file.
        is_whole: bool,
    },
    /// From a later version of the game, and perhaps still readable.
    Newer(Option<T>),
}

pub struct Store {
    /// Without one, nothing is read or written.
    folder: Option<PathBuf>,
    pub results: Option<Results>,
    /// Each is given once, however often its cause comes back.
    messages: Vec<String>,
    shown: usize,
}

impl Store {
    pub fn at(folder: Option<PathBuf>) -> Self {
        Self {
            results: folder.as_deref().map(Results::usual),
            folder,
            messages: Vec::new(),
            shown: 0,
        }
    }

    /// In the system's usual place for a program's settings.
    pub fn in_usual_folder() -> Self {
        let mut store = Self::at(disk::usual_folder());
        if store.folder.is_none() {
            store.report("There is no home folder, so nothing is saved; give --config-dir".into());
        }
        store
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Fails if a pupil's result could be saved nowhere.
    pub fn close(&mut self) -> Result<()> {
        self.results.take().map_or(Ok(()), Results::close)
    }

    /// For files of the player's own. Gives `None` if it cannot be made.
    pub fn make_subfolder(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(name)).filter(|path| std::fs::create_dir_all(path).is_ok())
    }

    /// The next that the player has not seen. All have gone to standard error already.
    pub fn take_message(&mut self) -> Option<&str> {
        self.messages.get(self.shown).inspect(|_| self.shown += 1).map(String::as_str)
    }

    fn path_of(&self, format: &impl Format) -> Option<PathBuf> {
        Some(self.folder()?.join(format.file_name()))
    }

    fn load<F: Format>(&mut self, format: &F) -> Option<F::Content> {
        let path = self.path_of(format)?;
        match self.find(format, &path) {
            Ok(Found::Nothing) => None,
            Ok(Found::Valid { content, .. }) => Some(content),
            Ok(Found::Newer(content)) => content,
            Err(error) => {
                self.report(format!("Cannot read {}: {error}", path.display()));
                None
            }
        }
    }

    /// Edits the file as it stands now, so that changes made meanwhile, by hand or by another copy
    /// of the game, are kept. If `edit` clears the document, the file goes.
    fn update<F: Format>(
        &mut self,
        format: &F,
        edit: impl FnOnce(Option<F::Content>, &mut DocumentMut) -> Result<()>,
    ) {
        let Some(path) = self.path_of(format) else { return };
        let attempt = || {
            let _lock = disk::lock_folder_of(&path)?;
            let (content, mut document) = match self.find(format, &path)? {
                Found::Nothing => (None, DocumentMut::new()),
                Found::Valid { content, document, is_whole } => {
                    if !is_whole {
                        let (name, copy) = (format.file_name(), disk::copy_aside(&path)?);
                        self.report(format!(
                            "{name} was not UTF-8; it is kept as {}",
                            copy.display()
                        ));
                    }
                    (Some(content), *document)
                }
                Found::Newer(_) => return Ok(()),
            };
            document.entry("version").or_insert(value(F::VERSION));
            edit(content, &mut document)?;
            let text = document.to_string();
            let text = if F::IS_TYPED { repair::undo(&text) } else { text };
            match document.is_empty() {
                true => disk::remove(&path),
                false if F::IS_SECRET => disk::replace_secret(&path, text.as_bytes()),
                false => disk::replace(&path, text.as_bytes()),
            }
        };
        if let Err(error) = attempt() {
            self.report(format!("Cannot save {}: {error}", path.display()));
        }
    }

    /// A file that makes no sense is moved aside.
    fn find<F: Format>(&mut self, format: &F, path: &Path) -> Result<Found<F::Content>> {
        let Some(bytes) = disk::read(path)? else { return Ok(Found::Nothing) };
        match parse(format, &bytes) {
            Ok(found) => {
                if let Found::Newer(_) = found {
                    let advice = "is from a newer version of the game, so nothing is saved in it";
                    self.report(format!("{} {advice}", path.display()));
                }
                Ok(found)
            }
            Err(fault) => {
                let Ok(aside) = disk::set_aside(path) else { bail!(fault) };
                let (name, aside) = (format.file_name(), aside.display());
                self.report(format!("{name}, {fault}. Going on without it; it is kept as {aside}"));
                Ok(Found::Nothing)
            }
        }
    }

    fn report(&mut self, message: String) {
        let message = printable(&message);
        if !self.messages.contains(&message) {
            output::print_error(&message);
            self.messages.push(message);
        }
    }
}

/// An error begins with its line.
fn parse<F: Format>(format: &F, bytes: &[u8]) -> Result<Found<F::Content>, String> {
    let (text, is_whole) = text::decode_checked(bytes);
    let text = if F::IS_TYPED { repair::repair(&text).into() } else { text };
    let undecoded = || Fault { at: text::undecoded(&text), cause: text::SAVE_AS_UTF8.into() };
    let found = match is_whole {
        true => parse_text(format, &text, true),
        false if F::IS_TYPED => parse_text(format, &text, false).map_err(|_| undecoded()),
        false => Err(undecoded()),
    };
    found.map_err(|it| format!("line {}: {}", text::line_of(&text, it.at), it.cause.trim_end()))
}

fn parse_text<F: Format>(
    format: &F,
    text: &str,
    is_whole: bool,
) -> Result<Found<F::Content>, Fault> {
    let document = Document::parse(text).map_err(toml_edit::de::Error::from)?;
    // A file that someone wrote from nothing is taken to be of the first version.
    let version = document.get("version").map_or(Ok(1), |item| {
        let fault = Fault { at: item.span(), cause: "`version` must be a whole number".into() };
        version_in(item).or(F::IS_TYPED.then_some(1)).ok_or(fault)
    })?;
    let content = format.read(&document);
    if version > F::VERSION {
        return Ok(Found::Newer(content.ok()));
    }
    Ok(Found::Valid { content: content?, document: document.into_mut().into(), is_whole })
}

fn version_in(item: &Item) -> Option<i64> {
    item.as_integer().or_else(|| repair::meaning(item.as_str()?).parse().ok())
}
