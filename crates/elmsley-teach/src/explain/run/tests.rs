use elmsley_core::budget::Budget;
use elmsley_core::source::Source;
use elmsley_lang::compile::{Parsed, Settings};
use elmsley_lang::play::{Happening, Player};

use super::{Decider, Follower, Sight, with_pauses};

/// What there is to see at each `say`.
fn sights(text: &str, seed: u64) -> Vec<Sight> {
    let (source, budget) = (Source::new("", text), Budget::untimed());
    let program = with_pauses(&Parsed::new(&source).unwrap().check_watching(&Settings::default(), &[]).unwrap());
    let (mut player, mut decider) = (Player::narrating(&program), Decider::new(seed, &[]));
    let (mut follower, mut sights) = (Follower::new(&program, &[], &budget), Vec::new());
    loop {
        let happening = player.next(&budget).unwrap();
        let answer = match happening {
            Happening::Ended(_) => return sights,
            Happening::Question(question) => Some(decider.answer(question)).filter(|answer| player.decide(answer)),
            _ => None,
        };
        follower.hear(&player, answer.as_ref(), &budget).unwrap();
        let sight = follower.sight(&player, &budget).unwrap();
        sights.extend(matches!(happening, Happening::Said(words) if !words.is_empty()).then_some(sight));
    }
}

#[test]
fn rings_cover_what_the_performer_cannot_rule_out() {
    let question = "piles row[3]; deal all face up to row; let k = ask position(card, row); say \"b\"";
    let cases: [(String, &[usize]); 7] = [
        (format!("shuffle; secret card = choose deck; say \"a\"; {question}"), &[9, 3]),
        (format!("secret card = deck[1]; say \"a\"; shuffle; say \"a\"; {question}"), &[1, 9, 3]),
        (format!("shuffle; secret card = deck[1]; spectator {{ cut choose 1..4 }}; say \"a\"; {question}"), &[4]),
        ("secret card = deck[1]; cut choose 1..4; say \"a\"".into(), &[1]),
        ("secret card = deck[1]; spectator { repeat any { cut 3 } }; say \"a\"; flip deck; say \"b\"".into(), &[3, 1]),
        ("secret card = deck[3]; deal 3; riffle table; say \"a\"".into(), &[7]),
        ("let card = deck[1]; shuffle; say \"a\"; flip deck; say \"b\"".into(), &[9, 1]),
    ];
    for (text, expected) in cases {
        for seed in 0..4 {
            let sights = sights(&format!("deck = numbered(9); {text}"), seed);
            let sizes: Vec<usize> = sights.iter().map(|sight| sight.rings[0].cards.len()).collect();
            assert!(sizes.starts_with(expected), "{text}: {sizes:?}");
        }
    }
}

#[test]
fn too_many_possibilities_give_no_rings() {
    let text = "secret card = deck[1]; secret n = choose 1..1_000_000; spectator { cut n % 52 }; say \"a\"";
    assert_eq!(sights(text, 1)[0].rings, []);
}

#[test]
fn a_list_stands_beside_the_piles_or_the_columns_that_it_is_about() {
    let opening = "deck = numbered(4); piles grid[2]; for line in grid { put deck[1..2] on line }";
    for (watches, expected) in [
        ("watch [size(line) for line in grid] as \"a\"", vec![Some(false)]),
        ("watch [grid[r][1].value for r in 1..2] as \"a\"", vec![Some(false)]),
        ("watch [sum(line[k].value for line in grid) for k in 1..2] as \"a\"", vec![Some(true)]),
        ("watch [1, 2] as \"a\"; watch [3, 4] as \"b\"", vec![Some(false), Some(true)]),
        ("watch [1, 2, 3] as \"a\"; watch [size(deck), 0] as \"b\"", vec![None, None]),
    ] {
        let sight = &sights(&format!("{opening}; {watches}; say \"a\""), 1)[0];
        let sides = sight.readings.iter().map(|reading| reading.beside.as_ref().map(|beside| beside.is_by_column));
        assert_eq!(Vec::from_iter(sides), expected, "{watches}");
    }
}

#[test]
fn a_watched_card_leaves_a_trail_until_a_card_moves() {
    let text =
        "deck = numbered(9); let k = 1; watch deck[k] as \"a\"; repeat 2 { k = k + 3 }; say \"a\"; cut 1; say \"b\"";
    let marks = |sight: &Sight| (sight.readings[0].cards.clone(), sight.readings[0].trail.clone());
    assert_eq!(Vec::from_iter(sights(text, 1).iter().map(marks)), [(vec![6], vec![0, 3]), (vec![7], vec![])]);
}

#[test]
fn a_watch_of_a_pile_ends_with_the_pile() {
    let text = "repeat 1 { pile p; watch size(p) as \"a\"; say \"a\" }; say \"b\"";
    assert_eq!(Vec::from_iter(sights(text, 1).iter().map(|sight| sight.readings.len())), [1, 0]);
}
