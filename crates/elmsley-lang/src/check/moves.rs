//! The built-in moves, and the piles and cards that they act on.

use elmsley_core::moves::{MoveKind, Pattern};
use elmsley_core::source::Diagnostic;

use super::lists::Subscript;
use super::{Checked, Checker, Context};
use crate::checked::{Expr, Move, Selection, Type};
use crate::program::{Function, TABLE, Value};
use crate::syntax::tree::{self as syntax, Amount, BlockMove, Landing, Move as Written};

impl<'t> Checker<'t> {
    pub(super) fn built_in_move(&mut self, a_move: &'t Written) -> Checked<Move> {
        self.found.deck.has_moved = true;
        self.found.steps += 1;
        Ok(match a_move {
            Written::Deal { amount, from, face_up, source, targets } => {
                if face_up.is_some() {
                    self.refuse_in_inverse("dealing `face up` or `face down`")?;
                }
                let (count, source) = (self.amount(amount)?, self.pile_or_it(source.as_ref())?);
                let targets = match targets[..] {
                    [] => vec![Expr::constant(Value::Pile(TABLE), self.span)],
                    _ => self.piles_or_rows(targets, Self::receiver)?,
                };
                Move::Deal { count, source, targets, from: *from, face_up: *face_up }
            }
            Written::Put { cards, target, landing } => {
                let cards = self.selection(Some(cards))?.into();
                let pile =
                    if let Landing::Top = landing { self.receiver(target)? } else { self.pile_expression(target)? };
                let target = self.as_one_pile(target, pile)?;
                let at = if let Landing::At(position) = landing { Some(self.position(position)?) } else { None };
                Move::Put { cards, target, at, under: matches!(landing, Landing::Bottom) }
            }
            Written::Gather { sources, target } => Move::Gather {
                sources: self.piles_or_rows(sources, Self::pile_expression)?,
                target: self.pile_or_it(target.as_ref())?,
            },
            Written::OnBlock(BlockMove::Shuffle, cards) => {
                self.refuse_in_inverse("a shuffle")?;
                Move::Shuffle(self.selection(cards.as_ref())?.into())
            }
            Written::OnBlock(kind, cards) => Move::Turn {
                cards: self.selection(cards.as_ref())?.into(),
                order: *kind != BlockMove::Flip,
                faces: *kind != BlockMove::Reverse,
            },
            Written::Swap(first, second) => {
                Move::Swap([self.selection(Some(first))?, self.selection(Some(second))?].into())
            }
            Written::Rearrange(MoveKind::Cut, [None, _]) => {
                Move::Rearrange { kind: MoveKind::Cut, operands: [Some(self.free_cut()?), None], pile: self.it() }
            }
            Written::Rearrange(kind, [first, second]) => {
                let operands = [self.move_operand(*kind, first.as_ref())?, self.move_operand(*kind, second.as_ref())?];
                Move::Rearrange { kind: *kind, operands, pile: self.it() }
            }
            Written::Riffle(other) => {
                self.refuse_in_inverse("a riffle")?;
                Move::Riffle { other: other.as_ref().map(|pile| self.one_pile(pile)).transpose()?, pile: self.it() }
            }
        })
    }

    fn amount(&mut self, amount: &'t Amount) -> Checked<Option<Expr>> {
        Ok(match amount {
            Amount::All => None,
            Amount::One => Some(Expr::constant(Value::Int(1), self.span)),
            Amount::Count(written) => {
                let count = self.expression(written)?;
                let hint = count.ty.holds_piles().then(|| "name the pile with `from` or `to`".into());
                count.ty.expect(&Type::Int, written.span).map_err(|error| error.maybe_hint(hint))?;
                Some(count)
            }
            Amount::LettersOf(word) => {
                let spelt = self.value(word)?;
                Some(self.apply(Function::Letters, vec![spelt], Type::Int, word.span))
            }
        })
    }

    fn move_operand(&mut self, kind: MoveKind, operand: Option<&'t syntax::Expr>) -> Checked<Option<Expr>> {
        let Some(written) = operand else { return Ok(None) };
        let operand = self.typed(written, if kind == MoveKind::Pattern { &Type::Text } else { &Type::Int })?;
        if let Some(Value::Text(letters)) = operand.as_constant() {
            Pattern::parse(letters).map_err(|message| Diagnostic::at(written.span, message))?;
        }
        Ok(Some(operand))
    }

