//! The designer's decisions in the order in which they are made, and how many fillings follow from each.

use elmsley_lang::holes::{Hole, HoleKind, Mark, Step};
use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::marked::Marked;

/// One decision. Those inside an alternative follow their step, and are passed over unless it is taken.
pub(crate) struct Slot {
    pub mark: Mark,
    pub options: u32,
    /// Every option but the first adds an optional step.
    is_optional: bool,
    /// For each option, the slot that comes next. Where that is the same for all, it is given once.
    next: Vec<usize>,
}

pub(crate) struct Space {
    pub slots: Vec<Slot>,
    /// By mark.
    slot_of: Vec<usize>,
    /// For each slot and for the end, the ways to go on with each number of optional steps.
    ways: Vec<Vec<BigUint>>,
}

/// The option taken at each slot. It is 0 for one that is passed over.
pub(crate) type Filling = [u32];

impl Slot {
    pub fn next(&self, option: u32) -> usize {
        *self.next.get(option as usize).unwrap_or(&self.next[0])
    }

    pub fn optional_steps(&self, option: u32) -> usize {
        usize::from(self.is_optional && option > 0)
    }
}

impl Space {
    /// A hole is decided as late as it can be, but before any hole whose steps call the move that it is in.
    pub fn new(holes: &[Hole], marked: Option<&Marked>) -> Space {
        let mut holes = Vec::from_iter(holes);
        if let Some(marked) = marked {
            holes.sort_by_cached_key(|hole| marks_in(hole).into_iter().map(|mark| marked.first_read(mark)).max());
        }
        let mut slots = Vec::new();
        let end = holes.iter().map(|hole| marks_in(hole).len()).sum();
        lay_out(&holes, end, &mut slots);
        let mut slot_of = vec![0; end];
        slots.iter().enumerate().for_each(|(index, slot)| slot_of[slot.mark] = index);
        Space { ways: ways(&slots), slots, slot_of }
    }

    pub fn slot_of(&self, mark: Mark) -> usize {
        self.slot_of[mark]
    }

    pub fn end(&self) -> usize {
        self.slots.len()
    }

    /// The ways to go on from this slot with exactly so many optional steps, unless there is none.
    pub fn ways(&self, slot: usize, optional: usize) -> Option<&BigUint> {
        self.ways[slot].get(optional).filter(|ways| !ways.is_zero())
    }

    pub fn most_optional(&self) -> usize {
        self.ways[0].len() - 1
    }

    pub fn total(&self) -> BigUint {
        self.ways[0].iter().sum()
    }
}

fn marks_in(hole: &Hole) -> Vec<Mark> {
    match &hole.kind {
        HoleKind::Value { mark, .. } => vec![*mark],
        HoleKind::Order(_) => Vec::new(),
        HoleKind::Moves { steps, .. } => steps.iter().flat_map(marks_of_step).collect(),
    }
}

fn marks_of_step(step: &Step) -> Vec<Mark> {
    std::iter::once(step.mark).chain(step.holes.iter().flatten().flat_map(marks_in)).collect()
}

/// Adds the slots of these holes, with `after` to follow them. It gives the first, or `after` if they have none.
fn lay_out(holes: &[&Hole], after: usize, slots: &mut Vec<Slot>) -> usize {
    let start = slots.len();
    let end = start + holes.iter().map(|hole| marks_in(hole).len()).sum::<usize>();
    let or_after = |slot: usize| if slot == end { after } else { slot };
    for hole in holes {
        let after_hole = slots.len() + marks_in(hole).len();
        match &hole.kind {
            &HoleKind::Value { mark, ref options } => {
                let (options, next) = (options.len() as u32, vec![or_after(after_hole)]);
                slots.push(Slot { mark, options, is_optional: false, next });
            }
            HoleKind::Order(_) => {}
            HoleKind::Moves { steps, .. } => {
                for step @ &Step { mark, is_optional, .. } in steps {
                    let (here, after_step) = (slots.len(), or_after(slots.len() + marks_of_step(step).len()));
                    let mut next = Vec::from_iter(is_optional.then(|| or_after(after_hole)));
                    slots.push(Slot { mark, options: 0, is_optional, next: Vec::new() });
                    next.extend(step.holes.iter().map(|inner| lay_out(&Vec::from_iter(inner), after_step, slots)));
                    (slots[here].options, slots[here].next) = (next.len() as u32, next);
                }
            }
        }
    }
    or_after(start)
}

fn ways(slots: &[Slot]) -> Vec<Vec<BigUint>> {
    let mut ways = vec![Vec::new(); slots.len()];
    ways.push(vec![BigUint::one()]);
    for (index, slot) in slots.iter().enumerate().rev() {
        let (mut here, alike) = (Vec::new(), slot.options / slot.next.len() as u32);
        for (option, &next) in (0..).zip(&slot.next) {
            let more = slot.optional_steps(option);
            here.resize(here.len().max(ways[next].len() + more), BigUint::zero());
            here[more..].iter_mut().zip(&ways[next]).for_each(|(sum, later)| *sum += later * alike);
        }
        ways[index] = here;
    }
    ways
}
