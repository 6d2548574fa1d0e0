//! Every public operation of the crate, as a table of functions.
//!
//! The checks on constant time, panics, inlining and stack use all run this table, so a new cipher
//! joins them with a line here. A subject accepts any input, and gives up on what is refused.

#![no_std]

mod interfaces;

use core::fmt::Write;
use core::hint::black_box;
use falcon_cipher::cipher::consts::U32;
use falcon_cipher::cipher::{InnerIvInit, KeyInit, StreamCipher};
use falcon_cipher::mystrium::{self, Mystrium, Xymmer};
use falcon_cipher::rc6::{Rc6, Rc6a, Rc6aCompact};
use falcon_cipher::{Backend, Falcon256, Falcon256Ctr, Falcon256Vartime, KeyInitBits, hazmat};
use interfaces::{blocks, constructors, modes, stream};

pub struct Input<'a> {
    pub backend: Backend,
    /// Secret.
    pub key: &'a [u8],
    /// Secret.
    pub data: &'a mut [u8],
    /// Secret, and as long as `data`, for the calls from one buffer to another.
    pub source: &'a [u8],
    pub iv: &'a [u8],
    /// A count of bits or rounds, or a position.
    pub number: i32,
    pub text: &'a mut dyn Write,
}

pub struct Subject {
    pub name: &'static str,
    pub run: Run,
    /// Lengths of data that reach every kernel of every back end.
    pub lengths: &'static [usize],
    /// Whether `Input::backend` makes a difference.
    pub has_backends: bool,
    pub constant_time: bool,
}

pub type Run = fn(&mut Input) -> Option<()>;

const fn on_backends(name: &'static str, lengths: &'static [usize], run: Run) -> Subject {
    Subject {
        name,
        run,
        lengths,
        has_backends: true,
        constant_time: true,
    }
}

const fn once(name: &'static str, lengths: &'static [usize], run: Run) -> Subject {
    Subject {
        has_backends: false,
        ..on_backends(name, lengths, run)
    }
}

/// Four rounds pass through all the code that sixteen do, in a quarter of the steps.
fn falcon(input: &Input) -> Option<Falcon256<4>> {
    Falcon256::new_on(input.backend, input.key, input.number as usize).ok()
}

pub static SUBJECTS: &[Subject] = &[
    on_backends(
        "Falcon256",
        &[32, 96, 224, 352, 544, 800, 1056, 1312, 1568],
        |input| blocks(&falcon(input)?, input),
    ),
    on_backends("Falcon256 in modes", &[544], |input| {
        modes(&falcon(input)?, input)
    }),
    on_backends(
        "FalconCtr",
        &[20, 100, 250, 350, 550, 800, 1050, 1300, 1500],
        |input| {
            let ctr = falcon_cipher::FalconCtr::inner_iv_slice_init(falcon(input)?, input.iv);
            ctr.ok()?.try_apply_keystream(input.data).ok()
        },
    ),
    on_backends("Falcon256Ctr", &[45], |input| {
        let cipher = Falcon256::new_on(input.backend, input.key, input.number as usize).ok()?;
        stream(
            Falcon256Ctr::inner_iv_slice_init(cipher, input.iv).ok()?,
            input,
        )
    }),
    once("Falcon256 constructors", &[0], |input| {
        black_box(&Falcon256::new(input.key.try_into().ok()?).backend());
        black_box(&Falcon256::new_from_slice(input.key));
        black_box(&Falcon256::new_with_bit_len(
            input.key,
            input.number as usize,
        ));
        constructors::<Falcon256<20>>(input)
    }),
    once("FALCON's parts", &[32], |input| {
        let words = input
            .data
            .as_chunks()
            .0
            .first_chunk()?
            .map(u64::from_le_bytes);
        black_box((
            hazmat::f(words[0]),
            hazmat::mix_words(words),
            hazmat::inverse_mix_words(words),
        ));
        Some(())
    }),
    Subject {
        constant_time: false,
        ..once("Falcon256Vartime", &[96], |input| {
            constructors::<Falcon256Vartime<4>>(input);
            let cipher = Falcon256Vartime::<4>::new_with_bit_len(input.key, input.number as usize);
            blocks(cipher.as_ref().ok()?, input);
            modes(cipher.as_ref().ok()?, input)
        })
    },
    on_backends("Mystrium", &[160, 700], |input| {
        let cipher = Mystrium::<512>::new_with_cache(input.key)
            .ok()?
            .with_backend(input.backend);
        write!(input.text, "{cipher:?}").ok()?;
        if let Err(error) = cipher.encrypt(input.iv, input.data) {
            write!(
                input.text,
                "{error} {error:?} {} {:?}",
                error.given(),
                error.allowed()
            )
            .ok()?;
        }
        cipher.decrypt(input.iv, input.data).ok()
    }),
    on_backends("Xymmer", &[45, 700], |input| {
        let xymmer = Xymmer::<512>::new_with_cache(input.key)
            .ok()?
            .with_backend(input.backend);
        let mut string = xymmer.start_in_pieces();
        string.update(input.iv.get(1..)?);
        string.update(input.data);
        let mut deck = string.clone().finish().absorb_in_pieces().finish();
        deck.absorb(input.iv);
        write!(input.text, "{string:?} {deck:?}").ok()?;
        black_box(&xymmer.start(input.iv));
        stream(deck.clone().keystream(), input)
    }),
    once("Mystrium's parts", &[64], |input| {
        use mystrium::hazmat::{Multimix, g512, g512_inverse};
        let words = input
            .data
            .as_chunks()
            .0
            .first_chunk()?
            .map(u32::from_le_bytes);
        black_box(g512_inverse(g512(words, input.iv.len()), input.iv.len()));
        black_box(
            Multimix::new_from_slice(input.key)
                .ok()?
                .digest(input.data, &[input.source]),
        );
        Some(())
    }),
    on_backends("Rc6", &[16, 48, 240, 496, 1008, 1296], |input| {
        blocks(
            &Rc6::<2>::new_from_slice(input.key)
                .ok()?
                .with_backend(input.backend),
            input,
        )
    }),
    on_backends("Rc6a in modes", &[272], |input| {
        modes(
            &Rc6a::<2>::new_from_slice(input.key)
                .ok()?
                .with_backend(input.backend),
            input,
        )
    }),
    once("RC6 constructors", &[0], |input| {
        black_box((
            &Rc6::new_from_slice(input.key),
            &Rc6a::new_from_slice(input.key),
        ));
        constructors::<Rc6>(input);
        constructors::<Rc6a>(input);
        constructors::<Rc6aCompact<U32>>(input)
    }),
    once("Rc6aCompact", &[32], |input| {
        let cipher = Rc6aCompact::<U32, 4>::new_from_slice(input.key).ok()?;
        blocks(&cipher, input);
        modes(&cipher, input)
    }),
    once("Backend", &[0], |input| {
        let mut all = Backend::available().chain([Backend::default()]);
        all.try_for_each(|backend| write!(input.text, "{backend:?} {}", backend.name()))
            .ok()
    }),
];
