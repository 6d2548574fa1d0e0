//! What is timed, shared by the criterion benchmarks and the report.

mod baseline;
pub mod falcon;
#[cfg(feature = "mystrium")]
pub mod mystrium;
mod paper;
#[cfg(feature = "rc6")]
pub mod rc6;

use falcon_cipher::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    KeyInit, StreamCipher,
};
use std::hint::black_box;

pub const KEY: [u8; 32] = *b"neither a secret nor a good key.";
pub const KIB: usize = 1024;
pub const MIB: usize = 1024 * KIB;

/// Something to time, and the bytes that one run of it counts for.
pub struct Work {
    pub bytes: usize,
    pub run: Box<dyn FnMut()>,
}

/// A workload and the peer that it is measured against, with their place in a table.
pub struct Cell {
    pub row: String,
    pub column: String,
    pub work: Work,
    pub peer: Work,
}

pub struct Table {
    pub title: &'static str,
    pub peer: &'static str,
    pub cells: Vec<Cell>,
}

impl Table {
    pub fn new(title: &'static str, peer: &'static str) -> Self {
        let cells = Vec::new();
        Self { title, peer, cells }
    }

    pub fn add(&mut self, row: impl ToString, column: impl ToString, work: Work, peer: Work) {
        let (row, column) = (row.to_string(), column.to_string());
        self.cells.push(Cell {
            row,
            column,
            work,
            peer,
        });
    }
}

pub fn tables() -> Vec<Table> {
    [
        falcon::tables(),
        paper::tables(),
        #[cfg(feature = "mystrium")]
        mystrium::tables(),
        #[cfg(feature = "rc6")]
        rc6::tables(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Mystrium and RC6 use neither AES nor GFNI, so back ends of one width run the same code.
#[cfg(any(feature = "mystrium", feature = "rc6"))]
fn one_backend_of_each_width() -> impl Iterator<Item = falcon_cipher::Backend> {
    let mut backends: Vec<_> = falcon_cipher::Backend::available().collect();
    backends.dedup_by_key(|backend| backend.name().split('-').next());
    backends.into_iter()
}

pub fn size(bytes: usize) -> String {
    match bytes {
        _ if bytes.is_multiple_of(MIB) => format!("{} MiB", bytes / MIB),
        _ if bytes.is_multiple_of(KIB) => format!("{} KiB", bytes / KIB),
        _ => format!("{bytes} B"),
    }
}

/// Work on a buffer straight from the allocator, with no special alignment.
pub fn on_buffer(bytes: usize, mut call: impl FnMut(&mut [u8]) + 'static) -> Work {
    let mut buffer: Vec<u8> = (0..bytes).map(|i| (i % 251) as u8).collect();
    let run = Box::new(move || call(black_box(&mut buffer)));
    Work { bytes, run }
}

/// A cipher under as much of `key` as it takes.
pub fn keyed<C: KeyInit>(key: &[u8; 32]) -> C {
    C::new(&Array::slice_as_chunks(key).0[0])
}

/// Making a value and dropping it, counted as `bytes` of work.
pub fn key_setup<C>(bytes: usize, new: impl Fn(&[u8; 32]) -> C + 'static) -> Work {
    let run = Box::new(move || _ = black_box(&new(black_box(&KEY))));
    Work { bytes, run }
}

pub fn encrypt_blocks(cipher: impl BlockCipherEncrypt + 'static, bytes: usize) -> Work {
    on_buffer(bytes, move |data| {
        cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0)
    })
}

pub fn decrypt_blocks(cipher: impl BlockCipherDecrypt + 'static, bytes: usize) -> Work {
    on_buffer(bytes, move |data| {
        cipher.decrypt_blocks(Array::slice_as_chunks_mut(data).0)
    })
}

pub fn cbc_encrypt(cipher: impl BlockCipherEncrypt + 'static, bytes: usize) -> Work {
    let mut mode = cbc::Encryptor::inner_iv_init(cipher, &Default::default());
    on_buffer(bytes, move |data| {
        mode.encrypt_blocks(Array::slice_as_chunks_mut(data).0)
    })
}

pub fn cbc_decrypt(cipher: impl BlockCipherDecrypt + 'static, bytes: usize) -> Work {
    let mut mode = cbc::Decryptor::inner_iv_init(cipher, &Default::default());
    on_buffer(bytes, move |data| {
        mode.decrypt_blocks(Array::slice_as_chunks_mut(data).0)
    })
}

/// One long stream, `bytes` at a time.
pub fn stream(mut stream: impl StreamCipher + 'static, bytes: usize) -> Work {
    on_buffer(bytes, move |data| stream.apply_keystream(data))
}

/// A message under a key that is already expanded: a stream is made, used once and dropped.
pub fn message<S: StreamCipher>(new: impl Fn() -> S + 'static, bytes: usize) -> Work {
    on_buffer(bytes, move |data| new().apply_keystream(data))
}

/// `ctr::Ctr128BE` around a cipher.
macro_rules! ctr128 {
    ($cipher:expr) => {{
        let iv = std::hint::black_box(Default::default());
        let core = falcon_cipher::cipher::InnerIvInit::inner_iv_init($cipher, &iv);
        ctr::Ctr128BE::from_core(core)
    }};
}
pub(crate) use ctr128;
