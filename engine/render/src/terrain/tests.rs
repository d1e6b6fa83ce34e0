use super::*;
use crate::Culling;
use glam::{Quat, UVec2, Vec2};
use level::terrain::{Landform, TerrainParams};
use raster::{Backend, Renderer, Target};
use sim::angle;
use sim::rng::Rng;
use std::f32::consts::PI;

const RADIUS: f32 = 190.0;
const COUNTRY: TerrainParams = TerrainParams {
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

struct Country {
    terrain: Terrain,
    forest: Forest,
    landscape: Landscape,
    options: Options,
    frame: Frame,
}

impl Country {
    fn new(layout: &TerrainParams, hour: TimeOfDay, quality: Quality) -> Self {
        let terrain = Terrain::new(7, layout);
        let forest =
            Forest::new(7, &terrain, TREES, TREE_HEIGHT * layout.spacing / COUNTRY.spacing);
        let (assets, roam) = (Assets::new(None, quality).unwrap(), RADIUS * layout.spacing / 2.0);
        let landscape = Landscape::new(&assets, &terrain, &forest, hour, roam).unwrap();
        let options = Options { quality, ..Options::default() };
        Self { terrain, forest, landscape, options, frame: Frame::new() }
    }

    fn render(&mut self) -> Vec<u32> {
        let mut pixels = vec![0; SIZE.element_product() as usize];
        self.frame.background = VOID;
        let target = Target::new(&mut pixels, SIZE.x, SIZE.y).unwrap();
        Renderer::new(Backend::best(), 1).unwrap().render(&self.frame, target);
        pixels
    }

    fn picture(&mut self, lens: Lens) -> Vec<u32> {
        let params =
            &FrameParams { size: SIZE, panel_height: 0, fraction: 1.0, yaw: 0.0, pitch: 0.0 };
        let (terrain, forest, options) = (&self.terrain, &self.forest, &self.options);
        let take =
            Take { terrain, forest, options, params, lens, subject: None, subject_distance: 10.0 };
        self.frame.clear();
        self.landscape.light_up(forest);
        self.landscape.draw(&take, &mut self.frame, |_, _| {});
        self.render()
    }

    fn lens(&self, place: Vec3, altitude: f32, yaw: f32, pitch: f32) -> Lens {
        let eye = place.with_y(self.terrain.surface(place) + altitude);
        let rotation = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
        let world_to_view = Mat4::from_rotation_translation(rotation, eye).inverse();
        Lens { world_to_view, half_window: Vec2::new(0.96, 0.6), near: 0.3 }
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
        let assets = Assets::new(None, quality).unwrap();
        let landscape = Landscape::new(&assets, &terrain, &forest, TimeOfDay::Day, 60.0).unwrap();
        let (terrain, forest, options) = (terrain.clone(), forest.clone(), Options::default());
        let mut country = Country { terrain, forest, landscape, options, frame: Frame::new() };
        let mut rng = Rng::new(1, 0);
        for _ in 0..25 {
            let place = Vec3::new(rng.spread(150.0), 0.0, rng.spread(150.0));
            let lens = country.lens(place, rng.between(30.0, 55.0), rng.spread(PI), -0.8);
            assert!(!country.picture(lens).contains(&VOID), "{place} at {quality:?}");
        }
    }
}

#[test]
fn culling_spares_most_triangles_and_changes_no_pixel_from_any_height() {
    let island = TerrainParams { spacing: 8.0, hills: 50.0, landform: Landform::Island, ..COUNTRY };
    for (layout, highest) in [(COUNTRY, 12.0), (island, 900.0)] {
        let (mut country, mut rng) =
            (Country::new(&layout, TimeOfDay::Dusk, Quality::High), Rng::new(2, 0));
        let mut triangles = [0; 2];
        for _ in 0..16 {
            let place = angle::heading(rng.spread(PI)) * rng.between(0.0, 90.0 * layout.spacing);
            let lens = country.lens(
                place,
                rng.between(3.0, highest),
                rng.spread(PI),
                rng.between(-0.6, 0.0),
            );
            let [all, culled] = [Culling::Off, Culling::Frustum].map(|culling| {
                country.options.culling = culling;
                let picture = country.picture(lens);
                triangles[usize::from(culling != Culling::Off)] += country.frame.triangles();
                picture
            });
            assert!(all == culled && !all.contains(&VOID), "from {place}");
        }
        assert!(triangles[0] / 16 > 32_768 && triangles[1] < triangles[0] / 2, "{triangles:?}");
    }
}

#[test]
fn a_burning_tree_lights_the_night_and_leaves_the_picture_changed() {
    let mut country = Country::new(&COUNTRY, TimeOfDay::Night, Quality::Medium);
    let tree = *country.forest.trees().iter().find(|it| it.position.length() < 120.0).unwrap();
    let lens = country.lens(tree.position + Vec3::Z * 25.0, 18.0, 0.0, -0.5);
    let redness = |picture: &[u32]| picture.iter().map(|pixel| pixel >> 16).sum::<u32>();
    let after = |country: &mut Country, ticks: u32| {
        for _ in 0..ticks {
            country.forest.tick_replica();
            country.landscape.tick(&country.forest);
        }
        // The same clouds and the same gust each time.
        country.landscape.ticks = 0;
        country.picture(lens)
    };
    let alive = after(&mut country, 0);
    country.forest.ignite_near(tree.position, 1.0);
    let (burning, dead) = (after(&mut country, 150), after(&mut country, 1200));
    assert!(
        redness(&burning) > redness(&alive) * 3 / 2 && redness(&dead) < redness(&alive) * 11 / 10
    );
    assert!(dead != alive);
}
