//! What a survey sees after each step: where the named cards are, and the values of the watched expressions.

use elmsley_core::source::Diagnostic;

use super::scope::Meaning;
use super::{Checked, Checker, Context, Fault};
use crate::checked::{Block, Expr, StatementKind, Subject, Type, Watch};
use crate::program::Value;
use crate::syntax::tree::{self as syntax, PileForm, StatementKind as Written};

/// An expression to watch that is given from outside the program.
pub(super) struct Given<'t> {
    expression: &'t syntax::Expr,
    /// What is wrong with it, until some step comes at which nothing is.
    pub error: Option<Diagnostic>,
    has_made_sense: bool,
}

impl<'t> Given<'t> {
    pub fn new(expression: &'t syntax::Expr) -> Self {
        Given { expression, error: None, has_made_sense: false }
    }
}

impl<'t> Checker<'t> {
    pub(super) fn watch(&mut self, value: &'t syntax::Expr, label: &'t syntax::Text) -> Checked<()> {
        self.refuse_in_inverse("`watch`")?;
        let label = self.aside("a label", false, |this| this.constant_text(label, "a watch's label"))?;
        let (statement, checked) = (self.span, self.watched_value(value)?);
        if self.is_measured {
            return Ok(());
        }
        // A move that is called again goes on with the same watch.
        let watches = &mut self.found.watches;
        let known = watches.iter().position(|watch| watch.statement == statement && watch.label == label);
        self.found.open_watches.push((known.unwrap_or(watches.len()), checked));
        watches.extend(known.is_none().then_some(Watch { label, statement, expression: value.span }));
        Ok(())
    }

    /// A user's move counts as one step, like a built-in one, until it has a `watch` of its own.
    pub(super) fn observe_after(&mut self, statement: &'t syntax::Statement, block: &mut Block) {
        let Some(watches) = self.watches.as_ref().map(Vec::len) else { return };
        let is_step = match &statement.kind {
            Written::Move(_) | Written::CallMove(..) | Written::Inverse(_) | Written::RepeatAny(_) => true,
            Written::Assign { .. } | Written::Assume(_) | Written::Let { .. } => true,
            Written::Watch(..) => !self.is_measured,
            Written::If { .. } | Written::While(..) | Written::Repeat(..) | Written::For(..) => self.is_measured,
            Written::Claim(..) => self.is_measured,
            Written::Piles { piles, .. } => piles.iter().any(|(_, form)| matches!(form, PileForm::Filled(_))),
            _ => false,
        };
        let is_in_call = self.scope.is_in_call();
        let is_inside_a_step = is_in_call && self.found.open_watches.len() == self.context.outer_watches;
        if !is_step || is_inside_a_step || self.context.inverse_from.is_some() {
            return;
        }
        let mut subjects = vec![(Subject::Arrival, Expr::constant(Value::Int(0), self.span))];
        subjects.extend(self.named_cards());
        if !is_in_call {
            subjects.extend((0..watches).filter_map(|index| Some((Subject::Watch(index), self.watched(index)?))));
        }
        let written = self.found.open_watches.iter();
        subjects.extend(written.map(|(index, value)| (Subject::Watch(watches + index), value.clone())));
        self.found.steps += 2 * subjects.len();
        self.add(Ok(StatementKind::Observe(subjects)), block);
    }

    fn named_cards(&self) -> impl Iterator<Item = (Subject, Expr)> {
        self.scope.visible().filter_map(|(name, meaning)| match meaning {
            Meaning::Value(named) if named.value.ty == Type::Card => {
                let (binding, _) = self.scope.named(name)?;
                let is_hidden = !std::ptr::eq(self.scope.meaning(binding), meaning);
                (!is_hidden).then(|| (Subject::PlaceOf((*name).into()), named.value.clone()))
            }
            _ => None,
        })
    }

    /// Checks what sees everything and changes nothing. Unless it `is_kept`, the tree is as it would be without it.
    pub(super) fn aside<T>(&mut self, place: &'static str, is_kept: bool, check: impl FnOnce(&mut Self) -> T) -> T {
        let (was_used, had_numbered_cards) = (self.found.deck.is_used, self.found.has_numbered_cards);
        let checked =
            self.within(Context { may_use_secrets: true, forbids_choices: Some(place), ..self.context }, check);
        self.found.deck.is_used = was_used;
        if !is_kept {
            self.found.has_numbered_cards = had_numbered_cards;
        }
        checked
    }

    fn watched_value(&mut self, expression: &'t syntax::Expr) -> Checked<Expr> {
        self.aside("a watched expression", self.watches.is_some(), |this| this.value(expression))
    }

    fn watched(&mut self, index: usize) -> Option<Expr> {
        let checked = self.watched_value(self.watches.as_ref()?[index].expression);
        let watch = &mut self.watches.as_mut()?[index];
        watch.has_made_sense |= checked.is_ok() || self.is_measured;
        watch.error = match &checked {
            Err(Fault::Error(error) | Fault::Limit(error)) if !watch.has_made_sense => Some(error.clone()),
            _ => None,
        };
        checked.ok()
    }
}
