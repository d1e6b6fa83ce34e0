//! What the control panel shows.

use super::wording;
use crate::rules::tuning::{MAX_DYNAMITE, MAX_HEALTH, MAX_MINES};
use crate::rules::{Campaign, Event, ItemKind, Player};
use glam::{Vec4, vec2};
use sim::{LevelGame, Simulation, TICK};
use ui::palette::{AMBER, BLUE, GREEN, MUTED, RED, TEXT, UNLIT, WHITE};
use ui::panel::{self, bar, lamps, strip};
use ui::{Canvas, ICON_SIDE, Icon, Rect, Size};

/// Captions and least widths, which fill the narrowest picture.
const BAYS: [(&str, f32); 7] = [
    ("HEALTH", 50.0),
    ("AMMO", 51.0),
    ("MINES", 33.0),
    ("DYNAMITE", 33.0),
    ("GEAR", 59.0),
    ("TANKS", 40.0),
    ("SCORE", 54.0),
];
const LOW_HEALTH: f32 = 25.0;
/// As a share of what can be carried.
const LOW_AMMO: f32 = 0.17;
const LOW_FUEL: f32 = 0.25;
const GLOW_SECONDS: f32 = 0.6;
/// How fast the mark of lost health leaves the health bar, in points a second.
const LOSS_FADE: f32 = 30.0;
/// The tint of an icon for something that the player lacks.
const ABSENT: Vec4 = Vec4::new(0.6, 0.66, 0.62, 0.3);

#[derive(Default)]
pub struct Gauges {
    /// Seconds for which each bay still glows after a change.
    glow: [f32; BAYS.len()],
    /// Follows the player's health down slowly.
    recent_health: f32,
}

