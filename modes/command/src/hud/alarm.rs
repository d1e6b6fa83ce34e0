//! Watches for threats to a side, and shows the gravest.

use super::pointers::point_at;
use super::state::HudState;
use crate::rules::{MAX_SITES, SiteKind, Target, War};
use glam::{Vec2, Vec3, vec2};
use render::Eye;
use sim::multiplayer::{NetGame, Seat};
use sim::{TICKS_PER_SECOND, flat_distance};
use ui::palette::{AMBER, RED, TEXT, WHITE};
use ui::panel::bar;
use ui::{Canvas, Key, Rect, Size};

/// An alarm ends this long after its cause, and a threat is news again after this long without it.
const ALARM_TICKS: u32 = 5 * TICKS_PER_SECOND;
const QUIET_TICKS: u32 = 12 * TICKS_PER_SECOND;
/// This many enemies within this many metres of the headquarters are an army on its way.
const ARMY: (usize, f32) = (10, 620.0);
/// In units: the middle of the banner, and the width of the red glow at each side of the view.
const BANNER_Y: f32 = 56.0;
const GLOW_WIDTH: f32 = 22.0;

/// The gravest comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    Units,
    Structure,
    Depot,
    Ally,
    Army,
    Headquarters,
}

impl Threat {
    pub fn words(self) -> &'static str {
        match self {
            Self::Units => "Units under fire",
            Self::Structure => "Defences under fire",
            Self::Depot => "A depot is being taken",
            Self::Ally => "Ally under attack",
            Self::Army => "Enemy army near",
            Self::Headquarters => "Headquarters under attack",
        }
    }

    /// It has a banner, and not only a notice.
    pub fn is_grave(self) -> bool {
        self >= Self::Ally
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Alarm {
    pub threat: Threat,
    pub place: Vec3,
    /// When its cause was last seen.
    tick: u32,
}

pub struct Alarms {
    /// It is kept once it has ended, for the key that looks there.
    pub last: Option<Alarm>,
    /// Of each site, a tick ago.
    healths: [i32; MAX_SITES],
    /// For each threat.
    news_from: [u32; Threat::Headquarters as usize + 1],
}

impl Default for Alarms {
    fn default() -> Self {
        Self { last: None, healths: [0; _], news_from: [0; _] }
    }
}

impl Alarms {
    pub fn sounding(&self, war: &War) -> Option<Alarm> {
        let is_on = |alarm: &Alarm| war.now() < alarm.tick + ALARM_TICKS;
        self.last.filter(is_on).filter(|_| war.verdict().is_none())
    }

    /// Follows a tick, and gives a threat that is news.
    pub fn tick(&mut self, war: &War, seat: Seat) -> Option<Threat> {
        let mut news = None;
        for (index, site) in war.sites().iter().enumerate() {
            let is_hit = std::mem::replace(&mut self.healths[index], site.health) > site.health;
            let threat = match (site.kind, site.owner == Some(seat)) {
                (SiteKind::Headquarters, true) if is_hit => Threat::Headquarters,
                (SiteKind::Headquarters, _) if is_hit && war.is_friendly(site, seat) => {
                    Threat::Ally
                }
                (SiteKind::Depot, true) if site.claim.is_some() => Threat::Depot,
                (_, true) if is_hit => Threat::Structure,
                _ => continue,
            };
            news = news.max(self.raise(war, threat, site.position));
        }
        if war.now().is_multiple_of(TICKS_PER_SECOND / 2) {
            let enemies = || war.units().filter(|unit| !war.are_allies(unit.seat(), seat));
            let victim = enemies().find_map(|unit| match unit.target? {
                Target::Unit(id) if id.seat() == seat => war.unit(id),
                _ => None,
            });
            news = news.max(victim.and_then(|it| self.raise(war, Threat::Units, it.position())));
            let home = war.headquarters(seat).filter(|home| home.stands());
            let is_near =
                |&at: &Vec3| home.is_some_and(|it| flat_distance(it.position, at) < ARMY.1);
            let army = enemies().map(|unit| unit.position()).filter(is_near).nth(ARMY.0 - 1);
            news = news.max(army.and_then(|place| self.raise(war, Threat::Army, place)));
        }
        news
    }

    fn raise(&mut self, war: &War, threat: Threat, place: Vec3) -> Option<Threat> {
        let tick = war.now();
        let news_from = std::mem::replace(&mut self.news_from[threat as usize], tick + QUIET_TICKS);
        if self.sounding(war).is_some_and(|alarm| alarm.threat > threat) {
            return None;
        }
        self.last = Some(Alarm { threat, place, tick });
        (tick >= news_from).then_some(threat)
    }
}

/// `key` looks at the place.
pub fn draw(canvas: &mut Canvas, eye: &Eye, state: &HudState, key: &str) {
    let Some(Alarm { threat, place, .. }) = state.alarm.filter(|it| it.threat.is_grave()) else {
        return;
    };
    let (is_home, view) = (threat == Threat::Headquarters, state.layout.view());
    let (colour, is_lit) = (if is_home { RED } else { AMBER }, state.blinks() || !state.flashes);
    if is_home && is_lit {
        let (edge, clear, share) = (RED.with_w(0.75), RED.with_w(0.0), GLOW_WIDTH / view.size().x);
        canvas.gradient(view.slice(0.0, share), edge, clear);
        canvas.gradient(view.slice(1.0 - share, 1.0), clear, edge);
    }
    let (at, size) =
        (vec2(view.centre().x, BANNER_Y), if is_home { Size::Figure } else { Size::Body });
    let half = vec2(
        canvas.text_width(size, threat.words()) / 2.0 + 7.0,
        if is_home { 17.0 } else { 13.0 },
    );
    let banner = Rect::around(at, half);
    canvas.window(banner);
    let heading = at.with_y(banner.min.y + 4.0 + canvas.text_height(size) / 2.0);
    canvas.text(size.centred(if is_lit { colour } else { WHITE }), heading, threat.words());
    let foot = at.with_y(banner.max.y - 7.0);
    canvas.text(Size::Caption.centred(TEXT), foot, format_args!("{} looks there", Key(key)));
    if let Some(home) = state.war.headquarters(state.seat).filter(|_| is_home) {
        bar(
            canvas,
            Rect::around(at + Vec2::Y * 2.5, vec2(half.x - 7.0, 1.0)),
            home.condition(),
            RED,
        );
    }
    point_at(canvas, eye, state, place, colour, ("", 0));
}
