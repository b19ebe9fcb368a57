//! The tricks that are built into the binary.

use elmsley_core::source::Source;

macro_rules! tricks {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../tricks/", $name, ".trick")))),*] };
}

/// Each name with its source, in the order in which they are listed.
const TRICKS: &[(&str, &str)] = tricks![
    "twenty-one",
    "gergonne",
    "key-card",
    "out-of-body",
    "remote-control",
    "carry-on",
    "lottery",
    "square-of-fortune",
    "baby-hummer",
    "hummer",
    "gilbreath",
    "gemini-twins",
    "nine-card-spelling",
    "low-down-deal",
    "birthday",
    "de-bruijn",
    "five-card",
    "binary-faro",
    "eight-faros",
    "stay-stack",
    "deal-and-duck",
    "turning-cards",
    "fast-fives",
    "kruskal",
    "thirty-seven",
];

#[cfg(any(feature = "cli", feature = "page", test))]
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    TRICKS.iter().map(|&(name, _)| name)
}

pub(crate) fn source(name: &str) -> Option<Source> {
    TRICKS.iter().find(|&&(known, _)| known == name).map(|&(name, text)| Source::new(name, text))
}

#[cfg(test)]
mod tests {
    use elmsley_core::budget::Budget;
    use elmsley_lang::compile::{Settings, compile};
    use elmsley_prove::{Fairness, fairness};

    #[test]
    fn every_trick_is_fair() {
        for name in super::names() {
            let program = compile(&super::source(name).unwrap(), &Settings::default()).unwrap();
            let found = fairness(&program, &Budget::untimed()).unwrap();
            assert!(matches!(found, Fairness::Fair), "{name}: {}", found.sentence(&program));
        }
    }
}
