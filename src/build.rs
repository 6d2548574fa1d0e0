//! The build script. It tells the crate whether it is optimised, which no built-in `cfg` does.
//! Unoptimised code has far larger frames, and wiping must know of that.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
