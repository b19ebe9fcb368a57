//! The values of one report, deal by deal, where there are too many to count them as usual.

use elmsley_core::budget::Budget;
use elmsley_lang::checked::Effects;
use elmsley_lang::program::{Function, Program, Value};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use rustc_hash::FxHashMap;

use super::effort::{Cannot, Effort, Tried};
use super::terms::code::{ABSENT, Code, Codes, TRUE};
use super::terms::{Operation, TermId, Terms};
use super::{count, trace};

/// How a value is put together from columns. Whole lists would each need a code of their own.
enum Shape {
    Column(usize),
    List(Vec<Shape>),
    /// It is there if the column is true.
    Maybe(usize, Box<Shape>),
}

impl Shape {
    fn of(term: TermId, terms: &Terms, roots: &mut Vec<TermId>) -> Shape {
        let operands = &terms[term].operands;
        match terms[term].operation {
            Operation::Apply(Function::ListOf) => {
                Shape::List(operands.iter().map(|&item| Shape::of(item, terms, roots)).collect())
            }
            Operation::Maybe => {
                roots.push(operands[0]);
                Shape::Maybe(roots.len() - 1, Shape::of(operands[1], terms, roots).into())
            }
            _ => {
                roots.push(term);
                Shape::Column(roots.len() - 1)
            }
        }
    }

    fn value(&self, codes: &Codes, row: &[Code]) -> Tried<Option<Value>> {
        match self {
            &Shape::Column(column) => Ok((row[column] != ABSENT).then(|| codes.decode(row[column]))),
            Shape::Maybe(test, inner) if row[*test] == TRUE => inner.value(codes, row),
            Shape::Maybe(..) => Ok(None),
            Shape::List(items) => {
                let items = items.iter().filter_map(|item| item.value(codes, row).transpose());
                Value::list(items.collect::<Tried<Vec<_>>>()?).map(Some).map_err(|_| Cannot)
            }
        }
    }
}

/// Hands `take` each value of the program's last report, with an index into the weights that it returns. A value may
/// come more than once. It says nothing of failures or errors, and if it returns nothing, what it handed over is void.
pub(crate) fn each_report(program: &Program, budget: &Budget, take: impl FnMut(&Value, usize)) -> Option<Vec<BigUint>> {
    let applies = program.may(Effects::SHUFFLES) && !program.may(Effects::REPEATS_FREELY | Effects::INVERTS);
    applies.then(|| go_through(program, budget, take).ok())?
}

fn go_through(program: &Program, budget: &Budget, mut take: impl FnMut(&Value, usize)) -> Tried<Vec<BigUint>> {
    let mut terms = Terms::new(Effort::of_tracing(budget));
    let trace = trace::trace(program, &mut terms)?;
    let (mut shares, mut room) = (Vec::<BigRational>::new(), budget.caps().prover.most_deals_in_a_table);
    for world in &trace.worlds {
        let mut roots = vec![world.ends().applies];
        let shape = Shape::of(*world.ends().reports.last().ok_or(Cannot)?, &terms, &mut roots);
        let (first, mut indexes, mut deals) = (shares.len(), FxHashMap::default(), 0);
        count::each_deal(&mut terms, &roots, &mut room, |codes, row, ways| {
            deals += ways;
            if let (TRUE, Some(value)) = (row[0], shape.value(codes, row)?) {
                let next = first + indexes.len();
                take(&value, *indexes.entry(ways).or_insert(next));
            }
            Ok(())
        })?;
        shares.resize(first + indexes.len(), BigRational::default());
        for (ways, index) in indexes {
            shares[index] = &world.share * BigInt::from(ways) / BigInt::from(deals);
        }
    }
    let whole = shares.iter().fold(BigInt::from(1), |so_far, share| so_far.lcm(share.denom()));
    Ok(shares.iter().map(|share| (share.numer() * (&whole / share.denom())).into_parts().1).collect())
}
