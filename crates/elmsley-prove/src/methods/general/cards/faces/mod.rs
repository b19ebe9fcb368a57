//! Questions about a face, each kept as a table of its answers, and what the questions so far can tell apart.

mod classes;
mod diagram;
mod group;
mod symmetry;

use std::rc::Rc;

pub(crate) use classes::Classes;
pub(super) use diagram::{Line, RESULT};
use elmsley_core::budget::Budget;
use elmsley_core::cards::Face;
use elmsley_lang::machine::NewCards;
use elmsley_lang::program::{CardId, Fold, Function, Value};
pub(crate) use group::{Arrangement, Group, scramble};
use rustc_hash::FxHashMap;

use crate::sabotage::Fault;

pub(crate) type TableId = u32;

/// The question whose answer is the face itself.
pub(super) const WHICH_FACE: TableId = 0;

/// The card and the question that a value puts off.
pub(super) fn as_question(value: &Value) -> Option<(CardId, TableId)> {
    match *value {
        Value::Card(slot) => Some((slot, WHICH_FACE)),
        Value::Deferred(slot, table) => Some((slot, table)),
        _ => None,
    }
}

/// Whether a question may have it for an answer. The machine must know a list, a card or a pile when it has one.
fn is_plain(answer: &Value) -> bool {
    !matches!(answer, Value::List(_) | Value::Face(_) | Value::Pile(_))
}

/// A question, as its answer for each face.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct FaceTable {
    /// Sorted, and without repeats.
    pub answers: Vec<Value>,
    by_face: Vec<u32>,
    /// It compares a face with others, as "has it the value of that card?" does, and so changes with them when the
    /// faces are renamed. An absolute one, such as "is it a seven?", tells the program which faces are which.
    pub is_relative: bool,
}

impl FaceTable {
    pub fn answer_for(&self, face: Face) -> u32 {
        self.by_face[face.index()]
    }

    pub fn value_for(&self, face: Face) -> &Value {
        &self.answers[self.answer_for(face) as usize]
    }

    /// The least and the greatest answer, if the fold can add them all.
    pub fn ends_for(&self, fold: Fold) -> Option<[&Value; 2]> {
        // Values sort by kind first, so all that lie between two of one kind are of that kind.
        let ends = [self.answers.first()?, self.answers.last()?];
        ends.iter().all(|end| fold.add(&fold.start(), end).is_ok()).then_some(ends)
    }
}

#[derive(Clone)]
pub(super) enum Composed {
    Constant(Value),
    Table(TableId),
    /// Some face makes it fail or gives no plain answer, or a cap is reached, so its operands have to be looked at.
    Refused,
}

/// Which faces the program is known to use.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Universe {
    playing_cards: bool,
    joker: bool,
    zero: bool,
    numbers: u32,
}

pub(crate) struct FaceTables {
    budget: Budget,
    /// Whether cards are compared by formulas, and renamed where the program cannot tell.
    pub is_symbolic: bool,
    universe: Universe,
    faces: Vec<Face>,
    /// Whether some run has two cards with one face. If none has, different cards have different faces.
    pub has_duplicates: bool,
    tables: Vec<Rc<FaceTable>>,
    respected: Vec<bool>,
    ids: FxHashMap<Rc<FaceTable>, TableId>,
    composed: FxHashMap<Function, FxHashMap<Vec<Value>, Composed>>,
    compositions: usize,
    diagrams: diagram::Diagrams,
    symmetry: symmetry::Symmetry,
    pub classes: Classes,
}

