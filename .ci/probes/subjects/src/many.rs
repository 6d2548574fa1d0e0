//! Bursts of messages.

use crate::Size::Long;
use crate::falcon::falcon;
use crate::interfaces::array;
use crate::ocb::forge;
use crate::{Input, Subject, watch};
use core::iter::zip;
use falcon_cipher::aead::{Nonce, Tag};
use falcon_cipher::cipher::{Array, Block};
use falcon_cipher::{Falcon256, Falcon256Ocb, FalconOcb, many};

type Iv = Block<Falcon256>;

/// The lengths of the messages that a subject's data is cut into, over and over. The last is too
/// long to share a batch.
const PATTERN: &[usize] = &[
    45, 96, 32, 200, 0, 7, 64, 33, 32, 70, 32, 40, 32, 64, 50, 32, 32, 2100,
];

/// Even without the empty and the long ones, these overfill every window.
const MOST_MESSAGES: usize = 120;

const FEW: &[usize] = &[bytes_of(1), bytes_of(2), bytes_of(3), bytes_of(17)];
const MANY: &[usize] = &[bytes_of(18), bytes_of(MOST_MESSAGES)];

pub const SUBJECTS: &[Subject] = &[
    Subject::on_backends("many::ctr", FEW, ctr),
    Subject::on_backends("many::cbc", FEW, cbc),
    Subject::on_backends("many::seal and open", FEW, seal_and_open),
    Subject::on_backends("many::ctr, several windows", MANY, ctr).sized(Long),
    Subject::on_backends("many::cbc, several windows", MANY, cbc).sized(Long),
    Subject::on_backends("many::seal and open, several windows", MANY, seal_and_open).sized(Long),
];

const fn bytes_of(messages: usize) -> usize {
    let (mut bytes, mut i) = (0, 0);
    while i < messages {
        bytes += PATTERN[i % PATTERN.len()];
        i += 1;
    }
    bytes
}

fn messages(mut data: &mut [u8]) -> impl Iterator<Item = &mut [u8]> {
    (PATTERN.iter().cycle()).map_while(move |&len| data.split_off_mut(..len))
}

fn ctr(input: &mut Input) -> Option<()> {
    let (cipher, iv) = (falcon::<4>(input).ok()?, array(input.iv)?);
    let burst = messages(input.data).map(|message| (*iv, message));
    watch!(input, many::ctr(&cipher, burst));
    Some(())
}

/// The whole blocks of each message, with its IV.
fn records<'a>(
    iv: &Iv,
    data: &'a mut [u8],
) -> impl Iterator<Item = (Iv, &'a mut [Block<Falcon256>])> {
    messages(data).map(|message| (*iv, Array::slice_as_chunks_mut(message).0))
}

fn cbc(input: &mut Input) -> Option<()> {
    let (cipher, iv) = (falcon::<4>(input).ok()?, array(input.iv)?);
    watch!(input, many::cbc_encrypt(&cipher, records(iv, input.data)));
    for (_, blocks) in records(iv, input.data) {
        (input.watcher.published)(Array::slice_as_flattened(blocks));
    }
    watch!(input, many::cbc_decrypt(&cipher, records(iv, input.data)));
    Some(())
}

/// Each message with its nonce, its header and its tag.
fn packets<'a, T>(
    nonce: &Nonce<Falcon256Ocb>,
    headers: &'a [u8],
    data: &'a mut [u8],
    tags: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = (Nonce<Falcon256Ocb>, &'a [u8], &'a mut [u8], T)> {
    let headers = (PATTERN.iter().cycle().skip(1)).map(|&len| headers.get(..len).unwrap_or(&[]));
    zip(zip(headers, messages(data)), tags).map(|((header, data), tag)| (*nonce, header, data, tag))
}

fn seal_and_open(input: &mut Input) -> Option<()> {
    let aead = FalconOcb::from(falcon::<4>(input).ok()?);
    let (nonce, headers) = (array(input.iv)?, input.source);
    let mut tags = [Tag::<Falcon256Ocb>::default(); MOST_MESSAGES];
    let count = messages(input.data).count();
    let tags = tags.get_mut(..count)?;

    watch!(
        input,
        many::seal(&aead, packets(nonce, headers, input.data, &mut *tags))
    );
    (input.watcher.published)(Array::slice_as_flattened(tags));
    // The iterator is dropped with results still in it.
    watch!(
        input,
        many::open(&aead, packets(nonce, headers, input.data, &*tags)).next()
    )?
    .ok()?;

    watch!(
        input,
        many::seal(&aead, packets(nonce, headers, input.data, &mut *tags))
    );
    for tag in tags.iter_mut().step_by(2) {
        *tag = forge(tag, input.key)?;
    }
    (input.watcher.published)(Array::slice_as_flattened(tags));
    let opened = watch!(
        input,
        many::open(&aead, packets(nonce, headers, input.data, &*tags))
            .flatten()
            .count()
    );
    (opened == count / 2).then_some(())
}
