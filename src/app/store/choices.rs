//! `choices.toml`: what was chosen for each mode's last match.

use super::{Fault, Format, Store};
use client::{GameOptions, Registration, versus};
use sim::multiplayer::{Choice, MAX_PLAYERS};
use toml_edit::{Document, Item, Table, value};

const BOTS: &str = "bots";

struct ChoicesFile<'a>(&'a Registration);

impl Store {
    /// Empty for a mode that has no matches. A value that the mode does not offer is left out.
    pub fn load_choices(&mut self, mode: &Registration) -> GameOptions {
        mode.online.and_then(|_| self.load(&ChoicesFile(mode))).unwrap_or_default()
    }

    pub fn save_choices(&mut self, mode: &Registration, options: &GameOptions) {
        if mode.online.is_none() || options.guide {
            return;
        }
        let file = ChoicesFile(mode);
        let mut table = Table::from_iter(file.choices().map(|choice| {
            let chosen = choice.values[usize::from(versus::index(options, &choice))];
            (choice.name.to_lowercase(), value(chosen.to_lowercase()))
        }));
        table.extend(options.bots.map(|bots| (BOTS, value(i64::from(bots)))));
        self.update(&file, |_, document| {
            document[mode.name] = table.into();
            Ok(())
        });
    }
}

impl ChoicesFile<'_> {
    fn choices(&self) -> impl Iterator<Item = Choice> + use<> {
        let rules = self.0.online.into_iter().map(|online| online.rules);
        rules.flat_map(|rules| rules.pick.into_iter().chain(rules.options.iter().copied()))
    }
}

impl Format for ChoicesFile<'_> {
    type Content = GameOptions;
    const VERSION: i64 = 1;

    fn file_name(&self) -> String {
        "choices.toml".into()
    }

    fn read(&self, document: &Document<&str>) -> Result<GameOptions, Fault> {
        let stored = |key: &str| document.get(self.0.name)?.get(key);
        let bots = stored(BOTS).and_then(Item::as_integer);
        let bots = bots.filter(|bots| (1..MAX_PLAYERS as i64).contains(bots));
        let mut options = GameOptions { bots: bots.map(|it| it as u8), ..GameOptions::default() };
        for choice in self.choices() {
            let name = stored(&choice.name.to_lowercase()).and_then(Item::as_str);
            if let Some(index) = name.and_then(|name| choice.index_of(name).ok()) {
                versus::choose(&mut options, &choice, index);
            }
        }
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sim::Difficulty;

    #[test]
    fn choices_come_back_but_for_those_that_the_mode_does_not_offer() {
        let folder = tempfile::tempdir().unwrap();
        let (mut store, mode) = (Store::at(Some(folder.path().into())), &arena::REGISTRATION);
        let set = vec![("tank".into(), "bison".into()), ("Map".into(), "Viaduct".into())];
        let (bots, difficulty) = (Some(3), Some(Difficulty::Hard));
        store.save_choices(mode, &GameOptions { set, bots, difficulty, ..Default::default() });
        let value = |options: &GameOptions, name: &str| {
            options.set.iter().find(|it| it.0 == name).map(|it| it.1.clone())
        };
        let loaded = store.load_choices(mode);
        assert_eq!((loaded.bots, loaded.difficulty), (bots, difficulty));
        assert_eq!(value(&loaded, "Map").unwrap(), "Viaduct");

        let path = folder.path().join("choices.toml");
        let text = include_str!("../../../tests/stored/choices.toml");
        std::fs::write(&path, text).unwrap();
        let loaded = store.load_choices(mode);
        assert_eq!((loaded.bots, value(&loaded, "Map").unwrap()), (bots, "Viaduct".into()));

        std::fs::write(path, text.replace("viaduct", "moon").replace("= 3", "= 300")).unwrap();
        let loaded = store.load_choices(mode);
        assert_eq!((loaded.bots, value(&loaded, "Map")), (None, None));
        assert_eq!(value(&loaded, "Tank").unwrap(), "Bison");
    }
}
