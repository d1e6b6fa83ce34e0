use super::*;
use sim::World;

/// Far from all that a test places.
const ASIDE: Vec3 = vec3(4.0, 0.0, 84.0);

fn has(events: &[Event], wanted: impl Fn(&Event) -> bool) -> bool {
    events.iter().any(wanted)
}

/// A patroller 16 m to the north faces the walker, with alarm posts at these places.
fn watched(posts: &[Vec3]) -> Raid {
    let mut game = hall(|base| {
        base.add_enemy(EnemyKind::Patroller, north(16.0), PI);
        posts.iter().for_each(|&post| base.add_device(DeviceKind::Alarm, post, 0.0));
        base.reserves = 3;
        base.walker.grace = f32::INFINITY;
    });
    hold_until(&mut game, STILL, 2.0, |game| enemy(game).has_spotted());
    game
}

/// A generated base with no garrison but a distant guard, and one installation destroyed.
fn sabotaged(kind: DeviceKind) -> Raid {
    let mut game = Raid::new(1, Difficulty::Normal, 1);
    game.base.enemies.truncate(1);
    game.base.devices.iter_mut().filter(|it| it.kind == kind).for_each(|it| it.health = 0.0);
    hold(&mut game, STILL, 2.5);
    game
}

#[test]
fn shots_and_dashes_are_heard_within_their_reach_which_walls_and_mufflers_shorten() {
    let back = Command { yaw: PI, ..STILL };
    for (command, reach) in [
        (Command { fire: true, ..back }, CANNON_NOISE),
        (Command { rocket: true, ..back }, CANNON_NOISE),
        (Command { dash: true, ..back }, DASH_NOISE),
    ] {
        for (walled, muffled, share) in
            [(false, false, 1.0), (true, false, THROUGH_WALLS), (false, true, MUFFLED)]
        {
            let heard = [-1.0, 1.0].map(|margin| {
                let mut game = hall(|base| {
                    base.add_enemy(EnemyKind::Wanderer, north(reach * share + margin), 0.0);
                    walled.then(|| build_wall(base));
                    muffled.then(|| base.walker.fit(Upgrades::default().with(Upgrade::Mufflers)));
                });
                game.tick(&command);
                enemy(&game).ai_state() == AiState::Searching
            });
            assert_eq!(heard, [true, false], "{command:?} at {share}");
        }
    }
}

#[test]
fn one_that_hears_comes_to_look_and_then_calms_down() {
    for kind in [EnemyKind::Patroller, EnemyKind::Wanderer, EnemyKind::Seeker] {
        let mut game = hall(|base| _ = base.add_enemy(kind, north(12.0), 0.0));
        game.tick(&Command { dash: true, yaw: PI, ..STILL });
        game.base.walker.body = sim::body::Body::at(ASIDE);
        hold_until(&mut game, STILL, 8.0, |game| enemy(game).body.position.distance(START) < 2.5);
        hold_until(&mut game, STILL, 4.0, |game| enemy(game).ai_state() == AiState::Calm);
    }
}

#[test]
fn a_moment_in_sight_is_forgotten_and_a_near_enemy_is_quicker_to_spot() {
    let guard = |metres| hall(|base| _ = base.add_enemy(EnemyKind::Seeker, north(metres), PI));
    let [near, far] = [8.0, 28.0].map(|metres| {
        let mut game = guard(metres);
        hold_until(&mut game, STILL, 2.0, |game| enemy(game).has_spotted());
        game.total().seconds()
    });
    assert!(0.5 < near && near + 0.3 < far, "{near} and {far}");
    let mut game = guard(20.0);
    hold(&mut game, STILL, 0.4);
    game.base.walker.body = sim::body::Body::at(ASIDE);
    hold(&mut game, STILL, 2.0);
    assert_eq!((enemy(&game).ai_state(), enemy(&game).suspicion()), (AiState::Calm, 0.0));
}

#[test]
fn one_that_spots_the_walker_runs_for_the_alarm_which_brings_the_garrison_and_reserves() {
    let post = north(30.0);
    let mut game = watched(&[post]);
    let far = Vec3::new(4.0, 0.0, 84.0);
    for position in [north(50.0), far] {
        game.base.add_enemy(EnemyKind::Seeker, position, PI / 2.0);
    }
    let events = hold_until(&mut game, STILL, 10.0, |game| game.base.alarm.is_some());
    assert!(!enemy_fired(&events) && enemy(&game).body.position.distance(post) < 3.0);
    let states = Vec::from_iter(game.base.enemies[1..].iter().map(Enemy::ai_state));
    assert_eq!(states, [AiState::Searching, AiState::Calm, AiState::Hunting, AiState::Hunting]);
    hold_until(&mut game, STILL, ALARM_SECONDS + 0.1, |game| game.base.alarm.is_none());
}

