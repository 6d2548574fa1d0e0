//! The matrix, from XORs, shuffles and doublings alone.
//!
//! Split by the bits of its entries, it is B0 + x B1 + x² B2 + x³ B3, where
//!
//! ```text
//! B0 = σ0 + σ1 + σ3 + σ6 + σ7      B2 = σ2 + σ3 + σ4 + σ7
//! B1 = σ1 + σ4 + σ6 + σ7           B3 = σ5 + σ6
//! ```
//!
//! Below, a name such as `y147` lists the shuffles in its sum: σ1 y + σ4 y + σ7 y.

use super::field::FIRST_ROW;

/// The shuffles of B`power`, as a mask with bit k for σk.
pub const fn shuffles_of_term(power: u32) -> u8 {
    let (mut set, mut k) = (0, 0);
    while k < 8 {
        set |= (FIRST_ROW[k] >> power & 1) << k;
        k += 1;
    }
    set
}

/// Words whose bytes are elements of the field.
pub trait FieldWords: Copy {
    fn add(self, other: Self) -> Self;
    /// σk.
    fn shuffle(self, k: u8) -> Self;
    /// Multiplies each byte by x.
    fn double(self) -> Self;
}

/// b0 + x (b1 + x (b2 + x b3)): Horner's rule.
#[inline(always)]
pub fn horner<W: FieldWords>([b0, b1, b2, b3]: [W; 4]) -> W {
    b3.double().add(b2).double().add(b1).double().add(b0)
}

/// B0 y to B3 y, in five shuffles and five XORs. An exhaustive search finds nothing shorter.
#[inline(always)]
pub fn terms<W: FieldWords>(y: W) -> [W; 4] {
    let y6 = y.shuffle(6);
    terms_given(y, y.shuffle(5), y6)
}

/// [`terms`], for a caller that has a quicker way to σ5 y and σ6 y.
#[inline(always)]
pub fn terms_given<W: FieldWords>(y: W, y5: W, y6: W) -> [W; 4] {
    let b3 = y5.add(y6);
    let y147 = b3.add(y).shuffle(1);
    let b2 = y147.add(y).shuffle(3);
    let b1 = y147.add(y6);
    let b0 = b1.add(y).shuffle(7);
    [b0, b1, b2, b3]
}

/// B0 c0 + B1 c1 + B2 c2 + B3 c3: the program of [`terms`], run backwards.
#[inline(always)]
pub fn sum_of_terms<W: FieldWords>([c0, c1, c2, c3]: [W; 4]) -> W {
    let (from0, from2) = (c0.shuffle(7), c2.shuffle(3));
    let with1 = c1.add(from0);
    let middle = with1.add(from2).shuffle(1);
    let with3 = c3.add(middle);
    let early = from0.add(from2).add(middle);
    early.add(with3.shuffle(5)).add(with1.add(with3).shuffle(6))
}

/// The whole matrix, for words in which doubling is nearly free and only σ4, a rotation, is a cheap
/// shuffle. It takes the even shuffles and the odd ones apart, so σ1 and σ2 are each needed once:
///
/// ```text
/// (σ0 + 4 σ2 + 6 σ4 + 0B σ6) + σ1 (3 σ0 + 5 σ2 + 8 σ4 + 7 σ6)
/// ```
#[inline(always)]
pub fn multiply_with_few_shuffles<W: FieldWords>(y: W) -> W {
    let y2 = y.shuffle(2);
    let y6 = y2.shuffle(4);
    let (y06, y26) = (y.add(y6), y2.add(y6));
    let even = horner([y06, y.add(y2).shuffle(4), y06.shuffle(4), y6]);
    let odd = horner([y.add(y26), y06, y26, y.shuffle(4)]);
    even.add(odd.shuffle(1))
}
