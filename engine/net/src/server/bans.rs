//! Who is kept out, and `bans.toml`, which keeps that across restarts.

use crate::address::parse_network;
use crate::limits::MAX_NAME_CHARS;
use crate::messages::clean;
use crate::secure::PlayerId;
use anyhow::{Context, Result, anyhow, ensure};
use files::disk;
use files::text::{decode, line_of};
use ipnet::IpNet;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, de, ser, value};

const FILE_NAME: &str = "bans.toml";
/// Raised when older programs would misread the file.
const VERSION: i64 = 1;

/// It keeps out the address, whatever the key, and the key, whatever the address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ban {
    /// Only a reminder: anybody may use the name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(serialize_with = "write_network", deserialize_with = "read_network")]
    pub address: IpNet,
    pub player: Option<PlayerId>,
}

impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "{}", self.address),
            name => write!(f, "{name} at {}", self.address),
        }
    }
}

/// The default one has no file.
#[derive(Default)]
pub struct BanList {
    path: Option<PathBuf>,
    entries: Vec<Ban>,
}

impl BanList {
    /// A file that cannot be read is an error, since going on would let everybody back in.
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let Some(path) = folder.map(|folder| folder.join(FILE_NAME)) else {
            return Ok(Self::default());
        };
        let (entries, _) =
            read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: Some(path), entries })
    }

    pub fn entries(&self) -> &[Ban] {
        &self.entries
    }

    pub fn covers(&self, player: PlayerId, ip: IpAddr) -> bool {
        let ip = ip.to_canonical();
        self.entries.iter().any(|ban| ban.player == Some(player) || ban.address.contains(&ip))
    }

    /// If it cannot be saved, it still holds until the server stops.
    pub(super) fn add(&mut self, ban: Ban) -> Result<()> {
        self.remove_here(std::slice::from_ref(&ban));
        self.entries.push(ban.clone());
        self.save(std::slice::from_ref(&ban), Some(&ban))
    }

    pub(super) fn remove(&mut self, bans: &[Ban]) -> Result<()> {
        self.remove_here(bans);
        self.save(bans, None)
    }

    fn remove_here(&mut self, bans: &[Ban]) {
        self.entries.retain(|ban| !bans.contains(ban));
    }

    /// Edits the file as it stands now, which keeps comments and the bans of other servers.
    fn save(&self, removed: &[Ban], added: Option<&Ban>) -> Result<()> {
        let path = self.path.as_ref().context("there is no folder to save bans in")?;
        let edit = || {
            let _lock = disk::lock_folder_of(path)?;
            let (stored, mut document) = read(path)?;
            let version = document.entry("version").or_insert(value(VERSION));
            ensure!(
                version.as_integer() <= Some(VERSION),
                "it is from a newer version of the game"
            );
            let item = &mut document["ban"];
            let mut tables = std::mem::take(item).into_array_of_tables().unwrap_or_default();
            let mut stored = stored.iter();
            tables.retain(|_| stored.next().is_none_or(|ban| !removed.contains(ban)));
            if let Some(ban) = added {
                tables.push(ser::to_document(ban)?.into_table());
            }
            *item = tables.into();
            disk::replace(path, document.to_string().as_bytes())
        };
        edit().with_context(|| format!("cannot save {}", path.display()))
    }
}

fn read(path: &Path) -> Result<(Vec<Ban>, DocumentMut)> {
    #[derive(Deserialize)]
    struct File {
        #[serde(default)]
        ban: Vec<Ban>,
    }
    // Nothing can have been saved in a folder that this user may not enter.
    let bytes = if path.exists() { disk::read(path)?.unwrap_or_default() } else { Vec::new() };
    let text = decode(&bytes);
    let mut bans = de::from_str::<File>(&text)
        .map_err(|error| anyhow!("line {}: {}", line_of(&text, error.span()), error.message()))?
        .ban;
    bans.iter_mut().for_each(|ban| ban.name = clean(&ban.name, MAX_NAME_CHARS));
    Ok((bans, text.parse()?))
}

fn write_network<S: Serializer>(network: &IpNet, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(network)
}

fn read_network<'de, D: Deserializer<'de>>(deserializer: D) -> Result<IpNet, D::Error> {
    let text = String::deserialize(deserializer)?;
    parse_network(text.trim()).ok_or_else(|| Error::custom(format!("{text:?} is not an address")))
}
