//! Using the best instructions that this CPU has. A build for one CPU would not survive `cargo install` or a
//! mixed cluster, so the choice is made at run time. It never changes a result.

/// Calls `work`, which is compiled once for any CPU, once for AVX2 and once for AVX-512. Every 64-bit Arm CPU has NEON,
/// so there one copy does. Only the code that is inlined into `work` is compiled again, which is why hot
/// functions are marked `#[inline(always)]`. CPUs older than Ice Lake slow down under AVX-512, so `multiversion` gives
/// them AVX2.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx2+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt",
))]
pub fn simd_dispatch<R, W: FnOnce() -> R>(work: W) -> R {
    work()
}
