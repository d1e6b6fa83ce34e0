//! The weapons that the player has, their ammunition, and the one in hand.

use super::Command;
use super::tuning::*;
use sim::{TICK, count_down};
use std::ops::{Index, IndexMut};

/// In the order of their keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weapon {
    #[default]
    Launcher,
    MachineGun,
    Rifle,
    StickyCharge,
    GuidedMissile,
}

impl Weapon {
    pub const ALL: [Self; 5] =
        [Self::Launcher, Self::MachineGun, Self::Rifle, Self::StickyCharge, Self::GuidedMissile];
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerWeapon<T>(pub [T; Weapon::ALL.len()]);

impl<T> Index<Weapon> for PerWeapon<T> {
    type Output = T;

    fn index(&self, weapon: Weapon) -> &T {
        &self.0[weapon as usize]
    }
}

impl<T> IndexMut<Weapon> for PerWeapon<T> {
    fn index_mut(&mut self, weapon: Weapon) -> &mut T {
        &mut self.0[weapon as usize]
    }
}

/// What the player is doing with their weapons.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hands {
    pub held: Weapon,
    /// It is raised once the other has been put away.
    pub wanted: Weapon,
    /// How far the weapon is lowered, and its scope raised, from 0 to 1: a tick ago, and now.
    pub lowered: [f32; 2],
    pub scope: [f32; 2],
    /// Seconds until it can fire, and how many that began with.
    pub wait: f32,
    pub full_wait: f32,
    /// Whether that wait is for a new magazine.
    pub is_reloading: bool,
    /// The waits of those that were put away, which a change of weapon must not cut short.
    stowed_waits: PerWeapon<f32>,
    /// Whether fire was held in the last tick, and whether a press is waiting for the reload.
    trigger_held: bool,
    shot_queued: bool,
}

impl Hands {
    pub(super) fn holding(weapon: Weapon) -> Self {
        Self { held: weapon, wanted: weapon, ..Self::default() }
    }

    /// How much the view is magnified.
    pub fn zoom(&self) -> f32 {
        1.0 + (self.held.specs().zoom - 1.0) * self.scope[1]
    }

    pub(super) fn tick(&mut self, command: &Command, owned: PerWeapon<bool>) {
        count_down(&mut self.wait);
        self.stowed_waits.0.iter_mut().for_each(|wait| _ = count_down(wait));
        let (count, step) = (Weapon::ALL.len() as i8, command.cycle_weapon);
        let others = (1..=count).map(|steps| {
            Weapon::ALL[(self.wanted as i8 + steps * step).rem_euclid(count) as usize]
        });
        let mut choices = command.weapon.into_iter().chain(others);
        self.wanted = choices.find(|&it| owned[it]).unwrap_or(self.wanted);

        let ease = |[_, now]: [f32; 2], rises: bool, seconds: f32| {
            [now, (now + if rises { TICK } else { -TICK } / seconds).clamp(0.0, 1.0)]
        };
        self.lowered = ease(self.lowered, self.wanted != self.held, STOW_SECONDS);
        if self.lowered[1] == 1.0 && self.held != self.wanted {
            self.stowed_waits[self.held] = self.wait;
            let specs = self.wanted.specs();
            (self.held, self.wait, self.scope) =
                (self.wanted, self.stowed_waits[self.wanted], [0.0; 2]);
            (self.full_wait, self.is_reloading) = (specs.reload_seconds, true);
        }
        let aims = command.aim && self.held.specs().zoom > 1.0 && self.lowered[1] == 0.0;
        self.scope =
            ease(self.scope, aims && !(self.is_reloading && self.wait > 0.0), SCOPE_SECONDS);
    }

    /// Whether the trigger has just been pressed.
    pub(super) fn is_new_press(&self, held: bool) -> bool {
        held && !self.trigger_held
    }

    /// Whether the weapon goes off in this tick. A press just before it is loaded is not lost.
    pub(super) fn pull_trigger(&mut self, held: bool) -> bool {
        self.shot_queued |= self.is_new_press(held) && self.wait <= EARLY_PRESS_SECONDS;
        self.trigger_held = held;
        let is_ready = self.wait == 0.0 && self.lowered[1] == 0.0;
        let fires = is_ready && (held || self.shot_queued);
        self.shot_queued &= !is_ready;
        fires
    }

    /// Starts the wait after a shot that leaves this many.
    pub(super) fn recover(&mut self, left: u8) {
        let specs = self.held.specs();
        self.is_reloading = left.is_multiple_of(specs.magazine);
        self.full_wait = if self.is_reloading { specs.reload_seconds } else { specs.seconds };
        self.wait = self.full_wait;
    }
}