#[test]
fn an_alarm_that_is_shot_first_is_never_raised_and_its_runner_tries_the_next() {
    let (near, other) = (north(16.0) + Vec3::X * 16.0, north(40.0));
    for (posts, is_raised) in [(&[near][..], false), (&[near, other], true)] {
        let mut game = watched(posts);
        assert_eq!(enemy(&game).ai_state(), AiState::Running);
        let fire = Command { yaw: angle::yaw_of(near - START), ..FIRE };
        hold_until(&mut game, fire, 1.5, |game| !game.base.devices[0].is_working);
        let events = hold(&mut game, STILL, 10.0);
        assert_eq!(events.contains(&Event::AlarmRaised), is_raised);
        assert!(is_raised || enemy_fired(&events));
    }
}

#[test]
fn a_takedown_is_silent_and_only_for_one_that_has_not_spotted_the_walker() {
    for (kind, metres, is_hunting, works) in [
        (EnemyKind::Seeker, 4.0, false, true),
        (EnemyKind::Seeker, 5.0, false, false),
        (EnemyKind::Seeker, 4.0, true, false),
        (EnemyKind::Overseer, 4.0, false, false),
    ] {
        let mut game = hall(|base| {
            let enemy = base.add_enemy(kind, north(metres), 0.0);
            is_hunting.then(|| enemy.track(&mut Vec::new()));
            base.add_enemy(EnemyKind::Seeker, ASIDE, PI);
        });
        let events = hold(&mut game, FIRE, 0.3);
        let is_silent = !has(&events, |event| matches!(event, Event::Noise { .. }));
        assert_eq!([game.total().kills == 1, is_silent], [works; 2], "{kind:?} at {metres}");
    }
}

#[test]
fn a_device_is_disabled_silently_from_beside_it_and_loudly_by_shots() {
    for (metres, command, silent) in [(2.6, STILL, true), (12.0, FIRE, false)] {
        let mut game = hall(|base| base.add_device(DeviceKind::Generator, north(metres), 0.0));
        let events = hold_until(&mut game, command, 3.0, |game| !game.base.devices[0].is_working);
        assert_eq!(has(&events, |event| matches!(event, Event::Noise { .. })), !silent);
        assert!(game.total().seconds() > 1.5 && game.total().score() == 450);
    }
}

#[test]
fn each_installation_changes_its_own_thing() {
    for kind in DeviceKind::INSTALLATIONS {
        let Raid { base, .. } = &mut sabotaged(kind);
        let is_dark = base.enemies[0].sight_range < base.enemies[0].specs().sight_range;
        let is_open = base
            .maze
            .gates()
            .all(|(cell, side, _)| base.world.fits(Walker::BODY.shape, cell.doorway(side)));
        base.raise_alarm(Vec3::ZERO, Vec3::ZERO);
        let changes = [is_dark, base.enemies.len() == 1, is_open];
        assert_eq!(changes, DeviceKind::INSTALLATIONS.map(|it| it == kind));
    }
}

#[test]
fn the_pad_lifts_out_a_walker_that_has_sabotaged_all_and_is_not_being_sought() {
    let leave = |installations: usize, alarms: u32, is_sounding: bool| {
        let mut game = hall(|base| {
            base.add_enemy(EnemyKind::Seeker, ASIDE, PI);
            for (number, kind) in DeviceKind::INSTALLATIONS.into_iter().enumerate() {
                base.add_device(kind, north(20.0), 0.0);
                base.devices[number].is_working = number >= installations;
            }
            base.tally.alarms = alarms;
            base.alarm = is_sounding.then_some(Alarm { post: ASIDE, seconds_left: 9.0 });
        });
        hold(&mut game, STILL, LIFT_SECONDS + 0.1);
        (game.phase() == Phase::LevelCleared).then_some(game.base.tally.stealth_points)
    };
    assert_eq!([leave(2, 0, false), leave(3, 1, true)], [None; 2]);
    assert_eq!(
        [leave(3, 0, false), leave(3, 1, false), leave(3, 99, false)],
        [1500, 750, 0].map(Some)
    );
}

