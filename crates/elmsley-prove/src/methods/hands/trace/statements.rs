//! Tracing statements.

use elmsley_lang::checked::{
    Binding, Block, Claim, Effects, Exhibits, Expr, Position, Statement, StatementKind, VariableId,
};
use elmsley_lang::program::{Value, item_index};

use super::casting_out::CastingOut;
use super::symbol::{Entry, Symbol, are_sure};
use super::{Interruption, Mishap, Traced, Tracer};
use crate::methods::hands::effort::{Cannot, require};
use crate::methods::hands::terms::TermId;

/// Branches that may do any of these cannot be taken together.
const STEERED: Effects =
    Effects::CREATES.union(Effects::MOVES).union(Effects::TURNS).union(Effects::LAYS).union(Effects::VARIES);

type Branch<'c, T> = &'c mut dyn FnMut(&mut T) -> Traced<()>;

fn is_steered(block: &Block) -> bool {
    block.iter().any(|statement| statement.effects.intersects(STEERED))
}

impl Tracer<'_, '_> {
    pub(super) fn statement(&mut self, statement: &Statement) -> Traced<()> {
        self.terms.effort.spend(1)?;
        match &statement.kind {
            StatementKind::Declare { variable, count, .. } => self.declare(*variable, count.as_ref()),
            StatementKind::Create { pile, faces, numbered } => self.create(pile, faces, *numbered),
            StatementKind::Move(a_move) => self.built_in_move(a_move, statement.span),
            StatementKind::Let(binding) => self.bind(binding),
            StatementKind::Assign { variable, path, value } => {
                let step = |step: &Position| self.expression(&step.number).map(|number| (number, step.from_bottom));
                let path = path.iter().map(step).collect::<Traced<Vec<_>>>()?;
                self.assign(*variable, &path, value)
            }
            StatementKind::Call { bindings, body } => self.with_bindings(bindings, body),
            StatementKind::With(binding, body) => self.with_bindings(std::slice::from_ref(binding), body),
            StatementKind::Spectator(body) => self.block(body),
            StatementKind::If { branches, otherwise } => {
                self.branches(branches, otherwise, statement.effects.intersects(STEERED))
            }
            StatementKind::While(test, body) => self.while_loop(test, body),
            StatementKind::Repeat(count, body) => {
                let count = self.expression(count)?;
                let passes = self.numbers(&Symbol::number(1), &count)?;
                self.for_loop(None, &passes, body)
            }
            StatementKind::For { item, over, body } => {
                let entries = self.sequence(over)?;
                self.for_loop(Some(*item), &entries, body)
            }
            StatementKind::Say(parts) => self.expressions(parts).map(drop),
            StatementKind::Glimpse(cards) => self.expression(cards).map(drop),
            StatementKind::Determines(_) => Err(Cannot.into()),
            StatementKind::Assume(test) => self.test(test).and_then(|test| self.unless(test, Mishap::Dropped)),
            StatementKind::Claim(claim) => self.claim(claim),
            StatementKind::Report { value, report } => {
                let value = self.expression(value)?;
                let value = self.term(&value)?;
                Ok(self.world.ledger.report(self.terms, *report as usize, value)?)
            }
            StatementKind::RepeatAny(_) | StatementKind::Inverse(_) | StatementKind::Observe(_) => Err(Cannot.into()),
        }
    }

    pub(super) fn bind(&mut self, binding: &Binding) -> Traced<()> {
        self.world.variables[binding.variable.index()] = Some(self.expression(&binding.value)?);
        Ok(())
    }

    fn with_bindings(&mut self, bindings: &[Binding], body: &Block) -> Traced<()> {
        bindings.iter().try_for_each(|binding| self.bind(binding))?;
        self.block(body)?;
        bindings.iter().for_each(|binding| self.world.variables[binding.variable.index()] = None);
        Ok(())
    }

