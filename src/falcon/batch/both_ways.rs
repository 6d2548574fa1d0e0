//! Decrypting a few blocks while encrypting another.
//!
//! A few blocks leave most of the CPU waiting for results. So the two directions together take
//! little longer than one.

use super::Plan;
use crate::direction::{Decrypt, Direction, Encrypt};
use crate::falcon::BLOCK_BYTES;
use crate::falcon::layout::{Group, Pair};
use crate::falcon::round::{Round, RoundKey};
use crate::simd::{Cpu, Row, Rows, after, in_debug_frame, unroll};

/// How many groups of the layout [`Plan::Few`] gain by this. Integer units are busy enough with one
/// block, and only AVX-512 has registers for more than two groups.
const fn most_groups<I: Plan>() -> usize {
    match I::FEW_BYTES {
        _ if I::IN_INTEGERS => 0,
        ..128 => 2,
        _ => 4,
    }
}

/// Asking this first keeps the caller's code out of a small CPU's flash.
pub const fn can_go_both_ways<I: Plan>() -> bool {
    most_groups::<I>() > 0
}

/// Whether [`both_ways`] can decrypt so many `blocks`.
#[inline(always)]
pub fn fits_both_ways<I: Plan>(blocks: usize) -> bool {
    0 < blocks && blocks <= const { most_groups::<I>() * I::FEW_BYTES / BLOCK_BYTES }
}

/// Works in place, on as many blocks as [fit](fits_both_ways).
#[inline(never)]
pub fn both_ways<I: Plan>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    to_decrypt: &mut [Row],
    to_encrypt: &mut Row,
) {
    debug_assert!(fits_both_ways::<I>(to_decrypt.len()));
    let to_decrypt = to_decrypt.as_flattened_mut();
    match to_decrypt.len().div_ceil(I::FEW_BYTES) {
        1 => kernel::<I, 1>(cpu, keys, to_decrypt, to_encrypt),
        2 => kernel::<I, 2>(cpu, keys, to_decrypt, to_encrypt),
        _ => kernel::<I, 4>(cpu, keys, to_decrypt, to_encrypt),
    }
}

/// Decrypts `N` groups of the layout [`Plan::Few`].
#[inline(always)]
fn kernel<I: Plan, const N: usize>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    to_decrypt: &mut [u8],
    to_encrypt: &mut Row,
) {
    if const { N > most_groups::<I>() } {
        return debug_assert!(false, "these blocks do not fit");
    }
    cpu.enter(
        #[inline(always)]
        move || {
            let mut single = load(cpu, to_encrypt);
            let mut groups = [Group::splat(cpu.isa.into(), [0; 4]); N];
            unroll!(for g in 0..N => groups[g] = load(cpu, after(to_decrypt, g * I::FEW_BYTES)));

            let (mut backwards, mut forwards) = (keys, keys);
            while let Some(key) = Decrypt::next_key(&mut backwards)
                && let Some(other_key) = Encrypt::next_key(&mut forwards)
            {
                let last = forwards.is_empty();
                unroll!(for g in 0..N => advance::<Decrypt, I>(cpu, key, last, &mut groups[g]));
                advance::<Encrypt, I>(cpu, other_key, last, &mut single);
            }

            store(cpu, &single, to_encrypt);
            unroll!(for g in 0..N => {
                store(cpu, &groups[g], to_decrypt.get_mut(g * I::FEW_BYTES..).unwrap_or_default());
            });
        },
    );
}

/// A key, and then MixWords unless that key was the `last`.
#[inline(always)]
fn advance<D: Direction, I: Plan>(
    cpu: Cpu<'_, I>,
    key: &RoundKey,
    last: bool,
    group: &mut Group<I::Few>,
) {
    in_debug_frame!(cpu, {
        let mut round = Round::<D, I::SingleCircuit, _, I>::new(*group);
        round.key(cpu, key);
        if !last {
            round.mix_words(cpu);
        }
        *group = round.w;
    });
}

#[inline(always)]
fn load<I: Plan>(cpu: Cpu<'_, I>, blocks: &[u8]) -> Group<I::Few> {
    in_debug_frame!(
        cpu,
        Pair::from_blocks(Rows::load::<BLOCK_BYTES>(cpu.isa.into(), blocks))
    )
}

#[inline(always)]
fn store<I: Plan>(cpu: Cpu<'_, I>, group: &Group<I::Few>, blocks: &mut [u8]) {
    in_debug_frame!(cpu, Pair::to_blocks(*group).store::<BLOCK_BYTES>(blocks));
}
