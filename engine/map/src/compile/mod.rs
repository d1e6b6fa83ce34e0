//! The compiler: brushes to collision, cells and faces, and entities to roles and lights.

mod brushes;
mod csg;
mod entities;
mod faces;
mod lights;
mod places;
mod weld;

pub use brushes::{Special, texture_name};
pub use lights::even;

use crate::classes::{Class, Game, Kind, NOT_ON};
use crate::compiled::{Look, Map};
use crate::entity::{Entity, Mover, MoverKind, Role};
use crate::keys::{Keys, Warnings};
use crate::source::SourceEntity;
use crate::textures::{FOLDER, Textures, liquid_color};
use crate::units::UNITS_PER_METRE;
use anyhow::{Result, anyhow, ensure};
use brushes::{Fault, MAX_REACH, Owner, Shape};
use content::{Theme, Weather};
use csg::Csg;
use entities::Entities;
use glam::{DVec3, Vec3};
use level::cells::Cells;
use level::polygon::{Plane, Polygon};
use level::{Collision, Contents, Level, Navigation, SolidId, SolidState};
use rayon::prelude::*;
use sim::Bounds;
use std::collections::BTreeMap;

/// In metres: the open air round a level that is not sealed.
const MARGIN: Vec3 = Vec3::new(2.0, 4.0, 2.0);
/// Quake's fog at a density of 1 begins at this many metres, and hides everything at that many.
const FOG_RANGE: [f32; 2] = [0.4, 3.4];

pub fn compile(source: &[SourceEntity], textures: &Textures, game: &Game) -> Result<Map> {
    let (classes, warnings) = (game.classes(), Warnings::default());
    let all = classified(source, &classes, &warnings);
    let world = all.iter().copied().find(|it| it.kind() == Some(Kind::World));
    let (shapes, owners) = shapes(&all, world, textures, &warnings);
    ensure!(
        shapes.iter().any(|it| it.contents.contains(Contents::BODIES)),
        "it has no solid brush; draw a floor to stand on"
    );
    let mut entities = entities::compile(&owners);

    let brushes =
        shapes.par_iter().filter(|it| !it.contents.is_empty()).map(Shape::brush).collect();
    let (collision, csg) = (
        Collision::new(brushes, |solid| entities.solids[solid as usize].travel),
        Csg::new(&shapes),
    );
    let bounds = Bounds::union_of(shapes.iter().map(|it| it.polyhedron.bounds())).grown(MARGIN);
    let mut cells = Cells::new(splitters(&shapes, &csg, &entities), bounds, &collision)
        .map_err(|limit| anyhow!("its brushes make over {limit} cells; put the small and slanted ones in a func_detail"))?;
    let leak = seal(&mut cells, &all);

    let mut pieces = faces::pieces(&shapes, &csg, &cells);
    let mut sources = lights::sources(world, &all, &mut pieces, (textures, &collision));
    let has_sky = !leak.is_empty() || pieces.iter().any(|it| it.look == Look::Sky);
    if sources.lamps.is_empty()
        && !(has_sky && sources.sun + sources.sky != Vec3::ZERO)
        && sources.minimum.max_element() < 0.3
    {
        sources = even();
    }
    let (texel, outline) = (faces::texel_size(&pieces), faces::outline(&pieces));
    let (surfaces, chunks) = faces::chunks(pieces, texel, &cells);
    warn_of_textures(
        surfaces.iter().filter(|it| it.look != Look::Sky).map(|it| it.texture),
        textures,
        &warnings,
    );

    let navigation = Navigation::generate(
        &collision,
        &cells,
        &entities.solids,
        game.sizes,
        &visited(&entities, &collision),
    );
    let level = Level::new(collision, entities.solids, cells, navigation, outline);
    places::settle(&mut entities.all, &level, game.sizes[0]);
    Ok(Map {
        title: world.and_then(Keys::message),
        theme: Theme::ALL[world.and_then(|it| it.choice("_theme")).unwrap_or(0)],
        music: world
            .filter(|it| it.text("_music").is_some())
            .and_then(|it| entities::asset(it, "_music")),
        weather: world.and_then(|it| it.choice("_weather")).map(|it| Weather::ALL[it]),
        briefing: world.and_then(|it| it.prose("briefing")),
        debriefing: world.and_then(|it| it.prose("debriefing")),
        arsenal: world.map(|it| arsenal(it, &classes)).unwrap_or_default(),
        par_seconds: world.map_or(0.0, |it| it.number("par")),
        fog: world.and_then(fog),
        start: places::start(&level, game.sizes[0], &all, &warnings),
        brushes: source.iter().map(|it| it.brushes.len()).sum(),
        lights: all.iter().filter(|it| it.kind() == Some(Kind::Light)).count(),
        entities: entities.all,
        named: entities.named,
        warnings: warnings.finish(),
        level,
        surfaces,
        chunks,
        sources,
        texel,
        leak,
    })
}

