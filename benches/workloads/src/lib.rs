//! What is timed, shared by the report, the criterion benchmarks and the measuring scripts.

#[cfg(feature = "aead")]
pub mod aead;
pub mod baseline;
#[cfg(feature = "bursts")]
pub mod bursts;
pub mod calls;
pub mod falcon;
#[cfg(feature = "mystrium")]
pub mod mystrium;
mod paper;
mod ratios;
#[cfg(feature = "rc6")]
pub mod rc6;

use harness::Comparison;
pub use ratios::Ratios;

/// Every table that the features allow.
pub fn tables() -> Vec<Comparison> {
    [
        falcon::tables(),
        paper::tables(),
        #[cfg(feature = "aead")]
        aead::tables(),
        #[cfg(feature = "bursts")]
        bursts::tables(),
        #[cfg(feature = "mystrium")]
        mystrium::tables(),
        #[cfg(feature = "rc6")]
        rc6::tables(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Mystrium and RC6 use neither AES nor GFNI, so back ends of one width run the same code.
#[cfg(any(feature = "mystrium", feature = "rc6"))]
fn one_backend_of_each_width() -> impl Iterator<Item = falcon_cipher::Backend> {
    let mut widths = std::collections::HashSet::new();
    falcon_cipher::Backend::available()
        .filter(move |backend| widths.insert(backend.name().split('-').next()))
}
