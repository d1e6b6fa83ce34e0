//! Reads and replaces small files so that a crash or a full disk loses nothing.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

const MOST_STORED_BYTES: usize = 4 << 20;
/// As on Linux.
const MOST_LINKS: usize = 40;
/// Added to the name of a file while it is being written.
const UNFINISHED: &str = "new";

/// The game's, in the system's usual place for settings. A user with no home has none.
pub fn usual_folder() -> Option<PathBuf> {
    Some(system_folder()?.join("panzerjaeger"))
}

/// The game's, in the system's usual place for files that can be made again.
#[cfg(not(windows))]
pub fn cache_folder() -> Option<PathBuf> {
    use etcetera::BaseStrategy;
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("panzerjaeger"))
}

#[cfg(windows)]
pub fn cache_folder() -> Option<PathBuf> {
    Some(usual_folder()?.join("cache"))
}

/// Where programs keep their settings.
#[cfg(not(windows))]
pub fn system_folder() -> Option<PathBuf> {
    use etcetera::BaseStrategy;
    let system = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(if cfg!(target_os = "macos") { system.data_dir() } else { system.config_dir() })
}

/// etcetera would import `combase.dll`, which Windows 7 lacks.
#[cfg(windows)]
pub fn system_folder() -> Option<PathBuf> {
    let named = std::env::var_os("APPDATA").filter(|path| !path.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(std::env::home_dir()?.join(r"AppData\Roaming")))
}

/// Gives `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    unless_missing(fs::metadata(path))?.map(|_| read_within(path, MOST_STORED_BYTES)).transpose()
}

pub fn read_within(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    size_within(path, most_bytes)?;
    Ok(fs::read(path)?)
}

/// Refuses a larger file, and devices and pipes, which may never end.
pub fn size_within(path: &Path, most_bytes: usize) -> Result<usize> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a file");
    let (most, unit) =
        if most_bytes < 1 << 20 { (most_bytes >> 10, "KB") } else { (most_bytes >> 20, "MB") };
    ensure!(metadata.len() <= most_bytes as u64, "it is over {most} {unit}");
    Ok(metadata.len() as usize)
}

/// Makes the folder, and keeps other copies of the game from saving in it until the result drops.
pub fn lock_folder_of(path: &Path) -> Result<File> {
    fs::create_dir_all(follow_links(path.parent().unwrap_or(path))?)?;
    let lock = File::create(path.with_file_name(".lock"))?;
    // Some network drives have no locks, and saving on them is better than not.
    let _ = lock.lock();
    Ok(lock)
}

/// At every instant the file holds either all of its old bytes or all of the new.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_with(File::options(), path, bytes)
}

/// The same, for a file that other users must not read. On Windows the folder sees to that.
pub fn replace_secret(path: &Path, bytes: &[u8]) -> Result<()> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    replace_with(options, path, bytes)
}

fn replace_with(mut options: fs::OpenOptions, path: &Path, bytes: &[u8]) -> Result<()> {
    let (is_link, path) = (path.is_symlink(), follow_links(path)?);
    if is_link {
        fs::create_dir_all(path.with_file_name(""))?;
    }
    let permissions = unless_missing(fs::metadata(&path))?.map(|old| old.permissions());
    ensure!(!permissions.as_ref().is_some_and(fs::Permissions::readonly), "it is read-only");

    let unfinished = path.with_added_extension(UNFINISHED);
    let write = || {
        let mut file = options.write(true).create(true).truncate(true).open(&unfinished)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        if let Some(permissions) = permissions {
            // Not every file system has permissions to copy.
            let _ = fs::set_permissions(&unfinished, permissions);
        }
        fs::rename(&unfinished, &path)
    };
    // The first failure is the one to report.
    Ok(write().inspect_err(|_| drop(fs::remove_file(&unfinished)))?)
}

pub fn remove(path: &Path) -> Result<()> {
    Ok(unless_missing(fs::remove_file(follow_links(path)?)).map(drop)?)
}

/// Gives the file a name that no other has, and tells which.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let path = follow_links(path)?;
    let aside = free_name(&path)?;
    fs::rename(path, &aside)?;
    Ok(aside)
}

/// The same for a copy of it.
pub fn copy_aside(path: &Path) -> Result<PathBuf> {
    let aside = free_name(path)?;
    replace(&aside, &fs::read(path)?)?;
    Ok(aside)
}

fn free_name(path: &Path) -> Result<PathBuf> {
    let mut names =
        (1..=u32::MAX).map(|count| path.with_added_extension(format!("broken-{count}")));
    names.find(|name| !name.exists()).context("every name is taken")
}

/// Where `path` leads, even if nothing is there yet. Working there lets a link stay a link.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let next = |link: &PathBuf| Some(link.with_file_name("").join(fs::read_link(link).ok()?));
    let mut steps = std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS);
    steps.find(|step| !step.is_symlink()).context("its links go round in a circle")
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
