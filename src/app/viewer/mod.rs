//! `panzer view`: shows a model, and times the drawing of it.

mod orbit;

use super::canvas::Canvas;
use super::cli::{Options, ViewOptions};
use super::{output, timing};
use crate::content::{Finish, Model, Quality};
use anyhow::Result;
use glam::{UVec2, Vec3};
use image::RgbaImage;
use raster::{Filter, Frame, Sampler, Texture, Viewport};
use serde::Serialize;
use std::time::Instant;

/// Drawn before the clock starts, so that memory is mapped and threads are awake.
const WARM_UP_FRAMES: u32 = 3;
const AMBIENT: Vec3 = Vec3::new(0.4, 0.42, 0.48);
const SUN: Vec3 = Vec3::new(0.95, 0.9, 0.8);
/// In the camera's space: over the viewer's left shoulder.
const TOWARD_SUN: Vec3 = Vec3::new(-0.4, 0.6, 0.7);

#[derive(Serialize)]
struct Report {
    median_ms: f64,
    triangles: usize,
    simd: &'static str,
}

pub fn run(view: &ViewOptions, options: &Options) -> Result<()> {
    let mut renderer = options.renderer()?;
    let model = load(view, options.quality)?;
    let (mut frame, mut canvas, size) = (Frame::new(), Canvas::default(), options.headless_size());
    let mut times = Vec::new();
    for _ in 0..WARM_UP_FRAMES + view.frames.unwrap_or(1) {
        let start = Instant::now();
        compose(&mut frame, &model, size);
        canvas.draw(&mut renderer, &frame, size)?;
        times.push(timing::milliseconds(start.elapsed()));
    }
    if let Some(path) = &options.screenshot {
        canvas.save_png(path)?;
    }
    let report = Report {
        median_ms: timing::median(times.drain(WARM_UP_FRAMES as usize..)),
        triangles: model.triangles(),
        simd: options.backend()?.name(),
    };
    if options.json {
        return output::print_json(&report);
    }
    let Report { median_ms, triangles, simd } = report;
    output::print(format_args!("{triangles} triangles in {median_ms:.2} ms a frame, with {simd}"))
}

fn load(view: &ViewOptions, quality: Quality) -> Result<Model> {
    let texture = |image: RgbaImage, mut sampler: Sampler| {
        if quality.filter() == Filter::Nearest {
            (sampler.magnify, sampler.minify) = (Filter::Nearest, Filter::Nearest);
        }
        Ok(Texture::new(image.width(), image.height(), &image, sampler)?)
    };
    Model::open(&view.file, &Finish { unlit: view.unlit, texture: &texture })
}

fn compose(frame: &mut Frame, model: &Model, size: UVec2) {
    frame.clear();
    let camera = orbit::camera(model, size.x as f32 / size.y as f32);
    let view = frame.view(Viewport::new(0, 0, size.x, size.y), camera);
    view.ambient(AMBIENT).sun(camera.world_to_view.inverse().transform_vector3(TOWARD_SUN), SUN);
    for part in &model.parts {
        part.draw(view, part.rest);
    }
}
