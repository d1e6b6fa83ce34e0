use super::*;

fn phase(game: &Campaign) -> Option<u8> {
    game.boss().map(|(boss, _)| boss.phase)
}

fn duel(maze: Maze, position: Vec3, health_share: f32) -> Campaign {
    let mut scenario = Scenario::empty(maze, Difficulty::Normal, LEVELS);
    scenario.player().shield = f32::MAX;
    scenario.enemy(EnemyKind::Commander, position, WEST).health *= health_share;
    scenario.begin()
}

#[test]
fn the_commander_drops_in_after_the_last_tank_and_its_end_wins_the_game() {
    let mut scenario = shielded(Scenario::level(2, Difficulty::Normal, LEVELS));
    scenario.retain_enemies(|_| false);
    let target = scenario.maze().yards()[0].centre();
    scenario.enemy(EnemyKind::Scout, target, 0.0).health = 1.0;
    let mut game = scenario.begin();
    assert_eq!((game.enemies_left(), phase(&game)), (2, None));
    shoot(&mut game, target + Vec3::Y);
    assert_eq!((game.enemies_left(), game.phase()), (1, Phase::Playing));

    hold_until(&mut game, idle(), DROP_DELAY_SECONDS + 0.1, |game| phase(game).is_some());
    assert!(game.enemies()[0].body.position.y > 20.0);
    assert_eq!(game.bearings().count(), 1);
    hold_until(&mut game, idle(), 3.0, |game| count(game.events(), is_explosion) > 0);
    assert_eq!(game.enemies()[0].body.position.y, 0.0);

    let (mut pilot, mut phases, mut most_tanks) = (Autopilot::new(0), Vec::new(), 0);
    while game.phase() == Phase::Playing && game.ticks() < ticks_in(600.0) {
        game.tick(&pilot.command(&game));
        phases.extend(phase(&game));
        most_tanks = most_tanks.max(game.enemies().len());
    }
    phases.dedup();
    assert_eq!(phases, [0, 1, 2]);
    assert_eq!((game.phase(), most_tanks, game.enemies_left()), (Phase::Won, 1 + ESCORT.len(), 0));
}

#[test]
fn a_siege_fires_fans() {
    let mut game = duel(Maze::open(4, 4), room(2, 2), 1.0);
    hold_until(&mut game, idle(), 4.0, |game| !game.rockets().is_empty());
    assert_eq!(game.rockets().len(), 5);
    assert!(game.rockets()[0].direction.angle_between(game.rockets()[4].direction) > 0.5);
}

#[test]
fn a_minestorm_throws_carpets_that_go_off_in_chains() {
    let mut game = duel(Maze::open(5, 5), room(3, 3), 0.6);
    hold_until(&mut game, idle(), 1.0, |game| game.mines().len() == usize::from(CARPET_MINES));
    hold_until(&mut game, idle(), 2.1, |game| game.mines()[0].armed);
    let mine = game.mines()[0].body.position;
    let mut events = shoot(&mut game, mine);
    events.extend(hold(&mut game, idle(), 1.5));
    assert!(count(&events, is_mine_explosion) >= 5);
}

#[test]
fn a_rampage_comes_through_the_walls() {
    let mut maze = Maze::open(5, 1);
    (0..3).for_each(|x| maze.build_wall(Cell::new(x, 0), Side::East));
    let mut game = duel(maze, room(4, 0), 0.2);
    let events =
        hold_until(&mut game, idle(), 15.0, |game| game.enemies()[0].body.position.x < 9.0);
    assert_eq!(count(&events, |event| matches!(event, Event::WallBreached { .. })), 3);
    assert_eq!(game.enemies()[0].behaviour, Behaviour::Chase, "it never runs away");
}
