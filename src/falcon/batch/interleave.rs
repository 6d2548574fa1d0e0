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
use crate::simd::{Cpu, Isa, Register, fence};

/// A turn for each group. It may finish an old round, and may begin a new one.
#[derive(Clone, Copy)]
pub struct Lap {
    has_old: bool,
    has_new: bool,
}

impl Lap {
    pub const FIRST: Self = Self {
        has_old: false,
        has_new: true,
    };
    pub const FURTHER: Self = Self {
        has_old: true,
        has_new: true,
    };
    pub const LAST: Self = Self {
        has_old: true,
        has_new: false,
    };

    /// The steps of one of the lap's turns, given the keys of the `old` round and the `new` one.
    #[inline(always)]
    pub fn turn<D: Direction, C: Circuit<I, P::Lanes>, P: Pair, I: Isa, const N: usize>(
        self,
        cpu: Cpu<'_, I>,
        turn: usize,
        (old, new): (&RoundKey, &RoundKey),
        rounds: &mut [Round<D, C, P, I>],
    ) {
        /// Takes some steps, in the round that began `lag` turns ago. That is at most `N`.
        macro_rules! after {
            ($lag:expr, $(.$step:ident $(::<$stage:literal>)? ($($key:ident)?))+) => {
                let lag: usize = $lag;
                // With no branch in this test, LLVM never inlines the steps that a lap lacks.
                if (turn < lag) & self.has_old | (turn >= lag) & self.has_new {
                    let round = &mut rounds[(turn + N - lag) % N];
                    $(
                        $(let $key = if turn < lag { old } else { new };)?
                        round.$step $(::<$stage>)? (cpu $(, $key)?);
                    )+
                }
            };
        }

        if const { Round::<D, C, P, I>::KEEPS_ORDER } {
            // LLVM would keep the key in four registers, where each step can read it from memory.
            fence();
        }
        // The first four orders are the fastest that a search found on Zen 5. In every one, sorting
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
            after!(N - 3, .f_stage::<0>());
            after!(0, .cross());
            after!(N - 3, .f_stage::<1>());
            after!(N - 1, .absorb().key_even(key).rotate());
            after!(N - 3, .f_stage::<2>());
            after!(N - 1, .key_odd(key));
        } else if const { Round::<D, C, P, I>::KEEPS_ORDER && N == 3 && D::ENCRYPT } {
            after!(0, .f_stage::<0>().f_stage::<1>());
            after!(1, .f_stage::<2>());
            after!(2, .absorb());
            after!(1, .rotate());
            after!(2, .cross().key_even(key));
            after!(3, .key_odd(key));
        } else if const { Round::<D, C, P, I>::KEEPS_ORDER && D::ENCRYPT } {
            after!(0, .f());
            after!(1, .rotate().absorb().cross().key_even(key));
            after!(2, .key_odd(key));
        } else {
            // A lag of a whole lap leaves the rest with just one key.
            after!(const { N - lead::<P>(N) }, .f());
            if const { D::ENCRYPT } {
                after!(N, .rotate().absorb().cross().key(key));
            } else {
                after!(N, .absorb().rotate().key(key));
                after!(0, .cross());
            }
        }
    }
}

/// By how many turns F runs ahead. Integer units are all alike, and integer registers too few.
const fn lead<P: Pair>(groups: usize) -> usize {
    if P::Lanes::BYTES > 8 { groups / 2 } else { 0 }
}
