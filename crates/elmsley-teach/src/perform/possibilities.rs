//! The runs that fit everything heard so far. They differ only in what the spectator has kept secret.

use std::hash::{Hash, Hasher};

use elmsley_core::budget::Budget;
use elmsley_lang::play::{Answer, Ending, Happening, Player, Question, Trouble};
use elmsley_lang::program::{Act, Among, ChoiceSite, Value};
use rustc_hash::FxHashMap;

/// The share of the memory limit that the possibilities may take. Looking ahead takes as much again.
const MEMORY_SHARE: u64 = 8;

#[derive(Clone)]
pub(super) struct Possibility {
    pub player: Player,
    /// What has just happened in it, until that has been dealt with.
    pub latest: Option<Happening>,
    /// What it takes each secret choice to be, in the order in which they were made.
    pub thoughts: Vec<Value>,
    /// The index of each thought among its options.
    picks: Vec<u64>,
}

#[derive(Clone)]
pub(super) struct Possibilities {
    /// Never empty.
    all: Vec<Possibility>,
    /// The decisions so far, with `None` for each thought, if they are being kept.
    decisions: Option<Vec<Option<Answer>>>,
}

impl Possibilities {
    pub fn new(player: Player) -> Self {
        let only = Possibility { player, latest: None, thoughts: Vec::new(), picks: Vec::new() };
        Possibilities { all: vec![only], decisions: None }
    }

    pub fn keep_decisions(&mut self) {
        self.decisions = Some(Vec::new());
    }

    /// Those of one run that fits everything heard.
    pub fn decisions(&self) -> Option<Vec<Answer>> {
        let mut picks = self.first().picks.iter().copied().map(Answer::Choose);
        self.decisions.as_ref()?.iter().map(|decision| decision.clone().or_else(|| picks.next())).collect()
    }

    pub fn first(&self) -> &Possibility {
        &self.all[0]
    }

