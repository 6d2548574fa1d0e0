//! The recurrence itself, which the public types do not show.

use super::*;
use crate::common::seeded;
use crate::common::vectors::{bytes, cases, number};
use proptest::prelude::*;
use serde_json::Value;

fn words(value: &Value) -> Vec<u32> {
    let words = value.as_str().unwrap().split(' ');
    words
        .map(|word| u32::from_str_radix(word, 16).unwrap())
        .collect()
}

#[test]
fn known_round_keys_and_final_windows() {
    for case in cases(include_str!("../../../tests/data/rc6.json"), "rc6a") {
        let (round_keys, last) = (words(&case["round_keys"]), words(&case["final_state"]));
        let mut window = vec![0; last.len()];
        pack_key(&bytes(&case["key"]), &mut window);

        let mut recurrence = Recurrence::resume(&mut window, 0, number(&case["rounds"]));
        for &key in &round_keys {
            assert_eq!(recurrence.forward(), key);
        }
        window.rotate_left(round_keys.len() % last.len());
        assert_eq!(window, last);
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn backward_undoes_forward(
        key in prop::collection::vec(any::<u32>(), 2..=31),
        steps in 0..600usize,
        rounds in 0..=255usize,
    ) {
        let mut window = key.clone();
        let mut recurrence = Recurrence::resume(&mut window, 0, rounds);
        let made: Vec<u32> = (0..steps).map(|_| recurrence.forward()).collect();

        let mut recurrence = Recurrence::resume(&mut window, steps, rounds);
        for &key in made.iter().rev() {
            prop_assert_eq!(recurrence.backward(), key);
        }
        prop_assert_eq!(window, key);
    }
}
