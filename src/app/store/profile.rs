//! `settings.toml`.

use super::merge::{alike, apply_changes};
use super::repair::{is_unclosed, meaning, skipped_lines};
use super::{Fault, Format, Found, Store, disk, parse, version_in};
use crate::app::profile::{LONGEST_NAME, Profile};
use crate::app::rebinding::every_action;
use crate::app::settings::SECTIONS;
use crate::app::{output, rebinding};
use anyhow::{Context, anyhow};
use client::Settings;
use client::controls::{Binding, Scheme};
use client::settings::{FRAME_CAPS, SettingKind, sizes};
use files::text;
use files::text::printable;
use std::path::Path;
use toml_edit::{Array, Document, DocumentMut, Item, Table, Value, value};
use ui::menu::SLOTS;

pub const SETTINGS_FILE: &str = "settings.toml";
const SCHEMES: [(&str, Scheme); 3] =
    [("modern", Scheme::Modern), ("classic", Scheme::Classic), ("gamepad", Scheme::Gamepad)];
const FOLLOWS_WINDOW: &str = "window";
const FOLLOWS_MONITOR: &str = "monitor";
const YES: [&str; 3] = ["true", "yes", "on"];
const NO: [&str; 3] = ["false", "no", "off"];
/// Of each kind.
const MOST_REMARKS: usize = 50;

struct SettingsFile;

/// A profile, and what else there is to say about the file that held it.
#[derive(Default)]
struct Reading {
    profile: Profile,
    /// Values that were left at their defaults.
    mistakes: Vec<String>,
    /// Keys that mean nothing, or nothing yet.
    unknown: Vec<String>,
}

/// For `panzer check`: all that the game would say of the file, which is left as it is.
pub fn check_settings(path: &Path) -> anyhow::Result<Vec<String>> {
    let bytes = disk::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    match parse(&SettingsFile, &bytes.unwrap_or_default()) {
        Ok(Found::Valid { content, .. }) => Ok([content.mistakes, content.unknown].concat()),
        Ok(_) => {
            Ok(vec!["it is from a newer version of the game, so nothing is saved in it".into()])
        }
        Err(fault) => Err(anyhow!("{SETTINGS_FILE}, {fault}")),
    }
}

impl Store {
    /// Gives `None` on the first run, and if the file cannot be read.
    pub fn load_profile(&mut self) -> Option<Profile> {
        let Reading { profile, mistakes, unknown } = self.load(&SettingsFile)?;
        mistakes.into_iter().for_each(|mistake| self.report(mistake));
        unknown.iter().for_each(|remark| output::print_error(remark));
        Some(profile)
    }

    /// Saves only what differs, so that the options of one run do not stay.
    pub fn save_profile(&mut self, before: &Profile, after: &Profile) {
        let (before, after) = (write(before), write(after));
        if before.to_string() == after.to_string()
            && self.path_of(&SettingsFile).is_some_and(|path| path.exists())
        {
            return;
        }
        self.update(&SettingsFile, |found, document| {
            if found.is_none() {
                document.extend(
                    write(&Profile::default()).iter().map(|(key, item)| (key, item.clone())),
                );
            }
            apply_changes(before.as_table(), after.as_table(), document.as_table_mut());
            Ok(())
        });
    }
}

impl Format for SettingsFile {
    type Content = Reading;
    const VERSION: i64 = 1;
    const IS_TYPED: bool = true;

    fn file_name(&self) -> String {
        SETTINGS_FILE.into()
    }

    fn read(&self, document: &Document<&str>) -> Result<Reading, Fault> {
        let mut reading = Reading::default();
        walk(document.as_item(), &mut Vec::new(), &mut |path, item| {
            let read = match item.as_str().and_then(text::undecoded) {
                Some(_) => Err(text::SAVE_AS_UTF8.into()),
                _ => read_value(&mut reading.profile, path, item),
            };
            let (remarks, remark) = match read {
                Ok(true) => return,
                Ok(false) => (&mut reading.unknown, None),
                Err(advice) => (&mut reading.mistakes, Some(advice)),
            };
            if remarks.len() < MOST_REMARKS {
                let (line, name) = (text::line_of(document.raw(), item.span()), path.join("."));
                let remark = match remark {
                    Some(advice) => format!("{name}: {advice}. Its default is used"),
                    None => format!(
                        "{name:.80} is no setting, so it is kept but not used{}",
                        suggestion(path)
                    ),
                };
                remarks.push(format!("{SETTINGS_FILE}, line {line}: {remark}"));
            }
        });
        let advice = "this is not used; write key = value, or start a remark with #";
        let skipped = skipped_lines(document.raw()).take(MOST_REMARKS);
        reading
            .mistakes
            .extend(skipped.map(|line| format!("{SETTINGS_FILE}, line {line}: {advice}")));
        Ok(reading)
    }
}

