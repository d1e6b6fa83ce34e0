//! Draws a frame on every back end, and compares the result with what a test expects.

use raster::glam::{UVec2, Vec2, Vec3};
use raster::{Backend, Filter, Frame, Renderer, Target};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;

/// No pixel that is drawn has its top byte set.
const UNTOUCHED: u32 = 0xdead_beef;
/// How many words lie before and after a target, and between its rows.
const MARGIN: usize = 19;

static POOL: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(4).build().unwrap());

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<u32>,
}

/// Red, green and blue, from 0 to 255.
pub fn rgb(pixel: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| (pixel >> shift & 0xff) as f32))
}

impl Picture {
    /// Lets `work` fill a target that has guard words on every side.
    pub fn guarded(size: UVec2, work: impl FnOnce(Target)) -> Self {
        let (width, stride) = (size.x as usize, size.x as usize + MARGIN);
        let mut words = vec![UNTOUCHED; MARGIN + stride * size.y as usize];
        work(Target::with_stride(&mut words[MARGIN..], size.x, size.y, stride).unwrap());
        let untouched = |words: &[u32]| words.iter().all(|&word| word == UNTOUCHED);
        assert!(untouched(&words[..MARGIN]), "a write before the target");
        let mut pixels = Vec::with_capacity(width * size.y as usize);
        for row in words[MARGIN..].chunks(stride) {
            assert!(untouched(&row[width..]), "a write past a row of {size}");
            pixels.extend(&row[..width]);
        }
        assert!(pixels.iter().all(|&pixel| pixel <= 0xff_ffff), "a pixel of {size} was not drawn");
        Self { size, pixels }
    }

    pub fn rendered(size: UVec2, renderer: &mut Renderer, frame: &Frame) -> Self {
        Self::guarded(size, |target| _ = renderer.render(frame, target))
    }

    /// Runs `work` on every back end and on several threads, and requires the same picture of all.
    #[track_caller]
    pub fn on_every_backend(size: UVec2, work: impl Fn(&mut Renderer, Target) + Sync) -> Self {
        let with = |backend, threads| {
            let mut renderer = Renderer::new(backend, threads).unwrap();
            let mut run = || Self::guarded(size, |target| work(&mut renderer, target));
            if threads == 1 { run() } else { POOL.install(run) }
        };
        let first = with(Backend::Scalar, 1);
        let alone = Backend::available().skip(1).map(|backend| (backend, 1));
        for (backend, threads) in alone.chain([2, 7].map(|threads| (Backend::best(), threads))) {
            let other = with(backend, threads);
            if other != first {
                let index = first.pixels.iter().zip(&other.pixels).position(|(a, b)| a != b);
                let at = first.coordinates().nth(index.unwrap()).unwrap();
                let (found, wanted) = (other.at(at), first.at(at));
                panic!("{backend} on {threads} threads has {found:06x} at {at}, not {wanted:06x}");
            }
        }
        // Two machines draw alike if their runs with `--show-output` print the same hashes.
        println!("picture {:016x}", first.hash());
        first
    }

    fn hash(&self) -> u64 {
        let mix = |hash, &pixel| u64::wrapping_mul(hash ^ u64::from(pixel), 0x100_0000_01b3);
        self.pixels.iter().fold(0xcbf2_9ce4_8422_2325, mix)
    }

    pub fn at(&self, at: impl Into<UVec2>) -> u32 {
        let at = at.into();
        self.pixels[(at.y * self.size.x + at.x) as usize]
    }

    pub fn coordinates(&self) -> impl Iterator<Item = UVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
    }

    pub fn count(&self, color: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    #[track_caller]
    pub fn assert_is(&self, expected: impl Fn(UVec2) -> u32) {
        for at in self.coordinates() {
            let (found, wanted) = (self.at(at), expected(at));
            assert!(found == wanted, "{found:06x} at {at}, not {wanted:06x}");
        }
    }

    /// The greatest difference in any channel from `expected`, which is given the centre of each
    /// pixel and may pass over up to two thirds of them.
    #[track_caller]
    pub fn error(&self, expected: impl Fn(Vec2) -> Option<Vec3>) -> (f32, UVec2) {
        let error = |at: UVec2| {
            let wanted = expected(at.as_vec2() + 0.5)?;
            assert!(wanted.is_finite());
            Some(((rgb(self.at(at)) - wanted.min(Vec3::splat(255.0))).abs().max_element(), at))
        };
        let errors: Vec<_> = self.coordinates().filter_map(error).collect();
        assert!(
            3 * errors.len() >= self.pixels.len(),
            "only {} pixels were compared",
            errors.len()
        );
        errors.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    }

    #[track_caller]
    pub fn assert_near(&self, tolerance: f32, expected: impl Fn(Vec2) -> Option<Vec3>) {
        let (error, at) = self.error(&expected);
        let (found, wanted) = (rgb(self.at(at)), expected(at.as_vec2() + 0.5).unwrap());
        assert!(error <= tolerance, "{found} at {at}, not {wanted} within {tolerance}");
    }
}

#[track_caller]
pub fn draw(frame: &Frame, size: UVec2) -> Picture {
    Picture::on_every_backend(size, |renderer, target| _ = renderer.render(frame, target))
}

#[track_caller]
pub fn draw_reduced(frame: &Frame, size: UVec2, scale: f32, filter: Filter) -> Picture {
    Picture::on_every_backend(size, |renderer, target| {
        _ = renderer.render_reduced(frame, target, scale, filter)
    })
}

/// The scalar back end's draft, which is the same on any number of threads.
#[track_caller]
pub fn draw_draft(frame: &mut Frame, size: UVec2) -> Picture {
    frame.draft = true;
    let [alone, together] = [1, 3].map(|threads| {
        let mut renderer = Renderer::new(Backend::Scalar, threads).unwrap();
        POOL.install(|| Picture::rendered(size, &mut renderer, frame))
    });
    frame.draft = false;
    assert!(alone == together, "threads change a draft");
    println!("picture {:016x}", alone.hash());
    alone
}
