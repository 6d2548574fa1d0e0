//! F by the paper's method: eight tables, indexed by the secret bytes.

use super::Circuit;
use crate::falcon::constants::{FIRST_ROW, SBOX_CONSTANT, invert, multiply, sbox_linear};
use crate::simd::{Isa, Portable, Words};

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
pub struct Tables;

impl Isa for Tables {
    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        Portable.enter(kernel)
    }
}

/// The sum for bytes `first` to `first + 3`, which are those of `half`.
#[inline(always)]
fn look_up(first: usize, half: u32) -> u64 {
    let (low, high) = (half as u16, (half >> 16) as u16);
    (TABLES[first][usize::from(low as u8)] ^ TABLES[first + 1][usize::from(low >> 8)])
        ^ (TABLES[first + 2][usize::from(high as u8)] ^ TABLES[first + 3][usize::from(high >> 8)])
}

impl Circuit<Words<1>> for Tables {
    #[inline(always)]
    fn isa(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn f(self, Words([x]): Words<1>) -> Words<1> {
        Words([look_up(0, x as u32) ^ look_up(4, (x >> 32) as u32)])
    }
}
