//! RC6 and RC6a.

use crate::Size::Long;
use crate::interfaces::{array, blocks, constructors, modes, modes04};
use crate::{Input, Subject, lengths, watch, watch_life, watch_move};
use falcon_cipher::cipher::consts::{U8, U32};
use falcon_cipher::cipher::{Array, BlockCipherEncrypt, KeyInit};
use falcon_cipher::rc6::{Rc6, Rc6a, Rc6aCompact};

/// The crate asserts that no batch has more than 96 blocks, so these reach every kernel.
const EVERY_COUNT: &[usize] = &lengths::<97>(16, 16);

/// Two rounds pass through all the code that twenty do.
pub const SUBJECTS: &[Subject] = &[
    Subject::on_backends("Rc6<2>", EVERY_COUNT, raw_blocks::<2>),
    Subject::on_backends("Rc6<20>", &[16, 3200], raw_blocks::<20>).sized(Long),
    Subject::on_backends("Rc6<255>", &[16, 1552], raw_blocks::<255>).sized(Long),
    Subject::on_backends("Rc6a<2> in modes", EVERY_COUNT, in_modes),
    Subject::once("RC6's constructors, 2 rounds", &[0], from_keys::<2>),
    Subject::once("RC6's constructors, 20 rounds", &[0], from_keys::<20>).sized(Long),
    Subject::once("RC6's constructors, 255 rounds", &[0], from_keys::<255>).sized(Long),
    Subject::once("RC6's smallest values", &[0], smallest),
    Subject::once("RC6 as the manual uses it", &[32], as_in_the_manual),
    Subject::once("Rc6aCompact<U32, 4>", &[16, 80], compact::<4>),
    Subject::once("Rc6aCompact<U32, 255>", &[16, 80], compact::<255>).sized(Long),
];

fn raw_blocks<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    let cipher = Rc6::<ROUNDS>::new_from_slice(input.key).ok()?;
    let cipher = watch_move!(input, cipher.with_backend(input.backend));
    blocks(&cipher, input)
}

fn in_modes(input: &mut Input) -> Option<()> {
    let cipher = Rc6a::<2>::new_from_slice(input.key).ok()?;
    let cipher = watch_move!(input, cipher.with_backend(input.backend));
    modes(&cipher, input)?;
    modes04(&cipher, input)
}

fn from_keys<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    constructors::<Rc6<ROUNDS>>(input)?;
    constructors::<Rc6a<ROUNDS>>(input)?;
    constructors::<Rc6aCompact<U32, ROUNDS>>(input)
}

/// A value this small could be returned in registers, and so outlive their clearing.
fn smallest(input: &mut Input) -> Option<()> {
    constructors::<Rc6aCompact<U8, 2>>(input)?;
    constructors::<Rc6<0>>(input)
}

/// The inherent constructors, and callers that make, use and drop a value in one frame.
fn as_in_the_manual(input: &mut Input) -> Option<()> {
    watch_life!(input, Rc6::new_from_slice(input.key));
    watch_life!(input, Rc6a::new_from_slice(input.key));
    let (key, data) = (array(input.key)?, Array::slice_as_chunks_mut(input.data).0);
    watch!(input, Rc6::new(key).encrypt_blocks(data));
    watch!(input, Rc6a::new(key).encrypt_blocks(data));
    Some(())
}

fn compact<const ROUNDS: usize>(input: &mut Input) -> Option<()> {
    let cipher = Rc6aCompact::<U32, ROUNDS>::new_from_slice(input.key).ok()?;
    blocks(&cipher, input)?;
    modes(&cipher, input)?;
    modes04(&cipher, input)
}
