//! What the performer sees and does in a single run, written from the definition of fair play.

use elmsley_lang::syntax::tree::StatementKind;

use super::scope::{Meaning, Scope};
use super::value::Value;
use super::world::World;
use super::{Interpreter, NoAnswer, Runs};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    Sees(String),
    Does(String),
}

#[derive(Default)]
pub(crate) struct Diary {
    pub lines: Vec<Line>,
    /// How many things that the performer has no part in are under way: secrets, questions, claims and such blocks.
    pub(super) asides: u32,
    secret_piles: Vec<bool>,
    secret_variables: Vec<bool>,
}

/// Does nothing unless a diary is kept, and the performer has a part in what is going on.
pub(super) fn write(diary: &mut Option<Diary>, line: impl FnOnce() -> Line) {
    if let Some(diary) = diary.as_mut().filter(|diary| diary.asides == 0) {
        diary.lines.push(line());
    }
}

pub(super) fn step_aside(diary: &mut Option<Diary>, by: i32) {
    diary.iter_mut().for_each(|diary| diary.asides = diary.asides.wrapping_add_signed(by));
}

/// To point at a card is not to read it.
pub(super) fn unread(value: &Value) -> String {
    match value {
        Value::Card(..) => "a card".into(),
        Value::List(items) => format!("{:?}", Vec::from_iter(items.iter().map(unread))),
        _ => format!("{value:?}"),
    }
}

/// Where each physical card in a value lies.
pub(super) fn places(value: &Value, world: &World) -> Vec<Option<(usize, usize)>> {
    match value {
        &Value::Card(id, _) => vec![world.find(id)],
        Value::List(items) => items.iter().flat_map(|item| places(item, world)).collect(),
        _ => Vec::new(),
    }
}

impl<'t> Interpreter<'t> {
    pub(super) fn statement(
        &mut self,
        kind: &'t StatementKind,
        scope: &mut Scope<'t>,
        runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        let (Some(diary), [(before, _)]) = (&mut self.decider.diary, &runs[..]) else {
            return self.obey(kind, scope, runs);
        };
        diary.secret_piles.resize(before.piles.len(), false);
        diary.secret_variables.resize(before.variables.len(), false);
        let is_secret =
            matches!(kind, StatementKind::Let { is_secret: true, .. } | StatementKind::Piles { is_secret: true, .. });
        let is_aside = match kind {
            StatementKind::Assign { name, .. } => {
                scope.meanings(&name.text).find_map(|meaning| match meaning {
                    Meaning::Variable(place) => Some(diary.secret_variables[*place]),
                    _ => None,
                }) == Some(true)
            }
            StatementKind::Spectator(_) | StatementKind::Inverse(_) => true,
            StatementKind::Assume(_) | StatementKind::Claim(..) | StatementKind::Report(..) => true,
            _ => is_secret,
        };
        step_aside(&mut self.decider.diary, is_aside.into());
        let runs = self.obey(kind, scope, runs)?;
        step_aside(&mut self.decider.diary, -i32::from(is_aside));
        if let (Some(diary), [(after, _)]) = (&mut self.decider.diary, &runs[..]) {
            diary.secret_piles.resize(after.piles.len(), is_secret);
            diary.secret_variables.resize(after.variables.len(), is_secret);
            let open = after.piles.iter().zip(&diary.secret_piles).filter(|(_, is_secret)| !**is_secret);
            let table = open.map(|(pile, _)| Vec::from_iter(pile.iter().map(|card| card.is_up.then_some(card.face))));
            let table = Vec::from_iter(table);
            write(&mut self.decider.diary, || Line::Sees(format!("{table:?}")));
        }
        Ok(runs)
    }
}
