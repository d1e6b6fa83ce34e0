use super::*;

/// Walks over `copies` of one kind of item.
fn walk_over(
    kind: ItemKind,
    copies: u8,
    prepare: impl FnOnce(&mut Player),
) -> (Campaign, Vec<Event>) {
    let mut scenario = corridor(4);
    prepare(scenario.player());
    (0..copies).for_each(|i| scenario.item(kind, along(8.0 + 2.0 * f32::from(i))));
    let mut game = scenario.begin();
    let events = hold(&mut game, Command { forward: 1.0, ..idle() }, 3.5);
    (game, events)
}

#[test]
fn a_bigger_kit_heals_more_but_never_past_full_health() {
    let healed = |size, health| {
        walk_over(ItemKind::FirstAid(size), 1, |player| player.health = health).0.player().health
    };
    let [small, medium, large] =
        [KitSize::Small, KitSize::Medium, KitSize::Large].map(|size| healed(size, 10.0));
    assert!(10.0 < small && small < medium && medium < large);
    assert_eq!(healed(KitSize::Large, 90.0), 100.0);
}

#[test]
fn a_kit_is_left_for_later_by_a_healthy_player() {
    assert_eq!(walk_over(ItemKind::FirstAid(KitSize::Large), 1, |_| ()).0.items().len(), 1);
}

#[test]
fn the_player_carries_twenty_missiles_five_mines_and_five_bundles() {
    let (game, _) = walk_over(ItemKind::MISSILES, 4, |player| player.ammo[Weapon::Launcher] = 1);
    assert_eq!((game.player().ammo[Weapon::Launcher], game.items().len()), (20, 1));
    let (game, _) = walk_over(ItemKind::Mine, 7, |_| ());
    assert_eq!((game.player().mines, game.items().len()), (5, 2));
    let (game, _) = walk_over(ItemKind::Dynamite, 7, |_| ());
    assert_eq!((game.player().dynamite, game.items().len()), (5, 2));
}

#[test]
fn the_player_carries_one_of_each_instrument() {
    for kind in [ItemKind::Periscope, ItemKind::Map, ItemKind::Radar, ItemKind::Jetpack] {
        assert_eq!(walk_over(kind, 2, |_| ()).0.items().len(), 1, "{kind:?}");
    }
}

#[test]
fn only_the_first_of_a_kind_asks_for_a_hint() {
    let firsts =
        walk_over(ItemKind::Mine, 3, |_| ()).1.into_iter().filter_map(|event| match event {
            Event::PickedUp { first, .. } => Some(first),
            _ => None,
        });
    assert!(firsts.eq([true, false, false]));
}

#[test]
fn every_level_has_every_power_up_at_places_that_follow_the_seed() {
    use ItemKind::*;
    let kits = [KitSize::Small, KitSize::Medium, KitSize::Large].map(FirstAid);
    for (seed, level) in (0..20).flat_map(|seed| (1..=LEVELS).map(move |level| (seed, level))) {
        let game = Campaign::new(seed, Difficulty::Hard, level);
        for kind in
            [ItemKind::MISSILES, Mine, Dynamite, Periscope, Map, Radar, Jetpack].iter().chain(&kits)
        {
            assert!(game.items().iter().any(|item| item.kind == *kind), "{seed} {level} {kind:?}");
        }
        assert!(
            game.items().iter().all(|item| game.world().wall_overlap(item.position, 0.5).is_none())
        );
        let other = Campaign::new(seed + 1, Difficulty::Hard, level);
        assert_ne!(game.items()[1].position, other.items()[1].position);
    }
}

#[test]
fn a_player_who_wastes_every_missile_is_always_sent_more() {
    let mut game = facing_east(Maze::open(6, 6)).begin();
    for _ in 0..5 {
        let skyward = Command { fire: true, pitch: 1.4, ..idle() };
        hold_until(&mut game, skyward, 30.0, |game| !game.items().is_empty());
        assert_eq!(game.player().ammo[Weapon::Launcher], 0);
        let fetch = Command { forward: 1.0, ..aim_at(&game, game.items()[0].position) };
        hold_until(&mut game, fetch, 3.0, |game| game.player().ammo[Weapon::Launcher] > 0);
    }
}

#[test]
fn drops_follow_a_player_who_runs_from_them_and_do_not_pile_up() {
    let mut scenario = corridor(30);
    scenario.player().ammo[Weapon::Launcher] = 0;
    let mut game = scenario.begin();
    let events = hold(&mut game, Command { forward: -1.0, yaw: WEST, ..idle() }, 25.0);
    assert!(count(&events, |event| matches!(event, Event::Resupplied { .. })) >= 3);
    assert_eq!(game.items().len(), 1);
}

#[test]
fn the_cheat_collects_up_to_the_limits_and_voids_the_record() {
    let mut game = Campaign::new(3, Difficulty::Normal, 4);
    game.tick(&idle());
    assert!(!game.cheated());
    game.tick(&Command { cheat: true, ..idle() });
    let player = game.player();
    assert_eq!((player.ammo[Weapon::Launcher], player.mines, player.dynamite), (20, 5, 5));
    assert!(player.has_map && player.has_radar);
    assert!(player.periscope.is_some() && player.jetpack.is_some());
    assert!(game.items().iter().any(|item| item.kind == ItemKind::Mine), "the rest stay");
    game.tick(&idle());
    assert!(game.cheated());
}

#[test]
fn what_lies_under_a_wreck_is_taken_from_beside_it() {
    let mut scenario = shielded(corridor(4));
    scenario.enemy(EnemyKind::Heavy, along(14.0), EAST).health = 0.0;
    scenario.enemy(EnemyKind::Scout, along(30.0), EAST).ai.parked = f32::MAX;
    scenario.item(ItemKind::Radar, along(15.0));
    let mut game = scenario.begin();
    hold(&mut game, Command { forward: 1.0, ..idle() }, 2.0);
    assert!(game.player().body.position.x < 13.0);
    assert!(!game.player().wants(ItemKind::Radar));
}