    /// Like any expression, but a name that is unknown here was meant as a pile.
    fn pile_expression(&mut self, expression: &'t syntax::Expr) -> Checked<Expr> {
        self.expression(expression).map_err(|fault| {
            fault.map(|error| match &*expression.kind {
                syntax::ExprKind::Name(name) if error == self.unknown(name) => {
                    let declare = format!("declare it first, with `pile {}`", name.text);
                    let hint = error.hint.clone().filter(|hint| !hint.starts_with("declare"));
                    let hint = hint.map_or(declare.clone(), |hint| format!("{hint} If not, {declare}"));
                    Diagnostic::at(name.span, format!("there is no pile called `{}`", name.text)).hint(hint)
                }
                _ => error,
            })
        })
    }

    /// A pile that cards are laid on. The performer may hand cards over to a secret one, but not pick it by a secret.
    fn receiver(&mut self, written: &'t syntax::Expr) -> Checked<Expr> {
        match &*written.bare().kind {
            syntax::ExprKind::Name(name)
                if self.scope.named(&name.text).is_some_and(|it| it.1.value.ty.holds_piles()) =>
            {
                self.within(Context { may_use_secrets: true, ..self.context }, |this| this.expression(written))
            }
            syntax::ExprKind::Index(row, subscript) => {
                let piles = self.receiver(row)?;
                self.index(piles, row, subscript, written.span)
            }
            _ => self.pile_expression(written),
        }
    }

    /// Where a definition is never called, its parameters may be anything, piles too.
    fn fitting(&self, fits: bool, written: &syntax::Expr, found: Expr, wanted: &str) -> Checked<Expr> {
        let is_unknown = self.context.is_uncalled && found.ty.innermost().is_vague();
        if fits || is_unknown { Ok(found) } else { Err(misfit(written, &found, wanted).into()) }
    }

    fn pile_or_it(&mut self, pile: Option<&'t syntax::Expr>) -> Checked<Expr> {
        match pile {
            Some(pile) => self.one_pile(pile),
            None => Ok(self.it()),
        }
    }

    pub(super) fn one_pile(&mut self, written: &'t syntax::Expr) -> Checked<Expr> {
        let pile = self.pile_expression(written)?;
        self.as_one_pile(written, pile)
    }

    fn as_one_pile(&self, written: &syntax::Expr, pile: Expr) -> Checked<Expr> {
        self.fitting(matches!(pile.ty, Type::Pile | Type::Nothing), written, pile, "a pile")
    }

    fn piles_or_rows(
        &mut self,
        piles: &'t [syntax::Expr],
        check: fn(&mut Self, &'t syntax::Expr) -> Checked<Expr>,
    ) -> Checked<Vec<Expr>> {
        let one = |written: &'t syntax::Expr| {
            let piles = check(self, written)?;
            self.fitting(matches!(piles.ty.innermost(), Type::Pile | Type::Nothing), written, piles, "a pile or a row")
        };
        piles.iter().map(one).collect()
    }

    fn selection(&mut self, cards: Option<&'t syntax::Expr>) -> Checked<Selection> {
        let Some(written) = cards.map(syntax::Expr::bare) else { return Ok(Selection::Pile(self.it())) };
        let cards = if let syntax::ExprKind::Index(of, subscript) = &*written.kind {
            let whole = self.pile_expression(of)?;
            if whole.ty == Type::Pile {
                return Ok(match self.subscript(subscript)? {
                    Subscript::One(position) => Selection::One(whole, position),
                    Subscript::Block(first, last) => Selection::Block(whole, first, last),
                });
            }
            self.index(whole, of, subscript, written.span)?
        } else {
            self.pile_expression(written)?
        };
        if cards.ty == Type::Pile {
            return Ok(Selection::Pile(cards));
        }
        let fits = cards.ty.may_be(&Type::Card);
        self.fitting(fits, written, cards, "a pile, a block of a pile or a card").map(Selection::Card)
    }
}

fn misfit(written: &syntax::Expr, found: &Expr, wanted: &str) -> Diagnostic {
    let hint = match found.ty.innermost() {
        Type::Pile => Some("pick one of its piles, as in `row[1]`, or go through them with `for p in row { … }`"),
        Type::Card if found.ty != Type::Card => {
            Some("a list of cards, such as `let` stores, is only a snapshot; name the pile, or use `with` or `for`")
        }
        Type::Int => Some("name the cards by position, as in `deck[1]` or `deck[1..3]`"),
        _ => None,
    };
    Diagnostic::at(written.span, format!("expected {wanted}, but this is {}", found.ty.describe()))
        .maybe_hint(hint.map(Into::into))
}
