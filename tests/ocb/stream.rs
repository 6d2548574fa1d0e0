//! The `aead-stream` crate on top of `Falcon256Ocb`.

use crate::KEY;
use crate::common::pattern;
use crate::reference::Ocb;
use aead_stream::{DecryptorBE32, EncryptorBE32};
use falcon_cipher::Falcon256Ocb;
use falcon_cipher::aead::Result;

const PREFIX: [u8; 19] = [9; 19];

fn chunks() -> [Vec<u8>; 3] {
    [pattern(1000), pattern(64), pattern(5)]
}

fn seal() -> Result<[Vec<u8>; 3]> {
    let [first, second, last] = chunks();
    let mut stream = EncryptorBE32::<Falcon256Ocb>::new(&KEY.into(), &PREFIX.into());
    Ok([
        stream.encrypt_next(&first[..])?,
        stream.encrypt_next(&second[..])?,
        stream.encrypt_last(&last[..])?,
    ])
}

fn open(chunks: &[&[u8]]) -> Result<Vec<u8>> {
    let (last, others) = chunks.split_last().unwrap();
    let mut stream = DecryptorBE32::<Falcon256Ocb>::new(&KEY.into(), &PREFIX.into());
    let mut plain = Vec::new();
    for chunk in others {
        plain.extend(stream.decrypt_next(*chunk)?);
    }
    plain.extend(stream.decrypt_last(*last)?);
    Ok(plain)
}

#[test]
fn chunks_equal_the_reference_and_open_again() {
    let (reference, sealed) = (Ocb::new(&KEY, 256, 16), seal().unwrap());
    for (i, plain) in chunks().iter().enumerate() {
        let nonce = [&PREFIX[..], &[0, 0, 0, i as u8, u8::from(i == 2)]].concat();
        assert_eq!(sealed[i], reference.seal(&nonce, b"", plain));
    }
    assert_eq!(
        open(&sealed.each_ref().map(Vec::as_slice)),
        Ok(chunks().concat())
    );
}

#[test]
fn chunks_out_of_place_are_refused() {
    let sealed = seal().unwrap();
    for order in [&[0, 1][..], &[0, 2], &[1, 0, 2], &[0, 0, 2], &[0, 1, 2, 2]] {
        let chunks: Vec<_> = order.iter().map(|&i| &sealed[i][..]).collect();
        assert!(open(&chunks).is_err(), "{order:?}");
    }
}
