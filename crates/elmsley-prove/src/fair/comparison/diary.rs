//! One run as the performer lives it: all that they read, and all that they have seen by then.

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::random::Random;
use elmsley_core::source::Span;
use elmsley_lang::play::{Answer, Ending, Happening, Player, Question, Tabletop, Trouble};
use elmsley_lang::program::{Act, CardId, Op, Value};

use super::marking::{Mark, Marked};
use crate::fair::readings::Reading;

/// What the performer has seen since their last reading.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Sights {
    /// Choices, and each open pile's size with the places and faces of its face-up cards.
    numbers: Vec<u32>,
    /// Answers and glimpses.
    values: Vec<Value>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub seen: Sights,
    pub reading: Reading,
    pub span: Span,
    pub result: Value,
    /// Those that were read, and their faces.
    pub cards: Vec<(CardId, Value)>,
    /// How many of each came before it.
    pub decisions: usize,
    pub beats: usize,
    pub tables: usize,
}

/// A decision that the performer does not see.
pub(super) struct Unseen {
    pub decision: usize,
    pub question: Question,
    /// For a shuffle or a riffle, as they lay before it.
    pub cards: Vec<CardId>,
}

#[derive(Default)]
pub(super) struct Diary {
    pub entries: Vec<Entry>,
    pub answers: Vec<Answer>,
    pub unseen: Vec<Unseen>,
    /// If they were asked for: all the cards at each look, and the step or the `spectator` block that it follows.
    pub tables: Vec<(Span, Tabletop)>,
    /// The run was followed to its end.
    pub is_whole: bool,
}

pub(super) struct Diarist<'m> {
    marked: &'m Marked,
    budget: &'m Budget,
    player: Player,
    pub work_left: usize,
    pub keeps_tables: bool,
}

/// What is needed only while the run goes on.
#[derive(Default)]
struct Draft {
    diary: Diary,
    seen: Sights,
    /// Each with the mark of the reading that it waits for.
    operands: Vec<(usize, CardId)>,
    spectator_blocks: usize,
    beats: usize,
}

