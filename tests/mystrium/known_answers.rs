//! The public layers of `mystrium.json`. The crate's unit tests cover the others.

use crate::common::vectors::{bytes, number};
use crate::vectors::{check_output, input, inputs, layer};
use crate::{deck, output, reference};
use falcon_cipher::Backend;
use falcon_cipher::cipher::{StreamCipher, StreamCipherSeek};
use falcon_cipher::mystrium::hazmat::{self, Multimix};
use falcon_cipher::mystrium::{Mystrium, Xymmer};

#[test]
fn g512() {
    let words =
        |bytes: Vec<u8>| std::array::from_fn(|i| u32::from_be_bytes(bytes.as_chunks().0[i]));
    for case in layer("g512") {
        let (before, after) = (words(input(&case["input"])), words(bytes(&case["output"])));
        assert_eq!(reference::g512(before, number(&case["rounds"])), after);
        assert_eq!(hazmat::g512(before, number(&case["rounds"])), after);
        assert_eq!(hazmat::g512_inverse(after, number(&case["rounds"])), before);
    }
}

#[test]
fn multimix() {
    for case in layer("multimix") {
        let (key, strings) = (input(&case["key"]), inputs(&case["strings"]));
        check_output(&case["output"], &reference::multimix(&key, &strings));

        let multimix = Multimix::new_from_slice(&key).unwrap();
        let strings: Vec<&[u8]> = strings.iter().map(Vec::as_slice).collect();
        for backend in Backend::available() {
            let digest = multimix
                .clone()
                .with_backend(backend)
                .digest(strings[0], &strings[1..]);
            check_output(&case["output"], &digest);
        }
    }
}

#[test]
fn xymmer() {
    for case in layer("xymmer") {
        let (key, strings) = (input(&case["key"]), inputs(&case["strings"]));
        let (offset, len) = (number(&case["offset"]), number(&case["len"]));
        check_output(
            &case["output"],
            &reference::xymmer(&key, &strings, offset, len),
        );
        for backend in Backend::available() {
            let xymmer = Xymmer::new_from_slice(&key).unwrap().with_backend(backend);
            let mut stream = deck(&xymmer, &strings).keystream();
            let mut output = vec![0; len];
            stream.seek(offset);
            stream.apply_keystream(&mut output);
            check_output(&case["output"], &output);
        }
    }
}

#[test]
fn mystrium() {
    for case in [layer("mystrium"), layer("mystrium_trace")].concat() {
        let [key, tweak, plain] = ["key", "tweak", "plaintext"].map(|field| input(&case[field]));
        check_output(
            &case["ciphertext"],
            &reference::encrypt(&key, &tweak, &plain),
        );
        for backend in Backend::available() {
            let cipher = Mystrium::new_from_slice(&key)
                .unwrap()
                .with_backend(backend);
            let mut message = plain.clone();
            cipher.encrypt(&tweak, &mut message).unwrap();
            check_output(&case["ciphertext"], &message);
            cipher.decrypt(&tweak, &mut message).unwrap();
            assert_eq!(message, plain);
        }
    }
}

/// The values between the rounds, rebuilt from the public parts.
#[test]
fn mystrium_trace() {
    for case in layer("mystrium_trace") {
        let [key, tweak, plain, l, r] =
            ["key", "tweak", "plaintext", "L", "R"].map(|field| bytes(&case[field]));
        let (t, u, v) = (&plain[..64], &plain[64..128], &plain[128..]);

        let word = |bytes: &[u8], i: usize| u64::from_be_bytes(bytes.as_chunks().0[i]);
        let digest = Multimix::new_from_slice(&key).unwrap().digest(u, &[]);
        for i in 0..8 {
            assert_eq!(word(t, i).wrapping_add(word(&digest, i)), word(&l, i));
        }

        let xymmer = Xymmer::new_from_slice(&key).unwrap();
        let keystream = output(&deck(&xymmer, &[tweak, [&l, v].concat()]), 64);
        assert_eq!(crate::common::xor(u, &keystream), r);
    }
}
