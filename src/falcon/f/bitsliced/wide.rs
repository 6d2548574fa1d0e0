//! The circuits for 64-bit registers.

use super::{Bits, CONSTANT, Planes, SWAPS_BYTES, swap_bits, transpose};
use crate::falcon::f::Circuit;
use crate::falcon::f::matrix::{horner, multiply_with_few_shuffles, terms};
use crate::falcon::f::sbox::gates::sbox_without_constant;
use crate::simd::{Cpu, Portable, Words, unroll};

pub struct Bitsliced64;

/// Four blocks have eight words to substitute, which fill the planes.
impl Circuit<Portable, Words<4>> for Bitsliced64 {
    #[inline(always)]
    fn f(cpu: Cpu<'_, Portable>, x: Words<4>) -> Words<4> {
        Self::f_of_both(cpu, [x, x])[0]
    }

    #[inline(always)]
    fn f_of_both(_: Cpu<'_, Portable>, [a, b]: [Words<4>; 2]) -> [Words<4>; 2] {
        let words: [u64; 8] = bytemuck::must_cast([a.0, b.0]);
        let y = Planes(sbox_without_constant(transpose(words)));
        let mut z = transpose(match SWAPS_BYTES {
            true => horner(terms(y)).0,
            false => multiply_with_few_shuffles(y).0,
        });
        unroll!(for i in 0..8 => z[i] ^= CONSTANT);
        let [a, b] = bytemuck::must_cast(z);
        [Words(a), Words(b)]
    }
}

/// One block has two words. Their planes need no transposition, as the gates ignore the other
/// bits, and the matrix is cheaper on two words than on eight planes.
impl Circuit<Portable, Words<1>> for Bitsliced64 {
    #[inline(always)]
    fn f(cpu: Cpu<'_, Portable>, x: Words<1>) -> Words<1> {
        Self::f_of_both(cpu, [x, x])[0]
    }

    #[inline(always)]
    fn f_of_both(_: Cpu<'_, Portable>, [Words([a]), Words([b])]: [Words<1>; 2]) -> [Words<1>; 2] {
        // The low nibbles of both words, and their high nibbles.
        let nibbles = swap_bits([a, b], 4, 0x0f);
        let mut planes = [0; 8];
        unroll!(for i in 0..8 => planes[i] = nibbles[i / 4] >> (i % 4));
        let planes = sbox_without_constant(planes);

        let mut nibbles = [0; 2];
        unroll!(for i in 0..8 => nibbles[i / 4] |= (planes[i] & u64::every_byte(0x11)) << (i % 4));
        let [a, b] = swap_bits(nibbles, 4, 0x0f);
        [
            Words([horner(terms(a)) ^ CONSTANT]),
            Words([horner(terms(b)) ^ CONSTANT]),
        ]
    }
}