/// Visits each value with the names that lead to it.
fn walk<'a>(item: &'a Item, path: &mut Vec<&'a str>, visit: &mut impl FnMut(&[&str], &Item)) {
    let Some(table) = item.as_table_like() else { return visit(path, item) };
    for (name, inner) in table.iter() {
        path.push(meaning(name));
        walk(inner, path, visit);
        path.pop();
    }
}

/// For a key that is misspelt, or stands under the wrong heading.
fn suggestion(path: &[&str]) -> String {
    let typed = format!("{:.80}", path.last().unwrap_or(&"")).to_lowercase();
    let all = SECTIONS.iter().flat_map(|it| it.settings().map(|one| (it.key, one.key)));
    let ranked = all.chain([("player", "name")]).map(|it| (strsim::osa_distance(&typed, it.1), it));
    match ranked.min() {
        Some((..=2, (section, key))) => format!("; did you mean {key}, under [{section}]?"),
        _ => String::new(),
    }
}

/// Tells whether `path` names a setting.
fn read_value(profile: &mut Profile, path: &[&str], item: &Item) -> Result<bool, String> {
    let is = |names: &[&str]| {
        path.len() == names.len() && path.iter().zip(names).all(|(one, other)| alike(one, other))
    };
    let mut settings = SECTIONS.iter().flat_map(|s| s.settings().map(|one| (s.key, one)));
    let mut actions = SCHEMES.iter().flat_map(|scheme| every_action().map(move |a| (scheme, a)));
    if let Some((_, setting)) = settings.find(|(section, setting)| is(&[section, setting.key])) {
        read_setting(&setting.kind, &mut profile.settings, item)?;
    } else if let Some((&(_, scheme), action)) =
        actions.find(|((scheme, _), action)| is(&["keys", scheme, action.group, action.id]))
    {
        rebinding::assign(&mut profile.bindings, scheme, action, &read_bindings(item, scheme)?);
    } else if is(&["player", "name"]) {
        let name = item.as_str().filter(|name| !is_unclosed(name)).map(meaning);
        let name = name.filter(|name| name.chars().count() <= LONGEST_NAME);
        let advice = || format!("give up to {LONGEST_NAME} characters, between quotes");
        profile.name = printable(name.ok_or_else(advice)?);
    } else if is(&["version"]) {
        version_in(item).ok_or("give a whole number")?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn read_setting(kind: &SettingKind, settings: &mut Settings, item: &Item) -> Result<(), String> {
    let text = item.as_str().map(meaning);
    let says = |word: &str| text.is_some_and(|text| alike(text, word));
    let number = item.as_float().or(item.as_integer().map(|whole| whole as f64));
    let is_percentage = matches!(kind, SettingKind::Number(number) if number.unit == "%");
    let number = number.or_else(|| typed_number(text?, is_percentage));
    match kind {
        SettingKind::Switch { set, .. } => {
            let said = [(YES, true), (NO, false)].into_iter().find(|it| it.0.into_iter().any(says));
            let digit = item.as_integer().filter(|it| matches!(it, 0 | 1)).map(|it| it == 1);
            set(
                settings,
                item.as_bool().or(said.map(|it| it.1)).or(digit).ok_or("give true or false")?,
            );
        }
        SettingKind::Choice { names, set, .. } => {
            let words: Vec<_> = names.iter().map(|name| word_for(name)).collect();
            let index = words.iter().position(|word| says(word));
            set(settings, index.ok_or_else(|| format!("give one of {words:?}"))?);
        }
        SettingKind::Number(kind) => {
            let [least, most] = kind.range;
            let number = number.map(|n| n as f32).filter(|n| (least..=most).contains(n));
            (kind.set)(settings, number.ok_or(format!("give a number from {least} to {most}"))?);
        }
        SettingKind::Size if says(FOLLOWS_WINDOW) => settings.size = None,
        SettingKind::Size => {
            let size = sizes::parse(text.unwrap_or_default());
            settings.size =
                Some(size.map_err(|advice| format!("{advice}, or {FOLLOWS_WINDOW:?}"))?);
        }
        SettingKind::FrameCap if says(FOLLOWS_MONITOR) => settings.frame_cap = None,
        SettingKind::FrameCap => {
            let (least, most) = FRAME_CAPS.into_inner();
            let cap = number.map(|cap| cap.round() as u32).filter(|cap| FRAME_CAPS.contains(cap));
            let advice = format!("give a number from {least} to {most}, or {FOLLOWS_MONITOR:?}");
            settings.frame_cap = Some(cap.ok_or(advice)?);
        }
    }
    Ok(())
}

/// As in `070`, `35%` or `0,5`. A comma before three digits might part thousands, so it is refused.
fn typed_number(text: &str, is_percentage: bool) -> Option<f64> {
    let text = text
        .trim_end_matches(if is_percentage { '%' } else { '°' })
        .trim()
        .replace(['−', '–'], "-");
    let is_ambiguous =
        text.split_once(',').is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3);
    text.replace(',', ".").parse().ok().filter(|_| !is_ambiguous)
}

fn read_bindings(item: &Item, scheme: Scheme) -> Result<Vec<Binding>, String> {
    let example = match scheme {
        Scheme::Gamepad => r#"buttons, such as ["RT", "D-pad up"]"#,
        _ => r#"keys, such as ["W", "Shift+Up"]"#,
    };
    let advice = || format!("give a list of up to {SLOTS} {example}");
    let names: Vec<&Value> = match item.as_value().ok_or_else(advice)? {
        Value::Array(names) if names.len() <= SLOTS => names.iter().collect(),
        one => vec![one],
    };
    let binding = |name: &Value| {
        // A list that is not TOML arrives as one text.
        let is_list = |name: &&str| name.starts_with('[') && name.len() > 1;
        let name = name.as_str().map(meaning).filter(|name| !is_list(name));
        Binding::parse(name.ok_or_else(advice)?, scheme.device())
    };
    names.into_iter().map(binding).collect()
}

fn write(profile: &Profile) -> DocumentMut {
    let mut document = DocumentMut::new();
    document["player"] = Table::from_iter([("name", value(&profile.name))]).into();
    for section in SECTIONS {
        let entries = section.settings().map(|setting| {
            let written = write_setting(&setting.kind, &profile.settings);
            (setting.key, written.decorated(" ", format!(" # {}", setting.help)))
        });
        document[section.key] = Table::from_iter(entries).into();
    }
    for (name, scheme) in SCHEMES {
        for (action, bindings) in profile.bindings.changes(scheme) {
            let mut item = document.as_item_mut();
            for key in ["keys", name, action.group] {
                item = item[key].or_insert(toml_edit::table());
            }
            let labels = bindings.iter().map(Binding::to_string);
            item[&action.id.to_lowercase()] = value(Array::from_iter(labels));
        }
    }
    document
}

fn write_setting(kind: &SettingKind, settings: &Settings) -> Value {
    match kind {
        SettingKind::Switch { get, .. } => get(settings).into(),
        SettingKind::Choice { names, get, .. } => word_for(names[get(settings)]).into(),
        SettingKind::Number(kind) => match kind.rounded((kind.get)(settings)) {
            whole if whole.fract() == 0.0 => (whole as i64).into(),
            number => number.into(),
        },
        SettingKind::Size => settings
            .size
            .map_or(FOLLOWS_WINDOW.into(), |size| format!("{}x{}", size.x, size.y).into()),
        SettingKind::FrameCap => {
            settings.frame_cap.map_or(FOLLOWS_MONITOR.into(), |n| i64::from(n).into())
        }
    }
}

/// As on the command line.
fn word_for(name: &str) -> String {
    name.to_lowercase().replace(' ', "-")
}
