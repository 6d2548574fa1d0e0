//! Constructors, errors, and the promises that are in the types.

use crate::common::{pattern, size_of_secret};
use falcon_cipher::Backend;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::cipher::consts::U32;
use falcon_cipher::rc6::{Rc6, Rc6a, Rc6aCompact};

#[test]
fn an_empty_or_over_long_key_is_refused() {
    for len in 0..300 {
        let key = pattern(len);
        assert_eq!(Rc6::new_from_slice(&key).is_ok(), (1..=255).contains(&len));
        assert_eq!(Rc6a::new_from_slice(&key).is_ok(), (1..=124).contains(&len));
        assert_eq!(<Rc6aCompact<U32>>::new_from_slice(&key).is_ok(), len == 32);
    }
}

#[test]
fn debug_shows_no_secret() {
    let (rc6, rc6a) = (Rc6::<12>::new(&[7; 16].into()), Rc6a::new(&[7; 16].into()));
    assert_eq!(
        format!(
            "{rc6:?} {rc6a:?} {:?}",
            <Rc6aCompact<U32>>::new(&[7; 32].into())
        ),
        "Rc6<12> { .. } Rc6a<20> { .. } Rc6aCompact<U32, 20> { .. }"
    );
}

#[test]
fn sizes() {
    assert!(size_of_secret::<Rc6>() <= 184);
    assert!(size_of_secret::<Rc6a>() <= 184);
    assert!(size_of_secret::<Rc6aCompact<U32>>() <= 72);
}

#[test]
fn the_back_end_is_the_one_asked_for() {
    let cipher = Rc6::new(&[7; 16].into());
    assert_eq!(cipher.backend(), Backend::default());
    for backend in Backend::available() {
        assert_eq!(cipher.clone().with_backend(backend).backend(), backend);
    }
}
