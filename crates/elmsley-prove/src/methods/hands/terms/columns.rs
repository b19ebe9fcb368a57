//! What each operation means. It is done to whole columns, with a lane for each deal or each face.

use elmsley_lang::program::Function;

use super::code::{ABSENT, Code, Codes, TRUE, sorts_as_number, truth};
use super::poker::PokerStep;
use super::{Place, TableId};
use crate::methods::hands::effort::{Cannot, Tried};

/// None can halt. Where the language's would, the trace notes a risk, and the term has a `spare` value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Constant(Code),
    /// A question about one unseen card, with an answer for each face of its pool.
    Look(Place, TableId),
    Not,
    All,
    /// Whether all the operands are equal.
    Same,
    Less,
    If,
    Sum,
    Times(i64),
    /// By a positive number.
    Remainder(i64),
    Largest,
    /// The second operand if the first is true, and otherwise absent.
    Maybe,
    /// The operand with this index once they are sorted.
    Ranked {
        index: usize,
        spare: Code,
    },
    /// Of the later operands that are not absent, the one whose position the first gives.
    Pick {
        spare: Code,
    },
    /// Of a list.
    Item {
        index: usize,
        spare: Code,
    },
    Apply(Function),
    Poker(PokerStep),
}

impl Operation {
    pub fn ignores_order(self) -> bool {
        self.is_total() || matches!(self, Self::Same | Self::Ranked { .. } | Self::Apply(Function::Multiply))
    }

    /// Whether some of its operands can be replaced by the result for those alone.
    pub fn is_total(self) -> bool {
        matches!(self, Self::All | Self::Sum | Self::Largest)
    }

    /// About how many cells of work it is for one lane.
    pub fn cost(self, operands: usize) -> usize {
        match self {
            Self::Apply(_) | Self::Item { .. } => 12 + 2 * operands,
            Self::Remainder(_) => 4,
            Self::Poker(step) => step.cost(),
            _ => operands.max(1),
        }
    }
}

#[inline(always)]
fn update(output: &mut [Code], input: &[Code], change: impl Fn(Code, Code) -> Code) {
    for (result, &code) in output.iter_mut().zip(input) {
        *result = change(*result, code);
    }
}

#[inline(always)]
fn combine(output: &mut [Code], inputs: &[&[Code]], both: impl Fn(Code, Code) -> Code) {
    for ((result, &left), &right) in output.iter_mut().zip(inputs[0]).zip(inputs[1]) {
        *result = both(left, right);
    }
}

#[inline(always)]
fn total(output: &mut [Code], inputs: &[&[Code]], both: impl Fn(Code, Code) -> Code + Copy) {
    combine(output, inputs, both);
    inputs[2..].iter().for_each(|input| update(output, input, both));
}

impl Codes {
    /// All the columns have one length. A total has at least two operands.
    pub(crate) fn work_out(&mut self, operation: Operation, inputs: &[&[Code]], output: &mut [Code]) -> Tried<()> {
        match operation {
            Operation::Constant(code) => output.fill(code),
            Operation::Look(..) => return Err(Cannot),
            Operation::Not => update(output, inputs[0], |_, code| code ^ 1),
            Operation::All => total(output, inputs, |left, right| left & right),
            Operation::Same => {
                combine(output, inputs, |left, right| truth(left == right));
                for pair in inputs[1..].windows(2) {
                    for ((result, left), right) in output.iter_mut().zip(pair[0]).zip(pair[1]) {
                        *result &= truth(left == right);
                    }
                }
            }
            Operation::Less => combine(output, inputs, |left, right| truth(left < right)),
            Operation::If => {
                for (((result, &test), &yes), &no) in output.iter_mut().zip(inputs[0]).zip(inputs[1]).zip(inputs[2]) {
                    *result = std::hint::select_unpredictable(test == TRUE, yes, no);
                }
            }
            Operation::Sum => total(output, inputs, i64::wrapping_add),
            Operation::Times(factor) => update(output, inputs[0], |_, number| number.wrapping_mul(factor)),
            Operation::Remainder(divisor) => update(output, inputs[0], |_, number| number.rem_euclid(divisor)),
            Operation::Largest => total(output, inputs, Code::max),
            Operation::Maybe => {
                combine(output, inputs, |test, code| std::hint::select_unpredictable(test == TRUE, code, ABSENT));
            }
            Operation::Ranked { index, spare } => {
                let ranked = &self.sorted(inputs)[index * output.len()..];
                update(output, ranked, |_, code| if code == ABSENT { spare } else { code });
            }
            Operation::Pick { spare } => pick(inputs, spare, output),
            Operation::Item { index, spare } => {
                for (result, &list) in output.iter_mut().zip(inputs[0]) {
                    *result = self.item(list, index)?.unwrap_or(spare);
                }
            }
            Operation::Poker(step) => {
                combine(output, &[inputs[0], inputs[inputs.len() - 1]], |first, last| step.apply(first, last))
            }
            Operation::Apply(function) => self.apply(function, inputs, output)?,
        }
        Ok(())
    }

    /// A column for each rank, one after another.
    fn sorted(&mut self, inputs: &[&[Code]]) -> &[Code] {
        let lanes = inputs[0].len();
        let [mut before, mut after] = std::mem::take(&mut self.latest_sort);
        // The number of lanes comes first, since the same codes could be cut into other columns.
        let is_same = before.split_first().is_some_and(|(&earlier_lanes, codes)| {
            earlier_lanes == lanes as Code && codes.chunks(lanes).eq(inputs.iter().copied())
        });
        if !is_same {
            after.clear();
            inputs.iter().for_each(|input| after.extend_from_slice(input));
            before.clear();
            before.push(lanes as Code);
            before.extend_from_slice(&after);
            if after.iter().all(|&code| sorts_as_number(code)) {
                sort_columns(&mut after, lanes, |upper, lower| upper > lower);
            } else {
                sort_columns(&mut after, lanes, |upper, lower| self.compare(upper, lower).is_gt());
            }
        }
        self.latest_sort = [before, after];
        &self.latest_sort[1]
    }
}

fn sort_columns(codes: &mut [Code], lanes: usize, is_after: impl Fn(Code, Code) -> bool) {
    for start in (0..codes.len()).step_by(lanes) {
        let (least, later) = codes[start..].split_at_mut(lanes);
        for column in later.chunks_mut(lanes) {
            for (upper, lower) in least.iter_mut().zip(column) {
                let must_swap = is_after(*upper, *lower);
                let change = std::hint::select_unpredictable(must_swap, *upper ^ *lower, 0);
                (*upper, *lower) = (*upper ^ change, *lower ^ change);
            }
        }
    }
}

fn pick(inputs: &[&[Code]], spare: Code, output: &mut [Code]) {
    let mut to_go = inputs[0].to_vec();
    output.fill(spare);
    for input in &inputs[1..] {
        for ((result, to_go), &code) in output.iter_mut().zip(&mut to_go).zip(*input) {
            let is_there = code != ABSENT;
            *to_go -= i64::from(is_there);
            *result = std::hint::select_unpredictable(is_there & (*to_go == 0), code, *result);
        }
    }
}
