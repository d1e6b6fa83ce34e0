use super::*;
use content::{Model, Quality};

fn built_in() -> Assets {
    Assets::new(None, Quality::Medium).unwrap()
}

const TANKS: [EnemyKind; 5] = [
    EnemyKind::Scout,
    EnemyKind::Raider,
    EnemyKind::Sniper,
    EnemyKind::Heavy,
    EnemyKind::Commander,
];

#[test]
fn tanks_match_their_hulls_and_have_pieces_to_burst_into_at_every_level_of_detail() {
    let models = Models::load(&built_in(), true).unwrap();
    for kind in TANKS {
        let levels = models.enemy(kind).levels();
        assert_eq!(levels.len(), 3);
        assert!(levels.windows(2).all(|pair| 3 * pair[1].triangles() < 2 * pair[0].triangles()));
        for model in levels {
            let part = |name| &model.parts[model.part(name).unwrap()];
            for name in ["hull", "turret", "launcher", "track_left", "track_right", "beacon"] {
                assert!(!part(name).surfaces.is_empty(), "{kind:?} has no {name}");
            }
            assert_eq!(part("launcher").parent, model.part("turret"));
            assert_eq!(part("muzzle").parent, model.part("launcher"));
            let track = part("track_right");
            let far_corner = track.pivot() + track.bounds.max;
            let size = kind.size();
            assert!((2.0 * far_corner.x - size.x).abs() < 0.15, "{kind:?} is not {size}");
            assert!((2.0 * far_corner.z - size.z).abs() < 0.15, "{kind:?} is not {size}");
        }
    }
}

#[test]
fn detail_falls_with_distance_and_sooner_at_low_quality() {
    let models = Models::load(&built_in(), true).unwrap();
    let tank = models.enemy(EnemyKind::Scout);
    let triangles = |distance, quality| tank.at_distance(distance, quality).triangles();
    let all: Vec<usize> = tank.levels().iter().map(Model::triangles).collect();
    assert_eq!([5.0, 35.0, 500.0].map(|distance| triangles(distance, Quality::High)), *all);
    assert!(triangles(15.0, Quality::Low) < triangles(15.0, Quality::High));
    let launcher = |quality| models.weapon(Weapon::Launcher).in_hand(quality).triangles();
    assert!(2 * launcher(Quality::Low) < launcher(Quality::Medium));
}

#[test]
fn a_stick_drops_to_four_sides_but_a_mine_keeps_eight() {
    // A closed prism of n sides has 4n - 4 triangles.
    let prism = |sides: usize| 4 * sides - 4;
    let coarsest = |detailed: &LodModel, name| {
        let model = detailed.at_distance(1000.0, Quality::Low);
        model.parts[model.part(name).unwrap()].surfaces[0].mesh.triangles()
    };
    let models = Models::load(&built_in(), true).unwrap();
    assert_eq!(coarsest(&models.dynamite, "sticks"), 7 * prism(4));
    assert_eq!(coarsest(&models.mine, "base"), prism(8));
}

#[test]
fn a_stronger_kit_is_a_bigger_one() {
    let models = Models::load(&built_in(), true).unwrap();
    let [small, medium, large] = [KitSize::Small, KitSize::Medium, KitSize::Large]
        .map(|size| models.item(ItemKind::FirstAid(size)).finest().bounds.radius());
    assert!(1.25 * small < medium && 1.25 * medium < large);
}

#[test]
fn a_map_brings_the_models_of_its_boss_with_its_parts_and_what_it_sends_out() {
    use EnemyKind::{Central, Crawler, Howitzer, Landship, Sponson};
    let assets = built_in().at(Quality::Low);
    let mut models = Models::load(&assets, true).unwrap();
    let town = loader(Origin::BuiltIn("maps/town.map"), &assets, None).open().unwrap();
    let has = |models: &Models| {
        [Landship, Sponson, Howitzer, Crawler, Central]
            .map(|it| models.enemies[it as usize].is_some())
    };
    models.follow(&assets, Some(&town.map)).unwrap();
    assert_eq!(has(&models), [true, true, true, true, false]);
    models.follow(&assets, None).unwrap();
    assert_eq!(has(&models), [false; 5]);
}
