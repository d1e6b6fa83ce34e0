use super::*;
use sim::rng::Rng;
use sim::{TICKS_PER_SECOND, World, flat_distance};

const SITE: Clearing = Clearing { centre: Vec2::new(900.0, -400.0), radius: 90.0 };
const ISLAND: TerrainParams = TerrainParams {
    spacing: 8.0,
    hills: 50.0,
    mountains: 260.0,
    water: 0.2,
    landform: Landform::Island,
    clearings: &[SITE],
};

fn anywhere(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::new(rng.spread(reach), 0.0, rng.spread(reach))
}

fn wooded(seed: u64) -> (Terrain, Forest) {
    let terrain = Terrain::new(seed, &ISLAND);
    let forest = Forest::new(seed, &terrain, 6000, 24.0);
    (terrain, forest)
}

#[test]
fn a_seed_makes_one_country_and_another_seed_another() {
    let [first, again, other] = [1, 1, 2].map(wooded);
    assert!(first.0.heights == again.0.heights && first.1.trees() == again.1.trees());
    assert!(first.0.heights != other.0.heights);
}

#[test]
fn an_island_has_sea_all_round_and_its_clearings_are_dry_and_level() {
    for seed in 0..4 {
        let terrain = Terrain::new(seed, &ISLAND);
        for along in 0..POINTS {
            let edges = [(along, 0), (along, CELLS), (0, along), (CELLS, along)];
            assert!(edges.iter().all(|&(x, z)| terrain.point(x, z).y < WATER_LEVEL));
        }
        let centre = Vec3::new(SITE.centre.x, 0.0, SITE.centre.y);
        let rim = centre + Vec3::X * (SITE.radius - ISLAND.spacing);
        assert!(terrain.height(centre) > 5.0 && terrain.summit() > 150.0);
        assert!((terrain.height(rim) - terrain.height(centre)).abs() < 0.01);
    }
}

#[test]
fn height_is_interpolated_between_grid_points_and_held_beyond_the_edge() {
    let terrain = Terrain::shaped(2.0, |at| 0.25 * at.x - 0.5 * at.y);
    let mut rng = Rng::new(1, 0);
    for _ in 0..200 {
        let point = anywhere(&mut rng, 500.0);
        assert!((terrain.height(point) - (0.25 * point.x - 0.5 * point.z)).abs() < 1e-3);
    }
    assert_eq!(terrain.height(Vec3::X * 1e9), 128.0);
    assert!(terrain.height(Vec3::NAN).is_finite());
    let uphill = terrain.normal(Vec3::new(40.0, 0.0, -40.0));
    assert!(uphill.abs_diff_eq(Vec3::new(-0.25, 1.0, 0.5).normalize(), 1e-4));
}

#[test]
fn a_ray_stops_where_small_steps_along_it_first_meet_the_surface() {
    let (terrain, mut rng) = (Terrain::new(3, &ISLAND), Rng::new(2, 0));
    let (mut hits, mut disputed) = (0, 0);
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| anywhere(&mut rng, 1500.0));
        let from = from.with_y(terrain.surface(from) + rng.between(1.0, 400.0));
        let to = to.with_y(rng.between(-30.0, 300.0));
        let mut steps = (0..=8000).map(|step| from.lerp(to, step as f32 / 8000.0));
        let plain = steps.find(|&point| point.y <= terrain.surface(point));
        let (direction, range) = (to - from).normalize_and_length();
        match (terrain.trace_ray(from, direction, range), plain) {
            (Some(found), Some(plain)) if found.point.distance(plain) < 1.5 => hits += 1,
            (None, None) => {}
            // One that grazes a crest between two steps.
            _ => disputed += 1,
        }
    }
    assert!(hits > 50 && disputed <= 2, "{hits} hits, {disputed} disputed");
    for to in [Vec3::NAN, Vec3::INFINITY, Vec3::Y * 600.0] {
        assert!(terrain.sees(Vec3::Y * 600.0, to));
    }
}

#[test]
fn trees_stand_in_woods_on_dry_ground() {
    let (terrain, forest) = wooded(4);
    assert_eq!(forest.trees().len(), 6000);
    for tree in forest.trees() {
        assert!(tree.position.y > WATER_LEVEL && tree.position.y == terrain.height(tree.position));
        assert!(tree.position.xz().distance(SITE.centre) > SITE.radius);
    }
    let patches = (0..PATCHES * PATCHES).map(|it| forest.patch(it % PATCHES, it / PATCHES).len());
    let mut counts: Vec<usize> = patches.collect();
    counts.sort_unstable();
    let in_thickest_quarter: usize = counts[counts.len() * 3 / 4..].iter().sum();
    assert!(in_thickest_quarter > 4200, "{in_thickest_quarter}");
}

#[test]
fn an_explosion_lights_a_fire_that_spreads_a_little_and_leaves_dead_trees() {
    let (_, mut forest) = wooded(5);
    let burnt = |forest: &Forest| forest.burnt().iter().map(|word| word.count_ones()).sum::<u32>();
    let sites: Vec<Vec3> = forest.trees().iter().step_by(300).map(|tree| tree.position).collect();
    sites.iter().for_each(|&site| forest.ignite_near(site, 15.0));
    for (index, tree) in forest.trees().iter().enumerate() {
        let near = sites.iter().any(|&site| flat_distance(site, tree.position) <= 15.0);
        assert!(near || forest.state(index) == TreeState::Alive);
    }
    assert_eq!(forest.state(0), TreeState::Burning(0.0));
    let lit = burnt(&forest);
    (0..120 * TICKS_PER_SECOND).for_each(|_| forest.tick());
    assert!(forest.burning().is_empty() && forest.state(0) == TreeState::Dead);
    assert!((lit + 1..lit * 8).contains(&burnt(&forest)), "{lit}, then {}", burnt(&forest));
}

#[test]
fn a_forest_that_follows_another_sees_old_fires_as_dead_trees_and_new_ones_burn() {
    let (_, mut forest) = wooded(6);
    forest.apply_word(1, 0b01, false);
    forest.apply_word(1, 0b11, true);
    assert_eq!(
        [32, 33, 34].map(|it| forest.state(it)),
        [TreeState::Dead, TreeState::Burning(0.0), TreeState::Alive]
    );
    forest.apply_word(forest.burnt().len() - 1, u32::MAX, true);
    forest.apply_word(usize::MAX, u32::MAX, true);
    assert_eq!(forest.burning().len(), 1 + 6000 % 32);
}
