//! Draws glTF files and the bench's scenes with `raster` and with Mesa's llvmpipe, and compares time and picture.
//!
//! Both get the same draws in the same order, and draw them twice, in turn; the second time
//! counts. That leaves shader compilation out, as are uploads and the choice of lights.
//! llvmpipe lights walls and floors at each pixel, as a fragment shader must; `raster` does so at
//! every fourth each way. Neither draws baked light.

#![expect(unsafe_code, reason = "every OpenGL call is unsafe")]

mod mesa;
mod program;
mod row;
mod script;
mod store;
mod translate;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use content::{Assets, Quality};
use glam::UVec2;
use image::RgbImage;
use mesa::Mesa;
use panzerjaeger::app::bench::{Canvas, SceneRunner, milliseconds, unlit_frame};
use platform::processor_name;
use raster::{Backend, Frame, MAX_SIDE, Renderer};
use row::{Row, Sample};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;
use store::Store;
use translate::{Effect, translate};

const GENERATED_SCENES: [&str; 5] = ["fill", "triangles", "blend", "lights", "hidden"];

/// Times frames on the game's rasterizer and on llvmpipe, and checks that they look the same
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench llvmpipe --")]
struct Options {
    /// glTF files, drawn unlit through their own cameras. Paths start at the project's root
    files: Vec<PathBuf>,
    /// Any scenes of `panzer bench` [default with no files: fill,triangles,blend,lights,hidden]
    #[arg(long, value_delimiter = ',')]
    scenes: Vec<String>,
    /// How many frames to take, evenly through each scene
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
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
    #[arg(long, value_name = "DB", default_value_t = 30.0)]
    min_psnr: f64,
    /// Fail if ours is not this many times as fast in every scene
    #[arg(long, value_name = "X", default_value_t = 0.0)]
    min_ratio: f64,
    /// Save both pictures of the frame of each scene that agrees least
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Spare llvmpipe these effects, to see what they cost it. The pictures then differ
    #[arg(long, value_enum, value_delimiter = ',')]
    without: Vec<Effect>,
    /// Sort llvmpipe's solid draws from near to far, free of charge
    #[arg(long)]
    presort: bool,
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
    let &Options { size, threads, simd, quality, frames, .. } = options;
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))?;
    // SAFETY: rayon's threads, below, are the first.
    let mesa = &unsafe { Mesa::start(size, threads, simd == Backend::Sse2) }?;
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.into())
        .use_current_thread()
        .build_global()?;
    let (store, renderer) = (Store::new(&mesa.gl), Renderer::new(simd, threads.into())?);
    let mut race = Race { options, mesa, store, renderer, canvas: Canvas::default() };

    println!("{}, {}x{}, threads: {threads}", processor_name(), size.x, size.y);
    println!("raster ({simd}) against {}", mesa.name());
    println!("The first run spends a minute or two compiling shaders, which is not timed.\n");
    println!("scene           triangles  raster ms  llvmpipe ms  ratio  least ratio  least PSNR");
    let mut rows = Vec::new();
    for file in &options.files {
        let frame = unlit_frame(file, size, &mut race.renderer)?;
        let mut row = Row::new(&file.file_stem().unwrap_or_default().to_string_lossy());
        (0..frames).try_for_each(|_| race.sample(&frame, &mut row))?;
        rows.push_mut(row).print();
    }
    let mut scenes: Vec<_> = options.scenes.iter().map(String::as_str).collect();
    if scenes.is_empty() && options.files.is_empty() {
        scenes.extend(GENERATED_SCENES);
    }
    for name in scenes {
        let picture = render::Options { quality, ..Default::default() };
        let mut runner = SceneRunner::open(name, &Assets::new(None, quality)?, picture, size)?;
        let (mut row, frames) = (Row::new(name), frames.min(runner.length()));
        for _ in 0..frames {
            (0..runner.length() / frames).try_for_each(|_| runner.advance())?;
            let frame = runner.compose();
            raster::inspect::remove_baked_light(frame);
            race.sample(frame, &mut row)?;
        }
        rows.push_mut(row).print();
    }
    conclude(&rows, options)
}

fn conclude(rows: &[Row], &Options { min_psnr, min_ratio, .. }: &Options) -> Result<()> {
    let mean = rows.iter().map(|row| row.ratio().ln()).sum::<f64>() / rows.len() as f64;
    println!("\nTimes are medians. The geometric mean of the ratios is {:.1}.", mean.exp());
    let mut misses = Vec::new();
    for row @ Row { name, .. } in rows {
        if row.least(|it| it.psnr) < min_psnr {
            misses.push(format!("the pictures of {name} agree to less than {min_psnr} dB"));
        }
        if row.ratio() < min_ratio {
            misses.push(format!("{name} is less than {min_ratio} times as fast"));
        }
    }
    ensure!(misses.is_empty(), misses.join("; "));
    Ok(())
}

/// Both renderers.
struct Race<'a> {
    options: &'a Options,
    mesa: &'a Mesa,
    store: Store<'a>,
    renderer: Renderer,
    canvas: Canvas,
}

impl Race<'_> {
    fn sample(&mut self, frame: &Frame, row: &mut Row) -> Result<()> {
        let Self { options, mesa, store, renderer, canvas } = self;
        let script = translate(frame, store, &options.without, options.presort)?;
        let llvmpipe_ms = time_second_run(|| {
            script.play(&mesa.gl);
            Ok(())
        })?;
        let ours_ms = time_second_run(|| canvas.draw(renderer, frame, options.size).map(drop))?;

        let (ours, theirs) = (canvas.image(), mesa.image()?);
        let psnr = psnr(&ours, &theirs);
        if let Some(folder) = options.save.as_ref().filter(|_| psnr < row.least(|it| it.psnr)) {
            let (name, refusal) =
                (&row.name, || format!("cannot save pictures in {}", folder.display()));
            std::fs::create_dir_all(folder).with_context(refusal)?;
            ours.save(folder.join(format!("{name}-raster.png"))).with_context(refusal)?;
            theirs.save(folder.join(format!("{name}-llvmpipe.png"))).with_context(refusal)?;
        }
        row.samples.push(Sample { ours_ms, llvmpipe_ms, psnr, triangles: frame.triangles() });
        Ok(())
    }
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
