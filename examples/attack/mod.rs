//! What the attacks on reduced rounds share. `docs/cryptanalysis.md` has their results.

// Each attack uses its own part of this.
#![allow(dead_code)]

pub mod arguments;
pub mod legs;
pub mod random;
pub mod words;
