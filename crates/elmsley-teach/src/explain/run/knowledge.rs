//! Where a named card can be, as far as the performer can tell in this run.
//!
//! Other runs are played alongside it. They have the same shuffles and open choices, but every secret choice, and
//! a shuffle may have sent a named card to any place. One is dropped as soon as it looks or sounds different.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::caps::ExplainCaps;
use elmsley_core::random::Random;
use elmsley_lang::play::{Answer, Happening, Player, Question, Trouble};
use elmsley_lang::program::{Act, CardId, Op, PileId, Probe, Program, Reg, Subject, Value};
use elmsley_prove::Place;

use crate::explain::findings::places_in_words;

const MOST_NAMES: usize = 6;
/// The share of the memory limit that the possibilities may take. A shuffle may briefly multiply them by the names.
const MEMORY_SHARE: u64 = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Ring {
    pub name: String,
    pub is_secret: bool,
    /// Those that lie where it can be.
    pub cards: Vec<CardId>,
    pub words: String,
}

struct Name {
    text: String,
    register: Reg,
    is_secret: bool,
}

#[derive(Clone)]
struct Possibility {
    player: Player,
    /// It has run ahead to this happening, which the real run has not caught up with.
    ahead: Option<Happening>,
    /// Where each name's card lay before that.
    places: Vec<(Reg, (PileId, usize))>,
}

pub(super) struct Knowledge {
    program: Arc<Program>,
    names: Vec<Name>,
    /// Empty once they have become too many.
    possibilities: Vec<Possibility>,
    /// Cards have been mixed, so that a face no longer tells where its card came from.
    is_mixed: bool,
    /// The states from which a hidden `repeat any` has been followed since anything was last seen.
    repeated: BTreeSet<u64>,
    random: Random,
    caps: ExplainCaps,
    steps: usize,
}

impl Knowledge {
    pub fn new(program: &Arc<Program>, budget: &Budget) -> Self {
        let names_a_card = program.probes.iter().any(|probe| matches!(probe.subject, Subject::PlaceOf(_)));
        let start = || Possibility { player: Player::narrating(program), ahead: None, places: Vec::new() };
        Knowledge {
            program: program.clone(),
            names: Vec::new(),
            possibilities: names_a_card.then(start).into_iter().collect(),
            is_mixed: false,
            repeated: BTreeSet::new(),
            random: Random::new(0),
            caps: budget.caps().explain,
            steps: 0,
        }
    }

    /// Takes the names that `let` and `secret` have declared by this pause.
    pub fn name(&mut self, probes: &[Probe]) {
        if self.possibilities.is_empty() {
            return;
        }
        let (tree, declared) = (&self.program.tree, &self.program.landmarks.names);
        let named = |probe: &Probe| {
            let Subject::PlaceOf(text) = &probe.subject else { return None };
            let mut variables = declared.iter().filter(|name| name.1 == probe.value).map(|name| tree.variable(name.0));
            let variable = variables.find(|variable| *variable.name == **text)?;
            Some(Name { text: text.clone(), register: probe.value, is_secret: variable.is_secret })
        };
        self.names = probes.iter().filter_map(named).take(MOST_NAMES).collect();
        self.names.sort_by_key(|name| !name.is_secret);
    }

    pub fn hear(&mut self, real: &Player, answer: Option<&Answer>, budget: &Budget) -> Result<(), Stop> {
        if self.possibilities.is_empty() {
            return Ok(());
        }
        self.is_mixed |= matches!(answer, Some(Answer::Shuffle(_) | Answer::Riffle(_)));
        let cards: usize = real.machine().piles.iter().map(|pile| pile.len() + 4).sum();
        let bytes = (real.machine().registers.len() + cards) * size_of::<Value>();
        let room = budget.memory_bytes() / MEMORY_SHARE / bytes as u64;
        self.caps.most_possibilities = self.caps.most_possibilities.min(room as usize);
        let (step, count) = (real.step(), self.possibilities.len());
        let is_open: Vec<bool> = real.machine().pile_names(&self.program).iter().map(|name| !name.is_secret).collect();
        let seen = (!self.is_hidden(step)).then(|| self.appearance(real, &is_open));
        let (mut waiting, mut done) = (std::mem::take(&mut self.possibilities), Vec::new());
        while let Some(mut one) = waiting.pop() {
            self.steps += 1;
            if self.steps > self.caps.most_possible_steps || waiting.len() + done.len() > self.caps.most_possibilities {
                return Ok(());
            }
            let happening = match one.ahead.take().map_or_else(|| one.player.advance(budget), |it| Ok(Some(it))) {
                Ok(Some(Happening::Ended(_))) | Err(Trouble::Error(_)) => continue,
                Err(Trouble::Stopped(stop)) => return Err(stop),
                Ok(Some(happening)) => happening,
                Ok(None) => {
                    waiting.push(one);
                    continue;
                }
            };
            let at = one.player.step();
            if at == step {
                self.go_past(one, &happening, answer, &mut done);
            } else if self.is_hidden(at) && (seen.is_some() || at < step) {
                self.go_past(one, &happening, None, &mut waiting);
            } else if seen.is_none() {
                done.push(Possibility { ahead: Some(happening), ..one });
            }
        }
        if let Some(seen) = seen {
            done.retain(|one| self.appearance(&one.player, &is_open) == seen);
            self.repeated.clear();
            let mut states = BTreeSet::new();
            // Only after something that was seen, where hidden loops have ended.
            done.retain(|one| count == 1 || states.insert(self.state(&one.player)));
        }
        self.possibilities = done;
        Ok(())
    }

    fn is_hidden(&self, step: usize) -> bool {
        match self.program.act(step) {
            Act::Choice(choice) => choice.is_secret,
            Act::Ask(_) => false,
            _ => self.program.landmarks.unseen.iter().any(|steps| steps.contains(&step)),
        }
    }

