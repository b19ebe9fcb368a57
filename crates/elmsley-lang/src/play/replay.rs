//! The replay file: the settings and decisions of one run. `docs/formats.md` describes it.

use elmsley_core::cards::Face;
use elmsley_core::source::Diagnostic;
use serde::{Deserialize, Serialize};

use super::{Answer, Player, Question, Trouble};
use crate::compile::{Settings, StartingDeck, setting_value};
use crate::program::Value;

const FORMAT: &str = "elmsley-replay";
const VERSION: u64 = 1;

#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub settings: Settings,
    pub answers: Vec<Answer>,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    /// Each value as it would be typed after `--set name=`.
    #[serde(default)]
    set: std::collections::BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    n: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    deck: Option<Vec<String>>,
    decisions: Vec<Decision>,
}

/// Options and positions count from 1, as they do in the language.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Decision {
    Choose(serde_json::Value),
    Again(bool),
    Shuffle(Vec<u32>),
    Riffle(String),
}

impl Replay {
    pub fn to_json(&self) -> serde_json::Value {
        let (n, deck) = match &self.settings.deck {
            Some(StartingDeck::Numbered(count)) => (Some(*count), None),
            Some(StartingDeck::Listed(faces)) => (None, Some(faces.iter().map(Face::to_string).collect())),
            None => (None, None),
        };
        let set = self.settings.params.iter().map(|(name, value)| (name.clone(), typed(value))).collect();
        let decisions = self.answers.iter().map(Decision::from).collect();
        serde_json::json!(File { format: FORMAT.into(), version: VERSION, set, n, deck, decisions })
    }

    /// The error is a sentence without its capital and full stop.
    pub fn parse(text: &str) -> Result<Replay, String> {
        let json: serde_json::Value = serde_json::from_str(text).map_err(|error| format!("it is not JSON: {error}"))?;
        if json["format"] != FORMAT {
            return Err("it is not a replay; make one with `prove --save` or `run --save`".into());
        }
        if json["version"] != VERSION {
            return Err(format!("it has version {}, and this release reads version {VERSION}", json["version"]));
        }
        let file: File = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let deck = match file.deck {
            Some(cards) => Some(StartingDeck::Listed(cards.iter().map(|card| face(card)).collect::<Result<_, _>>()?)),
            None => file.n.map(StartingDeck::Numbered),
        };
        let params = file.set.into_iter().map(|(name, value)| (name, setting_value(&value))).collect();
        let answer = |(index, decision): (usize, Decision)| {
            decision.answer().ok_or_else(|| format!("decision {} is not one that a run can make", index + 1))
        };
        let answers = file.decisions.into_iter().enumerate().map(answer).collect::<Result<_, _>>()?;
        Ok(Replay { settings: Settings { deck, params }, answers })
    }

    /// Hands out the decisions in turn, for [`play`](super::play).
    pub fn answering(&self) -> impl FnMut(&Player, Question) -> Result<Answer, Trouble> {
        let mut answers = self.answers.iter().cloned();
        move |player, question| {
            let error = |message| {
                let error = Diagnostic::at(player.program().spans[player.step()], message);
                error.hint("the replay was saved from another program, or with other settings").into()
            };
            match answers.next() {
                Some(answer) if question.accepts(&answer) => Ok(answer),
                Some(_) => Err(error("the replay's next decision does not fit this step")),
                None => Err(error("the replay has no decision left for this step")),
            }
        }
    }
}

/// The value as an expression that reads back the same.
fn typed(value: &Value) -> String {
    match value {
        Value::Text(text) => {
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "\\{").replace('\n', "\\n"))
        }
        Value::Face(face) if face.is_numbered() => format!("numbered({face})[-1]"),
        Value::List(items) => format!("[{}]", items.iter().map(typed).collect::<Vec<_>>().join(", ")),
        _ => value.to_string(),
    }
}

fn face(card: &str) -> Result<Face, String> {
    let numbered = || card.parse().ok().filter(|number| *number <= Face::MAX_NUMBER).map(Face::numbered);
    Face::from_literal(card).or_else(numbered).ok_or_else(|| format!("`{card}` in its deck is not a card"))
}

impl From<&Answer> for Decision {
    fn from(answer: &Answer) -> Decision {
        match answer {
            Answer::Choose(index) => Decision::Choose(elmsley_core::json::integer(i128::from(*index) + 1)),
            Answer::Again(again) => Decision::Again(*again),
            Answer::Shuffle(order) => Decision::Shuffle(order.iter().map(|index| index + 1).collect()),
            Answer::Riffle(from_upper) => {
                Decision::Riffle(from_upper.iter().map(|&upper| if upper { 'U' } else { 'L' }).collect())
            }
        }
    }
}

impl Decision {
    fn answer(self) -> Option<Answer> {
        Some(match self {
            Decision::Choose(number) => {
                Answer::Choose(number.as_u64().or_else(|| number.as_str()?.parse().ok())?.checked_sub(1)?)
            }
            Decision::Again(again) => Answer::Again(again),
            Decision::Shuffle(order) => Answer::Shuffle(order.iter().map(|k| k.checked_sub(1)).collect::<Option<_>>()?),
            Decision::Riffle(packets) => {
                let from_upper = packets.chars().map(|packet| "UL".contains(packet).then_some(packet == 'U'));
                Answer::Riffle(from_upper.collect::<Option<_>>()?)
            }
        })
    }
}
