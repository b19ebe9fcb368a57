//! Expressions: names, literals, fields, strings and choices.

use elmsley_core::cards::{Colour, Face, Suit, stacks};
use elmsley_core::source::{Diagnostic, Span};
use elmsley_core::text::closest;

use super::scope::Meaning;
use super::{Checked, Checker, Context, Fault};
use crate::checked::{Expr, ExprKind, Type};
use crate::program::{DECK, Function, TABLE, Value};
use crate::reference;
use crate::syntax::tree::{self as syntax, ExprKind as Written};

impl<'t> Checker<'t> {
    /// A pile in the result is the pile itself.
    pub(super) fn expression(&mut self, expression: &'t syntax::Expr) -> Checked<Expr> {
        let span = expression.span;
        self.nested(span, |this| match &*expression.kind {
            Written::Number(number) => Ok(Expr::constant(Value::Int(*number), span)),
            Written::Truth(truth) => Ok(Expr::constant(Value::Bool(*truth), span)),
            Written::Card(face) => Ok(Expr::constant(Value::Face(*face), span)),
            Written::Text(text) => this.joined(text),
            Written::Name(name) => this.name(name),
            Written::Group(inner) => this.expression(inner),
            Written::List(items) => this.list(items, span),
            Written::Comprehension(comprehension) => this.collected(comprehension, span),
            Written::Negate(operand) => this.unary(Function::Negate, operand, Type::Int, span),
            Written::Not(operand) => this.unary(Function::Not, operand, Type::Bool, span),
            Written::Binary(operator, left, right) => this.binary(*operator, left, right, span),
            Written::If(condition, yes, no) => this.conditional(condition, yes, no, span),
            Written::Call(name, arguments) => this.call(name, arguments, span),
            Written::Index(list, position) => this.expression(list).and_then(|of| this.index(of, list, position, span)),
            Written::Field(card, field) => this.field(card, field, span),
            Written::Choose(options) => this.choice(options, span),
            Written::ChooseBy(options, weights) => this.weighted_choice(options, weights, span),
            Written::Ask(question) => this.question(question, span),
            Written::Hole(list) => this.value_hole(expression, list),
        })
    }

    /// A pile in the result has been read as the list of its cards.
    pub(super) fn value(&mut self, expression: &'t syntax::Expr) -> Checked<Expr> {
        self.expression(expression).map(|checked| self.read(checked))
    }

    pub(super) fn read(&mut self, expression: Expr) -> Expr {
        if !expression.ty.holds_piles() {
            return expression;
        }
        let (ty, span) = (expression.ty.read(), expression.span);
        self.step(ExprKind::Read(expression.into()), ty, span)
    }

    pub(super) fn typed(&mut self, expression: &'t syntax::Expr, wanted: &Type) -> Checked<Expr> {
        let checked = self.expression(expression)?;
        let described = if matches!(wanted, Type::List(_)) { checked.ty.read() } else { checked.ty.clone() };
        described.expect(wanted, expression.span)?;
        Ok(self.read(checked))
    }

    pub(super) fn unary(
        &mut self,
        function: Function,
        operand: &'t syntax::Expr,
        ty: Type,
        span: Span,
    ) -> Checked<Expr> {
        let operand = self.typed(operand, &ty)?;
        Ok(self.apply(function, vec![operand], ty, span))
    }

    fn name(&mut self, name: &syntax::Name) -> Checked<Expr> {
        let span = name.span;
        if let Some((_, named)) = self.scope.named(&name.text) {
            if named.is_secret && !self.context.may_use_secrets {
                let message = format!("`{}` is secret, so the performer cannot use it", name.text);
                let hint = "have the spectator do this in `spectator { … }`, or learn something with `ask`";
                return Err(Diagnostic::at(span, message).hint(hint).into());
            }
            return Ok(Expr { span, ..named.value });
        }
        let pile = match name.text.as_str() {
            word if self.scope.is_broken(word) => return Err(Fault::Echo),
            "deck" => Expr::constant(Value::Pile(DECK), span),
            "table" => Expr::constant(Value::Pile(TABLE), span),
            "it" => Expr { span, ..self.it() },
            word => return Ok(Expr::constant(built_in_constant(word).ok_or_else(|| self.unknown(name))?, span)),
        };
        self.found.deck.is_used = true;
        Ok(pile)
    }

    /// The pile that moves act on.
    pub(super) fn it(&self) -> Expr {
        let kind = self.context.it.map_or(ExprKind::Constant(Value::Pile(DECK)), ExprKind::Variable);
        Expr::new(kind, Type::Pile, self.span)
    }

