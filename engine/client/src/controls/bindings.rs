//! The keys and buttons that a player has put in place of the defaults.

use super::{Action, Binding, Scheme};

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

    pub fn reset(&mut self, scheme: Scheme) {
        self.0.retain(|change| change.0 != scheme);
    }

    /// Leaves any clash to the caller.
    pub fn set(&mut self, scheme: Scheme, action: Action, bindings: Vec<Binding>) {
        self.0.retain(|change| (change.0, change.1) != (scheme, action));
        if bindings != action.defaults(scheme) {
            self.0.push((scheme, action, bindings));
            // The same keys compare equal however they were arrived at.
            self.0.sort_by_key(|(scheme, action, _)| (*scheme, action.group, action.id));
        }
    }
}
