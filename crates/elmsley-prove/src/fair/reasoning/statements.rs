//! Statements and blocks.

use elmsley_lang::checked::{Binding, Block, Effects, Expr, Position, Statement, StatementKind, VariableId};
use elmsley_lang::program::{Function, PileId, Value};

use super::packet::{DOWN, Packet, Slot, UP};
use super::situation::{Pile, Situation};
use super::thought::{Thought, Vague};
use super::{Breakage, Cannot, Care, Context, Halt, Reasoner};
use crate::fair::readings::is_the_performers;

pub(super) type Situations = Result<Vec<Situation>, Cannot>;

impl Reasoner<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement], mut now: Vec<Situation>) -> Situations {
        for statement in statements {
            let context = Context { is_performer: is_the_performers(statement, &self.program.tree), ..self.context };
            let mut next = Vec::new();
            for situation in now {
                next.extend(self.within(context, |this| this.statement(statement, situation))?);
            }
            now = self.merged(next)?;
        }
        Ok(now)
    }

    /// With these names, which end with it as its own do.
    pub(super) fn block(&mut self, bindings: &[Binding], body: &Block, before: Situation) -> Situations {
        let (piles, variables) = (before.piles.len(), before.variables.len());
        let inside = if bindings.is_empty() {
            vec![before]
        } else {
            self.simply(before, |this| Ok(bindings.iter().try_for_each(|binding| this.bind(binding))?))?
        };
        let mut after = self.statements(body, inside)?;
        for situation in &mut after {
            situation.variables.truncate(variables);
            if situation.piles.drain(piles..).count() > 0 {
                situation.settle();
            }
        }
        Ok(after)
    }

    fn simply(&mut self, before: Situation, step: impl FnMut(&mut Self) -> Result<(), Halt>) -> Situations {
        Ok(self.step(before, step)?.into_iter().map(|(after, ())| after).collect())
    }

    /// For a step that changes the piles.
    fn moving(&mut self, before: Situation, mut step: impl FnMut(&mut Self) -> Result<(), Halt>) -> Situations {
        self.simply(before, |this| {
            step(this)?;
            this.spend(this.now.bulk())?;
            this.now.settle();
            if !this.context.is_spectator {
                this.now.look();
            }
            Ok(())
        })
    }

    fn statement(&mut self, statement: &Statement, now: Situation) -> Situations {
        match &statement.kind {
            StatementKind::Declare { variable, count, is_secret, .. } => {
                self.simply(now, |this| this.declare(*variable, count.as_ref(), *is_secret))
            }
            StatementKind::Create { pile, faces, numbered } => {
                self.moving(now, |this| this.create(pile, faces, *numbered))
            }
            StatementKind::Let(binding) => self.simply(now, |this| Ok(this.bind(binding)?)),
            StatementKind::Assign { variable, path, value } => {
                self.simply(now, |this| this.assign(*variable, path, value))
            }
            StatementKind::Call { bindings, body } => self.block(bindings, body, now),
            StatementKind::With(it, body) => self.block(std::slice::from_ref(it), body, now),
            StatementKind::If { branches, otherwise } => self.branches(branches, otherwise, now),
            StatementKind::While(test, body) => self.while_loop(test, body, now),
            StatementKind::Repeat(count, body) => self.repeat(count, body, now),
            StatementKind::RepeatAny(body) => self.any_number_of(body, self.context.is_spectator, now),
            StatementKind::For { item, over, body } => self.for_loop(*item, over, body, now),
            StatementKind::Spectator(body) => self.spectator(body, now),
            StatementKind::Inverse(body) => self.inverse(body, statement.effects, now),
            StatementKind::Say(_) if !self.context.is_performer => Ok(vec![now]),
            StatementKind::Say(parts) => {
                self.simply(now, |this| Ok(parts.iter().try_for_each(|part| this.say(part))?))
            }
            StatementKind::Glimpse(cards) => self.moving(now, |this| this.glimpse(cards)),
            StatementKind::Move(a_move) => self.moving(now, |this| this.a_move(a_move)),
            // They can only end a run, and the performer learns nothing from them.
            StatementKind::Assume(_)
            | StatementKind::Claim(_)
            | StatementKind::Determines(_)
            | StatementKind::Report { .. }
            | StatementKind::Observe(_) => Ok(vec![now]),
        }
    }

    fn say(&mut self, part: &Expr) -> Result<(), Cannot> {
        let words = self.expression(part)?;
        if words.as_fixed().is_none() && !self.now.knows_faces(words.vague()) {
            self.doubts.insert(part.span);
        }
        Ok(())
    }

    fn declare(&mut self, variable: VariableId, count: Option<&Expr>, is_secret: bool) -> Result<(), Halt> {
        let first = self.now.piles.len();
        let pile = |offset: usize| Thought::Fixed(Value::Pile((first + offset) as PileId));
        let (count, value) = match count {
            None => (1, pile(0)),
            Some(count) => {
                let count = self.expression(count)?.as_number().ok_or(Cannot)?;
                let count = usize::try_from(count).map_err(|_| Halt::Fails)?;
                self.spend(count)?;
                (count, Thought::list((0..count).map(pile).collect()))
            }
        };
        self.now.piles.resize(first + count, Pile { is_secret, ..Pile::default() });
        self.now.variables.push((variable, value));
        Ok(())
    }

    fn create(&mut self, pile: &Expr, faces: &Expr, numbered: bool) -> Result<(), Halt> {
        let (Some([pile]), faces) = (self.piles([pile])?.in_order(), self.expression(faces)?) else {
            return Err(Halt::Cannot);
        };
        let size = if numbered { faces.as_number().map(|size| size as usize) } else { faces.length() };
        let card = Slot { is_unread: faces.is_hidden(), sides: DOWN, from: 0 };
        let cards = size.filter(|&size| size <= self.caps.longest_pile).map(|size| Packet::of(vec![card; size]));
        self.now.lose_piles(&[pile]);
        self.now.piles[pile].cards = cards.unwrap_or_else(|| Packet::loose(card));
        self.now.piles[pile].is_size_hidden = faces.is_hidden() && size.is_none();
        Ok(())
    }

    fn assign(&mut self, variable: VariableId, path: &[Position], value: &Expr) -> Result<(), Halt> {
        fn replaced(old: &Thought, path: &[(Thought, bool)], new: Thought) -> Thought {
            let Some(((number, from_bottom), rest)) = path.split_first() else { return new };
            let index = |items: &[Thought]| Function::index(number.as_number()?, *from_bottom, items.len());
            let Some((index, mut items)) = old.items().and_then(|items| Some((index(&items)?, items.to_vec()))) else {
                return Vague::among(path.iter().map(|step| &step.0).chain([old, &new])).into();
            };
            items[index] = replaced(&items[index], rest, new);
            Thought::list(items)
        }
        let path = path.iter().map(|step| Ok((self.expression(&step.number)?, step.from_bottom)));
        let (path, value) = (path.collect::<Result<Vec<_>, Cannot>>()?, self.expression(value)?);
        let stored = self.now.variable(variable).ok_or(Cannot)?;
        *stored = replaced(stored, &path, value).hidden_if(self.context.is_hidden);
        let work = stored.bulk() / 4;
        Ok(self.spend(work)?)
    }

    /// The situations in which a test is true and those in which it is false. From a hidden test on, the context is
    /// hidden, until the statement that it belongs to ends.
    pub(super) fn test(&mut self, test: &Expr, now: Situation) -> Result<[Vec<Situation>; 2], Cannot> {
        let (mut yes, mut no) = (Vec::new(), Vec::new());
        for (situation, truth) in self.step(now, |this| Ok(this.expression(test)?))? {
            self.context.is_hidden |= truth.is_hidden() && !Breakage::SeesTheSpectatorsBranch.is_on();
            match truth.as_truth() {
                Some(true) => yes.push(situation),
                Some(false) => no.push(situation),
                None => {
                    self.spend(situation.bulk())?;
                    for (branch, is_true) in [(&mut yes, true), (&mut no, false)] {
                        self.now = situation.clone();
                        self.suppose(test, &truth, is_true)?;
                        branch.push(std::mem::take(&mut self.now));
                    }
                }
            }
        }
        Ok([yes, no])
    }

    fn branches(&mut self, branches: &[(Expr, Block)], otherwise: &Block, now: Situation) -> Situations {
        let (mut waiting, mut done) = (vec![now], Vec::new());
        for (test, body) in branches {
            for situation in std::mem::take(&mut waiting) {
                let [yes, no] = self.test(test, situation)?;
                done.extend(self.each_through(body, yes)?);
                waiting.extend(no);
            }
        }
        done.extend(self.each_through(otherwise, waiting)?);
        Ok(done)
    }

    pub(super) fn each_through(&mut self, body: &Block, situations: Vec<Situation>) -> Situations {
        let mut after = Vec::new();
        for situation in situations {
            after.extend(self.block(&[], body, situation)?);
        }
        self.merged(after)
    }

    /// Runs that look the same may go different ways in it, so all those ways are one situation.
    fn spectator(&mut self, body: &Block, now: Situation) -> Situations {
        let context = Context { is_spectator: true, care: Care::Broad, ..self.context };
        let mut after = self.within(context, |this| this.block(&[], body, now))?;
        if !self.context.is_spectator {
            after.iter_mut().for_each(Situation::look);
        }
        Ok(after)
    }

    /// It is some exchange of the cards in the piles that its moves act on.
    fn inverse(&mut self, body: &Block, effects: Effects, now: Situation) -> Situations {
        let outer = std::mem::take(&mut self.touched);
        self.within(Context { care: Care::Broad, ..self.context }, |this| this.block(&[], body, now.clone()))?;
        let (touched, is_hidden) = self.touched;
        self.touched = (outer.0 | touched, outer.1 || is_hidden);
        self.moving(now, |this| {
            let piles = this.now.piles_in(touched);
            if is_hidden || piles.iter().any(|&pile| this.now.piles[pile].is_size_hidden) {
                this.now.lose_piles(&piles);
            }
            let mut any = this.now.any_in(&piles);
            any.sides |= if effects.contains(Effects::TURNS) { UP | DOWN } else { 0 };
            piles.iter().for_each(|&pile| this.now.piles[pile].cards.slots.fill(any));
            Ok(())
        })
    }
}
