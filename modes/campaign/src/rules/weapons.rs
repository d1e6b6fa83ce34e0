//! The player's use of weapons, mines and dynamite.

use super::state::LevelState;
use super::tuning::*;
use super::{Command, Dynamite, Event, Mine, Player, Rocket, Shot, Team, Warhead, Weapon};
use glam::Vec3;
use sim::body::Body;
use sim::{World, angle};

/// In metres: the launcher's mouth is this far right of the eye, and this far below it.
const SHOULDER: f32 = 0.16;
/// In metres. A missile crosses the line of sight at what it is aimed at, or this far off.
const FARTHEST_AIM: f32 = 60.0;
/// In metres. A charge tossed from any higher would block the view.
const HAND_HEIGHT: f32 = 0.6;

impl LevelState {
    pub fn use_weapons(&mut self, command: &Command) {
        if self.player.guiding.is_some() {
            return self.guide(command);
        }
        if self.player.hands.pull_trigger(command.fire) && self.player.is_alive() {
            self.fire();
        }
        let Player { body, yaw, .. } = self.player;
        let tossed = Body::thrown(
            body.position + Vec3::Y * HAND_HEIGHT,
            angle::heading(yaw) * TOSS_SPEED + body.velocity / 2.0,
        );
        if command.lay_mine && self.player.mines > 0 {
            self.player.mines -= 1;
            self.uses.mines += 1;
            self.ordnance.lay(Mine::new(self.ids.issue(), Team::Player, tossed), &mut self.events);
        }
        if command.lay_dynamite && self.player.dynamite > 0 {
            self.player.dynamite -= 1;
            self.uses.dynamite += 1;
            let id = self.ids.issue();
            self.ordnance.dynamite.push(Dynamite { id, body: tossed, yaw, fuse: FUSE_SECONDS });
            self.events.push(Event::DynamiteLit { position: tossed.position });
        }
    }

    fn fire(&mut self) {
        let Player { hands, ammo, owns, .. } = &mut self.player;
        let (weapon, specs) = (hands.held, hands.held.specs());
        if ammo[weapon] == 0 {
            (hands.wait, hands.full_wait, hands.is_reloading) =
                (RELOAD_SECONDS, RELOAD_SECONDS, false);
            // Nobody is handed a charge or a guided missile unasked.
            let mut others = Weapon::ALL.into_iter().take(Weapon::StickyCharge as usize);
            hands.wanted = others.find(|&it| owns[it] && ammo[it] > 0).unwrap_or(Weapon::Launcher);
            return self.events.push(Event::OutOfAmmo(weapon));
        }
        ammo[weapon] -= 1;
        hands.recover(ammo[weapon]);
        self.stats.shots += 1;
        self.uses.shots[weapon] += 1;

        let scatter = specs.scatter * (1.0 - hands.scope[1]);
        let [yaw, pitch] = [self.player.yaw, self.player.pitch]
            .map(|it| if scatter > 0.0 { it + self.rng.spread(scatter) } else { it });
        let (position, direction) = self.line_of_fire(specs.shot, yaw, pitch);
        let warhead = Warhead::new(Player::ID, specs.shot, specs.blast);
        let rocket = Rocket::new(self.ids.issue(), position, direction, specs.speed, warhead);
        self.player.guiding = (specs.shot == Shot::Guided).then_some(rocket.id);
        self.ordnance.launch(rocket, &mut self.events);
        if specs.shot != Shot::Charge {
            self.make_noise(self.player.eye());
        }
    }

    /// Where a shot starts, and its direction. A missile leaves from the shoulder, and all else from the eye.
    fn line_of_fire(&self, shot: Shot, yaw: f32, pitch: f32) -> (Vec3, Vec3) {
        let (eye, sight) = (self.player.eye(), angle::direction(yaw, pitch));
        if shot != Shot::Rocket {
            return (eye, sight);
        }
        let depth =
            self.world.trace_ray(eye, sight, FARTHEST_AIM).map_or(FARTHEST_AIM, |hit| hit.distance);
        let target = eye + sight * (depth - SHOULDER).max(SHOULDER);
        let shoulder = eye + (angle::right_of(angle::heading(yaw)) - Vec3::Y) * SHOULDER;
        // A corner that the crosshair clears must not catch the missile.
        let position = if self.world.sees(shoulder, target) { shoulder } else { eye };
        (position, (target - position).normalize_or(sight))
    }

    /// The missile flies where the player looks, until it strikes or they set it off.
    fn guide(&mut self, command: &Command) {
        let player = &mut self.player;
        let is_given_up = player.hands.is_new_press(command.fire) || !player.is_alive();
        player.hands.pull_trigger(command.fire);
        match self.ordnance.rockets.iter_mut().find(|it| Some(it.id) == player.guiding) {
            Some(missile) => {
                missile.direction = angle::direction(command.yaw, command.pitch);
                missile.payload.is_spent = is_given_up;
                player.hands.wait = player.hands.full_wait;
            }
            None => {
                player.guiding = None;
                self.events.push(Event::GuidanceEnded);
            }
        }
    }
}
