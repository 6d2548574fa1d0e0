//! Runs every case on a thread with a stack of the given KiB. With `control` as a second argument,
//! it runs only the cases whose values alone are larger than a small stack.

use subjects::{Size, Watcher};

fn main() {
    let kib: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let control = std::env::args().nth(2).is_some();
    for case in drivers::cases().filter(|case| (case.subject.size == Size::Huge) == control) {
        // The message about an overflow gives the thread's name.
        let name = format!(
            "{} on {:?}, length {}",
            case.subject.name, case.backend, case.len
        );
        let thread = std::thread::Builder::new()
            .name(name)
            .stack_size(1024 * kib);
        let run = move || case.run(&mut vec![7; case.secret_bytes()], Watcher::NONE);
        thread.spawn(run).unwrap().join().unwrap();
    }
    println!("runs on {kib} KiB of stack: {:?}", drivers::backends());
}
