//! Each back end's choice of registers, circuits and batch sizes.
//!
//! A round is one long chain of instructions, so each further group in a batch hides more latency,
//! until the groups no longer fit in the registers.

use crate::direction::Direction;
use crate::falcon::f::{Bitsliced, Circuit, Lookups, Tables};
use crate::falcon::layout::{Group, IsaOf, Pair, Split};
use crate::simd::{Isa, Portable, Register, Transpose64, Words};
use crate::traits::mode_crates::BatchSize;
use cipher::consts::*;

/// No plan has a batch of more groups. The checks for constant time rely on this.
pub const MOST_GROUPS: usize = if ROOM_FOR_GROUPS { 6 } else { 1 };

/// One group already fills the registers of a 32-bit CPU without vectors.
const ROOM_FOR_GROUPS: bool = cfg!(any(
    target_pointer_width = "64",
    target_family = "wasm",
    target_feature = "sse2"
));

pub trait Plan:
    Isa + Into<<Self::Lanes as Register>::Isa> + Into<IsaOf<Self::Single>> + Into<IsaOf<Self::Few>>
{
    /// The layout of a single block.
    type Single: Pair;
    /// The layout of as many blocks as take no longer than one.
    type Few: Pair;
    /// The register of a batch, whose groups have the layout [`Split`].
    type Lanes: Transpose64;

    /// The circuit for [`Self::Single`] and [`Self::Few`], where only latency counts.
    type SingleCircuit: Circuit<Self, <Self::Single as Pair>::Lanes>
        + Circuit<Self, <Self::Few as Pair>::Lanes>;
    /// The circuit for a batch of under [`Self::WIDE_GROUPS`] groups.
    type NarrowCircuit: Circuit<Self, Self::Lanes>;
    /// The circuit for larger batches.
    type WideCircuit: Circuit<Self, Self::Lanes>;
    const WIDE_GROUPS: usize = 1;

    /// The groups of the fastest batch.
    const BULK_GROUPS: usize;
    /// The same in a long decryption, whose round is a longer chain.
    const DECRYPTING_GROUPS: usize = Self::BULK_GROUPS;
    /// The most groups in a message's last batch. One wide batch can beat a full one followed by
    /// a narrow one.
    const LAST_GROUPS: usize = Self::BULK_GROUPS;
    /// Whether each mode gets its own copy of the rounds, so that blocks stay in registers.
    /// That pays only where the rounds are very quick, and it slows the build.
    const ROUNDS_IN_EACH_MODE: bool = false;
    /// The blocks of the batch that the mode crates see: one group or two.
    type ModeBatch: BatchSize;

    const GROUP_BYTES: usize = Group::<Split<Self::Lanes>>::BYTES;
    const BULK_BYTES: usize = Self::BULK_GROUPS * Self::GROUP_BYTES;
    const FEW_BYTES: usize = Group::<Self::Few>::BYTES;
    const IN_INTEGERS: bool = <Self::Single as Pair>::Lanes::BYTES == 8;

    /// The groups of the fastest batch in the direction `D`.
    #[inline(always)]
    fn fastest_groups<D: Direction>() -> usize {
        if D::ENCRYPT {
            Self::BULK_GROUPS
        } else {
            Self::DECRYPTING_GROUPS
        }
    }

    /// The groups of the batch that best starts on so many bytes.
    #[inline(always)]
    fn next_groups<D: Direction>(bytes: usize) -> usize {
        let groups = bytes.div_ceil(Self::GROUP_BYTES);
        let left = groups.saturating_sub(Self::fastest_groups::<D>());
        if groups <= Self::LAST_GROUPS {
            groups
        } else if left < Self::BULK_GROUPS || left == Self::LAST_GROUPS + 1 {
            // The wider batch would leave a narrow one for the end.
            Self::BULK_GROUPS
        } else {
            Self::fastest_groups::<D>()
        }
    }
}

impl Plan for Portable {
    type Single = Split<Words<1>>;
    type Few = Self::Single;
    type Lanes = Words<4>;
    type SingleCircuit = Bitsliced;
    type NarrowCircuit = Bitsliced;
    type WideCircuit = Bitsliced;
    const BULK_GROUPS: usize = 1;
    type ModeBatch = U4;
}

impl Plan for Tables {
    type Single = Split<Words<1>>;
    type Few = Self::Single;
    type Lanes = Words<1>;
    type SingleCircuit = Lookups;
    type NarrowCircuit = Lookups;
    type WideCircuit = Lookups;
    const BULK_GROUPS: usize = if ROOM_FOR_GROUPS { 3 } else { 1 };
    const ROUNDS_IN_EACH_MODE: bool = true;
    type ModeBatch = U2;
}

#[cfg(target_feature = "sse2")]
mod x86 {
    use super::*;
    use crate::falcon::f::gfni::{GfniFactored, GfniSideBySide};
    use crate::falcon::f::late_reductions::LateReductions;
    use crate::falcon::f::sbox::{aes::AesSbox, shuffle::ShuffleSbox};
    use crate::falcon::f::vector::Horner;
    use crate::falcon::layout::packed::Packed;
    use crate::simd::{
        Avx2Aes, Avx2Gfni, Avx2Vaes, Avx512Aes, Avx512Gfni, Ssse3, Ssse3Aes, Xmm, Ymm, Zmm,
    };

