//! The known answers of the layers that are not public.

#[path = "../../tests/mystrium/vectors.rs"]
mod vectors;

use super::masks::{Masks, fill_cache};
use super::multimixer::{f128, multimixer128};
use super::{blocks, encoding, g512};
use crate::Backend;
use crate::common::vectors::{bytes, number};
use crate::simd::{Halves, WordHalves, Words};
use crate::wipe::guard;
use vectors::{check_output, input, inputs, layer};

/// Between the paper's big-endian words and the little-endian lanes that masks are kept in.
fn reverse_lanes(bytes: &[u8]) -> Vec<u8> {
    bytes
        .chunks(8)
        .flat_map(|lane| lane.iter().rev().copied())
        .collect()
}

fn encode(string: &[u8]) -> Vec<u8> {
    let (blocks, tail) = string.as_chunks::<32>();
    [
        blocks.as_flattened(),
        encoding::pad(tail, string.len() as u64, &mut [0; 64]),
    ]
    .concat()
}

#[test]
fn f128_known_answers() {
    for case in layer("f128") {
        let block = input(&case["input"]);
        let lanes = [0, 1, 2, 3]
            .map(|i| WordHalves::split(Words([u64::from_be_bytes(block.as_chunks().0[i])])));
        check_output(
            &case["output"],
            &g512::to_bytes(&f128(lanes).map(|Words([z])| z)),
        );

        // Eight copies reach the vectors, and give eight times the products.
        for backend in Backend::available() {
            let digest = guard!(|stack| {
                multimixer128(stack, backend, [0; 8], &[0; 256], &block.repeat(8), &[])
            });
            assert_eq!(digest, f128(lanes).map(|Words([z])| z.wrapping_mul(8)));
        }
    }
}

#[test]
fn multimixer128_known_answers() {
    for case in layer("multimixer128") {
        let masks = reverse_lanes(&input(&case["masks"]));
        let blocks = input(&case["input"]);
        for backend in Backend::available() {
            let digest =
                guard!(|stack| multimixer128(stack, backend, [0; 8], &masks, &blocks, &[]));
            check_output(&case["output"], &g512::to_bytes(&digest));
        }
    }
}

#[test]
fn value_length_encode() {
    for case in layer("value_length_encode") {
        let len = number(&case["len"]);
        assert_eq!(encode(&vec![0; len])[len..], bytes(&case["suffix"]));
    }
}

/// A string that comes in pieces can be longer than any vector.
#[test]
fn the_longest_length_has_ten_digits() {
    let expected = [&[7; 31][..], &[1], &[0xff; 9], &[0; 23]].concat();
    assert_eq!(encoding::pad(&[7; 31], u64::MAX, &mut [0; 64]), expected);
}

#[test]
fn sequence_to_block_string() {
    for case in layer("sequence_to_block_string") {
        let strings = inputs(&case["strings"]);
        let encoded: Vec<u8> = strings.iter().flat_map(|string| encode(string)).collect();
        check_output(&case["output"], &encoded);
    }
}

#[test]
fn enc() {
    for case in layer("enc") {
        let [a, b] = blocks::enc(number(&case["index"]));
        check_output(&case["output"], &g512::to_bytes(&[a, a, b, b, 0, 0, 0, 0]));
    }
}

#[test]
fn maskgen() {
    for case in layer("maskgen") {
        let len = 32 * number(&case["blocks"]);
        for (cached_states, step) in [(1, 32), (1, 96), (2, usize::MAX), (70, usize::MAX)] {
            let mut cache = vec![[0; 64]; cached_states];
            guard!(|stack| fill_cache(stack, &input(&case["key"]), &mut cache));
            let mut masks = Masks::new(&cache, 0);
            let mut made = masks.take_cached(len).to_vec();
            while made.len() < len {
                let wanted = step.min(len - made.len());
                guard!(|stack| made.extend(masks.make(stack, wanted, &mut [[0; 64]; _])));
            }
            check_output(&case["output"], &reverse_lanes(&made));
        }
    }
}