    fn block(&mut self, block: &Block) -> Traced<()> {
        self.terms.effort.spend(1)?;
        block.iter().try_for_each(|statement| self.statement(statement))?;
        for statement in block.iter().rev() {
            match &statement.kind {
                StatementKind::Let(binding) => self.world.variables[binding.variable.index()] = None,
                StatementKind::Declare { variable, .. } => self.release(*variable)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn claim(&mut self, claim: &Claim) -> Traced<()> {
        self.expressions(&claim.label)?;
        for part in &claim.parts {
            let test = self.test(&part.condition)?;
            if let Exhibits::Names(names) = &part.exhibits {
                self.expressions(names)?;
            }
            self.unless(test, Mishap::Fails)?;
        }
        if self.world.ledger.met_claim != TermId::TRUE {
            let here = self.here_and(TermId::TRUE)?;
            self.world.ledger.met_claim = self.terms.any(&[self.world.ledger.met_claim, here])?;
        }
        Ok(())
    }

    fn branches(&mut self, branches: &[(Expr, Block)], otherwise: &Block, is_steered: bool) -> Traced<()> {
        for (index, (test, body)) in branches.iter().enumerate() {
            let test = self.test(test)?;
            if !is_steered && test != TermId::TRUE && test != TermId::FALSE {
                let rest = &branches[index + 1..];
                return self
                    .both(test, &mut |this| this.block(body), &mut |this| this.branches(rest, otherwise, false));
            }
            if self.steer(test)? {
                return self.block(body);
            }
        }
        self.block(otherwise)
    }

    /// Takes two branches that move no card, and joins what they assign.
    fn both(&mut self, test: TermId, yes: Branch<Self>, no: Branch<Self>) -> Traced<()> {
        match test {
            TermId::TRUE => return yes(self),
            TermId::FALSE => return no(self),
            _ => self.terms.effort.spend(self.world.variables.len() / 4)?,
        }
        let (before, denial) = (self.world.variables.clone(), self.terms.not(test)?);
        let passes_yes = self.given(test, yes)?.is_some();
        let after_yes = std::mem::replace(&mut self.world.variables, before);
        match (passes_yes, self.given(denial, no)?.is_some()) {
            (false, false) => return Err(Interruption::Ended),
            (false, true) => {}
            (true, false) => self.world.variables = after_yes,
            (true, true) => {
                for (index, yes) in after_yes.iter().enumerate() {
                    if self.tree.variables[index].is_assigned
                        && let (Some(yes), Some(no)) = (yes, self.world.variables[index].clone())
                    {
                        self.world.variables[index] = Some(self.either(test, yes, &no)?);
                    }
                }
            }
        }
        Ok(())
    }

    fn for_loop(&mut self, variable: Option<VariableId>, entries: &[Entry], body: &Block) -> Traced<()> {
        let give = |this: &mut Self, item: Option<Symbol>| {
            if let Some(variable) = variable {
                this.world.variables[variable.index()] = item;
            }
        };
        for entry in entries {
            let mut pass = |this: &mut Self| {
                give(this, Some(entry.item.clone()));
                this.block(body)
            };
            if !is_steered(body) {
                self.both(entry.is_there, &mut pass, &mut |_| Ok(()))?;
            } else if self.steer(entry.is_there)? {
                pass(self)?;
            }
            give(self, None);
        }
        Ok(())
    }

    fn while_loop(&mut self, test: &Expr, body: &Block) -> Traced<()> {
        if let Some(casting_out) = CastingOut::of(test, body) {
            return Ok(self.cast_out(casting_out)?);
        }
        loop {
            let goes_on = self.test(test)?;
            if !self.steer(goes_on)? {
                return Ok(());
            }
            self.block(body)?;
        }
    }

    /// At a position that depends on the cards, the value is worked out for each position that it may be.
    fn assign(&mut self, variable: VariableId, path: &[(Symbol, bool)], value: &Expr) -> Traced<()> {
        let open = path.iter().enumerate().find_map(|(step, (position, _))| match *position {
            Symbol::Term(position) => Some((step, position)),
            _ => None,
        });
        let Some((step, position)) = open else {
            let value = self.expression(value)?;
            let old = self.world.variables[variable.index()].clone().ok_or(Cannot)?;
            self.world.variables[variable.index()] = Some(self.replaced(&old, path, value)?);
            return Ok(());
        };
        let ((least, greatest), mut path) = (self.terms.range(position)?, path.to_vec());
        for number in least..=greatest {
            path[step].0 = Symbol::number(number);
            let is_here = self.terms.number(number).and_then(|number| self.terms.same(position, number))?;
            let mut assign_here = |this: &mut Self| {
                this.positions.push((position, number));
                let result = this.assign(variable, &path, value);
                this.positions.pop();
                result
            };
            self.both(is_here, &mut assign_here, &mut |_| Ok(()))?;
        }
        Ok(())
    }

    fn replaced(&mut self, whole: &Symbol, path: &[(Symbol, bool)], value: Symbol) -> Traced<Symbol> {
        let Some(((position, from_bottom), rest)) = path.split_first() else { return Ok(value) };
        let &Symbol::Known(Value::Int(position)) = position else { return Err(Cannot.into()) };
        let mut entries = self.entries(whole)?.to_vec();
        require(are_sure(&entries))?;
        let index = item_index(position, *from_bottom, entries.len()).map_err(|failure| self.halt(failure.into()))?;
        entries[index].item = self.replaced(&entries[index].item, rest, value)?;
        Ok(self.list(entries)?)
    }
}
