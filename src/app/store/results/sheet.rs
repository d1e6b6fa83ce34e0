//! A CSV file of results, held open and locked while rows are added to it.

use super::row::Row;
use super::table::{Edit, Table};
use anyhow::{Context, Result, bail, ensure};
use files::disk;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const MOST_BYTES: usize = 64 << 20;
const LOCK_POLL: Duration = Duration::from_millis(10);
const IN_USE: &str = "it is open in another program";
/// Windows's ERROR_SHARING_VIOLATION, which a file that is open in Excel gives.
const SHARING_VIOLATION: i32 = 32;

pub struct Sheet {
    path: PathBuf,
    file: File,
    pub table: Table,
}

impl Sheet {
    /// Makes the file if there is none. It waits for up to `timeout` while another holds its lock.
    pub fn open(path: &Path, timeout: Duration) -> Result<Self> {
        ensure!(!is_open_in_spreadsheet(path), IN_USE);
        let is_new = !path.exists();
        if let Ok(metadata) = path.metadata() {
            disk::size_within(path, MOST_BYTES)?;
            ensure!(!metadata.permissions().readonly(), "it is read-only");
        }
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = match opened {
            Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
                bail!(IN_USE)
            }
            opened => opened?,
        };
        if is_new {
            share_like_folder(&file, path);
        }
        let start = Instant::now();
        // Any other error means a drive with no locks, and saving on it is better than not.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            ensure!(start.elapsed() < timeout, IN_USE);
            std::thread::sleep(LOCK_POLL);
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(Self { path: path.into(), file, table: Table::parse(&bytes, is_named_csv(path))? })
    }

    /// Lets in everyone who may write to `other`, as pupils with their own accounts need.
    pub fn share_like(&self, other: &Path) {
        let permissions = other.metadata().ok().map(|it| it.permissions());
        if let Some(permissions) = permissions.filter(|it| !it.readonly()) {
            // Only its owner may, and has then done so already.
            let _ = self.file.set_permissions(permissions);
        }
    }

    /// Gives the name of a copy of the old file, if that had text which could not be read.
    pub fn add(&mut self, rows: &[Row]) -> Result<Option<PathBuf>> {
        match self.table.add(rows)? {
            Edit::Append(bytes) => self.append(&bytes).map(|()| None),
            Edit::Replace(bytes) if self.file.metadata()?.len() == 0 => {
                self.append(&bytes).map(|()| None)
            }
            // It is written in place to keep its owner and its lock, so a copy covers a crash.
            Edit::Replace(bytes) => {
                let copy = self.copy_beside(&self.path)?;
                self.file.rewind()?;
                self.file.write_all(&bytes)?;
                self.file.set_len(bytes.len() as u64)?;
                self.file.sync_all()?;
                let is_removed = self.table.is_whole && fs::remove_file(&copy).is_ok();
                Ok((!is_removed).then_some(copy))
            }
        }
    }

    pub fn clear(&mut self) -> Result<()> {
        self.file.set_len(0)?;
        self.table = Table::parse(&[], true)?;
        Ok(())
    }

    /// Copies it to the first free name such as `results.old-1.csv`, where `results` is `neighbour`.
    pub fn copy_beside(&self, neighbour: &Path) -> Result<PathBuf> {
        let mut names =
            (1..u32::MAX).map(|count| neighbour.with_extension(format!("old-{count}.csv")));
        let name = names.find(|name| !name.exists()).context("every name is taken")?;
        let (mut file, mut bytes) = (&self.file, Vec::new());
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        disk::replace(&name, &bytes)?;
        Ok(name)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<()> {
        let end = self.file.seek(SeekFrom::End(0))?;
        let written = self.file.write_all(bytes).and_then(|()| self.file.sync_all());
        // A full disk must not leave half a row.
        Ok(written.inspect_err(|_| drop(self.file.set_len(end)))?)
    }
}

/// Whoever may write in its folder may then write to it, as pupils with their own accounts need.
/// On Windows a new file inherits that.
fn share_like_folder(file: &File, path: &Path) {
    cfg_select! {
        unix => {
            use std::os::unix::fs::PermissionsExt;
            let mode = |metadata: fs::Metadata| metadata.permissions().mode();
            let folder = path.parent().and_then(|folder| folder.metadata().ok()).map(mode);
            if let (Some(folder), Ok(own)) = (folder, file.metadata().map(mode)) {
                let writers = folder & 0o222;
                let mode = own | writers | writers << 1;
                // Some drives have no permissions.
                let _ = file.set_permissions(fs::Permissions::from_mode(mode));
            }
        }
        _ => { let _ = (file, path); }
    }
}

/// Reads it with no lock, and changes nothing.
pub fn read(path: &Path) -> Result<Table> {
    Table::parse(&disk::read_within(path, MOST_BYTES)?, is_named_csv(path))
}

pub fn is_named_csv(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"))
}

/// `path` with text before and after its file's name.
pub fn sibling(path: &Path, before: &str, after: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    path.with_file_name([before.as_ref(), name, after.as_ref()].join(std::ffi::OsStr::new("")))
}

/// LibreOffice and Excel each mark a file in use with another beside it.
fn is_open_in_spreadsheet(path: &Path) -> bool {
    sibling(path, ".~lock.", "#").exists() || sibling(path, "~$", "").exists()
}
