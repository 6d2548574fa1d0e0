//! FALCON, its counter mode, CBC and `hazmat`.

use crate::Size::Long;
use crate::interfaces::*;
use crate::{Input, Subject, lengths, watch, watch_life, watch_move};
use core::hint::black_box;
use falcon_cipher::cipher::common::SetIvState;
use falcon_cipher::cipher::*;
use falcon_cipher::*;

/// No batch has more than 48 blocks, so these reach every kernel, whatever the plans are.
const EVERY_COUNT: &[usize] = &lengths::<49>(32, 32);
/// Each of those counts, with and without a partial block.
pub const EVERY_COUNT_AND_TAIL: &[usize] = &lengths::<100>(0, 16);
/// For subjects whose kernels others have reached: short, middling, and several batches.
pub const SOME_COUNTS: &[usize] = &[32, 19 * 32, 101 * 32];

/// Four rounds pass through all the code that sixteen do, in a quarter of the steps.
pub const SUBJECTS: &[Subject] = &[
    Subject::on_backends("Falcon256<4>", EVERY_COUNT, raw_blocks::<4>),
    Subject::on_backends("FalconCtr<4>", EVERY_COUNT_AND_TAIL, counter::<4>),
    Subject::on_backends("FalconCtr<4>, seeking", &[45], seeking::<4>),
    Subject::on_backends("FalconCbcDec<4>", EVERY_COUNT, chained::<4>),
    Subject::on_backends("Falcon256 in modes", EVERY_COUNT, in_modes),
    Subject::on_backends("FALCON, 1 round", SOME_COUNTS, everything::<1>).sized(Long),
    Subject::on_backends("FALCON, 16 rounds", SOME_COUNTS, everything::<16>).sized(Long),
    Subject::on_backends("FALCON, 20 rounds", SOME_COUNTS, everything::<20>).sized(Long),
    Subject::once("FALCON's constructors, 1 round", &[0], from_keys::<1>),
    Subject::once("FALCON's constructors, 16 rounds", &[0], from_keys::<16>).sized(Long),
    Subject::once("FALCON's constructors, 20 rounds", &[0], from_keys::<20>).sized(Long),
    Subject::once("FALCON as the manual uses it", &[96], as_in_the_manual),
    Subject::once("hazmat's blocks", EVERY_COUNT, hazmat_blocks),
    Subject::once("hazmat's parts", &[32], hazmat_parts),
    Subject::once("hazmat::f", &[32], hazmat_f).with_a_secret_result(),
    Subject::once("Falcon256Vartime", &[32, 64, 224], vartime).variable_time(),
];

pub fn falcon<const ROUNDS: usize>(input: &Input) -> Result<Falcon256<ROUNDS>, InvalidLength> {
    Falcon256::new_on(input.backend, input.key, input.number as usize)
}

fn raw_blocks<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    watch_life!(input, falcon::<ROUNDS>(input), |cipher| {
        blocks(cipher.as_ref().ok()?, input)
    })
}

fn counter<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    let (cipher, iv) = (falcon::<ROUNDS>(input).ok()?, array(input.iv)?);
    watch!(input, FalconCtr::apply_once(&cipher, iv, input.data));
    watch_life!(input, move FalconCtr::inner_iv_init(cipher, iv), |stream| {
        watch!(input, stream.try_apply_keystream(input.data)).ok()
    })
}

fn seeking<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    let cipher = falcon::<ROUNDS>(input).ok()?;
    // The low word of the counter carries within the first read.
    let mut iv = [0xff; 32];
    iv[31] -= 65;
    let iv = iv.get(..input.iv.len())?;
    watch_life!(input, move FalconCtr::inner_iv_slice_init(cipher, iv), |stream| {
        seeks(stream.as_mut().ok()?, input)
    })
}

fn chained<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    let (cipher, iv) = (falcon::<ROUNDS>(input).ok()?, array(input.iv)?);
    watch_life!(input, move FalconCbcDec::inner_iv_init(cipher, iv), |mode| {
        let source = Array::slice_as_chunks(input.source).0;
        let data = Array::slice_as_chunks_mut(input.data).0;
        if let [block] = data {
            watch!(input, mode.decrypt_block(block));
        }
        watch!(input, mode.decrypt_blocks(data));
        watch!(input, mode.decrypt_blocks_b2b(source, data)).ok()?;
        // This is a block of ciphertext, so it needs no wiping.
        let state = black_box(mode.iv_state());
        mode.set_iv(&state);
        clone_and_debug(mode, input)
    })
}

