//! The middle of the picture: the crosshair, the hit marker and the side that harm came from.

use crate::rules::tuning::RELOAD_SECONDS;
use crate::rules::{Campaign, Event, Player};
use glam::Vec2;
use sim::{Simulation, TICK};
use ui::canvas::{Canvas, Rect};
use ui::kit::Sight;
use ui::palette::{AMBER, BLACK, HOSTILE, TEXT, WHITE};
use ui::wounds::Wounds;
use ui::{Status, panel};

const HIT_SECONDS: f32 = 0.4;

#[derive(Default)]
pub struct Sights {
    hit_seconds: f32,
    killed: bool,
    wounds: Wounds,
}

impl Sights {
    pub fn tick(&mut self, game: &Campaign) {
        self.hit_seconds = (self.hit_seconds - TICK).max(0.0);
        self.wounds.tick();
        let mut hit = None;
        for event in game.events() {
            match *event {
                Event::Spawned { .. } => *self = Self::default(),
                Event::TankHurt { by_player: true, id, .. } => {
                    (self.hit_seconds, self.killed, hit) = (HIT_SECONDS, false, Some(id));
                }
                Event::TankDestroyed { id, .. } if hit == Some(id) => self.killed = true,
                Event::PlayerHurt { damage, from } => {
                    self.wounds.add(from - game.player().body.position, damage);
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, player: &Player, status: &Status) {
        let middle = canvas.size / 2.0;
        self.wounds.draw(canvas, middle, panel::top(canvas), status);
        canvas.faded(1.0 - 4.0 * player.periscope_lift_at(status.params.fraction), |canvas| {
            crosshair(canvas, middle, player);
        });
        canvas.faded(2.0 * self.hit_seconds / HIT_SECONDS, |canvas| {
            let colour = if self.killed { AMBER } else { WHITE };
            canvas.sprite(&canvas.sheets.sights, Sight::Hit as u32, middle, colour);
        });
    }
}

fn crosshair(canvas: &mut Canvas, middle: Vec2, player: &Player) {
    let colour = match (player.missiles, player.reload > 0.0) {
        (0, _) => HOSTILE,
        (_, true) => TEXT.with_w(0.85),
        (_, false) => WHITE,
    };
    canvas.sprite(&canvas.sheets.sights, Sight::Crosshair as u32, middle, colour);
    if player.reload > 0.0 && player.missiles > 0 {
        let track = Rect::new(middle.x - 6.0, middle.y + 10.0, 12.0, 1.0);
        canvas.fill(track, BLACK.with_w(0.45));
        canvas.fill(track.slice(0.0, 1.0 - player.reload / RELOAD_SECONDS), AMBER.with_w(0.9));
    }
}
