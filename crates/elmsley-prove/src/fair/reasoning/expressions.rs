//! Expressions. One that cannot be worked out ends its runs, so any thought will do for it.

use elmsley_lang::checked::{Binding, Clause, Comprehension, Effects, Expr, ExprKind, Sequence};
use elmsley_lang::program::{Fold, Function, Value};

use super::packet::{DOWN, UP};
use super::thought::{Thought, Vague};
use super::{Cannot, Context, Reasoner};

pub(super) type Worked = Result<Thought, Cannot>;

/// The items of a comprehension. Unless it is `exact`, any of them may come any number of times.
struct Items {
    items: Vec<Thought>,
    is_exact: bool,
    is_hidden: bool,
}

impl Reasoner<'_> {
    /// Whatever the performer works out and may not know is doubted here. It is then taken as known, to go on.
    pub(super) fn expression(&mut self, expression: &Expr) -> Worked {
        self.spend(0)?;
        let mut thought = self.work_out(expression)?;
        if let Thought::Vague(vague) = &mut thought
            && self.context.is_performer
            && std::mem::take(&mut vague.is_hidden)
        {
            self.doubts.insert(expression.span);
        }
        Ok(thought)
    }

    pub(super) fn bind(&mut self, Binding { variable, value }: &Binding) -> Result<(), Cannot> {
        let value = self.expression(value)?;
        self.now.variables.push((*variable, value));
        Ok(())
    }

    fn work_out(&mut self, expression: &Expr) -> Worked {
        let truth = |is_true| Expr::constant(Value::Bool(is_true), expression.span);
        match &expression.kind {
            ExprKind::Constant(value) => Ok(Thought::fixed(value.clone())),
            ExprKind::Variable(variable) => {
                self.spend(self.now.variables.len() / 32)?;
                self.now.variable(*variable).cloned().ok_or(Cannot)
            }
            ExprKind::Apply(function, arguments) => self.application(*function, arguments, &expression.ty),
            ExprKind::Read(piles) => self.expression(piles).and_then(|piles| self.cards_of(&piles)),
            ExprKind::PileSize(pile) => self.size_of(pile),
            ExprKind::CardAt(parts) => self.card_at(&parts.0, &parts.1),
            ExprKind::CardsAt(parts) => self.cards_at(&parts.0, &parts.1, &parts.2),
            ExprKind::IsUp(card) => self.expression(card).map(|card| self.side_of(card.vague())),
            ExprKind::And(sides) => self.conditional(&sides[0], &sides[1], &truth(false)),
            ExprKind::Or(sides) => self.conditional(&sides[0], &truth(true), &sides[1]),
            ExprKind::If(parts) => self.conditional(&parts[0], &parts[1], &parts[2]),
            ExprKind::Call(call) => {
                let outer = self.now.variables.len();
                call.0.iter().try_for_each(|binding| self.bind(binding))?;
                self.expression(&call.1).inspect(|_| self.now.variables.truncate(outer))
            }
            ExprKind::Collect(comprehension) => self.comprehension(comprehension),
            ExprKind::Fold(fold, comprehension) => self.comprehension(comprehension).map(|items| total(*fold, &items)),
            ExprKind::Choose { among, is_secret } => self.choice(among, *is_secret || !self.context.is_performer),
            ExprKind::Ask(question, _) => self.answer(question),
        }
    }

    fn is_in_view(&self, card: Vague) -> bool {
        let is_open = self.now.at(card.places).1.iter().all(|&pile| !self.now.piles[pile].is_secret);
        is_open && !self.context.is_spectator && self.now.knows_places(card, self.are_distinct)
    }

    fn side_of(&self, card: Vague) -> Thought {
        // A card of a deck that has been replaced is in no slot, and still has a side.
        match self.now.at(card.places).0.sides {
            DOWN => Thought::Fixed(Value::Bool(false)),
            UP if self.is_in_view(card) && !card.is_lost => Thought::Fixed(Value::Bool(true)),
            _ => Vague::hidden_if(!self.is_in_view(card)).into(),
        }
    }

    fn conditional(&mut self, test: &Expr, yes: &Expr, no: &Expr) -> Worked {
        let truth = self.expression(test)?;
        if let Some(is_true) = truth.as_truth() {
            return self.expression(if is_true { yes } else { no });
        }
        let yes = self.supposing(test, &truth, true, |this| this.expression(yes))?;
        let no = self.supposing(test, &truth, false, |this| this.expression(no))?;
        Ok(yes.or(&no).hidden_if(truth.is_hidden()))
    }

    /// For what only those runs work out in which the test went this way.
    fn supposing<T>(
        &mut self,
        test: &Expr,
        truth: &Thought,
        is_true: bool,
        inside: impl FnOnce(&mut Self) -> Result<T, Cannot>,
    ) -> Result<T, Cannot> {
        let before = test.effects.contains(Effects::READS_SIDE).then(|| self.now.clone());
        self.suppose(test, truth, is_true)?;
        let result = self.within(Context { is_certain: false, ..self.context }, inside);
        if let Some(before) = before {
            self.spend(before.bulk())?;
            self.now = before;
        }
        result
    }

    /// A card that the performer has found to lie face up is one that they can read.
    pub(super) fn suppose(&mut self, test: &Expr, truth: &Thought, is_true: bool) -> Result<(), Cannot> {
        match (&test.kind, is_true) {
            _ if truth.is_hidden() || !test.effects.contains(Effects::READS_SIDE) => Ok(()),
            (ExprKind::Apply(Function::Not, inner), _) => self.suppose(&inner[0], truth, !is_true),
            (ExprKind::And(sides), true) | (ExprKind::Or(sides), false) => {
                sides.iter().try_for_each(|side| self.suppose(side, truth, is_true))
            }
            (ExprKind::IsUp(card), true) if !card.effects.contains(Effects::CHOOSES) => {
                let found = self.within(Context { is_certain: false, ..self.context }, |this| this.expression(card))?;
                if self.is_in_view(found.vague()) {
                    self.learn(card, &found);
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The performer has seen the faces of the cards in this value.
    pub(super) fn learn(&mut self, expression: &Expr, value: &Thought) {
        self.learn_what_it_names(expression);
        value.clone().change(&mut |card| {
            let is_followed = card.is_one_card && !card.is_hidden && !card.is_lost;
            if let Some((pile, index)) = self.now.one_slot(card.places).filter(|_| is_followed) {
                self.now.piles[pile].cards.slots[index].is_unread = false;
            }
        });
    }

    pub(super) fn learn_what_it_names(&mut self, expression: &Expr) {
        if let Some(named) = expression.as_variable().and_then(|variable| self.now.variable(variable)) {
            named.change(&mut |cards| cards.is_unread = false);
        }
    }

    fn answer(&mut self, question: &Expr) -> Worked {
        let mut answer =
            self.within(Context { is_performer: false, ..self.context }, |this| this.expression(question))?;
        if !self.context.is_performer {
            return Ok(answer);
        }
        self.spend(answer.bulk())?;
        if self.context.is_certain {
            self.learn(question, &answer);
        }
        answer.change(&mut |told| {
            told.is_lost |= told.is_hidden && told.places != 0;
            (told.is_hidden, told.is_unread) = (false, false);
        });
        Ok(answer)
    }

    fn choice(&mut self, among: &Sequence, is_secret: bool) -> Worked {
        let options = self.sequence(among)?;
        let Some(items) = options.items() else {
            return Ok(Thought::from(Vague::among([&options])).hidden_if(is_secret));
        };
        self.spend(options.bulk() / 4)?;
        Ok(match if is_secret { None } else { self.case(items.len()) } {
            Some(index) => items[index].clone(),
            None => any_of(&items).hidden_if(is_secret),
        })
    }

    fn comprehension(&mut self, Comprehension { clauses, item }: &Comprehension) -> Worked {
        let mut found = Items { items: Vec::new(), is_exact: true, is_hidden: false };
        self.within(Context { is_certain: false, ..self.context }, |this| this.collect(clauses, item, &mut found))?;
        let list = if found.is_exact { Thought::list(found.items) } else { Vague::among(&found.items).into() };
        Ok(list.hidden_if(found.is_hidden))
    }

    fn collect(&mut self, clauses: &[Clause], item: &Expr, found: &mut Items) -> Result<(), Cannot> {
        let Some((clause, inner)) = clauses.split_first() else {
            found.items.push(self.expression(item)?);
            return Ok(());
        };
        let list = self.sequence(&clause.over)?;
        let items = list.items().unwrap_or_else(|| {
            (found.is_exact, found.is_hidden) = (false, found.is_hidden || list.is_hidden());
            [Vague::among([&list]).into()].into()
        });
        for one in items.iter() {
            self.now.variables.push((clause.variable, one.clone()));
            let filter = clause.filter.as_ref().map(|test| Ok((test, self.expression(test)?))).transpose()?;
            match filter.filter(|(_, truth)| truth.as_truth() != Some(true)) {
                None => self.collect(inner, item, found)?,
                Some((_, truth)) if truth.as_truth() == Some(false) => {}
                Some((test, truth)) => {
                    (found.is_exact, found.is_hidden) = (false, found.is_hidden || truth.is_hidden());
                    self.supposing(test, &truth, true, |this| this.collect(inner, item, found))?;
                }
            }
            self.now.variables.pop();
        }
        Ok(())
    }
}

/// For one of them, where the performer knows which.
pub(super) fn any_of(items: &[Thought]) -> Thought {
    items.iter().cloned().reduce(|all, item| all.or(&item)).unwrap_or(Vague::default().into())
}

fn total(fold: Fold, items: &Thought) -> Thought {
    let values = items.as_fixed().and_then(|list| list.as_list().ok());
    let total = values.and_then(|values| values.iter().try_fold(fold.start(), |sum, item| fold.add(&sum, item)).ok());
    total.map_or_else(|| Vague::hidden_if(items.is_hidden()).into(), Thought::Fixed)
}
