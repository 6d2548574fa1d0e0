//! `Falcon256CbcDec` against the `cbc` crate.

use crate::VECTORS;
use crate::common::vectors::{bytes, cases};
use crate::common::{at_offset, pattern, seeded};
use falcon_cipher::cipher::consts::U32;
use falcon_cipher::cipher::*;
use falcon_cipher::{Backend, Falcon256, Falcon256CbcDec, Falcon256Vartime, FalconCbcDec};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

type Block = Array<u8, U32>;

pub const KEY: [u8; 32] = [7; 32];
pub const IV: [u8; 32] = [9; 32];

fn decryptors<const ROUNDS: usize>(key: &[u8], iv: &[u8]) -> Vec<FalconCbcDec<ROUNDS>> {
    let cipher = |backend| Falcon256::new_on(backend, key, 8 * key.len()).unwrap();
    let decryptor = |backend| FalconCbcDec::inner_iv_slice_init(cipher(backend), iv).unwrap();
    Backend::available().map(decryptor).collect()
}

pub fn peer<const ROUNDS: usize>(
    key: &[u8],
    iv: &[u8],
) -> cbc::Decryptor<Falcon256Vartime<ROUNDS>> {
    cbc::Decryptor::new_from_slices(key, iv).unwrap()
}

/// Which methods do the work.
#[derive(Clone, Copy, Debug)]
enum Route {
    Slice,
    BlockByBlock,
    Backend,
}

/// A route, and whether it goes in place or from one buffer to another.
#[derive(Clone, Copy, Debug)]
enum Call {
    InPlace(Route),
    Apart(Route),
}

const CALLS: [Call; 6] = [
    Call::InPlace(Route::Slice),
    Call::InPlace(Route::BlockByBlock),
    Call::InPlace(Route::Backend),
    Call::Apart(Route::Slice),
    Call::Apart(Route::BlockByBlock),
    Call::Apart(Route::Backend),
];

/// Uses every method of a back end in one visit: a block, then batches, then a tail.
struct ThroughBackend<'a>(InOutBuf<'a, 'a, Block>);

impl BlockSizeUser for ThroughBackend<'_> {
    type BlockSize = U32;
}

impl BlockModeDecClosure for ThroughBackend<'_> {
    fn call<B: BlockModeDecBackend<BlockSize = U32>>(self, backend: &mut B) {
        let at_most_one = self.0.len().min(1);
        let (first, rest) = self.0.split_at(at_most_one);
        let (batches, tail) = rest.into_chunks();
        first.into_iter().for_each(|b| backend.decrypt_block(b));
        batches
            .into_iter()
            .for_each(|b| backend.decrypt_par_blocks(b));
        backend.decrypt_tail_blocks(tail);
    }
}

fn decrypt(mode: &mut impl BlockModeDecrypt<BlockSize = U32>, call: Call, input: &[u8]) -> Vec<u8> {
    let mut run = |route, data: InOutBuf<'_, '_, u8>| {
        let (blocks, _) = data.into_chunks();
        match route {
            Route::Slice => mode.decrypt_blocks_inout(blocks),
            Route::BlockByBlock => blocks.into_iter().for_each(|b| mode.decrypt_block_inout(b)),
            Route::Backend => mode.decrypt_with_backend(ThroughBackend(blocks)),
        }
    };
    let offset = input.len() / 32;
    match call {
        Call::InPlace(route) => at_offset(offset, input, |data| run(route, data.into())),
        Call::Apart(route) => at_offset(offset, &vec![0xee; input.len()], |output| {
            let after = at_offset(1, input, |input| {
                run(route, InOutBuf::new(input, output).unwrap());
            });
            assert_eq!(after, input);
        }),
    }
}

/// Checks the output and the IV after each of a sequence of calls, on so many blocks each.
fn check_calls<const ROUNDS: usize>(key: &[u8], iv: &[u8], calls: &[(Call, usize)]) {
    let (mut peer, mut modes) = (peer::<ROUNDS>(key, iv), decryptors::<ROUNDS>(key, iv));
    for &(call, blocks) in calls {
        let input = pattern(32 * blocks);
        let expected = decrypt(&mut peer, Call::InPlace(Route::Slice), &input);
        for mode in &mut modes {
            assert_eq!(decrypt(mode, call, &input), expected, "{call:?}, {blocks}");
            assert_eq!(mode.iv_state(), peer.iv_state(), "{call:?}, {blocks}");
        }
    }
}

#[test]
fn known_answers() {
    for case in cases(VECTORS, "cbc") {
        let [key, iv, plain, encrypted] =
            ["key", "iv", "plaintext", "ciphertext"].map(|field| bytes(&case[field]));
        for mode in decryptors::<16>(&key, &iv) {
            for call in CALLS {
                assert_eq!(decrypt(&mut mode.clone(), call, &encrypted), plain);
            }
        }
    }
}

/// Past two of the largest batches, so every kernel runs first, last and part-filled.
#[test]
fn every_batch_length() {
    for route in [Route::Slice, Route::Backend] {
        let both_ways = |blocks| [(Call::InPlace(route), blocks), (Call::Apart(route), blocks)];
        let calls: Vec<_> = (0..=98).flat_map(both_ways).collect();
        check_calls::<2>(&KEY, &IV, &calls);
    }
}

#[test]
fn the_constructors_and_the_plain_methods_agree() {
    let input = pattern(32 * 5);
    let expected = decrypt(&mut peer::<16>(&KEY, &IV), CALLS[0], &input);
    let (input, expected) = (
        Block::slice_as_chunks(&input).0,
        Block::slice_as_chunks(&expected).0,
    );
    for mut mode in [
        Falcon256CbcDec::new(&KEY.into(), &IV.into()),
        Falcon256CbcDec::new_from_slices(&KEY, &IV).unwrap(),
        Falcon256CbcDec::inner_iv_init(Falcon256::new(&KEY.into()), &IV.into()),
    ] {
        let mut blocks = input.to_vec();
        mode.decrypt_block(&mut blocks[0]);
        mode.decrypt_block_b2b(&input[1], &mut blocks[1]);
        mode.decrypt_blocks(&mut blocks[2..3]);
        assert!(mode.decrypt_blocks_b2b(input, &mut blocks[3..]).is_err());
        assert!(
            mode.decrypt_blocks_b2b(&input[3..], &mut blocks[3..])
                .is_ok()
        );
        assert_eq!(blocks, expected);
    }
}

#[test]
fn setting_the_iv_starts_anywhere_in_a_message() {
    let input = pattern(32 * 20);
    let expected = decrypt(&mut peer::<16>(&KEY, &IV), CALLS[0], &input);
    for mut mode in decryptors::<16>(&KEY, &IV) {
        for start in [32 * 11, 32, 32 * 19] {
            mode.set_iv(&input[start - 32..start].try_into().unwrap());
            assert_eq!(
                decrypt(&mut mode, CALLS[0], &input[start..]),
                expected[start..]
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_splits(
        key in vec(any::<u8>(), 14..=32),
        iv: [u8; 32],
        calls in vec((select(&CALLS[..]), prop_oneof![0..4usize, 0..110usize]), 1..6),
    ) {
        check_calls::<16>(&key, &iv, &calls);
    }
}
