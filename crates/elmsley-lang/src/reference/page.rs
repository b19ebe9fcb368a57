//! Writes `docs/moves.md` from the table, by running each example.

use std::fmt::Write;

use elmsley_core::budget::Budget;
use elmsley_core::random::Random;
use elmsley_core::source::Source;

use super::{EXAMPLE_CARDS, Entry, FUNCTIONS, MOVES};
use crate::compile::{Settings, StartingDeck, compile};
use crate::play::{BeatKind, Player, Question, Tabletop, Trouble, play};

const INTRODUCTION: &str = "# Moves and functions

<!-- Made from crates/elmsley-lang/src/reference. Rewrite it with: ELMSLEY_REWRITE=1 cargo test --lib reference -->

Tools disagree on the names of moves, so go by the examples. Each starts from the cards `1 2 3 4 5 6 7`, top first and
face down, and can be tried with `elmsley run 'EXAMPLE' -n 7 --seed 1`. A card in [brackets] lies face up.

A move acts on `it`, which is `deck` unless a `with` block says otherwise. `CARDS` is a pile, one card `p[3]`, a block
`p[2..5]`, a name that holds a card, wherever that now lies, or a face such as `AS`. A run fails if no card has that
face, and two are an error. If `CARDS` is left out, it is all of `it`. A move's expressions are worked out before any
card moves. [The language](language.md) has the rest.
";

/// The piles at the end, and the last thing said.
fn played(text: &str, deck: Option<StartingDeck>) -> (Tabletop, String) {
    let program = compile(&Source::new("example", text), &Settings { deck, params: Vec::new() }).unwrap();
    let (mut random, mut said) = (Random::new(1), String::new());
    let answer = |_: &Player, question: Question| Ok::<_, Trouble>(question.at_random(&mut random));
    let run = play(&program, &Budget::untimed(), answer, |_, beat| {
        if beat.kind == BeatKind::Say {
            said = beat.text;
        }
        Ok(())
    })
    .unwrap();
    assert_eq!(run.failure, None, "{text}");
    (run.tabletop, said)
}

fn move_section(entry: &Entry) -> String {
    let mut section = format!("\n### `{}`\n\n{}\n\n| Example | Result |\n|---|---|\n", entry.form, entry.meaning);
    for example in entry.examples {
        let (tabletop, _) = played(example, Some(StartingDeck::Numbered(EXAMPLE_CARDS)));
        let piles = tabletop.piles.iter().filter(|pile| !pile.cards.is_empty());
        let piles: Vec<String> = piles.map(|pile| format!("{} `{}`", pile.name, pile.line())).collect();
        writeln!(section, "| `{example}` | {} |", piles.join(", ")).unwrap();
    }
    section
}

fn function_row(entry: &Entry) -> String {
    let worked = |example| format!("`{example}` is `{}`", played(&format!("say \"{{{example}}}\""), None).1);
    let examples: Vec<String> = entry.examples.iter().map(worked).collect();
    format!("| `{}` | {} | {} |\n", entry.form.replace(" | ", "`, `"), entry.meaning, examples.join("; "))
}

#[test]
fn the_reference_page_is_current() {
    let moves: String = MOVES.iter().map(move_section).collect();
    let functions: String = FUNCTIONS.iter().map(function_row).collect();
    let page = format!(
        "{INTRODUCTION}\n## Moves\n{moves}\n## Functions\n\nIn these examples `deck` is in new-deck order.\n\n\
         | Function | Meaning | Example |\n|---|---|---|\n{functions}"
    );
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    if std::env::var_os("ELMSLEY_REWRITE").is_some() {
        std::fs::write(docs.join("moves.md"), &page).unwrap();
    }
    // A packaged crate has no manual.
    if docs.is_dir() {
        let current = std::fs::read_to_string(docs.join("moves.md")).unwrap().replace("\r\n", "\n");
        assert!(current == page, "docs/moves.md is stale; its third line says how to rewrite it");
    }
}
