//! Walks a map at random. It is the example, or the file that the variable `MAP` names.

use super::culling::assert_exact;
use super::{CampaignScene, Fixture};
use crate::rules::{Campaign, Command, GAME, Scenario};
use content::{Assets, Quality};
use map::{Loader, Origin};
use render::{Culling, Options};
use sim::nav::Routes;
use sim::rng::Rng;
use sim::{Difficulty, Simulation, World};
use std::f32::consts::PI;

const UNDRAWN: u32 = 0xff00fe;
const VIEWPOINTS: u32 = 400;

#[test]
fn a_map_holds_the_player_has_no_cracks_and_looks_the_same_without_culling() {
    let assets = Assets::new(None, Quality::High).unwrap();
    let origin = std::env::var_os("MAP").map(|path| Origin::File(path.into()));
    let origin = origin.unwrap_or(Origin::BuiltIn("maps/example.map"));
    let map = Loader { origin, game: &GAME, assets: assets.clone(), cache: None }.load().unwrap();
    let start = Campaign::on_map(map.map.clone(), 1, Difficulty::Normal);
    let mut fixture = Fixture::with(CampaignScene::with_map(&assets, &start, Some(&map)).unwrap());
    let (mut routes, mut rng, mut triangles) = (Routes::default(), Rng::new(3, 0), [0; 2]);
    routes.search_all(start.world(), start.player().body.position);
    let places =
        Vec::from_iter(routes.iter().map(|route| start.world().areas()[route.area].centre));
    let mut cracks = 0;
    for _ in 0..VIEWPOINTS {
        let mut scenario = Scenario::of(&start);
        scenario.stand(*rng.pick(&places).unwrap(), 0.0);
        let (mut game, jump) = (scenario.begin(), rng.chance(0.3));
        let (yaw, pitch) = (rng.spread(PI), rng.spread(0.5));
        // A door that the player comes near may be anywhere on its way.
        let command = Command { forward: 1.0, yaw, pitch, jump, ..Command::default() };
        sim::testing::hold(&mut game, command, rng.between(0.0, 1.5));
        game.tick(&Command { yaw: rng.spread(PI), pitch, ..Command::default() });
        let eye = game.player().eye();
        assert!(game.world().cells().cell_at(eye).is_some(), "{eye} is outside");
        assert_exact(&mut fixture, &game, &mut rng);
        fixture.compose(&game, &Options::default());
        fixture.target.frame.background = UNDRAWN;
        cracks += fixture.target.render().unwrap().iter().filter(|&&it| it == UNDRAWN).count();
        let mut count = |culling| {
            fixture.compose(&game, &Options { culling, ..Options::default() }).triangles()
        };
        triangles = [triangles[0] + count(Culling::Portals), triangles[1] + count(Culling::Off)];
    }
    // The launcher is a view of its own, which nothing culls.
    let launcher = fixture
        .scene
        .models
        .hands
        .iter()
        .chain([fixture.scene.models.weapon(crate::rules::Weapon::Launcher)])
        .map(|it| it.finest().triangles())
        .sum::<usize>()
        * VIEWPOINTS as usize;
    let share = (triangles[0] - launcher) as f32 / (triangles[1] - launcher) as f32;
    println!("in {} areas, culling leaves {share:.3} of the triangles", places.len());
    assert!(cracks == 0 && share < 0.5, "{cracks} pixels are not drawn");
}
