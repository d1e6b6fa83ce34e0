//! What fragments are shaded from.

use super::anchor::{Anchor, Selector};
use super::fragments::Fragments;
use super::gradients::Gradients;
use super::light_grid::LightGrid;
use super::texel_batch::STEP;
use super::tile_view::TileView;
use super::words::Slice;
use crate::front::DepthScale;
use crate::multisample::SampleMasks;
use crate::shading_state::{BlendMode, ShadingState};
use crate::simd::{Ints, Lanes, MAX_LANES};
use crate::triangle::Triangle;

#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub tile: &'a TileView<'a>,
    pub state: &'a ShadingState<'a>,
    /// Those of the batch.
    pub triangles: &'a [&'a Triangle],
    pub gradients: &'a Gradients,
    pub light: &'a LightGrid,
    /// Whether colour changes across any of the triangles.
    pub shaded: bool,
    pub depth_scale: DepthScale,
    /// With multisampling, the sample masks of the batch's fragments, and padding.
    pub samples: Option<&'a [SampleMasks]>,
}

impl Sources<'_> {
    /// A block none of whose texels has this alpha can change no pixel.
    #[inline(always)]
    pub fn min_alpha(&self) -> u32 {
        match self.state.blend {
            _ if self.state.shader.is_some() => 0,
            BlendMode::Replace => 0,
            // A sample's threshold may be as little as a quarter of the test's.
            BlendMode::Mask { min_alpha } if self.samples.is_some() => min_alpha / 4 * (STEP / 8),
            BlendMode::Mask { min_alpha } => min_alpha * (STEP / 8),
            BlendMode::Alpha | BlendMode::Add => STEP,
        }
    }

    /// Whether the view has perspective, and one sample.
    pub fn is_plain(&self) -> bool {
        self.depth_scale == DepthScale::Perspective && self.samples.is_none()
    }

    /// Tells the compiler so.
    #[inline(always)]
    pub fn as_plain(self) -> Self {
        Self { depth_scale: DepthScale::Perspective, samples: None, ..self }
    }

    #[inline(always)]
    pub fn anchor<L: Lanes>(
        &self,
        fragments: Fragments,
        only_triangle: Option<usize>,
        (group, part): Slice,
    ) -> Anchor<L> {
        let blocks = &fragments.groups()[group];
        let selector = Selector::new::<L>(only_triangle, blocks, part);
        let mut masks = None;
        if let Some(samples) = self.samples {
            let samples =
                &samples[fragments.first + group * MAX_LANES + part * L::COUNT..][..L::COUNT];
            masks = Some([
                Ints::load_words(
                    #[inline(always)]
                    |lane| samples[lane] as u32,
                ),
                Ints::load_words(
                    #[inline(always)]
                    |lane| (samples[lane] >> 32) as u32,
                ),
            ]);
        }
        Anchor::new(self.gradients, self.depth_scale, selector, (blocks, part), masks)
    }
}
