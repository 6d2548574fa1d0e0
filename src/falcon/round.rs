//! One round: MixWords and a round key, for any layout and any circuit for F.
//!
//! A round is cut in three at F, so that the parts of several groups' rounds can be interleaved.
//! Each line here stands for two of the paper's, since a pair holds two words:
//!
//! ```text
//! MixWords (Algorithm 2)                   InverseMixWords (Algorithm 4)
//!                                          even = (even' <<< (29, 15)) ^ odd'
//! z     = F(even)                          z    = F(even)
//! even' = (odd <<< (8, 11) ^ z) + swap(z)  odd  = ((even' - swap(z)) ^ z) >>> (8, 11)
//! odd'  = (even' <<< (29, 15)) ^ even
//! ```

use super::f::Circuit;
use super::layout::{Group, Pair};
use crate::direction::Direction;
use crate::simd::{Cpu, Isa};

/// K0 to K3.
pub type RoundKey = [u64; 4];

/// The rotations of (W1, W3) on the way into MixWords.
const ROTATE_IN: [u32; 2] = [8, 11];
/// The rotations of (W0', W2') on the way out.
const ROTATE_OUT: [u32; 2] = [29, 15];

/// Applies a round key, or removes it.
#[inline(always)]
pub fn apply_key<D: Direction, P: Pair>(w: Group<P>, key: &RoundKey) -> Group<P> {
    let key = Group::<P>::splat(w.even.isa(), *key);
    Group {
        even: w.even.xor(key.even),
        odd: if const { D::ENCRYPT } {
            w.odd.add(key.odd)
        } else {
            w.odd.sub(key.odd)
        },
    }
}

/// Leaves the input of F in `even`. When decrypting, (W0', W2') then waits in `odd`.
#[inline(always)]
pub fn before_f<D: Direction, P: Pair>(w: Group<P>) -> Group<P> {
    if const { D::ENCRYPT } {
        return w;
    }
    Group {
        even: w.even.rotate_left(ROTATE_OUT).xor(w.odd),
        odd: w.even,
    }
}

/// Finishes MixWords or its inverse, given (Z0, Z1).
#[inline(always)]
pub fn after_f<D: Direction, P: Pair>(w: Group<P>, z: P) -> Group<P> {
    if const { D::ENCRYPT } {
        let even = w.odd.rotate_left(ROTATE_IN).xor(z).add(z.swap());
        let odd = even.rotate_left(ROTATE_OUT).xor(w.even);
        Group { even, odd }
    } else {
        let rotate_back = [64 - ROTATE_IN[0], 64 - ROTATE_IN[1]];
        let odd = w.odd.sub(z.swap()).xor(z).rotate_left(rotate_back);
        Group { even: w.even, odd }
    }
}

/// MixWords or its inverse, in one piece.
#[inline(always)]
pub fn mix_words<D: Direction, C: Circuit<I, P::Lanes>, P: Pair, I: Isa>(
    cpu: Cpu<'_, I>,
    w: Group<P>,
) -> Group<P> {
    let w = before_f::<D, P>(w);
    after_f::<D, P>(w, w.even.f::<C, I>(cpu))
}
