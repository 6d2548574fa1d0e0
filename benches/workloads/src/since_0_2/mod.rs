//! The workloads that need version 0.2 of the crate, and so have no released speed to keep.

pub mod modes;
#[cfg(feature = "mystrium")]
pub mod mystrium;
#[cfg(feature = "aead")]
pub mod ocb;
pub mod raw_blocks;

use harness::Comparison;

pub fn tables() -> Vec<Comparison> {
    [
        #[cfg(feature = "aead")]
        ocb::tables(),
        modes::tables(),
        raw_blocks::tables(),
        #[cfg(feature = "mystrium")]
        mystrium::tables(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
