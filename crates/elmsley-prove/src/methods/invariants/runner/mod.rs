//! Runs the machine on values that may be expressions. An expression travels as a [`Value::Deferred`], and only its
//! [`Algebra`] knows what it stands for. It is a list only if it is [`Filtered`].

mod comparisons;
mod filtered;
mod join;

use std::rc::Rc;

use elmsley_core::budget::Budget;
use elmsley_lang::machine::{Cards, Event, Machine};
use elmsley_lang::play::Answer;
use elmsley_lang::program::{CardId, Failure, Fold, Function, Halt, Op, Program, Value};
pub(super) use filtered::{Filtered, Item};
use rustc_hash::FxHashMap;

use super::{Allowance, Breakage, Obstacle};
use crate::methods::general::Flow;
use crate::outcome::Coverage;
use crate::wording;

/// Each method answers [`Halt::Look`] where it has no expression for a result, or where that might be an error.
pub(super) trait Algebra {
    /// Claims go to [`Run::claims`], and the run goes on as if they were true.
    const PUTS_OFF_CLAIMS: bool;

    /// The face of a card, or the plain value of an expression.
    fn look(&mut self, value: &Value) -> Result<Value, Halt>;

    fn apply(&mut self, function: Function, arguments: &[&Value]) -> Result<Value, Halt>;

    /// `not`, of what is known to be true or false.
    fn opposite(&mut self, truth: &Value) -> Value;

    /// `total`, or one more if `item` is true.
    fn count(&mut self, total: &Value, item: &Value) -> Result<Value, Halt> {
        let number = self.apply(Function::Select, &[item, &Value::Int(1), &Value::Int(0)])?;
        self.apply(Function::Add, &[total, &number])
    }

    fn are_faces_distinct(&self) -> bool;

    /// An algebra that forks has no need of these lists.
    fn keep_filtered(&mut self, _list: Filtered) -> Result<Value, Halt> {
        Err(Halt::Look)
    }

    fn filtered(&self, _value: &Value) -> Option<Rc<Filtered>> {
        None
    }

    fn has_filtered(&self) -> bool {
        false
    }

    /// The work done since this was last asked.
    fn take_work(&mut self) -> usize;
}

#[derive(Clone)]
pub(super) struct Run {
    pub machine: Machine,
    /// For each card, whether it lies face up.
    pub sides: Vec<Value>,
    pub met_claim: Value,
    pub claims: Vec<Value>,
}

impl Run {
    pub fn new(program: &Program) -> Run {
        Run { machine: Machine::new(program), sides: Vec::new(), met_claim: Value::Bool(false), claims: Vec::new() }
    }

    /// About how much work it is to copy it.
    pub fn size(&self) -> usize {
        self.machine.registers.len() + self.machine.piles.len() + self.sides.len() / 4 + self.claims.len()
    }

    /// For a shuffle or a riffle: the cards that it mixes, with an upper packet put on the lower, and its size.
    pub fn square_up(&mut self, event: &Event) -> (Vec<CardId>, Option<usize>) {
        match *event {
            Event::Shuffle(ref block) => {
                (self.machine.piles[block.pile as usize].range(block.range.clone()).copied().collect(), None)
            }
            Event::Riffle { pile, other } => {
                let upper = other.map(|other| self.machine.stack(other, pile));
                (self.machine.piles[pile as usize].iter().copied().collect(), upper)
            }
            _ => (Vec::new(), None),
        }
    }

    pub fn lie_alike(&self, cards: &[CardId]) -> bool {
        cards.windows(2).all(|pair| self.sides[pair[0] as usize] == self.sides[pair[1] as usize])
    }

    /// Whether a name that is still needed holds one of these cards.
    pub fn names_any(&self, cards: &[CardId], flow: &Flow) -> bool {
        let mut is_named = vec![false; self.sides.len()];
        for &register in flow.live(self.machine.pc) {
            for_each_leaf(self.machine.get(register), &mut |leaf| {
                if let Value::Card(card) = *leaf {
                    is_named[card as usize] = true;
                }
            });
        }
        cards.iter().any(|&card| is_named[card as usize])
    }
}

