//! `claim determines(SEEN, SECRET)` over runs whose cards are only partly known.

use std::hash::BuildHasher;

use elmsley_lang::machine::Cards;
use elmsley_lang::program::{Halt, Value};
use num_rational::BigRational;
use num_traits::Zero;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::runs::{Card, FACE, Knowledge, Look, Question, Veiled};

/// In all values here, a card's number is its place.
pub(super) struct Compared {
    runs: Vec<Run>,
    places: Vec<Card>,
}

struct Run {
    hash: u64,
    seen: Value,
    secret: Value,
    /// The index of the first run that had both the same.
    first: usize,
    weight: BigRational,
}

pub(super) enum Comparison {
    Agrees,
    /// Another secret has looked the same. The best guess is now wrong for this much more of the weight.
    Confused(BigRational),
    Needs(Option<Look>),
}

impl Compared {
    pub fn new(places: usize) -> Self {
        Compared { runs: Vec::new(), places: (0..places as u32).map(Card::face_down).collect() }
    }

    pub fn count(&self) -> usize {
        self.runs.len()
    }

    pub fn keep_first(&mut self, count: usize) {
        self.runs.truncate(count);
    }

    pub fn add(&mut self, pair: &[Value], weight: Option<&BigRational>, knowledge: &mut Knowledge) -> Comparison {
        let mut veiled = Veiled::new(knowledge, &mut self.places);
        compare(&mut self.runs, pair, weight, &mut veiled).unwrap_or(Comparison::Needs(veiled.look))
    }
}

fn compare(
    runs: &mut Vec<Run>,
    pair: &[Value],
    weight: Option<&BigRational>,
    veiled: &mut Veiled,
) -> Result<Comparison, Halt> {
    let (seen, secret) = (veiled.reveal(&pair[0])?, pair[1].clone());
    let (hash, mut first, mut is_confused) = (FxBuildHasher.hash_one(&seen), runs.len(), false);
    let mut totals = FxHashMap::<usize, BigRational>::default();
    for (index, run) in runs.iter().enumerate().filter(|(_, run)| run.hash == hash && run.seen == seen) {
        *totals.entry(run.first).or_default() += &run.weight;
        if run.first == index && first == runs.len() && veiled.are_equal(&run.secret, &secret)? {
            first = index;
        }
        is_confused |= run.first != first;
    }
    let weight = weight.cloned().unwrap_or_default();
    let best = totals.values().max().cloned().unwrap_or_default();
    let gain = (totals.remove(&first).unwrap_or_default() + &weight - best).max(BigRational::zero());
    let loss = &weight - gain;
    runs.push(Run { hash, seen, secret, first, weight });
    Ok(if is_confused { Comparison::Confused(loss) } else { Comparison::Agrees })
}

/// Whether these runs are sure to have more secrets than there are things for them to see.
pub(super) fn too_many_secrets(pairs: &[Value], knowledge: &Knowledge) -> bool {
    let (mut sights, mut plain, mut asked) = (FxHashSet::default(), FxHashSet::default(), FxHashMap::default());
    for pair in pairs.iter().filter_map(|pair| pair.as_list().ok()) {
        sights.insert(crate::runs::renumbered(&pair[0], &mut |_| 0));
        match about(&pair[1]) {
            Some((place, question)) => _ = asked.entry(question).or_insert_with(FxHashSet::default).insert(place),
            None => plain.extend((!pair[1].has_cards()).then_some(&pair[1])),
        }
    }
    let possible = sights.iter().map(|seen| possibilities(seen, knowledge)).fold(0, usize::saturating_add);
    let fewest = asked.iter().map(|(&question, places)| fewest_answers(question, places.len(), knowledge));
    fewest.chain([plain.len()]).any(|secrets| secrets > possible)
}

fn about(value: &Value) -> Option<(u32, Question)> {
    match *value {
        Value::Card(place) => Some((place, FACE)),
        Value::Deferred(place, question) => Some((place, question)),
        _ => None,
    }
}

fn possibilities(seen: &Value, knowledge: &Knowledge) -> usize {
    match (about(seen), seen) {
        (Some((_, question)), _) => knowledge.questions.table(question).answers.len(),
        (_, Value::List(items)) => items.iter().map(|it| possibilities(it, knowledge)).fold(1, usize::saturating_mul),
        _ => 1,
    }
}

/// How few answers so many different cards can give.
fn fewest_answers(question: Question, mut cards: usize, knowledge: &Knowledge) -> usize {
    let table = knowledge.questions.table(question);
    let mut giving = vec![0; table.answers.len()];
    table.codes.iter().for_each(|&code| giving[code as usize] += 1);
    giving.sort_unstable();
    let mut answers = 0;
    while cards > 0
        && let Some(most) = giving.pop()
    {
        (cards, answers) = (cards.saturating_sub(most), answers + 1);
    }
    answers
}