    impl Plan for Avx512Gfni {
        type Single = Packed<Xmm>;
        type Few = Packed<Zmm>;
        type Lanes = Zmm;
        type SingleCircuit = GfniSideBySide;
        type NarrowCircuit = GfniSideBySide;
        type WideCircuit = GfniFactored;
        const WIDE_GROUPS: usize = 3;
        const BULK_GROUPS: usize = 4;
        const DECRYPTING_GROUPS: usize = 5;
        const LAST_GROUPS: usize = 6;
        const ROUNDS_IN_EACH_MODE: bool = true;
        type ModeBatch = U16;
    }

    impl Plan for Avx2Gfni {
        type Single = Packed<Xmm>;
        type Few = Packed<Ymm>;
        type Lanes = Ymm;
        type SingleCircuit = GfniSideBySide;
        type NarrowCircuit = GfniSideBySide;
        type WideCircuit = GfniFactored;
        const WIDE_GROUPS: usize = 3;
        const BULK_GROUPS: usize = 4;
        const ROUNDS_IN_EACH_MODE: bool = true;
        type ModeBatch = U8;
    }

    impl Plan for Avx512Aes {
        type Single = Packed<Xmm>;
        type Few = Packed<Ymm>;
        type Lanes = Zmm;
        type SingleCircuit = LateReductions<AesSbox>;
        type NarrowCircuit = LateReductions<AesSbox>;
        type WideCircuit = Horner<AesSbox>;
        const WIDE_GROUPS: usize = 2;
        const BULK_GROUPS: usize = 3;
        type ModeBatch = U16;
    }

    impl Plan for Avx2Vaes {
        type Single = Packed<Xmm>;
        type Few = Packed<Ymm>;
        type Lanes = Ymm;
        type SingleCircuit = LateReductions<AesSbox>;
        type NarrowCircuit = LateReductions<AesSbox>;
        type WideCircuit = Horner<AesSbox>;
        const WIDE_GROUPS: usize = 2;
        const BULK_GROUPS: usize = 3;
        type ModeBatch = U8;
    }

    impl Plan for Avx2Aes {
        type Single = Packed<Xmm>;
        type Few = Packed<Ymm>;
        type Lanes = Ymm;
        type SingleCircuit = LateReductions<AesSbox>;
        type NarrowCircuit = LateReductions<AesSbox>;
        type WideCircuit = Horner<AesSbox>;
        const WIDE_GROUPS: usize = 2;
        const BULK_GROUPS: usize = 3;
        type ModeBatch = U8;
    }

    impl Plan for Ssse3Aes {
        type Single = Packed<Xmm>;
        type Few = Packed<Xmm>;
        type Lanes = Xmm;
        type SingleCircuit = LateReductions<AesSbox>;
        type NarrowCircuit = LateReductions<AesSbox>;
        type WideCircuit = Horner<AesSbox>;
        const WIDE_GROUPS: usize = 2;
        const BULK_GROUPS: usize = 3;
        type ModeBatch = U4;
    }

    impl Plan for Ssse3 {
        type Single = Packed<Xmm>;
        type Few = Packed<Xmm>;
        type Lanes = Xmm;
        type SingleCircuit = LateReductions<ShuffleSbox>;
        type NarrowCircuit = LateReductions<ShuffleSbox>;
        type WideCircuit = Horner<ShuffleSbox>;
        const WIDE_GROUPS: usize = 2;
        const BULK_GROUPS: usize = 4;
        type ModeBatch = U4;
    }
}

#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon {
    use super::*;
    use crate::falcon::f::sbox::{aes::AesSbox, shuffle::ShuffleSbox};
    use crate::falcon::f::vector::{Horner, SideBySide};
    use crate::falcon::layout::packed::Packed;
    use crate::simd::{Neon, NeonAes, Quad};

    impl Plan for NeonAes {
        type Single = Packed<Quad>;
        type Few = Packed<Quad>;
        type Lanes = Quad;
        type SingleCircuit = SideBySide<AesSbox>;
        type NarrowCircuit = Horner<AesSbox>;
        type WideCircuit = Horner<AesSbox>;
        const BULK_GROUPS: usize = 4;
        type ModeBatch = U4;
    }

    impl Plan for Neon {
        type Single = Packed<Quad>;
        type Few = Packed<Quad>;
        type Lanes = Quad;
        type SingleCircuit = SideBySide<ShuffleSbox>;
        type NarrowCircuit = Horner<ShuffleSbox>;
        type WideCircuit = Horner<ShuffleSbox>;
        const BULK_GROUPS: usize = 2;
        type ModeBatch = U4;
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use super::*;
    use crate::falcon::f::vector::Multiples;
    use crate::falcon::layout::packed::Packed;
    use crate::simd::{Simd128, V128};

    impl Plan for Simd128 {
        type Single = Packed<V128>;
        type Few = Packed<V128>;
        type Lanes = V128;
        type SingleCircuit = Multiples;
        type NarrowCircuit = Multiples;
        type WideCircuit = Multiples;
        const BULK_GROUPS: usize = 3;
        type ModeBatch = U4;
    }
}
