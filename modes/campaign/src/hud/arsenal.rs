//! The list of weapons, which shows for a moment at the right whenever the player changes theirs.

use super::wording::{self, Keys};
use crate::rules::{Player, Weapon};
use glam::vec2;
use sim::count_down;
use ui::palette::{AMBER, BLACK, RED, TEXT, WHITE};
use ui::{Canvas, ICON_SIDE, Key, MARGIN, Rect, Size, panel};

const SHOWN_SECONDS: f32 = 1.6;
const FADE_SECONDS: f32 = 0.3;
const WIDTH: f32 = 44.0;
const PITCH: f32 = ICON_SIDE + 2.0;

#[derive(Default)]
pub struct WeaponList {
    seconds_left: f32,
}

impl WeaponList {
    pub fn tick(&mut self, player: &Player) {
        count_down(&mut self.seconds_left);
        if player.hands.wanted != player.hands.held {
            self.seconds_left = SHOWN_SECONDS;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, player: &Player, keys: &Keys) {
        let owned = Weapon::ALL.into_iter().rev().filter(|&it| player.owns[it]);
        canvas.faded(self.seconds_left / FADE_SECONDS, |canvas| {
            for (row, weapon) in (1..).zip(owned) {
                let top = panel::top(canvas) - 3.0 * PITCH - PITCH * row as f32;
                let (cell, is_wanted) = (
                    Rect::new(canvas.size.x - MARGIN - WIDTH, top, WIDTH, PITCH - 1.0),
                    weapon == player.hands.wanted,
                );
                let ((icon, name, _), y) = (wording::weapon(weapon), cell.centre().y);
                canvas.fill(cell, if is_wanted { AMBER.with_w(0.45) } else { BLACK.with_w(0.5) });
                canvas.icon(icon, vec2(cell.min.x + 1.0 + ICON_SIDE / 2.0, y), WHITE);
                canvas.text(
                    Size::Body.right(if player.ammo[weapon] == 0 { RED } else { TEXT }),
                    vec2(cell.max.x - 2.0, y),
                    player.ammo[weapon],
                );
                let key = Key(&keys.weapons[weapon as usize]);
                let label = format_args!(
                    "{}{}{key}",
                    if is_wanted { name } else { "" },
                    if is_wanted { "  " } else { "" }
                );
                let width = canvas.text_width(Size::Body, label) + 6.0;
                canvas.fill(
                    Rect::new(cell.min.x - width, top, width, cell.size().y),
                    BLACK.with_w(0.5),
                );
                canvas.text(Size::Body.right(TEXT), vec2(cell.min.x - 3.0, y), label);
            }
        });
    }
}
