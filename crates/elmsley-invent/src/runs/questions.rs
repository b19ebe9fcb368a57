//! Questions about the face of one card, each kept as its answer for every card there is.

use elmsley_core::cards::Face;
use elmsley_lang::program::{Function, Halt, Value};
use rustc_hash::FxHashMap;

pub(crate) type Question = u32;

/// Which face is it?
pub(crate) const FACE: Question = 0;
/// The same, but all faces that only one card has give one answer, which is no face.
pub(super) const SHARED_FACE: Question = 1;

pub(crate) struct Table {
    /// For each card, the index of its answer.
    pub codes: Vec<u32>,
    pub answers: Vec<Result<Value, Halt>>,
    /// No answer is a failure or an error, and the machine settles each kind where it needs to.
    pub may_wait: bool,
}

pub(crate) struct Questions {
    /// One for each card, so a face may be there twice.
    pub faces: Vec<Face>,
    tables: Vec<Table>,
    /// The card in the arguments is always number 0.
    by_call: FxHashMap<(Function, Vec<Value>), Question>,
    by_answers: FxHashMap<Vec<Value>, Question>,
}

impl Questions {
    pub fn new(faces: Vec<Face>) -> Self {
        let mut copies = FxHashMap::<Face, usize>::default();
        faces.iter().for_each(|&face| *copies.entry(face).or_default() += 1);
        let shared = |face: &Face| Ok(if copies[face] > 1 { Value::Face(*face) } else { Value::Bool(false) });
        let tables = vec![
            Table::of(faces.iter().map(|&face| Ok(Value::Face(face))).collect()),
            Table::of(faces.iter().map(shared).collect()),
        ];
        Questions { faces, tables, by_call: FxHashMap::default(), by_answers: FxHashMap::default() }
    }

    pub fn table(&self, question: Question) -> &Table {
        &self.tables[question as usize]
    }

    pub fn bytes(&self) -> usize {
        (self.tables.len() * self.faces.len() + 4 * self.by_call.len()) * 2 * size_of::<Value>()
    }

    /// What the function gives, where all that is unknown in its arguments is about one card.
    pub(super) fn of_call(&mut self, function: Function, arguments: Vec<Value>) -> Question {
        let call = (function, arguments);
        if let Some(&known) = self.by_call.get(&call) {
            return known;
        }
        let answers = Vec::from_iter((0..self.faces.len()).map(|card| {
            let mut answer = |unknown: &Value| {
                let table = self.table(if let Value::Deferred(_, question) = *unknown { question } else { FACE });
                table.answers[table.codes[card] as usize].clone()
            };
            let plain = call.1.iter().map(|argument| argument.map_cards(&mut answer)).collect::<Result<Vec<_>, _>>()?;
            function.apply(&Vec::from_iter(&plain))
        }));
        let new = self.tables.len() as Question;
        let sound: Option<Vec<Value>> = answers.iter().map(|answer| answer.clone().ok()).collect();
        let question = sound.map_or(new, |answers| *self.by_answers.entry(answers).or_insert(new));
        self.tables.extend((question == new).then(|| Table::of(answers)));
        self.by_call.insert(call, question);
        question
    }
}

impl Table {
    fn of(for_each_card: Vec<Result<Value, Halt>>) -> Table {
        let (mut answers, mut known) = (Vec::new(), FxHashMap::default());
        let code = |answer: Result<Value, Halt>| {
            let new = answers.len() as u32;
            let code = match &answer {
                Ok(value) => *known.entry(value.clone()).or_insert(new),
                Err(_) => answers.iter().position(|earlier| *earlier == answer).map_or(new, |code| code as u32),
            };
            answers.extend((code == new).then_some(answer));
            code
        };
        let codes = for_each_card.into_iter().map(code).collect();
        let is_plain = |answer: &Result<Value, Halt>| {
            matches!(answer, Ok(Value::Int(_) | Value::Bool(_) | Value::Suit(_) | Value::Colour(_) | Value::Text(_)))
        };
        Table { codes, may_wait: answers.iter().all(is_plain), answers }
    }

    /// The answer, if it is the same for all these cards.
    pub fn settled(&self, cards: &[u32]) -> Option<&Result<Value, Halt>> {
        let code = self.codes[cards[0] as usize];
        let is_settled = self.answers.len() == 1 || cards.iter().all(|&card| self.codes[card as usize] == code);
        is_settled.then(|| &self.answers[code as usize])
    }

    /// The cards in groups that each give one answer.
    pub fn split(&self, cards: &[u32]) -> Vec<Vec<u32>> {
        let mut groups = vec![Vec::new(); self.answers.len()];
        cards.iter().for_each(|&card| groups[self.codes[card as usize] as usize].push(card));
        groups.retain(|group| !group.is_empty());
        groups
    }
}
