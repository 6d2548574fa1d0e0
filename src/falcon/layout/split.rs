//! The layout for throughput.

use super::{Circuit, Group, Pair};
use crate::simd::{Cpu, Isa, Transpose64, first_lanes, in_debug_frame};

/// A register for each word. Swapping is free.
#[derive(Clone, Copy)]
pub struct Split<L>([L; 2]);

impl<L: Transpose64> Pair for Split<L> {
    type Lanes = L;
    type Blocks = [L; 4];
    const KEEPS_ORDER: bool = L::BYTES == 64;

    #[inline(always)]
    fn from_blocks(rows: [L; 4]) -> Group<Self> {
        let [w0, w1, w2, w3] = L::to_columns(rows);
        Group {
            even: Self([w0, w2]),
            odd: Self([w1, w3]),
        }
    }

    #[inline(always)]
    fn to_blocks(Group { even, odd }: Group<Self>) -> [L; 4] {
        L::to_rows([even.0[0], odd.0[0], even.0[1], odd.0[1]])
    }

    #[inline(always)]
    fn isa(self) -> L::Isa {
        self.0[0].isa()
    }

    #[inline(always)]
    fn splat<const FIRST: usize>(isa: L::Isa, block: [u64; 4]) -> Self {
        Self([
            L::splat64(isa, block[FIRST]),
            L::splat64(isa, block[FIRST + 2]),
        ])
    }

    #[inline(always)]
    fn words(self) -> [u64; 2] {
        let ([first], [second]) = (first_lanes(self.0[0]), first_lanes(self.0[1]));
        [first, second]
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self([self.0[0].xor(other.0[0]), self.0[1].xor(other.0[1])])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0].add64(other.0[0]), self.0[1].add64(other.0[1])])
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0].sub64(other.0[0]), self.0[1].sub64(other.0[1])])
    }

    #[inline(always)]
    fn swap(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self([self.0[0].swap_bytes64(), self.0[1].swap_bytes64()])
    }

    #[inline(always)]
    fn rotate_left(self, [first, second]: [u32; 2]) -> Self {
        Self([self.0[0].rotate64(first), self.0[1].rotate64(second)])
    }

    #[inline(always)]
    fn f<C: Circuit<I, L>, I: Isa>(self, cpu: Cpu<'_, I>) -> Self {
        Self(in_debug_frame!(cpu, C::f_of_both(cpu, self.0)))
    }

    #[inline(always)]
    fn f_stage<C: Circuit<I, L>, I: Isa, const STAGE: usize>(
        cpu: Cpu<'_, I>,
        work: &mut [Self; 3],
    ) {
        let [Self(a), Self(b), Self(c)] = work;
        C::stage::<STAGE>(cpu, a, b, c);
    }

    #[inline(always)]
    fn demand(self) {
        self.0[0].demand_with(self.0[1]);
    }
}
