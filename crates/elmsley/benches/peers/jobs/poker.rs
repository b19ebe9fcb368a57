//! `poker` and `beats`. The same table written out is `poker-hands`, under Reach.

use crate::answer::json;
use crate::job::Job;
use crate::peer::Peer;

pub fn jobs() -> Vec<Job> {
    let table = |name, cards: u32| {
        let program = format!("shuffle; report poker(deck[1..{cards}]) as \"hand\"");
        Job::new(name, &["prove", &program, "--json"]).answer(json("reports"))
    };
    let aces_against_kings = "pile a, b; put AS on a; put AH on a; put KC on b; put KD on b; shuffle
        claim beats(a + deck[1..5], b + deck[1..5])";
    vec![
        table("`poker` of five cards", 5).beside(Peer::icepool("icepool_poker.py").answer(json("reports"))),
        table("`poker` of seven cards", 7),
        Job::new("`beats`, aces against kings in hold'em", &["prove", aces_against_kings, "--json"])
            .answer(json("probability")),
    ]
}
