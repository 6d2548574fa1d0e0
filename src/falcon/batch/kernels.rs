//! One batch of each size and shape.

use super::Mode;
use super::plan::{MOST_GROUPS, Plan};
use super::rounds::{rounds, shared_first_round};
use crate::direction::Direction;
use crate::falcon::BLOCK_BYTES;
use crate::falcon::f::Circuit;
use crate::falcon::keys::{self, MasterKey};
use crate::falcon::layout::{Group, IsaOf, Pair, Split};
use crate::falcon::round::RoundKey;
use crate::invariant::holds;
use crate::simd::{Cpu, Isa, Message, after, in_debug_frame, unroll};
use cipher::typenum::Unsigned;

/// `N` groups in the layout `P`, with the circuit `C`. The blocks never leave the registers.
#[inline(always)]
fn batch<C: Circuit<I, P::Lanes>, P: Pair, I: Isa, M: Message, O: Mode<M>, const N: usize>(
    cpu: Cpu<'_, I>,
    isa: IsaOf<P>,
    mut keys: &[RoundKey],
    mode: &mut O,
    mut message: M,
) {
    // Knowing this, the compiler drops the code for parts of all but the last group.
    let whole_bytes = (N - 1) * Group::<P>::BYTES;
    if !holds(message.len() > whole_bytes) {
        return;
    }
    let mut groups = [Group::<P>::splat(isa, [0; 4]); N];
    unroll!(for g in 0..N => input(cpu, mode, message.source(), g, &mut groups[g]));
    let mut whole = message.split_front(whole_bytes);
    if const { O::SAME_EVEN_WORDS && N > 1 } {
        in_debug_frame!(
            cpu,
            shared_first_round::<C, P, I, N>(cpu, &mut keys, &mut groups)
        );
    }
    in_debug_frame!(
        cpu,
        rounds::<O::Direction, C, P, I, N>(cpu, keys, &mut groups)
    );
    unroll!(for g in 0..N => {
        output(cpu, mode, g, &groups[g], if g < N - 1 { &mut whole } else { &mut message });
    });
}

/// Fills `group`, which is number `g` of those in `source`.
#[inline(always)]
fn input<P: Pair, I: Isa, M: Message>(
    cpu: Cpu<'_, I>,
    mode: &mut impl Mode<M>,
    source: &[u8],
    g: usize,
    group: &mut Group<P>,
) {
    in_debug_frame!(
        cpu,
        *group = mode.input(g, group.even.isa(), after(source, g * Group::<P>::BYTES))
    );
}

/// Gives `group`, which is number `g`, to the mode, with the next part of `message`.
#[inline(always)]
fn output<P: Pair, I: Isa, M: Message>(
    cpu: Cpu<'_, I>,
    mode: &mut impl Mode<M>,
    g: usize,
    group: &Group<P>,
    message: &mut M,
) {
    in_debug_frame!(
        cpu,
        mode.output::<P>(
            g,
            P::to_blocks(*group),
            message.split_front(Group::<P>::BYTES)
        )
    );
}

/// One block, or part of one.
#[inline(always)]
pub fn single_block<I: Plan, M: Message>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut impl Mode<M>,
    block: M,
) {
    batch::<I::SingleCircuit, I::Single, I, M, _, 1>(cpu, cpu.isa.into(), keys, mode, block);
}

/// Up to [`Plan::FEW_BYTES`].
#[inline(always)]
pub fn few_blocks<I: Plan, M: Message>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut impl Mode<M>,
    blocks: M,
) {
    batch::<I::SingleCircuit, I::Few, I, M, _, 1>(cpu, cpu.isa.into(), keys, mode, blocks);
}

/// `N` groups of the widest register.
#[inline(always)]
fn groups<I: Plan, M: Message, const N: usize>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut impl Mode<M>,
    blocks: M,
) {
    let isa = cpu.isa.into();
    if const { N == 1 && I::GROUP_BYTES == 2 * I::FEW_BYTES } {
        // The two halves do not wait for each other, as the two F of one group do.
        batch::<I::SingleCircuit, I::Few, I, M, _, 2>(cpu, cpu.isa.into(), keys, mode, blocks);
    } else if const { N < I::WIDE_GROUPS } {
        batch::<I::NarrowCircuit, Split<I::Lanes>, I, M, _, N>(cpu, isa, keys, mode, blocks);
    } else {
        batch::<I::WideCircuit, Split<I::Lanes>, I, M, _, N>(cpu, isa, keys, mode, blocks);
    }
}

