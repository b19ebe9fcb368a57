//! Calls: of built-in functions, and of the user's functions and moves, which are written out in place.

use elmsley_core::cards::Suit;
use elmsley_core::source::{Diagnostic, Span};
use elmsley_core::text::{closest, counted};

use super::scope::{Meaning, View};
use super::{Checked, Checker, Context};
use crate::checked::{Binding, Expr, ExprKind, StatementKind, Type};
use crate::program::{Fold, Function, Value};
use crate::reference;
use crate::syntax::tree::{self as syntax, Definition, Name};

impl<'t> Checker<'t> {
    pub(super) fn call(&mut self, name: &Name, arguments: &'t [syntax::Expr], span: Span) -> Checked<Expr> {
        let own = self.scope.find(&name.text, |_, meaning| match meaning {
            Meaning::Function(definition, view) => Some((*definition, view.clone())),
            _ => None,
        });
        let Some((definition, view)) = own else { return self.built_in(name, arguments, span) };
        let (bindings, body) = self.inline(definition, view, arguments, span, Self::expression)?;
        Ok(self.after(bindings, body, span))
    }

    /// `body`, once the bindings have been made.
    pub(super) fn after(&mut self, bindings: Vec<Binding>, body: Expr, span: Span) -> Expr {
        let is_plain = |expression: &Expr| matches!(expression.kind, ExprKind::Constant(_) | ExprKind::Variable(_));
        let is_needless = match body.kind {
            ExprKind::Constant(_) => bindings.iter().all(|binding| is_plain(&binding.value)),
            _ => is_plain(&body) && bindings.is_empty(),
        };
        if is_needless {
            return Expr { span, ..body };
        }
        let ty = body.ty.clone();
        Expr::new(ExprKind::Call((bindings, body).into()), ty, span)
    }

    pub(super) fn call_move(&mut self, name: &Name, arguments: &'t [syntax::Expr]) -> Checked<StatementKind> {
        let own = self.scope.find(&name.text, |_, meaning| match meaning {
            Meaning::Move(definition, view) => Some((*definition, view.clone())),
            _ => None,
        });
        let missing = || Diagnostic::at(name.span, format!("there is no move called `{}` here", name.text));
        let (definition, view) = own.ok_or_else(missing)?;
        self.found.deck.has_moved = true;
        let (bindings, body) =
            self.inline(definition, view, arguments, self.span, |this, body| Ok(this.block(body)))?;
        // A move that does nothing still takes room.
        self.found.steps += usize::from(body.is_empty());
        Ok(StatementKind::Call { bindings, body })
    }

