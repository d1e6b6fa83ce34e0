//! `panzer view`: shows a model, and times the drawing of it.

mod orbit;

use super::canvas::Canvas;
use super::cli::{Options, ViewOptions};
use super::screen::{Pace, Screen};
use super::{output, timing};
use crate::content::{Finish, Model, ModelCamera, Quality};
use crate::scene::{Lens, Stereo};
use anyhow::Result;
use glam::{UVec2, Vec2, Vec3};
use image::RgbaImage;
use orbit::Orbit;
use raster::{Filter, Frame, Renderer, Sampler, Texture};
use serde::Serialize;
use std::time::Instant;

/// Drawn before the clock starts, so that memory is mapped and threads are awake.
const WARM_UP_FRAMES: u32 = 3;
const AMBIENT: Vec3 = Vec3::new(0.44, 0.46, 0.52);
const SUN: Vec3 = Vec3::new(0.68, 0.64, 0.56);
/// In the camera's space: over the viewer's left shoulder.
const TOWARD_SUN: Vec3 = Vec3::new(-0.4, 0.6, 0.7);

#[derive(Serialize)]
struct Report {
    median_ms: f64,
    triangles: usize,
    simd: &'static str,
}

struct Viewer {
    model: Model,
    orbit: Orbit,
    stereo: Stereo,
    renderer: Renderer,
    frame: Frame,
    size: UVec2,
    /// Of each frame shown.
    milliseconds: Vec<f64>,
}

pub fn run(view: &ViewOptions, options: &Options) -> Result<()> {
    let mut viewer = Viewer {
        renderer: options.renderer()?,
        model: load(view, options.quality())?,
        orbit: Orbit::new(),
        stereo: options.settings().picture.stereo,
        frame: Frame::new(),
        size: options.headless_size(),
        milliseconds: Vec::new(),
    };
    if options.headless {
        viewer.draw_unseen(view.frames.unwrap_or(1))?;
    } else {
        let name = view.file.file_name().unwrap_or_default().to_string_lossy();
        viewer.show(Screen::open(&output::printable(&name), options)?, view.frames)?;
    }
    if let Some(path) = &options.screenshot {
        let mut canvas = Canvas::default();
        canvas.draw(&mut viewer.renderer, &viewer.frame, viewer.size)?;
        canvas.save_png(path)?;
    }
    let report = Report {
        median_ms: timing::median(viewer.milliseconds),
        triangles: viewer.model.triangles(),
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

impl Viewer {
    fn draw_unseen(&mut self, frames: u32) -> Result<()> {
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
            let moved = self.orbit.steer(screen.window.input(), interval.as_secs_f32());
            moving = moved || frames.is_some();
            if moving || screen.window.needs_redraw() || self.milliseconds.is_empty() {
                self.size = screen.picture_size();
                self.compose();
                screen.draw(&mut self.renderer, &self.frame, self.size)?;
                self.milliseconds.push(timing::milliseconds(start.elapsed()));
            }
        }
        Ok(())
    }

    fn compose(&mut self) {
        let aspect = self.size.x as f32 / self.size.y as f32;
        let ModelCamera { world_to_view, fov_y, near, far } =
            self.orbit.camera(&self.model, aspect);
        let half_window = Vec2::new(aspect, 1.0) * libm::tanf(fov_y / 2.0);
        let distance = world_to_view.transform_point3(self.model.bounds.center()).length();
        let toward_sun = world_to_view.inverse().transform_vector3(TOWARD_SUN);
        self.frame.clear();
        for eye in self.stereo.eyes(self.size) {
            let eye = eye.converging_at(distance.max(near));
            let mut camera = eye.camera(&Lens { world_to_view, half_window, near });
            camera.far = far;
            let view = self.frame.view(eye.viewport, camera).channels(eye.channels);
            view.ambient(AMBIENT).sun(toward_sun, SUN);
            for part in &self.model.parts {
                part.draw(view, part.rest);
            }
        }
    }
}
