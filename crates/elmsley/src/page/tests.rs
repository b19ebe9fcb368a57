use std::sync::LazyLock;
use std::time::Instant;

use serde_json::{Value as Json, json};

use crate::catalogue;

fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

fn send(ask: &str, details: Json, seconds: f64, file: &[u8]) -> Json {
    let request = json!({"ask": ask, "details": details, "seconds": seconds}).to_string();
    serde_json::from_str(&super::answer(&request, file, clock)).unwrap()
}

fn ask(ask: &str, details: Json) -> Json {
    let mut reply = send(ask, details, 600.0, &[]);
    assert_eq!(reply["errors"], Json::Null);
    reply["ok"].take()
}

fn refusal(ask: &str, details: Json) -> String {
    send(ask, details, 600.0, &[])["errors"][0]["message"].as_str().expect("a refusal").into()
}

fn trick(source: &str) -> Json {
    json!({"source": source, "set": {}, "deck": "", "seed": "1"})
}

fn catalogued(name: &str) -> Json {
    trick(catalogue::source(name).unwrap().text())
}

fn items(list: &Json) -> &[Json] {
    list.as_array().expect("a list")
}

fn pile<'j>(view: &'j Json, name: &Json) -> &'j [Json] {
    let mut piles = items(&view["groups"]).iter().flat_map(|group| items(&group["piles"]));
    items(&piles.find(|pile| pile["name"] == *name).expect("the pile")["cards"])
}

#[test]
fn a_malformed_request_is_refused() {
    assert!(super::answer("{", &[], clock).starts_with("{\"errors\""));
    assert!(refusal("levitate", json!({})).contains("`levitate`"));
    assert!(refusal("prove", json!({})).contains("`trick`"));
}

#[test]
fn the_whole_catalogue_has_titles_and_summaries() {
    let about = ask("about", json!({}));
    assert_eq!(items(&about["catalogue"]).len(), catalogue::names().count());
    assert!(items(&about["catalogue"]).iter().all(|entry| entry["title"] != "" && entry["summary"] != ""));
    assert_eq!(about["card_names"]["10H"], "ten of hearts");
}

#[test]
fn an_error_is_placed_in_utf16_units() {
    let source = "say \"🂡\"\ncut nothing";
    let problem = &ask("inspect", trick(source))["problems"][0];
    let [from, to] = [0, 1].map(|end| problem["range"][end].as_u64().unwrap() as usize);
    assert_eq!(String::from_utf16_lossy(&Vec::from_iter(source.encode_utf16())[from..to]), "nothing");
    assert_eq!(problem["line"], 2);
}

#[test]
fn a_setting_whose_param_has_gone_is_passed_over() {
    let mut trick = trick("param kept = 1\nparam flag = true");
    trick["set"] = json!({"kept": "5", "gone": "2"});
    let params =
        json!([{"name": "kept", "kind": "number", "value": "5"}, {"name": "flag", "kind": "truth", "value": "true"}]);
    assert_eq!(ask("inspect", trick)["settings"], json!({"params": params, "takes_deck": true}));
    assert_eq!(ask("inspect", catalogued("twenty-one"))["settings"]["takes_deck"], false);
}

#[test]
fn a_counterexample_plays_to_its_failure() {
    let mut trick = catalogued("twenty-one");
    trick["set"] = json!({"rounds": "2"});
    let proof = ask("prove", json!({"trick": trick}));
    assert_eq!(proof["probability"], "3/7");
    let run = ask("run", json!({"trick": trick, "replay": proof["counterexample"]["replay"].to_string(), "watch": ""}));
    let last = items(&run["frames"]).last().unwrap();
    assert_eq!((&last["kind"], &last["line"]), (&json!("fails"), &proof["counterexample"]["line"]));
}

#[test]
fn the_card_of_any_run_lies_at_a_place_that_the_survey_marks() {
    let source = "deck = numbered(9)\npile aside\nmove mix() { faro out; cut 2 }\nshuffle\nlet card = deck[2]\n\
        flip card\nfor k in 1..3 { mix; repeat k { duck choose 1..2 }; let twice = 2 * k }\n\
        repeat any { cut 3 }\nif choose [true, false] { deal 4 to aside }\nclaim true";
    let survey = ask("survey", json!({"trick": trick(source), "watch": ""}));
    let mut checked = 0;
    for seed in 0..20 {
        let mut trick = trick(source);
        trick["seed"] = seed.to_string().into();
        let run = ask("run", json!({"trick": trick, "watch": ""}));
        let plain = ask("run", json!({"trick": trick}));
        let ending = |run: &Json| items(&run["frames"]).last().map(|last| (last["view"].clone(), last["text"].clone()));
        assert_eq!(ending(&run), ending(&plain));
        // From the `flip` on, the card is the only one that is face up.
        for frame in items(&run["frames"]).iter().filter(|frame| frame["line"].as_u64() >= Some(6)) {
            let Some(step) = frame["step"].as_str() else { continue };
            let is_there = |place: &Json| {
                let card = pile(&frame["view"], &place[0]).get(place[1].as_u64().unwrap() as usize - 1);
                card.is_some_and(|card| card["is_up"] == true)
            };
            assert!(items(&survey["steps"][step][0]["places"]).iter().any(is_there), "{frame}");
            checked += 1;
        }
    }
    assert!(checked > 200);
}

