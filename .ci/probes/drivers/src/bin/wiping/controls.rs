//! A planted secret for each place that is searched.
//!
//! They are planted outright, because whether a careless move leaves a copy is up to the compiler.

use crate::machine::{plant_in_integer, plant_in_vector, watches_vectors};
use crate::residue::{Place, leaks};
use core::hint::black_box;
use drivers::{cases_of, say};
use subjects::{Subject, watch, watch_life};

static CONTROLS: [(Place, Subject); 5] = [
    (
        Place::Stack,
        Subject::once("one byte amid published ones", &[16], |input| {
            (input.watcher.published)(input.source);
            watch!(input, {
                let mut copy: [u8; 16] = *input.source.as_array()?;
                copy[8] = input.key[0];
                black_box(&copy).first().map(drop)
            })
        }),
    ),
    (
        Place::Stack,
        Subject::once("one byte in a frame", &[0], |input| {
            watch!(input, _ = black_box(&[input.key[0]]));
            Some(())
        }),
    ),
    (
        Place::Vectors,
        Subject::once("a vector that is not cleared", &[0], |input| {
            watch!(input, input.key.first_chunk().map(plant_in_vector))
        }),
    ),
    (
        Place::Integers,
        Subject::once("an integer that is not cleared", &[0], |input| {
            watch!(input, plant_in_integer(input.key[0]));
            Some(())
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
        if *place != Place::Vectors || watches_vectors() {
            let mut leaks = cases_of(subject).flat_map(|case| leaks(&case));
            let name = subject.name;
            assert!(leaks.any(|leak| leak.place == *place), "passed: {name}");
            say!("control caught, as it must be: {name}");
        }
    }
}