#[test]
fn the_walker_knows_of_an_enemy_that_it_sees_or_hears_and_for_a_while_after() {
    let game_with = |offset: f32, walled: bool, upgrades: Upgrades| {
        let mut game = hall(|base| {
            base.add_enemy(EnemyKind::Seeker, north(offset), PI / 2.0);
            base.walker.fit(upgrades);
            walled.then(|| build_wall(base));
        });
        game.tick(&STILL);
        game
    };
    let (none, sensors) = (Upgrades::default(), Upgrades::default().with(Upgrade::Sensors));
    for (offset, walled, upgrades, is_known) in [
        (30.0, false, none, true),
        (-20.0, false, none, false),
        (20.0, true, none, false),
        (12.0, true, none, true),
        (20.0, true, sensors, true),
    ] {
        assert_eq!(
            enemy(&game_with(offset, walled, upgrades)).contact.is_some(),
            is_known,
            "{offset}"
        );
    }
    let (mut game, away) = (game_with(50.0 - 8.0, false, none), Command { yaw: PI, ..STILL });
    hold(&mut game, away, CONTACT_SECONDS - 0.2);
    assert!(enemy(&game).contact.is_some_and(|contact| !contact.is_current()));
    hold(&mut game, away, 0.4);
    assert!(enemy(&game).contact.is_none());
}

#[test]
fn an_upgrade_is_chosen_after_a_base_and_lasts_through_a_death_and_a_save() {
    for (moves, expected) in [(0, Upgrade::Shield), (1, Upgrade::Coolant), (9, Upgrade::Sensors)] {
        let mut game = hall(|base| base.add_enemy(EnemyKind::Wanderer, ASIDE, 0.0).health = 0.0);
        game.progress.lives = 1;
        hold(&mut game, Command { choose: -1, ..STILL }, SCREEN_SECONDS + 0.1);
        (0..moves).for_each(|_| game.tick(&Command { choose: 1, ..STILL }));
        game.tick(&Command { advance: true, ..STILL });
        let resumed = Raid::resume(1, Difficulty::Normal, 2, &game.carried());
        game.base.land_walker();
        for game in [game, resumed] {
            assert_eq!(Vec::from(game.walker().upgrades), [expected]);
            assert_eq!(game.walker().shield == UPGRADED_SHIELD, expected == Upgrade::Shield);
            assert_eq!((game.lives(), game.total_tally().eluded), (2, 1));
        }
    }
}

#[test]
fn coolant_lets_the_cannons_fire_for_longer() {
    let [plain, cooled] = [Upgrade::Shield, Upgrade::Coolant].map(|upgrade| {
        let mut game = hall(|base| base.walker.fit(Upgrades::default().with(upgrade)));
        hold_until(&mut game, FIRE, 20.0, |game| game.walker().overheated);
        game.total().shots
    });
    assert!(cooled > 2 * plain, "{plain} and {cooled}");
}

#[test]
fn every_kind_of_enemy_climbs_to_a_gallery_and_comes_down_from_it() {
    for (seed, kind) in (0..8).zip(EnemyKind::ALL.into_iter().cycle()) {
        let start = Raid::new(seed, Difficulty::Easy, 2);
        let (maze, hall) = (&start.base.maze, start.base.maze.halls()[0]);
        let [below, above] =
            [hall.middle(), hall.gallery_end()].map(|it| maze.on_floor(it.centre()));
        for [from, to] in [[below, above], [above, below]] {
            let mut game = start.clone();
            game.base.enemies.clear();
            game.base.walker.has_left = true;
            game.base.add_enemy(kind, from, 0.0).ai.route = [to; 2];
            let arrives = (0..60 * TICKS_PER_SECOND).any(|_| {
                game.base.enemies[0].hear(to, &mut Vec::new());
                game.base.tick(&STILL);
                enemy(&game).body.position.distance(to) < 2.5
            });
            assert!(arrives, "seed {seed}: {kind:?} is at {}", enemy(&game).body.position);
        }
    }
}

#[test]
fn sabotage_behind_a_screen_earns_nothing_and_is_counted_only_if_the_base_goes_on() {
    for is_taken in [false, true] {
        let mut game = Raid::new(1, Difficulty::Normal, 1);
        (game.base.walker.has_left, game.base.walker.armour) = (is_taken, f32::from(is_taken));
        hold_until(&mut game, STILL, 1.0, |game| game.phase() != Phase::Playing);
        let (score, tally) = (game.base.stats.score(), game.base.tally);
        let generators = game.base.devices.iter_mut().filter(|it| it.kind == DeviceKind::Generator);
        generators.for_each(|it| it.health = 0.0);
        hold(&mut game, STILL, 0.1);
        assert!(game.base.is_sabotaged(DeviceKind::Generator));
        assert_eq!(game.base.stats.score(), score);
        assert_eq!(game.base.tally, Tally { sabotaged: u32::from(!is_taken), ..tally });
    }
}
