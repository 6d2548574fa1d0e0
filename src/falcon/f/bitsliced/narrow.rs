//! The circuits for 32-bit registers.
//!
//! Planes of 64 bits would fill sixteen of those, so the low and high halves of the words go
//! through the gates in turn. Such CPUs often have little flash, so each step is a function that
//! every kernel calls.

use super::{CONSTANT, transpose};
use crate::falcon::f::Circuit;
use crate::falcon::f::field::REDUCTION;
use crate::falcon::f::matrix::{FieldWords, horner, terms};
use crate::falcon::f::sbox::gates::sbox_without_constant;
use crate::simd::{Cpu, Halves, Portable, WordHalves, Words, unroll};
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
        substitute(stack, &mut words, 0);
        substitute(stack, &mut words, 1);
        multiply(stack, &mut words);
        to_words(stack, &mut words, 0);
        to_words(stack, &mut words, 1);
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
        let mut words = [a, a >> 32, b, b >> 32, 0, 0, 0, 0];
        let low = usize::from(cfg!(target_endian = "big"));
        substitute(cpu.stack, &mut words, low);
        to_words(cpu.stack, &mut words, low);
        let word = |i: usize| WordHalves {
            low: words[i] as u32,
            high: words[i + 1] as u32,
        };
        [
            multiply_word(cpu.stack, word(0)),
            multiply_word(cpu.stack, word(2)),
        ]
    }
}

/// Applies `step` to one half of each word: the first in memory, or the second.
#[inline(always)]
fn on_halves(words: &mut [u64; 8], which: usize, step: impl FnOnce([u32; 8]) -> [u32; 8]) {
    let words: &mut [[u32; 2]; 8] = bytemuck::must_cast_mut(words);
    let mut halves = [0; 8];
    unroll!(for i in 0..8 => halves[i] = words[i][which % 2]);
    halves = step(halves);
    unroll!(for i in 0..8 => words[i][which % 2] = halves[i]);
}

/// Turns eight half words into the planes of their S-box, without its constant.
#[inline(never)]
fn substitute(stack: &Stack, words: &mut [u64; 8], which: usize) {
    stack.mark();
    on_halves(words, which, |halves| {
        sbox_without_constant(transpose(halves))
    });
}

/// Turns the planes back into half words, and adds the constant.
#[inline(never)]
fn to_words(stack: &Stack, planes: &mut [u64; 8], which: usize) {
    stack.mark();
    on_halves(planes, which, |planes| {
        let mut halves = transpose(planes);
        unroll!(for i in 0..8 => halves[i] ^= CONSTANT as u32);
        halves
    });
}

/// Multiplies planes by the matrix, one at a time, so that few values are live.
///
/// Doubling moves each plane up one place, so the terms of plane i go to planes i to i + 3.
#[inline(never)]
fn multiply(stack: &Stack, planes: &mut [u64; 8]) {
    stack.mark();
    let mut above = [WordHalves::split(Words([0])); 3];
    for plane in planes.iter_mut() {
        let [b0, b1, b2, b3] = terms(WordHalves::split(Words([*plane])));
        Words([*plane]) = b0.add(above[0]).join();
        above = [b1.add(above[1]), b2.add(above[2]), b3];
    }
    // What has passed the top plane comes back in as multiples of the reduction.
    unroll!(for i in 0..3 => unroll!(for bit in 0..5 => if REDUCTION >> bit & 1 == 1 {
        planes[i + bit] ^= above[i].join().0[0];
    }));
}

#[inline(never)]
fn multiply_word(stack: &Stack, y: WordHalves) -> Words<1> {
    stack.mark();
    horner(terms(y)).join()
}

/// σk within a half, for k under 4.
#[inline(always)]
fn shuffle_half(mut half: u32, k: u8) -> u32 {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    if k & 3 == 3 {
        return half.swap_bytes();
    }
    if k & 1 != 0 {
        half = (half & EVEN_BYTES) << 8 | (half >> 8 & EVEN_BYTES);
    }
    half.rotate_left(8 * u32::from(k & 2))
}

/// With a word in two registers, every shuffle is at most one instruction for each, on ARM.
impl FieldWords for WordHalves {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (low, high) = (self.low ^ other.low, self.high ^ other.high);
        Self { low, high }
    }

    #[inline(always)]
    fn shuffle(self, k: u8) -> Self {
        let (low, high) = (shuffle_half(self.low, k), shuffle_half(self.high, k));
        match k & 4 {
            0 => Self { low, high },
            _ => Self {
                low: high,
                high: low,
            },
        }
    }

    #[inline(always)]
    fn double(self) -> Self {
        let Words([word]) = self.join();
        Self::split(Words([word.double()]))
    }
}
