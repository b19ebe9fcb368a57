//! Terms: what a program works out, as functions of the faces at unseen places.
//!
//! Each is stored once, and in a normal form. So a total comes to the same term however it is worded, and whatever
//! the order in which it was added up.

pub(super) mod code;
mod columns;
mod kind;
mod logic;
mod numbers;
pub(super) mod poker;
mod running_totals;

use std::rc::Rc;

use code::{ABSENT, Code, Codes};
pub(super) use columns::Operation;
use elmsley_core::cards::Face;
use elmsley_lang::program::Value;
pub(super) use kind::{HEAVIEST_LIST, Kind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::effort::{Cannot, Effort, Tried, require};

/// A term's operands have lower numbers than it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct TermId(u32);

impl TermId {
    pub const FALSE: TermId = TermId(0);
    pub const TRUE: TermId = TermId(1);
    pub const ABSENT: TermId = TermId(2);
    pub const ZERO: TermId = TermId(3);
}

pub(super) type TableId = usize;
pub(super) type PoolId = usize;

/// Where one card of a pool lies. A run numbers the places as it first asks about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place {
    pub pool: PoolId,
    pub index: usize,
}

/// Cards that were shuffled together. Their order owes nothing to that of any other pool.
pub(super) struct Pool {
    /// Sorted, without repeats.
    pub faces: Vec<Face>,
    /// For each card, the index of its face.
    pub cards: Vec<usize>,
}

pub(super) struct Term {
    pub operation: Operation,
    pub operands: Rc<[TermId]>,
    pub kind: Kind,
}

pub(super) struct Terms<'b> {
    terms: Vec<Term>,
    ids: FxHashMap<(Operation, Rc<[TermId]>), TermId>,
    tables: Vec<Rc<[Code]>>,
    table_ids: FxHashMap<Rc<[Code]>, TableId>,
    pool_ids: FxHashMap<(usize, Vec<Face>), PoolId>,
    /// See [`Terms::levelled`].
    levelled: FxHashMap<(TermId, Option<i64>), (i64, TermId)>,
    pub pools: Vec<Pool>,
    pub codes: Codes,
    pub effort: Effort<'b>,
}

impl std::ops::Index<TermId> for Terms<'_> {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.terms[id.0 as usize]
    }
}

impl<'b> Terms<'b> {
    pub fn new(effort: Effort<'b>) -> Self {
        let (terms, ids, tables, table_ids, pool_ids, levelled, pools) = Default::default();
        let codes = Codes::new(effort.budget.caps().hands.most_states);
        let mut terms = Terms { terms, ids, tables, table_ids, pool_ids, levelled, pools, codes, effort };
        let kinds = [Kind::Truth, Kind::Truth, Kind::Nothing, Kind::Number(0, 0)];
        for (code, kind) in [code::FALSE, code::TRUE, ABSENT, 0].into_iter().zip(kinds) {
            terms.store(Operation::Constant(code), Vec::new(), kind);
        }
        terms
    }

    /// `earlier` is how many pools the run has made, which keeps two of the same cards apart.
    pub fn pool(&mut self, earlier: usize, mut cards: Vec<Face>) -> PoolId {
        cards.sort_unstable();
        *self.pool_ids.entry((earlier, cards)).or_insert_with_key(|(_, cards)| {
            let mut faces = cards.clone();
            faces.dedup();
            let cards = cards.iter().map(|card| faces.partition_point(|face| face < card)).collect();
            self.pools.push(Pool { faces, cards });
            self.pools.len() - 1
        })
    }

    pub fn table(&self, table: TableId) -> &Rc<[Code]> {
        &self.tables[table]
    }

    pub fn constant(&mut self, value: &Value) -> Tried<TermId> {
        self.effort.spend(value.bulk())?;
        let kind = Kind::of(value)?;
        let code = self.codes.encode(value)?;
        Ok(self.store(Operation::Constant(code), Vec::new(), kind))
    }

    pub fn number(&mut self, number: i64) -> Tried<TermId> {
        self.constant(&Value::Int(number))
    }

    pub fn value_of(&self, term: TermId) -> Option<Value> {
        match self[term].operation {
            Operation::Constant(code) if code != ABSENT => Some(self.codes.decode(code)),
            _ => None,
        }
    }

    pub fn place_of(&self, term: TermId) -> Option<Place> {
        if let Operation::Look(place, _) = self[term].operation { Some(place) } else { None }
    }

    pub fn face_at(&mut self, place: Place) -> Tried<TermId> {
        self.look(place, self.pools[place.pool].faces.iter().map(|&face| code::of_face(face)).collect())
    }

    /// Every code that a constant or a question about one card can have.
    fn codes_of(&self, term: TermId) -> Option<Rc<[Code]>> {
        match self[term].operation {
            Operation::Look(_, table) => Some(self.tables[table].clone()),
            Operation::Constant(code) => Some([code].into()),
            _ => None,
        }
    }

    /// Every value that these terms can have, sorted, if each is about no more than one card.
    pub fn answers_of(&self, terms: &[TermId]) -> Option<Vec<Value>> {
        let mut codes = terms.iter().map(|&term| self.codes_of(term)).collect::<Option<Vec<_>>>()?.concat();
        codes.sort_unstable();
        codes.dedup();
        codes.pop_if(|code| *code == ABSENT);
        codes.sort_unstable_by(|&left, &right| self.codes.compare(left, right));
        Some(codes.into_iter().map(|code| self.codes.decode(code)).collect())
    }

    /// Whether it is plain that it is always one of the 52.
    pub fn is_playing_card(&self, term: TermId) -> bool {
        let playing_cards = code::of_face(Face::from_index(0))..code::of_face(Face::JOKER);
        self.codes_of(term).is_some_and(|codes| codes.iter().all(|code| playing_cards.contains(code)))
    }

