//! Finding why a trick works. Facts are proposed from the program's own parts, sifted on sampled runs, ranked by
//! whether the claim depends on them, and then proved. `docs/teaching.md` describes the search.

mod facts;
mod measures;
mod parts;
mod proving;
mod ranking;
mod samples;
#[cfg(test)]
mod tests;
mod wording;

use std::ops::{Range, RangeInclusive};

use elmsley_core::budget::Budget;
use elmsley_core::source::{Diagnostic, Source, Span};
use elmsley_lang::checked::{Effects, StatementKind, Tree};
use elmsley_lang::compile::{Parsed, Settings};
use elmsley_lang::lower::{Lowering, Probes, lower};
use elmsley_lang::program::Value;
use elmsley_lang::syntax::parse_expression;
use elmsley_prove::{Invariant, Proof, Verdict, prove};
use measures::Measure;
use ranking::{Choice, Ranking};
use samples::Samples;
use wording::Site;

use super::allowance::allowance;

/// The work for the whole search, and for the proof of one fact.
const SECONDS: f64 = 4.0;
const SECONDS_FOR_A_FACT: f64 = 1.0;

/// A fact that the claim depends on. It has been proved to hold after each step on its lines, in every run.
#[derive(Clone, Debug)]
pub struct Reason {
    pub expression: String,
    pub value: Value,
    pub lines: Vec<RangeInclusive<usize>>,
    /// Such as `Lines 7 to 9`.
    pub when: String,
    pub sentence: String,
}

impl Reason {
    pub const HEADING: &str = "What the claim rests on";
    pub const KEY: &str = "Each is proved: it is true after every step on those lines, in every run.";

    /// As a condition in the language.
    pub fn code(&self) -> String {
        match self.value {
            Value::Bool(_) => self.expression.clone(),
            ref value => format!("{} == {value}", wording::compared(&self.expression)),
        }
    }
}

struct Search<'s> {
    parsed: &'s Parsed<'s>,
    settings: &'s Settings,
    source: &'s Source,
    measures: Vec<Measure>,
    sites: Vec<Site>,
    /// For each point, whether its step can move or turn a card.
    moves: Vec<bool>,
    budget: Budget,
}

/// As an explanation finds them, for those who want nothing else of one.
pub fn reasons_alone(source: &Source, settings: &Settings, budget: &Budget) -> Result<Vec<Reason>, Diagnostic> {
    let parsed = Parsed::new(source)?;
    let program = parsed.compile(settings)?;
    let known = prove(&program, &allowance(budget, SECONDS_FOR_A_FACT)).map(|proof| proof.invariants);
    Ok(reasons(&parsed, settings, &program.tree, &known.unwrap_or_default(), budget))
}

/// In the order of the program. A limit that is reached only makes them fewer. `known` is what a proof has kept.
pub(super) fn reasons(
    parsed: &Parsed,
    settings: &Settings,
    tree: &Tree,
    known: &[Invariant],
    budget: &Budget,
) -> Vec<Reason> {
    let mut found = Vec::new();
    if tree.effects.contains(Effects::CLAIMS)
        && let Some(search) = Search::new(parsed, settings, tree, known, allowance(budget, SECONDS))
    {
        search.run(&mut found);
    }
    found.sort_by_key(|reason| *reason.lines[0].start());
    found
}

impl<'s> Search<'s> {
    fn new(
        parsed: &'s Parsed,
        settings: &'s Settings,
        tree: &'s Tree,
        known: &[Invariant],
        budget: Budget,
    ) -> Option<Self> {
        budget.check().ok()?;
        let (source, caps) = (&tree.source, budget.caps().explain);
        let (mut sites, mut moves) = (Vec::new(), Vec::new());
        let (mut is_block, mut has_moved) = (Vec::new(), false);
        for outer in &parsed.check_measuring(settings, &[]).ok()?.body {
            outer.walk(&mut |statement| match &statement.kind {
                StatementKind::Observe(_) => {
                    let (span, end) = (statement.span, statement.span.range().end);
                    let line = source.line(if is_block.contains(&span) { Span::new(end - 1..end) } else { span });
                    sites.push(Site { statement: span, line });
                    moves.push(std::mem::take(&mut has_moved));
                }
                StatementKind::Move(_) => has_moved = true,
                _ if sites.len() <= caps.most_measures && !statement.blocks().is_empty() => {
                    is_block.push(statement.span)
                }
                _ => {}
            });
        }
        if sites.len() > caps.most_measures {
            return None;
        }
        let mut measures = measures::measures(&parts::Parts::of(tree), known);
        measures.retain(|measure| parse_expression(&Source::new("", &measure.expression)).is_ok());
        measures.truncate(caps.most_measures.min(caps.most_probes / sites.len().max(1)));
        Some(Search { parsed, settings, source, measures, sites, moves, budget })
    }

    fn measuring<'e>(&self, expressions: impl Iterator<Item = &'e str>) -> Option<std::sync::Arc<Tree>> {
        let parsed = expressions.map(|expression| parse_expression(&Source::new("", expression)).ok());
        self.parsed.check_measuring(self.settings, &parsed.collect::<Option<Vec<_>>>()?).ok()
    }

    /// `None` if it was cut short.
    fn run(&self, found: &mut Vec<Reason>) -> Option<()> {
        let caps = self.budget.caps().explain;
        let tree = self.measuring(self.measures.iter().map(|measure| measure.expression.as_str()))?;
        let program = lower(&tree, Lowering { probes: Probes::PausesWithWatches, ..Lowering::default() });
        let mut samples = Samples::take(&program.into(), self.measures.len(), &self.budget).ok()?;
        let mut accounted = vec![0; self.sites.len()];
        for _ in 0..=caps.most_refutations {
            let mut ranking = Ranking::new(&samples.points, &self.moves, &self.measures, caps.most_long_facts);
            let counterexample = loop {
                self.budget.check().ok().filter(|()| found.len() < caps.most_reasons)?;
                let choice = ranking.take_best(&accounted)?;
                let reason = self.reason(&choice);
                match self.prove(&reason, &choice.stretches) {
                    Some(Proof { verdict: Verdict::Holds, .. }) => found.push(reason),
                    Some(Proof { counterexample: Some(run), .. }) => break run,
                    _ if choice.fact.is_long() => {
                        ranking.drop_long_facts();
                        continue;
                    }
                    // Other facts about the same failures would be as hard to prove.
                    _ => {}
                }
                accounted.iter_mut().zip(choice.accounted).for_each(|(all, more)| *all |= more);
            };
            samples.add_honest(0, &counterexample.answers).ok()?;
        }
        None
    }

    fn prove(&self, reason: &Reason, stretches: &[Range<usize>]) -> Option<Proof> {
        let condition = reason.code();
        let program = proving::claiming(&*self.measuring([&*condition].into_iter())?, &condition, stretches);
        prove(&program, &allowance(&self.budget, SECONDS_FOR_A_FACT)).ok()
    }

    fn reason(&self, Choice { fact, stretches, .. }: &Choice) -> Reason {
        let stretches = wording::on_whole_lines(stretches, &self.sites);
        let lines = |stretch: &Range<usize>| self.sites[stretch.start].line..=self.sites[stretch.end - 1].line;
        Reason {
            expression: fact.expression(&self.measures),
            value: fact.plain_value(&self.measures),
            lines: stretches.iter().map(lines).collect(),
            when: wording::when(&stretches, &self.sites, self.source),
            sentence: fact.sentence(&self.measures),
        }
    }
}
