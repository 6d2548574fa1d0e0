//! F by the paper's method: eight tables, indexed by the secret bytes.

use super::Circuit;
use super::field::{FIRST_ROW, SBOX_CONSTANT, invert, multiply, sbox_linear};
use crate::simd::{Cpu, Isa, Portable, Words, opaque_in_order, unroll};

/// `TABLES[j][x]` is column `j` of the matrix times S(x).
static TABLES: [[u64; 256]; 8] = {
    let mut tables = [[0; 256]; 8];
    let mut x = 0;
    while x < 256 {
        let y = sbox_linear(invert(x as u8)) ^ SBOX_CONSTANT;
        let mut k = 0;
        while k < 8 {
            let product = multiply(y, FIRST_ROW[k]) as u64;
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

/// Where the tables are. It serves as the token of a back end that only `Falcon256Vartime` uses.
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

impl From<Tables> for Portable {
    #[inline(always)]
    fn from(_: Tables) -> Self {
        Self
    }
}

impl Isa for Tables {
    type Frame = u8;

    #[inline(always)]
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        Portable.call(kernel)
    }

    #[inline(always)]
    fn call_inline<R>(self, kernel: impl FnOnce() -> R) -> R {
        Portable.call_inline(kernel)
    }
}

/// The circuit that reads the tables.
pub struct Lookups;

impl Circuit<Tables, Words<1>> for Lookups {
    #[inline(always)]
    fn f(cpu: Cpu<'_, Tables>, Words([x]): Words<1>) -> Words<1> {
        let high = opaque_in_order(x >> 32);
        let z = cpu.isa.look_up(0, x as u32) ^ cpu.isa.look_up(4, high as u32);
        Words([opaque_in_order(z)])
    }
}