/// Visits each physical card and each expression in a value, in the order of [`Value::map_cards`].
pub(super) fn for_each_leaf<'v>(value: &'v Value, visit: &mut impl FnMut(&'v Value)) {
    match value {
        Value::Card(_) | Value::Deferred(..) => visit(value),
        Value::List(items) if value.has_cards() => items.iter().for_each(|item| for_each_leaf(item, visit)),
        _ => {}
    }
}

/// Whether an expression may stand for this value.
pub(super) fn is_simple(value: &Value) -> bool {
    !matches!(value, Value::List(_) | Value::Pile(_) | Value::Card(_) | Value::Deferred(..))
}

/// For each step that mixes or chooses, the fewest and the most cards or options that it had.
#[derive(Clone, Default)]
pub(super) struct Extents(FxHashMap<usize, (u64, u64)>);

impl Extents {
    pub fn note(&mut self, pc: usize, size: u64) {
        let (fewest, most) = self.0.entry(pc).or_insert((size, size));
        (*fewest, *most) = (size.min(*fewest), size.max(*most));
    }

    pub fn coverage(&self, program: &Program, flow: &Flow) -> Coverage {
        wording::coverage(program, self.0.iter().map(|(&pc, &extent)| (pc, extent)).collect(), &flow.in_loop)
    }
}

pub(super) struct Runner<'p, A> {
    pub program: &'p Program,
    pub flow: &'p Flow,
    pub algebra: A,
    pub allowance: Allowance<'p>,
    /// How many more `if`s may be taken both ways, inside those that are.
    branches_left: usize,
}

impl<'p, A: Algebra> Runner<'p, A> {
    pub fn new(program: &'p Program, flow: &'p Flow, budget: &'p Budget, algebra: A, most_work: usize) -> Self {
        let (allowance, branches_left) = (Allowance::new(budget, most_work), budget.caps().invariants.deepest_branch);
        Runner { program, flow, algebra, allowance, branches_left }
    }

    /// Runs until the method is needed. After a [`Halt::Look`] the step can be tried again.
    pub fn next_event(&mut self, run: &mut Run) -> Result<Event, Obstacle> {
        loop {
            if let Some(event) = self.step(run)? {
                return Ok(event);
            }
        }
    }

    fn step(&mut self, run: &mut Run) -> Result<Option<Event>, Obstacle> {
        self.allowance.spend(1 + self.algebra.take_work())?;
        let op = &self.program.ops[run.machine.pc];
        if self.algebra.has_filtered() && self.step_on_filtered(run, op)? {
            return Ok(None);
        }
        match *op {
            Op::JumpIf { condition, is, target } if run.machine.get(condition).is_deferred() => {
                if let Some(joined) = self.both_ways(run, run.machine.get(condition), is, target as usize)? {
                    *run = joined;
                    return Ok(None);
                }
            }
            Op::Tally { fold, tally, item } => {
                let total = self.tally(fold, run.machine.get(tally), run.machine.get(item))?;
                run.machine.registers[tally.index()] = total;
                run.machine.advance();
                return Ok(None);
            }
            Op::Claim { condition, claim } => {
                let condition = run.machine.get(condition).clone();
                self.claim(run, condition, Failure::Claim(claim))?;
                run.met_claim = Value::Bool(true);
                run.machine.advance();
                return Ok(None);
            }
            Op::End => {
                if !self.program.claims.is_empty() {
                    self.claim(run, run.met_claim.clone(), Failure::NoClaimMet)?;
                }
                return Ok(Some(Event::End));
            }
            _ => {}
        }
        let mut cards = Laid {
            algebra: &mut self.algebra,
            sides: &mut run.sides,
            claims: &mut run.claims,
            side_read: None,
            work: 0,
        };
        let event = run.machine.run_one(self.program, &mut cards)?;
        self.allowance.spend(cards.work)?;
        if let (Some(card), Some(result)) = (cards.side_read, op.result()) {
            run.machine.registers[result.index()] = run.sides[card as usize].clone();
        }
        if let Some(Event::Poll) = event {
            // The machine counts each card that a move carries, which is far less work than a step.
            self.allowance.spend(self.program.tree.caps.work_between_polls / 16)?;
            return Ok(None);
        }
        Ok(event)
    }

