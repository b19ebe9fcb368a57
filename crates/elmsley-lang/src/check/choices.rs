//! What the spectator decides and tells: `choose`, a free `cut`, and `ask`.

use elmsley_core::source::{Diagnostic, Span};

use super::{Checked, Checker, Context};
use crate::checked::{Binding, Clause, Comprehension, Expr, ExprKind, Sequence, Type};
use crate::program::{Function, Halt, Value};
use crate::syntax::tree::{self as syntax, ExprKind as Written, Name, TextPart};

impl<'t> Checker<'t> {
    pub(super) fn allow_choice(&self, word: &str, span: Span) -> Checked<()> {
        let Some(place) = self.context.forbids_choices else { return Ok(()) };
        let error = Diagnostic::at(span, format!("`{word}` cannot stand in {place}"));
        Err(error.hint("do it on an earlier line, and give the result a name with `let` if it has one").into())
    }

    fn choice_among(&mut self, among: Sequence, ty: Type, span: Span) -> Expr {
        self.step(ExprKind::Choose { among: among.into(), is_secret: self.context.hides_choices }, ty, span)
    }

    pub(super) fn choice(&mut self, options: &'t syntax::Expr, span: Span) -> Checked<Expr> {
        self.allow_choice("choose", span)?;
        let (among, ty) = self.sequence(options)?;
        Ok(self.choice_among(among, ty, span))
    }

    /// `choose 1..size(it) - 1`.
    pub(super) fn free_cut(&mut self) -> Checked<Expr> {
        self.refuse_in_inverse("a `cut` with no number")?;
        let (span, first) = (self.span, Expr::constant(Value::Int(1), self.span));
        let size = self.step(ExprKind::PileSize(self.it().into()), Type::Int, span);
        let last = self.apply(Function::Subtract, vec![size, first.clone()], Type::Int, span);
        Ok(self.choice_among(Sequence::Numbers { first, last, span }, Type::Int, span))
    }

    /// A plain choice from a list that has each item as many times as its weight says.
    pub(super) fn weighted_choice(
        &mut self,
        options: &'t syntax::Expr,
        weights: &'t syntax::Expr,
        span: Span,
    ) -> Checked<Expr> {
        self.allow_choice("choose", span)?;
        let items = self.expression(options)?;
        let items = if items.ty == Type::Pile { self.read(items) } else { items };
        let (ty, weights) = (items.ty.item(options.span)?, self.typed(weights, &Type::list(Type::Int))?);
        if let (Some(size), Some(given)) = (known_size(&items), known_size(&weights)) {
            let stand_in = Value::list(vec![Value::Int(0); given]).unwrap_or(Value::Int(0));
            let known = weights.as_constant().unwrap_or(&stand_in);
            if let Err(Halt::Error(mistake)) = Function::Tickets.apply(&[&Value::Int(size as i64), known]) {
                return Err(mistake.at(weights.span).into());
            }
        }
        let repeated = self.repeated(items, weights, ty.clone());
        Ok(self.choice_among(Sequence::Items(repeated), ty, span))
    }

    /// `[items[k] for k in tickets]`, where `items` is worked out once.
    fn repeated(&mut self, items: Expr, weights: Expr, ty: Type) -> Expr {
        let (span, variable, ticket) = (weights.span, self.new_variable("", false), self.new_variable("", false));
        let list = Expr::new(ExprKind::Variable(variable), items.ty.clone(), items.span);
        let size = self.step(ExprKind::Apply(Function::Size, vec![list.clone()]), Type::Int, span);
        let tickets = self.step(ExprKind::Apply(Function::Tickets, vec![size, weights]), Type::list(Type::Int), span);
        let position = Expr::new(ExprKind::Variable(ticket), Type::Int, span);
        let item = self.apply(Function::Item { from_bottom: false }, vec![list, position], ty.clone(), span);
        let clauses = vec![Clause { variable: ticket, over: Sequence::Items(tickets), filter: None }];
        let repeated = self.step(ExprKind::Collect(Comprehension { clauses, item }.into()), Type::list(ty), span);
        self.after(vec![Binding { variable, value: items }], repeated, span)
    }

    pub(super) fn question(&mut self, question: &'t syntax::Expr, span: Span) -> Checked<Expr> {
        self.allow_choice("ask", span)?;
        if let Some(name) = self.secret_given_away(question) {
            let warning = Diagnostic::at(span, format!("this asks for the secret `{}` outright", name.text))
                .hint("from here on the performer knows it, so finding it proves nothing");
            self.warn(warning);
        }
        let answer = self.within(Context { may_use_secrets: true, ..self.context }, |this| this.value(question))?;
        let ty = answer.ty.clone();
        Ok(self.step(ExprKind::Ask(answer.into(), question.span), ty, span))
    }

    /// A secret that the answer holds whole, however it is wrapped.
    fn secret_given_away(&self, question: &'t syntax::Expr) -> Option<&'t Name> {
        match &*question.bare().kind {
            Written::Name(name) => self.scope.named(&name.text).filter(|(_, named)| named.is_secret).map(|_| name),
            Written::Field(card, field) if ["name", "mate"].contains(&field.text.as_str()) => {
                self.secret_given_away(card)
            }
            Written::List(items) => items.iter().find_map(|item| self.secret_given_away(item)),
            Written::Text(text) => text.parts.iter().find_map(|part| match part {
                TextPart::Value(value) => self.secret_given_away(value),
                TextPart::Words(_) => None,
            }),
            Written::Index(list, position) => match (&*list.bare().kind, &*position.bare().kind) {
                (Written::List(items), _) if items.len() == 1 => self.secret_given_away(&items[0]),
                (Written::List(items), &Written::Number(position)) => {
                    self.secret_given_away(items.get(Function::index(position, false, items.len())?)?)
                }
                _ => None,
            },
            _ => None,
        }
    }
}

fn known_size(list: &Expr) -> Option<usize> {
    match &list.kind {
        ExprKind::Apply(Function::ListOf, items) => Some(items.len()),
        _ => list.as_constant()?.as_list().ok().map(<[Value]>::len),
    }
}
