use std::io::{BufRead, BufReader, Write};

use serde_json::Value;

use super::{assert_fits_80_columns, catalogue_names};
use crate::support::{command, elmsley, elmsley_with_input, finish};

/// Plays the spectator of twenty-one from the drawings alone. `reply` gets the piles as they are drawn each time.
fn watch_twenty_one(mut reply: impl FnMut(&[Vec<String>]) -> usize) -> (i32, String) {
    let mut answers = String::new();
    loop {
        let ran = elmsley_with_input(&["perform", "twenty-one", "--seed", "5"], &answers);
        if !ran.out.contains("We stop there.") {
            return (ran.code, ran.out);
        }
        let mut piles = vec![Vec::new(); 3];
        for line in ran.out.rsplit("pile 1").next().unwrap().lines().filter(|line| line.contains('│')) {
            let cards = line.split('│').map(str::trim).filter(|cell| !cell.is_empty());
            piles.iter_mut().zip(cards).for_each(|(pile, card)| pile.push(card.to_string()));
        }
        answers += &format!("{}\n", reply(&piles));
    }
}

#[test]
fn twenty_one_finds_each_card_without_being_told_it() {
    let ranks = "A 2 3 4 5 6 7 8 9 10 J Q K".split(' ');
    let ranks = ranks.zip("ace two three four five six seven eight nine ten jack queen king".split(' '));
    let cards = [("♥", "hearts"), ("♣", "clubs")].into_iter().flat_map(|(pip, suit)| {
        ranks.clone().map(move |(rank, word)| (format!("{rank}{pip}"), format!("thinking of the {word} of {suit}.")))
    });
    for (card, words) in cards.take(21) {
        let mut asked = 0;
        let (code, out) = watch_twenty_one(|piles| {
            asked += 1;
            piles.iter().position(|pile| pile.contains(&card)).unwrap() + 1
        });
        assert!(code == 0 && asked == 3 && out.replace('\n', " ").contains(&words), "{card}: {out}");
    }
}

#[test]
fn twenty_one_notices_the_six_sets_of_answers_that_fit_no_card() {
    let is_caught = |lies: &usize| {
        let answers = format!("{}\n{}\n{}\n", lies / 9 + 1, lies / 3 % 3 + 1, lies % 3 + 1);
        let ran = elmsley_with_input(&["perform", "twenty-one"], answers);
        assert_eq!(ran.code == 1, ran.out.contains("Your answers fit no card"), "{ran:?}");
        ran.code == 1
    };
    assert_eq!((0..27).filter(is_caught).count(), 27 - 21);
}

/// Performs through `--json`. Each request gets the option with the next of `picks`, or the last that it has.
fn perform_with(name: &str, picks: &mut impl Iterator<Item = usize>) -> (Value, String) {
    let mut child = command(&["perform", name, "--json", "--seed", "3"]).spawn().unwrap();
    let (mut stdin, mut replies, mut end, mut shown) = (child.stdin.take().unwrap(), String::new(), Value::Null, 0);
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        end = serde_json::from_str(&line.unwrap()).unwrap();
        if end["cue"] == "peek" {
            shown = end["cards"][0].as_u64().unwrap();
        }
        if end["cue"] == "request" {
            let reply = match end["options"]["choices"].as_array() {
                // The de Bruijn stack's red cards, by their places in it.
                Some(choices) if choices[0]["key"] == "red" => {
                    if [5, 8, 10, 11, 14, 15, 16, 17, 18, 22, 23, 25, 26, 27, 29, 31].contains(&shown) {
                        "red"
                    } else {
                        "black"
                    }
                    .into()
                }
                Some(choices) => choices[picks.next().unwrap() % choices.len()]["key"].as_str().unwrap().into(),
                None => match end["patter"].as_str().and_then(|patter| patter.split_once("Now show me the ")) {
                    Some((_, card)) => card.trim_end_matches('.').into(),
                    None => end["options"]["last"].to_string(),
                },
            };
            writeln!(stdin, "{reply}").unwrap();
            replies += &format!("{reply}\n");
        }
    }
    child.wait().unwrap();
    (end, replies)
}

#[test]
fn every_trick_is_performed_to_its_end_in_80_columns() {
    for name in catalogue_names() {
        // The first pick says yes to "again?" and to "was I right?".
        let (end, replies) = perform_with(&name, &mut [0].into_iter().chain(std::iter::repeat(1)));
        assert_eq!((&end["cue"], &end["outcome"]), (&"end".into(), &"works".into()), "{name}: {end}");
        let ran = elmsley_with_input(&["perform", &name, "--seed", "3"], replies);
        assert!(ran.code == 0 && ran.out.contains(end["text"].as_str().unwrap()), "{name}: {ran:?}");
        assert_fits_80_columns(&ran.out);
        assert_no_program_text(&name, &ran.out);
        if let Some((_, finale)) = FINALES.iter().find(|(trick, _)| *trick == name) {
            assert!(last_drawing(&ran.out).ends_with(finale), "{name}: {}", ran.out);
        }
    }
}

