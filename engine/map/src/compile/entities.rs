//! Gives each entity its role, and finds what triggers what.

use crate::classes::{DO_NOT_LINK, Kind, START_OPEN, TOGGLE, Value};
use crate::entity::{Effect, Entity, EntityId, Mover, MoverKind, Role, can_be_triggered};
use crate::keys::Keys;
use crate::units::{metres, point_to_map};
use content::Assets;
use glam::Vec3;
use level::{Bvh, Solid, SolidId, SolidKind};
use sim::Bounds;
use std::collections::BTreeMap;

/// In metres: how near a body must come to a door or a button, and how far in from a lift's edge.
const DOOR_REACH: Vec3 = Vec3::new(1.9, 0.25, 1.9);
const BUTTON_REACH: Vec3 = Vec3::splat(0.1);
const LIFT_INSET: f32 = 0.6;
/// In m/s for each unit of a push's `speed`. Quake's gravity is stronger, so its pushes are scaled down.
const PUSH: f32 = 0.25;
/// Unknown classes that start so have nothing to show.
const UNSEEN: [&str; 7] = ["info_", "path_", "target_", "trigger_", "trap_", "func_", "env_"];
/// For Quake's own ambient sounds.
const USUAL_LOOP: &str = "sounds/turbine_loop.wav";

pub struct Entities {
    pub all: Vec<Entity>,
    pub named: Vec<Vec<EntityId>>,
    pub solids: Vec<Solid>,
}

pub fn is_solid(keys: Keys) -> bool {
    match keys.kind() {
        Some(Kind::Door | Kind::SecretDoor | Kind::Lift | Kind::Button | Kind::Breakable) => true,
        Some(Kind::Wall) => keys.text("targetname").is_some(),
        _ => false,
    }
}

/// Each source has the bounds of its brushes, if it has any, and its solid.
pub fn compile(sources: &[(Keys, Option<Bounds>, Option<SolidId>)]) -> Entities {
    let (mut names, mut all, mut kept) = (BTreeMap::new(), Vec::new(), Vec::new());
    let mut solids = vec![Solid::default(); sources.iter().filter(|it| it.2.is_some()).count()];
    for &(keys, brushes, solid) in sources {
        if keys.class.is_some_and(|class| class.size.is_none() && class.kind != Kind::Group)
            && brushes.is_none()
        {
            continue;
        }
        let bounds = brushes.unwrap_or_else(|| Bounds::point(keys.origin()));
        let Some(role) = role(keys, brushes.is_some(), solid.unwrap_or_default()) else { continue };
        let travel = travel(keys, bounds);
        if let Some(solid) = solid {
            let kind = match keys.kind() {
                Some(Kind::Breakable) => SolidKind::Breakable,
                // Paths must lead up against it.
                Some(Kind::Button) => SolidKind::Automatic,
                _ => SolidKind::Triggered,
            };
            solids[solid as usize] = Solid { kind, bounds, travel };
        }
        let [name, target, kill_target, path, after, alarm] =
            ["targetname", "target", "killtarget", "path", "after", "alarm"].map(|key| {
                let count = names.len();
                let name = if role == Role::Spot { keys.entity.get(key) } else { keys.text(key) };
                name.map(|name| *names.entry(name.to_lowercase()).or_insert(count))
            });
        all.push(Entity {
            label: label(keys, bounds),
            path: if keys.kind() == Some(Kind::Corner) {
                target
            } else {
                path.filter(|_| role != Role::Spot)
            },
            after: after.filter(|_| role != Role::Spot),
            alarm: alarm.filter(|_| role != Role::Spot),
            position: bounds.center(),
            yaw: keys.yaw(),
            field: field(&role, bounds, travel),
            name,
            target: target.filter(|_| !matches!(role, Role::Halo(_) | Role::Spot)),
            kill_target,
            delay: if matches!(role, Role::Halo(_)) { 0.0 } else { keys.number("delay") },
            message: keys.message(),
            is_shootable: keys.number("health") > 0.0
                || (keys.kind() == Some(Kind::SecretDoor) && name.is_none()),
            flags: keys.flags(),
            role,
        });
        kept.push(keys);
    }
    let mut entities = Entities { all, named: vec![Vec::new(); names.len()], solids };
    entities.link_doors();
    entities.index_names();
    entities.check_targets(&kept);
    entities.check_order(&kept);
    entities.mark_automatic_doors();
    entities
}

fn label(keys: Keys, bounds: Bounds) -> String {
    let (class, place) = (keys.entity.class(), point_to_map(bounds.center()).round().as_ivec3());
    match keys.text("targetname").filter(|_| keys.kind() == Some(Kind::Objective)) {
        Some(name) => format!("{class} {}", name.to_lowercase()),
        None => format!("{class} {} {} {}", place.x, place.y, place.z),
    }
}

