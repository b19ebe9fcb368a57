//! Looking at a card: what can be answered as things stand, and which pool must be split if it cannot.

use elmsley_lang::program::{Halt, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Knowledge;
use super::layout::{Content, Facing, PoolId, SlotId};
use super::reads::{Aspects, ReadSlot};
use crate::methods::general::cards::faces::TableId;
use crate::sabotage::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CardQuestion {
    Face(TableId),
    /// Is it this very card? The answers are 0 and 1.
    Is(ReadSlot),
    IsUp,
}

/// What must be settled before a step can go on: the answers of these holders of one pool, taken together.
#[derive(Clone, Debug)]
pub(crate) struct LookRequest {
    pub(super) pool: PoolId,
    pub(super) holders: Vec<SlotId>,
    /// With no question, the holder's member is settled up to its kind.
    pub(super) question: Option<CardQuestion>,
}

/// Answers for pools already visited. Without it, nested pools would cost exponential time.
#[derive(Default)]
pub(crate) struct Visited {
    /// Most looks visit only one, and so need no table.
    latest: Option<((PoolId, CardQuestion), Option<u32>)>,
    earlier: FxHashMap<(PoolId, CardQuestion), Option<u32>>,
}

impl Visited {
    #[inline]
    fn get(&self, key: (PoolId, CardQuestion)) -> Option<Option<u32>> {
        let (latest, answer) = self.latest?;
        if latest == key { Some(answer) } else { self.earlier.get(&key).copied() }
    }

    #[inline]
    fn insert(&mut self, key: (PoolId, CardQuestion), answer: Option<u32>) {
        if let Some((key, answer)) = self.latest.replace((key, answer)) {
            self.earlier.insert(key, answer);
        }
    }
}

/// The recursion got no further than this holder. It is no answer, and does not mean that the answer is open.
struct TooDeep(SlotId);

impl Knowledge {
    /// Records all that the answer to a question depends on.
    #[inline]
    fn read_for(&mut self, slot: SlotId, question: CardQuestion) -> ReadSlot {
        if let CardQuestion::Face(table) = question {
            self.tables.reveal(table);
        }
        self.read(slot, if question == CardQuestion::IsUp { Aspects::FACING } else { Aspects::FACE })
    }

    /// The answer, if every card that the slot could be gives the same.
    #[inline]
    fn answer(&self, slot: ReadSlot, question: CardQuestion, visited: &mut Visited) -> Option<u32> {
        self.shared_answer(slot.id(), question, visited)
    }

    /// [`Knowledge::answer`] without the record, for choosing how to split a pool or which card to look at.
    #[inline]
    pub(super) fn shared_answer(&self, slot: SlotId, question: CardQuestion, visited: &mut Visited) -> Option<u32> {
        let (mut next, mut waiting) = (slot, Vec::new());
        loop {
            match self.answer_at(next, question, visited, 0) {
                Ok(answer) => match waiting.pop() {
                    Some(above) => next = above,
                    None => return answer,
                },
                Err(TooDeep(below)) => waiting.push(std::mem::replace(&mut next, below)),
            }
        }
    }

    fn answer_at(
        &self,
        id: SlotId,
        question: CardQuestion,
        visited: &mut Visited,
        depth: usize,
    ) -> Result<Option<u32>, TooDeep> {
        let slot = self.layout.slot(id);
        let pool = match (question, slot.content) {
            (CardQuestion::Is(card), _) if card.id() == id => return Ok(Some(1)),
            (CardQuestion::IsUp, _) if slot.facing.is_outright() => {
                return Ok(Some(u32::from(slot.facing == Facing::Up)));
            }
            (_, Content::Drawn { pool, .. }) => pool,
            (CardQuestion::Face(table), Content::Card { face, .. }) => {
                return Ok(Some(self.tables.table(table).answer_for(face)));
            }
            _ => return Ok(Some(0)),
        };
        let shared = match visited.get((pool, question)) {
            Some(known) => known,
            None if depth >= self.caps.deepest_look && Fault::TakesTooDeepForOpen.is_on() => None,
            None if depth >= self.caps.deepest_look.max(1) => return Err(TooDeep(id)),
            None => {
                let members = &self.layout.pool(pool).members;
                let table =
                    if let CardQuestion::Face(table) = question { Some(self.tables.table(table)) } else { None };
                let mut answer_of = |member| match (table, self.layout.slot(member).content) {
                    // Most members are known cards, and a call for each is slow.
                    (Some(table), Content::Card { face, .. }) => Ok(Some(table.answer_for(face))),
                    _ => self.answer_at(member, question, visited, depth + 1),
                };
                let mut shared = answer_of(members[0])?;
                for &member in &members[1..] {
                    if shared.is_none() || answer_of(member)? != shared {
                        shared = None;
                        break;
                    }
                }
                visited.insert((pool, question), shared);
                shared
            }
        };
        let is_turned = question == CardQuestion::IsUp && slot.facing == Facing::AgainstMember;
        Ok(shared.map(|answer| answer ^ u32::from(is_turned)))
    }

    /// Asks for the pool of these holders to be split.
    pub(super) fn request(&mut self, holders: Vec<SlotId>, question: Option<CardQuestion>) -> Halt {
        self.request = self.layout.pool_of(holders[0]).map(|pool| LookRequest { pool, holders, question });
        Halt::Look
    }

    pub fn ask(&mut self, slot: SlotId, question: CardQuestion) -> Result<u32, Halt> {
        let slot = self.read_for(slot, question);
        self.answer(slot, question, &mut Visited::default())
            .ok_or_else(|| self.request(vec![slot.id()], Some(question)))
    }

    /// The answer for a card that is known, where giving it splits no class.
    pub fn plain_answer(&mut self, card: SlotId, table: TableId) -> Option<Value> {
        let is_known = matches!(self.layout.slot(self.layout.follow(card)).content, Content::Card { .. });
        let question = CardQuestion::Face(table);
        let answer = (is_known && self.tables.is_revealed(table)).then(|| self.ask(card, question))?.ok()?;
        Some(self.answer_value(question, answer))
    }

    pub fn answer_value(&self, question: CardQuestion, answer: u32) -> Value {
        match question {
            CardQuestion::Face(table) => self.tables.table(table).answers[answer as usize].clone(),
            _ => Value::Bool(answer == 1),
        }
    }

    /// Whether two slots stand for one physical card.
    pub fn are_one_card(&mut self, first: SlotId, second: SlotId) -> Result<bool, Halt> {
        let (first, second) = (self.read(first, Aspects::IDENTITY).id(), self.read(second, Aspects::IDENTITY).id());
        if first == second || !self.layout.slot(first).is_buried && !self.layout.slot(second).is_buried {
            return Ok(first == second);
        }
        let (is_first, is_second) = (self.which_card(first), self.which_card(second));
        Ok(self.ask(first, is_second)? == 1 || self.ask(second, is_first)? == 1)
    }

    fn which_card(&mut self, card: SlotId) -> CardQuestion {
        CardQuestion::Is(self.read(card, Aspects::FACE))
    }

    /// The question whether `slot` is `card`, if `card` lies below it and may or may not be the one that it holds.
    pub fn may_hold(&mut self, slot: SlotId, card: SlotId, visited: &mut Visited) -> Option<CardQuestion> {
        let question = CardQuestion::Is(self.read(card, Aspects::IDENTITY));
        self.shared_answer(self.layout.follow(slot), question, visited).is_none().then(|| {
            self.read_for(slot, question);
            self.which_card(card)
        })
    }

    /// The slot in a pile that stands for a named card.
    pub fn bring_to_surface(&mut self, card: SlotId) -> Result<SlotId, Halt> {
        let card = self.read(card, Aspects::IDENTITY);
        let buried_in = |&pool: &PoolId| self.layout.pool(pool).members.contains(&card.id());
        let pool = self.layout.slot(card.id()).is_buried.then(|| self.layout.pool_ids().find(buried_in));
        let Some(pool) = pool.flatten() else { return Ok(card.id()) };
        let first_holder = self.layout.holders(pool)[0];
        Err(self.request(vec![first_holder], Some(CardQuestion::Is(card))))
    }

    /// Takes each question whose answer is known out of `open`, and hands it to `found`. The answers are right as a
    /// collection: all the holders of a pool give the answers of its members, in an order that stays unsettled.
    pub fn settle(
        &mut self,
        open: &mut Vec<(SlotId, CardQuestion)>,
        mut found: impl FnMut(&Self, CardQuestion, u32),
    ) -> Result<(), Halt> {
        let mut visited = Visited::default();
        loop {
            open.retain_mut(|(slot, question)| {
                let read = self.read_for(*slot, *question);
                *slot = read.id();
                self.answer(read, *question, &mut visited).map(|answer| found(self, *question, answer)).is_none()
            });
            let Some(&(first, question)) = open.first() else { return Ok(()) };
            let pool = self.layout.pool_of(first);
            let mut taken = FxHashSet::default();
            let (alike, others): (Vec<_>, Vec<_>) = open.iter().partition(|&&(slot, asked)| {
                asked == question
                    && self.layout.pool_of(slot) == pool
                    && (taken.insert(slot) || Fault::CountsACardTwice.is_on())
            });
            let members = pool.map_or(&[][..], |pool| &self.layout.pool(pool).members);
            if alike.len() != members.len() {
                return Err(self.request(alike.into_iter().map(|(slot, _)| slot).collect(), Some(question)));
            }
            *open = members.iter().map(|&member| (member, question)).chain(others).collect();
        }
    }
}
