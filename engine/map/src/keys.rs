//! Reads an entity's values, with its class's defaults, and warns of those that make no sense.

use crate::classes::{Class, Kind, Value};
use crate::source::SourceEntity;
use crate::units;
use files::text::printable;
use glam::Vec3;
use std::cell::RefCell;
use std::fmt::Display;

/// More than this many are only counted.
const MAX_WARNINGS: usize = 40;
/// No value is farther from zero, which keeps all that is worked out from them finite.
const MAX_NUMBER: f32 = 1e6;
const MAX_MESSAGE_CHARS: usize = 240;
const MAX_PROSE_CHARS: usize = 480;

#[derive(Default)]
pub struct Warnings(RefCell<Vec<String>>);

impl Warnings {
    pub fn add(&self, text: impl Display) {
        self.0.borrow_mut().push(printable(&text.to_string()));
    }

    pub fn at(&self, line: usize, text: impl Display) {
        self.add(format_args!("line {line}: {text}"));
    }

    /// Whether no more would be shown, so that costly advice need not be worked out.
    pub fn is_full(&self) -> bool {
        self.0.borrow().len() > MAX_WARNINGS
    }

    /// One line for many things of a kind, unless there are none.
    pub fn summary<T: Display>(
        &self,
        opening: &str,
        items: impl IntoIterator<Item = T>,
        advice: &str,
    ) {
        const NAMED: usize = 12;
        let items = Vec::from_iter(items.into_iter().map(|it| format!("{:.60}", it.to_string())));
        let more = items.len().checked_sub(NAMED + 1).map(|more| format!(" and {} more", more + 1));
        if !items.is_empty() {
            let named = items[..items.len().min(NAMED)].join(", ");
            self.add(format_args!("{opening}: {named}{}; {advice}", more.unwrap_or_default()));
        }
    }

    pub fn finish(self) -> Vec<String> {
        let mut all = self.0.into_inner();
        // Summaries say more than yet another line does.
        all.sort_by_key(|warning| warning.starts_with("line "));
        if all.len() > MAX_WARNINGS {
            let more = all.split_off(MAX_WARNINGS).len();
            all.push(format!("there are {more} more warnings"));
        }
        all
    }
}

#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub entity: &'a SourceEntity,
    /// None if it is unknown.
    pub class: Option<&'a Class>,
    pub warnings: &'a Warnings,
}

impl<'a> Keys<'a> {
    pub fn kind(self) -> Option<Kind> {
        self.class.map(|class| class.kind)
    }

    pub fn warn(self, text: impl Display) {
        self.warnings.at(self.entity.line, text);
    }

    /// The value of a key, if its class has that key.
    pub fn text(self, key: &str) -> Option<&'a str> {
        self.value_type(key).and_then(|_| self.entity.get(key))
    }

    /// For the player to read.
    pub fn message(self) -> Option<String> {
        Some(self.prose("message")?.chars().take(MAX_MESSAGE_CHARS).collect())
    }

    pub fn prose(self, key: &str) -> Option<String> {
        let text = printable(&self.text(key)?.replace("\\n", " "));
        Some(
            Vec::from_iter(text.split_whitespace())
                .join(" ")
                .chars()
                .take(MAX_PROSE_CHARS)
                .collect(),
        )
    }

    /// Which of its choices a key has.
    pub fn choice(self, key: &str) -> Option<usize> {
        let (Value::Choice(choices), name) = (self.value_type(key)?, self.text(key)?) else {
            return None;
        };
        let chosen = choices.iter().position(|it| it.eq_ignore_ascii_case(name));
        if chosen.is_none() {
            self.warn(format_args!(
                "there is no {key} \"{name:.40}\"; give {}",
                choices.join(", ")
            ));
        }
        chosen
    }

    /// Zero if its class has no such key.
    pub fn number(self, key: &str) -> f32 {
        match self.value_type(key) {
            Some(Value::Number(default)) => self.numbers(key).map_or(default, |[number]| number),
            _ => 0.0,
        }
    }

    /// As Quake does, it takes zero for the default.
    pub fn nonzero(self, key: &str) -> f32 {
        match (self.number(key), self.value_type(key)) {
            (0.0, Some(Value::Number(default))) => default,
            (number, _) => number,
        }
    }

    /// The first so many of a value's numbers, whatever its class.
    pub fn numbers<const N: usize>(self, key: &str) -> Option<[f32; N]> {
        let text = self.entity.get(key)?;
        let numbers = text
            .split_whitespace()
            .take(N)
            .map(|it| it.parse::<f32>().ok().filter(|it| it.abs() <= MAX_NUMBER));
        let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|it| it.try_into().ok());
        if numbers.is_none() {
            let wanted = if N == 1 {
                "a number such as 1.5".into()
            } else {
                format!("{N} numbers with spaces between them")
            };
            self.warn(format_args!("{key} is \"{text:.40}\", which is ignored; give {wanted}"));
        }
        numbers
    }

    pub fn flags(self) -> u32 {
        self.numbers("spawnflags").map_or(0, |[flags]| flags as u32)
    }

    /// From 0 to 1, or from 0 to 255. It is white if there is none.
    pub fn color(self, keys: &[&str]) -> Vec3 {
        let color = keys
            .iter()
            .find_map(|key| self.numbers(key))
            .map_or(Vec3::ONE, Vec3::from)
            .max(Vec3::ZERO);
        if color.max_element() > 1.0 { color / color.max_element().max(255.0) } else { color }
    }

    pub fn origin(self) -> Vec3 {
        let origin = self.numbers("origin").unwrap_or_default();
        units::point_to_game(origin.map(f64::from)).as_vec3()
    }

    pub fn yaw(self) -> f32 {
        let angle = self.numbers("angle").map(|[angle]| angle);
        units::yaw_to_game(
            angle.or_else(|| self.numbers("angles").map(|[_, yaw]| yaw)).unwrap_or(0.0),
        )
    }

    /// The unit vector along which it moves.
    pub fn direction(self) -> Vec3 {
        match self.numbers("angle") {
            Some([-1.0]) => Vec3::Y,
            Some([-2.0]) => Vec3::NEG_Y,
            // Rounding makes the usual four exact.
            _ => (sim::angle::heading(self.yaw()) * 4096.0).round() / 4096.0,
        }
    }

    /// The unit vector that a yaw and a pitch in degrees give.
    pub fn aim(self, key: &str) -> Option<Vec3> {
        let [yaw, pitch] = self.numbers(key)?;
        Some(sim::angle::direction(units::yaw_to_game(yaw), pitch.to_radians()))
    }

    fn value_type(self, key: &str) -> Option<Value> {
        self.class?.keys.iter().find(|it| it.name == key).map(|it| it.value)
    }
}
