//! What is written over a run in a window. It is a picture of its own, and so is never timed or hashed.

use super::score::{Scores, points_text};
use crate::app::canvas::Canvas;
use anyhow::Result;
use content::Assets;
use glam::{UVec2, Vec2, vec2};
use raster::{Frame, Renderer};
use render::Stereo;
use ui::palette::{AMBER, BLACK, MUTED, TEXT, UNLIT, WHITE};
use ui::{MARGIN, Rect, Size, UiRenderer};

/// In units.
const BANNER_HEIGHT: f32 = 20.0;
const BAR_HEIGHT: f32 = 1.5;
const BOARD: Vec2 = vec2(280.0, 62.0);

#[derive(Default)]
pub struct Status {
    pub name: String,
    pub step: usize,
    pub steps: usize,
    /// The share of the step.
    pub done: f32,
}

impl Status {
    /// Of the whole run.
    pub fn share(&self) -> f32 {
        (self.step as f32 + self.done) / self.steps.max(1) as f32
    }
}

#[derive(Clone, Copy)]
pub enum Readout {
    /// Frames a second.
    Rate(f64),
    Scores([Option<f64>; 3]),
}

pub struct Overlay {
    ui: UiRenderer,
    frame: Frame,
    canvas: Canvas,
    readout: Readout,
}

impl Overlay {
    pub fn new(assets: &Assets) -> Result<Self> {
        let (mut frame, canvas) = (Frame::new(), Canvas::default());
        frame.transparent = true;
        Ok(Self { ui: UiRenderer::new(assets)?, frame, canvas, readout: Readout::Rate(0.0) })
    }

    /// It is drawn again only for a new readout or a new size.
    pub fn update(
        &mut self,
        status: &Status,
        readout: Option<Readout>,
        renderer: &mut Renderer,
        size: UVec2,
    ) -> Result<&Canvas> {
        if readout.is_some() || size != self.canvas.size() {
            self.readout = readout.unwrap_or(self.readout);
            self.frame.clear();
            self.ui.draw(&mut self.frame, size, &Stereo::default(), |canvas, _| {
                match self.readout {
                    Readout::Rate(rate) => draw_banner(canvas, status, &status.name, Some(rate)),
                    Readout::Scores(points) => {
                        draw_banner(canvas, status, "Scoring", None);
                        draw_board(canvas, points);
                    }
                }
            });
            self.canvas.draw(renderer, &self.frame, size)?;
        }
        Ok(&self.canvas)
    }
}

fn draw_banner(canvas: &mut ui::Canvas, status: &Status, title: &str, rate: Option<f64>) {
    let banner = Rect::new(0.0, 0.0, canvas.size.x, BANNER_HEIGHT);
    canvas.fill(banner, BLACK.with_w(0.92));
    let bar = Rect::new(0.0, BANNER_HEIGHT, canvas.size.x, BAR_HEIGHT);
    canvas.fill(bar, UNLIT);
    canvas.fill(bar.slice(0.0, status.share()), AMBER);

    let [left, right] = [MARGIN, canvas.size.x - MARGIN].map(|x| banner.centre().with_x(x));
    let taken = canvas.text(Size::Figure.left(AMBER), left, title);
    if status.steps > 1 {
        let count = format_args!("{} of {}", status.step + 1, status.steps);
        canvas.text(Size::Body.left(MUTED), left + vec2(taken + 2.0 * MARGIN, 0.0), count);
    }
    match rate.map(points_text) {
        Some(rate) => canvas.text(Size::Figure.right(WHITE), right, format_args!("{rate} fps")),
        None => {
            canvas.text(Size::Body.right(MUTED), right, format_args!("{} stops", ui::Key("Esc")))
        }
    };
}

fn draw_board(canvas: &mut ui::Canvas, points: [Option<f64>; 3]) {
    let board = Rect::around(canvas.size / 2.0, BOARD / 2.0);
    canvas.window(board);
    let known = Scores::NAMES.into_iter().zip(points).filter_map(|(name, it)| Some((name, it?)));
    let count = known.clone().count() as f32;
    for (column, (name, points)) in known.enumerate() {
        let middle = board.slice(column as f32 / count, (column + 1) as f32 / count).centre();
        canvas.text(Size::Title.centred(WHITE), middle - vec2(0.0, 7.0), points_text(points));
        canvas.text(Size::Body.centred(TEXT), middle + vec2(0.0, 14.0), name);
    }
}
