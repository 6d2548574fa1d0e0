#![no_std]
#![no_main]

cortex_m4::image!(
    |key| falcon_cipher::mystrium::Mystrium::<576>::new_with_cache(key).unwrap(),
    |cipher, sector| {
        cipher.encrypt(&[1], sector).unwrap();
        cipher.decrypt(&[1], sector).unwrap();
    }
);
