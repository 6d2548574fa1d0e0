//! Constructors, the attached tag, and the promises that are in the types.

use crate::common::{flipped, pattern, size_of_secret};
use crate::{KEY, NONCE, assembly, check, tag_last};
use falcon_cipher::aead::{self, AeadInOut, KeyInit};
use falcon_cipher::{Backend, Falcon256Siv};

const HEADER: &[u8] = b"header";
const PLAIN: &[u8] = b"A message of one block, and of a little more";

fn siv() -> Falcon256Siv {
    Falcon256Siv::new((&KEY).into())
}

fn expected(plain: &[u8]) -> Vec<u8> {
    assembly::seal::<16>(&KEY, &NONCE, HEADER, plain)
}

#[test]
fn the_constructors_agree() {
    let aeads = [
        siv(),
        siv().clone(),
        Falcon256Siv::new_from_slice(&KEY).unwrap(),
    ];
    check(&aeads, &NONCE, HEADER, PLAIN, &tag_last(&expected(PLAIN)));
}

#[test]
fn a_chosen_back_end_is_kept() {
    assert_eq!(siv().backend(), Backend::default());
    for backend in Backend::available() {
        assert_eq!(siv().with_backend(backend).clone().backend(), backend);
    }
}

#[test]
fn a_slice_must_have_64_bytes() {
    for len in 0..140 {
        let aead = Falcon256Siv::new_from_slice(&pattern(len));
        assert_eq!(aead.is_ok(), len == 64);
    }
}

#[test]
fn an_attached_tag_comes_first() -> aead::Result<()> {
    for plain in [0, 1, 31, 32, 33, 100].map(pattern) {
        let mut buffer = plain.clone();
        siv().encrypt_in_place(&NONCE.into(), HEADER, &mut buffer)?;
        assert_eq!(buffer, expected(&plain));
        siv().decrypt_in_place(&NONCE.into(), HEADER, &mut buffer)?;
        assert_eq!(buffer, plain);
    }
    Ok(())
}

#[test]
fn a_forgery_with_an_attached_tag_is_left_as_it_came() {
    for bit in [0, 8 * 32] {
        let forged = flipped(&expected(PLAIN), bit);
        let mut buffer = forged.clone();
        let opened = siv().decrypt_in_place(&NONCE.into(), HEADER, &mut buffer);
        assert_eq!((opened, buffer), (Err(aead::Error), forged));
    }
}

#[cfg(feature = "alloc")]
#[test]
fn the_forms_that_allocate() -> aead::Result<()> {
    use aead::{Aead, Payload};

    let with_header = |msg| Payload { msg, aad: HEADER };
    let sealed = siv().encrypt(&NONCE.into(), with_header(PLAIN))?;
    assert_eq!(sealed, expected(PLAIN));
    assert_eq!(siv().decrypt(&NONCE.into(), with_header(&sealed))?, PLAIN);
    assert!(siv().decrypt(&NONCE.into(), &sealed[..]).is_err());
    Ok(())
}

#[test]
fn debug_shows_no_secret() {
    assert_eq!(format!("{:?}", siv()), "FalconSiv<16> { .. }");
}

#[test]
fn at_most_2560_bytes_in_a_well_behaved_type() {
    assert!(size_of_secret::<Falcon256Siv>() <= 2560);
}
