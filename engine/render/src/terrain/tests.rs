use super::*;
use crate::camera::Pose;
use crate::{Culling, Offscreen, SceneRenderer};
use glam::{UVec2, Vec2};
use level::terrain::{Landform, TerrainParams};
use sim::rng::Rng;
use std::f32::consts::PI;

const RADIUS: f32 = 190.0;
const VALLEY: TerrainParams = TerrainParams {
    spacing: 2.0,
    hills: 11.0,
    mountains: 160.0,
    water: 0.26,
    landform: Landform::Basin { radius: RADIUS },
    clearings: &[],
};
const TREES: usize = 4000;
const TREE_HEIGHT: f32 = 11.0;

const SIZE: UVec2 = UVec2::new(320, 200);
/// No part of a landscape has this colour.
const VOID: u32 = 0xff00ff;

struct Fixture {
    terrain: Terrain,
    forest: Forest,
    landscape: Landscape,
    options: Options,
    renderer: SceneRenderer,
    target: Offscreen,
}

impl Fixture {
    fn new(layout: &TerrainParams, hour: TimeOfDay, quality: Quality) -> Self {
        let terrain = Terrain::new(7, layout);
        let forest = Forest::new(7, &terrain, TREES, TREE_HEIGHT * layout.spacing / VALLEY.spacing);
        Self::with(terrain, forest, hour, quality, RADIUS * layout.spacing / 2.0)
    }

    fn with(
        terrain: Terrain,
        forest: Forest,
        hour: TimeOfDay,
        quality: Quality,
        range: f32,
    ) -> Self {
        let assets = Assets::new(None, quality).unwrap();
        let (renderer, mut target) =
            (SceneRenderer::new(&assets).unwrap(), Offscreen::new(SIZE).unwrap());
        let landscape =
            Landscape::new(&assets, renderer.atlas(), &terrain, &forest, hour, range).unwrap();
        let options = Options { quality, ..Options::default() };
        target.frame.background = VOID;
        Self { terrain, forest, landscape, options, renderer, target }
    }

    fn picture(&mut self, viewpoint: Viewpoint) -> Vec<u32> {
        let Self { terrain, forest, landscape, options, renderer, target } = self;
        let params = FrameParams::at_last_tick(SIZE, 0.0, 0.0);
        let scene = landscape.scene(terrain, viewpoint, options, &params);
        landscape.collect_lights(forest, &mut renderer.lights);
        renderer.draw(target.begin(), &scene, |context| landscape.draw(context, forest, None));
        target.render().unwrap()
    }

    fn viewpoint(&self, place: Vec3, altitude: f32, yaw: f32, pitch: f32) -> Viewpoint {
        let eye = place.with_y(self.terrain.surface(place) + altitude);
        Viewpoint::new(Pose::new(eye, yaw, pitch), SIZE, 1.08, 0.3)
    }
}

#[test]
fn no_crack_shows_between_levels_of_detail() {
    // High above the water, so that any pixel that the ground leaves bare is a crack.
    let crags =
        |at: Vec2| 300.0 + 5.0 * libm::sinf(at.x * 0.31) * libm::sinf(at.y * 0.23 + at.x * 0.1);
    let terrain = Terrain::shaped(2.0, crags);
    let forest = Forest::new(1, &terrain, 0, TREE_HEIGHT);
    for quality in [Quality::Low, Quality::High] {
        let mut fixture =
            Fixture::with(terrain.clone(), forest.clone(), TimeOfDay::Day, quality, 60.0);
        let mut rng = Rng::new(1, 0);
        for _ in 0..25 {
            let place = Vec3::new(rng.spread(150.0), 0.0, rng.spread(150.0));
            let viewpoint = fixture.viewpoint(place, rng.between(30.0, 55.0), rng.spread(PI), -0.8);
            assert!(!fixture.picture(viewpoint).contains(&VOID), "{place} at {quality:?}");
        }
    }
}

#[test]
fn culling_spares_most_triangles_and_changes_no_pixel_from_any_height() {
    let island = TerrainParams { spacing: 8.0, hills: 50.0, landform: Landform::Island, ..VALLEY };
    for (layout, highest) in [(VALLEY, 12.0), (island, 900.0)] {
        let (mut fixture, mut rng) =
            (Fixture::new(&layout, TimeOfDay::Dusk, Quality::High), Rng::new(2, 0));
        let mut triangles = [0; 2];
        for _ in 0..16 {
            let place = angle::heading(rng.spread(PI)) * rng.between(0.0, 90.0 * layout.spacing);
            let (altitude, yaw) = (rng.between(3.0, highest), rng.spread(PI));
            let viewpoint = fixture.viewpoint(place, altitude, yaw, rng.between(-0.6, 0.0));
            let [all, culled] = [Culling::Off, Culling::Frustum].map(|culling| {
                fixture.options.culling = culling;
                let picture = fixture.picture(viewpoint);
                triangles[usize::from(culling != Culling::Off)] += fixture.target.frame.triangles();
                picture
            });
            assert!(all == culled && !all.contains(&VOID), "from {place}");
        }
        assert!(triangles[0] / 16 > 32_768 && triangles[1] < triangles[0] / 2, "{triangles:?}");
    }
}

#[test]
fn a_burning_tree_lights_the_night_and_leaves_the_picture_changed() {
    let mut fixture = Fixture::new(&VALLEY, TimeOfDay::Night, Quality::Medium);
    let tree = *fixture.forest.trees().iter().find(|it| it.position.length() < 120.0).unwrap();
    let viewpoint = fixture.viewpoint(tree.position + Vec3::Z * 25.0, 18.0, 0.0, -0.5);
    let redness = |picture: &[u32]| picture.iter().map(|pixel| pixel >> 16).sum::<u32>();
    let after = |fixture: &mut Fixture, ticks: u32| {
        for _ in 0..ticks {
            fixture.forest.tick_replica();
            fixture.landscape.tick(&fixture.forest);
        }
        // The same clouds and the same gust each time.
        fixture.landscape.ticks = 0;
        fixture.picture(viewpoint)
    };
    let alive = after(&mut fixture, 0);
    fixture.forest.ignite_near(tree.position, 1.0);
    let (burning, dead) = (after(&mut fixture, 150), after(&mut fixture, 1200));
    assert!(
        redness(&burning) > redness(&alive) * 3 / 2 && redness(&dead) < redness(&alive) * 11 / 10
    );
    assert!(dead != alive);
}
