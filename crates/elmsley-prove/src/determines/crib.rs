//! The table of what is seen and the secret, and the best guess that it gives. It may have millions of rows, so each
//! is a short string of numbers.

use std::fmt;
use std::ops::Range;

use elmsley_core::budget::{Budget, Stop};
use elmsley_lang::checked::Determination;
use elmsley_lang::program::{List, Program, Value};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use crate::proof::fraction;

/// The end of a list, its start, or a value that is no list. Once ranked, strings of them sort as their values do.
type Token = u32;
const CLOSE: Token = 0;
const OPEN: Token = Token::MAX;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub seen: Value,
    pub secret: Value,
}

impl Pair {
    pub fn of(both: &Value) -> Option<Pair> {
        let [seen, secret] = both.as_list().ok()? else { return None };
        Some(Pair { seen: seen.clone(), secret: secret.clone() })
    }

    pub fn as_value(&self) -> Option<Value> {
        Value::list([self.seen.clone(), self.secret.clone()]).ok()
    }
}

#[derive(Clone, Copy)]
struct Row {
    /// Its first tokens, packed so that sorting seldom needs the rest.
    prefix: u64,
    start: usize,
    seen_length: u32,
    secret_length: u32,
    weight: usize,
}

impl Row {
    fn seen(&self) -> Range<usize> {
        self.start..self.start + self.seen_length as usize
    }

    fn secret(&self) -> Range<usize> {
        self.seen().end..self.seen().end + self.secret_length as usize
    }
}

/// A pair may be in it more than once.
#[derive(Default)]
pub(super) struct Table {
    atoms: FxHashMap<Value, Token>,
    tokens: Vec<Token>,
    rows: Vec<Row>,
    weights: Vec<BigUint>,
}

impl Table {
    pub fn of_shares(shares: &[(Value, BigRational)]) -> Table {
        let mut table = Table::default();
        let mut whole = BigInt::one();
        for (index, (pair, share)) in shares.iter().enumerate() {
            table.add(pair, index);
            if !whole.is_multiple_of(share.denom()) {
                whole = whole.lcm(share.denom());
            }
        }
        let weight = |share: &BigRational| (&whole / share.denom() * share.numer()).into_parts().1;
        table.with_weights(shares.iter().map(|(_, share)| weight(share)).collect())
    }

    pub fn of_pairs(pairs: &[Pair]) -> Table {
        let mut table = Table::default();
        pairs.iter().filter_map(Pair::as_value).for_each(|pair| table.add(&pair, 0));
        table.with_weights(vec![BigUint::one()])
    }

    /// `pair` is `[SEEN, SECRET]`, and `weight` is an index into those that are given later.
    pub fn add(&mut self, pair: &Value, weight: usize) {
        let Ok([seen, secret]) = pair.as_list() else { return };
        let start = self.tokens.len();
        let [seen_length, secret_length] = [seen, secret].map(|value| {
            let before = self.tokens.len();
            self.write(value);
            (self.tokens.len() - before) as u32
        });
        self.rows.push(Row { prefix: 0, start, seen_length, secret_length, weight });
    }

    pub fn with_weights(self, weights: Vec<BigUint>) -> Table {
        Table { weights, ..self }
    }

    fn write(&mut self, value: &Value) {
        if let Value::List(items) = value {
            self.tokens.push(OPEN);
            items.iter().for_each(|item| self.write(item));
            return self.tokens.push(CLOSE);
        }
        let next = self.atoms.len() as Token + 1;
        self.tokens.push(*self.atoms.entry(value.clone()).or_insert(next));
    }

    pub fn into_crib(self, program: &Program, claim: &Determination, budget: &Budget) -> Result<Crib, Stop> {
        let Table { atoms, mut tokens, mut rows, weights } = self;
        let mut atoms = Vec::from_iter(atoms);
        atoms.sort_unstable();
        let (open, mut ranks) = (atoms.len() as Token + 1, vec![CLOSE; atoms.len() + 1]);
        (1..).zip(&atoms).for_each(|(rank, (_, token))| ranks[*token as usize] = rank);
        tokens.iter_mut().for_each(|token| *token = ranks.get(*token as usize).copied().unwrap_or(open));
        let (whole, bits) = (|row: &Row| &tokens[row.start..row.secret().end], open.ilog2() + 1);
        for row in &mut rows {
            let padded = whole(row).iter().chain(std::iter::repeat(&CLOSE)).take((u64::BITS / bits) as usize);
            row.prefix = padded.fold(0, |prefix, &token| prefix << bits | u64::from(token));
        }
        budget.check()?;
        rows.sort_unstable_by(|ours, theirs| {
            ours.prefix.cmp(&theirs.prefix).then_with(|| whole(ours).cmp(whole(theirs)))
        });
        budget.check()?;
        let [seen, secret] = [&claim.seen, &claim.secret].map(|side| program.source.quote(side.span));
        let atoms = atoms.into_iter().map(|(atom, _)| atom).collect();
        Ok(Crib { seen, secret, atoms, tokens, rows, weights, lines: 0, odds: BigRational::one() }.summed())
    }
}