    pub(super) fn unknown(&self, name: &syntax::Name) -> Diagnostic {
        let word = name.text.as_str();
        let is_variable = |meaning: &Meaning| matches!(meaning, Meaning::Value(_));
        let own = self.scope.visible().filter(|(_, meaning)| is_variable(meaning)).map(|&(name, _)| name);
        let built_in = ["deck", "table", "red", "black"].into_iter().chain(Suit::ALL.map(Suit::name));
        let built_in = built_in.chain(reference::RANKS.map(|(word, _)| word));
        let is_function = |_, meaning: &Meaning| matches!(meaning, Meaning::Function(..)).then_some(());
        let hint = if let Some(face) = Face::from_literal(&word.to_uppercase()) {
            Some(format!("cards are upper case: write `{face}`"))
        } else if reference::function_named(word).is_some() || self.scope.find(word, is_function).is_some() {
            Some(format!("it is a function, so call it with brackets: `{word}(…)`"))
        } else {
            let near = closest(word, own.chain(built_in).chain(stacks::NAMES).filter(|_| word.len() > 2));
            near.map(|meant| format!("did you mean `{meant}`?"))
        };
        Diagnostic::at(name.span, format!("nothing here is called `{word}`"))
            .hint(hint.unwrap_or_else(|| format!("declare it first, with `let {word} = …` or `pile {word}`")))
    }

    fn field(&mut self, card: &'t syntax::Expr, field: &syntax::Name, span: Span) -> Checked<Expr> {
        let (function, ty) = match field.text.as_str() {
            "value" => (Some(Function::ValueOf), Type::Int),
            "suit" => (Some(Function::SuitOf), Type::Suit),
            "colour" | "color" => (Some(Function::ColourOf), Type::Colour),
            "rank" => (Some(Function::RankOf), Type::Text),
            "name" => (Some(Function::NameOf), Type::Text),
            "mate" => (Some(Function::MateOf), Type::Card),
            "up" => (None, Type::Bool),
            word => {
                let hint = match closest(word, reference::FIELDS) {
                    _ if ["size", "length", "len"].contains(&word) => "`size(…)` tells how many there are".into(),
                    Some(meant) => format!("did you mean `.{meant}`?"),
                    None => "a card has `.value`, `.suit`, `.colour`, `.rank`, `.name`, `.mate` and `.up`".into(),
                };
                return Err(Diagnostic::at(field.span, format!("a card has no `.{word}`")).hint(hint).into());
            }
        };
        let card = self.typed(card, &Type::Card)?;
        if let Some(function) = function {
            return Ok(self.apply(function, vec![card], ty, span));
        }
        if let Some(face) = card.as_constant() {
            let error = Diagnostic::at(span, format!("`{face}` names a face, which lies neither up nor down"));
            return Err(error.hint(format!("find the card in a pile, as in `deck[position({face}, deck)].up`")).into());
        }
        Ok(self.step(ExprKind::IsUp(card.into()), ty, span))
    }

    /// The pieces of a string, not yet joined.
    pub(super) fn parts(&mut self, text: &'t syntax::Text) -> Checked<Vec<Expr>> {
        self.within(Context { forbids_choices: Some("a string"), ..self.context }, |this| {
            let part = |part: &'t syntax::TextPart| match part {
                syntax::TextPart::Words(words) => Ok(Expr::constant(Value::text(words), text.span)),
                syntax::TextPart::Value(expression) => this.value(expression),
            };
            text.parts.iter().map(part).collect()
        })
    }

    pub(super) fn joined(&mut self, text: &'t syntax::Text) -> Checked<Expr> {
        let parts = self.parts(text)?;
        Ok(self.apply(Function::Join, parts, Type::Text, text.span))
    }
}

fn built_in_constant(name: &str) -> Option<Value> {
    let suit = || Suit::ALL.into_iter().find(|suit| suit.name() == name).map(|suit| Value::Suit(Some(suit)));
    let colour = || [Colour::Red, Colour::Black].into_iter().find(|colour| colour.name() == name);
    let stack = || Value::list(stacks::named(name)?.into_iter().map(Value::Face)).ok();
    suit().or_else(|| colour().map(|colour| Value::Colour(Some(colour)))).or_else(stack).or_else(|| rank_named(name))
}

pub(super) fn rank_named(name: &str) -> Option<Value> {
    reference::RANKS.iter().find(|(word, _)| *word == name).map(|&(_, value)| Value::Int(value))
}
