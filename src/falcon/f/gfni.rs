//! F from the Galois field instructions.
//!
//! Given the *data* as its matrix, `gf2p8affine` applies a linear map to each byte and transposes
//! the lane's 8 by 8 bits. A second one maps across the bytes and transposes back. So two
//! instructions multiply by any constant and add up any set of shuffles.

use super::{Circuit, shuffles_times_x};
use crate::falcon::constants::{SBOX_CONSTANT, invert, multiply, sbox_linear};
use crate::simd::{Gfni, Vector, xor_indices};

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
    fn of<I: Copy + Into<V::Isa>, V: Gfni<I>>(self, y: V, isa: I) -> V {
        let transposed = V::splat64(isa.into(), self.multiply).affine(y, isa);
        V::splat64(isa.into(), self.add_shuffles).affine(transposed, isa)
    }
}

/// `$factor` times the S-box of each byte, in one instruction.
macro_rules! scaled_sbox {
    ($factor:literal, $x:expr, $isa:expr) => {
        $x.inverse_affine::<{ multiply($factor, SBOX_CONSTANT) as i32 }>(
            V::splat64($isa.into(), const { byte_matrix($factor, true) }),
            $isa,
        )
    };
}

#[inline(always)]
fn shuffle<V: Vector, const K: u8>(isa: V::Isa, y: V) -> V {
    y.shuffle(V::splat128(isa, const { xor_indices(K) }))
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
#[derive(Clone, Copy)]
pub struct GfniShort<I>(pub I);

impl<I: Copy + Into<V::Isa>, V: Gfni<I>> Circuit<V> for GfniShort<I> {
    #[inline(always)]
    fn isa(self) -> V::Isa {
        self.0.into()
    }

    #[inline(always)]
    fn f(self, x: V) -> V {
        const INNER: Term = Term::new(3, 6, 0b1100_1011);
        const OUTER: Term = Term::new(8, 6, 0b0010_0110);
        let isa = self.0;
        let y = scaled_sbox!(6, x, isa);
        let v = y.xor(shuffle::<V, 3>(isa.into(), y)).xor(INNER.of(y, isa));
        v.xor(shuffle::<V, 4>(isa.into(), y)).xor(OUTER.of(v, isa))
    }
}

/// Eleven instructions, five deep: for a few blocks, where latency decides.
///
/// It adds up the terms B0 to B3 of [`horner`](super::horner) side by side. With y = 8 S(x), the
/// last is just σ5 y + σ6 y.
#[derive(Clone, Copy)]
pub struct GfniShallow<I>(pub I);

impl<I: Copy + Into<V::Isa>, V: Gfni<I>> Circuit<V> for GfniShallow<I> {
    #[inline(always)]
    fn isa(self) -> V::Isa {
        self.0.into()
    }

    #[inline(always)]
    fn f(self, x: V) -> V {
        const B0: Term = Term::new(1, 8, shuffles_times_x(0));
        const B1: Term = Term::new(2, 8, shuffles_times_x(1));
        const B2: Term = Term::new(4, 8, shuffles_times_x(2));
        let isa = self.0;
        let y = scaled_sbox!(8, x, isa);
        let (b0, b1, b2) = (B0.of(y, isa), B1.of(y, isa), B2.of(y, isa));
        let y6 = y.shuffle(V::splat128(isa.into(), const { xor_indices(6) }).opaque(isa));
        let early = shuffle::<V, 5>(isa.into(), y).xor(y6).xor(b0).opaque(isa);
        early.xor(b1).xor(b2).opaque(isa)
    }
}
