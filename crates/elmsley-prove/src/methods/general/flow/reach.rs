//! How far into each pile a program can reach.
//!
//! Many piles only take discards, or are read only at the top. The cards below that can never matter again, and
//! neither can their number.

use elmsley_lang::program::{Function, Op, Plain, Position, Program, Reg, Selection, Value};
use rustc_hash::FxHashMap;

use crate::sabotage::Fault;

const ALL: usize = usize::MAX;

struct Reach<'r> {
    program: &'r Program,
    is_written: &'r [bool],
    readers: &'r [Vec<usize>],
    /// The registers that always hold one pile.
    piles: FxHashMap<Reg, usize>,
    depths: Vec<usize>,
    /// Piles that are moved whole, each with the pile that it goes to.
    moved: Vec<(usize, Option<usize>)>,
}

/// For the first piles by number: the depth below which no step reads, takes or counts a card.
pub(super) fn depths(program: &Program, is_written: &[bool], readers: &[Vec<usize>]) -> Vec<usize> {
    let mut reach =
        Reach { program, is_written, readers, piles: FxHashMap::default(), depths: vec![0; 2], moved: Vec::new() };
    reach.name_piles();
    if program.ops.iter().try_for_each(|op| reach.note(op)).is_none() {
        return Vec::new();
    }
    let Reach { mut depths, mut moved, .. } = reach;
    moved.sort_unstable();
    moved.dedup();
    let depth_of =
        |depths: &[usize], pile: Option<usize>| pile.and_then(|pile| depths.get(pile).copied()).unwrap_or(ALL);
    // A chain of piles longer than this is not worth following.
    for _ in 0..8 {
        let before = depths.clone();
        for &(from, to) in moved.iter().filter(|_| !Fault::ForgetsWhereAPileGoes.is_on()) {
            let deeper = depth_of(&depths, to);
            depths.get_mut(from).into_iter().for_each(|depth| *depth = deeper.max(*depth));
        }
        if depths == before {
            return depths;
        }
    }
    Vec::new()
}

impl Reach<'_> {
    fn name_piles(&mut self) {
        // From the first row on, a pile's number depends on the run.
        let (mut next, mut first_row) = (2_usize, ALL);
        for op in &self.program.ops {
            match *op {
                Op::Declare { to, count } => {
                    first_row = first_row.min(if count.is_some() { next } else { ALL });
                    self.piles.insert(to, next);
                    next += 1;
                    self.depths.resize(self.depths.len().max(next), 0);
                }
                Op::Release { .. } => next = next.saturating_sub(1),
                _ => {}
            }
        }
        self.depths.truncate(first_row);
        for (register, value) in
            (0..).map(Reg).zip(&self.program.registers).filter(|(register, _)| !self.is_written[register.index()])
        {
            match *value {
                Value::Pile(pile) => drop(self.piles.insert(register, pile as usize)),
                _ => self.reach_all_in(value),
            }
        }
    }

    fn reach_all_in(&mut self, value: &Value) {
        match value {
            &Value::Pile(pile) => self.depths.get_mut(pile as usize).into_iter().for_each(|depth| *depth = ALL),
            Value::List(items) => items.iter().for_each(|item| self.reach_all_in(item)),
            _ => {}
        }
    }

    /// Any other register gets a pile only through a step that reaches all of it.
    fn reach(&mut self, pile: Reg, depth: usize) {
        if let Some(known) = self.piles.get(&pile).and_then(|&pile| self.depths.get_mut(pile)) {
            *known = depth.max(*known);
        }
    }

    fn move_whole(&mut self, from: Reg, to: Reg) {
        let to = self.piles.get(&to).copied();
        self.moved.extend(self.piles.get(&from).map(|&from| (from, to)));
    }

    /// `None` for a step that can come to a pile without naming it, or that is not known not to.
    fn note(&mut self, op: &Op) -> Option<()> {
        match *op {
            Op::Declare { .. } | Op::Create { .. } => {}
            Op::Release { piles } => self.reach(piles, 1),
            Op::Deal(ref deal) => self.reach(deal.source, ALL),
            Op::Gather { target, ref sources } => sources.iter().for_each(|&source| self.move_whole(source, target)),
            Op::CardAt { pile, position, .. } => self.reach(pile, self.depth(position)),
            Op::CardsAt { pile, first, last, .. } => self.reach(pile, self.depth(first).max(self.depth(last))),
            Op::PileSize { to, pile } => {
                let depths =
                    self.readers[to.index()].iter().map(|&pc| self.sizes_told_apart(&self.program.ops[pc], to));
                self.reach(pile, depths.max().unwrap_or(0));
            }
            Op::Put { ref cards, target, at, .. } => {
                self.reach(target, if at.is_some() { ALL } else { 0 });
                match **cards {
                    Selection::Pile(pile) => self.move_whole(pile, target),
                    Selection::One(pile, _) | Selection::Block(pile, ..) => self.reach(pile, ALL),
                    _ => return None,
                }
            }
            Op::Turn { ref cards, .. } | Op::Shuffle { ref cards } => match **cards {
                Selection::Pile(pile) | Selection::One(pile, _) | Selection::Block(pile, ..) => self.reach(pile, ALL),
                _ => return None,
            },
            Op::Copy { .. }
            | Op::Binary { .. }
            | Op::Apply { .. }
            | Op::Append { .. }
            | Op::Store { .. }
            | Op::Tally { .. }
            | Op::Total { .. }
            | Op::Read { .. }
            | Op::Jump { .. }
            | Op::JumpIf { .. }
            | Op::NextNumber { .. }
            | Op::NextItem { .. }
            | Op::Again { .. }
            | Op::Rearrange { .. }
            | Op::Riffle { .. }
            | Op::Choose { .. }
            | Op::Ask { .. }
            | Op::Glimpse { .. }
            | Op::Say { .. }
            | Op::Assume { .. }
            | Op::Claim { .. }
            | Op::Report { .. }
            | Op::End => op.reads().into_iter().for_each(|register| self.reach(register, ALL)),
            _ => return None,
        }
        Some(())
    }

    fn constant(&self, register: Reg) -> Option<i64> {
        self.program.registers[register.index()].as_int().ok().filter(|_| !self.is_written[register.index()])
    }

    fn depth(&self, position: Position) -> usize {
        let number = self.constant(position.number).filter(|_| !position.from_bottom);
        number.and_then(|number| usize::try_from(number).ok()).unwrap_or(ALL)
    }

    /// The size from which on a step that uses it does the same for every size.
    fn sizes_told_apart(&self, op: &Op, size: Reg) -> usize {
        use Function::*;
        let Op::Binary {
            function: function @ (Equal | NotEqual | Less | AtMost | Greater | AtLeast), left, right, ..
        } = *op
        else {
            return ALL;
        };
        let Some(bound) = self.constant(if left == size { right } else { left }) else { return ALL };
        let holds = |number: i64| {
            let result =
                if left == size { function.on_numbers(number, bound) } else { function.on_numbers(bound, number) };
            matches!(result, Some(Plain::Bool(true)))
        };
        let changes_after = holds(bound) != holds(bound.saturating_add(1));
        usize::try_from(bound.max(0)).map_or(ALL, |bound| bound.saturating_add(changes_after.into()))
    }
}