impl Gauges {
    pub fn tick(&mut self, game: &Campaign) {
        self.recent_health = (self.recent_health - LOSS_FADE * TICK).max(game.player().health);
        self.glow = self.glow.map(|seconds| (seconds - TICK).max(0.0));
        let [health, ammo, mines, dynamite, gear, tanks, _] = &mut self.glow;
        for event in game.events() {
            *match event {
                Event::PickedUp { kind: ItemKind::FirstAid(_), .. } => &mut *health,
                Event::PickedUp { kind: ItemKind::Ammo(_) | ItemKind::Weapon(_), .. }
                | Event::OutOfAmmo(_) => ammo,
                Event::PickedUp { kind: ItemKind::Mine, .. } => mines,
                Event::PickedUp { kind: ItemKind::Dynamite, .. } => dynamite,
                Event::PickedUp { .. } => gear,
                Event::EnemyDestroyed { .. } => tanks,
                _ => continue,
            } = GLOW_SECONDS;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, game: &Campaign) {
        let is_maze = game.maze().is_some();
        let bays = panel::bays(
            canvas,
            BAYS.map(|it| if it.0 == "TANKS" && !is_maze { ("KILLS", it.1) } else { it }),
        );
        for (bay, seconds) in bays.iter().zip(self.glow).filter(|(_, seconds)| *seconds > 0.0) {
            let display = bay.padded(1.5, 0.5);
            canvas.fill(display, AMBER.with_w(0.45 * seconds / GLOW_SECONDS));
        }
        let [health, ammo, mines, dynamite, gear, tanks, score] = bays;
        let player = game.player();
        self.health(canvas, health, player);
        let held = player.hands.wanted;
        let rounds = [player.ammo[held], held.specs().capacity];
        let warning =
            if f32::from(rounds[0]) <= LOW_AMMO * f32::from(rounds[1]) { RED } else { AMBER };
        stock(canvas, ammo, wording::weapon(held).0, rounds, warning);
        let carried = |count| if count == 0 { UNLIT * 1.6 } else { AMBER }.with_w(1.0);
        stock(canvas, mines, Icon::Mine, [player.mines, MAX_MINES], carried(player.mines));
        let bundles = player.dynamite;
        stock(canvas, dynamite, Icon::Dynamite, [bundles, MAX_DYNAMITE], carried(bundles));
        equipment(canvas, gear, player);
        let (left, kills) = (game.enemies_left(), game.stats().kills);
        counter(canvas, tanks, Icon::Tank, if is_maze { left } else { kills }, TEXT);
        if is_maze {
            lamps(canvas, strip(tanks), left, left + kills, RED);
        }
        level_and_score(canvas, score, game);
    }

    fn health(&self, canvas: &mut Canvas, bay: Rect, player: &Player) {
        let colour = match player.health {
            _ if player.shield > 0.0 => BLUE,
            ..=LOW_HEALTH => RED,
            health if health <= 2.0 * LOW_HEALTH => AMBER,
            _ => GREEN,
        };
        // Rounding up keeps a living player from reading zero.
        counter(canvas, bay, Icon::FirstAid, player.health.ceil() as u32, colour);
        let share = player.health / MAX_HEALTH;
        bar(canvas, strip(bay), share, colour);
        canvas.fill(strip(bay).slice(share, self.recent_health / MAX_HEALTH), WHITE);
    }
}

fn counter(canvas: &mut Canvas, bay: Rect, icon: Icon, count: u32, colour: Vec4) {
    let tint = if count == 0 { ABSENT } else { WHITE };
    panel::counter(canvas, bay, (icon, tint), count, colour);
}

fn stock(canvas: &mut Canvas, bay: Rect, icon: Icon, [count, most]: [u8; 2], colour: Vec4) {
    counter(canvas, bay, icon, count.into(), colour);
    lamps(canvas, strip(bay), count.into(), most.into(), colour);
}

fn equipment(canvas: &mut Canvas, bay: Rect, player: &Player) {
    let slots = [
        (Icon::Map, player.has_map),
        (Icon::Radar, player.has_radar),
        (Icon::Periscope, player.periscope.is_some()),
        (Icon::Jetpack, player.jetpack.is_some()),
    ];
    for (index, (icon, held)) in slots.into_iter().enumerate() {
        let x = bay.min.x + bay.size().x * (index as f32 + 0.5) / slots.len() as f32;
        canvas.icon(icon, vec2(x, bay.min.y + ICON_SIDE / 2.0), if held { WHITE } else { ABSENT });
    }
    let fuel = player.jetpack.map_or(0.0, |pack| pack.fuel);
    bar(canvas, strip(bay), fuel, if fuel < LOW_FUEL { RED } else { BLUE });
}

/// The level and its time, over the score and the lives, or the secrets found.
fn level_and_score(canvas: &mut Canvas, bay: Rect, game: &Campaign) {
    let (upper, lower) = (bay.min.y + 3.5, bay.max.y - 3.5);
    let (seconds, place) = (game.stats().seconds(), vec2(bay.min.x, upper));
    canvas.text(
        Size::Body.right(if seconds > game.par_seconds() { MUTED } else { TEXT }),
        vec2(bay.max.x, upper),
        ui::clock(seconds as u32),
    );
    if game.maze().is_some() || game.is_mission() {
        canvas.text(Size::Body.left(MUTED), place, format_args!("L{}", game.level()));
    }
    match game.mechanisms().map(map::Mechanisms::secrets) {
        Some([found, all]) => lamps(
            canvas,
            Rect::new(bay.min.x, lower - 1.5, 13.0, 3.0),
            found as u32,
            all as u32,
            GREEN,
        ),
        None => {
            canvas.icon(Icon::Life, vec2(bay.min.x + 3.0, lower), WHITE);
            canvas.text(Size::Body.left(TEXT), vec2(bay.min.x + 8.0, lower), game.lives());
        }
    }
    let colour = if game.cheated() { MUTED } else { AMBER };
    let score = format_args!("{:05}", game.score());
    canvas.text(Size::Body.right(colour), vec2(bay.max.x, lower), score);
}
