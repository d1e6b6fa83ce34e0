//! Times each stage of a frame, and how the whole scales with triangles and with threads.
//!
//! A stage is isolated by a load that leaves the others little to do, and by reading its own time
//! from [`raster::Stats`]. Pictures are 1280x720 on one thread with the best back end, except where
//! a group says otherwise. `cargo bench --bench stages -- shading` runs one group.

mod game;
mod loads;
mod rasterizer;
mod scaling;

use anyhow::Result;
use criterion::Criterion;
use std::time::Duration;

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global()?;
    let criterion = &mut Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .sample_size(10)
        .configure_from_args();
    rasterizer::vertices(criterion)?;
    rasterizer::binning(criterion)?;
    rasterizer::coverage(criterion)?;
    rasterizer::shading(criterion)?;
    rasterizer::blending(criterion)?;
    rasterizer::scaler(criterion)?;
    game::stages(criterion)?;
    scaling::with_triangles(criterion)?;
    scaling::making_meshes(criterion);
    scaling::serial_share(criterion)?;
    criterion.final_summary();
    Ok(())
}
