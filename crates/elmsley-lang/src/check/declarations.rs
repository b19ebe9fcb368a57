//! Parameters, piles, variables and assignments.

use elmsley_core::cards::stacks;
use elmsley_core::source::{Diagnostic, Span};

use super::expression::rank_named;
use super::scope::{Meaning, Named};
use super::{Checked, Checker, Context, Fault, StartingDeck};
use crate::checked::{Actor, Binding, Block, Expr, ExprKind, Statement, StatementKind, Type};
use crate::program::{DECK, Function, Param, Value};
use crate::syntax::tree::{self as syntax, Name, PileForm};

#[derive(Default)]
pub(super) struct DeckState {
    pub is_used: bool,
    pub has_moved: bool,
    is_set: bool,
    /// `deck = …` came before any use, so the usual deck is never made.
    pub is_replaced_unseen: bool,
}

impl<'t> Checker<'t> {
    pub(super) fn starting_deck(&self) -> Statement {
        let listed = |faces: &[_]| Value::list(faces.iter().copied().map(Value::Face)).unwrap_or(Value::Int(0));
        let (faces, numbered) = match &self.settings.deck {
            Some(StartingDeck::Numbered(count)) => (Value::Int(i64::try_from(*count).unwrap_or(i64::MAX)), true),
            Some(StartingDeck::Listed(faces)) => (listed(faces), false),
            None => (listed(&stacks::standard()), false),
        };
        let [pile, faces] = [Value::Pile(DECK), faces].map(|value| Expr::constant(value, Span::default()));
        Statement::new(StatementKind::Create { pile, faces, numbered }, Span::default(), Actor::Performer)
    }

    fn set_deck(&mut self, name: &Name, faces: &'t syntax::Expr) -> Checked<StatementKind> {
        self.require_top_level("`deck = …`")?;
        let refusal = if self.settings.deck.is_some() {
            Some(("this program sets `deck` itself, so it cannot be given another", "leave out -n and --deck"))
        } else if self.found.deck.is_set {
            Some(("`deck` is set twice", "make further cards with `pile extra = …`"))
        } else if self.found.deck.has_moved {
            Some(("`deck` can only be set before any move", "no move makes or loses a card; move this line up"))
        } else {
            None
        };
        if let Some((message, hint)) = refusal {
            return Err(Diagnostic::at(name.span, message).hint(hint).into());
        }
        self.found.deck.is_set = true;
        let creation = self.create(Expr::constant(Value::Pile(DECK), name.span), faces)?;
        self.found.deck.is_replaced_unseen = !self.found.deck.is_used;
        Ok(creation)
    }

    fn create(&mut self, pile: Expr, cards: &'t syntax::Expr) -> Checked<StatementKind> {
        let is_built_in = |name: &Name| self.scope.find(&name.text, |_, _| Some(())).is_none();
        // A numbered deck can be far longer than any list.
        if let syntax::ExprKind::Call(name, arguments) = &*cards.bare().kind
            && let ("numbered", [count], true) = (name.text.as_str(), &arguments[..], is_built_in(name))
        {
            self.found.has_numbered_cards = true;
            return Ok(StatementKind::Create { pile, faces: self.typed(count, &Type::Int)?, numbered: true });
        }
        let mut faces = self.value(cards)?;
        if has_numbers(&faces) {
            faces = self.apply(Function::NumberedAs, vec![faces], Type::list(Type::Card), cards.span);
        }
        faces.ty.expect(&Type::list(Type::Card), cards.span)?;
        if matches!(faces.kind, ExprKind::Read(_) | ExprKind::CardsAt(_)) {
            let error = Diagnostic::at(cards.span, "these cards are already in a pile, and no move copies a card");
            let hint = "take faces from a stack, as in `standard[1..13]`, or move the cards with `put`";
            return Err(error.hint(hint).into());
        }
        Ok(StatementKind::Create { pile, faces, numbered: false })
    }

    /// The name is a pile or a row from here on, even if its size or its cards are wrong.
    pub(super) fn pile(&mut self, name: &'t Name, form: &'t PileForm, is_secret: bool, block: &mut Block) {
        let ty = if matches!(form, PileForm::Row(_)) { Type::list(Type::Pile) } else { Type::Pile };
        let variable = self.new_variable(&name.text, is_secret);
        let pile = Expr::new(ExprKind::Variable(variable), ty, name.span);
        let count = if let PileForm::Row(count) = form { self.typed(count, &Type::Int).map(Some) } else { Ok(None) };
        self.add(count.map(|count| StatementKind::Declare { variable, count, name: name.span, is_secret }), block);
        if let PileForm::Filled(cards) = form {
            let creation = self.within(self.giving_to(is_secret), |this| {
                this.require_top_level("a pile of new cards").and_then(|()| this.create(pile.clone(), cards))
            });
            self.add(creation, block);
        }
        self.name_value(name, pile, is_secret);
    }

    pub(super) fn param(&mut self, name: &'t Name, default: &'t syntax::Expr) -> Checked<()> {
        let value = self.param_value(name, default).inspect_err(|_| self.scope.bind(&name.text, Meaning::Broken))?;
        let named = Named { value: Expr::constant(value.clone(), name.span), is_secret: false, is_param: true };
        self.found.params.push(Param { name: name.text.clone(), value });
        self.scope.bind(&name.text, Meaning::Value(named));
        Ok(())
    }

