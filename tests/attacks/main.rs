//! The facts behind `docs/cryptanalysis.md`, and the logic of the examples that rest on them.

#[path = "../../examples/attack/mod.rs"]
mod attack;
#[path = "../../examples/trail/branch.rs"]
mod branch;
#[path = "../../examples/trail/difference.rs"]
mod difference;
#[path = "../../examples/trail/estimate.rs"]
mod estimate;
#[path = "../../examples/trail/inputs.rs"]
mod inputs;
#[path = "../../examples/trail/sampling.rs"]
mod sampling;
#[path = "../../examples/distinguish/score.rs"]
mod score;
#[path = "../../examples/trail/trail.rs"]
mod trail;

mod command_line;
mod differentials;
mod distinguishers;
mod key_schedule;
