//! The known answers of the layers that are not public.

#[path = "../../tests/mystrium/vectors.rs"]
mod vectors;

use super::masks::{Masks, Scratch, fill_cache};
use super::multimixer::{f128, multimixer128};
use super::{encoding, expansion, g512};
use crate::Backend;
use crate::common::vectors::{bytes, number};
use crate::simd::{Halves, WordHalves, Words};
use crate::stream_glue::Generator;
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
            let digest = multimixer128(backend, [0; 8], &[0; 256], &block.repeat(8), &[]);
            assert_eq!(digest, f128(lanes).map(|Words([z])| z.wrapping_mul(8)));
        }
    }
}

#[test]
fn multimixer128_known_answers() {
    for case in layer("multimixer128") {
        let masks = reverse_lanes(&input(&case["masks"]));
        for backend in Backend::available() {
            let digest = multimixer128(backend, [0; 8], &masks, &input(&case["input"]), &[]);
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
        let [a, b] = expansion::enc(number(&case["index"]));
        check_output(&case["output"], &g512::to_bytes(&[a, a, b, b, 0, 0, 0, 0]));
    }
}

#[test]
fn maskgen() {
    for case in layer("maskgen") {
        let len = 32 * number(&case["blocks"]);
        for (cached_states, step) in [(1, 32), (1, 96), (2, usize::MAX), (70, usize::MAX)] {
            let mut cache = vec![[0; 64]; cached_states];
            fill_cache(&input(&case["key"]), &mut cache);
            let mut masks = Masks::new(&cache, 0);
            let mut made = masks.take_cached(len).to_vec();
            while made.len() < len {
                made.extend(masks.make(step.min(len - made.len()), &mut Scratch::zeroed()));
            }
            check_output(&case["output"], &reverse_lanes(&made));
        }
    }
}

/// Going back to the digest gives the same bytes, but makes a long stream take quadratic time.
#[test]
fn reading_on_never_returns_to_the_digest() {
    let read = |digest: &g512::State, state: &mut g512::State, steps: &mut u128, first, len| {
        let (backend, mut output) = (Backend::default(), vec![0; len]);
        let mut expansion = expansion::Expansion {
            digest,
            state,
            steps,
            backend,
        };
        expansion.apply(first, output.as_mut_slice().into());
        output
    };
    let whole = read(&[7; 8], &mut [7; 8], &mut 0, 0, 8192);

    let (mut state, mut steps) = ([7; 8], 0);
    for (first, blocks) in [(0, 3), (3, 29), (32, 40), (72, 1), (100, 28)] {
        let part = read(&[0; 8], &mut state, &mut steps, first as u128, 64 * blocks);
        assert_eq!(part, whole[64 * first..][..64 * blocks]);
    }
}