#[test]
fn a_performance_goes_on_from_where_the_page_has_got_to() {
    let trick = trick("deck = [AS, 2H]\nsay \"Pick.\"\nput choose deck on table\nflip table");
    let perform = |replies: &[&str], seen| ask("perform", json!({"trick": trick, "replies": replies, "seen": seen}));
    let cues =
        |scenes: &Json| Vec::from_iter(items(scenes).iter().map(|scene| scene["cue"].as_str().unwrap().to_owned()));
    assert_eq!(cues(&perform(&[], 0)), ["move", "say", "request"]);
    assert_eq!(cues(&perform(&["9"], 2)), ["refused"]);
    let rest = perform(&["2"], 2);
    assert_eq!(cues(&rest), ["move", "move", "reveal", "end"]);
    assert_eq!([0, 1].map(|at| &pile(&rest[at]["view"], &json!("table"))[0]["face"]), [&Json::Null, &json!("2H")]);
}

#[test]
fn a_touched_card_stands_for_its_row_and_column_a_cut_or_its_name() {
    let touches = |last_lines: &str| {
        let source =
            format!("deck = numbered(6)\npiles grid[2]\nfor p in grid {{ put deck[1..3] on p }}\n{last_lines}");
        // A clock that stands still, since the search gives up on a slow machine.
        let request =
            json!({"ask": "perform", "seconds": 1, "details": {"trick": trick(&source), "replies": [], "seen": 0}});
        let reply: Json = serde_json::from_str(&super::answer(&request.to_string(), &[], || 0.0)).unwrap();
        items(&reply["ok"]).last().unwrap()["touches"].clone()
    };
    let found = touches("let r = choose 1..2\nsay \"And?\"\nlet k = choose 1..3\nflip grid[r][k]");
    assert_eq!(
        (items(&found).len(), &found[3]),
        (6, &json!({"card": 3, "pile": null, "replies": ["2", "1"], "skips": 1}))
    );
    assert_eq!(touches("let r = choose 1..2\nlet k = choose 1..3\nflip grid[r][1]"), json!([]));
    let cut = |card: usize| json!({"card": card, "pile": null, "replies": [(card + 1).to_string()], "skips": 0});
    let cuts = json!([cut(0), cut(1)]);
    assert_eq!(touches("with grid[1] { cut choose 0..3 }"), cuts);
    assert_eq!(touches("with grid[1] { deal choose 1..2 }"), cuts);
    let pile = json!([{"card": null, "pile": 3, "replies": ["2"], "skips": 0}]);
    assert_eq!(touches("say \"Which pile?\"\nlet k = choose [2]"), pile);
    assert_eq!(touches("let k = choose 1..3\nwith grid[1] { cut 2 }"), json!([]));
    let named = |card: usize| json!({"card": card, "pile": null, "replies": [(card + 1).to_string()], "skips": 0});
    let hand = "secret pile hand\nput grid[2][1..2] on hand\nsecret low = sorted(hand)[1]\nlet c = ask low";
    assert_eq!(touches(hand), json!([named(3), named(4)]));
}

#[test]
fn long_and_large_runs_are_cut_down_or_refused() {
    let run = ask("run", json!({"trick": trick("deck = numbered(3)\nrepeat 5000 { cut 1 }\nclaim false")}));
    let last = items(&run["frames"]).last().unwrap();
    assert!(last["kind"] == "fails" && last["text"].as_str().unwrap().contains("3,001 later steps"), "{last}");
    let large = trick("deck = numbered(1001)");
    assert!(refusal("run", json!({"trick": large})).contains("room for 1,000"));
    assert!(refusal("perform", json!({"trick": large, "replies": [], "seen": 0})).contains("room for 1,000"));
}

#[test]
fn work_stops_at_the_time_limit() {
    let endless = trick("let n = 0\nwhile n >= -n { n = n + 1 }\nclaim true");
    assert_eq!(send("prove", json!({"trick": endless}), 0.05, &[])["ok"]["verdict"], "unknown");
    let reply = send("perform", json!({"trick": endless, "replies": [], "seen": 0}), 0.05, &[]);
    assert!(reply["errors"][0]["message"].as_str().unwrap().contains("time limit"));
}

