//! `records.toml`: the best scores and times of every mode.

use super::{Fault, Format, Store};
use anyhow::Context;
use client::Record;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use toml_edit::{ArrayOfTables, Document, de, ser};

/// Of each board, the best scores and the fastest win are kept.
const SCORES_KEPT: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub mode: String,
    pub board: String,
    pub name: String,
    pub score: u32,
    pub seconds: u32,
    pub won: bool,
}

impl Entry {
    pub fn competes_with(&self, other: &Entry) -> bool {
        (&self.mode, &self.board) == (&other.mode, &other.board)
    }
}

struct RecordsFile;

impl Format for RecordsFile {
    type Content = Vec<Entry>;
    const VERSION: i64 = 1;

    fn file_name(&self) -> String {
        "records.toml".into()
    }

    fn read(&self, document: &Document<&str>) -> Result<Vec<Entry>, Fault> {
        #[derive(Deserialize)]
        struct File {
            #[serde(default)]
            record: Vec<Entry>,
        }
        Ok(de::from_str::<File>(document.raw())?.record)
    }
}

impl Store {
    pub fn load_records(&mut self) -> Vec<Entry> {
        self.load(&RecordsFile).unwrap_or_default()
    }

    /// Tells whether it beats every score that its board had.
    pub fn save_record(&mut self, mode: &str, name: &str, record: Record) -> bool {
        let Record { board, score, seconds, won } = record;
        let entry = Entry { mode: mode.into(), board, name: name.into(), score, seconds, won };
        let mut best = false;
        self.update(&RecordsFile, |entries, document| {
            let mut entries = entries.unwrap_or_default();
            entries.push(entry.clone());
            let mut rivals: Vec<usize> =
                (0..entries.len()).filter(|&index| entries[index].competes_with(&entry)).collect();
            rivals.sort_by_key(|&index| Reverse(entries[index].score));
            best = rivals.len() > 1 && rivals[0] == entries.len() - 1;
            let wins = rivals.iter().copied().filter(|&index| entries[index].won);
            let fastest = wins.min_by_key(|&index| entries[index].seconds);
            let mut beaten: Vec<usize> = rivals.into_iter().skip(SCORES_KEPT).collect();
            beaten.retain(|&index| Some(index) != fastest);
            beaten.sort_unstable();

            let item = &mut document["record"];
            let mut tables = match entries.len() {
                1 => ArrayOfTables::new(),
                _ => std::mem::take(item).into_array_of_tables().ok().context("it has no list")?,
            };
            tables.push(ser::to_document(&entry)?.into_table());
            for index in beaten.into_iter().rev() {
                tables.remove(index);
            }
            *item = tables.into();
            Ok(())
        });
        best
    }
}