/// Each entity with its class, but for those that only Quake's deathmatch has.
fn classified<'a>(
    source: &'a [SourceEntity],
    classes: &'a [Class],
    warnings: &'a Warnings,
) -> Vec<Keys<'a>> {
    let (mut unknown, never) = (BTreeMap::new(), NOT_ON.iter().sum::<u32>());
    let all = source.iter().map(|entity| {
        let name = entity.class();
        let class = classes.iter().find(|class| class.answers_to(&name));
        if class.is_none() {
            unknown.entry(name).or_insert(entity.line);
        }
        Keys { entity, class, warnings }
    });
    let flags =
        |it: &Keys| it.entity.get("spawnflags").and_then(|it| it.parse::<u32>().ok()).unwrap_or(0);
    let all = all.filter(|it| flags(it) & never != never).collect();
    let unknown = unknown.iter().map(|(name, line)| format!("{name:.40} (line {line})"));
    warnings.summary(
        "unknown entities have stand-ins",
        unknown,
        "`panzer map setup` gives the editor the game's own",
    );
    all
}

type Sourced<'a> = (Keys<'a>, Option<Bounds>, Option<SolidId>);

/// All brushes, and each entity with the bounds of its own and its solid.
fn shapes<'a>(
    all: &[Keys<'a>],
    world: Option<Keys>,
    textures: &Textures,
    warnings: &Warnings,
) -> (Vec<Shape>, Vec<Sourced<'a>>) {
    let water_opacity = world.map_or(0.7, |it| it.nonzero("_wateralpha")).clamp(0.1, 1.0);
    let (mut shapes, mut owners, mut solids, mut faults) =
        (Vec::new(), Vec::new(), 0, [Vec::new(), Vec::new()]);
    for &keys in all {
        let (kind, solid) = (keys.kind(), entities::is_solid(keys).then_some(solids));
        let opacity = Some(keys.number("alpha")).filter(|&it| it > 0.0).unwrap_or(1.0);
        let owner = Owner { kind, solid, shadow: keys.number("_shadow"), opacity, water_opacity };
        let built: Vec<_> = keys
            .entity
            .brushes
            .par_iter()
            .map(|it| Shape::new(it, owner, textures).map_err(|why| (why, it.line)))
            .collect();
        let mut own = Vec::new();
        for shape in built {
            match shape {
                Ok(shape) => own.push(shape),
                Err((Fault::Degenerate, line)) => faults[0].push(line),
                Err((Fault::TooFar, line)) => faults[1].push(line),
            }
        }
        let bounds = (!own.is_empty())
            .then(|| Bounds::union_of(own.iter().map(|it| it.polyhedron.bounds())));
        if !keys.entity.class().starts_with("trigger_") {
            shapes.append(&mut own);
        }
        solids += u32::from(solid.is_some() && bounds.is_some());
        owners.push((keys, bounds, solid.filter(|_| bounds.is_some())));
    }
    let [degenerate, far] =
        faults.map(|lines| lines.into_iter().map(|line| format!("line {line}")));
    warnings.summary(
        "brushes that enclose nothing are skipped",
        degenerate,
        "delete them or draw them again",
    );
    let advice = format!(
        "close them, and keep them within {} units of the origin",
        MAX_REACH * UNITS_PER_METRE
    );
    warnings.summary("brushes that reach too far are skipped", far, &advice);
    (shapes, owners)
}

