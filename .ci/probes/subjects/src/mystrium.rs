//! Mystrium, Xymmer and their parts.

use crate::Size::{Huge, Long};
use crate::interfaces::{array, clone_and_debug, debug, key_init, seeks};
use crate::{Input, Subject, lengths, watch, watch_life, watch_move};
use falcon_cipher::cipher::*;
use falcon_cipher::mystrium::hazmat::{Multimix, g512, g512_inverse};
use falcon_cipher::mystrium::{Deck, Mystrium, MystriumWithCache, Xymmer};

/// These step by less than a block of 64 bytes, to beyond a stage of 32 blocks.
const MESSAGES: &[usize] = &lengths::<40>(129, 63);
const STRINGS: &[usize] = &lengths::<40>(14, 63);

/// The longer messages run past the end of this cache.
const SMALL: usize = 512;
/// Enough for sectors of 64 KiB.
const LARGE: usize = 65600;

pub const SUBJECTS: &[Subject] = &[
    Subject::on_backends("Mystrium<512>", MESSAGES, wide_blocks::<SMALL>),
    Subject::on_backends("Mystrium<65600>", &[160, 4096], wide_blocks::<LARGE>).sized(Huge),
    Subject::on_backends("MystriumWithCache", &[160], borrowed_cache::<100>),
    Subject::on_backends("MystriumWithCache, 4 KiB", &[4096], borrowed_cache::<4160>).sized(Long),
    Subject::once("MystriumWithCache in an array", &[160], cache_in_array),
    Subject::on_backends("Xymmer<512>", STRINGS, deck::<SMALL>),
    Subject::on_backends("Xymmer<512>, in pieces", &[45, 200, 700], pieces::<SMALL>),
    Subject::on_backends("Xymmer<65600>", &[14, 4096], pieces::<LARGE>).sized(Huge),
    Subject::on_backends("Multimix<512>", &[700], digest::<SMALL>),
    Subject::on_backends("Multimix<65600>", &[4096], digest::<LARGE>).sized(Huge),
    Subject::once("Mystrium as the manual uses it", &[160], as_in_the_manual).sized(Long),
    Subject::once("Mystrium's refusals", &[128], refusals),
    Subject::once("G512", &[64], permutation),
];

/// Watches the life of a value that sizes its cache, on the input's back end.
macro_rules! on_backend {
    ($input:ident, $type:ty, |$value:ident| $work:expr) => {{
        watch_life!($input, <$type>::new_with_cache($input.key));
        let $value = <$type>::new_with_cache($input.key).ok()?;
        watch_life!($input, move $value.with_backend($input.backend), |$value| {
            clone_and_debug($value, $input)?;
            $work
        })
    }};
}

fn wide_blocks<const CACHE: usize>(input: &mut Input) -> Option<()> {
    on_backend!(input, Mystrium<CACHE>, |cipher| {
        watch!(input, cipher.encrypt(input.iv, input.data)).ok()?;
        watch!(input, cipher.decrypt(input.iv, input.data)).ok()
    })
}

fn borrowed_cache<const BYTES: usize>(input: &mut Input) -> Option<()> {
    let mut storage = [0; BYTES];
    let mut cipher = watch!(input, MystriumWithCache::new(input.key, &mut storage[..])).ok()?;
    watch!(input, cipher.set_backend(input.backend));
    watch!(input, cipher.encrypt(input.iv, input.data)).ok()?;
    watch!(input, cipher.decrypt(input.iv, input.data)).ok()?;
    debug(&cipher, input)?;
    watch_move!(input, drop(cipher));
    input.watcher.release("the storage", &storage);
    Some(())
}

fn cache_in_array(input: &mut Input) -> Option<()> {
    watch_life!(input, MystriumWithCache::new(input.key, [0; 256]));
    let cipher = MystriumWithCache::new(input.key, [0; 256]);
    clone_and_debug(cipher.as_ref().ok()?, input)
}

fn deck<const CACHE: usize>(input: &mut Input) -> Option<()> {
    let xymmer = Xymmer::<CACHE>::new_with_cache(input.key).ok()?;
    let xymmer = xymmer.with_backend(input.backend);
    watch_life!(input, xymmer.start(input.source), |deck| {
        watch!(input, deck.absorb(input.iv));
        watch_life!(input, deck.keystream(), |stream| {
            watch!(input, stream.try_apply_keystream(input.data)).ok()
        })
    })
}

fn pieces<const CACHE: usize>(input: &mut Input) -> Option<()> {
    on_backend!(input, Xymmer<CACHE>, |xymmer| {
        watch_life!(input, xymmer.start(input.iv));
        watch_life!(input, xymmer.start_in_pieces(), |string| {
            let odd = input.key.get(1..)?;
            watch!(input, string.update(odd));
            watch!(input, string.update(input.source));
            clone_and_debug(string, input)?;
            let string = string.clone();
            watch_life!(input, move string.finish(), |deck| finished(deck, input))
        })
    })
}

fn finished(deck: &Deck, input: &mut Input) -> Option<()> {
    clone_and_debug(deck, input)?;
    watch_life!(input, deck.keystream());
    watch_life!(input, deck.keystream(), |stream| seeks(stream, input))?;
    let deck = deck.clone();
    watch_life!(input, move deck.absorb_in_pieces(), |_string| Some(()))
}

fn digest<const CACHE: usize>(input: &mut Input) -> Option<()> {
    on_backend!(input, Multimix<CACHE>, |hash| {
        watch!(input, hash.digest(input.source, &[input.key]));
        Some(())
    })
}

/// The default cache, and callers that make, use and drop a value in one frame.
fn as_in_the_manual(input: &mut Input) -> Option<()> {
    let (key, tweak) = (array(input.key)?, input.iv);
    key_init::<Mystrium>(input)?;
    key_init::<Xymmer>(input)?;
    key_init::<Multimix>(input)?;
    watch_life!(input, Mystrium::new(key));
    watch_life!(input, Xymmer::new(key));
    watch_life!(input, Mystrium::new_from_slice(input.key));
    watch_life!(input, Xymmer::new_from_slice(input.key));
    watch_life!(input, Multimix::new_from_slice(input.key));
    watch!(input, Xymmer::new(key).start(tweak).absorb(input.source));
    watch!(input, Mystrium::new(key).encrypt(tweak, input.data)).ok()
}

fn refusals(input: &mut Input) -> Option<()> {
    watch!(
        input,
        MystriumWithCache::new(input.key, &mut [0; 63][..]).err()
    )?;
    let cipher = Mystrium::<SMALL>::new_with_cache(input.key).ok()?;
    let error = watch!(input, cipher.encrypt(input.iv, input.data)).err()?;
    let (given, allowed) = (error.given(), error.allowed());
    write!(input.text, "{error} {error:?} {given} {allowed:?}").ok()
}

fn permutation(input: &mut Input) -> Option<()> {
    let (bytes, rounds) = (input.source.as_chunks().0.first_chunk()?, input.iv.len());
    let words = bytes.map(u32::from_le_bytes);
    watch_move!(input, g512(words, rounds));
    watch_move!(input, g512_inverse(words, rounds));
    Some(())
}