impl<'m> Diarist<'m> {
    pub fn new(marked: &'m Marked, budget: &'m Budget, work: usize) -> Self {
        Diarist { marked, budget, player: Player::narrating(&marked.program), work_left: work, keeps_tables: false }
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// With these decisions where they fit, and otherwise at random.
    pub fn follow(&mut self, answers: &[Answer], random: &mut Random) -> Result<Diary, Stop> {
        self.play(|index, question| {
            let kept = answers.get(index).filter(|kept| question.accepts(kept));
            kept.cloned().or_else(|| Some(question.at_random(random)))
        })
    }

    /// `decide` is told the number of each decision. The run is left unfinished where it has no answer.
    pub fn play(&mut self, mut decide: impl FnMut(usize, Question) -> Option<Answer>) -> Result<Diary, Stop> {
        const WORK_OF_A_RUN: usize = 64;
        const WORK_OF_A_BEAT: usize = 8;
        self.player.restart();
        self.spend(WORK_OF_A_RUN);
        let mut draft = Draft::default();
        while self.work_left > 0 {
            self.spend(WORK_OF_A_BEAT);
            let happening = match self.player.advance(self.budget) {
                Ok(Some(happening)) => happening,
                Ok(None) => {
                    self.spend(self.marked.program.tree.caps.work_between_polls / 4);
                    continue;
                }
                // The proof tells of a mistake in the program.
                Err(Trouble::Error(_)) => Happening::Ended(Ending::Dropped),
                Err(Trouble::Stopped(stop)) => return Err(stop),
            };
            let step = self.marked.program.spans[self.player.step()];
            match happening {
                Happening::Ended(ending) => return Ok(Diary { is_whole: ending != Ending::Endless, ..draft.diary }),
                Happening::Question(question) => {
                    let Some(answer) = decide(draft.diary.answers.len(), question) else { break };
                    self.decided(question, answer, step, &mut draft);
                }
                Happening::Created | Happening::Moved => self.look(step, &mut draft),
                Happening::Asked(value) if !self.asked(&value, &mut draft) => continue,
                _ => {}
            }
            draft.beats += 1;
        }
        Ok(draft.diary)
    }

    fn decided(&mut self, question: Question, answer: Answer, step: Span, draft: &mut Draft) {
        let (cards, act) = (self.player.cards_to_mix(), self.marked.program.act(self.player.step()));
        self.spend(cards.len());
        match (act, &answer) {
            (Act::Choice(choice), &Answer::Choose(index)) if !choice.is_secret => {
                draft.seen.numbers.extend([index as u32, (index >> 32) as u32]);
            }
            (_, &Answer::Again(again)) if draft.spectator_blocks == 0 => draft.seen.numbers.push(again.into()),
            _ => draft.diary.unseen.push(Unseen { decision: draft.diary.answers.len(), question, cards }),
        }
        if self.player.decide(&answer) && matches!(answer, Answer::Shuffle(_) | Answer::Riffle(_)) {
            self.look(step, draft);
        }
        draft.diary.answers.push(answer);
    }

    fn look(&mut self, after: Span, draft: &mut Draft) {
        if draft.spectator_blocks > 0 {
            return;
        }
        let (player, numbers) = (&self.player, &mut draft.seen.numbers);
        let (machine, program) = (player.machine(), &self.marked.program);
        let mut is_secret = vec![false; machine.piles.len()];
        for declared in program.piles.iter().filter(|pile| pile.is_secret && pile.lifetime.contains(&player.step())) {
            let value = machine.get(declared.register);
            for pile in value.as_list().unwrap_or(std::slice::from_ref(value)) {
                if let &Value::Pile(pile) = pile {
                    is_secret[pile as usize] = true;
                }
            }
        }
        let mut work = machine.piles.len() + program.piles.len();
        for (pile, _) in machine.piles.iter().zip(is_secret).filter(|(_, is_secret)| !is_secret) {
            let cards = (0..).zip(pile).map(|(place, &card)| (place, player.laid_card(card)));
            numbers.push(pile.len() as u32);
            numbers.extend(
                cards.filter(|(_, card)| card.is_up).flat_map(|(place, card)| [place, card.face.index() as u32]),
            );
            numbers.push(u32::MAX);
            work += pile.len() / 4;
        }
        if self.keeps_tables {
            draft.diary.tables.push((after, player.tabletop()));
        }
        self.spend(work);
    }

    /// Tells whether it is one of the program's own, and so a beat.
    fn asked(&mut self, shown: &Value, draft: &mut Draft) -> bool {
        let (step, machine) = (self.player.step(), self.player.machine());
        let (Some(mark), &Op::Ask { answer }) = (self.marked.at(step), &self.marked.program.ops[step]) else {
            return true;
        };
        let value = machine.get(answer).clone();
        self.spend(value.bulk());
        match self.marked.marks[mark] {
            Mark::Answer { is_heard } => draft.seen.values.extend(is_heard.then(|| shown.clone())),
            Mark::Glimpse => draft.seen.values.push(shown.clone()),
            Mark::Operand(reading) => value.for_each_card(&mut |card| draft.operands.push((reading, card))),
            Mark::Result(reading, span) => {
                let cards = Vec::from_iter(draft.operands.extract_if(.., |(of, _)| *of == mark).map(|(_, card)| card));
                self.note(reading, span, shown.clone(), &cards, draft);
            }
            Mark::Handled(span) => self.handled(&value, span, draft),
            Mark::SpectatorStarts => draft.spectator_blocks += 1,
            Mark::SpectatorEnds(span) => {
                draft.spectator_blocks -= 1;
                self.look(span, draft);
            }
        }
        matches!(self.marked.marks[mark], Mark::Answer { .. })
    }

    /// What is read is where the cards lie.
    fn handled(&mut self, value: &Value, span: Span, draft: &mut Draft) {
        let (player, mut cards) = (&self.player, Vec::new());
        let all = player.machine().piles.iter().flatten().copied();
        value.for_each_card(&mut |card| cards.push(card));
        if let &Value::Face(face) = value {
            cards.extend(all.clone().filter(|&card| player.laid_card(card).face == face));
        }
        let places = cards.iter().filter_map(|&card| player.machine().find(card));
        let places = Value::list(places.map(|(pile, index)| Value::Int(i64::from(pile) << 32 | index as i64)));
        self.spend(all.count() * cards.len() / 16);
        self.note(Reading::Place, span, places.unwrap_or(Value::Int(0)), &cards, draft);
    }

    fn note(&self, reading: Reading, span: Span, result: Value, cards: &[CardId], draft: &mut Draft) {
        if cards.is_empty() {
            return;
        }
        let cards = cards.iter().map(|&card| (card, Value::Face(self.player.laid_card(card).face))).collect();
        let (decisions, beats, tables) = (draft.diary.answers.len(), draft.beats, draft.diary.tables.len());
        let seen = std::mem::take(&mut draft.seen);
        draft.diary.entries.push(Entry { seen, reading, span, result, cards, decisions, beats, tables });
    }
}
