//! The lengths of the messages in a burst.

use proptest::collection::vec;
use proptest::prelude::*;

/// Bursts that end at each kind of edge: of a batch, of the room for batches, and of a window.
pub fn chosen() -> Vec<Vec<usize>> {
    let counts = [0, 1, 2, 3, 17, 31, 32, 33, 63, 64, 65, 94, 95, 96, 97, 193];
    let mut shapes = Vec::from(counts.map(|count| (0..count).map(|i| 32 + i % 3 * 19).collect()));
    shapes.extend([
        vec![0; 100],
        vec![64; 100],
        (0..100).collect(),
        (0..52).map(|blocks| 32 * blocks + blocks % 3).collect(),
        vec![350; 34],
        [&[870, 895, 897, 928][..], &[896; 12]].concat(),
        [&[32; 20][..], &[9000], &[0, 40].repeat(60)].concat(),
    ]);
    shapes
}

pub fn any() -> impl Strategy<Value = Vec<usize>> {
    vec(
        prop_oneof![12 => 0..100usize, 3 => 0..500usize, 1 => 0..3000usize],
        0..130,
    )
}
