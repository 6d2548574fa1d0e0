//! Many short messages under one key, at nearly the speed of one long one.
//!
//! The kernels need dozens of independent blocks to reach their speed. A packet or a database record
//! has only a few, but a burst of them has plenty.
//!
//! Each function takes an iterator of tuples, works in place, and gives the bytes of one ordinary
//! call for each message. Any number of messages is fine, in any mix of lengths, and the stack does
//! not grow with it. Each message still needs a nonce or an IV of its own.
//!
//! ```
//! use falcon_cipher::cipher::Block;
//! use falcon_cipher::{Falcon256, many};
//!
//! struct Record {
//!     iv: Block<Falcon256>,
//!     bytes: Vec<u8>,
//! }
//!
//! # let key = [7; 32];
//! let cipher = Falcon256::new((&key).into());
//! let mut records = Vec::new();
//! for name in ["Ada", "Edsger", "Grace"] {
//!     let mut iv = Block::<Falcon256>::default();
//!     getrandom::fill(&mut iv)?;
//!     records.push(Record { iv, bytes: name.into() });
//! }
//!
//! many::ctr(&cipher, records.iter_mut().map(|r| (r.iv, &mut r.bytes[..])));
//! many::ctr(&cipher, records.iter_mut().map(|r| (r.iv, &mut r.bytes[..])));
//! assert_eq!(records[1].bytes, b"Edsger");
//! # Ok::<(), getrandom::Error>(())
//! ```
//!
//! With the feature `aead`, `seal` and `open` authenticate as well. CTR and CBC do not.
//!
//! If the iterator panics, all but `open` still finish the messages that it gave. On bare metal,
//! ESP-IDF and NuttX, where stack is scarce, the messages are taken one at a time.

mod cbc_encrypt;
#[cfg(feature = "aead")]
mod ocb;
mod records;
mod window;

pub use cbc_encrypt::cbc_encrypt;
#[cfg(feature = "aead")]
pub use ocb::{open, seal};
pub use records::{cbc_decrypt, ctr};
