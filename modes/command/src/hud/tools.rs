//! The row of small buttons: attack-move, the rally point, structures and upgrades.

use super::console::keycap;
use super::layout::Widget;
use super::state::HudState;
use crate::rules::tuning::{RESEARCH_SECONDS, UPGRADE_COSTS};
use crate::rules::{Purchase, SiteKind, Upgrade};
use glam::vec2;
use ui::palette::{AMBER, GREEN, MUTED, WHITE};
use ui::panel::{bar, lamps};
use ui::{Canvas, Rect, ScaledSheet};

/// All but research wait for a click on a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    AttackMove,
    Rally,
    Construct(SiteKind),
    Research(Upgrade),
}

impl Tool {
    /// In the order of the cells of `command/tools.png`.
    pub const ALL: [Self; 7] = [
        Self::AttackMove,
        Self::Rally,
        Self::Construct(SiteKind::Turret),
        Self::Construct(SiteKind::RepairPad),
        Self::Research(Upgrade::Guns),
        Self::Research(Upgrade::Armour),
        Self::Research(Upgrade::Oil),
    ];

    pub fn index(self) -> usize {
        Self::ALL.iter().position(|&tool| tool == self).unwrap_or(0)
    }

    pub fn purchase(self) -> Option<Purchase> {
        match self {
            Self::AttackMove | Self::Rally => None,
            Self::Construct(kind) => Some(kind.into()),
            Self::Research(upgrade) => Some(upgrade.into()),
        }
    }
}

pub fn draw(canvas: &mut Canvas, state: &HudState, signs: &ScaledSheet) {
    let (war, seat) = (state.war, state.seat);
    for (cell, tool) in (0..).zip(Tool::ALL) {
        let rect = state.layout.rect(Widget::Tool(tool));
        keycap(canvas, state, Widget::Tool(tool), state.armed == Some(tool));
        let is_refused = tool.purchase().is_some_and(|it| war.refusal(seat, it).is_some());
        let ink = if is_refused { (MUTED * 0.7).with_w(1.0) } else { WHITE };
        let rise = if tool.purchase().is_some() { 1.5 } else { 0.0 };
        canvas.sprite(signs, cell, rect.centre() - vec2(0.0, rise), ink);

        let strip = Rect::new(rect.min.x + 2.0, rect.max.y - 3.0, rect.size().x - 3.0, 2.0);
        match (tool, war.research(seat).running) {
            (Tool::Research(upgrade), Some((running, seconds))) if running == upgrade => {
                bar(canvas, strip, 1.0 - f32::from(seconds) / f32::from(RESEARCH_SECONDS), AMBER)
            }
            (Tool::Research(upgrade), _) => {
                let level = war.research(seat).level(upgrade).into();
                lamps(canvas, strip, level, UPGRADE_COSTS.len() as u32, GREEN)
            }
            (Tool::Construct(kind), _) => bar(
                canvas,
                strip,
                war.structures(seat, kind) as f32 / kind.specs().limit as f32,
                GREEN,
            ),
            _ => {}
        }
    }
}