    fn inline<Body, T>(
        &mut self,
        definition: &'t Definition<Body>,
        view: View,
        arguments: &'t [syntax::Expr],
        span: Span,
        body: impl FnOnce(&mut Self, &'t Body) -> Checked<T>,
    ) -> Checked<(Vec<Binding>, T)> {
        let Definition { name, parameters, .. } = definition;
        self.found.called.insert(name.span);
        if arguments.len() != parameters.len() {
            let names: Vec<&str> = parameters.iter().map(|parameter| parameter.text.as_str()).collect();
            let message = format!("`{}` takes {}, not {}", name.text, counted(names.len(), "value"), arguments.len());
            let hint = format!("call it as `{}({})`", name.text, names.join(", "));
            return Err(Diagnostic::at(span, message).hint(hint).into());
        }
        let values = arguments.iter().map(|argument| self.expression(argument)).collect::<Checked<Vec<_>>>()?;
        let caller = self.scope.enter(view);
        let mut bindings = Vec::new();
        for (parameter, value) in parameters.iter().zip(values) {
            if self.is_fixed(parameter, &value) {
                self.name_value(parameter, value, false);
            } else {
                bindings.push(self.bind(parameter, value, false));
            }
        }
        let (call, outer_watches) = (self.context.call.or(Some(span)), self.found.open_watches.len());
        let context = Context { is_top_level: false, call, outer_watches, ..self.context };
        let result = self.within(context, |this| body(this, &definition.body));
        self.scope.leave(caller);
        result.map(|body| (bindings, body)).map_err(|fault| fault.map(|error| error.called_from(span)))
    }

    fn built_in(&mut self, name: &Name, arguments: &'t [syntax::Expr], span: Span) -> Checked<Expr> {
        let ints = Type::list(Type::Int);
        let (function, operands, ty) = match (name.text.as_str(), arguments) {
            ("count", [list]) => return self.fold(Fold::Count, list, span),
            ("sum", [list]) => return self.fold(Fold::Sum, list, span),
            ("any", [list]) => return self.fold(Fold::Any, list, span),
            ("all", [list]) => return self.fold(Fold::All, list, span),
            ("size", [list]) => return self.size(list, span),
            ("abs", [number]) => return self.unary(Function::Abs, number, Type::Int, span),
            (word @ ("min" | "max"), [_, ..]) => {
                let wanted = if arguments.len() == 1 { &ints } else { &Type::Int };
                let operands = arguments.iter().map(|number| self.typed(number, wanted)).collect::<Checked<_>>()?;
                (if word == "min" { Function::Smallest } else { Function::Largest }, operands, Type::Int)
            }
            (word @ ("sorted" | "distinct"), [list]) => {
                let items = self.value(list)?;
                let ty = Type::list(items.ty.item(list.span)?);
                (if word == "sorted" { Function::Sorted } else { Function::Distinct }, vec![items], ty)
            }
            ("reversed", [list]) => {
                let items = self.expression(list)?;
                let items = if items.ty == Type::Pile { self.read(items) } else { items };
                let ty = Type::list(items.ty.item(list.span)?);
                (Function::Reversed, vec![items], ty)
            }
            ("position", [item, list]) => (Function::Position, self.search_operands(item, list, span)?, Type::Int),
            ("letters", [word]) => (Function::Letters, vec![self.value(word)?], Type::Int),
            ("poker", [cards]) => (Function::Poker, vec![self.typed(cards, &Type::list(Type::Card))?], Type::Text),
            ("beats", [ours, theirs]) => return self.beats([ours, theirs], span),
            ("numbered", [count]) => (Function::Numbered, vec![self.typed(count, &Type::Int)?], Type::list(Type::Card)),
            ("si_stebbins", [start, rest @ ..]) if rest.len() <= 2 => {
                (Function::SiStebbins, self.stebbins_operands(start, rest, span)?, Type::list(Type::Card))
            }
            ("determines", _) => return Err(super::sight::misplaced_determines(span).into()),
            _ => return Err(self.bad_call(name, arguments.len(), span).into()),
        };
        Ok(self.apply(function, operands, ty, span))
    }

    fn stebbins_operands(
        &mut self,
        start: &'t syntax::Expr,
        rest: &'t [syntax::Expr],
        span: Span,
    ) -> Checked<Vec<Expr>> {
        let start = self.typed(start, &Type::Card)?;
        let step = rest.first().map_or(Ok(Expr::constant(Value::Int(3), span)), |step| self.typed(step, &Type::Int))?;
        let suits = match rest.get(1) {
            Some(suits) => self.typed(suits, &Type::list(Type::Suit))?,
            None => {
                let suits = Suit::ALL.map(|suit| Expr::constant(Value::Suit(Some(suit)), span));
                self.apply(Function::ListOf, suits.into(), Type::list(Type::Suit), span)
            }
        };
        Ok(vec![start, step, suits])
    }

    fn size(&mut self, list: &'t syntax::Expr, span: Span) -> Checked<Expr> {
        if let syntax::ExprKind::Comprehension(comprehension) = &*list.bare().kind {
            return self.count_of_items(comprehension, span);
        }
        let items = self.expression(list)?;
        items.ty.item(list.span)?;
        Ok(match items.ty {
            Type::Pile => self.step(ExprKind::PileSize(items.into()), Type::Int, span),
            _ => self.apply(Function::Size, vec![items], Type::Int, span),
        })
    }

    fn bad_call(&self, name: &Name, given: usize, span: Span) -> Diagnostic {
        if let Some(entry) = reference::function_named(&name.text) {
            return Diagnostic::at(span, format!("`{}` does not take {}", name.text, counted(given, "value")))
                .hint(format!("it is written `{}`", entry.form));
        }
        let own = self.scope.visible().filter(|(_, meaning)| matches!(meaning, Meaning::Function(..)));
        let known = own.map(|&(name, _)| name).chain(reference::FUNCTIONS.iter().map(|entry| entry.name));
        let hint = match closest(&name.text, known) {
            _ if ["len", "length"].contains(&name.text.as_str()) => "did you mean `size`?".into(),
            _ if reference::FIELDS.contains(&name.text.as_str()) => format!("write `card.{}`", name.text),
            _ if self.scope.named(&name.text).is_some() => {
                format!("a position goes in square brackets: `{}[1]`", name.text)
            }
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("define it above with `let {}(x) = …`; a function cannot call itself", name.text),
        };
        Diagnostic::at(name.span, format!("there is no function called `{}`", name.text)).hint(hint)
    }
}