/// The best guess at the secret, for each thing that can be seen.
pub struct Crib {
    /// The two sides of the claim, as they are written.
    pub seen: String,
    pub secret: String,
    atoms: Vec<Value>,
    tokens: Vec<Token>,
    /// Sorted.
    rows: Vec<Row>,
    weights: Vec<BigUint>,
    lines: usize,
    odds: BigRational,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CribLine {
    pub seen: Value,
    /// Of those that are equally likely, the first.
    pub guess: Value,
    /// How often the guess is right when this is seen.
    pub probability: BigRational,
}

impl Crib {
    pub fn len(&self) -> usize {
        self.lines
    }

    pub fn is_empty(&self) -> bool {
        self.lines == 0
    }

    /// Sorted by what is seen.
    pub fn lines(&self) -> impl Iterator<Item = CribLine> {
        self.alike().map(|rows| {
            let (best, right, all) = self.best(rows);
            let Pair { seen, secret: guess } = self.pair(&best);
            CribLine {
                seen,
                guess,
                probability: if right == all { BigRational::one() } else { fraction(&right, &all) },
            }
        })
    }

    /// How often the guess is right, in the runs that get to the claim.
    pub(super) fn odds(&self) -> &BigRational {
        &self.odds
    }

    /// Two pairs that differ only in the secret.
    pub(super) fn clash(&self) -> Option<[Pair; 2]> {
        let mut ends = self.alike().map(|rows| [rows[0], rows[rows.len() - 1]]);
        let differ = |[first, last]: &[Row; 2]| self.tokens[first.secret()] != self.tokens[last.secret()];
        Some(ends.find(differ)?.map(|row| self.pair(&row)))
    }

    fn summed(self) -> Crib {
        let (mut lines, mut guessed, mut total) = (0, BigUint::zero(), BigUint::zero());
        for (_, right, all) in self.alike().map(|rows| self.best(rows)) {
            (lines, guessed, total) = (lines + 1, guessed + right, total + all);
        }
        Crib { lines, odds: if lines == 0 { BigRational::one() } else { fraction(&guessed, &total) }, ..self }
    }

    fn alike(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|ours, theirs| self.tokens[ours.seen()] == self.tokens[theirs.seen()])
    }

    /// A row with the likeliest secret, that secret's weight, and the weight of them all.
    fn best(&self, alike: &[Row]) -> (Row, BigUint, BigUint) {
        let (mut best, mut right, mut all) = (alike[0], BigUint::zero(), BigUint::zero());
        for rows in alike.chunk_by(|ours, theirs| self.tokens[ours.secret()] == self.tokens[theirs.secret()]) {
            let weight: BigUint = rows.iter().map(|row| &self.weights[row.weight]).sum();
            all += &weight;
            if weight > right {
                (best, right) = (rows[0], weight);
            }
        }
        (best, right, all)
    }

    fn pair(&self, row: &Row) -> Pair {
        let [seen, secret] = [row.seen(), row.secret()].map(|side| self.read(&mut self.tokens[side].iter()));
        Pair { seen: seen.unwrap_or(Value::Int(0)), secret: secret.unwrap_or(Value::Int(0)) }
    }

    /// The next value, or none at the end of a list.
    fn read(&self, tokens: &mut std::slice::Iter<Token>) -> Option<Value> {
        let index = tokens.next()?.checked_sub(1)?;
        self.atoms.get(index as usize).cloned().or_else(|| {
            let mut list = List::default();
            while let Some(item) = self.read(tokens) {
                list.push(item).ok()?;
            }
            Some(Value::List(list.into()))
        })
    }
}

impl fmt::Debug for Crib {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a crib of {} lines", self.lines)
    }
}
