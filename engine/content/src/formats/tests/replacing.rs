//! A player's model in place of a built-in one.

use super::studio_files::*;
use super::*;
use crate::{Assets, Bounds, LodModel, Part, Quality};
use raster::Lighting;
use std::fmt::Write;

const SCOUT: &str = "models/scout.glb";

fn original(name: &str) -> Model {
    let assets = Assets::new(None, Quality::Low).unwrap();
    LodModel::load(&assets, name, &[]).unwrap().finest().clone()
}

fn replaced(name: &str, files: &[(&str, &[u8])]) -> Model {
    let folder = folder_of(files);
    let assets = Assets::new(Some(folder.path()), Quality::Low).unwrap();
    LodModel::load(&assets, name, &[]).unwrap().finest().clone()
}

fn named<'a>(model: &'a Model, name: &str) -> &'a Part {
    &model.parts[model.part(name).unwrap()]
}

fn parent_of<'a>(model: &'a Model, name: &str) -> Option<&'a str> {
    named(model, name).parent.map(|parent| &*model.parts[parent].name)
}

/// An object that fills a box from `min` to `max`.
fn block(name: &str, min: Vec3, max: Vec3) -> String {
    let mut text = format!("o {name}\n");
    for corner in [min, max, min.with_x(max.x)] {
        writeln!(text, "v {} {} {}", corner.x, corner.y, corner.z).unwrap();
    }
    text + "f -1 -2 -3\n"
}

#[test]
fn an_obj_in_any_unit_and_place_gets_the_size_joints_and_lamps_of_the_original() {
    let original = original(SCOUT);
    let solid = original.parts.iter().filter(|part| !part.surfaces.is_empty());
    let exported = |(number, part): (usize, &Part)| {
        let bounds = Bounds::around(part.corners().map(|corner| corner * 100.0 + 70.0));
        block(&format!("{}.{number:03}", part.name.to_uppercase()), bounds.min, bounds.max)
    };
    let text: String = solid.enumerate().map(exported).collect();
    let model = replaced(SCOUT, &[("Models/Scout.obj", text.as_bytes())]);
    assert_near(model.bounds.min, original.bounds.min);
    assert_near(model.bounds.max, original.bounds.max);
    for name in ["hull", "turret", "launcher", "muzzle", "exhaust", "beacon"] {
        assert_near(named(&model, name).pivot(), named(&original, name).pivot());
        assert_eq!(parent_of(&model, name), parent_of(&original, name), "{name}");
    }
    let axles = |model: &Model| {
        Vec::from_iter(model.parts.iter().filter(|part| part.name == "wheels").map(Part::pivot))
    };
    assert_eq!(axles(&model).len(), axles(&original).len());
    axles(&model)
        .into_iter()
        .zip(axles(&original))
        .for_each(|(found, own)| assert_near(found, own));
    let lighting = |name| named(&model, name).surfaces[0].material.lighting;
    assert_eq!(["hull", "beacon"].map(lighting), [Lighting::Vertex, Lighting::Unlit]);
}

#[test]
fn a_shape_named_after_a_place_marks_it_and_is_not_drawn() {
    let text =
        block("hull", -Vec3::ONE, Vec3::ONE) + &block("muzzle", Vec3::splat(0.9), Vec3::splat(1.1));
    let model = replaced(SCOUT, &[("models/scout.obj", text.as_bytes())]);
    assert_eq!(model.triangles(), 1);
    assert_near(named(&model, "muzzle").pivot(), model.bounds.max);
}

#[test]
fn a_3ds_keeps_its_own_pivots_and_hierarchy_even_against_the_original_s() {
    let editor =
        [wedge("Turret", [0.0, 0.0, 1.0]), wedge("hull", [0.0; 3]), wedge("track_righ", [0.0; 3])];
    let nodes = [node(0, "Turret", NO_PARENT, &[]), node(1, "hull", 0, &[pivot([1.0, 2.0, 0.0])])];
    let model = replaced(SCOUT, &[("models/scout.3DS", &file(&editor, &nodes))]);
    assert_eq!((parent_of(&model, "hull"), parent_of(&model, "turret")), (Some("turret"), None));
    let (min, max) = (model.bounds.min, model.bounds.max);
    assert_near(named(&model, "turret").pivot(), [min.x, max.y, max.z]);
    assert_near(named(&model, "hull").pivot(), [max.x, min.y, min.z]);
    assert_eq!(named(&model, "track_right").triangles(), 1);
}

#[test]
fn a_gltf_file_keeps_its_size_and_gains_the_parts_that_it_lacks_with_a_warning() {
    let map = Assets::new(None, Quality::Low).unwrap().bytes("models/map.glb").unwrap();
    let folder = folder_of(&[("mine.glb", &map)]);
    let said = RefCell::new(String::new());
    let options = LoadOptions { warn: &|warning| said.borrow_mut().push_str(warning), ..PLAIN };
    let path = folder.path().join("mine.glb");
    let scenes = original(SCOUT).replaced_by(&path, &["turret", "muzzle"], &options).unwrap();
    assert!(said.borrow().ends_with("mine.glb: it has no part named turret, muzzle"), "{said:?}");
    assert_eq!(scenes[0].bounds, original("models/map.glb").bounds);
    assert!(scenes.iter().all(|scene| parent_of(scene, "muzzle") == Some("launcher")));
}
