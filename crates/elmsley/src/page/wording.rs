//! The engines' words, made fit for a page.

use crate::service::Notice;

/// The engines' messages come without a capital or a full stop.
pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    let stop = if words.ends_with(['.', '?', '!']) { "" } else { "." };
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(stop.chars()).collect()
}

pub(super) fn for_the_page(notices: Vec<Notice>) -> Vec<Notice> {
    let reworded = |notice: Notice| Notice {
        message: sentence(&notice.message),
        hint: notice.hint.as_deref().and_then(without_commands),
        ..notice
    };
    notices.into_iter().map(reworded).collect()
}

/// Advice for the command line, by a part of it, and what does the same in the page.
const EQUIVALENTS: [(&str, &str); 7] = [
    ("`elmsley invent`", "its solutions are listed under “Change it”"),
    ("leave out -n", "leave the deck's field empty"),
    ("--letters", "for that, press the button under the field"),
    ("--pick", "the buttons under the field are the ways to read it"),
    ("--deck", "the deck's field gives another deck"),
    ("-n sets", "the deck's field sets the size of the deck"),
    ("`elmsley prove`", "or press “Write a trick” under Tricks, where it can be proved"),
];

/// The page has no command line, so advice that names a flag or a command is reworded, or else left out.
fn without_commands(hint: &str) -> Option<String> {
    let reworded = |advice: &str| {
        if let Some((opening, example)) = advice.split_once("--want ") {
            return Some(format!("{opening}`{}`", example.trim_matches('"')));
        }
        let equivalent = EQUIVALENTS.iter().find(|(part, _)| advice.contains(part));
        let names_command = [" --", "`--", " -n ", "`elmsley "].iter().any(|sign| format!(" {advice}").contains(sign));
        equivalent.map(|&(_, words)| words).or((!names_command).then_some(advice)).map(String::from)
    };
    let advice = Vec::from_iter(hint.split("; ").filter_map(reworded));
    (!advice.is_empty()).then(|| advice.join("; "))
}
