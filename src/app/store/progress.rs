//! A mode's saved game, in a file named after the mode.

use super::merge::carry_over;
use super::{Fault, Format, Store};
use crate::app::modes::Registration;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sim::Difficulty;
use std::time::SystemTime;
use toml_edit::{Document, DocumentMut, Item, Table, de, ser};

/// A game at the start of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint<Carried = serde_json::Value> {
    /// Stored as text, since TOML's numbers have a bit too few.
    #[serde(serialize_with = "to_text", deserialize_with = "from_text")]
    pub seed: u64,
    pub difficulty: Difficulty,
    pub level: u8,
    /// Whatever else the mode needs. Each save must have the same keys.
    pub carried: Carried,
}

/// For [`Registration::saves`]: finds the line of a saved game that does not suit the mode's type.
pub fn check_carried<Carried: DeserializeOwned>(text: &str) -> Result<(), de::Error> {
    de::from_str::<Checkpoint<Carried>>(text).map(drop)
}

impl Store {
    pub fn load_checkpoint(&mut self, mode: &Registration) -> Option<Checkpoint> {
        mode.saves.and_then(|_| self.load(mode))
    }

    pub fn time_of_checkpoint(&self, mode: &Registration) -> Option<SystemTime> {
        self.path_of(mode)?.metadata().ok()?.modified().ok()
    }

    pub fn save_checkpoint(&mut self, mode: &Registration, checkpoint: &Checkpoint) {
        self.update(mode, |_, document| {
            let fresh: DocumentMut = ser::to_string_pretty(checkpoint)?.parse()?;
            carry_over(&Table::new(), fresh.as_table(), document.as_table_mut());
            Ok(())
        });
    }

    pub fn discard_checkpoint(&mut self, mode: &Registration) {
        self.update(mode, |_, document| {
            document.clear();
            Ok(())
        });
    }
}

impl Format for Registration {
    type Content = Checkpoint;
    const VERSION: i64 = 1;

    fn file_name(&self) -> String {
        format!("{}.toml", self.name)
    }

    fn read(&self, document: &Document<&str>) -> Result<Checkpoint, Fault> {
        self.saves.map_or(Ok(()), |check| check(document.raw()))?;
        let checkpoint: Checkpoint = de::from_str(document.raw())?;
        if !(1..=self.levels).contains(&checkpoint.level) {
            let cause = format!("give a level from 1 to {}", self.levels);
            return Err(Fault { at: document.get("level").and_then(Item::span), cause });
        }
        Ok(checkpoint)
    }
}

fn to_text<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

fn from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}
