//! The parts of FALCON, for cryptanalysis and for checking a port.
//!
//! <div class="warning">These functions have no key. They encrypt nothing.</div>
//!
//! They run in constant time, on the portable circuit.
//!
//! ```
//! use falcon_cipher::hazmat;
//!
//! assert_eq!(hazmat::f(0), 0x6363_6363_6363_6363);
//! let w = [1, 2, 3, 4];
//! assert_eq!(hazmat::inverse_mix_words(hazmat::mix_words(w)), w);
//! ```

use super::f::{Bitsliced, Circuit};
use super::pair::{Pair, Split, State};
use super::round::{InverseMixWords, MixWords, Round};
use crate::simd::{Portable, Words};

/// F: the S-box of AES on each byte, then the MDS matrix.
pub fn f(x: u64) -> u64 {
    Bitsliced.f(Words([x])).0[0]
}

/// MixWords: a round without its key.
pub fn mix_words(w: [u64; 4]) -> [u64; 4] {
    mix::<MixWords>(w)
}

/// Undoes [`mix_words`].
pub fn inverse_mix_words(w: [u64; 4]) -> [u64; 4] {
    mix::<InverseMixWords>(w)
}

fn mix<R: Round>([w0, w1, w2, w3]: [u64; 4]) -> [u64; 4] {
    let state = State::<Split<Words<1>>> {
        even: Pair::splat(Portable, [w0, w2]),
        odd: Pair::splat(Portable, [w1, w3]),
    };
    let State { even, odd } = R::mix(Bitsliced, state);
    let ([w0, w2], [w1, w3]) = (even.words(), odd.words());
    [w0, w1, w2, w3]
}
