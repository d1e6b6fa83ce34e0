//! A steady frame allocates nothing. The count takes in every thread, so this test runs alone.

#![cfg(feature = "client")]

use content::{Assets, Quality};
use glam::UVec2;
use panzerjaeger::app::bench::SceneRunner;
use raster::{Backend, Renderer, Target};
use render::Options;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const SIZE: UVec2 = UVec2::new(160, 120);
const FRAMES: usize = 480;
const WARM_UP_FRAMES: usize = 120;
/// A buffer grows when a fight first gets bigger than it has been, and then stays grown.
const MOST_GROWING_FRAMES: usize = 10;

fn allocates(work: impl FnOnce()) -> bool {
    let region = Region::new(ALLOCATOR);
    work();
    let change = region.change();
    change.allocations + change.reallocations > 0
}

#[test]
fn a_steady_frame_allocates_nothing() {
    assert!(allocates(|| drop(std::hint::black_box(vec![1]))));
    rayon::ThreadPoolBuilder::new().num_threads(2).use_current_thread().build_global().unwrap();
    let assets = Assets::new(None, Quality::High).unwrap();
    let mut pixels = vec![0; SIZE.element_product() as usize];

    let scenes =
        ["campaign", "operations", "raid", "deadline", "arena", "command"].map(|scene| (scene, 1));
    for (scene, threads) in scenes.into_iter().chain([("campaign-worst", 2)]) {
        let mut renderer = Renderer::new(Backend::best(), threads).unwrap();
        let mut play = || {
            let mut runner = SceneRunner::open(scene, &assets, Options::default(), SIZE).unwrap();
            let frame = |_| {
                allocates(|| {
                    runner.advance().unwrap();
                    let target = Target::new(&mut pixels, SIZE.x, SIZE.y).unwrap();
                    renderer.render(runner.compose(), target);
                })
            };
            (0..FRAMES).map(frame).collect::<Vec<bool>>()
        };
        // The renderer sees its largest load in the first showing. The game starts afresh.
        play();
        let allocated = play();
        let growing: Vec<usize> = (WARM_UP_FRAMES..FRAMES).filter(|&at| allocated[at]).collect();
        assert!(growing.len() <= MOST_GROWING_FRAMES, "{scene} allocated in frames {growing:?}");
    }
}
