//! A peek in words: which card was read, and when the performer lost sight of it.

use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::caps::Caps;
use elmsley_core::source::Span;
use elmsley_lang::play::{FailedStep, LaidCard, Tabletop, Trouble};
use elmsley_lang::program::{CardId, Program, Value};

use super::Clash;
use super::diary::{Diarist, Diary};
use super::marking::Marked;
use crate::fair::Peek;
use crate::fair::readings::Reading;
use crate::proof::Counterexample;
use crate::witness::{told_until, unconfirmed};

/// A longer result is not spelt out.
const LONGEST_RESULT: usize = 120;

pub(super) fn peek(program: &Arc<Program>, marked: &Marked, clash: &Clash, budget: &Budget) -> Result<Peek, Trouble> {
    let mut diarist = Diarist::new(marked, budget, usize::MAX);
    diarist.keeps_tables = true;
    let mut replay = |run: usize| {
        diarist.work_left = Caps::USUAL.prover.longest_enumeration;
        diarist.play(|index, _| clash.runs[run].get(index).cloned())
    };
    let diaries = [replay(0)?, replay(1)?];
    let [Some(ours), Some(theirs)] = diaries.each_ref().map(|diary| diary.entries.get(clash.entry)) else {
        return Err(unconfirmed().into());
    };
    let twins = Twins { diaries: &diaries, tables: ours.tables.min(theirs.tables) };
    let differing = ours.cards.iter().zip(&theirs.cards).filter(|(ours, theirs)| ours.1 != theirs.1).map(|both| both.0);
    let astray = ours.cards.iter().filter(|(card, _)| twins.is_astray(*card, twins.tables - 1));
    let culprit =
        if ours.reading == Reading::Face { differing.chain(astray).next() } else { astray.chain(differing).next() };
    let (card, face) = culprit.unwrap_or(&ours.cards[0]);

    let (source, span) = (&program.source, ours.span);
    let (what, hint) = match ours.reading {
        _ if ours.result == theirs.result => {
            ("the face of", "work with only what was seen or asked, or `glimpse` the card")
        }
        Reading::Face => ("the face of", "turn the card face up or `glimpse` it first, or learn something with `ask`"),
        Reading::Side => ("the side of", "have the card laid in an open pile first, or learn its side with `ask`"),
        Reading::Place => ("the place of", "spread the cards face up first, or have the spectator do this"),
    };
    let lost = twins.lost_at(*card).map_or(String::new(), |step| {
        format!(", and which they lost sight of at `{}` on line {}", source.quote_head(step), source.line(step))
    });
    let message = format!("the performer reads {what} {face}, {}{lost}", twins.whereabouts(*card));
    let step = |message: &str, result: &Value| {
        let is_worth_telling = !matches!(result, Value::List(_)) || ours.reading != Reading::Place;
        let found = (source.quote(span), result.to_string());
        let found = (is_worth_telling && found.1.len() <= LONGEST_RESULT).then_some(found).into_iter().collect();
        FailedStep { span, line: source.line(span), message: message.into(), found }
    };
    let tell = |run: usize, beats: usize, failure: FailedStep| {
        let mut heard = 0..;
        let (answers, story) = told_until(program, &clash.runs[run], budget, |_, _| heard.next() == Some(beats))?;
        Ok::<_, Trouble>(Counterexample { answers, story, failure, other: None })
    };
    let other = step("all has looked the same to the performer, but the cards lie otherwise", &theirs.result);
    let other = Some(tell(1, theirs.beats, other)?.into());
    let run = tell(0, ours.beats, step(&message, &ours.result))?;
    Ok(Peek {
        hint,
        is_certain: ours.result != theirs.result,
        readings_before: clash.entry,
        runs: Counterexample { other, ..run },
    })
}

/// Two runs, up to the reading at which they differ.
struct Twins<'d> {
    diaries: &'d [Diary; 2],
    /// There is at least one, for the making of the deck.
    tables: usize,
}

impl Twins<'_> {
    /// Whether the two runs differ in the card's place, side or face.
    fn is_astray(&self, card: CardId, table: usize) -> bool {
        let [ours, theirs] = self.diaries.each_ref().map(|diary| find(&diary.tables[table].1, card));
        ours != theirs
    }

    /// The step at which the card last went astray.
    fn lost_at(&self, card: CardId) -> Option<Span> {
        let last = (0..self.tables).rfind(|&table| self.is_astray(card, table))?;
        let first = (0..=last).rev().take_while(|&table| self.is_astray(card, table)).last()?;
        Some(self.diaries[0].tables[first].0)
    }

    fn whereabouts(&self, card: CardId) -> String {
        let table = &self.diaries[0].tables[self.tables - 1].1;
        let Some((pile, index, laid)) = find(table, card) else { return "which is in no pile".into() };
        match (&table.piles[pile].name, laid.is_up) {
            (name, _) if name.is_secret => format!("which is in the secret pile `{name}`"),
            (name, true) => format!("which lies face up at `{name}[{}]`", index + 1),
            (name, false) => format!("which lies face down at `{name}[{}]`", index + 1),
        }
    }
}

fn find(table: &Tabletop, card: CardId) -> Option<(usize, usize, LaidCard)> {
    table.piles.iter().enumerate().find_map(|(number, pile)| {
        let index = pile.cards.iter().position(|laid| laid.id == card)?;
        Some((number, index, pile.cards[index]))
    })
}
