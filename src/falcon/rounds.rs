//! All the rounds: Algorithm 1 of the paper, and its inverse.

use super::f::Circuit;
use super::pair::{Pair, State};
use super::round::{Round, RoundKey};
use crate::simd::{Register, unroll};

/// The key before the first round, and one after each round.
#[derive(Clone, Copy)]
pub struct RoundKeys<'a> {
    pub first: &'a RoundKey,
    pub rest: &'a [RoundKey],
}

/// Encrypts or decrypts `GROUPS` groups at once.
///
/// `PEEL` writes the first round of a wide batch out ahead of the loop, where the compiler
/// evaluates F only once for a word that all groups share.
#[inline(always)]
pub fn rounds<R: Round, P: Pair, const GROUPS: usize, const PEEL: bool>(
    circuit: impl Circuit<P::Lanes>,
    keys: RoundKeys<'_>,
    w: &mut [State<P>; GROUPS],
) {
    if const { GROUPS == 1 } {
        w[0] = one_group::<R, P>(circuit, keys, w[0]);
    } else {
        staggered::<R, P, GROUPS, PEEL>(circuit, keys, w);
    }
}

#[inline(always)]
fn one_group<R: Round, P: Pair>(
    circuit: impl Circuit<P::Lanes>,
    keys: RoundKeys<'_>,
    mut w: State<P>,
) -> State<P> {
    let isa = circuit.isa();
    if const { R::FORWARD } {
        w = R::apply_key(isa, w, keys.first);
        for key in keys.rest {
            w = R::apply_key(isa, R::mix(circuit, w), key);
        }
        w
    } else {
        for key in keys.rest.iter().rev() {
            w = R::mix(circuit, R::apply_key(isa, w, key));
        }
        R::apply_key(isa, w, keys.first)
    }
}

/// F and the rest of a round load different vector units. So that both always have work, F runs
/// half of the groups ahead: with four, the order is F₂ rest₀ F₃ rest₁ F₀ rest₂ F₁ rest₃.
#[inline(always)]
fn staggered<R: Round, P: Pair, const GROUPS: usize, const PEEL: bool>(
    circuit: impl Circuit<P::Lanes>,
    keys: RoundKeys<'_>,
    w: &mut [State<P>; GROUPS],
) {
    let isa = circuit.isa();
    let (first, middle, last) = match keys.rest {
        [middle @ .., last] if R::FORWARD => (keys.first, middle, last),
        [middle @ .., last] => (last, middle, keys.first),
        [] => return unroll!(for g in 0..GROUPS => w[g] = R::apply_key(isa, w[g], keys.first)),
    };

    // Integer units are all alike, and integer registers are too few to hold F ahead.
    let lead = if P::Lanes::BYTES > 8 { GROUPS / 2 } else { 0 };
    let mut z = [P::splat(isa, [0, 0]); GROUPS];
    unroll!(for g in 0..GROUPS => {
        w[g] = R::before_f(R::apply_key(isa, w[g], first));
        if g < lead {
            z[g] = w[g].even.f(circuit);
        }
    });

    macro_rules! round {
        ($key:expr, more: $more:literal) => {
            unroll!(for g in 0..GROUPS => {
                if $more || g + lead < GROUPS {
                    let ahead = (g + lead) % GROUPS;
                    z[ahead] = w[ahead].even.f(circuit);
                }
                w[g] = R::apply_key(isa, R::after_f(w[g], z[g]), $key);
                if $more {
                    w[g] = R::before_f(w[g]);
                }
            })
        };
    }
    let mut middle = middle.iter();
    let mut next_key = move || {
        if R::FORWARD {
            middle.next()
        } else {
            middle.next_back()
        }
    };
    if const { PEEL && GROUPS > 3 }
        && let Some(key) = next_key()
    {
        round!(key, more: true);
    }
    while let Some(key) = next_key() {
        round!(key, more: true);
    }
    round!(last, more: false);
}
