//! The kernels for eight lanes, on the model's registers. Without this, only a CPU with AVX-512
//! would run them. The reference is the default back end, which has the known answers to match.

use super::blocks::STAGE_BLOCKS;
use super::expansion::{STAGE_BYTES, skip_stages, xor_pairs, xor_singles, xor_stages};
use super::multimixer::{hash_in, multimixer128};
use super::{BLOCK_BYTES, STATE_BYTES};
use crate::Backend;
use crate::common::pattern;
use crate::simd::model::{Model, ModelIsa};
use crate::simd::{Cpu, Data};
use crate::wipe::guard;

type Eight = Model<64>;

#[test]
fn hashing() {
    for len in (0..=25).map(|blocks| blocks * BLOCK_BYTES) {
        let (bytes, mut found) = (pattern(2 * len), [0; 8]);
        let (masks, blocks) = bytes.split_at(len);
        guard!(|stack| {
            hash_in::<Eight>(
                Cpu {
                    isa: ModelIsa,
                    stack,
                },
                masks,
                blocks,
                &mut found,
            );
            assert_eq!(
                found,
                multimixer128(stack, Backend::default(), [0; 8], masks, blocks, &[])
            );
        });
    }
}

#[test]
fn expansion() {
    const STAGE: [u64; 8] = [1, 2, 3, 4, 5, 6, 7, 8];
    let lengths = [
        1,
        64,
        511,
        512,
        513,
        1024,
        1100,
        STAGE_BYTES + 1,
        2 * STAGE_BYTES + 700,
    ];
    for (start, len) in [0, 5, 31]
        .into_iter()
        .flat_map(|start| lengths.map(|len| (start, len)))
    {
        let (mut expected, mut found) = (pattern(len), pattern(len));
        guard!(|stack| {
            let data = &mut expected.as_mut_slice().into();
            xor_stages(stack, Backend::default(), &mut { STAGE }, start, data);

            let (cpu, stage, mut first) = (
                Cpu {
                    isa: ModelIsa,
                    stack,
                },
                &mut { STAGE },
                start,
            );
            let data = &mut Data::from(&mut found[..]);
            while !data.is_empty() {
                skip_stages(stack, stage, (first / STAGE_BLOCKS) as u64);
                first %= STAGE_BLOCKS;
                first = match data.len().min(STAGE_BYTES - first * STATE_BYTES) {
                    0..=512 => xor_singles::<Eight, Eight>(cpu, stage, first, data),
                    _ => xor_pairs::<Eight, Eight>(cpu, stage, first, data),
                };
            }
        });
        assert!(found == expected, "{len} bytes from block {start}");
    }
}
