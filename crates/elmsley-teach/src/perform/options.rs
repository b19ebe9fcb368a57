//! What the spectator may reply, and how a reply is read.

use elmsley_core::cards::{Colour, Face, Suit};
use elmsley_core::text::grouped;
use elmsley_lang::program::{CardId, PileId, Value};
use elmsley_stacks::deck_file;
use serde::{Serialize, Serializer};

/// More options than this are summed up and not spelt out.
const MOST_NAMED: usize = 24;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Options {
    Listed {
        choices: Vec<Choice>,
    },
    Numbers {
        #[serde(serialize_with = "exactly")]
        first: i64,
        #[serde(serialize_with = "exactly")]
        last: i64,
    },
    /// Anything of the same form as `sample`. To list what fits would give the game away.
    Typed {
        form: String,
        #[serde(skip)]
        sample: Value,
    },
}

fn exactly<S: Serializer>(number: &i64, serializer: S) -> Result<S::Ok, S::Error> {
    elmsley_core::json::integer(*number).serialize(serializer)
}

#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    /// The reply that picks it.
    pub key: String,
    pub label: String,
    pub card: Option<CardId>,
    pub pile: Option<PileId>,
    #[serde(skip)]
    pub value: Value,
    /// Of the option that it stands for. A weighted choice has each option several times, and offers it once.
    #[serde(skip)]
    pub(super) index: u64,
}

impl Choice {
    /// For a value with no physical card or pile in it.
    pub(super) fn plain(value: Value) -> Self {
        let label = match value {
            Value::Bool(truth) => if truth { "yes" } else { "no" }.into(),
            _ => value.to_string(),
        };
        Choice { key: label.clone(), label, card: None, pile: None, value, index: 0 }
    }
}

/// A reply that has been understood.
pub(super) enum Reply {
    Option {
        index: u64,
        value: Value,
    },
    /// The parts of a typed value, without any nesting.
    Parts(Vec<Value>),
}

impl Reply {
    pub fn is(&self, value: &Value) -> bool {
        let same = |(typed, part): (&Value, &Value)| match (typed, part) {
            (Value::Text(typed), Value::Text(part)) => typed.to_lowercase() == part.trim().to_lowercase(),
            _ => typed == part,
        };
        match self {
            Reply::Option { value: picked, .. } => picked == value,
            Reply::Parts(typed) => {
                let parts = parts(value);
                typed.len() == parts.len() && typed.iter().zip(parts).all(same)
            }
        }
    }
}

fn parts(value: &Value) -> Vec<&Value> {
    if let Value::List(list) = value { list.iter().flat_map(parts).collect() } else { vec![value] }
}

impl Options {
    pub(super) fn yes_or_no() -> Self {
        Self::plain([Value::Bool(true), Value::Bool(false)])
    }

    fn plain(values: impl IntoIterator<Item = Value>) -> Self {
        let choice = |(value, index)| Choice { index, ..Choice::plain(value) };
        Options::Listed { choices: values.into_iter().zip(0..).map(choice).collect() }
    }

    /// Every answer of the same kind as these true ones, so that the spectator is free to lie.
    pub(super) fn like(answers: &[Value]) -> Self {
        let sample = answers.iter().max_by_key(|answer| answer.bulk()).cloned().unwrap_or(Value::Int(0));
        let kinds: Vec<Value> = match sample {
            _ if answers.iter().any(|answer| answer.kind() != sample.kind()) => Vec::new(),
            Value::Bool(_) => return Self::yes_or_no(),
            Value::Colour(_) => [Colour::Red, Colour::Black].map(|colour| Value::Colour(Some(colour))).into(),
            Value::Suit(_) => Suit::ALL.map(|suit| Value::Suit(Some(suit))).into(),
            _ => return Options::Typed { form: form_of(&sample), sample },
        };
        let others = answers.iter().filter(|answer| !kinds.contains(answer)).cloned().collect::<Vec<_>>();
        Self::plain(kinds.into_iter().chain(others))
    }

    /// What may be typed, in a few words: `1 to 3`, `yes or no`.
    pub fn summary(&self) -> String {
        let between = |first: i64, last: i64| match last.abs_diff(first) {
            0 => first.to_string(),
            1 => format!("{first} or {last}"),
            _ if last.max(first.saturating_abs()) < 100_000 => format!("{first} to {last}"),
            _ => format!("{} to {}", grouped(first), grouped(last)),
        };
        let choices = match self {
            Options::Numbers { first, last } => return between(*first, *last),
            Options::Typed { form, .. } => return form.clone(),
            Options::Listed { choices } => choices,
        };
        let numbers: Option<Vec<i64>> = choices.iter().map(|choice| choice.key.parse().ok()).collect();
        let keys: Vec<&str> = choices.iter().take(MOST_NAMED).map(|choice| choice.key.as_str()).collect();
        match (numbers.as_deref(), &keys[..]) {
            (Some(all @ &[first, .., last]), _) if all.windows(2).all(|two| two[0].checked_add(1) == Some(two[1])) => {
                between(first, last)
            }
            _ if choices.len() > MOST_NAMED => format!("{} or any of the others", keys[..3].join(", ")),
            (_, [most @ .., last]) if !most.is_empty() => format!("{} or {last}", most.join(", ")),
            _ => keys.concat(),
        }
    }

