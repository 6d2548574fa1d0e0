//! Recognises copies of ciphertext and tags, which differ between two runs but are no secret.

use alloc::collections::BTreeSet;
use core::iter::zip;

/// The shortest copy that is recognised. It must match in both runs, which chance does not do.
const PIECE: usize = 4;

/// Each piece of what one run published, beside the same piece of the other's.
pub struct Published(BTreeSet<[[u8; PIECE]; 2]>);

impl Published {
    pub fn new(ours: &[u8], theirs: &[u8]) -> Self {
        let pieces = zip(ours.array_windows(), theirs.array_windows());
        Self(pieces.map(|(&a, &b)| [a, b]).collect())
    }

    /// Whether the byte at `offset` of two residues belongs to such a piece. A stack is recorded
    /// from the top down, so a piece may lie backwards.
    pub fn covers(&self, ours: &[u8], theirs: &[u8], offset: usize) -> bool {
        let pair_at = |start| {
            Some([
                *ours.get(start..)?.first_chunk()?,
                *theirs.get(start..)?.first_chunk()?,
            ])
        };
        let backwards = |mut piece: [u8; PIECE]| {
            piece.reverse();
            piece
        };
        (offset.saturating_sub(PIECE - 1)..=offset)
            .filter_map(pair_at)
            .any(|pair| self.0.contains(&pair) || self.0.contains(&pair.map(backwards)))
    }
}