/// The batch that the mode crates see.
#[inline(always)]
pub fn mode_crate_batch<I: Plan, M: Message>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut impl Mode<M>,
    blocks: M,
) {
    const { assert!(I::ModeBatch::USIZE * BLOCK_BYTES <= 2 * I::GROUP_BYTES) };
    // Where the kernel is not inlined, this tells the compiler the length.
    if !holds(blocks.len() == I::ModeBatch::USIZE * BLOCK_BYTES) {
        return;
    }
    if const { I::ModeBatch::USIZE * BLOCK_BYTES <= I::GROUP_BYTES } {
        groups::<I, M, 1>(cpu, keys, mode, blocks);
    } else {
        groups::<I, M, 2>(cpu, keys, mode, blocks);
    }
}

/// Does the next batch, which has `N` groups, and any that follow it with as many.
#[inline(always)]
pub fn in_registers<I: Plan, M: Message, O: Mode<M>, const N: usize>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut O,
    message: &mut M,
) {
    const { assert!(I::BULK_GROUPS <= I::LAST_GROUPS && I::LAST_GROUPS <= MOST_GROUPS) };
    if const { !can_have::<I, M, O>(N) } {
        return debug_assert!(false, "the plan chose a batch that was not compiled");
    }
    cpu.enter(
        #[inline(always)]
        move || {
            // Between batches the CPU has no slots to spare, so the position stays in registers.
            let (bytes, mut rest) = (N * I::GROUP_BYTES, message.split_front(usize::MAX));
            while const { !O::WHOLE_BATCHES } || holds(rest.len() >= bytes) {
                groups::<I, M, N>(cpu, keys, mode, rest.split_front(bytes));
                if N != I::fastest_groups::<O::Direction>()
                    || I::next_groups::<O::Direction>(rest.len()) != N
                {
                    break;
                }
            }
            *message = rest;
        },
    );
}

/// Whether [`Plan::next_groups`] can give so many `groups` in the mode `O`.
const fn can_have<I: Plan, M: Message, O: Mode<M>>(groups: usize) -> bool {
    match (O::WHOLE_BATCHES, O::Direction::ENCRYPT) {
        (true, true) => groups == I::BULK_GROUPS,
        (true, false) => I::BULK_GROUPS <= groups && groups <= I::LAST_GROUPS,
        (false, _) => groups <= I::LAST_GROUPS,
    }
}

/// Does all but the last few blocks, in batches of up to `ROOM` groups. They wait in memory for
/// rounds that all the modes share.
#[inline(always)]
pub fn through_memory<I: Plan, M: Message, O: Mode<M>, const ROOM: usize>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut O,
    message: &mut M,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            let mut room = [Group::<Split<I::Lanes>>::splat(cpu.isa.into(), [0; 4]); ROOM];
            while message.len() > I::FEW_BYTES {
                let (count, mut keys) = (
                    I::next_groups::<O::Direction>(message.len()).min(ROOM),
                    keys,
                );
                for (g, group) in room[..count].iter_mut().enumerate() {
                    input(cpu, mode, message.source(), g, group);
                }
                if const { O::SAME_EVEN_WORDS && ROOM > 1 } {
                    in_debug_frame!(
                        cpu,
                        shared_first_round::<I::WideCircuit, _, I, ROOM>(cpu, &mut keys, &mut room,)
                    );
                }
                match count {
                    1 => shared_rounds::<O::Direction, I, 1>(cpu, keys, &mut room),
                    2 => shared_rounds::<O::Direction, I, 2>(cpu, keys, &mut room),
                    3 => shared_rounds::<O::Direction, I, 3>(cpu, keys, &mut room),
                    _ => shared_rounds::<O::Direction, I, 4>(cpu, keys, &mut room),
                }
                for (g, group) in room[..count].iter().enumerate() {
                    output(cpu, mode, g, group, message);
                }
            }
        },
    );
}

/// The rounds of the first `N` of `groups`, in a function that does not depend on the mode.
#[inline(always)]
fn shared_rounds<D: Direction, I: Plan, const N: usize>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    groups: &mut [Group<Split<I::Lanes>>],
) {
    debug_assert!(N <= I::LAST_GROUPS && N <= groups.len());
    if const { N <= I::LAST_GROUPS }
        && let Some(groups) = groups.first_chunk_mut::<N>()
    {
        cpu.enter(
            #[inline(always)]
            move || {
                if const { N < I::WIDE_GROUPS } {
                    rounds::<D, I::NarrowCircuit, _, I, N>(cpu, keys, groups);
                } else {
                    rounds::<D, I::WideCircuit, _, I, N>(cpu, keys, groups);
                }
            },
        );
    }
}

/// Runs the key schedule, which is a chain of single blocks.
#[inline(always)]
pub fn schedule<I: Plan>(cpu: Cpu<'_, I>, key: MasterKey<'_>, round_keys: &mut [RoundKey]) {
    let isa = cpu.isa.into();
    cpu.enter(
        #[inline(always)]
        move || keys::schedule::<I::SingleCircuit, I::Single, I>(cpu, isa, key, round_keys),
    );
}
