//! Fairness by its definition: real runs, compared until two have looked the same and then differ in a reading.

mod diary;
mod marking;
mod story;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use diary::{Diarist, Diary, Entry, Sights, Unseen};
use elmsley_core::budget::{Budget, Stop};
use elmsley_core::random::Random;
use elmsley_core::source::Span;
use elmsley_lang::play::{Answer, Question, Trouble};
use elmsley_lang::program::{CardId, Program, Value};
use marking::Marked;
use rustc_hash::FxHashMap;

use super::Peek;
use super::odometer::Odometer;
use super::readings::Reading;

/// Two runs, and the entry at which their diaries first differ.
struct Clash {
    runs: [Rc<[Answer]>; 2],
    entry: usize,
}

/// The first run to make a reading after some history.
struct Precedent {
    run: Rc<[Answer]>,
    result: Value,
    faces: Vec<Value>,
    /// The history that follows each result.
    next: FxHashMap<Value, usize>,
}

/// By line.
type Clashes = BTreeMap<usize, Clash>;

pub(super) struct Comparison<'p> {
    program: &'p Arc<Program>,
    budget: &'p Budget,
    marked: Marked,
    random: Random,
    clashes: Clashes,
    /// Readings that came to the same both times, though of other faces.
    near_clashes: Clashes,
}

/// Every history met so far. Each has a number, and is the one before it with what was seen and read since.
#[derive(Default)]
struct Histories {
    precedents: FxHashMap<(usize, Sights, Span), Precedent>,
    count: usize,
}

impl<'p> Comparison<'p> {
    pub fn new(program: &'p Arc<Program>, budget: &'p Budget) -> Self {
        let (marked, random) = (Marked::of(program), Random::new(0));
        Comparison { program, budget, marked, random, clashes: Clashes::new(), near_clashes: Clashes::new() }
    }

    pub fn has_found_a_peek(&self) -> bool {
        !self.clashes.is_empty()
    }

    /// Tells whether it got through every run, in which case it has found every peek.
    pub fn go_through_every_run(&mut self, work: usize) -> Result<bool, Stop> {
        let mut diarist = Diarist::new(&self.marked, self.budget, work);
        let (mut histories, mut odometer) = (Histories::default(), Odometer::default());
        for run in 0_u64.. {
            let diary = diarist.play(|_, question| each_answer(question, &mut odometer))?;
            histories.add(&diary, self.program, &mut self.clashes, &mut self.near_clashes);
            let is_too_many =
                run == 0 && odometer.ways().saturating_mul((work - diarist.work_left) as u64) > work as u64;
            if !diary.is_whole || is_too_many {
                return Ok(false);
            }
            if !odometer.advance() {
                break;
            }
            if run % 256 == 255 {
                self.budget.check()?;
            }
        }
        Ok(true)
    }

    /// Plays random runs, and beside each some that differ in one thing that the performer does not see. It stops
    /// once each of the `doubted` lines has a peek. Without them, any line is doubted.
    pub fn sample(&mut self, doubted: Option<&BTreeSet<usize>>, work: usize) -> Result<(), Stop> {
        let (mut diarist, random) = (Diarist::new(&self.marked, self.budget, work), &mut self.random);
        let (mut histories, source) = (Histories::default(), &self.program.source);
        while diarist.work_left > 0 && doubted.is_none_or(|lines| lines.iter().any(|it| !self.clashes.contains_key(it)))
        {
            self.budget.check()?;
            let first = diarist.play(|_, question| Some(question.at_random(random)))?;
            histories.add(&first, self.program, &mut self.clashes, &mut self.near_clashes);
            for _ in 0..self.budget.caps().prover.neighbours {
                let is_open =
                    |line| doubted.is_none_or(|lines| lines.contains(&line)) && !self.clashes.contains_key(&line);
                let open = Vec::from_iter(first.entries.iter().filter(|entry| is_open(source.line(entry.span))));
                let Some(entry) = one_of(&open, random) else { break };
                let Some((decision, changed)) = change(&first, entry, random) else { continue };
                let mut answers = first.answers.clone();
                answers[decision] = changed;
                let neighbour = diarist.follow(&answers, random)?;
                histories.add(&neighbour, self.program, &mut self.clashes, &mut self.near_clashes);
                if let Some(answers) = disguised(&mut diarist, [&first, &neighbour], decision, entry.span, random)? {
                    let twin = diarist.follow(&answers, random)?;
                    histories.add(&twin, self.program, &mut self.clashes, &mut self.near_clashes);
                }
            }
        }
        Ok(())
    }

    /// For when nothing else settles it: the performer reads faces that they cannot know, to no effect yet seen.
    pub fn count_near_clashes(&mut self, doubted: Option<&BTreeSet<usize>>) {
        self.clashes = std::mem::take(&mut self.near_clashes);
        self.clashes.retain(|line, _| doubted.is_none_or(|lines| lines.contains(line)));
    }

    /// One for each line, in the order of the text.
    pub fn peeks(&self) -> Result<Vec<Peek>, Trouble> {
        self.clashes.values().map(|clash| story::peek(self.program, &self.marked, clash, self.budget)).collect()
    }
}

