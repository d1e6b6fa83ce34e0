//! `panzer view`: shows a model or a map, and times the drawing of it.

mod first_view;
mod flight;
mod options;
mod orbit;
mod scene;
mod toggles;

use super::canvas::Canvas;
use files::text::printable;
pub use options::ViewOptions;

use super::options::{MAX_FRAMES, Options};
use super::screen::{Pace, Screen};
use super::{output, timing};
use anyhow::Result;
use content::pixels::Bitmap;
use content::{Kind, LoadOptions, Model, Part, Quality};
use glam::UVec2;
use orbit::Orbit;
use platform::Input;
use raster::{Filter, Frame, Renderer, Sampler, Texture};
use scene::Scene;
use serde::Serialize;
use std::cell::RefCell;
use std::path::Path;
use std::time::Instant;
use toggles::Toggles;
use ui::{ViewerInfo, ViewerOverlay};

/// Drawn before the clock starts, so that memory is mapped and threads are awake.
const WARM_UP_FRAMES: u32 = 3;

#[derive(Serialize)]
struct Report<'a> {
    median_ms: f64,
    triangles: usize,
    simd: &'static str,
    parts: Vec<PartReport<'a>>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct PartReport<'a> {
    name: &'a str,
    parent: Option<usize>,
    triangles: usize,
}

struct Viewer {
    file: String,
    model: Model,
    warnings: Vec<String>,
    unlit: bool,
    orbit: Orbit,
    toggles: Toggles,
    legend: ViewerOverlay,
    key_names: [String; 7],
    renderer: Renderer,
    frame: Frame,
    size: UVec2,
    /// Of each frame shown, up to [`MAX_FRAMES`] of them.
    milliseconds: Vec<f64>,
}

pub fn run(view: &ViewOptions, options: &Options) -> Result<()> {
    if Kind::of(&view.file) == Some(Kind::Map) {
        return flight::run(view, options);
    }
    let mut renderer = options.renderer()?;
    let (model, mut warnings) = load(&view.file, view.unlit, options.quality())?;
    let mut toggles = Toggles::new(&model, view, options);
    // `--unlit` draws just what the file says, to compare with other renderers.
    if let Some(camera) = model.camera.filter(|_| !view.unlit && model.triangles() > 0)
        && !first_view::sees(&model, camera, options.headless_size(), &mut renderer)?
    {
        warnings.push("its camera sees none of it, so the whole model is shown".into());
        toggles.own_camera = false;
    }
    let orbit = Orbit::new(first_view::best_side(&model, &mut renderer)?);
    warnings.iter().for_each(|warning| output::warn(warning));
    let mut frame = Frame::new();
    frame.antialias = options.quality() == Quality::Ultra;
    let mut viewer = Viewer {
        file: printable(&view.file.file_name().unwrap_or_default().to_string_lossy()),
        toggles,
        model,
        warnings,
        unlit: view.unlit,
        orbit,
        legend: ViewerOverlay::new(&options.assets()?)?,
        key_names: toggles::label_keys(toggles::controls(&Input::default())),
        renderer,
        frame,
        size: options.headless_size(),
        milliseconds: Vec::new(),
    };
    if options.headless {
        viewer.draw_headless(view.frames.unwrap_or(1))?;
    } else {
        viewer.show(Screen::open(&viewer.file, options)?, view.frames)?;
    }
    if let Some(path) = &options.screenshot {
        let mut canvas = Canvas::default();
        canvas.draw(&mut viewer.renderer, &viewer.frame, viewer.size)?;
        canvas.save_png(path)?;
    }
    let Viewer { model, warnings, milliseconds, .. } = viewer;
    let report = Report {
        median_ms: timing::median(milliseconds),
        triangles: model.triangles(),
        simd: options.backend()?.name(),
        parts: model.parts.iter().map(PartReport::new).collect(),
        warnings: &warnings,
    };
    for (index, part) in model.parts.iter().enumerate().filter(|_| !options.json) {
        let (indent, name) = (2 * model.ancestors(index).count(), printable(part.label()));
        output::print(format_args!("{:>8}  {:indent$}{name}", part.triangles(), ""))?;
    }
    report.print(options)
}

