//! A planted secret for each place that is searched.
//!
//! They are planted outright, because whether a careless move leaves a copy is up to the compiler.

use crate::machine::plant_in_register;
use crate::residue::{Place, leaks};
use drivers::cases_of;
use std::hint::black_box;
use subjects::{Subject, watch, watch_life};

static CONTROLS: [(Place, Subject); 3] = [
    (
        Place::Stack,
        Subject::once("one byte in a frame", &[0], |input| {
            watch!(input, _ = black_box(&[input.key[0]]));
            Some(())
        }),
    ),
    (
        Place::Registers,
        Subject::once("a register that is not cleared", &[0], |input| {
            watch!(input, input.key.first_chunk().map(plant_in_register))
        }),
    ),
    (
        Place::Value,
        Subject::once("a value that is not wiped", &[0], |input| {
            watch_life!(input, input.key.first_chunk::<32>().copied());
            Some(())
        }),
    ),
];

pub fn assert_caught() {
    for (place, subject) in &CONTROLS {
        let mut leaks = cases_of(subject).flat_map(|case| leaks(&case));
        assert!(
            leaks.any(|leak| leak.place == *place),
            "the control passed: {}",
            subject.name
        );
    }
    println!("controls caught, as they must be: on the stack, in a register, in a value");
}
