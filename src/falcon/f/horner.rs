//! The matrix, from XORs, shuffles and doublings alone.

/// Words whose bytes are elements of the field.
pub trait FieldWords: Copy {
    fn add(self, other: Self) -> Self;
    /// σk.
    fn shuffle(self, k: u8) -> Self;
    /// Multiplies each byte by x.
    fn double(self) -> Self;
}

/// Multiplies by the matrix.
///
/// Split by the bits of its entries, it is B0 + x (B1 + x (B2 + x B3)), where
///
/// ```text
/// B0 = σ0 + σ1 + σ3 + σ6 + σ7      B2 = σ2 + σ3 + σ4 + σ7
/// B1 = σ1 + σ4 + σ6 + σ7           B3 = σ5 + σ6
/// ```
///
/// The four sums take five shuffles and five XORs here. An exhaustive search finds none shorter.
/// A name lists the shuffles in its sum.
#[inline(always)]
pub fn multiply_by_matrix<W: FieldWords>(y: W) -> W {
    let y6 = y.shuffle(6);
    let b3 = y.shuffle(5).add(y6);
    let y147 = b3.add(y).shuffle(1);
    let b2 = y147.add(y).shuffle(3);
    let b1 = y147.add(y6);
    let b0 = b1.add(y).shuffle(7);
    b3.double().add(b2).double().add(b1).double().add(b0)
}
