//! All the rounds: Algorithm 1 of the paper, and its inverse.
//!
//! Both directions have one shape: a key, then MixWords and a key for each round. Decryption takes
//! the keys backwards, and undoes each step.

use crate::direction::{Direction, Encrypt};
use crate::falcon::f::Circuit;
use crate::falcon::layout::{Group, Pair};
use crate::falcon::round::{RoundKey, after_f, apply_key, before_f, mix_words};
use crate::simd::{Cpu, Isa, Register, unroll};

/// Encrypts or decrypts `N` groups at once. With n + 1 keys, that is n rounds.
///
/// Only `hazmat` can give no keys, which do nothing.
#[inline(always)]
pub fn rounds<D: Direction, C: Circuit<I, P::Lanes>, P: Pair, I: Isa, const N: usize>(
    cpu: Cpu<'_, I>,
    mut keys: &[RoundKey],
    groups: &mut [Group<P>; N],
) {
    let Some(first) = D::next_key(&mut keys) else {
        return;
    };
    let mut w = *groups;
    unroll!(for g in 0..N => key_step::<D, P, I>(cpu, &mut w[g], first));
    if const { N == 1 } {
        while let Some(key) = D::next_key(&mut keys) {
            w[0] = apply_key::<D, P>(mix_words::<D, C, P, I>(cpu, w[0]), key);
        }
    } else {
        staggered::<D, C, P, I, N>(cpu, keys, &mut w);
    }
    *groups = w;
}

/// Encrypts blocks that all have the same W0 and W2 as far as their second key, and leaves `keys`
/// at that one. F sees only those two words, so one evaluation serves every group.
#[inline(always)]
pub fn shared_first_round<C: Circuit<I, P::Lanes>, P: Pair, I: Isa, const N: usize>(
    cpu: Cpu<'_, I>,
    keys: &mut &[RoundKey],
    w: &mut [Group<P>; N],
) {
    #[inline(always)]
    fn finish<P: Pair, I: Isa>(cpu: Cpu<'_, I>, w: &mut Group<P>, z: &P, key: &RoundKey) {
        cpu.in_debug_frame(
            #[inline(always)]
            move || *w = after_f::<Encrypt, P>(apply_key::<Encrypt, P>(*w, key), *z),
        );
    }

    debug_assert!(keys.len() >= 2, "there is no first round to share");
    let Some(key) = Encrypt::next_key(keys) else {
        return;
    };
    cpu.in_debug_frame(
        #[inline(always)]
        move || {
            let z = apply_key::<Encrypt, P>(w[0], key).even.f::<C, I>(cpu);
            unroll!(for g in 0..N => finish(cpu, &mut w[g], &z, key));
        },
    );
}

/// The loop of [`rounds`] for several groups.
///
/// F and the rest of a round load different vector units. So that both always have work, F runs
/// half of the groups ahead: with four, the order is F₂ rest₀ F₃ rest₁ F₀ rest₂ F₁ rest₃.
#[inline(always)]
fn staggered<D: Direction, C: Circuit<I, P::Lanes>, P: Pair, I: Isa, const N: usize>(
    cpu: Cpu<'_, I>,
    mut keys: &[RoundKey],
    w: &mut [Group<P>; N],
) {
    // A lone key makes no round, and has been applied.
    let Some(mut key) = D::next_key(&mut keys) else {
        return;
    };
    let mut z = [P::splat(w[0].even.isa(), [0, 0]); N];
    unroll!(for g in 0..N => {
        cpu.in_debug_frame(#[inline(always)] || w[g] = before_f::<D, P>(w[g]));
        if const { lead::<P>(N) } > g {
            z[g] = w[g].even.f::<C, I>(cpu);
        }
    });

    while let Some(next) = D::next_key(&mut keys) {
        unroll!(for g in 0..N => {
            let ahead = (g + const { lead::<P>(N) }) % N;
            z[ahead] = w[ahead].even.f::<C, I>(cpu);
            finish_round::<D, P, I, true>(cpu, &mut w[g], &z[g], key);
        });
        key = next;
    }

    // The last round has no later one for which to compute F ahead.
    unroll!(for g in 0..N => {
        let ahead = g + const { lead::<P>(N) };
        if ahead < N {
            z[ahead] = w[ahead].even.f::<C, I>(cpu);
        }
        finish_round::<D, P, I, false>(cpu, &mut w[g], &z[g], key);
    });
}

/// By how many groups F runs ahead. Integer units are all alike, and integer registers too few.
const fn lead<P: Pair>(groups: usize) -> usize {
    if P::Lanes::BYTES > 8 { groups / 2 } else { 0 }
}

/// From the output of F to the end of the round, and on to the next input of F if there is `MORE`.
#[inline(always)]
fn finish_round<D: Direction, P: Pair, I: Isa, const MORE: bool>(
    cpu: Cpu<'_, I>,
    w: &mut Group<P>,
    z: &P,
    key: &RoundKey,
) {
    cpu.in_debug_frame(
        #[inline(always)]
        move || {
            *w = apply_key::<D, P>(after_f::<D, P>(*w, *z), key);
            if MORE {
                *w = before_f::<D, P>(*w);
            }
        },
    );
}

#[inline(always)]
fn key_step<D: Direction, P: Pair, I: Isa>(cpu: Cpu<'_, I>, w: &mut Group<P>, key: &RoundKey) {
    cpu.in_debug_frame(
        #[inline(always)]
        move || *w = apply_key::<D, P>(*w, key),
    );
}