    fn tally(&mut self, fold: Fold, total: &Value, item: &Value) -> Result<Value, Halt> {
        match fold {
            _ if !total.is_deferred() && !item.is_deferred() => fold.add(total, item),
            _ if !is_simple(item) && !item.is_deferred() => Err(item.is_not("a single value")),
            Fold::Count => self.algebra.count(total, item),
            Fold::Sum => self.algebra.apply(Function::Add, &[total, item]),
            // The item goes first, so that it is checked whatever the total is.
            Fold::Any => self.algebra.apply(Function::Or, &[item, total]),
            Fold::All => self.algebra.apply(Function::And, &[item, total]),
        }
    }

    fn claim(&mut self, run: &mut Run, condition: Value, failure: Failure) -> Result<(), Halt> {
        if A::PUTS_OFF_CLAIMS {
            if condition.is_deferred() || !condition.as_bool()? {
                run.claims.push(condition);
            }
            return Ok(());
        }
        let truth = if condition.is_deferred() { self.algebra.look(&condition)? } else { condition };
        if truth.as_bool()? { Ok(()) } else { Err(failure.into()) }
    }
}

/// The cards, as the machine sees them for one step.
struct Laid<'r, A> {
    algebra: &'r mut A,
    sides: &'r mut [Value],
    claims: &'r mut Vec<Value>,
    /// The machine takes only a plain side, so the runner puts the expression in its place.
    side_read: Option<CardId>,
    work: usize,
}

impl<A: Algebra> Cards for Laid<'_, A> {
    fn look(&mut self, value: &Value) -> Result<Value, Halt> {
        self.algebra.look(value)
    }

    fn is_up(&mut self, card: CardId) -> Result<bool, Halt> {
        self.side_read = Some(card);
        Ok(false)
    }

    fn is_plainly_up(&mut self, card: CardId) -> Option<bool> {
        if let Value::Bool(is_up) = self.sides[card as usize] { Some(is_up) } else { None }
    }

    fn flip(&mut self, card: CardId) {
        self.sides[card as usize] = self.algebra.opposite(&self.sides[card as usize]);
    }

    fn lay(&mut self, card: CardId, face_up: bool) {
        self.sides[card as usize] = Value::Bool(face_up);
    }

    fn apply(&mut self, function: Function, arguments: &[&Value]) -> Result<Value, Halt> {
        self.work += arguments.iter().map(|argument| argument.weight()).sum::<usize>();
        if arguments.iter().any(|argument| self.algebra.filtered(argument).is_some()) {
            return filtered::apply(self.algebra, function, arguments);
        }
        match (function, arguments) {
            (Function::Position, &[face @ Value::Face(_), Value::List(cards)]) if A::PUTS_OFF_CLAIMS => {
                let (position, is_present) = comparisons::position(self.algebra, face, cards)?;
                self.claims.extend((!Breakage::FindsWhatIsAbsent.is_on()).then_some(is_present));
                Ok(position)
            }
            _ => comparisons::apply(self.algebra, function, arguments),
        }
    }
}

/// The outcome of a shuffle or a riffle that leaves the cards as [`Run::square_up`] has put them.
pub(super) fn unmixed(event: &Event, size: usize, upper: Option<usize>) -> Answer {
    match event {
        Event::Shuffle(_) => Answer::Shuffle((0..size as u32).collect()),
        _ => Answer::Riffle((0..size).map(|place| place < upper.unwrap_or(size / 2)).collect()),
    }
}
