//! F from the Galois field instructions.
//!
//! Given the *data* as its matrix, `gf2p8affine` applies a linear map to each byte and transposes
//! the lane's 8 by 8 bits. A second one maps across the bytes and transposes back. So two
//! instructions multiply by any constant and add up any set of shuffles.

use super::Circuit;
use super::field::{SBOX_CONSTANT, invert, multiply, sbox_linear};
use super::matrix::shuffles_of_term;
use crate::simd::{Cpu, Gfni, Vector, load_anew, unroll, xor_indices};

/// The GFNI matrix that multiplies by `factor`, after the S-box's linear map if `sbox` is set.
const fn byte_matrix(factor: u8, sbox: bool) -> u64 {
    let (mut matrix, mut entry) = (0, 0);
    while entry < 64 {
        let (row, column) = (entry / 8, entry % 8);
        let basis = 1 << column;
        let image = multiply(factor, if sbox { sbox_linear(basis) } else { basis });
        matrix |= ((image >> (7 - row) & 1) as u64) << entry;
        entry += 1;
    }
    matrix
}

/// `factor` times a sum of shuffles, as the operands of two instructions.
#[derive(Clone, Copy)]
struct Term {
    multiply: u64,
    add_shuffles: u64,
}

impl Term {
    /// The factor is `numerator / denominator`. Bit k of `shuffles` asks for σk.
    const fn new(numerator: u8, denominator: u8, shuffles: u8) -> Self {
        let (mut add_shuffles, mut entry) = (0, 0);
        while entry < 64 {
            // The first instruction leaves byte 7 - q of its input in bit q of each byte.
            let (m, q) = (entry / 8, entry % 8);
            add_shuffles |= ((shuffles >> (m ^ (7 - q)) & 1) as u64) << entry;
            entry += 1;
        }
        Self {
            multiply: byte_matrix(multiply(numerator, invert(denominator)), false),
            add_shuffles,
        }
    }

    #[inline(always)]
    fn begin<V: Vector>(self, isa: impl Gfni<V>, y: V) -> V {
        isa.affine(V::splat64(y.isa(), self.multiply), y)
    }

    #[inline(always)]
    fn end<V: Vector>(self, isa: impl Gfni<V>, transposed: V) -> V {
        isa.affine(V::splat64(transposed.isa(), self.add_shuffles), transposed)
    }
}

/// `factor` times the S-box's constant, as the instruction takes it.
const fn scaled_constant(factor: u8) -> i32 {
    multiply(factor, SBOX_CONSTANT) as i32
}

/// One instruction on each word in turn. With 32 registers, they can stay in that order.
macro_rules! each {
    ($result:ident[$i:ident] = $value:expr) => {
        unroll!(for $i in 0..N => $result[$i] = $value);
        if const { V::BYTES == 64 && N > 1 } {
            $result[0].demand_with($result[N - 1]);
        }
    };
}

/// Nine instructions, seven deep: for batches that are wide enough to hide the latency.
///
/// With y = 6 S(x), and found by searching the bases of the matrix's entries:
///
/// ```text
/// v = y + σ3 y + 3/6 (σ0 + σ1 + σ3 + σ6 + σ7) y
/// F = v + σ4 y + 8/6 (σ1 + σ2 + σ5) v
/// ```
///
/// The entries span four dimensions, so a plain sum needs four terms. Here the product of the two
/// factors supplies the fourth.
pub struct GfniFactored;

impl<I: Gfni<V>, V: Vector> Circuit<I, V> for GfniFactored {
    const KEEPS_ORDER: bool = true;

    #[inline(always)]
    fn f(cpu: Cpu<'_, I>, x: V) -> V {
        Self::f_of_both(cpu, [x, x])[0]
    }

    #[inline(always)]
    fn f_of_both(cpu: Cpu<'_, I>, both: [V; 2]) -> [V; 2] {
        let [y, v, term] = &mut [both, both, both];
        Self::stage::<0>(cpu, y, v, term);
        Self::stage::<1>(cpu, y, v, term);
        Self::stage::<2>(cpu, y, v, term);
        *y
    }

