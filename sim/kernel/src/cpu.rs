//! Using the best instructions that this CPU has. A build for one CPU would not survive `cargo install` or a
//! mixed cluster, so the choice is made at run time. It never changes a result.

/// Does `work`, which is compiled twice. Only what is inlined into it gains, hence each `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn simd_dispatch<R, W: FnOnce() -> R>(work: W) -> R {
    work()
}
