//! A mode's saved game, in a file named after the mode.

use super::merge::apply_changes;
use super::{Fault, Format, Store};
use client::{Checkpoint, Registration};
use std::time::SystemTime;
use toml_edit::{Document, DocumentMut, Item, Table, de, ser};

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
            apply_changes(&Table::new(), fresh.as_table(), document.as_table_mut());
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