fn role(keys: Keys, has_brushes: bool, solid: SolidId) -> Option<Role> {
    let mover = |kind, wait, rests_away, toggles| {
        Role::Mover(Mover {
            solid,
            kind,
            speed: metres(keys.nonzero("speed").abs()),
            wait,
            rests_away,
            toggles,
        })
    };
    let trigger = |effect, wait| Role::Trigger { effect, wait };
    let (wait, class) = (keys.nonzero("wait"), keys.entity.class());
    let Some(kind) = keys.kind() else {
        return (!has_brushes && !UNSEEN.iter().any(|it| class.starts_with(it)))
            .then_some(Role::StandIn);
    };
    Some(match kind {
        Kind::Wall if is_solid(keys) => Role::Wall(solid),
        Kind::World
        | Kind::Group
        | Kind::Detail
        | Kind::Illusionary
        | Kind::Wall
        | Kind::Ladder => return None,
        Kind::Start | Kind::Spot | Kind::Corner => Role::Spot,
        Kind::Light if keys.number("_glow") > 0.0 || class.contains("globe") => {
            Role::Halo(keys.color(&["_color"]))
        }
        Kind::Light if class.contains("flame") || class.contains("torch") => {
            Role::Halo(Vec3::new(1.0, 0.6, 0.2))
        }
        Kind::Light => return None,
        Kind::Door => {
            mover(MoverKind::Door, wait, keys.flags() & START_OPEN != 0, keys.flags() & TOGGLE != 0)
        }
        Kind::SecretDoor => mover(MoverKind::Door, -1.0, false, false),
        Kind::Lift => mover(MoverKind::Lift, wait, true, false),
        Kind::Button => mover(MoverKind::Button, wait, false, false),
        Kind::Breakable => Role::Breakable(solid),
        Kind::Once => trigger(Effect::None, -1.0),
        Kind::Multiple => trigger(Effect::None, wait),
        Kind::Teleport => trigger(Effect::Teleport, 0.0),
        Kind::Hurt => trigger(Effect::Hurt(keys.nonzero("dmg").abs()), 1.0),
        Kind::Push => trigger(Effect::Push(keys.direction() * keys.nonzero("speed") * PUSH), 0.0),
        Kind::Secret => trigger(Effect::Secret, -1.0),
        Kind::Hold => trigger(Effect::Hold(keys.nonzero("seconds").abs()), -1.0),
        Kind::Exit => trigger(Effect::Exit, 3.0),
        Kind::Relay => Role::Relay,
        Kind::Counter => Role::Counter((keys.nonzero("count") as u32).max(1)),
        Kind::Objective => Role::Objective {
            count: keys.number("count") as u32,
            limit: Some(keys.number("time")).filter(|&it| it > 0.0),
        },
        Kind::Loop if class != "ambient_sound" => {
            Role::Loop(class.contains("hum").then_some(USUAL_LOOP)?.into())
        }
        Kind::Loop => Role::Loop(asset(keys, "sound")?),
        Kind::Speaker => Role::Speaker(asset(keys, "sound")?),
        Kind::Prop => match asset(keys, "model") {
            Some(model) => Role::Prop { model, scale: keys.nonzero("scale").abs().min(100.0) },
            None => Role::StandIn,
        },
        Kind::Actor(number) => Role::Actor(number),
    })
}

/// The path inside `assets` that a key names, with or without its folder and its ending.
pub fn asset(keys: Keys, key: &str) -> Option<String> {
    let Value::Asset(start, ending) = keys.class?.keys.iter().find(|it| it.name == key)?.value
    else {
        return None;
    };
    let stem = |name: &str| name.trim_start_matches(start).trim_end_matches(ending).to_owned();
    let wanted = stem(&keys.text(key).unwrap_or_default().to_lowercase().replace('\\', "/"));
    let known = || Assets::names().filter(|name| name.starts_with(start) && name.ends_with(ending));
    let found = known().find(|name| stem(name) == wanted);
    if found.is_none() && !keys.warnings.is_full() {
        let wanted = format!("{wanted:.60}");
        let nearest = known().map(stem).min_by_key(|name| strsim::levenshtein(name, &wanted))?;
        keys.warn(format_args!("the game has no {key} \"{wanted}\"; try {nearest}"));
    }
    found.map(Into::into)
}

fn travel(keys: Keys, bounds: Bounds) -> Vec3 {
    match keys.kind() {
        Some(Kind::Door | Kind::Button) => {
            let direction = keys.direction();
            direction * (direction.abs().dot(bounds.size()) - metres(keys.nonzero("lip")))
        }
        Some(Kind::SecretDoor) => Vec3::NEG_Y * (bounds.size().y - metres(1.0)),
        Some(Kind::Lift) => match keys.number("height") {
            0.0 => Vec3::NEG_Y * (bounds.size().y - metres(8.0)),
            height => Vec3::NEG_Y * metres(height),
        },
        _ => Vec3::ZERO,
    }
    .clamp_length_max(super::brushes::MAX_REACH / 2.0)
}

