//! The text of a results file, as the game wrote it or as a spreadsheet saved it again.

use super::row::{HEADINGS, ID, Row};
use crate::app::spreadsheet::without_formula;
use anyhow::{Result, ensure};
use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};
use files::text;
use std::collections::HashMap;

/// Without it, Excel reads a file in the system's code page.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const SEPARATORS: [u8; 3] = *b",;\t";
/// A line with this many of the headings is the heading line.
const LEAST_HEADINGS: usize = 3;

/// How the file has to change.
pub enum Edit {
    Append(Vec<u8>),
    Replace(Vec<u8>),
}

pub struct Table {
    records: Vec<Vec<String>>,
    separator: u8,
    /// The heading line's place among the records.
    heading: Option<usize>,
    /// Whether it was all Unicode, so that `records` stands for every byte.
    pub is_whole: bool,
    /// Whether it is in the form that the game writes, and ends with a whole line.
    can_append: bool,
}

impl Table {
    /// Text with no heading line is refused unless `is_named_csv`.
    pub fn parse(bytes: &[u8], is_named_csv: bool) -> Result<Self> {
        let (text, is_whole) = text::decode_checked(bytes);
        let ends_well = text.ends_with('\n') && text.matches('"').count().is_multiple_of(2);
        let can_append = is_whole && ends_well && bytes.starts_with(BYTE_ORDER_MARK);
        for separator in SEPARATORS {
            let records = records(&text, separator)?;
            let is_heading =
                |it: &Vec<String>| columns(it).iter().flatten().count() >= LEAST_HEADINGS;
            if let heading @ Some(_) = records.iter().position(is_heading) {
                // Excel does not split a .csv file at tabs.
                let (separator, can_append) =
                    if separator == b'\t' { (b',', false) } else { (separator, can_append) };
                return Ok(Self { records, separator, heading, is_whole, can_append });
            }
        }
        let is_usable = text.trim().is_empty() || is_named_csv && !text.contains('\0');
        ensure!(is_usable, "it is no results file, nor any other CSV text");
        Ok(Self {
            records: records(&text, b',')?,
            separator: b',',
            heading: None,
            is_whole,
            can_append,
        })
    }

    pub fn is_blank(&self) -> bool {
        self.records.is_empty()
    }

    /// Those that have an id. A missing column gives empty cells.
    pub fn rows(&self) -> Vec<Row> {
        let columns = self.columns();
        let others = self.records.iter().enumerate().filter(|it| Some(it.0) != self.heading);
        let rows = others.map(|(_, record)| {
            columns.map(|at| at.and_then(|at| record.get(at)).map_or("", |it| it.trim()).to_owned())
        });
        rows.filter(|row| !row[ID].is_empty()).collect()
    }

    /// Puts back the letters of `originals` that a save in a legacy code page has lost.
    pub fn restore_letters(&mut self, originals: &[Row]) {
        let by_id: HashMap<&str, &Row> = originals.iter().map(|row| (&*row[ID], row)).collect();
        let columns = self.columns();
        for record in &mut self.records {
            let id = columns[ID].and_then(|at| record.get(at));
            let Some(&original) = id.and_then(|id| by_id.get(id.trim())) else { continue };
            for (at, original) in columns.into_iter().zip(original) {
                if let Some(cell) = at.and_then(|at| record.get_mut(at))
                    && has_lost_letters(cell, original)
                {
                    (*cell, self.can_append) = (without_formula(original, self.separator), false);
                }
            }
        }
    }

    /// Puts each cell under its heading. Headings that are missing go right of everything else.
    pub fn add(&mut self, rows: &[Row]) -> Result<Edit> {
        let old = self.records.len();
        let heading = *self.heading.get_or_insert(old);
        if heading == old {
            self.records.push(HEADINGS.map(String::from).into());
        }
        for (name, _) in HEADINGS.iter().zip(self.columns()).filter(|it| it.1.is_none()) {
            let width = self.records.iter().map(Vec::len).fold(0, usize::max);
            self.records[heading].resize(width, String::new());
            self.records[heading].push((*name).into());
            self.can_append = false;
        }
        let columns = self.columns();
        for row in rows {
            let mut record = vec![String::new(); self.records[heading].len()];
            for (at, cell) in columns.into_iter().flatten().zip(row) {
                record[at] = without_formula(cell, self.separator);
            }
            self.records.push(record);
        }
        Ok(match std::mem::replace(&mut self.can_append, true) {
            true => Edit::Append(self.write(Vec::new(), old)?),
            false => Edit::Replace(self.write(BYTE_ORDER_MARK.into(), 0)?),
        })
    }

    fn columns(&self) -> [Option<usize>; HEADINGS.len()] {
        columns(self.heading.map_or(&[], |heading| &self.records[heading]))
    }

    /// All text is quoted, since LibreOffice splits at commas and semicolons alike.
    fn write(&self, start: Vec<u8>, first: usize) -> Result<Vec<u8>> {
        let mut writer = WriterBuilder::new()
            .delimiter(self.separator)
            .terminator(Terminator::CRLF)
            .quote_style(QuoteStyle::NonNumeric)
            .flexible(true)
            .from_writer(start);
        self.records[first..].iter().try_for_each(|record| writer.write_record(record))?;
        Ok(writer.into_inner().map_err(|error| error.into_error())?)
    }
}

/// A question mark that the teacher has added takes no letter's place.
fn has_lost_letters(cell: &str, original: &str) -> bool {
    let is_mark = |it: char| it == '?' || it == char::REPLACEMENT_CHARACTER;
    let marks = |text: &str| text.matches(is_mark).count();
    let letters = |text: &str| text.matches(|it: char| !it.is_ascii() && !is_mark(it)).count();
    marks(cell) > marks(original) && letters(cell) < letters(original)
}

fn records(text: &str, separator: u8) -> csv::Result<Vec<Vec<String>>> {
    let mut builder = ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true);
    let records = reader.from_reader(text.as_bytes()).into_records();
    records.map(|record| Ok(record?.iter().map(String::from).collect())).collect()
}

/// Where each of [`HEADINGS`] is in `record`.
fn columns(record: &[String]) -> [Option<usize>; HEADINGS.len()] {
    HEADINGS.map(|name| record.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name)))
}
