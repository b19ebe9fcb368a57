//! A survey condensed to a table that a person will read.

use std::collections::BTreeMap;

use elmsley_core::source::{Source, Span};
use elmsley_core::text::grouped;
use elmsley_lang::checked::{StatementKind, Tree};
use elmsley_prove::{Survey, SurveyStep};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Watch;
use super::findings::{passes_in_words, places_in_words, values_in_words};
use super::run::scenes::{ShownRun, WatchedStep, thinned};

/// A survey this short is shown whole.
const SHORT: usize = 14;
/// An outermost loop with more rows than this is folded into one.
const LONGEST_LOOP: usize = 30;
/// In a longer table, moves that change nothing in it are left out too.
const LONG: usize = 12;
/// The same, where the point may be that a watched value does not change.
const LONG_WHEN_WATCHING: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Condensed,
    EveryStep,
}

#[derive(Debug, Serialize)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Serialize)]
pub struct Column {
    /// A name that holds a card, a watched expression, or the label of a `watch`.
    pub subject: String,
    pub is_card: bool,
    #[serde(skip)]
    is_label: bool,
}

#[derive(Debug, Serialize)]
pub struct Row {
    pub line: usize,
    pub step: String,
    /// Which pass of its loops this is, or nothing outside a loop.
    pub pass: String,
    /// The row stands for a whole loop, and holds all that is possible at any step of it.
    pub is_folded: bool,
    /// One for each column. It is empty where the subject does not exist.
    pub cells: Vec<String>,
    #[serde(skip)]
    statement: Span,
}

impl Column {
    pub fn heading(&self) -> String {
        match (self.is_card, self.is_label) {
            (true, _) => format!("Where `{}` can be", self.subject),
            (_, true) => self.subject.replace('`', "'"),
            _ => format!("`{}`", self.subject),
        }
    }
}

impl Row {
    /// What stands after the step: `pass 2`, `throughout`.
    pub fn when(&self) -> String {
        let parts = [self.pass.as_str(), if self.is_folded { "throughout" } else { "" }];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

struct Condenser<'s> {
    source: &'s Source,
    cards: Vec<&'s str>,
    watches: usize,
    folds: bool,
}

impl Table {
    pub const KEY: &str = "Each row covers every run that gets to that step. Positions count from 1 at the top.";

    pub(super) fn of(survey: &Survey, tree: &Tree, watches: &[Watch], detail: Detail) -> Table {
        let namings = statements_where(tree, |kind| matches!(kind, StatementKind::Let(_)));
        let assignments = statements_where(tree, |kind| matches!(kind, StatementKind::Assign { .. }));
        let (mut cards, mut met) = (Vec::new(), FxHashSet::default());
        for step in &survey.steps {
            // A loop's own variable is not a card that the trick is about.
            let is_wanted = detail == Detail::EveryStep || namings.contains(&step.statement);
            cards.extend(
                step.places.iter().map(|(name, _)| name.as_str()).filter(|&name| met.insert(name) && is_wanted),
            );
        }
        let folds = detail == Detail::Condensed && survey.steps.len() > SHORT;
        let condenser = Condenser { source: &tree.source, cards, watches: watches.len(), folds };
        let mut rows = condenser.rows(&survey.steps, 0);
        // A folded row hides how things end.
        if let Some(last) = survey.steps.last().filter(|_| rows.last().is_some_and(|row| row.is_folded)) {
            rows.push(condenser.row(last.statement, last.passes.len(), std::slice::from_ref(last)));
        }
        if detail == Detail::Condensed {
            rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
            rows.dedup_by(|row, before| {
                folds
                    && row.cells == before.cells
                    && (namings.contains(&row.statement) || assignments.contains(&row.statement))
            });
            let is_long = rows.len() > if watches.is_empty() { LONG } else { LONG_WHEN_WATCHING };
            rows.dedup_by(|row, before| is_long && row.cells == before.cells);
        }
        let cards = condenser.cards.iter().map(|&name| Column { subject: name.into(), is_card: true, is_label: false });
        let watches = watches.iter().map(|watch| Column {
            subject: watch.name().into(),
            is_card: false,
            is_label: watch.label.is_some(),
        });
        Table { columns: cards.chain(watches).collect(), rows }
    }

