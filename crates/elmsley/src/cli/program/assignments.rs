//! `--set` and `--each`, and the values that a sweep gives to a parameter.

use std::ops::RangeInclusive;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use elmsley_core::text::{printable, visible_width};
use elmsley_lang::compile::setting_value;
use elmsley_lang::program::Value;

use crate::cli::error::{Error, tell};

#[derive(Args)]
struct Flags {
    /// Set a `param`; NAME=A..B gives a result for each value
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Give a result for each of these values of a `param`
    #[arg(long, value_name = "NAME=A,B,…")]
    each: Vec<String>,
}

/// In the order of the command line, which is that of a sweep's columns.
pub(super) struct Assignments(pub Vec<Assignment>);

pub(super) enum Assignment {
    Set(String),
    Each(String),
}

pub(super) enum Assigned {
    Fixed(Value),
    Swept(Values),
}

impl Args for Assignments {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

impl FromArgMatches for Assignments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Flags { set, each } = Flags::from_arg_matches(matches)?;
        let places = |flag| matches.indices_of(flag).into_iter().flatten();
        let mut all = Vec::from_iter(places("set").zip(set.into_iter().map(Assignment::Set)));
        all.extend(places("each").zip(each.into_iter().map(Assignment::Each)));
        all.sort_by_key(|&(place, _)| place);
        Ok(Assignments(all.into_iter().map(|(_, assignment)| assignment).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl Assignment {
    pub fn read(&self) -> Result<(&str, Assigned), Error> {
        let (text, flag, example) = match self {
            Assignment::Set(text) => (text, "--set", "cards=27"),
            Assignment::Each(text) => (text, "--each", "cards=21,27"),
        };
        let Some((name, value)) = text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) else {
            let hint = format!("write it as {flag} {example}");
            return Err(Error::with_hint(format!("`{flag} {text}` gives no value"), hint));
        };
        let items = items_of(value);
        if let Assignment::Each(_) = self {
            if items.contains(&"") {
                let hint = "put one comma between each two, and write an empty string as \"\"";
                return Err(Error::with_hint(format!("`--each {text}` has a value missing"), hint));
            }
            return Ok((name, Assigned::Swept(Values(items.into_iter().map(Item::read).collect::<Result<_, _>>()?))));
        }
        if items.len() > 1 {
            let advice = format!("for a result for each of its parts, write --each {name}={value}");
            tell(&printable(&format!("warning: --set takes `{value}` as one string; {advice}")));
        }
        Ok(match Item::read(value)? {
            Item::One(value) => (name, Assigned::Fixed(value)),
            range => (name, Assigned::Swept(Values(vec![range]))),
        })
    }
}

/// The parts between the commas that stand outside any brackets or quotes.
fn items_of(list: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
    let parts_items = |character| {
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = is_quoted,
            '"' => is_quoted = !is_quoted,
            '(' | '[' if !is_quoted => depth += 1,
            ')' | ']' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0 && !is_quoted
    };
    list.split(parts_items).map(str::trim).collect()
}

/// There is at least one.
pub(in crate::cli) struct Values(Vec<Item>);

enum Item {
    One(Value),
    Range(RangeInclusive<i64>),
}

impl Item {
    fn read(text: &str) -> Result<Item, Error> {
        match text.split_once("..").map(|(first, last)| (setting_value(first), setting_value(last))) {
            Some((Value::Int(first), Value::Int(last))) if first > last => {
                Err(Error::with_hint(format!("the range `{text}` is empty"), "put the smaller number first"))
            }
            Some((Value::Int(first), Value::Int(last))) => Ok(Item::Range(first..=last)),
            _ => Ok(Item::One(setting_value(text))),
        }
    }

    fn count(&self) -> u64 {
        match self {
            Item::One(_) => 1,
            Item::Range(range) => range.end().abs_diff(*range.start()).saturating_add(1),
        }
    }

    fn ends(&self) -> [Value; 2] {
        match self {
            Item::One(value) => [value.clone(), value.clone()],
            Item::Range(range) => [*range.start(), *range.end()].map(Value::Int),
        }
    }
}

impl Values {
    /// Or `u64::MAX`, if that is more.
    pub fn count(&self) -> u64 {
        self.0.iter().map(Item::count).fold(0, u64::saturating_add)
    }

    /// `index` is less than the count.
    pub fn get(&self, mut index: u64) -> Value {
        for item in &self.0 {
            match item {
                _ if index >= item.count() => index -= item.count(),
                Item::One(value) => return value.clone(),
                Item::Range(range) => return Value::Int(range.start().wrapping_add_unsigned(index)),
            }
        }
        unreachable!("the index is less than the count")
    }

    /// The first, if they are one range.
    pub fn start_of_range(&self) -> Option<i64> {
        if let [Item::Range(range)] = &self.0[..] { Some(*range.start()) } else { None }
    }

    pub(super) fn are_sizes(&self) -> bool {
        self.0.iter().flat_map(Item::ends).all(|end| matches!(end, Value::Int(1..)))
    }

    /// How many columns of a terminal the longest takes.
    pub fn width(&self) -> usize {
        let ends = self.0.iter().flat_map(Item::ends);
        ends.map(|end| visible_width(&printable(&end.to_string()))).max().unwrap_or(0)
    }
}
