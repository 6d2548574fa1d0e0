//! What the examples say to a bad argument.

use crate::attack::arguments::number;
use crate::trail::Trail;

#[test]
fn a_number_must_be_in_its_range() {
    let bits = |text: Option<&str>| number("BITS", text.map(String::from), 10..=40, 16);
    assert_eq!(bits(None), Ok(16));
    assert_eq!(bits(Some("40")), Ok(40));
    for text in ["9", "41", "", "ten"] {
        let message = format!("BITS must be a number from 10 to 40, not {text:?}");
        assert_eq!(bits(Some(text)), Err(message));
    }
}

#[test]
fn a_bad_trail_is_told_why() {
    for (text, reason) in [
        ("", "usage"),
        ("0,100,0,40", "usage"),
        ("100,40 0,0", "expected W0,W1,W2,W3 as"),
        ("0,1,0,1 0,g", "expected W0,W2 as"),
        ("0,1,0,1 0,10000000000000000", "64-bit words"),
        ("0,0,0,0 0,0", "must differ"),
        ("1,0,0,0 0,0", "before round 1, W0 and W2 must"),
        ("0,1,0,1 1,100 0,0", "before round 2, W0 and W2 must"),
        ("1,0,4,0 0,0", "before round 1, F cannot"),
    ] {
        let error = Trail::parse(text).err().expect(text);
        assert!(error.contains(reason), "{text}: {error}");
    }
}
