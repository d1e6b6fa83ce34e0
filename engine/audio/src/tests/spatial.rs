use super::*;
use crate::{Falloff, Listener};
use glam::{Vec3, vec3};
use level::maze::{Cell, Maze, Side};
use std::f32::consts::{FRAC_PI_2, PI};

fn heard(listener: Listener, source: Source) -> Recording {
    Recorder::with_tones(Quality::High).steady(|scape| {
        scape.listen(listener);
        scape.hold(1, Effect::Engine, source);
    })
}

#[test]
fn a_source_on_the_right_is_louder_on_the_right_whichever_way_the_listener_faces() {
    let east = Source::at(Vec3::X * 5.0);
    let facing = |yaw| heard(Listener { yaw, ..Listener::default() }, east).sides();
    let [left, right] = facing(0.0);
    assert!(right > 4.0 * left && left > 0.0, "{left} and {right}");
    let [left, right] = facing(PI);
    assert!(left > 4.0 * right, "{left} and {right}");
    let [left, right] = facing(-FRAC_PI_2);
    assert_within(0.001, left, right);
}

#[test]
fn attenuation_follows_each_term_of_the_formula() {
    let own = heard(Listener::default(), Source::OWN).level();
    for [constant, linear, quadratic] in
        [[2.0, 0.0, 0.0], [1.0, 0.2, 0.0], [1.0, 0.0, 0.01], [0.5, 0.1, 0.02]]
    {
        let falloff = Falloff { least: 3.0, greatest: 50.0, constant, linear, quadratic };
        let level_at = |metres| {
            heard(Listener::default(), Source::at(Vec3::NEG_Z * metres).falloff(falloff)).level()
        };
        let formula = |d: f32| own / (constant + linear * d + quadratic * d * d);
        assert_within(0.01, level_at(1.0), formula(0.0));
        for metres in [3.0, 8.0, 20.0, 40.0] {
            assert_within(0.01, level_at(metres), formula(metres - 3.0));
        }
        assert_within(0.01, level_at(45.0), formula(42.0) / 2.0);
        assert_eq!(level_at(50.0), 0.0);
    }
}

#[test]
fn the_doppler_shift_is_that_of_theory_for_both_velocities() {
    // Each is the speed toward the other.
    let approaches = [(36.0, 0.0), (-36.0, 0.0), (0.0, 20.0), (0.0, -20.0), (46.0, 30.0)];
    for quality in [Quality::Low, Quality::High] {
        for (of_source, of_listener) in approaches {
            let recording = Recorder::with_tones(quality).steady(|scape| {
                scape.listen(Listener {
                    velocity: Vec3::NEG_Z * of_listener,
                    ..Listener::default()
                });
                let source = Source::at(Vec3::NEG_Z * 10.0).moving(Vec3::Z * of_source);
                scape.hold(1, Effect::Rocket, source);
            });
            let theory = TONE * (343.0 + of_listener) / (343.0 - of_source);
            assert_within(0.002, recording.hertz(), theory);
        }
    }
    let crossing = Source::at(Vec3::NEG_Z * 10.0).moving(Vec3::X * 40.0);
    assert_within(0.002, heard(Listener::default(), crossing).hertz(), TONE);
}

#[test]
fn each_wall_takes_some_of_the_bass_and_more_of_the_treble() {
    let listener = Listener { position: Cell::new(0, 2).centre() + Vec3::Y, ..Listener::default() };
    let source = Source::at(Cell::new(0, 0).centre() + Vec3::Y);
    let mut maze = Maze::open(1, 3);
    let bass_and_treble = |maze: &Maze| {
        let source = source.through(&maze.level(), listener.position);
        [0.4, 8.0].map(|pitch| heard(listener, source.pitch(pitch)).level())
    };
    let open = bass_and_treble(&maze);
    maze.build_wall(Cell::new(0, 2), Side::North);
    let one = bass_and_treble(&maze);
    maze.build_wall(Cell::new(0, 1), Side::North);
    let two = bass_and_treble(&maze);
    assert!((0.5..0.8).contains(&(one[0] / open[0])), "{open:?} became {one:?}");
    assert!(one[1] < 0.25 * open[1], "{open:?} became {one:?}");
    assert!(two[0] < 0.8 * one[0] && two[1] < 0.5 * one[1], "{one:?} became {two:?}");
}

#[test]
fn what_is_behind_is_duller_than_what_is_ahead() {
    let treble_from = |z| heard(Listener::default(), Source::at(vec3(0.0, 0.0, z)).pitch(12.0));
    assert!(treble_from(5.0).level() < 0.7 * treble_from(-5.0).level());
}
