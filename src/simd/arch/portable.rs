//! Lanes in ordinary integers.

use crate::simd::memory::{read_padded, write_truncated};
use crate::simd::{BackendIsa, Halves, Isa, Lanes32, Lanes64, Register, Transpose64, unroll};

/// The token that every CPU has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Portable;

impl Portable {
    pub fn detect() -> Option<Self> {
        Some(Self)
    }
}

impl Isa for Portable {
    type Frame = u8;

    #[inline(never)]
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline]
    fn call_inline<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

impl BackendIsa for Portable {
    const NAME: &str = "portable";
    type Widest = Words<1>;
    type Halves = WordHalves;
}

/// `N` lanes of 64 bits.
#[derive(Clone, Copy)]
pub struct Words<const N: usize>(pub [u64; N]);

/// Builds `Words` from an expression for lane `i`.
macro_rules! each_lane {
    (|$i:ident| $lane:expr) => {{
        let mut lanes = [0; N];
        unroll!(for $i in 0..N => lanes[$i] = $lane);
        Words(lanes)
    }};
}

impl<const N: usize> Register for Words<N> {
    type Isa = Portable;
    const BYTES: usize = 8 * N;

    #[inline(always)]
    fn isa(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn load(_: Portable, bytes: &[u8]) -> Self {
        let lanes: [[u8; 8]; N] = read_padded(bytes);
        each_lane!(|i| u64::from_le_bytes(lanes[i]))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let mut lanes = [[0; 8]; N];
        unroll!(for i in 0..N => lanes[i] = self.0[i].to_le_bytes());
        write_truncated(lanes, bytes);
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each_lane!(|i| self.0[i] ^ other.0[i])
    }
}

impl<const N: usize> Lanes64 for Words<N> {
    #[inline(always)]
    fn splat64(_: Portable, word: u64) -> Self {
        each_lane!(|_i| word)
    }

    #[inline(always)]
    fn add64(self, other: Self) -> Self {
        each_lane!(|i| self.0[i].wrapping_add(other.0[i]))
    }

    #[inline(always)]
    fn sub64(self, other: Self) -> Self {
        each_lane!(|i| self.0[i].wrapping_sub(other.0[i]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each_lane!(|i| self.0[i] | other.0[i])
    }

    #[inline(always)]
    fn shl64(self, bits: u32) -> Self {
        each_lane!(|i| self.0[i] << bits)
    }

    #[inline(always)]
    fn shr64(self, bits: u32) -> Self {
        each_lane!(|i| self.0[i] >> bits)
    }

    #[inline(always)]
    fn swap_bytes64(self) -> Self {
        each_lane!(|i| self.0[i].swap_bytes())
    }
}

impl<const N: usize> Transpose64 for Words<N> {
    #[inline(always)]
    fn to_columns(rows: [Self; 4]) -> [Self; 4] {
        let mut columns = rows;
        unroll!(for word in 0..4 => {
            columns[word] = each_lane!(|row| rows[(4 * row + word) / N].0[(4 * row + word) % N]);
        });
        columns
    }

    #[inline(always)]
    fn to_rows(columns: [Self; 4]) -> [Self; 4] {
        rows_of(columns)
    }

    #[inline(always)]
    fn to_long_rows(columns: [Self; 8]) -> [Self; 8] {
        rows_of(columns)
    }

    #[inline(always)]
    fn column_sums(columns: [Self; 8]) -> [u64; 8] {
        let mut sums = [0; 8];
        unroll!(for i in 0..8 => sums[i] = columns[i].0.into_iter().fold(0, u64::wrapping_add));
        sums
    }
}

#[inline(always)]
fn rows_of<const N: usize, const WORDS: usize>(columns: [Words<N>; WORDS]) -> [Words<N>; WORDS] {
    let mut rows = columns;
    unroll!(for r in 0..WORDS => {
        rows[r] = each_lane!(|i| columns[(N * r + i) % WORDS].0[(N * r + i) / WORDS]);
    });
    rows
}

/// One lane of 64 bits, in two registers.
#[derive(Clone, Copy)]
pub struct WordHalves {
    pub high: u32,
    pub low: u32,
}

impl Halves for WordHalves {
    type Whole = Words<1>;

    #[inline(always)]
    fn split(Words([word]): Words<1>) -> Self {
        Self {
            high: (word >> 32) as u32,
            low: word as u32,
        }
    }

    #[inline(always)]
    fn join(self) -> Words<1> {
        Words([u64::from(self.high) << 32 | u64::from(self.low)])
    }

    #[inline(always)]
    fn add_halves(self, other: Self) -> Self {
        Self {
            high: self.high.wrapping_add(other.high),
            low: self.low.wrapping_add(other.low),
        }
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        Self {
            high: self.low,
            low: self.high,
        }
    }

    #[inline(always)]
    fn multiply_low_halves(self, other: Self) -> Words<1> {
        // It cannot overflow, but a build that checked for that would branch on the operands.
        Words([u64::from(self.low).wrapping_mul(u64::from(other.low))])
    }
}

/// One lane of 32 bits.
#[derive(Clone, Copy)]
pub struct Word32(pub u32);

impl Register for Word32 {
    type Isa = Portable;
    const BYTES: usize = 4;

    #[inline(always)]
    fn isa(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn load(_: Portable, bytes: &[u8]) -> Self {
        Self(u32::from_le_bytes(read_padded(bytes)))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        write_truncated(self.0.to_le_bytes(), bytes);
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Lanes32 for Word32 {
    #[inline(always)]
    fn splat32(_: Portable, word: u32) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn add32(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    fn sub32(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    #[inline(always)]
    fn mul32(self, other: Self) -> Self {
        Self(self.0.wrapping_mul(other.0))
    }

    #[inline(always)]
    fn rotate_left32(self, bits: Self) -> Self {
        Self(self.0.rotate_left(bits.0))
    }

    #[inline(always)]
    fn rotate_right32(self, bits: Self) -> Self {
        Self(self.0.rotate_right(bits.0))
    }

    #[inline(always)]
    fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4] {
        [self, b, c, d]
    }
}