fn everything<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    input.in_clean_frame(raw_blocks::<ROUNDS>)?;
    input.in_clean_frame(counter::<ROUNDS>)?;
    input.in_clean_frame(seeking::<ROUNDS>)?;
    input.in_clean_frame(chained::<ROUNDS>)
}

/// Each closure compiles a kernel for every back end, so only the default rounds run here.
fn in_modes(input: &mut Input) -> Option<()> {
    let cipher = falcon::<16>(input).ok()?;
    let data = Array::slice_as_chunks_mut(input.data).0;
    let mut ctr =
        ctr::CtrCore::<_, ctr::flavors::Ctr128BE>::inner_iv_init(&cipher, array(input.iv)?);
    watch!(input, ctr.apply_keystream_blocks(data));
    modes(&cipher, input)?;
    modes04(&cipher, input)
}

fn from_keys<const R: usize>(input: &mut Input) -> Option<()> {
    let (key, iv, bits) = (input.key, input.iv, input.number as usize);
    watch_life!(input, Falcon256::<R>::new_with_bit_len(key, bits));
    watch_life!(input, FalconCtr::<R>::new_from_slices(key, iv));
    watch_life!(input, FalconCbcDec::<R>::new_from_slices(key, iv));

    let cipher = falcon::<R>(input).ok()?;
    watch_move!(input, FalconCbcDec::inner_iv_slice_init(cipher, iv)).ok()?;

    // The key is good and the IV is not, so a schedule may have been made before the refusal.
    let short = iv.get(1..)?;
    watch!(input, FalconCtr::<R>::new_from_slices(key, short)).err()?;
    watch!(input, FalconCbcDec::<R>::new_from_slices(key, short)).err()?;

    let (key, iv) = (array(key)?, array(iv)?);
    watch_life!(input, FalconCtr::<R>::new(key, iv));
    watch_life!(input, FalconCbcDec::<R>::new(key, iv));
    constructors::<Falcon256<R>>(input)
}

/// The inherent constructors, and callers that make, use and drop a value in one frame.
fn as_in_the_manual(input: &mut Input) -> Option<()> {
    let (key, iv, bits) = (array(input.key)?, array(input.iv)?, input.number as usize);
    watch_life!(input, Falcon256::new_from_slice(input.key));
    watch_life!(input, Falcon256::new_with_bit_len(input.key, bits));

    let data = &mut *input.data;
    watch!(input, Falcon256::new(key).backend());
    watch!(input, Falcon256Ctr::new(key, iv).try_apply_keystream(data)).ok()?;
    watch!(
        input,
        Falcon256Ctr::apply_once(&Falcon256::new(key), iv, data)
    );
    let data = Array::slice_as_chunks_mut(data).0;
    watch!(input, Falcon256::new(key).encrypt_blocks(data));
    watch!(input, Falcon256CbcDec::new(key, iv).decrypt_blocks(data));
    Some(())
}

fn hazmat_blocks(input: &mut Input) -> Option<()> {
    let bits = input.number as usize;
    watch_life!(input, hazmat::round_keys(input.key, bits), |all_keys| {
        let data = Array::slice_as_chunks_mut(input.data).0;
        let counts: &[_] = if data.len() == 1 {
            &[0, 1, 2, 21]
        } else {
            &[5]
        };
        for &count in counts {
            let keys = all_keys.as_ref().ok()?.get(..count)?;
            watch!(input, hazmat::encrypt_blocks(keys, data));
            watch!(input, hazmat::decrypt_blocks(keys, data));
        }
        Some(())
    })
}

fn hazmat_parts(input: &mut Input) -> Option<()> {
    let bytes = input.source.as_chunks().0.first_chunk()?;
    let words = bytes.map(u64::from_le_bytes);
    watch_move!(input, hazmat::mix_words(words));
    watch_move!(input, hazmat::inverse_mix_words(words));
    let keys = hazmat::round_keys(input.key, input.number as usize);
    clone_and_debug(keys.as_ref().ok()?, input)
}

fn hazmat_f(input: &mut Input) -> Option<()> {
    let word = u64::from_le_bytes(*input.source.first_chunk()?);
    watch_move!(input, hazmat::f(word));
    Some(())
}

fn vartime(input: &mut Input) -> Option<()> {
    let (key, bits) = (input.key, input.number as usize);
    constructors::<Falcon256Vartime>(input)?;
    watch_life!(
        input,
        Falcon256Vartime::new_with_bit_len(key, bits),
        |cipher| {
            let cipher = cipher.as_ref().ok()?;
            blocks(cipher, input)?;
            modes(cipher, input)?;
            modes04(cipher, input)
        }
    )
}
