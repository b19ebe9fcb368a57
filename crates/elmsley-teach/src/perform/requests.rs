//! Asking the spectator for something, and taking the reply.

use std::collections::BTreeSet;

use elmsley_core::budget::Budget;
use elmsley_lang::checked::Effects;
use elmsley_lang::play::{Answer, Ending, Happening, Trouble};
use elmsley_lang::program::{Act, Value};

use super::options::Reply;
use super::sight::CardSet;
use super::{Cue, CueKind, Need, Options, Outcome, Performance, Possibility, Request, offer, questions};
use crate::view::Eyes;

/// How many cues ahead to look for the next request.
const CUES_AHEAD: usize = 200;
/// How many of the things that may be thought of are named.
const MOST_OFFERED: usize = 60;

/// A secret choice that has been made and not told.
#[derive(Clone)]
pub(super) struct Thought {
    line: usize,
    /// What to ask if it has to be told after all.
    question: String,
    prompt: Option<String>,
    options: Options,
}

#[derive(Clone)]
pub(super) struct Pending {
    line: usize,
    pub request: Request,
    purpose: Purpose,
}

#[derive(Clone)]
enum Purpose {
    /// `drawn` is the option that the seed would take.
    Choose {
        drawn: u64,
    },
    Again {
        drawn: bool,
    },
    Answer,
    /// The first of these thoughts, all of which are needed.
    Tell(Vec<usize>),
    Verdict,
}

impl Pending {
    pub fn cue(&self) -> Cue {
        Cue { line: self.line, waits: false, kind: CueKind::Request(self.request.clone()) }
    }
}

impl Performance {
    /// Answers the request. A reply that is refused changes nothing, and the error says what would do.
    pub fn reply(&mut self, text: &str, budget: &Budget) -> Result<(), String> {
        let Some(Pending { request, purpose, .. }) = self.pending.clone() else {
            return Err("Nothing has been asked.".into());
        };
        let reply =
            request.options.read(text).ok_or_else(|| format!("Please answer {}.", request.options.summary()))?;
        let is_yes = reply.is(&Value::Bool(true));
        let fits = match (purpose, &reply) {
            (Purpose::Choose { .. }, &Reply::Option { index, .. }) => self.choose(index, budget).map(|()| true)?,
            (Purpose::Again { .. }, _) => {
                let step = self.player().step();
                self.repeating.retain(|&head| head != step);
                self.repeating.extend(is_yes.then_some(step));
                self.possibilities.decide(&Answer::Again(is_yes));
                true
            }
            (Purpose::Tell(thoughts), _) => self.possibilities.keep(|one| reply.is(&one.thoughts[thoughts[0]])),
            (Purpose::Verdict, _) => self.possibilities.keep(|one| one.has_false_claim() != is_yes),
            _ => {
                let fits = self.possibilities.keep(|one| answer_in(one).is_some_and(|answer| reply.is(answer)));
                self.possibilities.go_on();
                fits
            }
        };
        self.pending = None;
        self.pace.take_turn();
        if !fits {
            self.ending = Some(self.cue(CueKind::End { outcome: Outcome::NoFit, text: self.no_fit(), reason: None }));
        }
        Ok(())
    }

    /// A reply to a free choice, picked by the seed. Only the spectator can answer anything else.
    pub fn any_reply(&self) -> Option<String> {
        let Pending { request, purpose, .. } = self.pending.as_ref()?;
        match *purpose {
            Purpose::Choose { drawn } => request.options.key(drawn),
            Purpose::Again { drawn } => request.options.key(u64::from(!drawn)),
            _ => None,
        }
    }

    /// A choice that an `assume` rules out at once is refused, so that the spectator can make another.
    fn choose(&mut self, index: u64, budget: &Budget) -> Result<(), String> {
        if self.program.may(Effects::ASSUMES) {
            let mut trial = self.possibilities.clone();
            trial.decide(&Answer::Choose(index));
            let is_dropped =
                trial.catch_up(budget).is_ok() && trial.first().latest == Some(Happening::Ended(Ending::Dropped));
            if is_dropped && self.some_choice_counts(budget) {
                return Err("That one will not do here. Please choose again.".into());
            }
        }
        self.possibilities.decide(&Answer::Choose(index));
        Ok(())
    }

