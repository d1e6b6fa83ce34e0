use super::*;
use glam::Vec4;
use level::maze::{Cell, Maze};

static LASTING: Style = Style { life: [100.0, 100.0], ..Style::DEFAULT };

fn run(particles: &mut Particles<()>, ticks: u32, owner: Option<Vec3>) -> usize {
    (0..ticks).for_each(|_| particles.tick(|()| owner.map(EmitPoint::upward)));
    particles.pool.particles.len()
}

#[test]
fn an_emitter_ends_by_age_by_count_or_with_its_owner() {
    let endless = Emitter::attached((), &LASTING, 60.0);
    for (emitter, made) in [(endless.lasting(0.49), 30), (endless.at_most(7), 7), (endless, 60)] {
        let mut particles = Particles::new(1, Quality::High);
        particles.start(emitter);
        assert_eq!(run(&mut particles, 60, Some(Vec3::ZERO)), made);
        run(&mut particles, 1, None);
        assert_eq!(run(&mut particles, 60, Some(Vec3::ZERO)), made);
    }
}

#[test]
fn a_fast_owner_leaves_an_even_trail() {
    let mut particles = Particles::new(1, Quality::High);
    for tick in 0..10 {
        particles.sustain((), &LASTING, 240.0);
        run(&mut particles, 1, Some(Vec3::X * tick as f32));
    }
    let trail: Vec<f32> = particles.pool.particles[4..].iter().map(|p| p.position.x).collect();
    assert_eq!(trail.len(), 36);
    assert!(trail.array_windows().all(|[a, b]| (b - a - 0.25).abs() < 1e-4), "{trail:?}");
}

#[test]
fn a_particle_moves_falls_spins_changes_colour_and_expires() {
    static STYLE: Style = Style {
        colors: [Vec4::X, Vec4::Y, Vec4::Z],
        thrust: 2.0,
        gravity: 8.0,
        spin: 5.0,
        ..Style::DEFAULT
    };
    let mut particles = Particles::new(1, Quality::High);
    particles.burst(&STYLE, 1, EmitPoint::new(Vec3::Y * 10.0, Vec3::X));
    let born = particles.pool.particles[0].sprite(0.0, 0.0).billboard;
    run(&mut particles, 30, None);
    let later = particles.pool.particles[0].sprite(0.0, 0.0).billboard;
    assert!(later.center.abs_diff_eq(Vec3::new(1.0, 9.0, 0.0), 0.05), "{}", later.center);
    assert_ne!(later.angle, born.angle);
    assert_eq!(born.color, Vec4::X);
    assert!(later.color.abs_diff_eq(Vec4::new(0.0, 0.625, 0.375, 0.0), 1e-3));
    assert_eq!(run(&mut particles, 31, None), 0);
}

#[test]
fn a_spray_stays_within_the_walls_unless_it_is_above_them() {
    static SPRAY: Style = Style { spray: 9.0, gravity: 20.0, ..LASTING };
    let maze = Maze::open(1, 1);
    let level = maze.level();
    for (height, escapes) in [(1.0, false), (100.0, true)] {
        let mut particles = Particles::new(1, Quality::High);
        particles.burst(&SPRAY, 200, EmitPoint::upward((maze.extent() / 2.0).with_y(height)));
        for _ in 0..120 {
            run(&mut particles, 1, None);
            particles.collide(&level);
        }
        let outside = |particle: &Particle| !maze.contains(Cell::at(particle.position));
        assert_eq!(particles.pool.particles.iter().any(outside), escapes);
    }
}

#[test]
fn there_are_never_more_than_the_limit() {
    let mut particles = Particles::new(1, Quality::High);
    particles.burst(&LASTING, 10_000, EmitPoint::upward(Vec3::ZERO));
    assert_eq!(run(&mut particles, 1, None), MAX_PARTICLES);
}
