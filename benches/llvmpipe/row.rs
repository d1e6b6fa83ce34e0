//! One scene's results.

use panzerjaeger::app::bench::median;

/// One frame's.
pub struct Sample {
    pub ours_ms: f64,
    pub llvmpipe_ms: f64,
    pub psnr: f64,
    pub triangles: usize,
}

pub struct Row {
    pub name: String,
    pub samples: Vec<Sample>,
}

impl Row {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), samples: Vec::new() }
    }

    pub fn least(&self, of: fn(&Sample) -> f64) -> f64 {
        self.samples.iter().map(of).fold(f64::INFINITY, f64::min)
    }

    fn median(&self, of: fn(&Sample) -> f64) -> f64 {
        median(self.samples.iter().map(of))
    }

    pub fn ratio(&self) -> f64 {
        self.median(|it| it.llvmpipe_ms) / self.median(|it| it.ours_ms)
    }

    pub fn print(&self) {
        println!(
            "{:<15} {:>9} {:>10.2} {:>12.2} {:>6.1} {:>12.1} {:>8.1} dB",
            self.name,
            self.median(|it| it.triangles as f64),
            self.median(|it| it.ours_ms),
            self.median(|it| it.llvmpipe_ms),
            self.ratio(),
            self.least(|it| it.llvmpipe_ms / it.ours_ms),
            self.least(|it| it.psnr),
        );
    }
}
