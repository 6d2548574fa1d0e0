//! The RustCrypto traits, each written once for all the ciphers here.

pub mod block;
#[cfg(feature = "cipher04")]
pub mod block04;
pub mod cast;
pub mod mode_crates;
pub mod stream;

use core::fmt;

/// What `Debug` shows of a value that holds secrets: the name of its algorithm.
pub fn debug<T: cipher::AlgorithmName>(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    T::write_alg_name(f)?;
    f.write_str(" { .. }")
}
