//! The states at which runs pause, and where each leads. All fillings share it, and it is made only as far as asked.
//!
//! At first all cards are of one kind. When the program tells two of a kind apart, the kind is split and the graph is
//! begun again. Whatever was concluded before stands, since no run that it rested on had told them apart.

use std::sync::Arc;

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::cards::Face;
use elmsley_core::random::Random;
use elmsley_core::source::Diagnostic;
use elmsley_lang::holes::Mark;
use elmsley_lang::machine::{Cards, NewCards};
use elmsley_lang::play::{Answer, Question as Fork};
use elmsley_lang::program::Value;
use rustc_hash::FxHashMap;

use crate::marked::Marked;
use crate::runs::{Ending, FACE, Knowledge, Look, Pause, Question, Questions, Runner, State, Veiled};

/// A program that splits kinds this often is likely to go on, so then every face becomes a kind.
const MOST_SPLITS: usize = 8;
const MOST_CARDS: u64 = 20_000;
const WORK_BETWEEN_CHECKS: u64 = 2048;

pub(super) type Id = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Next {
    State(Id),
    Works,
    Fails,
    Dropped,
    /// It never ends, or meets a mistake.
    Spoils,
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) enum Waits {
    Hole(Mark),
    Fork(Fork),
    /// What is seen and the secret, each as a number that only equal values share.
    Compared(u32, u32),
}

pub(super) enum Setback {
    Stopped(Stop),
    /// The kinds have changed, so no state means what it did.
    Refined,
    /// The runs are too many to follow all.
    TooMany,
    /// There are too many cards for even a few runs to be worth keeping.
    Useless,
}

impl From<Stop> for Setback {
    fn from(stop: Stop) -> Self {
        Setback::Stopped(stop)
    }
}

#[derive(Default)]
struct Tables {
    states: Vec<(Arc<State>, Waits)>,
    ids: FxHashMap<Arc<State>, Id>,
    edges: FxHashMap<(Id, u64), Next>,
    forks: FxHashMap<Id, Arc<[(Next, u64)]>>,
    values: FxHashMap<Value, u32>,
    bytes: usize,
}

pub(super) struct Graph<'m> {
    budget: &'m Budget,
    runner: Runner<'m>,
    knowledge: Knowledge,
    /// Each card's index in the knowledge, by the step that makes it, its face, and how many like it are made first.
    made: FxHashMap<(usize, Face, usize), u32>,
    kind_of: Vec<u32>,
    splits: usize,
    tables: Tables,
    pub work: u64,
    next_check: u64,
    pub mistake: Option<Diagnostic>,
    pub has_seen_failure: bool,
}

impl<'m> Graph<'m> {
    pub fn new(marked: &'m Marked, budget: &'m Budget) -> Self {
        let knowledge = Knowledge { questions: Questions::new(Vec::new()), kinds: Vec::new() };
        let (runner, (made, kind_of, splits, tables)) = (Runner::new(marked, budget), Default::default());
        let (work, next_check, mistake, has_seen_failure) = Default::default();
        Graph { budget, runner, knowledge, made, kind_of, splits, tables, work, next_check, mistake, has_seen_failure }
    }

    pub fn forget(&mut self) {
        self.tables = Tables::default();
        self.knowledge.questions = Questions::new(std::mem::take(&mut self.knowledge.questions.faces));
    }

    pub fn bytes(&self) -> usize {
        self.tables.bytes + 40 * self.tables.edges.len() + self.knowledge.questions.bytes()
    }

    pub fn waits(&self, state: Id) -> Waits {
        self.tables.states[state as usize].1
    }

    pub fn pc(&self, state: Id) -> usize {
        self.tables.states[state as usize].0.pc
    }

    pub fn start(&mut self) -> Result<Next, Setback> {
        self.runner.restart();
        self.go_on()
    }

    /// For a shuffle or a riffle, `option` is a seed.
    pub fn edge(&mut self, from: Id, option: u64) -> Result<Next, Setback> {
        if let Some(&next) = self.tables.edges.get(&(from, option)) {
            return Ok(next);
        }
        let answer = match self.waits(from) {
            Waits::Fork(Fork::Again) => Answer::Again(option > 0),
            Waits::Fork(mixing @ (Fork::Shuffle { .. } | Fork::Riffle { .. })) => {
                mixing.at_random(&mut Random::new(option))
            }
            _ => Answer::Choose(option),
        };
        let next = self.after(from, &answer)?;
        self.tables.edges.insert((from, option), next);
        Ok(next)
    }

