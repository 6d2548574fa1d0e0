//! The circuits for 32-bit registers.
//!
//! Planes of 64 bits would fill sixteen of those, so the low and high halves of the words go
//! through the gates in turn. Such CPUs often have little flash, so each step is a function that
//! every kernel calls.

use super::{CONSTANT, Planes, transpose};
use crate::falcon::f::Circuit;
use crate::falcon::f::matrix::{FieldWords, horner, multiply_with_few_shuffles, terms};
use crate::falcon::f::sbox::gates::sbox_without_constant;
use crate::simd::{Cpu, Portable, Words, unroll};
use crate::wipe::Stack;

pub struct Bitsliced32;

impl Circuit<Portable, Words<4>> for Bitsliced32 {
    #[inline(always)]
    fn f(cpu: Cpu<'_, Portable>, x: Words<4>) -> Words<4> {
        Self::f_of_both(cpu, [x, x])[0]
    }

    #[inline(always)]
    fn f_of_both(Cpu { stack, .. }: Cpu<'_, Portable>, [a, b]: [Words<4>; 2]) -> [Words<4>; 2] {
        let mut words: [u64; 8] = bytemuck::must_cast([a.0, b.0]);
        let (mut low, mut high) = ([0; 8], [0; 8]);
        unroll!(for i in 0..8 => HalfWords { own: low[i], other: high[i] } = HalfWords::split(words[i]));
        substitute(stack, &mut low);
        substitute(stack, &mut high);
        // σ4 commutes with the matrix, so the high halves are the low ones of the swapped words.
        let (low, high) = (multiply(stack, &low, &high), multiply(stack, &high, &low));
        unroll!(for i in 0..8 => words[i] = HalfWords { own: low[i], other: high[i] }.join() ^ CONSTANT);
        let [a, b] = bytemuck::must_cast(words);
        [Words(a), Words(b)]
    }
}

/// One block's two words fit in one set of planes, and the matrix is cheaper on them as words.
impl Circuit<Portable, Words<1>> for Bitsliced32 {
    #[inline(always)]
    fn f(cpu: Cpu<'_, Portable>, x: Words<1>) -> Words<1> {
        Self::f_of_both(cpu, [x, x])[0]
    }

    #[inline(never)]
    fn f_of_both(cpu: Cpu<'_, Portable>, [Words([a]), Words([b])]: [Words<1>; 2]) -> [Words<1>; 2] {
        let mut planes = bytemuck::must_cast([a, b, 0, 0]);
        substitute(cpu.stack, &mut planes);
        let [a, b, _, _]: [u64; 4] = bytemuck::must_cast(transpose(planes));
        [multiply_word(cpu.stack, a), multiply_word(cpu.stack, b)]
    }
}

/// Turns eight half words into the planes of their S-box.
#[inline(never)]
fn substitute(stack: &Stack, halves: &mut [u32; 8]) {
    stack.mark();
    *halves = sbox_without_constant(transpose(*halves));
}

/// One half of each of eight words times the matrix, from the planes of `own` and `other` halves.
#[inline(never)]
fn multiply(stack: &Stack, own: &[u32; 8], other: &[u32; 8]) -> [u32; 8] {
    stack.mark();
    let mut planes = [HalfWords::split(0); 8];
    unroll!(for i in 0..8 => planes[i] = HalfWords { own: own[i], other: other[i] });
    let (Planes(planes), mut own) = (multiply_with_few_shuffles(Planes(planes)), [0; 8]);
    unroll!(for i in 0..8 => own[i] = planes[i].own);
    transpose(own)
}

#[inline(never)]
fn multiply_word(stack: &Stack, y: u64) -> Words<1> {
    stack.mark();
    Words([horner(terms(HalfWords::split(y))).join() ^ CONSTANT])
}

/// A word in two registers. Every shuffle is then at most one instruction for each, on ARM.
#[derive(Clone, Copy)]
struct HalfWords {
    own: u32,
    other: u32,
}

impl HalfWords {
    #[inline(always)]
    fn split(word: u64) -> Self {
        let (own, other) = (word as u32, (word >> 32) as u32);
        Self { own, other }
    }

    #[inline(always)]
    fn join(self) -> u64 {
        u64::from(self.other) << 32 | u64::from(self.own)
    }
}

/// σk within a half, for k under 4.
#[inline(always)]
fn shuffle_half(mut half: u32, k: u8) -> u32 {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    if k & 1 != 0 {
        half = (half & EVEN_BYTES) << 8 | (half >> 8 & EVEN_BYTES);
    }
    half.rotate_left(8 * u32::from(k & 2))
}

impl FieldWords for HalfWords {
    #[inline(always)]
    fn add(self, rhs: Self) -> Self {
        let (own, other) = (self.own ^ rhs.own, self.other ^ rhs.other);
        Self { own, other }
    }

    #[inline(always)]
    fn shuffle(self, k: u8) -> Self {
        let (own, other) = (shuffle_half(self.own, k), shuffle_half(self.other, k));
        match k & 4 {
            0 => Self { own, other },
            _ => Self {
                own: other,
                other: own,
            },
        }
    }

    #[inline(always)]
    fn double(self) -> Self {
        Self::split(self.join().double())
    }
}
