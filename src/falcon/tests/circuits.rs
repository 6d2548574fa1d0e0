//! Every circuit for F, on all 256 bytes in every position.

use super::reference;
use crate::backend::{Backend, dispatch};
use crate::falcon::batch::Plan;
use crate::falcon::f::bitsliced::{narrow::Bitsliced32, wide::Bitsliced64};
use crate::falcon::f::gfni::{GfniFactored, GfniSideBySide};
use crate::falcon::f::late_reductions::LateReductions;
use crate::falcon::f::sbox::{aes::AesSbox, shuffle::ShuffleSbox};
use crate::falcon::f::vector::{Horner, Multiples, SideBySide};
use crate::falcon::f::{Circuit, Tables};
use crate::falcon::layout::Pair;
use crate::simd::model::{Model, ModelIsa, StandIn};
use crate::simd::{Cpu, Isa, Portable, Register, Words};
use crate::wipe::guard;
use core::array::from_fn;
use core::marker::PhantomData;

fn check<C: Circuit<I, L>, L: Register, I: Isa + Into<L::Isa>>(isa: I) {
    for first in 0..=255u8 {
        // Neighbours differ, so that a byte which strays to another place shows.
        let inputs: [[u8; 64]; 2] =
            [37, 101].map(|step| from_fn(|i| first.wrapping_add((i * step) as u8)));
        let registers = inputs.map(|input| L::load(isa.into(), &input));
        let [a, b] = guard!(|stack| C::f_of_both(Cpu { isa, stack }, registers));
        let alone = guard!(|stack| C::f(Cpu { isa, stack }, registers[0]));

        for (input, output) in [(inputs[0], a), (inputs[1], b), (inputs[0], alone)] {
            let words = input[..L::BYTES].as_chunks().0.iter();
            let expected = words.flat_map(|x| reference::f(u64::from_le_bytes(*x)).to_le_bytes());
            let mut found = vec![0; L::BYTES];
            output.store(&mut found);
            assert_eq!(
                found,
                Vec::from_iter(expected),
                "{}",
                core::any::type_name::<C>()
            );
        }
    }
}

#[test]
fn those_of_each_back_end() {
    fn check_plan<I: Plan>(isa: I) {
        check::<I::SingleCircuit, <I::Single as Pair>::Lanes, I>(isa);
        check::<I::SingleCircuit, <I::Few as Pair>::Lanes, I>(isa);
        check::<I::NarrowCircuit, I::Lanes, I>(isa);
        check::<I::WideCircuit, I::Lanes, I>(isa);
    }
    for backend in Backend::available() {
        dispatch!(backend, |isa| check_plan(isa));
    }
    check_plan(Tables::new());
}

#[test]
fn every_integer_circuit() {
    check::<Bitsliced32, Words<1>, _>(Portable);
    check::<Bitsliced32, Words<4>, _>(Portable);
    check::<Bitsliced64, Words<1>, _>(Portable);
    check::<Bitsliced64, Words<4>, _>(Portable);
}

#[test]
fn every_vector_circuit_on_the_model() {
    fn check_on<L: Register<Isa = ModelIsa>, C: Circuit<StandIn<(), 0>, L>>() {
        check::<C, L, _>(StandIn(PhantomData));
    }
    check_on::<Model<64>, GfniFactored>();
    check_on::<Model<64>, GfniSideBySide>();
    check_on::<Model<32>, Horner<AesSbox>>();
    check_on::<Model<32>, SideBySide<AesSbox>>();
    check_on::<Model<16>, Horner<ShuffleSbox>>();
    check_on::<Model<16>, SideBySide<ShuffleSbox>>();
    check_on::<Model<32>, LateReductions<AesSbox>>();
    check_on::<Model<16>, LateReductions<ShuffleSbox>>();
    check_on::<Model<16>, Multiples>();
    check_on::<Model<16, true>, Horner<AesSbox>>();
    check_on::<Model<16, true>, Horner<ShuffleSbox>>();
}
