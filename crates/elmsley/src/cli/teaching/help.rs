//! The repl's `help`.

use std::io::Write;

use elmsley_core::budget::Budget;
use elmsley_core::text::closest;
use elmsley_lang::compile::StartingDeck;
use elmsley_lang::reference::{self, EXAMPLE_CARDS, Entry};
use elmsley_teach::session::Session;

use crate::cli::error::Error;
use crate::cli::output::{FAINT, Out, STRONG};
use crate::cli::piles;

/// Each command's name, what follows it, and its meaning.
pub(super) const COMMANDS: [(&str, &str, &str); 8] = [
    ("help", " [WORD]", "This page, or a move, a function or a statement with examples."),
    ("undo", " [N]", "Takes back the last entry, or the last N."),
    ("redo", "", "Puts back what was last taken back."),
    ("reset", "", "Takes back everything."),
    ("show", "", "Shows the piles."),
    ("list", "", "Shows the program so far."),
    ("save", " FILE", "Writes it as a .trick file. `save! FILE` replaces one that exists."),
    ("quit", "", "Leaves, as does Ctrl-D."),
];

pub(super) const STATEMENTS: [(&str, &str, &str); 18] = [
    ("deck", "deck = CARDS", "Sets the deck, before any move: `deck = mnemonica`, `deck = [AS, 2H, 3C]`."),
    ("let", "let x = E", "Names a value. `let worth(c) = E` defines a function."),
    ("secret", "secret x = E", "Names a value that the performer may not use."),
    ("pile", "pile a, b", "Declares empty piles."),
    ("piles", "piles row[3]", "Declares a row of empty piles."),
    ("move", "move name(a, b) { … }", "Defines a move of your own."),
    ("repeat", "repeat N { … }", "Does the block N times. `repeat any` leaves the number to the spectator."),
    ("for", "for x in LIST { … }", "Does the block for each item, or for each letter of a string."),
    ("while", "while E { … }", "Does the block for as long as E is true."),
    ("if", "if E { … } else { … }", "Does one block or the other."),
    ("with", "with PILE { … }", "Makes the moves in the block act on that pile."),
    (
        "choose",
        "choose LIST [by WEIGHTS]",
        "The spectator's free choice, with a whole weight for each item. Here the seed makes it.",
    ),
    ("ask", "ask E", "The spectator works out E and answers truthfully."),
    ("say", "say \"text\"", "Patter. It may hold `{expression}`."),
    ("claim", "claim E [as \"text\"]", "What the trick promises. A claim that is false here is not kept."),
    ("determines", "claim determines(SEEN, SECRET)", "What is seen always tells the secret. It is the last claim."),
    ("predict", "predict \"text\"", "Patter that a performance seals in an envelope until the next claim."),
    ("watch", "watch E as \"label\"", "Changes nothing. `elmsley explain` shows E at each step from here on."),
];

const CARD: (&str, &str) = (
    "c.value, c.suit, c.colour, c.rank, c.name, c.mate, c.up",
    "What can be asked of a card. Its mate is the face of the same value and colour. The values 1, 11, 12 and 13 are \
     also `ace`, `jack`, `queen` and `king`.",
);

pub(super) fn overview(out: &mut Out) -> Result<(), Error> {
    let intro = "Type a move, such as `faro out` or `cut 3`, or any other statement. An expression, such as \
                 `position(AS, deck)`, shows its value. Tab completes a word. Face-up cards are in [brackets].";
    out.hanging("", intro)?;
    writeln!(out)?;
    for (name, rest, meaning) in COMMANDS {
        out.hanging(&format!("  {STRONG}{:13}{STRONG:#}", format!("{name}{rest}")), meaning)?;
    }
    let names = |entries: &[Entry]| entries.iter().map(|entry| entry.name).collect::<Vec<_>>().join(" ");
    writeln!(out)?;
    out.hanging("Moves:      ", &names(reference::MOVES))?;
    out.hanging("Functions:  ", &names(reference::FUNCTIONS))?;
    Ok(out.hanging("Statements: ", &STATEMENTS.map(|statement| statement.0).join(" "))?)
}

pub(super) fn on(topic: &str, budget: &Budget, out: &mut Out) -> Result<(), Error> {
    let word = topic.split([' ', '(']).next().unwrap_or_default().to_lowercase();
    let word = if word == "by" { "choose" } else { word.trim_start_matches('.') };
    if reference::FIELDS.contains(&word) || reference::RANKS.iter().any(|rank| rank.0 == word) {
        return describe(CARD.0, CARD.1, out);
    }
    let (a_move, function) = (reference::move_named(word), reference::function_named(word));
    let statement = STATEMENTS.iter().find(|entry| entry.0 == word).map(|entry| (entry.1.to_string(), entry.2));
    let command =
        COMMANDS.iter().find(|entry| entry.0 == word).map(|entry| (format!("{}{}", entry.0, entry.1), entry.2));
    if let Some((form, meaning)) = statement.or(command) {
        return describe(&form, meaning, out);
    }
    if a_move.is_none() && function.is_none() {
        let known = reference::MOVES.iter().chain(reference::FUNCTIONS).map(|entry| entry.name);
        let meant = closest(word, known.chain(STATEMENTS.map(|statement| statement.0)));
        let hint = meant.map_or("`help` alone lists the words".into(), |meant| format!("did you mean `{meant}`?"));
        return Err(Error::with_hint(format!("there is no help on `{word}`"), hint));
    }
    if let Some(entry) = a_move {
        describe(entry.form, entry.meaning, out)?;
        writeln!(out, "  {FAINT}On cards 1 to {EXAMPLE_CARDS}:{FAINT:#}")?;
        for example in entry.examples {
            let Ok(mut session) = Session::new(Some(&StartingDeck::Numbered(EXAMPLE_CARDS)), 1, budget) else { break };
            if session.enter(example, budget).is_ok() {
                out.hanging("  ", example)?;
                piles::show(session.tabletop(), "      ", usize::MAX, out)?;
            }
        }
    }
    if let (Some(entry), Ok(session)) = (function, Session::new(None, 1, budget)) {
        describe(entry.form, entry.meaning, out)?;
        for example in entry.examples {
            if let Some(Ok(value)) = session.evaluate(example, budget) {
                out.hanging("  ", &format!("{example} is {value}"))?;
            }
        }
    }
    Ok(())
}

fn describe(form: &str, meaning: &str, out: &mut Out) -> Result<(), Error> {
    out.hanging("", &format!("{STRONG}{form}{STRONG:#}"))?;
    Ok(out.hanging("  ", meaning)?)
}
