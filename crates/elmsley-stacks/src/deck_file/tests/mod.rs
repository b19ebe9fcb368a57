mod decisions;
mod formats;

use elmsley_core::cards::{Suit, stacks};
use proptest::prelude::*;

use super::check::check;
use super::write::{FileFormat, write};
use super::*;

fn shown(text: &str, options: Options) -> String {
    match read(text.as_bytes(), options) {
        Ok(listing) => {
            let name = |slot: &Slot| slot.map_or("?".into(), |face| face.to_string());
            listing.slots.iter().map(name).collect::<Vec<_>>().join(" ")
        }
        Err(error) => format!("error: {error} ({})", error.hint.clone().unwrap_or_default()),
    }
}

#[track_caller]
fn assert_all_read_as(expected: &str, texts: &[&str]) {
    let misread = texts.iter().map(|text| (text, shown(text, Options::default()))).filter(|(_, got)| got != expected);
    let misread: Vec<_> = misread.collect();
    assert!(misread.is_empty(), "{misread:#?}");
}

fn mnemonica() -> Vec<Face> {
    stacks::named("mnemonica").unwrap()
}

#[test]
fn every_notation_gives_the_same_card() {
    #[rustfmt::skip]
    assert_all_read_as("10H", &[
        "10H", "TH", "10h", "th", "10♥", "10♡", "10♥\u{fe0f}", "10❤️", "H10", "HT", "♥10", "♥️ 10", "10 ♥", "10:hearts",
        "hearts:10", "Ten of Hearts", "TEN OF HEARTS.", "the ten of hearts", "10 of H", "ten_of_hearts", "ten-of-hearts",
        "TenOfHearts", "10-H", "🂺", "１０Ｈ", "diez de corazones", "\u{1b}[31m10H\u{1b}[0m", "10,H",
    ]);
    assert_all_read_as(
        "JH QH KH AS JOKER",
        &["🂻🂽🂾🂡🃏", "JhQhKhAs joker", "J♥Q♥K♥A♠ Red Joker", "JH-KH as de picas JK"],
    );
}

#[test]
fn every_layout_gives_the_same_deck() {
    #[rustfmt::skip]
    assert_all_read_as("4C 2H QD 10S", &[
        "4C,2H;QD\t10S", "4C-2H-QD-10S", "4C2HQD10S", "[4C, 2H, QD, 10S]", "['4C', '2H', 'QD', '10S',]",
        "My stack\n=====\n\n4C # top\r\n2H\n# half\nQD\n10S", "Eight Kings\n4C 2H\nQD 10S", "My stack: 4C 2H QD 10S",
        "Mnemonica as taught by Tamariz\n4C, 2H,\nQD, 10S", "- 4C\n- 2H\n- QD\n- 10S", "```text\n4C 2H QD 10S\n```",
        "1. 4C\n2) 2H\n3: QD\n4 10S", "1.4C 3.QD\n2.2H 4.10S", "1. 4C 2H\n3. QD 10S", "1. 4C 2H\n2. QD 10S",
        "1. 4C\n1. 2H\n1. QD\n1. 10S", "1 - 4C\n2 - 2H\n3 - QD\n4 - 10S", "4C = 1\n2H = 2\n10S = 4\nQD = 3",
        "1 4 of clubs\n2 2 of hearts\n3 Q of D\n4 10 S", "1 C4\n2 H2\n3 DQ\n4 S10",
        "card\n4C\n2H\nQD\n10S", "Card,Position\n2H,2\n4C,1\n10S,4\nQD,3", "0,4C\n1,2H\n2,QD\n3,10S",
        "#,Card,Note\n1,4C,\"AS, then\nKS\"\n2,2H,\n3,QD,\n4,10S,", "4,C\n2,H\nQ,D\nT,S", "C\t4\nH\t2\nD\t12\nS\t10",
        "1;4;clubs\n2;2;hearts\n3;12;diamonds\n4;10;spades", "Suit,Value\n♣,4\n♥,2\n♦,Queen\n♠,10.0",
        "card,suit\n4,C\n2,H\nQ,D\n10,S", "No,Card,No,Card\n1,4C,3,QD\n2,2H,4,10S",
        "Name,My stack\n\n1,4C,four of clubs,rye\n2,2H,two of hearts,hen\n3,QD,queen of diamonds,queen\n4,10S,ten of spades,suds",
        "| Pos | Card |\n|---|---|\n| 1 | 4C |\n| 2 | 2H |\n| 3 | QD |\n| 4 | 10S |",
        r#"["4C", "2\u2665\ufe0f", "Queen of Diamonds", ["10", "S"]]"#, r#"{"1":"4C","2":"2H","4":"10S","3":"QD"}"#,
        r#"{"deck":[{"rank":4,"suit":"C"},{"card":"2H"},{"name":"QD"},{"code":"0S","value":"10","suit":"SPADES"}]}"#,
        r#"{"piles":{"deck":["4C","2H","QD","10S"],"table":[]},"face_up":[]}"#, "1\n4C\n2\n2H\n3\nQD\n4\n10S",
        r#"{"name":"mine","cards":"4C 2H QD 10S"}"#, "2024-01-05\n4 de TRÉBOLES 2H QD 10S",
    ]);
}

