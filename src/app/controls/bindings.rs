//! The keys and buttons that a player has put in place of the defaults.

use super::{Action, Binding, Scheme, every_action};

/// Each scheme has its own changes, so that switching presets never makes a clash.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings(Vec<(Scheme, Action, Vec<Binding>)>);

impl Bindings {
    pub const NONE: &Bindings = &Bindings(Vec::new());

    /// The one to tell a player about comes first.
    pub fn of(&self, scheme: Scheme, action: Action) -> &[Binding] {
        let changed = self.changes(scheme).find(|change| change.0 == action);
        changed.map_or(action.defaults(scheme), |change| change.1)
    }

    pub fn changes(&self, scheme: Scheme) -> impl Iterator<Item = (Action, &[Binding])> {
        let own = self.0.iter().filter(move |change| change.0 == scheme);
        own.map(|(_, action, bindings)| (*action, &bindings[..]))
    }

    /// The other actions that `binding` would set off together with `action`.
    pub fn clashes(&self, scheme: Scheme, action: Action, binding: Binding) -> Vec<Action> {
        let rivals = every_action().filter(|&other| other != action && action.meets(other));
        rivals.filter(|&other| self.of(scheme, other).contains(&binding)).collect()
    }

    /// Gives `action` just these keys, and takes them from any action that they would clash with.
    pub fn assign(&mut self, scheme: Scheme, action: Action, bindings: &[Binding]) {
        let mut distinct = Vec::new();
        for &binding in bindings {
            for loser in self.clashes(scheme, action, binding) {
                let mut left = self.of(scheme, loser).to_vec();
                left.retain(|&other| other != binding);
                self.set(scheme, loser, left);
            }
            if !distinct.contains(&binding) {
                distinct.push(binding);
            }
        }
        self.set(scheme, action, distinct);
    }

    /// Replaces or clears one of an action's keys. A slot past the last adds a key.
    pub fn edit(&mut self, scheme: Scheme, action: Action, slot: usize, binding: Option<Binding>) {
        let old = self.of(scheme, action).iter().copied();
        let new: Vec<_> = old.clone().take(slot).chain(binding).chain(old.skip(slot + 1)).collect();
        self.assign(scheme, action, &new);
    }

    pub fn reset(&mut self, scheme: Scheme) {
        self.0.retain(|change| change.0 != scheme);
    }

    fn set(&mut self, scheme: Scheme, action: Action, bindings: Vec<Binding>) {
        self.0.retain(|change| (change.0, change.1) != (scheme, action));
        if bindings != action.defaults(scheme) {
            self.0.push((scheme, action, bindings));
            // The same keys compare equal however they were arrived at.
            self.0.sort_by_key(|(scheme, action, _)| (*scheme, action.group, action.id));
        }
    }
}
