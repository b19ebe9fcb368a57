//! The jobs, one file a group.

mod explain;
mod fair;
mod growth;
mod inventing;
mod labs;
mod orders;
mod poker;
mod prover;
mod reach;
mod stacks;

use crate::job::Job;

pub fn all() -> Vec<(&'static str, Vec<Job>)> {
    vec![
        ("Prover", prover::jobs()),
        ("Reach", reach::jobs()),
        ("Poker", poker::jobs()),
        ("Fair play", fair::jobs()),
        ("Growth", growth::jobs()),
        ("Inventing", inventing::jobs()),
        ("Explain", explain::jobs()),
        ("Orders", orders::jobs()),
        ("Stacks", stacks::jobs()),
        ("Labs", labs::jobs()),
    ]
}
