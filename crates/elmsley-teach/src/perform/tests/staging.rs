//! What the spectator is shown and told, and when.

use super::*;

impl Show {
    /// Each pile with a card in it: `-` is a back, and `*` is a mark.
    fn table(&self) -> Vec<String> {
        let Picture { view, marked } = self.performance.picture(None);
        let card = |card: &crate::view::SeenCard| {
            let face = card.face.map_or("-".into(), |face| face.to_string());
            format!(" {}{face}", if marked.contains(&card.id) { "*" } else { "" })
        };
        let piles = view.groups.iter().flat_map(|group| &group.piles).filter(|pile| !pile.cards.is_empty());
        piles.map(|pile| format!("{}:{}", pile.name, pile.cards.iter().map(card).collect::<String>())).collect()
    }

    fn words(cue: &CueKind) -> Option<&str> {
        match cue {
            CueKind::Say { text } | CueKind::Open { text } | CueKind::End { text, .. } => Some(text),
            CueKind::Move { told, .. } | CueKind::Think { told, .. } | CueKind::Claim { told, .. } => Some(told),
            CueKind::Reveal { told, .. } => told.as_deref(),
            _ => None,
        }
    }

    fn heard(&self) -> Vec<&str> {
        self.cues.iter().filter_map(Show::words).filter(|words| !words.is_empty()).collect()
    }

    fn held_back(&self) -> Vec<&str> {
        self.waits.iter().map(|&index| Show::words(&self.cues[index]).unwrap_or("a reveal")).collect()
    }
}

#[test]
fn a_finale_shows_what_was_claimed_and_keeps_its_effect() {
    let finales = [
        ("claim deck[2].value == 2", "deck: - *2 - - - -"),
        ("let c = deck[1]; cut 1; claim position(c, deck) == 6", "deck: 2 3 4 5 6 *1"),
        ("flip deck[1..2]; claim [c.value for c in deck if c.up] == [1, 2]", "deck: 1 2 - - - -"),
        ("let odd = deck[6]; flip deck[1..5]; claim count(c.up == odd.up for c in deck) == 1", "deck: 1 2 3 4 5 *-"),
        ("flip deck[3]", "deck: - - 3 - - -"),
        ("show deck[5]; claim deck[1].value == 1", "deck: - - - - *5 -"),
        ("show deck[5]; cut 1; claim true", "deck: - - - - - -"),
        ("show [deck[5..6], [deck[2], deck[1]]]; claim true", "deck: - -; group 1: 5 6; group 2: 2 1"),
        ("for k in 1..3 { claim deck[k].value + deck[-k].value == 7 }", "group 1: 1 6; group 2: 2 5; group 3: 3 4"),
    ];
    for (text, table) in finales {
        assert_eq!(Show::of(&format!("deck = numbered(6); {text}")).table().join("; "), table, "{text}");
    }
}

#[test]
fn patter_marks_a_card_that_it_names_only_if_that_is_in_sight() {
    let named =
        |moves| Show::of(&format!("deck = [AS, 2H]; {moves}; say \"The {{deck[2].name}}.\"; claim true")).table();
    assert_eq!([named("flip deck"), named("flip deck[1]")], [["deck: AS *2H"], ["deck: AS -"]]);
}

#[test]
fn a_secret_pile_is_in_the_sight_of_the_spectator_alone() {
    let show = Show::of("deck = numbered(4); secret pile p; deal to p; deal face up to p; claim true");
    assert_eq!(show.table(), ["deck: - -", "pile A: 2 -"]);
    assert_eq!(show.performance.view().cards().count(), 2);
}

#[test]
fn the_method_is_not_told() {
    let show = Show::of("glimpse deck[-1]; bottom deal; second deal 2; faro in; faro out; claim size(table) == 4");
    let (dealt, mixed) =
        (["A card is dealt onto the table.", "2 cards are dealt onto the table."], "The cards are shuffled.");
    assert_eq!(show.heard(), [dealt[0], dealt[1], mixed, mixed, "I have missed: it has not worked this time."]);
    let show = Show::of("secret n = choose 1..2; claim determines(n + 1, n)");
    assert_eq!(show.heard(), ["Think of a number from 1 to 2. Keep it to yourself.", "The trick worked."]);
    let show = Show::of("say \"Think of an odd digit.\"; secret n = choose [1, 3, 5, 7, 9]");
    assert_eq!(show.heard()[1], "Keep it to yourself.");
}

#[test]
fn a_list_in_patter_is_spoken() {
    assert_eq!(Show::of("say \"See {deck[1..3]}.\"").heard()[0], "See AH, 2H and 3H.");
}

#[test]
fn a_pile_goes_by_its_name_only_if_the_patter_does() {
    let text =
        "pile force, by_reds; piles stack[2]; deal 4 to force, by_reds, stack; say \"One by the reds.\"; claim true";
    assert_eq!(Show::of(text).table()[1..], ["pile A: -", "by the reds: -", "pile 1: -", "pile 2: -"]);
}