    fn param_value(&mut self, name: &Name, default: &'t syntax::Expr) -> Checked<Value> {
        let is_new = self.found.param_names.insert(name.text.clone());
        self.require_top_level("`param`")?;
        if !is_new {
            return Err(Diagnostic::at(name.span, format!("the parameter `{}` is declared twice", name.text)).into());
        }
        let default = self.evaluate(default)?;
        let Some((_, given)) = self.settings.params.iter().rfind(|(given, _)| *given == name.text) else {
            return Ok(default);
        };
        match Type::of(&default) {
            Type::Text => Ok(Value::text(given.to_string())),
            Type::Int if let Some(rank) = rank_named(&given.to_string()) => Ok(rank),
            wanted if wanted.may_be(&Type::of(given)) => Ok(given.clone()),
            wanted => {
                let message = format!("`{}` is {}, so it cannot be set to `{given}`", name.text, wanted.describe());
                Err(Diagnostic::at(self.span, message).into())
            }
        }
    }

    /// The context for the value of a name.
    fn giving_to(&self, is_secret: bool) -> Context {
        if is_secret { Context { may_use_secrets: true, hides_choices: true, ..self.context } } else { self.context }
    }

    pub(super) fn declare(&mut self, name: &'t Name, value: &'t syntax::Expr, is_secret: bool) -> Checked<Binding> {
        let first_inside = self.variables.len();
        let value = self.within(self.giving_to(is_secret), |this| this.value(value));
        let value = value.map(|value| self.known_to_holes(value, first_inside));
        let value = value.inspect_err(|_| self.scope.bind(&name.text, Meaning::Broken))?;
        Ok(self.bind(name, value, is_secret))
    }

    /// Whether the name will always stand for this one constant.
    pub(super) fn is_fixed(&self, name: &Name, value: &Expr) -> bool {
        value.as_constant().is_some() && (!self.assigned.contains(&name.text) || value.ty.holds_piles())
    }

    pub(super) fn bind(&mut self, name: &'t Name, value: Expr, is_secret: bool) -> Binding {
        let variable = self.new_variable(&name.text, is_secret);
        let kind = if self.is_fixed(name, &value) { value.kind.clone() } else { ExprKind::Variable(variable) };
        self.name_value(name, Expr::new(kind, value.ty.clone(), name.span), is_secret);
        Binding { variable, value }
    }

    pub(super) fn name_value(&mut self, name: &'t Name, value: Expr, is_secret: bool) {
        self.scope.bind(&name.text, Meaning::Value(Named { value, is_secret, is_param: false }));
    }

    pub(super) fn assign(
        &mut self,
        name: &'t Name,
        path: &'t [syntax::Expr],
        value: &'t syntax::Expr,
    ) -> Checked<StatementKind> {
        let Some((binding, named)) = self.scope.named(&name.text) else {
            return match name.text.as_str() {
                word if self.scope.is_broken(word) => Err(Fault::Echo),
                "deck" if path.is_empty() => self.set_deck(name, value),
                "deck" | "table" | "it" => Err(assigned_pile(name).into()),
                _ => Err(self.unknown(name).into()),
            };
        };
        self.check_assignable(name, binding, &named)?;
        let (path, value) = self.within(self.giving_to(named.is_secret), |this| {
            let (mut steps, mut ty) = (Vec::new(), named.value.ty.clone());
            for step in path {
                ty = ty.item(name.span)?;
                steps.push(this.position(step)?);
            }
            this.value(value).map(|value| (steps, value))
        })?;
        let variable = named.value.as_variable().expect("a name that is assigned is never taken for a constant");
        if self.context.is_uncalled {
            // What it would do to a variable outside never happens.
            return Err(Fault::Echo);
        }
        self.variables[variable.index()].is_assigned = true;
        let given = path.iter().fold(value.ty.clone(), |ty, _| Type::list(ty));
        self.scope.set_type(binding, named.value.ty.join(&given));
        Ok(StatementKind::Assign { variable, path, value })
    }

    fn check_assignable(&self, name: &Name, binding: usize, named: &Named) -> Result<(), Diagnostic> {
        let is_outside = |block: Option<usize>| block.is_some_and(|first_inside| binding < first_inside);
        let (message, hint) = if named.value.ty.holds_piles() {
            return Err(assigned_pile(name));
        } else if named.is_param {
            ("is a parameter, which cannot change", "declare it with `let` instead")
        } else if is_outside(self.context.inverse_from) {
            ("is declared outside this `inverse` block, which cannot undo an assignment", "assign it after the block")
        } else if is_outside(self.context.spectator_from) && !named.is_secret {
            (
                "is known to the performer, so the spectator cannot change it unseen",
                "declare it with `secret`, or use `ask`",
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::at(name.span, format!("`{}` {message}", name.text)).hint(hint))
    }
}

/// Whether these new cards are written as numbers, perhaps with a joker among them.
fn has_numbers(faces: &Expr) -> bool {
    let listed = faces.as_constant().and_then(|faces| faces.as_list().ok()).unwrap_or_default();
    faces.ty == Type::list(Type::Int) || listed.iter().any(|face| matches!(face, Value::Int(_)))
}

fn assigned_pile(name: &Name) -> Diagnostic {
    Diagnostic::at(name.span, format!("`{}` holds physical cards, so it cannot be assigned to", name.text))
        .hint("move cards with `put`, `deal` or `gather`")
}