    /// The watches of one run, and a sentence on any steps that are left out.
    pub(super) fn of_run(run: &ShownRun, tree: &Tree, most_rows: Option<usize>) -> (Table, Option<String>) {
        let source = &tree.source;
        let readings = run.steps.iter().flat_map(|step| &step.readings);
        let labels: BTreeMap<usize, &str> = readings.map(|reading| (reading.watch, &*reading.label)).collect();
        let row = |step: &WatchedStep| {
            let cell = |&watch: &usize| step.readings.iter().find(|it| it.watch == watch).map(|it| it.words.clone());
            Row {
                line: source.line(step.statement),
                step: source.quote_head(step.statement),
                pass: passes_in_words(&Vec::from_iter(step.passes.iter().copied().filter(|(_, pass)| pass.is_some()))),
                is_folded: false,
                cells: labels.keys().map(|watch| cell(watch).unwrap_or_default()).collect(),
                statement: step.statement,
            }
        };
        let mut rows: Vec<Row> = run.steps.iter().map(row).collect();
        let mut gaps =
            Vec::from_iter(run.has_more_steps.then(|| format!("It stops at {} steps.", grouped(rows.len()))));
        if let Some(most) = most_rows {
            let is_watch_line = |row: &Row| tree.watches.iter().any(|watch| watch.statement == row.statement);
            // Watches that are declared together start together.
            rows.dedup_by(|row, before| {
                let are_together = is_watch_line(row) && is_watch_line(before);
                are_together.then(|| std::mem::swap(row, before)).is_some()
            });
            let steps = rows.len();
            rows.dedup_by(|row, before| row.cells == before.cells);
            if rows.len().min(most) < steps {
                let share =
                    if rows.len() > most { format!("{most} of the {}", grouped(rows.len())) } else { "the".into() };
                gaps.push(format!("These are {share} steps that change a watch."));
            }
            rows = thinned(rows, most);
            rows.iter_mut().filter(|row| is_watch_line(row)).for_each(|row| row.step = "watch …".into());
        }
        let gap = (!gaps.is_empty()).then(|| gaps.join(" "));
        let columns = labels.values().map(|&label| Column { subject: label.into(), is_card: false, is_label: true });
        (Table { columns: columns.collect(), rows }, gap)
    }
}

fn statements_where(tree: &Tree, is_wanted: impl Fn(&StatementKind) -> bool) -> FxHashSet<Span> {
    let mut found = FxHashSet::default();
    for outer in &tree.body {
        outer.walk(&mut |statement| found.extend(is_wanted(&statement.kind).then_some(statement.span)));
    }
    found
}

impl Condenser<'_> {
    /// The rows for steps that all stand inside the same `depth` loops.
    fn rows(&self, steps: &[SurveyStep], depth: usize) -> Vec<Row> {
        let next_loop = |step: &SurveyStep| step.passes.get(depth).map(|&(statement, _)| statement);
        let mut rows = Vec::new();
        for run in steps.chunk_by(|first, second| next_loop(first).is_some() && next_loop(first) == next_loop(second)) {
            let Some(statement) = next_loop(&run[0]) else {
                rows.push(self.row(run[0].statement, depth, run));
                continue;
            };
            let passes = run.chunk_by(|first, second| first.passes[depth] == second.passes[depth]);
            let is_free = run[0].passes[depth].1.is_none();
            let most = if !self.folds {
                usize::MAX
            } else if depth == 0 || is_free {
                LONGEST_LOOP
            } else {
                1
            };
            let inner: Vec<Row> =
                passes.flat_map(|pass| self.rows(pass, depth + 1)).take(most.saturating_add(1)).collect();
            if inner.len() <= most {
                rows.extend(inner);
            } else {
                rows.push(Row { is_folded: true, ..self.row(statement, depth, run) });
            }
        }
        rows
    }

    /// One row for all that is possible at any of these steps.
    fn row(&self, statement: Span, depth: usize, steps: &[SurveyStep]) -> Row {
        let card = |&name: &&str| {
            let found = steps.iter().flat_map(|step| &step.places).filter(|(other, _)| other == name);
            let exists = found.clone().next().is_some();
            if exists { places_in_words(found.flat_map(|(_, places)| places)) } else { String::new() }
        };
        let watch = |index: usize| {
            values_in_words(steps.iter().flat_map(|step| &step.watched).filter(move |seen| seen.index == index))
        };
        Row {
            line: self.source.line(statement),
            step: self.source.quote_head(statement),
            statement,
            pass: passes_in_words(&steps[0].passes[..depth]),
            is_folded: false,
            cells: self.cards.iter().map(card).chain((0..self.watches).map(watch)).collect(),
        }
    }
}