    pub fn all(&self) -> &[Possibility] {
        &self.all
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> + Clone {
        self.all.iter().map(|one| &one.player)
    }

    /// Brings each to its next happening. Those that an `assume` rules out go, unless that is all of them.
    pub fn catch_up(&mut self, budget: &Budget) -> Result<(), Trouble> {
        for one in self.all.iter_mut().filter(|one| one.latest.is_none()) {
            one.latest = Some(one.player.next(budget)?);
        }
        self.keep(|one| one.latest != Some(Happening::Ended(Ending::Dropped)));
        Ok(budget.check()?)
    }

    pub fn go_on(&mut self) {
        self.all.iter_mut().for_each(|one| one.latest = None);
    }

    /// Keeps those that fit. If none does, nothing changes and it gives false.
    pub fn keep(&mut self, fits: impl Fn(&Possibility) -> bool) -> bool {
        let any_fits = self.all.iter().any(&fits);
        if any_fits {
            self.all.retain(fits);
        }
        any_fits
    }

    /// Answers the question that all of them are waiting on.
    pub fn decide(&mut self, answer: &Answer) {
        self.decisions.iter_mut().for_each(|decisions| decisions.push(Some(answer.clone())));
        for one in &mut self.all {
            if one.player.decide(answer) {
                one.latest = None;
            }
        }
    }

    /// Whether there is room to follow every option of the waiting `choose`.
    pub fn can_branch(&self, budget: &Budget) -> bool {
        let machine = self.first().player.machine();
        let cards: usize = machine.piles.iter().map(|pile| 4 + pile.len()).sum();
        let each = size_of::<Possibility>() + (machine.registers.len() + 8) * size_of::<Value>() + cards * 32;
        let count = self.all.iter().map(Possibility::options).fold(0, u64::saturating_add);
        count.saturating_mul(each as u64) <= budget.memory_bytes() / MEMORY_SHARE
    }

    /// Follows every option of the waiting `choose`.
    pub fn branch(&mut self) {
        self.decisions.iter_mut().for_each(|decisions| decisions.push(None));
        let branches = |one: &Possibility| {
            let branch = |index| {
                let mut next = Possibility { latest: None, ..one.clone() };
                next.thoughts.extend(next.player.option(index));
                next.picks.push(index);
                next.player.decide(&Answer::Choose(index)).then_some(next)
            };
            (0..one.options()).filter_map(branch).collect::<Vec<_>>()
        };
        self.all = self.all.iter().flat_map(branches).collect();
    }

    /// The thoughts that must be known before `seen` is the same in all that are left. Earlier thoughts are the
    /// first to be spared, since the one that a trick is about to divine comes before the cuts that hide it.
    pub fn needed(&self, seen: impl Fn(&Possibility) -> u64) -> Vec<usize> {
        let seen: Vec<u64> = self.all.iter().map(seen).collect();
        if seen.iter().all(|&other| other == seen[0]) {
            return Vec::new();
        }
        let settles = |thoughts: &[usize]| {
            let mut groups = FxHashMap::default();
            self.all.iter().zip(&seen).all(|(one, &seen)| {
                let known: Vec<&Value> = thoughts.iter().map(|&thought| &one.thoughts[thought]).collect();
                *groups.entry(known).or_insert(seen) == seen
            })
        };
        let is_open =
            |&thought: &usize| self.all.iter().any(|one| one.thoughts[thought] != self.all[0].thoughts[thought]);
        let mut needed: Vec<usize> = (0..self.first().thoughts.len()).filter(is_open).collect();
        for spared in needed.clone() {
            let others: Vec<usize> = needed.iter().copied().filter(|&thought| thought != spared).collect();
            if settles(&others) {
                needed = others;
            }
        }
        needed
    }
}

pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Possibility {
    /// How many options the waiting `choose` has.
    pub fn options(&self) -> u64 {
        if let Some(Happening::Question(Question::Choose { options })) = self.latest { options } else { 0 }
    }

    /// A digest of the waiting options.
    pub fn offered(&self) -> u64 {
        let act = self.player.program().act(self.player.step());
        let is_range = matches!(act, Act::Choice(ChoiceSite { among: Among::Numbers, .. }));
        let listed = (0..if is_range { 1 } else { self.options() }).map(|index| self.player.option(index));
        digest((self.options(), listed.collect::<Vec<_>>()))
    }

    /// A digest of what is seen and heard of the latest happening. An answer is left out, since it is asked for.
    pub fn appearance(&self) -> u64 {
        let (player, step) = (&self.player, self.player.step());
        let detail = match (&self.latest, player.program().act(step)) {
            (_, Act::Claim(_) | Act::Choice(ChoiceSite { is_secret: true, .. })) if self.is_under_way() => 0,
            (Some(Happening::Created | Happening::Moved), _) => {
                let piles = &player.machine().piles;
                let laid = piles.iter().flatten().map(|&card| player.laid_card(card));
                digest((piles, laid.map(|card| (card.face, card.is_up)).collect::<Vec<_>>()))
            }
            (Some(Happening::Said(words)), _) => digest(words),
            (Some(Happening::Question(Question::Choose { .. })), _) => self.offered(),
            (Some(Happening::Question(_)), _) => digest(player.cards_to_mix()),
            (Some(Happening::Ended(Ending::Works)), _) => 1,
            (Some(Happening::Ended(_)), _) => 2,
            _ => 0,
        };
        digest((step, detail))
    }

    /// False once a step could not be done. A false claim is not that: the spectator is asked about it.
    fn is_under_way(&self) -> bool {
        !matches!(self.latest, Some(Happening::Ended(_))) || self.has_false_claim()
    }

    pub fn has_false_claim(&self) -> bool {
        matches!(self.latest, Some(Happening::Ended(Ending::Fails(elmsley_lang::program::Failure::Claim(_)))))
    }
}