impl Report<'_> {
    fn print(&self, options: &Options) -> Result<()> {
        if options.json {
            return output::print_json(self);
        }
        let Self { median_ms, triangles, simd, .. } = self;
        output::print(format_args!(
            "{triangles} triangles in {median_ms:.2} ms a frame, with {simd}"
        ))
    }
}

impl<'a> PartReport<'a> {
    fn new(part: &'a Part) -> Self {
        Self { name: &part.name, parent: part.parent, triangles: part.triangles() }
    }
}

/// What `panzer view --unlit` first shows of a file.
pub fn unlit_frame(file: &Path, size: UVec2, renderer: &mut Renderer) -> Result<Frame> {
    let (model, mut frame) = (&load(file, true, Quality::High)?.0, Frame::new());
    let orbit = Orbit::new(first_view::best_side(model, renderer)?);
    let camera = orbit.camera(model, model.camera, size.x as f32 / size.y as f32);
    Scene { model, camera, toggles: &Toggles::default(), size, unlit: true }.compose(&mut frame);
    Ok(frame)
}

/// With its warnings.
pub fn load(file: &Path, unlit: bool, quality: Quality) -> Result<(Model, Vec<String>)> {
    let texture = |image: Bitmap, mut sampler: Sampler| {
        let image = image.into_image();
        if quality.filter() == Filter::Nearest {
            (sampler.magnify, sampler.minify) = (Filter::Nearest, Filter::Nearest);
        }
        Ok(Texture::new(image.width(), image.height(), &image, quality.for_surface(sampler))?)
    };
    let warnings = RefCell::new(Vec::new());
    let warn = |warning: &str| warnings.borrow_mut().push(printable(warning));
    let model = Model::open(file, &LoadOptions { unlit, texture: &texture, warn: &warn })?;
    Ok((model, warnings.into_inner()))
}

impl Viewer {
    fn draw_headless(&mut self, frames: u32) -> Result<()> {
        let mut canvas = Canvas::default();
        for _ in 0..WARM_UP_FRAMES + frames {
            let start = Instant::now();
            self.compose();
            canvas.draw(&mut self.renderer, &self.frame, self.size)?;
            self.milliseconds.push(timing::milliseconds(start.elapsed()));
        }
        self.milliseconds.drain(..WARM_UP_FRAMES as usize);
        Ok(())
    }

    fn show(&mut self, mut screen: Screen, frames: Option<u32>) -> Result<()> {
        let mut last_start = Instant::now();
        let mut moving = true;
        while frames.is_none_or(|frames| self.milliseconds.len() < frames as usize) {
            screen.await_frame(if moving { Pace::Full } else { Pace::Idle })?;
            let start = Instant::now();
            let interval = start - std::mem::replace(&mut last_start, start);
            if screen.is_dismissed()? {
                break;
            }
            let controls = toggles::controls(screen.window.input());
            let names = std::mem::replace(&mut self.key_names, toggles::label_keys(controls));
            let moved = self.orbit.handle_input(controls, interval.as_secs_f32());
            let before = self.toggles;
            self.toggles.apply(controls, &self.model);
            if self.toggles.own_camera != before.own_camera {
                self.orbit.reset();
            }
            moving = moved || self.toggles != before || self.key_names != names || frames.is_some();
            if moving || screen.window.needs_redraw() || self.milliseconds.is_empty() {
                self.size = screen.picture_size();
                self.compose();
                screen.draw(&mut self.renderer, &self.frame, self.size)?;
                self.milliseconds.push(timing::milliseconds(start.elapsed()));
                self.milliseconds.truncate(MAX_FRAMES as usize);
            }
        }
        Ok(())
    }

    fn compose(&mut self) {
        let (model, toggles, size) = (&self.model, &self.toggles, self.size);
        let own = model.camera.filter(|_| toggles.own_camera);
        let camera = self.orbit.camera(model, own, size.x as f32 / size.y as f32);
        Scene { model, camera, toggles, size, unlit: self.unlit }.compose(&mut self.frame);
        if toggles.legend {
            let meanings = toggles.hints();
            let hints: [_; 7] = std::array::from_fn(|it| (&*self.key_names[it], meanings[it]));
            let info = ViewerInfo {
                file: &self.file,
                model,
                chosen_part: toggles.part,
                warnings: &self.warnings,
                keys: &hints[..hints.len() - usize::from(model.camera.is_none())],
            };
            self.legend.draw(&mut self.frame, size, &toggles.stereo, &info);
        }
    }
}