    /// Everything that a fork leads to, each with a whole number in proportion to its odds.
    pub fn outcomes(&mut self, from: Id) -> Result<Arc<[(Next, u64)]>, Setback> {
        if let Some(known) = self.tables.forks.get(&from) {
            return Ok(known.clone());
        }
        self.take_up(from)?;
        let mut all = Vec::new();
        for (answer, weight) in self.runner.outcomes().ok_or(Setback::TooMany)?.iter() {
            all.push((self.after(from, answer)?, *weight));
        }
        all.sort_unstable();
        let merged = |alike: &[(Next, u64)]| (alike[0].0, alike.iter().map(|outcome| outcome.1).sum());
        let all: Arc<[_]> = all.chunk_by(|one, other| one.0 == other.0).map(merged).collect();
        self.tables.bytes += 64 + size_of_val(&*all);
        self.tables.forks.insert(from, all.clone());
        Ok(all)
    }

    fn take_up(&mut self, state: Id) -> Result<(), Stop> {
        self.runner.load(&self.tables.states[state as usize].0);
        self.runner.run(&mut self.knowledge).map(drop)
    }

    fn after(&mut self, from: Id, answer: &Answer) -> Result<Next, Setback> {
        self.take_up(from)?;
        self.runner.answer(answer);
        self.go_on()
    }

    fn go_on(&mut self) -> Result<Next, Setback> {
        self.work += 1;
        if self.work >= self.next_check {
            self.next_check = self.work + WORK_BETWEEN_CHECKS;
            self.budget.check()?;
        }
        let waits = loop {
            match self.runner.run(&mut self.knowledge)? {
                Pause::Ended(ending) => return Ok(self.ended(ending)),
                Pause::Hole(mark) => break Waits::Hole(mark),
                Pause::Fork => break Waits::Fork(self.runner.question()),
                Pause::Compared(pair) => break self.compared(&pair)?,
                Pause::Look(Look { question, .. }) => return Err(self.split(question)),
                Pause::NewCards(pile, cards) => {
                    let kinds = self.kinds_of(&cards)?;
                    self.runner.create(pile, kinds.into_iter());
                }
            }
        };
        let Tables { states, ids, bytes, .. } = &mut self.tables;
        Ok(Next::State(*ids.entry(self.runner.save()).or_insert_with_key(|state| {
            *bytes += state.bytes();
            states.push((state.clone(), waits));
            states.len() as Id - 1
        })))
    }

    fn ended(&mut self, ending: Ending) -> Next {
        self.has_seen_failure |= matches!(ending, Ending::Fails | Ending::Endless);
        match ending {
            Ending::Works => Next::Works,
            Ending::Fails => Next::Fails,
            Ending::Dropped => Next::Dropped,
            Ending::Endless => Next::Spoils,
            Ending::GivenUp => Next::Unknown,
            Ending::Mistake(mistake) => {
                self.mistake.get_or_insert(mistake);
                Next::Spoils
            }
        }
    }

    fn compared(&mut self, pair: &Value) -> Result<Waits, Setback> {
        let mut veiled = Veiled::new(&mut self.knowledge, &mut self.runner.cards);
        let (revealed, look) = (veiled.reveal(pair), veiled.look);
        let Ok(Value::List(pair)) = revealed else { return Err(self.split(look.map_or(FACE, |look| look.question))) };
        let Tables { values, bytes, .. } = &mut self.tables;
        let [seen, secret] = [0, 1].map(|index| {
            let new = values.len() as u32;
            *bytes += pair[index].bulk() * size_of::<Value>();
            *values.entry(pair[index].clone()).or_insert(new)
        });
        Ok(Waits::Compared(seen, secret))
    }

    fn split(&mut self, question: Question) -> Setback {
        self.splits += 1;
        let table = self.knowledge.questions.table(if self.splits > MOST_SPLITS { FACE } else { question });
        self.knowledge.kinds = self.knowledge.kinds.iter().flat_map(|kind| table.split(kind)).map(Arc::from).collect();
        for (kind, cards) in (0..).zip(&self.knowledge.kinds) {
            cards.iter().for_each(|&card| self.kind_of[card as usize] = kind);
        }
        Setback::Refined
    }

    /// Cards that have not been made before join the first kind.
    fn kinds_of(&mut self, cards: &NewCards) -> Result<Vec<u32>, Setback> {
        if cards.count() + self.kind_of.len() as u64 > MOST_CARDS {
            return Err(Setback::Useless);
        }
        let (known, faces) = (self.kind_of.len() as u32, &mut self.knowledge.questions.faces);
        let mut copies = FxHashMap::<Face, usize>::default();
        let indexes = Vec::from_iter(cards.faces().map(|face| {
            let copy = *copies.entry(face).and_modify(|copy| *copy += 1).or_default();
            *self.made.entry((self.runner.pc(), face, copy)).or_insert_with(|| {
                faces.push(face);
                faces.len() as u32 - 1
            })
        }));
        if faces.len() as u32 == known {
            return Ok(indexes.into_iter().map(|card| self.kind_of[card as usize]).collect());
        }
        self.kind_of.resize(faces.len(), 0);
        let kinds = &mut self.knowledge.kinds;
        kinds.resize(kinds.len().max(1), Arc::default());
        kinds[0] = kinds[0].iter().copied().chain(known..faces.len() as u32).collect();
        Err(Setback::Refined)
    }
}
