//! The keys that a player has put in place of a preset's.

use super::{Action, Chord, Preset, every_action};

/// Each preset has its own changes, so that switching presets never makes a clash.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings(Vec<(Preset, Action, Vec<Chord>)>);

impl Bindings {
    pub const NONE: &Bindings = &Bindings(Vec::new());

    /// The one to tell a player about comes first.
    pub fn chords(&self, preset: Preset, action: Action) -> &[Chord] {
        let changed = self.changes(preset).find(|change| change.0 == action);
        changed.map_or(action.chords(preset), |change| change.1)
    }

    pub fn changes(&self, preset: Preset) -> impl Iterator<Item = (Action, &[Chord])> {
        let own = self.0.iter().filter(move |change| change.0 == preset);
        own.map(|(_, action, chords)| (*action, &chords[..]))
    }

    /// The other actions that `chord` would set off together with `action`.
    pub fn clashes(&self, preset: Preset, action: Action, chord: Chord) -> Vec<Action> {
        let rivals = every_action().filter(|&other| other != action && action.meets(other));
        rivals.filter(|&other| self.chords(preset, other).contains(&chord)).collect()
    }

    /// Gives `action` just these keys, and takes them from any action that they would clash with.
    pub fn assign(&mut self, preset: Preset, action: Action, chords: &[Chord]) {
        let mut distinct = Vec::new();
        for &chord in chords {
            for loser in self.clashes(preset, action, chord) {
                let mut left = self.chords(preset, loser).to_vec();
                left.retain(|&other| other != chord);
                self.set(preset, loser, left);
            }
            if !distinct.contains(&chord) {
                distinct.push(chord);
            }
        }
        self.set(preset, action, distinct);
    }

    /// Replaces or clears one of an action's keys. A slot past the last adds a key.
    pub fn edit(&mut self, preset: Preset, action: Action, slot: usize, chord: Option<Chord>) {
        let old = self.chords(preset, action).iter().copied();
        let new: Vec<_> = old.clone().take(slot).chain(chord).chain(old.skip(slot + 1)).collect();
        self.assign(preset, action, &new);
    }

    pub fn reset(&mut self, preset: Preset) {
        self.0.retain(|change| change.0 != preset);
    }

    fn set(&mut self, preset: Preset, action: Action, chords: Vec<Chord>) {
        self.0.retain(|change| (change.0, change.1) != (preset, action));
        if chords != action.chords(preset) {
            self.0.push((preset, action, chords));
            // The same keys compare equal however they were arrived at.
            self.0.sort_by_key(|(preset, action, _)| (*preset as u8, action.group, action.id));
        }
    }
}
