//! RC6 and RC6a, against the `rc6` crate.

use super::*;
use falcon_cipher::cipher::consts::U16;
use falcon_cipher::cipher::{Key, KeyInit};
use falcon_cipher::rc6::{Rc6, Rc6a, Rc6aCompact};

type Peer = ::rc6::RC6_32_20_16;

fn keyed<C: KeyInit<KeySize = U16>>(key: &[u8; 32]) -> C {
    C::new(&Key::<C>::slice_as_chunks(key).0[0])
}

pub fn tables() -> Vec<Table> {
    let (ours, peer) = (|| keyed::<Rc6>(&KEY), || keyed::<Peer>(&KEY));
    let mut table = Table::new("RC6", "the `rc6` crate on the same work");
    let mut both_ways = |name: &str, cipher: Rc6, bytes| {
        let encrypt = encrypt_blocks(cipher.clone(), bytes);
        table.add(
            format!("{name} encrypt"),
            encrypt,
            encrypt_blocks(peer(), bytes),
        );
        let decrypt = decrypt_blocks(cipher, bytes);
        table.add(
            format!("{name} decrypt"),
            decrypt,
            decrypt_blocks(peer(), bytes),
        );
    };
    for backend in one_backend_of_each_width() {
        both_ways(
            &format!("`{backend:?}`, 16 KiB,"),
            ours().with_backend(backend),
            16 * KIB,
        );
    }
    both_ways("1 MiB,", ours(), MIB);
    both_ways("One block,", ours(), 16);

    for bytes in [100, 400, 1400, 16 * KIB] {
        let (cipher, other, size) = (ours(), peer(), size(bytes));
        table.add(
            format!("`ctr`, {size} message"),
            on_buffer(bytes, move |data| ctr128!(&cipher).apply_keystream(data)),
            on_buffer(bytes, move |data| ctr128!(&other).apply_keystream(data)),
        );
    }
    for bytes in [96, 400, 1408, 16 * KIB] {
        let name = format!("`cbc` decryption, {}", size(bytes));
        table.add(name, cbc_decrypt(ours(), bytes), cbc_decrypt(peer(), bytes));
    }
    let bytes = 16 * KIB;
    table.add(
        "`cbc` encryption, 16 KiB",
        cbc_encrypt(ours(), bytes),
        cbc_encrypt(peer(), bytes),
    );
    let compact = encrypt_blocks(keyed::<Rc6aCompact<U16>>(&KEY), bytes);
    table.add(
        "`Rc6aCompact`, 16 KiB",
        compact,
        encrypt_blocks(peer(), bytes),
    );

    let peer_setup = || key_setup(16, keyed::<Peer>);
    table.add("`Rc6` key setup", key_setup(16, keyed::<Rc6>), peer_setup());
    table.add(
        "`Rc6a` key setup",
        key_setup(16, keyed::<Rc6a>),
        peer_setup(),
    );

    let mut schedules = Table::new("RC6a key setup", "our `Rc6`");
    schedules.add(
        "16-byte key",
        key_setup(16, keyed::<Rc6a>),
        key_setup(16, keyed::<Rc6>),
    );
    vec![table, schedules]
}