#[test]
fn a_question_with_no_patter_is_put_in_plain_words() {
    let questions = [
        ("cut choose 1..9", "How many cards shall be cut?"),
        ("flip deck[choose 1..9]", "Which card do you choose?"),
        ("secret n = choose 1..9; let a = ask n % 2 == 1", "Is your number odd?"),
        ("secret n = choose 1..9; let a = ask (n + 1) * 2 > 7", "Is (your number plus 1) times 2 more than 7?"),
        ("secret pile p; secret c = choose deck; let a = ask c.suit", "What is the suit of your card?"),
        (
            "piles row[2]; secret c = choose deck; deal all to row; let a = ask position(c, row)",
            "Which pile is your card in?",
        ),
        (
            "secret c = choose deck; let a = ask c.value > 9 or c.suit in [clubs, hearts] and not c.up",
            "Is it true that the value of your card is more than 9 or (the suit of your card is among clubs and hearts \
             and your card is not face up)?",
        ),
        ("secret n = choose 1..9; let a = ask n in 2..5", "Is your number from 2 to 5?"),
        (
            "shuffle; let a = ask letters(deck[-1].name)",
            "What is the number of letters in the name of card 1 from the bottom of the deck?",
        ),
        (
            "secret pile hand; deal 5 to hand; let a = ask count(c.colour == red for c in hand)",
            "What is the number of cards in your hand where the colour of that card is red?",
        ),
        (
            "shuffle; let a = ask sum(c.value for c in deck[1..3] if c.suit != clubs)",
            "What is the total of the value of that card, over each card in cards 1 to 3 of the deck where the suit of \
             that card is other than clubs?",
        ),
        (
            "secret pile hand; deal 2 to hand; let a = ask any(c.up for c in hand)",
            "Is it true that for some card in your hand, that card is face up?",
        ),
        (
            "secret pile hand; deal 2 to hand; let a = ask [c.suit for c in hand]",
            "What is the suit of that card, for each card in your hand?",
        ),
        ("secret n = choose 1..9; claim n == 3", "Am I right?"),
    ];
    for (text, question) in questions {
        assert_eq!(Show::of(text).request().question, question);
    }
}

#[test]
fn a_loop_is_offered_with_its_own_patter_each_time() {
    let asked = |show: &Show| format!("{} {}", show.request().prompt.as_deref().unwrap_or(""), show.request().question);
    let show = Show::of("say \"Mix.\"; repeat any { say \"Cut?\"; cut choose 1..2; say \"Good.\" }");
    assert_eq!(asked(&show), "Mix. Would you like to?");
    assert_eq!(asked(&show.reply(Need::Again, "y").reply(Need::Choice, "1")), "Mix. Once more?");
}

#[test]
fn new_patter_and_each_spelt_word_are_waited_for() {
    let show = Show::of("say \"Count.\"; say \"Done?\"; repeat 3 { cut 1; say \"Cut.\" }; claim true");
    assert_eq!(show.held_back(), ["Done?", "The cards are cut.", "The cards are cut."]);
    let show = Show::of(
        "param word = \"by\"; secret c = deck[1]; spectator { spell c.rank }; spell \"of\"; spell word; claim true",
    );
    let words = Vec::from_iter(show.held_back().iter().map(|told| told.split('.').next().unwrap()));
    assert_eq!(words, ["A-C-E", "O-F", "B-Y"]);
}

#[test]
fn a_prediction_stays_sealed_until_the_claim_and_a_miss_opens_it_too() {
    let show = Show::of("predict \"Three.\"; let k = choose 1..3; claim k == 3 as \"I knew it\"");
    assert!(show.heard().is_empty() && show.cues.iter().any(|cue| matches!(cue, CueKind::Seal)));
    let hit = show.clone().reply(Need::Choice, "3");
    assert_eq!((hit.heard(), hit.held_back()), (vec!["Three.", "I knew it", "The trick worked."], vec!["Three."]));
    assert_eq!(show.reply(Need::Choice, "1").heard(), ["Three.", "I have missed. I had hoped to say: “I knew it”."]);
}

#[test]
fn a_loop_of_choices_goes_to_chance_and_the_next_choice_does_not() {
    let mut show = Show::of("repeat 2 { repeat 3 { say \"Take one.\"; put choose deck on table } }; cut choose 1..9");
    assert!(show.request().is_one_of_many);
    show.performance.leave_loop_to_chance(&Budget::untimed());
    let show = show.run_on();
    assert_eq!((show.table()[1].as_str(), show.request().is_one_of_many), ("table: - - - - - -", false));
    assert_eq!(show.heard().iter().filter(|&&words| words == "Take one.").count(), 1);
}

#[test]
fn a_weighted_option_is_offered_once() {
    let show = Show::of("let k = choose [1, 2] by [3, 1]; claim k == 2");
    assert_eq!(show.request().options.summary(), "1 or 2");
    assert_eq!(show.reply(Need::Choice, "2").outcome(), Outcome::Works);
}

#[test]
fn the_decisions_are_those_of_the_run_that_was_performed() {
    let show = Show::of(&format!("let k = choose 5..9; {GUESS}")).reply(Need::Choice, "6").reply(Need::Answer, "n");
    assert_eq!(show.clone().reply(Need::Answer, "1").performance.decisions().unwrap(), [1, 2].map(Answer::Choose));
    assert_eq!(show.reply(Need::Answer, "7").performance.decisions(), None);
}