fn field(role: &Role, bounds: Bounds, travel: Vec3) -> Bounds {
    match role {
        Role::Mover(Mover { kind: MoverKind::Door, .. }) => bounds.grown(DOOR_REACH),
        Role::Mover(Mover { kind: MoverKind::Button, .. }) => bounds.grown(BUTTON_REACH),
        Role::Mover(Mover { kind: MoverKind::Lift, .. }) => {
            let inner =
                bounds.grown(-(bounds.size() / 2.0).min(Vec3::splat(LIFT_INSET)).with_y(0.0));
            Bounds {
                min: inner.min.with_y(bounds.max.y + travel.y),
                max: inner.max + Vec3::Y * 0.25,
            }
        }
        _ => bounds,
    }
}

impl Entities {
    /// Doors that touch open together: they share a field, and a name if any has one.
    fn link_doors(&mut self) {
        let links = |it: &Entity| {
            matches!(it.role, Role::Mover(Mover { kind: MoverKind::Door, .. }))
                && it.flags & DO_NOT_LINK == 0
                && !it.is_shootable
        };
        let bounds = Vec::from_iter(
            self.all
                .iter()
                .map(|it| Some(self.solids[it.solid().filter(|_| links(it))? as usize].bounds)),
        );
        let tree = Bvh::new(bounds.iter().enumerate().filter_map(|(id, it)| Some((id, (*it)?))));
        let mut is_grouped = vec![false; bounds.len()];
        for first in 0..bounds.len() {
            let mut group =
                Vec::from_iter((!std::mem::replace(&mut is_grouped[first], true)).then_some(first));
            let mut next = 0;
            while let Some(&Some(door)) = group.get(next).map(|&id| &bounds[id]) {
                tree.overlapping(door, |id| {
                    group.extend((!std::mem::replace(&mut is_grouped[id], true)).then_some(id))
                });
                next += 1;
            }
            let field = Bounds::union_of(group.iter().map(|&id| self.all[id].field));
            let name = group.iter().find_map(|&id| self.all[id].name);
            for id in group {
                (self.all[id].field, self.all[id].name) = (field, self.all[id].name.or(name));
            }
        }
    }

    fn index_names(&mut self) {
        self.named.iter_mut().for_each(Vec::clear);
        for (id, entity) in self.all.iter().enumerate() {
            entity.name.into_iter().for_each(|name| self.named[name].push(id));
        }
    }

    fn check_targets(&mut self, keys: &[Keys]) {
        let mut senders = vec![0; self.named.len()];
        self.all.iter().filter_map(|it| it.target).for_each(|name| senders[name] += 1);
        for (entity, keys) in self.all.iter().zip(keys) {
            let path = entity.path.filter(|_| entity.role != Role::Spot);
            for (key, name) in [
                ("target", entity.target),
                ("killtarget", entity.kill_target),
                ("path", path),
                ("alarm", entity.alarm),
            ] {
                if name.is_some_and(|name| self.named[name].is_empty()) {
                    let name = keys.text(key).unwrap_or_default();
                    keys.warn(format_args!(
                        "its {key} \"{name:.40}\" does nothing; give an entity that targetname"
                    ));
                }
            }
            if matches!(entity.role, Role::Objective { .. })
                && entity.name.is_none_or(|name| senders[name] == 0)
            {
                keys.warn(
                    "nothing triggers this objective, so it is left out; make something target it",
                );
            }
        }
    }

    /// An objective that waited for itself, or for no objective, could never be met.
    fn check_order(&mut self, keys: &[Keys]) {
        let is_objective = |it: &Entity| matches!(it.role, Role::Objective { .. });
        let before = Vec::from_iter(self.all.iter().map(|it| {
            self.named[it.after?].iter().copied().find(|&id| is_objective(&self.all[id]))
        }));
        // For each entity, the first from which it was reached.
        let mut reached = vec![None; self.all.len()];
        for first in 0..self.all.len() {
            let mut chain = std::iter::successors(Some(first), |&id| before[id]);
            let known =
                chain.find(|&id| reached[id].is_some() || reached[id].replace(first).is_some());
            let circular = known.filter(|&id| reached[id] == Some(first));
            let dangling =
                (self.all[first].after.is_some() && before[first].is_none()).then_some(first);
            for id in circular.into_iter().chain(dangling) {
                keys[id].warn("its `after` is ignored; give the name of an objective that does not wait for this one");
                self.all[id].after = None;
            }
        }
    }

    fn mark_automatic_doors(&mut self) {
        let waits = can_be_triggered(&self.all, &self.named, |_| true);
        for (entity, waits) in self.all.iter().zip(waits) {
            if let Role::Mover(Mover { solid, kind: MoverKind::Door, .. }) = entity.role
                && !waits
                && !entity.is_shootable
            {
                self.solids[solid as usize].kind = SolidKind::Automatic;
            }
        }
    }
}
