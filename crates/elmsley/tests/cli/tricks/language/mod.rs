//! What programs mean. Most cases are written in the language, as claims that must hold.

mod words;

use elmsley::{Trick, Verdict};

#[track_caller]
fn odds(text: &str) -> String {
    let proof = Trick::new(text).and_then(|trick| trick.prove()).unwrap_or_else(|error| panic!("{error}"));
    proof.probability().unwrap()
}

/// The prover and the player must both agree.
#[track_caller]
fn assert_hold(programs: &[&str]) {
    for text in programs {
        assert_eq!(odds(text), "1", "{text}");
        assert!(Trick::new(text).unwrap().play(1).unwrap().works(), "{text}");
    }
}

#[test]
fn moves_give_the_orders_in_the_reference() {
    for (size, moves, order) in [
        (6, "cut 2", "3 4 5 6 1 2"),
        (7, "cut -2", "6 7 1 2 3 4 5"),
        (6, "duck 8", "3 4 5 6 1 2"),
        (6, "faro out", "1 4 2 5 3 6"),
        (7, "faro out", "1 5 2 6 3 7 4"),
        (6, "faro in", "4 1 5 2 6 3"),
        (7, "faro in", "4 1 5 2 6 3 7"),
        (6, "faro out 2", "1 3 2 4 5 6"),
        (7, "faro in 2", "3 1 4 2 5 6 7"),
        (7, "faro out 5", "1 6 2 7 3 4 5"),
        (6, "faro out; faro in", "5 1 3 4 6 2"),
        (6, "antifaro out", "1 3 5 2 4 6"),
        (7, "antifaro in", "2 4 6 1 3 5 7"),
        (7, "faro out from bottom", "4 1 5 2 6 3 7"),
        (7, "faro out 2 from bottom", "3 4 5 1 6 2 7"),
        (7, "faro in 2 from bottom", "3 4 5 6 1 7 2"),
        (7, "faro out 2 at 3", "3 4 1 5 2 6 7"),
        (7, "faro in 3 from bottom at 2; antifaro in 3 from bottom at 2", "1 2 3 4 5 6 7"),
        (6, "monge", "6 4 2 1 3 5"),
        (7, "monge", "6 4 2 1 3 5 7"),
        (6, "monge under", "5 3 1 2 4 6"),
        (6, "milk", "3 4 2 5 1 6"),
        (7, "milk", "4 3 5 2 6 1 7"),
        (6, "pattern \"DU\"", "4 6 2 5 3 1"),
        (7, "pattern \"UD\"", "7 3 5 1 6 4 2"),
        (7, "increment 3", "1 6 4 2 7 5 3"),
        (6, "run 3", "3 2 1 4 5 6"),
        (6, "count and drop 4", "5 6 4 3 2 1"),
        (4, "elmsley count", "1 4 2 3"),
        (4, "jordan count", "1 3 4 2"),
        (6, "second deal 3; gather table", "4 3 2 1 5 6"),
        (6, "bottom deal 2; gather table", "5 6 1 2 3 4"),
        (6, "spell \"ace\"; gather table", "3 2 1 4 5 6"),
        (6, "put deck[1..2] into deck at 3", "3 4 1 2 5 6"),
        (6, "put deck[1] into deck at -1", "2 3 4 5 6 1"),
        (6, "pile a, b; deal 5 to a, b; gather b, a", "4 2 5 3 1 6"),
        (6, "inverse { monge }", "4 3 5 2 6 1"),
    ] {
        let run = Trick::new(&format!("deck = numbered({size}); {moves}")).unwrap().play(0).unwrap();
        assert_eq!(run.pile("deck").unwrap().join(" "), order, "{moves} on {size}");
    }
}

#[test]
fn a_pattern_deals_as_its_letters_say() {
    for letters in ["D", "UUD", "DDU", "UDUUDU"] {
        let step = |letter| format!("if size(deck) > 0 {{ {} }}", if letter == 'D' { "deal" } else { "duck" });
        let steps = letters.chars().map(step).collect::<Vec<_>>().join("; ");
        assert_hold(&[&format!(
            "pile copy = standard; with copy {{ pattern \"{letters}\" }}; while size(deck) > 0 {{ {steps} }}; claim copy == table"
        )]);
    }
}

