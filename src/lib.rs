//! FALCON, Christian Daley's 256-bit block cipher, behind the RustCrypto [`cipher`] 0.5 traits. It
//! is unrelated to the Falcon (FN-DSA) signature scheme.
//!
//! <div class="warning">
//!
//! These are research ciphers. FALCON's designer says that it has had no rigorous cryptanalysis
//! and should not protect sensitive data.
//!
//! </div>
//!
//! ```
//! use falcon_cipher::{Falcon256, Falcon256Ctr};
//!
//! let (mut key, mut iv) = ([0; 32], [0; 32]);
//! getrandom::fill(&mut key)?;
//! getrandom::fill(&mut iv)?; // A new one for every message. Send it along.
//! let cipher = Falcon256::new((&key).into());
//!
//! let mut message = *b"attack at dawn";
//! Falcon256Ctr::apply_once(&cipher, &iv.into(), &mut message);
//! assert_ne!(&message, b"attack at dawn");
//! Falcon256Ctr::apply_once(&cipher, &iv.into(), &mut message);
//! assert_eq!(&message, b"attack at dawn");
//! # Ok::<(), getrandom::Error>(())
//! ```
//!
//! That is counter mode, which does not notice a changed message. The first two types below do.
//!
//! | For | Use |
//! |---|---|
//! | Authenticated encryption: start here | `Falcon256Ocb`, with the feature `aead` |
//! | The same where a nonce might repeat, or there is none | `Falcon256Siv`, with the feature `aead` |
//! | Bursts of packets or records | [`many`] |
//! | Counter mode | [`Falcon256Ctr`] |
//! | CBC decryption | [`Falcon256CbcDec`] |
//! | CBC encryption, CMAC and the other mode crates, or raw blocks | [`Falcon256`] |
//! | Work with no secrets, where timing may leak | [`Falcon256Vartime`] |
//! | Cryptanalysis, or checking a port | [`hazmat`] |
//!
//! The crate is `no_std` and never allocates. It picks the fastest [`Backend`] at run time. Values
//! wipe their secrets on drop, and every call wipes the stack that it used. For the copies that
//! moves leave in your own code, there is [`wipe_after`].
//!
//! # Features
//!
//! All are off by default. None changes the speed or the output of the rest.
//!
//! | Feature | Adds |
//! |---|---|
//! | `aead` | `Falcon256Ocb`, `Falcon256Siv`, `many::seal` and `many::open`, and the crate `aead` 0.6 for their traits |
//! | `alloc` | `aead`, its methods that return a `Vec`, and a `decrypt_padded_vec` that wipes |
//! | `getrandom` | `aead`, with keys and nonces from the operating system |
//! | `cipher04` | The traits of cipher 0.4, for `ctr` 0.9, `cbc` 0.1 and their generation |
//! | `mystrium` | The module `mystrium`: a wide-block cipher for disk sectors, and a deck function |
//! | `rc6` | The module `rc6`: RC6, and its alternative key schedule RC6a |

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod backend;
mod direction;
mod falcon;
mod invariant;
#[cfg(feature = "mystrium")]
pub mod mystrium;
#[cfg(feature = "rc6")]
pub mod rc6;
mod simd;
mod traits;
mod wipe;

#[cfg(feature = "aead")]
pub use aead;
pub use backend::Backend;
pub use cipher;
pub use falcon::{
    Falcon256, Falcon256CbcDec, Falcon256Ctr, Falcon256Vartime, FalconCbcDec, FalconCtr,
    KeyInitBits, hazmat, many,
};
#[cfg(feature = "aead")]
pub use falcon::{Falcon256Ocb, Falcon256Siv, FalconOcb, FalconSiv};
pub use wipe::wipe_after;

/// The code in the manual runs as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/security.md")]
#[cfg_attr(all(feature = "alloc", feature = "getrandom"), doc = include_str!("../README.md"))]
#[cfg_attr(all(feature = "alloc", feature = "getrandom"), doc = include_str!("../docs/modes.md"))]
#[cfg_attr(feature = "mystrium", doc = include_str!("../docs/mystrium.md"))]
#[cfg_attr(feature = "rc6", doc = include_str!("../docs/rc6.md"))]
mod manual {}

// The unit tests share the helpers of the integration tests, which name the crate from outside.
#[cfg(test)]
extern crate self as falcon_cipher;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod common;
