//! The frames that the scores time. Any change to what they draw needs a new [`VERSION`].

use super::skirmish::{self, Skirmish};
use super::synthetic::{Load, RINGS_EACH_WAY, Synthetic};
use crate::app::canvas::Canvas;
use crate::app::timing::{geometric_mean, mean, median};
use anyhow::Result;
use glam::{UVec2, uvec2};
use raster::{Filter, Frame, Renderer, Sampler, Wrap};
use serde::{Deserialize, Serialize};
use std::time::Instant;

/// Scores compare only within one version and one [`Preset`].
pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Preset {
    /// 640x480, for any machine
    #[default]
    #[serde(rename = "standard")]
    Standard,
    /// 1920x1080 with antialiasing and nine times the triangles, for many cores
    #[value(name = "1080p")]
    #[serde(rename = "1080p")]
    FullHd,
}

struct Spec {
    name: &'static str,
    size: UVec2,
    /// With one, it also has trilinear filtering and antialiasing.
    anisotropy: Option<u8>,
    rings_each_way: u32,
    /// Of each synthetic scene in a round, and how far apart they are.
    synthetic_frames: u32,
    synthetic_seconds: f32,
    /// Spread evenly over the skirmish.
    game_frames: u32,
}

impl Preset {
    pub const ALL: [Self; 2] = [Self::Standard, Self::FullHd];

    fn spec(self) -> Spec {
        match self {
            Self::Standard => Spec {
                name: "standard",
                size: uvec2(640, 480),
                anisotropy: None,
                rings_each_way: RINGS_EACH_WAY,
                synthetic_frames: 15,
                synthetic_seconds: 0.5,
                game_frames: 30,
            },
            Self::FullHd => Spec {
                name: "1080p",
                size: uvec2(1920, 1080),
                anisotropy: Some(8),
                rings_each_way: 3 * RINGS_EACH_WAY,
                synthetic_frames: 3,
                synthetic_seconds: 2.5,
                game_frames: 6,
            },
        }
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn size(self) -> UVec2 {
        self.spec().size
    }

    /// As in "640x480, bilinear".
    pub fn picture(self) -> String {
        let Spec { size, anisotropy, .. } = self.spec();
        let look = if anisotropy.is_some() { "antialiased, anisotropic" } else { "bilinear" };
        format!("{}x{}, {look}", size.x, size.y)
    }
}

/// A frame that has just been timed.
pub struct Drawn<'a> {
    pub scene: &'static str,
    pub index: u32,
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests pin it"))]
    pub triangles: usize,
    pub canvas: &'a mut Canvas,
}

pub type Inspect<'a> = &'a mut dyn FnMut(Drawn) -> Result<()>;

pub struct Workload {
    spec: Spec,
    synthetic: Vec<Synthetic>,
    skirmish: Skirmish,
    frame: Frame,
    /// Holds the last frame drawn.
    pub canvas: Canvas,
}

impl Workload {
    pub fn new(preset: Preset) -> Result<Self> {
        let (spec, mut frame) = (preset.spec(), Frame::new());
        let plain = Sampler::new(Filter::Bilinear, Wrap::Repeat);
        let sampler = spec.anisotropy.map_or(plain, |it| plain.sharpened(it));
        frame.antialias = spec.anisotropy.is_some();
        let scene =
            |load| Ok(Synthetic::new(load, sampler)?.with_rings_each_way(spec.rings_each_way));
        Ok(Self {
            synthetic: Load::SCORED.into_iter().map(scene).collect::<Result<_>>()?,
            skirmish: Skirmish::new(sampler)?,
            spec,
            frame,
            canvas: Canvas::default(),
        })
    }

    /// The geometric mean of the synthetic scenes' frames a second, by the median frame of each.
    pub fn time_synthetic(&mut self, renderer: &mut Renderer, inspect: Inspect) -> Result<f64> {
        let Spec { synthetic_frames, synthetic_seconds, .. } = self.spec;
        let rate = |(at, load): (usize, Load)| {
            let times = self.time(renderer, load.name(), synthetic_frames, inspect, |it, index| {
                let seconds = index as f32 * synthetic_seconds;
                it.synthetic[at].compose(&mut it.frame, it.spec.size, seconds);
            });
            Ok(median(times?).recip())
        };
        let rates: Result<Vec<_>> = Load::SCORED.into_iter().enumerate().map(rate).collect();
        rates.map(geometric_mean)
    }