    /// Whether the `assume` turns on the waiting choice at all. If not, asking again would be asking for ever.
    fn some_choice_counts(&self, budget: &Budget) -> bool {
        const TRIED: u64 = 1000;
        let count = self.possibilities.first().options();
        let spread = (0..count).step_by(usize::try_from(count / TRIED).unwrap_or(usize::MAX).max(1));
        (0..count.min(TRIED)).chain(spread).any(|index| {
            let mut player = self.player().clone();
            player.decide(&Answer::Choose(index))
                && player.next(budget).is_ok_and(|next| next != Happening::Ended(Ending::Dropped))
        })
    }

    fn no_fit(&self) -> String {
        let subject = match self.possibilities.first().thoughts.first() {
            Some(Value::Card(_) | Value::Face(_)) => "no card that you could have thought of",
            Some(Value::Int(_)) => "no number that you could have thought of",
            Some(_) => "nothing that you could have thought of",
            None => "no card as the cards lie",
        };
        format!("Your answers fit {subject}, so one of them was not true.")
    }

    fn request(&mut self, need: Need, question: String, options: Options, purpose: Purpose) {
        let step = self.player().step();
        // What is said at the end of a pass is no answer to "Once more?".
        let is_for_this = need != Need::Verdict && !self.repeating.contains(&step);
        let patter = self.patter.take().filter(|_| is_for_this);
        // Patter before a loop is the prompt for each pass.
        self.prompts.extend(patter.clone().map(|patter| (step, patter)));
        let prompt = self.prompts.get(&step).cloned();
        let question = prompt.as_ref().filter(|_| need != Need::Again).map_or(question, |patter| format!("“{patter}”"));
        let is_one_of_many = matches!(need, Need::Choice | Need::Again) && self.loop_of_choices().is_some();
        let request = Request { need, patter, prompt, question, options, is_one_of_many };
        self.pending = Some(Pending { line: self.program.line(step), request, purpose });
    }

    /// The waiting `choose` in its statement, which says what it is for.
    fn step_in_context(&self) -> String {
        let (source, choice) = (&self.program.source, self.span());
        let statement = self.choice().map(|site| site.statement);
        source
            .quote_head(statement.filter(|&statement| source.line(statement) >= source.line(choice)).unwrap_or(choice))
    }

    pub(super) fn ask_for_choice(&mut self, is_secret: bool, drawn: u64) {
        let options =
            offer::of_choice(self.player(), self.possibilities.first().options(), is_secret, &self.pile_names());
        if is_secret && let Some((cards, view)) = self.uncover(&thought_of(&options)) {
            self.tell(CueKind::Peek { step: self.step_in_context(), cards, view });
        }
        let need = if is_secret { Need::Secret } else { Need::Choice };
        let question = self.choice().map(|site| questions::of_choice(self.player(), site)).unwrap_or_default();
        self.request(need, question, options, Purpose::Choose { drawn });
    }

    pub(super) fn ask_again(&mut self, drawn: bool) {
        let question = match (self.repeating.contains(&self.player().step()), &self.patter) {
            (true, _) => "Once more?",
            (false, Some(_)) => "Would you like to?",
            (false, None) => "The next part is done as often as you like. Shall we do it?",
        };
        self.request(Need::Again, question.into(), Options::yes_or_no(), Purpose::Again { drawn });
    }

    pub(super) fn ask_for_answer(&mut self) {
        let answers: BTreeSet<&Value> = self.possibilities.all().iter().filter_map(answer_in).collect();
        let options = offer::of_ask(self.player(), &answers.into_iter().cloned().collect::<Vec<_>>());
        let Act::Ask(ask) = self.program.act(self.player().step()) else { unreachable!("only an `ask` is answered") };
        let question = questions::of_ask(self.player(), ask, &self.pile_names());
        self.request(Need::Answer, question, options, Purpose::Answer);
    }

    pub(super) fn ask_for_verdict(&mut self) {
        let question = self.claim_label().map_or("Am I right?".into(), |claim| format!("Is it true that {claim}?"));
        self.request(Need::Verdict, question, Options::yes_or_no(), Purpose::Verdict);
    }

    /// Asks for a secret if `seen` is not yet the same in every possibility.
    pub(super) fn ask_for_secrets(&mut self, seen: impl Fn(&Possibility) -> u64) -> bool {
        let needed = self.possibilities.needed(seen);
        let Some(&first) = needed.first() else { return false };
        self.ask_for_thought(first, None, needed);
        true
    }

