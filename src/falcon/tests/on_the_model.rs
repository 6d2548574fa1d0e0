//! The real plans of the GFNI back ends, on the model's registers. No emulator has GFNI, so without
//! this a CPU that lacks it would not run the fastest kernels at all.

use super::reference;
use crate::common::vectors::{bytes, cases, number};
use crate::common::{pattern, xor};
use crate::direction::{Decrypt, Direction, Encrypt};
use crate::falcon::batch::{self, Plan};
use crate::falcon::blocks;
use crate::falcon::f::Circuit;
use crate::falcon::keys::MasterKey;
use crate::falcon::layout::packed::Packed;
use crate::falcon::modes::{cbc, ctr};
use crate::falcon::round::RoundKey;
use crate::simd::model::{Model, StandIn};
use crate::simd::{Avx2Gfni, Avx512Gfni, Cpu, Data};
use crate::traits::mode_crates::Kernels;
use crate::wipe::guard;
#[cfg(feature = "aead")]
use crate::{falcon::gather::Cipher, simd::Portable};
use cipher::typenum::Unsigned;
use core::marker::PhantomData;

impl<P: Plan, const BYTES: usize> Plan for StandIn<P, BYTES>
where
    P::SingleCircuit: Circuit<Self, Model<16>> + Circuit<Self, Model<BYTES>>,
    P::NarrowCircuit: Circuit<Self, Model<BYTES>>,
    P::WideCircuit: Circuit<Self, Model<BYTES>>,
{
    type Single = Packed<Model<16>>;
    type Few = Packed<Model<BYTES>>;
    type Lanes = Model<BYTES>;
    type SingleCircuit = P::SingleCircuit;
    type NarrowCircuit = P::NarrowCircuit;
    type WideCircuit = P::WideCircuit;
    const WIDE_GROUPS: usize = P::WIDE_GROUPS;
    const BULK_GROUPS: usize = P::BULK_GROUPS;
    const DECRYPTING_GROUPS: usize = P::DECRYPTING_GROUPS;
    const LAST_GROUPS: usize = P::LAST_GROUPS;
    const ROUNDS_IN_EACH_MODE: bool = P::ROUNDS_IN_EACH_MODE;
    type ModeBatch = P::ModeBatch;
}

const AVX512: StandIn<Avx512Gfni, 64> = StandIn(PhantomData);
const AVX2: StandIn<Avx2Gfni, 32> = StandIn(PhantomData);

