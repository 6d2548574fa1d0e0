//! One round: MixWords and a round key, for any layout and any circuit for F.
//!
//! A round is cut into small steps, so that the steps of several groups can be interleaved. Each
//! line here stands for two of the paper's, since a pair holds two words:
//!
//! ```text
//! step     MixWords (Algorithm 2), downwards         InverseMixWords (Algorithm 4), upwards
//! rotate   odd = odd <<< (8, 11)                     odd = odd >>> (8, 11)
//! absorb   odd = (odd ^ z) + swap(z)                 odd = (odd - swap(z)) ^ z
//! cross    even, odd = odd, odd <<< (29, 15) ^ even  even, odd = even <<< (29, 15) ^ odd, even
//! ```
//!
//! In both directions z is F(even), taken at any time between `cross` and `absorb`.

use super::f::Circuit;
use super::layout::{Group, Pair};
use crate::direction::Direction;
use crate::simd::{Cpu, Isa, in_debug_frame};
use core::marker::PhantomData;

/// K0 to K3.
pub type RoundKey = [u64; 4];

/// The rotations of (W1, W3) on the way into MixWords.
const ROTATE_IN: [u32; 2] = [8, 11];
/// The rotations of (W0', W2') on the way out.
const ROTATE_OUT: [u32; 2] = [29, 15];

/// Changes the two pairs of a [`Round`], [in a frame of its own](in_debug_frame).
macro_rules! step {
    ($round:ident, $cpu:ident, |$even:pat_param, $odd:pat_param| $body:block) => {
        in_debug_frame!($cpu, {
            let Group {
                even: $even,
                odd: $odd,
            } = &mut $round.w;
            $body
        })
    };
}

/// A group on its way through the rounds, in the direction `D` and with the circuit `C`.
pub struct Round<D, C, P, I> {
    pub w: Group<P>,
    /// What F keeps between its stages. In the end, the first is z.
    f: [P; 3],
    choices: PhantomData<(D, C, I)>,
}

impl<D, C, P: Copy, I> Copy for Round<D, C, P, I> {}

impl<D, C, P: Copy, I> Clone for Round<D, C, P, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: Direction, C: Circuit<I, P::Lanes>, P: Pair, I: Isa> Round<D, C, P, I> {
    /// Whether the instructions stay in the order that they are written in.
    pub const KEEPS_ORDER: bool = C::KEEPS_ORDER && P::KEEPS_ORDER;

    #[inline(always)]
    pub fn new(w: Group<P>) -> Self {
        Self {
            w,
            f: [w.even, w.even, w.even],
            choices: PhantomData,
        }
    }

    /// MixWords or its inverse, in one piece.
    #[inline(always)]
    pub fn mix_words(&mut self, cpu: Cpu<'_, I>) {
        if const { D::ENCRYPT } {
            self.f(cpu);
            self.rotate(cpu);
            self.absorb(cpu);
            self.cross(cpu);
        } else {
            self.cross(cpu);
            self.f(cpu);
            self.absorb(cpu);
            self.rotate(cpu);
        }
    }

    /// Applies a round key, or removes it.
    #[inline(always)]
    pub fn key(&mut self, cpu: Cpu<'_, I>, key: &RoundKey) {
        self.key_even(cpu, key);
        self.key_odd(cpu, key);
    }

    #[inline(always)]
    pub fn key_even(&mut self, cpu: Cpu<'_, I>, key: &RoundKey) {
        step!(self, cpu, |even, _| {
            *even = Self::now(even.xor(P::splat::<0>(even.isa(), *key)));
        });
    }

    #[inline(always)]
    pub fn key_odd(&mut self, cpu: Cpu<'_, I>, key: &RoundKey) {
        step!(self, cpu, |_, odd| {
            let key = P::splat::<1>(odd.isa(), *key);
            *odd = Self::now(match const { D::ENCRYPT } {
                true => odd.add(key),
                false => odd.sub(key),
            });
        });
    }

    #[inline(always)]
    pub fn f(&mut self, cpu: Cpu<'_, I>) {
        self.f[0] = self.w.even.f::<C, I>(cpu);
    }

    /// One of the three stages that make up [`Self::f`], if the circuit has stages.
    #[inline(always)]
    pub fn f_stage<const STAGE: usize>(&mut self, cpu: Cpu<'_, I>) {
        step!(self, cpu, |even, _| {
            if const { STAGE == 0 } {
                self.f[0] = *even;
            }
            P::f_stage::<C, I, STAGE>(cpu, &mut self.f);
        });
    }

    #[inline(always)]
    pub fn rotate(&mut self, cpu: Cpu<'_, I>) {
        step!(self, cpu, |_, odd| {
            *odd = Self::now(odd.rotate_left(match const { D::ENCRYPT } {
                true => ROTATE_IN,
                false => [64 - ROTATE_IN[0], 64 - ROTATE_IN[1]],
            }));
        });
    }

    #[inline(always)]
    pub fn absorb(&mut self, cpu: Cpu<'_, I>) {
        step!(self, cpu, |_, odd| {
            let z = self.f[0];
            *odd = Self::now(match const { D::ENCRYPT } {
                true => Self::now(odd.xor(z)).add(z.swap()),
                false => Self::now(odd.sub(z.swap())).xor(z),
            });
        });
    }

    #[inline(always)]
    pub fn cross(&mut self, cpu: Cpu<'_, I>) {
        step!(self, cpu, |even, odd| {
            // Decrypting is the same with the two names exchanged.
            let (even, odd) = if const { D::ENCRYPT } {
                (even, odd)
            } else {
                (odd, even)
            };
            let rotated = Self::now(odd.rotate_left(ROTATE_OUT));
            (*even, *odd) = (*odd, Self::now(rotated.xor(*even)));
        });
    }

    /// Has an instruction's result computed at this point, where the order matters.
    #[inline(always)]
    fn now(pair: P) -> P {
        if const { Self::KEEPS_ORDER } {
            pair.demand();
        }
        pair
    }
}