    /// Adds what one possibility becomes at a happening. `real` is what the real run decided there.
    fn go_past(&mut self, one: Possibility, happening: &Happening, real: Option<&Answer>, to: &mut Vec<Possibility>) {
        let start = to.len();
        let mut decided = |answer: Answer| {
            let mut next = one.clone();
            to.extend(next.player.decide(&answer).then_some(next));
        };
        match (happening, self.is_hidden(one.player.step())) {
            (&Happening::Question(Question::Choose { options }), true) => {
                (0..options.min(self.caps.most_possibilities as u64 + 2)).map(Answer::Choose).for_each(decided);
            }
            (Happening::Question(Question::Again), true) => {
                decided(Answer::Again(false));
                if self.repeated.insert(self.state(&one.player)) {
                    decided(Answer::Again(true));
                }
            }
            (Happening::Question(Question::Choose { .. } | Question::Again), false) => {
                real.cloned().into_iter().for_each(decided);
            }
            (&Happening::Question(mixing), _) => {
                let answer = real.filter(|answer| mixing.accepts(answer)).cloned();
                let answer = answer.unwrap_or_else(|| mixing.at_random(&mut self.random));
                self.mix(one, mixing, &answer, to);
            }
            _ => to.push(one),
        }
        for one in &mut to[start..] {
            one.places =
                self.names.iter().filter_map(|name| Some((name.register, place_of(name, &one.player)?))).collect();
        }
    }

    /// The cards fall as they did, but a name may belong to any card that lies where its own could have fallen.
    fn mix(&self, mut one: Possibility, mixing: Question, answer: &Answer, to: &mut Vec<Possibility>) {
        let (before, pile) = (one.player.cards_to_mix(), one.player.pile_to_mix());
        let Some(pile) = pile.filter(|_| one.player.decide(answer)) else { return };
        for name in &self.names {
            let Some(index) = before.iter().position(|&card| Some(card) == card_of(name, &one.player)) else {
                continue;
            };
            let fallen = &one.player.machine().piles[pile as usize];
            let rivals: Vec<CardId> = match mixing {
                Question::Riffle { size, upper: Some(upper) } if index < upper => {
                    fallen.range(index..=index + size - upper).copied().collect()
                }
                Question::Riffle { upper: Some(upper), .. } => fallen.range(index - upper..=index).copied().collect(),
                _ => before.clone(),
            };
            for &rival in rivals.iter().filter(|&&rival| rival != before[index]).take(self.caps.most_possibilities + 2)
            {
                let mut other = one.clone();
                other.player.rename(name.register, rival);
                to.push(other);
            }
        }
        to.push(one);
    }

    /// A digest of what the performer sees and hears of the latest happening.
    fn appearance(&self, player: &Player, is_open: &[bool]) -> u64 {
        let (mut digest, machine) = (DefaultHasher::new(), player.machine());
        if let Op::Ask { answer } = self.program.ops[player.step()] {
            player.shown(machine.get(answer)).hash(&mut digest);
        }
        let known = self.names.iter().filter(|name| !name.is_secret).filter_map(|name| card_of(name, player));
        let known: Vec<CardId> = known.collect();
        for (pile, _) in machine.piles.iter().zip(is_open).filter(|(_, is_open)| **is_open) {
            let look = |&card: &CardId| match player.laid_card(card).is_up {
                false => 0,
                true if self.is_mixed => {
                    1 + known.iter().position(|&other| other == card).map_or(0, |at| at as u32 + 1)
                }
                true => 1 + card,
            };
            Vec::from_iter(pile.iter().map(look)).hash(&mut digest);
        }
        digest.finish()
    }

    /// A digest of all that tells one possibility from another.
    fn state(&self, player: &Player) -> u64 {
        let (mut digest, machine) = (DefaultHasher::new(), player.machine());
        let sides = Vec::from_iter(machine.piles.iter().flatten().map(|&card| player.laid_card(card).is_up));
        (machine.pc, &machine.piles, sides).hash(&mut digest);
        self.program.landmarks.names.iter().for_each(|&(_, register)| machine.get(register).hash(&mut digest));
        digest.finish()
    }

    pub fn rings(&self, real: &Player) -> Vec<Ring> {
        if self.possibilities.is_empty() {
            return Vec::new();
        }
        let (piles, pile_names) = (&real.machine().piles, real.machine().pile_names(&self.program));
        let ring = |name: &Name| {
            let possible = self.possibilities.iter().flat_map(|one| &one.places);
            let possible = possible.filter(|(register, _)| *register == name.register).map(|&(_, place)| place);
            let mut places: BTreeSet<(PileId, usize)> = possible.chain([place_of(name, real)?]).collect();
            places.retain(|&(pile, at)| piles.get(pile as usize).is_some_and(|pile| at < pile.len()));
            let place = |&(pile, at): &(PileId, usize)| Place {
                pile: pile_names[pile as usize].clone(),
                position: at + 1,
                pile_size: piles[pile as usize].len(),
            };
            Some(Ring {
                name: name.text.clone(),
                is_secret: name.is_secret,
                cards: places.iter().map(|&(pile, at)| piles[pile as usize][at]).collect(),
                words: places_in_words(Vec::from_iter(places.iter().map(place)).iter()),
            })
        };
        self.names.iter().filter_map(ring).collect()
    }
}

fn card_of(name: &Name, player: &Player) -> Option<CardId> {
    if let Value::Card(card) = *player.machine().get(name.register) { Some(card) } else { None }
}

fn place_of(name: &Name, player: &Player) -> Option<(PileId, usize)> {
    player.machine().find(card_of(name, player)?)
}
