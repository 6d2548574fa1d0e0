//! EAX, which needs a 16-byte block.

use crate::common::pattern;
use eax::aead::AeadInOut;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::cipher::consts::U16;
use falcon_cipher::rc6::{Rc6, Rc6a, Rc6aCompact};

const KEY: [u8; 16] = [7; 16];
const IV: [u8; 16] = [9; 16];

macro_rules! seal {
    ($cipher:ty) => {{
        let eax = eax::Eax::<$cipher>::new(&KEY.into());
        let mut data = pattern(1203);
        let tag = eax
            .encrypt_inout_detached(&IV.into(), b"header", (&mut data[..]).into())
            .unwrap();
        let sealed = [&data[..], &tag].concat();

        let mut open =
            |header| eax.decrypt_inout_detached(&IV.into(), header, (&mut data[..]).into(), &tag);
        assert!(open(b"forged").is_err());
        assert!(open(b"header").is_ok());
        assert_eq!(data, pattern(1203));
        sealed
    }};
}

#[test]
fn eax_seals_and_opens() {
    let rc6a = seal!(Rc6a);
    assert_eq!(seal!(Rc6aCompact<U16>), rc6a);
    assert_ne!(seal!(Rc6), rc6a);
}