#[test]
fn the_rounds_of_a_shuffle_end_where_they_began() {
    let mut faro = trick("faro out");
    faro["deck"] = "52".into();
    let decks = &ask("order", faro.clone())["decks"];
    assert_eq!((items(decks).len(), &decks[8], &decks[1][1]["face"]), (9, &decks[0], &json!("27")));
    faro["deck"] = "0".into();
    assert_eq!(refusal("order", faro), "A deck needs at least one card.");
}

#[test]
fn a_stack_can_be_wanted_in_several_piles() {
    let trick = trick("pile a, b\ndeal 2 to a, b");
    let stack = ask("stack", json!({"trick": trick, "want": "b = KS\n\na = QD"}));
    assert_eq!((&items(&stack["deck"])[..2], &stack["set"]), (&[json!("QD"), json!("KS")][..], &json!([1, 2])));
}

#[test]
fn a_deck_is_written_as_it_was_read() {
    for cards in ["AS 10H JOKER", "3 1 2"] {
        let read = |cards: &Json| ask("deck", json!({"cards": cards, "letters": "english"}))["cards"].take();
        let deck = read(&json!(cards));
        assert_eq!(read(&ask("deck_file", json!({"cards": deck.to_string(), "format": "csv"}))["text"]), deck);
    }
}

#[test]
fn the_labs_refuse_what_is_out_of_range() {
    assert!(refusal("turning", json!({"cards": 0, "passes": 1})).contains("from 1 to 200"));
    assert!(refusal("marrakech", json!({"person_starts": true, "claims": [5, 5]})).contains("taken"));
    assert!(
        refusal("square", json!({"size": 4, "total": 99, "in_cards": true, "seed": "1"})).contains("cannot force 99")
    );
    let in_cards = |size| refusal("square", json!({"size": size, "total": 9, "in_cards": true, "seed": "1"}));
    assert!(in_cards(6).contains("between 30 and 54") && in_cards(7).contains("size must be from 1 to 6"));
    assert!(refusal("scan", json!({"angles": 0, "is_test_head": true})).contains("angles"));
    assert!(!refusal("scan", json!({"angles": 1})).is_empty());
}

#[test]
fn a_saved_trick_opens_with_its_settings_deck_and_seed() {
    let trick = json!({"source": "param k = 1\nclaim k == 2", "set": {"k": "2"}, "deck": "mnemonica", "seed": "7"});
    let file = ask("save_trick", trick.clone());
    assert_eq!(send("open_trick", json!({}), 1.0, file.as_str().unwrap().as_bytes())["ok"], trick);
}

#[test]
fn counted_work_never_reads_the_real_clock() {
    let tangled = trick("shuffle; let n = 0; for c in deck { n = (n * 31 + c.value) % 1000003 }; claim n % 2 == 0");
    for (ask, details) in [("prove", json!({"trick": tangled})), ("handout", tangled)] {
        let request = json!({"ask": ask, "details": details, "seconds": 1, "readings_per_second": 100}).to_string();
        let [first, second] = [(); 2].map(|()| super::answer(&request, &[], || panic!("the clock was read")));
        assert!(first.starts_with("{\"ok\"") && first == second, "{first}\n{second}");
    }
}

#[test]
fn an_error_is_placed_in_its_own_field() {
    let place = |ask: &str, details: Json| {
        let error = send(ask, details, 600.0, &[])["errors"][0].take();
        (error["source"].as_str().unwrap_or_default().to_owned(), error["line"].as_u64())
    };
    let dealing = trick("piles hands[2]; deal 4 to hands");
    let route = |using: &str, from: &str| json!({"deck": "", "using": using, "goal": {"from": from, "to": "2"}});
    for (ask, details, field, line) in [
        ("prove", json!({"trick": {"source": "claim true", "deck": "AS\n2S ZZ"}}), "<deck>", Some(2)),
        ("run", json!({"trick": {"source": "cut 1", "seed": "x"}}), "<seed>", None),
        ("stack", json!({"trick": dealing, "want": "hands[1] = AS\n\nhands[2] = KS ZZ"}), "<want>", Some(3)),
        ("stack", json!({"trick": dealing, "want": "hands[1] =\nAS\nKS ZZ"}), "<want>", Some(3)),
        ("route", route("faro out,\nfaro up", "1"), "<using>", None),
        ("route", route("faro out", "top"), "<from>", None),
        ("survey", json!({"trick": trick("cut 1\ncut 2"), "watch": "deck[1] + 1"}), "<watch>", None),
        ("survey", json!({"trick": trick("cut 1\ncut 1 / size(table)"), "watch": "1"}), "<program>", Some(2)),
    ] {
        assert_eq!(place(ask, details), (field.into(), line));
    }
}
