#![no_std]
#![no_main]

use falcon_cipher::aead::KeyInit;
use falcon_cipher::many;

cortex_m4::image!(
    |key| falcon_cipher::Falcon256Ocb::new(key.into()),
    |aead, packets| {
        let (nonce, mut tags) = ([9; 24].into(), [[0; 16].into(); 4]);
        let burst = packets.chunks_mut(128).zip(&mut tags);
        many::seal(aead, burst.map(|(body, tag)| (nonce, &[][..], body, tag)));
        let burst = packets.chunks_mut(128).zip(&tags);
        let mut opened = many::open(aead, burst.map(|(body, tag)| (nonce, &[][..], body, tag)));
        assert!(opened.all(|body| body.is_ok()));
    }
);
