//! MixWords, its inverse and the round keys, for any layout and any circuit for F.

use super::f::Circuit;
use super::pair::{IsaOf, Pair, State};

/// (K0, K2) and (K1, K3), to match the pairs of [`State`].
pub type RoundKey = [[u64; 2]; 2];

/// The rotations of (W1, W3) on the way into MixWords.
const ROTATE_IN: [u32; 2] = [8, 11];
/// The rotations of (W0', W2') on the way out.
const ROTATE_OUT: [u32; 2] = [29, 15];

/// One direction of a round, cut at F so that the parts of several rounds can be interleaved.
pub trait Round: Clone {
    const FORWARD: bool;

    fn apply_key<P: Pair>(isa: IsaOf<P>, w: State<P>, key: &RoundKey) -> State<P>;
    /// Leaves (W0, W2), the input of F, in `even`.
    fn before_f<P: Pair>(w: State<P>) -> State<P>;
    /// Finishes the round, given (Z0, Z1).
    fn after_f<P: Pair>(w: State<P>, z: P) -> State<P>;

    #[inline(always)]
    fn mix<P: Pair>(circuit: impl Circuit<P::Lanes>, w: State<P>) -> State<P> {
        let w = Self::before_f(w);
        Self::after_f(w, w.even.f(circuit))
    }
}

/// Algorithm 2 of the paper.
#[derive(Clone)]
pub enum MixWords {}

impl Round for MixWords {
    const FORWARD: bool = true;

    #[inline(always)]
    fn apply_key<P: Pair>(isa: IsaOf<P>, w: State<P>, [even, odd]: &RoundKey) -> State<P> {
        State {
            even: w.even.xor(P::splat(isa, *even)),
            odd: w.odd.add(P::splat(isa, *odd)),
        }
    }

    #[inline(always)]
    fn before_f<P: Pair>(w: State<P>) -> State<P> {
        w
    }

    #[inline(always)]
    fn after_f<P: Pair>(w: State<P>, z: P) -> State<P> {
        let even = w.odd.rotate_left(ROTATE_IN).xor(z).add(z.swap());
        let odd = even.rotate_left(ROTATE_OUT).xor(w.even);
        State { even, odd }
    }
}

/// Algorithm 4 of the paper.
#[derive(Clone)]
pub enum InverseMixWords {}

impl Round for InverseMixWords {
    const FORWARD: bool = false;

    #[inline(always)]
    fn apply_key<P: Pair>(isa: IsaOf<P>, w: State<P>, [even, odd]: &RoundKey) -> State<P> {
        State {
            even: w.even.xor(P::splat(isa, *even)),
            odd: w.odd.sub(P::splat(isa, *odd)),
        }
    }

    /// (W0', W2') waits in `odd`.
    #[inline(always)]
    fn before_f<P: Pair>(w: State<P>) -> State<P> {
        State {
            even: w.even.rotate_left(ROTATE_OUT).xor(w.odd),
            odd: w.even,
        }
    }

    #[inline(always)]
    fn after_f<P: Pair>(w: State<P>, z: P) -> State<P> {
        let rotate_back = [64 - ROTATE_IN[0], 64 - ROTATE_IN[1]];
        State {
            even: w.even,
            odd: w.odd.sub(z.swap()).xor(z).rotate_left(rotate_back),
        }
    }
}