impl Histories {
    fn add(&mut self, diary: &Diary, program: &Program, clashes: &mut Clashes, near_clashes: &mut Clashes) {
        let (run, mut history) = (Rc::<[Answer]>::from(&diary.answers[..]), 0);
        for (index, entry) in diary.entries.iter().enumerate() {
            let faces = || entry.cards.iter().map(|(_, face)| face);
            let precedent = self.precedents.entry((history, entry.seen.clone(), entry.span)).or_insert_with(|| {
                let (result, faces) = (entry.result.clone(), faces().cloned().collect());
                Precedent { run: run.clone(), result, faces, next: FxHashMap::default() }
            });
            let found = if precedent.result != entry.result {
                Some(&mut *clashes)
            } else {
                (entry.reading == Reading::Face && !faces().eq(&precedent.faces)).then_some(&mut *near_clashes)
            };
            if let Some(found) = found {
                let clash = || Clash { runs: [precedent.run.clone(), run.clone()], entry: index };
                found.entry(program.source.line(entry.span)).or_insert_with(clash);
            }
            self.count += 1;
            history = *precedent.next.entry(entry.result.clone()).or_insert(self.count);
        }
    }
}

fn one_of<'i, T>(items: &'i [T], random: &mut Random) -> Option<&'i T> {
    (!items.is_empty()).then(|| &items[random.index(items.len())])
}

/// Another answer for one of the unseen decisions before a reading. Most often it only moves a card that is read.
fn change(diary: &Diary, entry: &Entry, random: &mut Random) -> Option<(usize, Answer)> {
    let earlier = diary.unseen.partition_point(|unseen| unseen.decision < entry.decisions);
    let unseen = one_of(&diary.unseen[..earlier], random)?;
    let (read, mut answer): (CardId, _) = (one_of(&entry.cards, random)?.0, diary.answers[unseen.decision].clone());
    match &mut answer {
        _ if random.below(4) == 0 => answer = unseen.question.at_random(random),
        Answer::Shuffle(order) if order.len() > 1 => {
            let place = order.iter().position(|&index| unseen.cards[index as usize] == read);
            let (place, other) = (place.unwrap_or_else(|| random.index(order.len())), random.index(order.len()));
            order.swap(place, other);
        }
        Answer::Riffle(from_upper) if from_upper.len() > 1 => {
            let place = random.index(from_upper.len() - 1);
            from_upper.swap(place, place + 1);
        }
        Answer::Again(again) => *again = !*again,
        _ => answer = unseen.question.at_random(random),
    }
    Some((unseen.decision, answer))
}

/// The neighbour's decisions, with the shuffle before its changed one made so that the cards end as in the first run.
/// That is how an unseen cut goes unnoticed once the cards are spread.
fn disguised(
    diarist: &mut Diarist,
    [first, neighbour]: [&Diary; 2],
    changed: usize,
    reading: Span,
    random: &mut Random,
) -> Result<Option<Vec<Answer>>, Stop> {
    let is_earlier_shuffle = |it: &&Unseen| it.decision < changed && matches!(it.question, Question::Shuffle { .. });
    let Some(shuffle) = neighbour.unseen.iter().rfind(is_earlier_shuffle) else { return Ok(None) };
    diarist.keeps_tables = true;
    let [wanted, found] = [first, neighbour].map(|run| diarist.follow(&run.answers, random));
    diarist.keeps_tables = false;
    let [wanted, found] = [wanted?, found?].map(|diary| {
        let looks = diary.entries.iter().find(|entry| entry.span == reading).map_or(0, |entry| entry.tables);
        let piles = diary.tables.get(looks.wrapping_sub(1)).into_iter().flat_map(|(_, table)| &table.piles);
        Vec::from_iter(piles.flat_map(|pile| &pile.cards).map(|card| card.id))
    });
    let stand_ins: FxHashMap<CardId, CardId> = found.into_iter().zip(wanted).collect();
    let indexes: FxHashMap<CardId, u32> = shuffle.cards.iter().copied().zip(0..).collect();
    let mut answers = neighbour.answers.clone();
    let Some(Answer::Shuffle(order)) = answers.get_mut(shuffle.decision) else { return Ok(None) };
    for index in order {
        let stand_in = stand_ins.get(&shuffle.cards[*index as usize]).and_then(|card| indexes.get(card));
        let Some(&stand_in) = stand_in else { return Ok(None) };
        *index = stand_in;
    }
    Ok(Some(answers))
}

/// A `repeat any` has no end of answers, so it gets none.
fn each_answer(question: Question, odometer: &mut Odometer) -> Option<Answer> {
    Some(match question {
        Question::Again => return None,
        Question::Choose { options } => Answer::Choose(odometer.decide(options)),
        Question::Shuffle { size } => {
            let mut order = Vec::from_iter(0..size as u32);
            (1..size).for_each(|last| order.swap(last, odometer.decide(last as u64 + 1) as usize));
            Answer::Shuffle(order)
        }
        Question::Riffle { size, mut upper } => {
            let next = |left: usize| {
                let is_upper = upper == Some(left) || upper != Some(0) && odometer.decide(2) == 1;
                upper = upper.map(|upper| upper - usize::from(is_upper));
                is_upper
            };
            Answer::Riffle((1..=size).rev().map(next).collect())
        }
    })
}
