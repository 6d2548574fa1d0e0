//! Runs every subject on a thread with a stack of the given KiB.

fn main() {
    let kib: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let run_all = || {
        for (subject, backend) in drivers::cases() {
            drivers::run(subject, backend, &mut [7; _]);
        }
    };
    let thread = std::thread::Builder::new().stack_size(1024 * kib);
    thread.spawn(run_all).unwrap().join().unwrap();

    let build = if cfg!(debug_assertions) {
        "debug"
    } else {
        "release"
    };
    println!(
        "a {build} build runs on {kib} KiB of stack: {:?}",
        drivers::backends()
    );
}