    pub fn common_kind(&self, terms: &[TermId]) -> Kind {
        terms.iter().fold(Kind::Nothing, |all, &term| all.join(&self[term].kind))
    }

    pub fn spare(&mut self, kind: &Kind) -> Tried<Code> {
        self.codes.encode(&kind.spare()?)
    }

    fn kind_of_code(&self, code: Code) -> Tried<Kind> {
        if code == ABSENT { Ok(Kind::Nothing) } else { Kind::of(&self.codes.decode(code)) }
    }

    fn coded(&mut self, code: Code) -> Tried<TermId> {
        Ok(self.store(Operation::Constant(code), Vec::new(), self.kind_of_code(code)?))
    }

    fn look(&mut self, place: Place, answers: Vec<Code>) -> Tried<TermId> {
        self.effort.spend(1 + answers.len() / 16)?;
        if answers.iter().all(|&answer| answer == answers[0]) {
            return self.coded(answers[0]);
        }
        let table = *self.table_ids.entry(answers.into()).or_insert_with_key(|answers| {
            self.tables.push(answers.clone());
            self.tables.len() - 1
        });
        if let Some(known) = self.find(Operation::Look(place, table), Vec::new()) {
            return Ok(known);
        }
        let mut answers = self.tables[table].to_vec();
        answers.sort_unstable();
        answers.dedup();
        let kind = answers.iter().try_fold(Kind::Nothing, |all, &code| self.kind_of_code(code).map(|it| all.join(&it)));
        Ok(self.store(Operation::Look(place, table), Vec::new(), kind?))
    }

    /// Whether they ask about no more than one place.
    pub fn are_of_one_card(&self, terms: &[TermId]) -> bool {
        let place = terms.iter().find_map(|&term| self.place_of(term));
        terms.iter().all(|&term| match self[term].operation {
            Operation::Look(asked, _) => Some(asked) == place,
            operation => matches!(operation, Operation::Constant(_)),
        })
    }

    /// A term whose values are all of this kind. One that is about a single card becomes a question about it.
    pub fn make(&mut self, operation: Operation, operands: Vec<TermId>, kind: Kind) -> Tried<TermId> {
        self.effort.spend(1 + operands.len() / 4)?;
        require(kind.weight() <= HEAVIEST_LIST)?;
        if !self.are_of_one_card(&operands) {
            return Ok(self.store(operation, operands, kind));
        }
        let place = operands.iter().find_map(|&term| self.place_of(term));
        let lanes = place.map_or(1, |place| self.pools[place.pool].faces.len());
        let column = |&term: &TermId| match self[term].operation {
            Operation::Look(_, table) => Ok(self.tables[table].clone()),
            Operation::Constant(code) => Ok(std::iter::repeat_n(code, lanes).collect()),
            _ => Err(Cannot),
        };
        let columns = operands.iter().map(column).collect::<Tried<Vec<Rc<[Code]>>>>()?;
        let mut answers = vec![0; lanes];
        self.codes.work_out(operation, &columns.iter().map(|column| &column[..]).collect::<Vec<_>>(), &mut answers)?;
        match place {
            Some(place) => self.look(place, answers),
            None => self.coded(answers[0]),
        }
    }

    /// The term just as it is given, but for the order of operands where that means nothing.
    pub fn store(&mut self, operation: Operation, operands: Vec<TermId>, kind: Kind) -> TermId {
        *self.ids.entry(key(operation, operands)).or_insert_with_key(|(_, operands)| {
            self.terms.push(Term { operation, operands: operands.clone(), kind });
            TermId(self.terms.len() as u32 - 1)
        })
    }

    pub fn find(&self, operation: Operation, operands: Vec<TermId>) -> Option<TermId> {
        self.ids.get(&key(operation, operands)).copied()
    }

    /// The roots and all that they are made of, operands first. It does not go inside a term that `is_given`.
    pub fn parts_of(&self, roots: &[TermId], is_given: impl Fn(TermId) -> bool) -> Vec<TermId> {
        let (mut waiting, mut seen) = (roots.to_vec(), FxHashSet::default());
        while let Some(term) = waiting.pop() {
            if seen.insert(term) && !is_given(term) {
                waiting.extend(self[term].operands.iter());
            }
        }
        let mut parts: Vec<TermId> = seen.into_iter().collect();
        parts.sort_unstable();
        parts
    }

    /// The same roots, where in each total the operands that `belong` together have a subtotal of their own.
    pub fn with_subtotals(&mut self, roots: &[TermId], belong: impl Fn(&Self, TermId) -> bool) -> Vec<TermId> {
        let mut new = FxHashMap::default();
        for part in self.parts_of(roots, |_| false) {
            let (operation, old) = (self[part].operation, self[part].operands.clone());
            let (together, others): (Vec<TermId>, Vec<TermId>) = old.iter().partition(|&&term| belong(self, term));
            let renewed = |terms: &[TermId]| terms.iter().map(|term| new[term]).collect::<Vec<TermId>>();
            let operands = if operation.is_total() && together.len() > 1 && !others.is_empty() {
                // Kinds matter only while a run is traced, and that is over.
                let subtotal = self.store(operation, renewed(&together), Kind::Mixed { weight: 0 });
                [renewed(&others), vec![subtotal]].concat()
            } else {
                renewed(&old)
            };
            new.insert(part, self.store(operation, operands, self[part].kind.clone()));
        }
        roots.iter().map(|root| new[root]).collect()
    }
}

fn key(operation: Operation, mut operands: Vec<TermId>) -> (Operation, Rc<[TermId]>) {
    if operation.ignores_order() {
        operands.sort_unstable();
    }
    (operation, operands.into())
}
