//! Tables whose peer is the baseline.

use crate::baseline::baseline;
use crate::calls::key_setup;
use harness::{Comparison, Work};

/// A table of ratios to the baseline.
pub struct Ratios(pub Comparison);

impl Ratios {
    pub fn new(title: &'static str) -> Self {
        Self(Comparison::new(title, "the baseline"))
    }

    pub fn add(&mut self, row: impl ToString, column: impl ToString, work: Work) {
        self.0.add(row, column, work, baseline());
    }

    /// Making a cipher and dropping it counts as one block.
    pub fn add_key_setup<C>(&mut self, row: impl ToString, new: impl Fn(&[u8; 32]) -> C + 'static) {
        self.add(row, "Key setup", key_setup(32, new));
    }
}
