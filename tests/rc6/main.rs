//! RC6 and RC6a through their public interface, on every back end of this CPU.

#[path = "../common/mod.rs"]
mod common;

mod api;
mod known_answers;
mod modes;
mod properties;
mod reference;
