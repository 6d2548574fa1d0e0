//! MixWords, its inverse and the round keys, for any layout and any circuit for F.

use super::f::Circuit;
use super::pair::{IsaOf, Pair, State};
use crate::simd::unroll;

/// (K0, K2) and (K1, K3), to match the pairs of [`State`].
pub type RoundKey = [[u64; 2]; 2];

/// The rotations of (W1, W3) on the way into MixWords.
const ROTATE_IN: [u32; 2] = [8, 11];
/// The rotations of (W0', W2') on the way out.
const ROTATE_OUT: [u32; 2] = [29, 15];

/// The keys of an encryption: R0, and one after each round.
#[derive(Clone, Copy)]
pub struct RoundKeys<'a> {
    pub first: &'a RoundKey,
    pub rest: &'a [RoundKey],
}

/// A round that has got as far as F. Cutting it there lets [`rounds`] interleave the halves.
#[derive(Clone, Copy)]
pub struct HalfRound<P> {
    /// (W0, W2).
    input: P,
    /// (Z0, Z1).
    z: P,
    /// The pair that Z is to be mixed with.
    other: P,
}

/// One direction of the cipher.
pub trait Round {
    const FORWARD: bool;

    fn apply_key<P: Pair>(isa: IsaOf<P>, w: State<P>, key: &RoundKey) -> State<P>;
    fn begin<P: Pair>(circuit: impl Circuit<P::Lanes>, w: State<P>) -> HalfRound<P>;
    fn end<P: Pair>(half: HalfRound<P>) -> State<P>;

    #[inline(always)]
    fn mix<P: Pair>(circuit: impl Circuit<P::Lanes>, w: State<P>) -> State<P> {
        Self::end(Self::begin(circuit, w))
    }
}

/// Algorithm 2 of the paper.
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
    fn begin<P: Pair>(circuit: impl Circuit<P::Lanes>, w: State<P>) -> HalfRound<P> {
        HalfRound {
            input: w.even,
            z: w.even.f(circuit),
            other: w.odd,
        }
    }

    #[inline(always)]
    fn end<P: Pair>(HalfRound { input, z, other }: HalfRound<P>) -> State<P> {
        let even = other.rotate_left(ROTATE_IN).xor(z).add(z.swap());
        let odd = even.rotate_left(ROTATE_OUT).xor(input);
        State { even, odd }
    }
}

/// Algorithm 4 of the paper.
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

    #[inline(always)]
    fn begin<P: Pair>(circuit: impl Circuit<P::Lanes>, w: State<P>) -> HalfRound<P> {
        let input = w.even.rotate_left(ROTATE_OUT).xor(w.odd);
        HalfRound {
            input,
            z: input.f(circuit),
            other: w.even,
        }
    }

    #[inline(always)]
    fn end<P: Pair>(HalfRound { input, z, other }: HalfRound<P>) -> State<P> {
        let rotate_back = [64 - ROTATE_IN[0], 64 - ROTATE_IN[1]];
        State {
            even: input,
            odd: other.sub(z.swap()).xor(z).rotate_left(rotate_back),
        }
    }
}

/// Encrypts or decrypts `GROUPS` groups at once.
///
/// F and the rest of a round load different execution units, so each group ends its round only
/// after the next `GROUPS / 2` groups have begun theirs. Both kinds of work are then always ready.
///
/// The first `PEELED` rounds, at least one, are written out ahead of the loop. In those, the
/// compiler evaluates F only once for words that all groups share.
#[inline(always)]
pub fn rounds<R: Round, P: Pair, const GROUPS: usize, const PEELED: usize>(
    circuit: impl Circuit<P::Lanes>,
    keys: RoundKeys<'_>,
    states: &mut [State<P>; GROUPS],
) {
    let isa = circuit.isa();
    let Some((last, middle)) = keys.rest.split_last() else {
        return;
    };
    let (mut key, final_key) = match R::FORWARD {
        true => (keys.first, last),
        false => (last, keys.first),
    };
    let mut middle = middle.iter();
    let lag = GROUPS / 2;
    let unset = states[0].even;
    let mut halves = [HalfRound {
        input: unset,
        z: unset,
        other: unset,
    }; GROUPS];

    'rounds: {
        macro_rules! round {
            (first: $first:expr) => {{
                unroll!(for g in 0..GROUPS => {
                    halves[g] = R::begin(circuit, R::apply_key(isa, states[g], key));
                    if g >= lag || !$first {
                        let behind = (g + GROUPS - lag) % GROUPS;
                        states[behind] = R::end(halves[behind]);
                    }
                });
                match if R::FORWARD { middle.next() } else { middle.next_back() } {
                    Some(next) => key = next,
                    None => break 'rounds,
                }
            }};
        }
        if const { GROUPS > 1 } {
            round!(first: true);
            if const { PEELED > 1 } {
                round!(first: false);
            }
        }
        loop {
            round!(first: false);
        }
    }

    unroll!(for g in 0..GROUPS => {
        let state = if g + lag < GROUPS { states[g] } else { R::end(halves[g]) };
        states[g] = R::apply_key(isa, state, final_key);
    });
}
