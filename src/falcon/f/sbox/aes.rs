//! The S-box from the last round of AES, which is the S-box behind ShiftRows.

use super::Sbox;
use crate::simd::{AesRound, Vector};

pub struct AesSbox;

impl<I: AesRound<V>, V: Vector> Sbox<I, V> for AesSbox {
    const PLACES: [u8; 16] = {
        let (mut places, mut i) = ([0; 16], 0);
        while i < 16 {
            // ShiftRows moves byte i to byte 13 i.
            places[i] = i as u8 * 13 % 16;
            i += 1;
        }
        places
    };

    #[inline(always)]
    fn substitute<const BIAS: u8>(isa: I, x: V) -> V {
        isa.aes_last_round(x, V::splat8(x.isa(), BIAS))
    }
}
