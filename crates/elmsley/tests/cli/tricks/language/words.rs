//! The words that magicians reach for.

use crate::support::elmsley;

#[track_caller]
fn odds(text: &str) -> String {
    let ran = elmsley(&["prove", text, "--json"]);
    ran.json()["probability"].as_str().unwrap_or_else(|| panic!("{ran:?}")).into()
}

#[test]
fn each_word_means_what_the_manual_says() {
    for (text, expected) in [
        ("shuffle; put AS on deck; claim deck[1] == AS", "1"),
        ("deal 3; flip sorted(table)[1]; claim table[3].up", "1"),
        ("put JOKER on deck; claim true", "0"),
        ("put deck[1].mate on deck; claim deck[1..2] == [AD, AH] and KS.mate == KC and JOKER.mate == JOKER", "1"),
        ("shuffle; claim deck[2] == deck[1].mate", "1/51"),
        ("claim [ace, jack, queen, king] == [1, 11, 12, 13]", "1"),
        ("deal 2; swap table, deck[1]; claim table == [3H] and deck[1..3] == [2H, AH, 4H]", "1"),
        ("swap AS, AH; swap deck[2], deck[2]; claim deck[1..2] == [AS, 2H] and deck[-1] == AH", "1"),
        ("swap deck[3..2], deck[5]; claim true", "0"),
        ("cut; claim deck[1] == AS", "1/51"),
        ("claim choose [1, 2, 3] by [2, 0, 6] == 3", "3/4"),
        ("let c = choose deck[1..3] by [c.value for c in deck[1..3]]; flip c; claim deck[3].up", "1/2"),
        ("claim choose [1] by [0] == 1", "0"),
        (
            "claim poker([AS, 2S, 3S, 4S, 5S, 6D]) == \"straight flush\" and poker([QS, KS, AS, 2S, 3D]) == \"high card\"",
            "1",
        ),
        ("claim beats([2S, 3S, 4S, 5S, 6D], [AS, 2S, 3S, 4S, 5D]) and not beats([AS, AH], [AC, AD])", "1"),
        ("shuffle; claim poker(deck[1..5]) == \"full house\"", "6/4165"),
        ("deck = [0, 1, 1, 2]; shuffle; claim deck[1].value + deck[2].value == 1", "1/3"),
        (
            "claim [l for l in \"A 2!\"] == [\"A\", \"t\", \"w\", \"o\"]; for l in hearts { duck }; claim deck[1] == 7H",
            "1",
        ),
        ("if false { cut 1 }\n# or\nelse if false { cut 2 }\n\nelse { cut 3 }; claim deck[1] == 4H", "1"),
        ("secret piles p[2]; deal 2 to p; put deck[1] on p[2]; claim p == [[AH], [3H, 2H]]", "1"),
        ("let king = 2; let by = 1; let poker(x) = x; move swap { cut poker(king) }; swap; claim deck[by] == 3H", "1"),
    ] {
        assert_eq!(odds(text), expected, "{text}");
    }
}

#[test]
fn a_deck_may_be_given_with_zero_and_repeats() {
    let ran = elmsley(&["prove", "shuffle; claim deck[1].value == 0", "--deck", "0 1 1 2", "--json"]);
    assert_eq!(ran.json()["probability"], "1/4");
}

#[test]
fn misuse_is_an_error_that_names_the_place() {
    for (text, column, words) in [
        ("cut choose 1..3 by [1, 2]", 20, "3 items and 2 weights"),
        ("cut choose 1..size(deck) by [1, 2]", 29, "52 items and 2 weights"),
        ("cut choose 1..2 by [1, -2]", 20, "a weight cannot be -2"),
        ("cut choose 1..2 by [1, 9_000_000_000_000_000_000]", 20, "more than the limit"),
        ("deck = [AS, JOKER]; shuffle; let p = poker(deck)", 38, "a joker has no place"),
        ("let p = beats(deck[1..2], numbered(2))", 27, "a numbered card has no place"),
        ("swap deck[1..3], deck[3..4]", 1, "1..3 and 3..4 overlap"),
        ("pile p = [AS]; shuffle; flip AS", 25, "two cards have the face AS"),
        ("deck = [1, -1]", 8, "not -1"),
        ("inverse { cut }", 11, "cannot be undone"),
        ("secret piles p[2]; secret k = 1; deal to p[k]", 44, "`k` is secret"),
        ("secret pile p; deal from p", 26, "`p` is secret"),
    ] {
        let ran = elmsley(&["prove", &format!("{text}; claim true")]);
        ran.assert_refused(words);
        ran.assert_refused(&format!(":1:{column}\n"));
    }
}

#[test]
fn a_secret_asked_for_in_a_wrapping_gets_the_warning() {
    let warns = |question: &str| {
        let ran = elmsley(&["run", &format!("secret card = choose deck; let x = ask {question}"), "--seed", "1"]);
        ran.err.contains("asks for the secret `card` outright")
    };
    assert!(["card.name", "[card][1]", "[1, card][2]", "\"{card}\""].into_iter().all(warns));
    assert!(!["card.value", "[1, card][1]"].into_iter().any(warns));
}

#[test]
fn a_hand_that_poker_never_gives_gets_a_warning() {
    assert!(elmsley(&["run", "claim poker(deck) != \"two pairs\""]).err.contains("did you mean \"two pair\"?"));
}