    #[inline(always)]
    fn stage<const STAGE: usize>(
        Cpu { isa, .. }: Cpu<'_, I>,
        y: &mut [V; 2],
        v: &mut [V; 2],
        term: &mut [V; 2],
    ) {
        const N: usize = 2;
        const INNER: Term = Term::new(3, 6, 0b1100_1011);
        const OUTER: Term = Term::new(8, 6, 0b0010_0110);
        if const { STAGE == 0 } {
            let sbox = passing(y[0], &const { byte_matrix(6, true) });
            each!(y[i] = isa.inverse_affine::<{ scaled_constant(6) }>(y[i], sbox));
            let inner = passing(y[0], &const { INNER.multiply });
            each!(term[i] = isa.affine(inner, y[i]));
        } else if const { STAGE == 1 } {
            each!(v[i] = y[i].permute_xor(3));
            each!(term[i] = INNER.end(isa, term[i]));
            each!(v[i] = y[i].xor(v[i]).xor(term[i]));
            each!(term[i] = OUTER.begin(isa, v[i]));
            each!(term[i] = OUTER.end(isa, term[i]));
        } else {
            each!(y[i] = y[i].permute_xor(4));
            each!(y[i] = v[i].xor(y[i]).xor(term[i]));
        }
    }
}

/// A constant for a register `like` this. Four groups and all six constants would just overfill 32
/// registers. So two are loaded at each use, and no block has to wait on the stack.
#[inline(always)]
fn passing<V: Vector>(like: V, word: &u64) -> V {
    V::splat64(
        like.isa(),
        if V::BYTES == 64 {
            load_anew(word)
        } else {
            *word
        },
    )
}

/// Eleven instructions, five deep: for a few blocks, where latency decides.
///
/// It adds up the terms B0 to B3 of the [`matrix`](super::matrix) side by side. With y = 8 S(x),
/// the last is just σ5 y + σ6 y.
pub struct GfniSideBySide;

impl<I: Gfni<V>, V: Vector> Circuit<I, V> for GfniSideBySide {
    const KEEPS_ORDER: bool = true;

    #[inline(always)]
    fn f(cpu: Cpu<'_, I>, x: V) -> V {
        side_by_side(cpu.isa, [x])[0]
    }

    #[inline(always)]
    fn f_of_both(cpu: Cpu<'_, I>, both: [V; 2]) -> [V; 2] {
        side_by_side(cpu.isa, both)
    }
}

#[inline(always)]
fn side_by_side<V: Vector, const N: usize>(isa: impl Gfni<V>, mut y: [V; N]) -> [V; N] {
    const B0: Term = Term::new(1, 8, shuffles_of_term(0));
    const B1: Term = Term::new(2, 8, shuffles_of_term(1));
    const B2: Term = Term::new(4, 8, shuffles_of_term(2));
    let sbox = V::splat64(y[0].isa(), const { byte_matrix(8, true) });
    let by_six = V::splat128(y[0].isa(), xor_indices(6)).opaque();
    let [mut b0, mut b1, mut b2, mut y5] = [y, y, y, y];

    each!(y[i] = isa.inverse_affine::<{ scaled_constant(8) }>(y[i], sbox));
    each!(b0[i] = B0.begin(isa, y[i]));
    each!(b0[i] = B0.end(isa, b0[i]));
    each!(b1[i] = B1.begin(isa, y[i]));
    each!(b1[i] = B1.end(isa, b1[i]));
    each!(y5[i] = y[i].permute_xor(5));
    each!(b2[i] = B2.begin(isa, y[i]));
    each!(y[i] = y[i].shuffle(by_six));
    each!(y[i] = y5[i].xor(y[i]).xor(b0[i]).opaque());
    each!(b2[i] = B2.end(isa, b2[i]));
    each!(y[i] = y[i].xor(b1[i]).xor(b2[i]).opaque());
    y
}
