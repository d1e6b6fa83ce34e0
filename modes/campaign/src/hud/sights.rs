//! The middle of the picture: the crosshair, the hit marker and the direction of damage.

use crate::rules::{Campaign, Event, Hands, Player};
use glam::Vec2;
use sim::Simulation;
use ui::palette::{AMBER, BLACK, HOSTILE, TEXT, WHITE};
use ui::{Canvas, DamageIndicator, HitMarker, Rect, Sight, Status, panel};

const HIT_SECONDS: f32 = 0.4;

#[derive(Default)]
pub struct Sights {
    hit: HitMarker,
    killed: bool,
    damage: DamageIndicator,
}

impl Sights {
    pub fn tick(&mut self, game: &Campaign) {
        self.hit.tick();
        self.damage.tick();
        let mut hit = None;
        for event in game.events() {
            match *event {
                Event::Spawned { .. } => *self = Self::default(),
                Event::EnemyHurt { by_player: true, id, .. } => {
                    self.hit.show_for(HIT_SECONDS);
                    (self.killed, hit) = (false, Some(id));
                }
                Event::EnemyDestroyed { id, .. } if hit == Some(id) => self.killed = true,
                Event::PlayerHurt { damage, from } => {
                    self.damage.add(from - game.player().body.position, damage);
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, player: &Player, status: &Status) {
        let middle = canvas.size / 2.0;
        self.damage.draw(canvas, middle, panel::top(canvas), status);
        canvas.faded(1.0 - 4.0 * player.periscope_lift_at(status.params.fraction), |canvas| {
            crosshair(canvas, middle, player);
        });
        self.hit.draw(canvas, middle, if self.killed { AMBER } else { WHITE });
    }
}

fn crosshair(canvas: &mut Canvas, middle: Vec2, player: &Player) {
    let Hands { held, wait, full_wait, is_reloading, .. } = player.hands;
    let is_waiting = wait > 0.0 && (is_reloading || full_wait > HIT_SECONDS);
    let colour = match (player.ammo[held], is_waiting) {
        (0, _) => HOSTILE,
        (_, true) => TEXT.with_w(0.85),
        (_, false) => WHITE,
    };
    canvas.sight(Sight::Crosshair, middle, colour);
    if is_waiting && player.ammo[held] > 0 && player.guiding.is_none() {
        let track = Rect::new(middle.x - 6.0, middle.y + 10.0, 12.0, 1.0);
        canvas.fill(track, BLACK.with_w(0.45));
        canvas.fill(track.slice(0.0, 1.0 - wait / full_wait), AMBER.with_w(0.9));
    }
}
