//! Applies changes to a document without disturbing anything else in it.

use super::repair::meaning;
use toml_edit::{Item, Table, TableLike};

/// People vary the case of a name, and write a hyphen or a space for an underscore.
pub fn alike(one: &str, other: &str) -> bool {
    let plain =
        |letter: char| if " -".contains(letter) { '_' } else { letter.to_ascii_lowercase() };
    meaning(one).trim().chars().map(plain).eq(meaning(other).trim().chars().map(plain))
}

/// Does to `kept` what turned `before` into `after`. Its comments, its order and its other keys stay.
pub fn apply_changes(before: &dyn TableLike, after: &dyn TableLike, kept: &mut dyn TableLike) {
    let gone = before.iter().filter(|(key, _)| !after.contains_key(key));
    for (key, _) in after.iter().chain(gone) {
        let (old, new) = (before.get(key), after.get(key));
        if old.map(text_of) == new.map(text_of) {
            continue;
        }
        let spelled = kept.iter().map(|(name, _)| name).filter(|name| alike(name, key)).last();
        let name = spelled.unwrap_or(key).to_owned();
        let empty = Table::new();
        let [old_table, new_table] = [old, new].map(|item| item.and_then(Item::as_table));
        if old_table.or(new_table).is_some() {
            if !kept.get(&name).is_some_and(Item::is_table_like) {
                let mut table = Table::new();
                table.set_implicit(true);
                kept.insert(&name, Item::Table(table));
            }
            if let Some(inner) = kept.get_mut(&name).and_then(Item::as_table_like_mut) {
                apply_changes(old_table.unwrap_or(&empty), new_table.unwrap_or(&empty), inner);
            }
            continue;
        }
        match (kept.get_mut(&name), new) {
            (Some(Item::Value(present)), Some(Item::Value(new))) => {
                let comments = present.decor().clone();
                *present = new.clone();
                *present.decor_mut() = comments;
            }
            (_, Some(new)) => drop(kept.insert(&name, new.clone())),
            (_, None) => drop(kept.remove(&name)),
        }
    }
}

/// Items have no equality of their own.
fn text_of(item: &Item) -> String {
    match item.as_table() {
        Some(table) => toml_edit::DocumentMut::from(table.clone()).to_string(),
        None => item.to_string(),
    }
}
