//! F in ordinary integers: the S-box as logic gates on *planes*, each of which holds one bit of
//! many bytes. Every byte keeps its place in the word, so shuffles work on planes too.

pub mod narrow;
pub mod wide;

use super::field::{REDUCTION, SBOX_CONSTANT};
use super::matrix::FieldWords;
use crate::simd::unroll;
use core::ops::{BitAnd, BitXor, Shl, Shr};

/// The circuit for this target's registers. WebAssembly has 64-bit ones, whatever its pointers.
pub type Bitsliced = cfg_select! {
    any(target_pointer_width = "64", target_family = "wasm") => wide::Bitsliced64,
    _ => narrow::Bitsliced32,
};

/// An integer as wide as a register.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    fn every_byte(byte: u8) -> Self;
}

impl Bits for u32 {
    #[inline(always)]
    fn every_byte(byte: u8) -> Self {
        Self::from_le_bytes([byte; 4])
    }
}

impl Bits for u64 {
    #[inline(always)]
    fn every_byte(byte: u8) -> Self {
        Self::from_le_bytes([byte; 8])
    }
}

/// The gates leave out the S-box's constant. The rows of the matrix sum to 1, so it can be added
/// before or after that.
const CONSTANT: u64 = u64::from_le_bytes([SBOX_CONSTANT; 8]);

/// Trades the bits of `high` that are under `mask` for those of `low` that are `shift` above.
#[inline(always)]
fn swap_bits<B: Bits>([low, high]: [B; 2], shift: usize, mask: u8) -> [B; 2] {
    let difference = (low >> shift ^ high) & B::every_byte(mask);
    [low ^ difference << shift, high ^ difference]
}

/// Turns eight words into eight planes, or back: within each byte position, bit `i` of word `j`
/// trades places with bit `j` of word `i`.
#[inline(always)]
fn transpose<B: Bits>(mut words: [B; 8]) -> [B; 8] {
    unroll!(for level in 0..3 => {
        let (distance, mask) = (1 << level, [0x55, 0x33, 0x0f][level % 3]);
        unroll!(for i in 0..8 => if i & distance == 0 {
            [words[i], words[i | distance]] =
                swap_bits([words[i], words[i | distance]], distance, mask);
        });
    });
    words
}

/// Whether one instruction reverses the bytes of a word. Elsewhere that takes a dozen.
const SWAPS_BYTES: bool = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

impl FieldWords for u64 {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self ^ other
    }

    /// σ4 is a rotation, and σ1 and σ2 each swap neighbours. Reversing the bytes is σ7.
    #[inline(always)]
    fn shuffle(mut self, k: u8) -> Self {
        let reversed = SWAPS_BYTES && k & 2 != 0;
        let k = if reversed { k ^ 7 } else { k };
        unroll!(for bit in 0..2 => if k >> bit & 1 == 1 {
            let (shift, even) = [(8, 0x00ff_00ff_00ff_00ff), (16, 0x0000_ffff_0000_ffff)][bit % 2];
            self = (self & even) << shift | (self >> shift & even);
        });
        // Coming last, this leaves σ5 and σ6 a first step in common.
        if reversed {
            self = self.swap_bytes();
        }
        self.rotate_left(8 * u32::from(k & 4))
    }

    #[inline(always)]
    fn double(self) -> Self {
        let top = self & Self::every_byte(0x80);
        // 0x7f in each byte whose top bit is set.
        let overflowed = top.wrapping_sub(top >> 7);
        (self ^ top) << 1 ^ (overflowed & Self::every_byte(REDUCTION))
    }
}

/// Eight planes. Doubling only renames them, and adds the top one to three others.
#[derive(Clone, Copy)]
struct Planes<W>([W; 8]);

impl<W: FieldWords> FieldWords for Planes<W> {
    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        unroll!(for i in 0..8 => self.0[i] = self.0[i].add(other.0[i]));
        self
    }

    #[inline(always)]
    fn shuffle(mut self, k: u8) -> Self {
        unroll!(for i in 0..8 => self.0[i] = self.0[i].shuffle(k));
        self
    }

    #[inline(always)]
    fn double(self) -> Self {
        let [a, b, c, d, e, f, g, top] = self.0;
        let mut planes = [top, a, b, c, d, e, f, g];
        unroll!(for i in 0..8 => if i > 0 && REDUCTION >> i & 1 == 1 {
            planes[i] = planes[i].add(top);
        });
        Self(planes)
    }
}
