//! Keeps enemies out of one another, and the player out of them and their wrecks.

use super::state::LevelState;
use super::{Behaviour, Enemy, Player};
use glam::Vec3;
use sim::World;
use sim::hull::Hull;

/// A push can drive a tank into a third one or be undone by a wall, so pushing is repeated.
const ROUNDS: usize = 16;
/// In metres. A charging tank goes off this near the player.
const RAMMING_GAP: f32 = 0.4;

impl LevelState {
    pub fn separate(&mut self) {
        for _ in 0..ROUNDS {
            // Both must run each round.
            if !(self.separate_player() | self.separate_enemies()) {
                break;
            }
        }
    }

    /// Tells whether any two touched.
    fn separate_enemies(&mut self) -> bool {
        let mut touched = false;
        for second in 1..self.enemies.len() {
            let (earlier, later) = self.enemies.split_at_mut(second);
            let b = &mut later[0];
            for a in earlier {
                if !(a.is_movable() || b.is_movable()) || !a.could_touch(&b.hull()) {
                    continue;
                }
                let Some((away, depth)) = a.hull().overlap(&b.hull(), 0.0) else { continue };
                touched = true;
                let (mass_a, mass_b) = (a.kind.specs().mass, b.kind.specs().mass);
                let share = mass_b / (mass_a + mass_b);
                let closing = (b.body.velocity - a.body.velocity).dot(away).max(0.0);
                a.body.velocity += away * (closing * share);
                b.body.velocity -= away * (closing * (1.0 - share));
                // If a wall stops one of them, the other moves the rest of the way.
                let moved = a.push_along(&self.world, away, depth * share);
                let moved = moved + b.push_along(&self.world, -away, depth - moved);
                a.push_along(&self.world, away, depth - moved);
            }
        }
        touched
    }

    fn separate_player(&mut self) -> bool {
        let mut touched = false;
        let alive = self.player.is_alive();
        for enemy in &mut self.enemies {
            if !enemy.could_touch(&self.player.hull()) {
                continue;
            }
            let Some((away, depth)) = self.player.hull().overlap(&enemy.hull(), RAMMING_GAP) else {
                continue;
            };
            if enemy.behaviour == Behaviour::Suicide && alive {
                (enemy.health, enemy.has_rammed) = (0.0, true);
            }
            if depth > 0.0 {
                touched = true;
                let moved = self.player.push_along(&self.world, away, depth);
                // A player with their back to a wall stops the tank.
                if self.player.body.grounded {
                    enemy.push_along(&self.world, -away, depth - moved);
                }
            }
        }
        for wreck in &self.wrecks {
            if let Some((away, depth)) = self.player.hull().overlap(&wreck.hull(), 0.0) {
                self.player.push_along(&self.world, away, depth);
            }
        }
        touched
    }
}

impl Player {
    /// Pushes them along a unit vector, and returns how far they went.
    fn push_along(&mut self, world: &dyn World, direction: Vec3, distance: f32) -> f32 {
        let (params, before) = (self.body_params(), self.body.position);
        self.body.velocity += direction * (-self.body.velocity.dot(direction)).max(0.0);
        self.body.nudge(world, &params, direction * distance);
        (self.body.position - before).dot(direction)
    }
}

impl Enemy {
    /// A quick test that rules out hulls centred too far away to matter.
    pub(super) fn could_touch(&self, hull: &Hull) -> bool {
        hull.is_near(self.body.position, self.kind.size().z / 2.0 + RAMMING_GAP)
    }

    /// Pushes it along a unit vector, and returns how far it went.
    pub(super) fn push_along(&mut self, world: &dyn World, direction: Vec3, distance: f32) -> f32 {
        let before = self.body.position;
        if self.is_movable() {
            self.body.nudge(world, &self.body_params(), direction * distance.max(0.0));
        }
        (self.body.position - before).dot(direction)
    }
}