    /// The skirmish's frames a second.
    pub fn time_game(&mut self, renderer: &mut Renderer, inspect: Inspect) -> Result<f64> {
        let frames = self.spec.game_frames;
        let times = self.time(renderer, skirmish::NAME, frames, inspect, |it, index| {
            let seconds = (index * skirmish::SECONDS) as f32 / frames as f32;
            it.skirmish.compose(&mut it.frame, it.spec.size, seconds);
        });
        Ok(mean(&times?).recip())
    }

    /// The seconds that each frame takes to compose and draw.
    fn time(
        &mut self,
        renderer: &mut Renderer,
        scene: &'static str,
        frames: u32,
        inspect: Inspect,
        compose: impl Fn(&mut Self, u32),
    ) -> Result<Vec<f64>> {
        let time = |index| {
            let start = Instant::now();
            compose(self, index);
            let triangles = self.canvas.draw(renderer, &self.frame, self.spec.size)?.triangles;
            let seconds = start.elapsed().as_secs_f64();
            inspect(Drawn { scene, index, triangles, canvas: &mut self.canvas }).map(|()| seconds)
        };
        (0..frames).map(time).collect()
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use raster::Backend;
    use std::sync::OnceLock;

    const ADVICE: &str = "the scores' work has changed: undo that, or raise VERSION";

    /// What a test keeps of one frame.
    pub struct Outline {
        pub preset: Preset,
        pub scene: &'static str,
        pub index: u32,
        pub checksum: u64,
        triangles: usize,
        /// The mean green of each quarter, from the top.
        greens: [u32; 4],
    }

    /// Every frame of every preset, drawn once for all tests.
    pub fn outlines() -> &'static [Outline] {
        static ALL: OnceLock<Vec<Outline>> = OnceLock::new();
        ALL.get_or_init(|| {
            let (mut all, mut renderer) = (Vec::new(), Renderer::new(Backend::best(), 2).unwrap());
            for preset in Preset::ALL {
                let mut keep = |Drawn { scene, index, triangles, canvas }: Drawn| {
                    let checksum = canvas.checksum();
                    let pixels = canvas.resize(preset.size());
                    let mut bands = pixels.chunks(pixels.len() / 4).map(|band| {
                        band.iter().map(|pixel| pixel >> 8 & 0xff).sum::<u32>() / band.len() as u32
                    });
                    let greens = std::array::from_fn(|_| bands.next().unwrap());
                    all.push(Outline { preset, scene, index, checksum, triangles, greens });
                    Ok(())
                };
                let mut workload = Workload::new(preset).unwrap();
                workload.time_synthetic(&mut renderer, &mut keep).unwrap();
                workload.time_game(&mut renderer, &mut keep).unwrap();
            }
            all
        })
    }

    /// `ACCEPT` does not renew it. The tolerance lets the rasterizer change its rounding, but not
    /// the scenes their content.
    #[test]
    fn the_workload_is_what_its_version_has_always_been() {
        let frozen = std::fs::read_to_string(format!("tests/stored/workload-{VERSION}.txt"));
        let frozen = frozen.unwrap_or_default();
        let line = |Outline { preset, scene, index, triangles, greens, .. }: &Outline| {
            let greens = greens.map(|green| green.to_string()).join(" ");
            format!("{} {scene} {index}, {triangles} triangles: {greens}", preset.name())
        };
        let found = Vec::from_iter(outlines().iter().map(line));
        assert_eq!(found.len(), frozen.lines().count(), "{ADVICE}\n{}", found.join("\n"));
        for (found, frozen) in found.iter().zip(frozen.lines()) {
            let [new, old] = [found, frozen].map(|line| line.split_once(": ").unwrap());
            let greens = |text: &str| Vec::from_iter(text.split(' ').flat_map(str::parse::<u32>));
            let near = greens(new.1).iter().zip(greens(old.1)).all(|(a, b)| a.abs_diff(b) <= 2);
            assert!(new.0 == old.0 && near, "{ADVICE}\nwas {frozen}\nnow {found}");
        }
    }

    #[test]
    fn the_skirmish_has_the_art_that_it_has_always_had() {
        let bytes = skirmish::art::FILES.iter().flat_map(|file| file.1);
        let hash =
            bytes.fold(0_u64, |hash, &byte| hash.wrapping_mul(257).wrapping_add(byte.into()));
        assert_eq!((VERSION, hash), (1, 0x46c3_6be7_324f_c0ed), "{ADVICE}");
    }
}
