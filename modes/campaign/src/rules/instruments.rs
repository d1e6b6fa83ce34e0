//! What the radar and the bearing indicator show.

use super::tuning::{EXPOSED_TANKS, RADAR_RANGE};
use super::{Campaign, Enemy, Item};
use glam::Vec3;
use sim::angle;

/// Something that the radar shows.
#[derive(Clone, Copy, Debug)]
pub enum Contact<'a> {
    Enemy(&'a Enemy),
    Item(&'a Item),
}

impl Contact<'_> {
    pub fn position(&self) -> Vec3 {
        match self {
            Contact::Enemy(enemy) => enemy.body.position,
            Contact::Item(item) => item.position,
        }
    }
}

impl Campaign {
    /// Power-ups and then tanks within [`RADAR_RANGE`]; nothing without a radar.
    pub fn radar_contacts(&self) -> impl Iterator<Item = Contact<'_>> {
        let player = self.player();
        let contacts = self.items().iter().map(Contact::Item).chain(
            self.enemies()
                .iter()
                .filter(|it| it.boss.is_none() && it.kind != super::EnemyKind::Fuel)
                .map(Contact::Enemy),
        );
        contacts.filter(|contact| {
            player.has_radar
                && (contact.position() - player.body.position).with_y(0.0).length_squared()
                    <= RADAR_RANGE * RADAR_RANGE
        })
    }

    /// The yaw from the player to each of the last two tanks in the maze, and to a boss.
    pub fn bearings(&self) -> impl Iterator<Item = f32> {
        let exposed = |enemy: &&Enemy| {
            self.maze().is_some() && self.enemies().len() <= EXPOSED_TANKS
                || enemy.kind.is_boss() && !enemy.is_guarding()
        };
        self.enemies()
            .iter()
            .filter(exposed)
            .map(|enemy| angle::yaw_of(enemy.body.position - self.player().body.position))
    }
}
