//! Statements, and the ones that speak about the trick: `say`, `assume`, `claim` and `report`.

use elmsley_core::source::Diagnostic;

use super::operators::Comparison;
use super::scope::Meaning;
use super::{Checked, Checker, Context};
use crate::checked::{Actor, Block, Claim, ClaimPart, Exhibits, Expr, ExprKind, Statement, StatementKind, Type};
use crate::syntax::tree::{self as syntax, ExprKind as Phrase, Operator, StatementKind as Written};

impl<'t> Checker<'t> {
    /// Adds those that are right to `block`, and reports the rest.
    pub(super) fn statements(&mut self, statements: &'t [syntax::Statement], block: &mut Block) {
        let (outer, open_watches) = (self.span, self.found.open_watches.len());
        for statement in statements {
            if self.found.errors.are_enough() {
                break;
            }
            self.span = statement.span;
            match self.nested(statement.span, |this| this.statement(&statement.kind, block)) {
                Ok(()) => self.observe_after(statement, block),
                Err(fault) => self.report(fault),
            }
        }
        self.span = outer;
        self.found.open_watches.truncate(open_watches);
    }

    pub(super) fn add(&mut self, statement: Checked<StatementKind>, block: &mut Block) {
        let Ok(kind) = self.recover(statement) else { return };
        let actor = match kind {
            StatementKind::Spectator(_) => Actor::Spectator,
            StatementKind::Assume(_) | StatementKind::Claim(_) | StatementKind::Report { .. } => Actor::Nobody,
            StatementKind::Determines(_) | StatementKind::Observe(_) => Actor::Nobody,
            _ => self.actor(),
        };
        block.push(Statement::new(kind, self.span, actor));
    }

    fn statement(&mut self, written: &'t Written, block: &mut Block) -> Checked<()> {
        let kind = match written {
            Written::Title(text) => {
                self.require_top_level("`trick`")?;
                self.found.title = Some(self.constant_text(text, "a title")?);
                return Ok(());
            }
            Written::Param(name, value) => return self.param(name, value),
            Written::Piles { piles, is_secret } => {
                piles.iter().for_each(|(name, form)| self.pile(name, form, *is_secret, block));
                return Ok(());
            }
            Written::Function(definition) => {
                self.scope.bind(&definition.name.text, Meaning::Function(definition, self.scope.capture()));
                return Ok(());
            }
            Written::DefineMove(definition) => {
                self.scope.bind(&definition.name.text, Meaning::Move(definition, self.scope.capture()));
                return self.require_top_level("`move`");
            }
            Written::Let { name, value, is_secret } => self.declare(name, value, *is_secret).map(StatementKind::Let),
            Written::Assign { name, path, value } => self.assign(name, path, value),
            Written::CallMove(name, arguments) => self.call_move(name, arguments),
            Written::If { branches, otherwise } => self.branches(branches, otherwise),
            Written::While(test, body) => {
                self.governed(test, &Type::Bool, body).map(|(test, body)| StatementKind::While(test, body))
            }
            Written::Repeat(count, body) => {
                self.governed(count, &Type::Int, body).map(|(count, body)| StatementKind::Repeat(count, body))
            }
            Written::RepeatAny(body) => self.repeat_any(body),
            Written::For(name, list, body) => self.for_loop(name, list, body),
            Written::With(pile, body) => self.with(pile, body),
            Written::Spectator(body) => Ok(self.spectator(body)),
            Written::Inverse(body) => Ok(self.inverse(body)),
            Written::Say(text) => {
                self.refuse_in_inverse("`say`").and_then(|()| self.parts(text)).map(StatementKind::Say)
            }
            Written::Assume(test) => {
                self.about_the_trick("`assume`", |this| this.typed(test, &Type::Bool).map(StatementKind::Assume))
            }
            Written::Claim(condition, label) => self.about_the_trick("`claim`", |this| this.claim(condition, label)),
            Written::Report(value, label) => self.about_the_trick("`report`", |this| this.report_of(value, label)),
            Written::Predict(text) => self.predict(text),
            Written::Show(cards) => return self.show(cards, block),
            Written::Glimpse(cards) => self.glimpse(cards),
            Written::Watch(value, label) => return self.watch(value, label),
            Written::Hole(hole) => self.moves_hole(hole),
            Written::Move(a_move) => self.built_in_move(a_move).map(|a_move| StatementKind::Move(a_move.into())),
        };
        let is_step = !matches!(kind, Ok(StatementKind::Move(_) | StatementKind::Let(_) | StatementKind::Call { .. }));
        self.found.steps += usize::from(is_step);
        self.add(kind, block);
        Ok(())
    }

