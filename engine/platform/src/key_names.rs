//! What the keyboard's layout calls each key.

use super::Key;

/// The font has the scripts below this: Latin, Greek and Cyrillic. Keyboards for the others carry
/// the US letters too.
const FIRST_UNSHOWN: char = '\u{530}';

/// The default is the US layout's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyNames(Vec<(Key, String)>);

impl KeyNames {
    pub const US: &KeyNames = &KeyNames(Vec::new());

    pub fn name(&self, key: Key) -> &str {
        let marked = self.0.iter().find(|(marked, _)| *marked == key);
        marked.map_or(key.label(), |(_, name)| name)
    }

    /// Names `key` after the `character` that it types. Keys such as Space and the keypad's keep
    /// their names.
    #[cfg_attr(target_os = "macos", allow(dead_code, reason = "its layout is not read"))]
    pub fn set(&mut self, key: Key, character: char) {
        let shows = character < FIRST_UNSHOWN && !character.is_control() && character != ' ';
        if key.label().len() == 1 && shows {
            // The capital of ß, ς or ı would be taken for another key.
            let capital = character.to_uppercase().to_string();
            let same_letter = capital.to_lowercase().chars().eq([character]);
            self.0.retain(|(marked, _)| *marked != key);
            self.0.push((key, if same_letter { capital } else { character.into() }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_by_its_capital_unless_that_is_ambiguous_or_cannot_be_shown() {
        for (key, character, name) in [
            (Key::W, 'z', "Z"),
            (Key::W, 'ц', "Ц"),
            (Key::W, 'ς', "ς"),
            (Key::Minus, 'ß', "ß"),
            (Key::M, ',', ","),
            (Key::W, 'ص', "W"),
            (Key::Pad1, '1', "Pad 1"),
            (Key::Space, ' ', "Space"),
        ] {
            let mut names = KeyNames::default();
            names.set(key, character);
            assert_eq!((names.name(key), names.name(Key::A)), (name, "A"));
        }
    }
}