#[test]
fn numbered_cards_and_runs() {
    assert_all_read_as("0 1 1 2", &["0 1 1 2", "[0, 1, 1, 2]"]);
    assert_all_read_as(
        "3 1 2",
        &["3 1 2", "3,1,2", "[3, 1, 2]", "1. 3\n2. 1\n3. 2", "position,card\n1,3\n2,1\n3,2", "3 1-2"],
    );
    assert_all_read_as(&shown("standard", Options::default()), &["AH-KH AC..KC, KD – AD; KS to AS", "New deck order"]);
}

#[test]
fn stackview_numbers_are_not_positions() {
    let lines: String =
        mnemonica().iter().zip((1..=52).rev()).map(|(card, n)| format!(" {n} \r\n{card}\r\n")).collect();
    let with_back = format!("{lines}BackDesign=Blue\r\n");
    assert_all_read_as(&shown("mnemonica", Options::default()), &[&lines, &with_back]);
}

#[test]
fn stacks_go_by_the_names_people_type() {
    let usual = shown("si_stebbins", Options::default());
    assert!(usual.starts_with("AC 4H 7S 10D KC"));
    assert_all_read_as(&usual, &["Si Stebbins", "si-stebbins", "si_stebbins(AC)", "Si Stebbins (AC, 3, CHaSeD)"]);
    let other = shown("si_stebbins(6H, 4, [spades, hearts, clubs, diamonds])", Options::default());
    assert!(other.starts_with("6H 10C AD 5S"), "{other}");
}

#[test]
fn spanish_letters_are_an_option() {
    let spanish = Options { letters: Letters::Spanish, wildcards: false };
    assert_eq!(shown("4T 2C 7D AP 10R", spanish), "4C 2H 7D AS 10D");
    for text in ["4T\n2C\n7D", "2C 7D AP", "4,T\n2,C\n7,D", "1,2C\n2,4T\n3,7D", r#"["2C","JT"]"#, "4 T\n2 C"] {
        assert!(shown(text, Options::default()).contains("--letters spanish"), "{text}");
    }
}

#[test]
fn wildcards_are_for_wanted_orders() {
    let wanted = Options { wildcards: true, ..Options::default() };
    assert_eq!(
        [shown("? AS ?", wanted), shown("1 ? 2 ?", wanted), shown("3. AS", wanted)],
        ["? AS ?", "1 ? 2 ?", "? ? AS"]
    );
    assert!(shown("AS ?", Options::default()).contains("only a wanted order"));
}

