#![no_std]
#![no_main]

use falcon_cipher::aead::{AeadInOut, KeyInit};

cortex_m4::image!(
    |_| falcon_cipher::Falcon256Siv::new(core::hint::black_box(&[7; 64]).into()),
    |aead, packet| {
        let (nonce, (header, body)) = (&[9; 24].into(), packet.split_at_mut(20));
        let tag = aead.encrypt_inout_detached(nonce, header, body.into());
        aead.decrypt_inout_detached(nonce, header, body.into(), &tag.unwrap())
            .unwrap();
    }
);
