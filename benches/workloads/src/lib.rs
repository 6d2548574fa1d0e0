//! What is timed, shared by the report, the criterion benchmarks and the measuring scripts.

mod baseline;
pub mod calls;
pub mod falcon;
#[cfg(feature = "mystrium")]
pub mod mystrium;
mod paper;
#[cfg(feature = "rc6")]
pub mod rc6;
#[cfg(feature = "since-0-2")]
pub mod since_0_2;

use harness::Comparison;

/// Every table that the features allow.
pub fn tables() -> Vec<Comparison> {
    [
        falcon::tables(),
        paper::tables(),
        #[cfg(feature = "mystrium")]
        mystrium::tables(),
        #[cfg(feature = "rc6")]
        rc6::tables(),
        #[cfg(feature = "since-0-2")]
        since_0_2::tables(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Mystrium and RC6 use neither AES nor GFNI, so back ends of one width run the same code.
#[cfg(any(feature = "mystrium", feature = "rc6"))]
fn one_backend_of_each_width() -> impl Iterator<Item = falcon_cipher::Backend> {
    let mut backends: Vec<_> = falcon_cipher::Backend::available().collect();
    backends.dedup_by_key(|backend| backend.name().split('-').next());
    backends.into_iter()
}
