//! The instruction sets that there is code for, and which of them this processor has.

use std::fmt;

/// An instruction set to draw with. They differ in speed alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust, one pixel at a time. It runs everywhere.
    Scalar,
    /// Four pixels at a time, on any x86-64 processor.
    Sse2,
    /// Eight pixels at a time.
    Avx2,
    /// Sixteen pixels at a time. It needs the F, BW, DQ and VL parts of AVX-512.
    Avx512,
    /// Four pixels at a time, on any ARM64 processor.
    Neon,
}

impl Backend {
    /// Those that this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Self::Scalar, Self::Sse2, Self::Avx2, Self::Avx512, Self::Neon];
        all.into_iter().filter(|backend| backend.is_available())
    }

    /// The fastest that this processor can run.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    /// `scalar`, `sse2`, `avx2`, `avx512` or `neon`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Sse2 => "sse2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    pub(crate) fn is_available(self) -> bool {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        use std::arch::is_x86_feature_detected as has;
        match self {
            Self::Scalar => true,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse2 => has!("sse2"),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt"),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => {
                let parts = has!("avx512f") && has!("avx512bw") && has!("avx512dq");
                parts && has!("avx512vl") && Self::Avx2.is_available()
            }
            #[cfg(target_arch = "aarch64")]
            Self::Neon => true,
            _ => false,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