/// Runs `kernel` on a copy of `input`, and returns that.
fn on_copy<I>(isa: I, input: &[u8], kernel: impl FnOnce(Cpu<'_, I>, &mut Data<'_, '_>)) -> Vec<u8> {
    let mut data = input.to_vec();
    guard!(|stack| kernel(Cpu { isa, stack }, &mut data.as_mut_slice().into()));
    data
}

fn blocks<D: Direction>(isa: impl Plan, keys: &[RoundKey], input: &[u8]) -> Vec<u8> {
    on_copy(isa, input, |cpu, data| {
        blocks::process_with::<D, _>(cpu, keys, data)
    })
}

#[test]
fn the_stand_ins_have_the_real_shapes() {
    fn shape<P: Plan>() -> [usize; 2] {
        [P::GROUP_BYTES, P::FEW_BYTES]
    }
    assert_eq!(shape::<StandIn<Avx512Gfni, 64>>(), shape::<Avx512Gfni>());
    assert_eq!(shape::<StandIn<Avx2Gfni, 32>>(), shape::<Avx2Gfni>());
}

#[test]
fn known_answers() {
    fn check(isa: impl Plan, section: &str, copies: usize) {
        for case in cases(include_str!("../../../tests/data/falcon.json"), section) {
            let [key, plain, encrypted] =
                ["key", "plaintext", "ciphertext"].map(|f| bytes(&case[f]));
            let key = MasterKey::new(&key, number(&case["bits"])).unwrap();
            let mut keys = vec![[0; 4]; 1 + number(&case["rounds"])];
            guard!(|stack| batch::schedule(Cpu { isa, stack }, key, &mut keys));

            let (plain, encrypted) = (plain.repeat(copies), encrypted.repeat(copies));
            assert_eq!(blocks::<Encrypt>(isa, &keys, &plain), encrypted);
            assert_eq!(blocks::<Decrypt>(isa, &keys, &encrypted), plain);
        }
    }
    for (section, copies) in [("every_key_length", 1), ("every_round_count", 32)] {
        check(AVX512, section, copies);
        check(AVX2, section, copies);
    }
}

/// Three rounds pass through all the code that sixteen do.
fn short_schedule() -> Vec<RoundKey> {
    reference::round_keys(&[7; 32], 256, 3)
}

/// Every count of blocks until each batch has run alone, and after a bulk one.
fn block_counts<P: Plan>(_: P) -> impl Iterator<Item = usize> {
    0..=(2 * P::LAST_GROUPS + 1) * P::GROUP_BYTES / 32
}

#[test]
fn every_batch_length_of_blocks_and_cbc() {
    fn check<P: Plan>(isa: P) {
        let keys = &short_schedule()[..];
        for plain in block_counts(isa).map(|count| pattern(32 * count)) {
            let encrypted = reference::encrypt(keys, &plain);
            assert_eq!(blocks::<Encrypt>(isa, keys, &plain), encrypted);
            assert_eq!(blocks::<Decrypt>(isa, keys, &encrypted), plain);

            let (mut previous, chain) = ([9; 32], [&[9; 32], &encrypted[..]].concat());
            let found = on_copy(isa, &encrypted, |cpu, data| {
                cbc::decrypt_chain(cpu, keys, &mut previous, data)
            });
            assert_eq!(
                (found, &previous[..]),
                (xor(&plain, &chain), &chain[plain.len()..])
            );
        }

        let plain = pattern(32 * P::ModeBatch::USIZE);
        let encrypted = on_copy(isa, &plain, |cpu, data| {
            keys.batch::<Encrypt>(cpu, data.reborrow())
        });
        assert_eq!(encrypted, reference::encrypt(keys, &plain));
        let back = on_copy(isa, &encrypted, |cpu, data| {
            keys.batch::<Decrypt>(cpu, data.reborrow())
        });
        assert_eq!(back, plain);
    }
    check(AVX512);
    check(AVX2);
}

#[test]
fn every_batch_length_of_ctr() {
    fn check(isa: impl Plan) {
        let keys = short_schedule();
        let counter = |i: u128| [[9; 16], (250 + i).to_be_bytes()].concat();
        let keystream = reference::encrypt(&keys, &(0..128).flat_map(counter).collect::<Vec<_>>());
        let iv = counter(0).try_into().unwrap();
        // The last block is cut at each of its bytes in turn.
        for plain in block_counts(isa).map(|count| pattern(32 * count - count % 32)) {
            let found = on_copy(isa, &plain, |cpu, data| {
                ctr::xor_keystream(cpu, &keys, &iv, 0, data)
            });
            assert_eq!(found, xor(&plain, &keystream));
        }
    }
    check(AVX512);
    check(AVX2);
}

/// The portable back end is the reference here. It has the known answers and a naive OCB to match.
#[cfg(feature = "aead")]
#[test]
fn every_batch_length_of_ocb_alone_and_in_bursts() {
    use crate::falcon::modes::ocb::{masks::Masks, steps::Job, steps::Key};

    /// Seals or opens the `bodies` as one burst, and returns their tags.
    fn apply<D: Direction>(isa: impl Plan, bodies: &mut [Vec<u8>]) -> Vec<[u8; 16]> {
        let (round_keys, headers) = (&short_schedule(), pattern(4096));
        let masks = &guard!(|stack| Masks::new(stack, &[0xc3; 32]));
        let messages = bodies.iter_mut().map(|body| {
            let header = &headers[..body.len() * 6 / 7];
            Job::new(&[0x9d; 24], header, body.as_mut_slice().into())
        });
        let mut messages: Vec<_> = messages.collect();
        guard!(|stack| {
            let cpu = Cpu { isa, stack };
            let cipher = Cipher { cpu, round_keys };
            match D::ENCRYPT {
                true => Key { cipher, masks }.seal(&mut messages),
                false => Key { cipher, masks }.open_unverified(&mut messages),
            }
        });
        messages.iter().map(|message| *message.tag()).collect()
    }

    fn check(isa: impl Plan) {
        let lengths = block_counts(isa).map(|count| 32 * count - count % 3);
        let plain: Vec<_> = lengths.map(pattern).collect();
        for burst in plain.chunks(1).chain([&plain[..]]) {
            let (mut sealed, mut found) = (burst.to_vec(), burst.to_vec());
            let tags = apply::<Encrypt>(Portable, &mut sealed);
            assert_eq!(apply::<Encrypt>(isa, &mut found), tags);
            assert_eq!(found, sealed);
            assert_eq!(apply::<Decrypt>(isa, &mut found), tags);
            assert_eq!(found, burst);
        }
    }
    check(AVX512);
    check(AVX2);
}

#[cfg(feature = "aead")]
#[test]
fn every_batch_length_of_s2v() {
    use crate::falcon::modes::siv::s2v::{Masks, S2v};

    fn tag(isa: impl Plan, plain: &[u8]) -> [u8; 32] {
        let key = <crate::Falcon256<3> as cipher::KeyInit>::new(&[7; 32].into());
        let (round_keys, mut tag) = (key.round_keys(), [0; 32]);
        guard!(|stack| {
            let (cpu, masks) = (Cpu { isa, stack }, &Masks::new(stack, &key));
            let cipher = Cipher { cpu, round_keys };
            S2v { cipher, masks }.tag(&[0x9d; 24], &plain[plain.len() / 7..], plain, &mut tag);
        });
        tag
    }

    for plain in block_counts(AVX512).map(|count| pattern(32 * count - count % 3)) {
        let expected = tag(Portable, &plain);
        assert_eq!([tag(AVX512, &plain), tag(AVX2, &plain)], [expected; 2]);
    }
}