impl FaceTables {
    pub fn new(budget: &Budget, is_symbolic: bool) -> Self {
        let (universe, faces, has_duplicates, tables, respected, ids) = Default::default();
        let (composed, compositions, diagrams, symmetry, classes) = Default::default();
        FaceTables {
            budget: budget.clone(),
            is_symbolic,
            universe,
            faces,
            has_duplicates,
            tables,
            respected,
            ids,
            composed,
            compositions,
            diagrams,
            symmetry,
            classes,
        }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Takes note of new cards. False means that tables or conclusions have been lost, so the search must restart now.
    pub(super) fn admit(&mut self, cards: &NewCards, has_duplicates: bool) -> bool {
        let mut universe = self.universe;
        for face in cards.faces() {
            match face {
                Face::JOKER => universe.joker = true,
                _ if face.value() == 0 => universe.zero = true,
                _ if face.is_numbered() => universe.numbers = universe.numbers.max(face.value()),
                _ => universe.playing_cards = true,
            }
        }
        if universe == self.universe && (self.has_duplicates || !has_duplicates) {
            return true;
        }
        let has_asked = self.compositions > 0 || self.tables.len() > 1 || self.respected.contains(&true);
        let is_untouched = !self.classes.is_relied_on() && !has_asked;
        // Doubling keeps the restarts few when the spectator chooses the size of the deck.
        if universe.numbers > self.universe.numbers {
            universe.numbers = universe.numbers.max(self.universe.numbers * 2);
        }
        *self = self.over(universe, self.has_duplicates || has_duplicates);
        is_untouched
    }

    fn over(&self, universe: Universe, has_duplicates: bool) -> FaceTables {
        let playing_cards = (0..Face::JOKER.index()).map(Face::from_index).filter(|_| universe.playing_cards);
        let numbered = (u32::from(!universe.zero)..=universe.numbers).map(Face::numbered);
        let others = universe.joker.then_some(Face::JOKER).into_iter().chain(numbered);
        let faces: Vec<Face> = playing_cards.chain(others).collect();
        let (classes, empty) = (Classes::one_of(&faces), FaceTables::new(&self.budget, self.is_symbolic));
        let mut tables = FaceTables { universe, faces, has_duplicates, classes, ..empty };
        let answers: Vec<Value> = tables.faces.iter().copied().map(Value::Face).collect();
        tables.add(false, &(0..answers.len() as u32).collect::<Vec<_>>(), &answers);
        tables
    }

    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    pub(super) fn faces(&self) -> &[Face] {
        &self.faces
    }

    pub(super) fn table(&self, table: TableId) -> &FaceTable {
        &self.tables[table as usize]
    }

    /// Must come before the program gets any answer to this question.
    #[inline]
    pub(super) fn reveal(&mut self, table: TableId) {
        self.respect(table);
        if self.is_symbolic && !self.table(table).is_relative && !Fault::IgnoresWhatWasRevealed.is_on() {
            self.demand(table, 1);
        }
    }

    /// Whether giving the program an answer to this question would tell no more faces apart.
    pub(super) fn is_revealed(&self, table: TableId) -> bool {
        match self.is_symbolic {
            true => self.table(table).is_relative || self.is_demanded(table),
            false => self.respected[table as usize],
        }
    }

    /// Splits the classes that this question tells apart.
    #[inline]
    fn respect(&mut self, table: TableId) {
        if !std::mem::replace(&mut self.respected[table as usize], true)
            && self.classes.split(&self.faces, |face| self.tables[table as usize].answer_for(face))
        {
            self.symmetry.forget_groups();
        }
    }

    /// The question "what does `function` give?", where each deferred argument asks about the same card.
    pub(super) fn compose(&mut self, function: Function, arguments: &[Value]) -> Composed {
        let asked = || arguments.iter().filter_map(as_question).map(|(_, table)| table);
        let is_relative = self.is_symbolic && asked().any(|table| self.table(table).is_relative);
        if is_relative && !Fault::MixesInAbsoluteAnswers.is_on() {
            // A relative question changes with the faces, which is right only if its absolute parts do not.
            asked().for_each(|table| self.reveal(table));
        }
        if let Some(known) = self.composed.get(&function).and_then(|known| known.get(arguments)) {
            return known.clone();
        }
        if !self.may_compose_another() {
            return Composed::Refused;
        }
        let (kinds, examples) = self.kinds(&asked().collect::<Vec<_>>());
        let mut for_face = Vec::with_capacity(arguments.len());
        let answer = |&face: &Face| {
            for_face.clear();
            for_face.extend(arguments.iter().map(|argument| match *argument {
                Value::Deferred(_, table) => self.table(table).value_for(face),
                _ => argument,
            }));
            function.apply(&for_face).ok().filter(is_plain)
        };
        let composed = match examples.iter().map(answer).collect::<Option<Vec<Value>>>() {
            Some(answers) if answers.iter().all(|answer| *answer == answers[0]) => {
                Composed::Constant(answers[0].clone())
            }
            Some(answers) => Composed::Table(self.add(is_relative, &kinds, &answers)),
            None => Composed::Refused,
        };
        self.compositions += 1;
        self.composed.entry(function).or_default().insert(arguments.to_vec(), composed.clone());
        composed
    }

    /// One step of the machine can compose many large tables, so the budget is polled here too.
    fn may_compose_another(&self) -> bool {
        let caps = &self.budget.caps().prover;
        self.compositions < caps.most_tables
            && self.compositions * self.faces.len() < caps.most_table_entries
            && (self.faces.len() < caps.faces_worth_a_poll || self.budget.check().is_ok())
    }

    /// Sorts the faces into kinds that give the same answers to these questions: each one's kind, and a face of each.
    fn kinds(&self, tables: &[TableId]) -> (Vec<u32>, Vec<Face>) {
        let mut kinds = vec![0; self.faces.len()];
        let mut count = 1;
        for (index, &table) in tables.iter().enumerate().filter(|&(index, table)| !tables[..index].contains(table)) {
            let (table, mut finer) = (self.table(table), FxHashMap::default());
            for (kind, &face) in kinds.iter_mut().zip(&self.faces) {
                let (answer, next) = (table.answer_for(face), finer.len() as u32);
                *kind = if index == 0 { answer } else { *finer.entry((*kind, answer)).or_insert(next) };
            }
            count = if index == 0 { table.answers.len() } else { finer.len() };
        }
        let mut examples = vec![Face::JOKER; count];
        kinds.iter().zip(&self.faces).for_each(|(&kind, &face)| examples[kind as usize] = face);
        (kinds, examples)
    }

    /// The absolute question whose answers are made from those of another.
    pub(super) fn recode(&mut self, table: TableId, change: impl Fn(&Value) -> Value) -> TableId {
        let answers: Vec<Value> = self.table(table).answers.iter().map(change).collect();
        self.add(false, &self.kinds(&[table]).0, &answers)
    }

    /// `kinds` has the kind of each face in turn, and `for_kinds` the answer for each kind.
    fn add(&mut self, is_relative: bool, kinds: &[u32], for_kinds: &[Value]) -> TableId {
        let mut answers: Vec<&Value> = for_kinds.iter().collect();
        answers.dedup();
        answers.sort_unstable();
        answers.dedup();
        let index = |answer| answers.partition_point(|&earlier| earlier < answer) as u32;
        let indexes: Vec<u32> = for_kinds.iter().map(index).collect();
        let mut by_face = vec![0; self.faces.last().map_or(0, |face| face.index() + 1)];
        self.faces.iter().zip(kinds).for_each(|(face, &kind)| by_face[face.index()] = indexes[kind as usize]);
        let table = Rc::new(FaceTable { answers: answers.into_iter().cloned().collect(), by_face, is_relative });
        *self.ids.entry(table.clone()).or_insert_with(|| {
            self.tables.push(table);
            self.respected.push(false);
            self.tables.len() as TableId - 1
        })
    }
}