    pub(super) fn require_top_level(&self, what: &str) -> Checked<()> {
        if self.context.is_top_level {
            return Ok(());
        }
        let error = Diagnostic::at(self.span, format!("{what} cannot stand inside a block"));
        Err(error.hint("move it out of the `{ }`").into())
    }

    /// These statements are not the performer's doing, so they may see secrets.
    fn about_the_trick<T>(&mut self, what: &str, inside: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.refuse_in_inverse(what)?;
        self.within(Context { may_use_secrets: true, ..self.context }, inside)
    }

    fn claim(&mut self, condition: &'t syntax::Expr, label: &'t Option<syntax::Text>) -> Checked<StatementKind> {
        self.refuse_claim_after_determines()?;
        let label = label.as_ref().map_or(Ok(Vec::new()), |label| self.parts(label))?;
        if let Some(arguments) = self.as_determines(condition) {
            return self.determines(label, arguments, condition.span);
        }
        let mut parts = Vec::new();
        self.claim_parts(condition, &mut parts)?;
        Ok(StatementKind::Claim(Claim { label, condition: condition.span, parts }))
    }

    fn claim_parts(&mut self, written: &'t syntax::Expr, parts: &mut Vec<ClaimPart>) -> Checked<()> {
        let written = written.bare();
        let (condition, exhibits) = match &*written.kind {
            Phrase::Binary(Operator::And, first, second) => {
                return self.claim_parts(first, parts).and_then(|()| self.claim_parts(second, parts));
            }
            Phrase::Binary(operator, left, right) if operator.is_comparison() => {
                let Comparison { function, operands, sides } = self.comparison(*operator, left, right, written.span)?;
                (self.step(ExprKind::Apply(function, operands), Type::Bool, written.span), Exhibits::Arguments(sides))
            }
            _ => {
                let (condition, mut names) = (self.typed(written, &Type::Bool)?, Vec::new());
                self.names_in(written, &mut names);
                (condition, Exhibits::Names(names))
            }
        };
        parts.push(ClaimPart { condition, exhibits });
        Ok(())
    }

    /// The names that a claim mentions outside comprehensions, whose values may explain its failure.
    fn names_in(&self, expression: &syntax::Expr, found: &mut Vec<Expr>) {
        match &*expression.kind {
            Phrase::Name(name) => {
                found.extend(self.scope.named(&name.text).map(|(_, named)| Expr { span: name.span, ..named.value }));
            }
            Phrase::Group(inner) | Phrase::Not(inner) | Phrase::Negate(inner) | Phrase::Field(inner, _) => {
                self.names_in(inner, found);
            }
            Phrase::Binary(_, left, right) | Phrase::Index(left, right) => {
                [left, right].into_iter().for_each(|side| self.names_in(side, found));
            }
            Phrase::Call(_, items) | Phrase::List(items) => items.iter().for_each(|item| self.names_in(item, found)),
            _ => {}
        }
    }

    fn report_of(&mut self, value: &'t syntax::Expr, label: &'t syntax::Text) -> Checked<StatementKind> {
        self.require_top_level("`report`")?;
        let text = self.constant_text(label, "a report's label")?;
        if !self.found.report_labels.insert(text.clone()) {
            return Err(Diagnostic::at(label.span, "another report has this label").hint("give each its own").into());
        }
        let (value, report) = (self.value(value)?, self.found.reports.len() as u32);
        self.found.reports.push(text);
        self.found.first_report.get_or_insert(self.span);
        self.refuse_reports_without_odds().map(|()| StatementKind::Report { value, report })
    }

    pub(super) fn refuse_reports_without_odds(&self) -> Checked<()> {
        let (Some(report), Some(repeat)) = (self.found.first_report, self.found.first_free_repeat) else {
            return Ok(());
        };
        let message =
            format!("a report needs odds, and the `repeat any` on line {} has none", self.source.line(repeat));
        let hint = "let the spectator choose a count instead, as in `repeat choose 0..5 { … }`";
        Err(Diagnostic::at(report, message).hint(hint).into())
    }

    pub(super) fn constant_text(&mut self, text: &'t syntax::Text, what: &str) -> Checked<String> {
        let fixed = self.constant_value(|this| this.joined(text))?.map(|text| text.to_string());
        let varies = || Diagnostic::at(text.span, format!("{what} cannot change from run to run"));
        Ok(fixed.ok_or_else(|| varies().hint("only parameters and plain numbers can stand in its `{ }`"))?)
    }
}
