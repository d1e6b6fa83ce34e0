//! The weapons, and what they do to a tank's parts and to wrecks.

use super::*;

/// The seconds that a weapon takes to destroy a row of enemies that stand their ground, if it ever does.
fn seconds_to_destroy((class, count): (&str, u8), metres: f32, weapon: Weapon) -> f32 {
    let place = |index: u8| ahead(metres) + Vec3::Z * 7.0 * f32::from(index);
    let mut scenario = shielded(field(|map| {
        (0..count).for_each(|it| _ = map.point(class, place(it)).facing(WEST))
    }));
    scenario.player().ammo[weapon] = weapon.specs().capacity;
    let mut game = scenario.begin();
    take_up(&mut game, weapon);
    let start = game.ticks();
    while !game.enemies().is_empty() {
        game.state
            .enemies
            .iter_mut()
            .for_each(|it| it.body = sim::body::Body::at(place(it.id.0 as u8 - 1)));
        let enemy = &game.enemies()[0];
        let loft = if weapon == Weapon::StickyCharge { 2.0 } else { 0.0 };
        let point = enemy.centre() + Vec3::Y * loft;
        game.tick(&Command {
            aim: true,
            fire: game.player().guiding.is_none(),
            ..aim_at(&game, point)
        });
        if game.ticks() > start + ticks_in(30.0) {
            return f32::MAX;
        }
    }
    (game.ticks() - start) as f32 * TICK
}

#[test]
fn each_weapon_is_the_best_for_something() {
    use Weapon::*;
    let cases = [
        (("enemy_crawler", 3), 10.0, MachineGun, &Weapon::ALL[..]),
        (("enemy_sentry", 1), 60.0, Rifle, &Weapon::ALL),
        (("tank_heavy", 1), 10.0, StickyCharge, &Weapon::ALL),
        (("tank_raider", 1), 30.0, Launcher, &[MachineGun, Rifle, StickyCharge]),
        (("enemy_mortar", 1), 30.0, GuidedMissile, &[MachineGun, Rifle, StickyCharge, Launcher]),
    ];
    for (class, metres, best, rivals) in cases {
        let time = seconds_to_destroy(class, metres, best);
        for &rival in rivals.iter().filter(|&&it| it != best) {
            assert!(
                time < seconds_to_destroy(class, metres, rival),
                "{rival:?} beats {best:?} against {class:?}"
            );
        }
    }
}

#[test]
fn a_change_of_weapon_skips_those_that_the_player_lacks_and_takes_a_moment() {
    let mut scenario = corridor(4);
    (scenario.player().owns[Weapon::Rifle], scenario.player().ammo[Weapon::Rifle]) = (true, 1);
    let mut game = scenario.begin();
    hold(&mut game, Command { weapon: Some(Weapon::MachineGun), ..idle() }, 1.0);
    assert_eq!(game.player().hands.held, Weapon::Launcher);
    game.tick(&Command { cycle_weapon: 1, ..idle() });
    hold(&mut game, Command { fire: true, ..idle() }, 0.3);
    assert_eq!((game.player().hands.held, game.uses().shots), (Weapon::Rifle, PerWeapon([0; 5])));
    // An empty weapon gives way to one that is loaded.
    hold(&mut game, Command { fire: true, ..idle() }, 3.5);
    assert_eq!(game.uses().shots.0, [1, 0, 1, 0, 0]);
}

#[test]
fn a_magazine_is_fired_quickly_and_then_changed() {
    let (mut game, specs) = (field(|_| {}).begin(), Weapon::MachineGun.specs());
    take_up(&mut game, Weapon::MachineGun);
    hold(
        &mut game,
        Command { fire: true, ..idle() },
        f32::from(specs.magazine) * specs.seconds + specs.reload_seconds / 2.0,
    );
    assert_eq!(game.uses().shots[Weapon::MachineGun], u32::from(specs.magazine));
}

#[test]
fn a_guided_missile_is_steered_over_a_wall_while_the_player_stands_still() {
    let mut game = shielded(field(|map| {
        block(map, [20.0, 0.0, -9.0], [21.0, 6.0, 9.0]);
        map.point("target_generator", ahead(40.0));
    }))
    .begin();
    take_up(&mut game, Weapon::GuidedMissile);
    game.tick(&Command { fire: true, pitch: 0.4, ..idle() });
    while let Some(missile) = game.guided_missile() {
        let line = ahead(40.0) + Vec3::Y - missile.position;
        let pitch = if missile.position.x < 22.0 { 0.4 } else { angle::pitch_of(line) };
        game.tick(&Command { forward: 1.0, pitch, ..idle() });
    }
    assert!(
        game.enemies()[0].health < game.enemies()[0].max_health
            && game.player().body.position.x < 0.1
    );
    assert!(hold(&mut game, idle(), 0.1).contains(&Event::GuidanceEnded));
}

#[test]
fn the_rifle_breaks_the_part_that_it_strikes() {
    for (height, facing, part) in [
        (0.4, WEST, Some(Part::Track)),
        (2.2, WEST, Some(Part::Turret)),
        (1.3, EAST, Some(Part::Engine)),
        (1.3, WEST, None),
    ] {
        let mut game =
            shielded(field(|map| _ = map.point("tank_heavy", ahead(60.0)).facing(facing))).begin();
        take_up(&mut game, Weapon::Rifle);
        let shot = Command { aim: true, ..fire_at(&game, ahead(58.0) + Vec3::Y * height) };
        let events = hold(&mut game, shot, 0.3);
        let broken = events.iter().find_map(|it| {
            if let Event::PartBroken { part, .. } = it { Some(*part) } else { None }
        });
        assert_eq!(broken, part);
        let before = game.enemies()[0].clone();
        hold(&mut game, idle(), 6.0);
        let after = &game.enemies()[0];
        assert_eq!(
            after.health < before.health - 20.0,
            part == Some(Part::Engine),
            "{part:?} burns"
        );
        let stays = matches!(part, Some(Part::Track | Part::Turret));
        assert_eq!(
            after.body.position.distance(before.body.position) < 1.0,
            stays,
            "{part:?} stays"
        );
    }
}

#[test]
fn a_wreck_stops_the_player_and_shots_until_it_is_blown_apart() {
    let mut scenario = corridor(6);
    scenario.enemy(EnemyKind::Heavy, along(16.0), 0.0).health = 0.0;
    scenario.enemy(EnemyKind::Sentry, along(26.0), WEST);
    let mut game = scenario.begin();
    game.state.player.body.position = along(13.0);
    game.state.player.shield = 0.5;
    let events = hold(&mut game, Command { forward: 1.0, thrust: -1.0, ..idle() }, 6.0);
    assert!(count(&events, is_tank_shot) > 3 && game.player().health == MAX_HEALTH);
    assert!(game.player().body.position.x < 16.0);

    game.state.player.shield = f32::MAX;
    let volley = fire_at(&game, along(16.0) + Vec3::Y);
    hold_until(&mut game, volley, 6.0, |game| game.wrecks().is_empty());
}

#[test]
fn changing_weapons_does_not_hasten_a_reload() {
    let mut game = shielded(field(|_| {})).begin();
    hold(&mut game, idle(), 1.0);
    game.tick(&Command { fire: true, ..idle() });
    hold(&mut game, Command { weapon: Some(Weapon::Rifle), ..idle() }, 0.2);
    hold(
        &mut game,
        Command { weapon: Some(Weapon::Launcher), fire: true, ..idle() },
        RELOAD_SECONDS - 0.3,
    );
    assert_eq!(game.uses().shots[Weapon::Launcher], 1);
}
