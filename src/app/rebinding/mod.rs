//! Changes bindings so that no key sets off two actions at once, in any mode.

#[cfg(test)]
mod tests;

use crate::MODES;
use client::controls::{Action, Binding, Bindings, Scheme, common};

/// Those of every mode, then the common ones.
pub fn every_action() -> impl Iterator<Item = Action> {
    MODES.iter().map(|mode| mode.actions).chain(common::TABLES).flatten().copied()
}

/// Whether the two can be active at the same time, and so must not share a key.
pub fn coexist(one: Action, other: Action) -> bool {
    let applies = |general: Action, own: Action| match MODES.iter().find(|it| it.name == own.group)
    {
        Some(mode) if mode.chat_actions().contains(&general) => true,
        Some(mode) => general.is_general() && general.among(mode.actions) == general,
        None => general.is_general(),
    };
    one.group == other.group || applies(one, other) || applies(other, one)
}

/// The other actions that `binding` would set off together with `action`.
pub fn clashes(all: &Bindings, scheme: Scheme, action: Action, binding: Binding) -> Vec<Action> {
    let rivals = every_action().filter(|&other| other != action && coexist(action, other));
    rivals.filter(|&other| all.of(scheme, other).contains(&binding)).collect()
}

/// Gives `action` just these keys, and takes them from any action that they would clash with.
pub fn assign(all: &mut Bindings, scheme: Scheme, action: Action, bindings: &[Binding]) {
    let mut distinct = Vec::new();
    for &binding in bindings {
        for loser in clashes(all, scheme, action, binding) {
            let mut left = all.of(scheme, loser).to_vec();
            left.retain(|&other| other != binding);
            all.set(scheme, loser, left);
        }
        if !distinct.contains(&binding) {
            distinct.push(binding);
        }
    }
    all.set(scheme, action, distinct);
}

/// Replaces or clears one of an action's keys. A slot past the last adds a key.
pub fn edit(all: &mut Bindings, scheme: Scheme, action: Action, slot: usize, key: Option<Binding>) {
    let old = all.of(scheme, action).iter().copied();
    let new: Vec<_> = old.clone().take(slot).chain(key).chain(old.skip(slot + 1)).collect();
    assign(all, scheme, action, &new);
}
