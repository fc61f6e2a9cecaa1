//! The vector instructions to use, chosen at run time.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd};

/// The best level that the processor has, or the one that `MAZEWAY_SIMD` names if it has that.
pub(crate) fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| {
        let wanted = std::env::var("MAZEWAY_SIMD").ok();
        let named = levels().into_iter().find(|(name, _)| Some(*name) == wanted.as_deref());
        named.map_or_else(Level::new, |(_, level)| level)
    })
}

/// As `fearless_simd::dispatch!` at [`level`], but with no versions for the levels below AVX2. It is
/// for large kernels that gain little from those, since each version adds to the time of a build.
macro_rules! dispatch_wide {
    ($simd:pat => $work:expr) => {
        'found: {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            if let Some(simd) = $crate::simd::level().as_avx512() {
                break 'found fearless_simd::Simd::vectorize(
                    simd,
                    #[inline(always)]
                    || {
                        let $simd = simd;
                        $work
                    },
                );
            } else if let Some(simd) = $crate::simd::level().as_avx2() {
                break 'found fearless_simd::Simd::vectorize(
                    simd,
                    #[inline(always)]
                    || {
                        let $simd = simd;
                        $work
                    },
                );
            }
            let $simd = fearless_simd::Fallback::new();
            $work
        }
    };
}
pub(crate) use dispatch_wide;

/// Every level that the processor has, by name. All give the same results.
pub(crate) fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let vector = [
        ("sse2", best.as_sse2().map(Simd::level)),
        ("sse4.2", best.as_sse4_2().map(Simd::level)),
        ("avx2", best.as_avx2().map(Simd::level)),
        ("avx512", best.as_avx512().map(Simd::level)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let vector = [("vector", Some(fearless_simd::dispatch!(best, simd => Simd::level(simd))))];
    let present = vector.into_iter().filter_map(|(name, level)| Some((name, level?)));
    [("scalar", Level::fallback())].into_iter().chain(present).collect()
}
