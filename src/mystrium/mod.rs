//! [`Mystrium`], a tweakable wide-block cipher for disk sectors, and [`Xymmer`], the deck function
//! inside it. This module needs the feature `mystrium`.
//!
//! <div class="warning">
//!
//! These are research designs, and their security bounds are their authors' claims. No vectors are
//! published: ours rest on our reading of the paper. Keys must be uniformly random, and one key
//! must never serve two of Mystrium, Xymmer and Multimix. Nothing here authenticates. The code runs
//! in constant time only where the CPU's multiplier does.
//!
//! </div>
//!
//! # The mask cache
//!
//! Every 32 bytes of input are hashed with a mask that comes from the key. Each type keeps the
//! first `CACHE` bytes of masks, and makes the later ones afresh in every call, which is several
//! times slower. The default, [`SECTOR_CACHE`], covers a 4096-byte sector. Any multiple of 64
//! gives the same output: the smallest cache is 64, and covering a sector takes its length plus 64.
//! Where that length is large, or known only at run time, use [`MystriumWithCache`].
//!
//! ```
//! use falcon_cipher::cipher::KeyInit;
//! use falcon_cipher::mystrium::Mystrium;
//!
//! let for_512_byte_sectors = Mystrium::<576>::new((&[7; 32]).into());
//! ```
//!
//! ```compile_fail,E0080
//! # use falcon_cipher::mystrium::Mystrium;
//! Mystrium::<100>::new_with_cache(&[7; 32]);
//! ```
//!
//! `docs/mystrium.md` has the reading of the paper and the weaknesses.

// The way of a sector, from the top:
//
//   cipher, with_cache    the public types, which hold the cache of masks (`key`, `masks`)
//   feistel               the four rounds, drawn there. Each hashes a branch, and two expand
//     multimix            hashing: pads a string (`encoding`), and finds a mask for each 32 bytes
//       multimixer        the kernel: sums products of the masked words into a digest of 64 bytes
//     expansion           expanding: steps from the digest through stages of 2048 bytes
//       blocks            the kernel: the 32 blocks of a stage, each from the permutation `g512`
//
// `xymmer` and `keystream` offer the same hashing and expanding as a deck function.
mod blocks;
mod cipher;
mod encoding;
mod error;
mod expansion;
mod feistel;
mod g512;
pub mod hazmat;
mod key;
mod keystream;
mod masks;
mod multimix;
mod multimixer;
// The model is slow to compile, and an optimised build of it would show nothing more.
#[cfg(all(test, target_arch = "x86_64", debug_assertions))]
mod on_the_model;
#[cfg(test)]
mod tests;
mod with_cache;
mod xymmer;

pub use self::cipher::Mystrium;
pub use error::LengthError;
pub use keystream::Keystream;
pub use with_cache::MystriumWithCache;
pub use xymmer::{Deck, OpenString, Xymmer};

/// The default size of the mask cache: enough for a 4096-byte sector with any tweak.
pub const SECTOR_CACHE: usize = 4096 + 64;

/// The unit of hashing, and the length of a mask. A block of output is twice as long.
const BLOCK_BYTES: usize = 32;
/// A state of G512, a digest, and a block of output.
const STATE_BYTES: usize = 64;

/// A value that starts a cache line.
#[repr(align(64))]
struct CacheAligned<T>(T);
