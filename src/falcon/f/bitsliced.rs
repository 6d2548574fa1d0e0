//! F in ordinary integers: the S-box as logic gates on *planes*, each of which holds one bit of
//! many bytes. Every byte keeps its place in the word, so shuffles work on planes too.

use super::Circuit;
use super::field::{REDUCTION, SBOX_CONSTANT};
use super::matrix::{FieldWords, horner, multiply_with_few_shuffles, terms};
use super::sbox::gates::sbox_without_constant;
use crate::simd::{Cpu, Portable, Words, unroll};

/// The circuits are inlined only on 64-bit CPUs. Elsewhere they are twice as long, and flash is
/// scarce, so every kernel calls one copy.
pub struct Bitsliced;

#[inline(always)]
fn mark_if_outlined(cpu: Cpu<'_, Portable>) {
    if !cfg!(target_pointer_width = "64") {
        cpu.stack.mark();
    }
}

#[inline(always)]
const fn every_byte(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Whether one instruction reverses the bytes of a word.
const SWAPS_BYTES: bool = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

/// The rows of the matrix sum to 1, so the S-box's constant can be added after it.
const CONSTANT: u64 = every_byte(SBOX_CONSTANT);

/// Trades the bits of `high` that are under `mask` for those of `low` that are `shift` above.
#[inline(always)]
fn swap_bits([low, high]: [u64; 2], shift: usize, mask: u64) -> [u64; 2] {
    let difference = (low >> shift ^ high) & mask;
    [low ^ difference << shift, high ^ difference]
}

/// Turns eight words into eight planes, or back: within each byte position, bit `i` of word `j`
/// trades places with bit `j` of word `i`.
#[inline(always)]
fn transpose(mut words: [u64; 8]) -> [u64; 8] {
    unroll!(for level in 0..3 => {
        let (distance, mask) = (1 << level, every_byte([0x55, 0x33, 0x0f][level % 3]));
        unroll!(for i in 0..8 => if i & distance == 0 {
            [words[i], words[i | distance]] =
                swap_bits([words[i], words[i | distance]], distance, mask);
        });
    });
    words
}

impl FieldWords for u64 {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self ^ other
    }

    /// σ7 and σ4 are single instructions, so every shuffle is built from them and σ1.
    #[inline(always)]
    fn shuffle(mut self, k: u8) -> Self {
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let reversed = k & 2 != 0;
        let rest = if reversed { k ^ 7 } else { k };
        if rest & 1 != 0 {
            self = (self & EVEN_BYTES) << 8 | (self >> 8 & EVEN_BYTES);
        }
        if reversed {
            self = self.swap_bytes();
        }
        self.rotate_left(8 * u32::from(rest & 4))
    }

    #[inline(always)]
    fn double(self) -> Self {
        let top = self & every_byte(0x80);
        // 0x7f in each byte whose top bit is set.
        let overflowed = top.wrapping_sub(top >> 7);
        (self ^ top) << 1 ^ (overflowed & every_byte(REDUCTION))
    }
}

#[derive(Clone, Copy)]
struct Planes([u64; 8]);

impl FieldWords for Planes {
    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        unroll!(for i in 0..8 => self.0[i] ^= other.0[i]);
        self
    }

    #[inline(always)]
    fn shuffle(mut self, k: u8) -> Self {
        unroll!(for i in 0..8 => self.0[i] = match k {
            2 => (self.0[i] & 0x0000_ffff_0000_ffff) << 16 | (self.0[i] >> 16 & 0x0000_ffff_0000_ffff),
            _ => self.0[i].shuffle(k),
        });
        self
    }

    #[inline(always)]
    fn double(self) -> Self {
        let [a, b, c, d, e, f, g, top] = self.0;
        let mut planes = [0, a, b, c, d, e, f, g];
        unroll!(for i in 0..8 => if REDUCTION >> i & 1 == 1 {
            planes[i] ^= top;
        });
        Self(planes)
    }
}

/// Four blocks have eight words to substitute, which fill the planes.
impl Circuit<Portable, Words<4>> for Bitsliced {
    #[inline(always)]
    fn f(cpu: Cpu<'_, Portable>, x: Words<4>) -> Words<4> {
        Self::f_of_both(cpu, [x, x])[0]
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn f_of_both(cpu: Cpu<'_, Portable>, [a, b]: [Words<4>; 2]) -> [Words<4>; 2] {
        mark_if_outlined(cpu);
        let y = sbox_without_constant(transpose(bytemuck::must_cast([a.0, b.0])));
        let z = transpose(match SWAPS_BYTES {
            true => horner(terms(Planes(y))).0,
            false => multiply_with_few_shuffles(Planes(y)).0,
        });
        let [a, b] = bytemuck::must_cast(Planes(z).add(const { Planes([CONSTANT; 8]) }).0);
        [Words(a), Words(b)]
    }
}

/// One block has two words. Their planes need no transposition, as the gates ignore the other
/// bits, and the matrix is cheaper on two words than on eight planes.
impl Circuit<Portable, Words<1>> for Bitsliced {
    #[inline(always)]
    fn f(cpu: Cpu<'_, Portable>, x: Words<1>) -> Words<1> {
        Self::f_of_both(cpu, [x, x])[0]
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn f_of_both(cpu: Cpu<'_, Portable>, [Words([a]), Words([b])]: [Words<1>; 2]) -> [Words<1>; 2] {
        mark_if_outlined(cpu);
        // The low nibbles of both words, and their high nibbles.
        let nibbles = swap_bits([a, b], 4, every_byte(0x0f));
        let mut planes = [0; 8];
        unroll!(for i in 0..8 => planes[i] = nibbles[i / 4] >> (i % 4));
        let planes = sbox_without_constant(planes);

        let mut nibbles = [0; 2];
        unroll!(for i in 0..8 => nibbles[i / 4] |= (planes[i] & every_byte(0x11)) << (i % 4));
        let [a, b] = swap_bits(nibbles, 4, every_byte(0x0f));
        [
            Words([horner(terms(a)) ^ CONSTANT]),
            Words([horner(terms(b)) ^ CONSTANT]),
        ]
    }
}
