//! The order in which several groups take the steps of their rounds.
//!
//! Each step of a round waits for the one before, and F loads other vector units than the rest. So
//! the groups take turns as on an assembly line. In each turn one group begins a round, and each
//! other step works on the group that began so many turns ago. With F two turns ahead of the rest:
//!
//! ```text
//!            first lap           each further lap    last lap
//! F          0   1   2   3       0   1   2   3
//! the rest           0   1       2   3   0   1       2   3
//! ```

use crate::direction::Direction;
use crate::falcon::f::Circuit;
use crate::falcon::layout::Pair;
use crate::falcon::round::{Round, RoundKey};
use crate::simd::{Cpu, Isa, Register, fence, unroll};

/// A turn for each group. It may finish an `OLD` round, and may begin a `NEW` one.
#[derive(Clone, Copy)]
pub struct Lap<'k, const OLD: bool, const NEW: bool> {
    pub old_key: &'k RoundKey,
    pub key: &'k RoundKey,
}

impl<const OLD: bool, const NEW: bool> Lap<'_, OLD, NEW> {
    #[inline(always)]
    pub fn run<D: Direction, C: Circuit<I, P::Lanes>, P: Pair, I: Isa, const N: usize>(
        self,
        cpu: Cpu<'_, I>,
        rounds: &mut [Round<'_, D, C, P, I>; N],
    ) {
        cpu.in_debug_frame(
            #[inline(always)]
            || unroll!(for const TURN in 0..N => self.turn::<D, C, P, I, N, TURN>(rounds)),
        );
    }

    #[inline(always)]
    fn turn<
        D: Direction,
        C: Circuit<I, P::Lanes>,
        P: Pair,
        I: Isa,
        const N: usize,
        const TURN: usize,
    >(
        self,
        rounds: &mut [Round<'_, D, C, P, I>; N],
    ) {
        /// Takes some steps, in the round that began `lag` turns ago. That is at most `N`.
        macro_rules! after {
            ($lag:expr, $(.$step:ident $(::<$stage:literal>)? ($($key:ident)?))+) => {
                if const { if is_old(TURN, $lag) { OLD } else { NEW } } {
                    let round = &mut rounds[const { (TURN + N - $lag % N) % N }];
                    $(
                        $(let $key = match const { is_old(TURN, $lag) } {
                            true => self.old_key,
                            false => self.key,
                        };)?
                        round.$step $(::<$stage>)? ($($key)?);
                    )+
                }
            };
        }

        if const { Round::<D, C, P, I>::KEEPS_ORDER } {
            // LLVM would keep the key in four registers, where each step can read it from memory.
            fence();
        }
        // The first three orders are the fastest that a search found on Zen 5. In every one, sorting
        // by lag and then by line gives the steps of a round in an order that is right.
        if const { Round::<D, C, P, I>::KEEPS_ORDER && N >= 4 && D::ENCRYPT } {
            after!(0, .f_stage::<0>());
            after!(3, .cross());
            after!(0, .f_stage::<1>());
            after!(3, .key_even(key));
            after!(2, .absorb());
            after!(0, .f_stage::<2>());
            after!(1, .rotate());
            after!(4, .key_odd(key));
        } else if const { Round::<D, C, P, I>::KEEPS_ORDER && N >= 4 } {
            after!(N.saturating_sub(3), .f_stage::<0>());
            after!(0, .cross());
            after!(N.saturating_sub(3), .f_stage::<1>());
            after!(N - 1, .absorb().key_even(key).rotate());
            after!(N.saturating_sub(3), .f_stage::<2>());
            after!(N - 1, .key_odd(key));
        } else if const { Round::<D, C, P, I>::KEEPS_ORDER && D::ENCRYPT } {
            after!(0, .f());
            after!(1, .rotate().absorb().cross().key_even(key));
            after!(2, .key_odd(key));
        } else {
            // A lag of a whole lap leaves the rest with just one key.
            after!(N - lead::<P>(N), .f());
            if const { D::ENCRYPT } {
                after!(N, .rotate().absorb().cross().key(key));
            } else {
                after!(N, .absorb().rotate().key(key));
                after!(0, .cross());
            }
        }
    }
}

/// Whether the round that began `lag` turns before this one did so in the lap before.
const fn is_old(turn: usize, lag: usize) -> bool {
    turn < lag
}

/// By how many turns F runs ahead. Integer units are all alike, and integer registers too few.
const fn lead<P: Pair>(groups: usize) -> usize {
    if P::Lanes::BYTES > 8 { groups / 2 } else { 0 }
}
