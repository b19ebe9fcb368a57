mod staging;

use super::*;

#[derive(Clone)]
struct Show {
    performance: Performance,
    cues: Vec<CueKind>,
    /// The indices of the cues that wait.
    waits: Vec<usize>,
}

impl Show {
    fn of(text: &str) -> Show {
        let performance = Performance::new(&Source::new("test", text), &Settings::default(), 1).unwrap().recorded();
        Show { performance, waits: Vec::new(), cues: Vec::new() }.run_on()
    }

    /// Goes on to the next request or the end.
    fn run_on(mut self) -> Show {
        loop {
            let cue = self.performance.next(&Budget::untimed()).unwrap();
            self.waits.extend(cue.waits.then_some(self.cues.len()));
            self.cues.push(cue.kind);
            if matches!(self.cues.last(), Some(CueKind::Request(_) | CueKind::End { .. })) {
                return self;
            }
        }
    }

    #[track_caller]
    fn request(&self) -> &Request {
        let Some(CueKind::Request(request)) = self.cues.last() else { panic!("no request: {:?}", self.cues) };
        request
    }

    #[track_caller]
    fn reply(mut self, need: Need, text: &str) -> Show {
        assert_eq!(self.request().need, need);
        self.performance.reply(text, &Budget::untimed()).unwrap();
        self.run_on()
    }

    #[track_caller]
    fn outcome(&self) -> Outcome {
        let Some(&CueKind::End { outcome, .. }) = self.cues.last() else { panic!("no end: {:?}", self.cues) };
        outcome
    }

    /// The faces that the latest peek uncovered.
    fn peeked(&self) -> Vec<String> {
        let faces = self.cues.iter().rev().find_map(|cue| match cue {
            CueKind::Peek { view, .. } => Some(view.cards().filter_map(|card| card.face).map(|face| face.to_string())),
            _ => None,
        });
        faces.map_or(Vec::new(), Iterator::collect)
    }
}

const GUESS: &str = "secret n = choose 0..3; let odd = ask n % 2 == 1; let high = ask n / 2
    claim n == 2 * high + (if odd then 1 else 0)";

#[test]
fn a_number_thought_of_is_found_from_the_answers() {
    assert_eq!(Show::of(GUESS).reply(Need::Answer, "y").reply(Need::Answer, "1").outcome(), Outcome::Works);
    assert_eq!(Show::of(GUESS).reply(Need::Answer, "y").reply(Need::Answer, "2").outcome(), Outcome::NoFit);
}

#[test]
fn only_the_secret_that_moves_cards_is_entered() {
    let show = Show::of("secret card = choose deck; secret k = choose 1..5; spectator { cut k }; claim card in deck");
    assert_eq!(show.request().question, "Secret 2: which number is it?");
    assert_eq!(show.performance.view().cards().next().unwrap().id, 0);
    let show = show.reply(Need::Secret, "3");
    assert_eq!((show.outcome(), show.performance.view().cards().next().unwrap().id), (Outcome::Works, 3));
}

#[test]
fn a_secret_is_entered_late_if_it_matters_late() {
    let show = Show::of("secret k = choose 1..4; let odd = ask k % 2 == 1; spectator { say \"{k}\" }");
    let show = show.reply(Need::Answer, "no");
    assert_eq!(show.clone().reply(Need::Secret, "3").outcome(), Outcome::NoFit);
    assert!(show.reply(Need::Secret, "4").cues.iter().any(|cue| matches!(cue, CueKind::Say { text } if text == "4")));
}

#[test]
fn a_thought_may_depend_on_an_earlier_one() {
    let show = Show::of("secret a = choose 1..3; secret b = choose 1..a; claim (ask a + b) <= 6");
    assert_eq!(show.reply(Need::Answer, "6").outcome(), Outcome::Works);
}

#[test]
fn a_claim_in_doubt_is_put_to_the_spectator() {
    let guess = || Show::of("secret n = choose 1..9; claim n == 7");
    assert_eq!(guess().reply(Need::Verdict, "yes").outcome(), Outcome::Works);
    assert_eq!(guess().reply(Need::Verdict, "no").outcome(), Outcome::Fails);
}

#[test]
fn a_huge_range_is_offered_as_numbers() {
    let show = Show::of("secret n = choose 1..9_000_000_000_000; claim n == 1_000_000");
    assert!(matches!(show.request().options, Options::Numbers { first: 1, last: 9_000_000_000_000 }));
    assert_eq!(show.reply(Need::Secret, "1,000,000").outcome(), Outcome::Works);
}

#[test]
fn the_spectator_sees_what_the_audience_does_not() {
    assert_eq!(Show::of("secret card = deck[-1]; cut 1").peeked(), ["AS"]);
    assert_eq!(
        Show::of("piles row[2]; deal 2 to row; let n = ask sum(c.value for p in row for c in p)").peeked(),
        ["AH", "2H"]
    );
    let show = Show::of("secret pile hand; spectator { deal 2 face up to hand }; let c = ask [c.colour for c in hand]");
    assert_eq!(show.peeked(), ["2H", "AH"]);
    assert_eq!(show.performance.view().cards().map(|card| card.face).collect::<Vec<_>>(), [None; 50]);
    assert_eq!(show.reply(Need::Answer, "rr").outcome(), Outcome::Works);
}

#[test]
fn options_point_at_cards_and_piles_without_naming_a_hidden_face() {
    let choices = |text: &str| match Show::of(text).request().options.clone() {
        Options::Listed { choices } => choices,
        other => panic!("{other:?}"),
    };
    let blind = &choices("let c = choose deck")[4];
    assert_eq!((blind.key.as_str(), blind.label.as_str(), blind.card), ("5", "card 5", Some(4)));
    assert_eq!(choices("cut 1; put deck[choose 1..9] on table")[0].card, Some(1));
    assert_eq!(
        choices("piles row[2]; secret c = deck[1]; deal 4 to row; let k = ask position(c, row)")[1].pile,
        Some(3)
    );
}

#[test]
fn a_bad_reply_changes_nothing() {
    let mut show = Show::of("let k = choose 1..6; assume k != 2; claim k == 3");
    for bad in ["", "0", "7", "three", "1,2", "2"] {
        assert!(show.performance.reply(bad, &Budget::untimed()).is_err(), "{bad}");
    }
    assert_eq!(show.reply(Need::Choice, " 3 ").outcome(), Outcome::Works);
}

#[test]
fn a_seed_gives_the_cards_that_it_gives_to_a_run() {
    let text = "shuffle; secret c = choose deck; cut choose 1..9; repeat any { riffle }; shuffle deck[1..9]; flip";
    let mut show = Show::of(text);
    while let Some(reply) = show.performance.any_reply() {
        let need = show.request().need;
        show = show.reply(need, &reply);
    }
    let (program, mut random) = (show.performance.program.clone(), Random::new(1));
    let answer = |_: &Player, question: Question| Ok(question.at_random(&mut random));
    let run = elmsley_lang::play::play::<Trouble>(&program, &Budget::untimed(), answer, |_, _| Ok(())).unwrap();
    assert_eq!(show.performance.view(), Seating::of(&program).view(&run.tabletop, Eyes::Audience));
}
