//! What the shape of a program tells the search before it starts.

mod chosen;
mod reach;
mod strides;

use elmsley_core::budget::{Budget, Stop};
use elmsley_lang::program::{Fold, Op, Program, Reg};
use rustc_hash::FxHashMap;
pub(super) use strides::Stride;

use crate::sabotage::Fault;

pub struct Flow {
    /// For each step, the registers that some later step may read. The rest are forgotten.
    live: Vec<Vec<Reg>>,
    /// For each register that holds a running total, what kind.
    pub tallies: Vec<Option<Fold>>,
    pub in_loop: Vec<bool>,
    /// Only a `while` can keep a run from ending.
    pub in_while: Vec<bool>,
    /// For each step, how many shuffles and riffles stand before it.
    mixings_before: Vec<u32>,
    last_creation: usize,
    /// For each step, the first that can follow it: itself, or the head of the outermost loop around it.
    stages: Vec<usize>,
    in_inverse: Vec<bool>,
    pub shuffles: bool,
    choices_of_labels: FxHashMap<usize, bool>,
    pile_depths: Vec<usize>,
}

impl Flow {
    pub fn of(program: &Program, budget: &Budget) -> Result<Flow, Stop> {
        let ops = &program.ops;
        let mut tallies = vec![None; program.registers.len()];
        let mut mixings_before = vec![0];
        for (pc, op) in ops.iter().enumerate() {
            if let Op::Tally { fold, tally, .. } = *op {
                tallies[tally.index()] = Some(fold);
            }
            mixings_before.push(mixings_before[pc] + u32::from(matches!(op, Op::Shuffle { .. } | Op::Riffle { .. })));
        }
        let is_while = |op: &Op, head: usize| matches!(op, Op::Jump { .. }) && !matches!(ops[head], Op::Again { .. });
        let is_inside = |heads: &[usize]| heads.iter().enumerate().map(|(pc, &head)| head <= pc).collect();
        let heads = outermost_heads(ops, |_, _| true);
        let depth_of_inverses = |depth: &mut usize, op: &Op| {
            *depth =
                *depth + usize::from(matches!(op, Op::BeginInverse { .. })) - usize::from(matches!(op, Op::EndInverse));
            Some(*depth > 0)
        };
        let (readers, is_written) = readers_and_writers(program);
        Ok(Flow {
            tallies,
            in_loop: is_inside(&heads),
            in_while: is_inside(&outermost_heads(ops, is_while)),
            mixings_before,
            last_creation: ops.iter().rposition(|op| matches!(op, Op::Create { .. })).unwrap_or(0),
            stages: heads.into_iter().enumerate().map(|(pc, head)| pc.min(head)).collect(),
            in_inverse: ops.iter().scan(0, depth_of_inverses).collect(),
            shuffles: ops.iter().any(|op| matches!(op, Op::Shuffle { .. })),
            choices_of_labels: chosen::choices_of_labels(program, &is_written),
            pile_depths: reach::depths(program, &is_written, &readers),
            live: live_registers(ops, readers, &is_written, budget)?,
        })
    }

    pub fn stage(&self, pc: usize) -> usize {
        if Fault::ForgetsThatLoopsGoBack.is_on() { pc } else { self.stages[pc] }
    }

    pub fn in_inverse(&self, pc: usize) -> bool {
        self.in_inverse[pc]
    }

    pub fn chooses_labels(&self) -> bool {
        !self.choices_of_labels.is_empty()
    }

    /// If the choice at this step is best kept as a label: whether it may be so even if it is of a face.
    pub fn label_choice(&self, pc: usize) -> Option<bool> {
        self.choices_of_labels.get(&pc).copied()
    }

    /// How many of a pile's cards, from the top, can still matter.
    #[inline]
    pub fn cards_in_reach(&self, pile: usize, size: usize) -> usize {
        match self.pile_depths.get(pile) {
            Some(&depth) if depth < size => depth.saturating_sub(Fault::ReachesTooLittle.fires().into()),
            _ => size,
        }
    }

    pub fn live(&self, pc: usize) -> &[Reg] {
        &self.live[pc]
    }

    pub fn may_create_after(&self, pc: usize) -> bool {
        pc < self.last_creation || self.in_loop[pc]
    }

    /// New cards have the faces that the program names, so no renaming is safe until all are made.
    pub fn may_rename_at(&self, pc: usize) -> bool {
        self.stage(pc) > self.last_creation || Fault::RenamesBeforeNewCards.is_on()
    }

    pub fn mixes_within(&self, steps: std::ops::Range<usize>) -> bool {
        self.mixings_before[steps.end] > self.mixings_before[steps.start]
    }
}

/// For each step that a backward jump of the wanted kind goes over, the earliest step that one goes to.
/// For any other, it is a later step or none.
fn outermost_heads(ops: &[Op], is_wanted: impl Fn(&Op, usize) -> bool) -> Vec<usize> {
    let (mut heads, mut earliest) = (vec![0; ops.len()], usize::MAX);
    for (pc, op) in ops.iter().enumerate().rev() {
        if let Some(head) = op.target().filter(|&head| head <= pc && is_wanted(op, head)) {
            earliest = earliest.min(head);
        }
        heads[pc] = earliest;
    }
    heads
}

/// For each register, the steps that read it and whether any writes it.
fn readers_and_writers(program: &Program) -> (Vec<Vec<usize>>, Vec<bool>) {
    let (mut readers, mut is_written) =
        (vec![Vec::new(); program.registers.len()], vec![false; program.registers.len()]);
    for (pc, op) in program.ops.iter().enumerate() {
        op.reads().into_iter().for_each(|register| readers[register.index()].push(pc));
        op.result().into_iter().for_each(|register| is_written[register.index()] = true);
    }
    (readers, is_written)
}

/// Walks back from each read of a register to the steps that write it.
fn live_registers(
    ops: &[Op],
    readers: Vec<Vec<usize>>,
    is_written: &[bool],
    budget: &Budget,
) -> Result<Vec<Vec<Reg>>, Stop> {
    let mut jumps_to = vec![Vec::new(); ops.len()];
    for (pc, op) in ops.iter().enumerate() {
        op.target().into_iter().for_each(|target| jumps_to[target].push(pc));
    }
    let (mut live, mut entries): (Vec<Vec<Reg>>, u64) = (vec![Vec::new(); ops.len()], 0);
    for (register, mut waiting) in (0..).map(Reg).zip(readers).filter(|(register, _)| is_written[register.index()]) {
        while let Some(pc) = waiting.pop() {
            if live[pc].last() == Some(&register) {
                continue;
            }
            live[pc].push(register);
            let before = pc.checked_sub(1).filter(|&before| ops[before].may_continue());
            waiting.extend(
                jumps_to[pc].iter().copied().chain(before).filter(|&from| ops[from].result() != Some(register)),
            );
            entries += 1;
            if entries % (1 << 16) == 0 {
                budget.check().and(budget.check_memory(entries * 8))?;
            }
        }
    }
    Ok(live)
}
