//! Constructors, the provided methods, and the promises that are in the types.

use crate::common::{pattern, size_of_secret};
use crate::reference::Ocb;
use crate::{KEY, NONCE, check};
use falcon_cipher::aead::{self, AeadInOut, KeyInit};
use falcon_cipher::{Backend, Falcon256, Falcon256Ocb, FalconOcb};

const HEADER: &[u8] = b"header";
const PLAIN: &[u8] = b"A message of one block, and of a little more";

fn expected() -> Vec<u8> {
    Ocb::new(&KEY, 256, 16).seal(&NONCE, HEADER, PLAIN)
}

#[test]
fn the_constructors_agree() {
    let aeads = [
        Falcon256Ocb::new((&KEY).into()),
        Falcon256Ocb::new((&KEY).into()).clone(),
        Falcon256Ocb::new_from_slice(&KEY).unwrap(),
        Falcon256Ocb::from(Falcon256::new((&KEY).into())),
    ];
    check(&aeads, &NONCE, HEADER, PLAIN, &expected());

    let sealed = Ocb::new(&KEY, 256, 20).seal(&NONCE, HEADER, PLAIN);
    check(
        &[FalconOcb::<20>::new((&KEY).into())],
        &NONCE,
        HEADER,
        PLAIN,
        &sealed,
    );
}

#[test]
fn a_cipher_can_bring_a_key_of_any_length() {
    let key = [7; 16];
    let sealed = Ocb::new(&key, 127, 16).seal(&NONCE, HEADER, PLAIN);
    for backend in Backend::available() {
        let aead = Falcon256Ocb::from(Falcon256::<16>::new_on(backend, &key, 127).unwrap());
        check(&[aead], &NONCE, HEADER, PLAIN, &sealed);
    }
}

#[test]
fn a_slice_must_have_32_bytes() {
    for len in 0..70 {
        assert_eq!(
            Falcon256Ocb::new_from_slice(&pattern(len)).is_ok(),
            len == 32
        );
    }
}

#[test]
fn a_detached_tag() -> aead::Result<()> {
    let aead = Falcon256Ocb::new((&KEY).into());
    let buffer = &mut PLAIN.to_vec()[..];
    let tag = aead.encrypt_inout_detached(&NONCE.into(), HEADER, buffer.into())?;
    assert_eq!([&*buffer, &<[u8; 16]>::from(tag)].concat(), expected());
    aead.decrypt_inout_detached(&NONCE.into(), HEADER, buffer.into(), &tag)?;
    assert_eq!(buffer, PLAIN);
    Ok(())
}

#[test]
fn an_attached_tag_comes_last() -> aead::Result<()> {
    let (aead, mut buffer) = (Falcon256Ocb::new((&KEY).into()), PLAIN.to_vec());
    aead.encrypt_in_place(&NONCE.into(), HEADER, &mut buffer)?;
    assert_eq!(buffer, expected());
    aead.decrypt_in_place(&NONCE.into(), HEADER, &mut buffer)?;
    assert_eq!(buffer, PLAIN);
    Ok(())
}

#[cfg(feature = "alloc")]
#[test]
fn the_forms_that_allocate() -> aead::Result<()> {
    use aead::{Aead, Payload};

    let (aead, nonce) = (Falcon256Ocb::new((&KEY).into()), NONCE.into());
    let with_header = |msg| Payload { msg, aad: HEADER };
    let sealed = aead.encrypt(&nonce, with_header(PLAIN))?;
    assert_eq!(sealed, expected());
    assert_eq!(aead.decrypt(&nonce, with_header(&sealed))?, PLAIN);
    assert!(aead.decrypt(&nonce, &sealed[..]).is_err());
    Ok(())
}

/// Bare WebAssembly has no source of randomness.
#[cfg(all(feature = "getrandom", not(target_os = "unknown")))]
#[test]
fn generated_keys_and_nonces() {
    use aead::{Generate, Key, Nonce};

    let (key, nonce) = (
        Key::<Falcon256Ocb>::generate(),
        Nonce::<Falcon256Ocb>::generate(),
    );
    assert_ne!(nonce, Nonce::<Falcon256Ocb>::generate());
    let sealed = Ocb::new(&key, 256, 16).seal(&nonce, HEADER, PLAIN);
    check(&[Falcon256Ocb::new(&key)], &nonce, HEADER, PLAIN, &sealed);
}

#[test]
fn debug_shows_no_secret() {
    assert_eq!(
        format!("{:?}", Falcon256Ocb::new((&KEY).into())),
        "FalconOcb<16> { .. }"
    );
    assert_eq!(
        format!("{:?}", FalconOcb::<20>::new((&KEY).into())),
        "FalconOcb<20> { .. }"
    );
}

#[test]
fn at_most_2_kib_in_a_well_behaved_type() {
    assert!(size_of_secret::<Falcon256Ocb>() <= 2048);
}
