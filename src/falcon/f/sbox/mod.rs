//! The ways to the S-box of AES that need no table in memory.

pub mod aes;
pub mod gates;
pub mod shuffle;

/// The S-box on every byte of the vector `V`, on the instruction set `I`.
pub trait Sbox<I, V> {
    /// The result for byte `i` of a segment comes out at byte `PLACES[i]`. The caller has shuffles
    /// to make anyway, and can put the bytes back as part of those.
    const PLACES: [u8; 16];

    /// The S-box of each byte, XORed with `BIAS`.
    fn substitute<const BIAS: u8>(isa: I, x: V) -> V;
}
