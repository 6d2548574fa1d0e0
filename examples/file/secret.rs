//! A buffer for keys and plaintext.

use falcon_cipher::cipher::zeroize::Zeroize;
use std::ops::{Deref, DerefMut};

/// A vector that is wiped on drop. It must not outgrow its capacity, which would leave a copy.
pub struct SecretBuffer(Vec<u8>);

impl SecretBuffer {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }
}

impl Deref for SecretBuffer {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for SecretBuffer {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

impl Drop for SecretBuffer {
    fn drop(&mut self) {
        self.0.clear();
        self.0.spare_capacity_mut().zeroize();
    }
}
