//! The RustCrypto traits, each written once for all the ciphers here.
//!
//! Imports run down this table.
//!
//! | Module | Job |
//! |---|---|
//! | `stream` | The traits of a stream cipher |
//! | `block05`, `block04` | The traits of a block cipher, in each version of `cipher` |
//! | `mode_crates` | Running a mode crate's loop inside an instruction set, for both versions |
//! | `block` | What a block cipher supplies |
//! | `cast` | Views of memory |

pub mod block;
#[cfg(feature = "cipher04")]
pub mod block04;
pub mod block05;
pub mod cast;
pub mod mode_crates;
pub mod stream;

use core::fmt;

/// What `Debug` shows of a value that holds secrets: the name of its algorithm.
pub fn debug<T: cipher::AlgorithmName>(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    T::write_alg_name(f)?;
    f.write_str(" { .. }")
}
