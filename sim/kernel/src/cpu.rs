//! Using the best instructions that this CPU has. A build for one CPU would not survive `cargo install` or a
//! mixed cluster, so the choice is made at run time. It never changes a result.

/// Calls `work`, which is compiled once for any CPU and once for those with AVX2. Only the code that is inlined into
/// `work` is compiled twice, which is why hot functions are marked `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn simd_dispatch<R, W: FnOnce() -> R>(work: W) -> R {
    work()
}
