//! Keeps tanks out of one another, and out of the player.

use super::state::LevelState;
use super::{Behaviour, Tank};
use glam::Vec3;
use sim::World;

/// A push can drive a tank into a third one or be undone by a wall, so pushing is repeated.
const ROUNDS: usize = 8;
/// In metres. A charging tank goes off this near the player.
const RAMMING_GAP: f32 = 0.4;

impl LevelState {
    pub fn separate(&mut self) {
        for _ in 0..ROUNDS {
            // Both must run each round.
            if !(self.separate_player() | self.separate_tanks()) {
                break;
            }
        }
    }

    /// Tells whether any two touched.
    fn separate_tanks(&mut self) -> bool {
        let mut touched = false;
        for second in 1..self.tanks.len() {
            let (earlier, later) = self.tanks.split_at_mut(second);
            let b = &mut later[0];
            for a in earlier {
                if !a.could_touch(b.body.position) {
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
        for tank in &mut self.tanks {
            if !tank.could_touch(self.player.body.position) {
                continue;
            }
            let Some((away, depth)) = self.player.hull().overlap(&tank.hull(), RAMMING_GAP) else {
                continue;
            };
            if tank.behaviour == Behaviour::Suicide && alive {
                (tank.health, tank.has_rammed) = (0.0, true);
            }
            if depth > 0.0 {
                touched = true;
                let (params, body) = (self.player.body_params(), &mut self.player.body);
                let before = body.position;
                body.velocity += away * (-body.velocity.dot(away)).max(0.0);
                body.nudge(&self.world, &params, away * depth);
                // A player with their back to a wall stops the tank.
                if body.grounded {
                    let moved = (body.position - before).dot(away);
                    tank.push_along(&self.world, -away, depth - moved);
                }
            }
        }
        touched
    }
}

impl Tank {
    /// A quick test that rules out hulls centred too far away to matter.
    fn could_touch(&self, position: Vec3) -> bool {
        let longest = super::TankKind::Commander.size().z;
        (self.body.position - position).with_y(0.0).length_squared() < longest * longest
    }

    /// Pushes it along a unit vector, and returns how far it went.
    fn push_along(&mut self, world: &dyn World, direction: Vec3, distance: f32) -> f32 {
        let before = self.body.position;
        self.body.nudge(world, &self.body_params(), direction * distance.max(0.0));
        (self.body.position - before).dot(direction)
    }
}
