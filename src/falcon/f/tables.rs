//! F by the paper's method: eight tables, indexed by the secret bytes.

use super::Circuit;
use crate::falcon::constants::{FIRST_ROW, SBOX_CONSTANT, invert, multiply, sbox_linear};
use crate::simd::{Isa, Portable, Words, opaque_in_order, unroll};

/// `TABLES[j][x]` is column `j` of the matrix times S(x).
static TABLES: [[u64; 256]; 8] = {
    let mut tables = [[0; 256]; 8];
    let mut x = 0;
    while x < 256 {
        let y = sbox_linear(invert(x as u8)) ^ SBOX_CONSTANT;
        let mut k = 0;
        while k < 8 {
            let product = multiply(FIRST_ROW[k], y) as u64;
            let mut j = 0;
            while j < 8 {
                tables[j][x] |= product << (8 * (j ^ k));
                j += 1;
            }
            k += 1;
        }
        x += 1;
    }
    tables
};

/// The circuit, and also the token of a back end that only `Falcon256Vartime` uses.
#[derive(Clone, Copy)]
pub struct Tables(&'static [[u64; 256]; 8]);

impl Tables {
    /// The address is hidden so that it stays in a register, and is not fetched for each lookup.
    #[inline(always)]
    pub fn new() -> Self {
        Self(core::hint::black_box(&TABLES))
    }

    /// The sum for bytes `first` to `first + 3` of a word, which are those of `half`. Two such sums
    /// are half as deep as one chain.
    #[inline(always)]
    fn look_up(self, first: usize, half: u32) -> u64 {
        let mut sum = 0;
        unroll!(for j in 0..4 => sum ^= self.0[first + j][usize::from((half >> (8 * j)) as u8)]);
        opaque_in_order(sum)
    }
}

impl Isa for Tables {
    #[inline(always)]
    fn enter_with<A, B, C, R>(self, a: A, b: B, c: C, kernel: impl FnOnce(A, B, C) -> R) -> R {
        Portable.enter_with(a, b, c, kernel)
    }
}

impl Circuit<Words<1>> for Tables {
    #[inline(always)]
    fn isa(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn f(self, Words([x]): Words<1>) -> Words<1> {
        let high = opaque_in_order(x >> 32);
        Words([opaque_in_order(
            self.look_up(0, x as u32) ^ self.look_up(4, high as u32),
        )])
    }
}
