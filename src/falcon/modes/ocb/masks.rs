//! What OCB derives from the key: the encryption of zeros, and its doublings.

use crate::falcon::modes::offsets::Levels;
use crate::falcon::modes::offsets::field::double;
use crate::simd::Row;
use crate::wipe::{Secret, Stack};

pub struct Masks {
    /// L_*, for a last block that is incomplete.
    pub star: Secret<Row>,
    /// L_$, for the tag.
    pub dollar: Secret<Row>,
    /// L_0 and on, for the whole blocks.
    pub levels: Levels,
}

impl Masks {
    #[inline(always)]
    pub fn new(stack: &Stack, encrypted_zeros: &Row) -> Self {
        let dollar = double(encrypted_zeros);
        Self {
            star: Secret(*encrypted_zeros),
            dollar: Secret(dollar),
            levels: Levels::new(stack, &double(&dollar)),
        }
    }
}

impl Clone for Masks {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            star: self.star.clone(),
            dollar: self.dollar.clone(),
            levels: self.levels.clone(),
        }
    }
}
