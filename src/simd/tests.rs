//! Every operation of every register that this CPU has, against the model.

use super::model::{Model, ModelIsa, StandIn};
use super::*;
use crate::common::pattern;
use core::marker::PhantomData;

const MODEL: StandIn<(), 0> = StandIn(PhantomData);

/// What each operation gave, under its name.
type Results = Vec<(&'static str, Vec<u8>)>;

fn bytes<R: Register>(register: R) -> Vec<u8> {
    let mut bytes = vec![0; R::BYTES];
    register.store(&mut bytes);
    bytes
}

/// Runs `real` and `model` on the same four registers: random ones, and those that carry the most.
fn compare<R: Register, M: Register<Isa = ModelIsa>>(
    isa: R::Isa,
    real: impl Fn([R; 4]) -> Results,
    model: impl Fn([M; 4]) -> Results,
) {
    let mut inputs = pattern(40 * 256);
    inputs.extend([0, 0xff, 0x80, 0x7f].map(|byte| [byte; 256]).as_flattened());
    for input in inputs.as_chunks::<256>().0 {
        let real = real([0, 64, 128, 192].map(|start| R::load(isa, &input[start..])));
        let model = model([0, 64, 128, 192].map(|start| M::load(ModelIsa, &input[start..])));
        assert_eq!(real.len(), model.len());
        for (real, model) in real.into_iter().zip(model) {
            assert_eq!(real, model, "{}", core::any::type_name::<R>());
        }
    }
}

fn memory<R: Register>([a, b, ..]: [R; 4]) -> Results {
    let mut results = vec![("xor", bytes(a.xor(b)))];
    for len in 0..=R::BYTES + 1 {
        results.push(("load", bytes(R::load(a.isa(), &pattern(len)))));
        let mut buffer = vec![0xa5; R::BYTES + 2];
        a.store(&mut buffer[..len]);
        results.push(("store", buffer));
    }
    let joined = R::load_joined(a.isa(), &core::array::from_fn(|i| i as u8), &[0xee; 32]);
    results.push(("load_joined", bytes(joined)));
    results
}

fn lanes64<R: Lanes64>([a, b, ..]: [R; 4]) -> Results {
    let mut results = vec![
        ("splat64", bytes(R::splat64(a.isa(), 0x0123_4567_89ab_cdef))),
        ("add64", bytes(a.add64(b))),
        ("sub64", bytes(a.sub64(b))),
        ("or", bytes(a.or(b))),
        ("swap_bytes64", bytes(a.swap_bytes64())),
        ("opaque", bytes(a.opaque())),
    ];
    results.extend((0..64).map(|bits| ("shl64", bytes(a.shl64(bits)))));
    results.extend((0..64).map(|bits| ("shr64", bytes(a.shr64(bits)))));
    results.extend((1..64).map(|bits| ("rotate64", bytes(a.rotate64(bits)))));
    results
}

fn lanes32<R: Lanes32>([a, b, ..]: [R; 4]) -> Results {
    let mut results = vec![
        ("splat32", bytes(R::splat32(a.isa(), 0x89ab_cdef))),
        ("add32", bytes(a.add32(b))),
        ("sub32", bytes(a.sub32(b))),
        ("mul32", bytes(a.mul32(b))),
    ];
    for bits in 0..32 {
        let counts = b.add32(R::splat32(a.isa(), bits));
        results.push(("rotate_left32", bytes(a.rotate_left32(counts))));
        results.push(("rotate_right32", bytes(a.rotate_right32(counts))));
    }
    results.extend((1..32).map(|bits| ("rotate_all32", bytes(a.rotate_all32(bits)))));
    results
}

fn transpose32<R: Lanes32>([a, b, c, d]: [R; 4]) -> Results {
    vec![("transpose32", a.transpose32(b, c, d).map(bytes).concat())]
}

fn halves<H: Halves>([a, b, ..]: [H::Whole; 4]) -> Results {
    let (a, b) = (H::split(a), H::split(b));
    vec![
        ("add_halves", bytes(a.add_halves(b).join())),
        ("swap_halves", bytes(a.swap_halves().join())),
        ("multiply_low_halves", bytes(a.multiply_low_halves(b))),
    ]
}

fn vector<V: Vector>([a, b, ..]: [V; 4]) -> Results {
    let isa = a.isa();
    let mut results = vec![
        ("splat128", bytes(V::splat128(isa, xor_indices(5)))),
        ("and", bytes(a.and(b))),
        ("double8", bytes(a.double8())),
        ("where_top_bit_clear", bytes(a.where_top_bit_clear(0x1b))),
        ("shuffle", bytes(a.shuffle(b.and(V::splat8(isa, 0x8f))))),
        ("unpack64", a.unpack64(b).map(bytes).concat()),
        ("unzip128", a.unzip128(b).map(bytes).concat()),
        ("zip128", a.zip128(b).map(bytes).concat()),
        ("push_top_bit8", bytes(a.push_top_bit8(b))),
    ];
    results.extend((0..8).map(|k| ("permute_xor", bytes(a.permute_xor(k)))));
    results.extend((0..8).map(|bits| ("shl8", bytes(a.shl8(bits)))));
    results.extend((0..8).map(|bits| ("shr8", bytes(a.shr8(bits)))));
    results
}

fn check_vector<V: Vector + Halves<Whole = V>, const N: usize>(isa: V::Isa) {
    compare::<V, Model<N>>(isa, memory, memory);
    compare::<V, Model<N>>(isa, lanes64, lanes64);
    compare::<V, Model<N>>(isa, vector, vector);
    compare::<V, Model<N>>(isa, halves::<V>, halves::<Model<N>>);
}

fn check_lanes32<V: Lanes32, const N: usize>(isa: V::Isa) {
    compare::<V, Model<N>>(isa, lanes32, lanes32);
    compare::<V, Model<N>>(isa, transpose32, transpose32);
}

fn check_aes<V: Vector, const N: usize>(isa: impl AesRound<V> + Into<V::Isa>) {
    fn round<V: Vector>(isa: impl AesRound<V>, [a, b, ..]: [V; 4]) -> Results {
        vec![("aes_last_round", bytes(isa.aes_last_round(a, b)))]
    }
    compare::<V, Model<N>>(isa.into(), |x| round(isa, x), |x| round(MODEL, x));
}

fn check_gfni<V: Vector, const N: usize>(isa: impl Gfni<V> + Into<V::Isa>) {
    fn gfni<V: Vector>(isa: impl Gfni<V>, [a, b, ..]: [V; 4]) -> Results {
        vec![
            ("affine", bytes(isa.affine(a, b))),
            ("inverse_affine", bytes(isa.inverse_affine::<0x5a>(a, b))),
        ]
    }
    compare::<V, Model<N>>(isa.into(), |x| gfni(isa, x), |x| gfni(MODEL, x));
}

/// The tests of `Backend` say whether each instruction set ought to be found.
fn if_found<I>(isa: Option<I>, check: impl Fn(I)) {
    isa.into_iter().for_each(check);
}

#[test]
fn integers_equal_the_model() {
    compare::<Words<1>, Model<8>>(Portable, memory, memory);
    compare::<Words<4>, Model<32>>(Portable, memory, memory);
    compare::<Word32, Model<4>>(Portable, lanes32, lanes32);
    compare::<Words<1>, Model<8>>(Portable, lanes64, lanes64);
    compare::<Words<4>, Model<32>>(Portable, lanes64, lanes64);
    compare::<Words<1>, Model<8>>(Portable, halves::<WordHalves>, halves::<Model<8>>);
}

#[cfg(target_feature = "sse2")]
#[test]
fn x86_equals_the_model() {
    if_found(Ssse3::detect(), check_vector::<Xmm, 16>);
    if_found(Ssse3Aes::detect(), check_aes::<Xmm, 16>);
    if_found(Ssse3Gfni::detect(), check_gfni::<Xmm, 16>);
    if_found(Avx2::detect(), check_vector::<Ymm, 32>);
    if_found(Avx2::detect(), check_lanes32::<Ymm, 32>);
    if_found(Avx2Aes::detect(), check_aes::<Ymm, 32>);
    if_found(Avx2Vaes::detect(), check_aes::<Ymm, 32>);
    if_found(Avx2Gfni::detect(), check_gfni::<Ymm, 32>);
    if_found(Avx512::detect(), check_vector::<Zmm, 64>);
    if_found(Avx512::detect(), check_lanes32::<Zmm, 64>);
    if_found(Avx512Aes::detect(), check_aes::<Zmm, 64>);
    if_found(Avx512Gfni::detect(), check_gfni::<Zmm, 64>);
}

#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
#[test]
fn neon_equals_the_model() {
    if_found(Neon::detect(), check_vector::<Quad, 16>);
    if_found(Neon::detect(), check_lanes32::<Quad, 16>);
    if_found(NeonAes::detect(), check_aes::<Quad, 16>);
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[test]
fn simd128_equals_the_model() {
    let simd128 = Simd128::detect().unwrap();
    check_vector::<V128, 16>(simd128);
    check_lanes32::<V128, 16>(simd128);
}

#[test]
fn xor_bytes_does_every_length_in_place_and_apart() {
    fn check<R: Register>(isa: R::Isa) {
        for (len, other_len) in (0..200).flat_map(|len| [(len, len), (len, 70), (70, len)]) {
            let (input, other) = (pattern(len), &pattern(300)[100..][..other_len]);
            let mut expected = input.clone();
            expected.iter_mut().zip(other).for_each(|(a, b)| *a ^= b);

            let mut in_place = input.clone();
            xor_bytes::<R>(isa, in_place.as_mut_slice().into(), other);
            assert_eq!(in_place, expected);
            let (mut apart, done) = (vec![0xee; len], len.min(other_len));
            xor_bytes::<R>(isa, Data::new(&input, &mut apart).unwrap(), other);
            assert_eq!(apart, [&expected[..done], &vec![0xee; len - done]].concat());
        }
    }
    check::<Words<4>>(Portable);
    check::<Model<16>>(ModelIsa);
    check::<Model<64>>(ModelIsa);
}
