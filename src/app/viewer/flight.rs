//! `panzer view` on a map: a free flight through it, from its start.

use super::{Report, ViewOptions, WARM_UP_FRAMES};
use crate::app::canvas::Canvas;
use crate::app::options::{MAX_FRAMES, Options};
use crate::app::screen::{Pace, Screen};
use crate::app::{maps, output, timing};
use anyhow::Result;
use client::controls::{Controls, Keymap, Preset};
use client::{Settings, actions};
use content::{Assets, LevelArt};
use glam::{UVec2, Vec2, Vec3};
use map::{Loaded, Update, Watcher, units};
use platform::Key;
use raster::{DebugView, Frame};
use render::camera::{Pose, Viewpoint};
use render::map::MapGeometry;
use render::{FrameParams, FrameTime, Pass, SceneParams, SceneRenderer};
use sim::angle;
use std::time::Instant;
use ui::ViewerOverlay;

actions! {
    ACTIONS in "flight" {
        FORWARD    "Forward"      [W, Up]           [W, Up]           [LsUp];
        BACK       "Back"         [S, Down]         [S, Down]         [LsDown];
        LEFT       "Left"         [A]               [A]               [LsLeft];
        RIGHT      "Right"        [D]               [D]               [LsRight];
        RISE       "Up"           [E, Space]        [E, Space]        [RB];
        SINK       "Down"         [C]               [C]               [LB];
        TURN_LEFT  "Turn left"    [Left, J]         [Left, J]         [RsLeft];
        TURN_RIGHT "Turn right"   [Right, L]        [Right, L]        [RsRight];
        LOOK_UP    "Look up"      [PageUp, I]       [PageUp, I]       [RsUp];
        LOOK_DOWN  "Look down"    [PageDown, K]     [PageDown, K]     [RsDown];
        WIREFRAME  "Wireframe"    [F4]              [F4]              [X];
        PORTALS    "Portals"      [P]               [P]               [B];
        BUMP       "Bump mapping" [B]               [B]               [Y];
        LEGEND     "Text"         [H]               [H]               [Back];
    }
}

/// In metres, m/s, radians a second and radians for each count of the mouse.
const EYE_HEIGHT: f32 = 1.6;
const NEAR: f32 = 0.06;
const SPEED: f32 = 10.0;
const TURN_RATE: f32 = 2.0;
const DRAG_RATE: f32 = 0.004;
const MAX_PITCH: f32 = 1.5;

struct Flight {
    loaded: Loaded,
    geometry: MapGeometry,
    scene: SceneRenderer,
    settings: Settings,
    pose: Pose,
    seconds: f32,
    frame: Frame,
}

pub fn run(view: &ViewOptions, options: &Options) -> Result<()> {
    let (loader, mut renderer, mut canvas) =
        (maps::loader(&view.file, options)?, options.renderer()?, Canvas::default());
    let (assets, name) = (loader.assets.clone(), loader.name());
    let (mut watcher, loaded) = match (options.headless, view.frames) {
        (false, None) => Watcher::open(loader).map(|(watcher, loaded)| (Some(watcher), loaded))?,
        _ => (None, loader.load()?),
    };
    let mut flight = Flight::new(loaded, &assets, options.settings())?;
    if let Some([x, y, z, yaw, pitch]) = view.eye {
        let position = units::point_to_game([x, y, z].map(f64::from)).as_vec3();
        let pitch = pitch.to_radians().clamp(-MAX_PITCH, MAX_PITCH);
        flight.pose = Pose::new(position, units::yaw_to_game(yaw), pitch);
    }
    if view.wireframe {
        flight.settings.debug_view = DebugView::Wireframe;
    }
    let (mut size, mut milliseconds) = (options.headless_size(), Vec::new());
    if options.headless {
        for _ in 0..WARM_UP_FRAMES + view.frames.unwrap_or(1) {
            let start = Instant::now();
            flight.compose(size);
            canvas.draw(&mut renderer, &flight.frame, size)?;
            milliseconds.push(timing::milliseconds(start.elapsed()));
        }
        milliseconds.drain(..WARM_UP_FRAMES as usize);
    } else {
        let (mut screen, mut legend) =
            (Screen::open(&name, options)?, ViewerOverlay::new(&assets)?);
        let (mut last_start, mut has_legend) = (Instant::now(), true);
        while view.frames.is_none_or(|frames| milliseconds.len() < frames as usize) {
            screen.await_frame(Pace::Full)?;
            let start = Instant::now();
            if screen.is_dismissed()? {
                break;
            }
            let input = screen.window.input();
            let controls = Controls {
                input,
                keymap: Keymap::new(Preset::Modern, ACTIONS).labelled_for(input),
            };
            flight.steer(
                controls,
                (start - std::mem::replace(&mut last_start, start)).as_secs_f32().min(0.1),
            );
            has_legend ^= controls.pressed(LEGEND);
            watcher
                .as_mut()
                .and_then(Watcher::poll)
                .map_or(Ok(()), |update| flight.take(update, &assets))?;
            size = screen.picture_size();
            flight.compose(size);
            if has_legend {
                let status = watcher
                    .as_ref()
                    .and_then(Watcher::progress)
                    .map(|it| format!("Lighting: {:.0}%", it * 100.0));
                let notes = Vec::from_iter(
                    status.into_iter().chain(flight.loaded.warnings.iter().cloned()),
                );
                let keys = hints(controls.keymap);
                let keys = keys.each_ref().map(|(key, meaning)| (key.as_str(), *meaning));
                legend.draw_notes(
                    &mut flight.frame,
                    size,
                    &flight.settings.picture.stereo,
                    &keys,
                    &notes,
                );
            }
            screen.draw(&mut renderer, &flight.frame, size)?;
            milliseconds.push(timing::milliseconds(start.elapsed()));
            milliseconds.truncate(MAX_FRAMES as usize);
        }
    }
    if let Some(path) = &options.screenshot {
        canvas.draw(&mut renderer, &flight.frame, size)?;
        canvas.save_png(path)?;
    }
    let Loaded { map, warnings, .. } = &flight.loaded;
    let (median_ms, simd) = (timing::median(milliseconds), options.backend()?.name());
    Report { median_ms, triangles: map.triangles(), simd, parts: Vec::new(), warnings }
        .print(options)
}

