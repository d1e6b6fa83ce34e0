//! What the game does before the rasterizer starts. An iteration is a whole staged fight, and
//! throughput counts its frames.

use crate::loads::{HD, group};
use anyhow::Result;
use campaign::hud::Hud;
use campaign::rules::Fight;
use campaign::view::CampaignScene;
use content::{Assets, Quality};
use criterion::{Criterion, Throughput};
use raster::Frame;
use render::{FrameParams, Options};
use sim::Simulation;
use std::hint::black_box;
use std::time::{Duration, Instant};
use ui::{Status, panel_height};

const STAGES: [&str; 3] = ["simulation", "scene", "hud"];

pub fn stages(criterion: &mut Criterion) -> Result<()> {
    let (mut group, assets) = (group(criterion, "game"), Assets::new(None, Quality::High)?);
    group.throughput(Throughput::Elements(Fight::TICKS.into()));
    for (name, fight) in [("campaign", Fight::Typical), ("campaign-worst", Fight::Worst)] {
        for (index, stage) in STAGES.into_iter().enumerate() {
            group.bench_function(format!("{stage}/{name}"), |bencher| {
                let once = |_| play(fight, &assets).expect("the built-in assets load")[index];
                bencher.iter_custom(|fights| (0..fights).map(once).sum());
            });
        }
    }
    Ok(())
}

/// The time that each of [`STAGES`] takes. The simulation includes the autopilot.
fn play(fight: Fight, assets: &Assets) -> Result<[Duration; 3]> {
    let (mut game, mut pilot) = fight.start();
    let (mut scene, mut hud) = (CampaignScene::new(assets, &game)?, Hud::new(assets)?);
    let (options, mut frame) = (&Options::default(), Frame::new());
    let mut tick = || {
        let start = Instant::now();
        game.tick(&pilot.command(&game));
        let simulated = Instant::now();

        let (yaw, pitch) = (game.player().yaw, game.player().pitch);
        let params =
            &FrameParams { size: HD, panel_height: panel_height(HD), fraction: 1.0, yaw, pitch };
        frame.clear();
        scene.tick(&game)?;
        scene.draw(&game, options, params, &mut frame);
        let composed = Instant::now();

        hud.tick(&game);
        let status = Status { params, options, timings: Default::default() };
        hud.draw(&game, &status, black_box(&mut frame));
        anyhow::Ok([simulated - start, composed - simulated, composed.elapsed()])
    };
    // The HUD resamples its art for the first frame of a size, which is a cost of starting.
    tick()?;
    let mut totals = [Duration::ZERO; 3];
    for _ in 0..Fight::TICKS {
        totals.iter_mut().zip(tick()?).for_each(|(total, time)| *total += time);
    }
    Ok(totals)
}
