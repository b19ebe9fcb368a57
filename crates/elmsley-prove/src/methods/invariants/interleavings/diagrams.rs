//! Decision diagrams: functions of a row of bits, with any values at their leaves. Equal functions are one node.

use std::rc::Rc;

use elmsley_core::budget::Budget;
use elmsley_lang::program::{Function, Value};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::runner::is_simple;

pub(super) type Node = u32;

pub(super) const FALSE: Node = 0;
pub(super) const TRUE: Node = 1;
/// The empty list. It fills an operand that is not needed, and stands where a diagram is masked.
pub(super) const NOTHING: Node = 2;

const LEAF: u32 = u32::MAX;
const WORK_BETWEEN_CHECKS: usize = 1 << 15;
const BYTES_PER_ENTRY: usize = 64;

/// How the values at three leaves make one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    /// The first, if it is true, chooses the second, and otherwise the third.
    Choose,
    /// One list of them all, so that a function can have more operands than three.
    Gather,
    /// Each [`Value::Deferred`] among the arguments stands for the next of the operands.
    Apply(Function, Vec<Value>),
    /// That item of a list, or else the value.
    ItemOr(usize, Value),
}

#[derive(Clone, Copy)]
struct Entry {
    level: u32,
    /// For a bit of 0 and of 1. A leaf has the index of its value instead.
    next: [Node; 2],
    is_simple: bool,
}

/// Each method gives `None` once the work allowed is spent, and `combine` also if its rule fails at some leaf.
pub(super) struct Diagrams<'b> {
    budget: &'b Budget,
    entries: Vec<Entry>,
    branches: FxHashMap<(u32, [Node; 2]), Node>,
    values: Vec<Value>,
    leaves: FxHashMap<Value, Node>,
    rules: Vec<Rule>,
    rule_numbers: FxHashMap<Rule, u32>,
    combined: FxHashMap<(u32, [Node; 3]), Node>,
    leaves_below: FxHashMap<Node, Rc<[Node]>>,
    work: usize,
    most_work: usize,
}

