//! Writes a report's table for a terminal, a web page or a spreadsheet. Text stays text in each.

use super::table::{Cell, Number, Section, Table};
use crate::app::spreadsheet::without_formula;
use anyhow::Result;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const COLUMN_GAP: &str = "   ";
const INDENT: &str = "  ";
const LINE_COLUMNS: usize = 100;
const MOST_CELL_COLUMNS: usize = 32;
/// Each of these means something somewhere in Markdown, or in GitHub's.
const MARKDOWN_MARKS: &str = r"\`*_[]<>|&~$#!@:";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    #[value(alias = "md")]
    Markdown,
    Csv,
}

impl Format {
    /// With no line break at the end.
    pub fn write(self, table: &Table) -> Result<String> {
        match self {
            Self::Table => Ok(plain(table)),
            Self::Markdown => Ok(markdown(table)),
            Self::Csv => csv(table),
        }
    }
}

fn plain(table: &Table) -> String {
    let row = |name: &str, cells: &[Cell]| {
        Vec::from_iter([format!("{INDENT}{name}")].into_iter().chain(cells.iter().map(shown)))
    };
    let head = row("", &Vec::from_iter(table.names.iter().cloned().map(Cell::Text)));
    let body = |section: &Section| Vec::from_iter(section.rows.iter().map(|it| row(&it.0, &it.1)));
    let bodies = Vec::from_iter(table.sections.iter().map(body));
    let width = |column: usize| {
        let cells = bodies.iter().flatten().chain([&head]).map(|row| row[column].width());
        cells.max().unwrap_or(0).min(MOST_CELL_COLUMNS)
    };
    let widths = Vec::from_iter((0..head.len()).map(width));

    let mut lines = aligned(&head, &widths);
    for (section, body) in table.sections.iter().zip(&bodies) {
        lines.extend([String::new(), section.title.clone()]);
        lines.extend(body.iter().flat_map(|row| aligned(row, &widths)));
    }
    for section in &table.shared {
        lines.push(String::new());
        lines.extend(aligned(&[sentence(section, str::to_owned)], &[LINE_COLUMNS]));
    }
    lines.join("\n")
}

/// The lines of one row. A cell that is wider than its column wraps.
fn aligned(row: &[String], widths: &[usize]) -> Vec<String> {
    let mut cells = Vec::from_iter(row.iter().map(String::as_str));
    let mut lines = Vec::new();
    while cells.iter().any(|rest| !rest.is_empty()) {
        let parts = cells.iter_mut().zip(widths).map(|(rest, &width)| {
            let part = ui::take_line(rest, width as f32, |it| it.width().unwrap_or(0) as f32);
            let part = part.unwrap_or_default();
            part.to_owned() + &" ".repeat(width.saturating_sub(part.width()))
        });
        lines.push(Vec::from_iter(parts).join(COLUMN_GAP).trim_end().to_owned());
    }
    lines
}

fn markdown(table: &Table) -> String {
    let line = |first: &str, cells: Vec<String>| {
        let cells = [first].into_iter().chain(cells.iter().map(String::as_str));
        format!("| {} |\n", Vec::from_iter(cells.map(escape_markdown)).join(" | "))
    };
    let rule = format!("|---|{}\n", "---:|".repeat(table.names.len()));
    let section = |section: &Section| {
        let rows = section.rows.iter().map(|it| line(&it.0, it.1.iter().map(shown).collect()));
        line(&section.title, table.names.clone()) + &rule + &String::from_iter(rows) + "\n"
    };
    let shared = Vec::from_iter(table.shared.iter().map(|it| sentence(it, escape_markdown)));
    String::from_iter(table.sections.iter().map(section)) + &shared.join("\n\n")
}

fn escape_markdown(text: &str) -> String {
    let escape = |it| MARKDOWN_MARKS.contains(it).then_some('\\').into_iter().chain([it]);
    text.chars().flat_map(escape).collect()
}

/// Numbers are bare, for a spreadsheet to work with.
fn csv(table: &Table) -> Result<String> {
    let as_text = |text: &str| without_formula(text, b',');
    let mut writer = csv::Writer::from_writer(Vec::new());
    let head = ["section", "measure"].into_iter().chain(table.names.iter().map(String::as_str));
    writer.write_record(head.map(as_text))?;
    for Section { title, rows } in table.sections.iter().chain(&table.shared) {
        for (name, cells) in rows {
            let cells = cells.iter().map(|cell| match cell {
                Cell::Empty => String::new(),
                Cell::Text(text) => as_text(text),
                Cell::Number(Number { value, decimals, .. }) => format!("{value:.decimals$}"),
            });
            writer.write_record([title.clone(), as_text(name)].into_iter().chain(cells))?;
        }
    }
    let text = String::from_utf8(writer.into_inner()?)?;
    // Without the mark, Excel misreads all but ASCII.
    let mark = if text.is_ascii() { "" } else { "\u{feff}" };
    Ok(format!("{mark}{}", text.trim_end_matches('\n')))
}

fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Empty => "-".into(),
        Cell::Text(text) => text.clone(),
        Cell::Number(Number { value, decimals, speed }) => {
            let speed = speed.map(|speed| format!(" ({speed:.2}x)")).unwrap_or_default();
            format!("{value:.decimals$}{speed}")
        }
    }
}

/// For a section whose columns do not differ.
fn sentence(section: &Section, escape: fn(&str) -> String) -> String {
    let phrases = section.rows.iter().filter_map(|(name, cells)| {
        Some(format!("{name} {}", shown(cells.iter().find(|it| !matches!(it, Cell::Empty))?)))
    });
    format!("{}: {}.", section.title, escape(&Vec::from_iter(phrases).join("; ")))
}
