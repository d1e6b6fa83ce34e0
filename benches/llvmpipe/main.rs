//! Draws the game's own frames with `raster` and with Mesa's llvmpipe, and compares time and picture.
//!
//! Both get each frame after the game has culled it, and draw it twice, in turn; the second time
//! counts. That leaves shader compilation out, as are uploads, sorting and the choice of lights.
//! llvmpipe lights walls and floors at each pixel, as a fragment shader must; `raster` does so at
//! every fourth each way.

#![expect(unsafe_code, reason = "every OpenGL call is unsafe")]

mod mesa;
mod program;
mod script;
mod store;
mod translate;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use content::{Assets, Quality};
use glam::UVec2;
use image::RgbImage;
use mesa::Mesa;
use panzerjaeger::app::bench::{Canvas, SceneRunner, median, milliseconds};
use platform::processor_name;
use raster::{Backend, MAX_SIDE, Renderer};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;
use store::Store;
use translate::{Effect, translate};

/// Times the game's frames on its own rasterizer and on llvmpipe, and checks that they look the same
#[derive(Parser)]
#[command(bin_name = "cargo bench -p benches --bench llvmpipe --")]
struct Options {
    /// Any scenes of `panzer bench`
    #[arg(long, value_delimiter = ',', default_value = "campaign,campaign-worst")]
    scenes: Vec<String>,
    /// How many frames to take, evenly through each scene
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    /// Threads for each side. Above 1, llvmpipe has the calling thread as well
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Our back end; sse2 holds llvmpipe to SSE2 too
    #[arg(long, value_name = "NAME", default_value_t = Backend::best(), value_parser = backend)]
    simd: Backend,
    #[arg(long, value_enum, default_value_t)]
    quality: Quality,
    /// Fail if any frame's two pictures agree less than this
    #[arg(long, value_name = "DB", default_value_t = 44.0)]
    min_psnr: f64,
    /// Fail if ours is not this many times as fast in every scene
    #[arg(long, value_name = "X", default_value_t = 0.0)]
    min_ratio: f64,
    /// Save both pictures of the frame of each scene that agrees least. Cargo runs it in `benches`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Spare llvmpipe these effects, to see what they cost it. The pictures then differ
    #[arg(long, value_enum, value_delimiter = ',')]
    without: Vec<Effect>,
    /// Cargo passes it to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn size(text: &str) -> Result<UVec2> {
    let (width, height) = text.split_once('x').context("give a size such as 1280x720")?;
    let size = UVec2::new(width.parse()?, height.parse()?);
    ensure!(size.min_element() > 0 && size.max_element() <= MAX_SIDE, "sides are 1 to {MAX_SIDE}");
    Ok(size)
}

fn backend(name: &str) -> Result<Backend, String> {
    Backend::available().find(|backend| backend.name() == name).ok_or_else(|| {
        let names: Vec<_> = Backend::available().map(Backend::name).collect();
        format!("this processor has {}", names.join(", "))
    })
}

struct Sample {
    ours_ms: f64,
    llvmpipe_ms: f64,
    psnr: f64,
    triangles: usize,
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let &Options { size, threads, simd, min_psnr, min_ratio, .. } = options;
    // SAFETY: rayon's threads, below, are the first.
    let mesa = unsafe { Mesa::start(size, threads, simd == Backend::Sse2) }?;
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.into())
        .use_current_thread()
        .build_global()?;
    let (mut store, mut renderer) = (Store::new(&mesa.gl), Renderer::new(simd, threads.into())?);

    println!("{}, {}x{}, threads: {threads}", processor_name(), size.x, size.y);
    println!("raster ({simd}) against {}", mesa.name());
    println!("The first run spends a minute or two compiling shaders, which is not timed.\n");
    println!("scene           triangles  raster ms  llvmpipe ms  ratio  least ratio  least PSNR");
    let mut misses = Vec::new();
    for name in &options.scenes {
        let samples = compare(name, options, &mesa, &mut store, &mut renderer)?;
        let middle = |of: fn(&Sample) -> f64| median(samples.iter().map(of));
        let least = |of: fn(&Sample) -> f64| samples.iter().map(of).fold(f64::INFINITY, f64::min);
        let (ours, llvmpipe) = (middle(|s| s.ours_ms), middle(|s| s.llvmpipe_ms));
        let (ratio, psnr) = (llvmpipe / ours, least(|s| s.psnr));
        println!(
            "{name:<15} {:>9} {ours:>10.2} {llvmpipe:>12.2} {ratio:>6.1} {:>12.1} {psnr:>8.1} dB",
            middle(|s| s.triangles as f64),
            least(|s| s.llvmpipe_ms / s.ours_ms),
        );
        if psnr < min_psnr {
            misses.push(format!("the pictures of {name} agree to less than {min_psnr} dB"));
        }
        if ratio < min_ratio {
            misses.push(format!("{name} is less than {min_ratio} times as fast"));
        }
    }
    ensure!(misses.is_empty(), misses.join("; "));
    println!("\nTimes are medians. Every frame's pictures agree to {min_psnr} dB or better.");
    Ok(())
}

fn compare(
    name: &str,
    options: &Options,
    mesa: &Mesa,
    store: &mut Store,
    renderer: &mut Renderer,
) -> Result<Vec<Sample>> {
    let &Options { size, quality, .. } = options;
    let picture = render::Options { quality, ..Default::default() };
    let mut runner = SceneRunner::open(name, &Assets::new(None, quality)?, picture, size)?;
    let frames = options.frames.min(runner.length());
    let mut canvas = Canvas::default();
    let mut samples = Vec::<Sample>::new();
    for _ in 0..frames {
        (0..runner.length() / frames).try_for_each(|_| runner.advance())?;
        let frame = runner.compose();
        let script = translate(frame, store, &options.without)?;
        let llvmpipe_ms = time_second_run(|| {
            script.play(&mesa.gl);
            Ok(())
        })?;
        let ours_ms = time_second_run(|| canvas.draw(renderer, frame, size).map(drop))?;

        let (ours, theirs) = (canvas.image(), mesa.image()?);
        let psnr = psnr(&ours, &theirs);
        if let Some(folder) = &options.save
            && samples.iter().all(|earlier| psnr < earlier.psnr)
        {
            let refusal = || format!("cannot save pictures in {}", folder.display());
            std::fs::create_dir_all(folder).with_context(refusal)?;
            ours.save(folder.join(format!("{name}-raster.png"))).with_context(refusal)?;
            theirs.save(folder.join(format!("{name}-llvmpipe.png"))).with_context(refusal)?;
        }
        samples.push(Sample { ours_ms, llvmpipe_ms, psnr, triangles: frame.triangles() });
    }
    Ok(samples)
}

fn time_second_run(mut draw: impl FnMut() -> Result<()>) -> Result<f64> {
    draw()?;
    let start = Instant::now();
    draw()?;
    Ok(milliseconds(start.elapsed()))
}

/// Peak signal-to-noise ratio over red, green and blue, in decibels.
fn psnr(ours: &RgbImage, theirs: &RgbImage) -> f64 {
    let pairs = ours.iter().zip(theirs.iter());
    let squares: u64 = pairs.map(|(a, &b)| u64::from(a.abs_diff(b)).pow(2)).sum();
    10.0 * (255.0 * 255.0 * ours.len() as f64 / squares as f64).log10()
}