    /// The reply that picks the option with this index.
    pub(super) fn key(&self, index: u64) -> Option<String> {
        match self {
            Options::Listed { choices } => {
                choices.iter().rfind(|choice| choice.index <= index).map(|choice| choice.key.clone())
            }
            Options::Numbers { first, .. } => Some(first.wrapping_add_unsigned(index).to_string()),
            Options::Typed { .. } => None,
        }
    }

    pub(super) fn read(&self, reply: &str) -> Option<Reply> {
        let reply = reply.trim();
        match self {
            Options::Numbers { first, last } => {
                let number = number(reply).filter(|number| (first..=last).contains(&number))?;
                Some(Reply::Option { index: number.abs_diff(*first), value: Value::Int(number) })
            }
            Options::Listed { choices } => {
                let Choice { index, value, .. } = &choices[find(choices, reply)?];
                Some(Reply::Option { index: *index, value: value.clone() })
            }
            Options::Typed { sample: sample @ Value::List(_), .. } => read_list(reply, sample).map(Reply::Parts),
            Options::Typed { sample, .. } => read_like(reply, sample).map(|value| Reply::Parts(vec![value])),
        }
    }
}

fn form_of(sample: &Value) -> String {
    let Value::List(_) = sample else {
        return if let Value::Text(_) = sample { "in words" } else { sample.kind() }.into();
    };
    let items = match parts(sample).first() {
        Some(Value::Colour(_)) => "red or black for each",
        Some(Value::Bool(_)) => "yes or no for each",
        Some(Value::Suit(_)) => "the suits",
        Some(Value::Face(_)) => "the cards",
        Some(Value::Int(_)) => "the numbers",
        Some(_) => "each one",
        None => return "a list, or none".into(),
    };
    format!("{items}, with commas between")
}

fn find(choices: &[Choice], reply: &str) -> Option<usize> {
    let lower = reply.to_lowercase();
    let named = |name: &str| {
        let by_key = choices.iter().position(|choice| choice.key.to_lowercase() == name);
        by_key.or_else(|| choices.iter().position(|choice| choice.label.to_lowercase() == name))
    };
    let by_start = || {
        let is_word = !lower.is_empty() && lower.chars().all(char::is_alphabetic);
        let starts =
            |choice: &&Choice| is_word && choice.key.len() > 2 && choice.key.to_lowercase().starts_with(&lower);
        let mut fitting = choices.iter().filter(starts);
        let first = fitting.next()?;
        fitting.all(|other| other.key == first.key).then(|| named(&first.key.to_lowercase()))?
    };
    choices
        .iter()
        .position(|choice| choice.key == reply)
        .or_else(|| named(&lower))
        .or_else(|| named(if truth(&lower)? { "yes" } else { "no" }))
        .or_else(|| named(&number(reply)?.to_string()))
        .or_else(by_start)
        .or_else(|| match faces(reply)?[..] {
            [face] => named(&face.to_string().to_lowercase()),
            _ => None,
        })
}

fn truth(word: &str) -> Option<bool> {
    match word {
        "y" | "yes" | "true" => Some(true),
        "n" | "no" | "false" => Some(false),
        _ => None,
    }
}

/// Commas are taken only where they group thousands, since `1,2` is more likely two numbers than twelve.
fn number(word: &str) -> Option<i64> {
    let number: i64 = word.replace([',', '_'], "").parse().ok()?;
    (!word.contains(',') || grouped(number) == word).then_some(number)
}

fn faces(text: &str) -> Option<Vec<Face>> {
    deck_file::read(text.as_bytes(), deck_file::Options::default()).ok().map(|listing| listing.faces())
}

fn read_like(word: &str, sample: &Value) -> Option<Value> {
    match sample {
        Value::Int(_) => number(word).map(Value::Int),
        Value::Text(_) => Some(Value::text(word)).filter(|_| !word.is_empty()),
        Value::Face(_) => faces(word).filter(|faces| faces.len() == 1).map(|faces| Value::Face(faces[0])),
        _ if word.eq_ignore_ascii_case("none") && matches!(sample, Value::Colour(_)) => Some(Value::Colour(None)),
        _ if word.eq_ignore_ascii_case("none") && matches!(sample, Value::Suit(_)) => Some(Value::Suit(None)),
        _ => match Options::like(std::slice::from_ref(sample)).read(word)? {
            Reply::Option { value, .. } => Some(value),
            Reply::Parts(_) => None,
        },
    }
}

fn read_list(reply: &str, sample: &Value) -> Option<Vec<Value>> {
    if reply == "[]" || reply.eq_ignore_ascii_case("none") {
        return Some(Vec::new());
    }
    let reply = reply.replace(['[', ']'], " ");
    let samples = parts(sample);
    let like = |index: usize| samples.get(index).or(samples.last()).copied();
    let read = |words: Vec<&str>| -> Option<Vec<Value>> {
        let words = words.into_iter().map(str::trim).filter(|word| !word.is_empty()).enumerate();
        let items =
            words.map(|(index, word)| like(index).map_or(Some(Value::text(word)), |like| read_like(word, like)));
        items.collect::<Option<Vec<_>>>().filter(|items| !items.is_empty())
    };
    let by_commas = || read(reply.split(',').collect()).filter(|_| reply.contains(',') || samples.len() == 1);
    // Colours and yes or no can be run together, as in `rrbrb`.
    let by_letters = || read(reply.split("").collect()).filter(|_| reply.chars().all(char::is_alphabetic));
    by_commas().or_else(|| read(reply.split([' ', ',']).collect())).or_else(by_letters)
}
