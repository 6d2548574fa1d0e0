//! What `wipe_after` adds to the work inside it.

use super::falcon;
use crate::calls::{key_setup, keyed, one_block};
use falcon_cipher::{Falcon256, wipe_after};
use harness::{Comparison, Work};

pub fn tables() -> Vec<Comparison> {
    let mut table = Comparison::new("The cost of `wipe_after`", "one `encrypt_block`").in_times();
    let mut add = |column, work| table.add("One call", column, work, one_block(falcon()));
    let boxed = |key: &[u8; 32]| Box::new(keyed::<Falcon256>(key));
    add("Around nothing", Work::new(32, || wipe_after(|| ())));
    add(
        "Around making a boxed key",
        key_setup(32, move |key| wipe_after(|| boxed(key))),
    );
    add("That key without it", key_setup(32, boxed));
    vec![table]
}