#[test]
fn doubtful_input_is_refused_with_its_cause_and_place() {
    for (text, cause) in [
        ("", "no cards"),
        ("4X\n2H\n7D", "line 1: `4X` is not a card"),
        ("Ace of Spads\n2H", "did you mean `spades`"),
        ("4C\n\n11H", "line 3: `11H`"),
        ("4C\noops\n2H", "line 2: `oops`"),
        ("4C\n#REF!", "line 2: `#REF!`"),
        ("4C,oops,2H", "`oops`"),
        ("3 1 oops\n2", "`oops`"),
        ("4C 7 2H", "`7` has no suit"),
        ("🂼", "knight"),
        ("AH-KS", "one suit"),
        ("1. 4C\n3. 2H", "no card has position 2"),
        ("1. 4C\n2. 2H\n2. 7D", "line 3: position 2 was already given on line 2"),
        ("1. 4C\n2.\n3. 7D", "line 2: position 2 has no card"),
        ("pos,card\n\n1,4C\n\n2,\n", "line 5: the card is missing"),
        ("pos,card\n1,4X\n2,2H\n", "line 2: `4X`"),
        ("card,rank,suit\n4C,4,H", "two cards"),
        ("position,rank\n1,4\n2,2", "no `suit` column"),
        ("1,3\n2,1\n3,2", "positions and cards"),
        ("AS,2S\n2S,3S\n3S,AS", "side by side"),
        ("9\n4C\n5\n2H\n", "StackView"),
        (r#"["4C", null]"#, "item 2"),
        (r#"["4C", "2H"#, "stops before its end"),
        (r#"{"format":"elmsley-deck","version":2,"cards":["AS"]}"#, "version 2"),
        ("1..4000000000", "at most 1,000,000"),
        ("1 2 4000000001", "run from 0"),
        ("1 -2", "`-2`"),
        ("mnemonika", "did you mean `mnemonica`"),
        ("si_stebbins(AC, 13)", "multiple of 13"),
    ] {
        let got = shown(text, Options::default());
        assert!(got.starts_with("error") && got.contains(cause), "{text:?} gave {got}");
    }
}

#[test]
fn known_stacks_are_recognised_through_cuts_and_slips() {
    let verdict = |change: &dyn Fn(&mut Vec<Face>)| {
        let mut cards = mnemonica();
        change(&mut cards);
        check(cards).sentences().join(" ").replace("Juan Tamariz's ", "")
    };
    let begins = |change: &dyn Fn(&mut Vec<Face>), start: &str| {
        assert!(verdict(change).starts_with(start), "{}", verdict(change))
    };
    begins(&|_| {}, "This is Mnemonica. It has 52 cards: none is missing");
    begins(&|cards| cards.rotate_left(10), "This is Mnemonica, with 10 cards cut to the bottom.");
    begins(&|cards| cards.swap(45, 47), "This is Mnemonica, but positions 46 and 48 are swapped.");
    begins(&|cards| cards.swap(0, 51), "This is Mnemonica, but positions 1 and 52 are swapped.");
    begins(&|cards| cards[2..30].rotate_left(1), "This is Mnemonica, but 7D is at position 30 and belongs at 3.");
    begins(&|cards| _ = cards.remove(0), "This is Mnemonica, but 4C is left out at position 1.");
    begins(&|cards| cards.reverse(), "This is Mnemonica, but it is listed from the bottom up.");
    begins(&|cards| cards.truncate(26), "This is Mnemonica, but only 26 cards of it.");
    begins(&|cards| cards.insert(9, Face::JOKER), "This is Mnemonica. It has 53 cards, with 1 joker");
    begins(&|cards| elmsley_core::random::Random::new(1).shuffle(cards), "This deck has 52 cards: none is missing");
    assert!(
        verdict(&|cards| cards[9] = cards[0]).ends_with("4C is there twice, at positions 1 and 10. 2S is missing.")
    );

    let suits = [Suit::Spades, Suit::Hearts, Suit::Clubs, Suit::Diamonds];
    let variant = check(stacks::si_stebbins(Face::playing(6, Suit::Hearts), 4, suits).unwrap()).likeness.unwrap();
    assert_eq!(variant.variant.as_deref(), Some("a step of 4 and the suit order CDSH"));
    for name in stacks::NAMES {
        assert_eq!(
            check(stacks::named(name).unwrap()).likeness.map(|like| (like.name, like.differences.len())),
            Some((name, 0))
        );
    }
}

proptest! {
    #[test]
    fn what_is_written_reads_back(indices in prop::collection::vec(0..53usize, 1..60), is_numbered: bool) {
        let cards: Vec<Face> = indices.iter().map(|index| Face::from_index(index + 52 * usize::from(is_numbered))).collect();
        for format in [FileFormat::Text, FileFormat::Csv, FileFormat::Json, FileFormat::Svf] {
            if let Ok(text) = write(&cards, format) {
                prop_assert_eq!(&read(text.as_bytes(), Options::default()).unwrap().faces(), &cards);
            }
        }
    }

    #[test]
    fn any_text_gives_cards_or_an_error(
        text in r#"(4C|AH|10|1|0|of|♥|🂼|é|card|suit|rank|BackDesign|si_stebbins|[-.,;:?#"()\[\]{} \t\n]){0,24}"#,
    ) {
        match read(text.as_bytes(), Options { wildcards: true, ..Options::default() }) {
            Ok(listing) => prop_assert!(!listing.slots.is_empty()),
            Err(error) => prop_assert!(!error.message.is_empty()),
        }
    }
}
