//! What piles are called in front of a spectator. A name in a program may give the method away, so it is used only if
//! the patter says it too.

use elmsley_lang::checked::StatementKind;
use elmsley_lang::program::{Program, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::view::{Layout, View};

/// Patter may have these between the words of a name: `by_reds` is said in "lay it by the reds".
const ARTICLES: [&str; 5] = ["the", "a", "an", "my", "your"];

#[derive(Default)]
pub(super) struct Names {
    said: FxHashMap<String, String>,
    /// A letter for each name that is not said.
    letters: FxHashMap<String, String>,
}

impl Names {
    pub fn of(program: &Program) -> Self {
        let (mut names, words) = (Names::default(), patter_words(program));
        let mut seen = FxHashSet::default();
        for pile in program.piles.iter().filter(|pile| seen.insert(&pile.name)) {
            match as_said(&pile.name, &words) {
                Some(phrase) => names.said.insert(pile.name.clone(), phrase),
                None => names.letters.insert(pile.name.clone(), letter(names.letters.len())),
            };
        }
        names
    }

    pub fn rename(&self, view: &mut View) {
        let rows = view.groups.iter().filter(|group| group.layout != Layout::Single).count();
        for group in &mut view.groups {
            let declared = group.name.trim_end_matches('\'');
            let (said, letter) = (self.said.get(declared), self.letters.get(declared));
            let noun = if group.layout == Layout::Grid { "row" } else { "pile" };
            for (pile, number) in group.piles.iter_mut().zip(1..) {
                pile.name = match (group.layout, said, letter) {
                    (Layout::Single, Some(said), _) => said.clone(),
                    (Layout::Single, _, Some(letter)) => format!("pile {letter}"),
                    (Layout::Single, ..) => declared.into(),
                    (_, Some(said), _) if rows > 1 => format!("{said} {number}"),
                    (_, _, Some(letter)) if rows > 1 => format!("{noun} {letter}{number}"),
                    _ => format!("{noun} {number}"),
                };
            }
        }
    }
}

fn letter(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letter(index / 26 - 1)) }
}

fn patter_words(program: &Program) -> Vec<String> {
    let mut words = Vec::new();
    for outer in &program.tree.body {
        outer.walk(&mut |statement| {
            let StatementKind::Say(parts) = &statement.kind else { return };
            for part in parts {
                if let Some(Value::Text(text)) = part.as_constant() {
                    words.extend(text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase));
                }
            }
        });
    }
    words
}

fn as_said(name: &str, words: &[String]) -> Option<String> {
    let wanted: Vec<&str> = name.split('_').collect();
    let said_from = |start: usize| {
        let mut matched = 0;
        for (end, word) in words.iter().enumerate().skip(start) {
            if word == wanted[matched] {
                matched += 1;
            } else if matched == 0 || !ARTICLES.contains(&word.as_str()) {
                return None;
            }
            if matched == wanted.len() {
                return Some(words[start..=end].join(" "));
            }
        }
        None
    };
    // A name such as `a` would be said by accident.
    (0..words.len()).find_map(said_from).filter(|_| name.len() > 2)
}