    fn ask_for_thought(&mut self, thought: usize, patter: Option<String>, needed: Vec<usize>) {
        let Thought { line, question, prompt, options } = self.thoughts[thought].clone();
        let request = Request { need: Need::Secret, patter, prompt, question, options, is_one_of_many: false };
        self.pending = Some(Pending { line, request, purpose: Purpose::Tell(needed) });
    }

    /// Follows every option of a secret choice. One that is about to move cards is asked for now, with its patter.
    pub(super) fn think(&mut self, budget: &Budget) -> Result<(), Trouble> {
        let piles = self.pile_names();
        let (first, step, patter) = (self.possibilities.first(), self.step_in_context(), self.patter.take());
        let is_agreed =
            self.possibilities.all().len() == 1 || self.possibilities.needed(Possibility::offered).is_empty();
        let agreed = is_agreed.then(|| offer::of_choice(&first.player, first.options(), true, &piles));
        self.possibilities.branch();
        let options = agreed.unwrap_or_else(|| {
            let all: BTreeSet<&Value> = self.possibilities.all().iter().filter_map(|one| one.thoughts.last()).collect();
            Options::Listed { choices: offer::labelled(self.player(), all.into_iter().cloned(), true, &piles) }
        });
        let (line, thought) = (self.program.line(self.player().step()), self.thoughts.len());
        let noun = questions::noun_for(self.possibilities.first().thoughts.last());
        let question = match thought {
            0 => format!("Which {noun} is your secret?"),
            _ => format!("Secret {}: which {noun} is it?", thought + 1),
        };
        self.thoughts.push(Thought { line, question, prompt: patter.clone(), options: options.clone() });
        let cards = thought_of(&options);
        if self.is_looking_ahead || !self.is_about_to_need(thought, budget) {
            let told = invitation(&options, noun, patter.is_some());
            self.tell(CueKind::Think { step, told, options, view: self.seen(Eyes::Shown(&cards)) });
            return Ok(budget.check()?);
        }
        if let Some((cards, view)) = self.uncover(&cards) {
            self.tell(CueKind::Peek { step, cards, view });
        }
        self.ask_for_thought(thought, patter, vec![thought]);
        Ok(())
    }

    fn is_about_to_need(&self, thought: usize, budget: &Budget) -> bool {
        let mut ahead = Performance { is_looking_ahead: true, ..self.clone() };
        for _ in 0..CUES_AHEAD {
            if ahead.pending.is_some() || ahead.ending.is_some() || ahead.next(budget).is_err() {
                break;
            }
        }
        matches!(ahead.pending, Some(Pending { purpose: Purpose::Tell(needed), .. }) if needed.contains(&thought))
    }
}

/// A list of numbers is left to the patter to describe, since how short it is may be the whole secret.
fn invitation(options: &Options, noun: &str, has_patter: bool) -> String {
    let among = match options {
        Options::Numbers { first, last } if !has_patter => format!("a number from {first} to {last}"),
        Options::Listed { choices } if choices.iter().all(|choice| choice.card.is_some()) && !has_patter => {
            "one of these cards".into()
        }
        Options::Listed { choices }
            if choices.iter().any(|choice| choice.card.is_none()) && !(has_patter && noun == "number") =>
        {
            let labels = choices.iter().take(MOST_OFFERED).map(|choice| choice.label.as_str());
            let more = (choices.len() > MOST_OFFERED).then_some("and so on");
            format!("one of these: {}", Vec::from_iter(labels.chain(more)).join(", "))
        }
        _ => return "Keep it to yourself.".into(),
    };
    format!("Think of {among}. Keep it to yourself.")
}

fn answer_in(possibility: &Possibility) -> Option<&Value> {
    if let Some(Happening::Asked(answer)) = &possibility.latest { Some(answer) } else { None }
}

/// The cards among the options themselves. A position that points at a card does not show its face.
fn thought_of(options: &Options) -> CardSet {
    let mut cards = CardSet::default();
    if let Options::Listed { choices } = options {
        choices.iter().for_each(|choice| choice.value.for_each_card(&mut |card| cards.extend([card])));
    }
    cards
}
