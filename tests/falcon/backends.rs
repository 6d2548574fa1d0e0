//! Which back ends are found, and which is picked.

use falcon_cipher::{Backend, Falcon256};

#[test]
fn the_default_is_the_first_back_end() {
    let first = Backend::available().next().unwrap();
    assert_eq!(Falcon256::new(&[7; 32].into()).backend(), first);
    assert_eq!(format!("{first:?}"), first.name());
    for backend in Backend::available() {
        assert_eq!(
            Falcon256::<16>::new_on(backend, &[], 0).unwrap().backend(),
            backend
        );
    }
}

/// No back end is skipped in silence: the standard library finds the same ones.
#[test]
fn every_back_end_of_this_cpu_is_available() {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let vectors = {
        use std::arch::is_x86_feature_detected as has;
        let avx512 = has!("avx512bw") && has!("avx512vl") && has!("bmi2");
        [
            ("avx512-gfni", avx512 && has!("gfni")),
            ("avx2-gfni", has!("avx2") && has!("gfni")),
            ("avx512-aes", avx512 && has!("aes")),
            ("avx2-vaes", has!("avx2") && has!("vaes")),
            ("avx2-aes", has!("avx2") && has!("aes")),
            ("ssse3-aes", has!("ssse3") && has!("aes")),
            ("ssse3", has!("ssse3")),
        ]
    };
    #[cfg(target_arch = "aarch64")]
    let vectors = [
        ("neon-aes", std::arch::is_aarch64_feature_detected!("aes")),
        ("neon", true),
    ];
    #[cfg(target_arch = "wasm32")]
    let vectors = [("simd128", cfg!(target_feature = "simd128"))];
    #[cfg(not(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "aarch64",
        target_arch = "wasm32"
    )))]
    let vectors: [(&str, bool); 0] = [];

    let present = vectors
        .iter()
        .filter(|(_, present)| *present && !cfg!(miri));
    let expected: Vec<_> = present.map(|(name, _)| *name).chain(["portable"]).collect();
    assert_eq!(
        Backend::available().map(Backend::name).collect::<Vec<_>>(),
        expected
    );

    // CI also says what each emulated CPU should have.
    if let Ok(names) = std::env::var("EXPECTED_BACKENDS") {
        assert_eq!(expected.join(" "), names);
    }
}