#[test]
fn an_inverse_undoes_order_and_faces() {
    assert_hold(&["move mix { turn deck[2..9]; deal 5; inverse { flip deck[1]; cut 3 }; gather table; milk }
        shuffle; let start = deck; mix; inverse { mix }
        claim deck == start and not any(c.up for c in deck)"]);
}

#[test]
fn arithmetic_and_precedence() {
    assert_hold(&[
        "claim -7 / 2 == -4 and -7 % 2 == 1 and 7 % -2 == -1 and 1_000 == 1000",
        "claim 1 + 2 * 3 == 7 and 2 - 3 - 4 == -5 and not 1 == 2 and 1..1 + 2 == [1, 2, 3]",
        "claim (true or 1 / 0 == 1) and not (false and deck[99] == AS)",
        "claim (if 1 < 2 then 3 else 4 + 5) == 3 and 3..2 == [] and 5 in 1..10_000_000_000 and 5 not in [4]",
        "claim min(3, 1, 2) == 1 and max([3, 9]) == 9 and abs(-4) == 4 and sum([]) == 0 and all([]) and not any([])",
        "claim [a * b for a in 1..2 for b in a..3 if b != 2] == [1, 3, 6] and count(k > 1 for k in 1..3) == 2",
    ]);
}

#[test]
fn positions() {
    assert_hold(&[
        "let k = 2; claim deck[-1] == AS and deck[-k] == 2S and size(deck[2..-k]) == 50",
        "let k = 1; claim deck[1..k - 2] == [] and deck[53..52] == [] and table[1..-1] == []",
        "let x = [1, [2, 3]]; x[-1][1] = 5; claim x == [1, [5, 3]]",
    ]);
    assert_eq!(odds("let k = -1; let c = deck[k]; claim true"), "0");
}

#[test]
fn cards_and_stacks() {
    assert_hold(&[
        "claim TH == 10H and 10H.value == 10 and KS.suit == spades and AD.color == red and deck[27] == KD",
        "claim 10H.name == \"ten of hearts\" and letters(10H) == 11 and letters(10) == 3 and letters(JS.rank) == 4",
        "claim letters(\"21 cards!\") == 14 and letters(1205) == letters(\"one thousand two hundred five\")",
        "deck = standard + [JOKER]; claim count(c.colour == red for c in deck) == 26 and deck[-1].value == 0",
        "claim si_stebbins == si_stebbins(AC) and si_stebbins(6H)[1..3] == [6H, 9S, QD] and eight_kings[2] == KH",
        "deck = fournier; repeat 4 { faro out }; reverse deck[1..26]; faro out 18; cut 9; claim deck == mnemonica",
        "let c = deck[1]; cut 9; turn c; claim c.up and deck[-9].up and count(d.up for d in deck) == 1",
    ]);
}

#[test]
fn piles_are_themselves_and_let_takes_a_snapshot() {
    assert_hold(&[
        "let start = deck; deal 3; claim size(start) == 52 and size(deck) == 49",
        "piles row[3]; deal 7 to row; gather row[2..3]; claim size(row[1]) == 3 and AH in row and position(4H, row) == 1",
        "pile a, b; for p in [a, b] { deal 2 to p }; move clear(p) { gather p }; clear(a); claim size(a + b) == 2",
        "pile p = [AS, KS]; move twist { cut 1 }; with p { twist; claim it[1] == KS }; claim deck[1] == AH",
        "for c in deck[1..3] { put c under deck }; claim deck[-1] == 3H",
        "let n = 3; repeat n { n = n + 1 }; claim n == 6",
    ]);
}

#[test]
fn a_users_name_hides_a_built_in_one() {
    assert_hold(&[
        "let size = 3; let red = 4; let shuffle = 5; let second = 2; deal second; claim size + red + shuffle == 12",
        "let sum(x) = 7; claim sum([1]) == 7",
        "move cut(n) { cut n + 1 }; cut(1); claim deck[1] == 3H",
        "let k = 1; move show { claim k == 1 }; let k = 2; show",
    ]);
}

#[test]
fn steps_that_cannot_be_done_fail_the_run() {
    for step in [
        "deal from table to deck",
        "deal 53",
        "cut 53",
        "faro out 53",
        "increment 2",
        "let c = deck[53]",
        "let c = choose table",
        "let k = position(AS, table)",
        "say \"{table[1]}\"",
        "put deck[1] into table at 2",
        "repeat 1 { pile p; deal to p }",
        "inverse { deal }",
    ] {
        assert_eq!(odds(&format!("{step}; claim true")), "0", "{step}");
    }
}

#[test]
fn where_secrets_may_be_used() {
    assert_hold(&[
        "secret pile pocket; secret k = choose 1..5; secret c = deck[k]; spectator { put c on pocket }; claim c in pocket",
        "secret k = choose 1..5; k = k + 1; assume k > 2; report k as \"k\"; cut ask k % 2; claim k < 7",
        "secret k = 1; move step { cut k; k = 2 }; spectator { let own = 1; own = k; step }; claim k == 2",
    ]);
}

#[test]
fn assume_drops_runs_but_not_earlier_failures() {
    assert_eq!(odds("let k = choose 1..4; claim k > 1; assume k < 3"), "1/2");
}

#[test]
fn a_repeat_any_counterexample_has_no_odds() {
    let proof = Trick::new("repeat any { faro out }; claim deck[2] != 5H").unwrap().prove().unwrap();
    assert_eq!((proof.verdict(), proof.probability()), (Verdict::Fails, None));
}

#[test]
fn a_variable_may_change_its_type_further_down_a_loop() {
    assert_hold(&[
        r#"let x = 1; let num = true; repeat 2 { claim not num or x > 0; x = "a"; num = false }"#,
        r#"let x = 1; let num = true; repeat 2 { let y = x; claim not num or y > 0; x = "a"; num = false }"#,
        r#"let x = 1; let y = 1; for i in 1..3 { claim i == 3 or y > 0; y = x; x = "a" }"#,
        r#"let l = [1]; for i in 1..2 { for v in l { claim (if i == 1 then v > 0 else true) }; l[1] = "a" }"#,
        r#"let l = []; for i in 1..2 { let v = (l + [1])[1]; claim i == 2 or v > 0; l = ["a"] }"#,
    ]);
}

#[test]
fn a_list_that_grows_leaves_its_copies_alone() {
    assert_hold(&[
        "let l = [1]; let m = l; l = l + [2] + l; claim l == [1, 2, 1] and m == [1]",
        "let l = [1, 2]; for x in l { l = l + [x] }; claim l == [1, 2, 1, 2]",
        "let l = []; for i in 1..200000 { l = l + [i] }; claim size(l) == 200000 and l[-1] == 200000",
        "let kept = []; for i in 1..3 { kept = kept + [[j for j in 1..i], [i, i]] }; claim kept[3] == [1, 2] and kept[2] == [1, 1]",
    ]);
}

#[test]
fn claims_patter_and_reports_have_no_bearing_on_an_order() {
    for (program, order) in [
        ("cut sum(1 for c in deck) / 2", 2),
        ("cut size([0 for c in deck]) / 4", 4),
        ("claim true; faro out", 8),
        ("let f(i) = deck[i].value; claim f(1) > 0; faro out", 8),
        ("move check { claim deck[1].value > 0 }; check; faro out; check", 8),
        ("say \"{deck[1].value}\"; faro out", 8),
        ("faro out; report deck[2].suit as \"second\"", 8),
    ] {
        let result = crate::support::elmsley(&["order", program, "--json"]).json();
        assert_eq!(
            (&result["n"], result["order"].to_string().replace('"', "")),
            (&52.into(), order.to_string()),
            "{program}"
        );
    }
    let group = |moves: &str| crate::support::elmsley(&["group", moves, "--json"]).json()["order"].clone();
    assert_eq!(group("claim true; faro out"), group("faro out"));
}

#[test]
fn a_search_of_a_long_pile_for_an_absent_card_fails_the_run() {
    let program = "deck = numbered(200000); claim position(AS, deck) > 0";
    let ran = crate::support::elmsley(&["prove", program, "--estimate", "5", "--seed", "1", "--json"]);
    assert_eq!((ran.code, &ran.json()["estimate"]["fails"]), (1, &5.into()));
}
