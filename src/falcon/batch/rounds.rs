//! All the rounds: Algorithm 1 of the paper, and its inverse.
//!
//! Both directions have one shape: a key, then MixWords and a key for each round. Decryption takes
//! the keys backwards, and undoes each step.

use super::interleave::Lap;
use crate::direction::{Direction, Encrypt};
use crate::falcon::f::Circuit;
use crate::falcon::layout::{Group, Pair};
use crate::falcon::round::{Round, RoundKey};
use crate::simd::{Cpu, Isa, unroll};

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
    if const { N == 1 } {
        let mut round = Round::<D, C, P, I>::new(groups[0]);
        round.key(cpu, first);
        while let Some(key) = D::next_key(&mut keys) {
            round.mix_words(cpu);
            round.key(cpu, key);
        }
        groups[0] = round.w;
        return;
    }

    // At opt-level `z` any way to make just `N` is a loop, which would keep them all in memory.
    macro_rules! start {
        ($($g:literal)*) => { [$(Round::<D, C, P, I>::new(groups[$g % N])),*] };
    }
    let mut rounds = start!(0 1 2 3 4 5);
    unroll!(for g in 0..N => rounds[g].key(cpu, first));

    if let Some(mut key) = D::next_key(&mut keys) {
        macro_rules! lap {
            ($lap:expr, $keys:expr) => {
                unroll!(for turn in 0..N => $lap.turn::<D, C, P, I, N>(cpu, turn, $keys, &mut rounds))
            };
        }
        lap!(Lap::FIRST, (key, key));
        while let Some(next) = D::next_key(&mut keys) {
            lap!(Lap::FURTHER, (key, next));
            key = next;
        }
        lap!(Lap::LAST, (key, key));
    }
    unroll!(for g in 0..N => groups[g] = rounds[g].w);
}

/// Encrypts blocks that all have the same W0 and W2 as far as their second key, and leaves `keys`
/// at that one. F sees only those two words, so one evaluation serves every group.
#[inline(always)]
pub fn shared_first_round<C: Circuit<I, P::Lanes>, P: Pair, I: Isa, const N: usize>(
    cpu: Cpu<'_, I>,
    keys: &mut &[RoundKey],
    groups: &mut [Group<P>; N],
) {
    debug_assert!(keys.len() >= 2, "there is no first round to share");
    let Some(key) = Encrypt::next_key(keys) else {
        return;
    };
    let mut shared = Round::<Encrypt, C, P, I>::new(groups[0]);
    shared.key_even(cpu, key);
    shared.f(cpu);
    let mut round;
    unroll!(for g in 0..N => {
        round = shared;
        round.w.odd = groups[g].odd;
        round.key_odd(cpu, key);
        round.rotate(cpu);
        round.absorb(cpu);
        round.cross(cpu);
        groups[g] = round.w;
    });
}