/// How the last drawing of the cards ends, line by line. `░` is a back, and `*` is a mark.
const FINALES: [(&str, &str); 16] = [
    ("baby-hummer", "2♥ A♥ 4♥ *░"),
    ("carry-on", "*5♣"),
    ("de-bruijn", "*8♦ *8♣ *A♣ *2♣ *4♣"),
    ("five-card", "*7♥ J♣ 9♠ K♠ A♥"),
    ("gemini-twins", "A♥ A♦ / K♠ K♣"),
    ("gergonne", "*2♥"),
    ("gilbreath", "5♣ 4♣ 3♣ 2♣ A♣ / 5♥ 4♥ 3♥ 2♥ A♥"),
    ("kruskal", "8♦ 2♦ J♠ 4♠ 10♥ J♥ 7♣ A♣ *10♣ K♣ 6♦ 8♣ A♦"),
    ("lottery", "6♠ 4♦ 5♥ / 2♠ 3♦ A♥ / 7♠ 8♦ 9♥"),
    ("low-down-deal", "*10♥ ░ ░ ░ ░ ░ ░ ░ ░ ░ ░ ░ ░"),
    ("nine-card-spelling", "░ ░ ░ ░ *9♠ ░ ░ ░ ░"),
    ("out-of-body", "A♥ ░ ░ ░ 6♠ / ░ ░ ░ ░ ░ / ░ ░ ░ ░ ░ / ░ ░ ░ ░ ░ / 7♦ ░ ░ ░ *░"),
    ("remote-control", "4♦ K♦ 10♥ 6♥ J♥ Q♦ / J♠ 10♣ K♣ 8♣ Q♣ 7♣"),
    ("square-of-fortune", "2♣ ░ ░ ░ / ░ ░ 5♥ ░ / ░ ░ ░ 7♠ / ░ 6♦ ░ ░"),
    ("turning-cards", "1 ░ ░ 4 ░ ░ ░ ░ 9 ░ ░ ░ ░"),
    ("twenty-one", "A♥ *5♣ 10♥ / 7♥ 8♥ 6♣ / K♥ 6♥ 2♥ / 7♣ 4♣ 4♥"),
];

fn last_drawing(out: &str) -> String {
    let drawing = out.rsplit("\n\n").find(|paragraph| paragraph.contains('│')).unwrap_or_default();
    let cards = |line: &str| {
        let cells = line.split('│').skip(1).map(|cell| cell.replace(' ', "").replace("░░░", "░").replace("░░", "░"));
        cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" ")
    };
    drawing.lines().filter(|line| line.contains('│')).map(cards).collect::<Vec<_>>().join(" / ")
}

#[track_caller]
fn assert_no_program_text(name: &str, out: &str) {
    let is_about_the_command = |line: &&str| line.starts_with("Type `") || line.contains("--seed");
    for line in out.lines().filter(|line| !is_about_the_command(line)) {
        assert!(!line.contains(['`', '[', '{', '_', '=', '%']), "{name}: {line}");
        assert!(!["..", "-faro", "line ", "glimpse"].iter().any(|sign| line.contains(sign)), "{name}: {line}");
    }
}

#[test]
fn a_miss_is_owned_in_plain_words_and_the_author_can_ask_why() {
    let arguments = ["perform", "carry-on", "--set", "least=15"];
    let ran = elmsley_with_input(&arguments, "15\n");
    assert!(ran.code == 1 && ran.out.contains("I have missed."), "{ran:?}");
    assert_no_program_text("a miss", &ran.out);
    assert!(elmsley_with_input(&[&arguments[..], &["--trace"]].concat(), "15\n").out.contains("failed on line"));
}

#[test]
fn answers_can_be_taken_back() {
    let program = "let a = choose 1..3; repeat 9 { cut choose 1..5 }; let b = choose 1..3; say \"{a} and {b}\"";
    let out = elmsley_with_input(&["perform", program], "undo\n1\nthese\nundo\nundo\n2\nthese\n3\n").out;
    assert!(out.contains("There is no answer to take back.") && out.contains("“2 and 3”"), "{out}");
}

#[test]
fn a_bad_answer_is_asked_again_and_the_end_of_input_is_no_error() {
    let ran = elmsley_with_input(&["perform", "twenty-one"], b"4\n\nleft\n\xff\x00\nany\n2\r\n");
    assert_eq!((ran.code, ran.out.matches("Please answer 1 to 3.").count(), ran.err.as_str()), (0, 5, ""));
    assert_eq!(ran.out.matches("Which pile").count(), 2);
}

#[test]
fn the_turned_card_is_entered_and_found() {
    let ran = elmsley_with_input(&["perform", "out-of-body"], "rest\n2\n5\n");
    assert!(ran.code == 0 && ran.out.contains("row 2, column 5."), "{ran:?}");
}

#[test]
fn backs_show_no_face_and_a_spectator_sees_into_their_own_hand() {
    let program = "secret pile hand; spectator { deal 2 to hand; deal face up to hand }; deal face up; cut choose 1..2";
    let out = elmsley(&["perform", program]).out;
    assert_eq!(out.matches(['♥', '♣', '♦', '♠']).count(), 2, "{out}");
    assert!(out.contains("3♥") && out.contains("4♥"), "{out}");
}

#[test]
fn red_suits_are_red_unless_colour_is_refused() {
    let arguments = ["perform", "deck = [AH, AS]; flip"];
    let coloured = finish(command(&arguments).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), "").out;
    assert!(coloured.contains("\u{1b}[31m A♥\u{1b}[0m│ A♠│"), "{coloured:?}");
    assert!(!elmsley(&arguments).out.contains('\u{1b}'));
}

#[test]
fn an_endless_program_is_stopped() {
    assert_eq!(elmsley(&["perform", "while true { cut 1 }", "--time-limit", "5"]).code, 3);
}
