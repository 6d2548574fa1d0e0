//! The RustCrypto mode crates other than `ctr` and `cbc`.
//!
//! These show that the traits fit, which does not depend on the target. Each mode compiles every
//! back end's kernels again, so they have a binary of their own that CI builds only once.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "only encryption is needed here")]
#[path = "../falcon/reference.rs"]
mod reference;

mod falcon;
#[cfg(feature = "rc6")]
mod rc6;
