//! The sounds of the player's body and gear that no event announces.

use crate::rules::tuning::RUN_SPEED;
use crate::rules::{Hands, Player, Weapon};
use audio::{Effect, Footsteps, Soundscape, Source};
use sim::TICK;

/// In metres from one footfall to the next.
const STRIDE: f32 = 2.4;
/// Below this much health, the heart is heard.
const FAINT_HEALTH: f32 = 25.0;
const KEY: u32 = Player::ID.0;

/// How things stood a tick ago.
#[derive(Default)]
pub struct PlayerSound {
    footsteps: Footsteps,
    hands: Hands,
    periscope_raised: bool,
}

impl PlayerSound {
    pub fn tick(&mut self, player: &Player, scape: &mut Soundscape) {
        if !player.is_alive() {
            *self = Self::default();
            return;
        }
        self.walk(player, scape);
        self.handle_gear(player, scape);
        if player.health < FAINT_HEALTH {
            let danger = 1.0 - player.health / FAINT_HEALTH;
            let heart = Source::OWN.pitch(1.0 + 0.4 * danger).volume(0.6 + 0.4 * danger);
            scape.hold(KEY, Effect::Heartbeat, heart);
        }
    }

    fn walk(&mut self, player: &Player, scape: &mut Soundscape) {
        let speed = if player.body.grounded { player.body.velocity.length() } else { 0.0 };
        if let Some(step) = self.footsteps.walk(speed * TICK, STRIDE) {
            scape.play(step, Source::OWN.volume((speed / RUN_SPEED).min(1.0)));
        }
    }

    fn handle_gear(&mut self, player: &Player, scape: &mut Soundscape) {
        let Hands { held, wait, is_reloading, .. } = player.hands;
        // Each starts with this long to go, so that its last click means "ready".
        let working = match (held, is_reloading) {
            (Weapon::MachineGun | Weapon::Rifle, true) => Some((Effect::Magazine, 1.25)),
            (Weapon::Rifle, false) => Some((Effect::RifleBolt, 0.85)),
            (Weapon::Launcher | Weapon::GuidedMissile, _) => Some((Effect::Reload, 0.36)),
            (Weapon::MachineGun | Weapon::StickyCharge, _) => None,
        };
        match working {
            _ if held != self.hands.held => scape.play(Effect::Draw, Source::OWN),
            Some((effect, seconds))
                if wait <= seconds && self.hands.wait > seconds && player.ammo[held] > 0 =>
            {
                scape.play(effect, Source::OWN)
            }
            _ => {}
        }
        let raised = player.periscope.is_some_and(|periscope| periscope.raised);
        if raised != self.periscope_raised {
            scape.play(Effect::Periscope, Source::OWN.pitch(if raised { 1.0 } else { 0.85 }));
        }
        (self.hands, self.periscope_raised) = (player.hands, raised);

        if let Some(thrust) = player.jetpack.map(|pack| pack.thrust).filter(|&thrust| thrust != 0.0)
        {
            let source = Source::OWN.pitch(0.9 + 0.15 * thrust).volume(thrust.abs());
            scape.hold(KEY, Effect::Jet, source);
        }
    }
}
