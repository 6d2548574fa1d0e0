//! Calls to an AEAD, in place and from one buffer to another. Here the tag always comes last.

use crate::TAG_BYTES;
use crate::common::at_offset;
use falcon_cipher::aead::AeadInOut;
use falcon_cipher::cipher::InOutBuf;

#[derive(Clone, Copy, Debug)]
pub enum Buffers {
    InPlace,
    Apart,
}

impl Buffers {
    pub const BOTH: [Self; 2] = [Self::InPlace, Self::Apart];

    /// Returns the output of `call` on `input`. Each buffer ends with its allocation.
    fn run(self, input: &[u8], call: impl FnOnce(InOutBuf<'_, '_, u8>)) -> Vec<u8> {
        // The offset moves on once more after every 64 lengths, to meet each remainder.
        let offset = (input.len() + input.len() / 64) % 64;
        match self {
            Self::InPlace => at_offset(offset, input, |data| call(data.into())),
            Self::Apart => at_offset(offset, &vec![0xee; input.len()], |output| {
                let after = at_offset(63 - offset, input, |input| {
                    call(InOutBuf::new(input, output).unwrap());
                });
                assert_eq!(after, input);
            }),
        }
    }

    /// The ciphertext, then the tag.
    pub fn seal(self, aead: &impl AeadInOut, nonce: &[u8], header: &[u8], plain: &[u8]) -> Vec<u8> {
        let (nonce, mut tag) = (nonce.try_into().unwrap(), Default::default());
        let encrypted = self.run(plain, |data| {
            tag = aead.encrypt_inout_detached(nonce, header, data).unwrap();
        });
        [&encrypted, &tag[..]].concat()
    }

    /// The plaintext, or what a refusal left in its place.
    pub fn open(
        self,
        aead: &impl AeadInOut,
        nonce: &[u8],
        header: &[u8],
        sealed: &[u8],
    ) -> Result<Vec<u8>, Vec<u8>> {
        let (encrypted, tag) = sealed.split_at(sealed.len() - TAG_BYTES);
        let (nonce, tag) = (nonce.try_into().unwrap(), tag.try_into().unwrap());
        let mut accepted = false;
        let output = self.run(encrypted, |data| {
            accepted = aead
                .decrypt_inout_detached(nonce, header, data, tag)
                .is_ok();
        });
        if accepted { Ok(output) } else { Err(output) }
    }
}

/// Checks that each of `aeads` takes `plain` to `sealed` and back, in place and buffer to buffer.
pub fn check(aeads: &[impl AeadInOut], nonce: &[u8], header: &[u8], plain: &[u8], sealed: &[u8]) {
    // The header too ends with its allocation, where AddressSanitizer sees an overrun.
    let header = &Box::<[u8]>::from(header);
    for (backend, aead) in aeads.iter().enumerate() {
        for buffers in Buffers::BOTH {
            let (header_len, len) = (header.len(), plain.len());
            let case = format!("{header_len} and {len} bytes, {buffers:?}, back end {backend}");
            assert_eq!(buffers.seal(aead, nonce, header, plain), sealed, "{case}");
            let opened = buffers.open(aead, nonce, header, sealed);
            assert_eq!(opened.as_deref(), Ok(plain), "{case}");
        }
    }
}
