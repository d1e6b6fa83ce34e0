//! Acts a take out, one tick at a time.

use super::set::{self, place};
use super::take::{Role, Shooter, Take};
use crate::rules::{Behaviour, Campaign, ExplosionKind, Player, Puppets};
use glam::{FloatExt, Vec3};
use sim::terrain::ease;
use sim::{Id, angle};

/// In metres. A burst of this radius or more looks and sounds like the end of a tank.
const LARGE_BURST: f32 = 6.0;

pub struct Troupe {
    puppets: Puppets,
    /// For each of the take's tanks, and for each of its missiles that is in the air.
    tanks: Vec<Id>,
    missiles: Vec<Option<Id>>,
    /// The last one acted. The take's first is 0, and those of a rehearsal are below that.
    tick: i32,
}

impl Troupe {
    pub fn new(level: u8) -> Self {
        let puppets = Puppets::new(set::build(), level);
        Self { puppets, tanks: Vec::with_capacity(16), missiles: Vec::with_capacity(16), tick: 0 }
    }

    pub fn game(&self) -> &Campaign {
        self.puppets.game()
    }

    pub fn tick(&self) -> i32 {
        self.tick
    }

    /// Puts everyone in place, to begin `rehearsal` ticks ahead of the take.
    pub fn cast(&mut self, take: &Take, rehearsal: i32) {
        self.tick = -rehearsal - 1;
        self.puppets.cut(place(take.eye.at(0.0)));
        self.tanks.clear();
        for role in take.tanks {
            let (position, yaw) = stand(role, 0.0);
            self.tanks.push(self.puppets.add_tank(role.kind, position, yaw).id);
        }
        self.missiles.clear();
        self.missiles.resize(take.missiles.len(), None);
    }

    pub fn act(&mut self, take: &Take) {
        self.tick += 1;
        let (tick, now) = (self.tick, take.time_of(self.tick));
        let due = |time| take.is_due(time, tick);
        let progress = now.max(0.0) / take.seconds;
        let puppets = &mut self.puppets;
        puppets.next_tick();
        let eye = take.eye.at(progress);
        puppets.move_eye(place(eye), angle::yaw_of(take.focus.at(progress) - eye));

        for (role, &id) in take.tanks.iter().zip(&self.tanks) {
            let (position, yaw) = stand(role, progress);
            let traverse = role.traverse[0].lerp(role.traverse[1], ease(0.0, 0.8, progress));
            if let Some(tank) = puppets.drive(id, position, yaw, traverse) {
                // A tank that evades has its searchlight off.
                tank.behaviour = if now < role.wakes { Behaviour::Evade } else { role.mood };
                let winding = role.winds_up.filter(|&[_, ready]| now < ready);
                tank.wind_up = winding.map_or(0.0, |[from, ready]| ease(from, ready, now));
            }
            if role.dies.is_some_and(due) {
                puppets.destroy(id);
            }
        }

        puppets.fly_rockets();
        for (flight, missile) in take.missiles.iter().zip(&mut self.missiles) {
            let [leaves, arrives] = flight.times;
            if due(leaves) {
                let shooter = match flight.shooter {
                    Shooter::Player => Some(Player::ID),
                    Shooter::Tank(index) => Some(self.tanks[index]),
                    Shooter::Unseen => None,
                };
                let velocity = (flight.to - flight.from) / ((arrives - leaves) * take.pace);
                *missile = Some(puppets.launch(shooter, place(flight.from), velocity));
            }
            if let Some(id) = missile.take_if(|_| arrives < take.time_of(tick - 1)) {
                puppets.remove_rocket(id);
            }
        }
        for burst in take.bursts.iter().filter(|burst| due(burst.time)) {
            let large = burst.radius >= LARGE_BURST;
            let kind = if large { ExplosionKind::Tank } else { ExplosionKind::Rocket };
            puppets.explode(kind, place(burst.place), burst.radius);
        }
    }
}

/// A tank's place and yaw.
fn stand(role: &Role, progress: f32) -> (Vec3, f32) {
    (place(role.path.at(progress)), role.path.yaw_at(progress).unwrap_or(role.yaw))
}