/// What bounds cells: structural faces, hints, and the middle of each door, which can then close a portal.
fn splitters(shapes: &[Shape], csg: &Csg, entities: &Entities) -> Vec<Polygon> {
    let of_shape = |(index, shape): (usize, &Shape)| {
        let faces = shape.polyhedron.faces.iter().zip(&shape.paints);
        Vec::from_iter(faces.flat_map(|(face, paint)| {
            match shape.contents.contains(Contents::STRUCTURAL) {
                true => csg.visible(index, face, Contents::STRUCTURAL),
                false => Vec::from_iter(paint.is_hint.then(|| face.clone())),
            }
        }))
    };
    let mut faces: Vec<_> = shapes.par_iter().enumerate().flat_map_iter(of_shape).collect();
    for entity in &entities.all {
        let (Role::Mover(Mover { solid, kind: MoverKind::Door, .. }) | Role::Breakable(solid)) =
            entity.role
        else {
            continue;
        };
        let bounds = entities.solids[solid as usize].bounds;
        let middle =
            Plane::through(bounds.center().as_dvec3(), DVec3::AXES[bounds.size().min_position()]);
        faces.extend(Polygon::within(middle, Plane::of_box(bounds)));
    }
    faces
}

/// Drops the outside, or else gives the way from it to where the player may be.
fn seal(cells: &mut Cells, all: &[Keys]) -> Vec<Vec3> {
    let is_inside = |it: &&Keys| {
        matches!(it.kind(), Some(Kind::Start | Kind::Actor(_)))
            || it.entity.class().contains("teleport_dest")
    };
    let mut inside = Vec::from_iter(all.iter().filter(is_inside));
    if inside.is_empty() {
        inside.extend(
            all.iter()
                .filter(|it| it.entity.brushes.is_empty() && it.entity.get("origin").is_some()),
        );
    }
    inside.sort_by_key(|it| it.kind() != Some(Kind::Start));
    let places = Vec::from_iter(inside.iter().map(|it| it.origin() + Vec3::Y * 0.1));
    let Err((place, trail)) = cells.seal(&places) else { return Vec::new() };
    inside[place].warn(
        "the map is not sealed: this entity can see the outside, which makes it slower to draw",
    );
    trail
}

fn warn_of_textures(used: impl Iterator<Item = u16>, textures: &Textures, warnings: &Warnings) {
    let used = std::collections::BTreeSet::from_iter(used)
        .into_iter()
        .map(|it| &textures.0[usize::from(it)]);
    let used = Vec::from_iter(used.filter(|it| Special::of(&it.name).is_none()));
    used.iter().filter_map(|it| it.fault.as_ref()).for_each(|fault| warnings.add(fault));
    // The game's own liquids have no file.
    let names = used
        .iter()
        .filter(|it| it.is_missing())
        .map(|it| &it.name)
        .filter(|it| it.starts_with(['*', '!']) || liquid_color(it).is_none());
    warnings.summary(
        "unknown textures have stand-ins",
        names,
        &format!("put their pictures in a folder `{FOLDER}` beside the map"),
    );
}

/// The floor under each entity that a body starts at, or goes to.
fn visited(entities: &Entities, collision: &Collision) -> Vec<Vec3> {
    let states = vec![SolidState::default(); entities.solids.len()];
    let floor = |point: Vec3| {
        collision
            .trace_box(&states, (point, Vec3::NEG_Y), (MAX_REACH, 0.0), Contents::BODIES)
            .map_or(point, |it| it.hit.point)
    };
    let is_visited = |it: &&Entity| {
        matches!(it.role, Role::Spot | Role::Actor(_) | Role::StandIn | Role::Trigger { .. })
    };
    entities.all.iter().filter(is_visited).map(|it| floor(it.position)).collect()
}

fn arsenal(world: Keys, classes: &[Class]) -> Vec<usize> {
    let names = world.text("arsenal").unwrap_or_default().to_lowercase();
    let actor = |name: &str| match classes.iter().find(|it| it.answers_to(name)).map(|it| it.kind) {
        Some(Kind::Actor(number)) => Some(number),
        _ => {
            world.warn(format_args!(
                "there is no pick-up \"{name:.40}\" for the arsenal; give classes such as item_map"
            ));
            None
        }
    };
    names.split([' ', ',']).filter(|it| !it.is_empty()).filter_map(actor).collect()
}

fn fog(world: Keys) -> Option<(Vec3, [f32; 2])> {
    let has_color = world.text("fog")?.split_whitespace().count() > 1;
    let [density, red, green, blue] = if has_color {
        world.numbers("fog")?
    } else {
        world.numbers("fog").map(|[it]| [it, 0.3, 0.3, 0.3])?
    };
    let color = Vec3::new(red, green, blue).clamp(Vec3::ZERO, Vec3::ONE);
    (density > 1e-4).then(|| (color, FOG_RANGE.map(|metres| metres / density)))
}
