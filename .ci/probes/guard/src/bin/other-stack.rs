//! A closure may call its backend from another stack, as a coroutine does. The wipe must then leave
//! the memory between the stacks alone, and no secret on either.

use falcon_cipher::cipher::consts::U32;
use falcon_cipher::cipher::*;
use falcon_cipher::{Backend, Falcon256, Falcon256CbcDec, wipe_after};
use std::hint::black_box;

const AREA_BYTES: usize = 256 << 10;
const PAINT: u8 = 0xa5;

/// A stack, or the memory between two.
#[repr(align(4096))]
#[derive(Clone, PartialEq)]
struct Area([u8; AREA_BYTES]);

static PAINTED: Area = Area([PAINT; _]);

fn on_stack(stack: &mut [u8], work: impl FnOnce()) {
    // SAFETY: both ends of each stack are aligned to a page, and no work unwinds. The work fits, but
    // for a control that runs over into an area that nothing else uses meanwhile.
    unsafe { psm::on_stack(stack.as_mut_ptr(), stack.len(), work) }
}

/// What a run needs. It lies on neither stack.
struct Secrets {
    cipher: Falcon256,
    cbc: Falcon256CbcDec,
    blocks: [Block<Falcon256>; 64],
}

/// The closure of a mode, which moves to `stack` and calls each method of its backend there.
struct Moving<'a> {
    stack: &'a mut Area,
    blocks: &'a mut [Block<Falcon256>],
}

impl BlockSizeUser for Moving<'_> {
    type BlockSize = U32;
}

macro_rules! closure {
    ($closure:ident, $backend:ident, $reference:ty, $one:ident, $batch:ident, $tail:ident) => {
        impl $closure for Moving<'_> {
            fn call<B: $backend<BlockSize = U32>>(self, backend: $reference) {
                on_stack(&mut self.stack.0, || {
                    backend.$one((&mut self.blocks[0]).into());
                    backend.$batch((&mut Array::slice_as_chunks_mut(self.blocks).0[0]).into());
                    backend.$tail((&mut self.blocks[..1]).into());
                });
            }
        }
    };
}
closure! { BlockCipherEncClosure, BlockCipherEncBackend, &B,
encrypt_block, encrypt_par_blocks, encrypt_tail_blocks }
closure! { BlockModeDecClosure, BlockModeDecBackend, &mut B,
decrypt_block, decrypt_par_blocks, decrypt_tail_blocks }

/// Starts on one stack, and is given the other.
type Call = fn(&mut Secrets, &mut Area);

fn block_cipher(Secrets { cipher, blocks, .. }: &mut Secrets, stack: &mut Area) {
    cipher.encrypt_with_backend(Moving { stack, blocks });
}

fn cbc(Secrets { cbc, blocks, .. }: &mut Secrets, stack: &mut Area) {
    cbc.decrypt_with_backend(Moving { stack, blocks });
}

/// A control: it leaves a byte on the other stack.
fn careless(secrets: &mut Secrets, stack: &mut Area) {
    on_stack(&mut stack.0, || _ = black_box(&[secrets.blocks[0][0]]));
}

/// A control: its wipe runs over the end of the other stack.
fn overreaching(_: &mut Secrets, stack: &mut Area) {
    on_stack(&mut stack.0[..8192], || wipe_after(|| ()));
}

#[derive(Clone, Copy, Debug)]
enum Direction {
    Down,
    Up,
}

#[derive(Debug, PartialEq)]
enum Fault {
    WroteBetweenStacks,
    LeftSecret,
}

/// Runs `call` under two sets of secrets at the same addresses, and compares what they leave.
fn check(call: Call, backend: Backend, direction: Direction) -> Result<(), Fault> {
    let mut bench = Bench {
        call,
        backend,
        direction,
        secret: 0x3c,
        memory: vec![PAINTED.clone(); 3],
        earlier_memory: vec![PAINTED.clone(); 3],
    };
    // The first run is for what happens only once. The others follow each other with nothing in
    // between, so that the registers which a callee saves are the same.
    run(&mut bench);
    run(&mut bench);
    run(&mut bench);
    (bench.memory[1] == PAINTED)
        .then_some(())
        .ok_or(Fault::WroteBetweenStacks)?;
    (bench.memory == bench.earlier_memory)
        .then_some(())
        .ok_or(Fault::LeftSecret)
}

struct Bench {
    call: Call,
    backend: Backend,
    direction: Direction,
    /// Every byte of the key and the data. Each run inverts it.
    secret: u8,
    /// Two stacks, and what lies between them.
    memory: Vec<Area>,
    earlier_memory: Vec<Area>,
}

impl Bench {
    #[inline(never)]
    fn prepare(&mut self) -> Secrets {
        self.earlier_memory.clone_from(&self.memory);
        self.memory.fill(PAINTED.clone());
        self.secret = !self.secret;
        let cipher = Falcon256::new_on(self.backend, &[self.secret; 32], 256).unwrap();
        Secrets {
            cbc: Falcon256CbcDec::inner_iv_init(cipher.clone(), &[9; 32].into()),
            cipher,
            blocks: [[self.secret; 32].into(); _],
        }
    }
}

#[inline(never)]
fn run(bench: &mut Bench) {
    let mut secrets = bench.prepare();
    // This clears the registers that `prepare` was free to change.
    wipe_after(|| ());
    let (first, other) = match (bench.direction, &mut bench.memory[..]) {
        (Direction::Up, [low, _, high]) => (low, high),
        (Direction::Down, [low, _, high]) => (high, low),
        _ => unreachable!(),
    };
    on_stack(&mut first.0, || (bench.call)(&mut secrets, other));
}

fn main() {
    let backend = Backend::default();
    let caught = check(careless, backend, Direction::Down);
    assert_eq!(caught, Err(Fault::LeftSecret));
    let caught = check(overreaching, backend, Direction::Up);
    assert_eq!(caught, Err(Fault::WroteBetweenStacks));
    println!("controls caught, as they must be: a byte left behind, and a wipe that goes too far");

    for backend in Backend::available() {
        for direction in [Direction::Down, Direction::Up] {
            for (name, call) in [("Falcon256", block_cipher as Call), ("CBC", cbc)] {
                let outcome = check(call, backend, direction);
                assert_eq!(outcome, Ok(()), "{name} on {backend:?}, {direction:?}");
            }
        }
        println!("{backend:?} wipes both stacks, and nothing between them");
    }
}