fn hints(keymap: Keymap) -> [(String, &'static str); 7] {
    [
        (keymap.cluster([FORWARD, LEFT, BACK, RIGHT]), "Fly"),
        (format!("{}/{}", keymap.label(RISE), keymap.label(SINK)), "Up, down"),
        ("Drag".into(), "Look"),
        (keymap.label(WIREFRAME), "Wireframe"),
        (keymap.label(PORTALS), "Portals"),
        (keymap.label(BUMP), "Bump"),
        (keymap.label(LEGEND), "Hide text"),
    ]
}

fn geometry(loaded: &Loaded, assets: &Assets) -> Result<MapGeometry> {
    MapGeometry::new(loaded, assets, &LevelArt::load_for_map(assets, loaded.map.theme)?)
}

impl Flight {
    fn new(loaded: Loaded, assets: &Assets, settings: Settings) -> Result<Self> {
        loaded.warnings.iter().for_each(|warning| output::warn(warning));
        let (feet, yaw) = loaded.map.start;
        Ok(Self {
            geometry: geometry(&loaded, assets)?,
            loaded,
            scene: SceneRenderer::new(assets)?,
            settings,
            pose: Pose::new(feet + Vec3::Y * EYE_HEIGHT, yaw, 0.0),
            seconds: 0.0,
            frame: Frame::new(),
        })
    }

    fn take(&mut self, update: Update, assets: &Assets) -> Result<()> {
        match update {
            Update::Compiled(loaded) | Update::Lit(loaded) => {
                let new = loaded.warnings.iter().filter(|it| !self.loaded.warnings.contains(it));
                new.for_each(|warning| output::warn(warning));
                (self.geometry, self.loaded) = (geometry(&loaded, assets)?, loaded);
            }
            Update::Failed(error) => {
                output::warn(&format!("{error:#}"));
                self.loaded.warnings.insert(0, error.root_cause().to_string());
            }
        }
        Ok(())
    }

    fn steer(&mut self, controls: Controls, seconds: f32) {
        let (pose, settings) = (&mut self.pose, &mut self.settings);
        let keys =
            Vec2::new(controls.axis(TURN_LEFT, TURN_RIGHT), controls.axis(LOOK_UP, LOOK_DOWN));
        let drag = if controls.input.is_held(Key::LeftButton) {
            controls.input.motion()
        } else {
            Vec2::ZERO
        };
        let turn = keys * TURN_RATE * seconds + drag * DRAG_RATE;
        (pose.yaw, pose.pitch) =
            (pose.yaw - turn.x, (pose.pitch - turn.y).clamp(-MAX_PITCH, MAX_PITCH));
        let way = angle::direction(pose.yaw, pose.pitch) * controls.axis(BACK, FORWARD)
            + angle::from_local(pose.yaw, 0.0, controls.axis(LEFT, RIGHT))
            + Vec3::Y * controls.axis(SINK, RISE);
        pose.position += way * SPEED * seconds;
        self.seconds += seconds;
        settings.picture.bump ^= controls.pressed(BUMP);
        settings.picture.show_portals ^= controls.pressed(PORTALS);
        if controls.pressed(WIREFRAME) {
            let is_on = settings.debug_view == DebugView::Wireframe;
            settings.debug_view = if is_on { DebugView::default() } else { DebugView::Wireframe };
        }
    }

    fn compose(&mut self, size: UVec2) {
        let (world, options) = (&self.loaded.map.level, &self.settings.picture);
        let scene = SceneParams {
            world,
            viewpoint: Viewpoint::new(self.pose, size, options.field_of_view, NEAR),
            light: self.geometry.light(world, self.pose.position),
            probes: self.geometry.probes(),
            time: FrameTime { seconds: self.seconds, fraction: 1.0 },
            options,
            params: &FrameParams::at_last_tick(size, self.pose.yaw, self.pose.pitch),
            passes: &[Pass::Main],
            sprite_budget: 1.0,
        };
        self.settings.begin(&mut self.frame);
        self.scene.draw(&mut self.frame, &scene, |context| self.geometry.draw(context, |_| true));
    }
}
