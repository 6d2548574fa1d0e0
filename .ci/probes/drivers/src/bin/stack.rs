//! Runs every subject on a thread with a stack of the given KiB, or of the default size.

fn main() {
    let kib = std::env::args()
        .nth(1)
        .map(|kib| kib.parse::<usize>().unwrap());
    let mut thread = std::thread::Builder::new();
    if let Some(kib) = kib {
        thread = thread.stack_size(1024 * kib);
    }
    let run_all = || {
        for (subject, backend) in drivers::cases() {
            drivers::run(subject, backend, &mut [7; _]);
        }
    };
    thread.spawn(run_all).unwrap().join().unwrap();

    let stack = kib.map_or("the default stack".into(), |kib| {
        format!("{kib} KiB of stack")
    });
    let build = if cfg!(debug_assertions) {
        "debug"
    } else {
        "release"
    };
    println!("a {build} build runs on {stack}: {:?}", drivers::backends());
}