impl<'b> Diagrams<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        let (entries, branches, values, leaves, rules, rule_numbers, combined, leaves_below) = Default::default();
        let (work, most_work) = (0, budget.caps().riffles.most_work_on_diagrams);
        let mut diagrams = Diagrams {
            budget,
            entries,
            branches,
            values,
            leaves,
            rules,
            rule_numbers,
            combined,
            leaves_below,
            work,
            most_work,
        };
        for value in [Value::Bool(false), Value::Bool(true)].into_iter().chain(Value::list([])) {
            diagrams.leaf(&value);
        }
        diagrams
    }

    pub fn spend(&mut self) -> Option<()> {
        self.work += 1;
        let bytes = (self.work * BYTES_PER_ENTRY) as u64;
        if self.work.is_multiple_of(WORK_BETWEEN_CHECKS)
            && self.budget.check().and(self.budget.check_memory(bytes)).is_err()
        {
            self.give_up();
        }
        (!self.is_spent()).then_some(())
    }

    pub fn give_up(&mut self) {
        (self.work, self.most_work) = (1, 0);
    }

    pub fn is_spent(&self) -> bool {
        self.work > self.most_work
    }

    pub fn leaf(&mut self, value: &Value) -> Node {
        if let Some(&known) = self.leaves.get(value) {
            return known;
        }
        let node = self.entries.len() as Node;
        self.entries.push(Entry { level: LEAF, next: [self.values.len() as Node; 2], is_simple: is_simple(value) });
        self.values.push(value.clone());
        self.leaves.insert(value.clone(), node);
        node
    }

    /// Both of `next` must be of later levels.
    pub fn branch(&mut self, level: u32, next: [Node; 2]) -> Node {
        if next[0] == next[1] {
            return next[0];
        }
        *self.branches.entry((level, next)).or_insert_with(|| {
            let is_simple = next.iter().all(|&node| self.entries[node as usize].is_simple);
            self.entries.push(Entry { level, next, is_simple });
            self.entries.len() as Node - 1
        })
    }

    /// The value, if it is a leaf.
    pub fn value(&self, node: Node) -> Option<&Value> {
        let entry = &self.entries[node as usize];
        (entry.level == LEAF).then(|| &self.values[entry.next[0] as usize])
    }

    /// Whether no leaf below it is a list or a pile.
    pub fn is_simple(&self, node: Node) -> bool {
        self.entries[node as usize].is_simple
    }

    pub fn both(&mut self, first: Node, second: Node) -> Option<Node> {
        self.combine(Rule::Choose, [first, second, FALSE])
    }

    /// `node` where `condition` is true, and [`NOTHING`] elsewhere.
    pub fn masked(&mut self, condition: Node, node: Node) -> Option<Node> {
        self.combine(Rule::Choose, [condition, node, NOTHING])
    }

    pub fn combine(&mut self, rule: Rule, operands: [Node; 3]) -> Option<Node> {
        let number = *self.rule_numbers.entry(rule).or_insert_with_key(|rule| {
            self.rules.push(rule.clone());
            self.rules.len() as u32 - 1
        });
        self.combine_by(number, operands)
    }

    fn combine_by(&mut self, rule: u32, operands: [Node; 3]) -> Option<Node> {
        if let (Rule::Choose, [truth @ (FALSE | TRUE), yes, no]) = (&self.rules[rule as usize], operands) {
            return Some(if truth == TRUE { yes } else { no });
        }
        if let Some(&known) = self.combined.get(&(rule, operands)) {
            return Some(known);
        }
        self.spend()?;
        let entries = operands.map(|node| self.entries[node as usize]);
        let level = entries[0].level.min(entries[1].level).min(entries[2].level);
        let node = if level == LEAF {
            let value = self.at_leaves(rule, entries.map(|entry| &self.values[entry.next[0] as usize]))?;
            self.leaf(&value)
        } else {
            let side = |bit: usize| {
                std::array::from_fn(|k| if entries[k].level == level { entries[k].next[bit] } else { operands[k] })
            };
            let next = [self.combine_by(rule, side(0))?, self.combine_by(rule, side(1))?];
            self.branch(level, next)
        };
        self.combined.insert((rule, operands), node);
        Some(node)
    }

    fn at_leaves(&self, rule: u32, values: [&Value; 3]) -> Option<Value> {
        let mut operands = values.into_iter().flat_map(|value| match value {
            Value::List(gathered) => &gathered[..],
            single => std::slice::from_ref(single),
        });
        match &self.rules[rule as usize] {
            Rule::Choose => None,
            Rule::Gather => Value::list(operands.cloned()).ok(),
            Rule::ItemOr(index, otherwise) => Some(operands.nth(*index).unwrap_or(otherwise).clone()),
            Rule::Apply(function, pattern) => {
                let mut next = |gap: &Value| Ok(operands.next().unwrap_or(gap).clone());
                let arguments = pattern.iter().map(|argument| argument.map_cards(&mut next));
                let arguments: Vec<Value> = arguments.collect::<Result<_, _>>().ok()?;
                function.apply(&arguments.iter().collect::<Vec<_>>()).ok()
            }
        }
    }

    /// In the order in which they are first met.
    pub fn leaves_of(&mut self, root: Node) -> Option<Rc<[Node]>> {
        if let Some(known) = self.leaves_below.get(&root) {
            return Some(known.clone());
        }
        let (mut leaves, mut waiting, mut seen) = (Vec::new(), vec![root], FxHashSet::default());
        while let Some(node) = waiting.pop() {
            match self.entries[node as usize] {
                _ if !seen.insert(node) => {}
                Entry { level: LEAF, .. } => leaves.push(node),
                Entry { next, .. } => waiting.extend(next.iter().rev()),
            }
        }
        self.work += seen.len() / 8;
        (!self.is_spent()).then(|| self.leaves_below.entry(root).insert_entry(leaves.into()).get().clone())
    }

    /// The levels whose bits are 1, on some way to a leaf other than [`FALSE`].
    pub fn way_to_true(&self, mut node: Node) -> FxHashSet<u32> {
        let mut ones = FxHashSet::default();
        while let Entry { level, next, .. } = self.entries[node as usize]
            && level != LEAF
        {
            let bit = next[0] == FALSE;
            ones.extend(bit.then_some(level));
            node = next[usize::from(bit)];
        }
        ones
    }

    pub fn leaf_at(&self, mut node: Node, ones: &FxHashSet<u32>) -> Node {
        while let Entry { level, next, .. } = self.entries[node as usize]
            && level != LEAF
        {
            node = next[usize::from(ones.contains(&level))];
        }
        node
    }

    /// The mean weight of the leaves over all rows of bits. `means` has at least each leaf's weight, which must
    /// be a multiple of 2 to the number of levels.
    pub fn mean(&self, node: Node, means: &mut FxHashMap<Node, BigUint>) -> BigUint {
        if let Some(known) = means.get(&node) {
            return known.clone();
        }
        let [low, high] = self.entries[node as usize].next;
        let mean: BigUint = (self.mean(low, means) + self.mean(high, means)) >> 1;
        means.insert(node, mean.clone());
        mean
    }
}
